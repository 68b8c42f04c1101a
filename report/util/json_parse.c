/* What cJSON's parser lacks: NaN, a bound on memory, arrays one element at a time, and errors that say where. */
#include "report/util/json.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "report/util/error.h"
#include "report/util/limits.h"
#include "report/util/text.h"

enum { ARENA_BYTES = 32 * 1024, MALLOC_OVERHEAD = 24 };

/* Holds an array element's small tree, so that a long array costs no calls to malloc. With it, comparing 10,000
 * benchmarks takes 1.19 s instead of 1.41 s (best of seven), against a target of 1.5 s. */
typedef struct {
    alignas(max_align_t) char bytes[ARENA_BYTES];
    size_t used;
} Arena;

/* cJSON's allocator takes no context. */
static struct {
    bool parsing;
    size_t heap_bytes;
    Arena *arena;
} memory;

static bool over_budget(void)
{
    return memory.heap_bytes > (size_t)LIMIT_JSON_TREE_MIB << 20;
}

static void *allocate(size_t size)
{
    if (!memory.parsing)
        return malloc(size);
    Arena *arena = memory.arena;
    if (arena && size <= ARENA_BYTES - arena->used) {
        void *block = arena->bytes + arena->used;
        arena->used += (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
        return block;
    }
    memory.heap_bytes += size + MALLOC_OVERHEAD;
    return over_budget() ? NULL : malloc(size);
}

static void release(void *block)
{
    if (!memory.arena || (uintptr_t)block - (uintptr_t)memory.arena->bytes >= ARENA_BYTES)
        free(block);
}

__attribute__((constructor)) static void install_allocator(void)
{
    cJSON_InitHooks(&(cJSON_Hooks){ allocate, release });
}

static cJSON *parse_within_budget(const char *start, const char *end, const char **stop)
{
    memory.parsing = true;
    memory.heap_bytes = 0;
    cJSON *json = cJSON_ParseWithLengthOpts(start, (size_t)(end - start) + 1, stop, false);
    memory.parsing = false;
    return json;
}

/* As Python, JavaScript and printf write them. */
static size_t non_finite_length(const char *text)
{
    static const char *const words[] = { "NaN", "nan", "Infinity", "inf" };
    size_t sign = *text == '-';
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (text[sign] == words[i][0] && g_str_has_prefix(text + sign, words[i]))
            return sign + strlen(words[i]);
    return 0;
}

typedef struct {
    const char *position;
    int depth;
    bool in_string;
} Scan;

static void scan_step(Scan *scan)
{
    char c = *scan->position++;
    if (c == '\\' && *scan->position)
        scan->position++;
    scan->in_string ^= c == '"';
    if (!scan->in_string)
        scan->depth += (c == '[' || c == '{') - (c == ']' || c == '}');
}

static Scan scan_to(const char *start, const char *stop)
{
    Scan scan = { .position = start };
    while (scan.position < stop)
        scan_step(&scan);
    return scan;
}

/* Copies the value at `start`, with null for what is not finite, until it ends or the copy has `limit` bytes.
 * Returns where it stopped. */
static const char *copy_value(const char *start, GString *copy, size_t limit)
{
    Scan scan = { .position = start };
    while (*scan.position && copy->len < limit) {
        const char *from = scan.position;
        size_t length = scan.in_string ? 0 : non_finite_length(from);
        if (length > 0) {
            g_string_append(copy, "null");
            scan.position += length;
        } else {
            for (scan_step(&scan); from < scan.position; from++)
                g_string_append_c(copy, *from);
        }
        if (scan.depth <= 0 && !scan.in_string)
            break;
    }
    return scan.position;
}

static cJSON *parse_with_nulls(const char *start, const char **stop)
{
    g_autoptr(GString) copy = g_string_new(NULL);
    *stop = copy_value(start, copy, SIZE_MAX);
    const char *stop_in_copy = NULL;
    cJSON *json = parse_within_budget(copy->str, copy->str + copy->len, &stop_in_copy);
    if (!json) {
        size_t parsed = (size_t)(stop_in_copy - copy->str);
        *stop = copy_value(start, g_string_truncate(copy, 0), parsed);
    }
    return json;
}

static bool fail_at_cursor(const JsonCursor *cursor, int code, const char *cause, GError **error)
{
    const char *newline = memrchr(cursor->text, '\n', (size_t)(cursor->position - cursor->text));
    g_set_error(error, INPUT_ERROR, code, "line %zu, column %ld: %s", text_line_at(cursor->text, cursor->position),
                g_utf8_pointer_to_offset(newline ? newline + 1 : cursor->text, cursor->position) + 1, cause);
    return false;
}

static const char *skip_space(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

static bool fail_on_syntax(const JsonCursor *cursor, bool in_string, GError **error)
{
    /* cJSON stops at the start of an unfinished string, word or number. */
    const char *rest = cursor->position + strcspn(cursor->position, in_string ? "\"" : " \n,:]}");
    bool cut_off = *skip_space(rest) == '\0';
    return fail_at_cursor(cursor, 0, cut_off ? "the JSON is cut off" : "not valid JSON", error);
}

static void explain_failure(const JsonCursor *cursor, const char *start, GError **error)
{
    if (over_budget()) {
        g_autofree char *cause =
            g_strdup_printf("the JSON takes more memory than the limit of %d MiB; split it", LIMIT_JSON_TREE_MIB);
        fail_at_cursor(cursor, INPUT_ERROR_LIMIT, cause, error);
        return;
    }
    Scan scan = scan_to(start, cursor->position);
    if (scan.depth >= CJSON_NESTING_LIMIT)
        fail_at_cursor(cursor, INPUT_ERROR_LIMIT,
                       "the JSON is nested deeper than the limit of " G_STRINGIFY(CJSON_NESTING_LIMIT), error);
    else
        fail_on_syntax(cursor, scan.in_string, error);
}

cJSON *json_cursor_parse(JsonCursor *cursor, GError **error)
{
    const char *start = skip_space(cursor->position);
    cJSON *json = parse_within_budget(start, cursor->end, &cursor->position);
    if (!json && non_finite_length(cursor->position) > 0)
        json = parse_with_nulls(start, &cursor->position);
    if (!json)
        explain_failure(cursor, start, error);
    return json;
}

bool json_cursor_accept(JsonCursor *cursor, char token)
{
    cursor->position = skip_space(cursor->position);
    bool found = *cursor->position == token;
    cursor->position += found;
    return found;
}

bool json_cursor_expect(JsonCursor *cursor, char token, GError **error)
{
    return json_cursor_accept(cursor, token) ||
           fail_at_cursor(cursor, 0, *cursor->position ? "not valid JSON" : "the JSON is cut off", error);
}

static bool visit_element(JsonCursor *cursor, JsonVisitor visit, void *data, GError **error)
{
    Arena arena;
    arena.used = 0;
    memory.arena = &arena;
    const char *start = cursor->position = skip_space(cursor->position);
    cJSON *element = json_cursor_parse(cursor, error);
    bool overflowed = memory.heap_bytes > 0;
    /* What the visitor parses may outlive the arena. */
    memory.arena = NULL;
    bool go_on = element && visit(element, start, data);
    memory.arena = &arena;
    if (overflowed)
        cJSON_Delete(element);
    memory.arena = NULL;
    return go_on;
}

bool json_cursor_each(JsonCursor *cursor, JsonVisitor visit, void *data, GError **error)
{
    if (!json_cursor_expect(cursor, '[', error))
        return false;
    if (json_cursor_accept(cursor, ']'))
        return true;
    do {
        if (!visit_element(cursor, visit, data, error))
            return false;
    } while (json_cursor_accept(cursor, ','));
    return json_cursor_expect(cursor, ']', error);
}

cJSON *json_parse(const char *text, GError **error)
{
    JsonCursor cursor = { text, text + strlen(text), text };
    g_autoptr(cJSON) json = json_cursor_parse(&cursor, error);
    if (!json)
        return NULL;
    cursor.position = skip_space(cursor.position);
    if (*cursor.position) {
        fail_at_cursor(&cursor, 0, "not valid JSON: more text follows its end", error);
        return NULL;
    }
    return g_steal_pointer(&json);
}
