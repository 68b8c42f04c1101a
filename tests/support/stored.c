#include "tests/support/stored.h"

Sandbox *stored_project_new(const char *config)
{
    Sandbox *sandbox = project_new(config);
    g_autofree char *origin = g_strconcat("file://", sandbox->root, "/origin.git", NULL);
    sandbox_setenv(sandbox, "ORIGIN", origin);
    sandbox_sh(sandbox, "git switch -q main && git init -q --bare ../origin.git && git remote add origin $ORIGIN && "
                        "git -C ../origin.git config uploadpack.allowFilter true && git push -q origin main");
    return sandbox;
}

void commit_cost(Sandbox *sandbox, unsigned milliseconds)
{
    sandbox_sh(sandbox, "echo %u >cost && git commit -qam 'Cost %u' --allow-empty", milliseconds, milliseconds);
}

int count_runs(Sandbox *sandbox, const char *where, const char *arguments)
{
    sandbox_sh(sandbox, "cd %s && benchbot baseline list --json - %s", where, arguments);
    g_autoptr(cJSON) list = sandbox_json(sandbox);
    return cJSON_GetArraySize(json_member(list, "runs"));
}

int count_pushed(Sandbox *sandbox)
{
    sandbox_sh(sandbox, "git -C \"$ROOT/origin.git\" ls-tree -r benchbot-data | wc -l");
    return (int)g_ascii_strtoll(sandbox->out, NULL, 10);
}

void write_action_history(Sandbox *sandbox, const char *path, const char *name, const double *values, size_t count)
{
    g_autoptr(cJSON) history = cJSON_CreateObject();
    cJSON *runs = cJSON_AddArrayToObject(cJSON_AddObjectToObject(history, "entries"), "Benchmark");
    for (size_t i = 0; i < count; i++) {
        cJSON *run = cJSON_CreateObject(), *bench = cJSON_CreateObject();
        g_autofree char *id = g_strdup_printf("%040zu", i);
        json_add_string(cJSON_AddObjectToObject(run, "commit"), "id", id);
        json_add_number(run, "date", 1.7e12 + 86400e3 * (double)i);
        json_add_string(bench, "name", name);
        json_add_number(bench, "value", values[i]);
        json_add_string(bench, "unit", "ms");
        cJSON_AddItemToArray(cJSON_AddArrayToObject(run, "benches"), bench);
        cJSON_AddItemToArray(runs, run);
    }
    g_autofree char *text = cJSON_Print(history);
    sandbox_write(sandbox, path, text);
}
