#include "sim/outside/child.h"

#include "replay/base/clock.h"
#include "replay/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum {
    LOOK_MILLISECONDS = 50, /* between looks at whether it lives */
    READ_SIZE = 1 << 16,
    LAST_WORDS_SIZE = 160,
    RELAY_LIMIT = 16 << 10 /* bytes of its stderr that are passed on to ours */
};

typedef enum { STREAM_IN, STREAM_OUT, STREAM_ERRORS, STREAM_LIFELINE, STREAM_COUNT } stream;

/* The guard leads the process group, and kills it when the lifeline closes: that is, when this
 * process ends, in whatever way. */
static const char guard_script[] = "read -r _; kill -s KILL 0";

struct child {
    pid_t owner, guard, process;
    int ends[STREAM_COUNT]; /* ours; -1 once closed */
    bool has_ended;
    int wait_status;
    text unread, last_words;
    size_t relayed, error_bytes;
};

static void close_end(int *end)
{
    if (*end >= 0)
        close(*end);
    *end = -1;
}

/* Returns 0 or an errno. A stream of -1 is /dev/null, and a group of 0 a new one. */
static int spawn_shell(const char *script, const int streams[3], pid_t group, pid_t *process)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; i++) {
        if (streams[i] < 0)
            posix_spawn_file_actions_addopen(&actions, i, "/dev/null", O_RDWR, 0);
        else
            posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    }
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setsigdefault(&attributes, &all);
    char *words[] = {"sh", "-c", (char *)script, NULL};
    int error = posix_spawn(process, "/bin/sh", &actions, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static int open_pipes(int ours[STREAM_COUNT], int theirs[STREAM_COUNT])
{
    for (stream each = 0; each < STREAM_COUNT; each++) {
        int ends[2];
        if (pipe(ends) != 0)
            return errno;
        bool we_write = each == STREAM_IN || each == STREAM_LIFELINE;
        ours[each] = ends[we_write];
        theirs[each] = ends[!we_write];
        fcntl(ours[each], F_SETFL, O_NONBLOCK);
        fcntl(ours[each], F_SETFD, FD_CLOEXEC);
        fcntl(theirs[each], F_SETFD, FD_CLOEXEC);
    }
    return 0;
}

child *child_start(const char *command, problem *why)
{
    child *self = allocate(1, sizeof *self);
    *self = (child){.owner = getpid(), .ends = {-1, -1, -1, -1}};
    int theirs[STREAM_COUNT] = {-1, -1, -1, -1};
    int error = open_pipes(self->ends, theirs);
    if (!error)
        error =
            spawn_shell(guard_script, (int[]){theirs[STREAM_LIFELINE], -1, -1}, 0, &self->guard);
    if (!error)
        error = spawn_shell(command, theirs, self->guard, &self->process);
    for (stream each = 0; each < STREAM_COUNT; each++)
        close_end(&theirs[each]);
    if (!error)
        return self;
    problem_set(why, "cannot start a process: %s", strerror(error));
    self->has_ended = true;
    child_stop(self, 0);
    return NULL;
}

bool child_is_ours(const child *self)
{
    return self->owner == getpid();
}

static bool has_ended(child *self)
{
    if (!self->has_ended)
        self->has_ended = waitpid(self->process, &self->wait_status, WNOHANG) != 0;
    return self->has_ended;
}

static void relay(child *self, const char *words)
{
    if (self->relayed >= RELAY_LIMIT)
        return;
    text shown = {0};
    char *lines = copy_text(words);
    for (char *line = lines, *end; line && shown.size < RELAY_LIMIT; line = end ? end + 1 : NULL) {
        end = strchr(line, '\n');
        if (end)
            *end = '\0';
        for (char *tab = line; (tab = strchr(tab, '\t'));)
            *tab = ' ';
        text_add_printable(&shown, line);
        text_add(&shown, end ? "\n" : "");
    }
    size_t room = RELAY_LIMIT - self->relayed;
    self->relayed += fwrite(shown.bytes, 1, shown.size < room ? shown.size : room, stderr);
    if (self->relayed >= RELAY_LIMIT)
        fputs("\nwayproof: the rest of the pathfinder's stderr is not shown\n", stderr);
    free(lines);
    free(shown.bytes);
}

/* Appends what is waiting, and closes the stream at its end. */
static void take(child *self, stream from, text *into)
{
    char bytes[READ_SIZE];
    ssize_t count = self->ends[from] < 0 ? 0 : read(self->ends[from], bytes, sizeof bytes);
    if (count > 0)
        text_append(into, bytes, (size_t)count);
    else if (count == 0 || (errno != EAGAIN && errno != EINTR))
        close_end(&self->ends[from]);
}

static void take_errors(child *self)
{
    text *kept = &self->last_words;
    size_t before = kept->size;
    take(self, STREAM_ERRORS, kept);
    if (kept->size == before)
        return;
    self->error_bytes += kept->size - before;
    relay(self, kept->bytes + before);
    if (kept->size > LAST_WORDS_SIZE) {
        memmove(kept->bytes, kept->bytes + kept->size - LAST_WORDS_SIZE, LAST_WORDS_SIZE + 1);
        kept->size = LAST_WORDS_SIZE;
    }
}

/* Returns how much it took. */
static size_t give(child *self, const char *bytes, size_t size)
{
    struct sigaction ignore = {.sa_handler = SIG_IGN}, before;
    sigaction(SIGPIPE, &ignore, &before);
    ssize_t count = write(self->ends[STREAM_IN], bytes, size);
    if (count < 0 && errno != EAGAIN && errno != EINTR)
        close_end(&self->ends[STREAM_IN]);
    sigaction(SIGPIPE, &before, NULL);
    return count > 0 ? (size_t)count : 0;
}

/* Takes in whatever comes within a moment. False if nothing stirred. */
static bool listen_briefly(child *self, bool has_more_to_say, int milliseconds)
{
    struct pollfd streams[] = {{has_more_to_say ? self->ends[STREAM_IN] : -1, POLLOUT, 0},
                               {self->ends[STREAM_OUT], POLLIN, 0},
                               {self->ends[STREAM_ERRORS], POLLIN, 0}};
    int ready = poll(streams, COUNT_OF(streams), milliseconds);
    if (streams[STREAM_OUT].revents)
        take(self, STREAM_OUT, &self->unread);
    if (streams[STREAM_ERRORS].revents)
        take_errors(self);
    return ready != 0;
}

static void cut_answer(child *self, size_t size, text *answer)
{
    text *unread = &self->unread;
    answer->size = 0;
    text_append(answer, text_string(unread), size);
    size += size < unread->size;
    unread->size -= size;
    if (size)
        memmove(unread->bytes, unread->bytes + size, unread->size + 1);
}

static child_outcome await_line(child *self, const text *lines, double patience, size_t *length)
{
    double deadline = clock_seconds() + patience;
    for (size_t sent = 0;;) {
        bool has_more = sent < lines->size && self->ends[STREAM_IN] >= 0;
        size_t taken = has_more ? give(self, lines->bytes + sent, lines->size - sent) : 0;
        sent += taken;
        deadline = taken ? clock_seconds() + patience : deadline;

        const char *start = text_string(&self->unread);
        const char *end = memchr(start + *length, '\n', self->unread.size - *length);
        *length = end ? (size_t)(end - start) : self->unread.size;
        if (end)
            return CHILD_ANSWERED;
        if (self->unread.size > CHILD_OUTPUT_LIMIT || self->error_bytes > CHILD_OUTPUT_LIMIT)
            return CHILD_FLOODED;
        bool is_closing = self->ends[STREAM_OUT] < 0;
        if (!listen_briefly(self, sent < lines->size, is_closing ? 1 : LOOK_MILLISECONDS) &&
            has_ended(self))
            return CHILD_ENDED;
        if (clock_seconds() > deadline)
            return has_ended(self) ? CHILD_ENDED : CHILD_HUNG;
    }
}

child_outcome child_exchange(child *self, const text *lines, double patience, text *answer)
{
    self->last_words.size = self->error_bytes = 0;
    size_t length = 0;
    child_outcome outcome = await_line(self, lines, patience, &length);
    cut_answer(self, length, answer);
    return outcome;
}

char *child_describe_end(const child *self)
{
    enum { SHELL_SIGNAL_BASE = 128, SIGNAL_LIMIT = 64 };
    if (WIFSIGNALED(self->wait_status))
        return text_format("signal %d", WTERMSIG(self->wait_status));
    int status = WEXITSTATUS(self->wait_status);
    return status > SHELL_SIGNAL_BASE && status <= SHELL_SIGNAL_BASE + SIGNAL_LIMIT
               ? text_format("signal %d", status - SHELL_SIGNAL_BASE)
               : text_format("exit status %d", status);
}

const char *child_last_words(const child *self)
{
    return self->last_words.size ? self->last_words.bytes : "";
}

static void reap(pid_t process)
{
    while (waitpid(process, NULL, 0) < 0 && errno == EINTR)
        continue;
}

static bool end_group(child *self, double grace_seconds)
{
    close_end(&self->ends[STREAM_IN]);
    for (double deadline = clock_seconds() + grace_seconds;
         !has_ended(self) && clock_seconds() < deadline; self->unread.size = 0)
        listen_briefly(self, false, 1);
    bool by_itself = self->has_ended;
    if (self->guard > 0) {
        kill(-self->guard, SIGKILL);
        reap(self->guard);
    }
    if (!by_itself) {
        kill(self->process, SIGKILL); /* it may have left the group */
        reap(self->process);
    }
    return by_itself;
}

bool child_stop(child *self, double grace_seconds)
{
    if (!self)
        return true;
    bool by_itself = !child_is_ours(self) || end_group(self, grace_seconds);
    for (stream each = 0; each < STREAM_COUNT; each++)
        close_end(&self->ends[each]);
    free(self->unread.bytes);
    free(self->last_words.bytes);
    free(self);
    return by_itself;
}
