#include "nav/crowd/member.h"
#include "nav/search/joint.h"

enum {
    REACH_STRIDES = 16, /* within which it takes in others */
    PLACES = 16,        /* in the smallest map, counted in squares of a stride */
    SIZES = 5,
    WORK_LIMIT = 400000,
    STALL_STRIDES = 3 /* for so long, others may hold up all of its steps */
};

struct knot {
    nav_allocator allocator; /* it is a pool */
    joint_search search;
    uint32_t members[JOINT_LIMIT];
    uint32_t tied, tries, size; /* its maps are four times as large for each of the last */
    uint32_t failures; /* after one it asks less of others who share a place; after two, of all */
    uint32_t mapped, grown; /* the maps that are whole; the places of the next that have roads */
    uint32_t given;         /* all the plan's steps before this have been */
    bool is_solved, is_too_hard;
    uint64_t work, revision, ran_at, stirred_at;
};

static member *member_of(const member *any, uint32_t index)
{
    return member_at(any->crowd, any->knot->members[index]);
}

/* One that is cruising by is no part of it, and one that is parked is less likely to be. */
static member *find_nearest_free(const member *first)
{
    member *nearest = NULL;
    double least = INFINITY;
    FOR_MEMBERS_NEAR (other, first->crowd, last_stop_surroundings(first, REACH_STRIDES)) {
        double distance = nav_distance(feet_of(first), feet_of(other)) * (is_parked(other) ? 2 : 1);
        if (distance < least && !other->knot && yields(other) &&
            (is_stepping(other) || !is_busy(other)) && stepping_begin(other)) {
            nearest = other;
            least = distance;
        }
    }
    return nearest;
}

void knot_tie(member *self, member *other)
{
    knot *made = pool_create(&self->crowd->commons.allocator, sizeof *made);
    if (!agent_allocated(&self->agent, made))
        return;
    made->search = (joint_search){&made->allocator, .random = {self->crowd->tick}};
    made->tries = self->jam.knots + !other;
    made->size = made->tries < SIZES - 1 ? made->tries : (uint32_t)(self->crowd->tick % SIZES);
    made->revision = self->crowd->def.world->revision;
    uint32_t limit = self->jam.is_stumped ? 2 : JOINT_LIMIT; /* the rest can be pushed instead */
    for (member *next = self; next && !next->knot && made->search.count < limit;
         next = other ? other : find_nearest_free(self)) {
        made->search.maps[made->search.count] = (roadmap){&made->allocator, .who = mover_of(next)};
        made->members[made->search.count++] = index_of(next);
        made->tied++;
        next->knot = made;
        avoidance_break_off(next);
    }
}

/* One that the plan has not brought back to a shared place would only undo it by coming back. */
static void release(member *self, uint32_t index)
{
    knot *own = self->knot;
    if (own->is_solved && own->search.maps[index].goal != GOAL_STAY && self->agent.state.aside &&
        !self->agent.trip.goal.is_stopover && home_is_shared(self))
        home_give_up(self);
    if (own->search.plan.count && is_on_route(self) && yields(self))
        trip_want_route(&self->agent, NAV_REASON_DISPLACED);
    own->tied--;
    self->knot = NULL;
    jam_note_knot(self, own->is_too_hard);
    guidance_begin(self);
}

void knot_untie(member *self)
{
    knot *own = self->knot;
    for (uint32_t i = 0; own && i < own->search.count; i++) {
        if (member_at(self->crowd, own->members[i])->knot == own)
            release(member_at(self->crowd, own->members[i]), i);
    }
    pool_destroy(own);
}

/* ---- Finding a plan ---- */

static stop stop_at(const member *self, nav_stance stance, node_id node)
{
    nav_vec3 place = graph_stance(graph_of(self), node).position;
    return (stop){stance, node, same_place(stance.position, place)};
}

static bool add_roads(roadmap *map, uint32_t from, const member *self)
{
    stop here = stop_at(self, map->places.items[from].stance, map->places.items[from].node);
    choice_list *options = &self->crowd->scratch.choice_stack;
    bool has_memory = true;
    choices_list(self, here, (step_aim){.is_anywhere = true});
    for (uint32_t i = 0; i < options->count && has_memory; i++) {
        if (choice_is_open(self, here, &options->items[i], &(nav_hit){0}))
            has_memory =
                roadmap_add_road(map, from, options->items[i].move, options->items[i].end.node);
    }
    options->count = 0;
    roadmap_place start = map->places.items[0]; /* which may lie between nodes, and be a goal */
    if (from && here.on_node && here.node == start.node &&
        motor_can_walk(map->who, here.stance.position, start.stance.position))
        has_memory &= roadmap_add_road(map, from, (nav_move){start.stance, .kind = NAV_MOVE_WALK},
                                       start.node);
    return has_memory;
}

static uint32_t place_of(const roadmap *map, const member *self, node_id node)
{
    return node == NO_NODE ? NO_INDEX
                           : roadmap_find(map, graph_stance(graph_of(self), node).position);
}

/* One that will not keep its home need only get there, if it has not yet. */
static roadmap_goal goal_at_home(const member *self)
{
    bool is_lenient = self->knot->failures > (self == member_of(self, 0));
    bool keeps_it = !self->agent.trip.goal.is_stopover;
    for (uint32_t i = 0; i < self->knot->search.count && keeps_it; i++) {
        const member *other = member_of(self, i);
        bool contends = other != self && has_aim(other) &&
                        swept_boxes_meet(home_ground(other), home_ground(self));
        keeps_it = !(is_lenient || contends) || !home_is_shared(self);
    }
    return keeps_it ? GOAL_STAY : has_arrived(self) ? GOAL_NONE : GOAL_VISIT;
}

/* Its home; or else where its path leaves the map; or else just the place that it is in. */
static bool add_goals(roadmap *map, const member *self)
{
    bool has_memory = true;
    for (uint32_t i = 0; has_aim(self) && i < map->places.count; i++) {
        if (home_would_do(self, map->places.items[i].stance.position) ||
            (i == 0 && is_parked(self)))
            has_memory &= roadmap_add_goal(map, i);
    }
    if (map->goals.count)
        return has_memory && roadmap_finish(map, goal_at_home(self));

    uint32_t first = is_on_route(self) ? path_index_guided(self) : 0, grown = self->knot->grown;
    for (uint32_t i = first; is_on_route(self) && i < path_count(self) && i <= first + grown; i++) {
        uint32_t place = place_of(map, self, path_node(self, i));
        has_memory &= place < grown || roadmap_add_goal(map, place);
    }
    if (map->goals.count)
        return has_memory && roadmap_finish(map, GOAL_LEAVE);
    return roadmap_add_goal(map, place_of(map, self, map->places.items[0].node)) &&
           roadmap_finish(map, GOAL_NONE);
}

/* One unit of work. False when memory runs out. */
static bool map_on(knot *own, const member *self)
{
    roadmap *map = &own->search.maps[own->mapped];
    uint32_t limit = PLACES * self->stride.edges * self->stride.edges << 2 * own->size;
    if (!map->places.count)
        return roadmap_add_place(map, stop_stance(self, last_stop(self)), last_stop(self).node);
    if (own->grown < map->places.count && map->places.count < lesser(limit, ROADMAP_LIMIT))
        return add_roads(map, own->grown++, self);
    bool has_memory = add_goals(map, self);
    own->mapped++;
    own->grown = 0;
    return has_memory;
}

/* False once it is over: it has done its steps, is held up, or was planned for another world. */
static bool goes_on(const member *self)
{
    knot *own = self->knot;
    bool is_at_rest = true, is_sound = own->revision == self->crowd->def.world->revision;
    for (uint32_t i = 0; i < own->search.count; i++) {
        const member *each = member_of(self, i);
        if (each->knot != own)
            continue;
        is_at_rest &= !each->reservation.count;
        own->stirred_at =
            each->jam.moved_at > own->stirred_at ? each->jam.moved_at : own->stirred_at;
        is_sound &= yields(each) && (each->reservation.count || last_stop(each).node != NO_NODE);
    }
    if (!is_at_rest || !own->search.plan.count)
        own->stirred_at = self->crowd->tick;
    bool is_done = own->given && own->given == own->search.plan.count && is_at_rest;
    return is_sound && !is_done && !has_passed(self, own->stirred_at, STALL_STRIDES);
}

/* Pushing in another order may yet do. So may asking less of those who share a place, which it
 * goes on to try if it returns true. */
static bool has_another_try(const member *self, bool is_impossible)
{
    knot *own = self->knot;
    joint_search afresh = {&own->allocator, .count = own->search.count, own->search.random};
    member *first = member_of(self, 0);
    bool would_differ = false;
    for (uint32_t i = 0; i < afresh.count && own->tries; i++) {
        member *each = member_of(self, i);
        afresh.maps[i] = (roadmap){&own->allocator, .who = mover_of(each)};
        would_differ |= own->search.maps[i].goal == GOAL_STAY && home_is_shared(each);
        first = outranks(each->priority, first->priority) ? each : first;
    }
    if (own->tries)
        priority_go_to_the_back(first);
    own->is_too_hard = !is_impossible;
    own->search = afresh;
    own->work = own->mapped = own->grown = 0;
    return would_differ && own->failures++ < 2 &&
           (is_impossible || self->agent.def.blocked_timeout > 0);
}

uint64_t knot_advance(member *self, uint64_t budget)
{
    knot *own = self->knot;
    if (own->ran_at == self->crowd->tick)
        return 0;
    own->ran_at = self->crowd->tick;
    bool is_over = !goes_on(self);
    nav_search_status status = NAV_SEARCH_RUNNING;
    uint64_t work = 0;
    for (; !is_over && !own->search.plan.count && status == NAV_SEARCH_RUNNING && work < budget;
         work++) {
        if (own->mapped == own->search.count)
            status = joint_advance(&own->search);
        else if (member_of(self, own->mapped)->reservation.count)
            break; /* it has yet to finish its steps */
        else if (!map_on(own, member_of(self, own->mapped)))
            status = NAV_SEARCH_OUT_OF_WORK;
    }
    own->work += work;
    if (status == NAV_SEARCH_FOUND)
        is_over = !own->search.plan.count;
    else if (!agent_allocated(&self->agent, status != NAV_SEARCH_OUT_OF_WORK))
        is_over = true;
    else if (status == NAV_SEARCH_UNREACHABLE ||
             (work && own->work > (uint64_t)WORK_LIMIT *
                                      (own->tries > 2 && own->search.count < JOINT_LIMIT ? 4 : 1)))
        is_over = !has_another_try(self, status == NAV_SEARCH_UNREACHABLE);
    own->is_solved |= status == NAV_SEARCH_FOUND;
    if (is_over)
        knot_untie(self);
    return work;
}

/* ---- Following it ---- */

void knot_take_back(const member *self)
{
    knot *own = self->knot;
    uint32_t left = own ? self->reservation.count : 0;
    for (uint32_t i = left ? own->search.plan.count : 0; left > 0 && i-- > 0;) {
        joint_step *planned = &own->search.plan.items[i];
        if (planned->is_given && member_of(self, planned->body) == self) {
            planned->is_given = false;
            own->given = i < own->given ? i : own->given;
            left--;
        }
    }
}

/* A step need wait only for earlier ones that cross its ground. */
void knot_decide(member *self)
{
    knot *own = self->knot;
    joint_step *steps = own->search.plan.items;
    uint32_t count = own->search.plan.count, body = 0, next = own->given, first = own->given;
    while (own->members[body] != index_of(self))
        body++;
    while (next < count && (steps[next].body != body || steps[next].is_given))
        next++;
    if (next == count && own->given && own->tied > 1 && is_busy(self) && !self->reservation.count)
        release(self, body); /* it has done its part, and has further to go */
    if (next == count || !stepping_is_due(self))
        return;

    while (first < next &&
           (steps[first].is_given || !swept_boxes_meet(steps[first].ground, steps[next].ground)))
        first++;
    reservation_set_holder(self, first < next ? member_of(self, steps[first].body) : NULL);
    nav_move move = steps[next].way.move;
    choice planned = {move, stop_at(self, move.to, steps[next].end), .unproven = false};
    if (first == next && push_through(self, planned))
        steps[next].is_given = true;
    while (own->given < count && steps[own->given].is_given)
        own->given++;
}
