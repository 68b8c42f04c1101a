#include "bot/build/build.h"

#include <string.h>

#include "bot/build/script.h"
#include "bot/build/variant_programs.h"
#include "bot/log.h"
#include "bot/process/folders.h"
#include "bot/process/interrupt.h"
#include "report/util/text.h"

#define FRESH_SUFFIX ".new"

static void failure_free(void *pointer)
{
    BuildFailure *failure = pointer;
    g_free(failure->error);
    g_free(failure->output);
    g_free(failure);
}

Build *build_new(const Sources *sources, const git_commit *commit, bool from_working_tree, const Cache *cache,
                 const char *name, const char *title, GError **error)
{
    gint64 start_us = file_clock_us();
    g_autofree char *root = cache ? g_strconcat(cache->folder, "/", name, FRESH_SUFFIX, NULL) : temp_path(name);
    folder_remove(root);
    Checkout *checkout = checkout_new(sources, commit, from_working_tree, root, error);
    if (!checkout)
        return NULL;
    Build *build = g_new(Build, 1);
    *build = (Build){ title,
                      commit_id_text(commit),
                      g_steal_pointer(&root),
                      .start_us = start_us,
                      .checkout = checkout,
                      .failures = g_hash_table_new_full(NULL, NULL, NULL, failure_free),
                      .cache = cache };
    return build;
}

void build_free(Build *build)
{
    checkout_free(build->checkout);
    if (build->kept && interrupt_pending())
        kept_build_disown(build->kept);
    if (build->kept)
        kept_build_close(build->kept);
    else if (build->cache)
        folder_remove(build->root);
    build_inputs_clear(&build->inputs);
    g_hash_table_unref(build->failures);
    g_free(build->commit);
    g_free(build->root);
    g_free(build);
}

bool build_finish_checkout(Build *build, GPtrArray *warnings, GError **error)
{
    return checkout_finish(build->checkout, warnings, &build->is_dirty, error);
}

const BuildFailure *build_failure(const Build *build, const Suite *suite)
{
    return g_hash_table_lookup(build->failures, suite);
}

void build_fail(Build *build, const Suite *suite, const char *error, const char *output)
{
    if (build_failure(build, suite))
        return;
    BuildFailure failure = { g_strdup(error), g_strdup(output) };
    g_hash_table_insert(build->failures, (Suite *)suite, g_memdup2(&failure, sizeof failure));
}

/* One command, with the folder and variables of `owner`, on behalf of `count` suites. */
static void run_command(Build *build, const Config *config, const Suite *owner, const char *command, void **suites,
                        unsigned count)
{
    if (!command || count == 0 || interrupt_pending())
        return;
    log_activity("Building %s%s%s", build->title, owner->name ? " for " : "", owner->name ? owner->name : "");
    g_auto(Script) script = { 0 };
    script_init(&script, build, owner, config->filter_text, SCRIPT_BUILDS, command);
    script.spec.timeout_s = config->build_timeout_s;
    script.spec.has_exact_peak = true;
    scripts_run(&script, 1);
    build->cpu_ns += script.result.cpu_ns;
    build->peak_bytes = MAX(build->peak_bytes, script.result.peak_bytes);
    g_autofree char *error = script_failure(&script, owner, "build");
    if (!error || interrupt_pending())
        return;
    log_warning("on %s, %s", build->title, error);
    for (unsigned i = 0; i < count; i++)
        build_fail(build, suites[i], error, script.result.tail);
}

static void run_commands(Build *build, const Config *config, const GPtrArray *suites)
{
    run_command(build, config, config->defaults, config->build, suites->pdata, suites->len);
    g_autoptr(GHashTable) programs = variant_programs_new();
    for (unsigned i = 0; i < suites->len; i++) {
        const Suite *suite = suites->pdata[i];
        gint64 start_us = file_clock_us();
        if (!build_failure(build, suite))
            run_command(build, config, suite, suite->build, suites->pdata + i, 1);
        if (suite->matrix && suite->build)
            variant_programs_check(programs, build, suite, start_us);
    }
}

/* Returns whether it is built already. */
static bool take_place_in_cache(Build *build, const Config *config, const GPtrArray *suites)
{
    g_autofree char *place = g_strndup(build->root, strlen(build->root) - strlen(FRESH_SUFFIX));
    build->inputs = build_inputs_read(build->root, config, suites, build->env);
    build->kept = kept_build_open(place, build->root, &build->inputs, config->keep);
    if (!build->kept) {
        log_warning("cannot remove '%s' from the cache, so %s is built beside it; remove it yourself", place,
                    build->title);
        return false;
    }
    text_replace(&build->root, g_steal_pointer(&place));
    const char *lack = kept_build_lack(build->kept);
    if (lack)
        log_info("Starting %s from a clean checkout, since %s", build->title, lack);
    else
        log_info("Using the kept build of %s", build->title);
    return !lack;
}

void build_make(Build *build, const Config *config, const GPtrArray *wanted, const Build *partner)
{
    g_autoptr(GPtrArray) suites = g_ptr_array_new();
    for (unsigned i = 0; i < wanted->len; i++)
        if (!partner || !build_failure(partner, wanted->pdata[i]))
            g_ptr_array_add(suites, wanted->pdata[i]);
    if (suites->len > 0 && !(build->cache && take_place_in_cache(build, config, suites)))
        run_commands(build, config, suites);
    if (build->kept && g_hash_table_size(build->failures) == 0 && !interrupt_pending())
        kept_build_seal(build->kept);

    /* So that what a launch writes has a later time than all that the build did. */
    build->end_us = g_get_real_time();
    while (file_clock_us() <= build->end_us && build->end_us <= g_get_real_time())
        g_usleep(G_TIME_SPAN_MILLISECOND);
}

const char *build_find_outside_product(const Build *build, const Build *partner, const FileTrace *trace)
{
    gint64 end_us = MAX(build->end_us, partner ? partner->end_us : 0);
    GHashTableIter each;
    g_hash_table_iter_init(&each, trace->uses);
    for (void *path = NULL, *value = NULL; g_hash_table_iter_next(&each, &path, &value);) {
        const FileUse *use = value;
        bool is_only_written = use->accesses & FILE_ALTER && !(use->accesses & (FILE_READ | FILE_EXECUTE));
        if ((S_ISREG(use->mode) || S_ISLNK(use->mode)) && !is_only_written && use->changed_us >= build->start_us &&
            use->changed_us <= end_us && !path_below(path, build->root))
            return path;
    }
    return NULL;
}

void build_note_launch(const Build *build, const Build *partner, const FileTrace *trace)
{
    if (build->kept && (!trace || trace->gap || build_find_outside_product(build, partner, trace)))
        kept_build_disown(build->kept);
}
