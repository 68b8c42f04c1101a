#include "bot/explain/demangle.h"

#include <stdbool.h>
#include <string.h>

enum { NAMES_AT_ONCE = 200, LONGEST_WHOLE_NAME = 60 };

/* Long template arguments, and C++'s marks of its ABI, say little about where time went. */
static char *shortened(const char *name)
{
    g_autoptr(GRegex) clutter = g_regex_new(strlen(name) > LONGEST_WHOLE_NAME
                                                ? "\\[abi:\\w+]|__cxx11::|(?<=\\w)(?<!operator)(<(?:[^<>]++|(?1))*>)"
                                                : "\\[abi:\\w+]|__cxx11::",
                                            G_REGEX_RAW, 0, NULL);
    char *plain = g_regex_replace_literal(clutter, name, -1, 0, "", 0, NULL);
    return plain ? plain : g_strdup(name);
}

/* Replaces the names of those symbols with what c++filt makes of them. */
static void run_filter(char **symbols, unsigned count, GHashTable *names)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "c++filt", "--no-params", "--no-verbose", NULL);
    for (unsigned i = 0; i < count; i++)
        g_strv_builder_add(builder, g_hash_table_lookup(names, symbols[i]));
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autofree char *out = NULL;
    if (!g_spawn_sync(NULL, argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &out, NULL, NULL,
                      NULL))
        return;
    g_auto(GStrv) lines = g_strsplit(out, "\n", -1);
    for (unsigned i = 0; i < count && lines[i]; i++)
        g_hash_table_insert(names, g_strdup(symbols[i]), shortened(lines[i]));
}

void demangle_all(const GPtrArray *symbols, GHashTable *names)
{
    g_autoptr(GRegex) ending = g_regex_new(
        "(\\.(isra|constprop|part|cold|llvm|lto_priv|localalias|__uniq|abi)(\\.?\\d+)?)+$|@.*", G_REGEX_RAW, 0, NULL);
    /* The C library picks one of several versions of these for the processor. Go puts a package's whole path first. */
    g_autoptr(GRegex) version =
        g_regex_new("^__((?:mem|str|wcs|wmem)[a-z]+)_(?:ss+e|avx|evex|erms|generic|simd|sve).*|^[\\w.~%/-]+/(.*)",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) mangled = g_regex_new("^_[ZR][\\w.$]+\\z", G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    for (unsigned i = 0; i < symbols->len; i++) {
        if (g_hash_table_contains(names, symbols->pdata[i]))
            continue;
        g_autofree char *whole = g_regex_replace_literal(ending, symbols->pdata[i], -1, 0, "", 0, NULL);
        char *name = g_regex_replace(version, whole, -1, 0, "\\1\\2", 0, NULL);
        g_hash_table_insert(names, g_strdup(symbols->pdata[i]), name);
        if (g_regex_match(mangled, name, 0, NULL))
            g_ptr_array_add(pending, symbols->pdata[i]);
    }
    for (unsigned done = 0; done < pending->len; done += NAMES_AT_ONCE)
        run_filter((char **)pending->pdata + done, MIN(NAMES_AT_ONCE, pending->len - done), names);
}
