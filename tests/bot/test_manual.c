/* Every row of the program's tables is in the manual. */
#include "bot/commands/command.h"
#include "bot/config/keys.h"
#include "tests/support/testing.h"

/* The term must start the first cell of a table's row. */
static void assert_documented(const char *page, const char *prefix, const char *term)
{
    g_autofree char *pattern = g_strdup_printf("^\\| `%s%s[ `]", prefix, term);
    if (!g_regex_match_simple(pattern, page, G_REGEX_MULTILINE, 0))
        fail_at(__FILE__, __LINE__, "'%s%s' is not documented", prefix, term);
}

TEST(every_command_and_option_is_documented)
{
    g_autofree char *page = source_file_read("docs/commands.md");
    for (const Command *const *command = commands; *command; command++)
        assert_documented(page, "", (*command)->name);
    for (const OptionSpec *spec = option_specs; spec->name; spec++)
        assert_documented(page, "--", spec->name);
}

TEST(commands_take_only_known_options_and_every_option_has_a_command)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const Command *const *command = commands; *command; command++) {
        g_auto(GStrv) names = g_strsplit((*command)->options, " ", -1);
        for (char **name = names; *name; name++)
            g_hash_table_add(taken, g_strdup(*name));
    }
    for (const OptionSpec *spec = option_specs; spec->name; spec++)
        if (!g_hash_table_remove(taken, spec->name))
            fail_at(__FILE__, __LINE__, "no command takes --%s", spec->name);
    assert_int_equal(g_hash_table_size(taken), 0);
}

/* From that heading to the next. */
static char *part_of(const char *page, const char *heading)
{
    g_autofree char *line = g_strdup_printf("\n## %s\n", heading);
    const char *start = strcasestr(page, line);
    if (!start)
        fail_at(__FILE__, __LINE__, "there is no heading '%s'", heading);
    const char *end = strstr(start + 1, "\n## ");
    return end ? g_strndup(start, (size_t)(end - start)) : g_strdup(start);
}

static void assert_section_documented(const char *page, const Section *section)
{
    g_autofree char *part = part_of(page, section == &config_section ? "the whole run" : section->name);
    for (const Key *key = section->keys; key->name; key++) {
        assert_documented(part, "", key->name);
        g_autofree char *row = g_strdup_printf("| `%s` | `%s` |", key->name, key->initial);
        if (key->initial)
            assert_contains(part, row);
        if (key->section)
            assert_section_documented(page, key->section);
    }
}

TEST(every_key_is_documented_with_its_default)
{
    g_autofree char *page = source_file_read("docs/configuration.md");
    assert_section_documented(page, &config_section);
}

TEST(the_manuals_example_configuration_is_valid)
{
    g_autofree char *page = source_file_read("docs/configuration.md");
    g_auto(GStrv) pieces = g_regex_split_simple("```(?:yaml)?\n", page, 0, 0);
    require(g_strv_length(pieces) >= 3);
    g_autoptr(GError) error = NULL;
    g_autoptr(Config) config = config_parse(pieces[1], "docs/configuration.md", &error);
    assert_no_error(error);
    assert_int_equal(config->suites->len, 3);
}

TEST(the_manual_lists_exactly_the_keys_that_a_pull_request_may_choose)
{
    g_autofree char *page = source_file_read("docs/configuration.md");
    g_autofree char *part = part_of(page, "on a pull request");
    g_auto(GStrv) halves = g_strsplit(part, "\n| The head's", 2);
    require(halves[1]);
    *strchr(halves[1], '\n') = '\0';
    const Section *sections[] = { &config_section, &suite_section };
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        for (const Key *key = sections[i]->keys; key->name; key++) {
            g_autofree char *name = g_strdup_printf("`%s`", key->name);
            assert_contains(halves[key->source >= FROM_HEAD], name);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_and_option_is_documented),
        cmocka_unit_test(commands_take_only_known_options_and_every_option_has_a_command),
        cmocka_unit_test(every_key_is_documented_with_its_default),
        cmocka_unit_test(the_manuals_example_configuration_is_valid),
        cmocka_unit_test(the_manual_lists_exactly_the_keys_that_a_pull_request_may_choose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
