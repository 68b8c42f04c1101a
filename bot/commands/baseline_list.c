#include "bot/commands/baseline_tasks.h"
#include "bot/log.h"
#include "report/render/grid.h"
#include "report/render/writer.h"
#include "report/util/json.h"

enum { NEWEST_SHOWN = 20 };

static cJSON *describe(const Entry *entry)
{
    const StoredRun *run = entry->run;
    cJSON *json = cJSON_CreateObject();
    g_autofree char *date = g_date_time_format(run->date, "%C%y-%m-%dT%TZ");
    json_add_text(json, "name", entry->name);
    json_add_string(json, "date", date);
    json_add_string(json, "commit", run->commit);
    cJSON_AddBoolToObject(json, "dirty", run->dirty);
    cJSON_AddBoolToObject(json, "imported", run->imported);
    json_add_text(json, "platform", run->platform);
    json_add_text(json, "machine", run->machine);
    cJSON *suites = cJSON_AddArrayToObject(json, "suites");
    unsigned benchmarks = 0;
    for (unsigned i = 0; i < run->suites->len; i++) {
        const StoredSuite *suite = run->suites->pdata[i];
        if (suite->name)
            cJSON_AddItemToArray(suites, cJSON_CreateString(suite->name));
        for (unsigned j = 0; j < suite->results->results->len; j++)
            benchmarks += ((const Result *)suite->results->results->pdata[j])->primary;
    }
    cJSON_AddNumberToObject(json, "benchmarks", benchmarks);
    json_add_text(json, "file", entry->path);
    return json;
}

/* `by_name` is a GTree of arrays of descriptions, oldest first. */
static void add_description(Entry *entry, void *by_name)
{
    GPtrArray *runs = g_tree_lookup(by_name, entry->name);
    if (!runs) {
        runs = g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete);
        g_tree_insert(by_name, g_strdup(entry->name), runs);
    }
    g_ptr_array_add(runs, describe(entry));
}

static void add_row(Grid *grid, const cJSON *run)
{
    Writer writer = { grid->text, DIALECT_PLAIN };
    const char *date = json_string(run, "date"), *commit = json_string(run, "commit");
    g_autofree char *short_commit = g_strndup(commit ? commit : "-", 7);
    grid_add_cell(grid, json_string(run, "name"));
    write_format(writer, "%.10s %.5s", date, date + sizeof "2026-01-31");
    grid_end_cell(grid);
    write_name(writer, short_commit);
    grid_add_cell(grid, cJSON_IsTrue(json_member(run, "dirty")) ? "+changes" : NULL);
    write_format(writer, "%.0f", json_number(run, "benchmarks"));
    grid_end_cell(grid);
    const cJSON *suite = NULL;
    cJSON_ArrayForEach (suite, json_member(run, "suites")) {
        write_name(writer, suite->valuestring);
        write_own(writer, suite->next ? ", " : "");
    }
    grid_end_cell(grid);
    write_name(writer, json_string(run, "platform"));
    write_own(writer, json_string(run, "platform") ? ": " : "");
    grid_add_cell(grid, json_string(run, "machine") ? json_string(run, "machine") : "imported");
}

static char *inventory_to_text(GTree *by_name, unsigned most)
{
    g_autoptr(Grid) grid =
        grid_new_titled((const char *[]){ "Name", "Date (UTC)", "Commit", ">Benchmarks", "Suites", "Machine", NULL });
    for (GTreeNode *node = g_tree_node_first(by_name); node; node = g_tree_node_next(node)) {
        const GPtrArray *runs = g_tree_node_value(node);
        for (unsigned i = 0; i < MIN(runs->len, most); i++)
            add_row(grid, runs->pdata[runs->len - 1 - i]);
        if (runs->len > most) {
            g_string_append_printf(grid->text, "… %u runs in all; 'benchbot baseline list %s' shows them", runs->len,
                                   (const char *)g_tree_node_key(node));
            grid_end_heading(grid);
        }
    }
    GString *text = g_string_new(NULL);
    grid_print(grid, text, 0);
    return g_string_free(text, false);
}

static char *inventory_to_json(GTree *by_name)
{
    g_autoptr(cJSON) json = cJSON_CreateObject();
    json_add_number(json, "schema", 1);
    cJSON *all = cJSON_AddArrayToObject(json, "runs");
    for (GTreeNode *node = g_tree_node_first(by_name); node; node = g_tree_node_next(node)) {
        const GPtrArray *runs = g_tree_node_value(node);
        for (unsigned i = 0; i < runs->len; i++)
            cJSON_AddItemReferenceToArray(all, runs->pdata[i]);
    }
    g_autofree char *printed = cJSON_Print(json);
    return g_strconcat(printed, "\n", NULL);
}

static int compare_names(const void *a, const void *b, G_GNUC_UNUSED void *unused)
{
    return g_strcmp0(a, b);
}

bool baseline_list(Store *store, const Options *options, GError **error)
{
    const char *name = options->arguments[1];
    g_autoptr(GTree) by_name = g_tree_new_full(compare_names, NULL, g_free, (GDestroyNotify)g_ptr_array_unref);
    if (!store_visit(store, name, options->platform, add_description, by_name, error))
        return false;
    g_autofree char *json = options->json ? inventory_to_json(by_name) : NULL;
    if (json && !output_json(options->json, json, error))
        return false;
    if (g_strcmp0(options->json, "-") == 0)
        return true;
    g_autofree char *text = g_tree_nnodes(by_name) > 0 ? inventory_to_text(by_name, name ? G_MAXUINT : NEWEST_SHOWN)
                                                       : store_nothing_found(store, name);
    return output_text("-", text, error);
}
