#include "bot/process/capture.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "report/util/limits.h"
#include "report/util/secrets.h"
#include "report/util/text.h"

enum { MAX_OUTPUT_MIB = 1024 }; /* of what is not kept */

/* More is held than is shown, so that no secret is cut in two before it can be recognised. */
enum { TAIL_LINES = 20, TAIL_BYTES = 3000, RECENT_BYTES = 8000, PIPE_BYTES = 1024 * 1024 };

bool capture_start(Capture *capture, bool keep_stdout, int child_fds[STREAM_COUNT])
{
    *capture = (Capture){ { -1, -1 }, .out = keep_stdout ? g_string_new(NULL) : NULL, .recent = g_string_new(NULL) };
    child_fds[STREAM_OUT] = child_fds[STREAM_ERR] = -1;
    for (Stream stream = 0; stream < STREAM_COUNT; stream++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0)
            return false;
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
        /* A roomy pipe keeps our own pace out of the child's time. */
        fcntl(ends[0], F_SETPIPE_SZ, PIPE_BYTES);
        capture->fds[stream] = ends[0];
        child_fds[stream] = ends[1];
    }
    return true;
}

static void close_stream(Capture *capture, Stream stream)
{
    if (capture->fds[stream] >= 0)
        close(capture->fds[stream]);
    capture->fds[stream] = -1;
}

static void keep(Capture *capture, Stream stream, const char *chunk, size_t length)
{
    size_t skipped = length - MIN(length, RECENT_BYTES);
    g_string_append_len(capture->recent, chunk + skipped, (gssize)(length - skipped));
    if (capture->recent->len > RECENT_BYTES)
        g_string_erase(capture->recent, 0, (gssize)(capture->recent->len - RECENT_BYTES));

    capture->total_bytes += length;
    if (capture->total_bytes > (size_t)MAX_OUTPUT_MIB << 20)
        capture->exceeded_mib = MAX_OUTPUT_MIB;
    if (stream != STREAM_OUT || !capture->out)
        return;
    if (capture->out->len + length >= (size_t)LIMIT_INPUT_MIB << 20)
        capture->exceeded_mib = LIMIT_INPUT_MIB;
    else
        g_string_append_len(capture->out, chunk, (gssize)length);
}

bool capture_read(Capture *capture, Stream stream)
{
    if (capture->fds[stream] < 0 || capture->exceeded_mib > 0)
        return false;
    char chunk[64 * 1024];
    ssize_t length = read(capture->fds[stream], chunk, sizeof chunk);
    if (length > 0)
        keep(capture, stream, chunk, (size_t)length);
    else if (length == 0 || errno != EAGAIN)
        close_stream(capture, stream);
    return length > 0;
}

static char *last_lines(GString *recent)
{
    text_clean(recent);
    g_autofree char *text = g_strchomp(secret_redact(recent->str));
    const char *end = text + strlen(text), *start = end;
    for (unsigned lines = 0; start > text && end - start < TAIL_BYTES; start = g_utf8_prev_char(start))
        if (start[-1] == '\n' && ++lines == TAIL_LINES)
            break;
    return g_strdup(start);
}

char *capture_file_tail(int file)
{
    char bytes[RECENT_BYTES];
    ssize_t length = pread(file, bytes, sizeof bytes, MAX(0, lseek(file, 0, SEEK_END) - RECENT_BYTES));
    g_autoptr(GString) recent = g_string_new_len(bytes, MAX(0, length));
    return last_lines(recent);
}

void capture_finish(Capture *capture, GString **out, char **tail)
{
    for (Stream stream = 0; stream < STREAM_COUNT; stream++) {
        while (capture_read(capture, stream))
            continue;
        close_stream(capture, stream);
    }
    *tail = last_lines(capture->recent);
    g_string_free(g_steal_pointer(&capture->recent), true);
    *out = capture->out ? g_steal_pointer(&capture->out) : g_string_new(NULL);
    if (capture->exceeded_mib > 0)
        g_string_truncate(*out, 0);
    text_clean(*out);
}
