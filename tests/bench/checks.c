/* The physics and reachability checks, against the released Wayproof. Both run the same scenarios,
 * which ask for a check of one trip across a small cluttered world, and all must pass. */
#include "replay/base/file.h"
#include "tests/bench/shell.h"

#include <stdlib.h>

enum { WORLDS = 200, SIDE = 8, FEATURES = 24, ROUNDS = 3, MOST_OTHER_WORDS = 6 };

static const struct {
    const char *block;
    int32_t low, high;
} features[] = {{"stone", 1, 1},        {"stone", 1, 1},     {"stone", 1, 2},
                {"stone", 1, 3},        {"oak_slab", 1, 1},  {"oak_slab", 1, 1},
                {"oak_stairs", 1, 1},   {"oak_fence", 1, 1}, {"cobblestone_wall", 1, 1},
                {"white_carpet", 1, 1}, {"ladder", 1, 1},    {"water", 0, 0},
                {"ice", 0, 0},          {"soul_sand", 0, 0}};

/* The trip is from the west edge to the east, and both are left clear. */
static void write_world(const char *path, const char *kind, uint64_t seed)
{
    nav_random random = {seed};
    text json = {0};
    text_printf(&json,
                "{\"world\": {\"fill\": [{\"from\": [0, -1, 0], \"to\": [%d, 0, %d], "
                "\"block\": \"stone\"}",
                SIDE - 1, SIDE - 1);
    for (int i = 0; i < FEATURES; i++) {
        uint32_t x = 1 + nav_random_below(&random, SIDE - 2), z = nav_random_below(&random, SIDE);
        uint32_t drawn = nav_random_below(&random, COUNT_OF(features));
        text_printf(&json, ", {\"from\": [%u, %d, %u], \"to\": [%u, %d, %u], \"block\": \"%s\"}", x,
                    features[drawn].low, z, x, features[drawn].high, z, features[drawn].block);
    }
    uint32_t from = nav_random_below(&random, SIDE), to = nav_random_below(&random, SIDE);
    text_printf(&json,
                "]}, \"check\": {\"kind\": \"%s\", \"from\": [0.5, 1, %u.5], \"to\": [%d.5, 1, "
                "%u.5]}}",
                kind, from, SIDE - 1, to);
    problem why;
    bench_require(file_write(path, json.bytes, json.size, &why), &why);
    free(json.bytes);
}

static void run_scenarios(const void *course, lap *made)
{
    free(program_output(course));
    made->seconds = seconds_of_children();
}

/* A scenario names its check by a kind of finding. */
static void measure(bench *session, const char *check, const char *kind)
{
    char *today = bench_build_path(session, "wayproof");
    char *released = bench_build_path(session, "variants/released/wayproof");

    const char *ours[WORLDS + MOST_OTHER_WORDS] = {today, "run", "--jobs", "1"};
    const char *theirs[WORLDS + MOST_OTHER_WORDS] = {released, "run", "--jobs", "1"};
    size_t count = 4;
    for (uint64_t seed = 1; seed <= WORLDS; seed++, count++) {
        ours[count] = theirs[count] = bench_scratch_path(session);
        write_world(ours[count], kind, seed);
    }
    ours[count] = "--physics=prismarine"; /* the release has no other */
    entrant field[] = {{"today", run_scenarios, .course = ours},
                       {"the release", run_scenarios, .course = theirs}};
    race(field, COUNT_OF(field), ROUNDS);
    for (size_t i = 0; i < COUNT_OF(field); i++)
        race_report(session, check, &field[i], WORLDS, "a world");
    bench_report(session, (figure){check, "today", "times as quick as the release",
                                   .value = race_lead(&field[0], &field[1])});
    race_free(field, COUNT_OF(field));
    free(today);
    free(released);
}

void bench_checks(bench *session)
{
    measure(session, "physics", "unwalkable");
    measure(session, "reachability", "cost");
}
