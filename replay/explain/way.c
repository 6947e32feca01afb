#include "replay/explain/way.h"

#include "replay/base/vector.h"

/* Bodies that only brush past each other are not in each other's way. */
static const double BRUSH = 0.005;

static nav_vec3 between(nav_vec3 from, nav_vec3 to, double share)
{
    return vec3_add(from, vec3_scale(vec3_subtract(to, from), share));
}

static nav_vec3 nearest_on_leg(nav_vec3 from, nav_vec3 to, nav_vec3 point)
{
    const nav_vec3 leg = vec3_subtract(to, from);
    const double square = vec3_dot(leg, leg);
    const double share = square > 0 ? vec3_dot(vec3_subtract(point, from), leg) / square : 0;
    return between(from, to, fmin(fmax(share, 0), 1));
}

route_place way_along_route(nav_path route, nav_vec3 feet, double look_ahead)
{
    nav_vec3 at = route.moves[0].to.position;
    uint32_t next = 1;
    for (uint32_t i = 1; i < route.count; i++) {
        nav_vec3 near =
            nearest_on_leg(route.moves[i - 1].to.position, route.moves[i].to.position, feet);
        if (nav_distance(near, feet) < nav_distance(at, feet)) {
            at = near;
            next = i;
        }
    }
    route_place place = {0, at};
    for (; next < route.count; next++) {
        const nav_vec3 end = route.moves[next].to.position;
        const double length = nav_distance(at, end);
        if (place.left < look_ahead && length > 0)
            place.ahead = between(at, end, fmin((look_ahead - place.left) / length, 1));
        place.left += length;
        at = end;
    }
    return place;
}

/* Narrows `span`, a part of the travel, to where it is between `low` and `high` on one axis. */
static void clip(double travel, double low, double high, double span[2])
{
    low += BRUSH;
    high -= BRUSH;
    if (travel != 0) {
        span[0] = fmax(span[0], fmin(low / travel, high / travel));
        span[1] = fmin(span[1], fmax(low / travel, high / travel));
    } else if (low > 0 || high < 0) {
        span[1] = -1;
    }
}

/* The share of the travel after which the boxes meet, or INFINITY. */
static double share_until_contact(nav_box own, nav_vec3 travel, nav_box other)
{
    double span[2] = {0, 1};
    clip(travel.x, other.min.x - own.max.x, other.max.x - own.min.x, span);
    clip(0, other.min.y - own.max.y, other.max.y - own.min.y, span);
    clip(travel.z, other.min.z - own.max.z, other.max.z - own.min.z, span);
    return span[0] <= span[1] ? span[0] : INFINITY;
}

bool way_is_solid(const replay_actor *actor, const replay_state *state)
{
    if (actor->kind != REPLAY_ACTOR_AGENT)
        return actor->kind == REPLAY_ACTOR_OBSTACLE && !state->absent;
    return !actor->passes_through && state->agent.status != NAV_STATUS_HARMED &&
           state->agent.status != NAV_STATUS_FELL;
}

static nav_box box_of(const replay_actor *actor, const replay_state *state)
{
    return replay_actor_box(actor, state->body.pose, state->body.position);
}

int32_t way_first_body(const replay *recording, const replay_state *states, int32_t agent,
                       nav_vec3 travel)
{
    const replay_actor *actors = recording->actors.items;
    const nav_box own = box_of(&actors[agent], &states[agent]);
    int32_t first = REPLAY_NO_ACTOR;
    double least = INFINITY;
    for (int32_t other = 0; other < (int32_t)recording->actors.count; other++) {
        const double apart = fabs(states[other].body.position.x - states[agent].body.position.x);
        if (apart > fabs(travel.x) + (actors[other].size.x + actors[agent].size.x) / 2 ||
            other == agent || !way_is_solid(&actors[other], &states[other]) ||
            (actors[agent].passes_through && actors[other].kind == REPLAY_ACTOR_AGENT))
            continue;
        double share = share_until_contact(own, travel, box_of(&actors[other], &states[other]));
        if (share < least) {
            least = share;
            first = other;
        }
    }
    return first;
}

nav_vec3 way_of_keys(const nav_controls *controls)
{
    const double onward = controls->forward - controls->back;
    const double rightward = controls->right - controls->left;
    const nav_vec3 push = {controls->heading_x * onward - controls->heading_z * rightward, 0,
                           controls->heading_z * onward + controls->heading_x * rightward};
    const double length = sqrt(vec3_dot(push, push));
    return length > 0 ? vec3_scale(push, 1 / length) : push;
}
