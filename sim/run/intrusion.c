/* Blocks that an action puts where a body is. As in the game, a whole block, such as fallen sand,
 * pushes the body out. A door or the arm of a fence leaves it be, until it walks out by itself. */
#include "replay/base/vector.h"
#include "sim/run/state.h"

enum { CLIMB_OUT_TICKS = 4 }; /* for a jump to clear one block */

static bool is_empty(nav_box box)
{
    return !judge_overlap(box, box);
}

static bool is_in(const walker *who, nav_box shape)
{
    return judge_overlap(judge_box(&who->def, &who->body), shape);
}

static void admit_shapes(walker *who, nav_block_def block, nav_cell cell)
{
    for (uint32_t i = 0; i < block.box_count; i++) {
        nav_box shape = box_moved(block.boxes[i], cell_corner(cell));
        if (!is_in(who, shape))
            continue;
        if (!is_empty(who->swung_in))
            shape = box_including(box_including(shape, who->swung_in.min), who->swung_in.max);
        who->swung_in = shape;
    }
}

/* With no room beside it, a body is lifted out of one block, as a player jumps out. The next of a
 * column comes too soon for that, and buries its head. */
static void push_out(run *self, walker *who)
{
    const nav_body before = who->body;
    const nav_hit block = judge_inside(self->world, &who->def, &before);
    who->swung_in = (nav_box){0};
    walker_make_room(self, who);
    if (who->retired || who->def.invulnerable || who->body.position.y <= before.position.y)
        return;
    if (self->result.ticks < who->climbs_out_tick) {
        who->body = before;
        walker_retire_with(self, who, NAV_STATUS_HARMED, block);
    }
    who->climbs_out_tick = self->result.ticks + CLIMB_OUT_TICKS;
}

void walkers_meet_edits(run *self, const nav_edit *edits, size_t count)
{
    for (walker *who = self->walkers; who < self->walkers + self->walker_count; who++) {
        bool is_buried = false;
        for (size_t i = 0; i < count && !who->retired; i++) {
            nav_cell cell = edits[i].cell;
            nav_block_def block =
                nav_world_block_def(self->world, nav_world_block_at(self->world, cell));
            if (block.traits & NAV_BLOCK_SUFFOCATES)
                is_buried |= is_in(who, box_of_cells(cell, cell));
            else
                admit_shapes(who, block, cell);
        }
        if (is_buried)
            push_out(self, who);
    }
}

/* Tries the part of the body that lies beyond each face of `shape`. */
static nav_hit overlap_outside(const nav_world *world, nav_box body, nav_box shape)
{
    nav_box parts[] = {body, body, body, body, body, body};
    parts[0].max.x = shape.min.x;
    parts[1].max.y = shape.min.y;
    parts[2].max.z = shape.min.z;
    parts[3].min.x = shape.max.x;
    parts[4].min.y = shape.max.y;
    parts[5].min.z = shape.max.z;
    nav_hit hit = {0};
    for (size_t i = 0; i < COUNT_OF(parts) && !hit.kind; i++)
        if (!is_empty(parts[i]))
            hit = nav_world_overlap(world, box_grown(parts[i], -JUDGE_ROUNDING / 4));
    return hit;
}

bool walker_is_only_in_door(const run *self, walker *who)
{
    if (is_empty(who->swung_in))
        return false;
    if (!is_in(who, box_grown(who->swung_in, JUDGE_ROUNDING))) {
        who->swung_in = (nav_box){0};
        return false;
    }
    return !overlap_outside(self->world, judge_box(&who->def, &who->body), who->swung_in).kind;
}
