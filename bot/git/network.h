/* Talking to a clone's `origin` from a private repository, so that the clone itself is never changed.
 *
 * This goes through the git program. libgit2 knows neither credential helpers nor ssh settings, cannot fetch in
 * shallow repositories before 1.7, and loses a race when two pushes reach a repository on disk. */
#pragma once

#include "bot/git/libgit2.h"

/* "KEY=VALUE" variables that give git the network settings of `clone` (headers, helpers, proxies, URL rewrites), and
 * GITHUB_TOKEN for GITHUB_SERVER_URL alone. They are for addresses that a commit names, so the clone's credentials go
 * only to the server that they are meant for. They hold secrets, which are registered. `clone` may be NULL. */
char **network_variables(git_repository *clone);

/* A copy of such `variables` that also gives origin the address `url`. Either may be NULL. */
char **network_variables_with_origin(char **variables, const char *url);

/* As configured, before any `insteadOf`; NULL when `clone` has no remote of that name. */
char *network_origin_url(git_repository *clone);

/* Without the password, and without the user name, which may be a token. The account of an ssh address stays. */
char *network_url_without_login(const char *url);

/* A private bare repository whose `origin` is the clone's. */
typedef struct Mirror Mirror;

/* Creates it in `folder`, which the caller removes in the end. `clone` may be NULL; `url`, unless NULL, stands in for
 * the clone's origin. */
Mirror *mirror_new(git_repository *clone, const char *url, const char *folder, GError **error);
void mirror_free(Mirror *mirror);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mirror, mirror_free)

/* Lets the mirror read the objects of `clone`. Fetches still bring all that the mirror's own refs do not reach. */
bool mirror_borrow_objects(Mirror *mirror, git_repository *clone, GError **error);

#define NETWORK_ERROR (network_error_quark())
GQuark network_error_quark(void);
typedef enum { NETWORK_FAILED, NETWORK_DENIED, NETWORK_NO_SUCH_REF } NetworkError;

/* Runs git in the mirror with the NULL-terminated `arguments`, such as "fetch", "--depth=1", "origin", SHA. A
 * NETWORK_ERROR says why it failed. */
bool mirror_git(Mirror *mirror, const char *const *arguments, GError **error);

/* The mirror's folder, for repository_open_bare. */
const char *mirror_folder(const Mirror *mirror);
