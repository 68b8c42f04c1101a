#include "bot/init/pages.h"

#include "bot/git/network.h"

char *pages_address(const char *root)
{
    g_autoptr(git_repository) clone = repository_open(root, NULL);
    g_autofree char *origin = clone ? network_origin_url(clone) : NULL;
    g_autoptr(GRegex) pattern = g_regex_new("^(?:[a-z+]+://)?(?:[^/]*@)?(?:www\\.|ssh\\.)?github\\.com(?::\\d+/|:/?|/)"
                                            "([\\w-]+)/([\\w.-]+?)(?:\\.git)?/*\\z",
                                            G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!origin || !g_regex_match(pattern, origin, 0, &match))
        return NULL;
    g_autofree char *host = g_match_info_expand_references(match, "\\L\\1\\E.github.io", NULL);
    g_autofree char *name = g_match_info_fetch(match, 2);
    /* The repository that is named after the host is served at its root. */
    return g_ascii_strcasecmp(name, host) == 0 ? g_strdup_printf("https://%s/", host)
                                               : g_strdup_printf("https://%s/%s/", host, name);
}

char *pages_config_line(const char *address)
{
    return g_strdup_printf("%sdashboard: %s # the comment links to each benchmark's history there\n",
                           address ? "" : "# ", address ? address : "https://OWNER.github.io/REPOSITORY/");
}
