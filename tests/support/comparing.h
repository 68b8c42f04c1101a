/* A comparison of results that a test spells out. */
#pragma once

#include "report/compare/planner.h"
#include "report/compare/record.h"
#include "tests/support/testing.h"

typedef struct {
    Measurements *all;
    SuiteMeasurements *suite; /* its threshold is 2%; its policy is to be changed before any results are added */
    GPtrArray *rules;
    SuitePlan plan;
    Report *report; /* once it is judged */
} Comparing;

Comparing *comparing_new(void);
void comparing_free(Comparing *comparing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparing, comparing_free)

/* Adds a rule that sets nothing yet. */
Rule *comparing_add_rule(Comparing *comparing, const char *pattern);

/* `entries` are those of the `json` format, without the brackets and with ' for ". NULL gives NULL. */
ResultSet *results_from(const char *entries);

/* The arguments are `entries` as above. */
void comparing_add_rounds(Comparing *comparing, unsigned count, const char *base, const char *head);

/* Whether the planner, with time to spare, would stop after the rounds so far. */
bool comparing_is_settled(Comparing *comparing);

/* These judge at 1% shared among the benchmarks. */
void comparing_judge(Comparing *comparing);
void comparing_judge_files(Comparing *comparing, const char *base, const char *head);

/* Fails the test when there is none. `metric` may be NULL. */
const Row *comparing_row(const Comparing *comparing, const char *name, const char *metric);

/* The warnings and then the notes, one a line. */
char *comparing_remarks(const Comparing *comparing);

#define assert_verdict(subject, name) assert_string_equal(verdict_names[(subject)->verdict], name)
#define assert_evidence(row, name) assert_string_equal(evidence_names[(row)->evidence], name)
