#include "nav/agent/agent.h"
#include "nav/graph/forecast.h"

enum { LOOK_PERIOD = 10, PLACE_LIMIT = 64, EDGE_LIMIT = 32 };

/* ---- The call ---- */

static bool is_caller(const agent *self)
{
    const distress *call = &self->commons->distress;
    return call->ticks_left > 0 && call->caller == self->handle.index;
}

/* Whether another agent is calling, and this one can spare the air. */
static bool must_heed(const agent *self)
{
    const distress *call = &self->commons->distress;
    return call->ticks_left > 0 && !is_caller(self) &&
           self->body.vitals.breath <= greater_int(call->breath, NAV_BREATH_TICKS / 2);
}

static void add_to_call(const agent *self, nav_path way)
{
    distress *call = &self->commons->distress;
    nav_vec3 from = self->body.position;
    for (uint32_t i = 0; i < way.count && call->leg_count < DISTRESS_LEGS; i++) {
        leg next = {{.position = from}, way.moves[i]};
        call->way[call->leg_count++] = leg_box(&agent_mover(self)->body, &next);
        from = next.move.to.position;
    }
}

void distress_call(const agent *self, nav_path way)
{
    distress *call = &self->commons->distress;
    if (call->ticks_left == 0 || (!is_caller(self) && call->breath < self->body.vitals.breath)) {
        *call = (distress){self->handle.index, .ticks_left = 1};
        add_to_call(self, way);
    }
    distress_renew(self);
}

void distress_renew(const agent *self)
{
    distress *call = &self->commons->distress;
    if (is_caller(self)) {
        call->breath = self->body.vitals.breath;
        call->ticks_left = 2; /* agents before it in the crowd hear of it on the next tick */
    }
}

void distress_fade(distress *call)
{
    call->ticks_left -= call->ticks_left > 0;
}

static bool is_in_the_way(const agent *self, nav_box box)
{
    const distress *call = &self->commons->distress;
    uint32_t own = self->refuge.legs_to_clear;
    for (uint32_t i = 0; i < call->leg_count && (own == 0 || i < own); i++) {
        if (boxes_meet(call->way[i], box))
            return true;
    }
    return false;
}

/* ---- Looking for a refuge ---- */

typedef struct {
    node_id node;
    nav_move move;
    uint32_t before, moves; /* the place that it is reached from, and the moves from the body */
} place;

typedef struct {
    place items[PLACE_LIMIT];
    uint32_t count;
} place_list;

static bool is_listed(const place_list *places, node_id node)
{
    for (uint32_t i = 0; i < places->count; i++) {
        if (places->items[i].node == node)
            return true;
    }
    return false;
}

/* Those that it can get to unhurt, and come back from. */
static void add_neighbours(const agent *self, const world_view *solids, place_list *places,
                           uint32_t index)
{
    nav_graph *graph = self->def.graph;
    const place from = places->items[index];
    graph_edge edges[EDGE_LIMIT]; /* a copy, as the graph's may move */
    edge_list all = graph_edges(graph, from.node);
    uint32_t count = all.count < EDGE_LIMIT ? all.count : EDGE_LIMIT;
    memory_move(edges, all.items, count * sizeof *edges);
    for (uint32_t i = 0; i < count && places->count < PLACE_LIMIT; i++) {
        leg next = {from.move.to, graph_move(graph, edges[i])};
        nav_move back;
        if (!is_listed(places, edges[i].to) && next.move.cost < COST_PER_DAMAGE &&
            (!solids || move_sweep(solids, &graph->mover.body, &next).kind == NAV_HIT_NOTHING) &&
            graph_edge_between(graph, edges[i].to, from.node, &back))
            places->items[places->count++] = (place){edges[i].to, next.move, index, from.moves + 1};
    }
}

/* One that stands on another body may be able to leave a stance that it cannot get to. */
static place find_first_place(const agent *self, const world_view *solids)
{
    nav_vec3 feet = self->body.position;
    place first = {.moves = 1};
    first.node = graph_enter(self->def.graph, feet, solids, NULL, &first.move);
    if (first.node == NO_NODE && solids) {
        first.node = graph_enter(self->def.graph, feet, NULL, NULL, &first.move);
        first.move = (nav_move){{feet, first.move.to.mode}, .kind = NAV_MOVE_WALK};
    }
    return first;
}

/* The nearest that has air, or else the nearest. NULL if there is none. It goes round
 * the bodies of others, unless `own` is none. */
static const place *find_refuge(const agent *self, nav_solid own, place_list *places)
{
    const mover *who = agent_mover(self);
    world_view view;
    const world_view *solids =
        overlay_solids(&(overlay){.obstacles = true, .self = own}, who->world, &view);
    places->items[0] = find_first_place(self, solids);
    places->count = places->items[0].node != NO_NODE;

    const place *nearest = NULL;
    for (uint32_t i = 0; i < places->count; i++) {
        const place *each = &places->items[i];
        if (!is_in_the_way(self, stance_box(who, each->move.to.position))) {
            if (can_breathe_at(who, each->move.to.position))
                return each;
            nearest = nearest ? nearest : each;
        }
        if (each->moves < REFUGE_MOVES)
            add_neighbours(self, solids, places, i);
    }
    return nearest;
}

/* Into `moves`, which has room for REFUGE_MOVES. It is empty if there is none. */
static nav_path find_way(const agent *self, nav_solid own, nav_move *moves)
{
    place_list places;
    const place *end = find_refuge(self, own, &places);
    nav_path way = {moves, end ? end->moves : 0};
    for (uint32_t i = way.count; i-- > 0; end = &places.items[end->before])
        moves[i] = end->move;
    return way;
}

static bool set_off(agent *self)
{
    refuge_state *own = &self->refuge;
    nav_move moves[REFUGE_MOVES];
    nav_path way = find_way(self, self->def.solid, moves);
    own->ticks_to_look = LOOK_PERIOD;
    own->is_lacking = way.count == 0;
    if (way.count > 0) {
        if (!agent_allocated(self, ARRAY_ASSIGN(&self->commons->allocator, &self->way_to_refuge,
                                                way.moves, way.count)))
            return false;
        follower_start(&own->walker, agent_mover(self), &self->body, moves[0].to);
    } else if (own->legs_to_clear == 0) {
        nav_path through = find_way(self, (nav_solid){0}, moves);
        own->legs_to_clear = through.count ? self->commons->distress.leg_count : 0;
        add_to_call(self, through);
    }
    return way.count > 0;
}

/* ---- Going, and staying ---- */

static bool may_leave(const agent *self)
{
    return self->state.status != NAV_STATUS_IDLE && self->def.solid.generation &&
           self->def.auto_repath && !self->trip.is_fixed_path && !self->def.graph->pathfinder;
}

bool refuge_think(agent *self)
{
    refuge_state *own = &self->refuge;
    own->ticks_to_look -= own->ticks_to_look > 0;
    if (!must_heed(self) || !may_leave(self)) {
        if (own->is_under_way && agent_is_busy(self))
            trip_want_route(self, NAV_REASON_DISPLACED);
        own->legs_to_clear = 0;
        own->is_lacking = false;
        return own->is_under_way = false;
    }
    bool is_settled = !own->is_under_way || own->walker.verdict >= LEG_DONE || own->walker.paused;
    if (is_settled && own->ticks_to_look == 0 && agent_can_stop(self) &&
        is_in_the_way(self, motor_box(agent_mover(self), &self->body)))
        own->is_under_way |= set_off(self);
    if (own->is_under_way && agent_is_busy(self))
        trip_put_off(self);
    return own->is_under_way;
}

bool refuge_is_reached(const agent *self)
{
    return self->refuge.walker.verdict >= LEG_DONE &&
           !is_in_the_way(self, motor_box(agent_mover(self), &self->body));
}

void refuge_break_off(agent *self)
{
    self->refuge.is_under_way = false;
}

nav_controls refuge_steer(agent *self)
{
    refuge_state *own = &self->refuge;
    agent_run_errand(self, &own->walker,
                     (nav_path){self->way_to_refuge.items, self->way_to_refuge.count});
    return follower_steer(&own->walker, agent_mover(self), &self->body);
}
