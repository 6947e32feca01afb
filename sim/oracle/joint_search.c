#include "sim/oracle/joint_search.h"

#include "sim/oracle/heap.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Of states: about a millisecond's worth, and some tens. */
enum { SMALL_LIMIT = 1 << 12, LARGE_LIMIT = 1 << 16 };
enum { GROUP_LIMIT = 3, FIRST_SLOT_COUNT = 1 << 8 };

/* A state ranks by the ticks that are left, and by this share of those so far. */
#define PAST_WEIGHT 0.125

typedef struct {
    uint16_t at[JOINT_BODY_LIMIT];
    uint16_t owing; /* a bit for each body that has yet to be home, or must end there */
} positions;

typedef struct {
    positions all;
    double ticks;
} state;

typedef struct {
    const joint_body *bodies;
    size_t count;
    unsigned moving; /* a bit for each body; the others stand still, and owe nothing */
    LIST(state) states;
    rank_heap heap;
    uint32_t *slots; /* the states by their hash, each as its index plus 1 */
    size_t slot_count;
} search;

/* ---- The states that are known, and those that wait ---- */

static uint32_t *slot_of(const search *self, const positions *all)
{
    uint64_t hash = all->owing;
    for (size_t i = 0; i < self->count; i++)
        hash = (hash + all->at[i]) * 0x9E3779B97F4A7C15U;
    size_t mask = self->slot_count - 1, slot = (hash >> 32) & mask;
    while (self->slots[slot] &&
           memcmp(&self->states.items[self->slots[slot] - 1].all, all, sizeof *all) != 0)
        slot = (slot + 1) & mask;
    return &self->slots[slot];
}

static void make_room(search *self)
{
    if (2 * self->states.count < self->slot_count)
        return;
    free(self->slots);
    self->slot_count = self->slot_count ? 4 * self->slot_count : FIRST_SLOT_COUNT;
    self->slots = allocate(self->slot_count, sizeof *self->slots);
    for (uint32_t i = 0; i < self->states.count; i++)
        *slot_of(self, &self->states.items[i].all) = i + 1;
}

static void add_state(search *self, state added, double rank)
{
    make_room(self);
    *LIST_ADD(&self->states) = added;
    *slot_of(self, &added.all) = (uint32_t)self->states.count;
    heap_push(&self->heap, (heap_entry){rank, self->states.count - 1});
}

/* ---- The rules ---- */

static const roadmap_place *place_of(const search *self, const positions *all, size_t body)
{
    return &self->bodies[body].map.places.items[all->at[body]];
}

/* Were each alone. */
static double ticks_left(const search *self, const positions *all)
{
    double sum = 0;
    for (size_t i = 0; i < self->count; i++)
        sum += (all->owing & self->moving) >> i & 1 ? place_of(self, all, i)->ticks_home : 0;
    return sum;
}

static void put(const search *self, positions *all, size_t body, uint32_t place)
{
    all->at[body] = (uint16_t)place;
    if (self->bodies[body].duty == OWES_VISIT && place_of(self, all, body)->ticks_home == 0)
        all->owing &= (uint16_t) ~(1U << body);
}

static bool is_clear(const search *self, const positions *all, size_t body,
                     const roadmap_move *move)
{
    for (size_t i = 0; i < self->count; i++)
        if (i != body &&
            roadmap_move_meets(move, &place_of(self, all, i)->box, self->bodies[i].map.margin))
            return false;
    return true;
}

static void expand(search *self, state from, size_t body)
{
    const roadmap_place *here = place_of(self, &from.all, body);
    for (uint32_t i = 0; i < here->move_count; i++) {
        const roadmap_move *move = &self->bodies[body].map.moves.items[here->first_move + i];
        state next = {from.all, from.ticks + move->ticks};
        put(self, &next.all, body, move->to);
        /* Nobody is asked to go where it could not get home from, whatever it still owes. */
        bool is_one_way =
            here->ticks_home < INFINITY && place_of(self, &next.all, body)->ticks_home == INFINITY;
        if (is_one_way || *slot_of(self, &next.all) || !is_clear(self, &from.all, body, move))
            continue;
        double left = ticks_left(self, &next.all);
        if (left < INFINITY)
            add_state(self, next, left == 0 ? 0 : left + PAST_WEIGHT * next.ticks);
    }
}

/* If those that are `moving` can all do their duty, it takes `from` on to where they have. */
static joint_outcome solve(search work, state *from, size_t limit)
{
    joint_outcome outcome = JOINT_TOO_LARGE;
    add_state(&work, *from, 0);
    while (work.heap.count > 0 && work.states.count < limit) {
        state best = work.states.items[heap_pop(&work.heap)];
        if (ticks_left(&work, &best.all) == 0) {
            *from = best;
            outcome = JOINT_SOLVED;
            break;
        }
        for (size_t i = 0; i < work.count; i++)
            if (work.moving >> i & 1)
                expand(&work, best, i);
    }
    bool has_seen_all = outcome != JOINT_SOLVED && work.heap.count == 0;
    for (size_t i = 0; i < work.count; i++)
        has_seen_all &= work.bodies[i].map.is_whole;
    free(work.states.items);
    free(work.heap.items);
    free(work.slots);
    return has_seen_all ? JOINT_IMPOSSIBLE : outcome;
}

/* ---- Short cuts, for a space that is too large to go through ---- */

static search search_of(const joint_body *bodies, size_t count)
{
    return (search){bodies, count, .moving = (1U << count) - 1};
}

static state start_of(search work)
{
    state start = {0};
    for (size_t i = 0; i < work.count; i++) {
        start.all.owing |= (uint16_t)((work.bodies[i].duty != OWES_NOTHING) << i);
        put(&work, &start.all, i, 0);
    }
    return start;
}

/* What two cannot do by themselves, they cannot do among others. */
static bool has_impossible_pair(search whole)
{
    for (size_t i = 0; whole.count > 2 && i < whole.count; i++)
        for (size_t k = 0; k < i; k++) {
            joint_body both[] = {whole.bodies[k], whole.bodies[i]};
            search pair = search_of(both, 2);
            state start = start_of(pair);
            if (solve(pair, &start, SMALL_LIMIT) == JOINT_IMPOSSIBLE)
                return true;
        }
    return false;
}

/* The fewest that can do their duty while the rest stand still do it. */
static bool advance_by_group(search whole, state *from)
{
    search part = whole;
    for (int size = 1; size < (int)whole.count && size <= GROUP_LIMIT; size++)
        for (part.moving = 1; part.moving < whole.moving; part.moving++)
            if (__builtin_popcount(part.moving) == size && ticks_left(&part, &from->all) > 0 &&
                solve(part, from, SMALL_LIMIT) == JOINT_SOLVED)
                return true;
    return false;
}

static bool solve_by_groups(search whole, state *from)
{
    state now = *from;
    while (advance_by_group(whole, &now))
        continue;
    bool is_solved = solve(whole, &now, SMALL_LIMIT) == JOINT_SOLVED;
    *from = is_solved ? now : *from;
    return is_solved;
}

joint_result joint_search(const joint_body *bodies, size_t count)
{
    assert(count <= JOINT_BODY_LIMIT);
    search whole = search_of(bodies, count);
    state now = start_of(whole);
    joint_outcome outcome = solve(whole, &now, SMALL_LIMIT);
    if (outcome == JOINT_TOO_LARGE)
        outcome = has_impossible_pair(whole)     ? JOINT_IMPOSSIBLE
                  : solve_by_groups(whole, &now) ? JOINT_SOLVED
                                                 : solve(whole, &now, LARGE_LIMIT);
    return (joint_result){outcome, now.ticks};
}
