#include "report/formats/readers/go_procs.h"

#include <string.h>

#include "report/util/match.h"

/* The sets hold values of GOMAXPROCS. */
struct GoProcs {
    GHashTable *endings; /* of all names, with 1 for none */
    GHashTable *proved;
    GHashTable *likely;
    bool was_told_one;
};

GoProcs *go_procs_new(void)
{
    GoProcs *procs = g_new(GoProcs, 1);
    *procs =
        (GoProcs){ g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL), false };
    return procs;
}

void go_procs_free(GoProcs *procs)
{
    g_hash_table_unref(procs->endings);
    g_hash_table_unref(procs->proved);
    g_hash_table_unref(procs->likely);
    g_free(procs);
}

size_t go_length_before_number(const char *name)
{
    const char *dash = strrchr(name, '-');
    size_t digits = dash ? strspn(dash + 1, "0123456789") : 0;
    bool is_suffix = digits > 0 && digits <= 4 && !dash[1 + digits] && dash[1] != '0';
    /* Go itself never adds "-1", though other writers of its format do. */
    is_suffix = is_suffix && !(strcmp(dash, "-1") == 0 && strchr(name, '/'));
    return is_suffix ? (size_t)(dash - name) : strlen(name);
}

static unsigned ending_of(const char *name)
{
    const char *suffix = name + go_length_before_number(name);
    return *suffix ? (unsigned)g_ascii_strtoull(suffix + 1, NULL, 10) : 1;
}

/* Not the round numbers and large powers of two that people choose as sizes. */
static bool may_count_cores(unsigned number)
{
    enum { ANY_UP_TO = 64, MOST_CORES = 448 };
    return number % 50 != 0 && (number <= ANY_UP_TO || (number <= MOST_CORES && number % 4 == 0));
}

void go_procs_note(GoProcs *procs, const char *name, const char *announced)
{
    unsigned ending = ending_of(name);
    size_t length = go_length_before_number(name);
    const char *last_part = strrchr(name, '/');
    g_hash_table_add(procs->endings, GUINT_TO_POINTER(ending));
    /* A function's name holds no dash, and -v announces a name without the suffix. */
    if (!last_part || (announced && strlen(announced) == length && g_str_has_prefix(name, announced)))
        g_hash_table_add(procs->proved, GUINT_TO_POINTER(ending));
    else if (g_strcmp0(announced, name) == 0)
        g_hash_table_add(procs->proved, GUINT_TO_POINTER(1));
    else if (strchr(last_part, '=') && may_count_cores(ending))
        g_hash_table_add(procs->likely, GUINT_TO_POINTER(ending));
}

void go_procs_note_command(GoProcs *procs, const char *command)
{
    static Expression one = { .source = "(?:[-.]cpu[= ]|GOMAXPROCS=)1(?![\\w,])" };
    procs->was_told_one = command && g_regex_match(expression_regex(&one), command, 0, NULL);
}

GoName go_procs_split(const GoProcs *procs, const char *name)
{
    unsigned ending = ending_of(name);
    size_t length = strlen(name), shorter = go_length_before_number(name);
    GoName whole = { length, length, 0 };
    bool has_proof = g_hash_table_size(procs->proved) > 0;
    if (!has_proof && procs->was_told_one)
        return whole;

    GHashTable *used = has_proof ? procs->proved : procs->likely;
    bool is_used = g_hash_table_contains(used, GUINT_TO_POINTER(ending));
    if (g_hash_table_size(procs->endings) == 1) {
        bool is_common = g_hash_table_contains(procs->endings, GUINT_TO_POINTER(ending));
        return (has_proof ? is_used : is_common && may_count_cores(ending)) ? (GoName){ shorter, shorter, 0 } : whole;
    }
    bool has_several_cores = g_hash_table_size(used) > (unsigned)g_hash_table_contains(used, GUINT_TO_POINTER(1));
    if (!has_several_cores)
        return whole;
    return is_used ? (GoName){ shorter, length, ending } : (GoName){ length, length, 1 };
}
