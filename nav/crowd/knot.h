/* A knot is a few agents that pushing does not get past each other. They stand while a joint search
 * finds steps for them all, and then take those, pushing aside anybody else. */
#ifndef NAV_CROWD_KNOT_H
#define NAV_CROWD_KNOT_H

#include "nav/crowd/priority.h"

typedef struct knot knot;

/* Of two that are stepping; or if `other` is NULL, of the first and those nearest to it. */
void knot_tie(member *self, member *other);

/* Ends its knot, if it has one, for all who are in that. */
void knot_untie(member *self);

/* It is about to abandon its steps, so any that are of a plan are to be given again. */
void knot_take_back(const member *self);

/* For a member of one, in place of guidance_prepare and push_decide. */
uint64_t knot_advance(member *self, uint64_t budget);
void knot_decide(member *self);

#endif
