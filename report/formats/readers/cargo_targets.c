#include "report/formats/readers/cargo_targets.h"

#include <string.h>

#include "report/util/match.h"
#include "report/util/text.h"

char *cargo_target_of(const char *line, char **program)
{
    /* The folder depends on Cargo's version and settings: "deps", or "build/PACKAGE/HASH/out". With -v, the line has
     * the command instead of the source file. */
    static Expression running = {
        .source =
            "^\\s*+Running (?|(?:unittests )?.*?\\.rs \\((?:.*[/\\\\])?(([\\w-]+?)(?:-[0-9a-f]{16})?)(?:\\.\\w++)?\\)$"
            "|(?!`\\S*rustc ).*?[/\\\\](?:deps|out)[/\\\\](([\\w-]+)-[0-9a-f]{16}))",
    };
    static Expression hash = { .source = "[/\\\\]([0-9a-f]{16})[/\\\\]" };
    g_auto(GStrv) match = strstr(line, "Running ") && line_is_short(line) ? expression_match(&running, line) : NULL;
    if (!match)
        return NULL;
    g_auto(GStrv) folder = expression_match(&hash, line);
    *program =
        strcmp(match[1], match[2]) == 0 && folder ? g_strconcat(match[1], "-", folder[1], NULL) : g_strdup(match[1]);
    return g_strdup(match[2]);
}

/* Not what libtest, Criterion and Divan print when all their benchmarks are filtered out. */
static bool looks_like_result(const char *line)
{
    static Expression figure = {
        .source = "^(?!\\s*+(?:test result:|Timer precision:|Finished|Benchmarking ))"
                  ".*?\\d *+(?:(?:[pnum]|µ|μ)s\\b|(?:\\w++ )?[^\\s/]*+/s(?:ec)?\\b)",
    };
    return line_is_short(line) && g_regex_match(expression_regex(&figure), line, 0, NULL);
}

/* Whether results came from between `start` and the current line, at which a target's last may have been added.
 * `next` counts the places before `start`. */
static bool gave_results(const Source *source, const char *start, unsigned *next)
{
    bool found = false;
    for (; *next < source->places->len; (*next)++) {
        const char *place = g_array_index(source->places, ReadPlace, *next).start;
        if (place > source->position)
            break;
        found |= place > start;
    }
    return found;
}

void cargo_warn_of_unread_targets(Source *source)
{
    if (!strstr(source->text, "Running "))
        return;
    g_autofree char *target = NULL;
    const char *start = source->text;
    bool has_figures = false;
    unsigned next_place = 0;
    source_rewind(source);
    for (const char *line = ""; line;) {
        line = source_next_line(source);
        g_autofree char *program = NULL;
        g_autofree char *next_target = line ? cargo_target_of(line, &program) : NULL;
        if (line && !next_target) {
            has_figures = has_figures || (target && looks_like_result(line));
            continue;
        }
        source->position = line ? source->position : source->end;
        if (!gave_results(source, start, &next_place) && has_figures)
            source_warn_unread(source, target);
        text_replace(&target, g_steal_pointer(&next_target));
        start = source->position;
        has_figures = false;
    }
}
