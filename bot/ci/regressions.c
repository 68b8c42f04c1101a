#include "bot/ci/regressions.h"

#include <math.h>
#include <string.h>

#include "report/util/json.h"
#include "report/util/secrets.h"

enum { ID_LENGTH = 16, MOST_CURRENT = 150, MOST_KEPT = 200, ALL_NAMES_BYTES = 8000 };

static void regression_free(void *pointer)
{
    Regression *regression = pointer;
    g_free(regression->id);
    g_free(regression->name);
    g_free(regression->acceptance.by);
    g_free(regression->acceptance.reason);
    g_free(regression);
}

static Regressions *regressions_new(void)
{
    return g_memdup2(&(Regressions){ .list = g_ptr_array_new_with_free_func(regression_free) }, sizeof(Regressions));
}

void regressions_free(Regressions *regressions)
{
    g_ptr_array_unref(regressions->list);
    g_free(regressions);
}

static void add_copy(Regressions *regressions, Regression regression)
{
    regression.id = g_strdup(regression.id);
    regression.name = g_strdup(regression.name);
    regression.acceptance.by = g_strdup(regression.acceptance.by);
    regression.acceptance.reason = g_strdup(regression.acceptance.reason);
    g_ptr_array_add(regressions->list, g_memdup2(&regression, sizeof regression));
}

/* A real digest, so that no other benchmark can be given a name that passes for an accepted one. */
static char *id_of(const Row *row)
{
    g_autofree char *identity = g_strjoin("\xff", row->platform ? row->platform : "", row->suite ? row->suite : "",
                                          row->name, row->metric ? row->metric : "",
                                          row_has_ratio(row) ? "" : row->unit, row_has_ratio(row) ? "ratio" : "", NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    return g_strndup(digest, ID_LENGTH);
}

/* The next run measures the same change a little differently, so this leaves room: the interval, and the threshold. */
static double size_to_accept(const Row *row)
{
    static const double most_threshold = 0.05, precision = 1000;
    double slowdown = row_slowdown(row);
    if (!row_has_ratio(row))
        return slowdown;
    double worst = row->better == BETTER_HIGHER ? 1 / (1 + row->low) - 1 : row->high;
    return ceil(precision *
                (fmin(fmax(slowdown, worst), 1.5 * slowdown) + fmin(fmax(row->threshold, 0), most_threshold))) /
           precision;
}

static void add_rows(Regressions *regressions, const Report *report, bool accepted, size_t *name_bytes)
{
    for (unsigned i = 0; i < report->rows->len && regressions->list->len < MOST_CURRENT; i++) {
        const Row *row = report->rows->pdata[i];
        if (!row->primary || row->verdict != VERDICT_REGRESSED || (row->accepted.by != NULL) != accepted)
            continue;
        g_autofree char *id = id_of(row), *name = secret_redact(row->name);
        *name_bytes += strlen(name);
        add_copy(regressions, (Regression){ id, *name_bytes <= ALL_NAMES_BYTES ? name : NULL, row_has_ratio(row), true,
                                            accepted ? row->accepted : (Acceptance){ .up_to = size_to_accept(row) } });
    }
}

Regressions *regressions_of_report(const Report *report)
{
    Regressions *regressions = regressions_new();
    regressions->is_report = true;
    regressions->stays_red =
        report->verdict == VERDICT_FAILED || report->cancelled || report->tally.of[VERDICT_REGRESSED] > MOST_CURRENT;
    /* The open ones go first, so that a long list can be accepted over several runs. */
    size_t name_bytes = 0;
    add_rows(regressions, report, false, &name_bytes);
    add_rows(regressions, report, true, &name_bytes);
    return regressions;
}

static bool is_accepted_alike(const Regression *a, const Regression *b)
{
    return g_strcmp0(a->acceptance.by, b->acceptance.by) == 0 &&
           g_strcmp0(a->acceptance.reason, b->acceptance.reason) == 0;
}

/* {"report": true, "red": false, "groups": [{"by": …, "reason": …, "of": [[ID, SIZE, FLAGS, NAME], …]}, …]} */
enum { FLAG_RATIO = 1, FLAG_CURRENT = 2 };

static cJSON *entry_of(const Regression *regression)
{
    cJSON *entry = cJSON_CreateArray();
    cJSON_AddItemToArray(entry, cJSON_CreateString(regression->id));
    cJSON_AddItemToArray(entry, json_new_number(regression->acceptance.up_to));
    cJSON_AddItemToArray(entry, cJSON_CreateNumber((regression->has_ratio ? FLAG_RATIO : 0) |
                                                   (regression->is_current ? FLAG_CURRENT : 0)));
    if (regression->name && regression->is_current)
        cJSON_AddItemToArray(entry, cJSON_CreateString(regression->name));
    return entry;
}

char *regressions_write(const Regressions *regressions)
{
    const GPtrArray *list = regressions->list;
    if (list->len == 0)
        return g_strdup("");
    g_autoptr(cJSON) json = cJSON_CreateObject();
    cJSON_AddBoolToObject(json, "report", regressions->is_report);
    cJSON_AddBoolToObject(json, "red", regressions->stays_red);
    cJSON *groups = cJSON_AddArrayToObject(json, "groups");
    g_autofree cJSON **entries = g_new0(cJSON *, list->len);
    for (unsigned i = 0; i < list->len; i++) {
        const Regression *regression = list->pdata[i];
        for (unsigned j = 0; j < i && !entries[i]; j++)
            entries[i] = is_accepted_alike(regression, list->pdata[j]) ? entries[j] : NULL;
        if (!entries[i]) {
            cJSON *group = cJSON_CreateObject();
            cJSON_AddItemToArray(groups, group);
            json_add_string(group, "by", regression->acceptance.by);
            json_add_text(group, "reason", regression->acceptance.reason);
            entries[i] = cJSON_AddArrayToObject(group, "of");
        }
        cJSON_AddItemToArray(entries[i], entry_of(regression));
    }
    g_autofree char *text = cJSON_PrintUnformatted(json);
    return g_base64_encode((const guchar *)text, strlen(text));
}

Regressions *regressions_read(const char *word)
{
    size_t length = 0;
    g_autofree guchar *bytes = g_base64_decode(word, &length);
    g_autofree char *text = g_utf8_make_valid(length > 0 ? (const char *)bytes : "", (gssize)length);
    g_autoptr(cJSON) json = json_parse(text, NULL);
    Regressions *regressions = regressions_new();
    regressions->is_report = cJSON_IsTrue(json_member(json, "report"));
    regressions->stays_red = cJSON_IsTrue(json_member(json, "red"));
    const cJSON *group = NULL, *entry = NULL;
    cJSON_ArrayForEach (group, json_member(json, "groups")) {
        cJSON_ArrayForEach (entry, json_member(group, "of")) {
            char *id = cJSON_GetStringValue(cJSON_GetArrayItem(entry, 0));
            const cJSON *flags = cJSON_GetArrayItem(entry, 2);
            if (id && flags)
                add_copy(regressions,
                         (Regression){ id,
                                       cJSON_GetStringValue(cJSON_GetArrayItem(entry, 3)),
                                       flags->valueint & FLAG_RATIO,
                                       flags->valueint & FLAG_CURRENT,
                                       { (char *)json_string(group, "by"), (char *)json_string(group, "reason"),
                                         cJSON_GetNumberValue(cJSON_GetArrayItem(entry, 1)) } });
        }
    }
    return regressions;
}

static Regression *find_accepted(const Regressions *regressions, const char *id)
{
    for (unsigned i = 0; i < regressions->list->len; i++) {
        Regression *regression = regressions->list->pdata[i];
        if (regression->acceptance.by && g_str_equal(regression->id, id))
            return regression;
    }
    return NULL;
}

void regressions_keep_accepted(Regressions *regressions, const Regressions *earlier)
{
    for (unsigned i = 0; i < earlier->list->len && regressions->list->len < MOST_KEPT; i++) {
        Regression regression = *(const Regression *)earlier->list->pdata[i];
        regression.is_current = false;
        if (regression.acceptance.by && !find_accepted(regressions, regression.id))
            add_copy(regressions, regression);
    }
}

const Acceptance *regressions_find_acceptance(const Row *row, const void *regressions)
{
    g_autofree char *id = id_of(row);
    const Regression *accepted = find_accepted(regressions, id);
    return accepted && row_slowdown(row) <= accepted->acceptance.up_to ? &accepted->acceptance : NULL;
}

bool regression_is_open(const Regression *regression)
{
    return regression->is_current && !regression->acceptance.by;
}

unsigned regressions_accept(Regressions *regressions, const GRegex *names, const char *by, const char *reason)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (unsigned i = 0; i < regressions->list->len; i++) {
        Regression *regression = regressions->list->pdata[i];
        if (regression_is_open(regression) &&
            (!names || (regression->name && g_regex_match(names, regression->name, 0, NULL))))
            g_ptr_array_add(chosen, regression);
    }
    for (unsigned i = 0; i < chosen->len; i++) {
        Regression *regression = chosen->pdata[i], *smaller = find_accepted(regressions, regression->id);
        if (smaller && !smaller->is_current)
            g_ptr_array_remove(regressions->list, smaller);
        regression->acceptance.by = g_strdup(by);
        regression->acceptance.reason = g_strdup(reason);
    }
    return chosen->len;
}
