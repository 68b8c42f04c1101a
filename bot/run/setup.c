#include "bot/run/setup.h"

#include <string.h>

#include "bot/build/script.h"
#include "bot/log.h"
#include "bot/process/interrupt.h"
#include "bot/process/keeper.h"
#include "report/util/text.h"

enum { MAX_MACHINE_BYTES = 500 };

typedef struct {
    Keeper *keeper;
    const char *suite; /* NULL for the whole run's */
} Held;

/* `owner` is a suite, or the defaults for all of them. */
static void fail_suites(const Config *config, Build *head, const Suite *owner, const char *error, const char *output)
{
    if (!error || interrupt_pending())
        return;
    log_warning("%s", error);
    for (unsigned i = 0; i < config->suites->len; i++)
        if (owner == config->defaults || owner == config->suites->pdata[i])
            build_fail(head, config->suites->pdata[i], error, output);
}

/* Returns whether it succeeded. */
static bool hold(Setup *setup, const Config *config, Build *head, const Suite *owner, const char *first,
                 const char *last)
{
    if ((!first && !last) || interrupt_pending())
        return true;
    log_activity("Setting up%s%s", owner->name ? " for " : "", owner->name ? owner->name : "");
    g_auto(Script) script = { 0 };
    script_init(&script, head, owner, NULL, SCRIPT_PREPARES, first);
    script.spec.timeout_s = config->build_timeout_s;
    Held held = { keeper_start(&script.spec, first ? first : "", last ? last : "", &script.result), owner->name };
    g_array_append_val(setup->held, held);
    g_autofree char *error = script_failure(&script, owner, "command 'setup'");
    fail_suites(config, head, owner, error, script.result.tail);
    return !error;
}

static void ask_machine(Setup *setup, const Config *config, Build *head, const Suite *suite)
{
    if (!suite->machine || build_failure(head, suite) || interrupt_pending())
        return;
    g_auto(Script) script = { 0 };
    script_init(&script, head, suite, NULL, SCRIPT_PREPARES, suite->machine);
    script.spec.timeout_s = suite->timeout_s;
    script.spec.keep_stdout = true;
    scripts_run(&script, 1);
    g_autofree char *error = script_failure(&script, suite, "command 'machine'");
    const char *printed = g_strstrip(script.result.out->str);
    if (!error && (!*printed || strlen(printed) > MAX_MACHINE_BYTES))
        error = g_strdup_printf("the command 'machine' must print a device's name or the like, in at most %d bytes",
                                MAX_MACHINE_BYTES);
    fail_suites(config, head, suite, error, script.result.tail);
    g_autoptr(GRegex) line_end = g_regex_new("\\s*\\n\\s*", 0, 0, NULL);
    if (!error)
        g_hash_table_insert(setup->machines, suite->name,
                            g_regex_replace_literal(line_end, printed, -1, 0, "; ", 0, NULL));
}

Setup setup_start(const Config *config, Build *head)
{
    Setup setup = { g_array_new(false, false, sizeof(Held)),
                    g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free) };
    bool is_ready = hold(&setup, config, head, config->defaults, config->setup, config->teardown);
    for (unsigned i = 0; is_ready && i < config->suites->len; i++) {
        const Suite *suite = config->suites->pdata[i];
        hold(&setup, config, head, suite, suite->setup, suite->teardown);
        ask_machine(&setup, config, head, suite);
    }
    return setup;
}

void setup_finish(Setup *setup, GPtrArray *warnings)
{
    for (unsigned i = setup->held ? setup->held->len : 0; i-- > 0;) {
        const Held *held = &g_array_index(setup->held, Held, i);
        g_auto(ChildResult) result = { 0 };
        keeper_stop(held->keeper, &result);
        if (!result.failure)
            continue;
        g_autofree char *owner = held->suite ? g_strdup_printf(" of '%s'", held->suite) : g_strdup("");
        log_warning("the teardown%s %s", owner, result.failure);
        log_info("%s", result.tail);
        if (warnings)
            texts_add(warnings, "The teardown%s %s, so the machine may not be as it was. The log has its last lines.",
                      owner, result.failure);
    }
    g_clear_pointer(&setup->held, g_array_unref);
}

void setup_clear(Setup *setup)
{
    setup_finish(setup, NULL);
    g_clear_pointer(&setup->machines, g_hash_table_unref);
}
