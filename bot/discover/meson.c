/* Meson projects. Each benchmark() is a suite, and so is each program that is named like one. */
#include <string.h>

#include "bot/discover/build_systems.h"
#include "bot/discover/probe.h"
#include "bot/discover/stand_ins.h"
#include "report/util/json.h"
#include "report/util/text.h"

#define BUILD ".benchbot/meson"
#define SET_UP "meson setup " BUILD " --buildtype=release"

enum { MOST_PROBES = 8 };

static cJSON *introspect(const Search *search, const char *what)
{
    g_autofree char *command = g_strconcat("meson introspect ", what, NULL);
    g_autoptr(GString) reply = search_ask(search, NULL, ".", command);
    return reply ? json_parse(reply->str, NULL) : NULL;
}

/* " -DNAME=true" for each of the project's own options that is off, and whose name matches. */
static char *switch_on(const Search *search, const char *pattern)
{
    g_autoptr(cJSON) all = introspect(search, "--buildoptions meson.build");
    GString *options = g_string_new(NULL);
    const cJSON *option = NULL;
    cJSON_ArrayForEach (option, all) {
        const char *name = json_string(option, "name");
        if (g_strcmp0(json_string(option, "section"), "user") != 0 || !name ||
            !g_regex_match_simple(pattern, name, G_REGEX_CASELESS, 0))
            continue;
        if (cJSON_IsFalse(json_member(option, "value")))
            g_string_append_printf(options, " -D%s=true", name);
        else if (g_strcmp0(json_string(option, "value"), "disabled") == 0)
            g_string_append_printf(options, " -D%s=enabled", name);
    }
    return g_string_free(g_string_append(options, search->options), false);
}

/* With each word that is a path in the copy made one from the root. NULL when the first is no program of its own. */
static char *command_of(const Search *search, const cJSON *words)
{
    g_autoptr(GString) command = g_string_new(NULL);
    const cJSON *word = NULL;
    cJSON_ArrayForEach (word, words) {
        const char *text = cJSON_GetStringValue(word), *own = search_own_path(search, text);
        if (!text || (command->len == 0 && !own) || !g_regex_match_simple("^[\\w.+/=,:-]+\\z", own ? own : text, 0, 0))
            return NULL;
        g_string_append_printf(command, "%s%s", command->len > 0 ? " " : "", own ? own : text);
    }
    return g_str_has_prefix(command->str, BUILD "/") ? g_strdup(command->str) : NULL;
}

static void try_command(Search *search, const char *set_up, const char *name, const char *command)
{
    size_t length = strcspn(command, " ");
    g_autofree char *build = g_strdup_printf(ALIGNED_FLAGS "%s\nninja -C " BUILD " %.*s", set_up,
                                             (int)(length - sizeof BUILD), command + sizeof BUILD);
    g_autofree char *word = g_strcanon(g_strdup(name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_", '-');
    Recipe recipe = { &meson_toolchain, ".", build };
    if (search_accepts_word(search, word) && search_build(search, &recipe, word))
        (command[length] ? probe_command : probe_program)(search, &recipe, word, command);
}

/* `words` is the member of each entry that lists its command. */
static void try_entries(Search *search, const char *set_up, const char *what, const char *words)
{
    g_autoptr(cJSON) entries = introspect(search, what);
    const cJSON *entry = NULL;
    unsigned probes = 0;
    cJSON_ArrayForEach (entry, entries) {
        const char *name = json_string(entry, "name"), *type = json_string(entry, "type");
        if (!name || (type && (!g_str_equal(type, "executable") || !is_benchmark_name(name) ||
                               json_string(entry, "subproject"))))
            continue;
        g_autofree char *command = command_of(search, json_member(entry, words));
        if (!command)
            texts_add(search->left_out, "%s: it is no plain call of a program that Meson builds", name);
        else if (probes++ < MOST_PROBES)
            try_command(search, set_up, name, command);
    }
}

void find_meson_suites(Search *search)
{
    if (!project_has(search->project, ".", "meson.build"))
        return;
    g_autofree char *options = switch_on(search, "^\\w*bench\\w*\\z"), *set_up = g_strconcat(SET_UP, options, NULL);
    if (!search_build(search, &(Recipe){ .folder = ".", .build = set_up }, "Meson's benchmarks"))
        return;
    try_entries(search, set_up, "--benchmarks " BUILD, "cmd");
    if (search->drafts->len == 0)
        try_entries(search, set_up, "--targets " BUILD, "filename");
}

void find_meson_stand_ins(Search *search)
{
    g_autoptr(GString) cleaned =
        project_has(search->project, ".", "meson.build") ? search_ask(search, NULL, ".", "rm -rf " BUILD) : NULL;
    if (!cleaned)
        return;
    g_autofree char *options = switch_on(search, "^(\\w+_)?test(s|ing)?\\z");
    g_autofree char *build = g_strconcat(SET_UP, options, "\nninja -C " BUILD, NULL);
    stand_in_programs(search, &(Recipe){ &meson_toolchain, ".", build }, "the project", BUILD,
                      "meson introspect --tests " BUILD);
}
