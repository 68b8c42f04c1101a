/* The hooks for Tinybench and Benchmark.js, under Node.js. The libraries are stand-ins: Tinybench's tasks take as many
 * milliseconds as their functions return. */
#include "tests/support/project.h"

static Sandbox *node_sandbox_new(void)
{
    g_autofree char *node = g_find_program_in_path("node");
    if (!node)
        skip();
    Sandbox *sandbox = sandbox_new();
    sandbox_add_tool(sandbox, "npm", "test $1 = install && cp -r $ROOT/node_modules .");
    return sandbox;
}

static Sandbox *initialised_project(void)
{
    Sandbox *sandbox = node_sandbox_new();
    sandbox_write(
        sandbox, "../node_modules/tinybench/index.js",
        "exports.Task = class {\n"
        "  async run() {\n"
        "    require('fs').appendFileSync(`${process.env.ROOT}/times`, `${this.name}:${this.bench.time}\\n`);\n"
        "    const ms = this.fn();\n"
        "    this.result = { mean: 999, moe: 0, rme: 0, samples: [ms, ms, ms, ms, 999] };\n"
        "  }\n"
        "};\n"
        "exports.Bench = class {\n"
        "  constructor(options) { Object.assign(this, { time: 1000, tasks: [] }, options); }\n"
        "  add(name, fn) { this.tasks.push(Object.assign(new exports.Task(), { name, fn, bench: this })); }\n"
        "  getTask(name) { return this.tasks.find((task) => task.name === name); }\n"
        "  async run() { for (const task of this.tasks) await task.run(); }\n"
        "};\n");
    sandbox_write(sandbox, "package-lock.json", "");
    sandbox_write(sandbox, "bench/package.json", "{}");
    sandbox_write(sandbox, "bench/options.mjs", "export { Bench } from 'tinybench';");
    sandbox_write(sandbox, "cost.mjs", "export default 2;");
    sandbox_write(sandbox, "bench/all.mjs",
                  "import { Bench } from 'tinybench';\nimport cost from '../cost.mjs';\n"
                  "for (const [name, ms] of [[undefined, 1], [undefined, cost], ['big', 3]]) {\n"
                  "  const bench = new Bench({ name });\n"
                  "  await bench.add('sum', () => ms).run();\n"
                  "  console.log('its own words', bench.getTask('sum').result.mean);\n"
                  "}\n");
    sandbox_sh(sandbox, "benchbot init --no-trial");
    sandbox_commit(sandbox, "start");
    return sandbox;
}

TEST(a_script_is_measured_whatever_it_prints)
{
    g_autoptr(Sandbox) sandbox = initialised_project();
    sandbox_sh(sandbox, "sed -i s/2/4/ cost.mjs; echo 'explain: never' >>benchbot.yml; cat benchbot.yml");
    assert_contains(sandbox->out, "Left out bench/options.mjs: it imports Tinybench, but runs no benchmarks itself");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--rounds 2");
    assert_near(side_value(report_benchmark(report, "sum"), "head"), 1e6, 0);
    assert_near(side_value(report_benchmark(report, "sum #2"), "base"), 2e6, 0);
    assert_near(side_value(report_benchmark(report, "sum #2"), "head"), 4e6, 0);
    assert_near(side_value(report_benchmark(report, "big > sum"), "head"), 3e6, 0);
}

TEST(only_the_selected_benchmarks_get_time)
{
    g_autoptr(Sandbox) sandbox = initialised_project();
    sandbox_sh(sandbox, "benchbot run --save main --rounds 1 --filter '#2' >&2; tail -n6 ../times | xargs");
    assert_string_equal(sandbox->out, "sum:0 sum:16 sum:0 sum:0 sum:60 sum:0\n");
}

TEST(the_scripts_of_one_package_share_the_hook)
{
    g_autoptr(Sandbox) sandbox = initialised_project();
    sandbox_sh(sandbox,
               "cp bench/all.mjs bench/more.mjs; cp bench/all.mjs bench/most.mjs; git rm -qr benchbot.yml .github");
    sandbox_commit(sandbox, "more");
    sandbox_sh(sandbox, "benchbot init --no-trial >&2 && ! grep prototype benchbot.yml");
    sandbox_sh(sandbox, "benchbot run --save main --rounds 1 --filter big >&2; grep -c ':16' ../times");
    assert_string_equal(sandbox->out, "6\n");
}

TEST(benchmarkjs_scripts_share_one_build_and_lose_their_own_lengths)
{
    g_autoptr(Sandbox) sandbox = node_sandbox_new();
    sandbox_write(sandbox, "../node_modules/benchmark/index.js",
                  "exports.Suite = class extends Array { add(options) { this.push({ ...options, options }); } };");
    sandbox_write(sandbox, "package.json", "{}");
    sandbox_write(sandbox, "one.js",
                  "const [b] = new (require('benchmark').Suite)().add({ name: 'a', minSamples: 100 });\n"
                  "console.log(`${b.name} x ${b.minSamples}${b.options.minSamples} ops/sec ±0.10% (5 runs sampled)`);");
    sandbox_sh(sandbox, "cp one.js two.js; benchbot init --no-trial >&2; grep -c 'npm install' benchbot.yml");
    assert_string_equal(sandbox->out, "1\n");
    sandbox_commit(sandbox, "start");
    g_autoptr(cJSON) report = project_run(sandbox, 0, "--rounds 2 --suite one");
    assert_near(side_value(report_benchmark(report, "a"), "head"), 55, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_script_is_measured_whatever_it_prints),
        cmocka_unit_test(only_the_selected_benchmarks_get_time),
        cmocka_unit_test(the_scripts_of_one_package_share_the_hook),
        cmocka_unit_test(benchmarkjs_scripts_share_one_build_and_lose_their_own_lengths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
