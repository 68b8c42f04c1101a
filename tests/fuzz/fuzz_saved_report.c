/* Whatever is read as a saved report must merge, render within the limit, and be readable once saved. */
#include <string.h>

#include "report/render/render.h"
#include "report/saved/saved.h"
#include "tests/fuzz/fuzz.h"

static void render(const Report *report, size_t max_bytes)
{
    g_autofree char *comment = render_markdown(report, max_bytes);
    g_assert_cmpuint(strlen(comment), <=, max_bytes);
    g_assert_true(g_utf8_validate(comment, -1, NULL));
    g_assert_null(strstr(comment, "<!--"));
    g_autofree char *page = render_flame_graphs(report);
    g_assert_true(g_utf8_validate(page, -1, NULL));
    g_autofree char *terminal = render_terminal(report, true, 80);
    g_assert_true(g_utf8_validate(terminal, -1, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) text = fuzz_text(data, size);
    g_autoptr(GPtrArray) reports = g_ptr_array_new_with_free_func((GDestroyNotify)report_free);
    Report *report = saved_report_parse(text->str, NULL);
    if (!report)
        return 0;
    g_ptr_array_add(reports, report);
    render(report, size % 2 ? COMMENT_MAX_BYTES : size);

    g_autofree char *json = saved_report_text(report);
    Report *twin = saved_report_parse(json, NULL);
    g_assert_nonnull(twin);
    g_ptr_array_add(reports, twin);
    g_free(twin->context.platform);
    twin->context.platform = g_strdup("twin");
    g_autoptr(Report) merged = saved_reports_merge(reports, NULL);
    if (merged)
        render(merged, COMMENT_MAX_BYTES);
    return 0;
}
