#include "report/history/lines.h"

#include <math.h>

typedef struct {
    double x, y, xx, xy, yy;
} Totals;

struct Sums {
    unsigned *places;
    double origin;  /* taken from every value, which keeps the squares small */
    Totals *before; /* of the points before each index */
};

Sums *sums_new(const unsigned *places, const double *values, unsigned count)
{
    Sums *sums = g_new(Sums, 1);
    *sums = (Sums){ g_memdup2(places, count * sizeof *places), count ? values[0] : 0, g_new0(Totals, count + 1) };
    for (unsigned i = 0; i < count; i++) {
        double x = places[i], y = values[i] - sums->origin;
        Totals so_far = sums->before[i];
        sums->before[i + 1] =
            (Totals){ so_far.x + x, so_far.y + y, so_far.xx + x * x, so_far.xy + x * y, so_far.yy + y * y };
    }
    return sums;
}

void sums_free(Sums *sums)
{
    g_free(sums->places);
    g_free(sums->before);
    g_free(sums);
}

/* The means of x and y, and the sums of products about them. */
static Totals centred(const Sums *sums, unsigned start, unsigned end)
{
    const Totals *from = &sums->before[start], *to = &sums->before[end];
    double count = end - start, x = (to->x - from->x) / count, y = (to->y - from->y) / count;
    return (Totals){ x, y + sums->origin, to->xx - from->xx - count * x * x, to->xy - from->xy - count * x * y,
                     to->yy - from->yy - count * y * y };
}

Line line_flat(const Sums *sums, unsigned start, unsigned end)
{
    Totals totals = centred(sums, start, end);
    return (Line){ start, end, totals.y, totals.y, fmax(totals.yy, 0) };
}

Line line_sloped(const Sums *sums, unsigned start, unsigned end)
{
    Totals totals = centred(sums, start, end);
    double slope = totals.xy / totals.xx;
    return (Line){ start, end, totals.y + slope * (sums->places[start] - totals.x),
                   totals.y + slope * (sums->places[end - 1] - totals.x), fmax(totals.yy - slope * totals.xy, 0) };
}

unsigned line_length(const Line *line)
{
    return line->end - line->start;
}

bool line_is_flat(const Line *line)
{
    return line->first == line->last;
}
