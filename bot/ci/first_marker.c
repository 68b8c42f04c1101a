/* The field is this JSON in base 64, where "red" says that something failed, or that not all regressions are listed:
 * {"report": true, "red": false, "groups": [{"by": …, "reason": …, "of": [[ID, SIZE, FLAGS, NAME], …]}, …]} */
#include "bot/ci/first_marker.h"

#include "report/util/json.h"

enum { FLAG_RATIO = 1, FLAG_CURRENT = 2 };

static void read_regression(GPtrArray *problems, const cJSON *group, const cJSON *entry, gint64 updated_s)
{
    char *id = cJSON_GetStringValue(cJSON_GetArrayItem(entry, 0));
    const cJSON *flags = cJSON_GetArrayItem(entry, 2);
    if (!id || !flags)
        return;
    problems_add(problems, &(Problem){
                               .kind = PROBLEM_REGRESSION,
                               .found = flags->valueint & FLAG_CURRENT ? FOUND_BY_LATEST_RUN : FOUND_NO_LONGER,
                               .id = id,
                               .count = 1,
                               .name = cJSON_GetStringValue(cJSON_GetArrayItem(entry, 3)),
                               .has_ratio = flags->valueint & FLAG_RATIO,
                               .posted_s = updated_s,
                               .acceptance = { (char *)json_string(group, "by"), (char *)json_string(group, "reason"),
                                               cJSON_GetNumberValue(cJSON_GetArrayItem(entry, 1)) },
                           });
}

/* A heading, paragraphs on acceptances, the unfolded text, perhaps an invitation, the folds, and perhaps the job's id.
 */
static void read_report(CommentParts *report, const char *markdown)
{
    g_auto(GStrv) parts = g_regex_split_simple("\\A### (\\S+) (.*?)(?:; (?:\\d+ )?accepted)?\\n+(?:☑️.*\\n+)*|"
                                               "(?:\\n<sub>Job .*\\n)\\z",
                                               markdown, 0, 0);
    if (g_strv_length(parts) < 4)
        return;
    g_auto(GStrv) halves = g_regex_split_simple("^Intended\\? Comment .*\\n\\n", parts[3], G_REGEX_MULTILINE, 0);
    *report =
        (CommentParts){ g_str_equal(parts[1], render_sign(HEADLINE_FAILED)) ? HEADLINE_FAILED : HEADLINE_REGRESSED,
                        g_strdup(parts[2]), g_strdup(parts[2]), g_strdup(halves[0]),
                        g_strdup(halves[0] ? halves[1] : NULL) };
}

void first_marker_read(PullState *state, const char *markdown, const char *regressions, gint64 updated_s)
{
    size_t length = 0;
    g_autofree guchar *bytes = g_base64_decode(regressions, &length);
    g_autofree char *text = g_utf8_make_valid(length > 0 ? (const char *)bytes : "", (gssize)length);
    g_autoptr(cJSON) json = json_parse(text, NULL);
    const cJSON *group = NULL, *entry = NULL;
    cJSON_ArrayForEach (group, json_member(json, "groups"))
        cJSON_ArrayForEach (entry, json_member(group, "of"))
            read_regression(state->problems, group, entry, updated_s);

    /* Of a notice, or of a report with no regression, it does not say whether the run went well. */
    ProblemCounts counts = problems_count(state->problems);
    if (counts.open + counts.accepted == 0)
        return;
    read_report(&state->report, markdown);
    state->latest.progress = cJSON_IsTrue(json_member(json, "red")) ? PROGRESS_FAILED : PROGRESS_DONE;
    state->full_run = state->latest;
}
