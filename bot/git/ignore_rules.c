#include "bot/git/ignore_rules.h"

#include <fnmatch.h>
#include <string.h>

#include "bot/git/settings.h"

typedef struct {
    char **parts; /* a glob for each part of a path, or "**" for any number of parts */
    bool is_negated;
    bool wants_folder;
} Rule;

struct IgnoreRules {
    char *root;
    GHashTable *of_folder; /* from a folder's path, which is empty or ends in a slash, to its Rules */
};

static void rule_clear(void *rule)
{
    g_strfreev(((Rule *)rule)->parts);
}

static void add_rule(GArray *rules, const char *text)
{
    Rule rule = { .is_negated = *text == '!', .wants_folder = g_str_has_suffix(text, "/") };
    g_autofree char *glob = g_strndup(text + rule.is_negated, strlen(text) - rule.is_negated - rule.wants_folder);
    /* Without a slash it matches at any depth. At its end, "**" stands for at least one part. */
    bool is_open = g_str_equal(glob, "**") || g_str_has_suffix(glob, "/**");
    g_autofree char *whole =
        g_strconcat(strchr(glob, '/') ? "" : "**/", glob + (*glob == '/'), is_open ? "/*" : "", NULL);
    rule.parts = g_strsplit(whole, "/", -1);
    g_array_append_val(rules, rule);
}

static void add_file(GArray *rules, const char *path)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return;
    g_auto(GStrv) lines =
        g_strsplit(text + (g_str_has_prefix(text, byte_order_mark) ? strlen(byte_order_mark) : 0), "\n", -1);
    for (char **line = lines; *line; line++) {
        size_t length = strlen(*line) - (g_str_has_suffix(*line, "\r") ? 1 : 0);
        while (length > 0 && (*line)[length - 1] == ' ' && (length == 1 || (*line)[length - 2] != '\\'))
            length--;
        (*line)[length] = '\0';
        if (length > 0 && **line != '#')
            add_rule(rules, *line);
    }
}

/* Takes `folder`. */
static GArray *add_folder(IgnoreRules *rules, char *folder, const char *const *files_before)
{
    GArray *own = g_array_new(false, false, sizeof(Rule));
    g_array_set_clear_func(own, rule_clear);
    for (; files_before && *files_before; files_before++)
        add_file(own, *files_before);
    g_autofree char *path = g_build_filename(rules->root, folder, ".gitignore", NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        add_file(own, path);
    g_hash_table_insert(rules->of_folder, folder, own);
    return own;
}

IgnoreRules *ignore_rules_new(git_repository *repository)
{
    IgnoreRules *rules = g_new(IgnoreRules, 1);
    *rules = (IgnoreRules){ g_strdup(git_repository_workdir(repository)),
                            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref) };
    g_autofree char *users = settings_get_path(repository, "core.excludesfile", "ignore");
    g_autofree char *clones = g_build_filename(git_repository_commondir(repository), "info", "exclude", NULL);
    add_folder(rules, g_strdup(""), (const char *[]){ users, clones, NULL });
    return rules;
}

void ignore_rules_free(IgnoreRules *rules)
{
    if (!rules)
        return;
    g_free(rules->root);
    g_hash_table_unref(rules->of_folder);
    g_free(rules);
}

/* Only the latest "**" is ever tried again, which keeps the time from growing with their number. */
static bool parts_match(char *const *globs, char *const *names)
{
    char *const *retry_globs = NULL, *const *retry_names = NULL;
    while (*names) {
        if (g_strcmp0(*globs, "**") == 0) {
            retry_globs = ++globs;
            retry_names = names;
        } else if (*globs && fnmatch(*globs, *names, 0) == 0) {
            globs++;
            names++;
        } else if (retry_globs) {
            globs = retry_globs;
            names = ++retry_names;
        } else {
            return false;
        }
    }
    return !*globs;
}

/* The last rule that matches decides, and a deeper folder's rules come later. */
static bool last_rule_excludes(IgnoreRules *rules, const char *path, bool is_folder)
{
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    bool excludes = false;
    size_t folder_length = 0;
    for (char **below = names; *below; folder_length += strlen(*below++) + 1) {
        g_autofree char *folder = g_strndup(path, folder_length);
        const GArray *own = g_hash_table_lookup(rules->of_folder, folder);
        own = own ? own : add_folder(rules, g_steal_pointer(&folder), NULL);
        for (unsigned i = 0; i < own->len; i++) {
            const Rule *rule = &g_array_index(own, Rule, i);
            if ((is_folder || !rule->wants_folder) && parts_match(rule->parts, below))
                excludes = !rule->is_negated;
        }
    }
    return excludes;
}

bool ignore_rules_exclude(IgnoreRules *rules, const char *path, bool is_folder)
{
    const char *slash = strrchr(path, '/');
    g_autofree char *parent = slash ? g_strndup(path, (size_t)(slash - path)) : NULL;
    return (parent && ignore_rules_exclude(rules, parent, true)) || last_rule_excludes(rules, path, is_folder);
}
