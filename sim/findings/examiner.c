#include "sim/findings/examiner.h"

#include "sim/findings/needs/needs.h"
#include "sim/findings/shrink/failure.h"
#include "sim/findings/shrink/shrink.h"
#include "sim/oracle/oracles.h"
#include "sim/outside/pathfinder.h"
#include "sim/scenario/external.h"

#include <stdlib.h>
#include <string.h>

enum {
    EXAMINATION_SECONDS = 120,
    OWN_EFFORT = 8000,
    OUTSIDE_EFFORT = 600,
    POLL_MILLISECONDS = 1000
};

bool builds_are_outside(const examined_builds *self)
{
    return scenario_model_is_external(self->model) || scenario_model_is_external(self->against) ||
           pathfinder_of_bodies();
}

/* ---- In the worker --------------------------------------------------------------------------- */

typedef struct {
    const examiner *self;
    experiment by;
    dossier *about;
    scenario *shown;
} case_at_hand;

/* Sets the outcome, and returns whether it fails. No other failure stands for a crash. */
static bool judge(const case_at_hand *at, const experiment *by)
{
    dossier *about = at->about;
    verdict found;
    bool was_made = experiment_judge(by, at->shown, &found, &about->why);
    bool fails = about->verdict.kind == FINDING_CRASH ? found.kind == FINDING_CRASH
                                                      : found.kind != FINDING_NONE;
    about->outcome = !was_made ? EXAMINED_ERROR : fails ? EXAMINED_FAILURE : EXAMINED_PASS;
    if (about->outcome == EXAMINED_FAILURE)
        about->verdict = found;
    return about->outcome == EXAMINED_FAILURE;
}

/* If the other build passes, that must stay so from here on, or an old fault might take over. */
static void ask_other(case_at_hand *at)
{
    at->by.has_other = at->self->builds.has_other;
    at->by.has_other = at->about->other_passes =
        at->by.has_other && experiment_other_passes(&at->by, at->shown);
}

static void find_needs(case_at_hand *at)
{
    dossier *about = at->about;
    if (!judge(at, &at->by))
        return;
    finding_kind kind = about->verdict.kind;
    if (!misbehaviour_is_slow_to_repeat(&about->verdict))
        needs_narrow(&at->by, at->shown, &about->verdict);
    ask_other(at);
    if (about->other_passes || !about->skips_shared)
        needs_find(&at->by, at->shown, &about->verdict, about->asked == EXAMINE_THOROUGHLY,
                   &about->fault);
    about->verdict.kind = kind;
}

/* The experiments may leave it plainer than the shrinker could, and then it can shrink further. */
static void shrink_and_find_needs(case_at_hand *at)
{
    dossier *about = at->about;
    experiment patient = at->by;
    patient.is_hasty = false;
    shrink_finding(&patient, at->shown, &about->verdict, &about->why);
    scenario plainer = scenario_copy(at->shown);
    verdict found = about->verdict;
    if (at->by.is_hasty &&
        (!experiment_judge(&at->by, &plainer, &found, &about->why) || !found.kind))
        found = about->verdict;
    if (needs_find(&at->by, &plainer, &found, true, &about->fault) &&
        experiment_judge(&patient, &plainer, &found, &about->why) && found.kind &&
        shrink_finding(&patient, &plainer, &found, &about->why)) {
        scenario was = *at->shown;
        *at->shown = plainer;
        plainer = was;
        about->verdict = found;
    }
    scenario_free(&plainer);
    /* The needs were found in haste, which may have cut the pilot off before it showed this. */
    if (about->verdict.blame == BLAME_STEERING)
        memcpy(about->fault.steering, about->verdict.steering, sizeof about->fault.steering);
}

/* A new route may only lead to a move at which the other build fails too. That move is then what is
 * shown. The shrinker could not get there, since it kept the other build passing. */
static void uncover_old_fault(case_at_hand *at)
{
    experiment alone = {.sim = at->by.sim}, both = at->by;
    both.is_hasty = false;
    scenario narrow = scenario_copy(at->shown);
    verdict found = at->about->verdict;
    needs_narrow(&alone, &narrow, &found);
    if (experiment_other_passes(&both, &narrow)) {
        scenario_free(&narrow);
        return;
    }
    scenario_free(at->shown);
    *at->shown = narrow;
    at->about->verdict = found;
    at->by.has_other = false;
    if (judge(at, &alone))
        shrink_and_find_needs(at);
}

static void present(const case_at_hand *at)
{
    dossier *about = at->about;
    finding_present(at->by.sim, at->shown, &about->verdict);
    about->arrives = about->verdict.kind != FINDING_CRASH && !at->shown->check.earlier.count &&
                     witness_arrives(at->by.sim, at->shown);
}

static void confirm_and_shrink(case_at_hand *at)
{
    dossier *about = at->about;
    experiment patient = at->by;
    patient.is_hasty = false;
    if (!judge(at, &patient)) {
        if (at->by.is_hasty && judge(at, &at->by))
            about->outcome = EXAMINED_FALSE_ALARM;
        return;
    }
    ask_other(at);
    shrink_and_find_needs(at);
    if (about->other_passes && about->verdict.kind != FINDING_CRASH)
        uncover_old_fault(at);

    /* What a pathfinder remembers of other worlds must have no part in it. */
    bool is_slow = misbehaviour_is_slow_to_repeat(&about->verdict);
    if (builds_are_outside(&at->self->builds) && about->verdict.kind != FINDING_CRASH) {
        patient.is_apart = true;
        if (!judge(at, &patient))
            return;
    }
    if (!is_slow) {
        bool was_shared = !at->by.has_other;
        at->by.is_hasty = false;
        ask_other(at);
        if (was_shared && about->other_passes) /* so its needs do not yet say what is new in it */
            shrink_and_find_needs(at);
    }
    present(at);
}

static void find_history(case_at_hand *at)
{
    dossier *about = at->about;
    bool fails = needs_history(&at->by, at->shown, &about->verdict, &about->fault);
    about->outcome = fails ? EXAMINED_FAILURE : EXAMINED_PASS;
    at->by.is_hasty = false;
    if (fails && about->verdict.is_hasty && !judge(at, &at->by))
        about->outcome = EXAMINED_FALSE_ALARM;
    if (about->outcome != EXAMINED_FAILURE)
        return;
    ask_other(at);
    present(at);
}

static void examine(case_at_hand *at)
{
    examination asked = at->about->asked;
    if (asked == EXAMINE_VERDICT)
        judge(at, &at->by);
    else if (asked == EXAMINE_AND_SHRINK)
        confirm_and_shrink(at);
    else if (asked == EXAMINE_HISTORY)
        find_history(at);
    else
        find_needs(at);
}

/* ---- Between the two ------------------------------------------------------------------------- */

static text pack(const dossier *about, const scenario *shown)
{
    text message = {0};
    text_append(&message, about, sizeof *about);
    scenario_write(shown, "./scenario", &message);
    return message;
}

static bool unpack(const examined_builds *builds, const text *message, dossier *about,
                   scenario *shown)
{
    memcpy(about, message->bytes, sizeof *about);
    problem why;
    if (!scenario_parse("finding", message->bytes + sizeof *about, message->size - sizeof *about,
                        shown, &why)) {
        about->outcome = EXAMINED_ERROR;
        about->why = why;
        return false;
    }
    scenario_supply_external(shown, builds->model, builds->against);
    return true;
}

static void serve(void *user)
{
    const examiner *self = user;
    simulator *sim = simulator_create();
    for (;;) {
        text message = {0};
        worker_receive(&message.size, sizeof message.size);
        message.bytes = allocate(message.size + 1, 1);
        worker_receive(message.bytes, message.size);
        worker_limit_time(EXAMINATION_SECONDS);
        dossier about;
        scenario shown;
        if (unpack(&self->builds, &message, &about, &shown)) {
            experiment by = {
                sim, about.verdict.is_hasty, about.is_apart, .other = self->builds.other,
                .effort = builds_are_outside(&self->builds) ? OUTSIDE_EFFORT : OWN_EFFORT};
            examine(&(case_at_hand){self, by, &about, &shown});
        }
        free(message.bytes);
        message = (text){0};
        if (about.outcome == EXAMINED_FAILURE)
            message = pack(&about, &shown);
        else
            text_append(&message, &about, sizeof about);
        worker_send(message.bytes, message.size);
        free(message.bytes);
        scenario_free(&shown);
    }
}

void examiner_stop(examiner *self)
{
    process_stop(self->worker, PROCESS_GRACE_SECONDS);
    self->worker = NULL;
}

static bool exchange(examiner *self, const text *request, text *answer)
{
    problem why;
    if (!self->worker)
        self->worker = must(process_start_worker(serve, self, &why));
    text framed = {0};
    text_append(&framed, &request->size, sizeof request->size);
    text_append(&framed, request->bytes, request->size);
    process_write(self->worker, framed.bytes, framed.size);
    free(framed.bytes);
    while (!process_take_message(self->worker, answer)) {
        if (process_has_ended(self->worker))
            return false;
        process_poll(&self->worker, 1, POLL_MILLISECONDS);
    }
    return true;
}

void examiner_ask(examiner *self, dossier *about, scenario *shown)
{
    text request = pack(about, shown), answer = {0};
    scenario left;
    if (!exchange(self, &request, &answer)) {
        about->outcome = EXAMINED_DEATH;
        examiner_stop(self);
    } else if (answer.size == sizeof *about) {
        memcpy(about, answer.bytes, sizeof *about);
    } else if (unpack(&self->builds, &answer, about, &left)) {
        scenario_free(shown);
        *shown = left;
    }
    free(request.bytes);
    free(answer.bytes);
}
