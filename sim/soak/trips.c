#include "sim/soak/trips.h"

#include "replay/base/vector.h"
#include "sim/import/world_file.h"
#include "sim/oracle/cells.h"
#include "sim/run/subgraph.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define WORKING_RANGE 8.0

enum {
    PLACE_TRIES = 200000,
    TRIP_TRIES = 24,
    COLUMN_CAPACITY = 64,
    SMALL_REGION = 24, /* stances: a start that reaches fewer is a last resort */
    FAR_WORK = 30000
};

overlay traveller_place_obstacles(const traveller *who)
{
    overlay placed = {.world = who->sim->world};
    overlay_add_obstacles(&placed, who->standing);
    return placed;
}

static bool can_name(const traveller *who, nav_vec3 place)
{
    return !who->keeps_to_centres || is_at_cell_centre(place);
}

/* A faulty model may offer a stance where no body could be put down. */
static bool is_real_place(const traveller *who, nav_vec3 place)
{
    const nav_world *world = who->sim->world;
    if (nav_body_overlap(world, &who->body, place).kind != NAV_HIT_NOTHING)
        return false;
    nav_body body = nav_body_at(world, &who->body, place);
    return nav_body_harm(world, &who->body, &body).kind == NAV_HIT_NOTHING &&
           (body.pose == NAV_POSE_STANDING || !who->starts_upright);
}

static bool is_on_ungenerated(const traveller *who, nav_vec3 place)
{
    const nav_world *world = who->sim->world;
    nav_box soles = nav_body_box(&who->body, place);
    double y = place.y - 0.5;
    return nav_world_kind_of(world) == NAV_WORLD_BLOCKS &&
           (world_is_ungenerated_at(world, (nav_vec3){soles.min.x, y, soles.min.z}) ||
            world_is_ungenerated_at(world, (nav_vec3){soles.min.x, y, soles.max.z}) ||
            world_is_ungenerated_at(world, (nav_vec3){soles.max.x, y, soles.min.z}) ||
            world_is_ungenerated_at(world, (nav_vec3){soles.max.x, y, soles.max.z}));
}

bool traveller_may_start_at(const traveller *who, nav_vec3 place)
{
    return can_name(who, place) && is_real_place(who, place) && !is_on_ungenerated(who, place);
}

/* A grid's cell, a baked point, or one column of one section: whatever is built, not the air around
 * it. False if it is not worth asking the graph about. */
static bool random_column(const traveller *who, nav_random *random, nav_box *column)
{
    const nav_world *world = who->sim->world;
    const nav_grid_def *grid = nav_world_grid(world);
    if (grid) {
        double x = nav_random_below(random, (uint32_t)grid->columns);
        double z = nav_random_below(random, (uint32_t)grid->rows);
        *column = (nav_box){{x, 0, z}, {x + 0.999, 0, z + 0.999}};
        return true;
    }
    const nav_bake *bake = nav_graph_baked(who->graph);
    if (bake && bake->point_count > 0) {
        nav_vec3 point = bake->points[nav_random_below(random, bake->point_count)].position;
        *column = (nav_box){point, point};
        return true;
    }
    uint32_t sections = who->sim->section_count;
    if (sections == 0)
        return false;
    nav_cell origin = nav_world_section_origin(world, nav_random_below(random, sections));
    double x = origin.x + (int32_t)nav_random_below(random, NAV_SECTION_SIZE);
    double z = origin.z + (int32_t)nav_random_below(random, NAV_SECTION_SIZE);
    /* A stance belongs to the section that holds its floor. */
    *column =
        (nav_box){{x, origin.y + 0.001, z}, {x + 0.999, origin.y + NAV_SECTION_SIZE, z + 0.999}};
    return !world_is_ungenerated_at(world, column->min);
}

static bool random_place(const traveller *who, nav_random *random, nav_vec3 *place)
{
    if (who->starts.count > 0) {
        *place = who->starts.items[nav_random_below(random, (uint32_t)who->starts.count)];
        return true;
    }
    for (int tries = 0; tries < PLACE_TRIES; tries++) {
        nav_box column;
        if (!random_column(who, random, &column))
            continue;
        nav_stance stances[COLUMN_CAPACITY];
        uint32_t count = nav_graph_stances(who->graph, column, stances, COLUMN_CAPACITY);
        if (count == 0)
            continue;
        count = count < COLUMN_CAPACITY ? count : COLUMN_CAPACITY;
        *place = stances[nav_random_below(random, count)].position;
        if (traveller_may_start_at(who, *place))
            return true;
    }
    return false;
}

static bool digs_or_builds(const traveller *who)
{
    return who->body.hands.can_dig || who->body.hands.blocks > 0;
}

nav_search_result traveller_search(const traveller *who, nav_search_def def, uint64_t max_work)
{
    def.max_work = max_work;
    def.no_actions = who->no_actions && !digs_or_builds(who);
    def.avoid_obstacles = who->standing.count > 0;
    return nav_search_run(who->sim->search, who->graph, &def);
}

/* Spreads out from the start, over 32 to 4,096 stances, and takes one of the farther half. Returns
 * how many it had to choose from. */
static uint32_t choose_nearby(const traveller *who, nav_random *random, trip *chosen)
{
    traveller_search(who, search_between(NAV_ALGORITHM_DIJKSTRA, chosen->from, NULL),
                     32U << nav_random_below(random, 8));
    stance_list reached = {0};
    list_explored(who->sim->search, &reached);
    uint32_t count = 0;
    for (size_t i = 0; i < reached.count; i++)
        if (can_name(who, reached.items[i].position))
            reached.items[count++] = reached.items[i];
    if (count > 0)
        chosen->to = reached.items[count - 1 - nav_random_below(random, (count + 1) / 2)].position;
    free(reached.items);
    return count;
}

/* Heads for a place anywhere in the world, and takes the nearest that a bounded search gets. */
static void choose_far(const traveller *who, nav_random *random, trip *chosen)
{
    nav_vec3 aim;
    if (!random_place(who, random, &aim))
        return;
    nav_search_def def = search_between(NAV_ALGORITHM_ASTAR, chosen->from, &aim);
    def.partial = true;
    nav_path path = traveller_search(who, def, FAR_WORK).path;
    while (path.count > 1 && !can_name(who, path.moves[path.count - 1].to.position))
        path.count--;
    if (path.count > 1)
        chosen->to = path.moves[path.count - 1].to.position;
}

/* For a body that digs or builds: any place not far off to which it has a route. */
static void choose_by_hand(const traveller *who, nav_random *random, trip *chosen)
{
    stance_list near = {0};
    list_stances(who->graph, box_grown((nav_box){chosen->from, chosen->from}, WORKING_RANGE),
                 &near);
    nav_vec3 aim = near.items[nav_random_below(random, (uint32_t)near.count)].position;
    free(near.items);
    if (can_name(who, aim) && is_real_place(who, aim) &&
        traveller_search(who, search_between(who->algorithm, chosen->from, &aim), 0).status ==
            NAV_SEARCH_FOUND)
        chosen->to = aim;
}

bool trip_choose(const traveller *who, uint64_t seed, uint64_t number, trip *chosen)
{
    nav_random random = {seed};
    random.state = nav_random_next(&random) ^ number;
    random.state = nav_random_next(&random);

    uint32_t roomiest = 0;
    overlay placed = traveller_place_obstacles(who);
    for (int tries = 0; tries < TRIP_TRIES * 10; tries++) {
        trip candidate;
        if (!random_place(who, &random, &candidate.from))
            break;
        uint32_t room = choose_nearby(who, &random, &candidate);
        if (room >= SMALL_REGION && nav_random_below(&random, 3) == 0)
            choose_far(who, &random, &candidate);
        else if (digs_or_builds(who) && nav_random_below(&random, 4) == 0)
            choose_by_hand(who, &random, &candidate);
        if (room > roomiest && nav_distance(candidate.from, candidate.to) >= 1 &&
            !is_on_ungenerated(who, candidate.to)) {
            roomiest = room;
            *chosen = candidate;
        }
        if (roomiest >= SMALL_REGION || (roomiest > 0 && tries >= TRIP_TRIES))
            break;
    }
    overlay_remove(&placed);
    return roomiest > 0;
}

static nav_search_result plan_trip(const traveller *who, trip planned)
{
    overlay placed = traveller_place_obstacles(who);
    nav_search_result plan =
        traveller_search(who, search_between(who->algorithm, planned.from, &planned.to), 0);
    overlay_remove(&placed);
    return plan;
}

bool trip_has_route(const traveller *who, trip planned)
{
    return plan_trip(who, planned).status == NAV_SEARCH_FOUND;
}

scenario_points trip_way(const traveller *who, trip planned)
{
    nav_search_result plan = plan_trip(who, planned);
    scenario_points way = {0};
    for (uint32_t i = 0; plan.status == NAV_SEARCH_FOUND && i < plan.path.count; i++)
        if (can_name(who, plan.path.moves[i].to.position))
            *LIST_ADD(&way) = plan.path.moves[i].to.position;
    return way;
}

double trip_time_allowed(const traveller *who, trip planned)
{
    nav_search_result plan = plan_trip(who, planned);
    double seconds = 0;
    if (plan.status == NAV_SEARCH_FOUND)
        seconds = plan_ticks(plan, &who->body) / who->body.tick_rate;
    /* Cheap terrain lowers a route's cost, and makes no body faster. */
    if (plan.status == NAV_SEARCH_FOUND && who->body.speed > 0)
        seconds =
            fmax(seconds, nav_path_length(plan.path) / who->body.speed +
                              nav_path_handling_ticks(plan.path, &who->body) / who->body.tick_rate);
    return ceil((10 + 3 * seconds) * 100) / 100;
}
