#include "bot/git/plain.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bot/git/settings.h"

/* Of "key=value". A filter that is only defined does nothing, so filters are looked for among the attributes. */
static const char weighty_setting[] =
    "^((core|extensions|attr|includeif)\\.|remote\\..*\\.promisor=|safe\\.barerepository=)";
static const char known_setting[] =
    "^(core\\.(repositoryformatversion|bare|worktree|filemode|logallrefupdates|safecrlf|abbrev|askpass|editor|pager"
    "|comment\\w+|quotepath|whitespace|hookspath|sshcommand|gitproxy|fsmonitor\\w*|untrackedcache|preloadindex|fscache"
    "|longpaths|precomposeunicode|trustctime|checkstat|commitgraph|multipackindex|\\w*compression|fsync\\w*|packedgit\\w+"
    "|deltabasecachelimit|bigfilethreshold)=.*"
    "|core\\.(autocrlf=(true|false|input)|eol=(lf|crlf|native)|symlinks=true|(attributes|excludes)file=~?/.*)"
    "|core\\.(ignorecase|sparsecheckout|sparsecheckoutcone)=false"
    "|extensions\\.(worktreeconfig=.*|objectformat=sha1|refstorage=files)"
    "|includeif\\.(gitdir|gitdir/i|onbranch):.*)$";

static const char *const weighty_variables[] = { "GIT_CONFIG_PARAMETERS", "GIT_ATTR_SOURCE", "GIT_REPLACE_REF_BASE",
                                                 "GIT_TEST_ASSUME_DIFFERENT_OWNER" };

/* A comment, or an unquoted pattern that is no macro. Of the attributes that convert files, it may only have the usual
 * forms of those for line ends, or switch others off. */
static const char known_attribute_line[] =
    "^[ \\t]*(#.*|(?!\\[attr\\]|[\"!])[^\\s\\\\]+([ \\t]+("
    "-?text|text=auto|eol=(lf|crlf)|binary|[-!](eol|filter|ident|working-tree-encoding)"
    "|(?![-!]?(text|eol|crlf|binary|filter|ident|working-tree-encoding)(=|\\s|$))([-!]\\w[\\w.-]*|\\w[\\w.-]*(=\\S+)?)"
    "))*)?[ \\t\\r]*$";

static bool is_ours(const char *path)
{
    struct stat status;
    return !path || g_getenv("GITHUB_ACTIONS") || (stat(path, &status) == 0 && status.st_uid == geteuid());
}

static char *odd_setting(git_repository *repository)
{
    for (size_t i = 0; i < G_N_ELEMENTS(weighty_variables); i++)
        if (g_getenv(weighty_variables[i]))
            return g_strdup_printf("%s is set", weighty_variables[i]);
    g_autoptr(GArray) settings = settings_read(repository);
    if (!settings)
        return g_strdup("libgit2 cannot read its settings");
    g_autoptr(GRegex) weighty = g_regex_new(weighty_setting, G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) known = g_regex_new(known_setting, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    for (unsigned i = 0; i < settings->len; i++) {
        const Setting *setting = &g_array_index(settings, Setting, i);
        g_autofree char *text = g_strconcat(setting->key, "=", setting->value, NULL);
        /* Only the last part is told, since the middle one may be an address with a password. */
        if (g_regex_match(weighty, text, 0, NULL) && !g_regex_match(known, text, 0, NULL))
            return g_strdup_printf("of its setting '%.*s%s'", (int)strcspn(setting->key, "."), setting->key,
                                   strrchr(setting->key, '.'));
    }
    return NULL;
}

static int stop_at_first(G_GNUC_UNUSED const char *name, G_GNUC_UNUSED void *unused)
{
    return GIT_EUSER;
}

/* `text` need not end in a NUL. */
static char *odd_attribute(const char *path, const char *text, size_t length)
{
    g_autoptr(GRegex) known = g_regex_new(known_attribute_line, G_REGEX_RAW, 0, NULL);
    g_autofree char *whole = g_strndup(text, length);
    g_auto(GStrv) lines = g_strsplit(whole, "\n", -1);
    for (unsigned i = 0; lines[i]; i++)
        if (!g_regex_match(known, lines[i], 0, NULL))
            return g_strdup_printf("of line %u of '%s'", i + 1, path);
    return NULL;
}

static char *odd_attribute_outside_commits(git_repository *repository)
{
    g_autofree char *own = g_build_filename(git_repository_commondir(repository), "info", "attributes", NULL);
    g_autofree char *users = settings_get_path(repository, "core.attributesfile", "attributes");
    const char *const paths[] = { own, users, "/etc/gitattributes" };
    char *why = NULL;
    for (size_t i = 0; !why && i < G_N_ELEMENTS(paths); i++) {
        g_autofree char *text = NULL;
        size_t length = 0;
        if (g_file_get_contents(paths[i], &text, &length, NULL))
            why = odd_attribute(paths[i], text, length);
    }
    return why;
}

typedef struct {
    git_repository *repository;
    GHashTable *paths;
    char *why;
} TreeCheck;

/* libgit2 would follow a link that shares its path with a folder. It refuses names such as .git by itself. */
static int check_entry(const char *folder, const git_tree_entry *entry, void *data)
{
    TreeCheck *check = data;
    const char *name = git_tree_entry_name(entry);
    char *path = g_strconcat(folder, name, NULL);
    git_filemode_t mode = git_tree_entry_filemode(entry);
    bool has_attributes = g_str_equal(name, ".gitattributes");
    g_autoptr(git_blob) blob = NULL;
    if (!g_hash_table_add(check->paths, path) || strchr(name, '/') || mode != git_tree_entry_filemode_raw(entry) ||
        (has_attributes && (!S_ISREG(mode) || git_blob_lookup(&blob, check->repository, git_tree_entry_id(entry)) < 0)))
        check->why = g_strdup_printf("its entry for '%s' is unusual", path);
    else if (blob)
        check->why = odd_attribute(path, git_blob_rawcontent(blob), git_blob_rawsize(blob));
    return check->why ? GIT_EUSER : 0;
}

static char *odd_entry(const git_commit *commit)
{
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    TreeCheck check = { git_commit_owner(commit), .paths = paths };
    g_autoptr(git_tree) tree = NULL;
    if (git_commit_tree(&tree, commit) == 0 && git_tree_walk(tree, GIT_TREEWALK_PRE, check_entry, &check) == 0)
        return NULL;
    return check.why ? check.why : g_strdup("libgit2 cannot list its files");
}

char *why_git_is_needed(git_repository *repository, const git_commit *commit)
{
    if (!is_ours(git_repository_path(repository)) || !is_ours(git_repository_workdir(repository)))
        return g_strdup("it belongs to another user");
    char *why = odd_setting(repository);
    if (!why && git_reference_foreach_glob(repository, "refs/replace/*", stop_at_first, NULL) != 0)
        why = g_strdup("it has replaced objects");
    if (!why && commit)
        why = odd_attribute_outside_commits(repository);
    return !why && commit ? odd_entry(commit) : why;
}

bool repository_is_plain(git_repository *repository)
{
    g_autofree char *why = why_git_is_needed(repository, NULL);
    return !why;
}
