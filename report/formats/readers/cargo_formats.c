/* The formats `divan` and `gungraun`. The cargo reader reads them, so that names are the same under each format, and no
 * target is dropped under any. */
#include <string.h>

#include "report/formats/readers/readers.h"

static void read_as_cargo(Source *source)
{
    /* With Criterion or libtest in it, the format to be detected is `cargo`. */
    if (source->settings->format || !(strstr(source->text, "time:   [") || strstr(source->text, "... bench: ")))
        cargo_reader.read(source);
}

const Reader divan_reader = { .read = read_as_cargo,
                              .marks = { "│ slowest", "│\u00a0slowest" },
                              .fails_only_when_sure = true };

const Reader gungraun_console_reader = {
    .read = read_as_cargo,
    .marks = { " Instructions:", "\u00a0Instructions:", "  ======= ", " without regressions; " },
};
