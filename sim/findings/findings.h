/* The faults that a hunt has found, each saved with the smallest scenario that shows it. */
#ifndef SIM_FINDINGS_FINDINGS_H
#define SIM_FINDINGS_FINDINGS_H

#include "sim/findings/evidence.h"
#include "sim/findings/known.h"
#include "sim/findings/sightings.h"

/* Adds the texts of the worlds that came before, the oldest first, and `most` of them at most. */
typedef void history_source(void *user, size_t most, string_list *earlier);

/* A fault that someone believes they have seen. All of it is borrowed. */
typedef struct {
    verdict symptom;
    const scenario *shown;  /* its `check` asks the question; it names no file */
    uint64_t run;           /* the number of the try that met it */
    text input;             /* what the scenario was made from, to save beside a crash; or empty */
    bool killed_worker;     /* and then the symptom is verdict_of_death */
    history_source *recall; /* may be NULL */
    void *user;
} suspicion;

typedef struct {
    verdict verdict;
    fault fault;
    char *cause; /* the verdict's, and the needs */
    uint64_t blocks;
    uint64_t first_run;
    bool arrives; /* the agent of its scenario does, in the end */
    bool known;   /* to --known, or the other build fails it too */
    evidence files;

    /* The rest is private. */
    scenario source;
    text input;
    saved_bundle saved;
    const known_fault *accepted_by; /* or NULL */
    bool is_shared;                 /* with the other build */
    LIST(fault) guises;             /* what it has seemed to need, before it was shrunk */
    int shrinks, sightings;
    bool has_other_moves, has_other_labels;
} finding;

/* To begin, set the first four, as their types say. What they point to is borrowed. */
typedef struct {
    simulator *sim;
    const char *folder; /* where each is saved at once, beside earlier ones */
    examiner examiner;
    known_faults known;
    bool skips_shared; /* faults that the other build has too are not kept */
    uint32_t
        wanted_kinds; /* bit 1 << finding_kind: a fault is shown as one of these if it can be */

    LIST(finding) found;
    problem error; /* why a finding could not be saved; or empty */

    /* The rest is private. */
    sightings crashes, dead_ends;
    uint64_t last_run; /* of any suspicion */
} finding_set;

/* Looks into it, and if no finding explains it, shrinks and saves it. Returns the finding that it
 * belongs to, which is good until the next call; or NULL if it comes to nothing. In a hurry, no
 * finding is shrunk a second time. */
const finding *findings_add(finding_set *self, suspicion seen, bool in_a_hurry);

/* Saves what the hunt as a whole has shown of each, and sorts them by kind and cause. */
void findings_finish(finding_set *self);

void findings_free(finding_set *self);

#endif
