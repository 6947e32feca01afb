#include "fuzz/campaign/worker.h"

#include "fuzz/campaign/isolate.h"
#include "fuzz/case/examine.h"
#include "fuzz/case/mutate.h"
#include "fuzz/libfuzzer.h"
#include "replay/base/clock.h"
#include "sim/outside/pathfinder.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    RUNS_BETWEEN_LOOKS = 8, /* at the clock and the parent */
    HANG_SECONDS = 10,
    EAGER_SIGHTINGS = 8 /* of one symptom: all are sent, and after them ever fewer */
};

_Static_assert(sizeof(suspect) <= PIPE_BUF, "the writes of two workers must not interleave");

/* libFuzzer's callbacks take no pointer of ours. */
static struct {
    worker_orders orders;
    pid_t parent;
    stage *stage;
    sighting_list sightings;
} worker;

static _Noreturn void leave(void)
{
    pathfinders_stop_all();
    _exit(0);
}

static bool is_news(const verdict *symptom)
{
    uint64_t count = ++sighting_of(&worker.sightings, symptom)->count;
    return count <= EAGER_SIGHTINGS || (count & (count - 1)) == 0;
}

static void examine_current(void)
{
    const worker_orders *orders = &worker.orders;
    worker_post *post = orders->post;
    if (post->runs % RUNS_BETWEEN_LOOKS == 0 || subject_is_outside(orders->plan->subject)) {
        if (post->stop || clock_seconds() >= orders->deadline || getppid() != worker.parent)
            leave();
        limit_processor_time(HANG_SECONDS);
    }
    uint64_t run = ++post->runs;
    verdict symptom;
    problem why;
    if (!case_examine(worker.stage, orders->plan->subject, &post->current, &symptom, &post->judged,
                      &why) &&
        !post->error.text[0])
        problem_set(&post->error, "run %" PRIu64 " could not be judged: %s", run, why.text);
    if (symptom.kind && is_news(&symptom)) {
        suspect sent = {symptom, post->current, run};
        if (write(orders->suspects, &sent, sizeof sent) < 0)
            leave();
    }
}

static int examine_bytes(const uint8_t *bytes, size_t size)
{
    case_decode(worker.orders.plan->subject->kind, bytes, size, &worker.orders.post->current);
    examine_current();
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    return case_mutate_bytes(worker.orders.plan->subject, seed, bytes, size, capacity);
}

static void fuzz_blindly(void)
{
    nav_random random = {worker.orders.seed};
    for (uint64_t run = 0; run < worker.orders.runs; run++) {
        case_generate(worker.orders.plan->subject, &random, &worker.orders.post->current);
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
        "-mutate_depth=3", "-entropic=0", /* its bookkeeping costs a fifth of a run */
        "-detect_leaks=0", "-exact_artifact_path=/dev/null"};
    const worker_orders *orders = &worker.orders;
    LIST(char *) words = {0};
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        *LIST_ADD(&words) = copy_text(fixed[i]);
    *LIST_ADD(&words) = text_format("-max_len=%d", CASE_BYTE_LIMIT);
    *LIST_ADD(&words) = text_format("-reload=%d", orders->plan->jobs > 1);
    /* To libFuzzer, a seed of 0 means the clock. */
    *LIST_ADD(&words) = text_format("-seed=%" PRIu64, orders->seed % (INT_MAX - 1) + 1);
    if (orders->runs != UINT64_MAX)
        *LIST_ADD(&words) = text_format("-runs=%" PRIu64, orders->runs);
    if (orders->plan->corpus)
        *LIST_ADD(&words) = must(realpath(orders->plan->corpus, NULL));
    int count = (int)words.count;
    *LIST_ADD(&words) = NULL;

    /* libFuzzer's own chatter is of use only to those who work on the fuzzer. */
    if (!getenv("WAYPROOF_FUZZ_LOG") && !freopen("/dev/null", "w", stderr))
        return;
    LLVMFuzzerRunDriver(&count, &words.items, examine_bytes);
}

void worker_main(worker_orders given)
{
    leave_interrupts_to_parent();
    worker.orders = given;
    worker.parent = getppid();
    worker.stage = stage_create();
    if (given.plan->blind)
        fuzz_blindly();
    else
        fuzz_with_feedback();
    leave();
}
