/* The pass before cJSON, which accepts some malformed text and keeps no positions. */
#ifndef SIM_JSON_SCAN_H
#define SIM_JSON_SCAN_H

#include "replay/base/memory.h"
#include "replay/base/problem.h"

typedef LIST(int) json_lines;

/* Checks the grammar, and blanks comments and trailing commas in place. `lines` gets the line of
 * each value (or of its key), in the order in which they start; the caller frees it either way. */
bool json_scan(const char *name, char *source, json_lines *lines, problem *why);

#endif
