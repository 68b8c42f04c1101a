#include "report/formats/unread.h"

#include <string.h>

#include "report/formats/readers/cargo_targets.h"
#include "report/util/match.h"
#include "report/util/text.h"

static const char *skip_string(const char *quote)
{
    const char *c = quote + 1;
    while (*(c += strcspn(c, "\"\\")) == '\\' && c[1])
        c += 2;
    return c + (*c != '\0');
}

/* The end of the valid JSON document in which an object or array starts at `c`. Starting at a document's last entry
 * spares a second pass over all the others. */
static const char *document_end(const char *c)
{
    for (long depth = 0; *(c += strcspn(c, "\"[]{}"));) {
        if (*c == '"') {
            c = skip_string(c);
            continue;
        }
        depth += *c == '[' || *c == '{' ? 1 : -1;
        c++;
        if (depth <= 0 && !strchr(",]}", c[strspn(c, " \t\n")]))
            break;
    }
    return c;
}

/* The text without the lines and documents that gave results. */
static GString *text_left_over(const Source *source)
{
    GString *rest = g_string_new(NULL);
    const char *from = source->text;
    for (unsigned i = 0; i < source->places->len; i++) {
        ReadPlace place = g_array_index(source->places, ReadPlace, i);
        if (place.start < from)
            continue;
        g_string_append_len(rest, from, place.start - from);
        from = place.last ? document_end(place.last) : strchrnul(place.start, '\n');
    }
    return g_string_append_len(rest, from, source->end - from);
}

/* One layout may leave out the target or package with which another begins a name. */
static bool ends_name(const char *name, const char *end)
{
    return g_str_has_suffix(name, end) &&
           (strlen(name) == strlen(end) || strchr(":./", name[strlen(name) - strlen(end) - 1]));
}

static bool has_similar_name(const ResultSet *results, const char *name)
{
    for (unsigned i = 0; i < results->results->len; i++) {
        const char *known = ((const Result *)results->results->pdata[i])->name;
        if (ends_name(known, name) || ends_name(name, known))
            return true;
    }
    return false;
}

/* A harness may print the same results in two layouts, and then nothing is lost. */
static const Result *find_new_benchmark(const ResultSet *found, const ResultSet *known)
{
    enum { MOST_SEARCHES = 100 };
    unsigned searches = 0;
    for (unsigned i = 0; i < found->results->len && searches < MOST_SEARCHES; i++) {
        const Result *result = found->results->pdata[i];
        if (!result->primary || result->status != STATUS_OK || result_set_find(known, result->key))
            continue;
        if (!has_similar_name(known, result->name))
            return result;
        searches++;
    }
    return NULL;
}

/* Whether `other` finds anything in `rest`. */
static bool try_other_reader(const Source *source, const GString *rest, const Format *format, const Reader *other)
{
    g_autoptr(ResultSet) found = result_set_new();
    const ReadSettings settings = { .root = source->settings->root, .command = source->settings->command };
    g_auto(Source) again = source_init(rest, &settings, found);
    other->read(&again);
    const Result *example = find_new_benchmark(found, source->results);
    /* The general table reader, which has no marks, may take any header for its own. */
    bool has_failed = again.found == 0 && again.error && other->fails_only_when_sure && other->marks[0];
    g_autofree char *such_as = example ? g_strdup_printf(", such as '%s',", example->name) : g_strdup("");
    if (example || has_failed) {
        texts_add(source->results->warnings,
                  "benchmarks in the format '%s'%s were not read, since others came in another format or layout; give "
                  "each its own suite or file",
                  format->name, such_as);
        /* Whoever named the format has chosen what is to be read. */
        source->results->is_partial |= !source->settings->format;
    }
    return again.found > 0;
}

static bool try_other_readers(const Source *source, const GString *rest, const Reader *used)
{
    bool found = false;
    for (const char *const *name = format_names(); *name; name++) {
        const Format *format = format_find(*name);
        for (const Reader *const *reader = format->readers; *reader; reader++)
            if (*reader != used && reader_may_read(*reader, rest->str))
                found |= try_other_reader(source, rest, format, *reader);
    }
    return found;
}

static void warn_of_unknown_documents(const Source *source, const GString *rest)
{
    static Expression statistic = {
        .source = "(?i)\"(mean|median|average|avg|p50|ns_per_op|ops_per_sec|real_time)\"\\s*+:\\s*+[\\d{]",
    };
    g_auto(GStrv) match = expression_match(&statistic, rest->str);
    if (!match)
        return;
    texts_add(source->results->warnings, "JSON with a '%s' was not read, since it is in no known format", match[1]);
    source->results->is_partial |= !source->settings->format;
}

static void search_left_over(Source *source, const Reader *used)
{
    g_autoptr(GString) rest = text_left_over(source);
    if (rest->str[strspn(rest->str, " \t\n")] == '\0' || try_other_readers(source, rest, used))
        return;
    if (source->reads_lines)
        cargo_warn_of_unread_targets(source);
    else
        warn_of_unknown_documents(source, rest);
}

void unread_warn(Source *source, const Reader *reader)
{
    /* Patterns are there to pick from a text. */
    if (!source->settings->patterns || source->settings->patterns->len == 0)
        search_left_over(source, reader);
    texts_add_all(source->results->warnings, source->doubts);
    source->results->is_partial |= source->doubts->len > 0;
}
