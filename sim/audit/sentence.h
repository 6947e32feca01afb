/* A flaw, in words that name the objects. */
#ifndef SIM_AUDIT_SENTENCE_H
#define SIM_AUDIT_SENTENCE_H

#include "sim/audit/flaws.h"

/* The caller frees it. */
char *flaw_sentence(const auditor *by, const flaw *found);

#endif
