#include "charts/bars.h"

#include <math.h>

void bars_append(GString *out, double percent, unsigned max_width)
{
    if (isnan(percent))
        return;
    unsigned width = (unsigned)fmin(round(fabs(percent)), max_width);
    for (unsigned i = 0; i < width; i++)
        g_string_append_c(out, percent > 0 ? '+' : '-');
}
