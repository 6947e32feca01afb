/* Block worlds: queries against mineflayer-pathfinder, and physics against prismarine-physics. */
#include "replay/base/file.h"
#include "sim/scenario/override.h"
#include "sim/scenario/world.h"
#include "tests/bench/hills.h"
#include "tests/bench/race.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PEER_SCRIPT "fuzz/adapters/mineflayer/bench.js"

enum { ROUNDS = 2, HILLS_SIDE = 160, HILLS_SPAN = 80, HILLS_TRIPS = 50, MEMO_ENTRIES = 1 << 18 };

/* From each trip's start, a body holds one set of keys after another. */
enum { DRILL_LEGS = 8, LEG_TICKS = 6, DRILL_REPEATS = 100 };

typedef struct {
    const char *name;
    char *path; /* NULL for the hills */
} ground;

static bench_map load_map(const ground *on)
{
    if (!on->path)
        return map_of_hills(HILLS_SIDE, HILLS_SPAN, HILLS_TRIPS);
    char *table = text_format("%.*s.pairs.tsv", (int)(strrchr(on->path, '.') - on->path), on->path);
    bench_map map;
    scenario source;
    problem why;
    bench_require(scenario_open(on->path, NULL, &source, &why) &&
                      query_table_load(table, &map.trips, &why),
                  &why);
    map.world = scenario_world_build(&source.world, &why);
    bench_require(map.world != NULL, &why);
    scenario_free(&source);
    free(table);
    return map;
}

/* With the peers' own physics, so that the answers can be compared. */
static bench_map open_map(const ground *on)
{
    bench_map map = load_map(on);
    nav_world_set_physics(map.world, NAV_PHYSICS_PRISMARINE);
    return map;
}

static nav_controls drill_controls(size_t trip, size_t leg)
{
    nav_random random = {trip * DRILL_LEGS + leg};
    double yaw = 2 * M_PI * nav_random_unit(&random);
    uint64_t keys = nav_random_next(&random);
    return (nav_controls){-sin(yaw), -cos(yaw), .forward = keys % 8, .sprint = keys / 8 % 2,
                          .jump = keys / 16 % 3 == 0};
}

/* ---- The course, as the peers' script reads it ---- */

static void write_section(json_writer *json, const nav_world *world, nav_cell origin)
{
    nav_block_id blocks[NAV_SECTION_CELLS];
    nav_world_read_section(world, origin, blocks);
    json_begin_object(json, NULL, JSON_INLINE);
    json_write_vec3(json, "origin", (nav_vec3){origin.x, origin.y, origin.z});
    json_begin_array(json, "runs", JSON_INLINE);
    for (int first = 0, end = 0; first < NAV_SECTION_CELLS; first = end) {
        while (end < NAV_SECTION_CELLS && blocks[end] == blocks[first])
            end++;
        json_write_integer(json, NULL, end - first);
        json_write_integer(json, NULL, blocks[first]);
    }
    json_end(json);
    json_end(json);
}

static void write_trip(json_writer *json, const query *trip, size_t index)
{
    json_begin_object(json, NULL, JSON_INLINE);
    json_write_vec3(json, "from", trip->from);
    json_write_vec3(json, "to", trip->to);
    json_begin_array(json, "drill", JSON_INLINE);
    for (size_t leg = 0; leg < DRILL_LEGS; leg++) {
        nav_controls held = drill_controls(index, leg);
        json_begin_object(json, NULL, JSON_INLINE);
        json_write_number(json, "yaw", atan2(-held.heading_x, -held.heading_z));
        json_write_bool(json, "forward", held.forward);
        json_write_bool(json, "sprint", held.sprint);
        json_write_bool(json, "jump", held.jump);
        json_end(json);
    }
    json_end(json);
    json_end(json);
}

/* Returns the number of trips. */
static size_t write_course(const ground *on, const char *path)
{
    bench_map map = open_map(on);
    json_writer json = {0};
    json_begin_object(&json, NULL, JSON_LINES);
    json_write_integer(&json, "legTicks", LEG_TICKS);
    json_write_integer(&json, "repeats", DRILL_REPEATS);
    json_begin_array(&json, "palette", JSON_LINES);
    for (uint32_t id = 0; id < nav_world_palette_size(map.world); id++) {
        nav_block_def block = nav_world_block_def(map.world, (nav_block_id)id);
        json_begin_array(&json, NULL, JSON_INLINE);
        json_write_string(&json, NULL, block.name);
        json_write_string(&json, NULL, block.state);
        json_end(&json);
    }
    json_end(&json);
    json_begin_array(&json, "sections", JSON_LINES);
    for (uint32_t i = 0; i < nav_world_section_count(map.world); i++)
        write_section(&json, map.world, nav_world_section_origin(map.world, i));
    json_end(&json);
    json_begin_array(&json, "trips", JSON_LINES);
    for (size_t i = 0; i < map.trips.count; i++)
        write_trip(&json, &map.trips.items[i], i);
    json_end(&json);
    json_end(&json);

    problem why;
    bench_require(file_write(path, json.out.bytes, json.out.size, &why), &why);
    free(json.out.bytes);
    size_t count = map.trips.count;
    map_free(&map);
    return count;
}

/* ---- Queries. Each answer is whether there is a route ---- */

/* Plans every trip `passes` times on one graph, and times the last pass. */
static void plan_all(const ground *on, int passes, lap *made)
{
    bench_map map = open_map(on);
    double start = bench_seconds();
    nav_graph_def def = nav_graph_defaults(map.world);
    def.memo = must(nav_memo_create(NULL, MEMO_ENTRIES));
    nav_graph *graph = must(nav_graph_create(&def));
    nav_search *search = must(nav_search_create(NULL));
    while (passes-- > 0) {
        made->answers.count = 0;
        FOR_EACH (const query, trip, &map.trips)
            *LIST_ADD(&made->answers) =
                plan_trip(search, graph, NAV_ALGORITHM_DEFAULT, trip, NULL).status ==
                NAV_SEARCH_FOUND;
        made->seconds = bench_seconds() - start;
        start += made->seconds;
    }
}

static void run_cold(const void *course, lap *made)
{
    plan_all(course, 1, made);
}

static void run_warm(const void *course, lap *made)
{
    plan_all(course, 2, made);
}

static void measure_queries(bench *session, const ground *grounds, size_t count)
{
    enum { COLD, WARM, PEER, FIELD_SIZE };
    static const char *const names[] = {"with building", "once built"};
    const char *path = bench_scratch_path(session);
    const char *words[] = {"node", PEER_SCRIPT, "queries", path, NULL};
    double leads[] = {1, 1};
    for (const ground *on = grounds; on < grounds + count; on++) {
        size_t trips = write_course(on, path);
        entrant field[] = {{names[COLD], run_cold, .course = on},
                           {names[WARM], run_warm, .course = on},
                           {"mineflayer-pathfinder", run_program, .course = words}};
        race(field, FIELD_SIZE, ROUNDS);
        for (size_t i = 0; i < PEER; i++) {
            race_require_agreement(on->name, &field[i], &field[PEER], 0);
            leads[i] *= pow(race_lead(&field[i], &field[PEER]), 1.0 / (double)count);
        }
        for (size_t i = 0; i < FIELD_SIZE; i++)
            race_report(session, on->name, &field[i], (double)trips, "a query");
        race_free(field, FIELD_SIZE);
    }
    for (size_t i = 0; i < PEER; i++)
        bench_report(session, (figure){"geometric mean", names[i], "times mineflayer-pathfinder",
                                       .value = leads[i]});
}

void bench_blocks(bench *session)
{
    ground real[] = {{"island", bench_data_path(session, "worlds/island.litematic")},
                     {"mansion", bench_data_path(session, "worlds/mansion.litematic")},
                     {"furniture-yard", bench_data_path(session, "worlds/furniture-yard.schem")},
                     {"forest", bench_data_path(session, "worlds/forest-1.19.4/r.0.0.mca")}};
    if (real[0].path)
        measure_queries(session, real, COUNT_OF(real));
    else
        measure_queries(session, &(ground){.name = "hills"}, 1);
    for (size_t i = 0; i < COUNT_OF(real); i++)
        free(real[i].path);
}

/* ---- Physics. The answers are where each drill ends ---- */

static void run_drills(const void *course, lap *made)
{
    bench_map map = load_map(&(ground){0});
    nav_world_set_physics(map.world, *(const nav_physics *)course);
    const nav_body_def def = nav_body_defaults(NAV_WORLD_BLOCKS);
    nav_controls *held = allocate(map.trips.count * DRILL_LEGS, sizeof *held);
    for (size_t i = 0; i < map.trips.count * DRILL_LEGS; i++)
        held[i] = drill_controls(i / DRILL_LEGS, i % DRILL_LEGS);

    double start = bench_seconds();
    for (int repeat = 0; repeat < DRILL_REPEATS; repeat++) {
        made->answers.count = 0;
        for (size_t i = 0; i < map.trips.count; i++) {
            nav_body body = nav_body_at(map.world, &def, map.trips.items[i].from);
            for (size_t tick = 0; tick < (size_t)DRILL_LEGS * LEG_TICKS; tick++)
                nav_body_step(map.world, &def, (nav_solid){0}, &body,
                              held[i * DRILL_LEGS + tick / LEG_TICKS]);
            *LIST_ADD(&made->answers) = body.position.x;
            *LIST_ADD(&made->answers) = body.position.y;
            *LIST_ADD(&made->answers) = body.position.z;
        }
    }
    made->seconds = bench_seconds() - start;
}

void bench_physics(bench *session)
{
    const ground on = {.name = "hills"};
    const char *path = bench_scratch_path(session);
    const char *words[] = {"node", PEER_SCRIPT, "physics", path, NULL};
    double steps = (double)write_course(&on, path) * DRILL_LEGS * LEG_TICKS * DRILL_REPEATS;
    enum { JAVA, PRISMARINE, PEER };
    entrant field[] = {
        [JAVA] = {"java", run_drills, .course = &(nav_physics){NAV_PHYSICS_JAVA}},
        [PRISMARINE] = {"prismarine", run_drills, .course = &(nav_physics){NAV_PHYSICS_PRISMARINE}},
        [PEER] = {"prismarine-physics", run_program, .course = words}};
    race(field, COUNT_OF(field), 2 * ROUNDS);
    race_require_agreement(on.name, &field[PRISMARINE], &field[PEER], 1e-6);
    for (size_t i = 0; i < COUNT_OF(field); i++)
        race_report(session, on.name, &field[i], steps, "a step");
    for (size_t i = 0; i < PEER; i++)
        bench_report(session, (figure){on.name, field[i].name, "times prismarine-physics",
                                       .value = race_lead(&field[i], &field[PEER])});
    race_free(field, COUNT_OF(field));
}
