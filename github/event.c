#include "github/event.h"

#include <string.h>

#include "github/payload.h"

static const char *const event_names[EVENT_OTHER] = {
    [EVENT_PULL_REQUEST] = "pull_request",
    [EVENT_PULL_REQUEST_TARGET] = "pull_request_target",
    [EVENT_ISSUE_COMMENT] = "issue_comment",
    [EVENT_WORKFLOW_DISPATCH] = "workflow_dispatch",
    [EVENT_WORKFLOW_RUN] = "workflow_run",
    [EVENT_MERGE_GROUP] = "merge_group",
    [EVENT_PUSH] = "push",
    [EVENT_SCHEDULE] = "schedule",
    [EVENT_RELEASE] = "release",
};

void event_clear(Event *event)
{
    pull_request_clear(&event->pull);
    g_free(event->words);
    g_free(event->comment_author);
    g_free(event->run_conclusion);
    *event = (Event){ 0 };
}

static EventKind kind_named(const char *name)
{
    EventKind kind = EVENT_NONE;
    while (kind < EVENT_OTHER && g_strcmp0(event_names[kind], name) != 0)
        kind++;
    return kind;
}

static void read_comment(Event *event, const cJSON *payload)
{
    if (cJSON_IsObject(payload_at(payload, "issue.pull_request")))
        event->pull.number = (unsigned)payload_number(payload, "issue.number", G_MAXINT);
    if (!payload_equals(payload, "action", "edited") && !payload_equals(payload, "action", "deleted"))
        event->words = payload_text(payload, "comment.body");
    event->comment_id = payload_number(payload, "comment.id", PAYLOAD_MAX_ID);
    event->comment_created_s = payload_time(payload, "comment.created_at");
    event->comment_author = payload_text(payload, "comment.user.login");
}

static bool read_dispatch(Event *event, const cJSON *payload, GError **error)
{
    event->words = payload_text(payload, "inputs.args");
    g_autofree char *typed = payload_text(payload, "inputs.pr");
    guint64 number = (guint64)payload_number(payload, "inputs.pr", G_MAXINT);
    if (typed && *g_strstrip(typed) &&
        !g_ascii_string_to_unsigned(typed + (*typed == '#'), 10, 1, G_MAXINT, &number, NULL))
        return github_error(error, "the input 'pr' takes a pull request's number, not '%s'", typed);
    event->pull.number = (unsigned)number;
    return true;
}

static void read_run(Event *event, const cJSON *run, const char *home)
{
    g_autofree char *cause = payload_text(run, "event");
    event->run_event = kind_named(cause);
    event->run_id = payload_number(run, "id", PAYLOAD_MAX_ID);
    event->run_conclusion = payload_text(run, "conclusion");
    event->pull.head = (PullEnd){ .commit = payload_commit(run, "head_sha"),
                                  .branch = payload_text(run, "head_branch"),
                                  .repository = payload_text(run, "head_repository.full_name") };
    event->pull.from_fork = payload_is_fork(run, "head_repository", home);
}

/* Only the name of the group's branch tells: gh-readonly-queue/main/pr-12-COMMIT. */
static unsigned read_queued_pull(const cJSON *payload)
{
    g_autofree char *branch = payload_text(payload, "merge_group.head_ref");
    g_auto(GStrv) parts = g_regex_split_simple("/pr-(\\d{1,9})-[0-9a-f]+$", branch ? branch : "", 0, 0);
    return parts[0] && parts[1] ? (unsigned)g_ascii_strtoull(parts[1], NULL, 10) : 0;
}

static bool read_payload(Event *event, const cJSON *payload, const char *home, GError **error)
{
    switch (event->kind) {
    case EVENT_ISSUE_COMMENT:
        read_comment(event, payload);
        return true;
    case EVENT_WORKFLOW_DISPATCH:
        return read_dispatch(event, payload, error);
    case EVENT_WORKFLOW_RUN:
        read_run(event, payload_at(payload, "workflow_run"), home);
        return true;
    case EVENT_MERGE_GROUP:
        event->pull.head.commit = payload_commit(payload, "merge_group.head_sha");
        event->pull.base.commit = payload_commit(payload, "merge_group.base_sha");
        event->queued_pull = read_queued_pull(payload);
        return true;
    default:
        pull_request_read(payload_at(payload, "pull_request"), home, &event->pull);
        if (!event->pull.number)
            event->pull.number = (unsigned)payload_number(payload, "number", G_MAXINT);
        return true;
    }
}

bool event_parse(Event *event, const char *name, const char *payload, const char *repository, GError **error)
{
    event->kind = kind_named(name);
    g_autoptr(cJSON) json = cJSON_ParseWithOpts(payload, NULL, true);
    if (!cJSON_IsObject(json))
        return github_error(error, "it is not a JSON object");
    g_autofree char *named = payload_text(json, "repository.full_name");
    return read_payload(event, json, repository ? repository : named, error);
}
