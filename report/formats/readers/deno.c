/* The JSON of `deno bench`. */
#include <string.h>

#include "report/formats/documents.h"
#include "report/formats/readers/readers.h"

static const char *file_name_of(const char *origin)
{
    return strrchr(origin, '/') ? strrchr(origin, '/') + 1 : origin;
}

/* The file names that occur in more than one folder. */
static GHashTable *find_shared_names(const cJSON *benches)
{
    g_autoptr(GHashTable) origins = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTable *shared = g_hash_table_new(g_str_hash, g_str_equal);
    const cJSON *bench = NULL;
    cJSON_ArrayForEach (bench, benches) {
        const char *origin = json_string(bench, "origin") ? json_string(bench, "origin") : "";
        const char *earlier = g_hash_table_lookup(origins, file_name_of(origin));
        if (earlier && !g_str_equal(earlier, origin))
            g_hash_table_add(shared, (void *)file_name_of(origin));
        g_hash_table_insert(origins, (void *)file_name_of(origin), (void *)origin);
    }
    return shared;
}

/* The origin is an absolute URL, which differs between checkouts, so its folders are left out where they can be. */
static char *name_file(const char *origin, GHashTable *shared_names)
{
    const char *path = !g_hash_table_contains(shared_names, file_name_of(origin)) ? file_name_of(origin)
                       : g_str_has_prefix(origin, "file://")                      ? origin + strlen("file://")
                                                                                  : origin;
    g_autofree char *plain = g_uri_unescape_string(path, NULL);
    return g_utf8_make_valid(plain ? plain : path, -1);
}

static void read_outcome(Source *source, Reading reading, const cJSON *outcome)
{
    const cJSON *figures = json_member(outcome, "ok"), *error = json_member(outcome, "failed");
    if (error) {
        reading.status = STATUS_FAILED;
        reading.reason = json_string(error, json_string(error, "message") ? "message" : "exceptionMessage");
        source_add(source, reading);
        return;
    }
    source_add_value(source, reading, document_require_number(source, figures, "avg"));
    source_add_metric(source, &reading, "p75", "ns", document_figure(figures, "p75"));
}

static void read_bench(Source *source, const cJSON *bench, GHashTable *shared_names)
{
    g_autofree char *file = name_file(document_require_string(source, bench, "origin"), shared_names);
    const char *own_group = json_string(bench, "group");
    g_autofree char *group = g_strconcat(file, own_group ? " > " : NULL, own_group, NULL);
    g_autofree char *name = g_strconcat(group, " > ", document_require_string(source, bench, "name"), NULL);
    Reading reading = { .name = name, .group = group, .unit = "ns" };
    const cJSON *outcome = NULL;
    /* Some versions list benchmarks of one name in one entry. */
    cJSON_ArrayForEach (outcome, json_member(bench, "results")) {
        source_number_duplicate(source, &reading);
        read_outcome(source, reading, outcome);
    }
}

static void read_document(Source *source, const cJSON *document, G_GNUC_UNUSED void *data)
{
    const cJSON *benches = json_member(document, "benches"), *bench = NULL;
    if (!json_member(cJSON_GetArrayItem(benches, 0), "origin"))
        return;
    g_autoptr(GHashTable) shared_names = find_shared_names(benches);
    cJSON_ArrayForEach (bench, benches)
        read_bench(source, bench, shared_names);
}

static void read_deno(Source *source)
{
    documents_read(source, read_document, NULL);
}

const Reader deno_reader = { .read = read_deno, .marks = { "\"benches\"" }, .fails_only_when_sure = true };
