/* The output of Luau's bench/bench.py. Its closing table only repeats the lines before it. */
#include <math.h>
#include <string.h>

#include "report/formats/numbers.h"
#include "report/formats/readers/readers.h"
#include "report/util/match.h"
#include "report/util/text.h"

/* Compared VMs can have one name in different folders. `place` is 0 for the main one, and counts the others. */
static void add(Source *source, Reading reading, const char *vm, unsigned place, double value)
{
    g_autoptr(Params) params = NULL;
    params_set(&params, "vm", vm);
    g_autofree char *instance = g_strdup_printf("%u", place);
    reading.params = params;
    reading.instance = instance;
    source_add_value(source, reading, value);
}

/* The main VM's failure names the script, whose stem is usually the test's name. VMs are given by their paths. */
static void add_failure(Source *source, char *name, const char *vm, unsigned *place)
{
    static Expression script = { .source = "([^/\\\\]+)\\.luau?$" };
    static Expression program = { .source = "^(?:[^ ]*[/\\\\])?(.*)" };
    g_auto(GStrv) stem = strlen(name) < PATH_MAX ? expression_match(&script, name) : NULL;
    g_auto(GStrv) short_vm = expression_match(&program, vm);
    *place = stem ? 0 : *place + 1;
    Reading reading = { .family = stem ? stem[1] : name, .status = STATUS_FAILED, .reason = "it printed no result" };
    add(source, reading, short_vm ? short_vm[1] : vm, *place, NAN);
}

static void read_luau(Source *source)
{
    static Expression success = {
        .source =
            "^\\s*+SUCCESS: (.*\\S)\\s*+:\\s*+([\\d.]++) ?(\\S++) \\+/-\\s*+([\\d.]++)% on (.*?)( \\(\\s*+[-+][\\d.]++%,.*)?$",
    };
    static Expression failure = { .source = "^\\s*+FAILED:\\s++'(.*?)' on '(.*)'$" };
    unsigned place = 0;
    g_autofree char *last_name = NULL;
    for (const char *line; (line = source_next_line(source));) {
        g_auto(GStrv) match = NULL;
        if ((match = expression_match(&success, line))) {
            /* Without its end, a compared VM's line would pass for a repeat of the main one's. */
            if (!*match[6] && source_line_is_unfinished(source) && g_strcmp0(match[1], last_name) == 0)
                source_fail_on_line(source);
            text_replace(&last_name, g_strdup(match[1]));
            place = *match[6] ? place + 1 : 0;
            Reading reading = { .family = match[1],
                                .unit = match[3],
                                .spread = number_english(match[4]) / 100,
                                .step = number_step(match[2], number_english(match[2])) };
            add(source, reading, match[5], place, number_english(match[2]));
        } else if ((match = expression_match(&failure, line))) {
            add_failure(source, match[1], match[2], &place);
        } else if (source->found > 0 && (g_str_has_prefix(line, "SUCCESS:") || g_str_has_prefix(line, "FAILED:  '"))) {
            source_fail_on_line(source);
        }
    }
}

const Reader luau_reader = { .read = read_luau, .marks = { "SUCCESS: ", "FAILED:  '" } };
