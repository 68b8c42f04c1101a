/* The scripts behind action.yml, with stand-ins for benchbot and for the build. scripts/e2e runs the real thing. */
#include "tests/support/http_server.h"
#include "tests/support/sandbox.h"

/* The inputs' defaults, and a program that prints each argument in brackets. */
static Sandbox *sandbox_for_run(void)
{
    Sandbox *sandbox = sandbox_new();
    sandbox_write(sandbox, "show", "#!/bin/sh\nprintf '[%s]' \"$@\" | sed 's/\\[--\\(json\\|markdown\\)=[^]]*]//g'\n");
    sandbox_sh(sandbox, "chmod +x show");
    const char *const variables[][2] = {
        { "INPUT_PROGRAM", "./show" },       { "INPUT_COMMAND", "run" },
        { "INPUT_BASELINE", "main" },        { "INPUT_COMPARE", "measured" },
        { "INPUT_CONFIRM", "false" },        { "INPUT_DRY_RUN", "false" },
        { "RUNNER_TEMP", sandbox->root },    { "GITHUB_REF", "refs/heads/trunk" },
        { "EVENT_DEFAULT_BRANCH", "trunk" }, { "GITHUB_EVENT_NAME", "pull_request" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        sandbox_setenv(sandbox, variables[i][0], variables[i][1]);
    return sandbox;
}

TEST(each_event_and_input_becomes_its_options)
{
    static const char *const cases[][2] = {
        { "", "[run][--baseline=main][--both-sides]" },
        { "INPUT_COMPARE=stored", "[run][--baseline=main]" },
        { "INPUT_COMPARE=stored INPUT_CONFIRM=true", "[run][--baseline=main][--confirm]" },
        { "INPUT_COMPARE=stored INPUT_CONFIRM=true GITHUB_EVENT_NAME=push", "[run][--save=main][--push]" },
        { "INPUT_BASELINE= INPUT_DRY_RUN=true INPUT_SHARD=1/2", "[run][--dry-run][--shard=1/2]" },
        { "GITHUB_EVENT_NAME=push", "[run][--save=main][--push]" },
        { "GITHUB_EVENT_NAME=push GITHUB_REF=refs/heads/topic", "[run][--baseline=main]" },
        { "GITHUB_EVENT_NAME=schedule EVENT_DEFAULT_BRANCH=", "[run][--save=main][--push]" },
        { "GITHUB_EVENT_NAME=workflow_dispatch", "[run][--save=main][--push]" },
        { "GITHUB_EVENT_NAME=workflow_dispatch EVENT_DISPATCHED_PR=7", "[run][--baseline=main][--both-sides]" },
        { "GITHUB_EVENT_NAME=workflow_dispatch INPUT_ARGS=--pr=7", "[run][--baseline=main][--both-sides][--pr=7]" },
        { "GITHUB_EVENT_NAME=issue_comment", "[run][--baseline=main][--both-sides]" },
        { "INPUT_COMMAND=gate INPUT_ID='a b' INPUT_FAIL_ON=never", "[gate][--id=a b]" },
        { "INPUT_COMMAND=report INPUT_REPORTS=none INPUT_JOB_STATUS=failure", "[report][--job-status=failure]" },
        { "INPUT_COMMAND=history INPUT_HTML=site INPUT_ID=a INPUT_DRY_RUN=true", "[history][--html=site][main]" },
    };
    g_autoptr(Sandbox) sandbox = sandbox_for_run();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        sandbox_sh(sandbox, "%s '" SOURCE_ROOT "/scripts/action/run'", cases[i][0]);
        assert_string_equal(sandbox->out, cases[i][1]);
    }
    sandbox_expect(sandbox, 2, "INPUT_CONFIRM=true '" SOURCE_ROOT "/scripts/action/run'");
    sandbox_expect(sandbox, 2, "INPUT_DRY_RUN=yes '" SOURCE_ROOT "/scripts/action/run'");
}

TEST(args_are_split_but_never_expanded)
{
    g_autoptr(Sandbox) sandbox = sandbox_for_run();
    sandbox_setenv(sandbox, "INPUT_COMMAND", "gate");
    sandbox_setenv(sandbox, "INPUT_ARGS", "--filter='it'\\''s \\d' \"$(id)\" *\n`id`;id");
    sandbox_sh(sandbox, "'" SOURCE_ROOT "/scripts/action/run'");
    assert_string_equal(sandbox->out, "[gate][--filter=it's \\d][$(id)][*][`id`;id]");
    sandbox_expect(sandbox, 2, "INPUT_ARGS=\"'open\" '" SOURCE_ROOT "/scripts/action/run'");
}

/* A copy of the Action whose build gives a program that says "built", and a release whose program is `released`. */
static Sandbox *sandbox_with_release(const char *released)
{
    Sandbox *sandbox = sandbox_new();
    sandbox_write(sandbox, "CMakeLists.txt",
                  "cmake_minimum_required(VERSION 3.22)\nproject(benchbot VERSION 1.2.3 LANGUAGES NONE)\n"
                  "add_custom_target(benchbot cp ${CMAKE_SOURCE_DIR}/built benchbot)\n");
    sandbox_write(sandbox, "built", "#!/bin/sh\necho built");
    sandbox_write(sandbox, "../release/top/bin/benchbot", released);
    sandbox_sh(sandbox,
               "set -e; mkdir bot charts github report scripts; cp -r '" SOURCE_ROOT "/scripts/action' scripts\n"
               "printf '#!/bin/sh\\ntouch ../used-apt' >scripts/install-packages\n"
               "chmod +x scripts/install-packages ../release/top/bin/benchbot\n"
               "assets=$ROOT/octo/benchbot/releases/download/v1.2.3; mkdir -p \"$assets\"\n"
               "tar -czf \"$assets/benchbot-1.2.3-linux-$(uname -m).tar.gz\" -C ../release top\n"
               "scripts/action/checksums \"$assets\"");
    g_autofree char *server = g_strconcat("file://", sandbox->root, NULL);
    sandbox_setenv(sandbox, "GITHUB_SERVER_URL", server);
    sandbox_setenv(sandbox, "ACTION_REPOSITORY", "octo/benchbot");
    sandbox_setenv(sandbox, "RUNNER_TEMP", sandbox->root);
    return sandbox;
}

TEST(a_release_is_used_only_when_it_is_intact_and_of_these_sources_and_starts)
{
    static const char works[] = "#!/bin/sh\necho released";
    static const char *const cases[][3] = {
        { works, "true", "released\n" },
        { works, "echo >> ../octo/benchbot/releases/download/v1.2.3/benchbot-1.2.3-linux-$(uname -m).tar.gz",
          "built\n" },
        { works, "touch bot/new.c", "built\n" },
        { works, "rm -r ../octo", "built\n" },
        { "#!/bin/sh\nexit 127", "true", "built\n" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Sandbox) sandbox = sandbox_with_release(cases[i][0]);
        sandbox_sh(sandbox, "%s && \"$(scripts/action/install)\"", cases[i][1]);
        assert_string_equal(sandbox->out, cases[i][2]);
        sandbox_expect(sandbox, i == 0, "test -e ../used-apt");
    }
}

TEST(every_input_and_output_is_documented_and_wired)
{
    g_autofree char *action = source_file_read("action.yml");
    g_autofree char *docs = source_file_read("docs/action.md");
    g_autofree char *written = source_file_read("bot/ci/outputs.c");
    g_auto(GStrv) parts = g_regex_split_simple("^(?:inputs|outputs|runs):$", action, G_REGEX_MULTILINE, 0);
    g_auto(GStrv) pages = g_regex_split_simple("^## (?:Inputs|Outputs)$", docs, G_REGEX_MULTILINE, 0);
    require(g_strv_length(parts) == 4 && g_strv_length(pages) == 3);
    enum { INPUTS = 1, OUTPUTS, STEPS };
    for (unsigned part = INPUTS; part <= OUTPUTS; part++) {
        g_auto(GStrv) pieces = g_regex_split_simple("^  ([a-z-]+):$", parts[part], G_REGEX_MULTILINE, 0);
        require(g_strv_length(pieces) > 10);
        for (char **name = pieces + 1; *name; name += 2) {
            g_autofree char *row = g_strdup_printf("\n| `%s` |", *name);
            g_autofree char *use = g_strdup_printf(part == INPUTS ? "${{ inputs.%s " : "{ \"%s\", ", *name);
            assert_contains(pages[part], row);
            assert_contains(part == INPUTS ? parts[STEPS] : written, use);
        }
    }
    assert_lacks(parts[INPUTS], "required:");
}

/* A machine with nothing installed, whose `apt-get update` fails. Commands see its programs with ON_BARE_MACHINE. */
#define ON_BARE_MACHINE "env PATH=$ROOT/bare "
static Sandbox *sandbox_with_bare_machine(void)
{
    Sandbox *sandbox = sandbox_new();
    sandbox_write(sandbox, "../bare/dpkg-query", "#!/bin/sh");
    sandbox_write(sandbox, "../bare/dpkg", "#!/bin/sh\nexit 1");
    sandbox_write(sandbox, "../bare/id", "#!/bin/sh\necho \"$USER_ID\"");
    sandbox_write(sandbox, "../bare/sudo", "#!/bin/sh\nexec \"$@\"");
    sandbox_write(sandbox, "../bare/apt-get",
                  "#!/bin/sh\ncase $* in *update) exit 100;; esac; echo \"$*\" >>\"$ROOT/installed\"");
    sandbox_sh(sandbox, "chmod +x ../bare/*; for name in sh bash env sed grep dirname true; do "
                        "ln -s $(which $name) ../bare; done");
    return sandbox;
}

TEST(the_action_installs_git_only_for_commands_that_need_it_although_the_update_fails)
{
    g_autoptr(Sandbox) sandbox = sandbox_with_bare_machine();
    sandbox_setenv(sandbox, "GITHUB_EVENT_NAME", "pull_request");
    const char *prepare = ON_BARE_MACHINE "'" SOURCE_ROOT "/scripts/action/prepare'";
    sandbox_sh(sandbox, "%s gate benchbot.yml && ! grep -s git ../installed", prepare);
    sandbox_sh(sandbox, "%s run benchbot.yml && grep 'install.* git$' ../installed", prepare);
}

TEST(the_workflow_installs_packages_as_root_or_with_sudo_and_else_names_them)
{
    g_autoptr(Sandbox) sandbox = sandbox_with_bare_machine();
    sandbox_sh(sandbox, "echo 'find_package(benchmark)' >CMakeLists.txt; ln -s sh ../bare/make\n"
                        "benchbot init --no-trial && "
                        "sed -n '/run: |/,/uses:/ { /uses:/q; /run:/!p }' .github/workflows/benchbot.yml >step");
    const char *step = ON_BARE_MACHINE "sh -e step",
               *missing = " git ca-certificates g++ ccache cmake libbenchmark-dev\n";
    sandbox_sh(sandbox, "USER_ID=1001 %s && cat ../installed && rm ../installed ../bare/sudo", step);
    assert_contains(sandbox->out, missing);
    sandbox_sh(sandbox, "USER_ID=0 %s && cat ../installed", step);
    assert_contains(sandbox->out, missing);
    sandbox_expect(sandbox, 1, "USER_ID=1001 %s", step);
    assert_contains(sandbox->out, "neither root nor sudo");
    assert_contains(sandbox->out, missing);
}

TEST(files_that_were_checked_out_without_git_become_a_clone_that_holds_no_token)
{
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "benchbot.yml", "");
    sandbox_write(sandbox, "not-exported", "");
    sandbox_write(sandbox, "edited", "");
    sandbox_commit(sandbox, "first");
    sandbox_sh(
        sandbox,
        "set -e; export GITHUB_SHA=$(git rev-parse HEAD); mv .git ../origin; rm not-exported\n"
        "echo later >edited; GITHUB_EVENT_NAME=push GITHUB_SERVER_URL=file://$ROOT "
        "GITHUB_REPOSITORY=origin GITHUB_TOKEN=made-up '" SOURCE_ROOT "/scripts/action/prepare' "
        "run benchbot.yml\n"
        "test $(git rev-parse HEAD) = $GITHUB_SHA; git status --short; grep -ri -e basic -e made-up .git/config || true");
    assert_string_equal(sandbox->out, " M edited\n");
}

#define RELEASE_TOKEN "ghp_release_token_0123456789"
#define RELEASES "/repos/octo/benchbot/releases/"

/* As on GitHub, the API redirects to another host, which refuses a token. */
typedef struct {
    HttpServer *api, *storage;
    char *archive_name;
    char *files[2]; /* by their assets' ids */
} PrivateRelease;

static Reply serve_api(ServedRequest *request, void *context)
{
    const PrivateRelease *release = context;
    bool may_read = strstr(request->head, "Authorization: Bearer " RELEASE_TOKEN "\r\n");
    Reply reply = { .status = 404 };
    if (may_read && g_str_equal(request->target, RELEASES "tags/v1.2.3"))
        reply = (Reply){ 200, .body = g_strdup_printf("{\"id\": 9, \"name\": \"SHA256SUMS\", \"assets\": [{\"id\": 0, "
                                                      "\"name\": \"SHA256SUMS\"}, {\"uploader\": {\"id\": 8}, "
                                                      "\"name\": \"%s\", \"id\": 1}]}",
                                                      release->archive_name) };
    else if (may_read && g_str_has_prefix(request->target, RELEASES "assets/") &&
             strstr(request->head, "Accept: application/octet-stream"))
        reply = (Reply){ 302, .headers = g_strdup_printf("Location: http://localhost%s%s\r\n",
                                                         strrchr(http_server_url(release->storage), ':'),
                                                         strrchr(request->target, '/')) };
    served_request_free(request);
    return reply;
}

static Reply serve_storage(ServedRequest *request, void *context)
{
    const PrivateRelease *release = context;
    Reply reply = { strstr(request->head, RELEASE_TOKEN) ? 400 : 200,
                    .body = g_strdup(release->files[g_str_equal(request->target, "/1")]) };
    served_request_free(request);
    return reply;
}

TEST(a_private_release_comes_through_the_api_and_its_token_goes_nowhere_else)
{
    g_autoptr(Sandbox) sandbox = sandbox_with_release("#!/bin/sh\necho released");
    /* The test's server sends only text, so a stand-in for tar decodes the archive. */
    sandbox_write(sandbox, "../spies/tar", "#!/bin/sh\nbase64 -d \"$3\" | /bin/tar -xz -C \"$5\" \"$6\"");
    sandbox_write(sandbox, "../spies/curl",
                  "#!/bin/sh\n{ echo \"$*\"; env; } >>\"$ROOT/seen\"; PATH=${PATH#*:} exec curl \"$@\"");
    sandbox_sh(sandbox, "set -e; chmod +x ../spies/*; mv ../octo/benchbot/releases/download/v1.2.3 ../assets\n"
                        "name=$(cd ../assets; ls *.gz); base64 ../assets/$name >../text; cp ../text ../assets/$name\n"
                        "scripts/action/checksums ../assets; printf %%s $name");
    PrivateRelease release = { .archive_name = g_strdup(sandbox->out),
                               .files = { sandbox_read(sandbox, "../assets/SHA256SUMS"),
                                          sandbox_read(sandbox, "../text") } };
    release.storage = http_server_new(serve_storage, &release);
    release.api = http_server_new(serve_api, &release);
    sandbox_setenv(sandbox, "GITHUB_API_URL", http_server_url(release.api));
    sandbox_setenv(sandbox, "GITHUB_SERVER_URL", http_server_url(release.api));

    const char *install = "rm -rf ../benchbot-*; \"$(PATH=$ROOT/spies:$PATH scripts/action/install)\"";
    sandbox_setenv(sandbox, "GITHUB_TOKEN", RELEASE_TOKEN);
    sandbox_sh(sandbox, "%s", install);
    assert_string_equal(sandbox->out, "released\n");
    assert_string_equal(sandbox->err, "");
    g_autofree char *seen = sandbox_read(sandbox, "../seen");
    assert_contains(seen, RELEASES "assets/1");
    assert_lacks(seen, RELEASE_TOKEN);

    sandbox_setenv(sandbox, "GITHUB_TOKEN", "ghs_of_another_repository");
    sandbox_sh(sandbox, "%s", install);
    assert_string_equal(sandbox->out, "built\n");
    assert_contains(sandbox->err, "'release-token'");

    http_server_free(release.api);
    http_server_free(release.storage);
    g_free(release.archive_name);
    g_free(release.files[0]);
    g_free(release.files[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_event_and_input_becomes_its_options),
        cmocka_unit_test(args_are_split_but_never_expanded),
        cmocka_unit_test(a_release_is_used_only_when_it_is_intact_and_of_these_sources_and_starts),
        cmocka_unit_test(every_input_and_output_is_documented_and_wired),
        cmocka_unit_test(the_action_installs_git_only_for_commands_that_need_it_although_the_update_fails),
        cmocka_unit_test(the_workflow_installs_packages_as_root_or_with_sudo_and_else_names_them),
        cmocka_unit_test(files_that_were_checked_out_without_git_become_a_clone_that_holds_no_token),
        cmocka_unit_test(a_private_release_comes_through_the_api_and_its_token_goes_nowhere_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
