#include "report/render/sweep_text.h"

#include "report/render/figures.h"
#include "report/render/labels.h"

enum { MAX_SWEEPS = 3 };

static void write_setting(Writer writer, const Slice *slice)
{
    g_autofree char *setting = g_strconcat(slice->key, "=", slice->value, NULL);
    write_name(writer, setting);
}

static void write_cluster(Writer writer, const Group *group, const SweepFinding *finding, Verdict direction)
{
    for (unsigned i = 0; i < finding->around->len; i++) {
        write_own(writer, i ? " " : " at ");
        write_setting(writer, finding->around->pdata[i]);
    }
    write_format(writer, " (%u of the %u %s)", finding->cluster->tally.of[direction], group->tally.of[direction],
                 direction == VERDICT_REGRESSED ? "regressions" : "improvements");
}

static void write_leaning(Writer writer, const GPtrArray *leaning)
{
    for (unsigned i = 0; i < leaning->len; i++) {
        const Slice *slice = leaning->pdata[i];
        write_own(writer, i ? ", " : " for ");
        write_setting(writer, slice);
        write_own(writer, i ? " (" : " (geomean ");
        write_figure(writer, figure_percent(slice->geomean.relative));
        write_own(writer, ")");
    }
}

static void write_direction(Writer writer, const Group *group, Verdict direction)
{
    const SweepFinding *finding = direction == VERDICT_REGRESSED ? &group->regressions : &group->improvements;
    if (finding->leaning->len == 0 && !finding->cluster)
        return;

    write_own(writer, writer_is_terminal(writer) ? "  " : "- ");
    write_mark(writer, direction);
    write_format(writer, " %s", rows_direction_word(group->compared, direction));
    write_leaning(writer, finding->leaning);
    if (finding->cluster) {
        write_own(writer, finding->leaning->len ? ", and" : "");
        write_cluster(writer, group, finding, direction);
    }
    write_own(writer, "\n");
}

static bool write_sweep(Writer writer, const Outline *outline, const Group *group)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    write_direction((Writer){ lines, writer.dialect }, group, VERDICT_REGRESSED);
    write_direction((Writer){ lines, writer.dialect }, group, VERDICT_IMPROVED);
    if (lines->len == 0)
        return false;
    write_group_name(writer, outline, group);
    write_format(writer, " by parameter:\n%s\n", lines->str);
    return true;
}

void write_sweep_findings(Writer writer, const Outline *outline)
{
    unsigned told = 0;
    for (unsigned i = 0; i < outline->groups->len && told < MAX_SWEEPS; i++) {
        const Group *group = outline->groups->pdata[i];
        if (group->tally.flagged > 0)
            told += write_sweep(writer, outline, group);
    }
}
