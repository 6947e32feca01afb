/* The whole pipeline against DetourCrowd: a thousand agents that avoid one another cross a level.
 * The time covers planning, steering and moving. Each answer is whether an agent got there. */
#include "tests/bench/level_maps.h"
#include "tests/bench/race.h"
#include "tests/bench/recast/recast.h"

#include <math.h>
#include <stdlib.h>

enum { AGENTS = 1000, TICK_RATE = 20, TICKS = 60 * TICK_RATE };

#define SPEED 3.5
#define ROOM 1.8        /* between any two starts, and any two goals */
#define NEAR_ENOUGH 1.0 /* on the level: Detour's heights are rough */

typedef struct {
    level on;
    nav_vec3 starts[AGENTS], goals[AGENTS];
} march;

static void scatter(const nav_bake *bake, uint32_t island, nav_random *random, nav_vec3 *places)
{
    for (int count = 0; count < AGENTS;) {
        const nav_bake_point *point = &bake->points[nav_random_below(random, bake->point_count)];
        bool has_room = point->island == island;
        for (int direction = 0; direction < NAV_BAKE_DIRECTIONS; direction++)
            has_room &= point->neighbours[direction] != NAV_NO_POINT;
        for (int i = 0; has_room && i < count; i++)
            has_room = fmax(fabs(places[i].x - point->position.x),
                            fabs(places[i].z - point->position.z)) >= ROOM;
        if (has_room)
            places[count++] = point->position;
    }
}

static void choose_trips(march *trips)
{
    bench_map map = level_open(&trips->on);
    if (nav_world_bake(map.world) != NAV_OK)
        out_of_memory();
    const nav_bake *bake = nav_world_baked(map.world);
    nav_random random = {1};
    scatter(bake, bake->points[0].island, &random, trips->starts);
    scatter(bake, bake->points[0].island, &random, trips->goals);
    map_free(&map);
}

static bool is_there(nav_vec3 at, nav_vec3 goal)
{
    return hypot(at.x - goal.x, at.z - goal.z) <= NEAR_ENOUGH;
}

typedef struct {
    nav_agent handle;
    nav_solid solid;
    nav_body body;
} marcher;

static void enlist(nav_crowd *throng, nav_graph *graph, const nav_graph_def *made_from,
                   nav_vec3 start, nav_vec3 end, marcher *who)
{
    nav_agent_def def = nav_agent_defaults(graph);
    nav_goal goal = nav_goal_defaults(NAV_GOAL_TO);
    goal.targets = &end;
    goal.target_count = 1;
    who->body = nav_body_at(made_from->world, &made_from->body, start);
    if (nav_solid_add(made_from->world, NAV_SOLID_BODY, nav_body_box(&made_from->body, start), 0,
                      &def.solid) != NAV_OK ||
        nav_agent_add(throng, &def, &who->body, &who->handle) != NAV_OK ||
        nav_agent_go(throng, who->handle, &goal) != NAV_OK)
        out_of_memory();
    who->solid = def.solid;
}

static void run_ours(const void *course, lap *made)
{
    const march *trips = course;
    nav_graph_def def = nav_graph_defaults(level_open(&trips->on).world);
    def.body.speed = SPEED;
    def.body.tick_rate = TICK_RATE;
    nav_graph *graph = must(nav_graph_create(&def));
    nav_crowd_def crowd_def = nav_crowd_defaults(def.world);
    nav_crowd *throng = must(nav_crowd_create(&crowd_def));
    marcher *all = allocate(AGENTS, sizeof *all);

    double start = bench_seconds();
    for (int i = 0; i < AGENTS; i++)
        enlist(throng, graph, &def, trips->starts[i], trips->goals[i], &all[i]);
    for (int tick = 0; tick < TICKS; tick++) {
        if (nav_crowd_tick(throng) != NAV_OK)
            out_of_memory();
        for (marcher *who = all; who < all + AGENTS; who++) {
            nav_agent_state state;
            nav_agent_read(throng, who->handle, &state);
            nav_body_step(def.world, &def.body, who->solid, &who->body, state.controls);
            nav_agent_set_body(throng, who->handle, &who->body);
        }
    }
    made->seconds = bench_seconds() - start;
    for (int i = 0; i < AGENTS; i++)
        *LIST_ADD(&made->answers) = is_there(all[i].body.position, trips->goals[i]);
    free(all);
}

static void run_detour(const void *course, lap *made)
{
    const march *trips = course;
    recast_mesh *mesh = recast_bake(level_open(&trips->on).world, RECAST_WATERSHED);
    recast_crowd *throng = recast_crowd_create(mesh, AGENTS);

    double start = bench_seconds();
    for (int i = 0; i < AGENTS; i++)
        recast_crowd_add(throng, trips->starts[i], trips->goals[i], SPEED);
    for (int tick = 0; tick < TICKS; tick++)
        recast_crowd_step(throng, 1.0 / TICK_RATE);
    made->seconds = bench_seconds() - start;
    for (int i = 0; i < AGENTS; i++)
        *LIST_ADD(&made->answers) = is_there(recast_crowd_position(throng, i), trips->goals[i]);
}

void bench_pipeline(bench *session)
{
    char *folder = bench_data_path(session, "meshes");
    march *trips = allocate(1, sizeof *trips);
    trips->on = (level){session, folder ? "undulating" : "hills"};
    choose_trips(trips);
    const char *subject = trips->on.name;
    entrant field[] = {{"DetourCrowd", run_detour, .course = trips},
                       {"agents", run_ours, .course = trips}};
    race(field, COUNT_OF(field), 1);
    for (const entrant *each = field; each < field + COUNT_OF(field); each++) {
        double there = 0;
        for (size_t i = 0; i < each->best.answers.count; i++)
            there += each->best.answers.items[i];
        race_report(session, subject, each, (double)AGENTS * TICKS, "an update");
        bench_report(session, (figure){subject, each->name, "at their goals", .value = there});
    }
    bench_report(session, (figure){subject, "agents", "times DetourCrowd's updates",
                                   .value = race_lead(&field[1], &field[0])});
    bench_report(session, (figure){subject, "agents", "times DetourCrowd's memory",
                                   .value = field[1].best.megabytes / field[0].best.megabytes});
    race_free(field, COUNT_OF(field));
    free(trips);
    free(folder);
}
