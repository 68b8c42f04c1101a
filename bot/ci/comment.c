#include "bot/ci/comment.h"

#include <string.h>

#include "report/render/render.h"

char *comment_text(const Report *report, const char *id)
{
    g_autofree char *marker = g_strdup_printf("<!-- benchbot:%s -->\n", id ? id : "default");
    g_autofree char *markdown = render_markdown(report, COMMENT_MAX_BYTES - strlen(marker));
    return g_strconcat(marker, markdown, NULL);
}
