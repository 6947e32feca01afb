/* A shard's part of an audit: its visits, by tile. An audit that is given the parts takes each
 * visit from there and does not make it, so it has the same result as one that is not. */
#ifndef SIM_AUDIT_PARTS_H
#define SIM_AUDIT_PARTS_H

#include "sim/audit/visit.h"
#include "sim/run/setup.h"
#include "sim/workers/shard.h"

typedef struct {
    int32_t x, z;
} tile;

typedef enum { PASS_EXPLORE, PASS_PROMISE, PASS_COUNT } visit_pass;

/* ---- Writing ---- */

typedef struct part_writer part_writer;

/* Its name tells the audit and the shard. The caller frees `path`, whether or not this succeeds. */
part_writer *part_create(const char *folder, const planning_setup *setup, shard_number shard,
                         char **path, problem *why);

/* `visits` has those of each place together, in the order of their passes. */
void part_add_tile(part_writer *self, tile which, const text *visits);

/* Frees the writer. A part that is not `whole` cannot be merged. */
bool part_close(part_writer *self, bool whole, problem *why);

/* ---- Reading ---- */

typedef struct part_set part_set;
typedef struct part_tile part_tile;

/* Those in the folder that are of this level, agent and build. NULL unless all are there, whole. */
part_set *parts_load(const char *folder, const planning_setup *setup, problem *why);

/* Each of these accepts NULL, which has no visits. */
void parts_free(part_set *self);
part_tile *parts_open_tile(const part_set *self, tile which);
bool part_tile_recall(part_tile *self, visit_pass pass, place from, visit *made);
void part_tile_close(part_tile *self);

#endif
