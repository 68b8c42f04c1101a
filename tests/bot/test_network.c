/* Which credentials go where. The server turns everyone away, having noted what they sent. */
#include "bot/git/network.h"
#include "tests/support/http_server.h"
#include "tests/support/stored.h"

#define TOKEN "ghs_network_0123456789"
#define TOKEN_IN_BASE64 "eC1hY2Nlc3MtdG9rZW46Z2hzX25ldHdvcmtfMDEyMzQ1Njc4OQ=="

typedef struct {
    Sandbox *sandbox;
    HttpServer *server;
    GString *heard;
} Rig;

static Reply turn_away(ServedRequest *request, void *heard)
{
    g_string_append(heard, request->head);
    served_request_free(request);
    return (Reply){ .status = 401, .headers = g_strdup("WWW-Authenticate: Basic realm=\"test\"\r\n") };
}

static Rig rig_init(void)
{
    Rig rig = { .sandbox = project_new(PROJECT_CONFIG), .heard = g_string_new(NULL) };
    rig.server = http_server_new(turn_away, rig.heard);
    sandbox_setenv(rig.sandbox, "SERVER", http_server_url(rig.server));
    sandbox_sh(rig.sandbox, "git remote add origin $SERVER/octo/demo && sh bench >../results");
    return rig;
}

static void rig_clear(Rig *rig)
{
    http_server_free(rig->server);
    sandbox_free(rig->sandbox);
    g_string_free(rig->heard, true);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rig, rig_clear)

/* As actions/checkout does from version 6 on. */
static void persist_header(Rig *rig)
{
    sandbox_sh(rig->sandbox,
               "git config -f ../credentials http.$SERVER/.extraheader 'AUTHORIZATION: basic persisted123' && "
               "git config \"includeIf.gitdir:$PWD/.git.path\" \"$ROOT/credentials\"");
}

static void push(Rig *rig, const char *variables)
{
    sandbox_expect(rig->sandbox, 3, "%s benchbot baseline import main ../results --push", variables);
    assert_contains(rig->sandbox->err, "grant 'contents: read' to fetch or 'contents: write' to push");
}

TEST(the_token_replaces_the_clones_header_and_is_shown_and_kept_nowhere)
{
    g_auto(Rig) rig = rig_init();
    persist_header(&rig);
    push(&rig, "GIT_TRACE=$ROOT/trace GITHUB_SERVER_URL=$SERVER GITHUB_TOKEN=" TOKEN);
    assert_contains(rig.heard->str, "Authorization: Basic " TOKEN_IN_BASE64);
    assert_lacks(rig.heard->str, "persisted123");
    assert_lacks(rig.sandbox->err, TOKEN);
    sandbox_expect(rig.sandbox, 1, "test -s ../trace && grep -r -e " TOKEN " -e " TOKEN_IN_BASE64 " \"$ROOT\"");
}

TEST(the_token_goes_to_no_other_server)
{
    g_auto(Rig) rig = rig_init();
    persist_header(&rig);
    push(&rig, "GITHUB_TOKEN=" TOKEN);
    push(&rig, "GITHUB_SERVER_URL=http://127.0.0.1 GITHUB_TOKEN=" TOKEN);
    assert_contains(rig.heard->str, "basic persisted123");
    assert_lacks(rig.heard->str, TOKEN_IN_BASE64);
}

TEST(the_clones_credential_helper_and_the_callers_settings_apply)
{
    g_auto(Rig) rig = rig_init();
    sandbox_sh(rig.sandbox, "git config credential.helper '!f() { echo username=me; echo password=mine; }; f'");
    push(&rig, "GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=http.userAgent GIT_CONFIG_VALUE_0=ours");
    assert_contains(rig.heard->str, "Basic bWU6bWluZQ==");
    assert_contains(rig.heard->str, "User-Agent: ours");
}

TEST(the_clones_credentials_do_not_go_to_a_server_that_only_gitmodules_names)
{
    g_auto(Rig) rig = rig_init();
    sandbox_sh(rig.sandbox, "set -e; git config -f .gitmodules submodule.lib.path lib\n"
                            "git config -f .gitmodules submodule.lib.url $SERVER/lib; git add .gitmodules\n"
                            "git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),lib; git commit -qm lib\n"
                            "git config http.extraheader 'Authorization: basic persisted123'\n"
                            "git config credential.helper '!f() { echo username=me; echo password=mine; }; f'\n"
                            "benchbot run --head HEAD");
    assert_contains(rig.heard->str, "persisted123");
    g_string_truncate(rig.heard, 0);
    sandbox_sh(rig.sandbox, "git remote set-url origin https://example.invalid/octo/demo; "
                            "GITHUB_TOKEN=" TOKEN " benchbot run --head HEAD");
    assert_contains(rig.heard->str, "GET /lib/");
    assert_lacks(rig.heard->str, "Authorization");
}

/* Each build lists the files of its checkout that hold the password, and fails if there are any. */
static void run_with_login_in_origin(Rig *rig)
{
    sandbox_sh(rig->sandbox, "git remote set-url origin http://ci:hunter2hunter2@${SERVER#*//}/octo/demo\n"
                             "echo hunter2hunter2 >../password\n"
                             "benchbot run --head HEAD --build '! grep -rlf $ROOT/password .' --json -");
    assert_lacks(rig->sandbox->out, "hunter2");
    assert_contains(rig->heard->str, "Basic Y2k6aHVudGVyMmh1bnRlcjI=");
}

TEST(origins_login_fetches_a_submodule_beside_it_and_is_in_no_checkout)
{
    g_auto(Rig) rig = rig_init();
    sandbox_sh(rig.sandbox, "set -e; git clone -q . ../present; git submodule -q add $ROOT/present\n"
                            "git -C present remote set-url origin https://hunter2hunter2@example.invalid/present\n"
                            "git config -f .gitmodules submodule.lib.path lib\n"
                            "git config -f .gitmodules submodule.lib.url ../lib; git add .gitmodules\n"
                            "git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),lib; git commit -qm lib");
    run_with_login_in_origin(&rig);
    assert_contains(rig.heard->str, "GET /octo/lib/");
}

TEST(origins_login_fetches_lfs_files_and_is_in_no_checkout)
{
    g_autofree char *installed = g_find_program_in_path("git-lfs");
    if (!installed)
        skip();
    g_auto(Rig) rig = rig_init();
    sandbox_sh(rig.sandbox,
               "echo '*.bin filter=lfs -text' >.gitattributes\n"
               "printf 'version https://git-lfs.github.com/spec/v1\\noid sha256:%%064d\\nsize 9\\n' 1 >a.bin");
    sandbox_commit(rig.sandbox, "data");
    run_with_login_in_origin(&rig);
    assert_contains(rig.heard->str, "POST /octo/demo.git/info/lfs/");
}

TEST(an_address_loses_its_login_and_nothing_else)
{
    static const char *const cases[][2] = {
        { "https://me:secret@host/a.git", "https://host/a.git" },
        { "https://token@host:8443/@scope/a", "https://host:8443/@scope/a" },
        { "https://host:8443/@scope/a", "https://host:8443/@scope/a" },
        { "https://me:se@cr/et@host/a", "https://host/a" },
        { "helper::https://me:secret@host/a", "helper::https://host/a" },
        { "ssh://me:secret@host/a", "ssh://host/a" },
        { "ssh://git@host:22/a", "ssh://git@host:22/a" },
        { "git@host:a", "git@host:a" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *public = network_url_without_login(cases[i][0]);
        assert_string_equal(public, cases[i][1]);
    }
}

TEST(a_proxy_is_used)
{
    g_auto(Rig) rig = rig_init();
    push(&rig, "http_proxy=$SERVER");
    assert_contains(rig.heard->str, "GET http://127.0.0.1:");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_token_replaces_the_clones_header_and_is_shown_and_kept_nowhere),
        cmocka_unit_test(the_token_goes_to_no_other_server),
        cmocka_unit_test(the_clones_credential_helper_and_the_callers_settings_apply),
        cmocka_unit_test(the_clones_credentials_do_not_go_to_a_server_that_only_gitmodules_names),
        cmocka_unit_test(origins_login_fetches_a_submodule_beside_it_and_is_in_no_checkout),
        cmocka_unit_test(origins_login_fetches_lfs_files_and_is_in_no_checkout),
        cmocka_unit_test(an_address_loses_its_login_and_nothing_else),
        cmocka_unit_test(a_proxy_is_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
