/* Where the bytes of two builds of a program differ. The programs are untrusted. */
#pragma once

#include "report/model/causes.h"

/* The SizeParts that grew most, or else that shrank most. NULL when none did, or either file is no ELF program. */
GPtrArray *size_parts_compare(const char *base, const char *head, bool grew);
