#include "bot/git/git_program.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "bot/error.h"
#include "bot/process/environment.h"
#include "report/util/text.h"

enum { TIMEOUT_S = 30 * 60 };

struct GitProgram {
    char *directory;
    char **start; /* the words before the arguments */
    char **env;
};

/* git stops at a gap in its numbered settings, and one that held a token has been withheld. */
static void fill_withheld_settings(GitProgram *git)
{
    for (unsigned i = 0;; i++) {
        g_autofree char *key = g_strdup_printf("GIT_CONFIG_KEY_%u", i);
        g_autofree char *value = g_strdup_printf("GIT_CONFIG_VALUE_%u", i);
        if (!g_getenv(key))
            return;
        if (!g_environ_getenv(git->env, key) || !g_environ_getenv(git->env, value)) {
            git_program_setenv(git, key, "benchbot.withheld");
            git_program_setenv(git, value, "");
        }
    }
}

GitProgram *git_program_new(const char *git_dir, const char *directory)
{
    GitProgram *git = g_new0(GitProgram, 1);
    git->directory = g_canonicalize_filename(directory, NULL);
    git->env = environment_new(git->directory, NULL);
    git->env = g_environ_unsetenv(g_environ_unsetenv(git->env, "GIT_CONFIG"), "GIT_LITERAL_PATHSPECS");
    fill_withheld_settings(git);
    if (git_dir) {
        git_program_setenv(git, "GIT_DIR", git_dir);
        git_program_setenv(git, "GIT_WORK_TREE", git->directory);
    }
    git_program_setenv(git, "GIT_OPTIONAL_LOCKS", "0");
    git_program_setenv(git, "GIT_TERMINAL_PROMPT", "0");
    git_program_setenv(git, "LANGUAGE", "en");
    strv_append(&git->start, "git");
    git_program_set(git, "core.hooksPath", "/dev/null");
    git_program_set(git, "core.fsmonitor", "");
    git_program_set(git, "gc.auto", "0");
    git_program_set(git, "maintenance.auto", "false");
    return git;
}

void git_program_free(GitProgram *git)
{
    if (!git)
        return;
    g_free(git->directory);
    g_strfreev(git->start);
    g_strfreev(git->env);
    g_free(git);
}

void git_program_set(GitProgram *git, const char *key, const char *value)
{
    g_autofree char *setting = g_strconcat(key, "=", value, NULL);
    strv_append(&git->start, "-c");
    strv_append(&git->start, setting);
}

void git_program_setenv(GitProgram *git, const char *name, const char *value)
{
    git->env = g_environ_setenv(git->env, name, value, true);
}

void git_program_add_variables(GitProgram *git, char **variables)
{
    git->env = environment_add(git->env, variables);
}

char *git_program_complaint(const char *output)
{
    g_autoptr(GString) text = g_string_new(output);
    text_clean(text);
    g_autoptr(GRegex) noise =
        g_regex_new("^(hint:.*|To \\S+$|error: failed to push.*|fatal: |error: )", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GRegex) blanks = g_regex_new("\\s+", 0, 0, NULL);
    g_autofree char *essential = g_regex_replace_literal(noise, text->str, -1, 0, "", 0, NULL);
    g_autofree char *line = g_regex_replace_literal(blanks, essential, -1, 0, " ", 0, NULL);
    return g_strdup(*g_strstrip(line) ? line : "git gave no reason");
}

static char **command_line(const GitProgram *git, const char *const *arguments)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)git->start);
    g_strv_builder_addv(builder, (const char **)arguments);
    return g_strv_builder_end(builder);
}

static void write_to_and_end_with_parent(void *descriptor)
{
    dup2(*(int *)descriptor, STDOUT_FILENO);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

/* The output goes through a file, since GLib would not tell its length. */
static GString *read_answer(const GitProgram *git, const char *const *arguments, GError **error)
{
    g_auto(GStrv) argv = command_line(git, arguments);
    g_autofree char *complained = NULL;
    int out = memfd_create("answer", MFD_CLOEXEC), status = 0;
    bool ran = g_spawn_sync(git->directory, argv, git->env, G_SPAWN_SEARCH_PATH, write_to_and_end_with_parent, &out,
                            NULL, &complained, &status, error);
    g_autoptr(GMappedFile) answer = ran ? g_mapped_file_new_from_fd(out, false, error) : NULL;
    close(out);
    if (!answer) {
        g_prefix_error(error, "the git program is needed; install it: ");
        return NULL;
    }
    if (g_spawn_check_wait_status(status, NULL))
        return g_string_new_len(g_mapped_file_get_contents(answer), (gssize)g_mapped_file_get_length(answer));
    g_autofree char *complaint = git_program_complaint(complained);
    job_error(error, "%s", complaint);
    return NULL;
}

char *git_program_ask(const GitProgram *git, const char *const *arguments, GError **error)
{
    GString *answer = read_answer(git, arguments, error);
    if (answer && g_str_has_suffix(answer->str, "\n"))
        g_string_truncate(answer, answer->len - 1);
    return answer ? g_string_free(answer, false) : NULL;
}

char **git_program_list(const GitProgram *git, const char *const *arguments, GError **error)
{
    g_autoptr(GString) answer = read_answer(git, arguments, error);
    if (!answer)
        return NULL;
    g_autoptr(GStrvBuilder) records = g_strv_builder_new();
    for (size_t at = 0; at < answer->len; at += strlen(answer->str + at) + 1)
        g_strv_builder_add(records, answer->str + at);
    return g_strv_builder_end(records);
}

void git_programs_run(GitProgram *const *gits, const char *const *const *arguments, ChildResult *results,
                      unsigned count)
{
    ChildSpec specs[MAX_CHILDREN] = { 0 };
    for (unsigned i = 0; i < count; i++)
        specs[i] = (ChildSpec){ (const char *const *)command_line(gits[i], arguments[i]), gits[i]->directory,
                                gits[i]->env, TIMEOUT_S, .keep_stdout = true };
    children_run(specs, results, count);
    for (unsigned i = 0; i < count; i++)
        g_strfreev((char **)specs[i].argv);
}

bool git_program_succeeded(const ChildResult *result, GError **error)
{
    if (!result->failure)
        return true;
    if (!result->exited || !*result->tail)
        return job_error(error, "git %s", result->failure);
    g_autofree char *complaint = git_program_complaint(result->tail);
    return job_error(error, "%s", complaint);
}

GString *git_program_run(const GitProgram *git, const char *const *arguments, GError **error)
{
    g_auto(ChildResult) result = { 0 };
    git_programs_run((GitProgram *const *)&git, &arguments, &result, 1);
    return git_program_succeeded(&result, error) ? g_steal_pointer(&result.out) : NULL;
}

bool git_program_do(const GitProgram *git, const char *const *arguments, GError **error)
{
    g_autoptr(GString) out = git_program_run(git, arguments, error);
    return out != NULL;
}
