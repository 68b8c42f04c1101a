#include "bot/log.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "bot/error.h"
#include "report/util/secrets.h"
#include "report/util/text.h"

#define ZERO_WIDTH_SPACE "\xe2\x80\x8b"

static bool status_is_shown;

bool log_is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static bool under_actions(void)
{
    return g_strcmp0(g_getenv("GITHUB_ACTIONS"), "true") == 0;
}

/* The runner obeys "::command::" after leading blanks, and "##[command]" anywhere in a line. */
static char *defuse_workflow_commands(const char *text)
{
    if (!under_actions())
        return g_strdup(text);
    g_autoptr(GRegex) command = g_regex_new("^\\h*+:(?=:)|##(?=\\[)", G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace(command, text, -1, 0, "\\0" ZERO_WIDTH_SPACE, 0, NULL);
}

static void erase_status(void)
{
    if (status_is_shown)
        fputs("\r\033[K", stderr);
    status_is_shown = false;
}

G_GNUC_PRINTF(2, 0) static void write_line(const char *prefix, const char *format, va_list arguments, const char *end)
{
    g_autoptr(GString) line = g_string_new(prefix);
    g_string_append_vprintf(line, format, arguments);
    text_clean(line);
    for (char *c = line->str; *c; c++)
        if (g_ascii_iscntrl(*c) && *c != '\n')
            *c = ' ';
    g_autofree char *redacted = secret_redact(line->str);
    g_autofree char *safe = defuse_workflow_commands(redacted);
    erase_status();
    fprintf(stderr, "%s%s", safe, end);
}

void log_info(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line("", format, arguments, "\n");
    va_end(arguments);
}

void log_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line("benchbot: warning: ", format, arguments, "\n");
    va_end(arguments);
}

void log_warnings(const GPtrArray *warnings)
{
    for (unsigned i = 0; i < warnings->len; i++)
        log_warning("%s", (const char *)warnings->pdata[i]);
}

void log_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line("benchbot: ", format, arguments, "\n");
    va_end(arguments);
}

void log_status(const char *format, ...)
{
    if (!log_is_terminal(stderr))
        return;
    va_list arguments;
    va_start(arguments, format);
    /* A line that wrapped could not be erased, so wrapping is off while it is written. */
    fputs("\033[?7l", stderr);
    write_line("", format, arguments, "\033[?7h");
    va_end(arguments);
    status_is_shown = true;
}

static bool write_output(const char *path, const char *text, GError **error)
{
    erase_status();
    bool to_stdout = strcmp(path, "-") == 0;
    FILE *file = to_stdout ? stdout : fopen(path, "we");
    bool written = file && fputs(text, file) >= 0;
    if (file && (to_stdout ? fflush(file) : fclose(file)) != 0)
        written = false;
    return written || (to_stdout && errno == EPIPE) ||
           job_error(error, "cannot write '%s': %s", path, g_strerror(errno));
}

bool output_text(const char *path, const char *text, GError **error)
{
    g_autofree char *safe = strcmp(path, "-") == 0 ? defuse_workflow_commands(text) : NULL;
    return write_output(path, safe ? safe : text, error);
}

bool output_json(const char *path, const char *json, GError **error)
{
    if (!under_actions() || strcmp(path, "-") != 0)
        return write_output(path, json, error);
    g_auto(GStrv) pieces = g_strsplit(json, "##[", -1);
    g_autofree char *safe = g_strjoinv("##\\u005b", pieces);
    return write_output(path, safe, error);
}
