#include "report/formats/source.h"

#include <math.h>
#include <string.h>

#include "report/formats/names.h"
#include "report/formats/numbers.h"
#include "report/util/text.h"

bool reader_may_read(const Reader *reader, const char *text)
{
    for (const char *const *mark = reader->marks; *mark; mark++)
        if (reader->marks_ignore_case ? strcasestr(text, *mark) : strstr(text, *mark))
            return true;
    return !reader->marks[0];
}

Source source_init(const GString *text, const ReadSettings *settings, ResultSet *results)
{
    return (Source){
        .text = text->str,
        .end = text->str + text->len,
        .settings = settings,
        .results = results,
        .position = text->str,
        .next_line = text->str,
        .places = g_array_new(false, false, sizeof(ReadPlace)),
        .doubts = g_ptr_array_new_with_free_func(g_free),
        .line = g_string_new(NULL),
        .deadline = clock() + LIMIT_READ_SECONDS * CLOCKS_PER_SEC,
        .occurrences = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
}

void source_clear(Source *source)
{
    g_clear_error(&source->error);
    g_array_unref(source->places);
    g_ptr_array_unref(source->doubts);
    g_string_free(source->line, true);
    g_hash_table_unref(source->occurrences);
}

void source_fail_with_code(Source *source, int code, const char *format, ...)
{
    if (source->error)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* A cause quotes input, which may be of any length. */
    g_autofree char *short_cause = g_utf8_make_valid(cause, (gssize)strnlen(cause, 1000));
    g_set_error(&source->error, INPUT_ERROR, code, "line %zu: %s", text_line_at(source->text, source->position),
                short_cause);
}

bool source_check_time(Source *source)
{
    if (clock() > source->deadline)
        source_refuse(source, "reading takes more than the limit of %d s; print less, or simplify any patterns",
                      LIMIT_READ_SECONDS);
    return !source->error;
}

/* The clock is a system call. */
static bool take_step(Source *source)
{
    enum { STEPS_PER_CHECK = 64 };
    return ++source->steps % STEPS_PER_CHECK == 0 ? source_check_time(source) : !source->error;
}

bool source_count_item(Source *source)
{
    if (++source->items > LIMIT_ITEMS)
        source_refuse(source, "there are more lines or entries than the limit of %d; split the suite", LIMIT_ITEMS);
    return take_step(source);
}

char *source_next_line(Source *source)
{
    if (source->next_line == source->end || !source_count_item(source))
        return NULL;
    source->reads_lines = true;
    source->position = source->next_line;
    const char *line_end = strchrnul(source->position, '\n');
    source->next_line = line_end + (line_end < source->end);
    if (line_end - source->position > LIMIT_LINE_BYTES) {
        source_fail(source, "the line is over the limit of %d bytes", LIMIT_LINE_BYTES);
        return NULL;
    }
    while (line_end > source->position && g_ascii_isspace(line_end[-1]))
        line_end--;
    g_string_truncate(source->line, 0);
    return g_string_append_len(source->line, source->position, line_end - source->position)->str;
}

void source_rewind(Source *source)
{
    source->position = source->next_line = source->text;
    source->items = 0;
}

void source_fail_on_line(Source *source)
{
    source_fail(source, "this result is cut off or mixed with other output: '%.*s'",
                (int)strcspn(source->position, "\n"), source->position);
}

void source_warn_unread(Source *source, const char *subject)
{
    enum { MOST_WARNINGS = 3, LONGEST_SUBJECT = 200 };
    g_autofree char *short_subject = g_utf8_make_valid(subject, (gssize)strnlen(subject, LONGEST_SUBJECT));
    if (source->doubts->len < MOST_WARNINGS)
        texts_add(
            source->doubts,
            "what looks like a result of '%s' was not read: it is mixed with other output, or in an unknown layout",
            short_subject);
}

void source_mark_read(Source *source)
{
    bool is_document = source->run_start && !source->reads_lines;
    ReadPlace place = { is_document ? source->run_start : source->position, is_document ? source->position : NULL };
    GArray *places = source->places;
    if (places->len > 0 && g_array_index(places, ReadPlace, places->len - 1).start == place.start)
        g_array_index(places, ReadPlace, places->len - 1) = place;
    else
        g_array_append_val(places, place);
}

bool source_line_is_unfinished(const Source *source)
{
    return !strchr(source->position, '\n');
}

void source_number_duplicate(Source *source, Reading *reading)
{
    char *name = reading->name ? g_strdup(reading->name) : result_compose_name(reading->family, reading->params);
    unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(source->occurrences, name)) + 1;
    g_hash_table_insert(source->occurrences, name, GUINT_TO_POINTER(count));
    g_snprintf(source->occurrence, sizeof source->occurrence, "%u", count);
    reading->instance = source->occurrence;
}

void source_start_run(Source *source)
{
    source->run_start = source->position;
    g_hash_table_remove_all(source->occurrences);
}

void source_name_device(Source *source, const char *name)
{
    char **known = &source->results->device;
    if (name && *name && strlen(name) < LIMIT_NAME_BYTES &&
        !(*known && (strstr(*known, name) || strlen(*known) > LIMIT_NAME_BYTES)))
        text_replace(known, g_strconcat(*known ? *known : "", *known ? " + " : "", name, NULL));
}

static void add_as_named(Source *source, const Reading *reading)
{
    g_autoptr(GError) error = NULL;
    if (result_set_add(source->results, reading, &error))
        source->found++;
    else
        source_fail_with_code(source, error->code, "%s", error->message);
}

static bool has_local_path(const Reading *reading, const char *root)
{
    bool found = name_has_local_path(reading->name ? reading->name : reading->family, root) ||
                 name_has_local_path(reading->group, root);
    for (unsigned i = 0; i < params_count(reading->params) && !found; i++)
        found = name_has_local_path(params_at(reading->params, i)->value, root);
    return found;
}

static void add_without_local_paths(Source *source, Reading reading)
{
    /* Names that differ only in those paths are still different benchmarks. */
    g_autofree char *original =
        reading.name ? g_strdup(reading.name) : result_compose_name(reading.family, reading.params);
    g_autofree char *instance = g_strconcat(original, "\n", reading.instance, NULL);
    const char *root = source->settings->root;
    g_autofree char *name = name_without_local_paths(reading.name, root);
    g_autofree char *family = name_without_local_paths(reading.family, root);
    g_autofree char *group = name_without_local_paths(reading.group, root);
    g_autoptr(Params) params = NULL;
    for (unsigned i = 0; i < params_count(reading.params); i++) {
        const Param *param = params_at(reading.params, i);
        g_autofree char *value = name_without_local_paths(param->value, root);
        params_set(&params, param->key, value);
    }
    reading.name = name;
    reading.family = family;
    reading.group = group;
    reading.params = params;
    reading.instance = instance;
    add_as_named(source, &reading);
}

void source_add_later(Source *source, Reading reading)
{
    if (!take_step(source))
        return;
    if (has_local_path(&reading, source->settings->root))
        add_without_local_paths(source, reading);
    else
        add_as_named(source, &reading);
}

void source_add(Source *source, Reading reading)
{
    source_mark_read(source);
    source_add_later(source, reading);
}

void source_add_value(Source *source, Reading reading, double value)
{
    reading.samples = &value;
    reading.sample_count = 1;
    source_add(source, reading);
}

void source_add_printed(Source *source, Reading reading, const char *printed, double value)
{
    reading.step = number_step(printed, value);
    source_add_value(source, reading, value);
}

void source_add_samples(Source *source, Reading reading, const GArray *samples)
{
    reading.samples = (const double *)samples->data;
    reading.sample_count = samples->len;
    source_add(source, reading);
}

Reading reading_for_metric(const Reading *benchmark, const char *metric, const char *unit)
{
    return (Reading){
        .name = benchmark->name,
        .family = benchmark->family,
        .group = benchmark->group,
        .params = benchmark->params,
        .instance = benchmark->instance,
        .metric = metric,
        .secondary = true,
        .timing.on_device = benchmark->timing.on_device,
        .unit = unit,
    };
}

void source_add_metric(Source *source, const Reading *benchmark, const char *metric, const char *unit, double value)
{
    if (isfinite(value) && benchmark->status == STATUS_OK)
        source_add_value(source, reading_for_metric(benchmark, metric, unit), value);
}

void source_add_counter(Source *source, const Reading *benchmark, const char *name, double value)
{
    source_add_metric(source, benchmark, name, unit_parse(name).is_rate ? name : NULL, value);
}
