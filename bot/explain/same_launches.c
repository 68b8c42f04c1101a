#include "bot/explain/same_launches.h"

#include <stdlib.h>
#include <string.h>

#include "bot/build/program.h"
#include "bot/process/folders.h"
#include "report/util/text.h"

enum { MOST_COPIED_BYTES = 1 << 30 };

/* A path of one side, with what its launch did there. */
typedef struct {
    const char *root;
    const char *path;
    const FileUse *use; /* NULL when it did not touch it */
} Place;

static void blank_all(GString *text, const char *part)
{
    size_t length = strlen(part);
    for (char *at = text->str; (at = memmem(at, (size_t)(text->str + text->len - at), part, length)); at += length)
        memset(at, '/', length);
}

/* Python's compiled modules hold the time of their source. Its lists of installed files hold digests, and so the path
 * of the checkout in a form that cannot be told. Whatever is used of those files is compared itself. */
static void blank_python_stamps(GString *text, const char *path)
{
    enum { FLAGS_AT = 4, TIME_AT = 8, TIME_BYTES = 4, DIGEST_LENGTH = 43 };
    if (g_str_has_suffix(path, ".pyc") && text->len >= TIME_AT + TIME_BYTES && text->str[FLAGS_AT] == 0)
        memset(text->str + TIME_AT, 0, TIME_BYTES);
    if (!g_str_has_suffix(path, ".dist-info/RECORD"))
        return;
    for (char *at = text->str; (at = strstr(at, ",sha256="));) {
        at += strlen(",sha256=");
        memset(at, '-', MIN(strcspn(at, ",\n"), DIGEST_LENGTH));
    }
}

/* Its content without what says only where and when it was built, in which two builds of one commit differ too. */
static GString *read_without_origin(const Place *place)
{
    g_autoptr(GBytes) content = file_content(place->path, place->use->mode, NULL);
    if (!content || g_bytes_get_size(content) > MOST_COPIED_BYTES)
        return NULL;
    GString *text = g_string_new_len(g_bytes_get_data(content, NULL), (gssize)g_bytes_get_size(content));
    /* A program that is also opened may be reading any part of itself. */
    if (!(place->use->accesses & FILE_EXECUTE && place->use->accesses & FILE_READ))
        program_cut_debugging_data(text);
    blank_python_stamps(text, place->path);
    blank_all(text, place->root);
    return text;
}

static bool hold_the_same(const Place *one, const Place *other)
{
    if (files_are_equal(one->path, other->path))
        return true;
    g_autoptr(GString) first = read_without_origin(one);
    g_autoptr(GString) second = read_without_origin(other);
    return first && second && g_string_equal(first, second);
}

/* What was missing at first is the launch's own work, which follows from the rest. */
static const char *compare_inside(const Place *one, const Place *other)
{
    const FileUse *use = one->use;
    if (!other->use)
        return use->mode || lstat(other->path, &(struct stat){ 0 }) == 0 ? "is used by one side only" : NULL;
    if (use->mode != other->use->mode || g_strcmp0(use->listing, other->use->listing) != 0)
        return "differs";
    if (use->mode && (use->accesses | other->use->accesses) & FILE_ALTER)
        return "is changed by the launch";
    return (S_ISREG(use->mode) || S_ISLNK(use->mode)) && !hold_the_same(one, other) ? "differs" : NULL;
}

static bool is_in_checkout(const char *path, const char *root)
{
    return g_str_equal(path, root) || path_below(path, root);
}

/* Each path that both touched is compared once, from the head. */
static char *compare_path(const char *path, SideIndex side, const Build *const builds[SIDE_COUNT],
                          const FileTrace *const traces[SIDE_COUNT])
{
    const char *root = builds[side]->root, *other_root = builds[!side]->root, *finding = NULL;
    bool is_inside = is_in_checkout(path, root);
    g_autofree char *twin = is_inside ? g_strconcat(other_root, path + strlen(root), NULL) : g_strdup(path);
    Place one = { root, path, g_hash_table_lookup(traces[side]->uses, path) };
    Place other = { other_root, twin, g_hash_table_lookup(traces[!side]->uses, twin) };
    if (is_in_checkout(path, other_root))
        finding = "is the other side's";
    else if (is_inside && (side == SIDE_HEAD || !other.use))
        finding = compare_inside(&one, &other);
    else if (one.use->mode && !other.use)
        finding = "is used by one side only";
    const char *shown = path_below(path, root) ? path_below(path, root) : is_inside ? "." : path;
    return finding ? g_strdup_printf("'%s' %s", shown, finding) : NULL;
}

static char *compare_side(SideIndex side, const Build *const builds[SIDE_COUNT],
                          const FileTrace *const traces[SIDE_COUNT])
{
    if (traces[side]->gap)
        return g_strdup_printf("it %s, so benchbot cannot see all that it uses", traces[side]->gap);
    const char *product = build_find_outside_product(builds[side], builds[!side], traces[side]);
    if (product)
        return g_strdup_printf("'%s' lies outside the checkout, and changed during the builds", product);

    unsigned count = 0;
    g_autofree char **paths = (char **)g_hash_table_get_keys_as_array(traces[side]->uses, &count);
    qsort(paths, count, sizeof *paths, compare_texts);
    bool reads_checkout = false;
    for (char **path = paths; *path; path++) {
        char *difference = compare_path(*path, side, builds, traces);
        if (difference)
            return difference;
        reads_checkout |= path_below(*path, builds[side]->root) && g_hash_table_contains(traces[side]->read, *path);
    }
    return reads_checkout ? NULL : g_strdup("it reads nothing of its checkout");
}

char *launches_find_difference(const Build *const builds[SIDE_COUNT], const FileTrace *const traces[SIDE_COUNT])
{
    char *difference = compare_side(SIDE_HEAD, builds, traces);
    return difference ? difference : compare_side(SIDE_BASE, builds, traces);
}
