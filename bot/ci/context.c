#include "bot/ci/context.h"

#include <string.h>

#include "bot/log.h"
#include "bot/process/interrupt.h"
#include "bot/run/result_files.h"
#include "report/util/text.h"

enum { REQUEST_TIMEOUT_MS = 20 * 1000, MAX_ID_BYTES = 100 };

static bool wait_unless_interrupted(unsigned seconds, const char *reason)
{
    if (interrupt_pending())
        return false;
    log_info("%s; trying again in %u s", reason, seconds);
    g_poll(&(GPollFD){ .fd = interrupt_fd(), .events = G_IO_IN }, 1, (int)seconds * 1000);
    return !interrupt_pending();
}

static bool load_event(Job *job, GError **error)
{
    const Runner *runner = &job->runner;
    const char *name = runner->event_name;
    if (!runner->event_path)
        return event_parse(&job->event, name, "{}", runner->repository, error);
    g_autoptr(GString) payload = text_read_file(runner->event_path, error);
    if (payload && event_parse(&job->event, name, payload->str, runner->repository, error))
        return true;
    g_prefix_error(error, "cannot read the event in GITHUB_EVENT_PATH: ");
    return false;
}

static bool apply_request(Job *job, GError **error)
{
    const JobRequest *asked = &job->asked;
    unsigned number = asked->pull ? asked->pull : job->pull->number;
    g_autoptr(Config) defaults = config_new();
    if (asked->comment &&
        !config_override(defaults, &(ConfigRequest){ .overrides = { { "comment", "comment", asked->comment } } },
                         error))
        return false;
    job->comment_mode = defaults->comment;
    if (asked->id && (strlen(asked->id) > MAX_ID_BYTES || !g_utf8_validate(asked->id, -1, NULL)))
        return input_error(error, "--id takes at most %d bytes of UTF-8", MAX_ID_BYTES);
    if (job->pull->number && number != job->pull->number)
        return input_error(error, "--pr names pull request %u, but the event is about %u; leave --pr out", number,
                           job->pull->number);
    /* A comment that is not on a pull request starts nothing, whatever --pr says. */
    if (job->event.kind != EVENT_ISSUE_COMMENT)
        job->pull->number = number;
    return true;
}

Job *job_open(const JobRequest *asked, GError **error)
{
    g_autoptr(Job) job = g_new0(Job, 1);
    job->asked = *asked;
    job->pull = &job->event.pull;
    g_autoptr(GError) failure = NULL;
    if (!runner_init(&job->runner, &failure) || !load_event(job, &failure) || !apply_request(job, &failure)) {
        input_error(error, "%s", failure->message);
        return NULL;
    }
    const Runner *runner = &job->runner;
    job->github =
        (GitHub){ runner->api_url, runner->repository, runner->token, REQUEST_TIMEOUT_MS, wait_unless_interrupted };
    job->comment = (PullComment){ .github = &job->github, .id = asked->id, .author = g_strdup(asked->author) };
    job->run_id = runner->run_id;
    job->run_url = runner_run_url(runner, job->run_id);
    return g_steal_pointer(&job);
}

void job_free(Job *job)
{
    if (!job)
        return;
    runner_clear(&job->runner);
    event_clear(&job->event);
    request_clear(&job->request);
    pull_comment_clear(&job->comment);
    g_free(job->commit);
    g_free(job->run_url);
    g_free(job);
}

bool job_skip(Job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    log_info("Nothing to do: %s", reason);
    job->idle = true;
    return true;
}

bool job_is_idle(const Job *job)
{
    return job->idle;
}

const Request *job_words(const Job *job)
{
    return &job->request;
}

/* The workspace is on the default branch. Whoever reads its configuration later reports any mistake in it. */
bool job_parse_words(Job *job, const char *words, GError **error)
{
    g_autofree char *path = job->asked.config ? g_strdup(job->asked.config) : config_find_nearest();
    g_autoptr(Config) config = path ? config_load(path, NULL) : NULL;
    for (unsigned i = 0; config && i < config->suites->len; i++) {
        const Suite *suite = config->suites->pdata[i];
        strv_add(&job->request.known_suites, suite->name);
        for (char **value = suite->matrix; value && *value; value++)
            strv_add(&job->request.known_suites, *value);
    }
    return request_parse(&job->request, words, error);
}

Scope job_scope(const Job *job)
{
    /* A workflow's own options say what "everything" is for its status, as do those of a job with an id. */
    const JobRequest *asked = &job->asked;
    bool is_by_hand = job->event.kind == EVENT_NONE && !asked->id;
    bool posts_one_shard = asked->is_shard && !asked->dry_run && !asked->id;
    Scope by_options = MAX(is_by_hand ? asked->scope : SCOPE_ALL, posts_one_shard ? SCOPE_SUITES : SCOPE_ALL);
    return MAX(by_options, request_scope(&job->request));
}

bool job_is_review(const Job *job)
{
    return job->pull->number || job->event.kind == EVENT_MERGE_GROUP;
}

bool job_check_credentials(const Job *job, GError **error)
{
    if (!job->pull->number || job->asked.dry_run || job->comment_mode == COMMENT_NEVER)
        return true;
    const char *missing = !job->runner.repository ? "GITHUB_REPOSITORY" : !job->runner.token ? "GITHUB_TOKEN" : NULL;
    return !missing || input_error(error, "posting to pull request %u needs %s; set it, or pass --dry-run",
                                   job->pull->number, missing);
}

bool job_look_up_pull(Job *job, GError **error)
{
    if (!job->pull->number || (job->pull->head.commit && job->event.kind != EVENT_WORKFLOW_RUN))
        return true;
    g_autoptr(GError) failure = NULL;
    if (github_get_pull(&job->github, job->pull->number, job->pull, &failure))
        return true;
    /* Only where nothing privileged can come of it: without the answer, nobody knows whether it is a fork's. */
    if (job->event.kind != EVENT_NONE && job->event.kind != EVENT_PULL_REQUEST) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    log_warning("%s", failure->message);
    job->pull_is_unknown = true;
    return true;
}

bool job_find_pull_of_run(Job *job, unsigned guess, GError **error)
{
    g_auto(PullRequest) found = { 0 };
    const PullEnd *head = &job->pull->head;
    if (guess && github_get_pull(&job->github, guess, &found, NULL) && !pull_request_comes_from(&found, head))
        pull_request_clear(&found);
    if (!found.number && !github_find_pull(&job->github, head, &found, error)) {
        g_prefix_error(error, "cannot find the run's pull request: ");
        return false;
    }
    if (!found.number)
        return job_skip(job, "no open pull request comes from the branch of that run");
    if (g_strcmp0(found.head.commit, head->commit) != 0)
        job_skip(job, "pull request %u has moved on since that run", found.number);
    pull_request_clear(job->pull);
    *job->pull = found;
    found = (PullRequest){ 0 };
    return true;
}

void job_set_commit(Job *job, const char *commit)
{
    text_replace(&job->commit, github_is_commit_id(commit) ? g_ascii_strdown(commit, -1) : NULL);
}

void job_describe(const Job *job, RunContext *context, GPtrArray *warnings)
{
    /* What is posted links to our own run or to none, whatever a saved report says. */
    if (job->run_url || job_is_review(job))
        text_replace(&context->run_url, g_strdup(job->run_url));
    if (job->runner.repository)
        text_replace(&context->repository, g_strdup(job->runner.repository));
    if (job->pull->number)
        context->pull_request = job->pull->number;
    context->scope = MAX(context->scope, job_scope(job));
    if (job->pull_is_unknown && !job->commit && warnings)
        texts_add(warnings, "The pull request could not be looked up, so this is about the working tree instead.");
}
