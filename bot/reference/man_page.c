#include "assets/benchbot_1_in.h"
#include "bot/commands/command.h"
#include "bot/config/keys.h"
#include "bot/reference/reference.h"

/* Appends a tagged paragraph. */
G_GNUC_PRINTF(3, 4) static void add_entry(GString *page, const char *term, const char *format, ...)
{
    g_autoptr(GString) entry = g_string_new(NULL);
    g_string_printf(entry, "%s\n", term);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(entry, format, arguments);
    va_end(arguments);
    g_string_replace(entry, "\\", "\\e", 0);
    g_string_replace(entry, "-", "\\-", 0);
    g_string_replace(entry, "\n", "\\fR\n\\&", 1);
    g_string_append_printf(page, ".TP\n\\fB%s\n", entry->str);
}

static void add_commands(GString *page)
{
    for (const Command *const *command = commands; *command; command++) {
        g_autoptr(GString) usage = g_string_new((*command)->usage);
        g_string_replace(usage, "\n", " | ", 0);
        g_autoptr(GString) options = g_string_new((*command)->options);
        g_string_replace(options, " ", ", --", 0);
        g_autofree char *term = g_strjoin(" ", (*command)->name, usage->str, NULL);
        add_entry(page, term, "%s.%s%s", (*command)->summary, options->len > 0 ? " Options: --" : "", options->str);
    }
}

static void add_options(GString *page)
{
    for (const OptionSpec *spec = option_specs; spec->name; spec++) {
        g_autofree char *term = g_strconcat("--", spec->name, " ", spec->placeholder, NULL);
        add_entry(page, term, "%s", spec->help);
    }
}

static void add_section(GString *page, const Section *section, const char *prefix)
{
    for (const Key *key = section->keys; key->name; key++) {
        g_autofree char *term = g_strconcat(prefix, key->name, NULL);
        g_autofree char *choices = key->choices ? g_strjoinv(" | ", (char **)key_choices(key)) : NULL;
        g_autofree char *values = choices ? g_strconcat(": ", choices, NULL) : g_strdup("");
        g_autofree char *initial = key->initial ? g_strdup_printf(" (default: %s)", key->initial) : g_strdup("");
        add_entry(page, term, "%s%s%s%s", key->help, values, initial,
                  key->inherited ? "; may also stand at the top" : "");
        g_autofree char *inner = g_strconcat(term, ".", NULL);
        if (key->section)
            add_section(page, key->section, inner);
    }
}

static void add_keys(GString *page)
{
    add_section(page, &config_section, "");
}

char *reference_man_page(void)
{
    static const struct {
        const char *placeholder;
        void (*add)(GString *page);
    } parts[] = { { "@COMMANDS@\n", add_commands }, { "@OPTIONS@\n", add_options }, { "@KEYS@\n", add_keys } };

    GString *page = g_string_new(asset_benchbot_1_in);
    g_string_replace(page, "@VERSION@", BENCHBOT_VERSION, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autoptr(GString) part = g_string_new(NULL);
        parts[i].add(part);
        g_string_replace(page, parts[i].placeholder, part->str, 1);
    }
    return g_string_free(page, false);
}
