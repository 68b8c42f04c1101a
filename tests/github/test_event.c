#include "github/event.h"
#include "tests/support/testing.h"

#define COMMIT "0123456789abcdef0123456789abcdef01234567"

/* In `payload`, ' stands for ". */
static bool parse(Event *event, const char *name, const char *payload, GError **error)
{
    g_autofree char *json = g_strdelimit(g_strdup(payload), "'", '"');
    return event_parse(event, name, json, "octo/demo", error);
}

TEST(a_pull_request_from_another_or_a_deleted_repository_is_a_forks)
{
    static const struct {
        const char *repository;
        bool from_fork;
    } cases[] = {
        { "{'full_name': 'Octo/Demo', 'fork': true}", false },
        { "{'full_name': 'eve/demo', 'fork': false}", true },
        { "null", true },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *payload = g_strdup_printf("{'pull_request': {'head': {'repo': %s}}}", cases[i].repository);
        g_auto(Event) event = { 0 };
        assert_true(parse(&event, "pull_request", payload, NULL));
        assert_int_equal(event.pull.from_fork, cases[i].from_fork);
    }
}

TEST(only_a_full_id_is_taken_for_a_commit)
{
    g_auto(Event) event = { 0 };
    assert_true(parse(&event, "merge_group", "{'merge_group': {'head_sha': '" COMMIT "', 'base_sha': '--all'}}", NULL));
    assert_string_equal(event.pull.head.commit, COMMIT);
    assert_null(event.pull.base.commit);
}

TEST(a_dispatch_takes_a_number_however_it_is_typed)
{
    static const char *const numbers[] = { "12", "'12'", "' #12 '" };
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        g_autofree char *payload = g_strdup_printf("{'inputs': {'pr': %s}}", numbers[i]);
        g_auto(Event) event = { 0 };
        assert_true(parse(&event, "workflow_dispatch", payload, NULL));
        assert_int_equal(event.pull.number, 12);
    }
    g_auto(Event) event = { 0 };
    assert_false(parse(&event, "workflow_dispatch", "{'inputs': {'pr': 'twelve'}}", NULL));
}

TEST(an_unknown_event_is_not_mistaken_for_none)
{
    g_auto(Event) event = { 0 };
    assert_true(parse(&event, "pull_request_review", "{'pull_request': {'number': 7}}", NULL));
    assert_int_equal(event.kind, EVENT_OTHER);
    assert_int_equal(event.pull.number, 7);
}

TEST(a_payload_that_is_no_object_is_refused)
{
    static const char *const payloads[] = { "", "[]", "{'number': 7", "{} {}" };
    for (size_t i = 0; i < G_N_ELEMENTS(payloads); i++) {
        g_auto(Event) event = { 0 };
        assert_false(parse(&event, "push", payloads[i], NULL));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pull_request_from_another_or_a_deleted_repository_is_a_forks),
        cmocka_unit_test(only_a_full_id_is_taken_for_a_commit),
        cmocka_unit_test(a_dispatch_takes_a_number_however_it_is_typed),
        cmocka_unit_test(an_unknown_event_is_not_mistaken_for_none),
        cmocka_unit_test(a_payload_that_is_no_object_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
