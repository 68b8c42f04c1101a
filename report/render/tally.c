#include "report/render/tally.h"

#include <math.h>

Tally tally_rows(const GPtrArray *rows)
{
    Tally tally = { 0 };
    for (unsigned i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        if (!row->primary)
            continue;
        tally.of[row->verdict]++;
        tally.total++;
        tally.compared += row_is_compared(row);
        tally.blind += row->verdict == VERDICT_INCONCLUSIVE && isnan(row->low) && isnan(row->detectable);
        tally.newly_failing += row_is_newly_failing(row);
    }
    return tally;
}

bool tally_is_blind(const Tally *tally)
{
    return tally->blind > 0 && tally->blind == tally->compared;
}

const char *plural(unsigned count)
{
    return count == 1 ? "" : "s";
}

void append_count(GString *list, unsigned count, const char *what)
{
    if (count > 0)
        g_string_append_printf(list, "%s%u %s", list->len ? ", " : "", count, what);
}

unsigned tally_changes(const Tally *tally)
{
    return tally->of[VERDICT_REGRESSED] + tally->of[VERDICT_IMPROVED];
}

void append_changes(GString *list, const Tally *tally)
{
    append_count(list, tally->of[VERDICT_REGRESSED], "regressed");
    append_count(list, tally->of[VERDICT_IMPROVED], "improved");
}
