#include "report/formats/documents.h"

#include <math.h>
#include <string.h>

#include "report/util/limits.h"
#include "report/util/match.h"
#include "report/util/text.h"

/* Not "[ 50%] Building", "[INFO]" or "{'a': 1}". */
static bool starts_document(const char *text)
{
    if (*text != '{' && *text != '[')
        return false;
    char next = text[1 + strspn(text + 1, " \t\n")];
    return next == '"' || next == '\0' || (*text == '[' && next == '{');
}

/* A document starts a line, or follows the one before at once. */
static const char *find_document(const char *text)
{
    for (text += strspn(text, " \t\n"); *text; text += strspn(text, " \t\n")) {
        if (starts_document(text))
            return text;
        text = strchrnul(text, '\n');
    }
    return NULL;
}

typedef bool (*DocumentWalker)(Source *source, JsonCursor *cursor, void *data, GError **error);

/* A line that only starts like JSON is chatter, unless results came from it or it is the last. */
static bool is_chatter(const Source *source, const char *start, const JsonCursor *cursor, size_t found_before)
{
    const char *line_end = strchrnul(start, '\n');
    return cursor->position < line_end && source->found == found_before && find_document(line_end);
}

static void walk_documents(Source *source, DocumentWalker walk, void *data)
{
    enum { MOST_FALSE_STARTS = 100 };
    JsonCursor cursor = { source->text, source->end, source->text };
    unsigned false_starts = 0;
    for (const char *start; (start = find_document(cursor.position)) && source_count_item(source);) {
        source->position = cursor.position = start;
        source_start_run(source);
        size_t found_before = source->found;
        g_autoptr(GError) error = NULL;
        if (walk(source, &cursor, data, &error) || source->error)
            continue;
        if (!is_limit_error(error) && is_chatter(source, start, &cursor, found_before) &&
            ++false_starts <= MOST_FALSE_STARTS)
            cursor.position = strchrnul(start, '\n');
        else
            source->error = g_steal_pointer(&error);
    }
}

typedef struct {
    Source *source;
    const DocumentList *list;
    void *data;
    cJSON *context;
    bool is_expected; /* the list is where the format has it */
    const char *first_entry;
    bool is_ours;
} ListWalk;

static bool visit_entry(const cJSON *entry, const char *start, void *data)
{
    ListWalk *walk = data;
    if (!walk->first_entry) {
        walk->first_entry = start;
        walk->is_ours = walk->is_expected && json_member(entry, walk->list->key);
    } else if (walk->is_expected && !walk->is_ours && json_member(entry, walk->list->key)) {
        walk->source->position = walk->first_entry;
        source_fail(walk->source, "a benchmark needs the member '%s'", walk->list->key);
    }
    walk->source->position = start;
    if (source_count_item(walk->source) && walk->is_ours)
        walk->list->read_entry(walk->source, &(DocumentEntry){ entry, walk->context }, walk->data);
    return !walk->source->error;
}

static bool walk_member(ListWalk *walk, JsonCursor *cursor, GError **error)
{
    g_autoptr(cJSON) key = json_cursor_parse(cursor, error);
    if (!key || !json_cursor_expect(cursor, ':', error))
        return false;
    const char *name = cJSON_IsString(key) ? key->valuestring : "";
    if (g_strcmp0(name, walk->list->member) == 0 && cursor->position[strspn(cursor->position, " \t\n")] == '[')
        return json_cursor_each(cursor, visit_entry, walk, error);
    g_autoptr(cJSON) value = json_cursor_parse(cursor, error);
    bool parsed = value != NULL;
    if (parsed && !walk->context && strcmp(name, walk->list->context ? walk->list->context : "context") == 0)
        walk->context = g_steal_pointer(&value);
    return parsed;
}

static bool walk_object(ListWalk *walk, JsonCursor *cursor, GError **error)
{
    do {
        if (!source_count_item(walk->source) || !walk_member(walk, cursor, error))
            return false;
    } while (json_cursor_accept(cursor, ','));
    return json_cursor_expect(cursor, '}', error);
}

static bool walk_list(G_GNUC_UNUSED Source *source, JsonCursor *cursor, void *data, GError **error)
{
    ListWalk walk = *(const ListWalk *)data;
    bool is_object = json_cursor_accept(cursor, '{');
    walk.is_expected = is_object == (walk.list->member != NULL);
    if (!is_object)
        return json_cursor_each(cursor, visit_entry, &walk, error);
    bool walked = walk_object(&walk, cursor, error);
    cJSON_Delete(walk.context);
    return walked;
}

void documents_read_list(Source *source, const DocumentList *list, void *data)
{
    walk_documents(source, walk_list, &(ListWalk){ .source = source, .list = list, .data = data });
}

typedef struct {
    DocumentReader read;
    void *data;
} WholeWalk;

static bool walk_whole(Source *source, JsonCursor *cursor, void *data, GError **error)
{
    const WholeWalk *walk = data;
    g_autoptr(cJSON) document = json_cursor_parse(cursor, error);
    if (document)
        walk->read(source, document, walk->data);
    return document != NULL;
}

void documents_read(Source *source, DocumentReader read, void *data)
{
    walk_documents(source, walk_whole, &(WholeWalk){ read, data });
}

/* The nulls of the tree are in the order of the words of the text. */
static void collect_non_finite(const cJSON *node, GMatchInfo *word, GHashTable *found)
{
    if (cJSON_IsNull(node) && g_match_info_matches(word)) {
        g_autofree char *spelling = g_match_info_fetch(word, 0);
        if (!g_str_equal(spelling, "null"))
            g_hash_table_add(found, (void *)node);
        g_match_info_next(word, NULL);
    }
    const cJSON *child = NULL;
    cJSON_ArrayForEach (child, node)
        collect_non_finite(child, word, found);
}

GHashTable *document_find_non_finite(const Source *source, const cJSON *document)
{
    static Expression words = { .source = "\"(?:[^\"\\\\]++|\\\\.)*+\"(*SKIP)(*FAIL)|null|NaN|nan|Inf|inf" };
    g_autoptr(GMatchInfo) word = NULL;
    g_regex_match_full(expression_regex(&words), source->position, source->end - source->position, 0, 0, &word, NULL);
    GHashTable *found = g_hash_table_new(NULL, NULL);
    collect_non_finite(document, word, found);
    return found;
}

const char *document_require_string(Source *source, const cJSON *object, const char *key)
{
    const char *string = json_string(object, key);
    if (!string)
        source_fail(source, "a benchmark needs the string '%s'", key);
    return string ? string : "";
}

double document_number(const cJSON *value)
{
    double number = cJSON_GetNumberValue(value);
    return !cJSON_IsString(value) || text_to_number(value->valuestring, &number) ? number : NAN;
}

double document_figure(const cJSON *object, const char *key)
{
    return document_number(json_member(object, key));
}

double document_require_number(Source *source, const cJSON *object, const char *key)
{
    const cJSON *value = json_member(object, key);
    double number = cJSON_GetNumberValue(value);
    if (cJSON_IsString(value) ? !text_to_number(value->valuestring, &number)
                              : !cJSON_IsNumber(value) && !cJSON_IsNull(value))
        source_fail(source, "a benchmark needs the number '%s'", key);
    return number;
}

void document_read_params(const cJSON *object, Params **params)
{
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, object) {
        if (!member->string)
            return;
        char *printed = cJSON_IsString(member) ? NULL : cJSON_PrintUnformatted(member);
        params_set(params, member->string, printed ? printed : member->valuestring);
        cJSON_free(printed);
    }
}

void document_read_samples(const cJSON *array, GArray *samples)
{
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, array) {
        if (cJSON_IsArray(item)) {
            document_read_samples(item, samples);
        } else {
            double sample = document_number(item);
            g_array_append_val(samples, sample);
        }
    }
}

void document_add_samples(Source *source, Reading reading, const cJSON *array, double otherwise)
{
    g_autoptr(GArray) samples = g_array_new(false, false, sizeof(double));
    document_read_samples(array, samples);
    if (samples->len == 0)
        g_array_append_val(samples, otherwise);
    source_add_samples(source, reading, samples);
}
