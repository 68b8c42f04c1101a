#include "bot/shell.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

char *shell_join(char **words)
{
    GString *line = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        bool is_plain = **word && !(*word)[strspn(*word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "%+,-./:=@_")];
        g_autofree char *quoted = is_plain ? g_strdup(*word) : g_shell_quote(*word);
        g_string_append_printf(line, "%s%s", word == words ? "" : " ", quoted);
    }
    return g_string_free(line, false);
}
