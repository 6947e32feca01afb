#include "sim/shrink/shrink.h"
#include "sim/cli/commands.h"
#include "sim/cli/planning.h"
#include "sim/oracle/check.h"
#include "sim/run/jitter.h"
#include "sim/run/run.h"
#include "sim/shrink/evidence.h"
#include "sim/shrink/failure.h"

#include <inttypes.h>
#include <stdlib.h>

static bool shrink_failure(stage *on, scenario *source, const char *path, problem *why)
{
    jitter_apply(source, stage_world(on));
    free(source->known_failure); /* the small scenario is there to fail */
    source->known_failure = NULL;
    verdict found = {0};
    if (source->check.given && !check_repeat(on, source, &found, why))
        return FAIL_WITHIN(why, "%s", path);
    if (found.kind)
        return shrink_check(on, source, &found, why);

    run_result result;
    if (!run_scenario(on, source, (run_options){0}, &result, why))
        return FAIL_WITHIN(why, "%s", path);
    bool shrunk = result.failures.count > 0
                      ? shrink_run(on, source, &result, why)
                      : FAIL(why, "%s passes, so there is no failure to shrink", path);
    run_result_free(&result);
    return shrunk;
}

static void report(const evidence *kept, uint64_t blocks_before, bool as_json)
{
    json_writer json = {0};
    if (as_json) {
        json_begin_object(&json, NULL, JSON_LINES);
        json_write_integer(&json, "blocks_before", (int64_t)blocks_before);
        evidence_write(kept, &json);
        json_end(&json);
    } else {
        text_add_printable(&json.out, kept->scenario);
        text_printf(&json.out, ": %" PRIu64 " of %" PRIu64 " blocks are left\n", kept->blocks,
                    blocks_before);
        evidence_describe(kept, &json.out);
    }
    command_print(&json.out);
}

static exit_status shrink_main(command_line line)
{
    const char *out = NULL;
    bool as_json = false, seed_given = false;
    uint64_t seed = 0;
    planning_options planning = {0};
    const command_option options[] = {
        {"out", "F", "write the small scenario here, and its replay, picture and .schem beside it",
         .word = &out},
        {"seed", "N", "use this seed in place of the file's", .whole = &seed, .given = &seed_given},
        PLANNING_OPTIONS(&planning),
        JSON_OPTION(&as_json),
    };
    const char *path = command_parse(line, options, COUNT_OF(options)).items[0];
    scenario_overrides overrides = planning_overrides(&planning);
    scenario source = {0};
    stage *on = stage_create();
    evidence kept = {0};
    problem why;
    bool done = (out || FAIL(&why, "shrink needs --out F, the scenario to write")) &&
                scenario_read(path, &source, &why) &&
                scenario_override(&source, &overrides, &why) && stage_load(on, &source, &why);
    source.seed = seed_given ? seed : source.seed;
    uint64_t blocks_before = done ? count_blocks(stage_world(on)) : 0;
    done = done && shrink_failure(on, &source, path, &why) &&
           evidence_save(on, &source, out, &kept, &why) &&
           evidence_record(on, &source, &kept, &why);
    if (done)
        report(&kept, blocks_before, as_json);
    evidence_free(&kept);
    stage_destroy(on);
    scenario_free(&source);
    free(planning.settings.items);
    return done ? EXIT_HELD : command_refuse(&why);
}

const command shrink_command = {
    "shrink", "SCENARIO", "Reduce a failing scenario to a small one that fails in the same way",
    "failures/trip-17.json --out small.json", shrink_main};
