/* A comment. Whatever it asks for must come out as options that choose benchmarks, and as no others. */
#include <string.h>

#include "bot/ci/request.h"
#include "bot/commands/options.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) text = fuzz_text(data, size);
    g_autofree char *words = request_in_comment(text->str);
    g_auto(Request) request = { 0 };
    g_autoptr(GError) error = NULL;
    if (!words || !request_parse(&request, words, &error))
        return 0;

    g_autofree char *line = request_as_comment(&request, "abcdef1");
    g_autofree char *arguments = request_as_arguments(&request);
    g_assert(!strchr(line, '\n') && !strchr(arguments, '\n'));
    g_auto(GStrv) argv = NULL;
    g_auto(Options) options = { 0 };
    if (*arguments) {
        g_assert(g_shell_parse_argv(arguments, NULL, &argv, NULL));
        g_assert(options_parse(&options, "suite filter rounds baseline bisect", argv, NULL) && !options.arguments[0]);
        g_assert(g_strcmp0(options.filter, request.filter) == 0);
    }
    return 0;
}
