/* What size-limit --json prints. */
#include "report/formats/documents.h"
#include "report/formats/readers/readers.h"

/* An entry of the format `json` may have a size too, as a parameter. */
static bool is_check(const cJSON *entry)
{
    return json_string(entry, "name") && json_member(entry, "size") && !json_member(entry, "value");
}

static void read_document(Source *source, const cJSON *document, G_GNUC_UNUSED void *data)
{
    const cJSON *check = NULL;
    if (!cJSON_IsArray(document) || !is_check(document->child))
        return;
    cJSON_ArrayForEach (check, document) {
        Reading reading = {
            .name = document_require_string(source, check, "name"), .group = "size", .unit = "B", .role = ROLE_SIZE
        };
        double bytes = document_require_number(source, check, "size");
        if (bytes == 0) {
            reading.status = STATUS_FAILED;
            reading.reason = "its file is missing";
        }
        source_number_duplicate(source, &reading);
        source_add_value(source, reading, bytes);
        source_add_metric(source, &reading, "running", "s", document_figure(check, "running"));
    }
}

static void read_size_limit(Source *source)
{
    documents_read(source, read_document, NULL);
}

const Reader size_limit_reader = { .read = read_size_limit, .marks = { "\"size\"" } };
