#include "bot/ci/acceptance.h"

#include <string.h>

#include "bot/ci/comment_text.h"
#include "bot/ci/request.h"
#include "report/formats/format.h"
#include "report/render/writer.h"
#include "report/util/secrets.h"
#include "report/util/text.h"

#define NOTHING "Nothing was accepted"
#define NAMELESS "benchbot's comment has no room for the names of some regressions, and only `all` accepts those.\n"

enum { MOST_REASON_CHARACTERS = 200, MOST_OFFERED = 8 };

/* Which regressions the words choose: with neither a name nor a pattern, all. */
typedef struct {
    char *name;
    GRegex *pattern;
    const char *reason; /* the rest of the words */
} Choice;

static void choice_clear(Choice *choice)
{
    g_free(choice->name);
    g_clear_pointer(&choice->pattern, g_regex_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Choice, choice_clear)

static const char *skip_spaces(const char *text)
{
    while (g_unichar_isspace(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    return text;
}

static bool is_end_of_word(const char *text)
{
    return !*text || skip_spaces(text) > text;
}

/* The longest name that `words` start with. One that is accepted or gone counts too, or it would pass for a reason. */
static const char *leading_name(const GPtrArray *problems, const char *words)
{
    const char *longest = NULL;
    for (unsigned i = 0; i < problems->len; i++) {
        const Problem *problem = problems->pdata[i];
        const char *name = problem->kind == PROBLEM_REGRESSION ? problem->name : NULL;
        if (name && g_str_has_prefix(words, name) && is_end_of_word(words + strlen(name)) &&
            (!longest || strlen(name) > strlen(longest)))
            longest = name;
    }
    return longest;
}

/* If `words` start with a match of `form`, returns its first group, and makes the rest the reason. */
static char *take(Choice *choice, const char *words, const char *form)
{
    g_autoptr(GRegex) regex = g_regex_new(form, G_REGEX_ANCHORED, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    if (!g_regex_match(regex, words, 0, &match) || !g_match_info_fetch_pos(match, 0, NULL, &end))
        return NULL;
    choice->reason = skip_spaces(words + end);
    return g_match_info_fetch(match, 1);
}

/* NULL unless exactly one regression stands. Several runs may each have found it. */
static const Problem *only_regression(const GPtrArray *problems)
{
    const Problem *only = NULL;
    for (unsigned i = 0; i < problems->len; i++) {
        const Problem *problem = problems->pdata[i];
        if (!problem_stands(problem) || problem->kind != PROBLEM_REGRESSION)
            continue;
        if (problem->count > 1 || (only && !g_str_equal(only->id, problem->id)))
            return NULL;
        only = problem;
    }
    return only;
}

static const char *choose_by_reason_alone(Choice *choice, const GPtrArray *problems, const char *words)
{
    const Problem *only = only_regression(problems);
    g_autofree char *first = take(choice, words, "(\\S*)");
    choice->reason = words;
    if (!only)
        return "since that does not start with `all`, a regressed benchmark's whole name, or a pattern in quotes";
    if (only->name && text_closest(first, (const char *const[]){ only->name, NULL }))
        return "since that looks like a mistyped name";
    return NULL;
}

/* Returns why `words` choose nothing, to follow NOTHING; or NULL. */
static const char *choose(Choice *choice, const GPtrArray *problems, const char *words)
{
    const char *name = leading_name(problems, words);
    if (name) {
        *choice = (Choice){ .name = g_strdup(name), .reason = skip_spaces(words + strlen(name)) };
        return NULL;
    }
    g_autofree char *all = take(choice, words, "(?i)(all)(?!\\S)");
    if (all || (choice->name = take(choice, words, "`(.+?)`(?!\\S)")))
        return NULL;
    g_autofree char *pattern =
        take(choice, words,
             "(?|" DOUBLE_QUOTE "(.+?)" DOUBLE_QUOTE "|" SINGLE_QUOTE "(.+?)" SINGLE_QUOTE "|(\\^\\S*))(?!\\S)");
    if (pattern)
        return (choice->pattern = pattern_compile(pattern, NULL)) ? NULL : "since that is not a regular expression";
    if (g_regex_match_simple("^(" DOUBLE_QUOTE "|" SINGLE_QUOTE "|`)", words, 0, 0))
        return "since those quotes are empty or not closed";
    return choose_by_reason_alone(choice, problems, words);
}

static bool is_chosen(const Choice *choice, const Problem *problem)
{
    if (!problem_stands(problem) || problem->kind != PROBLEM_REGRESSION)
        return false;
    if (choice->pattern)
        return problem->name && g_regex_match(choice->pattern, problem->name, 0, NULL);
    return !choice->name || g_strcmp0(choice->name, problem->name) == 0;
}

static bool has_nameless(const GPtrArray *problems)
{
    for (unsigned i = 0; i < problems->len; i++)
        if (problem_is_open_regression(problems->pdata[i]) && !((const Problem *)problems->pdata[i])->name)
            return true;
    return false;
}

/* The lines that would work, each in a block of its own, which GitHub offers to copy. */
static char *refusal_with_lines(const GPtrArray *problems, const char *why)
{
    GString *reply = g_string_new(NULL);
    g_string_append_printf(reply, NOTHING ", %s. Post one of these lines, with your reason in place of `REASON`:\n\n",
                           why);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    texts_add(names, "%s", leading_name(problems, "all") ? "\".*\"" : "all");
    for (unsigned i = 0; i < problems->len && names->len <= MOST_OFFERED; i++) {
        const Problem *problem = problems->pdata[i];
        if (problem_is_open_regression(problem) && problem->name)
            texts_add(names, "%s", problem->name);
    }
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *line = g_strconcat(REQUEST_COMMAND " accept ", names->pdata[i], " REASON", NULL);
        g_strdelimit(line, "\n", ' ');
        write_block((Writer){ reply, DIALECT_MARKDOWN }, line);
    }
    g_string_append(reply, "In place of a name, a regular expression in quotes chooses several benchmarks.\n");
    g_string_append(reply, has_nameless(problems) ? NAMELESS : "");
    return g_string_free(reply, false);
}

static const char *object_to_state(const PullState *state, const AcceptComment *comment)
{
    if (*state->commit && !g_str_equal(state->commit, comment->head))
        return NOTHING ", since the pull request has changed since the last report. "
                       "Accept again once the new commit has its report.\n";
    if (!*state->commit || problems_count(state->problems).open == 0)
        return "There is nothing to accept: benchbot knows of no open regression in this commit.\n";
    return NULL;
}

typedef struct {
    unsigned chosen, accepted, unseen;
} Outcome;

static Outcome accept_chosen(GPtrArray *problems, const Choice *choice, const AcceptComment *comment)
{
    g_autofree char *reason = secret_redact(choice->reason);
    Outcome outcome = { 0 };
    for (unsigned i = 0; i < problems->len; i++) {
        Problem *problem = problems->pdata[i];
        if (!is_chosen(choice, problem))
            continue;
        outcome.chosen++;
        if (problem->acceptance.by)
            continue;
        if (problem->posted_s >= comment->written_s) {
            outcome.unseen++;
            continue;
        }
        problem->acceptance.by = g_strdup(comment->by);
        text_replace(&problem->acceptance.reason,
                     g_utf8_substring(reason, 0, MIN(g_utf8_strlen(reason, -1), MOST_REASON_CHARACTERS)));
        outcome.accepted += problem->count;
    }
    return outcome;
}

static char *explain(const PullState *state, Outcome outcome)
{
    if (outcome.chosen == 0)
        return refusal_with_lines(state->problems, "since no regression has such a name");
    if (outcome.unseen > 0)
        return g_strconcat(outcome.accepted ? "Not all was accepted" : NOTHING,
                           ", since a new report came after your comment. Read it, and accept again.\n", NULL);
    if (outcome.accepted == 0)
        return refusal_with_lines(state->problems, "since that is accepted already");
    if (has_nameless(state->problems))
        return g_strdup("Accepted, but " NAMELESS);
    PullStatus status = pull_state_status(state);
    if (problems_count(state->problems).open > 0 || status == PULL_SUCCESS)
        return NULL;
    if (status == PULL_PENDING)
        return g_strdup("Accepted. The status waits for the run that is under way.\n");
    return g_strdup("Accepted, but that does not turn the status green: something failed, or this commit has had no "
                    "full run. `" REQUEST_COMMAND "` starts one.\n");
}

unsigned pull_state_accept(PullState *state, const AcceptComment *comment, char **reply)
{
    if ((*reply = g_strdup(object_to_state(state, comment))))
        return 0;
    g_auto(Choice) choice = { 0 };
    const char *words = skip_spaces(comment->words);
    const char *mistake = *words ? choose(&choice, state->problems, words) : NULL;
    if (mistake || !choice.reason || !*choice.reason) {
        *reply = refusal_with_lines(state->problems, mistake ? mistake : "since no reason was given");
        return 0;
    }
    Outcome outcome = accept_chosen(state->problems, &choice, comment);
    if (outcome.accepted > 0)
        pull_state_dismiss_notice(state);
    *reply = explain(state, outcome);
    return outcome.accepted;
}
