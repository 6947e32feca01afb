/* Finding out where two agents can get past each other. Pushing is no use in a passage that the
 * one who is pushed cannot leave, as Luna and Bekris' Push and Swap shows. */
#include "nav/crowd/traffic.h"

enum { TRAIL_STRIDES = 12, SURVEY_LIMIT = 2048 };

/* A breadth-first walk over where an agent can go, with another as a wall. */
typedef struct {
    nav_crowd *crowd;
    nav_graph *graph;
    swath wall;
    overlay over;
    overlay_costs costs;
} survey;

static void survey_add(survey *walk, survey_entry entry)
{
    nav_crowd *crowd = walk->crowd;
    crowd->out_of_memory |=
        !ARRAY_PUSH(&crowd->allocator, &crowd->traffic.survey, entry) ||
        !records_set(&crowd->traffic.surveyed, &crowd->allocator, entry.node, NO_NODE, 0);
}

static void survey_begin(survey *walk, nav_crowd *crowd, const agent *walker, node_id from,
                         swath wall)
{
    *walk = (survey){crowd, walker->def.graph, wall, .over = firm_overlay(crowd, walker)};
    walk->costs = overlay_costs_of(walk->graph, &walk->over);
    crowd->traffic.survey.count = 0;
    records_clear(&crowd->traffic.surveyed);
    survey_add(walk, (survey_entry){from, NO_INDEX, 0});
}

static nav_vec3 survey_position(const survey *walk, uint32_t index)
{
    return graph_stance(walk->graph, walk->crowd->traffic.survey.items[index].node).position;
}

/* A place that can be left only the way that it was entered, and that somebody keeps. */
static bool is_kept_nook(agent *other, swath ground, void *context)
{
    (void)context;
    const traffic_state *theirs = &other->traffic;
    return is_parked(other) && theirs->has_home && theirs->home_exits == 1 &&
           swaths_meet(berth_ground(other), ground);
}

static void survey_spread(survey *walk, uint32_t index)
{
    traffic_control *control = &walk->crowd->traffic;
    const mover *who = &walk->graph->who;
    survey_entry from = control->survey.items[index];
    nav_vec3 here = survey_position(walk, index);
    edge_list edges = graph_edges(walk->graph, from.node);
    for (uint32_t i = 0; i < edges.count && control->survey.count < SURVEY_LIMIT; i++) {
        graph_edge edge = edges.items[i];
        if (records_find(&control->surveyed, edge.to))
            continue;
        nav_move move = graph_move(walk->graph, edge);
        if (!swaths_meet(swath_of_move(who, here, move), walk->wall) &&
            overlay_cost(&walk->costs, from.node, edge, GRAPH_FORWARD) != COST_BARRED &&
            !(control->has_plugs &&
              claims_find(walk->crowd, NULL, swath_at(who, move.to.position), is_kept_nook, NULL)))
            survey_add(walk, (survey_entry){edge.to, index, from.depth + 1});
    }
}

/* Whether bodies could stand side by side at the two ends of `spread`. */
static bool fits_both(nav_box spread, const agent *a, const agent *b)
{
    const nav_body_def *one = &mover_of(a)->body, *other = &mover_of(b)->body;
    return spread.max.x - spread.min.x >= one->radius + other->radius - CONTACT ||
           spread.max.z - spread.min.z >= body_radius_z(one) + body_radius_z(other) - CONTACT;
}

bool has_room_behind(nav_crowd *crowd, const agent *self, const agent *other)
{
    survey walk;
    survey_begin(&walk, crowd, self, berth_of(self).node, berth_ground(other));
    const traffic_control *control = &crowd->traffic;
    nav_box rank = {0};
    for (uint32_t i = 0; i < control->survey.count; i++) {
        nav_box here = box_of_point(survey_position(&walk, i));
        bool abreast = i && control->survey.items[i].depth == control->survey.items[i - 1].depth;
        rank = abreast ? box_union(rank, here) : here;
        if (fits_both(rank, self, other))
            return true;
        survey_spread(&walk, i);
    }
    return false;
}

/* Lays out the places on an agent's way home. False if that goes on further than it looks. */
static bool lay_trail(nav_crowd *crowd, const agent *self, berth from)
{
    traffic_control *control = &crowd->traffic;
    control->trail.count = 0;
    node_id node = from.node;
    for (uint32_t left = TRAIL_STRIDES * bearings_in_a_stride(self); left > 0 && node != NO_NODE;
         left--) {
        nav_box box = stance_box(mover_of(self), graph_stance(self->def.graph, node).position);
        crowd->out_of_memory |= !ARRAY_PUSH(&crowd->allocator, &control->trail, box);
        node = bearing_from(self, node).next;
    }
    return node == NO_NODE && self->traffic.guided && self->traffic.beacon_is_home;
}

static bool is_on_trail(const traffic_control *control, uint32_t first, nav_box box)
{
    for (uint32_t i = first; i < control->trail.count; i++) {
        if (boxes_meet(control->trail.items[i], box))
            return true;
    }
    return false;
}

static bool is_homeward(const agent *self, node_id from, node_id to)
{
    guide_reading here = bearing_from(self, from), there = bearing_from(self, to);
    return !self->traffic.has_home || (here.known && there.known && there.length < here.length);
}

/* Beyond the end of the trail is no lay-by, unless the way forks there or leads home. The other
 * would only have to come back. */
bool can_get_clear(nav_crowd *crowd, const agent *other, berth other_at, const agent *self,
                   berth self_at)
{
    if (is_coarsely_guided(self) && other->def.graph == self->def.graph &&
        is_in_the_open(self, other_at.node))
        return true;
    const traffic_control *control = &crowd->traffic;
    bool ends_at_home = lay_trail(crowd, self, self_at);
    const nav_body_def *body = &mover_of(other)->body;
    survey walk;
    survey_begin(&walk, crowd, other, other_at.node,
                 swath_at(mover_of(self), self_at.stance.position));
    nav_box exits = {0};
    bool has_exit = false;
    for (uint32_t i = 0; i < control->survey.count; i++) {
        nav_vec3 here = survey_position(&walk, i);
        if (is_on_trail(control, 0, body_box(body, here))) {
            survey_spread(&walk, i);
            continue;
        }
        survey_entry entry = control->survey.items[i];
        if (!ends_at_home || i == 0 ||
            !is_on_trail(control, control->trail.count - 1,
                         body_box(body, survey_position(&walk, entry.parent))) ||
            is_homeward(other, control->survey.items[entry.parent].node, entry.node))
            return true;
        exits = has_exit ? box_union(exits, box_of_point(here)) : box_of_point(here);
        has_exit = true;
        if (fits_both(exits, self, other))
            return true;
    }
    return false;
}
