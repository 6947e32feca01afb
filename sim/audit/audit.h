/* Every place in a level where an agent can get stuck.
 *
 * The body surveys all that it can reach, and tries each promise that the planner makes there
 * (survey.h). The graph of what it did tells where it can get back from (regions.h), and so
 * suggests flaws (flaws.h, cuts.h), each of which gets a closer look (doubts.h, confirm.h). Those
 * that are left are ranked (traffic.h) and saved (exhibits.h). */
#ifndef SIM_AUDIT_AUDIT_H
#define SIM_AUDIT_AUDIT_H

#include "sim/audit/flaws.h"

/* All of it is borrowed. */
typedef struct {
    const planning_setup *level;
    const planning_setup *before; /* the level before an edit; or NULL */
    scenario_points starts;
    unsigned kinds;    /* a bit for each flaw_kind that is wanted */
    const char *known; /* as accepted_load takes it; or NULL */
    const char *out;   /* the folder for each spot's files; or NULL, for none and no sentences */
    survey_options options;
} audit_request;

/* It owns all that it points to. */
typedef struct {
    scenario_points ground; /* every place that a body gets to alive */
    size_t undecided; /* of those: any way back is through a part that was cropped or is missing */
    scenario_points starts;
    double spacing;
    judged_tally judged;
    uint64_t gestures;
    problem guess;   /* if any of the ground is beside an unknown block, says so; or is empty */
    spot_list spots; /* those that fail the audit first, and then by traffic */
} audit_result;

/* Free the result whether or not this succeeds. */
bool audit_run(const audit_request *asked, audit_result *result, problem *why);

/* Makes one shard's visits, and saves them in `out` for an audit whose options have those `parts`.
 * It adds the files to `paths`, and sets only the counts of `result`. */
bool audit_shard(const audit_request *asked, shard_number shard, string_list *paths,
                 audit_result *result, problem *why);

void audit_result_free(audit_result *result);

#endif
