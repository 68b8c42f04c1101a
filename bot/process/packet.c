#include "bot/process/packet.h"

#include <string.h>
#include <sys/socket.h>

typedef union {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof(int[PACKET_MAX_FDS]))];
} Rights;

bool packet_send(int socket, const void *payload, size_t size, const int *fds, size_t fd_count)
{
    struct iovec content = { (void *)payload, size };
    struct msghdr message = { .msg_iov = &content, .msg_iovlen = 1 };
    Rights rights = { .bytes = "" };
    if (fd_count > 0) {
        rights.header = (struct cmsghdr){ .cmsg_len = CMSG_LEN(fd_count * sizeof *fds),
                                          .cmsg_level = SOL_SOCKET,
                                          .cmsg_type = SCM_RIGHTS };
        memcpy(rights.bytes + CMSG_LEN(0), fds, fd_count * sizeof *fds);
        message.msg_control = &rights;
        message.msg_controllen = CMSG_SPACE(fd_count * sizeof *fds);
    }
    return sendmsg(socket, &message, MSG_NOSIGNAL) > 0;
}

bool packet_receive(int socket, void *payload, size_t size, int fds[PACKET_MAX_FDS])
{
    struct iovec content = { payload, size };
    Rights rights = { .bytes = "" };
    struct msghdr message = { .msg_iov = &content,
                              .msg_iovlen = 1,
                              .msg_control = &rights,
                              .msg_controllen = CMSG_LEN(sizeof(int[PACKET_MAX_FDS])) };
    memset(fds, -1, sizeof(int[PACKET_MAX_FDS]));
    if (recvmsg(socket, &message, MSG_CMSG_CLOEXEC) != (ssize_t)size || message.msg_flags & MSG_CTRUNC)
        return false;
    if (message.msg_controllen > 0)
        memcpy(fds, rights.bytes + CMSG_LEN(0), rights.header.cmsg_len - CMSG_LEN(0));
    return true;
}
