#include "bot/build/build.h"

#include "bot/build/script.h"
#include "bot/log.h"
#include "bot/process/interrupt.h"
#include "report/util/text.h"

static void failure_free(void *pointer)
{
    BuildFailure *failure = pointer;
    g_free(failure->error);
    g_free(failure->output);
    g_free(failure);
}

Build *build_new(const Sources *sources, const git_commit *commit, bool from_working_tree, const char *folder,
                 const char *title, GError **error)
{
    g_autofree char *root = temp_path(folder);
    Checkout *checkout = checkout_new(sources, commit, from_working_tree, root, error);
    if (!checkout)
        return NULL;
    Build *build = g_new(Build, 1);
    *build = (Build){ title,
                      commit_id_text(commit),
                      g_strdup(root),
                      g_strdup(root),
                      .start_us = g_get_real_time(),
                      .checkout = checkout,
                      .failures = g_hash_table_new_full(NULL, NULL, NULL, failure_free) };
    return build;
}

void build_free(Build *build)
{
    checkout_free(build->checkout);
    g_free(build->commit);
    g_free(build->root);
    g_free(build->fresh_root);
    if (build->kept)
        kept_checkout_close(build->kept, !build->is_damaged);
    g_hash_table_unref(build->failures);
    g_free(build);
}

bool build_finish_checkout(Build *build, GPtrArray *warnings, GError **error)
{
    return checkout_finish(build->checkout, warnings, &build->is_dirty, error);
}

bool build_keep(Build *build, KeptCheckout *kept, GError **error)
{
    build->kept = kept;
    text_replace(&build->root, g_strdup(kept->root));
    build->is_damaged = !kept_checkout_update(kept, build->fresh_root, false, error);
    return !build->is_damaged;
}

const BuildFailure *build_failure(const Build *build, const Suite *suite)
{
    return g_hash_table_lookup(build->failures, suite);
}

/* One command, with the folder and variables of `owner`, on behalf of `count` suites. */
static void run_command(Build *build, const Config *config, const Suite *owner, const char *command, void **suites,
                        unsigned count)
{
    if (!command || count == 0 || interrupt_pending())
        return;
    log_activity("Building %s%s%s", build->title, owner->name ? " for " : "", owner->name ? owner->name : "");
    g_auto(Script) script = { 0 };
    /* Without -e, a build of several lines would pass when only its last line does. */
    script_init(&script, build, owner, config->filter_text, "-ec", command);
    script.spec.timeout_s = config->build_timeout_s;
    scripts_run(&script, 1);
    build->is_damaged |= !script.result.exited || interrupt_pending();
    g_autofree char *error = script_failure(&script, owner, "build");
    if (!error || interrupt_pending())
        return;
    log_warning("on %s, %s", build->title, error);
    for (unsigned i = 0; i < count; i++) {
        BuildFailure failure = { g_strdup(error), g_strdup(script.result.tail) };
        g_hash_table_insert(build->failures, suites[i], g_memdup2(&failure, sizeof failure));
    }
}

static void run_commands(Build *build, const Config *config, const Build *partner)
{
    g_autoptr(GPtrArray) suites = g_ptr_array_new();
    for (unsigned i = 0; i < config->suites->len; i++)
        if (!partner || !build_failure(partner, config->suites->pdata[i]))
            g_ptr_array_add(suites, config->suites->pdata[i]);
    run_command(build, config, config->defaults, config->build, suites->pdata, suites->len);
    for (unsigned i = 0; i < suites->len; i++) {
        const Suite *suite = suites->pdata[i];
        if (!build_failure(build, suite))
            run_command(build, config, suite, suite->build, suites->pdata + i, 1);
    }
}

void build_make(Build *build, const Config *config, const Build *partner)
{
    run_commands(build, config, partner);
    if (g_hash_table_size(build->failures) == 0 || !build->kept || !build->kept->has_old_products || build->is_damaged)
        return;
    log_info("Trying again from a clean checkout, in case the cache is the cause");
    build->is_damaged = !kept_checkout_update(build->kept, build->fresh_root, true, NULL);
    if (build->is_damaged)
        return;
    g_hash_table_remove_all(build->failures);
    run_commands(build, config, partner);
}
