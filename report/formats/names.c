#include "report/formats/names.h"

#include <string.h>

#include "report/util/limits.h"
#include "report/util/match.h"

static bool is_integer(const char *text)
{
    text += *text == '-';
    return *text && text[strspn(text, "0123456789")] == '\0';
}

/* Not the "a::b" of a C++ name, nor a key that would replace an earlier one. */
static bool take_pair(const char *part, char joint, Params **params)
{
    size_t length = 0;
    while (g_ascii_isalnum(part[length]) || (part[length] && strchr("_-.", part[length])))
        length++;
    if (length == 0 || part[length] != joint || part[length + 1] == joint)
        return false;
    g_autofree char *key = g_strndup(part, length);
    if (params_get(*params, key))
        return false;
    params_set(params, key, part + length + 1);
    return true;
}

char *name_split_params(const char *name, char joint, Params **params)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", LIMIT_PARAMS);
    GString *family = g_string_new(parts[0]);
    unsigned numbers = 0;
    for (char **part = parts + (parts[0] != NULL); *part; part++) {
        if (is_integer(*part)) {
            g_autofree char *key = ++numbers == 1 ? g_strdup("arg") : g_strdup_printf("arg%u", numbers);
            params_set(params, key, *part);
        } else if (!take_pair(*part, joint, params)) {
            g_string_append(g_string_append_c(family, '/'), *part);
        }
    }
    return g_string_free(family, false);
}

void name_read_pairs(const char *list, const char *separator, const char *joint, Params **params)
{
    g_auto(GStrv) pieces = g_strsplit(list, separator, LIMIT_NAME_BYTES);
    const char *key = "arg";
    for (char **piece = pieces; *piece; piece++) {
        char *middle = strstr(*piece, joint);
        const char *value = middle ? middle + strlen(joint) : *piece;
        if (middle) {
            *middle = '\0';
            key = g_strstrip(*piece);
        }
        const char *before = params_get(*params, key);
        g_autofree char *joined = before ? g_strconcat(before, separator, value, NULL) : NULL;
        if (middle || *value)
            params_set(params, key, joined ? joined : value);
    }
}

char **name_words(const char *text)
{
    GPtrArray *words = g_ptr_array_new();
    for (size_t length; words->len < LIMIT_COLUMNS && (length = strcspn(text += strspn(text, " \t"), " \t")) > 0;
         text += length)
        g_ptr_array_add(words, g_strndup(text, length));
    g_ptr_array_add(words, NULL);
    return (char **)g_ptr_array_free(words, false);
}

bool name_has_local_path(const char *name, const char *root)
{
    return name && (strstr(name, "/tmp/") || strstr(name, "/var/folders/") || (root && strstr(name, root)));
}

/* "ROOT/bin/x" becomes "bin/x" and "ROOT" becomes ".", but "ROOT-old" is another folder. */
static char *relative_to(const char *name, const char *root)
{
    GString *relative = g_string_new(NULL);
    for (const char *found; root && strlen(root) > 1 && (found = strstr(name, root));) {
        g_string_append_len(relative, name, found - name);
        name = found + strlen(root);
        if (*name == '/')
            name++;
        else
            g_string_append(relative, g_ascii_isalnum(*name) || *name == '-' || *name == '_' ? root : ".");
    }
    return g_string_free(g_string_append(relative, name), false);
}

char *name_without_local_paths(const char *name, const char *root)
{
    /* The folders that mktemp, Python, pytest, Go and Rust make up. */
    static Expression temporary = {
        .source = "(?:(?:/var)?/tmp|(?:/private)?/var/folders/[^/]+/[^/]+/T)/"
                  "(?:tmp\\.\\w{6,10}|\\.?tmp\\w{6,8}|pytest-of-[^/]+/pytest-\\d+|go-build\\d+)(?![\\w.-])",
    };
    if (!name)
        return NULL;
    g_autofree char *relative = relative_to(name, root);
    char *portable = g_regex_replace_literal(expression_regex(&temporary), relative, -1, 0, "$TMP", 0, NULL);
    return portable ? portable : g_steal_pointer(&relative);
}
