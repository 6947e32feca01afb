#include "replay/explain/waits.h"

#include "replay/base/map.h"
#include "replay/base/vector.h"
#include "replay/explain/way.h"

#include <stdlib.h>

enum { ACTORS_A_TICK = 64 }; /* a larger crowd is looked at every few ticks */

static const double FADE_SECONDS = 5;   /* over which a wait's weight fades */
static const double LAPSE_SECONDS = 10; /* a wait that has not recurred for this long is over */
static const double HEADWAY = 0.25;     /* of its top speed */
static const double CREEP = 0.1;        /* the same */
static const double REACH = 2;          /* widths: a steering agent stops short of a body */
static const double TOUCH = 0.1;        /* widths */
static const double SLIGHT = 0.2;       /* of the weight of its chief wait */
static const double REST_SECONDS = 1;
static const double LEAST_WIDTH = 0.05;

typedef struct {
    int32_t awaited; /* REPLAY_NO_ACTOR for the world itself */
    uint32_t since, last;
    nav_vec3 began_at;   /* the waiter */
    nav_vec3 awaited_at; /* on the last tick */
    double weight;
} tally;

typedef struct {
    const replay_goal *goal;
    const replay_route *route; /* NULL unless it is for that goal, and has a point */
    double least_left;         /* of that route */
    index_by_point *visited;   /* cells of half its width, on this goal */
    LIST(tally) waits;

    nav_vec3 position, step; /* the second is a tick's */
    double longest_step;
    uint32_t moved_tick;
    bool has_arrived, ends_late; /* one that does both was moved from its place */
    nav_vec3 place;              /* at which it arrived */
} waiter;

struct wait_log {
    const replay *recording;
    player *playback;
    uint32_t tick, stride;
    waiter *waiters; /* one for each actor */
};

wait_log *wait_log_create(const replay *recording, player *playback)
{
    const size_t count = recording->actors.count;
    wait_log *self = allocate(1, sizeof *self);
    *self = (wait_log){recording, playback, .stride = (uint32_t)(1 + count / ACTORS_A_TICK),
                       .waiters = allocate(count, sizeof(waiter))};
    const replay_state *states = player_frame(playback, recording->last_tick).states;
    for (size_t i = 0; i < count; i++)
        self->waiters[i].ends_late = states[i].agent.status == NAV_STATUS_TIMEOUT;
    states = player_frame(playback, 0).states;
    for (size_t i = 0; i < count; i++)
        self->waiters[i].position = states[i].body.position;
    return self;
}

void wait_log_destroy(wait_log *self)
{
    for (size_t i = 0; i < self->recording->actors.count; i++) {
        hmfree(self->waiters[i].visited);
        free(self->waiters[i].waits.items);
    }
    free(self->waiters);
    free(self);
}

static double width_of(const wait_log *self, int32_t actor)
{
    const nav_vec3 size = self->recording->actors.items[actor].size;
    return fmax(fmax(size.x, size.z), LEAST_WIDTH);
}

/* ---- Getting further ------------------------------------------------------------------------- */

static void take_up_plans(wait_log *self, int32_t agent)
{
    waiter *who = &self->waiters[agent];
    const replay_goal *goal = replay_goal_at(self->recording, agent, self->tick);
    if (goal != who->goal) {
        who->goal = goal;
        who->waits.count = 0;
        hmfree(who->visited);
    }
    const replay_route *route = replay_route_at(self->recording, agent, self->tick);
    if (route && (!goal || route->tick < goal->tick || !route->stages[NAV_STAGE_WIDENED].count))
        route = NULL;
    if (route != who->route)
        who->least_left = INFINITY;
    who->route = route;
}

static void note_motion(wait_log *self, waiter *who, const replay_state *state)
{
    const nav_vec3 feet = state->body.position;
    who->step = vec3_scale(vec3_subtract(feet, who->position), 1.0 / self->stride);
    if (nav_distance(feet, who->position) > REPLAY_ROUNDING)
        who->moved_tick = self->tick;
    who->position = feet;
    const nav_vec3 velocity = state->body.velocity; /* which a teleport leaves alone */
    who->longest_step =
        fmax(who->longest_step, sqrt(velocity.x * velocity.x + velocity.z * velocity.z));
    if (!who->has_arrived)
        who->place = feet;
    who->has_arrived = state->agent.status == NAV_STATUS_ARRIVED;
}

/* New ground alone may be where it was shoved to, and a new route alone may be one of two that it
 * takes by turns. */
static bool gets_further(waiter *who, double width)
{
    const nav_vec3 at = vec3_scale(who->position, 2 / width);
    const XXH128_hash_t cell =
        point_key((nav_vec3){floor(at.x) + 0.0, floor(at.y) + 0.0, floor(at.z) + 0.0});
    if (hmgeti(who->visited, cell) >= 0)
        return false;
    hmput(who->visited, cell, 0);
    if (!who->route)
        return true;
    const double left =
        way_along_route(who->route->stages[NAV_STAGE_WIDENED], who->position, 0).left;
    const bool is_nearer = left < who->least_left;
    who->least_left = fmin(who->least_left, left);
    return is_nearer;
}

static bool has_lapsed(const wait_log *self, const tally *wait)
{
    return self->tick - wait->last > LAPSE_SECONDS * self->recording->tick_rate;
}

/* A step of less than its width is not enough, and nor is creeping on while it waits. */
static bool is_left_behind(const wait_log *self, const waiter *who, const tally *wait, double width)
{
    const double gone = nav_distance(wait->began_at, who->position);
    const bool creeps = self->tick - wait->last <= self->stride &&
                        gone < CREEP * who->longest_step * (self->tick - wait->since);
    return gone > width && !creeps;
}

static void age_waits(wait_log *self, waiter *who, double width)
{
    const double rate = self->recording->tick_rate;
    const bool is_further = gets_further(who, width);
    size_t kept = 0;
    for (size_t i = 0; i < who->waits.count; i++) {
        tally wait = who->waits.items[i];
        wait.weight *= fmax(1 - self->stride / (FADE_SECONDS * rate), 0);
        if (!(is_further && is_left_behind(self, who, &wait, width)) && !has_lapsed(self, &wait))
            who->waits.items[kept++] = wait;
    }
    who->waits.count = kept;
}

/* ---- Being held ------------------------------------------------------------------------------ */

static void add_wait(wait_log *self, waiter *who, int32_t awaited, uint32_t since,
                     const replay_state *states)
{
    size_t i = 0;
    while (i < who->waits.count && who->waits.items[i].awaited != awaited)
        i++;
    if (i == who->waits.count)
        *LIST_ADD(&who->waits) = (tally){awaited, since, .began_at = who->position};
    tally *wait = &who->waits.items[i];
    wait->last = self->tick;
    wait->weight++;
    if (awaited != REPLAY_NO_ACTOR)
        wait->awaited_at = states[awaited].body.position;
}

static nav_vec3 level_travel(nav_vec3 from, nav_vec3 to, double longest)
{
    const nav_vec3 travel = {to.x - from.x, 0, to.z - from.z};
    const double length = sqrt(vec3_dot(travel, travel));
    return length > longest ? vec3_scale(travel, longest / length) : travel;
}

/* Toward where it means to be next, as far as its plans tell. */
static nav_vec3 planned_way(const waiter *who, const replay_state *state, double reach)
{
    const uint32_t target = who->goal->target_count == 1 ? 0 : (uint32_t)state->agent.target;
    nav_vec3 aim = who->position;
    if (who->has_arrived)
        aim = who->place;
    else if (who->route)
        aim = way_along_route(who->route->stages[NAV_STAGE_WIDENED], who->position, reach).ahead;
    else if (target < who->goal->target_count)
        aim = who->goal->targets[target];
    return level_travel(who->position, aim, reach);
}

static bool is_held_along(const waiter *who, nav_vec3 travel)
{
    const double length = sqrt(vec3_dot(travel, travel));
    return length > REPLAY_ROUNDING &&
           vec3_dot(who->step, travel) <= HEADWAY * who->longest_step * length;
}

static void look_for_body_in_way(wait_log *self, int32_t agent, const replay_state *states)
{
    waiter *who = &self->waiters[agent];
    const replay_state *state = &states[agent];
    const double width = width_of(self, agent), reach = REACH * width;
    const nav_vec3 keys = vec3_scale(way_of_keys(&state->agent.controls), reach);
    if (state->body.bumped && is_held_along(who, keys)) {
        const nav_vec3 nudge = vec3_scale(keys, TOUCH / REACH);
        add_wait(self, who, way_first_body(self->recording, states, agent, nudge), self->tick,
                 states);
        return;
    }
    /* With no route, the straight line to its goal says less than its keys do. */
    const nav_vec3 planned = planned_way(who, state, reach);
    const nav_vec3 ways[] = {keys, planned};
    for (size_t i = who->route ? 1 : 0; i < COUNT_OF(ways); i++) {
        int32_t other = is_held_along(who, ways[i])
                            ? way_first_body(self->recording, states, agent, ways[i])
                            : REPLAY_NO_ACTOR;
        if (other != REPLAY_NO_ACTOR && other != who->goal->quarry) {
            add_wait(self, who, other, self->tick, states);
            return;
        }
    }
}

/* Of several that hem it in, a reservation names any one, which may be behind it or beyond the body
 * that is in its way. */
static int32_t truly_awaited(const wait_log *self, int32_t agent, int32_t named,
                             const replay_state *states)
{
    if (self->recording->actors.items[named].kind != REPLAY_ACTOR_AGENT)
        return named;
    const waiter *who = &self->waiters[agent];
    const nav_vec3 way = planned_way(who, &states[agent], REACH * width_of(self, agent));
    const int32_t ahead = way_first_body(self->recording, states, agent, way);
    if (ahead == REPLAY_NO_ACTOR)
        return named;
    const nav_vec3 to_named = vec3_subtract(states[named].body.position, who->position);
    const nav_vec3 to_ahead = vec3_subtract(states[ahead].body.position, who->position);
    const bool is_beyond = vec3_dot(to_named, to_named) > vec3_dot(to_ahead, to_ahead);
    return is_beyond || vec3_dot(to_named, way) <= 0 ? ahead : named;
}

static bool has_given_up(nav_status status)
{
    return nav_status_is_final(status) && status != NAV_STATUS_ARRIVED;
}

/* One that has arrived may be pushed about, and then wants its place back. */
static bool has_settled(const wait_log *self, const waiter *who)
{
    return who->has_arrived && !who->ends_late &&
           self->tick - who->moved_tick > REST_SECONDS * self->recording->tick_rate;
}

static void watch(wait_log *self, int32_t agent, const replay_state *states)
{
    waiter *who = &self->waiters[agent];
    const nav_status status = states[agent].agent.status;
    if (has_given_up(status))
        return;
    take_up_plans(self, agent);
    note_motion(self, who, &states[agent]);
    const replay_reservation *held = replay_reservation_at(self->recording, agent, self->tick);
    const bool says_whom = held && held->waits_for != REPLAY_NO_ACTOR;
    if (!who->goal || who->goal->kind == REPLAY_GOAL_WAIT ||
        (has_settled(self, who) && !says_whom)) {
        who->waits.count = 0;
        return;
    }
    age_waits(self, who, width_of(self, agent));
    if (says_whom)
        add_wait(self, who, truly_awaited(self, agent, held->waits_for, states),
                 self->tick - held->tick < self->stride ? held->tick : self->tick, states);
    else if (status != NAV_STATUS_PLANNING && status != NAV_STATUS_RECOVERING)
        look_for_body_in_way(self, agent, states);
}

void wait_log_advance(wait_log *self, uint32_t tick)
{
    while (tick - self->tick >= self->stride) {
        self->tick += self->stride;
        const replay_state *states = player_frame(self->playback, self->tick).states;
        for (int32_t actor = 0; actor < (int32_t)self->recording->actors.count; actor++)
            if (self->recording->actors.items[actor].kind == REPLAY_ACTOR_AGENT)
                watch(self, actor, states);
    }
}

/* An agent that has moved is still in the way if it is held too, as when two shove to and fro. */
static bool still_holds(const wait_log *self, const tally *wait, double width)
{
    if (wait->awaited == REPLAY_NO_ACTOR || wait->last == self->tick)
        return true;
    const replay_state *other = &player_frame(self->playback, self->tick).states[wait->awaited];
    const bool shoves = self->waiters[wait->awaited].waits.count > 0 && !has_lapsed(self, wait);
    return way_is_solid(&self->recording->actors.items[wait->awaited], other) &&
           (shoves || nav_distance(other->body.position, wait->awaited_at) <= width);
}

static int compare_weights(const void *left, const void *right)
{
    const tally *a = left, *b = right;
    return a->weight != b->weight ? (a->weight > b->weight ? -1 : 1) : a->awaited - b->awaited;
}

lasting_waits wait_log_of(wait_log *self, int32_t agent)
{
    waiter *who = &self->waiters[agent];
    if (who->waits.count > 1)
        qsort(who->waits.items, who->waits.count, sizeof(tally), compare_weights);
    lasting_waits found = {0};
    double least = 0;
    for (size_t i = 0; i < who->waits.count && found.count < COUNT_OF(found.items); i++) {
        const tally *wait = &who->waits.items[i];
        if (wait->awaited == REPLAY_NO_ACTOR || wait->weight < least)
            break;
        if (still_holds(self, wait, width_of(self, agent))) {
            found.items[found.count++] = (jam_wait){agent, wait->awaited, wait->since};
            least = fmax(least, SLIGHT * wait->weight);
        }
    }
    return found;
}
