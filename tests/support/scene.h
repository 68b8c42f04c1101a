/* A workflow job for pull request 7: a mock GitHub, a repository $ROOT/origin, and in the current folder what
 * actions/checkout leaves by default, which is the test merge alone.
 *
 * The one suite, `fixed`, prints figures that never vary. `sort` and `scan` take 100 ns at the merge base and on the
 * head; the target branch has since made them 500 ns. */
#pragma once

#include "tests/support/github_mock.h"
#include "tests/support/sandbox.h"

typedef struct {
    Sandbox *sandbox;
    GitHubMock *mock;
    char *merge_base, *target, *head;
    bool from_fork;
    gint64 comment_id; /* of the next scene_comment; 42 unless it is set */
} Scene;

/* Its event is pull_request, in run 100. */
Scene *scene_new(void);
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

/* Adds a commit to the pull request, made by `script` in origin, and starts a new pull_request event for it. */
void scene_push(Scene *scene, const char *script);

/* The same for a commit with these timings. */
void scene_push_timings(Scene *scene, unsigned sort_ns, unsigned scan_ns);

/* From here on the pull request is a fork's. Starts a new pull_request event. */
void scene_fork(Scene *scene);

/* In `payload`, ' stands for ", and PULL, HEAD and TARGET for what they are now. A NULL `name` leaves the workflow. */
void scene_event(Scene *scene, const char *name, const char *payload);

/* An issue_comment event by the user `ada`. */
void scene_comment(Scene *scene, const char *body);

/* A workflow_run event that follows the pull request's run 100. */
void scene_after_run(Scene *scene, const char *conclusion);

/* The last value that a step gave this output, or NULL. */
char *scene_output(Scene *scene, const char *name);

/* The text of the pull request's only comment. */
const char *scene_comment_text(const Scene *scene);

/* That of benchbot's own, among replies and others. */
const char *scene_report_text(const Scene *scene);

/* The state of the head's commit status, or "none". */
#define assert_status(scene, expected) check_status(scene, expected, __FILE__, __LINE__)
void check_status(const Scene *scene, const char *expected, const char *file, int line);

#define assert_output(scene, name, expected) check_output(scene, name, expected, __FILE__, __LINE__)
void check_output(Scene *scene, const char *name, const char *expected, const char *file, int line);
