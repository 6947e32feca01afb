#include "tests/bench/endless.h"

#include "tests/bench/race.h"

#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 2 };

static const struct {
    const char *name, *text;
} scripts[] = {
    {"a bare loop", "while true do end"},
    {"garbage beside a large heap",
     "local t = {} for i = 1, 900000 do t[i] = 's' .. i end while true do local a = {} end"},
    {"that heap alone", "local t = {} for i = 1, 900000 do t[i] = 's' .. i end while true do end"},
    {"formatting", "while true do string.format('%99.99f', 1e308) end"},
    {"joining numbers", "local x = math.pi while true do local s = x .. ',' .. x end"},
    {"string.rep", "while true do local s = ('a'):rep(9999) end"},
    {"comparing long strings", "local a, b = ('a'):rep(1e6), ('a'):rep(1e6) while a == b do end"},
    {"tonumber", "local s = ('1'):rep(9999) while true do tonumber(s) end"},
    {"table.concat",
     "local t = {} for i = 1, 1000 do t[i] = i / 7 end while true do table.concat(t) end"},
    {"table.sort", "local t = {} for i = 1, 100 do t[i] = ('a'):rep(1e5) .. i end "
                   "while true do table.sort(t) end"},
    {"rehashing", "local t, i = {}, 0 while true do i = i + 1 t[-i], t[1024 - i] = 1, nil end"},
    {"caught errors", "while true do pcall(error, 'x') end"},
    {"scan_blocks", "while true do hexis.world.scan_blocks({names = {'stone'}, radius = 8}) end"},
};

static void run_to_limit(const void *course, lap *made)
{
    char *json = text_format(
        "{\"world\": {\"fill\": [{\"from\": [-9, 0, -9], \"to\": [9, 0, 9], \"block\": "
        "\"stone\"}]},"
        " \"agents\": [{\"id\": \"a\", \"at\": [0.5, 1, 0.5], \"script\": {\"text\": \"%s\"}}]}",
        (const char *)course);
    scenario source;
    run_result result;
    problem why;
    simulator *sim = simulator_create();
    bench_require(scenario_parse("endless", json, strlen(json), &source, &why) &&
                      simulator_load(sim, &source, &why),
                  &why);
    double start = bench_seconds();
    bench_require(run_scenario(sim, &source, (run_options){0}, &result, &why), &why);
    made->seconds = bench_seconds() - start;
    const char *end = result.failures.count > 0 ? result.failures.items[0].message : "it passed";
    bench_require(strstr(end, "limit of instructions") || FAIL(&why, "%s", end), &why);
    run_result_free(&result);
    scenario_free(&source);
    simulator_destroy(sim);
    free(json);
}

void bench_endless_scripts(bench *session)
{
    entrant field[COUNT_OF(scripts)];
    for (size_t i = 0; i < COUNT_OF(field); i++)
        field[i] = (entrant){scripts[i].name, run_to_limit, .course = scripts[i].text};
    race(field, COUNT_OF(field), ROUNDS);
    race_report(session, "endless script", &field[0], 1, "to its limit");
    for (const entrant *each = field + 1; each < field + COUNT_OF(field); each++)
        bench_report(session,
                     (figure){"endless script", each->name, "times a bare loop's time",
                              race_lead(&field[0], each), .megabytes = each->best.megabytes});
    race_free(field, COUNT_OF(field));
}
