#include "charts/gantt.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "charts/label.h"

enum { FIRST_BAR = 100, LONGEST_BAR = 200, NAME_LINE = 28, LABEL_WIDTH = 60 };

/* No theme is named, so that the page's light or dark one applies. The label outside a short `done` or `active` bar
 * gets a grey that can be read on both. */
static const char front_matter[] =
    "---\n"
    "config:\n"
    "  themeCSS: \".grid .tick line{stroke:#8b949e;opacity:.3} text[class*=Outside][class*=eText]{fill:#8b949e!important}\"\n"
    "  gantt: {useWidth: 800, leftPadding: 200, rightPadding: 20, barHeight: 16, barGap: 4, fontSize: 11,"
    " sectionFontSize: 11, numberSectionStyles: 2}\n"
    "  themeVariables: {sectionBkgColor: \"#8b949e\", altSectionBkgColor: \"#8b949e00\","
    " doneTaskBkgColor: \"#c9d1d9\", doneTaskBorderColor: \"#8b949e\","
    " activeTaskBkgColor: \"#9ecbff\", activeTaskBorderColor: \"#388bfd\","
    " taskBkgColor: \"#7ee2a0\", taskBorderColor: \"#2da44e\","
    " critBkgColor: \"#ffaba8\", critBorderColor: \"#e5534b\","
    " taskTextColor: \"#1f2328\", taskTextDarkColor: \"#1f2328\"}\n"
    "---\n";

static void append_escaped(GString *out, const char *text, size_t length)
{
    for (const char *c = text; c < text + length; c = g_utf8_next_char(c)) {
        gunichar character = g_utf8_get_char(c);
        /* Mermaid spells entities with U+FB02 and U+00B6 internally, and would decode them. */
        if (g_unichar_iscntrl(character) || g_unichar_isspace(character) || character == 0xfb02 || character == 0xb6)
            g_string_append_c(out, ' ');
        else if (character >= 0x80 || g_ascii_isalnum(*c) || strchr("_.,()/+=-", *c))
            g_string_append_unichar(out, character);
        else
            g_string_append_printf(out, "#%u;", character);
    }
}

static void append_label(GString *out, const char *label)
{
    g_autofree char *fitted = label_shorten(label, LABEL_WIDTH);
    append_escaped(out, fitted, strlen(fitted));
}

/* Where the second line starts: after the last separator that leaves both lines short enough, else anywhere. */
static const char *find_line_break(const char *name)
{
    const char *end = name + strlen(name), *last = name, *best = NULL;
    for (; last < end && label_width(name, (size_t)(g_utf8_next_char(last) - name)) <= NAME_LINE;
         last = g_utf8_next_char(last))
        if (strchr(" /_,", *last) && label_width(last + 1, (size_t)(end - last - 1)) <= NAME_LINE)
            best = last + 1;
    return best && last < end ? best : last;
}

static GString *section_name(const char *name)
{
    g_autofree char *fitted = g_strstrip(label_shorten(name, 2 * NAME_LINE));
    const char *second_line = find_line_break(fitted);
    GString *section = g_string_new(NULL);
    append_escaped(section, fitted, (size_t)(second_line - fitted));
    if (*second_line) {
        g_string_append(section, "<br>");
        append_escaped(section, second_line, strlen(second_line));
    }
    return g_string_set_size(section, strlen(g_strstrip(section->str)));
}

/* Mermaid merges sections of one name, and takes the next line for the name of a section that has none. */
static void append_section(GString *out, const char *name, GHashTable *taken)
{
    GString *section = section_name(name);
    while (section->len == 0 || g_hash_table_contains(taken, section->str))
        g_string_append_printf(section, "%s(%u)", section->len ? " " : "", g_hash_table_size(taken) + 1);
    g_string_append_printf(out, "  section %s\n", section->str);
    g_hash_table_add(taken, g_string_free(section, false));
}

static void append_bars(GString *out, const GanttPair *pair)
{
    static const char *const tags[] = { [GANTT_NEUTRAL] = "active, ", [GANTT_GOOD] = "", [GANTT_BAD] = "crit, " };
    double length = round(FIRST_BAR * pair->ratio);

    g_string_append(out, "  ");
    append_label(out, pair->first_label);
    g_string_append_printf(out, " :done, 0, %d\n  ", FIRST_BAR);
    append_label(out, pair->second_label);
    /* Mermaid draws nothing for a length that is not a positive whole number. */
    g_string_append_printf(out, "%s :%s0, %d\n", length > LONGEST_BAR ? " (bar cut)" : "", tags[pair->tone],
                           (int)fmin(fmax(length, 1), LONGEST_BAR));
}

void gantt_append(GString *out, const char *title, const GanttPair *pairs, unsigned count)
{
    g_string_append(out, front_matter);
    g_string_append(out, "gantt\n  title ");
    append_label(out, title);
    g_string_append(out, "\n  dateFormat X\n  axisFormat %s\n  tickInterval 20second\n  todayMarker off\n");

    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < count; i++) {
        append_section(out, pairs[i].name, taken);
        append_bars(out, &pairs[i]);
    }
}
