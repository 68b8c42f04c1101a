#include "bot/commands/deliver.h"

#include <errno.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "bot/log.h"
#include "report/render/render.h"
#include "report/saved/saved.h"

static bool is_stdout(const char *path)
{
    return g_strcmp0(path, "-") == 0;
}

static bool check_writable(const char *path, GError **error)
{
    if (!path || is_stdout(path))
        return true;
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return input_error(error, "cannot write '%s': it is a folder; name a file", path);
    g_autofree char *folder = g_path_get_dirname(path);
    return access(g_file_test(path, G_FILE_TEST_EXISTS) ? path : folder, W_OK) == 0 ||
           input_error(error, "cannot write '%s': %s", path, g_strerror(errno));
}

bool deliver_check(const Options *options, GError **error)
{
    if (options->json && g_strcmp0(options->json, options->markdown) == 0)
        return input_error(error, "--json and --markdown both name '%s'; give each its own file", options->json);
    return check_writable(options->json, error) && check_writable(options->markdown, error) &&
           check_writable(options->html, error);
}

static bool print_table(const Report *report, GError **error)
{
    bool is_terminal = log_is_terminal(stdout);
    const char *no_colour = g_getenv("NO_COLOR");
    struct winsize size = { 0 };
    if (is_terminal)
        ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    g_autofree char *table = render_terminal(report, is_terminal && !(no_colour && *no_colour), size.ws_col);
    return output_text("-", table, error);
}

static bool write_json(const Report *report, const char *path, GError **error)
{
    g_autofree char *json = saved_report_text(report);
    return output_json(path, json, error);
}

static bool write_markdown(const Report *report, const char *comment, const char *path, GError **error)
{
    g_autofree char *rendered = comment ? NULL : render_markdown(report, COMMENT_MAX_BYTES);
    return output_text(path, comment ? comment : rendered, error);
}

static bool measured_nothing(const Report *report)
{
    /* With more shards than suites, some have nothing to do. */
    if (report->context.shard_count > 0 && report->suites->len == 0)
        return false;
    for (unsigned i = 0; i < report->rows->len; i++) {
        const Row *row = report->rows->pdata[i];
        if (row->head.present && row->head.status == STATUS_OK)
            return false;
    }
    return report->unaffected_suites == 0;
}

bool deliver_report(const Report *report, const char *comment, const Options *options, GError **error)
{
    /* Each is tried whatever became of the others: the report may have taken an hour. The first error is kept. */
    bool written = is_stdout(options->json) || is_stdout(options->markdown) || is_stdout(options->html) ||
                   print_table(report, error);
    if (options->json)
        written &= write_json(report, options->json, written ? error : NULL);
    if (options->markdown)
        written &= write_markdown(report, comment, options->markdown, written ? error : NULL);
    g_autofree char *page = options->html ? render_flame_graphs(report) : NULL;
    if (page)
        written &= output_text(options->html, page, written ? error : NULL);
    if (measured_nothing(report))
        log_error("nothing was measured%s", options->filter ? "; check --filter" : "");
    return written;
}

ExitCode deliver_exit_code(const Report *report, FailOn fail_on)
{
    if (report->cancelled || measured_nothing(report) ||
        (report->bisection && report->bisection->outcome == BISECT_UNCOMPARED))
        return EXIT_FAILED;
    if (report->verdict == VERDICT_FAILED && fail_on != FAIL_ON_NEVER)
        return EXIT_FAILED;
    return report->tally.of[VERDICT_REGRESSED] > report->tally.accepted && report->verdict == VERDICT_REGRESSED &&
                   fail_on == FAIL_ON_REGRESSION
               ? EXIT_REGRESSED
               : EXIT_DONE;
}
