/* Ruby's benchmark-ips: what it prints under "Calculating", and the file from `json!`. */
#include <math.h>
#include <string.h>

#include "report/formats/documents.h"
#include "report/formats/numbers.h"
#include "report/formats/readers/readers.h"
#include "report/formats/readers/spaces.h"
#include "report/formats/readers/titles.h"
#include "report/util/match.h"
#include "report/util/text.h"

typedef struct {
    Source *source;
    Titles titles;
    bool is_warming;
    char *label;       /* one that has a line to itself, as a long one does before version 2.13 */
    char *first_label; /* of this job */
    unsigned warmed, measured;
} IpsOutput;

static void end_job(IpsOutput *ips)
{
    if (ips->measured < ips->warmed) {
        texts_add(ips->source->results->warnings, "benchmark-ips warmed up more benchmarks than it has results for");
        ips->source->results->is_partial = true;
    }
    ips->warmed = ips->measured = 0;
    text_replace(&ips->first_label, NULL);
}

/* "LABEL  16.264M (± 0.5%) i/s ...". The lines of the warm-up and the comparison have no margin there. */
static bool read_result(IpsOutput *ips, const char *line)
{
    static const char suffixes[] = "kMBTQ";
    static Expression result = {
        .source = "^(?:(.*[^ ]) ++)?([\\d.]++)([kMBTQ]?) *+\\((?:±|\\?++) *+([^%\\s]++)%\\) i/s",
    };
    g_auto(GStrv) match = strstr(line, "%) i/s") ? expression_match(&result, line) : NULL;
    if (!match)
        return false;
    const char *label = *match[1] ? match[1] : ips->label;
    if (!label) {
        source_fail(ips->source, "these figures have no name before them");
        return true;
    }
    /* With `iterations`, the whole job is run again. */
    if (!ips->first_label)
        ips->first_label = g_strdup(label);
    else if (g_str_equal(label, ips->first_label))
        source_start_run(ips->source);
    double scale = *match[3] ? pow(1000, (double)(strchr(suffixes, *match[3]) - suffixes + 1)) : 1;
    double value = number_english(match[2]) * scale;
    Reading reading = {
        .name = label, .unit = "i/s", .spread = number_english(match[4]) / 100, .step = number_step(match[2], value)
    };
    titles_add_row(&ips->titles, ips->source, reading, value);
    ips->measured++;
    return true;
}

/* Whether the line is the harness's own. */
static bool read_line(IpsOutput *ips, const char *line)
{
    static Expression other = {
        .source = "^(?:-{40,}$|Comparison:|with [\\d.]++% confidence|(?:j|truffle)?ruby \\d.*\\]$)|: ++[\\d.]++ i/s",
    };
    static Expression cut_result = { .source = "\\d[kMBTQ]? *+\\(±|\\s[\\d.]++[kMBTQ]?(?: *+\\([?]?)?$" };
    bool starts_warming = g_str_has_prefix(line, "Warming up ---");
    if (starts_warming || g_str_has_prefix(line, "Calculating ---")) {
        if (!ips->is_warming) {
            end_job(ips);
            titles_start_table(&ips->titles, ips->source);
        }
        ips->is_warming = starts_warming;
        return true;
    }
    if (g_str_has_suffix(line, " i/100ms")) {
        ips->warmed++;
        return true;
    }
    if (read_result(ips, line) || g_regex_match(expression_regex(&other), line, 0, NULL))
        return true;
    if ((source_line_is_unfinished(ips->source) || strstr(line, " i/s")) && ips->measured < ips->warmed &&
        g_regex_match(expression_regex(&cut_result), line, 0, NULL))
        source_fail_on_line(ips->source);
    return false;
}

static void read_console(Source *source)
{
    IpsOutput ips = { .source = source };
    for (const char *line; (line = source_next_line(source));) {
        g_autofree char *copy = NULL;
        line = line_with_plain_spaces(line, &copy);
        line += strspn(line, " \t");
        if (read_line(&ips, line)) {
            text_replace(&ips.label, NULL);
        } else if (*line) {
            /* What the benchmark prints comes after its label. */
            if (!ips.label || ips.titles.tables == 0)
                text_replace(&ips.label, g_strdup(line));
            titles_note_line(&ips.titles, line);
        }
    }
    end_job(&ips);
    titles_clear(&ips.titles);
    g_free(ips.label);
}

const Reader benchmark_ips_console_reader = { .read = read_console,
                                              .marks = { "%) i/s", "%)\u00a0i/s" },
                                              .fails_only_when_sure = true };

static void read_entry(Source *source, const DocumentEntry *entry, G_GNUC_UNUSED void *data)
{
    if (!json_member(entry->json, "stddev") || json_member(entry->json, "value"))
        return;
    double value = document_require_number(source, entry->json, "ips");
    Reading reading = { .name = document_require_string(source, entry->json, "name"),
                        .unit = "i/s",
                        .spread = document_figure(entry->json, "stddev") / value };
    source_add_value(source, reading, value);
}

static void read_json(Source *source)
{
    documents_read_list(source, &(DocumentList){ .key = "ips", .read_entry = read_entry }, NULL);
}

const Reader benchmark_ips_json_reader = { .read = read_json, .marks = { "\"ips\"" } };
