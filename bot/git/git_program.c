#include "bot/git/git_program.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bot/error.h"
#include "bot/process/environment.h"
#include "bot/process/interrupt.h"
#include "report/util/limits.h"
#include "report/util/text.h"

enum { TIMEOUT_S = 30 * 60, COMPLAINT_BYTES = 3000, WAIT_STEP_US = 1000 };

/* What follows an interrupt, such as saving the report, still has quick questions to ask. */
enum { INTERRUPTED_TIMEOUT_S = 1 };

struct GitProgram {
    char *directory;
    char **settings; /* the arguments that come first */
    char **env;
    bool is_held; /* in a session of its own */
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

static GitProgram *create(const char *git_dir, const char *directory, char **env)
{
    /* Inside a git hook most of these name parts of the user's repository. */
    static const char *const inherited[] = { "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_CONFIG",
                                             "GIT_LITERAL_PATHSPECS" };
    GitProgram *git = g_new(GitProgram, 1);
    *git = (GitProgram){ g_strdup(directory), .env = env };
    for (size_t i = 0; i < G_N_ELEMENTS(inherited); i++)
        git->env = g_environ_unsetenv(git->env, inherited[i]);
    if (git_dir)
        git_program_setenv(git, "GIT_DIR", git_dir);
    git_program_setenv(git, "GIT_OPTIONAL_LOCKS", "0");
    git_program_setenv(git, "LANGUAGE", "en");
    git_program_set(git, "core.hooksPath", "/dev/null");
    git_program_set(git, "core.fsmonitor", "");
    git_program_set(git, "gc.auto", "0");
    git_program_set(git, "maintenance.auto", "false");
    return git;
}

GitProgram *git_program_new(const char *git_dir, const char *directory)
{
    g_autofree char *absolute = g_canonicalize_filename(directory, NULL);
    GitProgram *git = create(git_dir, absolute, environment_new(absolute, NULL));
    git->is_held = true;
    fill_withheld_settings(git);
    if (git_dir)
        git_program_setenv(git, "GIT_WORK_TREE", absolute);
    git_program_setenv(git, "GIT_TERMINAL_PROMPT", "0");
    return git;
}

GitProgram *git_program_new_as_user(const char *git_dir, const char *directory)
{
    GitProgram *git = create(git_dir, directory, g_get_environ());
    git_program_setenv(git, "LC_ALL", "C");
    return git;
}

void git_program_free(GitProgram *git)
{
    if (!git)
        return;
    g_free(git->directory);
    g_strfreev(git->settings);
    g_strfreev(git->env);
    g_free(git);
}

void git_program_set(GitProgram *git, const char *key, const char *value)
{
    g_autofree char *setting = g_strconcat(key, "=", value, NULL);
    strv_append(&git->settings, "-c");
    strv_append(&git->settings, setting);
}

void git_program_setenv(GitProgram *git, const char *name, const char *value)
{
    git->env = g_environ_setenv(git->env, name, value, true);
}

void git_program_add_variables(GitProgram *git, char **variables)
{
    git->env = environment_add(git->env, variables);
}

/* As one line, without git's advice, and without the user names of addresses, which may be tokens. */
static char *essence_of(const char *complaints)
{
    g_autoptr(GRegex) noise = g_regex_new(
        "^(hint:.*|To \\S+$|error: failed to push.*|fatal: |error: )|(?<=://)[^/\\s]*@", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GRegex) blanks = g_regex_new("\\s+", 0, 0, NULL);
    g_autofree char *essential = g_regex_replace_literal(noise, complaints, -1, 0, "", 0, NULL);
    g_autofree char *line = g_regex_replace_literal(blanks, essential, -1, 0, " ", 0, NULL);
    return g_strdup(*g_strstrip(line) ? line : "git failed, and gave no reason");
}

static void prepare_child(void *is_held)
{
    if (is_held)
        setsid();
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static bool start(const GitProgram *git, const char *const *arguments, int out, int err, GPid *pid, GError **error)
{
    g_autofree char *program = g_find_program_in_path("git");
    if (!program)
        return job_error(error, "the git program is not installed");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    /* The signal at our death reaches one process, so a shell passes it on to git and its filters. */
    if (git->is_held)
        g_strv_builder_add_many(builder, "/bin/sh", "-c", "trap 'kill -KILL 0' TERM; \"$@\" & wait $!", "sh", NULL);
    g_strv_builder_add(builder, program);
    g_strv_builder_addv(builder, (const char **)git->settings);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    return g_spawn_async_with_fds(git->directory, argv, git->env, G_SPAWN_DO_NOT_REAP_CHILD, prepare_child,
                                  GINT_TO_POINTER(git->is_held), pid, -1, out, err, error);
}

static off_t size_of(int file)
{
    struct stat status;
    return fstat(file, &status) == 0 ? status.st_size : 0;
}

/* Why it must not go on; NULL when it may. */
static const char *reason_to_stop(gint64 start_us, int out, int err)
{
    gint64 elapsed_s = (g_get_monotonic_time() - start_us) / G_USEC_PER_SEC;
    if (interrupt_pending() && elapsed_s >= INTERRUPTED_TIMEOUT_S)
        return "was interrupted";
    if (size_of(out) + size_of(err) >= (off_t)LIMIT_INPUT_MIB << 20)
        return "printed too much";
    return elapsed_s >= TIMEOUT_S ? "timed out" : NULL;
}

/* Leaves it to be reaped, so that its id stays that of its group. */
static bool is_running(GPid pid)
{
    siginfo_t ended = { 0 };
    return waitid(P_PID, (id_t)pid, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0;
}

static bool wait_for(const GitProgram *git, GPid pid, int out, int err, int *status, GError **error)
{
    const char *stopped = NULL;
    if (git->is_held) {
        for (gint64 start_us = g_get_monotonic_time(); !stopped && is_running(pid); g_usleep(WAIT_STEP_US))
            stopped = reason_to_stop(start_us, out, err);
        kill(-pid, SIGKILL);
    }
    while (waitpid(pid, status, 0) < 0 && errno == EINTR)
        continue;
    return !stopped || job_error(error, "git %s", stopped);
}

static GString *read_from(int file, off_t offset)
{
    GString *text = g_string_set_size(g_string_new(NULL), (size_t)(size_of(file) - offset));
    ssize_t length = pread(file, text->str, text->len, offset);
    return g_string_truncate(text, (size_t)MAX(length, 0));
}

/* Whole lines, so that no secret is cut in two before it can be recognised. */
static char *last_lines(int file)
{
    off_t offset = MAX(size_of(file) - COMPLAINT_BYTES, 0);
    g_autoptr(GString) text = read_from(file, offset);
    text_clean(text);
    return g_strdup(text->str + (offset > 0 ? strcspn(text->str, "\n") : 0));
}

GString *git_program_run(const GitProgram *git, const char *const *arguments, char **complaints, GError **error)
{
    /* Files, since a pipe stays open for as long as a daemon of ssh's or git's has it. */
    int out = memfd_create("out", MFD_CLOEXEC), err = memfd_create("err", MFD_CLOEXEC), status = -1;
    GPid pid = 0;
    bool ran = start(git, arguments, out, err, &pid, error) && wait_for(git, pid, out, err, &status, error);
    GString *answer = ran && status == 0 ? read_from(out, 0) : NULL;
    g_autofree char *said = last_lines(err);
    close(out);
    close(err);
    if (ran && !answer) {
        g_autofree char *essence = essence_of(said);
        job_error(error, "%s", essence);
    }
    if (complaints)
        *complaints = g_steal_pointer(&said);
    return answer;
}

bool git_program_do(const GitProgram *git, const char *const *arguments, GError **error)
{
    g_autoptr(GString) answer = git_program_run(git, arguments, NULL, error);
    return answer != NULL;
}

char *git_program_ask(const GitProgram *git, const char *const *arguments, GError **error)
{
    GString *answer = git_program_run(git, arguments, NULL, error);
    if (answer && g_str_has_suffix(answer->str, "\n"))
        g_string_truncate(answer, answer->len - 1);
    return answer ? g_string_free(answer, false) : NULL;
}

char **git_program_list(const GitProgram *git, const char *const *arguments, GError **error)
{
    g_autoptr(GString) answer = git_program_run(git, arguments, NULL, error);
    if (!answer)
        return NULL;
    g_autoptr(GStrvBuilder) records = g_strv_builder_new();
    for (size_t at = 0; at < answer->len; at += strlen(answer->str + at) + 1)
        g_strv_builder_add(records, answer->str + at);
    return g_strv_builder_end(records);
}
