/* Dijkstra under one model against A* under another; with one model, the cost check too. */
#include "sim/judge/footing.h"
#include "sim/oracle/attempt.h"
#include "sim/oracle/edits.h"
#include "sim/oracle/oracles.h"
#include "sim/outside/binding.h"
#include "sim/run/blame.h"
#include "sim/run/label.h"

#include <math.h>
#include <stdlib.h>

/* Two models need not put their stances in the same spots, so near enough is the usual distance
 * of a goal. */
#define NEAR_ENOUGH 0.5

/* Places in dispute that one survey looks into. */
enum { SURVEY_LIMIT = 4 };

#define SURVEY_REACH 32.0
#define COST_TOLERANCE 1e-4 /* of the whole, for sums in single precision */

typedef struct {
    verdict found;
    bool is_sound; /* the body can do what the model that found a way says */
} dispute;

static nav_search_result ask(const trial *self, const planner *by, nav_vec3 from, nav_vec3 to)
{
    nav_algorithm algorithm = by == &self->model ? NAV_ALGORITHM_DIJKSTRA : NAV_ALGORITHM_ASTAR;
    return trial_search(self, by, trial_query(self, algorithm, from, &to, NEAR_ENOUGH));
}

static bool reaches(const trial *self, const planner *by, nav_vec3 from, nav_vec3 to)
{
    return ask(self, by, from, to).status == NAV_SEARCH_FOUND;
}

static bool is_partial(const nav_world *world, nav_vec3 position)
{
    nav_cell cell = nav_cell_at(position);
    if (position.y != cell.y || position.x != cell.x + 0.5 || position.z != cell.z + 0.5)
        return true;
    nav_block_id feet = nav_world_block_at(world, cell);
    nav_block_id head = nav_world_block_at(world, (nav_cell){cell.x, cell.y + 1, cell.z});
    return nav_world_block_def(world, feet).box_count || nav_world_block_def(world, head).box_count;
}

/* What it is about a move that the body can do, that a model may not know of. */
static const char *ability_needed(const trial *self, nav_stance from, nav_move move)
{
    const nav_world *world = self->world;
    nav_vec3 start = from.position, end = move.to.position;
    if (from.mode == NAV_MODE_SWIM || move.to.mode == NAV_MODE_SWIM)
        return "swim";
    if (from.mode == NAV_MODE_CLIMB || move.to.mode == NAV_MODE_CLIMB)
        return "climb";
    if (trial_pose_at(self, start) != NAV_POSE_STANDING ||
        trial_pose_at(self, end) != NAV_POSE_STANDING)
        return "low roof";
    if (move.kind == NAV_MOVE_GAP)
        return "gap";
    if (is_partial(world, start) || is_partial(world, end))
        return "partial block";
    if (fabs(end.y - start.y) > 1)
        return end.y > start.y ? "high jump" : "deep drop";
    return start.x != end.x && start.z != end.z ? "diagonal" : nav_move_name(move.kind);
}

/* The body settles which of the two is wrong about a move. */
static dispute explain_move(const trial *self, const planner *finder, const planner *other,
                            nav_stance from, nav_move move)
{
    nav_vec3 start = from.position;
    footing_settle(self->world, &self->body, &start);
    attempt made = attempt_move(self, finder, from, move, start);
    verdict found;
    bool cut_a_corner = move.kind == NAV_MOVE_DIAGONAL && made.bump.kind &&
                        blame_sweep(self->world, &self->body, start, move.to.position).kind;
    bool is_sound = made.arrived && !cut_a_corner;
    if (is_sound) {
        found = verdict_of(FINDING_NONE, "overlooked %s", ability_needed(self, from, move));
        verdict_say(&found, "%s %s %s, as the body can", finder->name, word_move(move.kind),
                    word_span(self->world, from.position, move.to.position).text);
    } else {
        found = diagnose(self, finder, from, move, &made);
    }
    verdict_say(&found, ", %s %s finds no way", is_sound ? "but" : "and", other->name);
    found.from = from.position;
    found.to = move.to.position;
    return (dispute){found, is_sound};
}

static dispute explain_footing(const trial *self, const planner *finder, const planner *other,
                               nav_vec3 at)
{
    verdict found = verdict_of(FINDING_NONE, "overlooked footing");
    verdict_say(&found, "%s sets off from %s, where the body can be, but %s sees no place there",
                finder->name, word_point(self->world, at).text, other->name);
    found.from = found.to = at;
    return (dispute){found, true};
}

/* The other model has the moves, and holds that they would kill the body. So it is the whole way
 * there that is in dispute. */
static dispute explain_danger(const trial *self, const planner *finder, const planner *other,
                              nav_vec3 from, nav_path way)
{
    attempt made = attempt_path(self, finder, way, from);
    nav_vec3 to = way.moves[way.count - 1].to.position;
    bool harmed = attempt_was_harmed(&made);
    verdict found = verdict_of(FINDING_NONE, "%s", harmed ? diagnose_harm(&made) : "feared death");
    verdict_say(&found, "%s has a route %s, and %s finds that every route would kill; ",
                finder->name, word_span(self->world, from, to).text, other->name);
    if (harmed)
        diagnose_say_harm(self, &made, &found);
    else
        verdict_say(&found, "the body ends alive at %s", word_point(self->world, made.end).text);
    return (dispute){verdict_about(found, from, to), !harmed};
}

/* The move in dispute is in a world that actions have changed, so the body goes the whole way. */
static dispute explain_actions(const trial *self, const planner *finder, const planner *other,
                               nav_vec3 from, nav_path way)
{
    attempt made = attempt_path(self, finder, way, from);
    const nav_move *last = &way.moves[way.count - 1], *deed = last;
    while (!deed->action.kind)
        deed--;
    verdict found;
    if (made.arrived) {
        found = verdict_of(FINDING_NONE, "overlooked %s", nav_move_name(deed->kind));
        verdict_say(&found, "%s gets %s by %s, as the body can", finder->name,
                    word_span(self->world, from, last->to.position).text,
                    action_label(self->world, deed->action).text);
    } else {
        found = diagnose(self, finder, last[-1].to, *last, &made);
    }
    verdict_say(&found, ", %s %s finds no way", made.arrived ? "but" : "and", other->name);
    return (dispute){verdict_about(found, from, last->to.position), made.arrived};
}

/* The verdict names the ends of the first move of `route` that the other model cannot follow. */
static verdict explain_route(const trial *self, const planner *finder, nav_vec3 from,
                             nav_path route)
{
    /* Between two models it is the moves that are in dispute, and not a last short walk. */
    const planner *other = finder == &self->model ? &self->against : &self->model;
    if (finder->graph != other->graph && !ends_at_stance(finder->graph, route))
        return (verdict){0};

    move_list path = {0};
    list_path(route, &path);
    size_t step = 0;
    while (step + 1 < path.count && reaches(self, other, from, path.items[step].to.position))
        step++;
    dispute over;
    nav_path way = {path.items, (uint32_t)step + 1};
    if (path_acts(way))
        over = explain_actions(self, finder, other, from, way);
    else if (step > 0 && ask(self, other, from, path.items[step].to.position).deadly)
        over = explain_danger(self, finder, other, from, way);
    else if (step > 0)
        over = explain_move(self, finder, other, path.items[step - 1].to, path.items[step]);
    else if (reaches(self, other, from, from))
        over = explain_move(self, finder, other, (nav_stance){.position = from},
                            (nav_move){path.items[0].to, .kind = NAV_MOVE_WALK});
    else
        over = explain_footing(self, finder, other, from);
    free(path.items);

    /* A pathfinder that does better than ours has no fault. */
    if (over.is_sound && finder == &self->model && pathfinder_of_graph(finder->graph) &&
        !pathfinder_of_graph(other->graph))
        return (verdict){0};
    over.found.kind = finder == &self->model ? FINDING_PHANTOM : FINDING_MISSED;
    return over.found;
}

/* Two outside searches are taken to be one author's, and to mean the same by a cost. */
static verdict compare_costs(const trial *self, nav_vec3 from, nav_vec3 to, nav_cost chosen,
                             nav_cost routed)
{
    if (!graph_is_routed_outside(self->model.graph) ||
        !graph_is_routed_outside(self->against.graph) ||
        fabs((double)(chosen - routed)) <= COST_TOLERANCE * (double)routed)
        return (verdict){0};
    verdict found = verdict_of(FINDING_COST, "%s dearer", chosen > routed ? "nearest" : "route");
    verdict_say(&found,
                "%s, the nearest-target search of %s finds a route of %.6g ticks, and the route "
                "search of %s one of %.6g",
                word_span(self->world, from, to).text, self->model.name,
                (double)chosen / NAV_COST_PER_TICK, self->against.name,
                (double)routed / NAV_COST_PER_TICK);
    found.from = from;
    found.to = to;
    return found;
}

/* The verdict names the move in dispute, which may be only a part of the trip. */
static verdict compare(const trial *self, nav_vec3 from, nav_vec3 to)
{
    nav_search_result routed = ask(self, &self->against, from, to);
    nav_search_status checked = routed.status;
    nav_cost routed_cost = nav_path_cost(routed.path);
    nav_search_result chosen = ask(self, &self->model, from, to);
    if (chosen.status != NAV_SEARCH_OUT_OF_WORK && checked != NAV_SEARCH_OUT_OF_WORK)
        trial_count(self, (judged_tally){.routes = chosen.status == NAV_SEARCH_FOUND ||
                                                   checked == NAV_SEARCH_FOUND,
                                         .declined = chosen.status == NAV_SEARCH_UNREACHABLE});
    if (chosen.status == NAV_SEARCH_FOUND && checked == NAV_SEARCH_FOUND) {
        verdict found = compare_costs(self, from, to, nav_path_cost(chosen.path), routed_cost);
        if (!found.kind)
            found = optimal_judge(self, &self->model, from, to);
        bool are_two = self->against.graph != self->model.graph;
        return !found.kind && are_two ? optimal_judge(self, &self->against, from, to) : found;
    }
    if (chosen.status == NAV_SEARCH_FOUND && checked == NAV_SEARCH_UNREACHABLE)
        return explain_route(self, &self->model, from, chosen.path);
    if (chosen.status == NAV_SEARCH_UNREACHABLE && checked == NAV_SEARCH_FOUND)
        return explain_route(self, &self->against, from, ask(self, &self->against, from, to).path);
    return (verdict){0};
}

static bool has_one_graph(const trial *self)
{
    return self->model.graph == self->against.graph && !graph_is_routed_outside(self->model.graph);
}

static verdict compare_whole(const trial *self, nav_vec3 from, nav_vec3 to)
{
    return verdict_about(compare(self, from, to), from, to);
}

verdict reachability_judge(const trial *self, nav_vec3 from, nav_vec3 to)
{
    if (!has_one_graph(self))
        return edits_judge_each(self, from, to, compare_whole);
    verdict found = plain_moves_judge(self, from);
    if (!found.kind)
        found = cost_judge(self, from, to, COST_EVERYTHING);
    return found.kind ? found : compare_whole(self, from, to);
}

static verdict compare_narrowly(const trial *self, nav_vec3 from, nav_vec3 to)
{
    verdict whole = compare(self, from, to);
    nav_vec3 start = whole.from;
    if (whole.kind && nav_distance(start, whole.to) > NEAR_ENOUGH &&
        footing_settle(self->world, &self->body, &start) && trial_can_start(self, start)) {
        verdict part = compare(self, start, whole.to);
        if (part.kind)
            return verdict_about(part, start, whole.to);
    }
    return verdict_about(whole, from, to);
}

static bool is_near_any(nav_vec3 place, const stance_list *stances)
{
    for (size_t i = 0; i < stances->count; i++) {
        nav_vec3 other = stances->items[i].position;
        if (fabs(other.x - place.x) <= NEAR_ENOUGH && nav_distance(other, place) <= NEAR_ENOUGH)
            return true;
    }
    return false;
}

/* Replaces `places` with the stances that `by` reaches from `from`, and `other` comes nowhere near,
 * the cheapest first. */
static void reachability_only(const trial *self, const planner *by, const planner *other,
                              nav_vec3 from, stance_list *places)
{
    stance_list shared = {0};
    trial_explore(self, other, from, &shared);
    trial_explore(self, by, from, places);
    size_t kept = 0;
    for (size_t i = 0; i < places->count; i++)
        if (!is_near_any(places->items[i].position, &shared))
            places->items[kept++] = places->items[i];
    /* Each other place that both reach is a route that they agree on. */
    size_t agreed = places->count - kept;
    if (by == &self->model && agreed > 1)
        trial_count(self, (judged_tally){.routes = agreed - 1});
    places->count = kept;
    free(shared.items);
}

static verdict survey_side(const trial *self, bool models_side, nav_vec3 from, uint32_t choice)
{
    stance_list places = {0};
    reachability_only(self, models_side ? &self->model : &self->against,
                      models_side ? &self->against : &self->model, from, &places);
    verdict found = {0};
    for (size_t i = 0; i < places.count && i < SURVEY_LIMIT && !found.kind; i++)
        found = compare_narrowly(self, from, places.items[(choice + i) % places.count].position);
    free(places.items);
    return found;
}

/* A pathfinder that answers only for whole trips cannot be asked for all that it reaches. */
static verdict survey_trips(const trial *self, nav_vec3 from, nav_vec3 to, uint32_t choice)
{
    nav_random random = {choice};
    verdict found = {0};
    for (int count = 0; count <= SURVEY_LIMIT && !found.kind; count++) {
        nav_vec3 end = count ? trial_draw_place(self, from, SURVEY_REACH, &random) : to;
        found = misbehaviour_or(compare_narrowly(self, from, end), from, end);
    }
    return found;
}

static verdict survey_one_graph(const trial *self, nav_vec3 from, nav_vec3 to, uint32_t choice)
{
    /* Most surveys leave the extras out, and so see more worlds. */
    static const uint32_t extras[] = {0, 0, COST_GOALS, COST_LANDMARKS};
    verdict found = cost_judge(self, from, to, extras[choice % COUNT_OF(extras)]);
    if (!found.kind)
        found = plain_moves_survey(self, from, choice);
    return found.kind ? found : compare_whole(self, from, to);
}

verdict reachability_survey(const trial *self, nav_vec3 from, nav_vec3 to, uint32_t choice)
{
    if (has_one_graph(self))
        return survey_one_graph(self, from, to, choice);
    verdict found;
    if (graph_is_routed_outside(self->model.graph) ||
        graph_is_routed_outside(self->against.graph)) {
        found = survey_trips(self, from, to, choice);
    } else {
        found = survey_side(self, choice % 2 == 0, from, choice / 2);
        if (!found.kind)
            found = survey_side(self, choice % 2 != 0, from, choice / 2);
    }
    return found.kind || !edits_are_due(self) ? found
                                              : edits_judge_each(self, from, to, compare_whole);
}
