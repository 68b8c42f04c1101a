#include "bot/ci/pull_comment.h"

#include <string.h>

#include "bot/ci/marker.h"
#include "bot/log.h"
#include "github/comments.h"
#include "github/pull.h"
#include "github/repository.h"
#include "report/util/text.h"

#define WORKFLOW_LOGIN "github-actions[bot]"

void pull_comment_clear(PullComment *own)
{
    g_free(own->author);
    g_free(own->url);
    g_clear_pointer(&own->all, g_ptr_array_unref);
}

static bool is_ours(const PullComment *own, const Comment *comment)
{
    return comment->author && g_ascii_strcasecmp(comment->author, own->author) == 0 &&
           marker_is_in(comment->body, own->id);
}

PullState *pull_comment_read(PullComment *own, GError **error)
{
    own->shown = NULL;
    g_clear_pointer(&own->all, g_ptr_array_unref);
    if (!(own->all = github_list_comments(own->github, own->pull, error)))
        return NULL;
    if (!own->author && !(own->author = github_login(own->github, NULL)))
        own->author = g_strdup(WORKFLOW_LOGIN);
    for (unsigned i = own->all->len; i-- > 0 && !own->shown;)
        own->shown = is_ours(own, own->all->pdata[i]) ? own->all->pdata[i] : NULL;
    return own->shown ? marker_read(own->shown->body, own->shown->updated_s) : pull_state_new();
}

bool pull_comment_is_newer(const PullComment *own, const PullState *shown, const RunIdentity *run)
{
    const char *commit = run->commit ? run->commit : "";
    if (!own->shown || strcmp(shown->commit, commit) == 0)
        return false;
    bool shown_run_is_later = run->id > 0 && shown->latest.id > run->id;
    g_auto(PullRequest) now = { 0 };
    if (!github_get_pull(own->github, own->pull, &now, NULL))
        return shown_run_is_later;
    return strcmp(now.head.commit, commit) != 0 && (strcmp(now.head.commit, shown->commit) == 0 || shown_run_is_later);
}

/* Besides the one that was just replaced, this removes any twin from two jobs that started at once. */
static void delete_others(const PullComment *own, gint64 kept)
{
    for (unsigned i = 0; i < own->all->len; i++) {
        const Comment *comment = own->all->pdata[i];
        g_autoptr(GError) error = NULL;
        if (comment->id != kept && is_ours(own, comment) && !github_delete_comment(own->github, comment->id, &error))
            log_warning("cannot remove an older comment: %s", error->message);
    }
}

static bool post(PullComment *own, const char *body, GError **error)
{
    gint64 last = own->all->len ? ((const Comment *)own->all->pdata[own->all->len - 1])->id : 0;
    g_autoptr(Comment) posted = github_create_comment(own->github, own->pull, body, last, error);
    if (!posted)
        return false;
    text_replace(&own->url, g_strdup(posted->url));
    /* An app's token cannot ask who it is, but this tells, so even then its older comments go. */
    if (posted->author)
        text_replace(&own->author, g_strdup(posted->author));
    delete_others(own, posted->id);
    return true;
}

static bool update(PullComment *own, const char *body, GError **error)
{
    if (!github_update_comment(own->github, own->shown->id, body, error))
        return false;
    delete_others(own, own->shown->id);
    return true;
}

bool pull_comment_write(PullComment *own, const char *body, bool afresh, GError **error)
{
    if (!own->shown)
        return post(own, body, error);
    /* Either way stands in for the other: a comment can be deleted meanwhile, and a locked conversation takes no new
     * one. */
    if (afresh)
        return post(own, body, NULL) || update(own, body, error);
    return update(own, body, NULL) || post(own, body, error);
}

bool pull_comment_remove(PullComment *own, GError **error)
{
    g_clear_pointer(&own->url, g_free);
    return github_delete_comment(own->github, own->shown->id, error);
}
