/* Gungraun's summaries, versions 1 to 7: a JSON document for each benchmark. */
#include "report/formats/documents.h"
#include "report/formats/readers/gungraun_figures.h"
#include "report/formats/readers/readers.h"

/* The first of the NULL-terminated `keys` that `object` has. */
static const cJSON *first_member(const cJSON *object, const char *const *keys)
{
    const cJSON *member = NULL;
    for (; *keys && !member; keys++)
        member = json_member(object, *keys);
    return member;
}

#define FIRST_MEMBER(object, ...) first_member(object, (const char *const[]){ __VA_ARGS__, NULL })

/* Each version wraps this run's number differently, beside that of the run before: {"values": {"new": 5}}, or
 * {"metrics": {"Both": [{"Int": 5}, {"Int": 6}]}}. */
static void read_figure(GungraunFigures *figures, const char *tool, const cJSON *metric)
{
    const cJSON *node = metric;
    const char *unit = NULL;
    while (node && node->child) {
        unit = json_string(node, "unit");
        node = cJSON_IsArray(node)
                   ? node->child
                   : FIRST_MEMBER(node, "values", "metrics", "new", "Left", "Both", "Int", "Float", "value");
    }
    if (metric->string)
        gungraun_figures_add(figures, tool, metric->string, unit, document_number(node));
}

/* The object with a member for each metric. With threads or subprocesses, only the total is the benchmark's. */
static const cJSON *find_metrics(const cJSON *profile)
{
    const cJSON *run = FIRST_MEMBER(profile, "data", "summaries", "callgrind_run");
    if (cJSON_IsArray(run))
        return json_member(run->child, "events");
    const cJSON *total = FIRST_MEMBER(json_member(run, "total"), "metrics", "summary");
    const cJSON *parts = json_member(run, "parts");
    if (total && !total->child && cJSON_GetArraySize(parts) == 1)
        return json_member(parts->child, "metrics");
    const cJSON *of_tool = FIRST_MEMBER(total, "Callgrind", "Cachegrind", "Dhat", "ErrorTool");
    return of_tool ? of_tool : total;
}

static void read_profile(GungraunFigures *figures, const cJSON *profile)
{
    const char *tool = json_string(profile, "tool");
    const cJSON *metric = NULL, *metrics = find_metrics(profile);
    cJSON_ArrayForEach (metric, metrics)
        read_figure(figures, tool ? tool : "Callgrind", metric);
}

static void read_summary(Source *source, const cJSON *summary, G_GNUC_UNUSED void *data)
{
    const cJSON *profile = NULL;
    /* As `jq --slurp` joins them. */
    if (cJSON_IsArray(summary))
        cJSON_ArrayForEach (profile, summary)
            read_summary(source, profile, NULL);
    if (!json_member(summary, "benchmark_exe") || !FIRST_MEMBER(summary, "profiles", "callgrind_summary"))
        return;
    g_autoptr(GArray) figures = gungraun_figures_new();
    read_profile(figures, json_member(summary, "callgrind_summary"));
    cJSON_ArrayForEach (profile, json_member(summary, "profiles"))
        read_profile(figures, profile);
    /* Each package of a workspace may have a target of the same name. */
    gungraun_add_benchmark(source, (Reading){ .instance = json_string(summary, "package_dir") },
                           document_require_string(source, summary, "module_path"), json_string(summary, "id"),
                           figures);
}

static void read_summaries(Source *source)
{
    documents_read(source, read_summary, NULL);
}

const Reader gungraun_json_reader = { .read = read_summaries,
                                      .marks = { "\"benchmark_exe\"" },
                                      .fails_only_when_sure = true };
