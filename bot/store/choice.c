#include "bot/store/choice.h"

#include "report/util/text.h"

static char *age_of(GDateTime *date, GDateTime *now)
{
    static const struct {
        const char *unit;
        GTimeSpan length;
    } units[] = {
        { "year", 365 * G_TIME_SPAN_DAY }, { "month", 30 * G_TIME_SPAN_DAY }, { "day", G_TIME_SPAN_DAY },
        { "hour", G_TIME_SPAN_HOUR },      { "minute", G_TIME_SPAN_MINUTE },
    };
    GTimeSpan age = g_date_time_difference(now, date);
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (age >= 2 * units[i].length)
            return g_strdup_printf("%d %ss ago", (int)(age / units[i].length), units[i].unit);
    return g_strdup(age >= G_TIME_SPAN_MINUTE ? "a minute ago" : "seconds ago");
}

char *choice_note(const Choice *choice, GDateTime *now)
{
    static const char *const phrases[][2] = {
        [CHOSE_WANTED] = { "", " for the merge base" },
        [CHOSE_ANCESTOR] = { "", " for the nearest stored ancestor of the merge base" },
        [CHOSE_LATEST] = { "the latest run, ", "" },
        [CHOSE_FALLBACK] = { "the latest run, ", "; none was found for the merge base or its ancestors" },
    };
    g_autofree char *age = age_of(choice->run->date, now);
    return g_strconcat(phrases[choice->reason][0], "stored ", age,
                       choice->run->dirty ? " with uncommitted changes" : "", phrases[choice->reason][1], NULL);
}

void choice_warn(const Choice *choice, const char *name, const char *platform, GPtrArray *warnings)
{
    const char *machine = choice->machine;
    const StoredRun *run = choice->run;
    if (run->platform && !platform)
        texts_add(warnings, "The baseline '%s' is from the platform '%s'; choose one with --platform.", name,
                  run->platform);
    if (machine && !run->machine)
        texts_add(warnings,
                  "The baseline '%s' was imported from an unknown machine, so differences may be the machine's.", name);
    else if (machine && !g_str_equal(machine, run->machine))
        texts_add(warnings,
                  "The baseline '%s' is from another kind of machine (%s, not %s), so differences may be the "
                  "machine's.",
                  name, run->machine, machine);
}
