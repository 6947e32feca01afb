/* Puts a plugin behind the protocol, so that it is a child like any other. */
#ifndef SIM_PLUGIN_HOST_H
#define SIM_PLUGIN_HOST_H

#include "replay/base/memory.h"

#include <stdint.h>
#include <stdio.h>

/* The counters of a library that is built for coverage. */
typedef struct {
    uint8_t *first, *end;
} counter_range;

typedef LIST(counter_range) counter_ranges;

/* Loads the file, and answers what comes from `in` until that ends. `counters` is filled as the
 * file loads. Returns an exit status. */
int plugin_serve(const char *path, const counter_ranges *counters, FILE *in, FILE *out);

#endif
