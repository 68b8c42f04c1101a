#include "report/util/secrets.h"
#include "tests/support/testing.h"

static void assert_shown_as(const char *text, const char *shown)
{
    g_autofree char *redacted = secret_redact(text);
    assert_string_equal(redacted, shown);
    assert_true(secret_may_be_in(text) || g_str_equal(text, shown));
}

static void add_variable(const char *assignment)
{
    secret_register_variables((char *[]){ (char *)assignment, NULL });
}

TEST(the_white_space_that_a_secret_was_saved_with_does_not_matter)
{
    add_variable("A_TOKEN= \tfirst-made-up\r\n");
    assert_shown_as("Bearer first-made-up.", "Bearer ***A_TOKEN***.");
    add_variable("B_KEY=a long first line\r\n  second-line\r\nend\r\n");
    assert_shown_as("<a long first line\n  second-line\nend>", "<***B_KEY***>");
    assert_shown_as("<a long first line second-line end>", "<***B_KEY***>");
    assert_shown_as("<a long first line\\r\\n  second-line\\r\\nend>", "<***B_KEY***>");
    assert_shown_as("2: second-line\n3: end", "2: ***B_KEY***\n3: end");
}

TEST(a_secret_is_hidden_however_it_is_escaped)
{
    add_variable("C_PASSWORD=/a+b \"é😀\\n%25=");
    static const char *const spellings[] = {
        "</a+b \"é😀\\n%25=>",
        "<%2Fa%2Bb%20%22%C3%A9%F0%9F%98%80%5Cn%2525%3D>",
        "<%2fa%2bb+%22%c3%a9%f0%9f%98%80%5cn%2525%3d>",
        "</a+b%20%22é😀\\n%2525=>",
        "<\\/a+b \\\"\\u00e9\\ud83d\\ude00\\\\n%25=>",
        "</a\\u002Bb \\u0022\\u00E9\\uD83D\\uDE00\\\\n%25\\u003d>",
        "</a\\+b \"é😀\\\\n%25=>",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        assert_shown_as(spellings[i], "<***C_PASSWORD***>");
    add_variable("PHONE_SECRET=dial +44 now");
    assert_shown_as("dial +44 now, dial+%2B44+now", "***PHONE_SECRET***, ***PHONE_SECRET***");
    static const char *const cut_short[] = { "%", "%2", "%2F", "%00", "\\", "\\u00", "\\u0000", "/a+b \"é\\ud83d" };
    for (size_t i = 0; i < G_N_ELEMENTS(cut_short); i++)
        assert_shown_as(cut_short[i], cut_short[i]);
}

TEST(the_secrets_in_a_variables_address_are_hidden_where_they_stand_alone)
{
    add_variable("DATABASE_URL=postgres://postgres:p%40ss%2Fword@db/app");
    assert_shown_as("postgres refused p@ss/word", "postgres refused ***DATABASE_URL***");
    add_variable("QUEUES=amqp://me:r@w/pass-1@one/@x,amqp://me:other-pass@two");
    assert_shown_as("r@w/pass-1 other-pass", "***QUEUES*** ***QUEUES***");
    add_variable("MIRROR=https://made-up-user-token@host/a.git");
    assert_shown_as("made-up-user-token", "***MIRROR***");
    add_variable("JDBC=jdbc:mysql://db/app?user=accounting&password=in-the-query&ssl=1");
    assert_shown_as("accounting in-the-query", "accounting ***JDBC***");
}

TEST(any_address_loses_its_password_and_a_user_name_that_may_be_a_token)
{
    static const char *const cases[][2] = {
        { "https://me:x@host/a", "https://me:***@host/a" },
        { "at 'db://me:a@b/c@host' and db://:d@host", "at 'db://me:***@host' and db://:***@host" },
        { "smtp://me@a.b:x@host", "smtp://me@a.b:***@host" },
        { "https://unknown-token@host/@a", "https://***@host/@a" },
        { "https://unknown-token:x-oauth-basic@host", "https://***:***@host" },
        { "{\"url\":\"db:\\/\\/me:x@host\",\"by\":\"a@b\"}", "{\"url\":\"db:\\/\\/me:***@host\",\"by\":\"a@b\"}" },
        { "ssh://git@host:22/a", NULL },
        { "http://localhost:4873/@scope/a", NULL },
        { "http://[::1]:80/@scope/a", NULL },
        { "file:///a/vitest@4/b.js:1:2", NULL },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_shown_as(cases[i][0], cases[i][1] ? cases[i][1] : cases[i][0]);
}

TEST(short_values_and_numbers_are_left_alone)
{
    add_variable("D_TOKEN=seven77\r\n");
    add_variable("E_TOKEN=1234567890\n");
    add_variable("F_TOKEN=eight888");
    assert_shown_as("seven77 1234567890 eight888", "seven77 1234567890 ***F_TOKEN***");
}

TEST(a_secret_that_holds_another_is_hidden_whole)
{
    add_variable("G_TOKEN=the-start");
    add_variable("H_TOKEN=the-start-and-more");
    assert_shown_as("the-start-and-more the-start", "***H_TOKEN*** ***G_TOKEN***");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_white_space_that_a_secret_was_saved_with_does_not_matter),
        cmocka_unit_test(a_secret_is_hidden_however_it_is_escaped),
        cmocka_unit_test(the_secrets_in_a_variables_address_are_hidden_where_they_stand_alone),
        cmocka_unit_test(any_address_loses_its_password_and_a_user_name_that_may_be_a_token),
        cmocka_unit_test(short_values_and_numbers_are_left_alone),
        cmocka_unit_test(a_secret_that_holds_another_is_hidden_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
