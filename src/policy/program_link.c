#include "config.h"

#include "policy/program_link.h"

#include "base/memory.h"
#include "base/words.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* NOLINTNEXTLINE(readability-redundant-declaration): not everywhere */
extern char **environ;

/* A program that has left this much unread is not heard until it reads. */
enum { MOST_UNREAD = 1 << 24 };
enum { USUAL_ROW = 256 };

void rows_add(struct rows *rows, const char *format, ...)
{
    for (size_t room = USUAL_ROW;;) {
        va_list arguments;

        RESERVE(rows->bytes, rows->capacity, rows->length + room);
        va_start(arguments, format);
        const size_t length = (size_t)vsnprintf(rows->bytes + rows->length,
                                                room, format, arguments);
        va_end(arguments);
        if (length < room) {
            rows->length += length;
            return;
        }
        room = length + 1;
    }
}

static double wall_clock(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void link_start_clock(struct link *link)
{
    link->deadline = wall_clock() + link->program->timeout;
}

/* Gives 0, or the number of the error. */
static int spawn(struct link *link, int socket)
{
    char *command[] = {format_text("%s", link->program->path), NULL};
    posix_spawn_file_actions_t actions;

    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, socket, STDOUT_FILENO);

    const int error =
        posix_spawn(&link->pid, command[0], &actions, NULL, command, environ);
    posix_spawn_file_actions_destroy(&actions);
    free(command[0]);
    return error;
}

/*
 * A socket, unlike a pipe, can be written with no SIGPIPE. It closes on exec,
 * or the program of another thread's run would hold it open.
 */
bool link_open(struct link *link, const struct dispatch_program *program)
{
    int ends[2];

    *link = (struct link){.program = program, .socket = -1};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return FAIL(&link->failure, "cannot start it: %s", strerror(errno));
    link->socket = ends[0];

    const int error = spawn(link, ends[1]);
    close(ends[1]);
    if (error == 0)
        return true;
    link->pid = 0;
    return FAIL(&link->failure, "cannot start it: %s%s", strerror(error),
                error == ENOEXEC || error == ENOENT
                    ? "; a script's first line must name its interpreter, as "
                      "#!/usr/bin/env python3 does"
                    : "");
}

static void send_some(struct link *link)
{
    struct rows *out = &link->out;

    if (link->sent == out->length)
        return;

    const ssize_t sent =
        send(link->socket, out->bytes + link->sent, out->length - link->sent,
             MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent >= 0)
        link->sent += (size_t)sent;
    /* If it has stopped reading, what it writes or its exit will tell why. */
    if (link->sent == out->length ||
        (sent < 0 && errno != EAGAIN && errno != EINTR))
        link->sent = out->length = 0;
}

enum hearing { HEARD, HUNG_UP, TIMED_OUT };

/* It sends while it waits, so that neither side can block the other. */
static enum hearing receive(struct link *link)
{
    for (;;) {
        send_some(link);

        const size_t unread = link->out.length - link->sent;
        const double left = link->deadline - wall_clock();
        struct pollfd ready = {.fd = link->socket};

        if (left <= 0)
            return TIMED_OUT;
        if (unread > 0)
            ready.events |= POLLOUT;
        else if (link->is_ending)
            shutdown(link->socket, SHUT_WR);
        if (unread < MOST_UNREAD)
            ready.events |= POLLIN;
        if (poll(&ready, 1, (int)ceil(1000 * smaller(left, HOUR))) <= 0 ||
            ready.revents == POLLOUT)
            continue;

        const ssize_t got = recv(link->socket, link->in + link->received,
                                 sizeof link->in - link->received, 0);
        if (got > 0) {
            link->received += (size_t)got;
            return HEARD;
        }
        if (got == 0 || errno != EINTR)
            return HUNG_UP;
    }
}

/* True if it exits with success before the deadline. */
static bool await_exit(struct link *link)
{
    int status = 0;

    while (waitpid(link->pid, &status, WNOHANG) == 0) {
        if (wall_clock() > link->deadline)
            return FAIL(&link->failure,
                        "it closed its output, but did not exit");
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    link->pid = 0;
    if (WIFSIGNALED(status))
        return FAIL(&link->failure, "it was killed by signal %d (%s)",
                    WTERMSIG(status), strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status) == 0 ||
           FAIL(&link->failure, "it exited with status %d",
                WEXITSTATUS(status));
}

static bool receive_more(struct link *link)
{
    link->received -= link->taken;
    memmove(link->in, link->in + link->taken, link->received);
    link->taken = 0;

    const enum hearing hearing = receive(link);
    if (hearing == TIMED_OUT)
        return FAIL(&link->failure,
                    "it did not say done within %s; it must flush its output "
                    "after each line, or needs a longer --dispatch-timeout",
                    say_duration(link->program->timeout).text);
    if (hearing == HUNG_UP && await_exit(link))
        return FAIL(&link->failure, "it exited before the run was over");
    return hearing == HEARD;
}

const char *link_read(struct link *link, size_t *length)
{
    do {
        const char *line = link->in + link->taken;
        const size_t held = link->received - link->taken;
        const char *end = memchr(line, '\n', held);

        if (end) {
            *length = (size_t)(end - line);
            link->taken += *length + 1;
            if (*length > 0 && end[-1] == '\r')
                --*length;
            return line;
        }
        if (held == sizeof link->in) {
            *length = link->taken = held;
            return line;
        }
    } while (receive_more(link));
    return NULL;
}

static bool await_end(struct link *link)
{
    enum hearing hearing = HEARD;

    link_start_clock(link);
    link->is_ending = true;
    if (link->taken == link->received) {
        link->taken = link->received = 0;
        hearing = receive(link);
    }
    if (hearing == HEARD)
        return FAIL(&link->failure, "it wrote more after its last done; other "
                                    "output belongs on standard error");
    if (hearing == TIMED_OUT)
        return FAIL(&link->failure,
                    "it did not exit within %s of the end of its input",
                    say_duration(link->program->timeout).text);
    return await_exit(link);
}

bool link_close(struct link *link)
{
    const bool ok = !has_failed(&link->failure) && await_end(link);

    if (link->pid) {
        kill(link->pid, SIGKILL);
        waitpid(link->pid, NULL, 0);
    }
    if (link->socket >= 0)
        close(link->socket);
    free(link->out.bytes);
    return ok;
}
