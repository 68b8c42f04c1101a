#include "bot/log.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "bot/error.h"
#include "report/util/secrets.h"
#include "report/util/text.h"
#include <signal.h>

#define WARNING_PREFIX "benchbot: warning: "
#define ZERO_WIDTH_SPACE "\xe2\x80\x8b"

/* Shared with the thread of log_keep_alive. Its texts are safe to print already, and times are monotonic. */
static struct {
    GMutex lock;
    GCond changed;
    bool status_is_shown;
    gint64 last_line_us, interval_us, start_us;
    char *activity;
    char *warning;
    gint64 warning_us;
} shared;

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
    if (shared.status_is_shown)
        fputs("\r\033[K", stderr);
    shared.status_is_shown = false;
}

G_GNUC_PRINTF(2, 0) static char *safe_line(const char *prefix, const char *format, va_list arguments)
{
    g_autoptr(GString) line = g_string_new(prefix);
    g_string_append_vprintf(line, format, arguments);
    text_clean(line);
    for (char *c = line->str; *c; c++)
        if (g_ascii_iscntrl(*c) && *c != '\n')
            *c = ' ';
    g_autofree char *redacted = secret_redact(line->str);
    return defuse_workflow_commands(redacted);
}

/* With the lock held. */
static void print_line(const char *line)
{
    erase_status();
    fprintf(stderr, "%s\n", line);
    shared.last_line_us = g_get_monotonic_time();
}

G_GNUC_PRINTF(2, 0) static void write_line(const char *prefix, const char *format, va_list arguments)
{
    g_autofree char *line = safe_line(prefix, format, arguments);
    g_mutex_lock(&shared.lock);
    print_line(line);
    g_mutex_unlock(&shared.lock);
}

void log_info(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line("", format, arguments);
    va_end(arguments);
}

void log_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(WARNING_PREFIX, format, arguments);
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
    write_line("benchbot: ", format, arguments);
    va_end(arguments);
}

void log_status(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *line = safe_line("", format, arguments);
    va_end(arguments);
    g_mutex_lock(&shared.lock);
    text_replace(&shared.activity, line);
    if (log_is_terminal(stderr)) {
        erase_status();
        /* A line that wrapped could not be erased, so wrapping is off while it is written. */
        fprintf(stderr, "\033[?7l%s\033[?7h", line);
        shared.status_is_shown = true;
    }
    g_mutex_unlock(&shared.lock);
}

void log_activity(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *line = safe_line("", format, arguments);
    va_end(arguments);
    g_mutex_lock(&shared.lock);
    text_replace(&shared.activity, line);
    print_line(line);
    g_mutex_unlock(&shared.lock);
}

G_GNUC_PRINTF(1, 2) static char *safe_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *line = safe_line(WARNING_PREFIX, format, arguments);
    va_end(arguments);
    return line;
}

void log_warning_later(double delay_s, const char *text)
{
    char *line = text ? safe_warning("%s", text) : NULL;
    g_mutex_lock(&shared.lock);
    text_replace(&shared.warning, line);
    shared.warning_us = g_get_monotonic_time() + (gint64)(delay_s * G_USEC_PER_SEC);
    g_cond_signal(&shared.changed);
    g_mutex_unlock(&shared.lock);
}

/* With the lock held. Returns when to look again. */
static gint64 print_what_is_due(void)
{
    gint64 now_us = g_get_monotonic_time();
    if (shared.warning && now_us >= shared.warning_us) {
        print_line(shared.warning);
        g_clear_pointer(&shared.warning, g_free);
    }
    if (now_us >= shared.last_line_us + shared.interval_us) {
        g_autofree char *line =
            g_strdup_printf("%s (%d s since the start)", shared.activity ? shared.activity : "Working",
                            (int)((now_us - shared.start_us) / G_USEC_PER_SEC));
        if (!log_is_terminal(stderr))
            print_line(line);
        shared.last_line_us = now_us;
    }
    return MIN(shared.last_line_us + shared.interval_us, shared.warning ? shared.warning_us : G_MAXINT64);
}

static G_GNUC_NORETURN void *keep_alive(G_GNUC_UNUSED void *data)
{
    /* Signals must interrupt the thread that does the work. */
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    g_mutex_lock(&shared.lock);
    for (;;)
        g_cond_wait_until(&shared.changed, &shared.lock, print_what_is_due());
}

void log_keep_alive(double interval_s)
{
    shared.start_us = shared.last_line_us = g_get_monotonic_time();
    shared.interval_us = (gint64)(interval_s * G_USEC_PER_SEC);
    g_thread_unref(g_thread_new("log", keep_alive, NULL));
}

static bool write_output(const char *path, const char *text, GError **error)
{
    g_mutex_lock(&shared.lock);
    erase_status();
    g_mutex_unlock(&shared.lock);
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
