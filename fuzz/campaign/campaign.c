#include "fuzz/campaign/campaign.h"

#include "fuzz/campaign/worker.h"
#include "replay/base/clock.h"
#include "sim/cli/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    POLL_MILLISECONDS = 20,
    RESTART_LIMIT = 64 /* of each worker */
};

typedef struct {
    pid_t process; /* 0 once it has ended */
    uint64_t share;
    int restarts;
} job;

typedef struct {
    const campaign *plan;
    finding_book *book;
    job *jobs;
    worker_post *posts;
    int suspects[2];
    double began, deadline;
    bool is_satisfied; /* it has what `until` asks for */
} progress;

static volatile sig_atomic_t interrupted;

static void note_interrupt(int number)
{
    interrupted = number;
}

bool campaign_was_interrupted(void)
{
    return interrupted != 0;
}

static void catch_interrupts(void)
{
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

/* Zeroed, or NULL. */
static void *share_memory(size_t size)
{
    int zeros = open("/dev/zero", O_RDWR);
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, zeros, 0);
    close(zeros);
    return memory == MAP_FAILED ? NULL : memory;
}

static bool start_worker(progress *self, size_t index)
{
    job *each = &self->jobs[index];
    nav_random seeds = {self->plan->seed};
    seeds.state = nav_random_next(&seeds) + index * (RESTART_LIMIT + 1) + (size_t)each->restarts;
    worker_orders orders = {self->plan,        &self->posts[index],
                            self->suspects[1], nav_random_next(&seeds),
                            each->share,       self->deadline};
    if (each->share != UINT64_MAX)
        orders.runs -= self->posts[index].runs;
    fflush(NULL);
    pid_t process = fork();
    if (process == 0) {
        close(self->suspects[0]);
        worker_main(orders);
    }
    each->process = process > 0 ? process : 0;
    return process > 0;
}

static uint64_t runs_so_far(const progress *self)
{
    uint64_t runs = 0;
    for (size_t i = 0; i < self->plan->jobs; i++)
        runs += self->posts[i].runs;
    return runs;
}

static bool is_closing(const progress *self)
{
    return interrupted || self->is_satisfied || self->book->error.text[0] ||
           clock_seconds() >= self->deadline;
}

static void take_note(progress *self, const finding *filed)
{
    if (filed && !filed->known && self->plan->until >> filed->verdict.kind & 1)
        self->is_satisfied = true;
}

/* False if none came in time. */
static bool take_suspect(progress *self, int patience)
{
    suspect sent;
    if (poll(&(struct pollfd){.fd = self->suspects[0], .events = POLLIN}, 1, patience) <= 0 ||
        read(self->suspects[0], &sent, sizeof sent) != (ssize_t)sizeof sent)
        return false;
    if (!self->is_satisfied)
        take_note(self, book_file_suspect(self->book, &sent, is_closing(self)));
    return true;
}

static bool is_at_work(progress *self, size_t index)
{
    job *each = &self->jobs[index];
    worker_post *post = &self->posts[index];
    int status;
    if (!each->process || waitpid(each->process, &status, WNOHANG) != each->process)
        return each->process != 0;
    each->process = 0;
    if (status == 0)
        return false;
    post->judged.errors++;
    take_note(self, book_file_crash(self->book, &post->current, post->runs, status));
    if (is_closing(self) || post->runs >= each->share)
        return false;
    if (++each->restarts <= RESTART_LIMIT && start_worker(self, index))
        return true;
    problem_set(&post->error, "a job gave up early, having died %d times", each->restarts);
    return false;
}

static void show_progress(const progress *self)
{
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r%.0f s, %" PRIu64 " runs, %zu found", clock_seconds() - self->began,
                runs_so_far(self), self->book->findings.count);
}

static void supervise(progress *self, bool is_doomed, campaign_tally *tally)
{
    for (bool any_at_work = true; any_at_work;) {
        take_suspect(self, POLL_MILLISECONDS);
        any_at_work = false;
        for (size_t i = 0; i < self->plan->jobs; i++) {
            self->posts[i].stop = is_doomed || is_closing(self);
            any_at_work |= is_at_work(self, i);
        }
        show_progress(self);
    }
    *tally = (campaign_tally){.runs = runs_so_far(self),
                              .seconds = fmin(clock_seconds(), self->deadline) - self->began};
    for (size_t i = 0; i < self->plan->jobs; i++) {
        tally_add(&tally->judged, self->posts[i].judged);
        if (!tally->error.text[0])
            tally->error = self->posts[i].error;
    }
    while (take_suspect(self, 0))
        show_progress(self);
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
}

bool campaign_run(const campaign *plan, finding_book *book, campaign_tally *tally, problem *why)
{
    progress self = {plan, book, .began = clock_seconds()};
    self.deadline = plan->seconds > 0 ? self.began + plan->seconds : INFINITY;
    if (pipe(self.suspects) != 0)
        return FAIL(why, "cannot start a worker: %s", strerror(errno));
    self.posts = must(share_memory(plan->jobs * sizeof *self.posts));
    self.jobs = allocate(plan->jobs, sizeof *self.jobs);
    catch_interrupts();

    bool started = true;
    for (size_t i = 0; i < plan->jobs && started; i++) {
        self.jobs[i].share = plan->runs == UINT64_MAX
                                 ? UINT64_MAX
                                 : plan->runs / plan->jobs + (i < plan->runs % plan->jobs);
        started = start_worker(&self, i) || FAIL(why, "cannot start a worker: %s", strerror(errno));
    }
    supervise(&self, !started, tally);

    close(self.suspects[0]);
    close(self.suspects[1]);
    munmap(self.posts, plan->jobs * sizeof *self.posts);
    free(self.jobs);
    return started;
}
