#include "github/comments.h"
#include "github/pull.h"
#include "github/repository.h"
#include "tests/support/github_mock.h"

/* The waits that were asked for, such as "1 2 4 ". */
static char waits[64];

static bool note_wait(unsigned seconds, G_GNUC_UNUSED const char *reason)
{
    size_t length = strlen(waits);
    g_snprintf(waits + length, sizeof waits - length, "%u ", seconds);
    return true;
}

static bool refuse_to_wait(G_GNUC_UNUSED unsigned seconds, G_GNUC_UNUSED const char *reason)
{
    return false;
}

static GitHub client_of(const GitHubMock *mock)
{
    *waits = '\0';
    return (GitHub){ mock->api_url, MOCK_REPOSITORY, MOCK_TOKEN, 60 * 1000, note_wait };
}

/* The message of the failure, or NULL. */
static char *post_with(const GitHub *github)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Comment) comment = github_create_comment(github, 7, "hello\n", 0, &error);
    require(!comment != !error);
    return error ? g_strdup(error->message) : NULL;
}

static char *post_despite(GitHubMock *mock, Fault fault)
{
    fault.method = "POST";
    fault.path = MOCK_COMMENTS;
    github_mock_fault(mock, fault);
    GitHub github = client_of(mock);
    return post_with(&github);
}

TEST(passing_troubles_are_waited_out_as_github_asks)
{
    static const struct {
        Fault fault;
        const char *waits;
    } cases[] = {
        { { .status = 502, .times = 3 }, "1 2 4 " },
        { { .status = 0 }, "1 " },
        { { .status = 503, .headers = "Retry-After: 9\r\n" }, "9 " },
        { { .status = 429, .headers = "retry-after: 7\r\n" }, "7 " },
        { { .status = 403, .headers = "Retry-After: 3\r\nX-RateLimit-Remaining: 0\r\nX-RateLimit-Reset: 1\r\n" },
          "3 " },
        { { .status = 403, .headers = "X-RateLimit-Remaining: 0\r\nX-RateLimit-Reset: 1\r\n" }, "1 " },
        { { .status = 403, .body = "{\"message\": \"You have exceeded a secondary rate limit\"}", .times = 3 },
          "60 120 240 " },
        { { .status = 429, .headers = "Retry-After: soon\r\n" }, "60 " },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GitHubMock) mock = github_mock_new();
        assert_null(post_despite(mock, cases[i].fault));
        assert_string_equal(waits, cases[i].waits);
        assert_string_equal(github_mock_only_comment(mock)->body, "hello\n");
    }
}

TEST(an_exhausted_limit_is_waited_out_until_its_reset)
{
    g_autoptr(GitHubMock) mock = github_mock_new();
    g_autofree char *headers =
        g_strdup_printf("X-RateLimit-Remaining: 0\r\nX-RateLimit-Reset: %" G_GINT64_FORMAT "\r\n",
                        g_get_real_time() / G_USEC_PER_SEC + 200);
    assert_null(post_despite(mock, (Fault){ .status = 403, .headers = headers }));
    assert_in_range(g_ascii_strtoull(waits, NULL, 10), 150, 201);
}

TEST(lasting_troubles_end_with_their_cause_after_few_attempts)
{
    static const struct {
        Fault fault;
        unsigned attempts;
        const char *message;
    } cases[] = {
        { { .status = 500, .times = 99 }, 4, "answered 500" },
        { { .status = 0, .times = 99 }, 4, "no answer from http://127.0.0.1" },
        { { .status = 429, .times = 99 }, 4, "rate limit" },
        { { .status = 403, .headers = "Retry-After: 3600\r\n" }, 1, "run the job again later" },
        { { .status = 403, .headers = "X-RateLimit-Remaining: 12\r\n" }, 1, "'pull-requests: write'" },
        { { .status = 404 }, 1, "'pull-requests: write'" },
        { { .status = 401 }, 1, "GITHUB_TOKEN" },
        { { .status = 422, .body = "{\"message\": \"Body is too long\"}" }, 1, "Body is too long" },
        { { .status = 200, .body = "<html>Sign in</html>" }, 1, "not JSON" },
        { { .status = 200, .body = "[]" }, 1, "not a new comment" },
        { { .status = 307, .headers = "Location: comments\r\n", .times = 99 }, 6, "redirects more than 5 times" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GitHubMock) mock = github_mock_new();
        g_autofree char *message = post_despite(mock, cases[i].fault);
        assert_contains(message, cases[i].message);
        assert_int_equal(github_mock_count(mock, "POST", ""), cases[i].attempts);
    }
}

TEST(a_comment_whose_answer_was_lost_is_not_posted_again)
{
    static const Fault losses[] = { { .status = 502, .takes_effect = true }, { .status = 0, .takes_effect = true } };
    for (size_t i = 0; i < G_N_ELEMENTS(losses); i++) {
        g_autoptr(GitHubMock) mock = github_mock_new();
        assert_null(post_despite(mock, losses[i]));
        assert_int_equal(github_mock_count(mock, "POST", ""), 1);
    }
}

TEST(a_post_that_timed_out_is_not_repeated)
{
    g_autoptr(GitHubMock) mock = github_mock_new();
    github_mock_fault(mock, (Fault){ "POST", MOCK_COMMENTS, .takes_effect = true, .hang = true });
    GitHub github = client_of(mock);
    github.timeout_ms = 500;
    assert_null(post_with(&github));
    assert_int_equal(mock->comments->len, 1);
}

TEST(nothing_is_posted_again_when_the_first_post_cannot_be_checked)
{
    g_autoptr(GitHubMock) mock = github_mock_new();
    github_mock_fault(mock, (Fault){ "GET", MOCK_COMMENTS, 500, .times = 99 });
    g_autofree char *message = post_despite(mock, (Fault){ .status = 502, .takes_effect = true });
    assert_contains(message, "500");
    assert_int_equal(mock->comments->len, 1);
}

TEST(an_older_comment_with_the_same_text_is_not_taken_for_the_lost_one)
{
    g_autoptr(GitHubMock) mock = github_mock_new();
    gint64 older = github_mock_add_comment(mock, MOCK_BOT, "hello")->id;
    github_mock_fault(mock, (Fault){ "POST", MOCK_COMMENTS, .status = 502 });
    GitHub github = client_of(mock);
    g_autoptr(Comment) posted = github_create_comment(&github, 7, "hello", older, NULL);
    require(posted);
    assert_int_equal(posted->id, older + 1);
}

TEST(a_refused_wait_ends_the_attempts)
{
    g_autoptr(GitHubMock) mock = github_mock_new();
    github_mock_fault(mock, (Fault){ "POST", MOCK_COMMENTS, .status = 429 });
    GitHub github = client_of(mock);
    github.wait = refuse_to_wait;
    g_autofree char *message = post_with(&github);
    assert_contains(message, "429");
    assert_int_equal(mock->requests->len, 1);
}

TEST(a_redirected_post_stays_a_post)
{
    static const int statuses[] = { 301, 302, 307, 308 };
    for (size_t i = 0; i < G_N_ELEMENTS(statuses); i++) {
        g_autoptr(GitHubMock) mock = github_mock_new();
        assert_null(post_despite(mock, (Fault){ .status = statuses[i],
                                                .headers = "Location: /api/v3/repositories/1" MOCK_COMMENTS "\r\n" }));
        assert_string_equal(github_mock_only_comment(mock)->body, "hello\n");
    }
}

TEST(neither_a_redirect_nor_a_page_link_leads_to_another_origin)
{
    g_autoptr(GitHubMock) mock = github_mock_new();
    g_autoptr(GitHubMock) other = github_mock_new();
    g_autofree char *location = g_strdup_printf("Location: %s/repositories/1" MOCK_COMMENTS "\r\n", other->api_url);
    g_autofree char *message = post_despite(mock, (Fault){ .status = 307, .headers = location });
    assert_contains(message, "another origin");

    g_autofree char *link = g_strdup_printf("Link: <%s/page>; rel=\"next\"\r\n", other->api_url);
    github_mock_fault(mock, (Fault){ "GET", MOCK_COMMENTS, 200, link, .body = "[]" });
    GitHub github = client_of(mock);
    assert_null(github_list_comments(&github, 7, NULL));
    assert_int_equal(other->requests->len, 0);
}

TEST(every_page_is_read_and_large_ids_stay_exact)
{
    g_autoptr(GitHubMock) mock = github_mock_new();
    for (unsigned i = 0; i < 250; i++)
        github_mock_add_comment(mock, i % 2 ? "ada" : NULL, "text");
    GitHub github = client_of(mock);
    g_autoptr(GPtrArray) comments = github_list_comments(&github, 7, NULL);
    require(comments && comments->len == 250);
    assert_int_equal(((Comment *)comments->pdata[249])->id, mock->last_id);
    assert_int_equal(mock->requests->len, 3);
}

TEST(pages_that_never_end_are_refused)
{
    g_autoptr(GitHubMock) mock = github_mock_new();
    github_mock_fault(mock,
                      (Fault){ "GET", MOCK_COMMENTS, 200, "Link: <comments>; rel=\"next\"\r\n", "[]", .times = 9999 });
    GitHub github = client_of(mock);
    g_autoptr(GError) error = NULL;
    assert_null(github_list_comments(&github, 7, &error));
    require(error);
    assert_contains(error->message, "more than 200 pages");
}

TEST(bad_bytes_and_long_descriptions_are_made_acceptable)
{
    g_autoptr(GitHubMock) mock = github_mock_new();
    GitHub github = client_of(mock);
    g_autoptr(Comment) posted = github_create_comment(&github, 7, "caf\xe9", 0, NULL);
    assert_string_equal(github_mock_only_comment(mock)->body, "caf\xef\xbf\xbd");
    g_autofree char *commit = g_strnfill(40, 'a');
    g_autofree char *description = g_strnfill(500, 'x');
    assert_true(github_set_status(&github, commit, &(CommitStatus){ "success", "benchbot", description, NULL }, NULL));
}

TEST(only_those_who_can_push_have_write_access)
{
    static const struct {
        const char *permission;
        bool can_write;
    } cases[] = {
        { "admin", true }, { "write", true }, { "owner", true }, { "read", false }, { "none", false }, { 0 }
    };
    g_autoptr(GitHubMock) mock = github_mock_new();
    GitHub github = client_of(mock);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        mock->permission = cases[i].permission;
        bool can_write = !cases[i].can_write;
        assert_true(github_check_write_access(&github, "ada/../x", &can_write, NULL));
        assert_int_equal(can_write, cases[i].can_write);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passing_troubles_are_waited_out_as_github_asks),
        cmocka_unit_test(an_exhausted_limit_is_waited_out_until_its_reset),
        cmocka_unit_test(lasting_troubles_end_with_their_cause_after_few_attempts),
        cmocka_unit_test(a_comment_whose_answer_was_lost_is_not_posted_again),
        cmocka_unit_test(a_post_that_timed_out_is_not_repeated),
        cmocka_unit_test(nothing_is_posted_again_when_the_first_post_cannot_be_checked),
        cmocka_unit_test(an_older_comment_with_the_same_text_is_not_taken_for_the_lost_one),
        cmocka_unit_test(a_refused_wait_ends_the_attempts),
        cmocka_unit_test(a_redirected_post_stays_a_post),
        cmocka_unit_test(neither_a_redirect_nor_a_page_link_leads_to_another_origin),
        cmocka_unit_test(every_page_is_read_and_large_ids_stay_exact),
        cmocka_unit_test(pages_that_never_end_are_refused),
        cmocka_unit_test(bad_bytes_and_long_descriptions_are_made_acceptable),
        cmocka_unit_test(only_those_who_can_push_have_write_access),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
