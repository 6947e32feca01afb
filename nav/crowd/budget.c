#include "nav/crowd/member.h"

enum { FIRST_TRY_WORK = 64, TRIAL_SHARES = 2, TRY_DOUBLING_LIMIT = 32 };

/* One more than `search_slots`: see try_those_who_queue. */
static uint32_t slot_count(const nav_crowd *crowd)
{
    return crowd->def.search_slots + 1;
}

static agent *user_of(const nav_crowd *crowd, const plan *slot)
{
    agent *user = &crowd->members.items[slot->user].agent;
    NAV_ASSERT(user->planner.plan == slot);
    return user;
}

bool budget_prepare(nav_crowd *crowd)
{
    const nav_allocator *allocator = &crowd->commons.allocator;
    plan *slots = memory_zeroed(allocator, slot_count(crowd) * sizeof *slots);
    for (uint32_t i = 0; slots && i < slot_count(crowd); i++) {
        slots[i] = (plan){nav_search_create(allocator), .search = nav_search_create(allocator)};
        if (!slots[i].selection || !slots[i].search)
            return false;
    }
    crowd->budget = (budget_state){slots, .trial = slots ? slots + crowd->def.search_slots : NULL};
    return slots != NULL;
}

void budget_reset(nav_crowd *crowd)
{
    crowd->budget.turns = (budget_turns){0};
}

/* The member whose turn it is, which then passes to the next. */
static member *take_turn(nav_crowd *crowd, uint32_t *turn)
{
    *turn %= crowd->members.count;
    return &crowd->members.items[(*turn)++];
}

/* ---- Requests ---- */

static bool needs_request(const agent *self)
{
    return agent_is_busy(self) && !self->trip.is_fixed_path;
}

static void grant_requests(nav_crowd *crowd)
{
    uint32_t held = 0;
    FOR_MEMBERS (each, crowd)
        held += needs_request(&each->agent) && each->agent.orders.may_plan;

    uint32_t turn = crowd->budget.turns.request;
    for (uint32_t i = 0; i < crowd->members.count; i++) {
        member *next = take_turn(crowd, &turn);
        if (!needs_request(&next->agent) || next->agent.orders.may_plan)
            continue;
        if (held < crowd->def.max_requests) {
            held++;
            next->agent.orders.may_plan = true;
            crowd->budget.turns.request = turn;
        } else if (!next->was_turned_away) {
            next->was_turned_away = true;
            crowd->commons.stats.rejected++;
            agent_report(&next->agent, NAV_EVENT_WAITS,
                         (nav_event){.reason = NAV_REASON_NO_REQUEST});
        }
    }
}

/* ---- Searches ---- */

static bool wants_search(const agent *self)
{
    return self->trip.wanted != NAV_REASON_NONE && self->orders.may_plan &&
           (!agent_pursues(self) || self->pursuit.known) && !self->planner.plan &&
           agent_can_halt(self) && dismount_is_needless(self);
}

/* A plan never sees obstacles as they were before it was asked for. */
static bool is_ready_to_plan(const agent *self)
{
    return wants_search(self) && self->commons->rebuild.revision >= self->trip.asked_at_revision;
}

static bool any_agent(const nav_crowd *crowd, bool (*holds)(const agent *))
{
    FOR_MEMBERS (each, crowd) {
        if (holds(&each->agent))
            return true;
    }
    return false;
}

/* A search keeps the memory that it has needed. So an idle slot takes over those that ran last, if
 * they are free, and the rest stay small unless several run at once. */
static void take_over_searches(nav_crowd *crowd, plan *slot)
{
    plan *latest = crowd->budget.latest;
    crowd->budget.latest = slot;
    if (!latest || latest->phase != PLAN_IDLE)
        return;
    plan idle = *slot;
    *slot = *latest;
    *latest = idle;
}

/* Gives the slot to the next agent in turn that wants one, and has had no more tries than these.
 * `unasked` counts down the agents, so that none is asked twice in a tick. */
static void fill_slot(nav_crowd *crowd, plan *slot, uint32_t tries, uint32_t *turn,
                      uint32_t *unasked)
{
    for (; slot->phase == PLAN_IDLE && *unasked > 0; --*unasked) {
        member *next = take_turn(crowd, turn);
        if (next->agent.planner.tries <= tries && is_ready_to_plan(&next->agent)) {
            take_over_searches(crowd, slot);
            planner_begin(&next->agent, slot);
        }
    }
}

/* Of any agent that queues. UINT32_MAX if none does. */
static uint32_t fewest_tries(const nav_crowd *crowd)
{
    uint32_t fewest = UINT32_MAX;
    FOR_MEMBERS (each, crowd) {
        if (each->agent.planner.tries < fewest && is_ready_to_plan(&each->agent))
            fewest = each->agent.planner.tries;
    }
    return fewest;
}

/* A few vast searches could hold every slot for minutes. While they do, those who queue each get a
 * short try in one more slot, twice as long each time. The shortest try goes first, so that a near
 * goal is never kept waiting by a far one. */
static void try_those_who_queue(nav_crowd *crowd, uint32_t *unasked)
{
    plan *slot = crowd->budget.trial;
    if (slot->phase != PLAN_IDLE) {
        agent *user = user_of(crowd, slot);
        uint32_t tries = user->planner.tries, fewest = fewest_tries(crowd);
        if (fewest < tries && crowd->budget.slots_are_full)
            planner_cancel(user);
        else if (fewest < UINT32_MAX && tries < TRY_DOUBLING_LIMIT &&
                 slot->work_done >= (uint64_t)FIRST_TRY_WORK << tries)
            planner_postpone(user);
        else
            return;
    }
    if (crowd->budget.slots_are_full)
        fill_slot(crowd, slot, fewest_tries(crowd), &crowd->budget.turns.trial, unasked);
}

/* A turn that the tick cuts short goes on in the next, or the same search could be cut every time.
 */
static uint64_t search_in_turns(nav_crowd *crowd, uint64_t budget)
{
    budget_turns *turns = &crowd->budget.turns;
    uint64_t share = budget / crowd->def.search_slots + 1;
    uint64_t left = budget;
    uint32_t unasked = crowd->members.count, untried = unasked;
    uint32_t idle_in_a_row = 0;
    while (left > 0 && idle_in_a_row < slot_count(crowd) && !crowd->commons.out_of_memory) {
        plan *slot = &crowd->budget.slots[turns->slot];
        if (slot == crowd->budget.trial)
            try_those_who_queue(crowd, &untried);
        else
            fill_slot(crowd, slot, UINT32_MAX, &turns->plan, &unasked);
        idle_in_a_row = slot->phase == PLAN_IDLE ? idle_in_a_row + 1 : 0;
        uint64_t whole = slot == crowd->budget.trial ? TRIAL_SHARES * share : share;
        uint64_t due = turns->owed ? turns->owed : whole, done = 0;
        if (slot->phase != PLAN_IDLE)
            done = planner_advance(user_of(crowd, slot), due < left ? due : left);
        left -= done;
        turns->owed = left == 0 && slot->phase != PLAN_IDLE ? due - done : 0;
        turns->slot = (turns->slot + !turns->owed) % slot_count(crowd);
    }
    crowd->commons.stats.expanded += budget - left;
    return budget - left;
}

/* Whether every slot has a search that has outlasted a first try, and its share of a tick. */
static bool slots_are_full(const nav_crowd *crowd)
{
    uint64_t long_search = FIRST_TRY_WORK + crowd->def.budget / crowd->def.search_slots;
    for (const plan *slot = crowd->budget.slots; slot < crowd->budget.trial; slot++) {
        if (slot->phase == PLAN_IDLE || slot->work_done < long_search)
            return false;
    }
    return true;
}

/* ---- Rebuilding ---- */

static uint64_t review_in_turns(nav_crowd *crowd, uint64_t budget)
{
    uint64_t work = 0;
    for (uint32_t i = 0; i < crowd->members.count && work < budget; i++) {
        agent *next = &take_turn(crowd, &crowd->budget.turns.review)->agent;
        if (review_is_due(next)) {
            review_route(next);
            work++;
        }
    }
    return work;
}

/* The rebuild gets up to half at first. An odd unit goes each way in turn. */
static uint64_t rebuild_and_review(nav_crowd *crowd, uint64_t budget)
{
    uint64_t work =
        rebuild_advance(&crowd->commons.rebuild, (budget + (crowd->budget.turns.tick / 2 % 2)) / 2);
    work += review_in_turns(crowd, budget - work);
    work += rebuild_advance(&crowd->commons.rebuild, budget - work);
    crowd->commons.stats.rebuilt += work;
    return work;
}

static bool has_work_left(const nav_crowd *crowd)
{
    for (uint32_t i = 0; i < slot_count(crowd); i++) {
        if (crowd->budget.slots[i].phase != PLAN_IDLE)
            return true;
    }
    return crowd->traffic.is_short_of_work || rebuild_is_under_way(&crowd->commons.rebuild) ||
           any_agent(crowd, review_is_due) || any_agent(crowd, wants_search);
}

/* Rebuilding and searching each have a right to half, and take what the other leaves. Traffic's
 * guides are searches too, and have a right to half of that half. */
void budget_spend(nav_crowd *crowd)
{
    if (crowd->def.max_requests)
        grant_requests(crowd);
    crowd->commons.out_of_memory |=
        !rebuild_begin(&crowd->commons.rebuild, &crowd->commons.allocator, crowd->def.world);
    crowd->budget.turns.tick++;
    crowd->budget.slots_are_full = slots_are_full(crowd);

    uint64_t left = crowd->def.budget;
    uint64_t half = left / 2 + (left & crowd->budget.turns.tick & 1);
    uint64_t rebuilt = rebuild_and_review(crowd, half);
    left -= rebuilt;
    uint64_t kept_for_traffic =
        crowd->traffic.is_short_of_work ? (left + crowd->budget.turns.tick / 4 % 2) / 2 : 0;
    left -= search_in_turns(crowd, left - kept_for_traffic);
    uint64_t guided = traffic_tick(crowd, left);
    crowd->commons.stats.expanded += guided;
    left -= guided;
    if (rebuilt == half)
        left -= rebuild_and_review(crowd, left);

    NAV_ASSERT(left <= crowd->def.budget);
    crowd->commons.stats.tick_work = crowd->def.budget - left;
    crowd->commons.stats.work += crowd->commons.stats.tick_work;
    crowd->commons.stats.yields += left == 0 && has_work_left(crowd);
}
