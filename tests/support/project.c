#include "tests/support/project.h"

Sandbox *project_new(const char *config)
{
    Sandbox *sandbox = sandbox_new();
    sandbox_write(sandbox, "benchbot.yml", config);
    sandbox_write(sandbox, "bench",
                  "echo \"[{\\\"name\\\": \\\"work\\\", \\\"value\\\": $(cat cost), \\\"unit\\\": \\\"ms\\\"}]\"\n");
    sandbox_write(sandbox, "cost", "100");
    sandbox_commit(sandbox, "start");
    sandbox_sh(sandbox, "git switch -qc change");
    return sandbox;
}

cJSON *project_run(Sandbox *sandbox, int status, const char *arguments)
{
    sandbox_expect(sandbox, status, "benchbot run --json - %s", arguments);
    return sandbox_json(sandbox);
}

static const cJSON *find_named(const cJSON *report, const char *list, const char *name)
{
    const cJSON *element = NULL;
    cJSON_ArrayForEach (element, json_member(report, list))
        if (g_strcmp0(json_string(element, "name"), name) == 0 && !cJSON_IsFalse(json_member(element, "primary")))
            return element;
    fail_at(__FILE__, __LINE__, "'%s' is not among the %s of:\n%s", name, list, cJSON_Print(report));
}

const cJSON *report_benchmark(const cJSON *report, const char *name)
{
    return find_named(report, "benchmarks", name);
}

const cJSON *report_suite(const cJSON *report, const char *name)
{
    return find_named(report, "suites", name);
}

double side_value(const cJSON *benchmark, const char *side)
{
    return json_number(json_member(benchmark, side), "value");
}

const char *side_text(const cJSON *object, const char *side, const char *key)
{
    return json_string(json_member(object, side), key);
}
