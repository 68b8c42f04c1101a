#include "bot/measure/machine.h"

#include <glib.h>
#include <sys/utsname.h>

static char *processor_name(void)
{
    g_autofree char *info = NULL;
    g_autoptr(GMatchInfo) match = NULL;
    /* Arm kernels give no model name, only a part number. */
    g_autoptr(GRegex) line = g_regex_new("^(?:model name|CPU part)\\s*: *(.+)$", G_REGEX_MULTILINE, 0, NULL);
    if (g_file_get_contents("/proc/cpuinfo", &info, NULL, NULL) && g_regex_match(line, info, 0, &match))
        return g_strchomp(g_match_info_fetch(match, 1));
    return g_strdup("unknown processor");
}

char *machine_describe(void)
{
    struct utsname kernel = { 0 };
    uname(&kernel);
    g_autofree char *processor = processor_name();
    g_autofree char *name = g_get_os_info(G_OS_INFO_KEY_NAME);
    g_autofree char *version = g_get_os_info(G_OS_INFO_KEY_VERSION_ID);
    g_autofree char *system = g_strjoin(" ", name ? name : kernel.sysname, version, NULL);
    unsigned cores = g_get_num_processors();
    return g_strdup_printf("%s, %u core%s, %s, %s", processor, cores, cores == 1 ? "" : "s", kernel.machine, system);
}
