#include "tests/support/http_server.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

struct HttpServer {
    int listener;
    char *url;
    GThread *thread;
    RequestHandler handler;
    void *context;
};

void served_request_free(ServedRequest *request)
{
    g_free(request->method);
    g_free(request->target);
    g_free(request->head);
    g_free(request->body);
    g_free(request);
}

static bool receive_more(int connection, GString *received)
{
    char chunk[16384];
    ssize_t length = recv(connection, chunk, sizeof chunk, 0);
    if (length > 0)
        g_string_append_len(received, chunk, length);
    return length > 0;
}

static ServedRequest *receive_request(int connection, GString *received)
{
    static const char length_header[] = "\r\nContent-Length: ";
    const char *blank_line = NULL;
    while (!(blank_line = strstr(received->str, "\r\n\r\n")))
        if (!receive_more(connection, received))
            return NULL;
    size_t head_length = (size_t)(blank_line - received->str) + 4;
    g_autofree char *head = g_strndup(received->str, head_length);
    const char *stated = strcasestr(head, length_header);
    size_t body_length = stated ? g_ascii_strtoull(stated + strlen(length_header), NULL, 10) : 0;
    while (received->len < head_length + body_length)
        if (!receive_more(connection, received))
            return NULL;

    g_auto(GStrv) words = g_strsplit(head, " ", 3);
    ServedRequest *request = g_new(ServedRequest, 1);
    *request = (ServedRequest){ g_strdup(words[0]), g_strdup(words[1]), g_steal_pointer(&head),
                                g_strdup(received->str + head_length) };
    return request;
}

static void serve(const HttpServer *server, int connection)
{
    g_autoptr(GString) received = g_string_new(NULL);
    ServedRequest *request = receive_request(connection, received);
    if (!request)
        return;
    Reply reply = server->handler(request, server->context);
    g_autofree char *headers = reply.headers;
    g_autofree char *body = reply.body ? reply.body : g_strdup("");
    g_autofree char *text = g_strdup_printf("HTTP/1.1 %d -\r\nConnection: close\r\nContent-Length: %zu\r\n%s\r\n%s",
                                            reply.status, strlen(body), headers ? headers : "", body);
    if (reply.hang)
        receive_more(connection, received);
    else if (reply.status)
        send(connection, text, strlen(text), MSG_NOSIGNAL);
}

static void *accept_connections(void *pointer)
{
    const HttpServer *server = pointer;
    for (int connection; (connection = accept4(server->listener, NULL, NULL, SOCK_CLOEXEC)) >= 0; close(connection))
        serve(server, connection);
    return NULL;
}

HttpServer *http_server_new(RequestHandler handler, void *context)
{
    struct sockaddr_in address = { .sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    require(listener >= 0 && bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, 16) == 0 &&
            getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    HttpServer *server = g_new(HttpServer, 1);
    *server = (HttpServer){ .listener = listener,
                            .url = g_strdup_printf("http://127.0.0.1:%u", ntohs(address.sin_port)),
                            .handler = handler,
                            .context = context };
    server->thread = g_thread_new("server", accept_connections, server);
    return server;
}

void http_server_free(HttpServer *server)
{
    shutdown(server->listener, SHUT_RDWR);
    g_thread_join(server->thread);
    close(server->listener);
    g_free(server->url);
    g_free(server);
}

const char *http_server_url(const HttpServer *server)
{
    return server->url;
}
