/* An agent's lifetime, its orders, and how its parts take turns to steer it. */
#include "nav/agent/agent.h"
#include "nav/graph/outside/graph.h"

#include <string.h>

bool agent_init(agent *self, const nav_agent_def *def, const nav_body *body)
{
    self->route = nav_route_create(&self->commons->allocator);
    if (!self->route)
        return false;
    self->def = *def;
    self->def.select_graph = def->select_graph ? def->select_graph : def->graph;
    self->body = *body;
    self->state = (nav_agent_state){.target = -1, .standing = body->position};
    return true;
}

void agent_release(agent *self)
{
    planner_cancel(self);
    agent_drop_field(self);
    if (self->def.solid.generation)
        box_index_remove(&self->commons->stopping_zones, self->def.solid.index);
    memory_free(&self->commons->allocator, self->targets.items);
    memory_free(&self->commons->allocator, self->explored.items);
    memory_free(&self->commons->allocator, self->way_to_air.items);
    memory_free(&self->commons->allocator, self->way_to_refuge.items);
    memory_free(&self->commons->allocator, self->limits.cells.slots);
    nav_route_destroy(self->route);
    hands_release(self);
}

void agent_report(const agent *self, nav_event_kind kind, nav_event event)
{
    event.kind = kind;
    event.agent = self->handle;
    event.tag = self->def.tag;
    event.status = self->state.status;
    event.target = kind == NAV_EVENT_STRUCK_OFF ? event.target : self->state.target;
    agent_allocated(self, ARRAY_PUSH(&self->commons->allocator, &self->commons->events, event));
}

/* ---- Goals ---- */

nav_goal nav_goal_defaults(nav_goal_kind kind)
{
    nav_goal goal = {.size = sizeof goal, .kind = kind, .distance = 0.5};
    if (kind == NAV_GOAL_NEAREST) {
        goal.distance = 2.5;
        goal.validate = true;
        goal.select_max_work = UINT64_C(1000) * NAV_WORK_PER_MILLISECOND;
        goal.validate_max_work = 5000;
    } else if (kind != NAV_GOAL_TO) {
        goal.distance = 3;
        goal.require_sight = kind == NAV_GOAL_PURSUE;
        goal.duration = 10;
        goal.repath_interval = 0.5;
    }
    return goal;
}

static bool goal_is_valid(const nav_goal *goal)
{
    bool has_targets = goal->kind == NAV_GOAL_TO || goal->kind == NAV_GOAL_NEAREST;
    bool valid = goal->size == sizeof *goal && goal->kind <= NAV_GOAL_FOLLOW &&
                 in_range(goal->distance, 0, NAV_COORDINATE_LIMIT) && goal->duration >= 0 &&
                 goal->max_cost >= 0 && goal->max_drop >= 0 && goal->repath_interval >= 0 &&
                 (goal->targets || !goal->target_count) && (!has_targets || goal->target_count > 0);
    for (uint32_t i = 0; valid && i < goal->target_count; i++)
        valid = vec_in_world(goal->targets[i]);
    return valid;
}

static void begin_trip(agent *self, nav_goal goal, bool is_fixed_path)
{
    planner_cancel(self);
    memset(&self->trip, 0, sizeof *self - offsetof(agent, trip));
    goal.targets = NULL;
    self->trip = (trip_state){goal, .is_fixed_path = is_fixed_path};
    self->limits.max_drop = goal.max_drop;
    self->state.target = -1;
}

nav_error agent_go(agent *self, const nav_goal *goal)
{
    if (!goal_is_valid(goal))
        return NAV_ERROR_ARGUMENT;
    if (!ARRAY_ASSIGN(&self->commons->allocator, &self->targets, goal->targets, goal->target_count))
        return NAV_ERROR_MEMORY;
    begin_trip(self, *goal, false);
    trip_want_route(self, NAV_REASON_NEW_GOAL);
    return NAV_OK;
}

nav_error agent_follow(agent *self, nav_path path)
{
    if (!path.count || !path_is_valid(path))
        return NAV_ERROR_ARGUMENT;
    trip_end(self, NAV_STATUS_STOPPED);
    move_list *moves = &self->route->stages[NAV_STAGE_PATH];
    if (!route_set_path(self->route, path) ||
        !outside_add_actions(self->def.graph, &self->route->allocator, moves) ||
        !route_set_path(self->route, (nav_path){moves->items, moves->count}))
        return NAV_ERROR_MEMORY;
    begin_trip(self, nav_goal_defaults(NAV_GOAL_TO), true);
    self->commons->notify(self, AGENT_DISPLACED);
    self->explored.count = 0;
    self->state.status = NAV_STATUS_MOVING;
    return NAV_OK;
}

nav_error agent_avoid(agent *self, nav_cell cell, bool avoided)
{
    if (!vec_in_world(cell_corner(cell)))
        return NAV_ERROR_ARGUMENT;
    if (agent_is_busy(self) && !self->trip.is_fixed_path)
        trip_want_route(self, self->planner.plans ? NAV_REASON_WORLD_CHANGED : NAV_REASON_NEW_GOAL);
    return limits_set_cell(&self->limits, &self->commons->allocator, cell, avoided)
               ? NAV_OK
               : NAV_ERROR_MEMORY;
}

void agent_replace_graph(agent *self, const nav_graph *old, nav_graph *graph)
{
    nav_agent_def *def = &self->def;
    planner_cancel(self);
    agent_drop_field(self);
    def->graph = def->graph == old ? graph : def->graph;
    def->select_graph = def->select_graph == old ? graph : def->select_graph;
    if (!agent_is_busy(self))
        return;
    if (self->trip.is_fixed_path) {
        self->displaced = true; /* it has no goal to plan for, and ends stuck */
        return;
    }
    /* What failed on the old graph says nothing of the new. */
    recovery_forget_shunned(self);
    review_note_graph(self);
    trip_want_route(self, self->planner.plans ? NAV_REASON_WORLD_CHANGED : NAV_REASON_NEW_GOAL);
}

/* ---- Steering ---- */

follow_context agent_following_way(const agent *self, nav_path way)
{
    const solid_map *solids = &self->commons->world->solid_map;
    bool needs_zones = motor_has_momentum(agent_mover(self))
                           ? agent_has_company(self) || solids->obstacles.boxes.count > 0 ||
                                 caution_forbids_any(&self->def.caution, self->commons->world)
                           : self->commons->stopping_zones.boxes.count > 0;
    return (follow_context){agent_mover(self),
                            &self->body,
                            way,
                            .is_fixed_path = self->trip.is_fixed_path,
                            .is_outside_route = self->def.graph->pathfinder,
                            .self = self->def.solid,
                            .zones = needs_zones ? &self->commons->stopping_zones : NULL};
}

follow_context agent_following(const agent *self)
{
    return agent_following_way(self, route_waypoints(self->route));
}

nav_vec3 agent_resting_place(const agent *self)
{
    if (self->body.pace == 0)
        return self->body.position;
    follow_context context = agent_following(self);
    world_view view = follow_surroundings(&context);
    return vehicle_resting_place(context.who, &view, &self->body);
}

bool agent_run_errand(agent *self, follower *runner, nav_path way)
{
    self->commons->notify(self, AGENT_DISPLACED);
    self->follower = (follower){0};
    if (!runner->active)
        return false;
    world_view view;
    follow_context context = agent_following_way(self, way);
    context.is_fixed_path = true;
    context.zones = NULL;
    context.solids = overlay_solids(&(overlay){.obstacles = true, .self = self->def.solid},
                                    context.who->world, &view);
    nav_hit barrier;
    return follower_advance(runner, &context, &barrier) == FOLLOW_GOING;
}

static bool is_dismounting(const agent *self)
{
    return self->dismount.active && agent_is_busy(self);
}

/* False if it needs no more room than its body takes. */
static bool find_zone(const agent *self, const follow_context *context, nav_box *zone)
{
    if (self->refuge.is_under_way)
        return stopping_zone(&self->refuge.walker, context, zone);
    if (ascent_claims(self, zone) || hands_claim_room(self, zone))
        return true;
    *zone = self->dismount.way.bounds;
    return (is_dismounting(self) && self->dismount.way.ticks_left > 0) ||
           stopping_zone(&self->follower, context, zone);
}

static void publish_stopping_zone(const agent *self)
{
    if (!motor_has_momentum(agent_mover(self)))
        return;
    const solid_slot *body = world_solid(self->commons->world, self->def.solid);
    if (!body)
        return;
    follow_context context = agent_following(self);
    box_index *zones = &self->commons->stopping_zones;
    nav_box zone;
    uint32_t id = self->def.solid.index;
    if (!context.zones || !find_zone(self, &context, &zone))
        box_index_remove(zones, id);
    else if (agent_allocated(self, box_index_reserve(zones, &self->commons->allocator, id + 1)))
        box_index_put(zones, id, zone, body->tag);
}

void agent_steer(agent *self)
{
    /* This comes first, since steering moves the follower on a tick before the body has moved. */
    publish_stopping_zone(self);
    self->state.controls = follower_steer(&self->follower, agent_mover(self), &self->body);
    self->state.waypoint = self->hands.first + self->follower.waypoint;
    bool is_on_route = self->follower.active && !self->follower.paused;
    self->state.move = is_on_route ? self->follower.current.move.kind : NAV_MOVE_NONE;
}

/* One that is out of the way does not stay there until it drowns. */
static bool makes_way(agent *self)
{
    if (refuge_think(self) && refuge_is_reached(self) && ascent_think(self))
        refuge_break_off(self);
    return self->refuge.is_under_way;
}

bool agent_act(agent *self, const nav_hit *held)
{
    if (pilot_steers(self)) {
        publish_stopping_zone(self);
        return true;
    }
    waiting_review(self);
    if (makes_way(self)) {
        ascent_break_off(self);
        self->state.controls = refuge_steer(self);
        self->state.move = self->refuge.walker.current.move.kind;
        publish_stopping_zone(self);
        return true;
    }
    if (ascent_think(self)) {
        self->state.controls = ascent_steer(self);
        self->state.move = NAV_MOVE_SWIM;
        publish_stopping_zone(self);
        return true;
    }
    if (is_dismounting(self)) {
        self->state.controls = dismount_steer(self);
        self->state.move = self->state.controls.forward ? NAV_MOVE_WALK : NAV_MOVE_NONE;
        publish_stopping_zone(self);
        return true;
    }
    if (hands_work(self)) {
        publish_stopping_zone(self);
        return true;
    }
    if (self->orders.stepping)
        return false;

    if (self->state.status == NAV_STATUS_RECOVERING)
        recovery_continue(self);
    else if (agent_is_busy(self) && self->trip.has_route && !waiting_pauses(self))
        trip_follow_route(self, *held);
    else
        follower_come_to_rest(&self->follower, agent_mover(self), &self->body,
                              self->state.status != NAV_STATUS_IDLE);
    agent_steer(self);
    return true;
}

nav_activity agent_activity(const agent *self)
{
    switch (self->state.move) {
    case NAV_MOVE_NONE:
    case NAV_MOVE_USE:
    case NAV_MOVE_DIG:
    case NAV_MOVE_PLACE:
        return NAV_ACTIVITY_IDLE;
    case NAV_MOVE_JUMP:
    case NAV_MOVE_DROP:
    case NAV_MOVE_GAP:
    case NAV_MOVE_LINK_JUMP:
    case NAV_MOVE_TOWER:
        return NAV_ACTIVITY_JUMPING;
    case NAV_MOVE_RIDE:
        return self->state.controls.forward ? NAV_ACTIVITY_MOVING : NAV_ACTIVITY_IDLE;
    case NAV_MOVE_CLIMB:
    case NAV_MOVE_LINK_CLIMB:
        return NAV_ACTIVITY_CLIMBING;
    default:
        /* A shortcut may take hurdles. */
        return body_supported(&self->body) ? NAV_ACTIVITY_MOVING : NAV_ACTIVITY_JUMPING;
    }
}
