/* Catch2's XML reporter, versions 2 and 3. */
#include <math.h>
#include <string.h>

#include "report/formats/readers/catch2.h"
#include "report/formats/readers/readers.h"
#include "report/util/limits.h"
#include "report/util/text.h"

typedef struct {
    Source *source;
    GPtrArray *path; /* the names of the open test case and sections */
    unsigned depth;
    bool has_ended;

    /* The open benchmark. */
    char *name;
    char *failure;
    double mean_ns;
    double deviation_ns;
    double samples, iterations; /* the latter of each sample */
} XmlReading;

static const char *attribute(const char **names, const char **values, const char *name)
{
    for (; *names; names++, values++)
        if (strcmp(*names, name) == 0)
            return *values;
    return "";
}

static double number_attribute(const char **names, const char **values, const char *name)
{
    double number = NAN;
    return text_to_number(attribute(names, values, name), &number) ? number : NAN;
}

static bool is_scope(const char *element)
{
    return strcmp(element, "TestCase") == 0 || strcmp(element, "Section") == 0;
}

/* GMarkup has no other way to stop, and would refuse the text that follows the document. */
static void stop_parser(GError **error)
{
    g_set_error_literal(error, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT, "stopped");
}

static void start_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *element, const char **names,
                          const char **values, void *data, GError **error)
{
    XmlReading *xml = data;
    if (++xml->depth > LIMIT_NESTING) {
        source_refuse(xml->source, "the XML is nested deeper than the limit of %d", LIMIT_NESTING);
    } else if (is_scope(element)) {
        g_ptr_array_add(xml->path, g_strdup(attribute(names, values, "name")));
    } else if (strcmp(element, "BenchmarkResults") == 0) {
        text_replace(&xml->name, g_strdup(attribute(names, values, "name")));
        xml->mean_ns = xml->deviation_ns = NAN;
        xml->samples = number_attribute(names, values, "samples");
        xml->iterations = number_attribute(names, values, "iterations");
    } else if (strcmp(element, "mean") == 0) {
        xml->mean_ns = number_attribute(names, values, "value");
    } else if (strcmp(element, "standardDeviation") == 0) {
        xml->deviation_ns = number_attribute(names, values, "value");
    } else if (strcmp(element, "failed") == 0 && !xml->failure) {
        xml->failure = g_strdup(attribute(names, values, "message"));
    }
    if (xml->source->error)
        stop_parser(error);
}

static void end_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *element, void *data, GError **error)
{
    XmlReading *xml = data;
    if (is_scope(element)) {
        g_ptr_array_remove_index(xml->path, xml->path->len - 1);
    } else if (strcmp(element, "BenchmarkResults") == 0 && xml->name) {
        Reading reading = { .name = xml->name, .unit = "ns", .spread = xml->deviation_ns / xml->mean_ns };
        reading.timing = (Timing){ xml->samples * xml->iterations, xml->samples, xml->iterations * xml->mean_ns,
                                   .gives_only_mean = true };
        if (xml->failure || isnan(xml->mean_ns)) {
            reading.status = STATUS_FAILED;
            reading.reason = xml->failure ? xml->failure : CATCH2_INTERRUPTED;
        }
        catch2_add(xml->source, xml->path, reading, xml->mean_ns);
        g_clear_pointer(&xml->name, g_free);
        g_clear_pointer(&xml->failure, g_free);
    }
    xml->has_ended = --xml->depth == 0;
    if (xml->has_ended)
        stop_parser(error);
}

/* From the current line, a line at a time so that a failure can name it. */
static void read_document(XmlReading *xml, const char *start)
{
    static const GMarkupParser parser = { .start_element = start_element, .end_element = end_element };
    Source *source = xml->source;
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, xml, NULL);
    g_autoptr(GError) error = NULL;
    xml->has_ended = false;
    source_start_run(source);
    while (g_markup_parse_context_parse(context, start, source->next_line - start, &error) && source_next_line(source))
        start = source->position;
    if (!xml->has_ended)
        source_fail(source, error ? "not valid XML; if a benchmark prints, write the report to a file with --out"
                                  : "the XML is cut off");
}

static void read_xml(Source *source)
{
    XmlReading xml = { .source = source, .path = g_ptr_array_new_with_free_func(g_free) };
    for (const char *line; (line = source_next_line(source));) {
        const char *root = strstr(line, "<Catch");
        if (root)
            read_document(&xml, source->position + (root - line));
    }
    g_ptr_array_unref(xml.path);
    g_free(xml.name);
    g_free(xml.failure);
}

const Reader catch2_xml_reader = { .read = read_xml, .marks = { "<Catch2TestRun", "<Catch>", "<Catch name=" } };
