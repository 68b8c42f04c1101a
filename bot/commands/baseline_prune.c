#include "bot/commands/baseline_tasks.h"
#include "bot/log.h"
#include "bot/store/retention.h"
#include "report/util/text.h"

enum { MOST_DAYS = 100 * 365 };

bool baseline_prune(Store *store, const Options *options, GError **error)
{
    unsigned keep = 0, days = 0;
    if (!options->keep && !options->older_than)
        return input_error(error, "say which runs to prune, with --keep N, --older-than DAYS or both");
    if (!option_number("keep", options->keep, 0, G_MAXINT, &keep, error) ||
        !option_number("older-than", options->older_than, 0, MOST_DAYS, &days, error))
        return false;

    Retention retention = { options->arguments[1], options->platform, keep,
                            options->older_than ? days * G_TIME_SPAN_DAY : G_MININT64 };
    unsigned removed = 0, total = 0;
    if (!store_prune(store, &retention, &removed, &total, error))
        return false;
    g_autofree char *summary =
        g_strdup_printf("%s %u of %u run%s from %s.\n", options->dry_run ? "Would remove" : "Removed", removed, total,
                        plural(total), store_place(store));
    return output_text("-", summary, error);
}
