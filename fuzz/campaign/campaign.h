/* Fuzzing from start to end. Forked workers each run libFuzzer and send what they suspect;
 * this process confirms, groups and shrinks it while they carry on. */
#ifndef FUZZ_CAMPAIGN_CAMPAIGN_H
#define FUZZ_CAMPAIGN_CAMPAIGN_H

#include "fuzz/case/subject.h"
#include "sim/findings/findings.h"
#include "sim/judge/tally.h"

typedef struct {
    const subject *subject;
    uint64_t seed, jobs;
    uint64_t runs;      /* over all jobs; UINT64_MAX is no limit */
    double seconds;     /* 0 is no limit */
    double cpu_seconds; /* of processor time, for each job; 0 is no limit */
    const char *corpus; /* a folder, or NULL */
    bool blind;         /* each case is generated afresh, with no feedback */
    uint32_t until;     /* bit 1 << finding_kind for each kind that ends the campaign */
} campaign;

typedef struct {
    uint64_t runs;
    double seconds;
    judged_tally judged;
    problem error; /* why it proves less than was asked, beyond what its findings say; or empty */
} campaign_tally;

/* Ctrl-C and SIGTERM end it early, and it then succeeds with what it has. */
bool campaign_run(const campaign *plan, finding_set *findings, campaign_tally *tally, problem *why);

#endif
