/* The body tries what the model promises: moves, chains of them, and smoothed routes. */
#include "sim/oracle/physics.h"

#include "sim/judge/footing.h"
#include "sim/judge/judge.h"
#include "sim/oracle/attempt.h"
#include "sim/oracle/edits.h"
#include "sim/oracle/oracles.h"
#include "sim/oracle/signs.h"
#include "sim/oracle/strain.h"
#include "sim/outside/binding.h"
#include "sim/run/label.h"

#include <math.h>
#include <stdlib.h>

/* Shares of the body's radius by which it starts off centre. */
static const double offsets[OFFSET_COUNT][2] = {
    {0, 0}, {0.3, 0.2}, {-0.2, 0.3}, {-0.3, -0.2}, {0.2, -0.3}};

bool start_at(const trial *self, nav_stance stance, size_t offset, nav_vec3 *start)
{
    *start = stance.position;
    if (!footing_settle(self->world, &self->body, start) || !trial_can_start(self, *start))
        return false;
    nav_vec3 aside = {start->x + offsets[offset][0] * self->body.radius, start->y,
                      start->z + offsets[offset][1] * self->body.radius};
    /* On surfaces it is set onto the ground there, which may be another tread altogether. */
    double sunk = aside.y - nav_body_at(self->world, &self->body, aside).position.y;
    if (footing_at(self->world, &self->body, aside) && sunk <= nav_distance(*start, aside) &&
        trial_pose_at(self, aside) == trial_pose_at(self, *start))
        *start = aside;
    return true;
}

static bool takes_more(const trial *self, nav_path path, path_strain claimed, const attempt *made,
                       move_failure *failure)
{
    verdict found = strain_judge(self, path, claimed, made);
    if (found.kind)
        *failure = (move_failure){found, .is_settled = true};
    return found.kind;
}

bool move_fails(const trial *self, nav_stance from, nav_move move, size_t offset,
                move_failure *failure)
{
    nav_vec3 start;
    const nav_move moves[] = {{.to = from}, move};
    const nav_path path = {moves, COUNT_OF(moves)};
    path_strain claimed = strain_claimed(self, path);
    if (!start_at(self, from, offset, &start) || strain_is_deadly(self, claimed))
        return false;
    attempt made = attempt_path(self, &self->model, path, start);
    trial_count(self, (judged_tally){.moves = 1});
    signs_give_share(SIGN_MISS, move.kind, level_distance(made.end, move.to.position),
                     FOOTING_LEVEL_TOLERANCE);
    if (made.arrived && !diagnose_scrape(self, from, move, &made).kind)
        return takes_more(self, path, claimed, &made, failure);
    *failure = (move_failure){diagnose(self, &self->model, from, move, &made), from, .move = move,
                              .is_settled = made.has_acted};
    return true;
}

/* If the chain fails, a move that also fails alone takes the blame. */
static bool chain_fails(const trial *self, nav_path path, path_strain claimed,
                        move_failure *failure)
{
    nav_vec3 start;
    if (path.count < 2 || !start_at(self, path.moves[0].to, 0, &start))
        return false;
    attempt made = attempt_path(self, &self->model, path, start);
    trial_count(self, (judged_tally){.moves = made.waypoint});
    for (uint32_t i = 1, plain = path_first_action(path); i < plain; i++) {
        bool may_scrape = diagnose_promises_line(self, path.moves[i]) && made.bump.kind;
        if ((!made.arrived || may_scrape) &&
            move_fails(self, path.moves[i - 1].to, path.moves[i], 0, failure))
            return true;
    }
    if (made.arrived)
        return takes_more(self, path, claimed, &made, failure);
    uint32_t last = made.waypoint >= 1 && made.waypoint < path.count ? made.waypoint : 1;
    *failure =
        (move_failure){.from = path.moves[last - 1].to, path.moves[last], .works_alone = true};
    failure->verdict = diagnose(self, &self->model, failure->from, failure->move, &made);
    /* The moves add up to too much, or are in a world that is no longer there. */
    failure->is_settled = made.death != NAV_REASON_NONE || last >= path_first_action(path);
    return true;
}

static bool ends_short(const trial *self, nav_path path, nav_vec3 to, move_failure *failure)
{
    nav_vec3 end = path.moves[path.count - 1].to.position;
    if (route_leads_to(path, to))
        return false;
    *failure = (move_failure){verdict_of(FINDING_UNWALKABLE, "ends short"), .is_settled = true};
    verdict_say(&failure->verdict, "%s says that it has a route %s, but that ends at %s",
                self->model.name, word_span(self->world, path.moves[0].to.position, to).text,
                word_point(self->world, end).text);
    return true;
}

bool route_fails(const trial *self, nav_vec3 from, nav_vec3 to, move_failure *failure)
{
    nav_search_result plan = trial_search(
        self, &self->model, trial_query(self, NAV_ALGORITHM_ASTAR, from, &to, TRIAL_SAME_PLACE));
    trial_count(self, (judged_tally){.declined = plan.status == NAV_SEARCH_UNREACHABLE});
    if (plan.status != NAV_SEARCH_FOUND || !ends_at_stance(self->model.graph, plan.path))
        return false;
    trial_count(self, (judged_tally){.routes = nav_distance(from, to) > TRIAL_SAME_PLACE});
    nav_route *route = trial_route(self, plan.path);
    bool is_smoothed = !nav_graph_pathfinder(self->model.graph);
    path_strain claimed = strain_of_plan(self, plan);
    bool fails = (!is_smoothed && ends_short(self, plan.path, to, failure)) ||
                 chain_fails(self, nav_route_stage(route, NAV_STAGE_PATH), claimed, failure) ||
                 (is_smoothed &&
                  chain_fails(self, nav_route_stage(route, NAV_STAGE_WIDENED), claimed, failure));
    nav_route_destroy(route);
    return fails;
}

/* A pilot that shows no route has promised nothing, so it is at fault only where it comes to harm,
 * or where ours finds a way. */
static bool blame_whole_trip(const trial *self, const attempt *made, nav_vec3 to,
                             move_failure *failure)
{
    bool harmed = attempt_was_harmed(made);
    nav_search_def query =
        trial_query(self, NAV_ALGORITHM_ASTAR, made->start, &to, PILOT_GOAL_DISTANCE);
    query.no_actions = !made->has_acted; /* it may never have heard of hands */
    problem why;
    planner ours = {.graph = simulator_graph(self->sim, self->body, NULL, &why)};
    if (!harmed && (!ours.graph || trial_search(self, &ours, query).status != NAV_SEARCH_FOUND))
        return false;
    *failure = (move_failure){diagnose_trip(self, &self->model, made, to), .is_settled = true};
    return true;
}

static bool pilot_fails(const trial *self, nav_vec3 from, nav_vec3 to, move_failure *failure)
{
    piloted_trip trip = attempt_trip(self, &self->model, from, to);
    bool had_to_move = nav_distance(from, to) > PILOT_GOAL_DISTANCE;
    trial_count(self,
                (judged_tally){.routes = had_to_move && !trip.refused, .declined = trip.refused});
    if (trip.made.arrived || trip.refused)
        return false;
    if (trip.move.kind == NAV_MOVE_NONE)
        return blame_whole_trip(self, &trip.made, to, failure);
    *failure = (move_failure){diagnose(self, &self->model, trip.from, trip.move, &trip.made),
                              trip.from, .move = trip.move, .is_settled = trip.made.has_acted};
    return true;
}

bool trip_fails(const trial *self, nav_vec3 from, nav_vec3 to, move_failure *failure)
{
    bool is_steered = graph_is_steered_outside(self->model.graph);
    bool fails = (is_steered ? pilot_fails : route_fails)(self, from, to, failure);
    failure->verdict.is_hasty = is_steered && self->is_hasty;
    failure->verdict = verdict_about(failure->verdict, from, to);
    return fails;
}

static bool direct_move_fails(const trial *self, nav_vec3 from, nav_vec3 to, move_failure *failure)
{
    if (!has_moves(self))
        return false;
    stance_list stances = {0};
    move_list moves = {0};
    list_stances(self->model.graph, box_around(from, TRIAL_SAME_PLACE, FOOTING_HEIGHT_TOLERANCE),
                 &stances);
    bool fails = false;
    for (size_t i = 0; i < stances.count && !fails; i++) {
        list_moves(self->model.graph, stances.items[i], &moves);
        for (size_t j = 0; j < moves.count && !fails; j++) {
            if (nav_distance(moves.items[j].to.position, to) > TRIAL_SAME_PLACE)
                continue;
            for (size_t offset = 0; offset < OFFSET_COUNT && !fails; offset++)
                fails = move_fails(self, stances.items[i], moves.items[j], offset, failure);
        }
    }
    free(stances.items);
    free(moves.items);
    failure->verdict.from = from;
    return fails;
}

static bool find_failure(const trial *self, nav_vec3 from, nav_vec3 to, move_failure *failure)
{
    return direct_move_fails(self, from, to, failure) || trip_fails(self, from, to, failure);
}

static verdict assign_blame(const trial *self, const move_failure *failure)
{
    verdict found = failure->verdict;
    if (failure->is_settled || self->spares_controls)
        return found;
    if (!failure->works_alone) {
        /* No controls keep a box to a line that runs through a solid, or through harm. */
        nav_vec3 start;
        start_at(self, failure->from, 0, &start);
        if (found.kind == FINDING_CLIPPING ||
            (found.kind == FINDING_HARMFUL && diagnose_promises_line(self, failure->move)) ||
            !controls_can_do(self, start, failure->from, failure->move))
            return found;
    }
    found.kind = FINDING_UNFOLLOWED;
    verdict_say(&found, ", though %s",
                failure->works_alone ? "it does that move from rest" : "other controls do it");
    return found;
}

static verdict judge_as_it_is(const trial *self, nav_vec3 from, nav_vec3 to)
{
    move_failure failure = {0};
    return find_failure(self, from, to, &failure) ? assign_blame(self, &failure) : (verdict){0};
}

verdict physics_judge(const trial *self, nav_vec3 from, nav_vec3 to)
{
    return edits_judge_each(self, from, to, judge_as_it_is);
}

bool physics_fails_like(const trial *self, nav_vec3 from, nav_vec3 to, const verdict *sought)
{
    trial in = *self;
    in.is_hasty = sought->is_hasty;
    move_failure failure = {0};
    edit_cursor edits = {.trial = self};
    bool fails = find_failure(&in, from, to, &failure);
    while (!fails && edits_advance(&edits))
        fails = trial_can_start(self, from) && find_failure(&in, from, to, &failure);
    bool is_alike = fails && verdict_same_cause(&failure.verdict, sought) &&
                    assign_blame(self, &failure).kind == sought->kind;
    edits_undo(&edits, (verdict){0});
    return is_alike;
}
