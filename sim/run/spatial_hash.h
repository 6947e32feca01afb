/* Boxes sorted into square cells of the ground plane, rebuilt whenever they have moved.
 *
 * The world has an index of bodies too, but it lacks those that avoid nobody, and a check that
 * relied on it would share its faults. */
#ifndef SIM_RUN_SPATIAL_HASH_H
#define SIM_RUN_SPATIAL_HASH_H

#include "nav/nav.h"
#include "replay/base/memory.h"

typedef struct {
    size_t id;
    size_t next; /* in its bucket: an index plus one, or 0 */
} spatial_entry;

/* Zeroed, it is ready for spatial_hash_reset. */
typedef struct {
    double scale;
    LIST(size_t) buckets;
    LIST(spatial_entry) entries;
    LIST(size_t) found;
} spatial_hash;

/* Empties it, for about `count` things. */
void spatial_hash_reset(spatial_hash *self, double width, size_t count);
void spatial_hash_add(spatial_hash *self, nav_box box, size_t id);

/* Lists in `found` all that may meet the box, in no order, and some more than once. */
void spatial_hash_query(spatial_hash *self, nav_box box);
void spatial_hash_free(spatial_hash *self);

#endif
