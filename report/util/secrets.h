/* Keeping tokens and other secrets out of everything that is printed, posted or stored.
 *
 * They are hidden in each untrusted string as it is written, before it is escaped or cut, and never as it is read: a
 * secret may be any word, such as part of a benchmark's name or of the syntax around it.
 *
 * A secret, and each line of it, is hidden however it is escaped and whatever white space it was saved with. One of
 * under 8 bytes, or of digits alone, is not. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Hides this value from now on, as "***". */
void secret_register(const char *value);

/* Of a list of "KEY=VALUE", which may be NULL, hides the values whose names suggest a secret: GITHUB_TOKEN,
 * DB_PASSWORD, API_KEY. Of any value, it hides the passwords and tokens in its addresses. Each is written as
 * "***KEY***", which keeps apart names that differ only in a secret. */
void secret_register_variables(char **variables);

/* `text` without the known secrets, and without the passwords and long user names of addresses. NULL gives NULL. */
char *secret_redact(const char *text);

/* False when secret_redact would change nothing. It allocates nothing. */
bool secret_may_be_in(const char *text);

/* "KEY=VALUE" as it may be shown: "KEY=***" when the name looks secret. */
char *secret_redact_variable(const char *assignment);
