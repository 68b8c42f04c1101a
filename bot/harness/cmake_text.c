#include "bot/harness/cmake_text.h"

#include <string.h>

enum { MAX_MATCHES = 16 };

static bool contains(GPtrArray *names, const char *name)
{
    return g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL);
}

/* The first capture of every match in every CMake file, each once. */
static GPtrArray *capture_all(const Project *project, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_CASELESS, 0, NULL);
    GPtrArray *captures = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < project->files->len; i++) {
        const char *path = project->files->pdata[i];
        if (!g_str_has_suffix(path, "CMakeLists.txt") && !g_str_has_suffix(path, ".cmake"))
            continue;
        g_autofree char *text = project_read(project, path);
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
            g_autofree char *capture = g_match_info_fetch(match, 1);
            if (!contains(captures, capture))
                g_ptr_array_add(captures, g_steal_pointer(&capture));
        }
    }
    return captures;
}

static GPtrArray *keep_programs(const GPtrArray *targets, GPtrArray *programs, const char *name_pattern)
{
    GPtrArray *kept = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < targets->len && kept->len < MAX_MATCHES; i++) {
        const char *target = targets->pdata[i];
        if (contains(programs, target) && g_regex_match_simple(name_pattern, target, G_REGEX_CASELESS, 0))
            g_ptr_array_add(kept, g_strdup(target));
    }
    return kept;
}

GPtrArray *cmake_programs_linking(const Project *project, const char *library_pattern, bool *is_guess)
{
#define TARGET "\\s*\\(\\s*([A-Za-z_][A-Za-z0-9_.+-]*+)(?=\\s)"
#define LIKE_A_BENCHMARK "bench|perf"
    g_autofree char *linking =
        g_strconcat("^\\h*target_link_libraries" TARGET "[^)]*\\s(?:", library_pattern, ")[\\s)]", NULL);
    g_autoptr(GPtrArray) linked = capture_all(project, linking);
    g_autoptr(GPtrArray) programs = capture_all(project, "^\\h*add_executable" TARGET);
    const struct {
        const GPtrArray *targets;
        const char *name_pattern;
    } choices[] = { { linked, LIKE_A_BENCHMARK }, { linked, "" }, { programs, LIKE_A_BENCHMARK } };
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        g_autoptr(GPtrArray) kept = keep_programs(choices[i].targets, programs, choices[i].name_pattern);
        *is_guess = choices[i].targets != linked;
        if (kept->len > 0)
            return g_steal_pointer(&kept);
    }
    GPtrArray *guess = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(guess, g_strdup("bench"));
    return guess;
}

char *cmake_benchmark_options(const Project *project)
{
    g_autoptr(GPtrArray) names = capture_all(
        project, "^\\h*option\\s*\\(\\s*((?!(?:\\w*_)?(?:NO|SKIP|DISABLE)_)[A-Z0-9_]*BENCH(?:MARK)?(?:S|ES|ING)?)\\s");
    GString *options = g_string_new(NULL);
    for (unsigned i = 0; i < names->len; i++)
        g_string_append_printf(options, " -D%s=ON", (const char *)names->pdata[i]);
    return g_string_free(options, false);
}
