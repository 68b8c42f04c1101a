/* What BenchmarkTools.jl saves: nested pairs of a type's name and its fields. */
#include <math.h>
#include <string.h>

#include "report/formats/documents.h"
#include "report/formats/names.h"
#include "report/formats/readers/readers.h"

static void read_trial(Source *source, const char *path, const cJSON *trial)
{
    g_autoptr(Params) params = NULL;
    const char *name = *path ? path : "trial";
    g_autofree char *family = name_split_params(name, '=', &params);
    g_autofree char *group = strchr(name, '/') ? g_strndup(name, strcspn(name, "/")) : NULL;
    Reading reading = { .name = name, .family = family, .group = group, .params = params, .unit = "ns" };
    const cJSON *times = json_member(trial, "times");
    document_add_samples(source, reading, times, times ? NAN : document_require_number(source, trial, "time"));
    Reading allocated = reading_for_metric(&reading, "memory", "bytes");
    allocated.role = ROLE_COUNT;
    if (isfinite(document_figure(trial, "memory")))
        source_add_value(source, allocated, document_figure(trial, "memory"));
    source_add_metric(source, &reading, "allocs", "allocs", document_figure(trial, "allocs"));
}

static void read_node(Source *source, const cJSON *node, GString *path)
{
    if (!cJSON_IsArray(node) || source->error)
        return;
    const char *type = cJSON_GetStringValue(node->child);
    const cJSON *child = NULL;
    if (!type) {
        cJSON_ArrayForEach (child, node)
            read_node(source, child, path);
    } else if (g_str_has_suffix(type, "Trial") || g_str_has_suffix(type, "TrialEstimate")) {
        read_trial(source, path->str, node->child->next);
    } else if (g_str_has_suffix(type, "BenchmarkGroup")) {
        size_t length = path->len;
        cJSON_ArrayForEach (child, json_member(node->child->next, "data")) {
            g_string_append_printf(path, "%s%s", length > 0 ? "/" : "", child->string ? child->string : "");
            read_node(source, child, path);
            g_string_truncate(path, length);
        }
    }
}

static void read_document(Source *source, const cJSON *document, G_GNUC_UNUSED void *data)
{
    g_autoptr(GString) path = g_string_new(NULL);
    read_node(source, document, path);
}

static void read_julia(Source *source)
{
    documents_read(source, read_document, NULL);
}

const Reader julia_reader = { .read = read_julia, .marks = { "Trial\"", "TrialEstimate\"" } };
