/* With one model, every search must give what the reference Dijkstra gives: in the world as it is,
 * with landmarks, and as edits, threats and obstacles change it. */
#include "sim/oracle/answers.h"
#include "sim/oracle/edits.h"
#include "sim/oracle/oracles.h"
#include "sim/oracle/overlay.h"
#include "sim/run/label.h"

#include <math.h>
#include <stdlib.h>

#define LOOSE_RANGE 1.6
#define SIGHT_RANGE 3.1
#define OUT_OF_REACH 40.0

enum {
    RANGE_COUNT = 2,
    LARGEST_SLICE = 64,
    LANDMARK_STATE_LIMIT = 4096,         /* placing them costs a hundred searches */
    SHORT_BREATH = NAV_BREATH_TICKS - 30 /* so that the air can run out in a small world */
};

/* One trip, asked about again and again. */
typedef struct {
    const trial *trial;
    nav_vec3 from, to;
    uint32_t extras;                                   /* cost_extra bits */
    nav_field *kept[RANGE_COUNT][NAV_ALGORITHM_COUNT]; /* by each algorithm, for each range */
} inquiry;

/* ---- The questions ---- */

static verdict ask_each_algorithm(const answers *known, nav_search_def query,
                                  nav_field *const kept[NAV_ALGORITHM_COUNT])
{
    verdict found = {0};
    for (nav_algorithm each = 0; each < NAV_ALGORITHM_COUNT && !found.kind; each++) {
        query.algorithm = each;
        query.field = kept ? kept[each] : NULL;
        found = answers_judge(known, &query);
    }
    return found;
}

static verdict ask_for_target(const inquiry *self, const answers *known, nav_vec3 to)
{
    static const double distances[RANGE_COUNT] = {TRIAL_SAME_PLACE, LOOSE_RANGE};
    verdict found = {0};

    /* A target between stances is reached by a last walk, of which the reference knows nothing. */
    if (!has_stance_at(self->trial->model.graph, to))
        return found;
    for (size_t i = 0; i < RANGE_COUNT && !found.kind; i++)
        found =
            ask_each_algorithm(known, answers_query(known, 0, &to, distances[i]), self->kept[i]);
    return found;
}

/* The nearer of two; a place that must be seen; and as near as may be to one in the sky. */
static verdict ask_for_other_goals(const inquiry *self, const answers *known)
{
    const nav_vec3 pair[] = {self->to, answers_dearest_place(known)};
    if (!has_stance_at(self->trial->model.graph, self->to))
        return (verdict){0};
    nav_search_def query = answers_query(known, 0, pair, TRIAL_SAME_PLACE);
    query.target_count = COUNT_OF(pair);
    verdict found = ask_each_algorithm(known, query, NULL);

    query = answers_query(known, 0, &self->to, SIGHT_RANGE);
    query.require_sight = true;
    if (!found.kind)
        found = ask_each_algorithm(known, query, NULL);

    nav_vec3 beyond = {self->to.x + OUT_OF_REACH, self->to.y, self->to.z};
    beyond.x = fmax(beyond.x, nav_world_bounds(self->trial->world).max.x + OUT_OF_REACH);
    query = answers_query(known, 0, &beyond, TRIAL_SAME_PLACE);
    query.partial = true;
    return found.kind ? found : ask_each_algorithm(known, query, NULL);
}

/* Landmarks are placed for one start, and must serve any other that it leads to. They stay, for
 * the next edit to remove. */
static verdict ask_with_landmarks(const inquiry *self, const answers *known)
{
    nav_graph *graph = self->trial->model.graph;
    if (known->tables[MEASURE_COST].count > LANDMARK_STATE_LIMIT || nav_graph_pathfinder(graph))
        return (verdict){0};
    if (nav_graph_place_landmarks(graph, &self->from, 1) == NAV_ERROR_MEMORY)
        out_of_memory();
    const nav_vec3 places[] = {known->start.position, self->to, answers_dearest_place(known)};
    verdict found = {0};
    for (size_t i = 0; i < COUNT_OF(places) && !found.kind; i++) {
        answers there;
        bool is_open = answers_open(&there, self->trial, places[i], known->used, known->wary);
        for (size_t j = 0; j < 2 * COUNT_OF(places) && is_open && !found.kind; j++) {
            nav_search_def query = answers_query(&there, NAV_ALGORITHM_ASTAR, &places[j / 2],
                                                 j % 2 ? LOOSE_RANGE : TRIAL_SAME_PLACE);
            if (has_stance_at(graph, places[j / 2]))
                found = answers_judge(&there, &query);
        }
        answers_close(&there);
    }
    if (found.kind)
        verdict_say(&found, ", with landmarks");
    return found;
}

/* The first time, all that there is to ask. */
static verdict ask_in_full(const inquiry *self, nav_vitals used)
{
    answers known;
    verdict found = {0};
    if (answers_open(&known, self->trial, self->from, used, (reference_caution){0})) {
        found = ask_for_target(self, &known, answers_dearest_place(&known));
        if (!found.kind)
            found = ask_for_target(self, &known, self->to);
        if (!found.kind && self->extras & COST_GOALS)
            found = ask_for_other_goals(self, &known);
        if (!found.kind && self->extras & COST_LANDMARKS && !used.breath)
            found = ask_with_landmarks(self, &known);
    }
    answers_close(&known);
    return found;
}

/* After a change, the same target, so that the fields are repaired and do not start afresh. It is
 * asked for from the start, and then from as far away as can be. */
static verdict ask_again(const inquiry *self, reference_caution wary)
{
    verdict found = {0};
    nav_vec3 from = self->from;
    bool is_open = true;
    for (int round = 0; round < 2 && is_open && !found.kind; round++) {
        answers known;
        is_open = answers_open(&known, self->trial, from, (nav_vitals){0}, wary);
        if (is_open)
            found = ask_for_target(self, &known, self->to);
        from = answers_dearest_place(&known);
        answers_close(&known);
    }
    return found;
}

static bool starts_under_water(const trial *self, nav_vec3 from)
{
    nav_stance start;
    nav_move back;
    nav_strain strain;
    nav_graph *graph = self->model.graph;
    if (nav_world_kind_of(self->world) != NAV_WORLD_BLOCKS ||
        !nav_graph_locate(graph, from, &start) || !nav_graph_moves_into(graph, start, &back, 1))
        return false;
    return nav_graph_strain(graph, back.to, (nav_move){.to = start}, &strain) &&
           !strain.ends_in_air;
}

static verdict judge_trip(const inquiry *self)
{
    verdict found = {0};
    if (starts_under_water(self->trial, self->from))
        found = ask_in_full(self, (nav_vitals){.breath = SHORT_BREATH});
    return found.kind ? found : ask_in_full(self, (nav_vitals){0});
}

/* ---- Lazy searches, and those that act ---- */

typedef struct {
    nav_search_status status;
    nav_cost cost;
    uint64_t expanded;
} search_summary;

static search_summary summary_of(nav_search_result result)
{
    return (search_summary){result.status, nav_path_cost(result.path), result.expanded};
}

static search_summary summarise(const trial *self, nav_search_def query)
{
    return summary_of(trial_search(self, &self->model, query));
}

static bool is_same_search(search_summary a, search_summary b)
{
    return a.status == b.status && a.cost == b.cost && a.expanded == b.expanded;
}

static uint32_t blocks_placed(nav_path path)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < path.count; i++)
        count += path.moves[i].action.kind == NAV_ACTION_PLACE;
    return count;
}

static double ticks_in_all(nav_search_result plan)
{
    return (double)nav_path_cost(plan.path) / NAV_COST_PER_TICK +
           plan.drowning_damage * NAV_DAMAGE_TICKS;
}

/* The search for doors builds on the work of A*, but after this algorithm it starts afresh. */
static double ticks_with_doors_afresh(const trial *self, nav_search_def query)
{
    if (self->body.hands.can_dig || self->body.hands.blocks)
        return INFINITY;
    query.algorithm = NAV_ALGORITHM_BIDIRECTIONAL;
    nav_search_result plan = trial_search(self, &self->model, query);
    return plan.status == NAV_SEARCH_FOUND && path_acts(plan.path) ? ticks_in_all(plan) : INFINITY;
}

/* Actions may only make a route cheaper, and however the work is sliced. */
static verdict judge_actions(const trial *self, nav_search_def query, search_summary whole)
{
    const answers known = {self, .from = query.from};
    nav_search *search = self->sim->search;
    nav_search_begin(search, self->model.graph, &query);
    while (nav_search_advance(search, 1 + whole.expanded % LARGEST_SLICE) == NAV_SEARCH_RUNNING)
        continue;
    nav_search_result acting = nav_search_finish(search);
    bool is_steady = is_same_search(whole, summary_of(acting));
    uint32_t placed = blocks_placed(acting.path);
    double ticks = acting.status == NAV_SEARCH_FOUND ? ticks_in_all(acting) : INFINITY;
    double afresh = ticks_with_doors_afresh(self, query);
    query.no_actions = true;
    nav_search_result plain = trial_search(self, &self->model, query);

    verdict found = {0};
    if (placed > self->body.hands.blocks) {
        found = answers_accuse(&known, &query, "too many blocks");
        verdict_say(&found, "places %u blocks, and the body has %u", placed,
                    self->body.hands.blocks);
    } else if (plain.status == NAV_SEARCH_FOUND && ticks > ticks_in_all(plain)) {
        found = answers_accuse(&known, &query, "worse with actions");
        verdict_say(&found, "finds a route of %.7g ticks, and without actions one of %.7g", ticks,
                    ticks_in_all(plain));
    } else if (acting.status != NAV_SEARCH_OUT_OF_WORK && ticks > afresh) {
        found = answers_accuse(&known, &query, "missed a door");
        verdict_say(&found, "finds a route of %.7g ticks, and bidirectional one of %.7g", ticks,
                    afresh);
    } else if (!is_steady) {
        found = answers_accuse(&known, &query, "unsteady in slices");
        verdict_say(&found, "searches differently when its work is sliced");
    }
    return found;
}

/* On blocks, A* tries moves only as it needs them, and the reference leaves none untried. So it is
 * asked before the reference too, and must answer the same. */
static verdict judge_from_cold(const inquiry *asked)
{
    const trial *self = asked->trial;
    if (nav_world_kind_of(self->world) != NAV_WORLD_BLOCKS ||
        nav_graph_pathfinder(self->model.graph))
        return judge_trip(asked);
    nav_search_def query =
        trial_query(self, NAV_ALGORITHM_ASTAR, asked->from, &asked->to, TRIAL_SAME_PLACE);
    search_summary cold = summarise(self, query);
    verdict found = has_stance_at(self->model.graph, asked->to) ? judge_actions(self, query, cold)
                                                                : (verdict){0};
    trial_search(self, &self->model,
                 trial_query(self, NAV_ALGORITHM_DIJKSTRA, asked->from, NULL, 0));
    if (!found.kind && !is_same_search(cold, summarise(self, query))) {
        found = answers_accuse(&(answers){self, .from = asked->from}, &query, "unsteady");
        verdict_say(&found, "searches differently once the graph is built");
    }
    return found.kind ? found : judge_trip(asked);
}

/* ---- Changes ---- */

static verdict judge_edits(const inquiry *self)
{
    edit_cursor edits = {.trial = self->trial};
    verdict found = {0};
    while (!found.kind && edits_advance(&edits)) {
        found = freshness_judge(self->trial, self->from);
        if (!found.kind)
            found = ask_again(self, (reference_caution){0});
    }
    return edits_undo(&edits, found);
}

static bool stands_in_obstacle(const trial *in, nav_path path)
{
    for (uint32_t i = 1; i < path.count; i++)
        if (nav_body_overlap(in->world, &in->body, path.moves[i].to.position).kind ==
            NAV_HIT_OBSTACLE)
            return true;
    return false;
}

/* Off a grid the reference cannot say which moves an obstacle bars. But no route may stand in one,
 * and every algorithm must agree with Dijkstra's, which keeps nothing from one search to the next.
 */
static verdict ask_for_agreement(const inquiry *self, nav_caution caution)
{
    const trial *in = self->trial;
    const answers known = {in, .from = self->from};
    nav_search_def query =
        answers_query(&known, NAV_ALGORITHM_DIJKSTRA, &self->to, TRIAL_SAME_PLACE);
    query.avoid_obstacles = true;
    query.caution = caution;
    query.max_work = in->work_limit;
    search_summary standard = summarise(in, query);
    bool is_known =
        standard.status != NAV_SEARCH_OUT_OF_WORK && has_stance_at(in->model.graph, self->to);
    query.max_work = 0;
    for (nav_algorithm each = 0; each < NAV_ALGORITHM_COUNT && is_known; each++) {
        query.algorithm = each;
        query.field = self->kept[0][each];
        nav_search_result plan = trial_search(in, &in->model, query);
        bool has_route = plan.status == NAV_SEARCH_FOUND;
        bool owes_best = each != NAV_ALGORITHM_BFS && each != NAV_ALGORITHM_AREAS &&
                         in->threats.count == 0 && plan.drowning_damage == 0;
        const char *symptom = has_route && stands_in_obstacle(in, plan.path) ? "false route"
                              : plan.status != standard.status               ? "existence"
                              : has_route && owes_best && nav_path_cost(plan.path) > standard.cost
                                  ? "dearer route"
                                  : NULL;
        if (symptom) {
            verdict found = answers_accuse(&known, &query, symptom);
            verdict_say(&found, "goes through an obstacle, or differs from dijkstra");
            return found;
        }
    }
    return (verdict){0};
}

static verdict ask_overlaid(const inquiry *self, nav_caution caution)
{
    return nav_world_grid(self->trial->world)
               ? ask_again(self, (reference_caution){self->trial, caution})
               : ask_for_agreement(self, caution);
}

/* Each is at every point of its path in turn, a second apart, so that the searches meet marks of
 * several ages. Then all are gone. */
static verdict judge_overlay(const inquiry *self)
{
    static const nav_caution cautions[] = {{NAV_THREATS_FORBIDDEN, NAV_THREATS_COSTLY, 10},
                                           {NAV_THREATS_COSTLY, NAV_THREATS_FORBIDDEN, 1.5}};
    const trial *in = self->trial;
    scenario_obstacles obstacles = in->changes ? in->changes->obstacles : (scenario_obstacles){0};
    verdict found = {0};
    if (in->threats.count + obstacles.count == 0 || nav_graph_pathfinder(in->model.graph))
        return found;
    for (size_t i = 0; i < (in->threats.count ? COUNT_OF(cautions) : 1) && !found.kind; i++) {
        overlay placed = {.world = in->world};
        overlay_add_threats(&placed, in->threats);
        overlay_add_obstacles(&placed, obstacles);
        do
            found = ask_overlaid(self, cautions[i]);
        while (!found.kind && overlay_step(&placed));
        overlay_remove(&placed);
        if (!found.kind)
            found = ask_overlaid(self, cautions[i]);
    }
    if (found.kind && obstacles.count)
        verdict_say(&found, ", where there are or were obstacles");
    return found;
}

verdict cost_judge(const trial *self, nav_vec3 from, nav_vec3 to, uint32_t extras)
{
    static const nav_algorithm keepers[] = {NAV_ALGORITHM_DSTAR, NAV_ALGORITHM_FLOW};
    const size_t count = RANGE_COUNT * COUNT_OF(keepers);
    nav_stance goal = {.position = to};
    nav_graph_locate(self->model.graph, to, &goal); /* on surfaces few places are stances */
    inquiry asked = {self, from, goal.position, .extras = extras};
    for (size_t i = 0; i < count; i++)
        asked.kept[i % RANGE_COUNT][keepers[i / RANGE_COUNT]] =
            must(nav_field_create(self->model.graph));
    verdict found = judge_from_cold(&asked);
    if (!found.kind)
        found = smoothing_judge(self, from, to);
    if (!found.kind)
        found = judge_overlay(&asked);
    if (!found.kind)
        found = judge_edits(&asked);
    for (size_t i = 0; i < count; i++)
        nav_field_destroy(asked.kept[i % RANGE_COUNT][keepers[i / RANGE_COUNT]]);
    nav_graph_place_landmarks(self->model.graph, NULL, 0);
    return verdict_about(found, from, to);
}
