#include "report/util/secrets.h"

#include <limits.h>
#include <string.h>

#include "report/util/escapes.h"

#define BLANKS " \t\n\f\r"

/* Hiding shorter values, such as the "1" of USE_AUTH=1, would garble every message, and hiding digits every figure. */
enum { SHORTEST_SECRET = 8 };

/* An address's user name is often a word of the project's, such as "postgres". From this length it is a token. */
enum { SHORTEST_USER_TOKEN = 16 };

typedef struct {
    char *value, *stand_in;
} Secret;

/* By their first byte. In each list the longest is first, so that one that holds another is hidden whole. */
static GSList *secrets[UCHAR_MAX + 1];

/* What stands between an address's "://" and its "@". */
typedef struct {
    const char *user;
    const char *user_end; /* the colon before the password, or `end` */
    const char *end;
} Login;

static bool is_port(const char *text)
{
    size_t digits = strspn(text, G_CSET_DIGITS);
    return digits > 0 && strchr("/\\?#", text[digits]);
}

/* What follows the next "://", which JSON may spell ":\/\/". NULL when there is none. */
static const char *after_scheme(const char *text)
{
    for (; (text = strchr(text, ':')); text++) {
        size_t length = escapes_match(text, "://");
        if (length > 0)
            return text + length;
    }
    return NULL;
}

/* Finds the first one in `text`. A password may hold "@" and "/" unescaped, so it reaches to the word's last "@". */
static bool find_login(const char *text, Login *login)
{
    for (const char *user = text; (user = after_scheme(user));) {
        const char *user_end = user + strcspn(user, BLANKS "\"/\\?#[:"), *end = user_end;
        if (*user_end == ':' && !is_port(user_end + 1))
            while (!strchr(BLANKS "\"", *end) && !escapes_match(end, "://"))
                end++;
        end = memrchr(user, '@', (size_t)(end - user));
        if (end) {
            *login = (Login){ user, MIN(user_end, end), end };
            return true;
        }
    }
    return false;
}

static bool is_secret_name(const char *name)
{
    static GRegex *pattern;
    if (!pattern)
        pattern = g_regex_new("TOKEN(?!S|IZ)|SECRET|PASSW|PASSPHRASE|CREDENTIAL|APIKEY|AUTHORIZATION|"
                              "(^|_)(KEY|PASS|PAT|AUTH|DSN|COOKIE)$|(API|ACCESS|PRIVATE)_KEY|_PWD$",
                              G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    return g_regex_match(pattern, name, 0, NULL);
}

static int compare_longest_first(const void *a, const void *b)
{
    return (int)strlen(((const Secret *)b)->value) - (int)strlen(((const Secret *)a)->value);
}

static void add_words(const char *text, const char *name)
{
    g_auto(GStrv) words = g_regex_split_simple("[" BLANKS "]+", text, G_REGEX_RAW, 0);
    g_autofree char *value = g_strstrip(g_strjoinv(" ", words));
    if (strlen(value) < SHORTEST_SECRET || !value[strspn(value, G_CSET_DIGITS)])
        return;
    GSList **list = &secrets[(unsigned char)*value];
    Secret secret = { g_steal_pointer(&value), g_strconcat("***", name, "***", NULL) };
    *list = g_slist_sort(g_slist_append(*list, g_memdup2(&secret, sizeof secret)), compare_longest_first);
}

/* `name` may be NULL. */
static void add_secret(const char *value, const char *name)
{
    add_words(value, name);
    g_auto(GStrv) lines = g_strsplit_set(value, "\r\n", -1);
    for (char **line = lines; *line && lines[1]; line++)
        add_words(*line, name);
}

/* A program that takes an address apart may print a part as it stands, or unescaped. */
static void add_part_of_address(const char *start, const char *end, const char *name)
{
    g_autofree char *part = g_strndup(start, (size_t)(end - start)), *plain = g_uri_unescape_string(part, NULL);
    add_secret(part, name);
    if (plain && !g_str_equal(plain, part))
        add_secret(plain, name);
}

static void add_secrets_of_addresses(const char *value, const char *name)
{
    for (Login login = { .end = value }; find_login(login.end, &login);) {
        if (login.user_end - login.user >= SHORTEST_USER_TOKEN)
            add_part_of_address(login.user, login.user_end, name);
        /* Any "@" may be the one that ends the password. */
        for (const char *end = login.user_end + 1; end <= login.end; end++)
            if (*end == '@')
                add_part_of_address(login.user_end + 1, end, name);
    }
    /* As in "?password=…" and "Server=db;Password=…". */
    g_auto(GStrv) settings = g_strsplit_set(value, "?&;" BLANKS, -1);
    for (char **setting = settings; *setting; setting++) {
        g_auto(GStrv) parts = g_strsplit(*setting, "=", 2);
        if (parts[0] && parts[1] && is_secret_name(parts[0]))
            add_part_of_address(parts[1], strchr(parts[1], '\0'), name);
    }
}

void secret_register(const char *value)
{
    add_secret(value, NULL);
}

void secret_register_variables(char **variables)
{
    for (; variables && *variables; variables++) {
        g_auto(GStrv) parts = g_strsplit(*variables, "=", 2);
        if (!parts[0] || !parts[1])
            continue;
        if (is_secret_name(parts[0]))
            add_secret(parts[1], parts[0]);
        add_secrets_of_addresses(parts[1], parts[0]);
    }
}

typedef struct {
    const char *start, *end;
    const char *stand_in;
} Sighting;

static bool starts_with_secret(const char *text, char first_byte, Sighting *sighting)
{
    for (const GSList *link = secrets[(unsigned char)first_byte]; link; link = link->next) {
        const Secret *secret = link->data;
        size_t length = escapes_match(text, secret->value);
        if (length > 0) {
            *sighting = (Sighting){ text, text + length, secret->stand_in };
            return true;
        }
    }
    return false;
}

static bool find_secret(const char *text, Sighting *sighting)
{
    for (; *text; text++)
        if (((*text == '%' || *text == '\\') && starts_with_secret(text, escapes_first_byte(text), sighting)) ||
            starts_with_secret(text, *text, sighting))
            return true;
    return false;
}

bool secret_may_be_in(const char *text)
{
    return find_secret(text, &(Sighting){ 0 }) || (strchr(text, '@') && find_login(text, &(Login){ 0 }));
}

static char *without_secrets(const char *text)
{
    GString *out = g_string_new(NULL);
    for (Sighting sighting; find_secret(text, &sighting); text = sighting.end)
        g_string_append(g_string_append_len(out, text, sighting.start - text), sighting.stand_in);
    return g_string_free(g_string_append(out, text), false);
}

static char *without_logins(const char *text)
{
    GString *out = g_string_new(NULL);
    for (Login login; find_login(text, &login); text = login.end) {
        bool may_be_token = login.user_end - login.user >= SHORTEST_SECRET;
        g_string_append_len(out, text, (may_be_token ? login.user : login.user_end) - text);
        g_string_append(out, may_be_token ? "***" : "");
        g_string_append(out, login.user_end < login.end ? ":***" : "");
    }
    return g_string_free(g_string_append(out, text), false);
}

char *secret_redact(const char *text)
{
    if (!text || !secret_may_be_in(text))
        return g_strdup(text);
    g_autofree char *redacted = without_secrets(text);
    return without_logins(redacted);
}

char *secret_redact_variable(const char *assignment)
{
    g_autofree char *name = g_strndup(assignment, strcspn(assignment, "="));
    return is_secret_name(name) ? g_strconcat(name, "=***", NULL) : secret_redact(assignment);
}
