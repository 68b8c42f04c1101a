/* A small HTTP server that answers every request with the number of primes below a bound. */
#include <netinet/in.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MAX_CLIENTS = 64 };

static volatile int bound = 6000;

__attribute__((noinline)) static int count_primes(int below)
{
    int count = 0;
    for (int number = 2; number < below; number++) {
        int divisor = 2;
        while (divisor * divisor <= number && number % divisor != 0)
            divisor++;
        count += divisor * divisor > number;
    }
    return count;
}

/* Returns whether the connection is still open. */
static int answer(int client)
{
    char text[1024];
    if (read(client, text, sizeof text) <= 0)
        return 0;
    int status = 200;
    int length =
        snprintf(text, sizeof text, "HTTP/1.1 %d OK\r\nContent-Length: 8\r\n\r\n%7d\n", status, count_primes(bound));
    return send(client, text, (size_t)length, MSG_NOSIGNAL) == length;
}

int main(int argc, char **argv)
{
    struct sockaddr_in address = { .sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
    address.sin_port = htons((uint16_t)strtol(argc > 1 ? argv[1] : "8080", NULL, 10));
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener < 0 || bind(listener, (struct sockaddr *)&address, sizeof address) != 0 ||
        listen(listener, MAX_CLIENTS) != 0) {
        perror("server");
        return 1;
    }
    struct pollfd sockets[1 + MAX_CLIENTS] = { { listener, POLLIN, 0 } };
    for (nfds_t count = 1; poll(sockets, count, -1) > 0;) {
        for (nfds_t i = count; i-- > 1;) {
            if (sockets[i].revents && !answer(sockets[i].fd)) {
                close(sockets[i].fd);
                sockets[i] = sockets[--count];
            }
        }
        if (sockets[0].revents && count <= MAX_CLIENTS)
            sockets[count++] = (struct pollfd){ accept(listener, NULL, NULL), POLLIN, 0 };
    }
    return 1;
}
