#include "report/saved/schema.h"

#include <stddef.h>
#include <string.h>

#include "report/util/limits.h"
#include "report/util/text.h"

G_STATIC_ASSERT(offsetof(Row, high) == offsetof(Row, low) + sizeof(double));
G_STATIC_ASSERT(offsetof(Geomean, high) == offsetof(Geomean, low) + sizeof(double));
G_STATIC_ASSERT(sizeof(Verdict) == sizeof(unsigned));

static bool is_repository(const char *text)
{
    return g_regex_match_simple("^[A-Za-z0-9_.-]{1,100}/[A-Za-z0-9_.-]{1,100}\\z", text, 0, 0);
}

static bool is_name(const char *text)
{
    return *text && strlen(text) <= LIMIT_NAME_BYTES;
}

static void *add_row(void *report)
{
    return report_add_row(report);
}

static void *add_suite(void *report)
{
    return report_add_suite(report, NULL);
}

static void *add_baseline(void *report)
{
    return report_add_baseline(report);
}

static void *add_cause(void *row)
{
    return explanation_add_cause(&((Row *)row)->explanation);
}

static void *add_stack(void *row)
{
    return explanation_add_stack(&((Row *)row)->explanation);
}

static void *add_part(void *row)
{
    GPtrArray **parts = &((Row *)row)->explanation.parts;
    *parts = *parts ? *parts : size_parts_new();
    return size_parts_add(*parts);
}

static void *add_step(void *bisection)
{
    return bisection_add_step(bisection);
}

static void *add_confirmation(void *bisection)
{
    return rows_add(((Bisection *)bisection)->confirmation);
}

#define NAMED(name, Struct, member) .key = (name), .offset = offsetof(Struct, member)
#define MEMBER(Struct, member) NAMED(#member, Struct, member)
#define CONTEXT(member) NAMED(#member, Report, context.member)

static const Field side_fields[] = {
    { MEMBER(Side, value), FIELD_NUMBER, FIELD_ALWAYS },
    { MEMBER(Side, status), FIELD_CHOICE, .names = status_names },
    { MEMBER(Side, reason), FIELD_TEXT },
    { MEMBER(Side, failures), FIELD_COUNT },
    { MEMBER(Side, noise), FIELD_NUMBER },
    { MEMBER(Side, values), FIELD_NUMBERS },
    { 0 },
};

#define COMMIT_ID .is_exact = true, .is_valid = text_is_commit_id, .expected = "a commit id"
#define FUNCTION_FIELDS                                                                                                \
    { NAMED("function", Function, name), FIELD_TEXT, FIELD_REQUIRED },                                                 \
        { MEMBER(Function, changed), FIELD_FLAG, FIELD_ALWAYS }, { MEMBER(Function, edited), FIELD_FLAG },             \
        { MEMBER(Function, file), FIELD_TEXT }, { MEMBER(Function, line), FIELD_COUNT },                               \
    {                                                                                                                  \
        MEMBER(Function, last_line), FIELD_COUNT                                                                       \
    }

static const Field function_fields[] = { FUNCTION_FIELDS, { 0 } };

G_STATIC_ASSERT(offsetof(Cause, function) == 0);

static const Field cause_fields[] = {
    FUNCTION_FIELDS,
    { MEMBER(Cause, base), FIELD_NUMBER, FIELD_REQUIRED },
    { MEMBER(Cause, head), FIELD_NUMBER, FIELD_REQUIRED },
    { MEMBER(Cause, former_name), FIELD_TEXT },
    { MEMBER(Cause, inlined), FIELD_NAMED, .fields = function_fields },
    { MEMBER(Cause, caller), FIELD_NAMED, .fields = function_fields },
    { 0 },
};

static const Field stack_fields[] = {
    { MEMBER(Stack, frames), FIELD_TEXTS, FIELD_REQUIRED, .limit = MAX_STACK_DEPTH },
    { MEMBER(Stack, base), FIELD_NUMBER, FIELD_REQUIRED },
    { MEMBER(Stack, head), FIELD_NUMBER, FIELD_REQUIRED },
    { 0 },
};

static const Field part_fields[] = {
    { MEMBER(SizePart, name), FIELD_TEXT, FIELD_REQUIRED },
    { NAMED("section", SizePart, is_section), FIELD_FLAG },
    { MEMBER(SizePart, base), FIELD_NUMBER, FIELD_REQUIRED },
    { MEMBER(SizePart, head), FIELD_NUMBER, FIELD_REQUIRED },
    { 0 },
};

static const Field acceptance_fields[] = {
    { MEMBER(Acceptance, by), FIELD_TEXT, FIELD_ALWAYS },
    { MEMBER(Acceptance, reason), FIELD_TEXT, FIELD_ALWAYS },
    { MEMBER(Acceptance, up_to), FIELD_NUMBER, FIELD_ALWAYS },
    { 0 },
};

static const Field row_fields[] = {
    { MEMBER(Row, platform), FIELD_TEXT },
    { MEMBER(Row, suite), FIELD_TEXT, FIELD_ALWAYS },
    { MEMBER(Row, name), FIELD_TEXT, FIELD_REQUIRED, .is_valid = is_name,
      .expected = "a name that is neither empty nor huge" },
    { MEMBER(Row, former_name), FIELD_TEXT },
    { MEMBER(Row, family), FIELD_TEXT },
    { MEMBER(Row, group), FIELD_TEXT, FIELD_ALWAYS },
    { MEMBER(Row, label), FIELD_TEXT },
    { MEMBER(Row, params), FIELD_PARAMS, FIELD_ALWAYS },
    { MEMBER(Row, variant), FIELD_TEXT },
    { MEMBER(Row, metric), FIELD_TEXT },
    { NAMED("primary", Row, is_main), FIELD_FLAG, FIELD_REQUIRED },
    { MEMBER(Row, watched), FIELD_FLAG },
    { MEMBER(Row, unit), FIELD_TEXT, FIELD_ALWAYS },
    { MEMBER(Row, better), FIELD_CHOICE, FIELD_ALWAYS, .names = better_names },
    { MEMBER(Row, role), FIELD_CHOICE, FIELD_ALWAYS, .names = role_names },
    { MEMBER(Row, base), FIELD_SIDE, FIELD_ALWAYS, .fields = side_fields },
    { MEMBER(Row, head), FIELD_SIDE, FIELD_ALWAYS, .fields = side_fields },
    { NAMED("baselines", Row, others), FIELD_NUMBERS },
    { MEMBER(Row, change), FIELD_NUMBER, FIELD_ALWAYS },
    { NAMED("interval", Row, low), FIELD_INTERVAL, FIELD_ALWAYS },
    { MEMBER(Row, relative), FIELD_NUMBER, FIELD_ALWAYS },
    { MEMBER(Row, threshold), FIELD_NUMBER },
    { MEMBER(Row, detectable), FIELD_NUMBER },
    { MEMBER(Row, verdict), FIELD_CHOICE, FIELD_REQUIRED, .names = verdict_names },
    { MEMBER(Row, evidence), FIELD_CHOICE, FIELD_ALWAYS, .names = evidence_names },
    { MEMBER(Row, mean), FIELD_CHOICE, .names = mean_state_names },
    { MEMBER(Row, limit), FIELD_NUMBER },
    { MEMBER(Row, limit_state), FIELD_CHOICE, .names = limit_state_names },
    { MEMBER(Row, layout), FIELD_FLAG, FIELD_ALWAYS },
    { MEMBER(Row, coarse), FIELD_FLAG },
    { MEMBER(Row, may_be_inherited), FIELD_FLAG },
    { MEMBER(Row, note), FIELD_TEXT },
    /* A saved report can accept nothing. */
    { MEMBER(Row, accepted), FIELD_NAMED, FIELD_DERIVED_IF_ANY, .fields = acceptance_fields },
    { NAMED("profile_samples", Row, explanation.samples), FIELD_COUNT },
    { NAMED("causes", Row, explanation.causes), FIELD_LIST, .fields = cause_fields, .add = add_cause,
      .limit = MAX_CAUSES },
    { NAMED("with_libraries", Row, explanation.with_libraries), FIELD_NAMED, .fields = cause_fields },
    { NAMED("stacks", Row, explanation.stacks), FIELD_LIST, .fields = stack_fields, .add = add_stack,
      .limit = MAX_STACKS },
    { NAMED("parts", Row, explanation.parts), FIELD_LIST, .fields = part_fields, .add = add_part, .limit = MAX_CAUSES },
    { 0 },
};

static const Field geomean_fields[] = {
    { MEMBER(Geomean, relative), FIELD_NUMBER, FIELD_ALWAYS },
    { NAMED("interval", Geomean, low), FIELD_INTERVAL, FIELD_ALWAYS },
    { MEMBER(Geomean, count), FIELD_COUNT, FIELD_ALWAYS },
    { 0 },
};

static const Field group_fields[] = {
    { MEMBER(Group, name), FIELD_TEXT, FIELD_ALWAYS },
    { MEMBER(Group, geomean), FIELD_GEOMEAN, FIELD_ALWAYS, .fields = geomean_fields },
    { 0 },
};

static const Field revision_fields[] = {
    { MEMBER(Revision, commit), FIELD_TEXT, FIELD_ALWAYS, COMMIT_ID },
    { MEMBER(Revision, label), FIELD_TEXT },
    { MEMBER(Revision, note), FIELD_TEXT },
    { MEMBER(Revision, kind), FIELD_CHOICE, .names = revision_kind_names },
    { 0 },
};

static const Field suite_side_fields[] = {
    { MEMBER(SuiteSide, error), FIELD_TEXT },
    { MEMBER(SuiteSide, output), FIELD_TEXT },
    { 0 },
};

static const Field suite_fields[] = {
    { MEMBER(SuiteDetails, platform), FIELD_TEXT },
    { MEMBER(SuiteDetails, name), FIELD_TEXT, FIELD_REQUIRED },
    { MEMBER(SuiteDetails, build), FIELD_TEXT },
    { MEMBER(SuiteDetails, command), FIELD_TEXT },
    { MEMBER(SuiteDetails, env), FIELD_TEXTS },
    { MEMBER(SuiteDetails, format), FIELD_TEXT },
    { MEMBER(SuiteDetails, method), FIELD_TEXT },
    { MEMBER(SuiteDetails, machine), FIELD_TEXT },
    { NAMED("stop_reason", SuiteDetails, stop), FIELD_CHOICE, .names = stop_reason_names },
    { MEMBER(SuiteDetails, rounds), FIELD_COUNT, FIELD_ALWAYS },
    { MEMBER(SuiteDetails, plain_rounds), FIELD_COUNT },
    { MEMBER(SuiteDetails, seconds), FIELD_NUMBER },
    { MEMBER(SuiteDetails, base), FIELD_OBJECT, FIELD_ALWAYS, .fields = suite_side_fields },
    { MEMBER(SuiteDetails, head), FIELD_OBJECT, FIELD_ALWAYS, .fields = suite_side_fields },
    { MEMBER(SuiteDetails, missing_shard), FIELD_FLAG },
    { 0 },
};

const Field report_fields[] = {
    { MEMBER(Report, verdict), FIELD_CHOICE, FIELD_DERIVED, .names = verdict_names },
    { MEMBER(Report, base), FIELD_OBJECT, FIELD_ALWAYS, .fields = revision_fields },
    { MEMBER(Report, head), FIELD_OBJECT, FIELD_ALWAYS, .fields = revision_fields },
    { MEMBER(Report, baselines), FIELD_LIST, FIELD_ALWAYS, .fields = revision_fields, .add = add_baseline,
      .limit = MAX_SAVED_BASELINES },
    { MEMBER(Report, geomean), FIELD_GEOMEAN, FIELD_DERIVED, .fields = geomean_fields },
    { MEMBER(Report, false_alarm_rate), FIELD_NUMBER },
    { MEMBER(Report, cancelled), FIELD_FLAG, FIELD_ALWAYS },
    { MEMBER(Report, partly_read), FIELD_FLAG },
    { MEMBER(Report, drops_suite), FIELD_FLAG },
    { MEMBER(Report, same_code), FIELD_FLAG },
    { CONTEXT(repository), FIELD_TEXT, FIELD_ALWAYS, .is_exact = true, .is_valid = is_repository,
      .expected = "owner/name" },
    { CONTEXT(pull_request), FIELD_COUNT },
    { CONTEXT(platform), FIELD_TEXT, FIELD_ALWAYS },
    { CONTEXT(shard), FIELD_COUNT },
    { CONTEXT(shard_count), FIELD_COUNT },
    { CONTEXT(scope), FIELD_CHOICE, .names = scope_names },
    { CONTEXT(run_url), FIELD_TEXT, .is_exact = true, .is_valid = url_is_plain,
      .expected = "a plain http or https address" },
    { CONTEXT(reproduce), FIELD_TEXT },
    { CONTEXT(has_flame_graph), FIELD_FLAG },
    { MEMBER(Report, warnings), FIELD_TEXTS, FIELD_ALWAYS },
    { MEMBER(Report, notes), FIELD_TEXTS, FIELD_ALWAYS },
    { MEMBER(Report, suites), FIELD_LIST, FIELD_ALWAYS, .fields = suite_fields, .add = add_suite,
      .limit = MAX_SAVED_SUITES },
    { MEMBER(Report, groups), FIELD_LIST, FIELD_DERIVED, .fields = group_fields },
    { NAMED("benchmarks", Report, rows), FIELD_LIST, FIELD_REQUIRED, .fields = row_fields, .add = add_row,
      .limit = LIMIT_RESULTS },
    { 0 },
};

static const Field step_fields[] = {
    { MEMBER(BisectStep, commit), FIELD_TEXT, FIELD_REQUIRED, COMMIT_ID },
    { MEMBER(BisectStep, verdict), FIELD_CHOICE, FIELD_REQUIRED, .names = step_verdict_names },
    { MEMBER(BisectStep, change), FIELD_NUMBER, FIELD_ALWAYS },
    { NAMED("interval", BisectStep, low), FIELD_INTERVAL, FIELD_ALWAYS },
    { MEMBER(BisectStep, rounds), FIELD_COUNT, FIELD_ALWAYS },
    { MEMBER(BisectStep, note), FIELD_TEXT },
    { 0 },
};

const Field bisection_fields[] = {
    { MEMBER(Bisection, outcome), FIELD_CHOICE, FIELD_REQUIRED, .names = bisect_outcome_names },
    { MEMBER(Bisection, benchmark), FIELD_TEXT, FIELD_ALWAYS },
    { NAMED("failure", Bisection, is_failure), FIELD_FLAG },
    { MEMBER(Bisection, change), FIELD_NUMBER, FIELD_ALWAYS },
    { MEMBER(Bisection, commit), FIELD_TEXT, FIELD_ALWAYS, COMMIT_ID },
    { MEMBER(Bisection, subject), FIELD_TEXT },
    { MEMBER(Bisection, candidates), FIELD_TEXTS, FIELD_ALWAYS, COMMIT_ID },
    { MEMBER(Bisection, parent), FIELD_TEXT, COMMIT_ID },
    { MEMBER(Bisection, steps), FIELD_LIST, FIELD_ALWAYS, .fields = step_fields, .add = add_step,
      .limit = MAX_SAVED_STEPS },
    { MEMBER(Bisection, confirmation), FIELD_LIST, FIELD_ALWAYS, .fields = row_fields, .add = add_confirmation,
      .limit = 1 },
    { 0 },
};
