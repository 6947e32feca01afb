/* What a guide charges for going where other agents are. */
#include "nav/crowd/traffic.h"
#include "nav/graph/surfaces/bake.h"

enum {
    PARKED_TOLL = 8, /* in strides: the detour that it makes to leave another in its place */
    WAITING_TOLL = 2,
    ONCOMING_TOLL = 2,
    WRONG_SIDE_TOLL = 1, /* for each oncoming agent on the side that it should keep to */
    LANE_STRIDES = 3     /* and how far to the side it looks for those */
};

typedef struct {
    uint64_t tick;
    nav_vec3 heading;
    double strides, wrong_side;
} toll_count;

/* Keeping out of the way of those who come the other way is what makes a crowd form lanes. */
static bool add_toll(agent *other, swath ground, void *context)
{
    toll_count *count = context;
    const traffic_state *theirs = &other->traffic;
    swath at = berth_ground(other);
    if (!swaths_meet(at, ground))
        return false;
    if (!swaths_meet(at, (swath){.box = ground.box})) {
        if (!is_parked(other))
            count->wrong_side +=
                WRONG_SIDE_TOLL * greater(0, -vec_dot(count->heading, theirs->heading));
        return false;
    }
    double toll = 0;
    if (is_parked(other))
        toll = theirs->has_home ? PARKED_TOLL : 1;
    else if (count->tick - theirs->moved_at > UINT64_C(2) * theirs->stride.ticks)
        toll = WAITING_TOLL;
    if (!is_parked(other))
        toll += ONCOMING_TOLL * greater(0, -vec_dot(count->heading, theirs->heading));
    count->strides = greater(count->strides, toll);
    return false;
}

nav_cost toll_at_node(const void *context, uint32_t node, nav_vec3 heading)
{
    const toll_booth *booth = context;
    const agent *self = booth->self;
    toll_count count = {booth->crowd->traffic.tick, heading, 0, 0};
    swath ground = swath_at(mover_of(self), graph_stance(self->def.graph, node).position);
    ground.travel = vec_scale(vec_across(heading),
                              (is_wide(self) ? LANE_STRIDES : 0) * self->traffic.stride.length);
    claims_find(booth->crowd, self, ground, add_toll, &count);
    nav_cost edge_cost = self->traffic.stride.cost / self->traffic.stride.edges;
    return (nav_cost)((count.strides + count.wrong_side) * (double)edge_cost);
}

/* ---- On a lattice ---- */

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

typedef struct {
    uint64_t tick;
    occupant *seen;
} lookout;

static bool note_occupant(agent *other, swath ground, void *context)
{
    const lookout *look = context;
    const traffic_state *theirs = &other->traffic;
    if (!swaths_meet(berth_ground(other), ground))
        return false;
    float toll = COARSE_MOVING_TOLL;
    if (is_parked(other))
        toll = theirs->has_home ? COARSE_PARKED_TOLL : COARSE_HOMELESS_TOLL;
    else if (look->tick - theirs->moved_at > theirs->stride.ticks)
        toll = COARSE_WAITING_TOLL;
    nav_vec3 heading = is_parked(other) ? vec(0, 0, 0) : theirs->heading;
    if (toll >= look->seen->toll)
        *look->seen = (occupant){look->seen->stale_at, other->index, toll, (float)heading.x,
                                 (float)heading.z};
    return false;
}

static void look_afresh(const toll_booth *booth, junction *at)
{
    uint64_t now = booth->crowd->traffic.tick;
    at->seen = (occupant){now + FRESH_TICKS, .who = NO_INDEX};
    claims_find(booth->crowd, NULL, swath_at(mover_of(booth->self), at->position), note_occupant,
                &(lookout){now, &at->seen});
}

static inline occupant other_at(const toll_booth *booth, uint32_t place)
{
    if (place == NO_INDEX)
        return (occupant){0};
    junction *at = &booth->self->traffic.grid->junctions.items[place];
    if (at->seen.stale_at <= booth->crowd->traffic.tick)
        look_afresh(booth, at);
    return at->seen.who == booth->self->index ? (occupant){0} : at->seen;
}

static double opposition(occupant seen, nav_vec3 heading)
{
    return greater(0, -(heading.x * seen.heading_x + heading.z * seen.heading_z));
}

nav_cost toll_at_junction(const void *context, uint32_t place, nav_vec3 heading)
{
    const toll_booth *booth = context;
    lattice *grid = booth->self->traffic.grid;
    occupant seen = other_at(booth, place);
    double strides = seen.toll + COARSE_ONCOMING_TOLL * opposition(seen, heading);
    int side = lattice_direction(vec_across(heading));
    for (int i = 0; i < LANE_STRIDES && place != NO_INDEX; i++) {
        place = lattice_beyond(grid, place, side);
        strides += COARSE_WRONG_SIDE_TOLL * opposition(other_at(booth, place), heading);
    }
    return (nav_cost)(strides * (double)grid->costs[0]);
}

nav_cost toll_past_corners(const void *context, uint32_t place, int direction)
{
    const toll_booth *booth = context;
    lattice *grid = booth->self->traffic.grid;
    occupant left = other_at(booth, lattice_beyond(grid, place, direction - 1));
    occupant right =
        other_at(booth, lattice_beyond(grid, place, (direction + 1) % NAV_BAKE_DIRECTIONS));
    return (nav_cost)((CORNER_SHARE * (left.toll + right.toll) + DIAGONAL_TOLL) *
                      (double)grid->costs[0]);
}
