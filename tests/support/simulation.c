#include "tests/support/simulation.h"

#include <math.h>
#include <time.h>

#include "report/compare/judge.h"
#include "report/compare/record.h"
#include "report/compare/rounds.h"

const char *const noise_names[NOISE_KINDS] = { "normal",     "heavy tails", "bursts",       "slow swings",
                                               "two speeds", "drift",       "coarse timer", "second is slower" };

typedef struct {
    const Scenario *scenario;
    GRand *random;
    unsigned launches;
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

static bool is_resting(const SuiteMeasurements *suite, unsigned index)
{
    return index < suite->measurements->len && !measurement_is_wanted(suite->measurements->pdata[index]);
}

static ResultSet *launch(Machine *machine, const SuiteMeasurements *suite, bool is_head)
{
    const Scenario *scenario = machine->scenario;
    machine->load = 0.9 * machine->load + sqrt(1 - 0.9 * 0.9) * random_normal(machine->random);
    ResultSet *set = result_set_new();
    for (unsigned i = 0; i < scenario->benchmarks; i++) {
        if (is_resting(suite, i))
            continue;
        double own = random_normal(machine->random);
        double time = 20.5 * exp(fmin(scenario->noise_size * (own + disturbance(machine, own)), 10));
        time *= is_head && i < scenario->changed ? scenario->factor : 1;
        if (scenario->noise == NOISE_COARSE_TIMER)
            time = round(time);
        char name[16];
        g_snprintf(name, sizeof name, "b%u", i);
        result_set_add(set, &(Reading){ .name = name, .unit = "ms", .samples = &time, .sample_count = 1 }, NULL);
    }
    machine->launches++;
    return set;
}

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

Outcome simulate(const Scenario *scenario, unsigned seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Machine machine = { .scenario = scenario, .random = random, .load = random_normal(random) };
    Outcome outcome = { 0 };
    g_autoptr(Measurements) all = measurements_new();
    SuiteMeasurements *suite = measurements_add_suite(all, "suite", &(Policy){ .threshold = 0.02 });
    suite->max_rounds = scenario->rounds;
    Rounds rounds = { .can_select = scenario->selects, .is_short_of_time = scenario->selects };
    double alpha = 0.01 / scenario->benchmarks;

    for (bool settled = false; !settled && outcome.rounds < scenario->rounds; outcome.rounds++) {
        if (scenario->selects && 6 * outcome.rounds > 5 * scenario->rounds)
            rounds_favour_suspects(suite);
        bool head_first = rounds_draw_first(&rounds, suite, random) == SIDE_HEAD;
        g_autoptr(ResultSet) first = launch(&machine, suite, head_first);
        g_autoptr(ResultSet) second = launch(&machine, suite, !head_first);
        outcome.judging_s -= cpu_seconds();
        record_round(suite, head_first ? second : first, head_first ? first : second);
        rounds_end_sitting_out(suite, true);
        settled = rounds_are_enough(&rounds, suite, alpha);
        outcome.judging_s += cpu_seconds();
    }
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
        tally.rounds += outcome.rounds;
    }
    return tally;
}
