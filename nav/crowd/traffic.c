/* The traffic's tick, and what it makes of goals, arrivals and long waits. */
#include "nav/crowd/traffic.h"

enum {
    DEADLOCK_STRIDES = 3,  /* a jam in which nobody has moved for this long needs another order */
    LIVELOCK_STRIDES = 48, /* and so does one that has got no further for this long */
    SHUFFLE_STRIDES = 4,   /* each then goes to the back at random, about this often */
    RETHINK_STRIDES = 4,   /* one that has been held for this long looks for a way round */
    FUTILE_TIMEOUTS = 6    /* blocked timeouts spent moving to and fro count as one spent waiting */
};

static bool takes_part(const nav_crowd *crowd, const agent *self)
{
    return self->generation % 2 && world_solid(crowd->def.world, self->def.solid);
}

static void go_to_the_back(const nav_crowd *crowd, agent *self)
{
    self->traffic.rank.since = crowd->traffic.tick;
    self->traffic.humbled_at = crowd->traffic.tick;
}

/* ---- Goals ---- */

static void set_home(agent *self, nav_stance home)
{
    traffic_state *own = &self->traffic;
    nav_graph *graph = self->def.graph;
    nav_move entry;
    own->home = home;
    own->home_node = graph_enter(graph, home.position, NULL, NULL, &entry);
    own->has_home = own->home_node != NO_NODE;
    own->home_exits = own->has_home ? graph_edges(graph, own->home_node).count : 0;
}

void traffic_add(agent *self)
{
    self->traffic.leading = self->traffic.held_by = NO_INDEX;
    self->traffic.stride = measure_stride(self->def.graph);
}

void traffic_note_goal(nav_crowd *crowd, agent *self)
{
    self->traffic.rank = (precedence){crowd->traffic.tick, .index = self->index};
    self->traffic.has_home = self->state.aside = false;
    self->traffic.gained_at = crowd->traffic.tick;
}

void traffic_note_route(nav_crowd *crowd, agent *self)
{
    traffic_state *own = &self->traffic;
    if (!takes_part(crowd, self))
        return;
    nav_path path = nav_route_stage(self->route, NAV_STAGE_PATH);
    set_home(self, path.moves[path.count - 1].to);
    own->scouted = own->trouble_at = own->paved = 0;
    own->rank.way = own->rank.way ? own->rank.way : path.count;
    own->gained_at = crowd->traffic.tick;
    if (own->stepping) {
        self->walker.waypoint = 0;
        homing_begin(crowd, self);
    } else {
        own->step_count = 0;
    }
}

void traffic_note_finish(nav_crowd *crowd, agent *self)
{
    traffic_state *own = &self->traffic;
    if (!takes_part(crowd, self))
        return;
    own->rank.since = UINT64_MAX;
    if (!has_settled(self) || agent_pursues(self) || self->job.as_given) {
        own->has_home = false;
    } else if (crowd->agents.count > 1 &&
               (!own->has_home || nav_distance(self->body.position, own->home.position) >
                                      2 * self->traffic.stride.length)) {
        set_home(self, body_stance(&self->body));
    }
    homing_begin(crowd, self);
}

void traffic_note_graph(agent *self)
{
    traffic_state *own = &self->traffic;
    traffic_withdraw(self);
    lattice_let_go(own->grid);
    own->grid = NULL;
    own->paved = 0;
    own->stride = measure_stride(self->def.graph);
    if (own->has_home)
        set_home(self, own->home);
}

void traffic_withdraw(agent *self)
{
    traffic_state *own = &self->traffic;
    own->stepping = own->has_foothold = own->guided = self->state.aside = false;
    own->step_count = 0;
    own->held = (nav_hit){0};
}

void traffic_remove(nav_crowd *crowd, agent *self)
{
    solid_slot *body = world_solid(crowd->def.world, self->def.solid);
    if (body)
        body->yields = false;
    strips_remove(&crowd->traffic.claims, self->index);
    guide_destroy(&crowd->allocator, self->traffic.map);
    lattice_let_go(self->traffic.grid);
}

void traffic_release(nav_crowd *crowd)
{
    const nav_allocator *allocator = &crowd->allocator;
    traffic_control *control = &crowd->traffic;
    strips_release(&control->claims, allocator);
    records_release(&control->surveyed, allocator);
    memory_free(allocator, control->queue.items);
    memory_free(allocator, control->choices.items);
    memory_free(allocator, control->committed.items);
    memory_free(allocator, control->nodes.items);
    memory_free(allocator, control->trail.items);
    memory_free(allocator, control->survey.items);
}

/* ---- Waiting ---- */

static bool has_timed_out(const agent *self, uint64_t ticks, uint32_t timeouts)
{
    return self->def.blocked_timeout > 0 &&
           ticks > (uint64_t)timeouts * agent_ticks(self, self->def.blocked_timeout);
}

static bool is_hopeless(const nav_crowd *crowd, const agent *self)
{
    const traffic_state *own = &self->traffic;
    uint64_t now = crowd->traffic.tick;
    return has_timed_out(self, now - own->stirred_at, 1) ||
           has_timed_out(self, now - own->hoped_at, FUTILE_TIMEOUTS);
}

void traffic_judge_wait(nav_crowd *crowd, agent *self)
{
    traffic_state *own = &self->traffic;
    bool is_held = !own->step_count && own->held.kind != NAV_HIT_NOTHING;
    if (has_settled(self)) {
        own->has_home &= !(is_held && is_hopeless(crowd, self));
        return;
    }
    if (!agent_is_busy(self) || !self->job.has_route)
        return;
    nav_event event = {.reason = NAV_REASON_WAY_BARRED, .hit = own->held};
    if ((own->map_mode == GUIDE_LOST || !own->has_home) && !own->step_count) {
        traffic_withdraw(self);
        agent_want_route(crowd, self, NAV_REASON_DISPLACED);
    } else if (is_held && own->held_by == NO_INDEX) {
        agent_wait_for_way(crowd, self, own->held);
    } else if (own->held.kind != NAV_HIT_NOTHING && is_hopeless(crowd, self)) {
        agent_finish(crowd, self, NAV_STATUS_BLOCKED, event);
    } else {
        self->state.status = is_held ? NAV_STATUS_WAITING : NAV_STATUS_MOVING;
        if (is_held && crowd->traffic.tick - own->moved_at == self->traffic.stride.ticks)
            agent_report(crowd, self, NAV_EVENT_WAITS, event);
    }
}

/* ---- The tick ---- */

static void review_place(nav_crowd *crowd, agent *self)
{
    traffic_state *own = &self->traffic;
    berth here = {{self->body.position, NAV_MODE_GROUND}, .node = NO_NODE};
    bool aside = has_settled(self) && own->has_home && !is_home(self, here) &&
                 !agent_is_in_reach(self, 1e-9);
    if (aside && !self->state.aside) {
        go_to_the_back(crowd, self);
        own->gained_at = crowd->traffic.tick;
        own->least_left = INFINITY;
    } else if (!aside && !agent_is_busy(self)) {
        own->rank.since = UINT64_MAX;
    }
    self->state.aside = aside;
    if (!aside && !own->step_count && (!agent_is_busy(self) || !own->yields)) {
        own->stepping = false;
        own->held = (nav_hit){0};
        if (agent_is_busy(self))
            agent_want_route(crowd, self, NAV_REASON_DISPLACED);
    }
}

static bool share_hope(agent *other, swath near, void *context)
{
    (void)near;
    traffic_state *own = context;
    own->stirred_at = later_tick(own->stirred_at, other->traffic.stirred_at);
    own->hoped_at = later_tick(own->hoped_at, other->traffic.hoped_at);
    return false;
}

/* Standing in a queue that moves is not being blocked, so news of that is passed along a jam. */
static void review_hope(nav_crowd *crowd, agent *self)
{
    traffic_state *own = &self->traffic;
    uint64_t now = crowd->traffic.tick;
    if (own->step_count)
        own->stirred_at = now;
    if (agent_is_busy(self))
        own->hoped_at = later_tick(own->hoped_at, own->gained_at);
    uint32_t every = is_wide(self) ? 4 : 2; /* ticks */
    if (now - own->hoped_at > own->stride.ticks && (now + self->index) % every == 0) {
        swath near = berth_ground(self);
        near.box = box_grow(near.box, 2 * self->traffic.stride.length, 0);
        claims_find(crowd, self, near, share_hope, own);
    }
}

static void review_patience(const nav_crowd *crowd, agent *self)
{
    traffic_state *own = &self->traffic;
    uint64_t now = crowd->traffic.tick, stride = self->traffic.stride.ticks;

    bool is_deadlocked = now - own->stirred_at > DEADLOCK_STRIDES * stride;
    bool is_livelocked =
        now - later_tick(own->hoped_at, own->humbled_at) > LIVELOCK_STRIDES * stride;
    if ((is_deadlocked || is_livelocked) &&
        hash_add(now, self->index) % (SHUFFLE_STRIDES * stride) == 0)
        go_to_the_back(crowd, self);
    if (own->guided && !own->calm_steps && now - own->map_tick > RETHINK_STRIDES * stride)
        own->map_mode = GUIDE_STALE;
}

/* An outside pathfinder's routes are on trial, and so are followed as they are given. */
static bool is_willing_to_yield(const nav_crowd *crowd, const agent *self)
{
    bool is_active = agent_is_busy(self) && agent_holds_request(crowd, self);
    return crowd->def.traffic == NAV_TRAFFIC_PRIORITY && self->def.auto_repath &&
           !self->job.as_given && !self->def.graph->pathfinder && (is_active || has_settled(self));
}

static void take_stock(nav_crowd *crowd)
{
    traffic_control *control = &crowd->traffic;
    uint32_t yielding = 0;
    control->has_plugs = false;
    for (uint32_t i = 0; i < crowd->agents.count; i++) {
        agent *self = &crowd->agents.items[i];
        traffic_state *own = &self->traffic;
        if (!takes_part(crowd, self)) {
            own->yields = false;
            strips_remove(&control->claims, i);
            continue;
        }
        own->yields = is_willing_to_yield(crowd, self);
        world_solid(crowd->def.world, self->def.solid)->yields = own->yields;
        yielding += own->yields;
        control->has_plugs |= is_parked(self) && own->has_home && own->home_exits <= 2;
        if (own->stepping) {
            steps_review(crowd, self);
            review_place(crowd, self);
            review_hope(crowd, self);
            if (agent_is_busy(self) || self->state.aside)
                review_patience(crowd, self);
        }
        claims_update(crowd, self);
    }
    control->has_firm = crowd->def.world->whereabouts.bodies.boxes.count > yielding;
}

/* An insertion sort, as the order hardly changes from one tick to the next. */
static void sort_queue(nav_crowd *crowd)
{
    traffic_control *control = &crowd->traffic;
    uint32_t *queue = control->queue.items;
    const agent *agents = crowd->agents.items;
    for (; control->queue.count < crowd->agents.count; control->queue.count++)
        queue[control->queue.count] = control->queue.count;
    for (uint32_t i = 1; i < control->queue.count; i++) {
        uint32_t moving = queue[i], at = i;
        for (; at > 0 && outranks(agents[moving].traffic.rank, agents[queue[at - 1]].traffic.rank);
             at--)
            queue[at] = queue[at - 1];
        queue[at] = moving;
    }
}

/* Those who go short are first on the next tick. */
static uint64_t prepare_guides(nav_crowd *crowd, uint64_t budget)
{
    traffic_control *control = &crowd->traffic;
    uint32_t first = control->next_to_guide;
    uint64_t work = 0;
    control->is_short_of_work = false;
    for (uint32_t i = 0; i < crowd->agents.count; i++) {
        agent *self = &crowd->agents.items[(first + i) % crowd->agents.count];
        if (!self->traffic.stepping)
            continue;
        work += homing_prepare(crowd, self, budget - work);
        if (work == budget && !self->traffic.guided && !control->is_short_of_work) {
            control->is_short_of_work = true;
            control->next_to_guide = self->index;
        }
    }
    return work;
}

static void decide(nav_crowd *crowd, agent *self)
{
    traffic_state *own = &self->traffic;
    if (!own->stepping || !own->yields || !own->guided || is_parked(self) ||
        own->led_until > crowd->traffic.tick || own->retry_at > crowd->traffic.tick ||
        !is_due_a_step(self))
        return;
    if (agent_is_busy(self) && !own->step_count)
        cruise_resume_if_clear(crowd, self);
    if (own->stepping && own->guided && !is_home(self, berth_of(self)))
        push_decide(crowd, self);
}

uint64_t traffic_tick(nav_crowd *crowd, uint64_t budget)
{
    traffic_control *control = &crowd->traffic;
    uint32_t count = crowd->agents.count;
    control->tick++;
    if (count < 2)
        return 0;
    if (!strips_reserve(&control->claims, &crowd->allocator, count) ||
        !ARRAY_RESERVE(&crowd->allocator, &control->queue, count)) {
        crowd->out_of_memory = true;
        return 0;
    }
    take_stock(crowd);
    sort_queue(crowd);
    for (uint32_t i = 0; i < count; i++) {
        agent *self = &crowd->agents.items[control->queue.items[i]];
        if (takes_part(crowd, self) && !self->traffic.stepping)
            cruise_reserve(crowd, self);
    }
    uint64_t work = prepare_guides(crowd, budget);
    for (uint32_t i = 0; i < count; i++)
        decide(crowd, &crowd->agents.items[control->queue.items[i]]);
    return work;
}

nav_reservation traffic_reservation(const agent *self)
{
    const traffic_state *own = &self->traffic;
    nav_reservation held = {.place_count = own->step_count};
    for (uint32_t i = 0; i < own->step_count; i++)
        held.places[i] = own->steps[i].way.move.to.position;
    if (!own->step_count && (agent_is_busy(self) || self->state.aside))
        held.waits_for = own->held;
    if (self->state.status == NAV_STATUS_WAITING && self->job.barred_ticks)
        held.waits_for = self->job.barrier;
    return held;
}
