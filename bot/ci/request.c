#include "bot/ci/request.h"

#include <string.h>

#include "report/util/error.h"
#include "report/util/text.h"

enum { MAX_REQUEST_BYTES = 800, MAX_ROUNDS = 1000 };

const char request_usage[] =
    "Usage: `" REQUEST_COMMAND " [suite…] [KEY=VALUE] [filter=REGEX] [rounds=N] [baseline=NAME] [SHA]`\n"
    "\n"
    "| Word | Meaning |\n"
    "|---|---|\n"
    "| `suite` | Run only these suites of `benchbot.yml`. |\n"
    "| `KEY=VALUE` | Run only the variants whose matrix has this value. |\n"
    "| `filter=REGEX` | Report only benchmarks whose name matches. |\n"
    "| `rounds=N` | Launch each side at most this often. |\n"
    "| `baseline=NAME` | Compare with results stored under this name. |\n"
    "| `SHA` | The head commit that you have read. A fork needs it, in full. |\n"
    "\n"
    "Put a value that has spaces in double quotes.\n"
    "\n"
    "| Command | Meaning |\n"
    "|---|---|\n"
    "| `" REQUEST_COMMAND " bisect [REGEX] [SHA]` | Find the commit behind the biggest change. |\n"
    "| `" REQUEST_COMMAND " accept all REASON` | Every regression is intended. |\n"
    "| `" REQUEST_COMMAND " accept NAME REASON` | That of the benchmark with this whole name is. |\n"
    "| `" REQUEST_COMMAND " accept \"REGEX\" REASON` | Those whose names match are. |\n";

void request_clear(Request *request)
{
    g_strfreev(request->known_suites);
    g_free(request->accept);
    g_free(request->commit);
    g_strfreev(request->suites);
    g_strfreev(request->baselines);
    g_free(request->filter);
    g_free(request->rounds);
    *request = (Request){ 0 };
}

char *request_in_comment(const char *comment)
{
    comment += strspn(comment, " \t\r\n");
    if (g_ascii_strncasecmp(comment, REQUEST_COMMAND, strlen(REQUEST_COMMAND)) != 0)
        return NULL;
    const char *rest = comment + strlen(REQUEST_COMMAND);
    return !*rest || g_unichar_isspace(g_utf8_get_char(rest)) ? g_strndup(rest, strcspn(rest, "\r\n")) : NULL;
}

static bool set_once(char **field, const char *what, const char *value, GError **error)
{
    if (*field)
        return input_error(error, "%s is given twice", what);
    *field = g_strdup(value);
    return true;
}

static bool add_name(char ***list, const char *what, const char *name, GError **error)
{
    if (!g_regex_match_simple("^\\w[\\w ./+:@=-]*\\z", name, 0, 0))
        return input_error(error, "'%s' is not the name of a %s", name, what);
    strv_add(list, name);
    return true;
}

static bool read_setting(Request *request, const char *key, const char *value, GError **error)
{
    static const char *const keys[] = { "filter", "rounds", "baseline", NULL };
    if (!g_strv_contains(keys, key)) {
        g_autofree char *suggestion = text_suggestion(key, keys);
        return input_error(error, "unknown setting '%s'; %s", key, suggestion);
    }
    if (!*value)
        return input_error(error, "'%s=' needs a value", key);
    if (strcmp(key, "baseline") == 0)
        return add_name(&request->baselines, key, value, error);
    if (strcmp(key, "rounds") == 0) {
        if (!g_ascii_string_to_unsigned(value, 10, 1, MAX_ROUNDS, NULL, NULL))
            return input_error(error, "rounds takes a whole number from 1 to %d, not '%s'", MAX_ROUNDS, value);
        return set_once(&request->rounds, key, value, error);
    }
    g_autoptr(GRegex) filter = g_regex_new(value, 0, 0, NULL);
    if (!filter)
        return input_error(error, "the filter '%s' is not a regular expression", value);
    return set_once(&request->filter, key, value, error);
}

#define QUOTED "(?|" DOUBLE_QUOTE "(.*?)" DOUBLE_QUOTE "|" SINGLE_QUOTE "(.*?)" SINGLE_QUOTE "|`(.*?)`)(?!\\S)"

/* Quotes and backticks around a whole value are not part of it. Backslashes are, for the sake of filters. */
static char *unquoted(const char *text)
{
    g_autoptr(GRegex) quoted = g_regex_new("^" QUOTED "\\z", 0, 0, NULL);
    return g_regex_replace(quoted, text, -1, 0, "\\1", 0, NULL);
}

static bool is_suite(const Request *request, const char *word)
{
    return request->known_suites && g_strv_contains((const char *const *)request->known_suites, word);
}

static bool asks_for_help(const char *words)
{
    return g_regex_match_simple("^(--)?help\\z", words, G_REGEX_CASELESS, 0);
}

static bool read_word(Request *request, const char *word, GError **error)
{
    /* A variant: "BACKEND=hip" or "gemm/BACKEND=hip". Settings are in lower case. */
    if (!request->bisect && strchr(word, '=') &&
        (is_suite(request, word) || g_regex_match_simple("^([A-Z][A-Z0-9_]*|[\\w.-]+/\\w+)=", word, 0, 0)))
        return add_name(&request->suites, "suite", word, error);
    /* After "bisect", a bare regular expression may hold one too. */
    bool is_setting = !request->bisect || g_regex_match_simple("^(filter|rounds|baseline)=", word, 0, 0);
    const char *equals = is_setting ? strchr(word, '=') : NULL;
    g_autofree char *value = unquoted(equals ? equals + 1 : word);
    if (equals) {
        g_autofree char *key = g_strndup(word, (size_t)(equals - word));
        return read_setting(request, key, value, error);
    }
    if (g_regex_match_simple("^[0-9a-fA-F]{7,40}\\z", value, 0, 0)) {
        g_autofree char *commit = g_ascii_strdown(value, -1);
        return set_once(&request->commit, "the commit", commit, error);
    }
    if (request->bisect)
        return read_setting(request, "filter", value, error);
    if (!asks_for_help(value) || is_suite(request, value))
        return add_name(&request->suites, "suite", value, error);
    request->help = true;
    return true;
}

bool request_parse(Request *request, const char *words, GError **error)
{
    if (strlen(words) > MAX_REQUEST_BYTES)
        return input_error(error, "the request is longer than %d bytes", MAX_REQUEST_BYTES);
    if (g_regex_match_simple("[^\\P{Cc}\\t]", words, 0, 0))
        return input_error(error, "the request holds a control character");
    g_auto(GStrv) parts = g_regex_split_simple("^\\s*(accept|bisect)(?:\\s+|$)", words, G_REGEX_CASELESS, 0);
    const char *verb = g_strv_length(parts) == 3 && !is_suite(request, parts[1]) ? parts[1] : "";
    if (g_ascii_strcasecmp(verb, "accept") == 0) {
        request->accept = g_strchomp(g_strdup(parts[2]));
        request->help = asks_for_help(request->accept);
        return true;
    }
    request->bisect = g_ascii_strcasecmp(verb, "bisect") == 0;
    words = request->bisect ? parts[2] : words;
    g_autoptr(GRegex) word = g_regex_new("(?:\\w+=)?" QUOTED "|\\S+", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(word, words, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *text = g_match_info_fetch(match, 0);
        if (!read_word(request, text, error))
            return false;
    }
    return true;
}

Scope request_scope(const Request *request)
{
    if (request->filter || request->rounds || request->baselines || request->bisect)
        return SCOPE_PART;
    return request->suites ? SCOPE_SUITES : SCOPE_ALL;
}

typedef void (*WordWriter)(GString *line, const char *key, const char *value);

static char *write_words(const Request *request, WordWriter write)
{
    GString *line = g_string_new(NULL);
    for (char **suite = request->suites; suite && *suite; suite++)
        write(line, "suite", *suite);
    if (request->filter)
        write(line, "filter", request->filter);
    if (request->rounds)
        write(line, "rounds", request->rounds);
    for (char **baseline = request->baselines; baseline && *baseline; baseline++)
        write(line, "baseline", *baseline);
    return g_string_free(line, false);
}

static void write_argument(GString *line, const char *key, const char *value)
{
    g_autofree char *quoted = g_shell_quote(value);
    g_string_append_printf(line, " --%s=%s", key, quoted);
}

char *request_as_arguments(const Request *request)
{
    g_autofree char *words = write_words(request, write_argument);
    return g_strconcat(request->bisect ? " --bisect" : "", words, NULL);
}

static void write_comment_word(GString *line, const char *key, const char *value)
{
    g_string_append_c(line, ' ');
    if (strcmp(key, "suite") != 0)
        g_string_append_printf(line, "%s=", key);
    const char *quote = "";
    if (g_regex_match_simple("\\s|^(`|" DOUBLE_QUOTE "|" SINGLE_QUOTE ")", value, 0, 0))
        quote = strchr(value, '"') ? "'" : "\"";
    g_string_append_printf(line, "%s%s%s", quote, value, quote);
}

char *request_as_comment(const Request *request, const char *commit)
{
    g_autofree char *words = write_words(request, write_comment_word);
    return g_strconcat(REQUEST_COMMAND, request->bisect ? " bisect" : "", words, " ", commit, NULL);
}
