/* One body in one level, with the planner that is under audit. It is what a worker needs in order
 * to make visits. */
#ifndef SIM_AUDIT_AUDITOR_H
#define SIM_AUDIT_AUDITOR_H

#include "sim/audit/visit.h"
#include "sim/oracle/overlay.h"
#include "sim/oracle/trial.h"
#include "sim/run/setup.h"

typedef struct {
    const planning_setup *setup; /* borrowed */

    /* Its `model` is under audit. Its `against` is `full`, whose stances name the places. */
    trial trial;
    nav_body_def nimble; /* the body, with no limits of a vehicle: those only slow it down */
    double spacing;      /* between neighbouring stances */
    double step_height;
    double void_level;     /* a body under this has left the world */
    bool keeps_to_centres; /* the planner thinks in cells */
    scenario_obstacles standing;
    overlay placed;             /* those, in the world */
    scenario_obstacles scenery; /* those and the platforms, for runs */
} auditor;

/* Close it whether or not this succeeds. */
bool auditor_open(auditor *self, const planning_setup *setup, problem *why);
void auditor_close(auditor *self);

/* Forgets what the graphs of a block world have built, which is what bounds a worker's memory. */
void auditor_renew(auditor *self);

/* A run puts its own obstacles in the world, so these are taken out while there is one. */
void auditor_remove_obstacles(auditor *self);
void auditor_place_obstacles(auditor *self);

static inline bool auditor_is_on_blocks(const auditor *self)
{
    return nav_world_kind_of(self->trial.world) == NAV_WORLD_BLOCKS;
}

/* Whether a standing obstacle is across the way. Planners go round those, whatever their moves. */
bool auditor_is_obstructed(const auditor *self, nav_vec3 from, nav_vec3 to);

/* An unknown block that a body there may touch with its next step, if any. */
nav_hit auditor_guess_beside(const auditor *self, nav_vec3 feet);

/* Whether the level goes on beside it, in a part that was cropped or never generated. */
bool auditor_is_at_border(const auditor *self, nav_vec3 feet);

/* The stance that the body is as good as on, if any. It is quick. */
bool auditor_stance_under(const auditor *self, const nav_body *body, place *found);

/* The place of a body that has come to rest. False if there is no stance near, and it is afloat or
 * has left the crop of a surface world. */
bool auditor_place_of(const auditor *self, const nav_body *body, place *found);

/* Where the body is when it is at a place: a model may be a little wrong about its floor. */
nav_vec3 auditor_feet_at(const auditor *self, place where);

/* False for a pilot, which shows no plan before it sets off. */
bool auditor_can_ask(const auditor *self);

/* Whether a trip of the planner's may start or end there. */
bool auditor_can_name(const auditor *self, place where);

/* How far a body there is from the polygons, if the planner is a navmesh; or else 0. */
double auditor_gap_to_navmesh(const auditor *self, nav_vec3 feet);

/* The place at which a body that is set down at `position` starts. */
bool auditor_find_start(const auditor *self, nav_vec3 position, place *found, problem *why);

/* As setup_lend_scenario, with its `scenery`. */
scenario auditor_lend_scenario(const auditor *self);

/* Adds the audited agent, which plans by `model` and has nothing to do yet. */
scenario_agent *auditor_add_agent(const auditor *self, scenario *to, const char *id, nav_vec3 at,
                                  const scenario_model *model);

/* Gives it a goal that only that very place meets, or for an outside pathfinder the usual one. */
void agent_send_to(scenario_agent *agent, nav_vec3 to);

#endif
