#include "bot/ci/comment_text.h"

#include <string.h>

#include "bot/ci/regressions.h"
#include "report/render/render.h"
#include "report/render/writer.h"
#include "report/util/text.h"

#define JOB_LINE_START "\n<sub>Job "
#define MARKER_START "\n<!-- benchbot "

enum { MAX_ALARMS = 32, MARKER_MAX_BYTES = 1200, ACCEPTING_BYTES = 6000 };

void marker_clear(Marker *marker)
{
    g_free(marker->id);
    g_free(marker->commit);
    g_free(marker->alarms);
    g_free(marker->regressions);
    *marker = (Marker){ 0 };
}

Marker marker_make(const char *id, const char *commit, const char *run_url)
{
    const char *run = run_url ? strrchr(run_url, '/') : NULL;
    return (Marker){ .id = g_uri_escape_string(id ? id : "", NULL, false),
                     .commit = g_uri_escape_string(commit ? commit : "", NULL, false),
                     .run_id = run ? MAX(g_ascii_strtoll(run + 1, NULL, 10), 0) : 0,
                     .alarms = g_strdup(""),
                     .regressions = g_strdup("") };
}

static int compare_digests(const void *a, const void *b)
{
    return (*(const unsigned *)a > *(const unsigned *)b) - (*(const unsigned *)a < *(const unsigned *)b);
}

static unsigned digest_of(const Row *row)
{
    g_autofree char *identity =
        g_strjoin("\n", row->platform ? row->platform : "", row->suite ? row->suite : "", row->name, NULL);
    return g_str_hash(identity);
}

Marker marker_of_report(const Report *report, const char *id)
{
    g_autoptr(GArray) digests = g_array_new(false, false, sizeof(unsigned));
    for (unsigned i = 0; i < report->rows->len; i++) {
        const Row *row = report->rows->pdata[i];
        if (row->primary && row->verdict == VERDICT_REGRESSED && !row->accepted.by)
            g_array_append_vals(digests, &(unsigned){ digest_of(row) }, 1);
    }
    /* Sorted, so that the same regressions always leave the same ones out. */
    g_array_sort(digests, compare_digests);
    GString *alarms = g_string_new(NULL);
    for (unsigned i = 0; i < MIN(digests->len, MAX_ALARMS); i++)
        g_string_append_printf(alarms, "%s%08x", i ? "," : "", g_array_index(digests, unsigned, i));

    Marker marker = marker_make(id, report->head.commit, report->context.run_url);
    text_replace(&marker.alarms, g_string_free(alarms, false));
    g_autoptr(Regressions) regressions = regressions_of_report(report);
    text_replace(&marker.regressions, regressions_write(regressions));
    return marker;
}

bool marker_read(Marker *marker, const char *body)
{
    /* The last one: a suite's output above it may imitate another job's. Later versions may add fields. */
    const char *start = g_strrstr(body, MARKER_START);
    g_autoptr(GRegex) fields =
        g_regex_new("^id=(\\S*) commit=(\\S*) run=([0-9]+) alarms=([0-9a-f,]*) (?|regressions=(\\S*) |())", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!start || !g_regex_match(fields, start + strlen(MARKER_START), 0, &match))
        return false;
    g_autofree char *run = g_match_info_fetch(match, 3);
    marker_clear(marker);
    *marker = (Marker){ .id = g_match_info_fetch(match, 1),
                        .commit = g_match_info_fetch(match, 2),
                        .run_id = g_ascii_strtoll(run, NULL, 10),
                        .alarms = g_match_info_fetch(match, 4),
                        .regressions = g_match_info_fetch(match, 5) };
    return true;
}

bool marker_has_new_alarm(const Marker *marker, const Marker *earlier)
{
    g_auto(GStrv) alarms = g_strsplit(marker->alarms, ",", -1);
    for (char **alarm = alarms; *alarm; alarm++)
        if (!strstr(earlier->alarms, *alarm))
            return true;
    return false;
}

char *comment_with_marker(const char *markdown, const Marker *marker)
{
    Writer writer = { g_string_new(markdown), DIALECT_MARKDOWN };
    g_autofree char *id = g_uri_unescape_string(marker->id, NULL);
    if (*id) {
        write_own(writer, JOB_LINE_START);
        write_name(writer, id);
        write_own(writer, "</sub>\n");
    }
    write_format(writer, MARKER_START "id=%s commit=%s run=%" G_GINT64_FORMAT " alarms=%s %s%s%s-->\n", marker->id,
                 marker->commit, marker->run_id, marker->alarms, *marker->regressions ? "regressions=" : "",
                 marker->regressions, *marker->regressions ? " " : "");
    return g_string_free(writer.out, false);
}

char *comment_without_marker(const char *body)
{
    char *markdown = g_strndup(body, (size_t)(g_strrstr(body, MARKER_START) - body));
    char *job = g_strrstr(markdown, JOB_LINE_START);
    if (job && strchr(job + 1, '\n') == markdown + strlen(markdown) - 1)
        *job = '\0';
    return markdown;
}

char *comment_markdown(const Report *report, const Marker *marker)
{
    return render_markdown(report, COMMENT_MAX_BYTES - MARKER_MAX_BYTES - ACCEPTING_BYTES -
                                       MIN(strlen(marker->regressions), COMMENT_MAX_BYTES / 2));
}

char *comment_text(const Report *report, const char *id)
{
    g_auto(Marker) marker = marker_of_report(report, id);
    g_autofree char *markdown = comment_markdown(report, &marker);
    return comment_with_marker(markdown, &marker);
}

char *comment_literal(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    Writer writer = { g_string_new(NULL), DIALECT_MARKDOWN };
    write_block(writer, valid);
    return g_string_free(writer.out, false);
}

char *comment_notice(const char *headline, const char *detail, const char *commit, const char *run_url)
{
    GString *notice = g_string_new(NULL);
    g_string_append_printf(notice, "### %s\n\n", headline);
    if (detail) {
        g_autofree char *literal = comment_literal(detail);
        g_string_append(notice, literal);
    }
    if (commit)
        g_string_append_printf(notice, "`%.7s`%s", commit, run_url ? " · " : "\n");
    if (run_url)
        g_string_append_printf(notice, "[run log](%s)\n", run_url);
    return g_string_free(notice, false);
}
