#include "bot/init/proposal.h"

#include <math.h>

#include "assets/config_yml.h"
#include "assets/suite_unknown_yml.h"
#include "bot/discover/template.h"
#include "report/render/figures.h"
#include "report/util/text.h"

enum { UNTRIED_BUDGET_MINUTES = 10 };

static ProposedSuite *suite_at(const Proposal *proposal, unsigned index)
{
    return &g_array_index(proposal->suites, ProposedSuite, index);
}

void proposal_init(Proposal *proposal, const Search *search)
{
    *proposal = (Proposal){ search, g_array_new(false, false, sizeof(ProposedSuite)),
                            .budget_minutes = UNTRIED_BUDGET_MINUTES };
    for (unsigned i = 0; i < search->drafts->len; i++) {
        const Draft *draft = search->drafts->pdata[i];
        const LaunchLength *length = &draft->harness->length;
        ProposedSuite suite = { draft, sqrt(length->least_s * length->most_s), .detectable = NAN };
        g_array_append_val(proposal->suites, suite);
    }
}

void proposal_clear(Proposal *proposal)
{
    for (unsigned i = 0; proposal->suites && i < proposal->suites->len; i++)
        g_free(suite_at(proposal, i)->failure);
    g_clear_pointer(&proposal->suites, g_array_unref);
}

static bool is_left_out(const Proposal *proposal, const ProposedSuite *suite)
{
    for (unsigned i = 0; i < proposal->suites->len; i++)
        if (!suite_at(proposal, i)->failure)
            return suite->failure != NULL;
    return false;
}

static void describe_suite(const Proposal *proposal, const ProposedSuite *suite, GPtrArray *findings)
{
    g_autofree char *round = figure_duration(suite->round_s), *change = figure_percent(suite->detectable);
    if (suite->failure)
        texts_add(findings, "%s %s in the trial: %s.", suite->draft->name,
                  is_left_out(proposal, suite) ? "is commented out, since it failed" : "needs editing, since it failed",
                  suite->failure);
    else if (suite->benchmarks > 0)
        texts_add(findings, "%s: %u benchmark%s, %s a round. The budget allows %u rounds%s%s%s.", suite->draft->name,
                  suite->benchmarks, plural(suite->benchmarks), round, suite->rounds,
                  isnan(suite->detectable) ? "" : ", which show about ", isnan(suite->detectable) ? "" : change,
                  isnan(suite->detectable) ? "" : " in a typical benchmark");
}

GPtrArray *proposal_findings(const Proposal *proposal)
{
    GPtrArray *findings = g_ptr_array_new_with_free_func(g_free);
    if (proposal->suites->len == 0)
        texts_add(findings, "Found no harness that benchbot knows; say in benchbot.yml what to measure.");
    else if (proposal->why_untried)
        texts_add(findings, "These suites are untried, since %s. 'benchbot calibrate' tries them.",
                  proposal->why_untried);
    double run_s = 0;
    for (unsigned i = 0; i < proposal->suites->len; i++) {
        const ProposedSuite *suite = suite_at(proposal, i);
        describe_suite(proposal, suite, findings);
        run_s += suite->failure ? 0 : suite->round_s * (suite->rounds + 1);
    }
    g_autofree char *duration = figure_duration(fmin(run_s, 60.0 * proposal->budget_minutes));
    if (run_s > 0)
        texts_add(findings, "On the trial's machine, a run measures for up to %s, after the builds.", duration);
    for (unsigned i = 0; i < proposal->search->left_out->len; i++)
        texts_add(findings, "Left out %s.", (const char *)proposal->search->left_out->pdata[i]);
    return findings;
}

static void append_suite(GString *text, const ProposedSuite *suite)
{
    const Draft *draft = suite->draft;
    g_string_append_printf(text, "  - name: %s\n", draft->name);
    if (!g_str_equal(draft->folder, "."))
        g_string_append_printf(text, "    dir: %s\n", draft->folder);
    g_autofree char *length = harness_length_options(draft->harness, suite->each_s);
    g_autofree char *keys = template_fill(draft->keys, "@LENGTH@", length, NULL);
    g_string_append(text, keys);
    if (suite->method == METHOD_TOGETHER)
        g_string_append(text, "    method: together # both sides share one CPU, and so the same noise\n");
    else if (suite->objection)
        g_string_append_printf(text, "    method: alternate # and not together, since %s\n", suite->objection);
    else if (suite->benchmarks == 0 && draft->harness->may_share_cpu)
        g_string_append(text, "    # method: together # far less noise, unless the benchmarks wait or use threads\n");
    if (suite->watch)
        g_string_append_printf(text, "    watch: [%s] # a higher count is a regression too\n", suite->watch);
}

/* Whatever breaks a line in `lines`, which can come from a suite's output, the rest stays a comment. */
static void append_comment(GString *text, const char *lines)
{
    g_auto(GStrv) parts = g_regex_split_simple("[\\x00-\\x1f\\x7f-\\x9f\\x{2028}\\x{2029}]+", lines, 0, 0);
    for (char **line = parts; line && *line; line++)
        if (**line)
            g_string_append_printf(text, "# %s\n", *line);
}

static char *keep_line(const GPtrArray *folders)
{
    GString *line = g_string_new(NULL);
    for (unsigned i = 0; i < folders->len; i++)
        g_string_append_printf(line, "%s%s", i > 0 ? ", " : "keep: [", (const char *)folders->pdata[i]);
    if (folders->len > 0)
        g_string_append(line, "] # cargo tracks all its inputs, so the next commit's build may start from this\n");
    return g_string_free(line, false);
}

char *proposal_config(const Proposal *proposal)
{
    g_autoptr(GString) suites = g_string_new(proposal->suites->len > 0 ? "" : asset_suite_unknown_yml);
    for (unsigned i = 0; i < proposal->suites->len; i++) {
        g_autoptr(GString) own = g_string_new(NULL);
        append_suite(own, suite_at(proposal, i));
        g_string_append(suites, i > 0 ? "\n" : "");
        if (is_left_out(proposal, suite_at(proposal, i)))
            append_comment(suites, own->str);
        else
            g_string_append(suites, own->str);
    }
    const GPtrArray *paths = proposal->search->overlay;
    g_autoptr(GString) overlay =
        g_string_new(paths->len > 0 ? "overlay: # the baseline runs the head's version of these benchmarks\n" : "");
    for (unsigned i = 0; i < paths->len; i++)
        g_string_append_printf(overlay, "  - %s\n", (const char *)paths->pdata[i]);
    g_autoptr(GPtrArray) findings = proposal_findings(proposal);
    g_autoptr(GString) comment = g_string_new(NULL);
    for (unsigned i = 0; i < findings->len; i++)
        append_comment(comment, findings->pdata[i]);
    g_autofree char *budget = g_strdup_printf("%um", proposal->budget_minutes);
    g_autofree char *keep = keep_line(proposal->search->keep);
    return template_fill(asset_config_yml, "@BUDGET@", budget, "@KEEP@\n", keep, "@OVERLAY@\n", overlay->str,
                         "@SUITES@\n", suites->str, "@FINDINGS@\n", comment->str, "@DASHBOARD@\n",
                         proposal->dashboard_line ? proposal->dashboard_line : "", NULL);
}
