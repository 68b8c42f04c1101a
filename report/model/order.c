#include "report/model/order.h"

#include <math.h>
#include <string.h>

static int compare_numbers(double a, double b)
{
    return (a > b) - (a < b);
}

/* What the letters at `*text` multiply a number by. Moves past them when they are a multiple or a unit. */
static double read_multiple(const char **text)
{
    static const char multiples[] = "KMGT";
    char word[4] = "";
    size_t length = 0;
    for (; g_ascii_isalpha((*text)[length]); length++) {
        if (length + 1 == sizeof word)
            return 1;
        word[length] = (*text)[length];
    }
    if (length == 0)
        return 1;
    const char *multiple = length == 1 ? strchr(multiples, word[0] == 'k' ? 'K' : word[0]) : NULL;
    Unit unit = multiple ? (Unit){ .scale = ldexp(1, 10 * (int)(multiple - multiples + 1)) } : unit_parse(word);
    if (!multiple && unit.quantity == QUANTITY_OTHER)
        return 1;
    *text += length;
    return unit.scale;
}

/* Nearly all are whole numbers, and strtod would be most of the time that sorting a sweep takes. */
static double read_number(const char **text)
{
    char *end = (char *)*text;
    double number = 0;
    while (g_ascii_isdigit(*end))
        number = 10 * number + (*end++ - '0');
    if (end == *text || (*end && strchr(".eEx", *end)))
        number = g_ascii_strtod(*text, &end);
    *text = end;
    return number;
}

static double read_quantity(const char **text)
{
    double number = read_number(text);
    if (**text == '^' && g_ascii_isdigit((*text)[1])) {
        ++*text;
        number = copysign(pow(fabs(number), read_number(text)), number);
    }
    return number * read_multiple(text);
}

/* A dash inside a name is a separator, not a sign. */
static bool starts_number(const char *text, const char *whole)
{
    return g_ascii_isdigit(text[*text == '-' && text == whole]);
}

int natural_compare(const char *a, const char *b)
{
    int literal = g_strcmp0(a, b);
    if (literal == 0 || !a || !b)
        return literal;
    for (const char *left = a, *right = b; *left || *right;) {
        bool left_number = starts_number(left, a), right_number = starts_number(right, b);
        int order = 0;
        if (left_number && right_number)
            order = compare_numbers(read_quantity(&left), read_quantity(&right));
        else
            order = (left_number ? '0' : (unsigned char)g_ascii_tolower(*left++)) -
                    (right_number ? '0' : (unsigned char)g_ascii_tolower(*right++));
        if (order)
            return order;
    }
    return literal;
}

static int compare_params(const Params *a, const Params *b)
{
    for (unsigned i = 0; i < params_count(a) && i < params_count(b); i++) {
        int order = natural_compare(params_at(a, i)->key, params_at(b, i)->key);
        order = order ? order : natural_compare(params_at(a, i)->value, params_at(b, i)->value);
        if (order)
            return order;
    }
    return (int)params_count(a) - (int)params_count(b);
}

int row_order_natural(const Row *a, const Row *b)
{
    int order = natural_compare(a->platform, b->platform);
    order = order ? order : natural_compare(a->suite, b->suite);
    order = order ? order : natural_compare(a->family, b->family);
    order = order ? order : compare_params(a->params, b->params);
    order = order ? order : natural_compare(a->name, b->name);
    return order ? order : natural_compare(a->metric, b->metric);
}

/* Halving is as big as doubling, and nothing is bigger than a flagged change from or to zero. */
static double change_size(const Row *row)
{
    if (row->change > -1)
        return fmax(1 + row->change, 1 / (1 + row->change));
    return row_is_flagged(row) ? INFINITY : 0;
}

int row_order_size(const Row *a, const Row *b)
{
    int order = row_is_flagged(b) - row_is_flagged(a);
    return order ? order : compare_numbers(change_size(b), change_size(a));
}

int row_order_severity(const Row *a, const Row *b)
{
    int order = (b->verdict == VERDICT_REGRESSED) - (a->verdict == VERDICT_REGRESSED);
    return order ? order : row_order_size(a, b);
}

static int compare_entries(const void *a, const void *b, void *order)
{
    return (*(RowOrder *)order)(*(Row *const *)a, *(Row *const *)b);
}

void rows_sort(GPtrArray *rows, RowOrder order)
{
    g_ptr_array_sort_with_data(rows, compare_entries, &order);
}

GPtrArray *rows_select(const GPtrArray *rows, bool (*wanted)(const Row *row))
{
    GPtrArray *selected = g_ptr_array_new();
    for (unsigned i = 0; i < rows->len; i++)
        if (wanted(rows->pdata[i]))
            g_ptr_array_add(selected, rows->pdata[i]);
    rows_sort(selected, row_order_natural);
    return selected;
}

GPtrArray *rows_param_keys(const GPtrArray *rows, unsigned limit)
{
    GPtrArray *keys = g_ptr_array_new();
    for (unsigned i = 0; i < rows->len; i++) {
        const Params *params = ((const Row *)rows->pdata[i])->params;
        for (unsigned j = 0; j < params_count(params) && keys->len < limit; j++)
            if (!g_ptr_array_find_with_equal_func(keys, params_at(params, j)->key, g_str_equal, NULL))
                g_ptr_array_add(keys, params_at(params, j)->key);
    }
    return keys;
}
