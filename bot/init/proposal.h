/* The configuration that `init` is about to write. */
#pragma once

#include "bot/discover/search.h"

typedef struct {
    const Draft *draft;
    double each_s; /* of a launch, for each benchmark */
    MethodId method;
    const char *objection; /* static: why it cannot share a CPU; may be NULL */
    const char *watch;     /* static; may be NULL */

    /* From the trial. */
    char *failure;       /* NULL unless it failed */
    unsigned benchmarks; /* 0 while it is untried */
    double round_s;
    unsigned rounds;   /* that the budget allows */
    double detectable; /* the change that they show in its median benchmark; NAN when not known */
} ProposedSuite;

typedef struct {
    const Search *search;
    GArray *suites; /* ProposedSuite */
    unsigned budget_minutes;
    const char *dashboard_line; /* borrowed; may be NULL */
    const char *why_untried;    /* static; NULL once there was a trial */
} Proposal;

/* With settings that are safe without a trial. `search` must outlive it. */
void proposal_init(Proposal *proposal, const Search *search);
void proposal_clear(Proposal *proposal);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Proposal, proposal_clear)

/* The suites that have not failed. */
unsigned proposal_count_working(const Proposal *proposal);

/* Sentences on what it will detect, what it costs, and what was left out. */
GPtrArray *proposal_findings(const Proposal *proposal);

/* As benchbot.yml. A suite that failed is commented out, unless all did. With no suite, it holds examples to edit. */
char *proposal_config(const Proposal *proposal);
