#include "bot/build/build_inputs.h"

#include <string.h>

#include "bot/process/environment.h"
#include "bot/process/folders.h"
#include "report/util/text.h"

/* The runner's, systemd's, a container's and a terminal's. */
#define RUN_VARIABLES                                                                                                  \
    "^(GITHUB_|RUNNER_|STATS_|MEMORY_PRESSURE_|BENCHBOT_CACHE_|SSH_|XDG_SESSION_|TERM|TMUX)|"                          \
    "^(_|SHLVL|HOSTNAME|INVOCATION_ID|JOURNAL_STREAM|SYSTEMD_EXEC_PID|WINDOWID|LINES|COLUMNS)="

/* What -march=native goes by, on x86 and on Arm. */
#define PROCESSOR_LINES "^(vendor_id|cpu family|model|cache size|flags|Features|CPU (implementer|part)).*"

static void add_bytes(GChecksum *sum, const void *bytes, size_t size)
{
    g_checksum_update(sum, (const guchar *)&size, sizeof size);
    g_checksum_update(sum, size > 0 ? bytes : "", (gssize)size);
}

static void add_text(GChecksum *sum, const char *text)
{
    add_bytes(sum, text, text ? strlen(text) : 0);
}

static void add_texts(GChecksum *sum, char **texts)
{
    for (; texts && *texts; texts++)
        add_text(sum, *texts);
    add_text(sum, NULL);
}

static void add_file(GChecksum *sum, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
    size_t size = 0;
    g_file_get_contents(path, &text, &size, NULL);
    add_bytes(sum, text, size);
}

static void add_processor(GChecksum *sum)
{
    g_autofree char *info = NULL;
    g_autoptr(GRegex) line = g_regex_new(PROCESSOR_LINES, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_file_get_contents("/proc/cpuinfo", &info, NULL, NULL))
        return;
    for (g_regex_match(line, info, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *text = g_match_info_fetch(match, 0);
        add_text(sum, text);
    }
}

/* Only a regular file at an absolute path counts, and only with all those bits of its mode. */
static void add_file_state(GChecksum *sum, const char *path, mode_t permissions)
{
    struct stat status;
    if (*path != '/' || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        (status.st_mode & permissions) != permissions)
        return;
    add_text(sum, path);
    add_bytes(sum, (gint64[]){ status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec }, sizeof(gint64[3]));
}

/* All that are on PATH, and those that a variable such as CC names. */
static void add_programs(GChecksum *sum, char **env)
{
    for (char **variable = env; *variable; variable++) {
        g_auto(GStrv) words = g_strsplit_set(*variable, "=: ", -1);
        for (char **word = words; *word; word++) {
            add_file_state(sum, *word, S_IXUSR);
            g_auto(GStrv) names = g_str_equal(words[0], "PATH") && **word == '/' ? folder_names(*word) : NULL;
            for (char **name = names; name && *name; name++) {
                g_autofree char *path = g_build_filename(*word, *name, NULL);
                add_file_state(sum, path, S_IXUSR);
            }
        }
    }
}

/* Libraries and headers change without any program, and so does the toolchain behind rustup's. */
static void add_packages(GChecksum *sum, char **env)
{
    add_file(sum, "/var/lib/dpkg", "status");
    add_file(sum, "/var/lib/rpm", "rpmdb.sqlite");
    add_file(sum, "/etc", "ld.so.cache");
    const char *named = g_environ_getenv(env, "RUSTUP_HOME");
    g_autofree char *rustup = named ? g_strdup(named) : g_build_filename(g_get_home_dir(), ".rustup", NULL);
    g_autofree char *versions = g_build_filename(rustup, "update-hashes", NULL);
    add_file(sum, rustup, "settings.toml");
    g_auto(GStrv) toolchains = folder_names(versions);
    for (char **toolchain = toolchains; *toolchain; toolchain++)
        add_file(sum, versions, *toolchain);
}

static gboolean expand_variable(const GMatchInfo *match, GString *text, void *env)
{
    g_autofree char *name = g_match_info_fetch(match, 1);
    const char *value = g_environ_getenv(env, name && *name ? name : "HOME");
    g_string_append(text, value ? value : "");
    return false;
}

/* With the files outside the checkout that it names, such as a script or a toolchain file, unless it only writes them.
 */
static void add_command(GChecksum *sum, const char *command, char **env)
{
    g_autoptr(GRegex) variable = g_regex_new("\\$\\{?(\\w+)\\}?|~(?=/)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) unread = g_regex_new(">\\s*[^\\s;&|]+|[\"']", G_REGEX_RAW, 0, NULL);
    g_autofree char *read = g_regex_replace_literal(unread, command ? command : "", -1, 0, "", 0, NULL);
    g_autofree char *expanded = g_regex_replace_eval(variable, read, -1, 0, 0, expand_variable, env, NULL);
    g_auto(GStrv) words = g_strsplit_set(expanded, " \t\n;&|()<=", -1);
    add_text(sum, command);
    for (char **word = words; *word; word++)
        add_file_state(sum, *word, 0);
}

/* Sorted, and without those of the run. */
static char **lasting_variables(char **env)
{
    g_autoptr(GRegex) of_the_run = g_regex_new(RUN_VARIABLES, G_REGEX_RAW, 0, NULL);
    GPtrArray *lasting = g_ptr_array_new();
    for (char **variable = env; *variable; variable++)
        if (!g_regex_match(of_the_run, *variable, 0, NULL))
            g_ptr_array_add(lasting, g_strdup(*variable));
    g_ptr_array_sort(lasting, compare_texts);
    g_ptr_array_add(lasting, NULL);
    return (char **)g_ptr_array_free(lasting, false);
}

static bool has_match(const GRegex *pattern, GBytes *content)
{
    size_t size = 0;
    const char *bytes = g_bytes_get_data(content, &size);
    return size > 0 && g_regex_match_full(pattern, bytes, (gssize)MIN(size, G_MAXINT), 0, 0, NULL, NULL);
}

typedef struct {
    BuildInputs *inputs;
    GChecksum *sum;
    const GRegex *assembler_include, *cgo_import;
} SourceReading;

static bool add_source(const FolderEntry *entry, void *data)
{
    SourceReading *reading = data;
    mode_t mode = entry->status.st_mode;
    add_text(reading->sum, entry->relative);
    add_bytes(reading->sum, &mode, sizeof mode);
    if (g_str_equal(entry->name, ".git")) {
        g_ptr_array_add(reading->inputs->git_folders, g_strdup(entry->relative));
        add_file(reading->sum, entry->path, "HEAD");
        add_file(reading->sum, entry->path, "packed-refs");
        return false;
    }
    g_autoptr(GBytes) content = S_ISDIR(mode) ? NULL : file_content(entry->path, mode, NULL);
    if (content) {
        add_bytes(reading->sum, g_bytes_get_data(content, NULL), g_bytes_get_size(content));
        reading->inputs->has_assembler_includes |= has_match(reading->assembler_include, content);
        reading->inputs->has_cgo |= g_str_has_suffix(entry->name, ".go") && has_match(reading->cgo_import, content);
    }
    return true;
}

static void add_sources(GChecksum *sum, const char *root, BuildInputs *inputs)
{
    g_autoptr(GRegex) include = g_regex_new("\\.include(\\h|\\\\t)+\\\\?\"", G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GRegex) import = g_regex_new("^\\h*(import\\h*)?\"C\"", G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    folder_visit(root, add_source, &(SourceReading){ inputs, sum, include, import });
}

BuildInputs build_inputs_read(const char *root, const Config *config, const GPtrArray *suites, char **side_env)
{
    BuildInputs inputs = { .git_folders = g_ptr_array_new_with_free_func(g_free) };
    GChecksum *sums[INPUT_COUNT];
    for (BuildInput input = 0; input < INPUT_COUNT; input++)
        sums[input] = g_checksum_new(G_CHECKSUM_SHA256);

    g_auto(GStrv) whole_env = environment_add(environment_new(".", config->defaults->env), side_env);
    g_auto(GStrv) env = lasting_variables(whole_env);
    add_processor(sums[INPUT_MACHINE]);
    add_programs(sums[INPUT_MACHINE], env);
    add_packages(sums[INPUT_MACHINE], env);
    add_text(sums[INPUT_COMMANDS], BENCHBOT_VERSION); /* builds copy its hooks */
    add_command(sums[INPUT_COMMANDS], config->build, whole_env);
    add_command(sums[INPUT_COMMANDS], config->suite_builds, whole_env);
    add_texts(sums[INPUT_COMMANDS], config->defaults->env);
    add_texts(sums[INPUT_COMMANDS], config->keep);
    add_texts(sums[INPUT_VARIABLES], env);
    for (unsigned i = 0; i < suites->len; i++) {
        const Suite *suite = suites->pdata[i];
        add_text(sums[INPUT_SELECTION], suite->name);
        add_text(sums[INPUT_SELECTION], suite->build);
        add_texts(sums[INPUT_SELECTION], suite->env);
    }
    add_text(sums[INPUT_SELECTION], config->filter_text);
    add_sources(sums[INPUT_SOURCES], root, &inputs);

    for (BuildInput input = 0; input < INPUT_COUNT; input++) {
        inputs.digests[input] = g_strdup(g_checksum_get_string(sums[input]));
        g_checksum_free(sums[input]);
    }
    return inputs;
}

void build_inputs_clear(BuildInputs *inputs)
{
    for (BuildInput input = 0; input < INPUT_COUNT; input++)
        g_free(inputs->digests[input]);
    g_clear_pointer(&inputs->git_folders, g_ptr_array_unref);
}
