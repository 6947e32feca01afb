#include "sim/oracle/jam.h"

#include "replay/base/vector.h"

#include <math.h>
#include <stdlib.h>

#define FOR_MEMBERS(each, self)                                                                    \
    for (jam_member * (each) = (self)->members.items;                                              \
         (each) < (self)->members.items + (self)->members.count; (each)++)

#define AT_ITS_PLACE 0.2 /* a body with momentum comes to rest a little way on */

/* ---- Places ---- */

static bool is_on_last_goal(const watched_trip *trip)
{
    return trip->goal == &trip->agent->goals.items[trip->agent->goals.count - 1];
}

static bool is_home(const jam *self, const jam_member *member)
{
    const watched_trip *trip = member->trip;
    return nav_distance(member->end->position, trip->arrival.at) <= AT_ITS_PLACE ||
           judge_arrival(self->watcher->sim->world, &member->body, &trip->body,
                         onlooker_destination(trip)) == ARRIVAL_TRUE;
}

/* Its place is at its target, or where it arrived. */
static bool has_place_in(const jam_member *member, nav_box box)
{
    const watched_trip *trip = member->trip;
    return judge_overlap(nav_body_box(&member->body, onlooker_destination(trip).target), box) ||
           (trip->arrival.since >= 0 &&
            judge_overlap(nav_body_box(&member->body, trip->arrival.at), box));
}

static nav_box target_box(const jam_member *member)
{
    return nav_body_box(&member->body, onlooker_destination(member->trip).target);
}

static bool shares_place(const jam *self, const jam_member *member)
{
    FOR_MEMBERS (other, self) {
        bool has_target = other->role != ROLE_WALL || (other->trip->arrival.since >= 0 &&
                                                       onlooker_has_fixed_target(other->trip));
        if (other != member && other->role != ROLE_ABSENT && has_target &&
            judge_overlap(target_box(member), target_box(other)))
            return true;
    }
    return false;
}

static bool has_place_in_range(const jam_member *member, const jam_member *other,
                               const scenario_goal *goal)
{
    bool is_single = goal->kind == SCENARIO_GOAL_TO;
    for (size_t i = 0; i < (is_single ? 1 : goal->targets.count); i++) {
        nav_box there = nav_body_box(&other->body, is_single ? goal->to : goal->targets.items[i]);
        if (has_place_in(member, box_grown(there, goal->distance)))
            return true;
    }
    return false;
}

/* Whether another may have arrived there, on a goal that it has since left. */
static bool was_called_on(const jam *self, const jam_member *member)
{
    FOR_MEMBERS (other, self) {
        const watched_trip *trip = other->trip;
        for (const scenario_goal *goal = trip->agent->goals.items; trip->goal && goal < trip->goal;
             goal++)
            if (other != member && has_place_in_range(member, other, goal))
                return true;
    }
    return false;
}

/* A change may have put it anywhere, and only what it left to make way is owed to it. It may
 * still want its place, so a solution must take it back there all the same. */
static bool has_lost_place(const jam *self, const jam_member *member)
{
    return !is_home(self, member) &&
           (member->trip->aside_at <= fmax(0, self->watcher->changed_at) ||
            was_called_on(self, member));
}

joint_duty jam_duty(const jam *self, const jam_member *member, double time)
{
    const watched_trip *trip = member->trip;
    bool has_arrived = trip->arrival.since >= 0;
    if (is_on_last_goal(trip) && !shares_place(self, member))
        return OWES_STAY;
    return has_arrived && trip->arrival.since <= time ? OWES_NOTHING : OWES_VISIT;
}

/* ---- Roles ---- */

static jam_role first_role(const jam *self, const jam_member *member)
{
    const watched_trip *trip = member->trip;
    nav_status status = member->end->status;
    if (!trip->is_solid)
        return ROLE_ABSENT;
    if (!onlooker_has_fixed_target(trip) || !trip->agent->auto_repath)
        return ROLE_WALL;
    if (trip->arrival.since >= 0)
        return onlooker_is_steered(self->watcher, trip) ? ROLE_WALL : ROLE_BYSTANDER;
    bool was_held = status == NAV_STATUS_BLOCKED || status == NAV_STATUS_TIMEOUT ||
                    onlooker_ends_in_jam(self->watcher, trip, member->end);
    return was_held && trip->in_company_at >= 0 ? ROLE_HELD : ROLE_WALL;
}

double jam_changed_at(const jam *self)
{
    double latest = -1;
    FOR_MEMBERS (each, self) {
        const watched_trip *trip = each->trip;
        if (trip->agent->avoid_agents)
            latest = fmax(latest, each->role == ROLE_ABSENT ? each->end->time
                                  : each->role == ROLE_WALL ? trip->still.since
                                                            : trip->unyielding_at);
    }
    bool is_from_start = latest <= 1 / self->watcher->source->tick_rate;
    return fmax(onlooker_changed_at(self->watcher), is_from_start ? -1 : latest);
}

/* One that gave up, and had not waited out its patience since the last change, may have been right
 * to. It then stood in the others' way, which may do the same for them. */
static void excuse_the_early(jam *self)
{
    for (bool has_changed = true; has_changed;) {
        double changed = jam_changed_at(self);
        has_changed = false;
        FOR_MEMBERS (each, self) {
            if (each->role != ROLE_HELD || changed < 0 ||
                each->end->time - changed >= onlooker_patience(self->watcher, each->trip))
                continue;
            each->role = ROLE_WALL;
            self->has_excused = has_changed = true;
        }
    }
}

jam jam_of(const onlooker *watcher, const run_result *result)
{
    jam made = {watcher, .result = result};
    for (size_t i = 0; i < result->agents.count; i++) {
        const watched_trip *trip = &watcher->trips[i];
        jam_member *added = LIST_ADD(&made.members);
        *added = (jam_member){trip, &result->agents.items[i],
                              .body = scenario_body_to_nav(watcher->source, trip->agent->body)};
        added->role = first_role(&made, added);
    }
    FOR_MEMBERS (each, &made)
        if (each->role == ROLE_BYSTANDER &&
            (each->end->status == NAV_STATUS_TIMEOUT ||
             (!is_home(&made, each) && jam_duty(&made, each, INFINITY) == OWES_STAY &&
              !has_lost_place(&made, each))))
            each->role = ROLE_HELD;
    excuse_the_early(&made);
    return made;
}

void jam_free(jam *self)
{
    free(self->members.items);
}

size_t jam_count(const jam *self, jam_role role)
{
    size_t count = 0;
    FOR_MEMBERS (each, self)
        count += each->role == role;
    return count;
}

void jam_make_wall(jam *self, jam_member *member)
{
    member->role = ROLE_WALL;
    excuse_the_early(self);
}

scenario_obstacles jam_walls(const jam *self)
{
    scenario_obstacles walls = onlooker_obstacles_left(self->watcher, self->result);
    FOR_MEMBERS (each, self) {
        nav_box box = nav_body_box(&each->body, (nav_vec3){0});
        if (each->role == ROLE_WALL)
            *LIST_ADD(&walls) = (scenario_obstacle){each->trip->agent->id,
                                                    each->end->position,
                                                    {2 * box.max.x, box.max.y, 2 * box.max.z},
                                                    .enabled = true};
    }
    return walls;
}
