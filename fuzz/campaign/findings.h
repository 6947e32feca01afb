/* A campaign's findings: one for each kind and cause, with the smallest scenario that shows it. */
#ifndef FUZZ_CAMPAIGN_FINDINGS_H
#define FUZZ_CAMPAIGN_FINDINGS_H

#include "fuzz/case/subject.h"
#include "sim/oracle/verdict.h"
#include "sim/shrink/evidence.h"

/* What a worker sends. */
typedef struct {
    verdict symptom;
    fuzz_case source;
    uint64_t run;
} suspect;

typedef struct {
    verdict verdict;
    scenario shown;
    fuzz_case source;
    uint64_t blocks;
    uint64_t first_run; /* of the worker that first met it */
    bool arrives;       /* the agent of `shown` does, in the end */
    int shrinks;
    bool known;
    evidence files;
    saved_bundle saved;
} finding;

typedef struct {
    verdict symptom;
    uint64_t count;
} sighting;

typedef LIST(sighting) sighting_list;

/* Adds one, with a count of 0, if the symptom is new. */
sighting *sighting_of(sighting_list *seen, const verdict *symptom);

typedef struct {
    const subject *subject;
    const char *folder;
    problem error; /* why a finding could not be saved; or empty */
    stage *stage;
    LIST(finding) findings;
    LIST(verdict) accepted;
    sighting_list borne_out; /* the suspects that were looked into, less false alarms */
} finding_book;

/* Each finding is saved in `folder` as it is filed, beside those of earlier campaigns. */
finding_book book_open(const subject *of, const char *folder);
void book_close(finding_book *self);

/* Accepts the faults that the scenarios in `folder` show under the subject's models. */
bool book_accept(finding_book *self, const char *folder, problem *why);

/* These return the finding that it belongs to, until the next call; or NULL. In a hurry, only a
 * cause that is new is shrunk. */
const finding *book_file_suspect(finding_book *self, const suspect *sent, bool in_a_hurry);
const finding *book_file_crash(finding_book *self, const fuzz_case *source, uint64_t run,
                               int wait_status);

/* By kind and cause. */
void book_sort(finding_book *self);

#endif
