/* k6's end-of-test summary as JSON, or its points from --out json. The run is one benchmark, and all times are in
 * milliseconds. */
#include <math.h>
#include <string.h>

#include "report/formats/documents.h"
#include "report/formats/k6_points.h"
#include "report/formats/readers/readers.h"
#include "report/util/text.h"

/* Metrics are an object by name, or in the summary with a versioned schema a list. */
static const char *name_of(const cJSON *metric)
{
    const char *name = metric->string ? metric->string : json_string(metric, "name");
    return name ? name : "";
}

/* --summary-export has the figures in the metric itself. */
static const cJSON *values_of(const cJSON *metric)
{
    return json_member(metric, "values") ? json_member(metric, "values") : metric;
}

static const cJSON *find_metric(const cJSON *metrics, const char *name)
{
    const cJSON *metric = NULL;
    cJSON_ArrayForEach (metric, metrics)
        if (g_str_equal(name_of(metric), name))
            return metric;
    return NULL;
}

static double figure_of(const cJSON *metric, const char *key, const char *other_key)
{
    return document_figure(values_of(metric), json_member(values_of(metric), key) ? key : other_key);
}

/* summaryTrendStats may leave out the median. */
static double middle_of(const cJSON *metric)
{
    double median = figure_of(metric, "med", "p(50)");
    return isnan(median) ? document_figure(values_of(metric), "avg") : median;
}

/* The share of true values in a metric of the type "rate". */
static double share_of(const cJSON *metrics, const char *name)
{
    return figure_of(find_metric(metrics, name), "rate", "value");
}

/* Submetrics such as "http_req_duration{page:home}" and a script's own trends, but not the phases of a request. One
 * without data is all zeros. --summary-export does not say whether a script's trend is a time. */
static void add_trend(Source *source, const Reading *run, const cJSON *metric)
{
    const char *name = name_of(metric), *contains = json_string(metric, "contains");
    bool is_duration = strstr(name, "_duration");
    if (g_str_equal(name, run->name) || (g_str_has_prefix(name, "http_req_") && !is_duration) ||
        (middle_of(metric) == 0 && !(document_figure(values_of(metric), "max") > 0)))
        return;
    bool is_time = contains ? g_str_equal(contains, "time") : is_duration;
    source_add_metric(source, run, name, is_time ? "ms" : NULL, middle_of(metric));
}

/* A request that fails is often quick, and would pass for an improvement. */
static void note_failures(Source *source, Reading *run, const cJSON *metrics)
{
    double failed = share_of(metrics, "http_req_failed"), passed = share_of(metrics, "checks");
    if (failed == 1 || passed == 0) {
        run->status = STATUS_FAILED;
        run->reason = failed == 1 ? "every request failed" : "every check failed";
    } else if (failed > 0 || passed < 1) {
        texts_add(source->results->warnings, "some of k6's %s failed, and their times are part of the result",
                  failed > 0 ? "requests" : "checks");
    }
}

static void read_summary(Source *source, const cJSON *document, G_GNUC_UNUSED void *data)
{
    static const char *const main_metrics[] = { "http_req_duration", "grpc_req_duration", "iteration_duration" };
    const cJSON *metrics =
        json_member(json_member(document, "results") ? json_member(document, "results") : document, "metrics");
    const cJSON *main_metric = NULL, *metric = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(main_metrics) && !main_metric; i++)
        main_metric = find_metric(metrics, main_metrics[i]);
    if (!cJSON_IsObject(main_metric))
        return;
    Reading run = { .name = name_of(main_metric), .unit = "ms" };
    run.timing.iterations = fmax(0, document_figure(values_of(find_metric(metrics, "http_reqs")), "count"));
    if (isnan(middle_of(main_metric)))
        source_fail(source, "'%s' has no 'med' or 'avg'; add one to k6's summaryTrendStats", run.name);
    run.mean = fmax(0, document_figure(values_of(main_metric), "avg"));
    note_failures(source, &run, metrics);
    source_add_value(source, run, middle_of(main_metric));
    source_add_metric(source, &run, "p90", "ms", figure_of(main_metric, "p(90)", "p90"));
    source_add_metric(source, &run, "p95", "ms", figure_of(main_metric, "p(95)", "p95"));
    source_add_metric(source, &run, "p99", "ms", figure_of(main_metric, "p(99)", "p99"));
    source_add_metric(source, &run, "http_reqs", "requests/s",
                      document_figure(values_of(find_metric(metrics, "http_reqs")), "rate"));
    source_add_metric(source, &run, "http_req_failed", "%", 100 * share_of(metrics, "http_req_failed"));
    source_add_metric(source, &run, "checks_failed", "%", 100 * (1 - share_of(metrics, "checks")));
    cJSON_ArrayForEach (metric, metrics)
        add_trend(source, &run, metric);
}

static void read_k6(Source *source)
{
    documents_read(source, read_summary, NULL);
}

const Reader k6_reader = { .read = read_k6,
                           .marks = { "_req_duration\"", "\"iteration_duration\"" },
                           .fails_only_when_sure = true };

static void read_points(Source *source)
{
    g_autoptr(cJSON) summary = k6_points_summarise(source);
    read_summary(source, summary, NULL);
}

const Reader k6_points_reader = { .read = read_points, .marks = { "\"Point\"" }, .fails_only_when_sure = true };
