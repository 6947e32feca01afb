/* The API of a crowd: its lifetime, its tick, and the handles of its agents. */
#include "nav/crowd/traffic.h"

enum { SEARCH_SLOT_LIMIT = 1024 };

nav_crowd_def nav_crowd_defaults(nav_world *world)
{
    return (nav_crowd_def){
        .size = sizeof(nav_crowd_def), .world = world, .budget = 20000, .search_slots = 8};
}

nav_crowd *nav_crowd_create(const nav_crowd_def *def)
{
    if (def->size != sizeof *def || !def->world || def->budget == 0 ||
        def->traffic > NAV_TRAFFIC_RESERVATIONS ||
        !in_range(def->search_slots, 1, SEARCH_SLOT_LIMIT))
        return NULL;
    const nav_allocator *allocator = &def->world->allocator;
    nav_crowd *crowd = memory_zeroed(allocator, sizeof *crowd);
    if (!crowd)
        return NULL;
    *crowd = (nav_crowd){.def = *def, .allocator = *allocator};
    if (!budget_prepare(crowd)) {
        nav_crowd_destroy(crowd);
        return NULL;
    }
    return crowd;
}

static void release_agent(nav_crowd *crowd, agent *self)
{
    const nav_allocator *allocator = &crowd->allocator;
    traffic_remove(crowd, self);
    if (self->def.solid.generation)
        box_index_remove(&crowd->courses, self->def.solid.index);
    memory_free(allocator, self->targets.items);
    memory_free(allocator, self->explored.items);
    nav_route_destroy(self->route);
    agent_drop_field(allocator, self);
    *self = (agent){.index = self->index, .generation = self->generation + 1};
}

void nav_crowd_destroy(nav_crowd *crowd)
{
    if (!crowd)
        return;
    nav_allocator allocator = crowd->allocator;
    for (uint32_t i = 0; i < crowd->agents.count; i++)
        release_agent(crowd, &crowd->agents.items[i]);
    traffic_release(crowd);
    budget_release(crowd);
    box_index_release(&crowd->courses, &allocator);
    memory_free(&allocator, crowd->agents.items);
    memory_free(&allocator, crowd->events.items);
    memory_free(&allocator, crowd->activities.items);
    memory_free(&allocator, crowd);
}

static void for_each_agent(nav_crowd *crowd, void (*phase)(nav_crowd *, agent *))
{
    for (uint32_t i = 0; i < crowd->agents.count; i++) {
        if (crowd->agents.items[i].generation % 2)
            phase(crowd, &crowd->agents.items[i]);
    }
}

nav_error nav_crowd_tick(nav_crowd *crowd)
{
    crowd->events.count = crowd->activities.count = 0;
    for_each_agent(crowd, agent_think);
    planner_tick(crowd);
    for_each_agent(crowd, agent_act);
    for_each_agent(crowd, activity_update);
    return crowd->out_of_memory ? NAV_ERROR_MEMORY : NAV_OK;
}

nav_crowd_stats nav_crowd_statistics(const nav_crowd *crowd)
{
    return crowd->stats;
}

const nav_event *nav_crowd_events(const nav_crowd *crowd, uint32_t *count)
{
    *count = crowd->events.count;
    return crowd->events.items;
}

static agent *find_agent(const nav_crowd *crowd, nav_agent handle)
{
    if (handle.generation % 2 == 0 || handle.index >= crowd->agents.count)
        return NULL;
    agent *found = &crowd->agents.items[handle.index];
    return found->generation == handle.generation ? found : NULL;
}

nav_agent_def nav_agent_defaults(nav_graph *graph)
{
    return (nav_agent_def){.size = sizeof(nav_agent_def),
                           .graph = graph,
                           .auto_repath = true,
                           .repath_delay = 0.5,
                           .blocked_timeout = 5,
                           .caution = nav_caution_defaults()};
}

static bool agent_def_is_valid(const nav_crowd *crowd, const nav_agent_def *def)
{
    return def->size == sizeof *def && def->graph && def->graph->who.world == crowd->def.world &&
           (!def->select_graph || def->select_graph->who.world == crowd->def.world) &&
           def->algorithm < NAV_ALGORITHM_COUNT && def->repath_delay >= 0 &&
           def->blocked_timeout >= 0 && caution_is_valid(&def->caution);
}

nav_error nav_agent_add(nav_crowd *crowd, const nav_agent_def *def, const nav_body *body,
                        nav_agent *handle)
{
    if (!agent_def_is_valid(crowd, def) || !vec_in_world(body->position))
        return NAV_ERROR_ARGUMENT;
    uint32_t index = crowd->first_free;
    while (index < crowd->agents.count && crowd->agents.items[index].generation % 2)
        index++;
    crowd->first_free = index;
    if (index == crowd->agents.count &&
        !ARRAY_PUSH(&crowd->allocator, &crowd->agents, (agent){.index = index}))
        return NAV_ERROR_MEMORY;
    agent *self = &crowd->agents.items[index];
    self->route = nav_route_create(&crowd->allocator);
    if (!self->route)
        return NAV_ERROR_MEMORY;
    self->generation++;
    self->def = *def;
    self->def.select_graph = def->select_graph ? def->select_graph : def->graph;
    self->body = *body;
    traffic_add(self);
    self->state = (nav_agent_state){.target = -1, .standing = body->position};
    *handle = (nav_agent){index, self->generation};
    return NAV_OK;
}

nav_error nav_agent_remove(nav_crowd *crowd, nav_agent handle)
{
    agent *self = find_agent(crowd, handle);
    if (!self)
        return NAV_ERROR_STALE;
    planner_cancel(crowd, self);
    release_agent(crowd, self);
    if (handle.index < crowd->first_free)
        crowd->first_free = handle.index;
    return NAV_OK;
}

nav_error nav_agent_set_body(nav_crowd *crowd, nav_agent handle, const nav_body *body)
{
    agent *self = find_agent(crowd, handle);
    if (!self)
        return NAV_ERROR_STALE;
    if (!vec_in_world(body->position))
        return NAV_ERROR_ARGUMENT;
    self->displaced |=
        !motor_could_reach(&self->def.graph->who, &self->body, self->state.controls, body);
    self->body = *body;
    return NAV_OK;
}

nav_error nav_agent_teleport(nav_crowd *crowd, nav_agent handle, const nav_body *body)
{
    nav_error error = nav_agent_set_body(crowd, handle, body);
    if (error == NAV_OK)
        find_agent(crowd, handle)->displaced = true;
    return error;
}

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
                 goal->max_cost >= 0 && goal->repath_interval >= 0 &&
                 (goal->targets || !goal->target_count) && (!has_targets || goal->target_count > 0);
    for (uint32_t i = 0; valid && i < goal->target_count; i++)
        valid = vec_in_world(goal->targets[i]);
    return valid;
}

nav_error nav_agent_go(nav_crowd *crowd, nav_agent handle, const nav_goal *goal)
{
    agent *self = find_agent(crowd, handle);
    if (!self)
        return NAV_ERROR_STALE;
    if (!goal_is_valid(goal))
        return NAV_ERROR_ARGUMENT;
    if (!ARRAY_ASSIGN(&crowd->allocator, &self->targets, goal->targets, goal->target_count))
        return NAV_ERROR_MEMORY;
    self->job = (errand){.goal = *goal};
    self->job.goal.targets = NULL;
    self->state.target = -1;
    self->quarry = (quarry_track){0};
    traffic_note_goal(crowd, self);
    agent_want_route(crowd, self, NAV_REASON_NEW_GOAL);
    return NAV_OK;
}

nav_error nav_agent_set_quarry(nav_crowd *crowd, nav_agent handle, nav_vec3 position, double height)
{
    agent *self = find_agent(crowd, handle);
    if (!self)
        return NAV_ERROR_STALE;
    if (!vec_in_world(position) || !in_range(height, 0, NAV_BODY_SIZE_LIMIT))
        return NAV_ERROR_ARGUMENT;
    quarry_track *quarry = &self->quarry;
    quarry->still_ticks = same_place(quarry->position, position) ? quarry->still_ticks + 1 : 0;
    quarry->velocity = quarry->known ? vec_sub(position, quarry->position) : vec(0, 0, 0);
    quarry->position = position;
    quarry->height = height;
    quarry->known = true;
    return NAV_OK;
}

nav_error nav_agent_follow(nav_crowd *crowd, nav_agent handle, nav_path path)
{
    agent *self = find_agent(crowd, handle);
    if (!self)
        return NAV_ERROR_STALE;
    if (!path.count || !path_is_valid(path))
        return NAV_ERROR_ARGUMENT;
    nav_agent_stop(crowd, handle, NAV_STATUS_STOPPED);
    if (!route_set_path(self->route, path))
        return NAV_ERROR_MEMORY;
    self->job = (errand){.goal = nav_goal_defaults(NAV_GOAL_TO), .as_given = true};
    traffic_withdraw(self);
    self->explored.count = 0;
    self->state.target = -1;
    self->state.status = NAV_STATUS_MOVING;
    return NAV_OK;
}

nav_error nav_agent_stop(nav_crowd *crowd, nav_agent handle, nav_status status)
{
    agent *self = find_agent(crowd, handle);
    if (!self)
        return NAV_ERROR_STALE;
    if (!nav_status_is_final(status) || status >= NAV_STATUS_COUNT)
        return NAV_ERROR_ARGUMENT;
    planner_cancel(crowd, self);
    self->job.wanted = NAV_REASON_NONE;
    self->state.status = status;
    traffic_note_finish(crowd, self);
    return NAV_OK;
}

nav_error nav_agent_read(const nav_crowd *crowd, nav_agent handle, nav_agent_state *state)
{
    const agent *self = find_agent(crowd, handle);
    if (!self)
        return NAV_ERROR_STALE;
    *state = self->state;
    return NAV_OK;
}

nav_error nav_agent_reservation(const nav_crowd *crowd, nav_agent handle, nav_reservation *held)
{
    const agent *self = find_agent(crowd, handle);
    if (!self)
        return NAV_ERROR_STALE;
    *held = traffic_reservation(self);
    return NAV_OK;
}

const nav_route *nav_agent_route(const nav_crowd *crowd, nav_agent handle)
{
    const agent *self = find_agent(crowd, handle);
    return self ? self->route : NULL;
}

const nav_stance *nav_agent_explored(const nav_crowd *crowd, nav_agent handle, uint32_t *count)
{
    const agent *self = find_agent(crowd, handle);
    *count = self ? self->explored.count : 0;
    return self ? self->explored.items : NULL;
}

nav_field *nav_agent_field(const nav_crowd *crowd, nav_agent handle)
{
    const agent *self = find_agent(crowd, handle);
    return self ? agent_field(self) : NULL;
}
