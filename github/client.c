#include "github/client.h"

bool github_is_commit_id(const char *text)
{
    return text && g_regex_match_simple("^[[:xdigit:]]{40}\\z", text, G_REGEX_RAW, 0);
}
