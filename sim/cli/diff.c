#include "sim/cli/commands.h"
#include "sim/cli/replays.h"

static exit_status report(const replay *first, const replay *second, char *const *paths, bool json)
{
    replay_difference difference;
    const bool differ = replay_compare(first, second, &difference);
    const bool damaged = first->damaged || second->damaged;
    const uint32_t ticks =
        first->last_tick < second->last_tick ? first->last_tick : second->last_tick;
    if (json) {
        print_comparison_json(differ ? &difference : NULL, ticks, damaged);
    } else {
        text out = {0};
        if (differ)
            replay_difference_describe(&difference, paths[0], paths[1], &out);
        else
            text_printf(&out, "both have the same %u ticks%s", ticks,
                        damaged ? ", up to the damage" : "");
        text_add(&out, "\n");
        command_print(&out);
    }
    /* What is lost cannot be vouched for. */
    return differ ? EXIT_FOUND : damaged ? EXIT_BAD_INPUT : EXIT_HELD;
}

static exit_status diff_main(command_line line)
{
    bool json = false;
    const command_option options[] = {JSON_OPTION(&json)};
    char *const *paths = command_parse(line, options, COUNT_OF(options)).items;
    replay *first = open_replay_operand(paths[0]);
    replay *second = first ? open_replay_operand(paths[1]) : NULL;
    exit_status status = second ? report(first, second, paths, json) : EXIT_BAD_INPUT;
    replay_close(first);
    replay_close(second);
    return status;
}

const command diff_command = {"diff", "A B",
                              "Name the first tick and field at which two replays differ",
                              "before.replay after.replay", diff_main};
