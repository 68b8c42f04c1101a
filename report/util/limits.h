/* Limits on untrusted input. Allocation failure ends the process, so sizes are capped where input enters. */
#pragma once

#include "report/util/error.h"

enum {
    LIMIT_INPUT_MIB = 128, /* one result file, saved report or stored run; one launch's output */

    /* For one reader on one text. */
    LIMIT_ITEMS = 2 * 1000 * 1000,  /* lines, or entries of JSON lists */
    LIMIT_LINE_BYTES = 1024 * 1024, /* also of a table's row; JSON is not read by lines */
    LIMIT_READ_SECONDS = 5,         /* of CPU time */

    /* In one ResultSet. */
    LIMIT_RESULTS = 200 * 1000, /* benchmarks times their metrics */
    LIMIT_SAMPLES = 10 * 1000 * 1000,
    LIMIT_RESULT_TEXT_MIB = 128, /* names, parameters and reasons together */

    /* Of one result. */
    LIMIT_NAME_BYTES = 4096,
    LIMIT_PARAMS = 64,

    LIMIT_JSON_TREE_MIB = 400, /* the memory that one parsed JSON value takes */
    LIMIT_NESTING = 64,        /* of XML elements; cJSON has its own CJSON_NESTING_LIMIT */
    LIMIT_COLUMNS = 1000,

    /* For a user's patterns. */
    LIMIT_REGEX_STEPS = 100 * 1000, /* at one place in the text */
    LIMIT_REGEX_MATCH_KIB = 16,
};

/* An INPUT_ERROR after which there is no point in trying to read the input another way. */
enum { INPUT_ERROR_LIMIT = 1 };

#define limit_error(error, ...) (g_set_error(error, INPUT_ERROR, INPUT_ERROR_LIMIT, __VA_ARGS__), error_outcome())
#define is_limit_error(error) g_error_matches(error, INPUT_ERROR, INPUT_ERROR_LIMIT)
