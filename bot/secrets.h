/* Keeping tokens and other secrets out of everything that is printed, posted or stored. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whether a variable's name suggests a secret: GITHUB_TOKEN, DB_PASSWORD, API_KEY. */
bool secret_is_name(const char *name);

/* Hides this value from now on. Those of our own secret-looking variables are hidden from the start. */
void secret_register(const char *value);

/* The same for the secret-looking ones in a list of "KEY=VALUE", which may be NULL. */
void secret_register_variables(char **variables);

/* `text` with each known secret, and the password of each URL, replaced by "***". NULL gives NULL. */
char *secret_redact(const char *text);
void secret_redact_in_place(GString *text);

/* "KEY=VALUE" as it may be shown: "KEY=***" when the name looks secret. */
char *secret_redact_variable(const char *assignment);
