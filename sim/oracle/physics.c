/* The body tries what the model promises: moves, chains of them, and smoothed routes. */
#include "replay/base/vector.h"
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

enum {
    SURVEY_STANCES = 3,
    SURVEY_MOVES = 10, /* from each stance */
    PLAIN_ODDS = 8,    /* one plain walk in this many is tried */
    SURVEY_TRIPS = 4,  /* of an outside pathfinder */
    SCREENED_TRIPS = 12,
    TEMPTING_DRAWS = 24,
    SURVEY_REACH = 4
};

/* Shares of the body's radius by which it starts off centre. */
static const double offsets[][2] = {{0, 0}, {0.3, 0.2}, {-0.2, 0.3}, {-0.3, -0.2}, {0.2, -0.3}};

/* A move that the body failed at. */
typedef struct {
    verdict verdict;
    nav_stance from;
    nav_move move;
    bool works_alone; /* it fails only as a part of its route */
    bool is_settled;  /* no one move is to blame, and the verdict is final */
} move_failure;

/* Where the body really is when the model has it at `stance`. False if it cannot be there, which
 * is the fault of the moves that lead there. */
static bool start_at(const trial *self, nav_stance stance, size_t offset, nav_vec3 *start)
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

static bool move_fails(const trial *self, nav_stance from, nav_move move, size_t offset,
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

static bool route_fails(const trial *self, nav_vec3 from, nav_vec3 to, move_failure *failure)
{
    nav_search_result plan = trial_search(
        self, &self->model, trial_query(self, NAV_ALGORITHM_ASTAR, from, &to, TRIAL_SAME_PLACE));
    trial_count(self, (judged_tally){.declined = plan.status == NAV_SEARCH_UNREACHABLE});
    if (plan.status != NAV_SEARCH_FOUND || !ends_at_stance(self->model.graph, plan.path))
        return false;
    trial_count(self, (judged_tally){.routes = nav_distance(from, to) > TRIAL_SAME_PLACE});
    nav_route *route = must(nav_route_create(NULL));
    if (nav_route_build(route, self->model.graph, plan.path) != NAV_OK)
        out_of_memory();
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

static bool trip_fails(const trial *self, nav_vec3 from, nav_vec3 to, move_failure *failure)
{
    bool is_steered = graph_is_steered_outside(self->model.graph);
    bool fails = (is_steered ? pilot_fails : route_fails)(self, from, to, failure);
    failure->verdict.is_hasty = is_steered && self->is_hasty;
    failure->verdict = verdict_about(failure->verdict, from, to);
    return fails;
}

static nav_box box_around(nav_vec3 centre, double level, double height)
{
    return (nav_box){{centre.x - level, centre.y - height, centre.z - level},
                     {centre.x + level, centre.y + height, centre.z + level}};
}

static bool has_moves(const trial *self)
{
    const nav_pathfinder *outside = nav_graph_pathfinder(self->model.graph);
    return !outside || outside->moves;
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
            for (size_t offset = 0; offset < COUNT_OF(offsets) && !fails; offset++)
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
        fails = move_fails(self, from, move, nav_random_below(random, COUNT_OF(offsets)), failure);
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
