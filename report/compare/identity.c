#include "report/compare/identity.h"

#include <string.h>

#include "report/util/match.h"

/* One result for each benchmark that `set` has and `other` lacks. Numbered namesakes could be any of their kind. */
static GPtrArray *only_in(const ResultSet *set, const ResultSet *other)
{
    GPtrArray *found = g_ptr_array_new();
    for (unsigned i = 0; i < set->results->len; i++) {
        Result *result = set->results->pdata[i];
        if (!result_set_find(other, result->key))
            g_ptr_array_add(found, result);
    }
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; found->len > 0 && i < other->results->len; i++)
        g_hash_table_add(seen, result_benchmark_key(other->results->pdata[i]));
    g_autoptr(GHashTable) namesakes = found->len > 0 ? namesakes_count(set) : NULL;
    unsigned kept = 0;
    for (unsigned i = 0; i < found->len; i++) {
        Result *result = found->pdata[i];
        if (g_hash_table_add(seen, result_benchmark_key(result)) && namesakes_of(namesakes, result->name) == 1)
            found->pdata[kept++] = result;
    }
    g_ptr_array_set_size(found, (int)kept);
    return found;
}

static char *without(Expression *expression, const char *name)
{
    return g_regex_replace_literal(expression_regex(expression), name, -1, 0, "", 0, NULL);
}

static char *without_hash(const Result *result)
{
    /* Hexadecimal digits that are no parameter's value, or eight characters before an extension that are no word. */
    static Expression hash = { .source = "(?<![[:alnum:]=:])[0-9a-f]{7,64}(?![[:alnum:]])|"
                                         "(?<=[-.])(?![A-Z]?[a-z_-]++\\d*+\\.)[\\w-]{8}(?=\\.[a-z]{2,5}\\d?\\b)" };
    return without(&hash, result->name);
}

static char *without_place(const Result *result)
{
    static Expression place = {
        .source = "^[\\w./@~-]+?\\.(?=Benchmark[^.]*+(?:/|$))|"           /* Go's package */
                  "^[^:>]*?\\.(?:py|[cm]?[jt]sx?)(?:::| > )|"             /* a file of tests */
                  "^[\\w-]++::|"                                          /* Cargo's target */
                  "^(?:[A-Za-z_]\\w*+\\.)+(?=[A-Z]\\w*+\\.\\w++(?:/|$))|" /* the package of a class */
                  "^(?:\\w++\\.)+(?=(?:time|mem|peakmem|track)_)",        /* asv's module */
    };
    static Expression folders = { .source = "^(?:[^/=]++/)+(?=[^/]*\\.\\w++(?:/|$))" };
    g_autofree char *name = without_hash(result);
    return without(result->role == ROLE_SIZE ? &folders : &place, name);
}

/* As in "data-10000000.csv" and "data-20000000.csv". */
static bool differ_in_parameter(const Result *before, const Result *after)
{
    static Expression digits = { .source = "\\d" };
    g_autofree char *first = without(&digits, before->name), *second = without(&digits, after->name);
    g_autofree char *first_stem = without_hash(before), *second_stem = without_hash(after);
    return g_str_equal(first, second) && g_str_equal(first_stem, second_stem);
}

typedef struct {
    GPtrArray *gone, *came; /* Result; NULL where one has been matched */
    Renames *renames;
} Search;

static void match(const Search *search, unsigned gone, unsigned came)
{
    Reading names = result_as_reading(search->came->pdata[came]);
    g_hash_table_insert(search->renames, result_benchmark_key(search->gone->pdata[gone]),
                        result_new(result_benchmark_key(search->came->pdata[came]), &names));
    search->gone->pdata[gone] = search->came->pdata[came] = NULL;
}

/* From each stem to the index of its result, plus one; to NULL when several have it. */
static GHashTable *index_by(const GPtrArray *results, char *(*stem_of)(const Result *))
{
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < results->len; i++) {
        char *stem = results->pdata[i] ? stem_of(results->pdata[i]) : NULL;
        if (stem)
            g_hash_table_insert(index, stem, g_hash_table_contains(index, stem) ? NULL : GUINT_TO_POINTER(i + 1));
    }
    return index;
}

static void match_by(const Search *search, char *(*stem_of)(const Result *))
{
    g_autoptr(GHashTable) gone = index_by(search->gone, stem_of);
    g_autoptr(GHashTable) came = index_by(search->came, stem_of);
    GHashTableIter each;
    g_hash_table_iter_init(&each, came);
    for (void *stem = NULL, *place = NULL; g_hash_table_iter_next(&each, &stem, &place);) {
        unsigned before = GPOINTER_TO_UINT(g_hash_table_lookup(gone, stem)), after = GPOINTER_TO_UINT(place);
        if (before && after && !differ_in_parameter(search->gone->pdata[before - 1], search->came->pdata[after - 1]))
            match(search, before - 1, after - 1);
    }
}

static char *whole_name(const Result *result)
{
    return g_strdup(result->name);
}

static void match_by_rule(const Search *search, const Rule *rule)
{
    g_autoptr(GHashTable) gone = index_by(search->gone, whole_name);
    for (unsigned i = 0; i < search->came->len; i++) {
        const Result *result = search->came->pdata[i];
        g_autoptr(GMatchInfo) found = NULL;
        int start = 0, end = 0;
        if (!result || !g_regex_match(rule->match, result->name, 0, &found) ||
            !g_match_info_fetch_pos(found, 0, &start, &end))
            continue;
        g_autofree char *earlier = g_strdup_printf("%.*s%s%s", start, result->name, rule->was, result->name + end);
        unsigned place =
            GPOINTER_TO_UINT(g_hash_table_lookup(gone, g_hash_table_contains(gone, earlier) ? earlier : rule->was));
        if (place && search->gone->pdata[place - 1])
            match(search, place - 1, i);
    }
}

Renames *renames_find(const ResultSet *before, const ResultSet *after, const GPtrArray *rules)
{
    g_autoptr(GPtrArray) came = before && after ? only_in(after, before) : NULL;
    g_autoptr(GPtrArray) gone = came && came->len > 0 ? only_in(before, after) : NULL;
    if (!gone || gone->len == 0)
        return NULL;
    g_autoptr(GHashTable) renames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, result_free);
    Search search = { gone, came, renames };
    for (unsigned i = 0; rules && i < rules->len; i++)
        if (((const Rule *)rules->pdata[i])->was)
            match_by_rule(&search, rules->pdata[i]);
    match_by(&search, without_hash);
    match_by(&search, without_place);
    return g_hash_table_size(renames) > 0 ? g_steal_pointer(&renames) : NULL;
}

const Result *renames_lookup(Renames *renames, const Result *result)
{
    g_autofree char *key = renames ? result_benchmark_key(result) : NULL;
    return key ? g_hash_table_lookup(renames, key) : NULL;
}

ResultSet *renames_apply(Renames *renames, const ResultSet *set)
{
    if (!renames || !set)
        return NULL;
    g_autoptr(ResultSet) copy = result_set_new_like(set);
    bool has_any = false;
    for (unsigned i = 0; i < set->results->len; i++) {
        const Result *result = set->results->pdata[i], *later = renames_lookup(renames, result);
        Reading reading = result_as_reading(result);
        if (later && !result_set_find(set, later->key)) {
            reading.name = later->name;
            reading.family = later->family;
            reading.group = later->group;
            reading.params = later->params;
            reading.selector = result->selector ? result->selector : result->name;
            reading.former_name = result->name;
            has_any = true;
        }
        /* Each was in a set before. */
        result_set_add(copy, &reading, NULL);
    }
    return has_any ? g_steal_pointer(&copy) : NULL;
}

GHashTable *namesakes_count(const ResultSet *set)
{
    GHashTable *counts = NULL;
    for (unsigned i = 0; set && i < set->results->len; i++) {
        const char *name = ((const Result *)set->results->pdata[i])->name;
        unsigned number = 1;
        g_autofree char *plain = strstr(name, " #") ? name_without_number(name, &number) : NULL;
        if (number == 1 || number <= namesakes_of(counts, name))
            continue;
        counts = counts ? counts : g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_hash_table_insert(counts, g_steal_pointer(&plain), GUINT_TO_POINTER(number));
    }
    return counts;
}

unsigned namesakes_of(GHashTable *counts, const char *name)
{
    g_autofree char *plain = counts ? name_without_number(name, NULL) : NULL;
    return plain ? MAX(1, GPOINTER_TO_UINT(g_hash_table_lookup(counts, plain))) : 1;
}
