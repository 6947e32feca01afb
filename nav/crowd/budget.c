/* Sharing a tick's work between rebuilding and the searches, so that nothing starves. */
#include "nav/crowd/traffic.h"

enum { FIRST_TRY_WORK = 64, TRIAL_SHARES = 2, TRY_DOUBLING_LIMIT = 32 };

/* One more than `search_slots`: see try_those_who_queue. */
static uint32_t slot_count(const nav_crowd *crowd)
{
    return crowd->def.search_slots + 1;
}

static plan_slot *trial_slot(const nav_crowd *crowd)
{
    return &crowd->slots[crowd->def.search_slots];
}

bool budget_prepare(nav_crowd *crowd)
{
    crowd->slots = memory_zeroed(&crowd->allocator, slot_count(crowd) * sizeof *crowd->slots);
    bool made = crowd->slots != NULL;
    for (uint32_t i = 0; made && i < slot_count(crowd); i++) {
        crowd->slots[i].selection = nav_search_create(&crowd->allocator);
        crowd->slots[i].search = nav_search_create(&crowd->allocator);
        made = crowd->slots[i].selection && crowd->slots[i].search;
    }
    return made;
}

void budget_release(nav_crowd *crowd)
{
    for (uint32_t i = 0; crowd->slots && i < slot_count(crowd); i++) {
        nav_search_destroy(crowd->slots[i].selection);
        nav_search_destroy(crowd->slots[i].search);
    }
    memory_free(&crowd->allocator, crowd->slots);
    rebuild_release(&crowd->rebuild, &crowd->allocator);
}

static plan_slot *slot_of(const nav_crowd *crowd, const agent *self)
{
    for (uint32_t i = 0; i < slot_count(crowd); i++) {
        if (crowd->slots[i].phase != PLAN_IDLE && crowd->slots[i].owner == self->index)
            return &crowd->slots[i];
    }
    return NULL;
}

void planner_cancel(nav_crowd *crowd, const agent *self)
{
    plan_slot *slot = slot_of(crowd, self);
    if (slot)
        slot->phase = PLAN_IDLE;
}

/* The agent whose turn it is, which then passes to the next. */
static agent *take_turn(nav_crowd *crowd, uint32_t *turn)
{
    *turn %= crowd->agents.count;
    return &crowd->agents.items[(*turn)++];
}

/* ---- Requests ---- */

static bool needs_request(const agent *self)
{
    return agent_is_busy(self) && !self->job.as_given;
}

bool agent_holds_request(const nav_crowd *crowd, const agent *self)
{
    return !crowd->def.max_requests || self->job.request == REQUEST_HELD;
}

static void grant_requests(nav_crowd *crowd)
{
    uint32_t held = 0;
    for (uint32_t i = 0; i < crowd->agents.count; i++) {
        const agent *each = &crowd->agents.items[i];
        held += needs_request(each) && each->job.request == REQUEST_HELD;
    }
    uint32_t turn = crowd->turns.request;
    for (uint32_t i = 0; i < crowd->agents.count; i++) {
        agent *next = take_turn(crowd, &turn);
        if (!needs_request(next) || next->job.request == REQUEST_HELD)
            continue;
        if (held < crowd->def.max_requests) {
            held++;
            next->job.request = REQUEST_HELD;
            crowd->turns.request = turn;
        } else if (next->job.request == REQUEST_UNMADE) {
            next->job.request = REQUEST_TURNED_AWAY;
            crowd->stats.rejected++;
            agent_report(crowd, next, NAV_EVENT_WAITS,
                         (nav_event){.reason = NAV_REASON_NO_REQUEST});
        }
    }
}

/* ---- Searches ---- */

static bool wants_search(const nav_crowd *crowd, const agent *self)
{
    return self->job.wanted != NAV_REASON_NONE && agent_holds_request(crowd, self) &&
           (!agent_pursues(self) || self->quarry.known) && !slot_of(crowd, self) &&
           agent_can_halt(self) && agent_has_footing(self);
}

/* A plan never sees obstacles as they were before it was asked for. */
static bool is_ready_to_plan(const nav_crowd *crowd, const agent *self)
{
    return wants_search(crowd, self) && crowd->rebuild.revision >= self->job.asked_at_revision;
}

static bool any_agent(const nav_crowd *crowd, bool (*holds)(const nav_crowd *, const agent *))
{
    for (uint32_t i = 0; i < crowd->agents.count; i++) {
        if (holds(crowd, &crowd->agents.items[i]))
            return true;
    }
    return false;
}

/* Gives the slot to the next agent in turn that wants one. `unasked` counts down the agents, so
 * that none is asked twice in a tick. */
static void fill_slot(nav_crowd *crowd, plan_slot *slot, uint32_t *turn, uint32_t *unasked)
{
    while (slot->phase == PLAN_IDLE && *unasked > 0) {
        --*unasked;
        agent *next = take_turn(crowd, turn);
        if (is_ready_to_plan(crowd, next))
            planner_begin(crowd, slot, next);
    }
}

/* A few vast searches could hold every slot for minutes. While they do, those who queue each get a
 * short try in one more slot, twice as long each time, so that a near goal is never kept waiting
 * by a far one. */
static void try_those_who_queue(nav_crowd *crowd, uint32_t *unasked)
{
    plan_slot *slot = trial_slot(crowd);
    if (slot->phase != PLAN_IDLE) {
        agent *owner = &crowd->agents.items[slot->owner];
        if (slot->work < (uint64_t)FIRST_TRY_WORK << owner->job.tries ||
            owner->job.tries == TRY_DOUBLING_LIMIT || !any_agent(crowd, is_ready_to_plan))
            return;
        owner->job.tries++;
        slot->phase = PLAN_IDLE;
    }
    if (crowd->turns.jammed)
        fill_slot(crowd, slot, &crowd->turns.trial, unasked);
}

static uint64_t search_in_turns(nav_crowd *crowd, uint64_t budget)
{
    uint64_t share = budget / crowd->def.search_slots + 1;
    uint64_t left = budget;
    uint32_t unasked = crowd->agents.count, untried = unasked;
    uint32_t idle_in_a_row = 0;
    while (left > 0 && idle_in_a_row < slot_count(crowd) && !crowd->out_of_memory) {
        plan_slot *slot = &crowd->slots[crowd->turns.slot];
        crowd->turns.slot = (crowd->turns.slot + 1) % slot_count(crowd);
        if (slot == trial_slot(crowd))
            try_those_who_queue(crowd, &untried);
        else
            fill_slot(crowd, slot, &crowd->turns.plan, &unasked);
        idle_in_a_row = slot->phase == PLAN_IDLE ? idle_in_a_row + 1 : 0;
        uint64_t due = slot == trial_slot(crowd) ? TRIAL_SHARES * share : share;
        if (slot->phase != PLAN_IDLE)
            left -= planner_advance(crowd, slot, due < left ? due : left);
    }
    crowd->stats.expanded += budget - left;
    return budget - left;
}

/* Whether every slot has a search that has outlasted a first try, and its share of a tick. */
static bool slots_are_jammed(const nav_crowd *crowd)
{
    uint64_t long_search = FIRST_TRY_WORK + crowd->def.budget / crowd->def.search_slots;
    for (const plan_slot *slot = crowd->slots; slot < trial_slot(crowd); slot++) {
        if (slot->phase == PLAN_IDLE || slot->work < long_search)
            return false;
    }
    return true;
}

/* ---- Rebuilding ---- */

static uint64_t review_in_turns(nav_crowd *crowd, uint64_t budget)
{
    uint64_t work = 0;
    for (uint32_t i = 0; i < crowd->agents.count && work < budget; i++) {
        agent *next = take_turn(crowd, &crowd->turns.review);
        if (review_is_due(crowd, next)) {
            review_route(crowd, next);
            work++;
        }
    }
    return work;
}

/* The draft gets up to half at first. An odd unit goes each way in turn. */
static uint64_t rebuild_and_review(nav_crowd *crowd, uint64_t budget)
{
    uint64_t work = rebuild_advance(&crowd->rebuild, (budget + (crowd->turns.tick / 2 % 2)) / 2);
    work += review_in_turns(crowd, budget - work);
    work += rebuild_advance(&crowd->rebuild, budget - work);
    crowd->stats.rebuilt += work;
    return work;
}

static bool has_work_left(const nav_crowd *crowd)
{
    for (uint32_t i = 0; i < slot_count(crowd); i++) {
        if (crowd->slots[i].phase != PLAN_IDLE)
            return true;
    }
    return crowd->traffic.is_short_of_work || rebuild_is_under_way(&crowd->rebuild) ||
           any_agent(crowd, review_is_due) || any_agent(crowd, wants_search);
}

/* Rebuilding and searching each have a right to half, and take what the other leaves. Traffic's
 * guides are searches too, and have a right to half of that half. */
void planner_tick(nav_crowd *crowd)
{
    if (crowd->def.max_requests)
        grant_requests(crowd);
    crowd->out_of_memory |= !rebuild_begin(&crowd->rebuild, crowd->def.world);
    crowd->turns.tick++;
    crowd->turns.jammed = slots_are_jammed(crowd);

    uint64_t left = crowd->def.budget;
    uint64_t half = left / 2 + (left & crowd->turns.tick & 1);
    uint64_t rebuilt = rebuild_and_review(crowd, half);
    left -= rebuilt;
    uint64_t kept_for_traffic =
        crowd->traffic.is_short_of_work ? (left + crowd->turns.tick / 4 % 2) / 2 : 0;
    left -= search_in_turns(crowd, left - kept_for_traffic);
    uint64_t guided = traffic_tick(crowd, left);
    crowd->stats.expanded += guided;
    left -= guided;
    if (rebuilt == half)
        left -= rebuild_and_review(crowd, left);

    crowd->stats.tick_work = crowd->def.budget - left;
    crowd->stats.work += crowd->stats.tick_work;
    crowd->stats.yields += left == 0 && has_work_left(crowd);
}
