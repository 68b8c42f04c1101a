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

static void *add_row(Report *report)
{
    return report_add_row(report);
}

static void *add_suite(Report *report)
{
    return report_add_suite(report, NULL);
}

static void *add_baseline(Report *report)
{
    return report_add_baseline(report);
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

static const Field row_fields[] = {
    { MEMBER(Row, platform), FIELD_TEXT },
    { MEMBER(Row, suite), FIELD_TEXT, FIELD_ALWAYS },
    { MEMBER(Row, name), FIELD_TEXT, FIELD_REQUIRED, .is_valid = is_name,
      .expected = "a name that is neither empty nor huge" },
    { MEMBER(Row, family), FIELD_TEXT },
    { MEMBER(Row, group), FIELD_TEXT, FIELD_ALWAYS },
    { MEMBER(Row, params), FIELD_PARAMS, FIELD_ALWAYS },
    { MEMBER(Row, metric), FIELD_TEXT },
    { NAMED("primary", Row, is_main), FIELD_FLAG, FIELD_REQUIRED },
    { MEMBER(Row, watched), FIELD_FLAG },
    { MEMBER(Row, unit), FIELD_TEXT, FIELD_ALWAYS },
    { MEMBER(Row, better), FIELD_CHOICE, FIELD_ALWAYS, .names = better_names },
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
    { MEMBER(Row, layout), FIELD_FLAG, FIELD_ALWAYS },
    { MEMBER(Row, coarse), FIELD_FLAG },
    { MEMBER(Row, note), FIELD_TEXT },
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
    { MEMBER(Revision, commit), FIELD_TEXT, FIELD_ALWAYS, .is_exact = true, .is_valid = text_is_commit_id,
      .expected = "a commit id" },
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
    { MEMBER(SuiteDetails, stop_reason), FIELD_TEXT },
    { MEMBER(SuiteDetails, rounds), FIELD_COUNT, FIELD_ALWAYS },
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
    { MEMBER(Report, same_code), FIELD_FLAG },
    { CONTEXT(repository), FIELD_TEXT, FIELD_ALWAYS, .is_exact = true, .is_valid = is_repository,
      .expected = "owner/name" },
    { CONTEXT(pull_request), FIELD_COUNT },
    { CONTEXT(platform), FIELD_TEXT, FIELD_ALWAYS },
    { CONTEXT(shard), FIELD_COUNT },
    { CONTEXT(shard_count), FIELD_COUNT },
    { CONTEXT(run_url), FIELD_TEXT, .is_exact = true, .is_valid = url_is_plain,
      .expected = "a plain http or https address" },
    { CONTEXT(reproduce), FIELD_TEXT },
    { MEMBER(Report, warnings), FIELD_TEXTS, FIELD_ALWAYS },
    { MEMBER(Report, notes), FIELD_TEXTS, FIELD_ALWAYS },
    { MEMBER(Report, suites), FIELD_LIST, FIELD_ALWAYS, .fields = suite_fields, .add = add_suite,
      .limit = MAX_SAVED_SUITES },
    { MEMBER(Report, groups), FIELD_LIST, FIELD_DERIVED, .fields = group_fields },
    { NAMED("benchmarks", Report, rows), FIELD_LIST, FIELD_REQUIRED, .fields = row_fields, .add = add_row,
      .limit = LIMIT_RESULTS },
    { 0 },
};
