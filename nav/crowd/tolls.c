/* What a guide charges for going where other agents are. */
#include "nav/crowd/member.h"

enum {
    PARKED_TOLL = 8, /* in strides: the detour that it makes to leave another in its place */
    WAITING_TOLL = 2,
    ONCOMING_TOLL = 2,
    WRONG_SIDE_TOLL = 1, /* for each oncoming agent on the side that it should keep to */
    LANE_STRIDES = 3     /* and how far to the side it looks for those */
};

/* Keeping out of the way of those who come the other way is what makes a crowd form lanes. */
nav_cost toll_at_node(const void *context, uint32_t node, nav_vec3 heading)
{
    const member *self = context;
    swept_box here = ground_at(self, node);
    double lane_width = (is_wide(self) ? LANE_STRIDES : 0) * self->stride.length;
    swept_box lane = {here.box, vec_scale(vec_across(heading), lane_width)};
    double strides = 0, wrong_side = 0;
    FOR_MEMBERS_NEAR (other, self->crowd, lane) {
        swept_box at = last_stop_ground(other);
        if (other == self || !swept_boxes_meet(at, lane))
            continue;
        double oncoming = greater(0, -vec_dot(heading, other->reservation.heading));
        double waiting = has_passed(other, other->jam.moved_at, 2) ? WAITING_TOLL : 0;
        if (!swept_boxes_meet(at, here))
            wrong_side += is_parked(other) ? 0 : WRONG_SIDE_TOLL * oncoming;
        else if (is_parked(other))
            strides = greater(strides, other->home.exists ? PARKED_TOLL : 1);
        else
            strides = greater(strides, waiting + ONCOMING_TOLL * oncoming);
    }
    nav_cost edge_cost = self->stride.cost / self->stride.edges;
    return (nav_cost)((strides + wrong_side) * (double)edge_cost);
}

/* ---- On a coarse graph ---- */

/* In strides. A coarse guide looks far ahead, at a crowd that will have moved on. */
#define COARSE_PARKED_TOLL 2.0F
#define COARSE_HOMELESS_TOLL 1.0F
#define COARSE_WAITING_TOLL 2.0F
#define COARSE_MOVING_TOLL 0.5F
#define COARSE_ONCOMING_TOLL 1.5
#define COARSE_WRONG_SIDE_TOLL 0.5
#define DIAGONAL_TOLL 0.3 /* such a stride takes up four junctions */
#define CORNER_SHARE 1.5  /* and pays this much of the tolls of the two that it brushes */

enum { FRESH_TICKS = 7 }; /* for so long, what one agent has seen at a junction does for all */

/* False when memory runs out. */
static bool look_afresh(const member *self, shared_coarse *coarse, uint32_t place)
{
    while (coarse->occupants.count <= place) {
        if (!agent_allocated(&self->agent,
                             ARRAY_PUSH(&coarse->allocator, &coarse->occupants, (occupant){0})))
            return false;
    }
    occupant *seen = &coarse->occupants.items[place];
    *seen = (occupant){self->crowd->tick + FRESH_TICKS, .who = NO_INDEX};
    swept_box ground = swept_at(mover_of(self), coarse->graph.junctions.items[place].position);
    FOR_MEMBERS_NEAR (other, self->crowd, ground) {
        float toll =
            has_passed(other, other->jam.moved_at, 1) ? COARSE_WAITING_TOLL : COARSE_MOVING_TOLL;
        if (is_parked(other))
            toll = other->home.exists ? COARSE_PARKED_TOLL : COARSE_HOMELESS_TOLL;
        nav_vec3 heading = is_parked(other) ? vec(0, 0, 0) : other->reservation.heading;
        if (toll >= seen->toll && swept_boxes_meet(last_stop_ground(other), ground))
            *seen = (occupant){seen->stale_at, index_of(other), toll, (float)heading.x,
                               (float)heading.z};
    }
    return true;
}

static inline occupant other_at(const member *self, uint32_t place)
{
    shared_coarse *coarse = self->guidance.coarse;
    bool is_fresh = place < coarse->occupants.count &&
                    coarse->occupants.items[place].stale_at > self->crowd->tick;
    if (!is_fresh && (place == NO_INDEX || !look_afresh(self, coarse, place)))
        return (occupant){0};
    occupant seen = coarse->occupants.items[place];
    return seen.who == index_of(self) ? (occupant){0} : seen;
}

static double opposition(occupant seen, nav_vec3 heading)
{
    return greater(0, -(heading.x * seen.heading_x + heading.z * seen.heading_z));
}

nav_cost toll_at_junction(const void *context, uint32_t place, nav_vec3 heading)
{
    const member *self = context;
    coarse_graph *coarse = &self->guidance.coarse->graph;
    occupant seen = other_at(self, place);
    double strides = seen.toll + COARSE_ONCOMING_TOLL * opposition(seen, heading);
    int side = coarse_direction(vec_across(heading));
    for (int i = 0; i < LANE_STRIDES && place != NO_INDEX; i++) {
        place = coarse_beyond(coarse, place, side);
        strides += COARSE_WRONG_SIDE_TOLL * opposition(other_at(self, place), heading);
    }
    return (nav_cost)(strides * (double)coarse->costs[0]);
}

nav_cost toll_past_corners(const void *context, uint32_t place, int direction)
{
    const member *self = context;
    coarse_graph *coarse = &self->guidance.coarse->graph;
    occupant left = other_at(self, coarse_beyond(coarse, place, direction - 1));
    occupant right =
        other_at(self, coarse_beyond(coarse, place, (direction + 1) % COARSE_DIRECTIONS));
    return (nav_cost)((CORNER_SHARE * (left.toll + right.toll) + DIAGONAL_TOLL) *
                      (double)coarse->costs[0]);
}
