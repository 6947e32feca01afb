#include "sim/cli/workers.h"

#include "replay/base/clock.h"
#include "sim/outside/pathfinder.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* How far the workers may get ahead of a slow task, whose result is the next to be merged. */
enum { WINDOW = 4096 };

/* How often the watchdog looks at the workers. */
enum { WATCH_MILLISECONDS = 50 };

typedef struct {
    pid_t process; /* 0 while there is none */
    int channel;
    bool busy;
    size_t task;
    double spent; /* real seconds, on that task */
} worker;

typedef struct {
    bool done;
    text result;
    char *crash;
} finished_task;

typedef struct {
    const batch *tasks;
    worker workers[WORKER_LIMIT];
    size_t worker_count;
    finished_task finished[WINDOW];
    size_t next_to_start, next_to_merge;
} pool;

static bool send_all(int channel, const void *bytes, size_t size)
{
    for (const char *at = bytes; size > 0;) {
        ssize_t sent = send(channel, at, size, MSG_NOSIGNAL);
        if (sent < 0 && errno == EINTR)
            continue;
        if (sent < 0)
            return false;
        at += sent;
        size -= (size_t)sent;
    }
    return true;
}

static bool receive_all(int channel, void *bytes, size_t size)
{
    for (char *at = bytes; size > 0;) {
        ssize_t received = read(channel, at, size);
        if (received < 0 && errno == EINTR)
            continue;
        if (received <= 0)
            return false;
        at += received;
        size -= (size_t)received;
    }
    return true;
}

/* In a worker, its channel. It sends this in the place of a result's size to ask for more time. */
static int own_channel = -1;
static const size_t STILL_AT_WORK = SIZE_MAX;

void workers_renew_timeout(void)
{
    if (own_channel >= 0)
        send_all(own_channel, &STILL_AT_WORK, sizeof STILL_AT_WORK);
}

static _Noreturn void serve(const batch *tasks, int channel)
{
    own_channel = channel;
    size_t task;
    bool connected = true;
    while (connected && receive_all(channel, &task, sizeof task)) {
        text result = {0};
        tasks->work(tasks->user, task, &result);
        connected = send_all(channel, &result.size, sizeof result.size) &&
                    send_all(channel, result.bytes, result.size);
        free(result.bytes);
    }
    pathfinders_stop_all();
    _exit(0);
}

static bool start_worker(pool *team, worker *hired, problem *why)
{
    int ends[2];
    /* A program that a task starts must not keep the channel open past its worker's death. */
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return FAIL(why, "cannot start a worker: %s", strerror(errno));
    fflush(NULL);
    pid_t process = fork();
    if (process == 0) {
        /* A worker ends when its channel closes, so no other may hold that open. */
        for (size_t i = 0; i < team->worker_count; i++)
            if (team->workers[i].process)
                close(team->workers[i].channel);
        close(ends[0]);
        prctl(PR_SET_PDEATHSIG, SIGKILL); /* one that hangs would not notice */
        serve(team->tasks, ends[1]);
    }
    if (process < 0) {
        problem_set(why, "cannot start a worker: %s", strerror(errno));
        close(ends[0]);
    } else {
        *hired = (worker){.process = process, .channel = ends[0]};
    }
    close(ends[1]);
    return process > 0;
}

/* Returns its wait status. */
static int end_worker(worker *leaving)
{
    int status = 0;
    close(leaving->channel);
    while (waitpid(leaving->process, &status, 0) < 0 && errno == EINTR)
        continue;
    *leaving = (worker){0};
    return status;
}

static bool hand_out_tasks(pool *team, problem *why)
{
    for (size_t i = 0; i < team->worker_count; i++) {
        worker *each = &team->workers[i];
        if (each->busy || team->next_to_start == team->tasks->task_count ||
            team->next_to_start - team->next_to_merge == WINDOW)
            continue;
        if (!each->process && !start_worker(team, each, why))
            return false;
        each->busy = true;
        each->spent = 0;
        each->task = team->next_to_start++;
        /* If the worker has died, that shows when its result is collected. */
        send_all(each->channel, &each->task, sizeof each->task);
    }
    return true;
}

static void collect_result(pool *team, worker *from)
{
    size_t size;
    bool has_size = receive_all(from->channel, &size, sizeof size);
    if (has_size && size == STILL_AT_WORK) {
        from->spent = 0;
        return;
    }
    finished_task *task = &team->finished[from->task % WINDOW];
    task->done = true;
    from->busy = false;
    if (has_size) {
        task->result = (text){allocate(size + 1, 1), size, size + 1};
        if (receive_all(from->channel, task->result.bytes, size))
            return;
    }
    int status = end_worker(from);
    task->crash = WIFSIGNALED(status)
                      ? text_format("its process crashed (%s)", strsignal(WTERMSIG(status)))
                      : text_format("its process ended with status %d", WEXITSTATUS(status));
}

static void abandon_task(pool *team, worker *hung)
{
    team->finished[hung->task % WINDOW] = (finished_task){
        .done = true,
        .crash = text_format("it had not ended after %g real seconds; --timeout allows more",
                             team->tasks->timeout)};
    kill(hung->process, SIGKILL);
    end_worker(hung);
}

static void await_results(pool *team)
{
    struct pollfd channels[WORKER_LIMIT];
    for (size_t i = 0; i < team->worker_count; i++)
        channels[i] =
            (struct pollfd){team->workers[i].busy ? team->workers[i].channel : -1, POLLIN, 0};
    double timeout = team->tasks->timeout;
    double start = clock_seconds();
    poll(channels, team->worker_count, timeout > 0 ? WATCH_MILLISECONDS : -1);
    /* A much longer wait means that the whole job was suspended, which is no task's fault. */
    double waited = fmin(clock_seconds() - start, 1);
    for (size_t i = 0; i < team->worker_count; i++) {
        worker *each = &team->workers[i];
        each->spent += waited;
        if (channels[i].revents)
            collect_result(team, each);
        else if (each->busy && timeout > 0 && each->spent > timeout)
            abandon_task(team, each);
    }
}

static void release_task(finished_task *task)
{
    free(task->result.bytes);
    free(task->crash);
    *task = (finished_task){0};
}

static void merge_results(pool *team)
{
    for (;; team->next_to_merge++) {
        finished_task *task = &team->finished[team->next_to_merge % WINDOW];
        if (!task->done)
            return;
        team->tasks->merge(team->tasks->user, team->next_to_merge, &task->result, task->crash);
        release_task(task);
    }
}

size_t workers_for_jobs(uint64_t jobs)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    jobs = jobs ? jobs : (uint64_t)(cores > 0 ? cores : 1);
    return jobs < WORKER_LIMIT ? (size_t)jobs : WORKER_LIMIT;
}

void workers_run_here(const batch *tasks)
{
    for (size_t task = 0; task < tasks->task_count; task++) {
        text result = {0};
        tasks->work(tasks->user, task, &result);
        tasks->merge(tasks->user, task, &result, NULL);
        free(result.bytes);
    }
}

bool workers_run(const batch *tasks, problem *why)
{
    pool *team = allocate(1, sizeof *team);
    team->tasks = tasks;
    team->worker_count = workers_for_jobs(tasks->jobs);
    while (team->next_to_merge < tasks->task_count && hand_out_tasks(team, why)) {
        await_results(team);
        merge_results(team);
    }
    bool complete = team->next_to_merge == tasks->task_count;
    for (size_t i = 0; i < team->worker_count; i++)
        if (team->workers[i].process)
            end_worker(&team->workers[i]);
    for (size_t i = 0; i < WINDOW; i++)
        release_task(&team->finished[i]);
    free(team);
    return complete;
}

void result_put_string(text *result, const char *string)
{
    text_append(result, string, strlen(string) + 1);
}

const char *result_take_string(const char **cursor)
{
    const char *string = *cursor;
    *cursor += strlen(string) + 1;
    return string;
}

void result_take(const char **cursor, void *value, size_t size)
{
    memcpy(value, *cursor, size);
    *cursor += size;
}
