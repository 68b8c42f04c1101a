/* A command's dealings with GitHub, from the event that started it to the comment that ends it.
 *
 * Outside GitHub Actions and without --pr there are none, and all of this does nothing. With --dry-run nothing is
 * written to GitHub, though the runner's own files still are. */
#pragma once

#include "bot/ci/request.h"
#include "bot/config/config.h"
#include "bot/git/sources.h"
#include "report/model/report.h"

typedef struct Job Job;

/* Its strings may be NULL, and must outlive the job. */
typedef struct {
    unsigned pull;           /* 0: the event's */
    const char *base, *head; /* revisions, instead of the event's */
    const char *id, *author;
    const char *config;          /* its path, if it is not the usual one */
    const char *comment;         /* the CommentMode's name, for a job that fails before it has read the configuration */
    const char *job_status;      /* how the measuring job ended */
    const char *json, *markdown; /* the files that the report is written to */
    Scope scope;                 /* as far as the options narrow it, apart from --shard */
    bool is_shard;
    bool dry_run;
    bool no_forks; /* for the gate: a fork's pull request is refused */
    bool stores;   /* results are to be saved or pushed */
} JobRequest;

/* For a command that is about to run the project's code. It refuses code and storing that the event cannot be trusted
 * with. */
Job *job_new(const JobRequest *asked, GError **error);

/* The same decision, for a command that runs none of that code. */
Job *job_new_for_gate(const JobRequest *asked, GError **error);

/* For posting what another job measured. `report` is untrusted, and NULL when that job left none. */
Job *job_new_for_report(const JobRequest *asked, const Report *report, GError **error);

void job_free(Job *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

/* The event asks for nothing, and the log says why: the command is done. */
bool job_is_idle(const Job *job);

/* What the event asks for, such as the words of a /benchmark comment. */
const Request *job_words(const Job *job);

/* Writes the gate's step outputs. */
bool job_write_decision(const Job *job, GError **error);

/* Refuses a saved report of another repository, pull request or commit. */
bool job_check_report(const Job *job, const Report *report, GError **error);

/* How the measuring job ended, by --job-status or the event, such as "cancelled". NULL when it is not known. */
const char *job_conclusion(const Job *job);

/* For a pull request or a merge group, its true merge base, head and target, fetched if need be into a repository in
 * the temporary folder; a base or head in `request` overrides the event's. Otherwise sources_resolve(). */
bool job_find_sources(Job *job, const SourceRequest *request, Sources *sources, GError **error);

/* For a job that does not call job_announce(). */
void job_set_comment_mode(Job *job, CommentMode mode);

/* Says "running" in the comment and the commit status. Failures are only logged. */
void job_announce(Job *job, CommentMode mode);

/* Fills in the repository, the pull request and the link to the run, and narrows the scope to what was asked for.
 * Doubts about them go to `warnings`, unless that is NULL. */
void job_describe(const Job *job, RunContext *context, GPtrArray *warnings);

/* Marks the regressions that were accepted on the job's pull request, or on the one that its merge group adds. A
 * failure is only logged. */
void job_apply_acceptances(Job *job, Report *report);

/* What a report does not say of its run. */
typedef struct {
    FailOn fail_on;
    bool fell_short; /* it cannot pass, whatever was found: it measured nothing, say, or the store failed */
} RunResult;

/* The comment as job_publish() would post it now. */
char *job_comment_text(Job *job, const Report *report, const RunResult *result);

/* Sends the report to the job summary, the step outputs, the comment and the commit status. *code is the exit code that
 * the report earns, and is raised for what an earlier run of the commit found and this one does not rule out. */
bool job_publish(Job *job, const Report *report, const RunResult *result, ExitCode *code, GError **error);

/* Says that no report will come, and why. `reason` is plain text, or NULL when the job was cancelled. It may be called
 * at any point, and does nothing after job_publish(). Failures are only logged. */
void job_abandon(Job *job, const char *reason);
