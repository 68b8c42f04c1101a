#include "tests/support/workflow.h"

#include "report/util/text.h"

#define SUITES                                                                                                         \
    "fail-on: regression\nrounds: 3\nwarmup: 0\nexplain: never\nsuites:\n"                                             \
    "  - {name: fixed, run: sh fixed.sh}\n"                                                                            \
    "  - {name: other, run: sh other.sh}\n"
#define FIXED                                                                                                          \
    "[ -e notes ] || [ ! -e \"$ROOT/no-base\" ] || exit 1\n"                                                           \
    "if [ -e \"$ROOT/calm\" ]; then sed s/150/100/ timings.json\n"                                                     \
    "elif [ -e \"$ROOT/noisy\" ]; then echo >>.n; sed s/150/$((70 + $(wc -l <.n) % 2 * 70))/ timings.json\n"           \
    "else cat timings.json; fi\n"
#define OTHER                                                                                                          \
    "[ ! -e notes ] || [ ! -e \"$ROOT/broken\" ] || exit 1\n"                                                          \
    "echo '[{\"name\": \"hash\", \"value\": 100, \"unit\": \"ns\"}]'\n"

Scene *workflow_scene(unsigned sort_ns, const char *settings)
{
    Scene *scene = scene_new();
    g_autofree char *config = g_strconcat(settings, SUITES, NULL);
    sandbox_write(scene->sandbox, "benchbot.yml", config);
    sandbox_write(scene->sandbox, "../new/benchbot.yml", config);
    sandbox_write(scene->sandbox, "../new/fixed.sh", FIXED);
    sandbox_write(scene->sandbox, "../new/other.sh", OTHER);
    scene_push(scene, "git checkout -q main; timings 100 100; cp ../new/* .");
    text_replace(&scene->target, g_strdup(scene->head));
    text_replace(&scene->merge_base, g_strdup(scene->head));
    scene->mock->merge_base = scene->merge_base;
    scene_push(scene, "git checkout -q -B feature; echo feature > notes");
    scene_push_timings(scene, sort_ns, 100);
    return scene;
}

void workflow_start_event(Scene *scene, const char *words)
{
    g_autofree char *body = g_strconcat("/benchmark ", words, NULL);
    if (words)
        scene_comment(scene, body);
    else
        scene_event(scene, "pull_request", "{'pull_request': PULL}");
    g_autofree char *id = g_strdup_printf("%" G_GINT64_FORMAT, ++scene->mock->now_s);
    sandbox_setenv(scene->sandbox, "GITHUB_RUN_ID", id);
}

int workflow_run_event(Scene *scene, Way way)
{
    if (way == ONE_JOB) {
        sandbox_sh(scene->sandbox, "benchbot run >&2; echo $?");
        return (int)g_ascii_strtoll(scene->sandbox->out, NULL, 10);
    }
    sandbox_sh(scene->sandbox, "rm -f ../saved.json; benchbot gate");
    g_autofree char *arguments = scene_output(scene, "args");
    if (!arguments)
        return 0;
    sandbox_sh(scene->sandbox,
               "benchbot run --dry-run --json ../saved.json %s >&2 && ended=success || ended=failure\n"
               "benchbot report --head %s --job-status $ended $(ls ../saved.json) >&2; echo $?",
               arguments, scene->head);
    return (int)g_ascii_strtoll(scene->sandbox->out, NULL, 10);
}

int workflow_run(Scene *scene, Way way, const char *words)
{
    workflow_start_event(scene, words);
    return workflow_run_event(scene, way);
}

void workflow_steer(Scene *scene, const char *file)
{
    sandbox_sh(scene->sandbox, "cd ..; rm -f calm noisy no-base broken; touch %s", file);
}

void assert_heading(const Scene *scene, const char *start)
{
    const char *text = scene_report_text(scene);
    g_autofree char *heading = g_strndup(text, strcspn(text, "\n") + 1), *wanted = g_strconcat("### ", start, NULL);
    assert_contains(heading, wanted);
}
