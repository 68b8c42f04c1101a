#include "tests/support/simulation.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "report/compare/judge.h"
#include "report/compare/planner.h"
#include "report/compare/record.h"

const char *const noise_names[NOISE_KINDS] = { "normal",     "heavy tails", "bursts",       "slow swings",
                                               "two speeds", "drift",       "coarse timer", "second is slower" };

typedef struct {
    const Scenario *scenario;
    GRand *random;
    unsigned launches;
    double clock_s;
    double load; /* standard normal, and changing slowly */
} Machine;

double random_normal(GRand *random)
{
    double radius = sqrt(-2 * log1p(-g_rand_double(random)));
    return radius * cos(g_rand_double_range(random, 0, 2 * G_PI));
}

/* What the kind of noise adds to a launch, in standard deviations of the launch's own. */
static double disturbance(const Machine *machine, double own)
{
    switch (machine->scenario->noise) {
    case NOISE_HEAVY_TAILS:
        return own * (1 / sqrt(-log1p(-g_rand_double(machine->random))) - 1); /* makes it Student's t with 2 */
    case NOISE_BURSTS:
        return machine->load > 0.5 ? g_rand_double_range(machine->random, 0, 25) : 0;
    case NOISE_SLOW_SWING:
        return 4 * machine->load;
    case NOISE_TWO_SPEEDS:
        return g_rand_double(machine->random) < 0.4 ? 10 : 0;
    case NOISE_DRIFT:
        return 0.2 * machine->launches;
    case NOISE_SECOND_IS_SLOWER:
        return machine->launches % 2 ? 3 : 0;
    default:
        return 0;
    }
}

static void pass_time(Machine *machine, double seconds)
{
    double kept = pow(0.9, seconds);
    machine->load = kept * machine->load + sqrt(1 - kept * kept) * random_normal(machine->random);
    machine->clock_s += seconds;
}

static void run_benchmark(Machine *machine, unsigned suite, unsigned index, SideIndex side, ResultSet *set)
{
    const Scenario *scenario = machine->scenario;
    bool is_costly =
        index == 0 ? scenario->is_first_costly : scenario->costly_from > 0 && index % 10 == scenario->costly_from;
    double seconds = scenario->each_s * (is_costly ? 20 : 1) * (suite > 0 ? 5 : 1);
    if (seconds > 0)
        pass_time(machine, seconds);
    double own = random_normal(machine->random);
    double time = 20.5 * exp(fmin(scenario->noise_size * (own + disturbance(machine, own)), 10));
    time *= side == SIDE_HEAD && suite == 0 && index < scenario->changed ? scenario->factor : 1;
    if (scenario->noise == NOISE_COARSE_TIMER)
        time = round(time);
    char name[16];
    g_snprintf(name, sizeof name, "b%u", index);
    Reading reading = { .name = name, .unit = "ms", .samples = &time, .sample_count = 1 };
    reading.timing.iterations = 1000 * seconds / time;
    result_set_add(set, &reading, NULL);
}

/* Launches a batch, or with NULL the whole suite, on both sides. Returns the seconds that it took. */
static double launch_pair(Machine *machine, unsigned suite, const GPtrArray *batch, SideIndex first,
                          ResultSet *sets[SIDE_COUNT])
{
    double before_s = machine->clock_s;
    for (unsigned turn = 0; turn < SIDE_COUNT; turn++, machine->launches++) {
        pass_time(machine, machine->scenario->start_s > 0 ? machine->scenario->start_s : 1);
        for (unsigned i = 0; i < (batch ? batch->len : machine->scenario->benchmarks); i++) {
            unsigned index = batch ? (unsigned)strtoul(benchmark_selector(batch->pdata[i]) + 1, NULL, 10) : i;
            run_benchmark(machine, suite, index, (first + turn) % SIDE_COUNT, sets[(first + turn) % SIDE_COUNT]);
        }
    }
    return machine->clock_s - before_s;
}

static SuiteMeasurements *warm_up(Machine *machine, Measurements *all)
{
    const Scenario *scenario = machine->scenario;
    unsigned index = all->suites->len;
    SuiteMeasurements *suite = measurements_add_suite(all, index ? "slow" : "suite", &(Policy){ .threshold = 0.02 });
    g_autoptr(ResultSet) base = result_set_new();
    g_autoptr(ResultSet) head = result_set_new();
    suite->max_rounds = scenario->rounds;
    suite->details->seconds = launch_pair(machine, index, NULL, SIDE_HEAD, (ResultSet *[]){ base, head });
    suite->launches.whole_s = suite->launches.round_s = suite->details->seconds;
    suite->launches.filter = scenario->selecting == IGNORES_FILTER ? FILTER_USELESS : FILTER_UNTRIED;
    suite->launches.can_split = scenario->selecting == KNOWN_HARNESS;
    record_listing(suite, SIDE_HEAD, head);
    record_listing(suite, SIDE_BASE, base);
    return suite;
}

static void carry_out(Machine *machine, const Next *next, SuitePlan *plan, SuiteMeasurements *suite)
{
    g_autoptr(ResultSet) base = result_set_new();
    g_autoptr(ResultSet) head = result_set_new();
    SideIndex first = plan_draw_first(plan, machine->random);
    double seconds = 0;
    for (unsigned i = 0; i < (next->batches ? next->batches->len : 1); i++)
        seconds += launch_pair(machine, next->suite, next->batches ? next->batches->pdata[i] : NULL, first,
                               (ResultSet *[]){ base, head });
    suite->details->seconds += seconds;
    if (next->kind == NEXT_PROBE) {
        suite->launches.filter = FILTER_OBEYED;
        suite->launches.probe_s = seconds;
        return;
    }
    suite->launches.round_s = seconds;
    record_round(suite, base, head);
    if (next->kind == NEXT_BATCHES)
        record_left_out(next->left_out);
}

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

Outcome simulate(const Scenario *scenario, unsigned seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Machine machine = { .scenario = scenario, .random = random, .load = random_normal(random) };
    g_autoptr(Measurements) all = measurements_new();
    g_auto(Planner) planner = { all, g_new0(SuitePlan, 2), 0.01, scenario->budget_s > 0 ? scenario->budget_s : INFINITY,
                                .least_rounds = 1 };
    for (unsigned i = 0; i <= scenario->has_slow_suite; i++)
        planner.suites[i].measured = warm_up(&machine, all);

    Outcome outcome = { 0 };
    for (;;) {
        outcome.judging_s -= cpu_seconds();
        g_auto(Next) next = planner_next(&planner, planner.allowed_s - machine.clock_s);
        outcome.judging_s += cpu_seconds();
        if (next.kind == NEXT_DONE)
            break;
        SuiteMeasurements *suite = all->suites->pdata[next.suite];
        suite->details->stop = next.stop;
        if (next.kind != NEXT_STOP)
            carry_out(&machine, &next, &planner.suites[next.suite], suite);
    }
    outcome.rounds = planner.suites[0].measured->details->rounds;
    outcome.seconds = machine.clock_s;
    outcome.judging_s -= cpu_seconds();
    outcome.report = judge(all, 0.01);
    outcome.judging_s += cpu_seconds();
    return outcome;
}

Counts simulate_many(const Scenario *scenario, unsigned pull_requests)
{
    double change = scenario->changed > 0 ? scenario->factor - 1 : 0;
    double geomean = pow(1 + change, -(double)scenario->changed / scenario->benchmarks);
    Counts tally = { 0 };
    for (unsigned seed = 0; seed < pull_requests; seed++) {
        Outcome outcome = simulate(scenario, seed);
        g_autoptr(Report) report = outcome.report;
        bool false_alarm = false;
        for (unsigned i = scenario->changed; i < report->rows->len; i++)
            false_alarm |= row_is_flagged(report->rows->pdata[i]);
        const Row *first = report->rows->pdata[0];
        tally.false_alarms += false_alarm;
        tally.caught += first->verdict == VERDICT_REGRESSED;
        tally.covered += first->low <= change && change <= first->high;
        tally.geomean_covered += report->geomean.low <= geomean && geomean <= report->geomean.high;
        tally.ticks += report->headline == HEADLINE_NO_CHANGE;
        tally.rounds += outcome.rounds;
        tally.seconds += outcome.seconds;
    }
    return tally;
}
