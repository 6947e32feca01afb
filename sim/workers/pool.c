#include "sim/workers/pool.h"

#include "replay/base/clock.h"
#include "replay/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    WINDOW = 4096, /* how far the workers may get ahead of a slow task, which is next to merge */
    POLL_MILLISECONDS = 50
};

typedef struct {
    bool busy;
    size_t task;
    double spent; /* real seconds, on that task */
} assignment;

typedef struct {
    bool done;
    text result;
    char *crash;
} finished_task;

typedef struct {
    batch tasks;
    size_t worker_count;
    process *workers[WORKER_LIMIT]; /* each is NULL until it is needed, and after a crash */
    assignment assignments[WORKER_LIMIT];
    finished_task finished[WINDOW];
    size_t next_to_start, next_to_merge;
} pool;

/* A result is sent with its NUL, so that an empty message can ask for more time. */
static void serve(void *user)
{
    const batch *tasks = user;
    for (;;) {
        size_t task;
        text result = {0};
        worker_receive(&task, sizeof task);
        tasks->work(tasks->user, task, &result);
        worker_send(text_string(&result), result.size + 1);
        free(result.bytes);
    }
}

void workers_renew_timeout(void)
{
    worker_send("", 0);
}

static bool hand_out_tasks(pool *self, problem *why)
{
    for (size_t i = 0; i < self->worker_count; i++) {
        assignment *given = &self->assignments[i];
        if (given->busy || self->next_to_start == self->tasks.task_count ||
            self->next_to_start - self->next_to_merge == WINDOW)
            continue;
        if (!self->workers[i] &&
            !(self->workers[i] = process_start_worker(serve, &self->tasks, why)))
            return false;
        *given = (assignment){.busy = true, .task = self->next_to_start++};
        process_write(self->workers[i], &given->task, sizeof given->task);
    }
    return true;
}

static char *describe_crash(const pool *self, process_end end)
{
    if (end.was_killed)
        return text_format("it had not ended after %g real seconds; --timeout allows more",
                           self->tasks.timeout);
    return end.signal ? text_format("its process crashed (%s)", strsignal(end.signal))
                      : text_format("its process ended with status %d", end.status);
}

static void collect_result(pool *self, process **worker, assignment *given)
{
    finished_task *task = &self->finished[given->task % WINDOW];
    bool has_ended = process_has_ended(*worker);
    while (!task->done && process_take_message(*worker, &task->result)) {
        given->spent = 0;
        task->done = task->result.size > 0;
    }
    if (task->done) {
        task->result.size--;
    } else if (has_ended || (self->tasks.timeout > 0 && given->spent > self->tasks.timeout)) {
        task->crash = describe_crash(self, process_stop(*worker, 0));
        task->done = true;
        *worker = NULL;
    }
    given->busy = !task->done;
}

static void await_results(pool *self)
{
    double start = clock_seconds();
    process_poll(self->workers, self->worker_count, POLL_MILLISECONDS);
    /* A much longer wait means that the whole job was suspended, which is no task's fault. */
    double waited = fmin(clock_seconds() - start, 1);
    for (size_t i = 0; i < self->worker_count; i++) {
        self->assignments[i].spent += waited;
        if (self->assignments[i].busy)
            collect_result(self, &self->workers[i], &self->assignments[i]);
    }
}

static void release_task(finished_task *task)
{
    free(task->result.bytes);
    free(task->crash);
    *task = (finished_task){0};
}

static void merge_results(pool *self)
{
    for (;; self->next_to_merge++) {
        finished_task *task = &self->finished[self->next_to_merge % WINDOW];
        if (!task->done)
            return;
        self->tasks.merge(self->tasks.user, self->next_to_merge, &task->result, task->crash);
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
    pool *self = allocate(1, sizeof *self);
    self->tasks = *tasks;
    self->worker_count = workers_for_jobs(tasks->jobs);
    int interruptions = process_interruptions();
    while (self->next_to_merge < tasks->task_count &&
           (process_interruptions() == interruptions || FAIL(why, "it was interrupted")) &&
           hand_out_tasks(self, why)) {
        await_results(self);
        merge_results(self);
    }

    bool complete = self->next_to_merge == tasks->task_count;
    for (size_t i = 0; i < self->worker_count; i++)
        process_stop(self->workers[i], self->assignments[i].busy ? 0 : INFINITY);
    for (size_t i = 0; i < WINDOW; i++)
        release_task(&self->finished[i]);
    free(self);
    return complete;
}
