/* The files that show a failure: a scenario, and beside it a replay, a picture and a schematic. */
#ifndef SIM_SHRINK_EVIDENCE_H
#define SIM_SHRINK_EVIDENCE_H

#include "sim/json/writer.h"
#include "sim/run/stage.h"

/* It owns its strings. Those of files that were not written are NULL. */
typedef struct {
    char *scenario, *replay, *picture, *schematic;
    char *explanation;
    uint64_t blocks;
} evidence;

/* Writes the scenario to `path`, making its folder, and the schematic of a block world. Free `kept`
 * whether or not this succeeds. */
bool evidence_save(stage *on, const scenario *source, const char *path, evidence *kept,
                   problem *why);

/* Then runs the scenario, for the replay, the picture and the explanation. */
bool evidence_record(stage *on, const scenario *source, evidence *kept, problem *why);

/* Adds "blocks", the files and "explanation" to the object being written. */
void evidence_write(const evidence *kept, json_writer *json);

/* Indented lines: the explanation, and the commands that show it. */
void evidence_describe(const evidence *kept, text *out);

void evidence_free(evidence *kept);

#endif
