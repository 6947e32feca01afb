/* What matching a Lua pattern costs. Lua's matcher cannot be interrupted, and can backtrack for
 * years, so this one goes over the same ground first and counts. */
#ifndef SIM_SCRIPT_PATTERN_H
#define SIM_SCRIPT_PATTERN_H

#include <stddef.h>
#include <stdint.h>

/* Both texts have a NUL at their end, and may hold others. */
typedef struct {
    const char *subject, *subject_end;
    const char *pattern, *pattern_end;
    int64_t steps; /* left; it gives up once they are below 0 */
} pattern_meter;

/* The end of the match that starts at `at`. NULL if there is none, or the pattern is malformed.
 * A leading ^ is the caller's to deal with. */
const char *pattern_try(pattern_meter *meter, const char *at);

#endif
