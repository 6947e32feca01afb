/* Which of a model's promises the body is to try, of all that it makes in a world. */
#include "replay/base/vector.h"
#include "sim/judge/footing.h"
#include "sim/oracle/edits.h"
#include "sim/oracle/oracles.h"
#include "sim/oracle/physics.h"
#include "sim/outside/binding.h"

#include <math.h>
#include <stdlib.h>

enum {
    SURVEY_STANCES = 3,
    SURVEY_MOVES = 10, /* from each stance */
    PLAIN_ODDS = 8,    /* one plain walk in this many is tried */
    SURVEY_TRIPS = 4,  /* of an outside pathfinder */
    SCREENED_TRIPS = 12,
    TEMPTING_DRAWS = 24,
    SURVEY_REACH = 4
};

static bool line_meets_harm(const trial *self, nav_vec3 from, nav_vec3 to)
{
    int samples = (int)(2 * nav_distance(from, to));
    for (int i = 1; i < samples; i++) {
        nav_vec3 at = vec3_add(from, vec3_scale(vec3_subtract(to, from), 1.0 * i / samples));
        if (nav_body_harm(self->world, &self->body, &(nav_body){at, .grounded = true}).kind)
            return true;
    }
    return false;
}

/* Level, with room to stand all the way and no harm, and dry footing at its end. */
static bool is_plain(const trial *self, nav_stance from, nav_move move)
{
    nav_vec3 start = from.position, end = move.to.position;
    nav_vec3 travel = {end.x - start.x, 0, end.z - start.z};
    return move.kind == NAV_MOVE_WALK && start.y == end.y &&
           !nav_world_sweep(self->world, nav_body_box(&self->body, start), travel).kind &&
           footing_at(self->world, &self->body, end) && !line_meets_harm(self, start, end) &&
           !nav_body_at(self->world, &self->body, end).wet;
}

static bool sampled_move_fails(const trial *self, nav_stance from, nav_random *random,
                               physics_observer *observe, move_failure *failure)
{
    nav_vec3 centre;
    if (!start_at(self, from, 0, &centre))
        return false;
    move_list moves = {0};
    list_moves(self->model.graph, from, &moves);
    bool fails = false;
    for (int tried = 0; moves.count > 0 && tried < SURVEY_MOVES && !fails;) {
        uint32_t drawn = nav_random_below(random, (uint32_t)moves.count);
        nav_move move = moves.items[drawn];
        moves.items[drawn] = moves.items[--moves.count];
        if (nav_random_below(random, PLAIN_ODDS) != 0 && is_plain(self, from, move))
            continue;
        fails = move_fails(self, from, move, nav_random_below(random, OFFSET_COUNT), failure);
        observe(self, from, move, !fails);
        tried++;
    }
    free(moves.items);
    failure->verdict.from = centre;
    return fails;
}

static bool nearby_move_fails(const trial *self, nav_vec3 from, uint32_t choice,
                              physics_observer *observe, move_failure *failure)
{
    nav_random random = {choice};
    stance_list stances = {0};
    list_stances(self->model.graph, box_around(from, 1, 2), &stances);
    bool fails = false;
    nav_stance stance;
    if (nav_graph_locate(self->model.graph, from, &stance))
        fails = sampled_move_fails(self, stance, &random, observe, failure);
    for (int count = 1; count < SURVEY_STANCES && stances.count > 1 && !fails; count++) {
        stance = stances.items[nav_random_below(&random, (uint32_t)stances.count)];
        fails = sampled_move_fails(self, stance, &random, observe, failure);
    }
    free(stances.items);
    return fails;
}

/* Steering costs an exchange a tick. So if a pathfinder gives routes too, most of its trips are
 * first walked by our follower, and kept only if that fails. */
static bool is_screened(const trial *self)
{
    return graph_is_routed_outside(self->model.graph) &&
           graph_is_steered_outside(self->model.graph);
}

/* A cell nearby that would harm a body in it; or, if there is none, `near`. */
static nav_vec3 draw_hazard(const trial *self, nav_vec3 near, nav_random *random)
{
    enum { SIDE = 2 * SURVEY_REACH + 1, LEVELS = 5 };
    nav_cell centre = nav_cell_at(near);
    nav_vec3 drawn = near;
    uint32_t seen = 0;
    for (int i = 0; i < SIDE * SIDE * LEVELS && nav_world_rules(self->world); i++) {
        nav_cell cell = {centre.x + i % SIDE - SURVEY_REACH, centre.y + 1 - i / (SIDE * SIDE),
                         centre.z + i / SIDE % SIDE - SURVEY_REACH};
        nav_block_def block =
            nav_world_block_def(self->world, nav_world_block_at(self->world, cell));
        if (block.traits & NAV_BLOCK_HARMS_INSIDE && !block.box_count &&
            nav_random_below(random, ++seen) == 0)
            drawn = (nav_vec3){cell.x + 0.5, cell.y, cell.z + 0.5};
    }
    return drawn;
}

/* Lava lies in basins, which few routes gain by crossing. So a router is also asked the way in. */
static verdict survey_hazard(const trial *self, nav_vec3 from, nav_random *random)
{
    nav_vec3 to = draw_hazard(self, from, random);
    move_failure failure = {0};
    if (!graph_is_routed_outside(self->model.graph) || nav_distance(from, to) == 0)
        return (verdict){0};
    bool fails = (!is_screened(self) || route_fails(self, from, to, &failure)) &&
                 trip_fails(self, from, to, &failure) && failure.verdict.blame == BLAME_HARM;
    return misbehaviour_or(fails ? failure.verdict : (verdict){0}, from, to);
}

/* A pathfinder that answers only for whole trips is tried on some short ones. */
static verdict survey_trips(const trial *self, nav_vec3 from, nav_vec3 to, uint32_t choice)
{
    nav_random random = {choice};
    bool screens = is_screened(self);
    trial hasty = *self;
    hasty.is_hasty = true;
    nav_vec3 start = from, end = to;
    for (int count = 0; count < (screens ? SCREENED_TRIPS : SURVEY_TRIPS); count++) {
        move_failure failure = {0};
        bool is_tried = !screens || count == 1 || route_fails(self, start, end, &failure);
        if ((is_tried && trip_fails(&hasty, start, end, &failure)) || outside_misbehaviour())
            return misbehaviour_or(failure.verdict, start, end);
        start = count < SURVEY_TRIPS / 2 ? from
                                         : trial_draw_place(self, from, 2 * SURVEY_REACH, &random);
        end = trial_draw_place(self, start, SURVEY_REACH, &random);
    }
    return survey_hazard(&hasty, from, &random);
}

/* Actions are no moves of the graph, so it takes a trip to try them: to a place nearby, which for a
 * body that digs or builds may be in rock or in the air. */
static bool acting_trip_fails(const trial *self, nav_vec3 from, uint32_t choice,
                              physics_observer *observe, move_failure *failure)
{
    nav_random random = {choice};
    nav_vec3 to = trial_draw_place(self, from, SURVEY_REACH, &random);
    if ((self->body.hands.can_dig || self->body.hands.blocks) && choice % 2)
        to.y = floor(to.y) + (double)nav_random_below(&random, 5) - 2;
    nav_search_result plan = trial_search(
        self, &self->model, trial_query(self, NAV_ALGORITHM_ASTAR, from, &to, TRIAL_SAME_PLACE));
    if (plan.status != NAV_SEARCH_FOUND || !path_acts(plan.path))
        return false;
    for (uint32_t i = path_first_action(plan.path); i < plan.path.count; i++)
        observe(self, plan.path.moves[i - 1].to, plan.path.moves[i], true);
    return trip_fails(self, from, to, failure);
}

/* A smoother is tempted by a route that bends, and most of all round harm. So of some trips between
 * places nearby, this tries the first whose straight line would hurt; or else the longest. */
static bool tempting_trip_fails(const trial *self, nav_vec3 near, uint32_t choice,
                                move_failure *failure)
{
    nav_random random = {choice};
    stance_list stances = {0};
    list_stances(self->model.graph, box_around(near, SURVEY_REACH, 2), &stances);
    nav_vec3 from = near, to = near;
    bool meets_harm = false;
    for (size_t i = 0; i < TEMPTING_DRAWS && i < stances.count && !meets_harm; i++) {
        nav_vec3 a = stances.items[nav_random_below(&random, (uint32_t)stances.count)].position;
        nav_vec3 b = stances.items[nav_random_below(&random, (uint32_t)stances.count)].position;
        meets_harm = a.y == b.y && line_meets_harm(self, a, b);
        if (meets_harm || level_distance(a, b) > level_distance(from, to)) {
            from = a;
            to = b;
        }
    }
    free(stances.items);
    return (meets_harm || choice % 4 == 0) && trial_can_start(self, from) &&
           trip_fails(self, from, to, failure);
}

static verdict survey_own_routes(const trial *self, nav_vec3 from, nav_vec3 to, uint32_t choice,
                                 physics_observer *observe)
{
    nav_search_def query = trial_query(self, NAV_ALGORITHM_ASTAR, from, &to, TRIAL_SAME_PLACE);
    query.partial = true;
    nav_search_result plan = trial_search(self, &self->model, query);
    trial_count(self, (judged_tally){.declined = plan.status == NAV_SEARCH_UNREACHABLE});
    nav_path toward = plan.path;
    move_failure failure = {0};
    bool fails =
        (toward.count > 2 &&
         trip_fails(self, from, toward.moves[toward.count - 1].to.position, &failure)) ||
        tempting_trip_fails(self, from, choice, &failure) ||
        (nav_world_rules(self->world) && acting_trip_fails(self, from, choice, observe, &failure));
    return fails ? failure.verdict : (verdict){0};
}

static verdict survey_one_trip(const trial *self, nav_vec3 from, nav_vec3 to)
{
    move_failure failure = {0};
    trial hasty = *self;
    hasty.is_hasty = true;
    bool fails = (!is_screened(self) || route_fails(self, from, to, &failure)) &&
                 trip_fails(&hasty, from, to, &failure);
    return misbehaviour_or(fails ? failure.verdict : (verdict){0}, from, to);
}

verdict physics_survey(const trial *self, nav_vec3 from, nav_vec3 to, uint32_t choice,
                       physics_observer *observe)
{
    move_failure failure = {0};
    if (has_moves(self) && nearby_move_fails(self, from, choice, observe, &failure))
        return failure.verdict;
    nav_graph *graph = self->model.graph;
    verdict found = graph_is_routed_outside(graph) || graph_is_steered_outside(graph)
                        ? survey_trips(self, from, to, choice)
                        : survey_own_routes(self, from, to, choice, observe);
    return found.kind || !edits_are_due(self) ? found
                                              : edits_judge_each(self, from, to, survey_one_trip);
}
