#include "replay/base/vector.h"
#include "sim/findings/needs/inquiry.h"
#include "sim/judge/footing.h"
#include "sim/oracle/oracles.h"

#include <string.h>

/* Such a cause may give way to another as the surroundings do, while the fault stays. */
static bool is_vague(const verdict *found)
{
    bool is_dispute = found->kind == FINDING_PHANTOM || found->kind == FINDING_MISSED;
    return found->blame == BLAME_CIRCUMSTANCE ||
           (found->blame == BLAME_STEERING && strcmp(found->cause, "let-go") == 0) ||
           (found->blame == BLAME_SHAPE && strcmp(found->steering, "let-go") == 0) ||
           (is_dispute && !found->move.name[0] && found->blame == BLAME_OTHER);
}

static bool fails_alike(const inquiry *self, const scenario *candidate, verdict *found)
{
    const verdict *sought = &self->found;
    problem why;
    return experiment_judge(self->by, candidate, found, &why) && found->kind &&
           strcmp(failure_name(found), failure_name(sought)) == 0 &&
           (strcmp(found->cause, sought->cause) == 0 ||
            strcmp(found->steering, sought->cause) == 0 ||
            (is_vague(sought) && strcmp(found->move.name, sought->move.name) == 0)) &&
           experiment_other_passes(self->by, candidate);
}

bool inquiry_probe(const inquiry *self, scenario candidate)
{
    verdict found;
    bool fails = fails_alike(self, &candidate, &found);
    scenario_free(&candidate);
    return fails;
}

bool inquiry_adopt(inquiry *self, scenario candidate)
{
    verdict found;
    bool fails =
        fails_alike(self, &candidate, &found) && strcmp(found.hazard, self->found.hazard) == 0;
    scenario_free(fails ? &self->plainest : &candidate);
    if (fails) {
        self->plainest = candidate;
        self->found = found;
    }
    return fails;
}

bool inquiry_has_trip(const inquiry *self)
{
    return check_oracle(self->plainest.check.kind) != SCENARIO_CHECK_PIPELINE;
}

static bool try_trip(inquiry *self, nav_vec3 from, nav_vec3 to)
{
    const scenario_check *check = &self->plainest.check;
    if (nav_distance(from, to) >= nav_distance(check->from, check->to))
        return false;
    scenario candidate = scenario_copy(&self->plainest);
    candidate.check.from = from;
    candidate.check.to = to;
    return inquiry_adopt(self, candidate);
}

/* The harm is where its move begins, so it was the way there that was at fault. */
static void narrow_to_harm(inquiry *self, const nav_body_def *body, nav_vec3 harm)
{
    enum { SIDES = 4, LEVELS = 3 };
    static const nav_vec3 sides[SIDES] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    nav_vec3 starts[SIDES * LEVELS];
    size_t count = 0;
    for (int i = 0; i < SIDES * LEVELS; i++) {
        int rise = i / SIDES - 1;
        starts[count] = vec3_raised(vec3_add(harm, sides[i % SIDES]), rise);
        count += footing_settle(self->by->sim->world, body, &starts[count]) &&
                 footing_at(self->by->sim->world, body, starts[count]);
    }
    for (size_t i = 0; i < count && !try_trip(self, starts[i], harm); i++)
        continue;
}

void needs_narrow(const experiment *by, scenario *source, verdict *found)
{
    experiment sparing = *by;
    sparing.spares_controls = true;
    inquiry work = {.by = &sparing, .plainest = *source, .found = *found};
    blamed_move move = found->move;
    problem why;
    if (!move.name[0] || !inquiry_has_trip(&work) || !simulator_load(by->sim, source, &why))
        return;
    /* A body with hands sets off for anywhere, so its goal must not be part of the way up a cell.
     */
    const nav_world *world = by->sim->world;
    nav_body_def body = scenario_body_to_nav(source, source->check.body);
    bool has_hands = body.hands.can_dig || body.hands.blocks > 0;
    bool can_start =
        footing_settle(world, &body, &move.from) && footing_at(world, &body, move.from);
    bool is_fair = !has_hands || footing_at(world, &body, move.to) ||
                   (found->hazard[0] && move.to.y == floor(move.to.y));
    if (can_start && is_fair)
        try_trip(&work, move.from, move.to);
    else if (!can_start && found->hazard[0] && (!has_hands || move.from.y == floor(move.from.y)))
        narrow_to_harm(&work, &body, move.from);
    *source = work.plainest;
    *found = work.found;
}

static void hand_back(const inquiry *self, scenario *source, verdict *found)
{
    scenario_free(source);
    *source = scenario_copy(&self->plainest);
    *found = self->found;
}

/* Returns whether it has changed `source`. */
static bool inquire_world(inquiry *self, scenario *source, verdict *found)
{
    bool changed = inquire_settings(self);
    hand_back(self, source, found);
    needs_narrow(self->by, &self->plainest, &self->found);
    if (inquire_blocks(self) && !fault_has(&self->fault, NEED_BLOCK)) {
        hand_back(self, source, found);
        changed = true;
    }
    inquire_place(self);
    inquire_size(self);
    inquire_direction(self);
    return changed;
}

bool needs_find(const experiment *by, scenario *source, verdict *found, bool is_thorough,
                fault *made)
{
    experiment sparing = *by;
    sparing.spares_controls = found->kind != FINDING_CRASH;
    inquiry work = {&sparing, scenario_copy(source), *found, .is_thorough = is_thorough};
    bool changed = false;
    if (!misbehaviour_is_slow_to_repeat(found)) {
        inquire_model(&work);
        if (is_thorough || !fault_has(&work.fault, NEED_MODEL))
            changed = inquire_world(&work, source, found);
    }
    fault_complete(&work.fault, &work.found);

    /* Only now is it asked whether other keys would do the move, where that tells faults apart. */
    verdict last;
    problem why;
    if (work.fault.needs_cause && strcmp(work.fault.failure, "move") == 0 &&
        experiment_judge(by, &work.plainest, &last, &why) && last.kind)
        fault_complete(&work.fault, &last);
    *made = work.fault;
    scenario_free(&work.plainest);
    return changed;
}
