#include "tests/support/scene.h"

#define PULL_REQUEST_EVENT "{'number': 7, 'pull_request': PULL}"

static char *filled_in(const Scene *scene, const char *payload)
{
    GString *text = g_string_new(payload);
    g_string_replace(text, "PULL",
                     "{'number': 7, 'state': 'open', "
                     "'head': {'sha': 'HEAD', 'ref': 'feature', 'repo': {'full_name': 'SOURCE'}}, "
                     "'base': {'sha': 'TARGET', 'ref': 'main', 'repo': {'full_name': '" MOCK_REPOSITORY "'}}}",
                     0);
    g_string_replace(text, "SOURCE", scene->from_fork ? "eve/demo" : MOCK_REPOSITORY, 0);
    g_string_replace(text, "HEAD", scene->head, 0);
    g_string_replace(text, "TARGET", scene->target, 0);
    return g_strdelimit(g_string_free(text, false), "'", '"');
}

static void set_path(Sandbox *sandbox, const char *variable, const char *name)
{
    g_autofree char *path = name ? g_build_filename(sandbox->root, name, NULL) : NULL;
    sandbox_setenv(sandbox, variable, path);
}

static void start_event(Scene *scene, const char *name, const char *json)
{
    Sandbox *sandbox = scene->sandbox;
    sandbox_write(sandbox, "../event.json", json);
    sandbox_write(sandbox, "../output", "");
    sandbox_write(sandbox, "../summary", "");
    sandbox_setenv(sandbox, "GITHUB_EVENT_NAME", name);
    sandbox_setenv(sandbox, "GITHUB_ACTIONS", name ? "true" : NULL);
    set_path(sandbox, "GITHUB_EVENT_PATH", name ? "event.json" : NULL);
    set_path(sandbox, "GITHUB_OUTPUT", name ? "output" : NULL);
    set_path(sandbox, "GITHUB_STEP_SUMMARY", name ? "summary" : NULL);
    if (!name)
        sandbox_setenv(sandbox, "GITHUB_RUN_ID", NULL);
}

void scene_event(Scene *scene, const char *name, const char *payload)
{
    g_autofree char *json = filled_in(scene, payload);
    start_event(scene, name, json);
}

void scene_comment(Scene *scene, const char *body)
{
    g_autoptr(cJSON) string = cJSON_CreateString(body);
    g_autofree char *quoted = cJSON_PrintUnformatted(string);
    g_autofree char *start = filled_in(scene, "{'action': 'created', 'issue': {'number': 7, 'pull_request': {}}, "
                                              "'comment': {'user': {'login': 'ada'}, 'body': ");
    g_autofree char *created = github_mock_time(++scene->mock->now_s);
    g_autofree char *json = g_strdup_printf("%s%s, \"id\": %" G_GINT64_FORMAT ", \"created_at\": \"%s\"}}", start,
                                            quoted, scene->comment_id, created);
    start_event(scene, "issue_comment", json);
}

void scene_after_run(Scene *scene, const char *conclusion)
{
    g_autofree char *payload =
        g_strdup_printf("{'workflow_run': {'id': 100, 'event': 'pull_request', 'conclusion': '%s', 'head_sha': 'HEAD', "
                        "'head_branch': 'feature', 'head_repository': {'full_name': 'SOURCE'}, 'pull_requests': []}}",
                        conclusion);
    scene_event(scene, "workflow_run", payload);
    sandbox_setenv(scene->sandbox, "GITHUB_RUN_ID", "900");
}

static void announce_pull(Scene *scene)
{
    g_free(scene->mock->pull);
    scene->mock->pull = filled_in(scene, "PULL");
    scene_event(scene, "pull_request", PULL_REQUEST_EVENT);
}

static char *commit_in_origin(Sandbox *sandbox, const char *script)
{
    sandbox_sh(sandbox,
               "timings() { printf '[{\"name\": \"sort\", \"value\": %%d, \"unit\": \"ns\"}, "
               "{\"name\": \"scan\", \"value\": %%d, \"unit\": \"ns\"}]' $1 $2 > timings.json; }\n"
               "set -e; cd \"$ROOT/origin\"\n%s\ngit add -A; git commit -q --allow-empty -m change; git rev-parse HEAD",
               script);
    return g_strchomp(g_strdup(sandbox->out));
}

void scene_push(Scene *scene, const char *script)
{
    g_free(scene->head);
    scene->head = commit_in_origin(scene->sandbox, script);
    announce_pull(scene);
}

void scene_push_timings(Scene *scene, unsigned sort_ns, unsigned scan_ns)
{
    g_autofree char *script = g_strdup_printf("timings %u %u", sort_ns, scan_ns);
    scene_push(scene, script);
}

void scene_fork(Scene *scene)
{
    scene->from_fork = true;
    announce_pull(scene);
}

Scene *scene_new(void)
{
    Scene *scene = g_new0(Scene, 1);
    Sandbox *sandbox = scene->sandbox = sandbox_new();
    scene->mock = github_mock_new();
    scene->comment_id = 42;
    sandbox_setenv(sandbox, "GITHUB_API_URL", scene->mock->api_url);
    sandbox_setenv(sandbox, "GITHUB_SERVER_URL", http_server_url(scene->mock->server));
    sandbox_setenv(sandbox, "GITHUB_REPOSITORY", MOCK_REPOSITORY);
    sandbox_setenv(sandbox, "GITHUB_TOKEN", MOCK_TOKEN);
    sandbox_setenv(sandbox, "GITHUB_RUN_ID", "100");

    sandbox_write(sandbox, "../origin/benchbot.yml",
                  "rounds: 8\nwarmup: 0\nsuites:\n  - name: fixed\n    run: cat timings.json\n");
    scene->merge_base = commit_in_origin(sandbox, "git init -q; git commit -q --allow-empty -m root; timings 100 100");
    scene->target = commit_in_origin(sandbox, "timings 500 500");
    scene_push(scene, "git checkout -q -b feature main~1; echo feature > notes");
    scene->mock->merge_base = scene->merge_base;
    sandbox_sh(sandbox, "set -e; git -C ../origin update-ref refs/pull/7/merge "
                        "$(git -C ../origin commit-tree -m merge -p main -p feature 'main^{tree}')\n"
                        "git init -q; git remote add origin \"file://$ROOT/origin\"\n"
                        "git fetch -q --depth=1 --no-tags origin refs/pull/7/merge; git checkout -q FETCH_HEAD");
    return scene;
}

void scene_free(Scene *scene)
{
    sandbox_free(scene->sandbox);
    github_mock_free(scene->mock);
    g_free(scene->merge_base);
    g_free(scene->target);
    g_free(scene->head);
    g_free(scene);
}

char *scene_output(Scene *scene, const char *name)
{
    g_autofree char *written = sandbox_read(scene->sandbox, "../output");
    g_autofree char *lines = g_strconcat("\n", written, NULL);
    g_autofree char *start = g_strconcat("\n", name, "=", NULL);
    const char *line = g_strrstr(lines, start);
    return line ? g_strndup(line + strlen(start), strcspn(line + strlen(start), "\n")) : NULL;
}

const char *scene_comment_text(const Scene *scene)
{
    return github_mock_only_comment(scene->mock)->body;
}

const char *scene_report_text(const Scene *scene)
{
    for (unsigned i = scene->mock->comments->len; i-- > 0;) {
        const MockComment *comment = scene->mock->comments->pdata[i];
        if (g_str_has_prefix(comment->body, "### ") && g_str_equal(comment->author, MOCK_BOT))
            return comment->body;
    }
    fail_at(__FILE__, __LINE__, "there is no report");
}

void check_status(const Scene *scene, const char *expected, const char *file, int line)
{
    g_autofree char *path = g_strconcat("/statuses/", scene->head, NULL);
    bool has_any = github_mock_count(scene->mock, "POST", path) > 0;
    g_autoptr(cJSON) status = has_any ? cJSON_Parse(github_mock_last(scene->mock, "POST", path)->body) : NULL;
    const char *state = has_any ? json_string(status, "state") : "none";
    if (!g_str_equal(state, expected))
        fail_at(file, line, "the status is '%s', not '%s'", state, expected);
}

void check_output(Scene *scene, const char *name, const char *expected, const char *file, int line)
{
    g_autofree char *value = scene_output(scene, name);
    if (g_strcmp0(value, expected) != 0)
        fail_at(file, line, "the output '%s' is '%s', not '%s'", name, value ? value : "(unset)", expected);
}
