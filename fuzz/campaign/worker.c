#include "fuzz/campaign/worker.h"

#include "fuzz/case/body.h"
#include "fuzz/case/examine.h"
#include "fuzz/case/layout.h"
#include "fuzz/case/next.h"
#include "fuzz/libfuzzer.h"
#include "replay/base/clock.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    RUNS_BETWEEN_LOOKS = 8, /* at the clock and the parent */
    HANG_SECONDS = 20,
    LARGE_HANG_SECONDS = 300, /* a wide field of odd blocks can take a minute */
    BACKLOG_LIMIT =
        26 /* suspects of all workers that wait for the parent, which may be shrinking */
};

/* libFuzzer's callbacks take no pointer of ours. */
static struct {
    worker_job job;
    simulator *sim;
    sightings seen;
    uint64_t backlog;
    double cpu_inherited; /* seconds, from the workers that have died in its place */
    bool is_at_large_case;
} worker;

/* With no clock to race, there is no point in running on while the parent confirms a suspect that
 * would end the campaign. */
static void send_suspect(const suspect *sent)
{
    const campaign *plan = worker.job.plan;
    bool may_be_last = plan->until >> sent->symptom.kind & 1 && plan->seconds == 0;
    uint64_t allowed = may_be_last ? 0 : BACKLOG_LIMIT / plan->jobs;
    worker_send(sent, sizeof *sent);
    for (worker.backlog++; worker.backlog > allowed; worker.backlog--)
        worker_receive(&(char){0}, 1);
    if (may_be_last && worker.job.status->stop)
        worker_exit();
}

static bool is_out_of_time(const worker_job *job)
{
    double allowed = job->plan->cpu_seconds;
    if (allowed > 0)
        job->status->cpu_seconds = worker.cpu_inherited + (double)clock() / CLOCKS_PER_SEC;
    return clock_seconds() >= job->deadline || (allowed > 0 && job->status->cpu_seconds >= allowed);
}

static void examine_current(void)
{
    const worker_job *job = &worker.job;
    worker_status *status = job->status;
    bool is_large = layout_plan_of(job->plan->subject, &status->current) != PLAN_NONE;
    bool was_large = worker.is_at_large_case;
    worker.is_at_large_case = is_large;
    if (status->runs % RUNS_BETWEEN_LOOKS == 0 || is_large || was_large ||
        subject_is_outside(job->plan->subject)) {
        if (status->stop || is_out_of_time(job))
            worker_exit();
        worker_limit_time(is_large ? LARGE_HANG_SECONDS : HANG_SECONDS);
    }
    uint64_t run = ++status->runs;
    verdict symptom;
    problem why;
    if (!case_examine(worker.sim, job->plan->subject, &status->current, &symptom, &status->judged,
                      &why) &&
        !status->error.text[0])
        problem_set(&status->error, "run %" PRIu64 " could not be judged: %s", run, why.text);
    if (symptom.kind != FINDING_CRASH)
        recent_add(&status->recent, run, &status->current);
    if (symptom.kind && sightings_note(&worker.seen, &symptom, worker.sim->world,
                                       case_body(job->plan->subject, &status->current)))
        send_suspect(&(suspect){symptom, status->current, run});
}

static int examine_bytes(const uint8_t *bytes, size_t size)
{
    case_decode(worker.job.plan->subject->kind, bytes, size, &worker.job.status->current);
    examine_current();
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    return case_mutate_bytes(worker.job.plan->subject, seed, bytes, size, capacity);
}

static void fuzz_blindly(void)
{
    nav_random random = {worker.job.seed};
    for (uint64_t run = 0; run < worker.job.runs; run++) {
        case_next(worker.job.plan->subject, &random, NULL, &worker.job.status->current);
        examine_current();
    }
}

static void fuzz_with_feedback(void)
{
    /* The parent deals with signals, crashes and hangs, so libFuzzer is to leave them alone. */
    static const char *const fixed[] = {
        "wayproof-fuzz",   "-handle_segv=0",
        "-handle_bus=0",   "-handle_abrt=0",
        "-handle_ill=0",   "-handle_fpe=0",
        "-handle_int=0",   "-handle_term=0",
        "-timeout=0",      "-verbosity=0",
        "-mutate_depth=1", "-entropic=0", /* its bookkeeping costs a fifth of a run */
        "-detect_leaks=0", "-exact_artifact_path=/dev/null"};
    const worker_job *job = &worker.job;
    LIST(char *) words = {0};
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        *LIST_ADD(&words) = copy_text(fixed[i]);
    /* How often an edge ran says only that a case is large, and would fill the corpus with those.
     */
    *LIST_ADD(&words) = copy_text("-use_counters=0");
    *LIST_ADD(&words) = text_format("-max_len=%d", CASE_BYTE_LIMIT);
    *LIST_ADD(&words) = text_format("-reload=%d", job->plan->jobs > 1);
    /* To libFuzzer, a seed of 0 means the clock. */
    *LIST_ADD(&words) = text_format("-seed=%" PRIu64, job->seed % (INT_MAX - 1) + 1);
    if (job->runs != UINT64_MAX)
        *LIST_ADD(&words) = text_format("-runs=%" PRIu64, job->runs);
    if (job->plan->corpus)
        *LIST_ADD(&words) = must(realpath(job->plan->corpus, NULL));
    int count = (int)words.count;
    *LIST_ADD(&words) = NULL;

    /* libFuzzer's own chatter is of use only to those who work on the fuzzer. */
    if (!getenv("WAYPROOF_FUZZ_LOG") && !freopen("/dev/null", "w", stderr))
        return;
    LLVMFuzzerRunDriver(&count, &words.items, examine_bytes);
}

void fuzz_worker(void *job)
{
    worker.job = *(const worker_job *)job;
    worker.sim = simulator_create();
    worker.cpu_inherited = worker.job.status->cpu_seconds;
    if (worker.job.plan->blind)
        fuzz_blindly();
    else
        fuzz_with_feedback();
}
