#include "report/formats/format.h"

#include <string.h>

#include "report/formats/documents.h"
#include "report/formats/unread.h"
#include "report/util/error.h"
#include "report/util/limits.h"
#include "report/util/match.h"
#include "report/util/text.h"

typedef struct {
    const GString *text;
    const ReadSettings *settings;
    ResultSet *results;
    GError *error;       /* the first */
    const Format *guess; /* whose reader gave that error without being sure of the layout */
} Attempt;

/* Whether the text is in `format`, or past a limit. A reader that fails before it has found anything leaves it open. */
static bool try_format(Attempt *attempt, const Format *format)
{
    for (const Reader *const *reader = format->readers; *reader; reader++) {
        if (!reader_may_read(*reader, attempt->text->str))
            continue;
        g_auto(Source) source = source_init(attempt->text, attempt->settings, attempt->results);
        (*reader)->read(&source);
        bool is_settled = source.found > 0 || is_limit_error(source.error);
        bool is_sure = is_settled || (source.error && (*reader)->fails_only_when_sure);
        if (is_settled || (is_sure && attempt->guess))
            g_clear_error(&attempt->error);
        if (!attempt->error) {
            attempt->error = g_steal_pointer(&source.error);
            attempt->guess = is_sure ? NULL : format;
        }
        if (is_settled && !attempt->error)
            unread_warn(&source, *reader);
        if (is_settled)
            return true;
    }
    return false;
}

static const Format *try_every_format(Attempt *attempt)
{
    for (const char *const *name = format_names(); *name; name++) {
        const Format *format = format_find(*name);
        if (try_format(attempt, format))
            return format;
    }
    return NULL;
}

static const Format *detect(const GString *text)
{
    g_autoptr(ResultSet) scratch = result_set_new();
    Attempt attempt = { text, &(ReadSettings){ 0 }, scratch, NULL, NULL };
    const Format *format = try_every_format(&attempt);
    bool is_refused = is_limit_error(attempt.error);
    g_clear_error(&attempt.error);
    return is_refused ? NULL : format;
}

static void ignore_document(G_GNUC_UNUSED Source *source, G_GNUC_UNUSED const cJSON *document, G_GNUC_UNUSED void *data)
{
}

/* JSON that is cut off early holds nothing by which to know its format. */
static GError *find_json_fault(const Attempt *attempt)
{
    g_auto(Source) source = source_init(attempt->text, attempt->settings, NULL);
    documents_read(&source, ignore_document, NULL);
    return g_steal_pointer(&source.error);
}

/* A reader's complaint about a text that only resembles its format would mislead, so it comes second. */
static void explain_unknown_format(Attempt *attempt)
{
    if (attempt->error && !attempt->guess)
        return;
    g_autoptr(GError) complaint = g_steal_pointer(&attempt->error);
    g_autoptr(GError) fault = find_json_fault(attempt);
    if (fault && (!complaint || strcmp(fault->message, complaint->message) == 0)) {
        attempt->error = g_steal_pointer(&fault);
        return;
    }
    g_autofree char *guess =
        complaint ? g_strdup_printf(". If it is meant as '%s', see %s", attempt->guess->name, complaint->message)
                  : NULL;
    input_error(&attempt->error,
                "no benchmark was found in any known format; check that some ran, or describe output of an unknown "
                "format with 'regex' or 'csv'%s",
                guess ? guess : "");
}

/* Says why nothing was found in the format that was asked for. */
static void explain_nothing(Attempt *attempt, const Format *named)
{
    const Format *actual = detect(attempt->text);
    if (actual && actual != named) {
        g_clear_error(&attempt->error);
        input_error(&attempt->error, "it is in the format '%s', not '%s'; correct the format or leave it out",
                    actual->name, named->name);
    }
    if (!attempt->error)
        attempt->error = find_json_fault(attempt);
    if (!attempt->error)
        input_error(&attempt->error, "no benchmark was found; the format '%s' reads %s", named->name, named->summary);
}

/* Patterns and columns each belong to one format. */
static const char *format_asked_for(const ReadSettings *settings)
{
    if (settings->format)
        return settings->format;
    if (settings->patterns && settings->patterns->len > 0)
        return "regex";
    const Columns *columns = settings->columns;
    return columns && (columns->name || columns->value) ? "csv" : NULL;
}

static const Format *read_text(Attempt *attempt)
{
    const char *name = format_asked_for(attempt->settings);
    const Format *named = name ? format_find(name) : NULL;
    if (name && !named) {
        g_autofree char *suggestion = text_suggestion(name, format_names());
        input_error(&attempt->error, "unknown format '%s'; %s", name, suggestion);
    } else if (named && !named->readers[0]) {
        input_error(&attempt->error, "the format '%s' times a command, and reads no file", name);
    } else if (attempt->text->str[strspn(attempt->text->str, " \t\n")] == '\0') {
        input_error(&attempt->error, "it is empty");
    } else if (attempt->text->len >= (size_t)LIMIT_INPUT_MIB << 20) {
        /* Only the repair of invalid UTF-8 can have made it so long. */
        limit_error(&attempt->error, "it is not text, or as UTF-8 is over the limit of %d MiB", LIMIT_INPUT_MIB);
    } else {
        const Format *format = !named ? try_every_format(attempt) : try_format(attempt, named) ? named : NULL;
        if (!format && named)
            explain_nothing(attempt, named);
        else if (!format)
            explain_unknown_format(attempt);
        return format;
    }
    return NULL;
}

/* Most harnesses that name it do so near the start, as a line or under one of a few keys. */
static char *find_processor(const GString *text)
{
    enum { START_BYTES = 16 * 1024 };
    static Expression named = {
        .source =
            "(?|(?m:^cpu: ++([^\\n]{3,200}))|\"(?:cpu|brand_raw|brand|cpu_model_name|ProcessorName)\"\\s*+:\\s*+\"([^\"]{3,200})\")"
    };
    g_autofree char *start = g_strndup(text->str, MIN(text->len, START_BYTES));
    g_auto(GStrv) match = expression_match(&named, start);
    return match ? g_utf8_make_valid(g_strstrip(match[1]), -1) : NULL;
}

const Format *format_read(const GString *text, const char *origin, const ReadSettings *settings, ResultSet *results,
                          GError **error)
{
    Attempt attempt = { text, settings, results, NULL, NULL };
    const Format *format = read_text(&attempt);
    if (!attempt.error) {
        results->harness = results->harness ? results->harness : format->name;
        results->processor = results->processor ? results->processor : find_processor(text);
        return format;
    }
    g_propagate_prefixed_error(error, attempt.error, "%s: ", origin);
    return NULL;
}
