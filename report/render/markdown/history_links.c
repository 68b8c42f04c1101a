/* The settings in the addresses are those of report/render/dashboard/assets/address.js. */
#include "report/render/markdown/history_links.h"

#include "report/render/markdown/blocks.h"
#include "report/util/secrets.h"

enum { MOST_LINKS = 8, MOST_LINK_BYTES = 1000 };

static void append_setting(GString *address, const char *start, const char *value)
{
    g_autofree char *as_stored = secret_redact(value);
    if (!as_stored)
        return;
    g_string_append(address, start);
    g_string_append_uri_escaped(address, as_stored, NULL, false);
}

static void append_link(GString *out, const Outline *outline, const Row *row)
{
    const char *dashboard = outline->report->context.dashboard_url;
    const char *metric = row->watched ? row->metric : NULL;
    g_autoptr(GString) address = g_string_new(dashboard);
    append_setting(address, "#benchmark=", row->name);
    append_setting(address, "&suite=", row->suite);
    append_setting(address, "&metric=", metric);
    append_setting(address, "&platform=", row->platform);

    g_string_append_c(out, '[');
    write_name(markdown_writer(out), row->name);
    g_string_append(out, metric ? " " : "");
    write_name(markdown_writer(out), metric);
    if (outline->several_platforms && row->platform) {
        g_string_append(out, " on ");
        write_name(markdown_writer(out), row->platform);
    }
    g_string_append_printf(out, "](%s)", address->len <= MOST_LINK_BYTES ? address->str : dashboard);
}

void append_history_links(GString *out, const Outline *outline)
{
    const char *dashboard = outline->report->context.dashboard_url;
    unsigned regressed = outline->report->tally.of[VERDICT_REGRESSED];
    if (!dashboard || regressed == 0)
        return;
    for (unsigned i = 0; i < MIN(regressed, MOST_LINKS); i++) {
        g_string_append(out, i == 0 ? "**History:** " : ", ");
        append_link(out, outline, outline->changes->pdata[i]);
    }
    if (regressed > MOST_LINKS)
        g_string_append_printf(out, ", and [%u more](%s)", regressed - MOST_LINKS, dashboard);
    g_string_append(out, "\n\n");
}
