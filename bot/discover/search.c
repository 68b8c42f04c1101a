#include "bot/discover/search.h"

#include <string.h>

#include "bot/build/script.h"
#include "bot/discover/template.h"
#include "bot/log.h"
#include "bot/process/folders.h"
#include "bot/process/interrupt.h"
#include "bot/shell.h"
#include "report/util/match.h"
#include "report/util/text.h"

enum { BUILD_TIMEOUT_S = 15 * 60, MOST_REASON_CHARACTERS = 240 };

static void draft_free(void *pointer)
{
    Draft *draft = pointer;
    g_free(draft->name);
    g_free(draft->folder);
    g_free(draft->build);
    g_free(draft->keys);
    g_free(draft);
}

void search_init(Search *search, const Project *project, const Build *copy, char **options)
{
    g_autofree char *words = options ? shell_join(options) : NULL;
    *search = (Search){ project,
                        copy,
                        words ? g_strconcat(" ", words, NULL) : g_strdup(""),
                        g_ptr_array_new_with_free_func(draft_free),
                        g_ptr_array_new_with_free_func(g_free),
                        g_ptr_array_new_with_free_func(g_free),
                        .keep = g_ptr_array_new_with_free_func(g_free) };
}

void search_clear(Search *search)
{
    g_clear_pointer(&search->options, g_free);
    g_clear_pointer(&search->drafts, g_ptr_array_unref);
    g_clear_pointer(&search->overlay, g_ptr_array_unref);
    g_clear_pointer(&search->left_out, g_ptr_array_unref);
    g_clear_pointer(&search->keep, g_ptr_array_unref);
}

void search_until_found(Search *search, const Finder *finders)
{
    for (unsigned before = search->drafts->len; *finders && search->drafts->len == before; finders++)
        (*finders)(search);
}

static gboolean has_name(const void *draft, const void *name)
{
    return g_str_equal(((const Draft *)draft)->name, name);
}

static void add_draft(Search *search, const SuiteKind *kind, const char *name, const Recipe *recipe, va_list pairs)
{
    Draft *draft = g_new(Draft, 1);
    name = g_str_equal(name, ".") ? kind->harness : name;
    *draft = (Draft){ recipe->toolchain,        harness_find(kind->harness), g_strdup(name),
                      g_strdup(recipe->folder), g_strdup(recipe->build),     template_fill_list(kind->keys, pairs) };
    for (unsigned number = 2; g_ptr_array_find_with_equal_func(search->drafts, draft->name, has_name, NULL); number++)
        text_replace(&draft->name, g_strdup_printf("%s-%u", name, number));
    g_ptr_array_add(search->drafts, draft);
    log_info("Found %s: %s", kind->title, draft->name);
}

void search_add_suite(Search *search, const SuiteKind *kind, const char *name, const char *folder, ...)
{
    va_list pairs;
    va_start(pairs, folder);
    add_draft(search, kind, name, &(Recipe){ kind->toolchain, .folder = folder }, pairs);
    va_end(pairs);
}

void search_add_built(Search *search, const SuiteKind *kind, const char *name, const Recipe *recipe, ...)
{
    va_list pairs;
    va_start(pairs, recipe);
    add_draft(search, kind, name, recipe, pairs);
    va_end(pairs);
}

void search_add_source(Search *search, const char *path)
{
    g_auto(GStrv) parts = g_regex_split_simple("^((?:.*?/)??bench(?:es|marks?)?/)", path, G_REGEX_CASELESS, 0);
    texts_add(search->overlay, "%s", parts[1] ? parts[1] : path);
}

bool search_accepts_word(Search *search, const char *word)
{
    bool is_plain = word && g_regex_match_simple("^\\w[\\w.+/-]*\\z", word, G_REGEX_RAW, 0);
    if (word && !is_plain)
        texts_add(search->left_out, "%s: its name would need quoting", word);
    return is_plain;
}

GPtrArray *search_folders(const Search *search, const GPtrArray *files, const char *manifests, bool outermost)
{
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < files->len; i++) {
        g_autofree char *folder = project_folder_with(search->project, files->pdata[i], manifests, outermost);
        texts_add(folders, "%s", folder);
    }
    return folders;
}

ChildResult search_try(const Search *search, const char *folder, const char *command, double timeout_s)
{
    g_auto(Script) script = { 0 };
    script_init(&script, search->copy, &(Suite){ .dir = (char *)folder }, NULL, SCRIPT_BUILDS, command);
    script.spec.timeout_s = timeout_s;
    script.spec.keep_stdout = true;
    scripts_run(&script, 1);
    ChildResult result = script.result;
    script.result = (ChildResult){ 0 };
    return result;
}

GString *search_ask(const Search *search, const char *tool, const char *folder, const char *command)
{
    if (!search->copy || interrupt_pending())
        return NULL;
    if (tool)
        log_activity("Asking %s in '%s'", tool, folder);
    g_auto(ChildResult) result = search_try(search, folder, command, BUILD_TIMEOUT_S);
    if (!result.failure)
        return g_steal_pointer(&result.out);
    if (tool && !interrupt_pending()) {
        log_info("%s", result.tail);
        log_warning("%s %s in '%s', so its suites are only guessed", tool, result.failure, folder);
    }
    return NULL;
}

bool search_build(Search *search, const Recipe *recipe, const char *what)
{
    if (!search->copy || interrupt_pending())
        return false;
    if (!recipe->build)
        return true;
    log_activity("Building %s", what);
    g_auto(ChildResult) result = search_try(search, recipe->folder, recipe->build, BUILD_TIMEOUT_S);
    if (result.failure && !interrupt_pending()) {
        g_autofree char *reason = failure_with_reason(result.failure, result.tail);
        log_info("%s", result.tail);
        texts_add(search->left_out, "%s: the build %s", what, reason);
    }
    return !result.failure;
}

const char *search_own_path(const Search *search, const char *absolute)
{
    if (!absolute)
        return NULL;
    return g_str_equal(absolute, search->copy->root) ? "." : path_below(absolute, search->copy->root);
}

char *failure_with_reason(const char *failure, const char *output)
{
    /* A line that ends in a colon, as CMake's do, announces the next. */
    static Expression complaint = {
        .source = "(?im)^.*(?:\\berror\\b|\\wError:|not found|no such file|\\bcannot\\b|no rule to).*?(?::\\s*\\n.+)?$"
    };
    static Expression spaces = { .source = "\\s+" };
    g_autoptr(GMatchInfo) found = NULL;
    if (!output || !g_regex_match(expression_regex(&complaint), output, 0, &found))
        return g_strdup(failure);
    g_autofree char *lines = g_match_info_fetch(found, 0);
    g_autofree char *line = g_regex_replace_literal(expression_regex(&spaces), g_strstrip(lines), -1, 0, " ", 0, NULL);
    g_autofree char *start = g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), MOST_REASON_CHARACTERS));
    return g_strdup_printf("%s (%s)", failure, start);
}
