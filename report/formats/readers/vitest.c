/* The JSON of `vitest bench`: one layout before version 1.6, another up to 4, and the test report from version 5 on. */
#include <string.h>

#include "report/formats/documents.h"
#include "report/formats/readers/readers.h"
#include "report/formats/readers/tinybench.h"

static void read_benchmark(Source *source, const char *group, const cJSON *benchmark)
{
    g_autofree char *name = g_strconcat(group, " > ", document_require_string(source, benchmark, "name"), NULL);
    Reading reading = { .name = name,
                        .group = group,
                        .selector = strstr(name, " > ") + strlen(" > "),
                        .instance = json_string(benchmark, "id") };
    tinybench_add_figures(source, reading, benchmark);
}

static void read_file(Source *source, const DocumentEntry *file, G_GNUC_UNUSED void *data)
{
    const cJSON *group = NULL, *benchmark = NULL;
    cJSON_ArrayForEach (group, json_member(file->json, "groups"))
        cJSON_ArrayForEach (benchmark, json_member(group, "benchmarks"))
            read_benchmark(source, document_require_string(source, group, "fullName"), benchmark);
}

static void read_vitest(Source *source)
{
    documents_read_list(source, &(DocumentList){ "files", "groups", .read_entry = read_file }, NULL);
}

const Reader vitest_reader = { .read = read_vitest, .marks = { "\"filepath\"" } };

/* It knows only the innermost describe(), and no file. */
static void read_early_document(Source *source, const cJSON *document, G_GNUC_UNUSED void *data)
{
    const cJSON *groups = json_member(document, "testResults"), *group = NULL, *benchmark = NULL;
    if (!cJSON_IsObject(groups))
        return;
    cJSON_ArrayForEach (group, groups) {
        cJSON_ArrayForEach (benchmark, group) {
            g_autofree char *name = g_strconcat(group->string, *group->string ? " > " : "",
                                                document_require_string(source, benchmark, "name"), NULL);
            Reading reading = { .name = name, .group = *group->string ? group->string : NULL };
            source_number_duplicate(source, &reading);
            tinybench_add_figures(source, reading, benchmark);
        }
    }
}

static void read_early_vitest(Source *source)
{
    documents_read(source, read_early_document, NULL);
}

const Reader vitest_early_reader = { .read = read_early_vitest, .marks = { "\"numTotalTests\"" } };

static void add_if_failed(Source *source, Reading reading, const cJSON *entry, const cJSON *message)
{
    if (g_strcmp0(json_string(entry, "status"), "failed") != 0)
        return;
    const char *text = cJSON_GetStringValue(message);
    g_autofree char *reason = text ? g_strndup(text, strcspn(text, "\n")) : NULL;
    reading.status = STATUS_FAILED;
    reading.reason = reason;
    source_add(source, reading);
}

/* A filter selects whole tests, each of which may compare several tasks. */
static void read_test(Source *source, const char *file, const cJSON *test)
{
    g_autoptr(GString) path = g_string_new(file);
    const cJSON *title = NULL, *benchmark = NULL, *task = NULL;
    cJSON_ArrayForEach (title, json_member(test, "ancestorTitles"))
        g_string_append_printf(path, " > %s", cJSON_IsString(title) ? title->valuestring : "");
    g_string_append_printf(path, " > %s", document_require_string(source, test, "title"));
    Reading reading = { .group = path->str, .selector = path->str + strlen(file) + strlen(" > ") };

    cJSON_ArrayForEach (benchmark, json_member(test, "benchmarks")) {
        cJSON_ArrayForEach (task, json_member(benchmark, "tasks")) {
            /* bench.from() shows a result that an earlier run stored. */
            if (cJSON_IsTrue(json_member(task, "fromStore")))
                continue;
            g_autofree char *name = g_strconcat(path->str, " > ", document_require_string(source, task, "name"), NULL);
            Reading own = reading;
            own.name = name;
            source_number_duplicate(source, &own);
            tinybench_add_figures(source, own, json_member(task, "latency"));
        }
    }
    reading.name = path->str;
    add_if_failed(source, reading, test, cJSON_GetArrayItem(json_member(test, "failureMessages"), 0));
}

static void read_test_file(Source *source, const DocumentEntry *file, G_GNUC_UNUSED void *data)
{
    const char *path = document_require_string(source, file->json, "name");
    const cJSON *test = NULL, *message = json_member(file->json, "message");
    cJSON_ArrayForEach (test, json_member(file->json, "assertionResults"))
        read_test(source, path, test);
    /* The file has a message of its own when it could not be loaded. */
    if (cJSON_IsString(message) && *message->valuestring)
        add_if_failed(source, (Reading){ .name = path }, file->json, message);
}

static void read_test_report(Source *source)
{
    documents_read_list(source, &(DocumentList){ "testResults", "assertionResults", .read_entry = read_test_file },
                        NULL);
}

const Reader vitest_report_reader = { .read = read_test_report, .marks = { "\"assertionResults\"" } };
