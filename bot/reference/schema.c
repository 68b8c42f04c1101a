#include "bot/config/keys.h"
#include "bot/reference/reference.h"
#include "report/util/json.h"

#define SCALAR "{\"type\": [\"string\", \"number\", \"boolean\"]}"
#define TEXTS "{\"type\": [\"string\", \"array\", \"null\"], \"items\": " SCALAR "}"

static const char *const schemas[] = {
    [KIND_TEXT] = SCALAR,
    [KIND_PATH] = SCALAR,
    [KIND_URL] = "{\"type\": \"string\", \"pattern\": \"^https?://\"}",
    [KIND_AMOUNT] = SCALAR,
    [KIND_WORD] = "{}",
    [KIND_CHOICE] = "{}",
    [KIND_FLAG] = "{\"type\": \"boolean\"}",
    [KIND_COUNT] = "{\"type\": \"integer\"}",
    [KIND_NUMBER] = "{\"type\": \"number\", \"exclusiveMinimum\": 0}",
    [KIND_PERCENT] = "{\"anyOf\": [{\"type\": \"string\", \"pattern\": \"^[0-9.]+ *%$\"}, {\"const\": 0}]}",
    [KIND_DURATION] = "{\"type\": \"string\", \"pattern\": \"^([0-9.]+ *[^0-9. ]+ *)+$\"}",
    [KIND_REGEX] = SCALAR,
    [KIND_TEXTS] = TEXTS,
    [KIND_NAMES] = TEXTS,
    [KIND_PATHS] = TEXTS,
    [KIND_ENV] = "{\"type\": [\"object\", \"null\"], \"additionalProperties\": " SCALAR "}",
    [KIND_MATRIX] =
        "{\"type\": [\"object\", \"null\"], \"additionalProperties\": {\"type\": \"array\", \"items\": " SCALAR "}}",
    [KIND_SECTION] = "{}",
    [KIND_SECTIONS] = "{\"type\": [\"array\", \"null\"]}",
};

static void describe_section(cJSON *schema, const Section *section);

static cJSON *describe_key(const Key *key)
{
    cJSON *schema = cJSON_Parse(schemas[key->kind]);
    json_add_string(schema, "description", key->help);
    if (key->initial)
        cJSON_AddItemToObject(schema, "default",
                              key->kind == KIND_COUNT || key->kind == KIND_NUMBER ? cJSON_CreateRaw(key->initial)
                                                                                  : cJSON_CreateString(key->initial));
    if (key->choices)
        cJSON_AddItemToObject(schema, "enum",
                              cJSON_CreateStringArray(key_choices(key), (int)g_strv_length((char **)key_choices(key))));
    if (key->kind == KIND_COUNT) {
        json_add_number(schema, "minimum", key->least);
        json_add_number(schema, "maximum", key->most);
    }
    if (key->section)
        describe_section(key->kind == KIND_SECTIONS ? cJSON_AddObjectToObject(schema, "items") : schema, key->section);
    return schema;
}

static void describe_section(cJSON *schema, const Section *section)
{
    json_add_string(schema, "type", "object");
    cJSON_AddFalseToObject(schema, "additionalProperties");
    cJSON *required = cJSON_AddArrayToObject(schema, "required");
    cJSON *properties = cJSON_AddObjectToObject(schema, "properties");
    for (const Key *key = section->keys; key->name; key++) {
        cJSON_AddItemToObject(properties, key->name, describe_key(key));
        if (key->required)
            cJSON_AddItemToArray(required, cJSON_CreateString(key->name));
    }
    if (section == &suite_section)
        cJSON_AddItemToObject(schema, "oneOf", cJSON_Parse("[{\"required\": [\"run\"]}, {\"required\": [\"sizes\"]}]"));
    for (const Key *key = suite_section.keys; section == &config_section && key->name; key++)
        if (key->inherited)
            cJSON_AddItemToObject(properties, key->name, describe_key(key));
}

char *reference_schema(void)
{
    g_autoptr(cJSON) schema = cJSON_CreateObject();
    json_add_string(schema, "$schema", "http://json-schema.org/draft-07/schema#");
    json_add_string(schema, "title", CONFIG_FILE_NAME);
    describe_section(schema, &config_section);
    char *printed = cJSON_Print(schema);
    char *text = g_strconcat(printed, "\n", NULL);
    cJSON_free(printed);
    return text;
}
