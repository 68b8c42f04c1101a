/* Finding a sampled function's lines, and whether they differ. */
#include "bot/explain/definitions.h"
#include "tests/support/sandbox.h"

/* In `source`, the head has "2" where the baseline has "@". */
static Function find(const char *name, const char *source, unsigned line)
{
    g_autoptr(Sandbox) sandbox = sandbox_new();
    g_autoptr(GString) head = g_string_new(source);
    g_string_replace(head, "@", "2", 0);
    sandbox_write(sandbox, "base/code", source);
    sandbox_write(sandbox, "head/code", head->str);
    g_autofree char *base_root = g_build_filename(sandbox->work, "base", NULL),
                    *head_root = g_build_filename(sandbox->work, "head", NULL);
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    g_ptr_array_add(changed, (char *)"code");
    g_autoptr(Profile) profile = profile_new();
    SampledFunction *sampled = profile_function(profile, name, NULL);
    sampled->seen[SIDE_HEAD].file = line > 0 ? g_strdup("code") : NULL;
    sampled->seen[SIDE_HEAD].line = line;
    definitions_find(profile, (const char *[]){ base_root, head_root }, changed);
    return (Function){ .line = sampled->function.line,
                       .last_line = sampled->function.last_line,
                       .edited = sampled->function.edited };
}

TEST(definitions_are_told_from_calls_and_declarations_in_each_language)
{
    static const struct {
        const char *name, *source;
        unsigned sampled_line, first, last;
        bool edited;
    } cases[] = {
        { "parse",
          "int parse(int);\nint g(void)\n{\n    return parse(@,\n        1);\n}\nstatic int *\nparse(int a)\n{\nout:\n#if A\n    a++;\n#endif\n}\n",
          0, 8, 14, false },
        { "cJSON_Delete", "CJSON_PUBLIC(void) cJSON_Delete(cJSON *item)\n{\n    f(@);\n}\n", 0, 1, 4, true },
        { "ns::Reader<int>::read<char>",
          "template <class T>\nbool Reader<T>::read(T a,\n                     T b) {\n  x = @;\n}\n", 0, 2, 5, true },
        { "ex.org/p.(*B).Get.func1",
          "func (a *A) Get() {\n\tx := @\n}\n\nfunc (b *B) Get() int {\n\tgo func() {\n\t}()\n}\n", 6, 5, 8, false },
        { "<u64 as itoa::Sealed>::write",
          "impl Sealed for u64 {\n    #[inline]\n    fn write<T>(self) -> T\n    where\n        T: A,\n    {\n        @\n    }\n}\n",
          3, 3, 8, true },
        { "Coder.encode",
          "class Coder:\n    @cached\n    def encode(\n        self,\n    ):\n        a = 1\n\n        return a\n\n    def other(self):\n        pass\n",
          2, 3, 8, false },
        { "parse", "const x = @;\nexport const parse = (text) => {\n  return 1;\n};\n", 90, 2, 4, false },
        { "get", "class A {\n  get(key) {\n    return @;\n  }\n}\n", 2, 2, 4, true },
        { "run", "int run (int a,\n         int b)\n{\n  a++;\nprintf(\"@\");\n  b++;\n}\n", 0, 1, 7, true },
        { "query", "def query():\n    run(\"\"\"\nSELECT 1\n\"\"\")\n    return @\nx = 1\n", 1, 1, 5, true },
        { "one", "int one(void) { return 1; }\nint two(void) {\n    return @;\n}\n", 1, 1, 1, false },
        { "from_macro", "DEFINE(from, macro) { @ }\n", 1, 0, 0, false },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Function found = find(cases[i].name, cases[i].source, cases[i].sampled_line);
        if (found.line != cases[i].first || found.last_line != cases[i].last || found.edited != cases[i].edited)
            fail_at(__FILE__, __LINE__, "%s: lines %u to %u, edited %d", cases[i].name, found.line, found.last_line,
                    found.edited);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(definitions_are_told_from_calls_and_declarations_in_each_language),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
