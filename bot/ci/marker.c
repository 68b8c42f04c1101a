/* <!-- benchbot id=ID commit=COMMIT run=NUMBER state=WORD -->, where WORD is JSON, compressed by zlib, in base 64. */
#include "bot/ci/marker.h"

#include <math.h>
#include <string.h>
#include <zlib.h>

#include "bot/ci/first_marker.h"
#include "report/util/json.h"
#include "report/util/text.h"

#define MARKER_START "\n<!-- benchbot "

enum { MOST_JSON_BYTES = 16 * 1024 * 1024, MOST_COUNTED = 10 * 1000 * 1000 };

/* These spell the enums in the marker, and so must not change. */
static const char *const progress_names[] = { "unknown", "running", "done", "failed", "cancelled", NULL };
static const char *const fail_on_names[] = {
    [FAIL_ON_ERROR] = "error", [FAIL_ON_REGRESSION] = "regression", [FAIL_ON_NEVER] = "never", NULL
};
static const char *const kind_names[] = { "regression", "benchmark", "suite", NULL };
static const char *const found_names[] = { "latest", "earlier", "last commit", "no longer", NULL };
static const char *const sign_names[] = {
    [HEADLINE_FAILED] = "failed",       [HEADLINE_REGRESSED] = "regressed",
    [HEADLINE_ACCEPTED] = "accepted",   [HEADLINE_IN_DOUBT] = "in doubt",
    [HEADLINE_IMPROVED] = "improved",   [HEADLINE_NO_CHANGE] = "no change",
    [HEADLINE_HEAD_ONLY] = "head only", NULL,
};

static bool are_accepted_alike(const Problem *a, const Problem *b)
{
    return a->acceptance.by && g_strcmp0(a->acceptance.by, b->acceptance.by) == 0 &&
           g_strcmp0(a->acceptance.reason, b->acceptance.reason) == 0;
}

/* `before` is the one before it in the list, or NULL. */
static cJSON *problem_json(const Problem *problem, const Problem *before)
{
    cJSON *json = cJSON_CreateObject();
    json_add_string(json, "id", problem->id);
    json_add_string(json, "name", problem->name);
    json_add_string(json, "change", problem->change);
    json_add_number(json, "up_to", problem->acceptance.up_to);
    json_add_string(json, "place", problem->place);
    json_add_string(json, "kind", kind_names[problem->kind]);
    json_add_string(json, "found", found_names[problem->found]);
    json_add_number(json, "count", problem->count);
    json_add_string(json, "run_url", problem->run_url);
    json_add_string(json, "baseline", problem->baseline);
    cJSON_AddBoolToObject(json, "one_round", problem->one_round);
    cJSON_AddBoolToObject(json, "ratio", problem->has_ratio);
    json_add_number(json, "posted", problem->posted_s == NOT_YET_POSTED ? NAN : (double)problem->posted_s);
    /* Even compressed, a long reason would take more room than all the rest. */
    if (before && are_accepted_alike(problem, before)) {
        cJSON_AddTrueToObject(json, "accepted_alike");
    } else {
        json_add_string(json, "by", problem->acceptance.by);
        json_add_string(json, "reason", problem->acceptance.reason);
    }
    return json;
}

static cJSON *state_json(const PullState *state)
{
    cJSON *json = cJSON_CreateObject();
    json_add_string(json, "latest", progress_names[state->latest.progress]);
    json_add_string(json, "run_url", state->run_url);
    json_add_string(json, "full_run", progress_names[state->full_run.progress]);
    json_add_number(json, "full_run_id", (double)state->full_run.id);
    cJSON_AddBoolToObject(json, "notice", state->has_notice);
    json_add_string(json, "detail", state->notice_detail);
    json_add_number(json, "compared", state->compared);
    json_add_string(json, "fail_on", state->knows_fail_on ? fail_on_names[state->fail_on] : NULL);
    json_add_string(json, "sign", sign_names[state->report.sign]);
    json_add_string(json, "headline", state->report.headline);
    json_add_string(json, "plain_headline", state->report.plain_headline);
    json_add_string(json, "opening", state->report.opening);
    json_add_string(json, "folds", state->report.folds);
    cJSON *list = cJSON_AddArrayToObject(json, "problems");
    for (unsigned i = 0; i < state->problems->len; i++)
        cJSON_AddItemToArray(list, problem_json(state->problems->pdata[i], i ? state->problems->pdata[i - 1] : NULL));
    return json;
}

static char *pack(const cJSON *json)
{
    g_autofree char *text = cJSON_PrintUnformatted(json);
    uLongf length = compressBound(strlen(text));
    g_autofree Bytef *bytes = g_malloc(length);
    if (compress2(bytes, &length, (const Bytef *)text, strlen(text), Z_BEST_COMPRESSION) != Z_OK)
        g_error("out of memory");
    return g_base64_encode(bytes, length);
}

static cJSON *unpack(const char *word)
{
    size_t packed_length = 0;
    g_autofree guchar *packed = g_base64_decode(word, &packed_length);
    uLongf length = MOST_JSON_BYTES;
    g_autofree Bytef *bytes = g_malloc(length);
    if (uncompress(bytes, &length, packed, packed_length) != Z_OK)
        return NULL;
    g_autofree char *text = g_utf8_make_valid((const char *)bytes, (gssize)length);
    return json_parse(text, NULL);
}

static char *escaped(const char *text)
{
    return g_uri_escape_string(text ? text : "", NULL, false);
}

char *marker_write(const PullState *state, const char *id)
{
    g_autoptr(cJSON) json = state_json(state);
    g_autofree char *job = escaped(id), *commit = escaped(state->commit), *word = pack(json);
    return g_strdup_printf(MARKER_START "id=%s commit=%s run=%" G_GINT64_FORMAT " state=%s -->\n", job, commit,
                           state->latest.id, word);
}

/* The value of `key` in the last marker: a suite's output above it may imitate another job's. NULL when it has none. */
static char *field_of(const char *body, const char *key)
{
    const char *marker = g_strrstr(body, MARKER_START);
    g_autofree char *line = marker ? g_strndup(marker + 1, strcspn(marker + 1, "\n")) : NULL;
    g_autofree char *start = g_strconcat(" ", key, "=", NULL);
    const char *found = line ? strstr(line, start) : NULL;
    return found ? g_strndup(found + strlen(start), strcspn(found + strlen(start), " ")) : NULL;
}

bool marker_is_in(const char *body, const char *id)
{
    g_autofree char *found = field_of(body, "id"), *wanted = escaped(id);
    return g_strcmp0(found, wanted) == 0;
}

/* The first of `names` stands in for one that is not known. */
static unsigned read_choice(const cJSON *json, const char *key, const char *const *names)
{
    for (unsigned i = 0; names[i]; i++)
        if (g_strcmp0(names[i], json_string(json, key)) == 0)
            return i;
    return 0;
}

static gint64 read_whole(const cJSON *json, const char *key, gint64 most, gint64 otherwise)
{
    double number = json_number(json, key);
    return number >= 0 && number <= (double)most ? (gint64)number : otherwise;
}

static char *borrow(const cJSON *json, const char *key)
{
    return (char *)json_string(json, key);
}

static void read_problem(GPtrArray *problems, const cJSON *json, gint64 updated_s)
{
    Problem problem = {
        .kind = read_choice(json, "kind", kind_names),
        .found = read_choice(json, "found", found_names),
        .id = json_string(json, "id") ? borrow(json, "id") : (char *)"",
        .count = (unsigned)read_whole(json, "count", MOST_COUNTED, 1),
        .name = borrow(json, "name"),
        .place = borrow(json, "place"),
        .change = borrow(json, "change"),
        .run_url = borrow(json, "run_url"),
        .baseline = borrow(json, "baseline"),
        .one_round = cJSON_IsTrue(json_member(json, "one_round")),
        .has_ratio = cJSON_IsTrue(json_member(json, "ratio")),
        /* The job that posts a problem cannot know when GitHub will say that it did. The next one to read it can. */
        .posted_s = read_whole(json, "posted", G_MAXINT64 / 2, updated_s),
        .acceptance = { .by = borrow(json, "by"), .reason = borrow(json, "reason") },
    };
    if (cJSON_IsTrue(json_member(json, "accepted_alike")) && problems->len > 0)
        problem.acceptance = ((const Problem *)problems->pdata[problems->len - 1])->acceptance;
    problem.acceptance.up_to = json_number(json, "up_to");
    problems_add(problems, &problem);
}

static void read_state(PullState *state, const cJSON *json, gint64 updated_s)
{
    state->latest.progress = read_choice(json, "latest", progress_names);
    state->run_url = g_strdup(json_string(json, "run_url"));
    state->full_run = (RunProgress){ read_whole(json, "full_run_id", G_MAXINT64 / 2, 0),
                                     read_choice(json, "full_run", progress_names) };
    state->has_notice = cJSON_IsTrue(json_member(json, "notice"));
    state->notice_detail = g_strdup(json_string(json, "detail"));
    state->compared = (unsigned)read_whole(json, "compared", MOST_COUNTED, 0);
    state->knows_fail_on = json_string(json, "fail_on") != NULL;
    state->fail_on = read_choice(json, "fail_on", fail_on_names);
    state->report = (CommentParts){ read_choice(json, "sign", sign_names), g_strdup(json_string(json, "headline")),
                                    g_strdup(json_string(json, "plain_headline")),
                                    g_strdup(json_string(json, "opening")), g_strdup(json_string(json, "folds")) };
    const cJSON *problem = NULL;
    cJSON_ArrayForEach (problem, json_member(json, "problems"))
        read_problem(state->problems, problem, updated_s);
}

PullState *marker_read(const char *body, gint64 updated_s)
{
    PullState *state = pull_state_new();
    g_autofree char *commit = field_of(body, "commit"), *run = field_of(body, "run");
    g_autofree char *word = field_of(body, "state"), *regressions = field_of(body, "regressions");
    if (text_is_commit_id(commit))
        text_replace(&state->commit, g_steal_pointer(&commit));
    state->latest.id = run ? MAX(g_ascii_strtoll(run, NULL, 10), 0) : 0;
    if (word) {
        g_autoptr(cJSON) json = unpack(word);
        read_state(state, json, updated_s);
    } else if (regressions) {
        g_autofree char *markdown = g_strndup(body, (size_t)(g_strrstr(body, MARKER_START) - body));
        first_marker_read(state, markdown, regressions, updated_s);
    }
    return state;
}
