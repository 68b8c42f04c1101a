#include <errno.h>
#include <sys/stat.h>

#include "bot/commands/command.h"
#include "bot/commands/history_confirm.h"
#include "bot/git/network.h"
#include "bot/harness/harness.h"
#include "bot/log.h"
#include "bot/run/stored_history.h"
#include "bot/shell.h"
#include "report/render/dashboard/dashboard.h"
#include "report/render/dashboard/seal.h"
#include "report/render/history_listing.h"
#include "report/util/secrets.h"
#include "report/util/text.h"

/* The address of the repository's web page, without any credentials; NULL when it is not known. */
static char *repository_url(git_repository *clone)
{
    const char *server = g_getenv("GITHUB_SERVER_URL"), *repository = g_getenv("GITHUB_REPOSITORY");
    if (repository && *repository)
        return g_build_path("/", server && *server ? server : "https://github.com", repository, NULL);
    /* Only a web address keeps its scheme and port. */
    g_autoptr(GRegex) pattern = g_regex_new("^(?|(https?)://(?:[^/]*@)?([^/]+)/|"
                                            "()(?:ssh|git)://(?:[^/]*@)?([^/:]+)(?::\\d+)?/|"
                                            "()(?:[^/@]+@)?([^/:.]+\\.[^/:]+):(?!/))(.+?)(?:\\.git)?/?$",
                                            G_REGEX_RAW, 0, NULL);
    g_autofree char *origin = clone ? network_origin_url(clone) : NULL;
    g_autoptr(GMatchInfo) match = NULL;
    if (!origin || !g_regex_match(pattern, origin, 0, &match))
        return NULL;
    return g_match_info_expand_references(
        match, g_str_has_prefix(origin, "http://") ? "http://\\2/\\3" : "https://\\2/\\3", NULL);
}

static char *bisect_line(const Series *series, const Change *change)
{
    const char *good = change->earliest->commit, *bad = change->latest->commit;
    if (!text_is_commit_id(good) || !text_is_commit_id(bad) || g_str_equal(good, bad))
        return NULL;
    g_autofree char *name = secret_redact(series->name), *suite = secret_redact(series->suite);
    g_autofree char *filter = harness_filter_of(NULL, (const char *[]){ name, NULL });
    g_autofree char *options =
        shell_join((char *[]){ (char *)"--filter", filter, suite ? (char *)"--suite" : NULL, suite, NULL });
    return g_strdup_printf("benchbot bisect --base %.12s --head %.12s %s", good, bad, options);
}

static bool check_replaceable(const char *folder, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL), *contents = NULL;
    struct stat status;
    size_t length = 0;
    if (lstat(path, &status) != 0)
        return true;
    if (S_ISREG(status.st_mode) && !g_file_get_contents(path, &contents, &length, error))
        return false;
    return (contents && dashboard_is_own(name, contents, length)) ||
           input_error(
               error,
               "'%s' is not as benchbot wrote it, and would be replaced; give --html a folder of its own, or move that file",
               path);
}

/* By a rename, so that neither half a file nor a hard link's other name is ever written. */
static bool write_file(const char *folder, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, error);
}

static bool write_dashboard(const History *history, Store *store, const char *folder, GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) < 0)
        return input_error(error, "cannot create the folder '%s': %s", folder, g_strerror(errno));
    for (const DashboardFile *file = dashboard_files; file->name; file++)
        if (!check_replaceable(folder, file->name, error))
            return false;
    if (!check_replaceable(folder, DASHBOARD_DATA_FILE, error))
        return false;
    for (const DashboardFile *file = dashboard_files; file->name; file++) {
        g_autofree char *sealed = dashboard_seal(file->name, file->text);
        if (!write_file(folder, file->name, sealed, error))
            return false;
    }
    g_autofree char *url = repository_url(store_clone(store));
    g_autofree char *data = dashboard_data(history, url, bisect_line);
    g_autofree char *page = g_build_filename(folder, dashboard_files[0].name, NULL);
    if (!write_file(folder, DASHBOARD_DATA_FILE, data, error))
        return false;
    log_info("The dashboard is at %s", page);
    return true;
}

static bool show_history(Store *store, const Options *options, GError **error)
{
    const char *name = options->arguments[0];
    g_autoptr(History) history = stored_history_load(store, name, options->platform, error);
    log_warnings(store_warnings(store));
    if (!history || (options->confirm && !history_confirm(history, store, options, error)))
        return false;

    g_autofree char *json = options->json ? history_to_json(history, bisect_line) : NULL;
    if ((json && !output_json(options->json, json, error)) ||
        (options->html && !write_dashboard(history, store, options->html, error)))
        return false;
    if (g_strcmp0(options->json, "-") == 0)
        return true;
    g_autofree char *text =
        history->timelines->len > 0 ? history_to_text(history, bisect_line) : store_nothing_found(store, name);
    return output_text("-", text, error);
}

static ExitCode run(Options *options, GError **error)
{
    if (!options->confirm && (options->push || options->budget || options->config)) {
        input_error(error, "--budget, --config and --push are for measuring; give --confirm too");
        return EXIT_FAILED;
    }
    StoreRequest request = options_for_store(options, options->confirm);
    g_autoptr(Store) store = store_open(&request, error);
    return store && show_history(store, options, error) ? EXIT_DONE : EXIT_FAILED;
}

const Command history_command = {
    .name = "history",
    .usage = "[OPTION...] [NAME]",
    .summary = "List the commits at which stored benchmarks changed, or write their dashboard",
    .options = "store platform json html confirm budget config push",
    .max_arguments = 1,
    .run = run,
};
