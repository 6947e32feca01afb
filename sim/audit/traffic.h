/* How much of a level's traffic each spot would catch. */
#ifndef SIM_AUDIT_TRAFFIC_H
#define SIM_AUDIT_TRAFFIC_H

#include "sim/audit/flaws.h"

/* Sets each flaw's `traffic`: the share of trips that pass one of its places or its brink. Trips go
 * from a sample of the places that are served to every place, by the fewest edges. */
void traffic_measure(const place_graph *graph, const regions *standing, flaw_list *flaws);

#endif
