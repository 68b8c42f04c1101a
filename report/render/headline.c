#include "report/render/render.h"
#include "report/render/tally.h"

static void append_failure_counts(GString *out, const Report *report, const Tally *tally)
{
    unsigned failed = 0, missing = 0;
    for (unsigned i = 0; i < report->suites->len; i++) {
        const SuiteDetails *suite = report->suites->pdata[i];
        missing += suite->missing_shard;
        failed += suite->head.error && !suite->missing_shard;
    }
    append_count(out, missing, missing == 1 ? "shard missing" : "shards missing");
    append_count(out, failed, failed == 1 ? "suite failed" : "suites failed");
    append_count(out, tally->newly_failing, "newly failing");
}

static void append_outcome(GString *out, const Tally *tally)
{
    bool alone = out->len == 0;
    if (tally_changes(tally) + tally->newly_failing > 0) {
        append_changes(out, tally);
        g_string_append_printf(out, ", of %u", tally->compared + tally->newly_failing);
    } else if (tally_is_blind(tally)) {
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
    Tally tally = tally_rows(report->rows);
    GString *out = g_string_new(report->cancelled ? "Cancelled" : "");
    append_failure_counts(out, report, &tally);
    append_outcome(out, &tally);
    return g_string_free(out, false);
}
