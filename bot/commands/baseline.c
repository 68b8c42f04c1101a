#include <string.h>

#include "bot/commands/baseline_tasks.h"
#include "bot/commands/command.h"
#include "bot/log.h"
#include "report/util/text.h"

typedef struct {
    const char *name;
    const char *options;
    unsigned max_arguments;
    bool writes;
    bool (*run)(Store *store, const Options *options, GError **error);
} Task;

static const Task tasks[] = {
    { "list", "store platform json", 1, false, baseline_list },
    { "import", "store platform push dry-run commit date config suite input-format better", G_MAXUINT, true,
      baseline_import },
    { "prune", "store platform push dry-run keep older-than", 1, true, baseline_prune },
};

static const Task *find_task(const char *name, GError **error)
{
    const char *names[G_N_ELEMENTS(tasks) + 1] = { NULL };
    for (size_t i = 0; i < G_N_ELEMENTS(tasks); i++) {
        if (g_strcmp0(tasks[i].name, name) == 0)
            return &tasks[i];
        names[i] = tasks[i].name;
    }
    g_autofree char *suggestion = text_suggestion(name ? name : "", names);
    if (name)
        input_error(error, "unknown command 'baseline %s'; %s", name, suggestion);
    else
        input_error(error, "say what to do with the baselines; %s", suggestion);
    return NULL;
}

static bool is_given(const Options *options, const OptionSpec *spec)
{
    return spec->kind == OPTION_FLAG ? G_STRUCT_MEMBER(gboolean, options, spec->offset)
                                     : G_STRUCT_MEMBER(void *, options, spec->offset) != NULL;
}

static bool check_call(const Task *task, const Options *options, GError **error)
{
    g_auto(GStrv) accepted = g_strsplit(task->options, " ", -1);
    for (const OptionSpec *spec = option_specs; spec->name; spec++)
        if (is_given(options, spec) && !g_strv_contains((const char *const *)accepted, spec->name))
            return input_error(error, "'baseline %s' does not take --%s", task->name, spec->name);
    return g_strv_length(options->arguments) - 1 <= task->max_arguments ||
           input_error(error, "unexpected argument '%s'; see 'benchbot baseline --help'",
                       options->arguments[task->max_arguments + 1]);
}

static ExitCode run(Options *options, GError **error)
{
    const Task *task = find_task(options->arguments[0], error);
    if (!task || !check_call(task, options, error))
        return EXIT_BAD_INPUT;
    StoreRequest request = options_for_store(options, task->writes);
    g_autoptr(Store) store = store_open(&request, error);
    if (!store)
        return EXIT_FAILED;
    bool done = task->run(store, options, error);
    log_warnings(store_warnings(store));
    return done ? EXIT_DONE : EXIT_FAILED;
}

const Command baseline_command = {
    .name = "baseline",
    .usage = "list [NAME] [--json FILE]\n"
             "import NAME FILE... [--commit REV] [--date DATE] [--suite NAME]\n"
             "prune [NAME] [--keep N] [--older-than DAYS]",
    .summary = "List, import or prune stored runs",
    .options = "store platform push dry-run json commit date config suite input-format better keep older-than",
    .max_arguments = G_MAXUINT,
    .run = run,
};
