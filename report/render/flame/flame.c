/* The flame graphs' page. Its markup is all made here, so it reads without a script too. */
#include <math.h>
#include <string.h>

#include "assets/flame_html.h"
#include "report/render/bisection_text.h"
#include "report/render/figures.h"
#include "report/render/labels.h"
#include "report/render/render.h"
#include "report/util/match.h"
#include "report/util/secrets.h"

#define PLACEHOLDER "@GRAPHS@"

static void append_escaped(GString *out, const GString *plain)
{
    g_autofree char *escaped = g_markup_escape_text(plain->str, (gssize)plain->len);
    g_string_append(out, escaped);
}

static int compare_stacks(const void *a, const void *b)
{
    const GPtrArray *x = (*(Stack *const *)a)->frames, *y = (*(Stack *const *)b)->frames;
    for (unsigned i = 0; i < x->len && i < y->len; i++)
        if (!g_str_equal(x->pdata[i], y->pdata[i]))
            return strcmp(x->pdata[i], y->pdata[i]);
    return (int)x->len - (int)y->len;
}

/* The stacks that share their first `depth` frames. */
typedef struct {
    Stack *const *stacks;
    unsigned count, depth;
    double shares[SIDE_COUNT];
} Call;

static Call call_of(Stack *const *stacks, unsigned count, unsigned depth)
{
    Call call = { stacks, count, .depth = depth };
    for (unsigned i = 0; i < count; i++) {
        call.shares[SIDE_BASE] += CLAMP(stacks[i]->base, 0, 1);
        call.shares[SIDE_HEAD] += CLAMP(stacks[i]->head, 0, 1);
    }
    return call;
}

/* A bar is cut at its end, so it starts with the function's own name: without its scopes and type arguments. */
static char *label_of(const char *name)
{
    static Expression scopes = {
        .source =
            "(?<!operator|operator<|\\.)(?<=\\w)(<(?:[^<>]++|(?1))*+>)|^(?:(?:<[^>]*+>|[\\w…]++(?1)?)::)+(?=\\w++(?1)?::\\w)|^[\\w.@/-]*/(?=\\w)"
    };
    const char *cut = g_strrstr(name, "…");
    const char *end = cut && strstr(cut, "::") ? g_strrstr(cut, "::") + strlen("::") : name;
    char *label = g_regex_replace_literal(expression_regex(&scopes), end, -1, 0, "", 0, NULL);
    return label ? label : g_strdup(name);
}

static void append_bar(GString *out, const Row *row, const Call *call)
{
    Cause whole = { .base = call->shares[SIDE_BASE] * row->base.value,
                    .head = call->shares[SIDE_HEAD] * row->head.value };
    double part = row_cause_part(row, &whole);
    bool is_slower = (part > 0) == (row->verdict == VERDICT_REGRESSED);
    g_autoptr(GString) name = g_string_new(NULL);
    write_name((Writer){ name, DIALECT_PLAIN },
               call->depth > 0 ? call->stacks[0]->frames->pdata[call->depth - 1] : "all");
    g_autoptr(GString) title = g_string_new(name->str);
    for (SideIndex side = 0; side < SIDE_COUNT; side++) {
        g_string_append(title, side == SIDE_BASE ? ": " : " → ");
        write_cause_time((Writer){ title, DIALECT_PLAIN }, row, &whole, side);
    }
    write_cause_difference((Writer){ g_string_append(title, ", "), DIALECT_PLAIN }, row, &whole);
    g_string_append_printf(out, "<button style=\"--tint:rgb(%s/%.2f)\" title=\"",
                           is_slower ? "240 70 60" : "50 130 250", 0.7 * fmin(1, fabs(part)));
    append_escaped(out, title);
    g_autofree char *label = label_of(name->str);
    append_escaped(g_string_append(out, "\">"), g_string_assign(name, label));
    g_string_append(out, "</button>");
}

static void append_call(GString *out, const Row *row, const Call *call, const Call *caller)
{
    g_string_append_printf(out, "<div class=\"call\" style=\"--base:%.5f;--head:%.5f\">",
                           fmax(0, call->shares[SIDE_BASE] / caller->shares[SIDE_BASE] - 1e-5),
                           fmax(0, call->shares[SIDE_HEAD] / caller->shares[SIDE_HEAD] - 1e-5));
    append_bar(out, row, call);
    for (unsigned first = 0, end = 1; first < call->count; first = end++) {
        const GPtrArray *frames = call->stacks[first]->frames;
        if (frames->len == call->depth)
            continue;
        while (end < call->count &&
               g_str_equal(call->stacks[end]->frames->pdata[call->depth], frames->pdata[call->depth]))
            end++;
        Call callee = call_of(call->stacks + first, end - first, call->depth + 1);
        append_call(out, row, &callee, call);
    }
    g_string_append(out, "</div>\n");
}

static void append_downloads(GString *out, const Row *row)
{
    static const char *const sides[][2] = { { "base", "the baseline" }, { "head", "the head" } };
    for (SideIndex side = 0; side < SIDE_COUNT && row->explanation.folded[side]; side++) {
        g_autofree char *text = secret_redact(row->explanation.folded[side]);
        g_autofree char *encoded = g_base64_encode((const guchar *)text, strlen(text));
        g_string_append_printf(out, "%s<a download=\"%s.folded\" href=\"data:text/plain;base64,%s\">%s</a>%s",
                               side == SIDE_BASE
                                   ? "<p>The whole profile as folded stacks, which speedscope and flamegraph.pl open: "
                                   : ", ",
                               sides[side][0], encoded, sides[side][1], side == SIDE_HEAD ? ".</p>\n" : "");
    }
}

static void append_graph(GString *out, const Change *change, const Row *row)
{
    Writer html = { out, DIALECT_HTML };
    write_own(html, "<section>\n<h2>");
    write_name(html, row->name);
    write_own(html, row->platform ? " on " : "");
    write_name(html, row->platform);
    write_own(html, " is ");
    write_figure(html, row_change_text(row));
    write_own(html, "</h2>\n<p><b>Why:</b> ");
    write_why(html, change, row);
    write_own(html, "</p>\n");
    g_autoptr(GPtrArray) stacks = g_ptr_array_new();
    g_ptr_array_extend(stacks, row->explanation.stacks, NULL, NULL);
    g_ptr_array_sort(stacks, compare_stacks);
    Call all = call_of((Stack *const *)stacks->pdata, stacks->len, 0);
    append_call(out, row, &all, &all);
    append_downloads(out, row);
    write_own(html, "</section>\n");
}

static void append_graphs(GString *out, const Change *change, const GPtrArray *rows)
{
    for (unsigned i = 0; i < rows->len; i++)
        if (((const Row *)rows->pdata[i])->explanation.causes)
            append_graph(out, change, rows->pdata[i]);
}

char *render_flame_graphs(const Report *report)
{
    const char *middle = strstr(asset_flame_html, PLACEHOLDER);
    GString *out = g_string_new_len(asset_flame_html, middle - asset_flame_html);
    g_autoptr(Outline) outline = outline_new(report);
    Change change = report->bisection ? change_of_bisection(report) : change_of_report(report);
    append_graphs(out, &change, report->bisection ? report->bisection->confirmation : outline->changes);
    if (!report_has_profile(report))
        g_string_append(
            out, "<p><b>No benchmark was profiled.</b> Only those that are flagged as slower or faster are.</p>\n");
    return g_string_free(g_string_append(out, middle + strlen(PLACEHOLDER)), false);
}
