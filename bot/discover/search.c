#include "bot/discover/search.h"

#include <string.h>

#include "bot/build/script.h"
#include "bot/discover/template.h"
#include "bot/log.h"
#include "bot/process/folders.h"
#include "bot/process/interrupt.h"
#include "report/util/text.h"

static void draft_free(void *pointer)
{
    Draft *draft = pointer;
    g_free(draft->name);
    g_free(draft->folder);
    g_free(draft->keys);
    g_free(draft);
}

void search_run(Search *search, const Project *project, const Build *copy)
{
    *search = (Search){ project,
                        copy,
                        g_ptr_array_new_with_free_func(draft_free),
                        g_ptr_array_new_with_free_func(g_free),
                        g_ptr_array_new_with_free_func(g_free),
                        g_ptr_array_new_with_free_func(g_free) };
    find_cmake_suites(search);
    find_go_suites(search);
    find_cargo_suites(search);
    find_python_suites(search);
    find_node_suites(search);
    find_jvm_suites(search);
    find_dotnet_suites(search);
}

void search_clear(Search *search)
{
    g_clear_pointer(&search->drafts, g_ptr_array_unref);
    g_clear_pointer(&search->overlay, g_ptr_array_unref);
    g_clear_pointer(&search->left_out, g_ptr_array_unref);
    g_clear_pointer(&search->keep, g_ptr_array_unref);
}

static gboolean has_name(const void *draft, const void *name)
{
    return g_str_equal(((const Draft *)draft)->name, name);
}

void search_add_suite(Search *search, const SuiteKind *kind, const char *name, const char *folder, ...)
{
    Draft *draft = g_new(Draft, 1);
    name = g_str_equal(name, ".") ? kind->harness : name;
    va_list pairs;
    va_start(pairs, folder);
    *draft = (Draft){ kind, harness_find(kind->harness), g_strdup(name), g_strdup(folder),
                      template_fill_list(kind->keys, pairs) };
    va_end(pairs);
    for (unsigned number = 2; g_ptr_array_find_with_equal_func(search->drafts, draft->name, has_name, NULL); number++)
        text_replace(&draft->name, g_strdup_printf("%s-%u", name, number));
    g_ptr_array_add(search->drafts, draft);
    log_info("Found %s: %s", kind->title, draft->name);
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

GString *search_ask(const Search *search, const char *tool, const char *folder, const char *command)
{
    enum { TIMEOUT_S = 15 * 60 };
    if (!search->copy || interrupt_pending())
        return NULL;
    if (tool)
        log_activity("Asking %s in '%s'", tool, folder);
    g_auto(Script) script = { 0 };
    script_init(&script, search->copy, &(Suite){ .dir = (char *)folder }, NULL, SCRIPT_BUILDS, command);
    script.spec.timeout_s = TIMEOUT_S;
    script.spec.keep_stdout = true;
    scripts_run(&script, 1);
    if (!script.result.failure)
        return g_steal_pointer(&script.result.out);
    if (tool && !interrupt_pending()) {
        log_info("%s", script.result.tail);
        log_warning("%s %s in '%s', so its suites are only guessed", tool, script.result.failure, folder);
    }
    return NULL;
}

const char *search_own_path(const Search *search, const char *absolute)
{
    if (!absolute)
        return NULL;
    return g_str_equal(absolute, search->copy->root) ? "." : path_below(absolute, search->copy->root);
}
