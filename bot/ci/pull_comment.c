#include "bot/ci/pull_comment.h"

#include <string.h>

#include "bot/ci/regressions.h"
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
}

static bool is_ours(const PullComment *own, const Comment *comment, const char *id, Marker *marker)
{
    return comment->author && g_ascii_strcasecmp(comment->author, own->author) == 0 &&
           marker_read(marker, comment->body) && strcmp(marker->id, id) == 0;
}

static const Comment *find_newest(const PullComment *own, const GPtrArray *comments, const char *id, Marker *marker)
{
    for (unsigned i = comments->len; i-- > 0;)
        if (is_ours(own, comments->pdata[i], id, marker))
            return comments->pdata[i];
    return NULL;
}

/* Besides the one that was just replaced, this removes any twin from two jobs that started at once. */
static void delete_others(const PullComment *own, const GPtrArray *comments, const char *id, gint64 kept)
{
    for (unsigned i = 0; i < comments->len; i++) {
        const Comment *comment = comments->pdata[i];
        g_auto(Marker) marker = { 0 };
        g_autoptr(GError) error = NULL;
        if (comment->id != kept && is_ours(own, comment, id, &marker) &&
            !github_delete_comment(own->github, comment->id, &error))
            log_warning("cannot remove an older comment: %s", error->message);
    }
}

static bool is_superseded(const PullComment *own, const CommentText *text, const Marker *shown)
{
    bool shown_run_is_later = text->marker->run_id > 0 && shown->run_id > text->marker->run_id;
    if (strcmp(shown->commit, text->marker->commit) == 0)
        return text->kind == TEXT_NO_REPORT && shown_run_is_later;
    g_auto(PullRequest) now = { 0 };
    if (!github_get_pull(own->github, own->pull, &now, NULL))
        return shown_run_is_later;
    return strcmp(now.head.commit, text->marker->commit) != 0 &&
           (strcmp(now.head.commit, shown->commit) == 0 || shown_run_is_later);
}

static bool post(PullComment *own, const GPtrArray *comments, const char *body, const char *id, GError **error)
{
    gint64 last = comments->len ? ((const Comment *)comments->pdata[comments->len - 1])->id : 0;
    g_autoptr(Comment) posted = github_create_comment(own->github, own->pull, body, last, error);
    if (!posted)
        return false;
    text_replace(&own->url, g_strdup(posted->url));
    /* An app's token cannot ask who it is, but this tells, so even then its older comments go. */
    if (posted->author)
        text_replace(&own->author, g_strdup(posted->author));
    delete_others(own, comments, id, posted->id);
    return true;
}

static bool update(PullComment *own, const GPtrArray *comments, const Comment *shown, const char *body, const char *id,
                   GError **error)
{
    if (!github_update_comment(own->github, shown->id, body, error))
        return false;
    delete_others(own, comments, id, shown->id);
    return true;
}

static GPtrArray *list_comments(PullComment *own, GError **error)
{
    GPtrArray *comments = github_list_comments(own->github, own->pull, error);
    if (comments && !own->author && !(own->author = github_login(own->github, NULL)))
        own->author = g_strdup(WORKFLOW_LOGIN);
    return comments;
}

bool pull_comment_find(PullComment *own, const char *id, Comment **found, Marker *marker, GError **error)
{
    g_autoptr(GPtrArray) comments = list_comments(own, error);
    g_auto(Marker) wanted = marker_make(id, NULL, NULL);
    const Comment *newest = comments ? find_newest(own, comments, wanted.id, marker) : NULL;
    unsigned index = 0;
    *found = newest && g_ptr_array_find(comments, newest, &index) ? g_ptr_array_steal_index(comments, index) : NULL;
    return comments != NULL;
}

static char *with_earlier_acceptances(const Marker *marker, const Marker *earlier)
{
    g_autoptr(Regressions) regressions = regressions_read(marker->regressions);
    g_autoptr(Regressions) before = regressions_read(earlier->regressions);
    regressions_keep_accepted(regressions, before);
    return regressions_write(regressions);
}

bool pull_comment_write(PullComment *own, const CommentText *text, GError **error)
{
    g_autoptr(GPtrArray) comments = list_comments(own, error);
    if (!comments)
        return false;

    Marker marker = *text->marker;
    g_auto(Marker) old = { 0 };
    const Comment *shown = find_newest(own, comments, marker.id, &old);
    /* A notice passes the last report's alarms on, so that the next report knows which of its own are new. */
    if (shown && text->kind != TEXT_REPORT)
        marker.alarms = old.alarms;
    g_autofree char *regressions = shown ? with_earlier_acceptances(&marker, &old) : NULL;
    marker.regressions = regressions ? regressions : marker.regressions;
    g_autofree char *body = comment_with_marker(text->markdown, &marker);
    if (!shown)
        return text->only_update || post(own, comments, body, marker.id, error);

    text_replace(&own->url, g_strdup(shown->url));
    if (is_superseded(own, text, &old)) {
        log_info("The comment on pull request %u is from a newer run, so it stays as it is", own->pull);
        return true;
    }
    /* An edit notifies nobody, so news is posted afresh. Either way stands in for the other: a comment can be deleted
     * meanwhile, and a locked conversation takes no new one. */
    if (marker_has_new_alarm(&marker, &old))
        return post(own, comments, body, marker.id, NULL) || update(own, comments, shown, body, marker.id, error);
    return update(own, comments, shown, body, marker.id, NULL) || post(own, comments, body, marker.id, error);
}

bool pull_comment_remove_running(PullComment *own, const char *id, const Marker *marker, GError **error)
{
    g_autoptr(Comment) shown = NULL;
    g_auto(Marker) old = { 0 };
    if (!pull_comment_find(own, id, &shown, &old, error))
        return false;
    if (!shown || !g_str_has_prefix(shown->body, "### " COMMENT_RUNNING) || strcmp(old.commit, marker->commit) != 0 ||
        old.run_id != marker->run_id)
        return true;
    g_clear_pointer(&own->url, g_free);
    return github_delete_comment(own->github, shown->id, error);
}
