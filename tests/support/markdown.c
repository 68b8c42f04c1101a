#include "tests/support/markdown.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>
#include <stdbool.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cmark_node, cmark_node_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cmark_iter, cmark_iter_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cmark_parser, cmark_parser_free)

/* Mentions, references, commit ids, emoji, mathematics and addresses. */
#define ACTIVE_TEXT "[@#$]|GH-\\d|deadbeef|:\\w+:|://|www\\."
#define OWN_HTML                                                                                                       \
    "^(?:</?sub>|<br>|</details>\n|<details><summary>(?:[^<>\n]|</?b>|<code>[^<>\n]*</code>)*+</summary>\n)\\z"

static cmark_node *parse(const char *comment)
{
    static const char *const extensions[] = { "table", "strikethrough", "autolink", "tasklist" };
    cmark_gfm_core_extensions_ensure_registered();
    g_autoptr(cmark_parser) parser = cmark_parser_new(CMARK_OPT_FOOTNOTES);
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
        cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension(extensions[i]));
    cmark_parser_feed(parser, comment, strlen(comment));
    return cmark_parser_finish(parser);
}

static bool is(cmark_node *node, const char *type)
{
    return strcmp(cmark_node_get_type_string(node), type) == 0;
}

static bool is_own_html(const char *html, const GRegex *active)
{
    g_autoptr(GRegex) code = g_regex_new("<code>.*?</code>", 0, 0, NULL);
    g_autofree char *outside_code = g_regex_replace_literal(code, html, -1, 0, "", 0, NULL);
    return g_regex_match_simple(OWN_HTML, html, 0, 0) && !g_regex_match(active, outside_code, 0, NULL);
}

/* To the run, or to lines in its repository. */
static bool is_own_link(const char *url, const char *run_url)
{
    const char *end = strstr(run_url, "/actions/runs/");
    size_t length = end ? (size_t)(end - run_url) : 0;
    return g_str_equal(url, run_url) ||
           (end && strncmp(url, run_url, length) == 0 &&
            g_regex_match_simple("^/blob/[0-9a-f]+/(?!.*\\.\\.)[\\w%/.~-]*(#L\\d+-L\\d+)?\\z", url + length, 0, 0));
}

static bool is_harmless(cmark_node *node, const char *own_url, const GRegex *active)
{
    static const char *const structure[] = { "document", "heading",     "paragraph", "list",         "item",
                                             "strong",   "table",       "table_row", "table_header", "table_cell",
                                             "code",     "block_quote", NULL };
    if (is(node, "text"))
        return !g_regex_match(active, cmark_node_get_literal(node), 0, NULL);
    if (is(node, "html_block") || is(node, "html_inline"))
        return is_own_html(cmark_node_get_literal(node), active);
    if (is(node, "link"))
        return own_url && is_own_link(cmark_node_get_url(node), own_url);
    if (is(node, "code_block"))
        return g_strv_contains((const char *[]){ "text", "mermaid", NULL }, cmark_node_get_fence_info(node));
    return g_strv_contains(structure, cmark_node_get_type_string(node));
}

char *markdown_fault(const char *comment, const char *own_url)
{
    if (!g_utf8_validate(comment, -1, NULL))
        return g_strdup("it is not valid UTF-8");
    if (g_regex_match_simple("<!--|[\\x01-\\x09\\x0b-\\x1f\\x7f-\\x9f\\x{202a}-\\x{202e}]", comment, 0, 0))
        return g_strdup("it holds a hidden marker or a control character");

    g_autoptr(GRegex) active = g_regex_new(ACTIVE_TEXT, 0, 0, NULL);
    g_autoptr(cmark_node) document = parse(comment);
    g_autoptr(cmark_iter) each = cmark_iter_new(document);
    int open_folds = 0;
    while (cmark_iter_next(each) != CMARK_EVENT_DONE && open_folds >= 0) {
        cmark_node *node = cmark_iter_get_node(each);
        const char *literal = cmark_node_get_literal(node);
        if (!is_harmless(node, own_url, active))
            return g_strdup_printf("line %d has the %s '%s'", cmark_node_get_start_line(node),
                                   cmark_node_get_type_string(node), literal ? literal : "");
        if (is(node, "html_block"))
            open_folds += g_str_has_prefix(literal, "<details>") ? 1 : -1;
    }
    return open_folds == 0 ? NULL : g_strdup("its folds are not balanced");
}

GPtrArray *markdown_cells(const char *comment)
{
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(cmark_node) document = parse(comment);
    g_autoptr(cmark_iter) each = cmark_iter_new(document);
    for (cmark_event_type event; (event = cmark_iter_next(each)) != CMARK_EVENT_DONE;) {
        cmark_node *node = cmark_iter_get_node(each);
        if (is(node, "text") || is(node, "code"))
            g_string_append(text, cmark_node_get_literal(node));
        else if (is(node, "table_cell") && event == CMARK_EVENT_ENTER)
            g_string_truncate(text, 0);
        else if (is(node, "table_cell"))
            g_ptr_array_add(cells, g_strdup(text->str));
    }
    return cells;
}
