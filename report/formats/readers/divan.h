/* Divan's tables, read a line at a time, since one `cargo bench` can run other harnesses between them. */
#pragma once

#include "report/formats/source.h"

typedef struct DivanOutput DivanOutput;

DivanOutput *divan_new(Source *source);
void divan_free(DivanOutput *divan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DivanOutput, divan_free)

/* Cargo has started another program. `program` tells apart targets of one name; a table names its target itself. */
void divan_start_program(DivanOutput *divan, const char *program);

/* Takes every line of the source, indentation included. True when it is a row of a table, and so is no other
 * harness's. */
bool divan_read_line(DivanOutput *divan, const char *line);

/* The text has ended. Fails the source if that was inside a row. */
void divan_finish(DivanOutput *divan);
