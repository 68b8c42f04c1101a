/* What must hold for every file in tests/fixtures/formats, whose folders are named after the formats. */
#include "report/util/text.h"
#include "tests/support/reading.h"

#define FIXTURES "tests/fixtures/formats"

typedef struct {
    const char *format;
    const char *name;
    const char *text;
} Fixture;

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *list_fixtures(const char *format)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folder = g_build_filename(SOURCE_ROOT, FIXTURES, format, NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    return names;
}

static void for_each_fixture(void (*check)(const Fixture *, GString *), GString *log)
{
    for (const char *const *format = format_names(); *format; format++) {
        g_autoptr(GPtrArray) names = list_fixtures(*format);
        require(names->len > 0 || strcmp(*format, "regex") == 0 || strcmp(*format, FORMAT_COMMAND) == 0);
        for (unsigned i = 0; i < names->len; i++) {
            g_autofree char *path = g_build_filename(FIXTURES, *format, names->pdata[i], NULL);
            g_autofree char *text = source_file_read(path);
            check(&(Fixture){ *format, names->pdata[i], text }, log);
        }
    }
}

#define FIXTURE_TEST(name)                                                                                             \
    static void check_##name(const Fixture *fixture, GString *log);                                                    \
    TEST(name)                                                                                                         \
    {                                                                                                                  \
        for_each_fixture(check_##name, NULL);                                                                          \
    }                                                                                                                  \
    static void check_##name(const Fixture *fixture, G_GNUC_UNUSED GString *log)

static void log_results(const Fixture *fixture, GString *log)
{
    g_autofree char *description = reading_describe(fixture->text, NULL);
    g_string_append_printf(log, "# %s/%s\n%s\n", fixture->format, fixture->name, description);
}

TEST(every_fixture_gives_its_results)
{
    g_autoptr(GString) log = g_string_new(NULL);
    for_each_fixture(log_results, log);
    assert_golden("formats.txt", log->str);
}

FIXTURE_TEST(the_format_is_detected_and_can_be_named)
{
    g_autoptr(GString) text = g_string_new(fixture->text);
    text_clean(text);
    g_autoptr(ResultSet) results = result_set_new();
    assert_ptr_equal(format_read(text, "input", &(ReadSettings){ 0 }, results, NULL), format_find(fixture->format));
    g_autofree char *detected = reading_describe(fixture->text, NULL);
    assert_reads(fixture->text, &(ReadSettings){ .format = fixture->format }, detected);
}

FIXTURE_TEST(naming_another_format_says_which_it_is)
{
    const char *other = strcmp(fixture->format, "jmh") == 0 ? "go" : "jmh";
    g_autofree char *message = g_strdup_printf("it is in the format '%s', not '%s'", fixture->format, other);
    assert_reading_has(fixture->text, &(ReadSettings){ .format = other }, message);
}

FIXTURE_TEST(line_ends_colours_and_chatter_change_nothing)
{
    static const char chatter[] = "[ 50%] Building CXX object a.o\n[INFO] up to date, 3 targets; 0.5 s\n"
                                  "{\"level\": \"info\", \"message\": \"starting\"}\n{\"odd\" line}\n\n";
    g_autofree char *expected = reading_describe(fixture->text, NULL);
    g_autofree char *plain = text_with(fixture->text, "\r\n", "\n");
    g_auto(GStrv) variants = g_new0(char *, 6);
    variants[0] = text_with(plain, "\n", "\r\n");
    variants[1] = g_strconcat("\xef\xbb\xbf", plain, NULL);
    variants[2] = text_with(plain, "\n", "\033[0m\n\033[1;32m");
    variants[3] = text_with(plain, "\n", "\n\n");
    variants[4] = g_strconcat(chatter, plain, "\nAll done in 3 s\n", NULL);
    for (char **variant = variants; *variant; variant++)
        assert_reads(*variant, NULL, expected);
}

FIXTURE_TEST(a_second_run_adds_samples_and_no_benchmark)
{
    /* In the first two, a repeat looks like a namesake. More points are a longer run. */
    if (g_str_equal(fixture->format, "hey") || strstr(fixture->text, " total | ") || strstr(fixture->name, "points"))
        return;
    g_autofree char *text = g_strconcat(fixture->text, "\n", fixture->text, NULL);
    g_autoptr(ResultSet) once = reading_results(fixture->text, NULL);
    g_autoptr(ResultSet) twice = reading_results(text, NULL);
    assert_int_equal(twice->results->len, once->results->len);
    for (unsigned i = 0; i < once->results->len; i++) {
        const Result *single = g_ptr_array_index(once->results, i);
        const Result *repeated = result_set_find(twice, single->key);
        require(repeated);
        assert_int_equal(repeated->samples->len, 2 * single->samples->len);
    }
}

FIXTURE_TEST(what_is_written_reads_back_the_same)
{
    g_autoptr(ResultSet) results = reading_results(fixture->text, NULL);
    g_autofree char *written = format_write_json(results);
    g_autoptr(ResultSet) again = reading_results(written, NULL);
    g_autofree char *rewritten = format_write_json(again);
    assert_string_equal(rewritten, written);
    for (unsigned i = 0; i < results->results->len; i++)
        assert_non_null(result_set_find(again, ((const Result *)g_ptr_array_index(results->results, i))->key));
}

static bool has_sample(const Result *result, double sample)
{
    for (unsigned i = 0; i < result->samples->len; i++)
        if (g_array_index(result->samples, double, i) == sample)
            return true;
    return false;
}

FIXTURE_TEST(a_file_cut_anywhere_is_refused_or_gives_true_figures)
{
    g_autoptr(ResultSet) whole = reading_results(fixture->text, NULL);
    size_t length = strlen(fixture->text);
    for (size_t cut = 1; cut < length; cut += 1 + length / 1500) {
        g_autoptr(GString) text = g_string_new_len(fixture->text, (gssize)cut);
        text_clean(text);
        g_autoptr(ResultSet) part = result_set_new();
        if (!format_read(text, "input", &(ReadSettings){ .format = fixture->format }, part, NULL))
            continue;
        for (unsigned i = 0; i < part->results->len; i++) {
            const Result *found = g_ptr_array_index(part->results, i);
            const Result *known = result_set_find(whole, found->key);
            /* Without the rows after it, a mean stands in for a median, a count for a time, and points are a shorter
             * run. */
            if (known && g_strcmp0(known->unit, found->unit) == 0 && found->primary && found->status == STATUS_OK &&
                !strstr(fixture->name, "aggregates") && !strstr(fixture->name, "points") &&
                !has_sample(known, g_array_index(found->samples, double, found->samples->len - 1)))
                fail_at(__FILE__, __LINE__, "%s/%s cut at %zu misreads %s", fixture->format, fixture->name, cut,
                        found->name);
        }
    }
}

TEST(every_format_is_documented)
{
    g_autofree char *page = source_file_read("docs/formats.md");
    for (const char *const *format = format_names(); *format; format++) {
        g_autofree char *heading = g_strdup_printf("\n### `%s`\n", *format);
        assert_contains(page, heading);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_fixture_gives_its_results),
        cmocka_unit_test(the_format_is_detected_and_can_be_named),
        cmocka_unit_test(naming_another_format_says_which_it_is),
        cmocka_unit_test(line_ends_colours_and_chatter_change_nothing),
        cmocka_unit_test(a_second_run_adds_samples_and_no_benchmark),
        cmocka_unit_test(what_is_written_reads_back_the_same),
        cmocka_unit_test(a_file_cut_anywhere_is_refused_or_gives_true_figures),
        cmocka_unit_test(every_format_is_documented),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
