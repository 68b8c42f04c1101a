#include "bot/store/stored_checks.h"

#include "report/history/checks.h"
#include "report/util/text.h"

#define CHECKS_FOLDER "checks"

enum { CHECKS_SCHEMA = 1 };

static void add_check(const cJSON *json, GPtrArray *checks)
{
    CheckOutcome outcome = CHECK_UNDECIDED;
    while (outcome > CHECK_NONE && g_strcmp0(check_outcome_names[outcome], json_string(json, "outcome")) != 0)
        outcome--;
    if (outcome == CHECK_NONE || !json_string(json, "name") || !json_string(json, "base") || !json_string(json, "head"))
        return;
    Check check = { g_strdup(json_string(json, "platform")),
                    g_strdup(json_string(json, "machine")),
                    g_strdup(json_string(json, "suite")),
                    g_strdup(json_string(json, "name")),
                    g_strdup(json_string(json, "metric")),
                    g_strdup(json_string(json, "base")),
                    g_strdup(json_string(json, "head")),
                    outcome,
                    json_number(json, "change") };
    g_ptr_array_add(checks, g_memdup2(&check, sizeof check));
}

GPtrArray *stored_checks_load(Store *store, GError **error)
{
    g_autoptr(GPtrArray) texts = store_read_folder(store, CHECKS_FOLDER, error);
    GPtrArray *checks = texts ? g_ptr_array_new_with_free_func(check_free) : NULL;
    for (unsigned i = 0; texts && i < texts->len; i++) {
        g_autoptr(cJSON) file = json_parse(texts->pdata[i], NULL);
        const cJSON *check = NULL,
                    *list = json_number(file, "schema") == CHECKS_SCHEMA ? json_member(file, "checks") : NULL;
        cJSON_ArrayForEach (check, list)
            add_check(check, checks);
    }
    return checks;
}

bool stored_checks_save(Store *store, const GPtrArray *checks, GError **error)
{
    g_autoptr(cJSON) file = cJSON_CreateObject();
    json_add_number(file, "schema", CHECKS_SCHEMA);
    cJSON *list = cJSON_AddArrayToObject(file, "checks");
    for (unsigned i = 0; i < checks->len; i++) {
        const Check *check = checks->pdata[i];
        cJSON *json = cJSON_CreateObject();
        json_add_string(json, "platform", check->platform);
        json_add_string(json, "machine", check->machine);
        json_add_text(json, "suite", check->suite);
        json_add_text(json, "name", check->name);
        json_add_text(json, "metric", check->metric);
        json_add_string(json, "base", check->base);
        json_add_string(json, "head", check->head);
        json_add_string(json, "outcome", check_outcome_names[check->outcome]);
        json_add_number(json, "change", check->change);
        cJSON_AddItemToArray(list, json);
    }
    g_autofree char *printed = cJSON_Print(file), *text = g_strconcat(printed, "\n", NULL);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *stamp = g_date_time_format(now, "%Y%m%dT%H%M%S.%fZ"),
                    *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    g_autofree char *path = g_strdup_printf(CHECKS_FOLDER "/%s-%.16s.json", stamp, digest);
    return store_add_file(store, path, text, "Store what measuring both sides of changes found\n", error);
}
