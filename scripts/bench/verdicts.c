/* Prints how the verdicts fare on simulated noise, or how long they take. scripts/bench/verdicts builds and runs it. */
#include <stdio.h>

#include "tests/support/simulation.h"

enum { PULL_REQUESTS = 1000, BENCHMARKS = 12 };

static double percent(unsigned count)
{
    return 100.0 * count / PULL_REQUESTS;
}

static Counts tally(NoiseKind noise, unsigned rounds, double factor)
{
    return simulate_many(&(Scenario){ noise, 0.03, BENCHMARKS, factor != 1, factor, .rounds = rounds }, PULL_REQUESTS);
}

static void print_rates(void)
{
    printf("%d pull requests a figure, %d benchmarks, 3%% of noise in each launch and what the kind adds\n\n",
           PULL_REQUESTS, BENCHMARKS);
    puts("                  60 rounds:                              5 rounds:\n"
         "noise             alarms  +5% caught  covered  geomean    alarms  2x caught");
    for (NoiseKind noise = 0; noise < NOISE_KINDS; noise++) {
        Counts same = tally(noise, 60, 1), slower = tally(noise, 60, 1.05);
        Counts few_same = tally(noise, 5, 1), few_doubled = tally(noise, 5, 2);
        printf("%-17s %5.1f%% %10.1f%% %7.1f%% %7.1f%% %8.1f%% %9.1f%%\n", noise_names[noise],
               percent(same.false_alarms), percent(slower.caught), percent(slower.covered),
               percent(slower.geomean_covered), percent(few_same.false_alarms), percent(few_doubled.caught));
    }
}

/* 30 benchmarks of 0.1 s each, so a whole round takes 6.2 s. */
static void print_budgets(void)
{
    enum { RUNS = 200 };
    static const struct {
        const char *name;
        Scenario scenario;
    } cases[] = {
        { "+5%, bursts", { NOISE_BURSTS, .factor = 1.05, .budget_s = 300 } },
        { "+5%, normal", { NOISE_NORMAL, .factor = 1.05, .budget_s = 300 } },
        { "+15%, two speeds", { NOISE_TWO_SPEEDS, .factor = 1.15, .budget_s = 300 } },
        { "+15%, a costly one",
          { NOISE_NORMAL, .factor = 1.15, .budget_s = 300, .costly_from = 5, .is_first_costly = true } },
        { "+12%, two suites", { NOISE_NORMAL, .factor = 1.12, .budget_s = 300, .has_slow_suite = true } },
        { "+7%, time for 8 rounds", { NOISE_NORMAL, .factor = 1.07, .budget_s = 56 } },
    };
    printf("%d pull requests a figure: caught, and false alarms\n", RUNS);
    puts("                          no filter     a filter      and batches");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Scenario scenario = cases[i].scenario;
        scenario.noise_size = 0.03;
        scenario.benchmarks = 30;
        scenario.changed = 1;
        scenario.rounds = 60;
        scenario.start_s = scenario.each_s = 0.1;
        printf("%-24s", cases[i].name);
        for (scenario.selecting = IGNORES_FILTER; scenario.selecting <= KNOWN_HARNESS; scenario.selecting++) {
            Counts counts = simulate_many(&scenario, RUNS);
            printf("  %4.0f%% %4.1f%%  ", 100.0 * counts.caught / RUNS, 100.0 * counts.false_alarms / RUNS);
        }
        puts("");
    }
}

static void print_speed(const char *what, Scenario scenario)
{
    Outcome outcome = simulate(&scenario, 1);
    printf("%u benchmarks, %u rounds, %s: %.2f s of CPU time\n", scenario.benchmarks, outcome.rounds, what,
           outcome.judging_s);
    report_free(outcome.report);
}

int main(int argc, char **argv)
{
    const char *part = argc == 2 ? argv[1] : "";
    if (g_str_equal(part, "rates")) {
        print_rates();
    } else if (g_str_equal(part, "budgets")) {
        print_budgets();
    } else if (g_str_equal(part, "speed")) {
        print_speed("noisy", (Scenario){ NOISE_BURSTS, 0.03, 1000, 100, 1.05, .rounds = 60 });
        print_speed("nearly all settled", (Scenario){ NOISE_NORMAL, 0.005, 1000, 1, 1.02, .rounds = 60 });
        print_speed("noisy", (Scenario){ NOISE_NORMAL, 0.2, 100, 10, 1.05, .rounds = 1000 });
    } else {
        fputs("usage: scripts/bench/verdicts rates|budgets|speed\n", stderr);
        return 2;
    }
    return 0;
}
