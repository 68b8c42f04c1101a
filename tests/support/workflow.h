/* Whole workflow runs for a Scene under `fail-on: regression`, in one job or in the three that `init` writes.
 *
 * Beside `fixed` there is the suite `other`, with the benchmark `hash`. */
#pragma once

#include "tests/support/scene.h"

typedef enum { ONE_JOB, THREE_JOBS, WAYS } Way;

/* A pull request that makes `sort` take that long, and has had no run. `settings` are further lines of benchbot.yml. */
Scene *workflow_scene(unsigned sort_ns, const char *settings);

/* Starts another workflow run: for the comment "/benchmark WORDS", or with NULL for the push. */
void workflow_start_event(Scene *scene, const char *words);

/* Runs the jobs for the scene's event. Returns the exit code of the one that posts. */
int workflow_run_event(Scene *scene, Way way);

/* Both of these. */
int workflow_run(Scene *scene, Way way, const char *words);

/* Changes what later runs of the same commit find. "calm" takes a regression of 150 ns away, "noisy" hides it,
 * "no-base" fails the baseline, "broken" fails the head's suite `other`, and "nothing" undoes these. */
void workflow_steer(Scene *scene, const char *file);

/* That benchbot's comment starts with that heading. */
void assert_heading(const Scene *scene, const char *start);
