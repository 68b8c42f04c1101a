#include "bot/secrets.h"

#include <string.h>
#include <unistd.h>

/* Hiding shorter values, such as the "1" of USE_AUTH=1, would garble every message, and hiding digits every figure. */
enum { SHORTEST_SECRET = 8 };

static GPtrArray *secrets;

bool secret_is_name(const char *name)
{
    static GRegex *pattern;
    if (!pattern)
        pattern = g_regex_new("TOKEN(?!S|IZ)|SECRET|PASSW|PASSPHRASE|CREDENTIAL|APIKEY|AUTHORIZATION|"
                              "(^|_)(KEY|PASS|PAT|AUTH|DSN|COOKIE)$|(API|ACCESS|PRIVATE)_KEY|_PWD$",
                              G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    return g_regex_match(pattern, name, 0, NULL);
}

static void load_environment(void)
{
    if (secrets)
        return;
    secrets = g_ptr_array_new();
    secret_register_variables(environ);
}

void secret_register(const char *value)
{
    load_environment();
    if (strlen(value) >= SHORTEST_SECRET && value[strspn(value, G_CSET_DIGITS)])
        g_ptr_array_add(secrets, g_strdup(value));
}

void secret_register_variables(char **variables)
{
    for (; variables && *variables; variables++) {
        g_auto(GStrv) parts = g_strsplit(*variables, "=", 2);
        if (parts[0] && parts[1] && secret_is_name(parts[0]))
            secret_register(parts[1]);
    }
}

void secret_redact_in_place(GString *text)
{
    static GRegex *url_password;
    load_environment();
    for (unsigned i = 0; i < secrets->len; i++)
        g_string_replace(text, secrets->pdata[i], "***", 0);
    if (!strstr(text->str, "://"))
        return;
    if (!url_password)
        url_password = g_regex_new("://[^/:@\\s\"]*+:\\K[^/@\\s\"]++(?=@)", G_REGEX_RAW, 0, NULL);
    g_autofree char *redacted = g_regex_replace_literal(url_password, text->str, -1, 0, "***", 0, NULL);
    if (redacted)
        g_string_assign(text, redacted);
}

char *secret_redact(const char *text)
{
    if (!text)
        return NULL;
    GString *redacted = g_string_new(text);
    secret_redact_in_place(redacted);
    return g_string_free(redacted, false);
}

char *secret_redact_variable(const char *assignment)
{
    g_autofree char *name = g_strndup(assignment, strcspn(assignment, "="));
    return secret_is_name(name) ? g_strconcat(name, "=***", NULL) : secret_redact(assignment);
}
