#include "sim/findings/experiment.h"

#include "sim/oracle/check.h"
#include "sim/oracle/earlier.h"
#include "sim/oracle/oracles.h"
#include "sim/outside/binding.h"
#include "sim/scenario/external.h"

#include <stdlib.h>
#include <string.h>

enum { APART_SECONDS = 10, HISTORY_SECONDS = 20 };

verdict verdict_of_death(process_end end)
{
    char *death = process_describe_end(end);
    verdict symptom = verdict_of(FINDING_CRASH, "%s", death);
    verdict_say(&symptom, "the check died on this world (%s)", death);
    free(death);
    return symptom;
}

static bool judge_physics(const experiment *self, const scenario *source, verdict *found,
                          problem *why)
{
    simulator *sim = self->sim;
    const scenario_check *check = &source->check;
    trial in;
    outside_clear_misbehaviour();
    *found = earlier_replay(sim, source);
    if (found->kind || !check_open_trial(sim, source, &in, why))
        return found->kind;
    in.is_hasty = self->is_hasty;
    in.spares_controls = self->spares_controls;
    *found = misbehaviour_or(physics_judge(&in, check->from, check->to), check->from, check->to);
    return true;
}

static bool judge_here(const experiment *self, const scenario *source, verdict *found, problem *why)
{
    *found = (verdict){0};
    if (!simulator_load(self->sim, source, why))
        return false;
    if (!(self->is_hasty || self->spares_controls) ||
        check_oracle(source->check.kind) != SCENARIO_CHECK_PHYSICS)
        return check_repeat(self->sim, source, found, why);
    return judge_physics(self, source, found, why);
}

typedef struct {
    experiment how;
    const scenario *source;
} apart_job;

typedef struct {
    bool was_made;
    verdict found;
    problem why;
} apart_reply;

static void judge_in_worker(void *user)
{
    apart_job *job = user;
    worker_limit_time(job->source->check.earlier.count ? HISTORY_SECONDS : APART_SECONDS);
    job->how.sim = simulator_create();
    apart_reply made = {0};
    made.was_made = judge_here(&job->how, job->source, &made.found, &made.why);
    worker_send(&made, sizeof made);
}

static bool is_apart(const experiment *self, const scenario *source)
{
    return self->is_apart || source->check.earlier.count > 0;
}

bool experiment_judge(const experiment *self, const scenario *source, verdict *found, problem *why)
{
    if (!is_apart(self, source))
        return judge_here(self, source, found, why);
    text message = {0};
    process_end end = process_run_worker(judge_in_worker, &(apart_job){*self, source}, &message);
    apart_reply got = {true,
                       verdict_about(verdict_of_death(end), source->check.from, source->check.to),
                       .why = {""}};
    if (message.size == sizeof got)
        memcpy(&got, message.bytes, sizeof got);
    free(message.bytes);
    *found = got.found;
    *why = got.why;
    return got.was_made;
}

bool experiment_other_passes(const experiment *self, const scenario *source)
{
    if (!self->has_other)
        return true;
    const scenario_check *check = &source->check;
    bool is_own_rival = check->against && scenario_model_equal(check->model, check->against);
    scenario theirs = scenario_copy(source);
    scenario_replace_models(&theirs, self->other, is_own_rival ? self->other : check->against);
    verdict found;
    problem why;
    bool passes = experiment_judge(self, &theirs, &found, &why) && !found.kind;
    scenario_free(&theirs);
    return passes;
}

bool experiment_fails_like(const experiment *self, const scenario *source, const verdict *sought)
{
    verdict found = *sought;
    found.is_hasty = self->is_hasty;
    problem why;
    bool fails = is_apart(self, source) ? experiment_judge(self, source, &found, &why) &&
                                              verdict_same_fault(&found, sought)
                                        : check_fails_like(self->sim, source, &found);
    return fails && experiment_other_passes(self, source);
}
