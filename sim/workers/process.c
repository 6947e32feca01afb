#include "sim/workers/process.h"

#include "replay/base/clock.h"
#include "replay/base/file.h"
#include "replay/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum {
    READ_SIZE = 1 << 16,
    ERROR_TAIL_SIZE = 160,
    RELAY_LIMIT = 16 << 10 /* bytes of a command's stderr that are passed on to ours */
};

/* A command's guard leads its process group, and kills the group when its own input closes: that
 * is, when this process ends, in whatever way. */
static const char guard_script[] = "read -r _; kill -s KILL 0";

static process *all_children;
static FILE *from_parent, *to_parent; /* in a worker */
static bool catches_interrupts;
static volatile sig_atomic_t interruptions;

static void close_pipe(int *end)
{
    if (*end >= 0)
        close(*end);
    *end = -1;
}

static void close_pipes(int ends[PIPE_COUNT])
{
    for (pipe_role role = 0; role < PIPE_COUNT; role++)
        close_pipe(&ends[role]);
}

/* ---- Bytes in and out ------------------------------------------------------------------------ */

static void write_input(process *self)
{
    struct sigaction ignore = {.sa_handler = SIG_IGN}, before;
    sigaction(SIGPIPE, &ignore, &before);
    ssize_t count = write(self->pipes[PIPE_INPUT], self->input.bytes + self->input_taken,
                          self->input.size - self->input_taken);
    if (count >= 0)
        self->input_taken += (size_t)count;
    else if (errno != EAGAIN && errno != EINTR)
        close_pipe(&self->pipes[PIPE_INPUT]);
    sigaction(SIGPIPE, &before, NULL);
}

void process_write(process *self, const void *bytes, size_t size)
{
    self->input.size = self->input_taken = self->error_tail.size = self->error_bytes = 0;
    text_append(&self->input, bytes, size);
    write_input(self);
}

/* Appends what is waiting, and closes the pipe at its end. */
static void read_pipe(int *end, text *into)
{
    char bytes[READ_SIZE];
    ssize_t count = read(*end, bytes, sizeof bytes);
    if (count > 0)
        text_append(into, bytes, (size_t)count);
    else if (count == 0 || (errno != EAGAIN && errno != EINTR))
        close_pipe(end);
}

static void drop_front(text *from, size_t size)
{
    from->size -= size;
    if (size > 0)
        memmove(from->bytes, from->bytes + size, from->size + 1);
}

static void relay(process *self, const char *words)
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
        fputs("\nwayproof: the rest of the adapter's log is not shown\n", stderr);
    free(lines);
    free(shown.bytes);
}

/* Returns the length of an end of `log` that may be the start of the secret, cut off by a read. */
static size_t blot_out(const char *secret, text *log)
{
    size_t length = strlen(secret);
    for (size_t at = 0; at < log->size; at++) {
        size_t left = log->size - at;
        if (log->bytes[at] != *secret ||
            memcmp(log->bytes + at, secret, left < length ? left : length) != 0)
            continue;
        if (left < length)
            return left;
        memset(log->bytes + at, '*', length);
    }
    return 0;
}

static void read_errors(process *self)
{
    text *tail = &self->error_tail;
    text *fresh = &self->unsettled;
    read_pipe(&self->pipes[PIPE_ERRORS], fresh);
    size_t held = self->secret ? blot_out(self->secret, fresh) : 0;
    size_t size = fresh->size - (self->pipes[PIPE_ERRORS] < 0 ? 0 : held), before = tail->size;
    if (size == 0)
        return;
    text_append(tail, fresh->bytes, size);
    drop_front(fresh, size);
    self->error_bytes += self->secret ? 0 : size;
    relay(self, tail->bytes + before);
    if (tail->size > ERROR_TAIL_SIZE)
        drop_front(tail, tail->size - ERROR_TAIL_SIZE);
}

bool process_poll(process *const *children, size_t count, int milliseconds)
{
    struct pollfd pipes[WORKER_LIMIT * PIPE_COUNT];
    process *owners[WORKER_LIMIT * PIPE_COUNT];
    nfds_t used = 0;
    for (size_t i = 0; i < count; i++) {
        process *each = children[i];
        for (pipe_role role = 0; each && role <= PIPE_ERRORS; role++) {
            if (each->pipes[role] < 0 ||
                (role == PIPE_INPUT && each->input_taken == each->input.size))
                continue;
            owners[used] = each;
            pipes[used++] =
                (struct pollfd){each->pipes[role], role == PIPE_INPUT ? POLLOUT : POLLIN, 0};
        }
        /* One that has closed its output is about to end, and no pipe will show when it does. */
        if (each && each->pipes[PIPE_OUTPUT] < 0 && !each->has_ended && milliseconds > 1)
            milliseconds = 1;
    }

    int ready = poll(pipes, used, milliseconds);
    for (nfds_t i = 0; i < used; i++) {
        process *each = owners[i];
        if (!pipes[i].revents)
            continue;
        if (pipes[i].fd == each->pipes[PIPE_INPUT])
            write_input(each);
        else if (pipes[i].fd == each->pipes[PIPE_OUTPUT])
            read_pipe(&each->pipes[PIPE_OUTPUT], &each->output);
        else
            read_errors(each);
    }
    return ready != 0;
}

void process_take(process *self, size_t size, size_t gap, text *taken)
{
    taken->size = 0;
    text_append(taken, self->output.bytes, size);
    drop_front(&self->output, size + gap);
}

/* A message is its size, and then its bytes. */
bool process_take_message(process *self, text *message)
{
    size_t size;
    if (self->output.size < sizeof size)
        return false;
    memcpy(&size, self->output.bytes, sizeof size);
    if (self->output.size - sizeof size < size)
        return false;
    drop_front(&self->output, sizeof size);
    process_take(self, size, 0, message);
    return true;
}

/* ---- Ending ---------------------------------------------------------------------------------- */

bool process_is_ours(const process *self)
{
    return self->parent == getpid();
}

bool process_has_ended(process *self)
{
    enum { SHELL_SIGNAL_BASE = 128, SIGNAL_LIMIT = 64 };
    int status = 0;
    if (self->has_ended || waitpid(self->id, &status, WNOHANG) == 0)
        return self->has_ended;
    self->has_ended = true;
    int code = WEXITSTATUS(status), shell_signal = code - SHELL_SIGNAL_BASE;
    if (WIFSIGNALED(status))
        self->end.signal = WTERMSIG(status);
    else if (self->guard && shell_signal > 0 && shell_signal <= SIGNAL_LIMIT)
        self->end.signal = shell_signal;
    else
        self->end.status = code;
    self->end.hung = !self->guard && self->end.signal == SIGPROF;
    while (!self->guard && process_poll(&self, 1, 0))
        continue;
    return true;
}

char *process_describe_end(process_end end)
{
    if (end.hung)
        return copy_text("hang");
    return end.signal ? text_format("signal %d", end.signal)
                      : text_format("exit status %d", end.status);
}

/* A negative `victims` is a process group. */
static void kill_and_reap(pid_t victims)
{
    kill(victims, SIGKILL);
    while (waitpid(abs(victims), NULL, 0) < 0 && errno == EINTR)
        continue;
}

static void end_child(process *self, double grace_seconds)
{
    if (self->secret && self->pipes[PIPE_INPUT] >= 0) /* its output is the same socket */
        shutdown(self->pipes[PIPE_INPUT], SHUT_WR);
    close_pipe(&self->pipes[PIPE_INPUT]);
    for (double deadline = clock_seconds() + grace_seconds;
         !process_has_ended(self) && clock_seconds() < deadline; self->output.size = 0)
        process_poll(&self, 1, 1);
    if (self->guard)
        kill_and_reap(-self->guard);
    self->end.was_killed = !self->has_ended;
    if (!self->has_ended)
        kill_and_reap(self->id); /* a command may have left the group */
}

process_end process_stop(process *self, double grace_seconds)
{
    if (!self)
        return (process_end){0};
    if (process_is_ours(self))
        end_child(self, grace_seconds);
    process **link = &all_children;
    while (*link != self)
        link = &(*link)->next;
    *link = self->next;

    process_end end = self->end;
    close_pipes(self->pipes);
    free(self->input.bytes);
    free(self->output.bytes);
    free(self->error_tail.bytes);
    free(self->unsettled.bytes);
    free(self->secret);
    free(self);
    return end;
}

static void stop_all(void)
{
    while (all_children)
        process_stop(all_children, PROCESS_GRACE_SECONDS);
}

/* ---- Starting -------------------------------------------------------------------------------- */

/* Adds a child that has its first `count` pipes, and no process yet. Returns 0 or an errno. */
static int add_child(process **added, pipe_role count, int theirs[PIPE_COUNT])
{
    static bool stops_at_exit;
    if (!stops_at_exit)
        stops_at_exit = atexit(stop_all) == 0;
    process *self = allocate(1, sizeof *self);
    *self = (process){.next = all_children, .parent = getpid(), .pipes = {-1, -1, -1, -1}};
    all_children = *added = self;
    for (pipe_role role = 0; role < count; role++) {
        int ends[2];
        if (pipe(ends) != 0)
            return errno;
        bool we_write = role == PIPE_INPUT || role == PIPE_GUARD;
        self->pipes[role] = ends[we_write];
        theirs[role] = ends[!we_write];
        fcntl(self->pipes[role], F_SETFL, O_NONBLOCK);
        fcntl(self->pipes[role], F_SETFD, FD_CLOEXEC);
        fcntl(theirs[role], F_SETFD, FD_CLOEXEC);
    }
    return 0;
}

static process *finish_start(process *self, int theirs[PIPE_COUNT], int error, const char *noun,
                             problem *why)
{
    close_pipes(theirs);
    if (!error)
        return self;
    problem_set(why, "cannot start a %s: %s", noun, strerror(error));
    self->has_ended = true;
    process_stop(self, 0);
    return NULL;
}

/* Returns 0 or an errno. A stream of -1 is /dev/null, and a group of 0 a new one. */
static int spawn_shell(const char *script, const int streams[3], char *const *environment,
                       pid_t group, pid_t *id)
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
    int error = posix_spawn(id, "/bin/sh", &actions, &attributes, words, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static process *start_guarded(const char *command, char *const *environment, bool only_logs,
                              problem *why)
{
    process *self;
    int theirs[PIPE_COUNT] = {-1, -1, -1, -1};
    int error = add_child(&self, PIPE_COUNT, theirs);
    const int guard_streams[] = {theirs[PIPE_GUARD], -1, -1};
    const int log_streams[] = {-1, theirs[PIPE_ERRORS], theirs[PIPE_ERRORS]};
    if (!error)
        error = spawn_shell(guard_script, guard_streams, environ, 0, &self->guard);
    if (!error)
        error = spawn_shell(command, only_logs ? log_streams : theirs, environment, self->guard,
                            &self->id);
    return finish_start(self, theirs, error, "process", why);
}

process *process_start_command(const char *command, problem *why)
{
    return start_guarded(command, environ, false, why);
}

static bool is_among(const char *variable, char *const *variables)
{
    while (*variables && strncmp(variable, *variables, strcspn(*variables, "=") + 1) != 0)
        variables++;
    return *variables != NULL;
}

process *process_start_logged(const char *command, char *const *variables, const char *secret,
                              problem *why)
{
    LIST(char *) environment = {0};
    for (char **each = environ; *each; each++)
        if (!is_among(*each, variables))
            *LIST_ADD(&environment) = *each;
    do
        *LIST_ADD(&environment) = *variables;
    while (*variables++);
    process *self = start_guarded(command, environment.items, true, why);
    free(environment.items);
    if (self) {
        self->secret = copy_text(secret);
        close_pipe(&self->pipes[PIPE_INPUT]);
        close_pipe(&self->pipes[PIPE_OUTPUT]);
    }
    return self;
}

void process_attach(process *self, int socket)
{
    self->pipes[PIPE_INPUT] = socket;
    self->pipes[PIPE_OUTPUT] = fcntl(socket, F_DUPFD_CLOEXEC, 0);
}

static void become_worker(pid_t parent, const int ends[PIPE_COUNT])
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(EXIT_FAILURE);
    if (catches_interrupts) {
        signal(SIGINT, SIG_IGN);
        signal(SIGTERM, SIG_IGN);
    }
    /* Children end when their input closes, so only the parent may hold that open. */
    for (process *each = all_children; each; each = each->next)
        close_pipes(each->pipes);
    from_parent = must(fdopen(ends[PIPE_INPUT], "r"));
    to_parent = must(fdopen(ends[PIPE_OUTPUT], "w"));
}

process *process_start_worker(worker_function *work, void *user, problem *why)
{
    process *self;
    int theirs[PIPE_COUNT] = {-1, -1, -1, -1};
    int error = add_child(&self, PIPE_OUTPUT + 1, theirs);
    fflush(NULL);
    if (!error && (self->id = fork()) < 0)
        error = errno;
    if (!error && self->id == 0) {
        become_worker(self->parent, theirs);
        work(user);
        worker_exit();
    }
    return finish_start(self, theirs, error, "worker", why);
}

process_end process_run_worker(worker_function *work, void *user, text *reply)
{
    problem why;
    process *self = must(process_start_worker(work, user, &why));
    while (!process_has_ended(self))
        process_poll(&self, 1, 1000);
    if (reply)
        process_take_message(self, reply);
    return process_stop(self, 0);
}

char *program_path(const char *program)
{
    char *self = realpath("/proc/self/exe", NULL);
    char *path = self ? path_beside(self, program) : NULL;
    if (!path || access(path, F_OK) != 0) {
        free(path);
        path = copy_text(program);
    }
    free(self);
    return path;
}

static void note_interrupt(int number)
{
    (void)number;
    interruptions++;
}

void process_catch_interrupts(void)
{
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    catches_interrupts = true;
}

int process_interruptions(void)
{
    return interruptions;
}

/* ---- In a worker ----------------------------------------------------------------------------- */

void worker_send(const void *bytes, size_t size)
{
    if (!to_parent)
        return;
    fwrite(&size, sizeof size, 1, to_parent);
    fwrite(bytes, 1, size, to_parent);
    fflush(to_parent);
}

void worker_receive(void *bytes, size_t size)
{
    if (fread(bytes, size, 1, from_parent) != 1)
        worker_exit();
}

void worker_limit_time(int seconds)
{
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {.tv_sec = seconds}}, NULL);
}

void worker_exit(void)
{
    stop_all();
    _exit(EXIT_SUCCESS);
}
