#include "report/render/markdown/budget.h"

bool budget_put(Budget *budget, GString *part, const GString *text)
{
    if (text->len == part->len && g_string_equal(text, part))
        return true;
    budget->spent |= text->len > budget->room + part->len;
    if (budget->spent)
        return false;
    budget->room = budget->room + part->len - text->len;
    g_string_assign(part, text->str);
    return true;
}
