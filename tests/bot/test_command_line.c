#include "tests/support/sandbox.h"

TEST(a_misspelt_command_gets_a_suggestion)
{
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_expect(sandbox, 2, "benchbot comapre");
    assert_contains(sandbox->err, "did you mean 'compare'?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_misspelt_command_gets_a_suggestion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
