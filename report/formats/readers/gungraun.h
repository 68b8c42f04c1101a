/* The output of Gungraun, formerly Iai-Callgrind. It is read a line at a time, like Divan's, since one `cargo bench`
 * can run other harnesses too. */
#pragma once

#include "report/formats/source.h"

typedef struct GungraunOutput GungraunOutput;

GungraunOutput *gungraun_new(Source *source);
void gungraun_free(GungraunOutput *gungraun);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GungraunOutput, gungraun_free)

/* Cargo has started another program. `program` tells apart targets of one name, which each benchmark's path starts
 * with. */
void gungraun_start_program(GungraunOutput *gungraun, const char *program);

/* Takes every line of the source, indentation included. True when it is surely no other harness's. */
bool gungraun_read_line(GungraunOutput *gungraun, const char *line);

/* The text has ended. Adds the last benchmark. */
void gungraun_finish(GungraunOutput *gungraun);
