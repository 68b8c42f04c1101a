#include "report/formats/readers/titles.h"

#include "report/util/text.h"

void titles_clear(Titles *titles)
{
    g_free(titles->latest);
    g_free(titles->current);
}

void titles_note_line(Titles *titles, const char *line)
{
    /* Not a blank line, or the rule under a title. */
    for (const char *c = line; *c; c = g_utf8_next_char(c)) {
        if (g_unichar_isalnum(g_utf8_get_char(c))) {
            text_replace(&titles->latest, g_strdup(line));
            return;
        }
    }
}

void titles_start_table(Titles *titles, Source *source)
{
    text_replace(&titles->current, g_steal_pointer(&titles->latest));
    titles->tables++;
    source_start_run(source);
}

void titles_add_row(Titles *titles, Source *source, Reading reading, double value)
{
    source_number_duplicate(source, &reading);
    g_autofree char *instance = g_strconcat(reading.instance, " ", titles->current, NULL);
    reading.instance = instance;
    text_replace(&titles->latest, NULL);
    unsigned known = source->results->results->len;
    source_add_value(source, reading, value);
    if (titles->tables > 1 && source->results->results->len == known)
        texts_add(source->results->warnings, "a name that is in several tables was taken for one benchmark run again; "
                                             "if they are different suites, print a title above each");
}
