/* hyperfine's JSON, in the layouts of versions 1 and 2, and its CSV. */
#include <math.h>
#include <string.h>

#include "report/formats/documents.h"
#include "report/formats/readers/readers.h"
#include "report/formats/sheet.h"
#include "report/util/limits.h"

/* Only the command with its parameters filled in is exported. "{key}" goes back where the place is beyond doubt. */
static void restore_placeholder(GString *family, const Param *param)
{
    const char *only = NULL, *only_word = NULL;
    unsigned count = 0, words = 0;
    size_t length = strlen(param->value);
    for (const char *found = family->str; length > 0 && (found = strstr(found, param->value)); found += length) {
        only = found;
        count++;
        if ((found == family->str || !g_ascii_isalnum(found[-1])) && !g_ascii_isalnum(found[length])) {
            only_word = found;
            words++;
        }
    }
    if (count != 1 && words != 1)
        return;
    gssize offset = (count == 1 ? only : only_word) - family->str;
    g_autofree char *placeholder = g_strdup_printf("{%s}", param->key);
    g_string_insert(g_string_erase(family, offset, (gssize)length), offset, placeholder);
}

static bool shows_every_param(const char *command, const Params *params)
{
    for (unsigned i = 0; i < params_count(params); i++)
        if (!strstr(command, params_at(params, i)->value))
            return false;
    return true;
}

static char *program_of(const char *command)
{
    g_autofree char *path = g_strndup(command, strcspn(command, " "));
    return g_path_get_basename(path);
}

/* With --ignore-failure a failing command has times like any other. */
static char *failure_of(const cJSON *exit_code)
{
    if (cJSON_IsNull(exit_code))
        return g_strdup("it was ended by a signal");
    return cJSON_IsNumber(exit_code) && exit_code->valueint != 0
               ? g_strdup_printf("it exited with status %d", exit_code->valueint)
               : NULL;
}

static char *find_failure(const cJSON *entry)
{
    char *failure = NULL;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, json_member(entry, "exit_codes"))
        failure = failure ? failure : failure_of(item);
    cJSON_ArrayForEach (item, json_member(entry, "measurements"))
        failure = failure ? failure : failure_of(json_member(item, "exit_code"));
    return failure;
}

static void read_version_1(Source *source, Reading reading, const cJSON *entry)
{
    double mean = document_require_number(source, entry, "mean");
    double median = document_figure(entry, "median");
    reading.unit = "s";
    reading.spread = document_figure(entry, "stddev") / mean;
    document_add_samples(source, reading, json_member(entry, "times"), isnan(median) ? mean : median);
    source_add_metric(source, &reading, METRIC_CPU_TIME, "s",
                      document_figure(entry, "user") + document_figure(entry, "system"));
    const cJSON *memory = json_member(entry, "memory_usage_byte");
    if (cJSON_IsArray(memory))
        document_add_samples(source, reading_for_metric(&reading, METRIC_PEAK_MEMORY, "bytes"), memory, NAN);
}

static void read_measurement(Source *source, Reading reading, const cJSON *measurement)
{
    const cJSON *wall = json_member(measurement, "time_wall_clock");
    reading.unit = json_string(wall, "unit");
    source_add_value(source, reading, document_require_number(source, wall, "value"));
    const cJSON *figure = NULL;
    cJSON_ArrayForEach (figure, measurement) {
        const char *metric = figure->string;
        if (g_strcmp0(metric, "time_cpu") == 0)
            metric = METRIC_CPU_TIME;
        else if (g_strcmp0(metric, "memory_peak_resident") == 0)
            metric = METRIC_PEAK_MEMORY;
        if (metric && figure != wall)
            source_add_metric(source, &reading, metric, json_string(figure, "unit"), document_figure(figure, "value"));
    }
}

/* In version 2, each is an object with a "value". */
static Params *read_params(const cJSON *parameters)
{
    Params *params = NULL;
    document_read_params(parameters, &params);
    const cJSON *parameter = NULL;
    cJSON_ArrayForEach (parameter, parameters) {
        g_autoptr(Params) members = NULL;
        document_read_params(parameter, &members);
        if (parameter->string && params_get(members, "value"))
            params_set(&params, parameter->string, params_get(members, "value"));
    }
    return params;
}

static void read_entry(Source *source, const DocumentEntry *entry, G_GNUC_UNUSED void *data)
{
    const char *command = json_string(entry->json, "name");
    if (!command)
        command = document_require_string(source, entry->json, "command");
    g_autoptr(Params) params = read_params(json_member(entry->json, "parameters"));
    bool is_whole_name = strlen(command) <= LIMIT_NAME_BYTES && shows_every_param(command, params);
    g_autoptr(GString) family = g_string_new(command);
    for (unsigned i = 0; is_whole_name && i < params_count(params); i++)
        restore_placeholder(family, params_at(params, i));

    g_autofree char *failure = find_failure(entry->json);
    g_autofree char *program = program_of(family->str);
    Reading reading = {
        .name = is_whole_name ? command : NULL,
        .family = family->str,
        .group = program,
        .params = params,
        .status = failure ? STATUS_FAILED : STATUS_OK,
        .reason = failure,
    };
    source_number_duplicate(source, &reading);
    const cJSON *measurements = json_member(entry->json, "measurements");
    const cJSON *measurement = NULL;
    if (failure)
        source_add(source, reading);
    else if (!measurements)
        read_version_1(source, reading, entry->json);
    else
        cJSON_ArrayForEach (measurement, measurements)
            read_measurement(source, reading, measurement);
}

static void read_json(Source *source)
{
    documents_read_list(source, &(DocumentList){ "results", "command", .read_entry = read_entry }, NULL);
}

const Reader hyperfine_json_reader = { .read = read_json, .marks = { "\"command\"" } };

static void read_row(Source *source, Sheet *row, G_GNUC_UNUSED void *data)
{
    static const char prefix[] = "parameter_";
    g_autoptr(Params) params = NULL;
    for (unsigned i = 0; i < sheet_width(row); i++)
        if (g_ascii_strncasecmp(sheet_heading(row, i), prefix, strlen(prefix)) == 0)
            params_set(&params, sheet_heading(row, i) + strlen(prefix), sheet_cell_at(row, (int)i));
    const char *command = sheet_cell(row, "command");
    g_autofree char *program = program_of(command);
    Reading reading = {
        .name = shows_every_param(command, params) ? command : NULL,
        .family = command,
        .group = program,
        .params = params,
        .unit = "s",
        .spread = sheet_number(row, "stddev") / sheet_number(row, "mean"),
    };
    source_add_value(source, reading, sheet_number(row, "median"));
    source_add_metric(source, &reading, METRIC_CPU_TIME, "s", sheet_number(row, "user") + sheet_number(row, "system"));
}

static void read_csv(Source *source)
{
    static const char *const required[] = { "command", "mean", "stddev", "median", "user", "system", NULL };
    sheet_read(source, &(SheetLayout){ .required = required, .read_row = read_row }, NULL);
}

const Reader hyperfine_csv_reader = {
    .read = read_csv, .marks = { "stddev" }, .marks_ignore_case = true, .fails_only_when_sure = true
};
