#include <math.h>
#include <string.h>

#include "report/compare/summarise.h"
#include "report/saved/saved.h"
#include "report/saved/schema.h"
#include "report/util/error.h"
#include "report/util/limits.h"
#include "report/util/text.h"

typedef struct {
    Report *merged;
    GPtrArray *parts;   /* Report, borrowed: those that count */
    GHashTable *owners; /* a row's identity -> the part that it came from */
    GHashTable *said;   /* the warnings and notes so far */
    bool several_platforms;
} Merge;

static GHashTable *string_set_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static const char *or_none(const char *text)
{
    return text ? text : "none";
}

static bool are_shards_of_one_run(const Report *a, const Report *b)
{
    return a->context.shard && b->context.shard && g_strcmp0(a->context.platform, b->context.platform) == 0;
}

/* Stored baselines may differ, since each platform has its own history. */
static bool measured_other_baselines(const Revision *a, const Revision *b)
{
    return a->commit && b->commit && a->kind != REVISION_STORED && b->kind != REVISION_STORED &&
           strcmp(a->commit, b->commit) != 0;
}

static bool check_pair(const Report *a, const Report *b, GError **error)
{
    if (g_strcmp0(a->context.repository, b->context.repository) != 0)
        return input_error(error, "they are of different repositories, '%s' and '%s'", or_none(a->context.repository),
                           or_none(b->context.repository));
    if (a->context.pull_request != b->context.pull_request)
        return input_error(error, "they are of different pull requests, %u and %u", a->context.pull_request,
                           b->context.pull_request);
    if (g_strcmp0(a->head.commit, b->head.commit) != 0)
        return input_error(error, "they are of different commits, '%s' and '%s'", or_none(a->head.commit),
                           or_none(b->head.commit));
    if (measured_other_baselines(&a->base, &b->base))
        return input_error(error, "they have different baseline commits, '%s' and '%s'", a->base.commit,
                           b->base.commit);
    if (are_shards_of_one_run(a, b) && a->context.shard_count != b->context.shard_count)
        return input_error(error, "one is a shard of %u and another of %u", a->context.shard_count,
                           b->context.shard_count);
    return true;
}

static bool check_belong_together(const GPtrArray *reports, GError **error)
{
    for (unsigned i = 0; i < reports->len; i++) {
        for (unsigned j = 0; j < i; j++) {
            if (!check_pair(reports->pdata[j], reports->pdata[i], error)) {
                g_prefix_error(error, "cannot merge reports %u and %u, which must come from one run: ", j + 1, i + 1);
                return false;
            }
        }
    }
    return true;
}

/* The index in `parts` of that shard of the run that `sibling` belongs to, or -1. */
static int find_shard(const GPtrArray *parts, const Report *sibling, unsigned shard)
{
    for (unsigned i = 0; i < parts->len; i++) {
        const Report *part = parts->pdata[i];
        if (part->context.shard == shard && are_shards_of_one_run(part, sibling))
            return (int)i;
    }
    return -1;
}

static char *fingerprint(const Report *report)
{
    g_autofree char *json = saved_report_text(report);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, json, -1);
}

/* By platform and shard, so that the order of the files changes nothing. */
static int compare_parts(const void *a, const void *b)
{
    const Report *left = *(Report *const *)a, *right = *(Report *const *)b;
    int order = g_strcmp0(left->context.platform, right->context.platform);
    return order ? order : (int)left->context.shard - (int)right->context.shard;
}

static void choose_parts(Merge *merge, const GPtrArray *reports)
{
    g_autoptr(GHashTable) seen = string_set_new();
    for (unsigned i = 0; i < reports->len; i++) {
        Report *report = reports->pdata[i];
        if (reports->len > 1 && !g_hash_table_add(seen, fingerprint(report)))
            continue;
        int earlier = find_shard(merge->parts, report, report->context.shard);
        if (earlier >= 0) {
            texts_add(merge->merged->warnings,
                      "Shard %u of %u was given twice, with different results; the later one is used.",
                      report->context.shard, report->context.shard_count);
            g_ptr_array_remove_index(merge->parts, (unsigned)earlier);
        }
        g_ptr_array_add(merge->parts, report);
        merge->several_platforms |=
            g_strcmp0(report->context.platform, ((Report *)reports->pdata[0])->context.platform) != 0;
    }
    g_ptr_array_sort(merge->parts, compare_parts);
}

/* Moves `text` to `target`, unless that has one. */
static void adopt_text(char **target, char **text)
{
    if (!*target)
        *target = g_steal_pointer(text);
}

static void adopt_revision(Revision *target, const Revision *revision)
{
    if (!target->commit && !target->label && !target->note)
        *target = revision_copy(revision);
}

static void add_sentence(Merge *merge, GPtrArray *sentences, const Report *part, const char *text)
{
    char *sentence = merge->several_platforms && part->context.platform
                         ? g_strconcat(part->context.platform, ": ", text, NULL)
                         : g_strdup(text);
    if (g_hash_table_add(merge->said, g_strdup(sentence)))
        g_ptr_array_add(sentences, sentence);
    else
        g_free(sentence);
}

static void take_description(Merge *merge, Report *part)
{
    Report *merged = merge->merged;
    adopt_revision(&merged->base, &part->base);
    adopt_revision(&merged->head, &part->head);
    adopt_text(&merged->context.repository, &part->context.repository);
    adopt_text(&merged->context.run_url, &part->context.run_url);
    adopt_text(&merged->context.reproduce, &part->context.reproduce);
    merged->context.pull_request = part->context.pull_request;
    merged->context.scope = MAX(merged->context.scope, part->context.scope);
    merged->context.has_flame_graph |= part->context.has_flame_graph;
    /* Each shard searches by itself; the one with the biggest change counts. */
    if (part->bisection && (!merged->bisection || fabs(part->bisection->change) > fabs(merged->bisection->change) ||
                            isnan(merged->bisection->change))) {
        bisection_free(merged->bisection);
        merged->bisection = g_steal_pointer(&part->bisection);
    }
    merged->cancelled |= part->cancelled;
    merged->partly_read |= part->partly_read;
    merged->drops_suite |= part->drops_suite;
    merged->same_code |= part->same_code;
    if (part->base.note && g_strcmp0(part->base.note, merged->base.note) != 0) {
        g_autofree char *sentence = g_strdup_printf("The baseline is another one, %s.", part->base.note);
        add_sentence(merge, merged->warnings, part, sentence);
    }
    for (unsigned i = 0; i < part->warnings->len; i++)
        add_sentence(merge, merged->warnings, part, part->warnings->pdata[i]);
    for (unsigned i = 0; i < part->notes->len; i++)
        add_sentence(merge, merged->notes, part, part->notes->pdata[i]);
}

/* The merged report's column for `baseline`, which is added when it is new. */
static unsigned baseline_column(Report *merged, const Revision *baseline)
{
    for (unsigned i = 0; i < merged->baselines->len; i++) {
        const Revision *known = merged->baselines->pdata[i];
        if (g_strcmp0(known->label, baseline->label) == 0 &&
            (known->label || g_strcmp0(known->commit, baseline->commit) == 0))
            return i;
    }
    adopt_revision(report_add_baseline(merged), baseline);
    return merged->baselines->len - 1;
}

static void move_to_columns(Row *row, const unsigned *columns)
{
    g_autoptr(GArray) values = row->others;
    row->others = g_array_new(false, false, sizeof(double));
    for (unsigned i = 0; i < values->len; i++)
        row_set_other(row, columns[i], g_array_index(values, double, i));
}

static bool claim_row(Merge *merge, Report *part, const Row *row, GError **error)
{
    g_autofree char *key = result_key(row->name, row->family, row->params, row->metric);
    char *identity = g_strjoin("\xff", or_none(row->platform), or_none(row->suite), key, NULL);
    const Report *owner = g_hash_table_lookup(merge->owners, identity);
    g_hash_table_insert(merge->owners, identity, part);
    if (owner && owner != part)
        return input_error(error, "two reports have results for '%s'; tell their runs apart with --platform NAME",
                           row->name);
    return true;
}

static void move_entries(GPtrArray *target, GPtrArray *source)
{
    g_ptr_array_set_free_func(source, NULL);
    g_ptr_array_extend(target, source, NULL, NULL);
}

static bool take_results(Merge *merge, Report *part, GError **error)
{
    Report *merged = merge->merged;
    if (merged->rows->len + part->rows->len > LIMIT_RESULTS)
        return input_error(error, "the reports have more than %d results; post them apart, with --id", LIMIT_RESULTS);

    g_autofree unsigned *columns = g_new0(unsigned, part->baselines->len);
    for (unsigned i = 0; i < part->baselines->len; i++)
        columns[i] = baseline_column(merged, part->baselines->pdata[i]);
    if (merged->baselines->len > MAX_SAVED_BASELINES)
        return input_error(error, "the reports have more than %d different baselines", MAX_SAVED_BASELINES);
    for (unsigned i = 0; i < part->rows->len; i++) {
        Row *row = part->rows->pdata[i];
        row->platform = row->platform ? row->platform : g_strdup(part->context.platform);
        move_to_columns(row, columns);
        if (!claim_row(merge, part, row, error))
            return false;
    }
    for (unsigned i = 0; i < part->suites->len; i++) {
        SuiteDetails *suite = part->suites->pdata[i];
        suite->platform = suite->platform ? suite->platform : g_strdup(part->context.platform);
    }
    move_entries(merged->rows, part->rows);
    move_entries(merged->suites, part->suites);
    return true;
}

static void name_missing_shards(Merge *merge, const Report *sibling)
{
    for (unsigned shard = 1; shard <= sibling->context.shard_count; shard++) {
        if (find_shard(merge->parts, sibling, shard) >= 0)
            continue;
        g_autofree char *name = g_strdup_printf("shard %u/%u", shard, sibling->context.shard_count);
        SuiteDetails *suite = report_add_suite(merge->merged, name);
        suite->platform = g_strdup(sibling->context.platform);
        suite->head.error = g_strdup("the report is missing, so this comparison is incomplete");
        suite->missing_shard = true;
    }
}

/* Shards share their run's false-alarm rate, but the rates of separate runs add up. */
static void account_for_run(Merge *merge, const Report *first_part)
{
    double *rate = &merge->merged->false_alarm_rate;
    if (isfinite(first_part->false_alarm_rate))
        *rate = first_part->false_alarm_rate + (isnan(*rate) ? 0 : *rate);
    name_missing_shards(merge, first_part);
}

Report *saved_reports_merge(GPtrArray *reports, GError **error)
{
    if (!check_belong_together(reports, error))
        return NULL;
    g_autoptr(Report) merged = report_new();
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    g_autoptr(GHashTable) owners = string_set_new();
    g_autoptr(GHashTable) said = string_set_new();
    Merge merge = { .merged = merged, .parts = parts, .owners = owners, .said = said };

    choose_parts(&merge, reports);
    for (unsigned i = 0; i < parts->len; i++) {
        Report *part = parts->pdata[i];
        take_description(&merge, part);
        if (!take_results(&merge, part, error))
            return NULL;
        if (i == 0 || !are_shards_of_one_run(part, parts->pdata[i - 1]))
            account_for_run(&merge, part);
    }
    merged->context.platform = merge.several_platforms ? NULL : g_strdup(((Report *)parts->pdata[0])->context.platform);
    report_summarise(merged);
    return g_steal_pointer(&merged);
}

void saved_report_adopt(Report *report, const RunContext *context, bool job_failed)
{
    run_context_clear(&report->context);
    report->context = run_context_copy(context);
    /* A missing shard shows in the reports themselves, but a missing platform only in this. */
    if (job_failed)
        texts_add(report->warnings, "A measuring job failed or was cancelled, so some results may be missing.");
}
