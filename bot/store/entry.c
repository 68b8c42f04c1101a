#include "bot/store/entry.h"

#include <stdio.h>
#include <string.h>

#include "report/util/error.h"
#include "report/util/text.h"

enum { LONGEST_FOLDER_NAME = 255 };

/* Percent-encodes all that a file system or git could take for more than a name: "..", ".git", "git~1", "a/b". */
static char *escape_name(const char *name)
{
    GString *escaped = g_string_new(NULL);
    for (const char *c = name; *c; c++) {
        if (g_ascii_isalnum(*c) || strchr("-_", *c) || (*c == '.' && c != name && c[1]))
            g_string_append_c(escaped, *c);
        else
            g_string_append_printf(escaped, "%%%02X", (unsigned char)*c);
    }
    return g_string_free(escaped, false);
}

static bool is_plain_text(const char *text)
{
    for (const char *c = text; *c; c++)
        if (g_ascii_iscntrl(*c))
            return false;
    return *text && g_utf8_validate(text, -1, NULL);
}

bool entry_check_name(const char *name, GError **error)
{
    g_autofree char *escaped = escape_name(name);
    if (!is_plain_text(name))
        return input_error(error, "'%s' cannot name a baseline; use a word such as 'main' or 'v1.2'", name);
    if (strlen(escaped) > LONGEST_FOLDER_NAME)
        return input_error(error, "the baseline name '%s' is too long; use a word such as 'main' or 'v1.2'", name);
    return true;
}

char *entry_folder(const char *name)
{
    g_autofree char *escaped = name ? escape_name(name) : NULL;
    return g_build_filename(RUNS_FOLDER, escaped, NULL);
}

Entry *entry_from_path(const char *path)
{
    if (!g_str_has_prefix(path, RUNS_FOLDER "/") || !g_str_has_suffix(path, ".json"))
        return NULL;
    const char *folder = path + strlen(RUNS_FOLDER "/");
    const char *folder_end = strchr(folder, '/');
    g_autofree char *name = folder_end ? g_uri_unescape_segment(folder, folder_end, NULL) : NULL;
    if (!name || !is_plain_text(name))
        return NULL;

    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){ .path = g_strdup(path), .name = g_steal_pointer(&name) };
    if (sscanf(strrchr(path, '/'), "/%23[0-9TZ.]-%12[0-9a-z]-%8[0-9a-f]-%16[0-9a-f]", entry->stamp, entry->commit,
               entry->kind, entry->digest) != 4)
        entry->stamp[0] = '\0';
    return entry;
}

static void write_digest(char *digits, size_t size, const char *text)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    g_strlcpy(digits, digest, size);
}

static char *kind_of(const StoredRun *run)
{
    GString *kind = g_string_new(NULL);
    g_string_printf(kind, "%s\n%s\n%d", run->platform ? run->platform : "", run->machine ? run->machine : "",
                    run->imported);
    for (unsigned i = 0; i < run->suites->len; i++) {
        const StoredSuite *suite = run->suites->pdata[i];
        g_string_append_printf(kind, "\n%s", suite->name ? suite->name : "");
        if (suite->method)
            g_string_append_printf(kind, "\t%s", suite->method);
    }
    return g_string_free(kind, false);
}

void entry_describe(Entry *entry, const StoredRun *run)
{
    g_autofree char *stamp = g_date_time_format(run->date, "%C%y%m%dT%H%M%S.%fZ");
    g_autofree char *kind = kind_of(run);
    g_strlcpy(entry->stamp, stamp, sizeof entry->stamp);
    g_strlcpy(entry->commit, text_is_commit_id(run->commit) ? run->commit : "none", sizeof entry->commit);
    write_digest(entry->kind, sizeof entry->kind, kind);
}

Entry *entry_for_run(const char *name, const StoredRun *run)
{
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){ .name = g_strdup(name), .json = stored_run_to_json(run) };
    entry_describe(entry, run);
    const char *after_date = strchr(strstr(entry->json, "\"date\""), '\n');
    write_digest(entry->digest, sizeof entry->digest, after_date);

    g_autofree char *folder = entry_folder(name);
    entry->path = g_strdup_printf("%s/%.4s-%.2s/%s-%s-%s-%s.json", folder, entry->stamp, entry->stamp + 4, entry->stamp,
                                  entry->commit, entry->kind, entry->digest);
    return entry;
}

void entry_free(void *pointer)
{
    Entry *entry = pointer;
    g_free(entry->path);
    g_free(entry->name);
    g_free(entry->json);
    stored_run_free(entry->run);
    g_free(entry);
}

int entry_compare(const void *a, const void *b)
{
    const Entry *first = *(Entry *const *)a, *second = *(Entry *const *)b;
    int order = strcmp(first->stamp, second->stamp);
    return order ? order : strcmp(first->path, second->path);
}
