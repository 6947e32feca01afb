/* Who is near what: things sorted into squares of the ground, afresh whenever they have moved.
 *
 * The world has an index of bodies too, but it lacks those that avoid nobody, and a check that
 * relied on it would share its faults. */
#ifndef SIM_RUN_SQUARES_H
#define SIM_RUN_SQUARES_H

#include "nav/nav.h"
#include "replay/base/memory.h"

typedef struct {
    size_t id;
    size_t next; /* in its bucket: an index plus one, or 0 */
} square_entry;

/* Zeroed, it is ready for squares_reset. */
typedef struct {
    double scale;
    LIST(size_t) buckets;
    LIST(square_entry) entries;
    LIST(size_t) found;
} squares;

/* Empties it, for about `count` things. */
void squares_reset(squares *self, double width, size_t count);
void squares_add(squares *self, nav_box box, size_t id);

/* Lists in `found` all that may meet the box, in no order, and some more than once. */
void squares_gather(squares *self, nav_box box);
void squares_free(squares *self);

#endif
