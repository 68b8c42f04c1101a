#include "report/render/labels.h"
#include "report/render/render.h"

static void append_failure_counts(GString *out, const Report *report)
{
    unsigned failed = 0, missing = 0;
    for (unsigned i = 0; i < report->suites->len; i++) {
        const SuiteDetails *suite = report->suites->pdata[i];
        missing += suite->missing_shard;
        failed += suite->head.error && !suite->missing_shard;
    }
    append_count(out, missing, missing == 1 ? "shard missing" : "shards missing");
    append_count(out, failed, failed == 1 ? "suite failed" : "suites failed");
    append_count(out, report->tally.newly_failing, "newly failing");
}

static void append_outcome(GString *out, const Report *report)
{
    const Tally *tally = &report->tally;
    bool alone = out->len == 0;
    if (tally->flagged + tally->newly_failing > 0) {
        append_changes(out, tally);
        g_string_append_printf(out, ", of %u", tally->compared + tally->newly_failing);
    } else if (report->too_little_data) {
        g_string_append_printf(out, "%s little data to judge %u", alone ? "Too" : ", too", tally->compared);
    } else if (tally->compared > 0) {
        g_string_append_printf(out, "%s change found in %u", alone ? "No" : ", no", tally->compared);
    } else if (tally->of[VERDICT_ADDED] > 0) {
        append_count(out, tally->of[VERDICT_ADDED], "measured, nothing to compare with");
    } else if (alone) {
        g_string_append(out, tally->total ? "Nothing could be compared" : "Nothing was measured");
    }
}

char *render_headline(const Report *report)
{

    GString *out = g_string_new(report->cancelled ? "Cancelled" : "");
    append_failure_counts(out, report);
    append_outcome(out, report);
    if (report->partly_read)
        g_string_append(out, "; some results were not read");
    return g_string_free(out, false);
}
