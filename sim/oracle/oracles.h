/* The oracles. Each puts a question to a trial or a scenario, and gives a verdict. A `judge`
 * settles one question; a `survey` looks around for a question worth asking. */
#ifndef SIM_ORACLE_ORACLES_H
#define SIM_ORACLE_ORACLES_H

#include "sim/oracle/trial.h"
#include "sim/run/result.h"

/* ---- Reachability: two models, or two searches, must agree ---- */

/* Whether the two agree that `from` leads to `to`. */
verdict reachability_judge(const trial *self, nav_vec3 from, nav_vec3 to);

/* Looks for anywhere that they disagree about, and narrows the question to the move in dispute.
 * Of several such places, `choice` picks one. */
verdict reachability_survey(const trial *self, nav_vec3 from, nav_vec3 to, uint32_t choice);

/* ---- Cost: every search must give what the reference Dijkstra gives ---- */

/* What may be asked besides, at some cost in time. */
typedef enum { COST_GOALS = 1, COST_LANDMARKS = 2, COST_EVERYTHING = 3 } cost_extra;

/* Asks every algorithm for the stance at `to` and for the dearest that `from` leads to, and for any
 * near them. It asks again after each of the trial's changes, which it then undoes. If the model
 * has no stance at `from`, it asks nothing. */
verdict cost_judge(const trial *self, nav_vec3 from, nav_vec3 to, uint32_t extras);

/* Whether the model's graph has, wherever `from` leads, just the moves that a new one would. */
verdict freshness_judge(const trial *self, nav_vec3 from);

/* Whether `full` has the moves round `from` that are so plain that any planner would. */
verdict plain_moves_judge(const trial *self, nav_vec3 from);

/* The same at some of the places that `from` leads to. */
verdict plain_moves_survey(const trial *self, nav_vec3 from, uint32_t choice);

/* Their parts for surfaces. The second judges the rim of what is `reached`, round one place. */
verdict plain_walks_judge(const trial *self, nav_stance from);
verdict plain_walks_survey(const trial *self, stance_list reached, nav_vec3 centre);

/* Whether the route of an outside pathfinder that says that it is optimal is a cheapest one. */
verdict optimal_judge(const trial *self, const planner *by, nav_vec3 from, nav_vec3 to);

/* Whether smoothing keeps the route of `full` off dearer ground, on a grid or surfaces. */
verdict smoothing_judge(const trial *self, nav_vec3 from, nav_vec3 to);

/* The multiplier that the trial's body pays for a place on its grid. */
double optimal_ground_cost(const trial *self, nav_vec3 feet);

/* ---- Physics: the body must be able to do what the model promises ---- */

/* Tries each move from `from` to `to`, from the centre and from off it; or, if there is none, the
 * model's route between them. The model is blamed only if raw controls fail too. */
verdict physics_judge(const trial *self, nav_vec3 from, nav_vec3 to);

/* The same, sparing the search over raw controls unless the cause is that of `sought`. */
bool physics_fails_like(const trial *self, nav_vec3 from, nav_vec3 to, const verdict *sought);

/* Told of each move that a survey tries. */
typedef void physics_observer(const trial *self, nav_stance from, nav_move move, bool arrived);

/* Tries a sample of the moves around `from`, and the route toward `to`. That is quick because it
 * stops short of raw controls: its verdict is a suspicion, to put to physics_judge. */
verdict physics_survey(const trial *self, nav_vec3 from, nav_vec3 to, uint32_t choice,
                       physics_observer *observe);

/* ---- Overlooked: how much of what the body can do the model misses ---- */

typedef struct {
    uint64_t tops;                 /* blocks that raw controls put the body on */
    uint64_t by_model, by_against; /* those of them under no stance that this model reaches */
} overlooked_tally;

/* Adds the block tops that can be reached from `start`, in a block world. */
void overlooked_count(const trial *self, nav_vec3 start, overlooked_tally *tally);

/* ---- Pipeline: whole runs must keep the invariants, repeat, and arrive ---- */

typedef struct {
    bool runs_twice; /* to see whether it repeats */
    double effort; /* if above 0, a run that has taken more is cut off, and its end is not judged */
    judged_tally *tally; /* counts its crowd; may be NULL */
} pipeline_options;

/* Loads the scenario's world into the simulator, and pays no heed to its `check` or its `expect`.
 * If it succeeds, the caller frees `result`, which is that of the first run. False for a scenario
 * that cannot be run. */
bool pipeline_judge(simulator *sim, const scenario *source, pipeline_options options,
                    verdict *found, run_result *result, problem *why);

/* What a run has cost so far, in usual small ones. It goes by counts, as the clock does not repeat.
 */
double pipeline_effort(const scenario *source, const run_result *result);
bool pipeline_is_cut_off(const scenario *source, const run_result *result, double effort);

/* ---- Misbehaviour: an outside pathfinder must not crash, hang or talk nonsense ---- */

/* `found`; or, if a pathfinder has misbehaved and that is not cleared, a CRASH on that trip. */
verdict misbehaviour_or(verdict found, nav_vec3 from, nav_vec3 to);

/* Asks for every move that a survey from `from` might have. */
void misbehaviour_provoke(const trial *self, nav_vec3 from);

/* Whether each try at repeating it would cost seconds. */
bool misbehaviour_is_slow_to_repeat(const verdict *found);

#endif
