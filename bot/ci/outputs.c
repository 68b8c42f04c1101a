#include "bot/ci/outputs.h"

#include <string.h>

typedef struct {
    const char *name;
    char *value; /* NULL is empty */
} Output;

/* Frees the values. */
static bool write_outputs(const Job *job, Output *outputs, size_t count, GError **error)
{
    bool written = true;
    for (size_t i = 0; i < count; i++) {
        written = written && runner_set_output(&job->runner, outputs[i].name, outputs[i].value, error);
        g_free(outputs[i].value);
    }
    return written;
}

static char *path_of(const char *option)
{
    return option && strcmp(option, "-") != 0 ? g_canonicalize_filename(option, NULL) : NULL;
}

static char *count_of(const Report *report, Verdict verdict)
{
    return g_strdup_printf("%u", report->tally.of[verdict]);
}

bool outputs_write_report(const Job *job, const Report *report, GError **error)
{
    Output outputs[] = {
        { "verdict", g_strdup(verdict_names[report->verdict]) },
        { "regressed", count_of(report, VERDICT_REGRESSED) },
        { "improved", count_of(report, VERDICT_IMPROVED) },
        { "unchanged", count_of(report, VERDICT_UNCHANGED) },
        { "inconclusive", count_of(report, VERDICT_INCONCLUSIVE) },
        { "failed", count_of(report, VERDICT_FAILED) },
        { "accepted", g_strdup_printf("%u", report->tally.accepted) },
        { "geomean", report->geomean.count ? g_strdup_printf("%.6g", report->geomean.relative) : NULL },
        { "json", path_of(job->asked.json) },
        { "markdown", path_of(job->asked.markdown) },
        { "comment-url", g_strdup(job->comment.url) },
    };
    return write_outputs(job, outputs, G_N_ELEMENTS(outputs), error);
}

static char *pinned_arguments(const Job *job)
{
    GString *arguments = g_string_new(NULL);
    g_autofree char *requested = request_as_arguments(&job->request);
    if (job->pull->number)
        g_string_append_printf(arguments, " --pr=%u", job->pull->number);
    if (job->commit)
        g_string_append_printf(arguments, " --head=%s", job->commit);
    return g_strchug(g_string_free(g_string_append(arguments, requested), false));
}

bool job_write_decision(const Job *job, GError **error)
{
    if (job->idle)
        return runner_set_output(&job->runner, "run", "false", error);
    Output outputs[] = {
        { "run", g_strdup("true") },
        { "pr", job->pull->number ? g_strdup_printf("%u", job->pull->number) : NULL },
        { "head", g_strdup(job->commit) },
        { "base", g_strdup(job->pull->base.commit) },
        { "args", pinned_arguments(job) },
    };
    return write_outputs(job, outputs, G_N_ELEMENTS(outputs), error);
}
