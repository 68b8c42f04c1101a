#include "bot/explain/definitions.h"

#include <string.h>

#include "report/util/text.h"

enum { MOST_SEARCHED_FILES = 200, LONGEST_LINE = 1000 };

typedef struct {
    const char *const *roots;
    const GPtrArray *changed;
    GHashTable *lines[SIDE_COUNT]; /* of each file that was read, by path */
} Texts;

static char **lines_of(const Texts *texts, SideIndex side, const char *file)
{
    char **lines = g_hash_table_lookup(texts->lines[side], file);
    if (lines)
        return lines;
    g_autofree char *path = g_build_filename(texts->roots[side], file, NULL);
    g_autoptr(GString) text = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? text_read_file(path, NULL) : NULL;
    lines = g_strsplit(text ? text->str : "", "\n", -1);
    g_hash_table_insert(texts->lines[side], g_strdup(file), lines);
    return lines;
}

/* The word that its definition bears: without scopes and type arguments, and for a closure that of its function. */
static char *bare_name(const char *name)
{
    g_autoptr(GRegex) extras =
        g_regex_new("(\\.(func|gowrap|deferwrap)?\\d+)+$|(\\([^()]*\\))?::\\{.*|\\.?<(?:[^<>]++|(?R))*>|\\[[^]]*]",
                    G_REGEX_RAW, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(extras, name, -1, 0, "", 0, NULL);
    g_auto(GStrv) parts = g_regex_split_simple("(\\w+)[:.]*$", plain ? plain : "", G_REGEX_RAW, 0);
    return parts[0] && parts[1] ? g_strdup(parts[1]) : NULL;
}

/* A call differs from a definition by what stands before it, or by its semicolon. */
static GRegex *definition_pattern(const char *word)
{
    g_autofree char *pattern = g_strdup_printf(
        "^(?!\\h*(?:return|else|if|for|while|new|await|yield|go|defer|throw|case|not|and|or|assert)\\b)(?!.*;\\h*$)"
        "(?:(?:\\h*[A-Za-z_][^=+|;#/]*[\\h*&]|)(?:\\w+(?:<[^>]*>)?::)*%s\\h*(?:[<[].*[]>])?\\("
        "|\\h+%s\\(.*\\{$"
        "|.*\\b%s\\h*[:=]\\h*(?:async\\h*)?(?:function\\b|.*=>))",
        word, word, word);
    return g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
}

/* From 1: the last definition at or just after the line `near`, else the first of all; 0 when there is none. */
static unsigned find_definition(char **lines, const char *word, const GRegex *pattern, unsigned near)
{
    enum { DECORATOR_LINES = 3 };
    unsigned found = 0;
    for (unsigned i = 0; lines[i] && !(found && i >= near + (found < near ? DECORATOR_LINES : 0)); i++)
        if (strstr(lines[i], word) && strlen(lines[i]) < LONGEST_LINE && g_regex_match(pattern, lines[i], 0, NULL))
            found = i + 1;
    return found;
}

/* It ends with a closing brace that is indented no further than its start, or before other such text. */
static unsigned find_end(char **lines, unsigned first)
{
    size_t indent = strspn(lines[first - 1], " \t");
    unsigned last = first;
    for (unsigned i = first; lines[i]; i++) {
        size_t own = strspn(lines[i], " \t");
        const char *text = lines[i] + own;
        if (!*text || (own <= indent && (*text == '#' || *text == '/')))
            continue;
        if (own <= indent && *text == '}')
            return i + 1;
        if (own <= indent && !g_regex_match_simple("^([{)\\]:]|where\\b|\\w+:\\h*$)", text, G_REGEX_RAW, 0))
            break;
        last = i + 1;
    }
    return last;
}

static bool holds_lines(char **lines, char **wanted, unsigned count)
{
    for (; *lines; lines++) {
        unsigned same = 0;
        while (same < count && lines[same] && g_str_equal(lines[same], wanted[same]))
            same++;
        if (same == count)
            return true;
    }
    return false;
}

/* The same text in any changed file of the other side is a function that was only moved. */
static bool is_edited(const Texts *texts, SideIndex side, const char *file, unsigned first, unsigned last)
{
    if (!g_ptr_array_find_with_equal_func((GPtrArray *)texts->changed, file, g_str_equal, NULL))
        return false;
    char **own = lines_of(texts, side, file) + first - 1;
    bool is_kept = holds_lines(lines_of(texts, !side, file), own, last - first + 1);
    for (unsigned i = 0; i < MIN(texts->changed->len, MOST_SEARCHED_FILES) && !is_kept; i++)
        is_kept = last > first && holds_lines(lines_of(texts, !side, texts->changed->pdata[i]), own, last - first + 1);
    return !is_kept;
}

/* Without debugging information: the one changed source that defines it. */
static const char *search_changed_files(const Texts *texts, const char *word, const GRegex *pattern)
{
    const char *found = NULL;
    for (unsigned i = 0; i < MIN(texts->changed->len, MOST_SEARCHED_FILES); i++) {
        const char *file = texts->changed->pdata[i];
        if (g_regex_match_simple("\\.(md|rst|txt|adoc|html|json|ya?ml)$", file, G_REGEX_RAW, 0) ||
            !find_definition(lines_of(texts, SIDE_HEAD, file), word, pattern, 0))
            continue;
        if (found)
            return NULL;
        found = file;
    }
    return found;
}

/* Lines that were only removed from its end leave the head's text within the baseline's. */
static bool was_longer(const Texts *texts, const SampledFunction *sampled, const char *word, const GRegex *pattern)
{
    const Function *function = &sampled->function;
    if (g_strcmp0(sampled->seen[SIDE_BASE].file, function->file) != 0)
        return false;
    char **lines = lines_of(texts, SIDE_BASE, function->file);
    unsigned first = find_definition(lines, word, pattern, sampled->seen[SIDE_BASE].line);
    return first > 0 && find_end(lines, first) - first > function->last_line - function->line;
}

static void find_function(const Texts *texts, SampledFunction *sampled)
{
    Function *function = &sampled->function;
    SideIndex side = sampled->seen[SIDE_HEAD].file || !sampled->seen[SIDE_BASE].file ? SIDE_HEAD : SIDE_BASE;
    g_autofree char *word = bare_name(function->name);
    g_autoptr(GRegex) pattern = word ? definition_pattern(word) : NULL;
    const char *file = sampled->seen[side].file;
    if (!file && pattern)
        file = search_changed_files(texts, word, pattern);
    char **lines = file ? lines_of(texts, side, file) : NULL;
    unsigned first = lines && pattern ? find_definition(lines, word, pattern, sampled->seen[side].line) : 0;
    if (lines && side == SIDE_HEAD && lines[0]) {
        function->file = g_strdup(file);
        function->line = first;
        function->last_line = first > 0 ? find_end(lines, first) : 0;
    }
    function->edited = first > 0 && (is_edited(texts, side, file, first, find_end(lines, first)) ||
                                     (function->file && was_longer(texts, sampled, word, pattern)));
    guint64 base = sampled->seen[SIDE_BASE].bytes, head = sampled->seen[SIDE_HEAD].bytes;
    function->changed = function->edited || (base > 0 && head > 0 && base != head);
    sampled->is_own |= file != NULL;
}

void definitions_find(Profile *profile, const char *const roots[SIDE_COUNT], const GPtrArray *changed)
{
    g_autoptr(GHashTable) base = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);
    g_autoptr(GHashTable) head = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);
    Texts texts = { roots, changed, { base, head } };
    /* Stacks that come with no places at all may still name the project's functions. */
    bool knows_own = false;
    for (unsigned i = 0; i < profile->functions->len; i++)
        knows_own |= ((const SampledFunction *)profile->functions->pdata[i])->is_own;
    for (unsigned i = 0; i < profile->functions->len; i++)
        if (!knows_own || ((const SampledFunction *)profile->functions->pdata[i])->is_own)
            find_function(&texts, profile->functions->pdata[i]);
}
