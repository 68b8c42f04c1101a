/* Limits on untrusted input. Allocation failure ends the process, so sizes are capped where input enters. */
#pragma once

enum {
    LIMIT_INPUT_MIB = 128,      /* one result file, saved report or stored run; one launch's output */
    LIMIT_RESULTS = 200 * 1000, /* benchmarks times their metrics, in one file or launch */
    LIMIT_NAME_BYTES = 4096,
};
