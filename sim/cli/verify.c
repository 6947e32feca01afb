#include "sim/cli/commands.h"
#include "sim/cli/replays.h"
#include "sim/findings/rerun.h"

static void print_sentence(const verification *outcome)
{
    text out = {0};
    if (outcome->differs)
        replay_difference_describe(&outcome->difference, "the replay", "a new run", &out);
    else
        text_printf(&out, "a new run gives the same %u ticks%s", outcome->recorded->last_tick,
                    outcome->recorded->damaged ? ", up to the damage" : "");
    text_add(&out, "\n");
    command_print(&out);
}

static exit_status verify_main(command_line line)
{
    bool json = false;
    const command_option options[] = {JSON_OPTION(&json)};
    const char *path = command_parse(line, options, COUNT_OF(options)).items[0];

    verification outcome;
    problem why;
    if (!rerun_replay(path, &outcome, &why)) {
        replay_close(outcome.recorded);
        return command_refuse(&why);
    }
    if (json)
        print_comparison_json(outcome.differs ? &outcome.difference : NULL,
                              outcome.recorded->last_tick, outcome.recorded->damaged);
    else
        print_sentence(&outcome);
    exit_status status = outcome.differs ? EXIT_FOUND : EXIT_HELD;
    /* What is lost cannot be vouched for. */
    if (outcome.recorded->damaged)
        status = command_refuse(&outcome.recorded->warning);
    replay_close(outcome.recorded);
    return status;
}

const command verify_command = {
    "verify", "REPLAY", "Simulate a replay again, and name the first tick and field that differ",
    "stuck.replay", verify_main};
