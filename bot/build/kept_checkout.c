#include "bot/build/kept_checkout.h"

#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bot/process/environment.h"
#include "bot/process/folders.h"

/* make and CMake notice a change in none of these. */
static const char *const variables[] = {
    "CC",     "CXX",   "FC",           "CFLAGS",          "CXXFLAGS",          "CPPFLAGS",        "FFLAGS", "LDFLAGS",
    "LDLIBS", "CPATH", "LIBRARY_PATH", "PKG_CONFIG_PATH", "CMAKE_PREFIX_PATH", "CMAKE_GENERATOR", NULL
};
static const char *const tools[] = { "cc", "c++", "gcc", "g++", "clang", "clang++", "ld", "python3", "node", NULL };

static void add_text(GChecksum *sum, const char *text)
{
    g_checksum_update(sum, (const guchar *)(text ? text : ""), (gssize)(text ? strlen(text) : 0) + 1);
}

static void add_tool(GChecksum *sum, const char *name)
{
    g_autofree char *path = name ? g_find_program_in_path(name) : NULL;
    struct stat status = { 0 };
    g_autofree char *version =
        path && stat(path, &status) == 0
            ? g_strdup_printf("%s %jd %jd", path, (intmax_t)status.st_size, (intmax_t)status.st_mtime)
            : NULL;
    add_text(sum, version);
}

static char *recipe_of(const Config *config, char **side_env)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    add_text(sum, config->build);
    add_text(sum, config->suite_builds);
    for (char **variable = config->defaults->env; variable && *variable; variable++)
        add_text(sum, *variable);
    for (char **variable = side_env; variable && *variable; variable++)
        add_text(sum, *variable);
    g_auto(GStrv) env = environment_add(environment_new("/", config->defaults->env), side_env);
    for (const char *const *name = variables; *name; name++)
        add_text(sum, g_environ_getenv(env, *name));
    for (const char *const *name = tools; *name; name++)
        add_tool(sum, *name);
    add_tool(sum, g_environ_getenv(env, "CC"));
    add_tool(sum, g_environ_getenv(env, "CXX"));
    return g_strdup(g_checksum_get_string(sum));
}

/* Python and some file systems keep whole seconds, and would take a file written in the last run's for unchanged. */
static void wait_for_later_second(const char *list)
{
    enum { CLOCK_SLACK_US = 20 * 1000 };
    struct stat status;
    gint64 now_us = g_get_real_time() - CLOCK_SLACK_US;
    gint64 wait_us = stat(list, &status) == 0 ? (status.st_mtime + 1) * G_USEC_PER_SEC - now_us : 0;
    if (wait_us > 0)
        g_usleep((gulong)MIN(wait_us, G_USEC_PER_SEC + CLOCK_SLACK_US));
}

/* The list holds the recipe and then each path, all ended by NULs. */
KeptCheckout *kept_checkout_open(const char *root, const Config *config, char **env, bool clean)
{
    KeptCheckout *kept = g_new(KeptCheckout, 1);
    *kept = (KeptCheckout){ g_strdup(root), recipe_of(config, env),
                            .sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
    g_autofree char *list = g_strconcat(root, ".list", NULL), *text = NULL;
    size_t length = 0;
    kept->has_old_products = !clean && g_file_get_contents(list, &text, &length, NULL) &&
                             g_str_equal(text, kept->recipe) && !g_file_test(root, G_FILE_TEST_IS_SYMLINK);
    for (size_t at = strlen(kept->recipe) + 1; kept->has_old_products && at < length; at += strlen(text + at) + 1) {
        g_autofree char *rooted = g_canonicalize_filename(text + at, "/");
        g_hash_table_add(kept->sources, g_strdup(rooted + 1));
    }
    if (kept->has_old_products)
        wait_for_later_second(list);
    unlink(list);
    return kept;
}

bool kept_checkout_update(KeptCheckout *kept, const char *fresh, bool clean, GError **error)
{
    kept->has_old_products &= !clean;
    if (!kept->has_old_products)
        folder_remove(kept->root);
    return folder_update(fresh, kept->root, kept->sources, error);
}

void kept_checkout_close(KeptCheckout *kept, bool is_sound)
{
    g_autoptr(GString) text = g_string_append_c(g_string_new(kept->recipe), '\0');
    g_autofree char **paths = (char **)g_hash_table_get_keys_as_array(kept->sources, NULL);
    for (char **path = paths; *path; path++)
        g_string_append_c(g_string_append(text, *path), '\0');
    g_autofree char *list = g_strconcat(kept->root, ".list", NULL);
    if (is_sound)
        g_file_set_contents_full(list, text->str, (gssize)text->len, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
    g_hash_table_unref(kept->sources);
    g_free(kept->recipe);
    g_free(kept->root);
    g_free(kept);
}
