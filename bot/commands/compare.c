#include "bot/commands/command.h"
#include "bot/commands/deliver.h"
#include "bot/commands/files.h"
#include "bot/process/child.h"
#include "bot/store/baseline.h"
#include "report/compare/comparison.h"
#include "report/compare/summarise.h"

/* One argument: a file, or the latest run stored under a name. */
typedef struct {
    const char *word;
    ResultSet *file;
    Baseline *stored;
} Operand;

typedef struct {
    const Options *options;
    FileSettings settings;
    Workshop *workshop;
    Store *store;
    Operand *operands; /* the older ones, the base, the head */
    unsigned count;
    Report *report;
} Operands;

static void operands_clear(Operands *all)
{
    for (unsigned i = 0; i < all->count; i++) {
        result_set_free(all->operands[i].file);
        g_clear_pointer(&all->operands[i].stored, baseline_free);
    }
    g_free(all->operands);
    report_free(all->report);
    g_clear_pointer(&all->store, store_free);
    g_clear_pointer(&all->workshop, workshop_free);
    file_settings_clear(&all->settings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Operands, operands_clear)

static bool open_stored(Operands *all, Operand *operand, GError **error)
{
    if (!all->store) {
        all->workshop = workshop_new(error);
        all->store = all->workshop ? store_open(all->options, false, workshop_folder(all->workshop), error) : NULL;
        if (!all->store)
            return false;
    }
    const Baseline *head = all->operands[all->count - 1].stored;
    BaselineQuery query = { .name = operand->word + 1,
                            .platform = all->options->platform,
                            .machine = head ? baseline_machine(head) : NULL };
    operand->stored = baseline_open(all->store, &query, error);
    if (!operand->stored || baseline_suites(operand->stored)->len > 0)
        return operand->stored != NULL;
    store_log_warnings(all->store);
    return input_error(error, "nothing is stored as '%s' in %s; 'benchbot baseline list' shows what is", query.name,
                       store_place(all->store));
}

static bool open_operands(Operands *all, GError **error)
{
    all->count = g_strv_length(all->options->arguments);
    all->operands = g_new0(Operand, all->count);
    if (all->count < 2)
        return input_error(error,
                           "name the baseline's results and the head's, like 'benchbot compare old.json new.json'");
    /* The head goes first, since it decides which kind of machine the others should be from. */
    for (unsigned i = all->count; i-- > 0;) {
        Operand *operand = &all->operands[i];
        operand->word = all->options->arguments[i];
        if (*operand->word == '@' ? !open_stored(all, operand, error)
                                  : !(operand->file = file_settings_read(&all->settings, operand->word, error)))
            return false;
    }
    return true;
}

/* One suite of the report. */
typedef struct {
    Policy policy;
    Comparison *comparison;
    const GPtrArray *history; /* of a stored base; may be NULL */
} Part;

static void part_free(void *part)
{
    comparison_free(((Part *)part)->comparison);
    g_free(part);
}

/* Sets *results, which is borrowed, to what the operand holds of the suite; NULL if nothing. */
static bool operand_results(const Operand *operand, const char *suite, const ResultSet *head, const ResultSet **results,
                            const GPtrArray **history, GError **error)
{
    *results = operand->file;
    *history = operand->stored ? baseline_history(operand->stored, suite, head, error) : NULL;
    if (*history && (*history)->len > 0)
        *results = (*history)->pdata[(*history)->len - 1];
    return operand->file || *history;
}

static bool add_part(Operands *all, const char *suite, GPtrArray *parts, GError **error)
{
    Part *part = g_new0(Part, 1);
    part->policy = config_policy(all->settings.config, all->settings.suite);
    part->comparison = comparison_new(all->report, suite, &part->policy);
    g_ptr_array_add(parts, part);

    const ResultSet *head = NULL, *base = NULL, *other = NULL;
    const GPtrArray *unused = NULL;
    if (!operand_results(&all->operands[all->count - 1], suite, NULL, &head, &unused, error) ||
        !operand_results(&all->operands[all->count - 2], suite, head, &base, &part->history, error))
        return false;
    if (base)
        comparison_set_base(part->comparison, base);
    if (head)
        comparison_set_head(part->comparison, head);
    for (unsigned i = 0; i + 2 < all->count; i++) {
        if (!operand_results(&all->operands[i], suite, head, &other, &unused, error))
            return false;
        if (other)
            comparison_set_other(part->comparison, i, other);
    }
    return true;
}

/* The head's stored suites, and the named ones that only the base has. A file is one suite, as is what --suite names.
 */
static GPtrArray *suite_names(const Operands *all)
{
    const Baseline *base = all->operands[all->count - 2].stored, *head = all->operands[all->count - 1].stored;
    const char *chosen = all->options->suites ? all->options->suites[0] : all->settings.suite->name;
    GPtrArray *names = g_ptr_array_new();
    if (!head || all->options->suites) {
        g_ptr_array_add(names, (char *)chosen);
        return names;
    }
    g_ptr_array_extend(names, (GPtrArray *)baseline_suites(head), NULL, NULL);
    /* An imported set of results has a name of its own, and stands in for whichever suites share its benchmarks. */
    bool names_match = base && !baseline_is_imported(base) && !baseline_is_imported(head);
    for (unsigned i = 0; names_match && i < baseline_suites(base)->len; i++) {
        char *name = baseline_suites(base)->pdata[i];
        if (name && !baseline_has_suite(head, name))
            g_ptr_array_add(names, name);
    }
    return names;
}

static void describe(const Operand *operand, Report *report, Revision *revision)
{
    if (operand->stored)
        baseline_describe(operand->stored, report, revision);
    else
        revision->label = g_filename_display_name(operand->word);
}

static bool build_report(Operands *all, GError **error)
{
    Report *report = all->report = report_new();
    report->false_alarm_rate = all->settings.config->false_alarm_rate;
    g_autoptr(GPtrArray) names = suite_names(all);
    if (names->len > 1 && all->operands[all->count - 2].file)
        return input_error(error, "'%s' holds %u suites, and a file only one; choose with --suite",
                           all->operands[all->count - 1].word, names->len);

    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(part_free);
    unsigned tests = 0;
    for (unsigned i = 0; i < names->len; i++) {
        if (!add_part(all, names->pdata[i], parts, error))
            return false;
        tests += comparison_test_count(((Part *)parts->pdata[i])->comparison);
    }
    for (unsigned i = 0; i < parts->len; i++) {
        const Part *part = parts->pdata[i];
        double alpha = report->false_alarm_rate / MAX(1, tests);
        if (part->history && part->history->len > 0)
            comparison_judge_history(part->comparison, part->history, alpha);
        else
            comparison_judge_samples(part->comparison, alpha);
    }
    for (unsigned i = 0; i + 2 < all->count; i++)
        describe(&all->operands[i], report, report_add_baseline(report));
    describe(&all->operands[all->count - 2], report, &report->base);
    describe(&all->operands[all->count - 1], report, &report->head);
    report_summarise(report);
    return true;
}

static ExitCode run(Options *options, GError **error)
{
    g_auto(Operands) all = { .options = options };
    if (!deliver_check(options, error) || !file_settings_load(&all.settings, options, error) ||
        !open_operands(&all, error) || !build_report(&all, error) || !deliver_report(all.report, NULL, options, error))
        return EXIT_FAILED;
    return deliver_exit_code(all.report, all.settings.config->fail_on);
}

const Command compare_command = {
    .name = "compare",
    .usage = "[OPTION...] [OLDER...] BASE HEAD",
    .summary = "Compare result files, or stored baselines named as @NAME",
    .options =
        "config suite filter threshold false-alarm-rate better group-by fail-on input-format platform store json markdown",
    .max_arguments = G_MAXUINT,
    .run = run,
};
