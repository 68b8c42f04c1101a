#include "bot/explain/definitions.h"

#include <string.h>

#include "report/util/match.h"
#include "report/util/text.h"

enum { MOST_SEARCHED_FILES = 200, LONGEST_LINE = 1000, LARGEST_SOURCE_BYTES = 16 << 20 };

/* A file, with an index that spares each of thousands of functions a search of all its lines. */
typedef struct {
    char **lines;
    GHashTable *places; /* from each word, and each whole line, to the indexes of the lines that have it */
} Text;

typedef struct {
    const char *const *roots;
    const GPtrArray *changed;
    GHashTable *files[SIDE_COUNT]; /* the Text of each that was read, by path */
} Texts;

static void text_free(void *pointer)
{
    Text *text = pointer;
    g_strfreev(text->lines);
    g_hash_table_unref(text->places);
    g_free(text);
}

static void add_place(Text *text, const char *start, size_t length, unsigned line)
{
    g_autofree char *key = g_strndup(start, length);
    GArray *places = g_hash_table_lookup(text->places, key);
    if (!places)
        g_hash_table_insert(text->places, g_steal_pointer(&key), places = g_array_new(false, false, sizeof(unsigned)));
    if (places->len == 0 || g_array_index(places, unsigned, places->len - 1) != line)
        g_array_append_val(places, line);
}

static const Text *text_of(const Texts *texts, SideIndex side, const char *file)
{
    static const char word[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_";
    Text *text = g_hash_table_lookup(texts->files[side], file);
    if (text)
        return text;
    g_autofree char *path = g_build_filename(texts->roots[side], file, NULL);
    g_autoptr(GString) content = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? text_read_file(path, NULL) : NULL;
    text = g_new(Text, 1);
    *text = (Text){ g_strsplit(content && content->len < LARGEST_SOURCE_BYTES ? content->str : "", "\n", -1),
                    g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref) };
    for (unsigned i = 0; text->lines[i]; i++) {
        const char *rest = text->lines[i];
        add_place(text, rest, strlen(rest), i);
        while (strlen(text->lines[i]) < LONGEST_LINE && *(rest += strcspn(rest, word))) {
            add_place(text, rest, strspn(rest, word), i);
            rest += strspn(rest, word);
        }
    }
    g_hash_table_insert(texts->files[side], g_strdup(file), text);
    return text;
}

/* The word that its definition bears: without scopes and type arguments, and for a closure that of its function. */
static char *bare_name(const char *name)
{
    static Expression last_word = { .source = "(\\w+)[:.]*$" };
    static Expression extras = {
        .source = "(\\.(func|gowrap|deferwrap)?\\d+)+$|(\\([^()]*\\))?::\\{.*|\\.?<(?:[^<>]++|(?R))*>|\\[[^]]*]"
    };
    g_autofree char *plain = g_regex_replace_literal(expression_regex(&extras), name, -1, 0, "", 0, NULL);
    g_auto(GStrv) parts = expression_match(&last_word, plain ? plain : "");
    return parts ? g_strdup(parts[1]) : NULL;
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
static unsigned find_definition(const Text *text, const char *word, const GRegex *pattern, unsigned near)
{
    enum { DECORATOR_LINES = 3 };
    const GArray *places = g_hash_table_lookup(text->places, word);
    unsigned found = 0;
    for (unsigned i = 0; places && i < places->len; i++) {
        unsigned line = g_array_index(places, unsigned, i);
        if (found && line >= near + (found < near ? DECORATOR_LINES : 0))
            break;
        if (g_regex_match(pattern, text->lines[line], 0, NULL))
            found = line + 1;
    }
    return found;
}

/* The '{' or ':' with which the line opens a body; else 0. */
static char opener_of(const char *line)
{
    const char *end = line + strlen(line);
    while (end > line && g_ascii_isspace(end[-1]))
        end--;
    if (end == line || !strchr("{:", end[-1]))
        return '\0';
    return end[-1];
}

static bool has_odd_triple_quotes(const char *line)
{
    bool is_odd = false;
    for (const char *c = line; (c = strstr(c, "\"\"\"")); c += 3)
        is_odd = !is_odd;
    return is_odd;
}

/* It ends with a closing brace that is indented no further than its start. A body that no brace opened ends before
 * any such text. */
static unsigned find_end(char **lines, unsigned first)
{
    size_t indent = strspn(lines[first - 1], " \t");
    unsigned last = first;
    char opener = opener_of(lines[first - 1]);
    bool is_quoted = false;
    for (unsigned i = first; lines[i]; i++) {
        size_t own = strspn(lines[i], " \t");
        const char *text = lines[i] + own;
        bool is_outer = own <= indent && !is_quoted;
        is_quoted ^= opener == ':' && has_odd_triple_quotes(text);
        if (!*text || (is_outer && (*text == '#' || *text == '/')))
            continue;
        if (is_outer && *text == '}')
            return i + 1;
        if (is_outer && opener != '{' && !g_regex_match_simple("^([{)\\]:]|where\\b|\\w+:\\h*$)", text, G_REGEX_RAW, 0))
            break;
        if (!opener)
            opener = opener_of(text);
        last = i + 1;
    }
    return last;
}

static bool holds_lines(const Text *text, char **wanted, unsigned count)
{
    const GArray *places = g_hash_table_lookup(text->places, *wanted);
    for (unsigned i = 0; places && i < places->len; i++) {
        char **lines = text->lines + g_array_index(places, unsigned, i);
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
    char **own = text_of(texts, side, file)->lines + first - 1;
    bool is_kept = holds_lines(text_of(texts, !side, file), own, last - first + 1);
    for (unsigned i = 0; i < MIN(texts->changed->len, MOST_SEARCHED_FILES) && !is_kept; i++)
        is_kept = last > first && holds_lines(text_of(texts, !side, texts->changed->pdata[i]), own, last - first + 1);
    return !is_kept;
}

/* Without debugging information: the one changed source that defines it. */
static const char *search_changed_files(const Texts *texts, const char *word, const GRegex *pattern)
{
    static Expression no_source = { .source = "\\.(md|rst|txt|adoc|html|json|ya?ml)$" };
    const char *found = NULL;
    for (unsigned i = 0; i < MIN(texts->changed->len, MOST_SEARCHED_FILES); i++) {
        const char *file = texts->changed->pdata[i];
        if (g_regex_match(expression_regex(&no_source), file, 0, NULL) ||
            !find_definition(text_of(texts, SIDE_HEAD, file), word, pattern, 0))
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
    const Text *text = text_of(texts, SIDE_BASE, function->file);
    unsigned first = find_definition(text, word, pattern, sampled->seen[SIDE_BASE].line);
    return first > 0 && find_end(text->lines, first) - first > function->last_line - function->line;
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
    const Text *text = file ? text_of(texts, side, file) : NULL;
    char **lines = text ? text->lines : NULL;
    unsigned first = lines && pattern ? find_definition(text, word, pattern, sampled->seen[side].line) : 0;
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
    g_autoptr(GHashTable) base = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, text_free);
    g_autoptr(GHashTable) head = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, text_free);
    Texts texts = { roots, changed, { base, head } };
    /* Stacks that come with no places at all may still name the project's functions. */
    bool knows_own = false;
    for (unsigned i = 0; i < profile->functions->len; i++)
        knows_own |= ((const SampledFunction *)profile->functions->pdata[i])->is_own;
    for (unsigned i = 0; i < profile->functions->len; i++)
        if (!knows_own || ((const SampledFunction *)profile->functions->pdata[i])->is_own)
            find_function(&texts, profile->functions->pdata[i]);
}
