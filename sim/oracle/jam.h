/* The agents of a run that is over, as a question for the joint search: who is to get home, who
 * would make way, and who is only a wall. Times are seconds of the run. */
#ifndef SIM_ORACLE_JAM_H
#define SIM_ORACLE_JAM_H

#include "sim/oracle/joint_search.h"
#include "sim/oracle/onlooker.h"

typedef enum {
    ROLE_ABSENT,    /* it is in nobody's way */
    ROLE_WALL,      /* it moves for nobody */
    ROLE_BYSTANDER, /* it is home, and makes way */
    ROLE_HELD       /* the others have kept it from its goal, or from its place */
} jam_role;

typedef struct {
    const watched_trip *trip;
    const agent_result *end;
    nav_body_def body;
    jam_role role;
} jam_member;

typedef struct {
    const onlooker *watcher;
    const run_result *result;
    LIST(jam_member) members; /* by agent */
    bool has_excused; /* one was held, but is a wall, since things changed too late for it */
} jam;

jam jam_of(const onlooker *watcher, const run_result *result);
void jam_free(jam *self);

size_t jam_count(const jam *self, jam_role role);

/* When the world, or an agent that was not making way, last changed; or negative. */
double jam_changed_at(const jam *self);

/* For one that turns out to have no way home, whatever the others do. */
void jam_make_wall(jam *self, jam_member *member);

/* What is asked of one that moves, if it is taken as it was at this time. */
joint_duty jam_duty(const jam *self, const jam_member *member, double time);

/* The obstacles as the run left them, and each agent that is a wall. The caller frees the items. */
scenario_obstacles jam_walls(const jam *self);

#endif
