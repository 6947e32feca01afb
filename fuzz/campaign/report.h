/* What a campaign prints. */
#ifndef FUZZ_CAMPAIGN_REPORT_H
#define FUZZ_CAMPAIGN_REPORT_H

#include "fuzz/campaign/campaign.h"
#include "sim/oracle/overlooked.h"

typedef struct {
    const campaign *plan;
    const finding_book *book;
    campaign_tally tally;
    uint64_t overlooked_worlds; /* 0 if that was not measured */
    overlooked_tally overlooked;
} report;

/* Findings that are not known. */
size_t report_news(const report *self);

void report_print(const report *self, bool as_json);

#endif
