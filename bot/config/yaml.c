#include "bot/config/yaml.h"

#include <string.h>

#include "report/util/error.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_parser_t, yaml_parser_delete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_event_t, yaml_event_delete)

bool yaml_locate(GError **error, const char *origin, yaml_mark_t mark)
{
    g_prefix_error(error, "%s:%zu:%zu: ", origin, mark.line + 1, mark.column + 1);
    return false;
}

static void start_parser(yaml_parser_t *parser, const char *text)
{
    yaml_parser_initialize(parser);
    yaml_parser_set_input_string(parser, (const unsigned char *)text, strlen(text));
}

static yaml_mark_t mark_at(const char *text, size_t offset)
{
    yaml_mark_t mark = { 0 };
    for (const char *c = text; c < text + offset; c = g_utf8_next_char(c), mark.index++) {
        mark.line += *c == '\n';
        mark.column = *c == '\n' ? 0 : mark.column + 1;
    }
    return mark;
}

static const char *advice_for(const char *text, yaml_mark_t mark, const char *problem)
{
    const char *found =
        mark.index < (size_t)g_utf8_strlen(text, -1) ? g_utf8_offset_to_pointer(text, (glong)mark.index) : "";
    if (strstr(problem, "tab") || *found == '\t')
        return "indent with spaces, not tabs";
    if (g_str_has_prefix(found, "```"))
        return "remove the Markdown fence around it";
    if (strstr(text, "\u00a0"))
        return "the file holds no-break spaces, as text copied from a web page can; type plain ones";
    if (strstr(problem, "escape"))
        return "put text that holds backslashes in 'single quotes'";
    return "check the indentation, and put text that holds ': ' or starts with a symbol in 'single quotes'";
}

static bool syntax_error(const yaml_parser_t *parser, const char *text, const char *origin, GError **error)
{
    yaml_mark_t mark =
        parser->error == YAML_READER_ERROR ? mark_at(text, parser->problem_offset) : parser->problem_mark;
    input_error(error, "not valid YAML (%s); %s", parser->problem, advice_for(text, mark, parser->problem));
    return yaml_locate(error, origin, mark);
}

typedef struct {
    unsigned depth, documents, aliases;
} Extent;

static bool check_event(const yaml_event_t *event, Extent *extent, GError **error)
{
    switch (event->type) {
    case YAML_DOCUMENT_START_EVENT:
        return ++extent->documents == 1 || input_error(error, "a second document starts here; remove this '---'");
    case YAML_ALIAS_EVENT:
        extent->aliases++;
        break;
    case YAML_SCALAR_EVENT:
        extent->aliases += event->data.scalar.anchor != NULL;
        break;
    case YAML_SEQUENCE_START_EVENT:
        extent->aliases += event->data.sequence_start.anchor != NULL;
        extent->depth++;
        break;
    case YAML_MAPPING_START_EVENT:
        extent->aliases += event->data.mapping_start.anchor != NULL;
        extent->depth++;
        break;
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        extent->depth--;
        break;
    default:
        break;
    }
    if (extent->depth > YAML_MAX_DEPTH)
        return input_error(error, "nested deeper than the limit of %d", YAML_MAX_DEPTH);
    return extent->aliases <= YAML_MAX_ALIASES ||
           input_error(error, "more anchors and aliases than the limit of %d", YAML_MAX_ALIASES);
}

/* libyaml takes quadratic time over depth and anchors, so they are counted before the document is loaded. */
static bool check_extent(const char *text, const char *origin, GError **error)
{
    g_auto(yaml_parser_t) parser = { 0 };
    start_parser(&parser, text);
    for (Extent extent = { 0 };;) {
        g_auto(yaml_event_t) event = { 0 };
        if (!yaml_parser_parse(&parser, &event))
            return syntax_error(&parser, text, origin, error);
        if (!check_event(&event, &extent, error))
            return yaml_locate(error, origin, event.start_mark);
        if (event.type == YAML_STREAM_END_EVENT)
            return true;
    }
}

bool yaml_load(yaml_document_t *document, const char *text, const char *origin, GError **error)
{
    if (strlen(text) > (size_t)YAML_MAX_KIB << 10)
        return input_error(error, "%s: it is over the limit of %d KiB", origin, YAML_MAX_KIB);
    if (!check_extent(text, origin, error))
        return false;
    g_auto(yaml_parser_t) parser = { 0 };
    start_parser(&parser, text);
    return yaml_parser_load(&parser, document) || syntax_error(&parser, text, origin, error);
}
