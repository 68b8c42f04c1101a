/* Verdicts from rounds in which both sides ran, and when to stop adding rounds. */
#include "report/compare/judge.h"

#include <math.h>

#include "report/stats/paired.h"
#include "report/stats/summary.h"

enum {
    LONE_ROUNDS = 7, /* when there is nothing to compare with: enough for a median and a spread */
    FIRST_LOOK = 8,
    LEAST_LOOK_GAP = 4,
};

/* The share of alpha for all early looks together. The rest is kept for the end, whenever that comes. */
static const double early_share = 0.1;

typedef struct {
    double alpha;            /* for the final verdict */
    double tick_ns;          /* of the suite's timer; zero when it is not seen to be coarse */
    bool is_one_shot;        /* a single round is all that was asked for */
    unsigned assumed_normal; /* deciding rows, but for unchanged ones, with too few pairs for the rank tests */
} Terms;

/* The rounds in which a row has a value on both sides. */
typedef struct {
    Scale scale;
    Pairs pairs;
    double *storage;
} RowPairs;

static RowPairs row_pairs_of(const Row *row)
{
    Scale scale = scale_of(row);
    size_t rounds = row->base.values->len, count = 0;
    double *base = g_new(double, 2 * rounds), *head = base + rounds;
    for (size_t i = 0; i < rounds; i++) {
        base[count] = scale_apply(scale, doubles_of(row->base.values)[i]);
        head[count] = scale_apply(scale, doubles_of(row->head.values)[i]);
        count += isfinite(head[count] - base[count]) != 0;
    }
    return (RowPairs){ scale, { base, head, count, row->better == BETTER_HIGHER }, base };
}

static void row_pairs_clear(RowPairs *paired)
{
    g_free(paired->storage);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RowPairs, row_pairs_clear)

static bool is_noiseless(const Pairs *pairs)
{
    for (size_t i = 1; i < pairs->count; i++)
        if (pairs->base[i] != pairs->base[0] || pairs->head[i] != pairs->head[0])
            return false;
    return pairs->count > 1;
}

static bool is_time(const Row *row)
{
    return g_strcmp0(row->unit, "ns") == 0;
}

static double timer_tick_ns(const Comparison *comparison)
{
    double least = INFINITY;
    for (unsigned i = 0; i < comparison->tracks->len; i++) {
        const Track *track = comparison->tracks->pdata[i];
        if (!track_is_tested(track) || !is_time(track->row))
            continue;
        const Side *sides[] = { &track->row->base, &track->row->head };
        for (size_t j = 0; j < G_N_ELEMENTS(sides); j++) {
            g_autoptr(GArray) values = side_known_values(sides[j]);
            double tick = stats_tick(doubles_of(values), values->len);
            if (tick > 0)
                least = fmin(least, tick);
        }
    }
    return isfinite(least) ? least : 0;
}

static Finding unsupported_finding(const Row *row)
{
    Finding finding = finding_by_threshold(row, false);
    finding.evidence = EVIDENCE_PAIRED;
    finding.estimate.p = 1;
    finding.detectable = NAN;
    return finding;
}

/* Two steady readings one tick apart may be one time that the timer rounded up on one side and down on the other. */
static bool may_be_rounding(const Row *row, size_t pair_count, const Terms *terms)
{
    double gap = fabs(row->head.value - row->base.value), chance = 2 * pow(0.25, (double)pair_count);
    return is_time(row) && gap > 0 && gap < 1.5 * terms->tick_ns && chance > terms->alpha;
}

static Finding test_pairs(const RowPairs *paired, PairedTest test, double alpha)
{
    Estimate estimate = paired_estimate(&paired->pairs, test, alpha);
    return finding_by_test(EVIDENCE_PAIRED, paired->scale, estimate, alpha * paired_alpha_share(test));
}

static Finding test_pairs_both_ways(const RowPairs *paired, const Row *row, double alpha)
{
    Finding finding = test_pairs(paired, PAIRED_MAIN, alpha);
    if (finding_is_flagged(&finding, row))
        return finding;
    Finding backup = test_pairs(paired, PAIRED_BACKUP, alpha);
    if (finding_is_flagged(&backup, row))
        return backup;
    finding.detectable = fmin(finding.detectable, backup.detectable);
    return finding;
}

static Finding judge_pairs(const Track *track, void *context)
{
    Terms *terms = context;
    const Row *row = track->row;
    if (terms->is_one_shot)
        return finding_from_samples(track, terms->alpha);
    g_auto(RowPairs) paired = row_pairs_of(row);
    size_t count = paired.pairs.count;
    if (count < 2)
        return unsupported_finding(row);
    if (is_noiseless(&paired.pairs))
        return may_be_rounding(row, count, terms) ? unsupported_finding(row) : finding_by_threshold(row, true);

    Finding finding = test_pairs_both_ways(&paired, row, terms->alpha);
    terms->assumed_normal +=
        row->primary && !paired_is_exact(count, terms->alpha) && finding_verdict(&finding, row) != VERDICT_UNCHANGED;
    return finding;
}

void comparison_judge_paired(Comparison *comparison, double alpha)
{
    Terms terms = {
        .alpha = alpha * (1 - early_share),
        .tick_ns = timer_tick_ns(comparison),
        .is_one_shot = comparison->rounds == 1 && !comparison->looks.wanted_more,
    };
    judge_rows(comparison, judge_pairs, &terms);

    unsigned tested = comparison_test_count(comparison);
    if (tested > 0 && comparison->rounds == 1) {
        g_autofree char *some = comparison_count_text(comparison, tested);
        report_warn(comparison->report,
                    "Only one round measured %s. That is weak evidence: it cannot tell a change from noise.%s", some,
                    comparison->looks.wanted_more ? " Raise the budget, or shorten the launches." : "");
    } else if (terms.assumed_normal > 0) {
        g_autofree char *some = comparison_count_text(comparison, terms.assumed_normal);
        report_note(comparison->report, "Too few rounds for a rank test: the verdicts on %s assume normal noise.",
                    some);
    }
}

/* A fresh coin for each round is what makes the rank tests exact. A run too short for them reverses every other round
 * instead, since a few coins often all fall alike, and the cost of going second would then pass for a change. */
bool comparison_head_goes_first(Comparison *comparison, unsigned max_rounds, GRand *random)
{
    bool reverses = max_rounds < PAIRED_FEWEST_EXACT && comparison->rounds % 2 == 1;
    comparison->head_went_first = reverses ? !comparison->head_went_first : g_rand_boolean(random);
    return comparison->head_went_first;
}

/* A change stands once the main test shows it at `look_alpha`. The lack of one stands once both tests agree. */
static bool track_is_settled(const Track *track, double final_alpha, double look_alpha)
{
    const Row *row = track->row;
    g_auto(RowPairs) paired = row_pairs_of(row);
    if (paired.pairs.count < 2 || is_noiseless(&paired.pairs))
        return true;
    Finding finding = test_pairs(&paired, PAIRED_MAIN, final_alpha);
    finding.alpha = look_alpha * paired_alpha_share(PAIRED_MAIN);
    if (finding_is_flagged(&finding, row))
        return look_alpha > 0 && finding_is_settled(&finding, row);
    if (!finding_is_settled(&finding, row))
        return false;
    Finding backup = test_pairs(&paired, PAIRED_BACKUP, final_alpha);
    return finding_verdict(&backup, row) == VERDICT_UNCHANGED;
}

/* The k-th look that could reach its share gets 1 / (k (k + 1)) of the early share; those add up to one. A look with
 * too few rounds for that gets nothing, and can only find that nothing changed. */
static double spend_alpha(Looks *looks, unsigned rounds, double alpha)
{
    double k = looks->spent + 1, share = alpha * early_share / (k * (k + 1));
    if (!paired_is_exact(rounds, share))
        return 0;
    looks->spent++;
    return share;
}

bool comparison_look(Comparison *comparison, unsigned max_rounds, double alpha)
{
    Looks *looks = &comparison->looks;
    unsigned rounds = comparison->rounds, count = comparison->tracks->len;
    looks->wanted_more = max_rounds > 1;
    if (comparison_test_count(comparison) == 0)
        return rounds >= LONE_ROUNDS;
    if (rounds < MAX(FIRST_LOOK, looks->last_round + MAX(LEAST_LOOK_GAP, looks->last_round / 4)))
        return false;
    looks->last_round = rounds;

    double look_alpha = spend_alpha(looks, rounds, alpha);
    for (unsigned i = 0; i < count; i++, looks->blocker = (looks->blocker + 1) % count) {
        const Track *track = comparison->tracks->pdata[looks->blocker];
        if (track_is_tested(track) && !track_is_settled(track, alpha * (1 - early_share), look_alpha))
            return false;
    }
    return true;
}
