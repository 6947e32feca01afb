/* What a campaign prints. */
#ifndef FUZZ_CAMPAIGN_REPORT_H
#define FUZZ_CAMPAIGN_REPORT_H

#include "fuzz/campaign/campaign.h"
#include "sim/oracle/oracles.h"

typedef struct {
    const campaign *plan;
    const finding_set *findings;
    campaign_tally tally;
    const char *since;         /* the older build, as it was named; or NULL */
    const finding_set *mended; /* NULL if that was not hunted in */
    campaign_tally older_tally;
    uint64_t overlooked_worlds; /* 0 if that was not measured */
    overlooked_tally overlooked;
} campaign_report;

/* Findings that are not known. */
size_t report_count_new(const campaign_report *self);

/* Whole lines: how much was judged, and how much found. */
void report_summarise(const campaign_report *self, text *out);

void report_print(const campaign_report *self, bool as_json);

#endif
