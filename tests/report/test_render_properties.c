/* What holds for every report, tried on seeded random ones. */
#include "report/compare/summarise.h"
#include "report/render/render.h"
#include "report/saved/saved.h"
#include "report/util/secrets.h"
#include "tests/support/markdown.h"
#include "tests/support/reports.h"

static Report *report_of_seed(guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    return hostile_report(random);
}

static void assert_harmless(const Report *report, const char *comment, guint32 seed)
{
    g_autofree char *fault = markdown_fault(comment, report->context.run_url);
    if (fault)
        fail_at(__FILE__, __LINE__, "%s\nseed %u: %s", comment, seed, fault);
}

static char *replace(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

/* Only secrets and what cannot be shown are changed, and the start of an HTML comment gets a space of no width. */
static char *as_shown(const char *text)
{
    g_autofree char *redacted = secret_redact(text);
    g_autofree char *on_one_line = replace(redacted, "[\n\r\t]", " ");
    g_autofree char *printable = replace(on_one_line, "[\033\u202e]", "\ufffd");
    return replace(printable, "<!-", "<!\u200b-");
}

static void assert_has_cell(const char *comment, const char *text)
{
    g_autoptr(GPtrArray) cells = markdown_cells(comment);
    if (!g_ptr_array_find_with_equal_func(cells, text, g_str_equal, NULL))
        fail_at(__FILE__, __LINE__, "no cell reads '%s' in:\n%s", text, comment);
}

TEST(any_name_and_reason_survive_a_markdown_parser_as_plain_text)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 1500; i++) {
        g_autofree char *text = hostile_text(random);
        g_autoptr(Report) report = sample_report();
        sample_row(report, text, "ns", 100, 150);
        sample_row_with_status(report, "skipped", STATUS_SKIPPED, text);
        report_summarise(report);
        g_autofree char *comment = render_markdown(report, COMMENT_MAX_BYTES);

        g_autofree char *name = as_shown(text);
        g_autofree char *reason = g_strstrip(replace(name, " +", " "));
        /* Parsers differ in how much of a code span of nothing but spaces they keep. */
        if (*reason)
            assert_has_cell(comment, name);
        assert_has_cell(comment, reason);
    }
}

TEST(no_string_styles_links_or_notifies)
{
    for (guint32 seed = 0; seed < 120; seed++) {
        g_autoptr(Report) report = report_of_seed(seed);
        g_autofree char *comment = render_markdown(report, COMMENT_MAX_BYTES);
        assert_harmless(report, comment, seed);
    }
}

TEST(a_comment_keeps_to_any_limit_and_says_when_it_was_cut)
{
    for (guint32 seed = 0; seed < 25; seed++) {
        g_autoptr(Report) report = report_of_seed(seed);
        g_autofree char *headline = render_headline(report);
        g_autofree char *whole = render_markdown(report, JOB_SUMMARY_MAX_BYTES);
        for (size_t limit = seed; limit < strlen(whole) + 2000; limit += limit / 2 + 97) {
            g_autofree char *comment = render_markdown(report, limit);
            assert_in_range(strlen(comment), 0, limit);
            assert_harmless(report, comment, seed);
            if (limit < 600)
                continue;
            assert_contains(comment, headline);
            if (strcmp(comment, whole) != 0)
                assert_contains(comment, "Left out to fit");
        }
    }
}

static char *render_every_way(const Report *report)
{
    g_autofree char *comment = render_markdown(report, COMMENT_MAX_BYTES);
    g_autofree char *terminal = render_terminal(report, true, 100);
    g_autofree char *json = saved_report_text(report);
    return g_strconcat(comment, terminal, json, NULL);
}

TEST(a_saved_report_renders_the_same_when_read_back)
{
    for (guint32 seed = 0; seed < 100; seed++) {
        g_autoptr(Report) report = report_of_seed(seed);
        g_autofree char *json = saved_report_text(report);
        g_autoptr(GError) error = NULL;
        g_autoptr(Report) read_back = saved_report_parse(json, &error);
        assert_no_error(error);
        g_autofree char *before = render_every_way(report);
        g_autofree char *after = render_every_way(read_back);
        assert_string_equal(after, before);
    }
}

TEST(a_terminal_gets_no_control_character_but_our_colours)
{
    for (guint32 seed = 0; seed < 100; seed++) {
        g_autoptr(Report) report = report_of_seed(seed);
        g_autofree char *plain = render_terminal(report, false, seed);
        g_autofree char *coloured = render_terminal(report, true, seed);
        require(g_utf8_validate(plain, -1, NULL));
        assert_false(g_regex_match_simple("[\\x01-\\x09\\x0b-\\x1f\\x7f\\x{202e}]", plain, 0, 0));
        g_autofree char *without_colours = replace(coloured, "\033\\[[0-9;]+m", "");
        assert_string_equal(without_colours, plain);
    }
}

static char *comment_in_order(unsigned stride)
{
    enum { ROWS = 31 };
    g_autoptr(Report) report = sample_report();
    for (unsigned i = 0; i < ROWS; i++) {
        unsigned n = i * stride % ROWS;
        g_autofree char *settings = g_strdup_printf("size=%u/threads=%u", n / 4, n % 4);
        sample_sweep_row(report, n % 3 ? "sort" : "scan", settings, 100, n % 5 ? 100.0 + 10 * (n % 4) : NAN);
    }
    report_summarise(report);
    return render_markdown(report, COMMENT_MAX_BYTES);
}

TEST(the_order_of_rows_changes_nothing)
{
    g_autofree char *expected = comment_in_order(1);
    for (unsigned stride = 2; stride < 31; stride += 4) {
        g_autofree char *comment = comment_in_order(stride);
        assert_string_equal(comment, expected);
    }
}

TEST(the_check_itself_notices_active_markdown)
{
    static const char *const comments[] = { "hi @someone",
                                            "see #12",
                                            "<b>x</b>",
                                            "*x*",
                                            "http://example.com/other",
                                            "`<!-- x -->`",
                                            "<details><summary>x</summary>\n",
                                            NULL };
    for (const char *const *comment = comments; *comment; comment++) {
        g_autofree char *fault = markdown_fault(*comment, "http://example.com");
        assert_non_null(fault);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_name_and_reason_survive_a_markdown_parser_as_plain_text),
        cmocka_unit_test(no_string_styles_links_or_notifies),
        cmocka_unit_test(a_comment_keeps_to_any_limit_and_says_when_it_was_cut),
        cmocka_unit_test(a_saved_report_renders_the_same_when_read_back),
        cmocka_unit_test(a_terminal_gets_no_control_character_but_our_colours),
        cmocka_unit_test(the_order_of_rows_changes_nothing),
        cmocka_unit_test(the_check_itself_notices_active_markdown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
