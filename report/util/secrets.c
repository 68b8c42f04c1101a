#include "report/util/secrets.h"

#include <string.h>

/* Hiding shorter values, such as the "1" of USE_AUTH=1, would garble every message, and hiding digits every figure. */
enum { SHORTEST_SECRET = 8 };

typedef struct {
    char *value, *stand_in;
} Secret;

/* The longest first, so that one that holds another is hidden whole. */
static GArray *secrets;

static bool secret_is_name(const char *name)
{
    static GRegex *pattern;
    if (!pattern)
        pattern = g_regex_new("TOKEN(?!S|IZ)|SECRET|PASSW|PASSPHRASE|CREDENTIAL|APIKEY|AUTHORIZATION|"
                              "(^|_)(KEY|PASS|PAT|AUTH|DSN|COOKIE)$|(API|ACCESS|PRIVATE)_KEY|_PWD$",
                              G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    return g_regex_match(pattern, name, 0, NULL);
}

static void add_secret(const char *value, const char *name)
{
    if (strlen(value) < SHORTEST_SECRET || !value[strspn(value, G_CSET_DIGITS)])
        return;
    secrets = secrets ? secrets : g_array_new(false, false, sizeof(Secret));
    unsigned place = 0;
    while (place < secrets->len && strlen(g_array_index(secrets, Secret, place).value) >= strlen(value))
        place++;
    Secret secret = { g_strdup(value), g_strconcat("***", name, "***", NULL) };
    g_array_insert_val(secrets, place, secret);
}

void secret_register(const char *value)
{
    add_secret(value, NULL);
}

void secret_register_variables(char **variables)
{
    for (; variables && *variables; variables++) {
        g_auto(GStrv) parts = g_strsplit(*variables, "=", 2);
        if (parts[0] && parts[1] && secret_is_name(parts[0]))
            add_secret(parts[1], parts[0]);
    }
}

bool secret_may_be_in(const char *text)
{
    for (unsigned i = 0; secrets && i < secrets->len; i++)
        if (strstr(text, g_array_index(secrets, Secret, i).value))
            return true;
    return strstr(text, "://");
}

char *secret_redact(const char *text)
{
    if (!text || !secret_may_be_in(text))
        return g_strdup(text);
    g_autoptr(GString) redacted = g_string_new(text);
    for (unsigned i = 0; secrets && i < secrets->len; i++)
        g_string_replace(redacted, g_array_index(secrets, Secret, i).value, g_array_index(secrets, Secret, i).stand_in,
                         0);
    static GRegex *url_password;
    if (!url_password)
        url_password = g_regex_new("://[^/:@\\s\"]*+:\\K[^/@\\s\"]++(?=@)", G_REGEX_RAW, 0, NULL);
    char *without_password = g_regex_replace_literal(url_password, redacted->str, -1, 0, "***", 0, NULL);
    return without_password ? without_password : g_strdup(redacted->str);
}

char *secret_redact_variable(const char *assignment)
{
    g_autofree char *name = g_strndup(assignment, strcspn(assignment, "="));
    return secret_is_name(name) ? g_strconcat(name, "=***", NULL) : secret_redact(assignment);
}
