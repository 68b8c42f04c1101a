/* Choosing rows, and the orders in which they are shown. None depends on the order in which they were measured. */
#pragma once

#include "report/model/report.h"

/* Like strcmp, but numbers count by their size: 2^16 < 2^20, I8 < I16, 0.5 < 10, 64K < 1M, 500us < 1ms. NULL is first.
 */
int natural_compare(const char *a, const char *b);

typedef int (*RowOrder)(const Row *a, const Row *b);

/* By platform, suite, family, parameters and metric. */
int row_order_natural(const Row *a, const Row *b);

/* Flagged rows before the others, and the biggest change first. Ties are left as they are. */
int row_order_size(const Row *a, const Row *b);

/* The same, but every regression before every improvement. */
int row_order_severity(const Row *a, const Row *b);

/* The sort is stable. */
void rows_sort(GPtrArray *rows, RowOrder order);

/* Those of `rows` that are `wanted`, in natural order. The list borrows them. */
GPtrArray *rows_select(const GPtrArray *rows, bool (*wanted)(const Row *row));

/* The names of the rows' parameters, borrowed, in order of first appearance; at most `limit`. */
GPtrArray *rows_param_keys(const GPtrArray *rows, unsigned limit);
