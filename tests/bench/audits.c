/* What an audit costs for each move that it judges, and how that grows with the level. */
#include "replay/base/clock.h"
#include "sim/audit/audit.h"
#include "sim/oracle/oracles.h"
#include "tests/bench/hills.h"
#include "tests/bench/race.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { ROUNDS = 2, SIDE = 64, TENFOLD_SIDE = 202, TERRAIN_SIDE = 1500, SURVEYS = 1500, SPAN = 8 };

typedef enum { MOVES, PLACES, SPOTS } answer;

typedef struct {
    int32_t side;
    uint64_t jobs; /* with one, the lap is in processor time; with any other number, real time */
} terrain;

static double seconds_with_workers(void)
{
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return bench_seconds() + (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
}

static planning_setup setup_on(bench_map map)
{
    planning_setup setup = {scenario_defaults(NAV_WORLD_BLOCKS), .sim = simulator_create()};
    problem why;
    bench_require(
        scenario_planning_agent(&setup.source, &(scenario_overrides){0}, &setup.agent, &why), &why);
    setup.body = scenario_body_to_nav(&setup.source, setup.agent.body);
    simulator_set_world(setup.sim, map.world);
    setup.graph = simulator_graph(setup.sim, setup.body, NULL, &why);
    return setup;
}

static void give_up(const char *message)
{
    problem why;
    problem_set(&why, "%s", message);
    bench_fail(&why);
}

/* All that the command does with default settings, but for reading the world. */
static void audit_hills(const void *course, lap *made)
{
    const terrain *on = course;
    bench_map map = map_of_hills(on->side, SPAN, 1);
    planning_setup setup = setup_on(map);
    char folder[] = "/tmp/wayproof-bench-XXXXXX";
    audit_request asked = {&setup,
                           .starts = {&map.trips.items[0].from, .count = 1},
                           USUAL_FLAWS,
                           .out = must(mkdtemp(folder)),
                           {on->jobs, .on_error = give_up}};
    double (*now)(void) = on->jobs == 1 ? seconds_with_workers : clock_seconds;
    double start = now();
    audit_result result;
    problem why;
    bench_require(audit_run(&asked, &result, &why), &why);
    made->seconds = now() - start;
    *LIST_ADD(&made->answers) = (double)result.judged.moves;
    *LIST_ADD(&made->answers) = (double)result.ground.count;
    *LIST_ADD(&made->answers) = (double)result.spots.count;
    for (size_t i = 0; i < result.spots.count; i++) {
        remove(result.spots.items[i].scenario);
        remove(result.spots.items[i].replay);
    }
    remove(folder);
}

static void observe_nothing(const trial *in, nav_stance from, nav_move move, bool arrived)
{
    (void)in;
    (void)from;
    (void)move;
    (void)arrived;
}

/* The check alone, with no fuzzer round it to make worlds or to count coverage. */
static void check_physics(const void *course, lap *made)
{
    bench_map map = map_of_hills(((const terrain *)course)->side, SPAN, SURVEYS);
    planning_setup setup = setup_on(map);
    judged_tally judged = {0};
    trial in;
    problem why;
    bench_require(trial_open(&in, setup.sim, setup.body, NULL, NULL, &why), &why);
    in.tally = &judged;
    double start = bench_seconds();
    for (uint32_t i = 0; i < map.trips.count; i++)
        physics_survey(&in, map.trips.items[i].from, map.trips.items[i].to, i, observe_nothing);
    made->seconds = bench_seconds() - start;
    *LIST_ADD(&made->answers) = (double)judged.moves;
}

static double moves_of(const entrant *raced)
{
    return raced->best.answers.items[MOVES];
}

void bench_audits(bench *session)
{
    const terrain small = {SIDE, 1}, large = {TENFOLD_SIDE, 1};
    entrant field[] = {{"audit", audit_hills, .course = &large},
                       {"physics check", check_physics, .course = &large}};
    race(field, COUNT_OF(field), ROUNDS);
    for (size_t i = 0; i < COUNT_OF(field); i++)
        race_report(session, "hills", &field[i], moves_of(&field[i]), "a move");
    bench_report(session, (figure){"hills", "time for a move", "of the physics check's",
                                   .value = race_lead(&field[1], &field[0]) * moves_of(&field[1]) /
                                            moves_of(&field[0])});
    race_free(field, COUNT_OF(field));

    entrant sizes[] = {{"small", audit_hills, .course = &small},
                       {"large", audit_hills, .course = &large}};
    race_tenfold(session, "hills", sizes, ROUNDS);
}

void bench_terrain(bench *session)
{
    entrant whole = {"audit", audit_hills, .course = &(terrain){.side = TERRAIN_SIDE}};
    race(&whole, 1, 1);
    const double *answers = whole.best.answers.items;
    bench_report(session, (figure){"1500 square", "real time, on every core", "minutes",
                                   whole.best.seconds / 60, .megabytes = whole.best.megabytes});
    bench_report(session,
                 (figure){"1500 square", "places", "million", .value = answers[PLACES] / 1e6});
    bench_report(session,
                 (figure){"1500 square", "moves", "million", .value = answers[MOVES] / 1e6});
    bench_report(session, (figure){"1500 square", "spots", "", .value = answers[SPOTS]});
    race_free(&whole, 1);
}
