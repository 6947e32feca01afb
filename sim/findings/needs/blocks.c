/* The blocks that a failure needs, and the others that will do in their place. */
#include "replay/base/vector.h"
#include "sim/findings/needs/inquiry.h"
#include "sim/judge/footing.h"
#include "sim/scenario/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RESETTLING_RANGE 1.6 /* from the top of a fence to its foot */

/* The world's fills, and then each event's. NULL past the last. */
static scenario_fills *fills_of(scenario *source, size_t index)
{
    if (index == 0)
        return &source->world.fills;
    return index <= source->events.count ? &source->events.items[index - 1].fills : NULL;
}

static block_state state_of(const char *written)
{
    block_state state = 0;
    problem why;
    return block_parse(written, &state, &why) ? state : 0;
}

static bool is_plain(block_state state)
{
    return state == 0 || strcmp(block_name(state), "stone") == 0;
}

/* All the stairs of one wood are swapped at once, whichever way they face. */
static bool go_together(block_state a, block_state b)
{
    return block_kind_of(a) == block_kind_of(b) && sort_of(a) == sort_of(b);
}

/* ---- Swapping -------------------------------------------------------------------------------- */

static void resettle(const nav_world *world, const nav_body_def *body, nav_vec3 *place)
{
    if (footing_at(world, body, *place))
        return;
    nav_cell cell = nav_cell_at(*place);
    scenario_points column = {0};
    footing_in_column(world, body, cell.x, cell.z, &column);
    nav_vec3 was = *place;
    double nearest = RESETTLING_RANGE;
    for (size_t i = 0; i < column.count; i++)
        if (fabs(column.items[i].y - was.y) < nearest) {
            nearest = fabs(column.items[i].y - was.y);
            *place = column.items[i];
        }
    free(column.items);
}

/* The ends of the trip stay on whatever has taken the place of what they were on. */
static void resettle_trip(const inquiry *self, scenario *candidate)
{
    simulator *sim = self->by->sim;
    scenario_check *check = &candidate->check;
    nav_body_def body = scenario_body_to_nav(candidate, check->body);
    problem why;
    if (!inquiry_has_trip(self) || !simulator_load(sim, &self->plainest, &why))
        return;
    bool was_on_something = footing_at(sim->world, &body, check->to);
    if (!simulator_load(sim, candidate, &why))
        return;
    resettle(sim->world, &body, &check->from);
    if (was_on_something)
        resettle(sim->world, &body, &check->to);
}

typedef struct {
    const char *block;
    bool needs_floor; /* stone goes under it, where there is nothing */
} stand_in;

static void swap_fills(scenario_fills *fills, block_state old, stand_in with)
{
    scenario_fills made = {0};
    for (size_t i = 0; i < fills->count && with.needs_floor; i++) {
        scenario_fill each = fills->items[i];
        each.from.y--;
        each.to.y--;
        if (go_together(state_of(each.block), old))
            scenario_add_fill(&made, each.from, each.to, "stone");
    }
    for (size_t i = 0; i < fills->count; i++) {
        const scenario_fill *each = &fills->items[i];
        scenario_add_fill(&made, each->from, each->to,
                          go_together(state_of(each->block), old) ? with.block : each->block);
    }
    scenario_fills_free(fills);
    *fills = made;
}

static scenario swapped(const inquiry *self, block_state old, stand_in with)
{
    scenario candidate = scenario_copy(&self->plainest);
    scenario_fills *fills;
    for (size_t i = 0; (fills = fills_of(&candidate, i)); i++)
        swap_fills(fills, old, with);
    resettle_trip(self, &candidate);
    return candidate;
}

/* ---- One block ------------------------------------------------------------------------------- */

/* Part of a block is rounded both up and down. */
static bool can_be_plain(inquiry *self, block_state state)
{
    block_label storage;
    nav_block_def def = block_definition(state, &storage);
    const stand_in stone = {.block = "stone"}, air = {.block = "air"}, lower = {"air", true};
    if (def.box_count == 0)
        return inquiry_adopt(self, swapped(self, state, air)) ||
               (def.traits & (NAV_BLOCK_WATER | NAV_BLOCK_LAVA) &&
                inquiry_adopt(self, swapped(self, state, stone)));
    return inquiry_adopt(self, swapped(self, state, stone)) ||
           inquiry_adopt(self, swapped(self, state, air)) ||
           (sort_of_shape(state) != SORT_CUBE && inquiry_adopt(self, swapped(self, state, lower)));
}

static bool will_do(const inquiry *self, block_state state, const char *other)
{
    return inquiry_probe(self, swapped(self, state, (stand_in){.block = other}));
}

/* A trait may have no part in it: seagrass may fail as water does, and soul sand as a slab. */
static block_sort sort_at_fault(const inquiry *self, block_state state)
{
    block_label storage;
    block_sort own = sort_of(state), shape = sort_of_shape(state);
    if (own != SORT_WATER && block_definition(state, &storage).traits & NAV_BLOCK_WATER &&
        will_do(self, state, sort_example(SORT_WATER)))
        return SORT_WATER;
    bool has_trait = own != shape && shape != SORT_CUBE && shape != SORT_EMPTY;
    return has_trait && !self->found.hazard[0] && will_do(self, state, sort_example(shape)) ? shape
                                                                                            : own;
}

/* As when a pathfinder has a list of names, and this one is missing from it. */
static bool is_singled_out(const inquiry *self, block_state state)
{
    block_state first, last;
    if (!block_twin(state, false, &first) || !block_twin(state, true, &last))
        return false;
    /* Two states of it may each have a part, and then no one block can stand for both. */
    return !will_do(self, state, block_format(first).text) &&
           will_do(self, state, block_format(state).text) &&
           (block_kind_of(first) == block_kind_of(last) ||
            !will_do(self, state, block_format(last).text));
}

static void add_block(inquiry *self, block_state state)
{
    block_sort sort = sort_at_fault(self, state);
    for (size_t i = 0; i < self->fault.count; i++)
        if (self->fault.needs[i].kind == NEED_BLOCK && self->fault.needs[i].sort == sort)
            return;
    sort_set like = sort != sort_of(state) ? 1U << sort : 0;
    sort_set asked = self->is_thorough || sort_harms(sort) ? sort_group(sort) : 1U << sort;
    for (block_sort each = 0; each < SORT_CUBE; each++)
        if ((asked & ~like) >> each & 1 && (go_together(state_of(sort_example(each)), state) ||
                                            will_do(self, state, sort_example(each))))
            like |= 1U << each;
    bool by_name = !(like >> sort & 1) && is_singled_out(self, state);

    need *added = fault_add(&self->fault, NEED_BLOCK, block_name(state), "");
    added->sort = by_name ? SORT_COUNT : sort;
    added->like = added->covers = by_name ? 0 : like;
    if (by_name)
        snprintf(added->words, sizeof added->words, "%s itself", block_name(state));
}

/* Whether that sort, in its place, fails in any way for which stone or air will not do. */
static bool has_own_fault(const inquiry *self, block_state state, block_sort sort)
{
    inquiry other = {self->by,
                     .plainest = swapped(self, state, (stand_in){.block = sort_example(sort)})};
    problem why;
    bool has = experiment_judge(self->by, &other.plainest, &other.found, &why) &&
               other.found.kind &&
               strcmp(failure_name(&other.found), failure_name(&self->found)) == 0 &&
               !can_be_plain(&other, state_of(sort_example(sort)));
    scenario_free(&other.plainest);
    return has;
}

/* A pathfinder that trips on one odd shape mostly trips on many, more than a hunt will meet. Those
 * that are seen to fail in this build must not be called new in the next. */
static void try_other_sorts(inquiry *self, block_state state)
{
    need *only = self->fault.needs;
    if (self->fault.count != 1 || only->sort == SORT_COUNT || sort_harms(only->sort))
        return;
    for (block_sort each = 0; each < SORT_CUBE; each++)
        if (each != only->sort && !(only->like >> each & 1) && has_own_fault(self, state, each))
            only->beside |= 1U << each;
}

/* ---- All of them ----------------------------------------------------------------------------- */

/* To a box round the trip, in which there is less to ask about. */
static void crop(inquiry *self)
{
    const scenario_check *check = &self->plainest.check;
    simulator *sim = self->by->sim;
    problem why;
    for (int margin = 1; margin <= 3 && simulator_load(sim, &self->plainest, &why); margin += 2) {
        nav_box box =
            box_grown(box_including((nav_box){check->from, check->from}, check->to), margin);
        box.max.y += 2;
        nav_box bounds = nav_world_bounds(sim->world);
        if (box_holds(box, vec3_add(bounds.min, (nav_vec3){0.5, 0.5, 0.5})) &&
            box_holds(box, vec3_subtract(bounds.max, (nav_vec3){0.5, 0.5, 0.5})))
            return;
        scenario candidate = scenario_copy(&self->plainest);
        scenario_world_capture(sim->world, nav_cell_at(box.min), nav_cell_at(box.max),
                               &candidate.world);
        if (inquiry_adopt(self, candidate))
            return;
    }
}

typedef LIST(block_state) state_list;

static state_list special_blocks(scenario *source)
{
    state_list found = {0};
    scenario_fills *fills;
    for (size_t i = 0; (fills = fills_of(source, i)); i++)
        for (size_t j = 0; j < fills->count; j++) {
            block_state state = state_of(fills->items[j].block);
            size_t known = 0;
            while (known < found.count && !go_together(found.items[known], state))
                known++;
            if (known == found.count && !is_plain(state))
                *LIST_ADD(&found) = state;
        }
    return found;
}

/* One may be needed only to make up for another, so those that stay are asked about again. */
bool inquire_blocks(inquiry *self)
{
    if (self->plainest.world.kind != NAV_WORLD_BLOCKS)
        return false;
    state_list left = special_blocks(&self->plainest);
    bool had_some = left.count > 0;
    if (inquiry_has_trip(self))
        crop(self);
    free(left.items);
    left = special_blocks(&self->plainest);
    for (size_t i = 0, kept_in_a_row = 0; kept_in_a_row < left.count; i++) {
        i %= left.count;
        bool does_harm = strcmp(block_name(left.items[i]), self->found.hazard) == 0;
        if (does_harm || !can_be_plain(self, left.items[i])) {
            kept_in_a_row++;
            continue;
        }
        memmove(left.items + i, left.items + i + 1, (--left.count - i) * sizeof *left.items);
        kept_in_a_row = 0;
        i--;
    }
    for (size_t i = 0; i < left.count; i++)
        add_block(self, left.items[i]);
    if (self->is_thorough && left.count == 1 && inquiry_has_trip(self))
        try_other_sorts(self, left.items[0]);
    free(left.items);
    return had_some;
}
