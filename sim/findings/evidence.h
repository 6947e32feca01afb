/* The files that show a failure: a scenario, and beside it a replay, a picture and a schematic. */
#ifndef SIM_FINDINGS_EVIDENCE_H
#define SIM_FINDINGS_EVIDENCE_H

#include "replay/base/bundle.h"
#include "sim/json/writer.h"
#include "sim/run/simulator.h"

/* In the order of writing, so that a scenario on disk has the rest beside it. */
typedef enum {
    EVIDENCE_INPUT, /* what a crash's scenario was made from */
    EVIDENCE_SCHEMATIC,
    EVIDENCE_REPLAY,
    EVIDENCE_PICTURE,
    EVIDENCE_SCENARIO,
    EVIDENCE_PART_COUNT
} evidence_part;

/* It owns all that it points to, and is empty when zeroed. */
typedef struct {
    text contents[EVIDENCE_PART_COUNT]; /* empty for a part that it lacks */
    char *paths[EVIDENCE_PART_COUNT];   /* once it is saved; NULL for a part that it lacks */
    char *explanation;
    uint64_t blocks;
} evidence;

/* Replaces `self` with the scenario, as it would be written in `folder`, and the schematic of a
 * block world. */
bool evidence_gather(evidence *self, simulator *sim, const scenario *source, const char *folder,
                     problem *why);

/* Then runs the scenario, for the replay, the picture and the explanation. */
bool evidence_record(evidence *self, simulator *sim, const scenario *source, problem *why);

/* The same in a worker, so that this process can neither crash nor be left with the run's state.
 * There is then no explanation. */
void evidence_record_apart(evidence *self, simulator *sim, const scenario *source);

/* Saves it as a bundle, beside whatever `folder` holds. */
bool evidence_add_to(evidence *self, const char *folder, const char *name, saved_bundle *saved,
                     problem *why);

/* The same for a scenario as it stands, and its replay unless that is NULL. It builds no world. */
bool evidence_add_unshrunk(const scenario *source, const text *replay_bytes, const char *folder,
                           const char *name, saved_bundle *saved, problem *why);

/* Saves the scenario as `path` and the rest beside it, in the place of an earlier result. Ask
 * first whether the guard would let them all through, so that none is written in vain. */
bool evidence_save_as(evidence *self, const char *path, problem *why);
bool evidence_may_save_as(const char *path, nav_world_kind kind, problem *why);

/* Adds "blocks", the files and "explanation" to the object being written. */
void evidence_write(const evidence *self, json_writer *json);

/* Indented lines: the explanation, and the commands that show it. */
void evidence_describe(const evidence *self, text *out);

void evidence_free(evidence *self);

#endif
