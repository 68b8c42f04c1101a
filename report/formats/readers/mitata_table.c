/* The table that mitata prints by default. Its figure is the average, in three or four digits. */
#include <string.h>

#include "report/formats/numbers.h"
#include "report/formats/readers/readers.h"
#include "report/util/match.h"
#include "report/util/text.h"

typedef struct {
    bool has_begun;
    char *heading; /* since the last rule */
    char *group;
    char *name; /* of the last benchmark */
    Reading reading;
} Table;

static void add_row(Source *source, Table *table, char *const *cells)
{
    const char *number = cells[2], *unit = cells[3];
    text_replace(&table->name, table->group ? g_strconcat(table->group, " > ", cells[1], NULL) : g_strdup(cells[1]));
    table->reading =
        (Reading){ .name = table->name, .group = table->group, .unit = g_str_equal(unit, "m") ? "min" : unit };
    source_number_duplicate(source, &table->reading);
    if (!*number) {
        table->reading.status = STATUS_FAILED;
        table->reading.reason = cells[4];
    }
    source_add_printed(source, table->reading, number, number_english(number));
    table->reading.unit = table->reading.reason = NULL;
}

static void read_line(Source *source, Table *table, const char *line)
{
    static Expression row = { .source = "^(\\S.*?)\\s++(?:([\\d.,']++) ([pnµμum]?s|m|h)/iter|error: (.*))" };
    static Expression heap = { .source = "^\\s++\\([^)]*+\\)\\s*+([\\d.]++)\\s++([kmg]?)b\\b" };
    g_auto(GStrv) match = NULL;
    if (strstr(line, "(min … max)") && g_str_has_prefix(line, "benchmark")) {
        source_start_run(source);
        table->has_begun = true;
        table->reading.name = NULL;
        g_clear_pointer(&table->group, g_free);
    } else if (!table->has_begun || !line_is_short(line)) {
        return;
    } else if (g_str_has_prefix(line, "• ")) {
        text_replace(&table->heading, g_strdup(line + strlen("• ")));
    } else if (g_str_has_prefix(line, "-----")) {
        table->reading.name = NULL;
        text_replace(&table->group, g_steal_pointer(&table->heading));
    } else if ((match = expression_match(&row, line))) {
        add_row(source, table, match);
    } else if (table->reading.name && (match = expression_match(&heap, line))) {
        const char *unit = *match[2] == 'k' ? "KiB" : *match[2] == 'm' ? "MiB" : *match[2] ? "GiB" : "B";
        source_add_metric(source, &table->reading, "heap", "bytes", number_english(match[1]) * unit_factor(unit, "B"));
    } else if (strstr(line, "/iter") && *line != ' ') {
        source_fail_on_line(source);
    }
}

static void read_table(Source *source)
{
    Table table = { 0 };
    for (const char *line; (line = source_next_line(source));)
        read_line(source, &table, line);
    g_free(table.heading);
    g_free(table.group);
    g_free(table.name);
}

const Reader mitata_table_reader = { .read = read_table,
                                     .marks = { "avg (min … max)", "time (avg)  " },
                                     .fails_only_when_sure = true };
