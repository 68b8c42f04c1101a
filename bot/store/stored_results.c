#include "bot/store/stored_results.h"

#include <math.h>
#include <string.h>

#include "report/util/error.h"
#include "report/util/limits.h"

static void add_identity(cJSON *json, const Result *result)
{
    json_add_text(json, "name", result->name);
    if (strcmp(result->family, result->name) != 0)
        json_add_text(json, "family", result->family);
    json_add_text(json, "group", result->group);
    json_add_text(json, "label", result->label);
    json_add_text(json, "alias", result->alias);
    json_add_text(json, "version", result->version);
    params_add_to_json(result->params, json);
    json_add_text(json, "metric", result->metric);
    if (!result->primary)
        cJSON_AddFalseToObject(json, "primary");
}

static char *result_to_line(const Result *result)
{
    g_autoptr(cJSON) json = cJSON_CreateObject();
    add_identity(json, result);
    json_add_text(json, "unit", result->unit);
    json_add_string(json, "better", better_names[result->better]);
    if (result->status == STATUS_OK) {
        cJSON *samples = cJSON_AddArrayToObject(json, "samples");
        for (unsigned i = 0; i < result->samples->len; i++)
            cJSON_AddItemToArray(samples, json_new_number(g_array_index(result->samples, double, i)));
    } else {

        json_add_string(json, "status", status_names[result->status]);
        json_add_text(json, "reason", result->reason);
    }
    if (result->failures > 0) {
        json_add_number(json, "failures", result->failures);
        json_add_number(json, "launches", result->launches);
    }
    if (result->step > 0)
        json_add_number(json, "step", result->step);
    if (result->spread > 0)
        json_add_number(json, "spread", result->spread);
    return cJSON_PrintUnformatted(json);
}

cJSON *stored_results_to_json(const ResultSet *results)
{
    g_autoptr(GString) text = g_string_new("[");
    for (unsigned i = 0; i < results->results->len; i++) {
        g_autofree char *line = result_to_line(results->results->pdata[i]);
        g_string_append(text, i ? ",\n" : "\n");
        g_string_append(text, line);
    }
    return cJSON_CreateRaw(g_string_append(text, "\n]")->str);
}

/* The index of a member's value in `names`: 0 when it is absent, and -1 when it is none of them. */
static int read_choice(const cJSON *json, const char *key, const char *const *names)
{
    const cJSON *member = json_member(json, key);
    for (int i = 0; cJSON_IsString(member) && names[i]; i++)
        if (strcmp(names[i], member->valuestring) == 0)
            return i;
    return member ? -1 : 0;
}

static unsigned read_count(const cJSON *json, const char *key)
{
    double count = json_number(json, key);
    return count > 0 && count < G_MAXUINT16 ? (unsigned)count : 0;
}

static bool read_params(const cJSON *json, Params **params)
{
    if (json && (!cJSON_IsObject(json) || cJSON_GetArraySize(json) > LIMIT_PARAMS))
        return false;
    const cJSON *param = NULL;
    cJSON_ArrayForEach (param, json) {
        if (!cJSON_IsString(param))
            return false;
        params_set(params, param->string, param->valuestring);
    }
    return true;
}

static bool read_samples(const cJSON *json, GArray *samples)
{
    g_array_set_size(samples, (unsigned)cJSON_GetArraySize(json));
    double *next = (double *)samples->data;
    const cJSON *sample = NULL;
    cJSON_ArrayForEach (sample, json) {
        if (!cJSON_IsNumber(sample) || !isfinite(sample->valuedouble))
            return false;
        *next++ = sample->valuedouble;
    }
    return true;
}

typedef struct {
    ResultSet *results;
    GArray *samples; /* scratch space */
    GError **error;
} Target;

static bool read_result(const cJSON *json, G_GNUC_UNUSED const char *start, void *data)
{
    const Target *target = data;
    GArray *samples = target->samples;
    const char *name = json_string(json, "name");
    const char *unit = json_string(json, "unit");
    int status = read_choice(json, "status", status_names);
    int better = read_choice(json, "better", better_names);
    g_autoptr(Params) params = NULL;
    if (!name || !unit || status < 0 || better < 0 || !read_params(json_member(json, "params"), &params) ||
        !read_samples(json_member(json, "samples"), samples) || (status == STATUS_OK && samples->len == 0))
        return input_error(target->error, "result %u is malformed", target->results->results->len + 1);

    Reading reading = {
        .name = name,
        .family = json_string(json, "family"),
        .group = json_string(json, "group"),
        .label = json_string(json, "label"),
        .alias = json_string(json, "alias"),
        .version = json_string(json, "version"),
        .params = params,
        .metric = json_string(json, "metric"),
        .secondary = cJSON_IsFalse(json_member(json, "primary")),
        .status = (ResultStatus)status,
        .reason = json_string(json, "reason"),
        .unit = unit,
        .better = (Better)better,
        .samples = (const double *)samples->data,
        .sample_count = samples->len,
        .spread = json_number(json, "spread"),
        .step = json_number(json, "step"),
        .failures = read_count(json, "failures"),
        .launches = read_count(json, "launches"),
    };
    return result_set_add(target->results, &reading, target->error);
}

bool stored_results_read(JsonCursor *cursor, ResultSet *results, GError **error)
{
    g_autoptr(GArray) samples = g_array_new(false, false, sizeof(double));
    return json_cursor_each(cursor, read_result, &(Target){ results, samples, error }, error);
}
