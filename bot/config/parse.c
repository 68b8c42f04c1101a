/* Walks the YAML document against the table of keys. */
#include <string.h>

#include "bot/config/values.h"
#include "bot/config/yaml.h"
#include "report/util/error.h"
#include "report/util/text.h"

/* Aliases let a small file stand for a huge one, so what is read is counted. */
enum { MAX_VALUES = 20000, MAX_EXPANDED_KIB = 4 * YAML_MAX_KIB };

#define MERGE_KEY "<<"

typedef struct {
    yaml_document_t *document;
    const char *origin;
    Config *config;
    size_t values, bytes;
    unsigned merge_depth;
} Parser;

#define mistake(parser, node, error, ...)                                                                              \
    (input_error(error, __VA_ARGS__), yaml_locate(error, (parser)->origin, (node)->start_mark))

#define for_each_pair(pair, node)                                                                                      \
    for (const yaml_node_pair_t *(pair) = (node)->data.mapping.pairs.start; (pair) < (node)->data.mapping.pairs.top;   \
         (pair)++)

#define for_each_item(item, node)                                                                                      \
    for (const yaml_node_item_t *(item) = (node)->data.sequence.items.start; (item) < (node)->data.sequence.items.top; \
         (item)++)

static const yaml_node_t *node_at(Parser *parser, int index)
{
    return yaml_document_get_node(parser->document, index);
}

/* NULL for a list or a mapping. */
static const char *text_of(const yaml_node_t *node)
{
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : NULL;
}

static bool is_null(const yaml_node_t *node)
{
    return text_of(node) && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           g_strv_contains((const char *[]){ "", "~", "null", NULL }, text_of(node));
}

static bool count_node(Parser *parser, const yaml_node_t *node, GError **error)
{
    parser->bytes += text_of(node) ? node->data.scalar.length : 0;
    return (++parser->values <= MAX_VALUES && parser->bytes <= (size_t)MAX_EXPANDED_KIB << 10) ||
           mistake(parser, node, error, "with its aliases the file is over the limit of %d values or %d KiB",
                   MAX_VALUES, MAX_EXPANDED_KIB);
}

static const char *read_text(Parser *parser, const yaml_node_t *node, const char *name, GError **error)
{
    if (!count_node(parser, node, error))
        return NULL;
    if (!text_of(node))
        mistake(parser, node, error, "'%s' takes a single value; if this is one, put it in 'single quotes'", name);
    return is_null(node) ? "" : text_of(node);
}

static bool read_scalar(Parser *parser, const yaml_node_t *node, void *object, const Key *key, GError **error)
{
    const char *text = read_text(parser, node, key->name, error);
    return text && (value_set(object, key, text, error) || yaml_locate(error, parser->origin, node->start_mark));
}

static bool read_list(Parser *parser, const yaml_node_t *node, void *object, const Key *key, GError **error)
{
    value_clear(object, key);
    for_each_item (item, node) {
        const yaml_node_t *element = node_at(parser, *item);
        const char *text = read_text(parser, element, key->name, error);
        if (!text)
            return false;
        if (!*text)
            return mistake(parser, element, error, "an element of '%s' is empty; remove it", key->name);
        if (!value_append(object, key, text, error))
            return yaml_locate(error, parser->origin, element->start_mark);
    }
    return true;
}

static bool check_keys(Parser *parser, const yaml_node_t *mapping, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for_each_pair (pair, mapping) {
        const yaml_node_t *name = node_at(parser, pair->key);
        if (!count_node(parser, name, error))
            return false;
        if (!text_of(name))
            return mistake(parser, name, error, "a key must be a word; if this is text, put it in 'single quotes'");
        if (!g_hash_table_add(seen, (char *)text_of(name)))
            return mistake(parser, name, error, "'%s' is given twice; remove one, or start a new entry with '- '",
                           text_of(name));
    }
    return true;
}

static bool read_variables(Parser *parser, const yaml_node_t *node, char ***env, GError **error)
{
    if (node->type != YAML_MAPPING_NODE)
        return mistake(parser, node, error, "'env' takes names with their values, like {THREADS: \"1\"}");
    if (!check_keys(parser, node, error))
        return false;
    for_each_pair (pair, node) {
        const yaml_node_t *name = node_at(parser, pair->key);
        const char *value = read_text(parser, node_at(parser, pair->value), text_of(name), error);
        if (!value)
            return false;
        if (!value_set_variable(env, text_of(name), value, error))
            return yaml_locate(error, parser->origin, name->start_mark);
    }
    return true;
}

static bool read_matrix(Parser *parser, const yaml_node_t *node, char ***matrix, GError **error)
{
    static const char form[] = "'matrix' takes names with lists of values, like {BACKEND: [cuda, hip]}";
    if (node->type != YAML_MAPPING_NODE)
        return mistake(parser, node, error, form);
    if (!check_keys(parser, node, error))
        return false;
    g_clear_pointer(matrix, g_strfreev);
    for_each_pair (pair, node) {
        const char *name = text_of(node_at(parser, pair->key));
        const yaml_node_t *values = node_at(parser, pair->value);
        if (values->type != YAML_SEQUENCE_NODE || values->data.sequence.items.start == values->data.sequence.items.top)
            return mistake(parser, values, error, form);
        for_each_item (item, values) {
            const char *value = read_text(parser, node_at(parser, *item), name, error);
            g_auto(GStrv) variable = NULL;
            if (!value)
                return false;
            if (!value_set_variable(&variable, name, value, error))
                return yaml_locate(error, parser->origin, values->start_mark);
            strv_add(matrix, *variable);
        }
    }
    return true;
}

static bool read_mapping(Parser *parser, const yaml_node_t *node, void *object, const Section *section, GError **error);
static bool read_value(Parser *parser, const yaml_node_t *node, void *object, const Key *key, GError **error);

static const Key *inherited_key(const char *name)
{
    const Key *key = section_find(&suite_section, name);
    return key && key->inherited ? key : NULL;
}

/* Gives `suite` the keys at the top of the file that are meant for all suites. */
static bool inherit(Parser *parser, Suite *suite, GError **error)
{
    for_each_pair (pair, yaml_document_get_root_node(parser->document)) {
        const Key *key = inherited_key(text_of(node_at(parser, pair->key)));
        if (key && !read_value(parser, node_at(parser, pair->value), suite, key, error))
            return false;
    }
    return true;
}

static bool read_entry(Parser *parser, const yaml_node_t *node, void *entry, const Section *section, GError **error)
{
    bool is_suite = section == &suite_section;
    if ((is_suite && !inherit(parser, entry, error)) || !read_mapping(parser, node, entry, section, error))
        return false;
    for (const Key *key = section->keys; key->name; key++)
        if (key->required && !KEY_FIELD(void *, entry, key))
            return mistake(parser, node, error, "%s needs '%s': %s", section->name, key->name, key->help);
    if (is_suite && config_find_suite(parser->config, ((Suite *)entry)->name, NULL) != entry)
        return mistake(parser, node, error, "two suites are named '%s'; rename one", ((Suite *)entry)->name);
    return !section->check || section->check(entry, error) || yaml_locate(error, parser->origin, node->start_mark);
}

static bool read_entries(Parser *parser, const yaml_node_t *node, void *object, const Key *key, GError **error)
{
    if (node->type != YAML_SEQUENCE_NODE)
        return mistake(parser, node, error, "'%s' takes a list; start each entry with '- '", key->name);
    value_clear(object, key);
    GPtrArray *entries = KEY_FIELD(GPtrArray *, object, key) = g_ptr_array_new_with_free_func(values_free);
    for_each_item (item, node) {
        void *entry = values_new(key->section);
        g_ptr_array_add(entries, entry);
        if (!read_entry(parser, node_at(parser, *item), entry, key->section, error))
            return false;
    }
    return true;
}

static bool read_value(Parser *parser, const yaml_node_t *node, void *object, const Key *key, GError **error)
{
    /* From KIND_TEXTS on, keys hold several values, and one whose entries are all commented out holds none. */
    if (key->kind >= KIND_TEXTS && is_null(node))
        return true;
    if (key->kind == KIND_ENV)
        return read_variables(parser, node, &KEY_FIELD(char **, object, key), error);
    if (key->kind == KIND_MATRIX)
        return read_matrix(parser, node, &KEY_FIELD(char **, object, key), error);
    if (key->kind == KIND_SECTION)
        return read_mapping(parser, node, &KEY_FIELD(char, object, key), key->section, error);
    if (key->kind == KIND_SECTIONS)
        return read_entries(parser, node, object, key, error);
    if (key->kind >= KIND_TEXTS && node->type == YAML_SEQUENCE_NODE)
        return read_list(parser, node, object, key, error);
    return read_scalar(parser, node, object, key, error);
}

static bool refuse_key(Parser *parser, const yaml_node_t *node, const Section *section, GError **error)
{
    const char *name = text_of(node);
    bool at_top = section == &config_section;
    if (at_top && section_find(&suite_section, name))
        return mistake(parser, node, error, "'%s' belongs to a suite; move it into an entry under 'suites'", name);
    if (section == &suite_section && section_find(&config_section, name))
        return mistake(parser, node, error, "'%s' is for the whole run; move it to the top level", name);

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const Key *key = section->keys; key->name; key++)
        g_strv_builder_add(builder, key->name);
    for (const Key *key = suite_section.keys; at_top && key->name; key++)
        if (key->inherited)
            g_strv_builder_add(builder, key->name);
    g_auto(GStrv) names = g_strv_builder_end(builder);
    g_autofree char *suggestion = text_suggestion(name, (const char *const *)names);
    return mistake(parser, node, error, "unknown key '%s'; %s", name, suggestion);
}

static bool read_merged(Parser *parser, const yaml_node_t *node, void *object, const Section *section, GError **error)
{
    if (section == &config_section)
        return mistake(parser, node, error, "'<<' cannot stand at the top level; write the keys out");
    if (++parser->merge_depth > YAML_MAX_DEPTH)
        return mistake(parser, node, error, "'<<' is nested deeper than the limit of %d", YAML_MAX_DEPTH);
    bool read = read_mapping(parser, node, object, section, error);
    parser->merge_depth--;
    return read;
}

static bool read_pair(Parser *parser, const yaml_node_pair_t *pair, void *object, const Section *section,
                      GError **error)
{
    const yaml_node_t *name = node_at(parser, pair->key), *value = node_at(parser, pair->value);
    const Key *key = section_find(section, text_of(name));
    if (key)
        return read_value(parser, value, object, key, error);
    key = section == &config_section ? inherited_key(text_of(name)) : NULL;
    return key ? read_value(parser, value, parser->config->defaults, key, error)
               : refuse_key(parser, name, section, error);
}

static bool read_mapping(Parser *parser, const yaml_node_t *node, void *object, const Section *section, GError **error)
{
    if (node->type != YAML_MAPPING_NODE)
        return mistake(parser, node, error, "%s is made of keys and values, like '%s: ...'", section->name,
                       section->keys[0].name);
    if (!check_keys(parser, node, error))
        return false;
    /* A mapping's own keys win over merged ones, wherever the merge stands. */
    for_each_pair (pair, node)
        if (strcmp(text_of(node_at(parser, pair->key)), MERGE_KEY) == 0 &&
            !read_merged(parser, node_at(parser, pair->value), object, section, error))
            return false;
    for_each_pair (pair, node)
        if (strcmp(text_of(node_at(parser, pair->key)), MERGE_KEY) != 0 &&
            !read_pair(parser, pair, object, section, error))
            return false;
    return true;
}

Config *config_parse(const char *text, const char *origin, GError **error)
{
    g_auto(yaml_document_t) document = { 0 };
    if (!yaml_load(&document, text, origin, error))
        return NULL;
    g_autoptr(Config) config = config_new();
    Parser parser = { .document = &document, .origin = origin, .config = config };
    const yaml_node_t *root = yaml_document_get_root_node(&document);
    if (root && !is_null(root) && !read_mapping(&parser, root, config, &config_section, error))
        return NULL;
    return g_steal_pointer(&config);
}

Config *config_load(const char *path, GError **error)
{
    g_autoptr(GString) text = text_read_file(path, error);
    return text ? config_parse(text->str, path, error) : NULL;
}
