#include "fuzz/campaign/campaign.h"

#include "fuzz/campaign/worker.h"
#include "fuzz/case/examine.h"
#include "replay/base/clock.h"

#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    POLL_MILLISECONDS = 20,
    RESTART_LIMIT = 64 /* of each worker */
};

typedef struct {
    const campaign *plan;
    finding_set *findings;
    process *workers[WORKER_LIMIT]; /* one that has finished stays until its suspects are taken */
    int restarts[WORKER_LIMIT];
    worker_status *statuses;
    size_t turn; /* the worker whose suspect was taken last */
    double began, deadline;
    bool must_end; /* it has what `until` asks for, or could not start its workers */
} progress;

/* Zeroed, or NULL. */
static void *share_memory(size_t size)
{
    int zeros = open("/dev/zero", O_RDWR);
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, zeros, 0);
    close(zeros);
    return memory == MAP_FAILED ? NULL : memory;
}

/* The runs that a worker has still to make. UINT64_MAX is no limit. */
static uint64_t runs_left(const progress *self, size_t index)
{
    const campaign *plan = self->plan;
    if (plan->runs == UINT64_MAX)
        return UINT64_MAX;
    uint64_t share = plan->runs / plan->jobs + (index < plan->runs % plan->jobs);
    uint64_t made = self->statuses[index].runs;
    return made < share ? share - made : 0;
}

static bool start_worker(progress *self, size_t index, problem *why)
{
    nav_random seeds = {self->plan->seed};
    seeds.state =
        nav_random_next(&seeds) + index * (RESTART_LIMIT + 1) + (size_t)self->restarts[index];
    worker_job job = {self->plan, &self->statuses[index], nav_random_next(&seeds),
                      runs_left(self, index), self->deadline};
    self->workers[index] = process_start_worker(fuzz_worker, &job, why);
    return self->workers[index] != NULL;
}

static uint64_t runs_so_far(const progress *self)
{
    uint64_t runs = 0;
    for (size_t i = 0; i < self->plan->jobs; i++)
        runs += self->statuses[i].runs;
    return runs;
}

static bool is_closing(const progress *self)
{
    return process_was_interrupted() || self->must_end || self->findings->error.text[0] ||
           clock_seconds() >= self->deadline;
}

typedef struct {
    const progress *campaign;
    const recent_cases *recent;
    const suspect *last;
} history_query;

static void add_world(const progress *self, const fuzz_case *source, string_list *worlds)
{
    scenario world;
    text written = {0};
    if (!case_describe(self->findings->sim, self->plan->subject, source, &(verdict){0}, &world))
        return;
    scenario_write(&world, NULL, &written);
    *LIST_ADD(worlds) = written.bytes;
    scenario_free(&world);
}

/* Other trips in the suspect's own world came before its own, so that world is the last. */
static void recall_worlds(void *user, size_t most, string_list *earlier)
{
    const history_query *query = user;
    uint64_t last = query->last->run, first = last;
    fuzz_case source;
    while (last - first + 1 < most && recent_recall(query->recent, first - 1, &source))
        first--;
    for (uint64_t run = first; run < last; run++)
        if (recent_recall(query->recent, run, &source))
            add_world(query->campaign, &source, earlier);
    add_world(query->campaign, &query->last->source, earlier);
}

static void add_finding(progress *self, size_t index, const suspect *sent, bool killed_worker)
{
    finding_set *findings = self->findings;
    scenario shown;
    const verdict *about = killed_worker ? &(verdict){0} : &sent->symptom;
    if (!case_describe(findings->sim, self->plan->subject, &sent->source, about, &shown))
        shown = scenario_defaults(NAV_WORLD_BLOCKS);
    uint8_t bytes[CASE_BYTE_LIMIT];
    suspicion seen = {sent->symptom,
                      &shown,
                      sent->run,
                      {(char *)bytes, .size = case_encode(&sent->source, bytes)},
                      killed_worker,
                      recall_worlds,
                      &(history_query){self, &self->statuses[index].recent, sent}};
    const finding *entry = findings_add(findings, seen, is_closing(self));
    if (getenv("WAYPROOF_FUZZ_LOG"))
        fprintf(stderr, "run %" PRIu64 ": %s %s (%s) is %s\n", sent->run, sent->symptom.cause,
                sent->symptom.hazard, sent->symptom.move.name, entry ? entry->cause : "no finding");
    self->must_end |= entry && !entry->known && self->plan->until >> entry->verdict.kind & 1;
    scenario_free(&shown);
}

/* False if the worker has none waiting. */
static bool take_suspect(progress *self, size_t index)
{
    process *worker = self->workers[index];
    text message = {0};
    if (!worker || !process_take_message(worker, &message))
        return false;
    suspect sent;
    memcpy(&sent, message.bytes, sizeof sent);
    free(message.bytes);
    if (!self->must_end)
        add_finding(self, index, &sent, false);
    for (size_t i = 0; i < self->plan->jobs; i++)
        self->statuses[i].stop = is_closing(self);
    process_write(worker, "", 1);
    return true;
}

/* The workers take turns. False if none has one waiting. */
static bool take_next_suspect(progress *self)
{
    for (size_t asked = 0; asked < self->plan->jobs; asked++) {
        self->turn = (self->turn + 1) % self->plan->jobs;
        if (take_suspect(self, self->turn))
            return true;
    }
    return false;
}

/* Takes note of its crash, and starts another if there is work left. */
static void replace_worker(progress *self, size_t index)
{
    worker_status *status = &self->statuses[index];
    while (take_suspect(self, index))
        continue;
    process_end death = process_stop(self->workers[index], 0);
    self->workers[index] = NULL;
    status->judged.errors++;
    add_finding(self, index, &(suspect){verdict_of_death(death), status->current, status->runs},
                true);

    problem why;
    if (!is_closing(self) && runs_left(self, index) > 0 &&
        (++self->restarts[index] > RESTART_LIMIT || !start_worker(self, index, &why)))
        problem_set(&status->error, "a job gave up early, having died %d times",
                    self->restarts[index]);
}

static bool is_at_work(progress *self, size_t index)
{
    process *worker = self->workers[index];
    if (!worker || !process_has_ended(worker))
        return worker != NULL;
    if (!process_failed(worker->end))
        return false;
    replace_worker(self, index);
    return self->workers[index] != NULL;
}

static void show_progress(const progress *self)
{
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r%.0f s, %" PRIu64 " runs, %zu found", clock_seconds() - self->began,
                runs_so_far(self), self->findings->found.count);
}

static void await_workers(progress *self)
{
    for (bool any_at_work = true; any_at_work;) {
        bool took_one = take_next_suspect(self);
        for (size_t i = 0; i < self->plan->jobs; i++)
            self->statuses[i].stop = is_closing(self);
        process_poll(self->workers, self->plan->jobs, took_one ? 0 : POLL_MILLISECONDS);
        any_at_work = false;
        for (size_t i = 0; i < self->plan->jobs; i++)
            any_at_work |= is_at_work(self, i);
        show_progress(self);
    }
}

static campaign_tally add_up(const progress *self)
{
    campaign_tally sum = {.runs = runs_so_far(self),
                          .seconds = fmin(clock_seconds(), self->deadline) - self->began};
    for (size_t i = 0; i < self->plan->jobs; i++) {
        tally_add(&sum.judged, self->statuses[i].judged);
        if (!sum.error.text[0])
            sum.error = self->statuses[i].error;
    }
    return sum;
}

bool campaign_run(const campaign *plan, finding_set *findings, campaign_tally *tally, problem *why)
{
    progress self = {plan, findings, .began = clock_seconds()};
    self.deadline = plan->seconds > 0 ? self.began + plan->seconds : INFINITY;
    self.statuses = must(share_memory(plan->jobs * sizeof *self.statuses));
    process_catch_interrupts();
    bool started = true;
    for (size_t i = 0; i < plan->jobs && started; i++)
        started = start_worker(&self, i, why);
    self.must_end = !started;

    await_workers(&self);
    *tally = add_up(&self);
    while (take_next_suspect(&self))
        show_progress(&self);
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);

    for (size_t i = 0; i < plan->jobs; i++)
        process_stop(self.workers[i], 0);
    munmap(self.statuses, plan->jobs * sizeof *self.statuses);
    return started;
}
