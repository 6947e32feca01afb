/* The state of needs_find. Private to this folder. */
#ifndef SIM_FINDINGS_NEEDS_INQUIRY_H
#define SIM_FINDINGS_NEEDS_INQUIRY_H

#include "sim/findings/needs/needs.h"

typedef struct {
    const experiment *by;
    scenario plainest; /* that still fails; it need not be a world that the game would keep */
    verdict found;     /* on that */
    fault fault;
    bool is_thorough;
} inquiry;

/* Both take over `candidate`, and say whether it fails as the plainest does. The first lets another
 * block do the harm. The second then makes it the plainest. */
bool inquiry_probe(const inquiry *self, scenario candidate);
bool inquiry_adopt(inquiry *self, scenario candidate);

/* Whether the check is about the trip between its `from` and its `to`. */
bool inquiry_has_trip(const inquiry *self);

/* Each adds its needs to the fault. The first two return whether they took anything away. */
bool inquire_settings(inquiry *self);
bool inquire_blocks(inquiry *self);
void inquire_model(inquiry *self);
void inquire_place(inquiry *self);
void inquire_size(inquiry *self);
void inquire_direction(inquiry *self);

#endif
