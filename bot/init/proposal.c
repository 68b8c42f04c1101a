#include "bot/init/proposal.h"

#include <math.h>
#include <string.h>

#include "assets/config_yml.h"
#include "assets/suite_unknown_yml.h"
#include "bot/discover/template.h"
#include "report/render/figures.h"
#include "report/util/text.h"

enum { UNTRIED_BUDGET_MINUTES = 10 };

#define STAND_IN_REMARK                                                                                                \
    "remark: >- # every report shows this\n"                                                                           \
    "  No benchmarks are set up, so sizes, start-up or tests stand in. They miss code that the tests hardly run.\n"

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
        LaunchLength length = draft->harness ? draft->harness->length : (LaunchLength){ 0 };
        ProposedSuite suite = { draft, sqrt(length.least_s * length.most_s), .detectable = NAN };
        g_array_append_val(proposal->suites, suite);
    }
}

void proposal_clear(Proposal *proposal)
{
    for (unsigned i = 0; proposal->suites && i < proposal->suites->len; i++)
        g_free(suite_at(proposal, i)->failure);
    g_clear_pointer(&proposal->suites, g_array_unref);
}

unsigned proposal_count_working(const Proposal *proposal)
{
    unsigned count = 0;
    for (unsigned i = 0; i < proposal->suites->len; i++)
        count += !suite_at(proposal, i)->failure;
    return count;
}

static bool is_left_out(const Proposal *proposal, const ProposedSuite *suite)
{
    return suite->failure && proposal_count_working(proposal) > 0;
}

static void describe_suite(const Proposal *proposal, const ProposedSuite *suite, GPtrArray *findings)
{
    g_autofree char *round = figure_duration(suite->round_s), *change = figure_percent(suite->detectable);
    if (suite->failure)
        texts_add(findings, "%s %s in the trial: %s.", suite->draft->name,
                  is_left_out(proposal, suite) ? "is commented out, since it failed" : "needs editing, since it failed",
                  suite->failure);
    else if (suite->benchmarks > 0 && !g_str_has_prefix(suite->draft->keys, "    sizes:"))
        texts_add(findings, "%s: %u benchmark%s, %s a round. The budget allows %u rounds%s%s%s.", suite->draft->name,
                  suite->benchmarks, plural(suite->benchmarks), round, suite->rounds,
                  isnan(suite->detectable) ? "" : ", which show about ", isnan(suite->detectable) ? "" : change,
                  isnan(suite->detectable) ? "" : " in a typical benchmark");
}

GPtrArray *proposal_findings(const Proposal *proposal)
{
    GPtrArray *findings = g_ptr_array_new_with_free_func(g_free);
    if (proposal->suites->len == 0)
        texts_add(findings, "Found nothing that benchbot can measure by itself.");
    else if (proposal->search->has_stand_ins)
        texts_add(findings, "Found no benchmark that runs, so these suites stand in. They say less about speed.");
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

static void append_build(GString *text, const char *indent, const char *build)
{
    g_auto(GStrv) lines = g_strsplit(build, "\n", -1);
    g_string_append_printf(text, "%sbuild: |\n", indent);
    for (char **line = lines; *line; line++)
        g_string_append_printf(text, "%s  %s\n", indent, *line);
}

/* NULL unless there are several suites, and all are built alike at the root. */
static const char *shared_build(const Proposal *proposal)
{
    for (unsigned i = 0; i < proposal->suites->len; i++) {
        const Draft *draft = suite_at(proposal, i)->draft;
        if (!g_str_equal(draft->folder, ".") || g_strcmp0(draft->build, suite_at(proposal, 0)->draft->build) != 0)
            return NULL;
    }
    return proposal->suites->len > 1 ? suite_at(proposal, 0)->draft->build : NULL;
}

static void append_suite(GString *text, const ProposedSuite *suite, bool has_own_build)
{
    const Draft *draft = suite->draft;
    g_string_append_printf(text, "  - name: %s\n", draft->name);
    if (!g_str_equal(draft->folder, "."))
        g_string_append_printf(text, "    dir: %s\n", draft->folder);
    if (draft->build && has_own_build)
        append_build(text, "    ", draft->build);
    g_autofree char *length = draft->harness ? harness_length_options(draft->harness, suite->each_s) : g_strdup("");
    g_autofree char *keys = template_fill(draft->keys, "@LENGTH@", length, NULL);
    g_string_append(text, keys);
    if (suite->method == METHOD_TOGETHER)
        g_string_append(text, "    method: together # both sides share one CPU, and so the same noise\n");
    else if (suite->objection)
        g_string_append_printf(text, "    method: alternate # and not together, since %s\n", suite->objection);
    else if (suite->benchmarks == 0 && draft->harness && draft->harness->may_share_cpu)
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

static char *explain_variables(const char *suites)
{
    static const char *const meanings[][2] = {
        { "BENCHBOT_FILTER", "names the benchmarks that benchbot still wants" },
        { "BENCHBOT_LENGTH", "is set when it wants a longer launch than usual" },
        { "BENCHBOT_ROOT", "is the checkout" },
        { "BENCHBOT_HOOKS", "is a folder of benchbot's own small scripts" },
    };
    GString *lines = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(meanings); i++)
        if (strstr(suites, meanings[i][0]))
            g_string_append_printf(lines, "# $%s %s.\n", meanings[i][0], meanings[i][1]);
    return g_string_free(lines, false);
}

char *proposal_config(const Proposal *proposal)
{
    g_autoptr(GString) suites = g_string_new(proposal->suites->len > 0 ? "" : asset_suite_unknown_yml);
    for (unsigned i = 0; i < proposal->suites->len; i++) {
        g_autoptr(GString) own = g_string_new(NULL);
        append_suite(own, suite_at(proposal, i), !shared_build(proposal));
        g_string_append(suites, i > 0 ? "\n" : "");
        if (is_left_out(proposal, suite_at(proposal, i)))
            append_comment(suites, own->str);
        else
            g_string_append(suites, own->str);
    }
    const GPtrArray *paths = proposal->search->overlay;
    g_autoptr(GString) overlay = g_string_new(
        paths->len > 0
            ? "overlay: # the baseline runs the pull request's version of these, so that editing them is no slowdown\n"
            : "");
    for (unsigned i = 0; i < paths->len; i++)
        g_string_append_printf(overlay, "  - %s\n", (const char *)paths->pdata[i]);
    g_autoptr(GPtrArray) findings = proposal_findings(proposal);
    g_autoptr(GString) comment = g_string_new(NULL);
    for (unsigned i = 0; i < findings->len; i++)
        append_comment(comment, findings->pdata[i]);
    g_autofree char *budget = g_strdup_printf("%um", proposal->budget_minutes);
    g_autoptr(GString) build = g_string_new(NULL);
    if (shared_build(proposal))
        append_build(g_string_append(build, "\n"), "", shared_build(proposal));
    g_autofree char *variables = explain_variables(suites->str);
    g_autofree char *keep = keep_line(proposal->search->keep);
    return template_fill(asset_config_yml, "@BUDGET@", budget, "@KEEP@\n", keep, "@OVERLAY@\n", overlay->str,
                         "@REMARK@\n", proposal->search->has_stand_ins ? STAND_IN_REMARK : "", "@BUILD@\n", build->str,
                         "@VARIABLES@\n", variables, "@SUITES@\n", suites->str, "@FINDINGS@\n", comment->str,
                         "@DASHBOARD@\n", proposal->dashboard_line ? proposal->dashboard_line : "", NULL);
}
