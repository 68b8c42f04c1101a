#include "bot/ci/request.h"
#include "tests/support/testing.h"

TEST(only_a_comment_that_starts_with_the_command_is_a_request)
{
    static const char *const cases[][2] = {
        { "/benchmark", "" },           { "\n /benchmark io\r\nplease", " io" },
        { "/benchmarks", NULL },        { "try /benchmark", NULL },
        { "> /benchmark", NULL },       { "`/benchmark`", NULL },
        { "thanks\n/benchmark", NULL }, { "/Benchmark io", " io" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *words = request_in_comment(cases[i][0]);
        assert_int_equal(g_strcmp0(words, cases[i][1]), 0);
    }
}

TEST(words_become_options)
{
    static const char *const cases[][2] = {
        { "", "" },
        { "io  cli\tio", " --suite='io' --suite='cli'" },
        { "rounds=5 baseline=v1.2 filter=^a\\d+=b|c$", " --filter='^a\\d+=b|c$' --rounds='5' --baseline='v1.2'" },
        { "filter=\"a b\" \"big files\"", " --suite='big files' --filter='a b'" },
        { "filter=`x*`", " --filter='x*'" },
        { "filter=it's", " --filter='it'\\''s'" },
        { "filter=“a b” ‘big files’", " --suite='big files' --filter='a b'" },
        { "Bisect ^so", " --bisect --filter='^so'" },
        { "ABCDEF1 io", " --suite='io'" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Request) request = { 0 };
        assert_true(request_parse(&request, cases[i][0], NULL));
        g_autofree char *arguments = request_as_arguments(&request);
        assert_string_equal(arguments, cases[i][1]);
    }
}

TEST(mistakes_are_named)
{
    static const char *const cases[][2] = {
        { "ronuds=3", "did you mean 'rounds'?" }, { "rounds=0", "from 1 to 1000" },
        { "rounds=3 rounds=4", "given twice" },   { "filter=(", "not a regular expression" },
        { "filter=", "needs a value" },           { "--build=make", "unknown setting '--build'" },
        { "--push", "not the name of a suite" },  { "$(id)", "not the name of a suite" },
        { "io;id", "not the name of a suite" },   { "baseline=../x", "not the name of a baseline" },
        { "abcdef1 abcdef2", "given twice" },     { "filter=\"a\nb\"", "control character" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Request) request = { 0 };
        g_autoptr(GError) error = NULL;
        require(!request_parse(&request, cases[i][0], &error));
        assert_contains(error->message, cases[i][1]);
    }
}

TEST(the_line_to_paste_keeps_the_request_and_replaces_the_commit)
{
    g_auto(Request) request = { 0 };
    assert_true(request_parse(&request, "1234567 io filter='a b' rounds=3", NULL));
    g_autofree char *line = request_as_comment(&request, "abcdef1");
    assert_string_equal(line, "/benchmark io filter=\"a b\" rounds=3 abcdef1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_comment_that_starts_with_the_command_is_a_request),
        cmocka_unit_test(words_become_options),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(the_line_to_paste_keeps_the_request_and_replaces_the_commit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
