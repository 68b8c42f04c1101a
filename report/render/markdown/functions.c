#include "report/render/markdown/functions.h"

#include "report/render/markdown/blocks.h"

enum { FOLD_END_BYTES = 16 };

static void append_cause(GString *out, const Change *change, const Row *row, const Cause *cause)
{
    Writer cell = { out, DIALECT_CELL };
    write_own(cell, "| ");
    write_function(cell, change, &cause->function);
    if (cause == &row->explanation.with_libraries)
        write_own(cell, " with the library code that it calls");
    if (cause->caller.name) {
        write_own(cell, " from ");
        write_function(cell, change, &cause->caller);
    }
    for (SideIndex side = 0; side < SIDE_COUNT; side++) {
        write_own(cell, " | ");
        write_cause_time(cell, row, cause, side);
    }
    const Function *function = &cause->function;
    write_own(cell, " | ");
    write_cause_difference(cell, row, cause);
    write_format(cell, " | %s |\n",
                 function->edited       ? "yes"
                 : cause->inlined.name  ? "a function that it inlines"
                 : function->changed    ? "no, but it compiles differently"
                 : cause->caller.edited ? "its caller"
                                        : "");
}

static void append_benchmark(GString *out, const Change *change, const Row *row)
{
    const GPtrArray *causes = row->explanation.causes;
    const Cause *leading = leading_cause(row);
    bool is_share = !g_str_equal(row->unit, "ns") && (causes->len > 0 || leading);
    g_string_append(out, "In ");
    write_name(markdown_writer(out), row->name);
    g_string_append(out, is_share ? ", as shares of the baseline's time" : "");
    g_string_append_printf(out, ", from %u samples a side%s\n\n", row->explanation.samples,
                           causes->len > 0 || leading ? ":" : ", no function stands out.");
    if (causes->len == 0 && !leading)
        return;
    g_string_append(out, "| Function | Base | Head | Difference | Edited |\n|---|--:|--:|--:|---|\n");
    if (leading == &row->explanation.with_libraries)
        append_cause(out, change, row, leading);
    for (unsigned i = 0; i < causes->len; i++)
        append_cause(out, change, row, causes->pdata[i]);
    g_string_append_c(out, '\n');
}

unsigned append_functions(GString *out, const Change *change, const GPtrArray *rows, size_t max_length)
{
    size_t start = out->len;
    Writer title = fold_start(out);
    write_own(title, "Where the time went");
    fold_body(out);
    unsigned shown = 0, left_out = 0;
    for (unsigned i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        size_t before = out->len;
        if (!row->explanation.causes)
            continue;
        append_benchmark(out, change, row);
        bool fits = out->len + FOLD_END_BYTES <= max_length;
        g_string_truncate(out, fits ? out->len : before);
        *(fits ? &shown : &left_out) += 1;
    }
    fold_end(out);
    g_string_truncate(out, shown > 0 ? out->len : start);
    return left_out;
}
