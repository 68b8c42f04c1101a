/* Criterion, Divan and libtest, under cargo. Each target is a suite, so equal names in two of them stay apart. */
#include "assets/suite_criterion_yml.h"
#include "assets/suite_divan_yml.h"
#include "assets/suite_libtest_yml.h"
#include "bot/discover/build_systems.h"
#include "bot/discover/stand_ins.h"
#include "report/util/json.h"
#include "report/util/text.h"

#define LIBTEST_BENCHMARK "^\\h*#\\[bench\\]"
#define CRITERION_BENCHMARK "\\bcriterion(_main|_group)?\\b"
#define DIVAN_MAIN "\\bdivan::main\\b|\\bDivan::(from_args|default)\\b"

static const SuiteKind criterion = { "Criterion", "criterion", &rust_toolchain, asset_suite_criterion_yml };
static const SuiteKind old_criterion = { "Criterion before 0.4, which takes 2 s for each benchmark", "criterion-0.3",
                                         &rust_toolchain, asset_suite_criterion_yml };
static const SuiteKind divan = { "Divan", "divan", &rust_toolchain, asset_suite_divan_yml };
static const SuiteKind libtest = { "libtest benchmarks", "libtest", &rust_nightly_toolchain, asset_suite_libtest_yml };

typedef struct {
    const char *folder; /* of its package */
    const char *name;
    const char *source;   /* its main file */
    const char *features; /* that it requires, with commas between; may be empty */
    bool is_library;
    bool has_old_criterion;
} Target;

/* In its main file, or below the folder of a library or a main.rs. */
static bool target_matches(const Project *project, const Target *target, const char *pattern)
{
    if (!target->is_library && !g_str_has_suffix(target->source, "/main.rs"))
        return project_file_matches(project, target->source, pattern);
    g_autofree char *folder = g_path_get_dirname(target->source), *escaped = g_regex_escape_string(folder, -1);
    g_autofree char *below = g_strdup_printf("^%s/.*\\.rs$", escaped);
    g_autoptr(GPtrArray) files = project_find(project, below, pattern);
    return files->len > 0;
}

/* NULL when it uses none. */
static const SuiteKind *kind_of(const Project *project, const Target *target)
{
    if (!target->is_library && target_matches(project, target, DIVAN_MAIN))
        return &divan;
    if (target_matches(project, target, LIBTEST_BENCHMARK))
        return &libtest;
    if (target->is_library || !target_matches(project, target, CRITERION_BENCHMARK))
        return NULL;
    return target->has_old_criterion ? &old_criterion : &criterion;
}

static void add_target(Search *search, const Target *target)
{
    const SuiteKind *kind = kind_of(search->project, target);
    if (!kind) {
        if (!target->is_library)
            texts_add(search->left_out, "%s: it uses neither Criterion, Divan nor #[bench]", target->source);
        return;
    }
    if (!search_accepts_word(search, target->name))
        return;
    g_autofree char *choice =
        g_strconcat(target->is_library ? "--lib" : "--bench ", target->is_library ? "" : target->name,
                    *target->features ? " --features " : "", target->features, search->options, NULL);
    g_autofree char *package = g_path_get_basename(target->folder);
    g_autofree char *name =
        g_str_equal(package, ".") ? g_strdup(target->name) : g_strconcat(package, "-", target->name, NULL);
    search_add_suite(search, kind, name, target->folder, "@TARGET@", choice, "@NAME@", target->name, NULL);
    if (!target->is_library)
        search_add_source(search, target->source);
}

static bool requires_old_criterion(const cJSON *package)
{
    const cJSON *dependency = NULL;
    cJSON_ArrayForEach (dependency, json_member(package, "dependencies"))
        if (g_strcmp0(json_string(dependency, "name"), "criterion") == 0 && json_string(dependency, "req"))
            return g_regex_match_simple("^[~^=]?0\\.[123]\\b", json_string(dependency, "req"), 0, 0);
    return false;
}

static char *required_features(Search *search, const cJSON *target)
{
    GString *features = g_string_new(NULL);
    const cJSON *feature = NULL;
    cJSON_ArrayForEach (feature, json_member(target, "required-features"))
        if (search_accepts_word(search, cJSON_GetStringValue(feature)))
            g_string_append_printf(features, "%s%s", features->len > 0 ? "," : "", feature->valuestring);
    return g_string_free(features, false);
}

static void add_package(Search *search, const char *folder, const cJSON *package)
{
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, json_member(package, "targets")) {
        const char *kind = cJSON_GetStringValue(cJSON_GetArrayItem(json_member(entry, "kind"), 0));
        g_autofree char *features = required_features(search, entry);
        Target target = { folder,
                          json_string(entry, "name"),
                          search_own_path(search, json_string(entry, "src_path")),
                          features,
                          kind && g_str_has_suffix(kind, "lib"),
                          requires_old_criterion(package) };
        if (target.source && (target.is_library || g_strcmp0(kind, "bench") == 0))
            add_target(search, &target);
    }
}

/* `absolute` may be NULL. A folder outside the checkout, or one that would need quoting, is not kept. */
static void keep_target_folder(Search *search, const char *absolute)
{
    g_autofree char *canonical = absolute ? g_canonicalize_filename(absolute, NULL) : NULL;
    const char *path = search_own_path(search, canonical);
    if (path && g_regex_match_simple("^\\.?\\w[\\w.+/-]*\\z", path, G_REGEX_RAW, 0))
        texts_add(search->keep, "%s", path);
}

/* A workspace answers for all its members. They go into the set `seen`. */
static bool ask_cargo(Search *search, const char *folder, GHashTable *seen)
{
    g_autoptr(GString) reply =
        search_ask(search, "cargo metadata", folder, "cargo metadata --no-deps --format-version 1");
    g_autoptr(cJSON) metadata = reply ? json_parse(reply->str, NULL) : NULL;
    const cJSON *package = NULL;
    cJSON_ArrayForEach (package, json_member(metadata, "packages")) {
        const char *manifest = search_own_path(search, json_string(package, "manifest_path"));
        if (!project_owns(search->project, manifest))
            continue;
        g_autofree char *member = g_path_get_dirname(manifest);
        if (g_hash_table_add(seen, g_strdup(member)))
            add_package(search, member, package);
    }
    keep_target_folder(search, json_string(metadata, "target_directory"));
    return metadata != NULL;
}

/* When cargo cannot be asked: by its conventions for where targets lie. */
static void guess_targets(Search *search, const char *folder)
{
    g_autofree char *library = project_path(folder, "src/lib.rs");
    g_autofree char *benches = project_path(folder, "benches"), *escaped = g_regex_escape_string(benches, -1);
    g_autofree char *pattern = g_strdup_printf("^%s/([^/]+)(?:/main)?\\.rs$", escaped);
    g_autoptr(GPtrArray) sources = project_find(search->project, pattern, "");
    for (unsigned i = 0; i < sources->len; i++) {
        g_auto(GStrv) parts = g_regex_split_simple(pattern, sources->pdata[i], 0, 0);
        add_target(search, &(Target){ folder, parts[1], sources->pdata[i], "", .is_library = false });
    }
    add_target(search, &(Target){ folder, "lib", library, "", .is_library = true });
}

void find_cargo_suites(Search *search)
{
    g_autoptr(GPtrArray) files =
        project_find(search->project, "\\.rs$", LIBTEST_BENCHMARK "|\\bcriterion_main!|\\bcriterion::|\\bdivan::");
    g_autoptr(GPtrArray) folders = search_folders(search, files, "Cargo.toml", false);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < folders->len; i++)
        if (!g_hash_table_contains(seen, folders->pdata[i]) && !ask_cargo(search, folders->pdata[i], seen))
            guess_targets(search, folders->pdata[i]);
}

/* Unit tests share their files with the code, so only those under tests/ can be the same on both sides. */
void find_cargo_stand_ins(Search *search)
{
    if (!project_owns(search->project, "Cargo.toml"))
        return;
    g_autoptr(GPtrArray) files = project_find(search->project, "^tests/([^/]+|[^/]+/main)\\.rs$", "");
    g_autofree char *tests = g_strconcat("cargo test --release --quiet --test '*'", search->options, NULL);
    g_autofree char *build =
        g_strconcat("cargo build --release", search->options, files->len > 0 ? "\n" : NULL, tests, " --no-run", NULL);
    Recipe recipe = { &rust_toolchain, ".", build };
    stand_in_programs(search, &recipe, "the project", "target/release", NULL);
    if (files->len > 0 && search->drafts->len > 0)
        stand_in_tests(search, &recipe, tests);
}
