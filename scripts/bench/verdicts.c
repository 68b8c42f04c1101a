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
    } else if (g_str_equal(part, "speed")) {
        print_speed("noisy", (Scenario){ NOISE_BURSTS, 0.03, 1000, 100, 1.05, .rounds = 60 });
        print_speed("nearly all settled", (Scenario){ NOISE_NORMAL, 0.005, 1000, 1, 1.02, .rounds = 60 });
        print_speed("noisy", (Scenario){ NOISE_NORMAL, 0.2, 100, 10, 1.05, .rounds = 1000 });
    } else {
        fputs("usage: scripts/bench/verdicts rates|speed\n", stderr);
        return 2;
    }
    return 0;
}
