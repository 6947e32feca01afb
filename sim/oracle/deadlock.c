/* Once the world has stopped changing, agents that can all get home do. */
#include "sim/judge/footing.h"
#include "sim/oracle/jam.h"
#include "sim/oracle/overlay.h"
#include "sim/outside/binding.h"
#include "sim/run/label.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

enum { NAMED_LIMIT = 4 };

/* The members that move in one search, the held first. */
typedef struct {
    jam *jam;
    jam_member *members[JOINT_BODY_LIMIT];
    size_t count;
} movers;

static const pathfinder *pathfinder_of(const jam *self, const jam_member *member)
{
    trial in;
    return onlooker_open_trial(self->watcher, member->trip, &in)
               ? pathfinder_of_graph(in.model.graph)
               : NULL;
}

/* ---- Who moves ---- */

static double distance_to_held(const jam *self, const jam_member *member)
{
    double least = INFINITY;
    for (size_t i = 0; i < self->members.count; i++)
        if (self->members.items[i].role == ROLE_HELD)
            least = fmin(least,
                         nav_distance(self->members.items[i].end->position, member->end->position));
    return least;
}

/* Returns whether it left any out. */
static bool make_walls_of_far_bystanders(jam *self)
{
    size_t held = jam_count(self, ROLE_HELD), bystanders = jam_count(self, ROLE_BYSTANDER);
    for (size_t left = bystanders; left > 0 && held + left > JOINT_BODY_LIMIT; left--) {
        jam_member *farthest = NULL, *members = self->members.items;
        for (jam_member *each = members; each < members + self->members.count; each++)
            if (each->role == ROLE_BYSTANDER &&
                (!farthest || distance_to_held(self, each) > distance_to_held(self, farthest)))
                farthest = each;
        jam_make_wall(self, must(farthest));
    }
    return held + bystanders > JOINT_BODY_LIMIT;
}

static movers movers_of(jam *self)
{
    movers made = {.jam = self};
    for (jam_role role = ROLE_HELD; role >= ROLE_BYSTANDER; role--)
        for (size_t i = 0; i < self->members.count; i++)
            if (self->members.items[i].role == role)
                made.members[made.count++] = &self->members.items[i];
    return made;
}

/* ---- The search ---- */

/* Its moves are those that both its model and `full` have. Nothing is known of those of an outside
 * pathfinder that offers none, so that is only asked to walk. */
static roadmap map_for(const jam *self, const jam_member *member, nav_vec3 from,
                       scenario_boxes walls)
{
    const watched_trip *trip = member->trip;
    const scenario_goal *last = &trip->agent->goals.items[trip->agent->goals.count - 1];
    trial in;
    problem why;
    if (!trial_open(&in, self->watcher->sim, member->body, NULL, trip->agent->model, &why))
        out_of_memory(); /* the run has had these graphs */
    const nav_pathfinder *outside = nav_graph_pathfinder(in.against.graph);
    bool only_walks = outside && !outside->moves;
    if (only_walks)
        in.against = in.model;
    return roadmap_build(&(roadmap_def){
        &in, only_walks, scenario_caution(trip->agent).active == NAV_THREATS_FORBIDDEN, walls, from,
        onlooker_destination(trip),
        .starts_at_home =
            member->role == ROLE_BYSTANDER && nav_distance(from, member->end->position) == 0,
        .stops_for_good = trip->goal == last && onlooker_is_steered(self->watcher, trip)});
}

/* From the end of the run, or else from when the onlooker last marked where all stood. If one has
 * no way home even with no others that move, it is `wayless`. */
static joint_result solve(movers all, bool is_from_end, jam_member **wayless)
{
    const onlooker *watcher = all.jam->watcher;
    scenario_obstacles walls = jam_walls(all.jam);
    scenario_boxes boxes = {0};
    for (size_t i = 0; i < walls.count; i++)
        if (walls.items[i].enabled)
            *LIST_ADD(&boxes) = scenario_obstacle_box(&walls.items[i], walls.items[i].at);
    overlay placed = {.world = watcher->sim->world};
    scenario_obstacles in_sight = {walls.items, .count = all.jam->result->obstacles.count};
    overlay_add_obstacles(&placed, in_sight);
    overlay_add_threats(&placed, watcher->source->threats);

    joint_body bodies[JOINT_BODY_LIMIT] = {0};
    joint_result result = {JOINT_SOLVED, 0};
    for (size_t i = 0; i < all.count && result.outcome == JOINT_SOLVED; i++) {
        jam_member *member = all.members[i];
        nav_vec3 from = is_from_end ? member->end->position : member->trip->marked;
        bodies[i].map = map_for(all.jam, member, from, boxes);
        bodies[i].duty = jam_duty(all.jam, member, is_from_end ? INFINITY : watcher->marked_at);
        if (bodies[i].duty == OWES_NOTHING || bodies[i].map.places.items[0].ticks_home < INFINITY)
            continue;
        result.outcome = bodies[i].map.is_whole ? JOINT_IMPOSSIBLE : JOINT_TOO_LARGE;
        *wayless = bodies[i].map.is_whole ? member : NULL;
    }
    if (result.outcome == JOINT_SOLVED)
        result = joint_search(bodies, all.count);
    for (size_t i = 0; i < all.count; i++)
        roadmap_free(&bodies[i].map);
    overlay_remove(&placed);
    free(boxes.items);
    free(walls.items);
    return result;
}

/* ---- Whether it is fair to blame them ---- */

/* Three times the solution, from when they last had anything new to do, and from the end. One that
 * has given up would have had all the time that there is. */
static bool had_time(movers all, const jam_member *held, double ticks_left)
{
    const onlooker *watcher = all.jam->watcher;
    const scenario *source = watcher->source;
    double since = fmax(0, jam_changed_at(all.jam)), ticks = ticks_left;
    if (held->end->status == NAV_STATUS_TIMEOUT) {
        joint_result whole = solve(all, false, &(jam_member *){NULL});
        ticks = whole.outcome == JOINT_SOLVED ? fmax(ticks, whole.ticks) : INFINITY;
        since = fmax(since, watcher->marked_at);
        for (size_t i = 0; source->budget && i < all.count; i++)
            since = fmax(since, all.members[i]->trip->acted_at);
    }
    return 3 * ticks / source->tick_rate <=
           source->max_time - since - held->trip->agent->blocked_timeout;
}

static bool arrives_alone(const jam *self, const jam_member *member, nav_vec3 from)
{
    const scenario *source = self->watcher->source;
    scenario_agent agent = *member->trip->agent;
    scenario_goal goal = *member->trip->goal;
    agent.at = from;
    agent.start_time = 0;
    agent.velocity.given = false;
    agent.goals.items = &goal;
    agent.goals.count = 1;
    scenario alone = {source->name,
                      .tick_rate = source->tick_rate,
                      .max_time = source->max_time,
                      .world = source->world,
                      .agents = {&agent, .count = 1},
                      .obstacles = jam_walls(self),
                      .threats = source->threats};
    run_result result;
    problem why;
    bool arrives = run_scenario(self->watcher->sim, &alone, (run_options){0}, &result, &why) &&
                   result.agents.items[0].status == NAV_STATUS_ARRIVED;
    run_result_free(&result);
    free(alone.obstacles.items);
    return arrives;
}

/* An outside pathfinder must know of all that is in the way, and be able to make its trip. */
static bool is_within_its_means(const jam *self, const jam_member *member)
{
    const pathfinder *outside = pathfinder_of(self, member);
    if (!outside)
        return true;
    bool has_walls = self->result->obstacles.count + jam_count(self, ROLE_WALL) > 0;
    bool knows_all =
        (!has_walls || pathfinder_heeds(outside, HEED_OBSTACLES)) &&
        (!self->watcher->source->threats.count || pathfinder_heeds(outside, HEED_THREATS));
    return knows_all && (member->trip->arrival.since >= 0 ||
                         (arrives_alone(self, member, member->trip->start) &&
                          arrives_alone(self, member, member->end->position)));
}

/* The one that gave up first, since the others then had it in their way. NULL if none is to blame.
 */
static const jam_member *find_culprit(movers all, double ticks)
{
    assert(all.count > 0);
    const jam_member *first = all.members[0];
    for (size_t i = 0; i < all.count; i++) {
        const jam_member *each = all.members[i];
        if (!is_within_its_means(all.jam, each))
            return NULL;
        if (each->role == ROLE_HELD && each->end->time < first->end->time)
            first = each;
    }
    bool has_work_left = ticks > 0 || first->trip->arrival.since >= 0;
    return has_work_left && had_time(all, first, ticks) ? first : NULL;
}

/* Where nobody stands on the ground, or an obstacle is unknown, roadmaps do not tell the truth. */
static bool can_be_mapped(const jam *self)
{
    const nav_world *world = self->watcher->sim->world;
    for (size_t i = 0; i < self->members.count; i++) {
        const jam_member *each = &self->members.items[i];
        nav_vec3 feet = each->end->position;
        if (each->role != ROLE_ABSENT && !footing_settle(world, &each->body, &feet))
            return false;
    }
    return !run_result_has_unseen_obstacle(self->result);
}

/* ---- The verdict ---- */

static void name_all(verdict *found, movers all)
{
    size_t named = all.count > NAMED_LIMIT + 1 ? NAMED_LIMIT : all.count;
    for (size_t i = 0; i < named; i++)
        verdict_say(found, "%s%s",
                    i == 0              ? ""
                    : i + 1 < all.count ? ", "
                                        : " and ",
                    all.members[i]->trip->agent->id);
    if (named < all.count)
        verdict_say(found, " and %zu more", all.count - named);
}

static void say_solution(verdict *found, movers all, double seconds)
{
    name_all(found, all);
    if (seconds == 0)
        verdict_say(found, " need not move again");
    else if (all.count == 1)
        verdict_say(found, " can get home in %.1f s", seconds);
    else
        verdict_say(found, " can %s get home, in %.1f s with one moving at a time",
                    all.count == 2 ? "both" : "all", seconds);
}

static const jam_member *nearest_to(const jam *self, const jam_member *member)
{
    const jam_member *nearest = member, *members = self->members.items;
    nav_vec3 at = member->end->position;
    for (const jam_member *each = members; each < members + self->members.count; each++)
        if (each != member && each->role != ROLE_ABSENT &&
            (nearest == member ||
             nav_distance(each->end->position, at) < nav_distance(nearest->end->position, at)))
            nearest = each;
    return nearest;
}

static verdict accuse(movers all, const jam_member *culprit, double ticks)
{
    const onlooker *watcher = all.jam->watcher;
    const agent_result *end = culprit->end;
    bool is_displaced = culprit->trip->arrival.since >= 0;
    const char *ending = nav_status_name(end->status);
    /* It takes two to deadlock, and one that waits for a threat or an obstacle waits for nobody. */
    nav_hit_kind barrier = culprit->trip->last_event.hit.kind;
    bool is_jam =
        all.count > 1 && (end->status != NAV_STATUS_BLOCKED || !barrier || barrier == NAV_HIT_BODY);
    verdict found = is_jam ? verdict_of(FINDING_DEADLOCK, "%s", is_displaced ? "displaced" : ending)
                           : verdict_of(FINDING_STRANDED, "%s in company", ending);
    found = verdict_about(found, culprit->trip->start, onlooker_destination(culprit->trip).target);
    verdict_say(&found, "under %s, ", scenario_model_name(culprit->trip->agent->model));
    say_solution(&found, all, ticks / watcher->source->tick_rate);
    verdict_say(&found, ", but %s ", end->id);
    if (is_displaced)
        verdict_say(&found, "makes way and never settles: it is");
    else
        verdict_say(&found, "ends %s", ending);
    verdict_say(&found, " at %s after %g s", word_point(watcher->sim->world, end->position).text,
                end->time);
    const agent_result *other = nearest_to(all.jam, culprit)->end;
    if (other != end)
        verdict_say(&found, ", with %s at %s", other->id,
                    word_point(watcher->sim->world, other->position).text);
    return found;
}

static verdict judge_jam(jam *self, judged_tally *tally)
{
    if (jam_count(self, ROLE_HELD) == 0) {
        tally->crowds += !self->has_excused;
        return (verdict){0};
    }
    if (!can_be_mapped(self))
        return (verdict){0};
    bool is_partial = make_walls_of_far_bystanders(self);
    joint_result result = {JOINT_IMPOSSIBLE, 0};
    if (jam_count(self, ROLE_HELD) > JOINT_BODY_LIMIT)
        result.outcome = JOINT_TOO_LARGE;
    while (result.outcome == JOINT_IMPOSSIBLE && jam_count(self, ROLE_HELD) > 0) {
        jam_member *wayless = NULL;
        result = solve(movers_of(self), true, &wayless);
        if (!wayless)
            break;
        jam_make_wall(self, wayless);
    }
    if (result.outcome != JOINT_SOLVED) {
        bool is_too_large = result.outcome == JOINT_TOO_LARGE || is_partial;
        tally->crowds_too_large += is_too_large;
        tally->crowds += !is_too_large && !self->has_excused;
        return (verdict){0};
    }
    movers all = movers_of(self);
    const jam_member *culprit = find_culprit(all, result.ticks);
    tally->crowds += culprit != NULL;
    return culprit ? accuse(all, culprit, result.ticks) : (verdict){0};
}

/* A small engine deadlocks by design, which is no answer to a check for some other kind of fault.
 */
static bool is_asked_for(const scenario *source)
{
    return (source->traffic == NAV_TRAFFIC_PRIORITY && source->max_requests == 0) ||
           source->check.kind == SCENARIO_CHECK_PIPELINE ||
           source->check.kind == SCENARIO_CHECK_DEADLOCK;
}

verdict deadlock_judge(const onlooker *self, const run_result *result, judged_tally *tally)
{
    if (!self->have_met || !is_asked_for(self->source))
        return (verdict){0};
    jam all = jam_of(self, result);
    verdict found = judge_jam(&all, tally);
    jam_free(&all);
    return found;
}
