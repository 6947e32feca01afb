/* What the features of a pipeline scenario are made with. Each takes one element of the case. */
#ifndef FUZZ_CASE_POPULATE_BUILDER_H
#define FUZZ_CASE_POPULATE_BUILDER_H

#include "fuzz/case/aim.h"

enum { LONG_WAIT = 25 }; /* seconds: longer than a breath */

typedef struct {
    const scene *scene;
    scenario made;
    aimed_way way; /* of the first agent */
    scene_edits edits;
    double edited_at;
} builder;

typedef struct {
    char text[3];
} actor_id;

actor_id next_id(const builder *self);
nav_vec3 place(const builder *self, voxel near);

/* Where the element is: at its voxel, or more often on the first agent's way. */
nav_vec3 site_of(const builder *self, element given);

/* Before the first agent gets there; or else within the few seconds that most trips take. */
double time_of(const builder *self, element given);

double body_radius(const builder *self); /* the larger of its two */
bool is_clear_of_agents(const builder *self, nav_vec3 at, double reach);
scenario_agent *add_agent(builder *self, nav_vec3 at);
scenario_agent *some_agent(builder *self, element given); /* that takes goals */

/* So small that a search takes many ticks, in which things can happen. */
void slow_searches(builder *self, element given);

typedef void feature(builder *self, element given);

/* agents.c */
feature add_other_agent, add_group, add_trip, add_choice, add_quarry, add_pursuer, add_throng,
    add_script;

/* crowds.c */
feature add_member;

/* changes.c */
feature add_crate, add_unseen_crate, add_patrol, add_door, add_shuttle, add_trigger, add_threat,
    add_link, add_edit, add_teleport, remove_quarry;

#endif
