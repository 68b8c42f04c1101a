/* Whatever a comment holds must read as a state that takes an accept, fits a comment, and keeps its status.
 *
 * The input is a line of words to accept with, and then a comment or the JSON of a marker. */
#include <string.h>
#include <zlib.h>

#include "bot/ci/acceptance.h"
#include "bot/ci/comment_text.h"
#include "bot/ci/marker.h"
#include "tests/fuzz/fuzz.h"

static char *comment_holding(const char *json)
{
    uLongf length = compressBound(strlen(json));
    g_autofree Bytef *bytes = g_malloc(length);
    g_assert(compress(bytes, &length, (const Bytef *)json, strlen(json)) == Z_OK);
    g_autofree char *word = g_base64_encode(bytes, length);
    return g_strconcat("\n<!-- benchbot id= commit=abcdef1 run=1 state=", word, " -->\n", NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) text = fuzz_text(data, size);
    g_auto(GStrv) parts = g_strsplit(text->str, "\n", 2);
    if (g_strv_length(parts) < 2)
        return 0;
    g_autofree char *body = *parts[1] == '{' ? comment_holding(parts[1]) : g_strdup(parts[1]);
    g_autoptr(PullState) state = marker_read(body, 1);
    g_autofree char *reply = NULL;
    unsigned accepted = pull_state_accept(state, &(AcceptComment){ parts[0], "ada", state->commit, 2 }, &reply);
    g_assert(accepted > 0 || reply);

    g_autofree char *comment = comment_text(state, NULL);
    g_assert(strlen(comment) <= COMMENT_MAX_BYTES && g_utf8_validate(comment, -1, NULL));
    g_autoptr(PullState) again = marker_read(comment, 3);
    g_assert(pull_state_status(again) == pull_state_status(state));
    return 0;
}
