#include "report/render/table.h"

#include <stddef.h>
#include <string.h>

#include "report/model/order.h"
#include "report/render/labels.h"

enum { MAX_PARAM_COLUMNS = 8, MAX_OTHER_COLUMNS = 8, LONG_GROUP = 16 };

/* What any of the rows has. */
typedef struct {
    bool mark, label, metric, base, head, change, drawing, note;
} Contents;

static Contents survey(const Outline *outline, const GPtrArray *rows)
{
    Contents has = { 0 };
    for (unsigned i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        has.mark |= row->primary &&
                    (row_is_flagged(row) || row->verdict == VERDICT_FAILED || row->certainty == CERTAINTY_LOOKS_WORSE);
        has.label |= row->label != NULL;
        has.metric |= row->metric && !(row->primary && !row->watched && outline->metric);
        has.base |= row->base.present;
        has.head |= row->head.present;
        has.change |= row_is_compared(row);
        has.drawing |= row_is_worth_drawing(row);
        has.note |= row->limit_state > LIMIT_KEPT || (row->former_name && row->primary) || row->note ||
                    row->base.reason || row->head.reason;
    }
    return has;
}

static char *shown_identity(const Row *row, const GPtrArray *keys)
{
    GString *identity = g_string_new(row->family);
    for (unsigned i = 0; i < keys->len; i++) {
        const char *value = params_get(row->params, keys->pdata[i]);
        g_string_append(g_string_append_c(identity, '\n'), value ? value : "");
    }
    return g_string_free(identity, false);
}

/* Columns must tell the rows apart as well as their names do, and be mostly filled. */
static bool params_suit(const GPtrArray *rows, const GPtrArray *keys)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    size_t filled = 0;
    for (unsigned i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        char *identity = shown_identity(row, keys);
        const char *earlier_name = g_hash_table_lookup(names, identity);
        g_hash_table_insert(names, identity, row->name);
        if (earlier_name && strcmp(earlier_name, row->name) != 0)
            return false;
        filled += params_count(row->params);
    }
    return 2 * filled > (size_t)keys->len * rows->len;
}

static void add_column(Table *table, bool wanted, Column column)
{
    if (wanted)
        g_array_append_val(table->columns, column);
}

static bool is_family_obvious(const Table *table, const GPtrArray *rows)
{
    const GPtrArray *groups = table->outline->report->groups;
    const char *context = table->group ? table->group : groups->len == 1 ? ((Group *)groups->pdata[0])->name : NULL;
    return !texts_differ(rows, offsetof(Row, family)) && g_strcmp0(((Row *)rows->pdata[0])->family, context) == 0;
}

static void add_name_columns(Table *table, const GPtrArray *rows)
{
    g_autoptr(GPtrArray) keys = rows_param_keys(rows, MAX_PARAM_COLUMNS + 1);
    /* Among other groups' rows, a name with a parameter or two reads better whole. */
    unsigned fewest_keys = table->group ? 1 : 3;
    if (rows->len < 2 || keys->len < fewest_keys || keys->len > MAX_PARAM_COLUMNS || !params_suit(rows, keys)) {
        add_column(table, true, (Column){ .kind = COLUMN_NAME });
        return;
    }
    add_column(table, !is_family_obvious(table, rows), (Column){ .kind = COLUMN_FAMILY });
    for (unsigned i = 0; i < keys->len; i++)
        add_column(table, true, (Column){ .kind = COLUMN_PARAM, .key = keys->pdata[i] });
}

Table *table_new(const Outline *outline, const GPtrArray *rows, const char *group)
{
    Table *table = g_new(Table, 1);
    *table = (Table){ .outline = outline, .group = group, .columns = g_array_new(false, false, sizeof(Column)) };
    Contents has = survey(outline, rows);
    bool platforms = group ? texts_differ(rows, offsetof(Row, platform)) : outline->several_platforms;
    bool suites = group ? suites_differ(rows) : outline->several_suites;
    unsigned others = outline->report->baselines->len;

    add_column(table, has.mark, (Column){ .kind = COLUMN_MARK });
    add_column(table, platforms, (Column){ .kind = COLUMN_PLATFORM });
    add_column(table, suites, (Column){ .kind = COLUMN_SUITE });
    add_name_columns(table, rows);
    add_column(table, has.label, (Column){ .kind = COLUMN_LABEL });
    add_column(table, has.metric, (Column){ .kind = COLUMN_METRIC });
    for (unsigned i = others - MIN(others, MAX_OTHER_COLUMNS); i < others; i++)
        add_column(table, true, (Column){ .kind = COLUMN_OTHER, .index = i });
    add_column(table, has.base, (Column){ .kind = COLUMN_BASE });
    add_column(table, has.head, (Column){ .kind = COLUMN_HEAD });
    add_column(table, has.change, (Column){ .kind = COLUMN_CHANGE });
    add_column(table, has.drawing, (Column){ .kind = COLUMN_RELATIVE });
    add_column(table, has.drawing, (Column){ .kind = COLUMN_BARS });
    add_column(table, has.note, (Column){ .kind = COLUMN_NOTE });
    return table;
}

void table_free(Table *table)
{
    g_array_unref(table->columns);
    g_free(table);
}

const Column *table_column(const Table *table, unsigned index)
{
    return &g_array_index(table->columns, Column, index);
}

bool table_has(const Table *table, ColumnKind kind)
{
    for (unsigned i = 0; i < table->columns->len; i++)
        if (table_column(table, i)->kind == kind)
            return true;
    return false;
}

void table_drop(Table *table, ColumnKind kind)
{
    for (unsigned i = table->columns->len; i-- > 0;)
        if (table_column(table, i)->kind == kind)
            g_array_remove_index(table->columns, i);
}

bool column_is_numeric(const Column *column)
{
    return column->kind == COLUMN_OTHER || column->kind == COLUMN_BASE || column->kind == COLUMN_HEAD ||
           column->kind == COLUMN_RELATIVE;
}

const char *name_in_group(const char *name, const char *group)
{
    size_t length = group ? strlen(group) : 0;
    if (length < LONG_GROUP || !g_str_has_prefix(name, group))
        return name;
    size_t separators = strspn(name + length, "/.:> ");
    return separators > 0 && name[length + separators] ? name + length + separators : name;
}
