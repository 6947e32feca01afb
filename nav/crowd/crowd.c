/* The API of a crowd: its lifetime, its tick, and the handles of its agents. */
#include "nav/crowd/member.h"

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
    nav_crowd *crowd = pool_create(&def->world->allocator, sizeof *crowd);
    if (!crowd)
        return NULL;

    crowd->def = *def;
    crowd->commons = (agent_commons){crowd->commons.allocator, def->world, def->explored_limit,
                                     .notify = traffic_notify};
    if (!budget_prepare(crowd)) {
        nav_crowd_destroy(crowd);
        return NULL;
    }
    return crowd;
}

static bool exists(const member *self)
{
    return self->agent.handle.generation % 2;
}

static member free_slot(nav_crowd *crowd, nav_agent handle)
{
    return (member){{&crowd->commons, .handle = handle}, .crowd = crowd};
}

static void remove_all(nav_crowd *crowd)
{
    FOR_MEMBERS (each, crowd)
        nav_agent_remove(crowd, each->agent.handle);
    NAV_ASSERT(!crowd->commons.fields);
}

void nav_crowd_destroy(nav_crowd *crowd)
{
    if (crowd)
        remove_all(crowd);
    pool_destroy(crowd);
}

void nav_crowd_reset(nav_crowd *crowd)
{
    remove_all(crowd);
    nav_world *world = crowd->def.world;
    for (uint32_t i = 0; i < world->solids.count; i++)
        nav_solid_remove(world, (nav_solid){i, world->solids.items[i].generation});
    crowd->commons.events.count = crowd->activities.count = 0;
    crowd->commons.distress = (distress){0};
    crowd->commons.claims.count = 0;
    budget_reset(crowd);
}

nav_error nav_crowd_replace_graph(nav_crowd *crowd, const nav_graph *old, nav_graph *graph)
{
    if (old->mover.world != crowd->def.world || graph->mover.world != crowd->def.world)
        return NAV_ERROR_ARGUMENT;
    FOR_MEMBERS (each, crowd) {
        if (each->agent.def.graph == old || each->agent.def.select_graph == old) {
            agent_replace_graph(&each->agent, old, graph);
            traffic_note_graph(each);
        }
    }
    return NAV_OK;
}

/* ---- The tick ---- */

static void act(member *self)
{
    if (!agent_act(&self->agent, &self->reservation.barrier)) {
        stepping_act(self);
        agent_steer(&self->agent);
    }
    nav_activity_event event = {self->agent.handle, self->agent.def.tag,
                                agent_activity(&self->agent)};
    if (event.activity != self->agent.state.activity)
        CROWD_PUSH(self, &self->crowd->activities, event);
    self->agent.state.activity = event.activity;
}

nav_error nav_crowd_tick(nav_crowd *crowd)
{
    crowd->commons.events.count = crowd->activities.count = 0;
    distress_fade(&crowd->commons.distress);
    action_claims_fade(&crowd->commons.claims);
    FOR_MEMBERS (each, crowd) {
        if (exists(each))
            trip_think(&each->agent);
    }
    budget_spend(crowd);
    FOR_MEMBERS (each, crowd) {
        if (exists(each))
            act(each);
    }
    return crowd->commons.out_of_memory ? NAV_ERROR_MEMORY : NAV_OK;
}

nav_crowd_stats nav_crowd_statistics(const nav_crowd *crowd)
{
    return crowd->commons.stats;
}

const nav_event *nav_crowd_events(const nav_crowd *crowd, uint32_t *count)
{
    *count = crowd->commons.events.count;
    return crowd->commons.events.items;
}

const nav_activity_event *nav_crowd_activities(const nav_crowd *crowd, uint32_t *count)
{
    *count = crowd->activities.count;
    return crowd->activities.items;
}

/* ---- Agents ---- */

/* NULL for a stale handle. */
static member *member_for(const nav_crowd *crowd, nav_agent handle)
{
    member *slot = handle.index < crowd->members.count ? &crowd->members.items[handle.index] : NULL;
    return slot && exists(slot) && slot->agent.handle.generation == handle.generation ? slot : NULL;
}

nav_agent_def nav_agent_defaults(nav_graph *graph)
{
    return (nav_agent_def){.size = sizeof(nav_agent_def),
                           .graph = graph,
                           .algorithm = NAV_ALGORITHM_DEFAULT,
                           .auto_repath = true,
                           .repath_delay = 0.5,
                           .blocked_timeout = 5,
                           .stuck_timeout = 8,
                           .caution = nav_caution_defaults()};
}

static bool agent_def_is_valid(const nav_crowd *crowd, const nav_agent_def *def)
{
    return def->size == sizeof *def && def->graph && def->graph->mover.world == crowd->def.world &&
           (!def->select_graph || def->select_graph->mover.world == crowd->def.world) &&
           def->algorithm <= NAV_ALGORITHM_DEFAULT && def->repath_delay >= 0 &&
           def->blocked_timeout >= 0 && def->stuck_timeout >= 0 && caution_is_valid(&def->caution);
}

nav_error nav_agent_add(nav_crowd *crowd, const nav_agent_def *def, const nav_body *body,
                        nav_agent *handle)
{
    if (!agent_def_is_valid(crowd, def) || !vec_in_world(body->position))
        return NAV_ERROR_ARGUMENT;
    uint32_t index = crowd->first_free;
    while (index < crowd->members.count && exists(&crowd->members.items[index]))
        index++;
    crowd->first_free = index;
    if (index == crowd->members.count && !ARRAY_PUSH(&crowd->commons.allocator, &crowd->members,
                                                     free_slot(crowd, (nav_agent){index, 0})))
        return NAV_ERROR_MEMORY;

    member *self = &crowd->members.items[index];
    if (!agent_init(&self->agent, def, body))
        return NAV_ERROR_MEMORY;
    self->agent.handle.generation++;
    traffic_note_graph(self);
    reservation_set_holder(self, NULL);
    *handle = self->agent.handle;
    return NAV_OK;
}

nav_error nav_agent_remove(nav_crowd *crowd, nav_agent handle)
{
    member *self = member_for(crowd, handle);
    if (!self)
        return NAV_ERROR_STALE;
    traffic_remove(self);
    agent_release(&self->agent);
    *self = free_slot(crowd, (nav_agent){handle.index, handle.generation + 1});
    if (handle.index < crowd->first_free)
        crowd->first_free = handle.index;
    return NAV_OK;
}

nav_error nav_agent_set_body(nav_crowd *crowd, nav_agent handle, const nav_body *body)
{
    member *self = member_for(crowd, handle);
    if (!self || !vec_in_world(body->position))
        return self ? NAV_ERROR_ARGUMENT : NAV_ERROR_STALE;
    agent *own = &self->agent;
    own->displaced |= !motor_could_reach(mover_of(self), &own->body, own->state.controls, body);
    own->body = *body;
    return NAV_OK;
}

nav_error nav_agent_teleport(nav_crowd *crowd, nav_agent handle, const nav_body *body)
{
    nav_error error = nav_agent_set_body(crowd, handle, body);
    if (error == NAV_OK)
        member_for(crowd, handle)->agent.displaced = true;
    return error;
}

nav_error nav_agent_go(nav_crowd *crowd, nav_agent handle, const nav_goal *goal)
{
    member *self = member_for(crowd, handle);
    nav_error error = self ? agent_go(&self->agent, goal) : NAV_ERROR_STALE;
    if (error == NAV_OK) {
        self->agent.orders.may_plan = !crowd->def.max_requests;
        self->was_turned_away = false;
        traffic_note_goal(self);
    }
    return error;
}

nav_error nav_agent_avoid(nav_crowd *crowd, nav_agent handle, nav_cell cell, bool avoided)
{
    member *self = member_for(crowd, handle);
    return self ? agent_avoid(&self->agent, cell, avoided) : NAV_ERROR_STALE;
}

nav_error nav_agent_set_quarry(nav_crowd *crowd, nav_agent handle, nav_vec3 position, double height)
{
    member *self = member_for(crowd, handle);
    if (!self)
        return NAV_ERROR_STALE;
    if (!vec_in_world(position) || !in_range(height, 0, NAV_BODY_SIZE_LIMIT))
        return NAV_ERROR_ARGUMENT;
    pursuit_set_quarry(&self->agent, position, height);
    return NAV_OK;
}

nav_error nav_agent_set_quarry_pose(nav_crowd *crowd, nav_agent handle, nav_pose pose)
{
    member *self = member_for(crowd, handle);
    if (!self)
        return NAV_ERROR_STALE;
    if (pose >= NAV_POSE_COUNT)
        return NAV_ERROR_ARGUMENT;
    pursuit_set_quarry_pose(&self->agent, pose);
    return NAV_OK;
}

nav_error nav_agent_follow(nav_crowd *crowd, nav_agent handle, nav_path path)
{
    member *self = member_for(crowd, handle);
    return self ? agent_follow(&self->agent, path) : NAV_ERROR_STALE;
}

nav_error nav_agent_stop(nav_crowd *crowd, nav_agent handle, nav_status status)
{
    member *self = member_for(crowd, handle);
    if (!self)
        return NAV_ERROR_STALE;
    if (!nav_status_is_final(status) || status >= NAV_STATUS_COUNT)
        return NAV_ERROR_ARGUMENT;
    trip_end(&self->agent, status);
    return NAV_OK;
}

nav_error nav_agent_read(const nav_crowd *crowd, nav_agent handle, nav_agent_state *state)
{
    const member *self = member_for(crowd, handle);
    if (!self)
        return NAV_ERROR_STALE;
    *state = self->agent.state;
    return NAV_OK;
}

nav_error nav_agent_reservation(const nav_crowd *crowd, nav_agent handle, nav_reservation *held)
{
    const member *self = member_for(crowd, handle);
    if (!self)
        return NAV_ERROR_STALE;

    const reservation_state *reserved = &self->reservation;
    *held = (nav_reservation){.place_count = reserved->count};
    for (uint32_t i = 0; i < reserved->count; i++)
        held->places[i] = reserved->steps[i].way.move.to.position;
    if (self->agent.state.status == NAV_STATUS_WAITING && self->agent.waiting.barred_ticks)
        held->waits_for = self->agent.waiting.barrier;
    else if (!reserved->count && (is_busy(self) || self->agent.state.aside))
        held->waits_for = reserved->barrier;
    return NAV_OK;
}

const nav_route *nav_agent_route(const nav_crowd *crowd, nav_agent handle)
{
    const member *self = member_for(crowd, handle);
    if (!self)
        return NULL;
    return self->agent.hands.has_whole ? self->agent.hands.whole : self->agent.route;
}

const nav_stance *nav_agent_explored(const nav_crowd *crowd, nav_agent handle, uint32_t *count)
{
    const member *self = member_for(crowd, handle);
    *count = self ? self->agent.explored.count : 0;
    return self ? self->agent.explored.items : NULL;
}

nav_field *nav_agent_field(const nav_crowd *crowd, nav_agent handle)
{
    const member *self = member_for(crowd, handle);
    return self && self->agent.field ? self->agent.field->field : NULL;
}
