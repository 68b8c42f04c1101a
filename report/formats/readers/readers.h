/* Every reader, for the table in format.c. */
#pragma once

#include "report/formats/source.h"

extern const Reader gbench_json_reader;
extern const Reader json_reader;
extern const Reader regex_reader;
