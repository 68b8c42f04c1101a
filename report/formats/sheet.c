#include "report/formats/sheet.h"

#include <csv.h>
#include <math.h>
#include <string.h>

#include "report/formats/numbers.h"
#include "report/util/limits.h"

#define SEPARATORS ",\t;"

enum { SAW_POINT = 1, SAW_COMMA = 2 };

struct Sheet {
    Source *source;
    const SheetLayout *layout;
    char separator;
    GPtrArray *headings;
    GHashTable *columns; /* what sheet_column has found */
    GPtrArray *cells;
    bool row_is_complete;
    unsigned previous_length;

    /* The decimal marks that numbers have given away, for those that do not. */
    guint8 marks[LIMIT_COLUMNS + 1];
    guint8 all_marks;
};

static void add_cell(void *text, size_t length, void *data)
{
    Sheet *sheet = data;
    if (sheet->cells->len <= LIMIT_COLUMNS)
        g_ptr_array_add(sheet->cells, g_strstrip(g_strndup(text ? text : "", length)));
}

static void end_row(G_GNUC_UNUSED int terminator, void *data)
{
    ((Sheet *)data)->row_is_complete = true;
}

/* Splits the current line, and with `may_continue` as many more as a quoted cell takes. False if that never ends. */
static bool split_row(Sheet *sheet, bool may_continue)
{
    Source *source = sheet->source;
    const char *start = source->position;
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)sheet->separator);
    csv_set_blk_size(&parser, MAX(128, (size_t)(source->next_line - start)));
    g_ptr_array_set_size(sheet->cells, 0);
    sheet->row_is_complete = false;
    do {
        csv_parse(&parser, source->position, strcspn(source->position, "\n"), add_cell, end_row, sheet);
        csv_parse(&parser, "\n", 1, add_cell, end_row, sheet);
    } while (!sheet->row_is_complete && may_continue && source->next_line - start < LIMIT_LINE_BYTES &&
             source_next_line(source));
    csv_free(&parser);
    source->position = start;
    return sheet->row_is_complete;
}

/* Tools that append to a file mark its header as a comment. */
static const char *plain_heading(const char *cell)
{
    return cell + strspn(cell, "# ");
}

static int find_heading(const GPtrArray *cells, const char *heading, size_t length, unsigned from)
{
    int with_unit = NO_COLUMN;
    for (unsigned i = from; i < cells->len; i++) {
        const char *cell = *heading == '#' ? cells->pdata[i] : plain_heading(cells->pdata[i]);
        if (g_ascii_strncasecmp(cell, heading, length) != 0)
            continue;
        if (cell[length] == '\0')
            return (int)i;
        char next = cell[length + (cell[length] == ' ')];
        if (with_unit == NO_COLUMN && (next == '(' || next == '['))
            with_unit = (int)i;
    }
    return with_unit;
}

static int find_any_heading(const GPtrArray *cells, const char *choices)
{
    int column = find_heading(cells, choices, strlen(choices), 0);
    for (const char *choice = choices; column == NO_COLUMN && *choice; choice += *choice == '|') {
        size_t length = strcspn(choice, "|");
        column = find_heading(cells, choice, length, 0);
        choice += length;
    }
    return column;
}

static bool adopt_header(Sheet *sheet)
{
    for (const char *const *heading = sheet->layout->required; *heading; heading++)
        if (find_any_heading(sheet->cells, *heading) == NO_COLUMN)
            return false;
    if (sheet->cells->len > LIMIT_COLUMNS)
        source_refuse(sheet->source, "there are more columns than the limit of %d", LIMIT_COLUMNS);
    GPtrArray *old_headings = sheet->headings;
    sheet->headings = sheet->cells;
    sheet->cells = old_headings;
    /* A spreadsheet pads the header to the longest row. */
    while (!*(const char *)sheet->headings->pdata[sheet->headings->len - 1] && sheet->headings->len > 1)
        g_ptr_array_remove_index(sheet->headings, sheet->headings->len - 1);
    g_hash_table_remove_all(sheet->columns);
    return true;
}

static bool find_header(Sheet *sheet)
{
    for (const char *line; (line = source_next_line(sheet->source));) {
        for (const char *separator = SEPARATORS; *separator; separator++) {
            sheet->separator = *separator;
            if (strchr(line, *separator) && split_row(sheet, false) && adopt_header(sheet))
                return true;
        }
    }
    return false;
}

/* Up to the last cell that is not blank. */
static unsigned filled_length(const Sheet *sheet)
{
    unsigned length = sheet->cells->len;
    while (length > 0 && !*sheet_cell_at(sheet, (int)length - 1))
        length--;
    return length;
}

/* "Load Average: 3.1, 2.6, 1.1" and "Done", but not the start of a row. */
static bool is_chatter(const Sheet *sheet)
{
    const char *first = sheet_cell_at(sheet, 0);
    unsigned length = sheet->cells->len;
    bool is_prose = strchr(first, ' ') && !strchr(first, '=') && *sheet->source->position != '"';
    if (length == 1)
        return is_prose || !source_line_is_unfinished(sheet->source);
    return is_prose && 2 * length < sheet->headings->len;
}

static bool is_data_row(Sheet *sheet)
{
    Source *source = sheet->source;
    unsigned length = sheet->cells->len, width = sheet->headings->len;
    if (filled_length(sheet) == 0 || adopt_header(sheet) || is_chatter(sheet))
        return false;
    if (filled_length(sheet) > width + sheet->layout->unnamed_columns)
        source_fail(source, "the row has %u cells and the header %u; quote a cell that holds a '%c'",
                    filled_length(sheet), width, sheet->separator);
    if (length < width && length != sheet->previous_length && source_line_is_unfinished(source))
        source_fail(source, "the row is cut off after %u of its %u cells", length, width);
    sheet->previous_length = length;
    return !source->error;
}

static void read_rows(Sheet *sheet, void (*read_row)(Source *, Sheet *, void *), void *data)
{
    Source *source = sheet->source;
    while (source_next_line(source)) {
        if (!split_row(sheet, true))
            source_fail(source, "a quoted cell is cut off: its closing '\"' is missing");
        else if (is_data_row(sheet))
            read_row(source, sheet, data);
    }
}

static void note_decimal_marks(G_GNUC_UNUSED Source *source, Sheet *row, G_GNUC_UNUSED void *data)
{
    for (unsigned i = 0; i < row->cells->len; i++) {
        double number = 0;
        const char *rest = number_scan(row->cells->pdata[i], '.', &number);
        char mark = number_decimal_mark(row->cells->pdata[i]);
        if (mark && rest && !strpbrk(rest, "0123456789"))
            row->marks[i] |= mark == '.' ? SAW_POINT : SAW_COMMA;
        row->all_marks |= row->marks[i];
    }
}

bool sheet_read(Source *source, const SheetLayout *layout, void *data)
{
    Sheet sheet = {
        .source = source,
        .layout = layout,
        .headings = g_ptr_array_new_with_free_func(g_free),
        .columns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .cells = g_ptr_array_new_with_free_func(g_free),
    };
    source_rewind(source);
    bool found = find_header(&sheet);
    if (found && !source->error) {
        read_rows(&sheet, note_decimal_marks, NULL);
        /* A fault will be met again, after the rows that show whose sheet this is. */
        g_clear_error(&source->error);
        source_rewind(source);
        find_header(&sheet);
        sheet.previous_length = 0;
        read_rows(&sheet, layout->read_row, data);
        if (sheet.previous_length == 0)
            source_fail(source, "the header has no rows under it");
    }
    g_ptr_array_unref(sheet.headings);
    g_hash_table_unref(sheet.columns);
    g_ptr_array_unref(sheet.cells);
    return found;
}

unsigned sheet_width(const Sheet *row)
{
    return row->headings->len;
}

const char *sheet_heading(const Sheet *row, unsigned column)
{
    return plain_heading(row->headings->pdata[column]);
}

int sheet_column(Sheet *row, const char *heading)
{
    void *known = NULL;
    if (g_hash_table_lookup_extended(row->columns, heading, NULL, &known))
        return GPOINTER_TO_INT(known);
    int column = find_any_heading(row->headings, heading);
    g_hash_table_insert(row->columns, g_strdup(heading), GINT_TO_POINTER(column));
    if (column == NO_COLUMN)
        return column;
    const char *found = sheet_heading(row, (unsigned)column);
    int twin = find_heading(row->headings, found, strlen(found), (unsigned)column + 1);
    if (twin != NO_COLUMN && strlen(sheet_heading(row, (unsigned)twin)) == strlen(found))
        source_fail(row->source, "two columns are headed '%s'; rename one", found);
    return column;
}

const char *sheet_cell_at(const Sheet *row, int column)
{
    return column >= 0 && (unsigned)column < row->cells->len ? row->cells->pdata[column] : "";
}

const char *sheet_cell(Sheet *row, const char *heading)
{
    return sheet_cell_at(row, sheet_column(row, heading));
}

static char mark_seen(guint8 marks)
{
    return (char)(marks == SAW_POINT ? '.' : marks == SAW_COMMA ? ',' : 0);
}

/* Taking a mark to group digits makes a value a thousand times larger, so only its own column can show that. */
char sheet_decimal_mark(const Sheet *row, int column)
{
    if (row->source->settings->decimal || column == NO_COLUMN)
        return row->source->settings->decimal;
    if (row->marks[column])
        return mark_seen(row->marks[column]);
    bool has_comma = strchr(sheet_cell_at(row, column), ',');
    /* Where commas part the cells, one in another column is more likely a list than a fraction. */
    if (row->separator == ',')
        return 0;
    if (!row->layout->may_group_digits)
        return has_comma ? ',' : '.';
    if (mark_seen(row->all_marks) != ',')
        return 0;
    return has_comma ? ',' : DECIMAL_IN_DOUBT;
}

double sheet_number_at(Sheet *row, int column, const char **unit)
{
    const char *cell = sheet_cell_at(row, column);
    if (column != NO_COLUMN && (unsigned)column >= row->cells->len)
        source_fail(row->source, "the row is cut off before its '%s'", sheet_heading(row, (unsigned)column));
    double number = NAN;
    const char *rest =
        number_is_absent(cell) ? "" : number_read(row->source, cell, sheet_decimal_mark(row, column), &number);
    if (unit)
        *unit = rest ? rest : "";
    else if (rest && *rest)
        source_fail(row->source, "'%s' is not a number", cell);
    return number;
}

double sheet_number(Sheet *row, const char *heading)
{
    return sheet_number_at(row, sheet_column(row, heading), NULL);
}
