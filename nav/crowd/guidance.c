#include "nav/crowd/member.h"

/* A guide for a body that is many nodes wide overestimates, or tolls would spread it over a jam. */
#define WIDE_GREED 1.5

enum {
    LEAD_STRIDES = 8, /* how far ahead along the path a subgoal is put */
    LEAD_EDGES = 24,  /* and at the least, in edges */
    PARKED_TOLL = 5,  /* in strides: the detour that it makes to leave another in its place */
    WAITING_TOLL = 2,
    ONCOMING_TOLL = 2,
    LANE_STRIDES = 3 /* how far to its right a wide body minds those who come the other way */
};

const guide_reading *guidance_read(const member *self, node_id node)
{
    return self->guidance.guided && !is_in_the_open(self) ? guide_read(self->guidance.map, node)
                                                          : &UNKNOWN_WAY;
}

swept_box guidance_wish_from(const member *self, stop from)
{
    nav_move move = {from.stance, .kind = NAV_MOVE_WALK};
    nav_vec3 way = vec_level(from.stance.position, self->avoidance.aim);
    if (self->guidance.guided && is_in_the_open(self))
        move.to.position = vec_advance(from.stance.position, vec_unit(way),
                                       lesser(self->stride.length, vec_length(way)));
    node_id node = from.node;
    for (uint32_t left = self->stride.edges; left > 0; left--) {
        node = guidance_read(self, node)->next;
        if (node == NO_NODE)
            break;
        move.to = graph_stance(graph_of(self), node);
    }
    return swept_by_move(mover_of(self), from.stance.position, move);
}

void guidance_note_step(member *self)
{
    self->guidance.wish = guidance_wish_from(self, last_stop(self));
}

/* ---- The subgoal ---- */

uint32_t subgoal_lead(const member *self)
{
    return (uint32_t)greater(LEAD_STRIDES * self->stride.edges, LEAD_EDGES);
}

static void place_subgoal(member *self, uint32_t near)
{
    uint32_t last = path_count(self) - 1, ahead = near + subgoal_lead(self);
    self->guidance.subgoal = ahead < last ? ahead : last;
    self->guidance.aims_home = ahead + 1 >= last;
    guidance_make_stale(self);
}

void guidance_make_stale(member *self)
{
    self->guidance.mode = GUIDANCE_STALE;
}

void guidance_end(member *self)
{
    self->guidance.guided = false;
    pool_destroy(self->guidance.map);
    self->guidance.map = NULL;
}

void guidance_begin(member *self)
{
    guidance_end(self);
    guidance_make_stale(self);
    self->guidance.aims_home = true;
    self->guidance.revision = graph_of(self)->revision;
    if (!is_on_route(self) || is_in_the_open(self))
        return;
    place_subgoal(self, path_index_cruising(self));
    self->guidance.trouble = path_index_cruising(self) + 3 * self->stride.edges;
}

/* ---- Running the guide ---- */

/* Keeping out of the way of those who come the other way is what makes a crowd form lanes. */
static nav_cost toll_at(const void *context, nav_vec3 position, nav_vec3 heading)
{
    const member *self = context;
    swept_box here = swept_at(mover_of(self), position);
    double lane_width = is_wide(self) ? LANE_STRIDES * self->stride.length : 0;
    swept_box lane = {here.box, vec_scale(vec_across(heading), lane_width)};
    double strides = 0, wrong_side = 0;
    FOR_MEMBERS_NEAR (other, self->crowd, lane) {
        swept_box at = last_stop_ground(other);
        if (other == self || !swept_boxes_meet(at, lane))
            continue;
        double oncoming = greater(0, -vec_dot(heading, other->reservation.heading));
        double waiting = has_passed(other, other->jam.moved_at, 2) ? WAITING_TOLL : 0;
        if (!swept_boxes_meet(at, here))
            wrong_side += is_parked(other) ? 0 : oncoming;
        else if (is_parked(other))
            strides = greater(strides, other->home.exists ? PARKED_TOLL : 1);
        else
            strides = greater(strides, waiting + ONCOMING_TOLL * oncoming);
    }
    nav_cost edge_cost = self->stride.cost / self->stride.edges;
    return (nav_cost)((strides + wrong_side) * (double)edge_cost);
}

static bool restart(member *self, guide_costs *costs)
{
    guidance_state *own = &self->guidance;
    guidance_end(self);
    own->map = guide_create(&self->crowd->commons.allocator, graph_of(self),
                            last_stop(self).stance.position, is_wide(self) ? WIDE_GREED : 1);
    if (!agent_allocated(&self->agent, own->map))
        return false;
    own->begun_at = self->crowd->tick;
    if (own->aims_home) {
        const node_list *homes = home_list(self);
        for (uint32_t i = 0; i < homes->count; i++)
            guide_add_goal(own->map, costs, homes->items[i]);
        return true;
    }
    node_id subgoal = route_node(self, own->subgoal);
    if (subgoal != NO_NODE)
        guide_add_goal(own->map, costs, subgoal);
    return true;
}

/* Runs the guide in its present mode, and takes the work from `budget`. False if it is lost: it has
 * spread far wider than a way round should. */
static bool run_guide(member *self, bool afresh, uint64_t *budget)
{
    guidance_state *own = &self->guidance;
    overlay over = unyielding_overlay(self);
    if (own->mode == GUIDANCE_THROUGH) {
        over.obstacles = false;
        over.self = (nav_solid){0};
        over.caution = caution_relaxed(over.caution);
    }
    guide_costs costs = {overlay_costs_of(graph_of(self), &over), toll_at, self};
    if (afresh && !restart(self, &costs))
        return false;
    uint32_t lead = subgoal_lead(self);
    guide_outcome outcome = guide_advance(own->map, &costs, last_stop(self).node,
                                          self->stride.cost / 4, 8 * lead * lead, budget);
    agent_allocated(&self->agent, !graph_of(self)->mover.out_of_memory); /* or it has holes */
    own->guided = outcome == GUIDE_COVERS;
    return outcome != GUIDE_EXHAUSTED;
}

static void consult_guide(member *self, uint64_t *budget)
{
    guidance_state *own = &self->guidance;
    if (last_stop(self).node == NO_NODE)
        return;
    bool afresh = own->mode == GUIDANCE_STALE;
    for (own->mode += afresh; own->mode != GUIDANCE_LOST; own->mode++, afresh = true) {
        if (run_guide(self, afresh, budget))
            break;
    }
    uint32_t half = subgoal_lead(self) / 2;
    if (own->guided && !own->aims_home &&
        guidance_read(self, last_stop(self).node)->length < half * graph_spacing(graph_of(self)))
        place_subgoal(self, own->subgoal - half);
}

uint64_t guidance_prepare(member *self, uint64_t budget)
{
    guidance_state *own = &self->guidance;
    nav_vec3 from = last_stop(self).stance.position;
    if (own->revision != graph_of(self)->revision)
        own->mode = GUIDANCE_STALE;
    own->revision = graph_of(self)->revision;
    own->guided &= has_aim(self);
    if (own->guided && same_place(own->guided_from, from) && own->mode != GUIDANCE_STALE)
        return 0; /* nothing changes until it has another last stop */

    own->guided = false;
    own->guided_from = from;
    if (!has_aim(self))
        return 0;
    uint64_t left = budget;
    if (is_in_the_open(self) || own->mode == GUIDANCE_STALE)
        avoidance_review(self);
    if (is_in_the_open(self)) {
        guidance_end(self);
        own->guided = true;
        own->mode = GUIDANCE_ROUND;
        own->begun_at = self->crowd->tick;
    } else {
        consult_guide(self, &left);
    }
    if (own->guided && is_busy(self))
        jam_note_distance(self, track_update(self));
    guidance_note_step(self);
    reservation_set_heading(self, own->wish.travel);
    return budget - left;
}
