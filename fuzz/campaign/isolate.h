/* Work that may crash or hang, done in a child so that the campaign outlives it. */
#ifndef FUZZ_CAMPAIGN_ISOLATE_H
#define FUZZ_CAMPAIGN_ISOLATE_H

#include "replay/base/text.h"

typedef void isolated_work(void *user, text *result);

/* Appends to `result` what the work appends to its own. Returns 0, or else the wait status of a
 * child that crashed or used more than `seconds` of processor time. */
int isolate(isolated_work *work, void *user, int seconds, text *result);

/* "hang", "signal 11", "exit status 2". The caller frees it. */
char *describe_death(int wait_status);

/* For a child. The limit counts from now. */
void limit_processor_time(int seconds);
void leave_interrupts_to_parent(void);

#endif
