/* Watches a run tick by tick for the pipeline check, and keeps what its rules need to know of each
 * agent's trip. Times are seconds of the run, and negative for what has not happened. */
#ifndef SIM_ORACLE_ONLOOKER_H
#define SIM_ORACLE_ONLOOKER_H

#include "sim/judge/judge.h"
#include "sim/oracle/signs.h"
#include "sim/oracle/trial.h"
#include "sim/run/run.h"

/* Somewhere that a body has stayed near. */
typedef struct {
    nav_vec3 at;
    double since;
} anchor;

enum { RECOVERY_ALLOWANCE = 8 }; /* on one goal, as the docs have it */

/* The goal that an agent has in hand, or ended on. */
typedef struct {
    const scenario_agent *agent;
    const scenario_goal *goal; /* NULL if it has begun none */
    bool is_over;
    double began_at;
    nav_vec3 start;
    nav_vitals used; /* at its start */
    int32_t chosen;  /* among its targets, or -1 */

    bool is_solid;        /* to the other agents that are */
    anchor arrival;       /* where and when it first arrived */
    double aside_at;      /* when it was last away from there, to make way */
    double unyielding_at; /* when it last had no goal under which it makes way */
    nav_vec3 marked;      /* its last footing as of the onlooker's `marked_at` */

    anchor still, quarry;
    double in_company_at; /* when another agent was last near enough to hold it up */
    double in_traffic_at; /* the same, for one that was moving, or was to move */
    double queued_at;     /* when the others could last have held all of `max_requests` */
    double acted_at; /* when it last used its hands, went for air, or awaited a search or a ride */
    uint32_t waypoint;        /* that it heads for... */
    double leg_began_at;      /* ...since then */
    uint32_t actions_done;    /* before this goal */
    LIST(nav_event) failures; /* the moves at which it has stalled */
    double recovered_at;      /* when one of its allowed recoveries last began or ended */

    uint32_t routes; /* that it has taken */
    double route_judged_at;
    bool has_gone_for_air; /* on any of its trips */
    bool was_crowded_out;  /* its last stall was at a block that a body was in the way of */
    nav_event last_event;
    double waiting_since; /* with no other status; or negative */
    nav_body body;        /* as the tick before ended */

    struct {
        double made_at, due_at; /* its model had a route then, by which it would be there by now */
        double damage;          /* in all, at the most */
    } promise;                  /* for conduct.c */
    struct {
        double since, sampled_at, moved_at, longest_way, quarry_travel;
        nav_vec3 last_seen, velocity, planned_for; /* of the quarry */
        uint32_t plans;
        double unplanned_for;
    } chase; /* for chase.c */
} watched_trip;

typedef struct {
    simulator *sim;
    const scenario *source;
    const run *run;
    double now, changed_at;
    double marked_at;    /* when a solid agent last began a goal, or the world changed */
    bool have_met;       /* any two solid agents */
    watched_trip *trips; /* by agent */
    verdict breach;      /* the first */
} onlooker;

onlooker onlooker_begin(simulator *sim, const scenario *source, const run *watched);
void onlooker_free(onlooker *self);

/* Call it after each tick. */
void onlooker_watch(onlooker *self);

/* When the world last changed; infinite if its threats may not be where they began. */
double onlooker_changed_at(const onlooker *self);

/* When anything last happened that may fairly delay the trip. */
double onlooker_disturbed_at(const onlooker *self, const watched_trip *trip);

/* Whether its goal is a place that stays put, with no limit on the way there; and then that place.
 */
bool onlooker_has_fixed_target(const watched_trip *trip);
destination onlooker_destination(const watched_trip *trip);

/* Whether an outside pathfinder presses its keys. */
bool onlooker_is_steered(const onlooker *self, const watched_trip *trip);

/* How long it may get nowhere before it gives up. */
double onlooker_patience(const onlooker *self, const watched_trip *trip);

/* Whether it gave up among others, so that no route of its own can say whether it was right to. */
bool onlooker_ends_in_jam(const onlooker *self, const watched_trip *trip, const agent_result *end);

/* Standing where the run left them. The caller frees the items, which borrow their ids. */
scenario_obstacles onlooker_obstacles_left(const onlooker *self, const run_result *result);

/* With the agent's own body and model. */
bool onlooker_open_trial(const onlooker *self, const watched_trip *trip, trial *opened);

/* What the agent's own model makes of the way from `from` to its goal, among the world's present
 * solids and threats. The path lasts until the simulator's next search. */
nav_search_result onlooker_plan(const onlooker *self, const watched_trip *trip, nav_vec3 from,
                                nav_vitals used);

/* A verdict whose explanation begins "under full, after 3 s, a at 1,2 ". */
verdict onlooker_accuse(const onlooker *self, const watched_trip *trip, finding_kind kind,
                        const char *cause);

/* ---- The rules. Each gives a verdict on one agent ---- */

/* What the docs promise of how an agent of ours goes about a trip. Ask after each tick. */
verdict conduct_judge(const onlooker *self, watched_trip *trip, agent_view seen);
verdict conduct_judge_event(const onlooker *self, watched_trip *trip, agent_view seen,
                            const nav_event *event);

/* The same for keeping after a quarry that moves. */
verdict chase_judge(const onlooker *self, watched_trip *trip, agent_view seen);
verdict chase_judge_event(const onlooker *self, const watched_trip *trip, agent_view seen,
                          const nav_event *event);

/* Whether it has kept out of threats that never change, or got out. Ask as for ending_judge. */
verdict caution_judge(const onlooker *self, const watched_trip *trip, const run_result *result);

/* Whether it should have arrived. Ask once the run is over, in the world as that left it. */
verdict ending_judge(const onlooker *self, const watched_trip *trip, const run_result *result);

/* Whether the agents could all have got home, if some have not. Ask as for ending_judge. This one's
 * verdict is on them all, and it counts the crowd in `tally`. */
verdict deadlock_judge(const onlooker *self, const run_result *result, judged_tally *tally);

#endif
