/* A flaw, in words that name the objects. */
#ifndef SIM_AUDIT_SENTENCE_H
#define SIM_AUDIT_SENTENCE_H

#include "sim/audit/flaws.h"

/* Of a miss, `lacks_way_back` says that the planner can get there, and not back. The caller frees
 * the result. */
char *flaw_sentence(const auditor *by, const flaw *found, bool lacks_way_back);

#endif
