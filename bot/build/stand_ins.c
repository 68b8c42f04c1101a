#include "bot/build/stand_ins.h"

#include "bot/process/folders.h"

#define COMPILERS "^((\\w+-)+gnu\\w*-|musl-)?(cc|c\\+\\+|gcc|g\\+\\+|clang|clang\\+\\+|gfortran)(-[\\d.]+)?$"

void stand_in_write(const char *path, const char *script)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        g_file_set_contents_full(path, script, -1, G_FILE_SET_CONTENTS_NONE, 0755, NULL);
}

/* Only for those that exist, so that a build finds the same compilers as without them. */
static void write_all(const char *folder, const char *search_path, const char *script, const char *others)
{
    g_autofree char *pattern = g_strjoin("|", COMPILERS, others, NULL);
    g_autoptr(GRegex) wanted = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) places = g_strsplit(search_path, ":", -1);
    for (char **place = places; *place; place++) {
        g_auto(GStrv) names = folder_names(*place);
        for (char **name = names; *name; name++) {
            g_autofree char *path = g_build_filename(folder, *name, NULL);
            if (g_regex_match(wanted, *name, 0, NULL))
                stand_in_write(path, script);
        }
    }
}

char **stand_ins_add(char **env, const char *folder, const char *script, const char *others)
{
    const char *search_path = g_environ_getenv(env, "PATH");
    search_path = search_path ? search_path : "/usr/bin:/bin";
    if (!g_file_test(folder, G_FILE_TEST_EXISTS) && g_mkdir_with_parents(folder, 0700) == 0)
        write_all(folder, search_path, script, others);
    g_autofree char *path = g_strconcat(folder, ":", search_path, NULL);
    return g_environ_setenv(env, "PATH", path, true);
}
