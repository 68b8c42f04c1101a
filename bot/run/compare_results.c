#include "bot/run/compare_results.h"

#include "bot/log.h"
#include "bot/store/baseline.h"
#include "report/compare/judge.h"
#include "report/compare/record.h"
#include "report/util/text.h"

/* A file, or the latest run stored under a name. */
typedef struct {
    const char *word;
    ResultSet *file;
    Baseline *stored;
} Operand;

typedef struct {
    const ResultsRequest *request;
    Store *store;
    Operand *older, *base, *head; /* in one array */
} Operands;

static void operands_clear(Operands *operands)
{
    for (Operand *operand = operands->older; operand && operand <= operands->head; operand++) {
        result_set_free(operand->file);
        baseline_free(operand->stored);
    }
    g_free(operands->older);
    store_free(operands->store);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Operands, operands_clear)

static bool open_stored(Operands *operands, Operand *operand, GError **error)
{
    if (!operands->store && !(operands->store = store_open(&operands->request->store, error)))
        return false;
    const Baseline *head = operands->head->stored;
    BaselineQuery query = { .name = operand->word + 1,
                            .platform = operands->request->platform,
                            .machine = head ? baseline_machine(head) : NULL };
    operand->stored = baseline_open(operands->store, &query, error);
    if (!operand->stored || baseline_suites(operand->stored)->len > 0)
        return operand->stored != NULL;
    log_warnings(store_warnings(operands->store));
    return input_error(error, "nothing is stored as '%s' in %s; 'benchbot baseline list' shows what is", query.name,
                       store_place(operands->store));
}

static bool open_operands(Operands *operands, GError **error)
{
    const ResultsRequest *request = operands->request;
    unsigned count = g_strv_length(request->operands);
    if (count < 2)
        return input_error(error,
                           "name the baseline's results and the head's, like 'benchbot compare old.json new.json'");
    operands->older = g_new0(Operand, count);
    operands->head = operands->older + count - 1;
    operands->base = operands->head - 1;
    /* The head goes first, since it decides which kind of machine the others should be from. */
    for (unsigned i = count; i-- > 0;) {
        Operand *operand = &operands->older[i];
        operand->word = request->operands[i];
        if (*operand->word == '@' ? !open_stored(operands, operand, error)
                                  : !(operand->file = file_settings_read(request->settings, operand->word, error)))
            return false;
    }
    return true;
}

/* A stored suite is judged as the configuration's suite of its name is. Its own method has left its mark on it. */
static void add_suite(const Operands *operands, const char *name, Measurements *all)
{
    const FileSettings *settings = operands->request->settings;
    const Suite *suite = name && operands->head->stored ? config_find_suite(settings->config, name, NULL) : NULL;
    Policy policy = suite ? config_policy(settings->config, suite) : settings->policy;
    measurements_add_suite(all, name, &policy);
}

/* The head's stored suites, and the named ones that only the base has. A file is one suite. */
static bool add_suites(const Operands *operands, Measurements *all, GError **error)
{
    const ResultsRequest *request = operands->request;
    const Baseline *base = operands->base->stored, *head = operands->head->stored;
    if (!head || request->suite) {
        add_suite(operands, request->suite ? request->suite : request->settings->suite->name, all);
        return true;
    }
    for (unsigned i = 0; i < baseline_suites(head)->len; i++)
        add_suite(operands, baseline_suites(head)->pdata[i], all);
    /* An imported set of results has a name of its own, and stands in for whichever suites share its benchmarks. */
    bool names_match = base && !baseline_is_imported(base) && !baseline_is_imported(head);
    for (unsigned i = 0; names_match && i < baseline_suites(base)->len; i++) {
        const char *name = baseline_suites(base)->pdata[i];
        if (name && !baseline_has_suite(head, name))
            add_suite(operands, name, all);
    }
    return base || all->suites->len == 1 ||
           input_error(error, "'%s' holds %u suites, and a file only one; choose with --suite", operands->head->word,
                       all->suites->len);
}

static bool record_operand(const Operand *operand, BaselineRole role, Measurements *all, GError **error)
{
    if (operand->stored)
        return baseline_record(operand->stored, role, all, error);
    for (unsigned i = 0; i < all->suites->len; i++) {
        if (role == AS_COLUMN)
            record_column(all->suites->pdata[i], all->baselines->len, operand->file);
        else
            record_side(all->suites->pdata[i], role == AS_BASE ? SIDE_BASE : SIDE_HEAD, operand->file);
    }
    Revision revision = { .label = g_filename_display_name(operand->word), .kind = REVISION_FILE };
    if (role == AS_COLUMN)
        g_array_append_val(all->baselines, revision);
    else
        *(role == AS_BASE ? &all->base : &all->head) = revision;
    return true;
}

/* Either may be NULL. */
static void warn_if_different(const char *what, const char *base, const char *head, Measurements *all)
{
    if (base && head && !g_str_equal(base, head))
        texts_add(all->warnings, "The files are from different %s (%s, and %s), so differences may be the machines'.",
                  what, base, head);
}

Report *compare_results(const ResultsRequest *request, GError **error)
{
    g_auto(Operands) operands = { .request = request };
    g_autoptr(Measurements) all = measurements_new();
    if (!open_operands(&operands, error) || !add_suites(&operands, all, error) ||
        !record_operand(operands.head, AS_HEAD, all, error) || !record_operand(operands.base, AS_BASE, all, error))
        return NULL;
    for (const Operand *older = operands.older; older < operands.base; older++)
        if (!record_operand(older, AS_COLUMN, all, error))
            return NULL;
    const ResultSet *base = operands.base->file, *head = operands.head->file;
    if (base && head) {
        warn_if_different("processors", base->processor, head->processor, all);
        warn_if_different("devices", base->device, head->device, all);
    }
    return judge(all, request->settings->config->false_alarm_rate);
}
