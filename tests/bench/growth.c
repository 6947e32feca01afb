/* Ten times the agents, the run's length, the events or the files should cost ten times as much. */
#include "replay/base/file.h"
#include "tests/bench/endless.h"
#include "tests/bench/race.h"
#include "tests/bench/shell.h"

#include <stdlib.h>

enum { FACTOR = 10, ROUNDS = 3, LOT_SIDE = 16, LOTS_IN_A_ROW = 10, AGENTS_IN_A_LOT = 4 };

/* Larger working sets miss the caches more, so linear work comes out a little above tenfold. */

typedef struct {
    text json;
    const char *replay_path; /* may be NULL */
    bool is_congested;       /* so that some followers fall behind, which is part of the load */
} course;

static const char *comma(int index)
{
    return index ? "," : "";
}

static int lot_x(int lot)
{
    return lot % LOTS_IN_A_ROW * LOT_SIDE;
}

static int lot_z(int lot)
{
    return lot / LOTS_IN_A_ROW * LOT_SIDE;
}

static void write_ground(text *json, int lots)
{
    text_add(json, "\"world\": {\"rows\": [");
    for (int z = 0; z < lot_z(lots - 1) + LOT_SIDE; z++) {
        text_printf(json, "%s\"", comma(z));
        for (int x = 0; x < LOTS_IN_A_ROW * LOT_SIDE; x++)
            text_add(json, x % 4 == 3 && z % 4 == 3 ? "@" : ".");
        text_add(json, "\"");
    }
    text_add(json, "]}");
}

/* In each lot, agents follow entities that patrol across each other's way and that of a cart,
 * which they set going. */
static course busy_town(int lots, int seconds)
{
    course made = {.is_congested = true};
    text *json = &made.json;
    text entities = {0}, obstacles = {0}, events = {0};
    text_printf(json, "{\"max_time\": %d, \"agents\": [", seconds + 1);
    for (int i = 0; i < lots * AGENTS_IN_A_LOT; i++) {
        int lot = i / AGENTS_IN_A_LOT, lane = i % AGENTS_IN_A_LOT * 4, x = lot_x(lot),
            z = lot_z(lot);
        text_printf(json,
                    "%s{\"id\": \"a%d\", \"at\": [%d, %d], \"blocked_timeout\": 0,"
                    " \"goals\": [{\"follow\": \"e%d\", \"for\": %d}]}",
                    comma(i), i, x, z + lane, i, seconds);
        text_printf(&entities,
                    "%s{\"id\": \"e%d\", \"at\": [%d, %d], \"path\": [[%d, %d]], \"speed\": 3}",
                    comma(i), i, x + 1, z + lane, x + 14, z + 12 - lane);
        if (lane == 0)
            text_printf(&events,
                        "%s{\"enters\": {\"min\": [%d, %d], \"max\": [%d, %d]}, \"start\": "
                        "\"o%d\", \"repeat\": true}",
                        comma(i), x + 2, z, x + 2, z + 4, i);
        if (lane == 0)
            text_printf(&obstacles,
                        "%s{\"id\": \"o%d\", \"at\": [%d, %d], \"size\": [0.5, 1, 0.5],"
                        " \"path\": [[%d, %d]], \"loop\": true, \"moving\": false}",
                        comma(i), i, x + 9, z + 1, x + 9, z + 13);
    }
    text_printf(json, "], \"entities\": [%s], \"obstacles\": [%s], \"events\": [%s],",
                text_string(&entities), text_string(&obstacles), text_string(&events));
    write_ground(json, lots);
    text_add(json, "}");
    free(entities.bytes);
    free(obstacles.bytes);
    free(events.bytes);
    return made;
}

/* Each agent has a place, a quarry, an event and an expectation, all tied together by name. */
static course long_file(int count)
{
    course made = {0};
    text places = {0}, agents = {0}, entities = {0}, events = {0}, expected = {0};
    for (int i = 0; i < count; i++) {
        text_printf(&places, "%s\"p%d\": [%d.5, 1, %d.5]", comma(i), i, i % 200, i / 200);
        text_printf(&agents,
                    "%s{\"id\": \"a%d\", \"at\": \"p%d\", \"goals\": [{\"to_entity\": \"e%d\"}]}",
                    comma(i), i, i, i);
        text_printf(&entities, "%s{\"id\": \"e%d\", \"at\": \"p%d\"}", comma(i), i, i);
        text_printf(&events, "%s{\"time\": 0, \"teleport\": \"e%d\", \"to\": \"p%d\"}", comma(i), i,
                    i);
        text_printf(&expected, "%s{\"agent\": \"a%d\", \"status\": \"arrived\"}", comma(i), i);
    }
    text_printf(&made.json,
                "{\"world\": {\"fill\": [{\"from\": [0, 0, 0], \"to\": [199, 0, 99], \"block\": "
                "\"stone\"}]},"
                " \"places\": {%s}, \"agents\": [%s], \"entities\": [%s], \"events\": [%s], "
                "\"expect\": [%s]}",
                places.bytes, agents.bytes, entities.bytes, events.bytes, expected.bytes);
    text *parts[] = {&places, &agents, &entities, &events, &expected};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        free(parts[i]->bytes);
    return made;
}

/* An agent paces a corridor. For each second there is a trigger on its way that is armed then, a
 * timed event, and beside the corridor a trigger and a box to avoid. */
static course eventful_corridor(int seconds)
{
    course made = {0};
    text events = {0}, avoided = {0};
    for (int i = 0; i < seconds; i++) {
        char *aside = text_format("{\"min\": [%d, %d], \"max\": [%d, %d]}", i % 160,
                                  4 + i / 160 % 12, i % 160, 4 + i / 160 % 12);
        text_printf(&events,
                    "%s{\"time\": %d, \"enters\": {\"min\": [%d, 0], \"max\": [%d, 0]},"
                    " \"teleport\": \"o\", \"to\": [%d, 2]},"
                    "{\"time\": %d, \"teleport\": \"o\", \"to\": [%d, 2]},"
                    "{\"enters\": %s, \"teleport\": \"o\", \"to\": [0, 2]}",
                    comma(i), i, 4 + i % 8, 4 + i % 8, i % 16, i, i % 16, aside);
        text_printf(&avoided, "%s%s", comma(i), aside);
        free(aside);
    }
    text_printf(
        &made.json,
        "{\"max_time\": %d, \"events\": [%s],"
        " \"agents\": [{\"id\": \"a\", \"at\": [0, 0], \"goals\": [{\"follow\": \"e\", \"for\": "
        "%d}]}],"
        " \"entities\": [{\"id\": \"e\", \"at\": [1, 0], \"path\": [[30, 0]], \"speed\": 3}],"
        " \"obstacles\": [{\"id\": \"o\", \"at\": [0, 2], \"size\": [0.5, 1, 0.5]}],"
        " \"expect\": [{\"agent\": \"a\", \"avoids\": [%s]}],",
        seconds + 1, events.bytes, seconds, avoided.bytes);
    write_ground(&made.json, 1);
    text_add(&made.json, "}");
    free(events.bytes);
    free(avoided.bytes);
    return made;
}

static void read_and_run(const void *given, lap *made)
{
    const course *self = given;
    scenario source;
    run_result result;
    problem why;
    double start = bench_seconds();
    simulator *sim = simulator_create();
    bench_require(scenario_parse("growth", self->json.bytes, self->json.size, &source, &why) &&
                      simulator_load(sim, &source, &why) &&
                      run_scenario(sim, &source, (run_options){.replay_path = self->replay_path},
                                   &result, &why),
                  &why);
    made->seconds = bench_seconds() - start;
    for (size_t i = 0; i < result.failures.count; i++) {
        bool fell_behind = self->is_congested && result.failures.items[i].kind == FAILURE_STATUS;
        bench_require(fell_behind || FAIL(&why, "%s", result.failures.items[i].message), &why);
    }
    run_result_free(&result);
    scenario_free(&source);
    simulator_destroy(sim);
}

static void compare(bench *session, const char *subject, course small, course large,
                    const char *replay_path)
{
    small.replay_path = large.replay_path = replay_path;
    entrant entrants[] = {{"small", read_and_run, .course = &small},
                          {"large", read_and_run, .course = &large}};
    race_tenfold(session, subject, entrants, ROUNDS);
    free(small.json.bytes);
    free(large.json.bytes);
}

/* Each is in a folder of its own under one name, which its replay and its baseline must sort out.
 */
static void write_failing_files(const char *folder, int count)
{
    static const char failing[] =
        "{\"world\": {\"rows\": [\"..@.\"]},"
        " \"agents\": [{\"id\": \"a\", \"at\": [0, 0], \"goals\": [{\"to\": [3, 0]}]}]}";
    problem why;
    for (int i = 0; i < count; i++) {
        char *own = text_format("%s/suite/%d", folder, i), *file = text_format("%s/trip.json", own);
        bench_require(folder_make(own, &why) && file_write(file, failing, sizeof failing - 1, &why),
                      &why);
        free(own);
        free(file);
    }
}

static void compare_suites(bench *session, int count)
{
    shell_job jobs[2];
    for (int i = 0; i < 2; i++) {
        jobs[i] = shell_job_open(session);
        write_failing_files(jobs[i].folder, i ? count * FACTOR : count);
        jobs[i].command = "\"$wayproof\" run suite --json >baseline.json";
        shell_job_run(&jobs[i], &(lap){0});
        jobs[i].command = "\"$wayproof\" run suite --jobs 1 --replays replays --junit junit.xml"
                          " --baseline baseline.json --annotate >log";
    }
    entrant entrants[] = {{"small", shell_job_run, .course = &jobs[0]},
                          {"large", shell_job_run, .course = &jobs[1]}};
    race_tenfold(session, "failing files", entrants, ROUNDS);
    shell_job_close(&jobs[0]);
    shell_job_close(&jobs[1]);
}

void bench_growth(bench *session)
{
    compare(session, "agents", busy_town(50, 10), busy_town(50 * FACTOR, 10), NULL);
    compare(session, "run length", busy_town(10, 60), busy_town(10, 60 * FACTOR),
            bench_scratch_path(session));
    compare(session, "file size", long_file(2000), long_file(2000 * FACTOR),
            bench_scratch_path(session));
    compare(session, "triggers", eventful_corridor(300), eventful_corridor(300 * FACTOR),
            bench_scratch_path(session));
    compare_suites(session, 1000);
    bench_endless_scripts(session);
}
