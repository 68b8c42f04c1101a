/* Any text, by the user's regular expressions. */
#include <math.h>
#include <string.h>

#include "report/formats/numbers.h"
#include "report/formats/readers/readers.h"
#include "report/util/error.h"
#include "report/util/limits.h"
#include "report/util/match.h"
#include "report/util/text.h"

GRegex *pattern_compile(const char *expression, GError **error)
{
    /* It is first compiled as given, so that an error quotes it as the user wrote it. */
    g_autoptr(GError) fault = NULL;
    g_autoptr(GRegex) plain = g_regex_new(expression, 0, 0, &fault);
    g_autofree char *limited = g_strdup_printf("(*LIMIT_MATCH=%d)%s", LIMIT_REGEX_STEPS, expression);
    GRegex *regex = plain ? g_regex_new(limited, G_REGEX_MULTILINE, 0, &fault) : NULL;
    if (!regex)
        input_error(error, "%c%s", g_ascii_tolower(fault->message[0]), fault->message + 1);
    return regex;
}

const char *pattern_text(const GRegex *regex)
{
    return strchr(g_regex_get_pattern(regex), ')') + 1;
}

bool pattern_has_fixed_name(const Pattern *pattern)
{
    return pattern->name && !strchr(pattern->name, '$') && g_regex_get_string_number(pattern->match, "name") < 0;
}

typedef struct {
    Source *source;
    const Pattern *pattern;
    GPtrArray *group_names; /* by number; NULL for a group without one */
    int value_group;
} Search;

/* GRegex cannot list a pattern's names, only confirm one. */
static GPtrArray *find_group_names(const GRegex *regex)
{
    static Expression opening = { .source = "\\(\\?P?[<'](\\w+)[>']" };
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(names, g_regex_get_capture_count(regex) + 1);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(expression_regex(&opening), g_regex_get_pattern(regex), 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        int number = g_regex_get_string_number(regex, name);
        if (number > 0 && !names->pdata[number])
            names->pdata[number] = g_steal_pointer(&name);
    }
    return names;
}

/* Whether `template` has $N, ${N} or ${name} for the group. */
static bool refers_to(const char *template, unsigned number, const char *name)
{
    g_autofree char *bare = g_strdup_printf("$%u", number);
    g_autofree char *braced = g_strdup_printf("${%u}", number);
    g_autofree char *named = g_strdup_printf("${%s}", name ? name : "");
    return template && (strstr(template, bare) || strstr(template, braced) || strstr(template, named));
}

/* 0, the whole match, when no group is left for it. */
static int find_value_group(const Search *search)
{
    const Pattern *pattern = search->pattern;
    int named = g_regex_get_string_number(pattern->match, "value");
    for (unsigned i = 1; named < 0 && i < search->group_names->len; i++)
        if (!search->group_names->pdata[i] && !refers_to(pattern->name, i, NULL) &&
            !refers_to(pattern->unit, i, NULL) && !refers_to(pattern->group, i, NULL))
            return (int)i;
    return MAX(named, 0);
}

static char *fetch(const GMatchInfo *match, const char *name)
{
    g_autofree char *text = g_ascii_isdigit(*name) ? g_match_info_fetch(match, (int)g_ascii_strtoll(name, NULL, 10))
                                                   : g_match_info_fetch_named(match, name);
    return text && *g_strstrip(text) ? g_steal_pointer(&text) : NULL;
}

static gboolean append_group(const GMatchInfo *reference, GString *result, void *match)
{
    g_autofree char *name = g_match_info_fetch(reference, 1);
    g_autofree char *text = fetch(match, name);
    g_string_append(result, text ? text : "");
    return false;
}

/* The template with its references filled in; if it has none, the group `name` when that took part. */
static char *fill_in(const char *template, GMatchInfo *match, const char *name)
{
    static Expression reference = { .source = "\\$(?|(\\d)|\\{(\\w{1,32})\\})" };
    if (template && strchr(template, '$'))
        return g_regex_replace_eval(expression_regex(&reference), template, -1, 0, 0, append_group, match, NULL);
    char *captured = name ? fetch(match, name) : NULL;
    return captured ? captured : g_strdup(template);
}

static Params *read_params(const Search *search, const GMatchInfo *match)
{
    static const char *const reserved[] = { "value", "name", "unit", NULL };
    Params *params = NULL;
    for (unsigned i = 1; i < search->group_names->len; i++) {
        const char *name = search->group_names->pdata[i];
        bool is_param = name && !g_strv_contains(reserved, name) && !refers_to(search->pattern->name, i, name);
        g_autofree char *value = is_param ? fetch(match, name) : NULL;
        if (value)
            params_set(&params, name, value);
    }
    return params;
}

typedef struct {
    const char *position;
    char *family;
    char *group;
    char *unit;
    Params *params;
    char *figure;
} Finding;

static void finding_free(void *pointer)
{
    Finding *finding = pointer;
    g_free(finding->family);
    g_free(finding->group);
    g_free(finding->unit);
    params_unref(finding->params);
    g_free(finding->figure);
    g_free(finding);
}

/* Whether the character at `at` joins the digits on its two sides: a separator, or an exponent's letter or sign. */
static bool continues_number(const char *text, int at)
{
    int from = at - (at > 1 && strchr("+-", text[at]) && strchr("eE", text[at - 1]));
    bool is_exponent = text[from] == 'e' || text[from] == 'E';
    int to = from + 1 + (is_exponent && (text[from + 1] == '+' || text[from + 1] == '-'));
    return text[at] && from > 0 && (is_exponent || strchr(".,'_", text[from])) && g_ascii_isdigit(text[from - 1]) &&
           g_ascii_isdigit(text[to]);
}

/* A separator that the pattern matches and spells out is meant as one, as between the cells of a table. */
static bool goes_on_at(const Search *search, int at, bool is_matched)
{
    const char *text = search->source->text;
    bool is_meant = is_matched && strchr(g_regex_get_pattern(search->pattern->match), text[at]);
    return g_ascii_isdigit(text[at]) || (continues_number(text, at) && !is_meant);
}

/* As "([0-9.]+) secs" would take "345" from "12,345 secs", and "(\d+)" "1" from "1.5e3". */
static void check_whole_number(const Search *search, GMatchInfo *match)
{
    int start = -1, end = -1;
    const char *text = search->source->text;
    if (!g_match_info_fetch_pos(match, search->value_group, &start, &end) || start < 0 || start == end)
        return;
    int from = start, to = end;
    g_match_info_fetch_pos(match, 0, &from, &to);
    if ((start > 0 && g_ascii_isdigit(text[start]) && goes_on_at(search, start - 1, from < start)) ||
        (g_ascii_isdigit(text[end - 1]) && goes_on_at(search, end, to > end)))
        source_fail(search->source, "a pattern takes only '%.*s' of a longer number; let it match the whole number",
                    MIN(end - start, 40), text + start);
}

static Finding *finding_new(const Search *search, GMatchInfo *match)
{
    const Pattern *pattern = search->pattern;
    check_whole_number(search, match);
    char *figure = g_match_info_fetch(match, search->value_group);
    Finding *finding = g_new(Finding, 1);
    *finding = (Finding){
        .position = search->source->position,
        .family = fill_in(pattern->name, match, "name"),
        .group = fill_in(pattern->group, match, NULL),
        .unit = fill_in(pattern->unit, match, "unit"),
        .params = read_params(search, match),
        .figure = figure ? g_strstrip(figure) : g_strdup(""),
    };
    return finding;
}

static void add_finding(const Search *search, const Finding *finding)
{
    Source *source = search->source;
    const Pattern *pattern = search->pattern;
    source->position = finding->position;
    double value = NAN;
    const char *unit = number_is_absent(finding->figure)
                           ? ""
                           : number_read(source, finding->figure, source->settings->decimal, &value);
    if (!unit)
        return;
    unit = number_unit(source, unit, finding->unit ? finding->unit : source->settings->unit);
    if (!finding->family)
        source_fail(source, "a match has no name; give its pattern a 'name', or a group (?<name>...)");
    Reading reading = {
        .family = finding->family,
        .group = finding->group,
        .params = finding->params,
        .metric = pattern->metric,
        .secondary = pattern->metric != NULL,
        .unit = unit,
        .better = pattern->better,
    };
    if (pattern->take == TAKE_NUMBERED && reading.family)
        source_number_duplicate(source, &reading);
    source_add_printed(source, reading, finding->figure, value * (pattern->scale != 0 ? pattern->scale : 1));
}

/* Keeps the first or last finding of each benchmark. `places` maps a benchmark to its index in `kept`, plus one. */
static void keep_finding(const Search *search, Finding *finding, GPtrArray *kept, GHashTable *places)
{
    g_autoptr(GString) identity = g_string_new(finding->family);
    for (unsigned i = 0; i < params_count(finding->params); i++)
        g_string_append_printf(identity, "\n%s=%s", params_at(finding->params, i)->key,
                               params_at(finding->params, i)->value);
    unsigned place = GPOINTER_TO_UINT(g_hash_table_lookup(places, identity->str));
    if (place == 0) {
        g_ptr_array_add(kept, finding);
        g_hash_table_insert(places, g_strdup(identity->str), GUINT_TO_POINTER(kept->len));
    } else if (search->pattern->take == TAKE_LAST) {
        finding_free(kept->pdata[place - 1]);
        kept->pdata[place - 1] = finding;
    } else {
        finding_free(finding);
    }
}

/* At or after `offset`, and within the text. */
static int character_start(const Source *source, int offset)
{
    const char *position = source->text + MIN(offset, source->end - source->text);
    while ((*position & 0xc0) == 0x80)
        position++;
    return (int)(position - source->text);
}

/* The first match that starts at or after `*from`, which moves past it; NULL at the end or after failing the source.
 * GRegex cannot be interrupted, so it sees the text through a window, and the clock is read between looks. */
static GMatchInfo *next_match(const Search *search, int *from)
{
    enum { STRIDE = LIMIT_REGEX_MATCH_KIB * 1024 };
    Source *source = search->source;
    const int length = (int)(source->end - source->text);
    for (; *from < length && source_check_time(source); *from = character_start(source, *from + STRIDE)) {
        int window_end = character_start(source, *from + 2 * STRIDE), start = 0, end = 0;
        g_autoptr(GMatchInfo) match = NULL;
        g_autoptr(GError) error = NULL;
        source->position = source->text + *from;
        bool found = g_regex_match_full(search->pattern->match, source->text, window_end, *from, G_REGEX_MATCH_NOTEMPTY,
                                        &match, &error) &&
                     g_match_info_fetch_pos(match, 0, &start, &end) && (start < *from + STRIDE || window_end == length);
        if (error)
            source_refuse(source, "a pattern takes more than the limit of %d steps; simplify it", LIMIT_REGEX_STEPS);
        else if (found && end == window_end && end < length)
            source_refuse(source, "a match is over the limit of %d KiB; make its pattern less greedy",
                          LIMIT_REGEX_MATCH_KIB);
        else if (found) {
            source->position = source->text + start;
            *from = character_start(source, MAX(end, *from + 1));
            return g_steal_pointer(&match);
        }
    }
    return NULL;
}

static void search_text(const Search *search)
{
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(finding_free);
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    int from = 0;
    for (GMatchInfo *match; kept->len <= LIMIT_RESULTS && (match = next_match(search, &from));
         g_match_info_free(match)) {
        Finding *finding = finding_new(search, match);
        if (search->pattern->take == TAKE_EVERY || search->pattern->take == TAKE_NUMBERED) {
            add_finding(search, finding);
            finding_free(finding);
        } else {
            keep_finding(search, finding, kept, places);
        }
    }
    for (unsigned i = 0; i < kept->len; i++)
        add_finding(search, kept->pdata[i]);
}

/* A metric's default goes to each benchmark that it could have been of, and that lacks it. */
static void add_fallbacks(const Search *search, bool has_matched)
{
    const Pattern *pattern = search->pattern;
    ResultSet *results = search->source->results;
    Finding finding = { search->source->text, pattern->name, pattern->group, .figure = pattern->fallback,
                        .unit = pattern->unit && !strchr(pattern->unit, '$') ? pattern->unit : NULL };
    if (!pattern->metric && !has_matched)
        add_finding(search, &finding);
    for (unsigned i = 0, count = results->results->len; pattern->metric && i < count; i++) {
        const Result *main = results->results->pdata[i];
        g_autofree char *key = result_key(main->name, main->family, main->params, pattern->metric);
        if (main->metric || main->status != STATUS_OK || result_set_find(results, key) ||
            (pattern_has_fixed_name(pattern) && !g_str_equal(main->family, pattern->name)))
            continue;
        finding.family = main->family;
        finding.group = main->group;
        finding.params = main->params;
        add_finding(search, &finding);
    }
}

static void read_patterns(Source *source)
{
    const GPtrArray *patterns = source->settings->patterns;
    /* Those that give a metric's default go last, when all benchmarks are known. */
    for (unsigned turn = 0; patterns && turn < 2 * patterns->len; turn++) {
        unsigned i = turn < patterns->len ? turn : turn - patterns->len;
        const Pattern *pattern = g_ptr_array_index(patterns, i);
        if ((pattern->fallback && pattern->metric) != (turn >= patterns->len))
            continue;
        g_autoptr(GPtrArray) group_names = find_group_names(pattern->match);
        Search search = { .source = source, .pattern = pattern, .group_names = group_names };
        search.value_group = find_value_group(&search);
        size_t found_before = source->found;
        source_start_run(source);
        search_text(&search);
        if (pattern->fallback) {
            add_fallbacks(&search, source->found > found_before);
        } else if (source->found == found_before) {
            texts_add(source->results->warnings, "pattern %u of %u matched nothing", i + 1, patterns->len);
            source->results->is_partial = true;
        }
    }
}

const Reader regex_reader = { .read = read_patterns };
