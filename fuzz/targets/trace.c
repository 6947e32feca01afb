/* The reader of position logs. What it accepts must have each track in the order of time. */
#include "fuzz/targets/target.h"
#include "sim/trace/log.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    trace_units units = {NAV_BLOCK_TICK_RATE, .milliseconds = size & 1, .flat = size & 2};
    trace_log log;
    problem why;
    if (!trace_log_parse("input.log", bytes, size, units, &log, &why)) {
        require(strstr(why.text, "input.log"), "the problem does not name the file");
        return 0;
    }
    for (size_t i = 0; i < log.count; i++) {
        const trace_track *track = &log.items[i];
        require(track->samples.count > 0, "a track is empty");
        for (size_t j = 1; j < track->samples.count; j++)
            require(track->samples.items[j - 1].time <= track->samples.items[j].time,
                    "a track is out of order");
    }
    trace_log_free(&log);
    return 0;
}
