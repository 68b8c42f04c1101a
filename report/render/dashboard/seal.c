#include "report/render/dashboard/seal.h"

#include <string.h>

#include "report/render/dashboard/dashboard.h"

enum { DIGEST_DIGITS = 16 };

/* Of the files that were released without a seal. */
static const char *const unsealed_digests[] = {
    "14274c137fcc5aff",
    "14b8301bb9ce3852",
    "1fcd218d7524ab4f",
    "26f9a4f88e800387",
    "383d413d53e635b2",
    "4a38c4b0ce526803",
    "4d88c50bc5800f7d",
    "57226cd608da547f",
    "6f7a180dbe068531",
    "7cc4f0637fa92e6c",
    "87dccef32aa1b20b",
    "8e61c0b59c82cc22",
    "90fed313458d5590",
    "a11c29f10fffcfc9",
    "a2dc1914830799f8",
    "c4d8355d0037e090",
    "e30116059522ba83",
    "f9da9eac51c671eb",
    NULL,
};

static char *digest_of(const char *text, size_t length)
{
    char *digest = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)text, length);
    digest[DIGEST_DIGITS] = '\0';
    return digest;
}

static char *seal_of(const char *name, const char *text, size_t length)
{
    g_autofree char *digest = digest_of(text, length);
    bool is_html = g_str_has_suffix(name, ".html");
    return g_strconcat(is_html ? "<!--" : "/*", " Written by benchbot: ", digest, is_html ? " -->\n" : " */\n", NULL);
}

char *dashboard_seal(const char *name, const char *text)
{
    g_autofree char *seal = seal_of(name, text, strlen(text));
    return g_strconcat(text, seal, NULL);
}

bool dashboard_is_own(const char *name, const char *contents, size_t length)
{
    if (g_str_equal(name, DASHBOARD_DATA_FILE))
        return g_str_has_prefix(contents, DASHBOARD_DATA_START);
    const char *line_end = length > 0 ? memrchr(contents, '\n', length - 1) : NULL;
    size_t sealed_length = line_end ? (size_t)(line_end + 1 - contents) : 0;
    g_autofree char *seal = seal_of(name, contents, sealed_length), *digest = digest_of(contents, length);
    return g_str_equal(contents + sealed_length, seal) || g_strv_contains(unsealed_digests, digest);
}
