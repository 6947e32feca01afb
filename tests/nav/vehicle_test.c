/* Vehicles: their physics, and that their follower never overshoots. */
#include "nav/graph/graph.h"
#include "nav/motor/motor.h"
#include "replay/base/memory.h"
#include "tests/support/check.h"
#include "tests/support/grids.h"
#include "tests/support/levels.h"

#define SLACK 1e-6
#define WIDEST_SWING 0.25

static nav_graph_def vehicle_in(nav_world *world, double turn_rate, double acceleration)
{
    nav_graph_def def = nav_graph_defaults(world);
    def.body.turn_rate = turn_rate;
    def.body.acceleration = acceleration;
    return def;
}

static nav_graph_def any_vehicle(nav_world *world, nav_random *random)
{
    static const double turn_rates[] = {0, 30, 90, 400}, accelerations[] = {0, 0.7, 3, 30};
    uint32_t kind = 1 + nav_random_below(random, 15);
    nav_graph_def def = vehicle_in(world, turn_rates[kind % 4], accelerations[kind / 4]);
    def.body.speed = 1 + nav_random_below(random, 8);
    def.body.tick_rate = nav_random_below(random, 4) ? 20 : 7;
    def.model.smoothing = nav_random_below(random, 3) ? NAV_SMOOTHING_SWEPT : NAV_SMOOTHING_NONE;
    return def;
}

static nav_body hold(nav_world *world, const nav_body_def *def, nav_body body,
                     nav_controls controls, int ticks)
{
    while (ticks-- > 0)
        nav_body_step(world, def, (nav_solid){0}, &body, controls);
    return body;
}

/* ---- Physics ---- */

TEST(it_gains_and_loses_speed_at_its_acceleration)
{
    nav_world *world = grid_create_open(20, 3);
    nav_body_def def = vehicle_in(world, 0, 2).body;
    nav_body body = nav_body_at(world, &def, vec(0.5, 0, 1.5));
    body = hold(world, &def, body, (nav_controls){1, 0, .forward = true}, 20);
    assert_near(body.velocity.x * def.tick_rate, 2, SLACK);
    body = hold(world, &def, body, (nav_controls){1, 0, .forward = true}, 30);
    assert_near(body.velocity.x * def.tick_rate, 4, SLACK);
    nav_body rested = hold(world, &def, body, (nav_controls){0}, 40);
    assert_near(rested.pace, 0, 0);
    assert_near(rested.position.x - body.position.x, 3.9, SLACK);
    assert_near(vehicle_run_out(&def, body.pace), 3.9, SLACK);
    nav_world_destroy(world);
}

TEST(it_turns_on_the_spot_or_on_a_circle)
{
    nav_world *world = grid_create_open(20, 20);
    nav_body_def def = vehicle_in(world, 90, 0).body;
    nav_body east = hold(world, &def, nav_body_at(world, &def, vec(10, 0, 10)),
                         (nav_controls){.heading_x = 1}, 1);
    nav_body turned = hold(world, &def, east, (nav_controls){.heading_z = 1}, 10);
    assert_near(nav_distance(turned.heading, vec_unit(vec(1, 0, 1))), 0, SLACK);
    assert_near(nav_distance(turned.position, east.position), 0, 0);

    /* Sent back the way that it came, it makes a half circle of radius 4 / (pi / 2). */
    turned = hold(world, &def, east, (nav_controls){-1, 0, .forward = true}, 40);
    assert_near(fabs(turned.position.z - 10), 5.09, 0.01);
    assert_near(turned.heading.x, -1, SLACK);
    nav_world_destroy(world);
}

TEST(a_wall_takes_its_speed)
{
    nav_world *world = grid_create_open(6, 3);
    nav_body_def def = vehicle_in(world, 0, 8).body;
    nav_body body = nav_body_at(world, &def, vec(0.5, 0, 1.5));
    body = hold(world, &def, body, (nav_controls){1, 0, .forward = true}, 60);
    body = hold(world, &def, body, (nav_controls){-1, 0, .forward = true}, 1);
    assert_near(body.velocity.x, -0.02, SLACK);
    nav_world_destroy(world);
}

TEST(bad_limits_make_no_graph)
{
    nav_world *grid = grid_create_open(3, 3), *blocks = must(nav_world_create_blocks(NULL));
    const nav_graph_def bad[] = {vehicle_in(grid, -1, 0), vehicle_in(grid, 0, NAN),
                                 vehicle_in(grid, INFINITY, 0), vehicle_in(blocks, 90, 0)};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_null(nav_graph_create(&bad[i]));
    nav_world_destroy(grid);
    nav_world_destroy(blocks);
}

/* ---- Trips ---- */

static double distance_from(nav_path route, nav_vec3 feet)
{
    double least = level_distance(feet, route.moves[0].to.position);
    for (uint32_t i = 1; i < route.count; i++) {
        nav_vec3 from = route.moves[i - 1].to.position;
        nav_vec3 span = vec_level(from, route.moves[i].to.position), way = vec_unit(span);
        double along = clamp(vec_dot(vec_level(from, feet), way), 0, vec_length(span));
        least = lesser(least, level_distance(feet, vec_advance(from, way, along)));
    }
    return least;
}

static void assert_within_limits(const nav_body_def *def, const nav_body *before,
                                 const nav_body *after)
{
    double rate = def->tick_rate;
    if (def->acceleration > 0 && !after->bumped)
        assert_true(fabs(after->pace - before->pace) * rate * rate <= def->acceleration + SLACK);
    if (def->turn_rate > 0 && vec_length(before->heading) > 0)
        assert_true(vec_dot(before->heading, after->heading) >=
                    cos(def->turn_rate / rate * acos(-1) / 180) - SLACK);
}

/* Drives until the vehicle is at rest with a final status. Returns the ticks that this took. */
static int drive(level_trip *trip, bool may_touch)
{
    int ticks = 0;
    for (; !nav_status_is_final(trip->state.status) || trip->body.pace > 0; ticks++) {
        nav_body before = trip->body;
        assert_int_equal(nav_agent_set_body(trip->crowd, trip->agent, &trip->body), NAV_OK);
        assert_int_equal(nav_crowd_tick(trip->crowd), NAV_OK);
        nav_agent_read(trip->crowd, trip->agent, &trip->state);
        nav_body_step(trip->world, &trip->def, (nav_solid){0}, &trip->body, trip->state.controls);
        assert_within_limits(&trip->def, &before, &trip->body);
        assert_true(ticks < 20000 && (may_touch || !trip->body.bumped));
        nav_path route =
            nav_route_stage(nav_agent_route(trip->crowd, trip->agent), NAV_STAGE_WIDENED);
        if (trip->state.status == NAV_STATUS_MOVING)
            assert_true(distance_from(route, trip->body.position) <= 2 * WIDEST_SWING);
    }
    return ticks;
}

/* False if a plain body does not get there either. */
static bool assert_arrives_as_planned(nav_graph_def def, nav_vec3 from, nav_vec3 to, bool may_touch)
{
    nav_graph_def plain = def;
    plain.body.turn_rate = plain.body.acceleration = 0;
    level_trip walked = level_trip_begin(plain, from, to, 0.1);
    level_trip_play(&walked, 5000);
    level_trip_end(&walked);
    if (walked.state.status != NAV_STATUS_ARRIVED || walked.state.recoveries > 0)
        return false;

    level_trip trip = level_trip_begin(def, from, to, 0.1);
    trip.body.heading = vec(0, 0, 1);
    int ticks = drive(&trip, may_touch);
    assert_int_equal(trip.state.status, NAV_STATUS_ARRIVED);
    assert_int_equal(trip.state.recoveries, 0);
    assert_true(level_distance(trip.body.position, walked.body.position) <= 0.2 + SLACK);
    nav_path route = nav_route_stage(nav_agent_route(trip.crowd, trip.agent), NAV_STAGE_WIDENED);
    double at_top_speed = nav_path_length(route) / def.body.speed * def.body.tick_rate;
    assert_true(ticks <= at_top_speed + route.count + nav_path_handling_ticks(route, &def.body));
    level_trip_end(&trip);
    return true;
}

TEST(on_grids_it_keeps_to_its_route_and_touches_nothing)
{
    int arrivals = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        nav_random random = {seed};
        nav_world *world = grid_create_open(20, 14);
        for (int i = 0; i < 14; i++)
            grid_paint_any(world, &random, 3, i % 4 ? '@' : 'S');
        nav_graph_def def = any_vehicle(world, &random);
        def.body.radius = seed % 3 ? 0.3 : 0.5;
        nav_vec3 from = grid_any_centre(world, &random), to = grid_any_centre(world, &random);
        if (!nav_body_overlap(world, &def.body, from).kind)
            arrivals += assert_arrives_as_planned(def, from, to, false);
        nav_world_destroy(world);
    }
    assert_true(arrivals > 150);
}

TEST(on_surfaces_it_gets_wherever_a_plain_body_does)
{
    int arrivals = 0;
    for (uint64_t seed = 0; seed < 24; seed++) {
        nav_random random = {seed};
        nav_world *world = level_random(seed);
        const nav_bake *bake = nav_world_baked(world);
        for (int i = 0; i < 4 && bake->point_count > 0; i++) {
            nav_vec3 from = bake->points[nav_random_below(&random, bake->point_count)].position;
            nav_vec3 to = bake->points[nav_random_below(&random, bake->point_count)].position;
            arrivals += assert_arrives_as_planned(any_vehicle(world, &random), from, to, true);
        }
        nav_world_destroy(world);
    }
    assert_true(arrivals > 40);
}

enum { FLEET = 5 };

/* Each crosses a yard to the other side. Returns how many get there. */
static int cross_in_company(nav_world *world, nav_random *random, nav_traffic traffic)
{
    nav_crowd_def crowd_def = nav_crowd_defaults(world);
    crowd_def.traffic = traffic;
    nav_crowd *crowd = must(nav_crowd_create(&crowd_def));
    level_trip fleet[FLEET];
    nav_solid solids[FLEET];
    for (uint32_t i = 0; i < FLEET; i++) {
        nav_graph_def def = any_vehicle(world, random);
        def.body.tick_rate = 20;
        nav_vec3 from = vec(i % 2 ? 0.5 : 11.5, 0, 1.5 + 2 * i);
        nav_vec3 to = vec(12 - from.x, 0, 2.5 + 2 * ((i + 2) % FLEET));
        level_trip *each = &fleet[i];
        *each = (level_trip){.graph = must(nav_graph_create(&def)),
                             .def = def.body,
                             .body = nav_body_at(world, &def.body, from)};
        assert_int_equal(
            nav_solid_add(world, NAV_SOLID_BODY, nav_body_box(&def.body, from), i, &solids[i]),
            NAV_OK);
        nav_agent_def agent_def = nav_agent_defaults(each->graph);
        agent_def.solid = solids[i];
        agent_def.tag = i;
        nav_goal goal = nav_goal_defaults(NAV_GOAL_TO);
        goal.targets = &to;
        goal.target_count = 1;
        assert_int_equal(nav_agent_add(crowd, &agent_def, &each->body, &each->agent), NAV_OK);
        assert_int_equal(nav_agent_go(crowd, each->agent, &goal), NAV_OK);
    }
    for (int tick = 0; tick < 600; tick++) {
        for (level_trip *each = fleet; each < fleet + FLEET; each++)
            nav_agent_set_body(crowd, each->agent, &each->body);
        assert_int_equal(nav_crowd_tick(crowd), NAV_OK);
        for (level_trip *each = fleet; each < fleet + FLEET; each++) {
            nav_agent_read(crowd, each->agent, &each->state);
            nav_hit hit = nav_body_step(world, &each->def, solids[each - fleet], &each->body,
                                        each->state.controls);
            assert_int_not_equal(hit.kind, NAV_HIT_BODY);
        }
    }
    nav_crowd_destroy(crowd);
    int arrivals = 0;
    for (level_trip *each = fleet; each < fleet + FLEET; each++) {
        arrivals += each->state.status == NAV_STATUS_ARRIVED;
        nav_graph_destroy(each->graph);
    }
    return arrivals;
}

TEST(vehicles_never_touch_one_another)
{
    int arrivals = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        nav_world *world = grid_create_open(12, 12);
        arrivals += cross_in_company(world, &(nav_random){seed}, (nav_traffic)(seed % 2));
        nav_world_destroy(world);
    }
    assert_true(arrivals > 20 * FLEET);
}

/* The crowd counts on these. */
TEST(a_leg_from_rest_is_straight_exact_and_on_time)
{
    nav_world *world = grid_create_open(30, 30);
    for (uint64_t seed = 0; seed < 300; seed++) {
        nav_random random = {seed};
        nav_graph_def def = any_vehicle(world, &random);
        nav_graph *graph = must(nav_graph_create(&def));
        const mover *who = &graph->mover;
        nav_vec3 from = vec(15, 0, 15), way = vec_unit(vec(1, 0, nav_random_unit(&random)));
        double length = (seed % 2 ? 12 : 0.7) * nav_random_unit(&random);
        leg walk = {{from, NAV_MODE_GROUND},
                    {{vec_advance(from, way, length), NAV_MODE_GROUND}, .kind = NAV_MOVE_WALK}};
        nav_body body = motor_place(who, from);
        body.heading = vec_scale(way, -1);
        steering now = {&who->view, &who->body, &walk, &(leg_progress){0}, &body};
        int ticks = 0;
        leg_verdict verdict;
        for (; (verdict = leg_watch(&now)) < LEG_DONE; ticks++) {
            motor_step(&who->view, &who->body, &body, leg_steer(&now));
            nav_vec3 come = vec_level(from, body.position);
            assert_near(vec_dot(come, vec_across(way)), 0, CONTACT);
            assert_true(vec_length(come) <= length + CONTACT);
            nav_body halted = hold(world, &def.body, body, (nav_controls){0}, ticks % 16 ? 0 : 250);
            assert_true(nav_distance(body.position, halted.position) <=
                        motor_stopping_distance(who, 0) + CONTACT);
        }
        assert_int_equal(verdict, LEG_DONE);
        assert_true(ticks <= motor_ticks_from_rest(who, length));
        body = hold(world, &def.body, body, (nav_controls){0}, 3);
        assert_near(nav_distance(body.position, walk.move.to.position), 0, CONTACT);
        nav_graph_destroy(graph);
    }
    nav_world_destroy(world);
}

/* Its lowest speed near the middle of three waypoints, as a share of its top speed. */
static double share_kept_through(nav_graph_def def, nav_vec3 bend, nav_vec3 end)
{
    nav_vec3 start = vec(1, 0, bend.z);
    const nav_move moves[] = {{{start, NAV_MODE_GROUND}, .kind = NAV_MOVE_NONE},
                              {{bend, NAV_MODE_GROUND}, .kind = NAV_MOVE_SHORTCUT},
                              {{end, NAV_MODE_GROUND}, .kind = NAV_MOVE_SHORTCUT}};
    level_trip trip = level_trip_begin(def, start, end, 0);
    assert_int_equal(nav_agent_follow(trip.crowd, trip.agent, (nav_path){moves, 3}), NAV_OK);
    double least = INFINITY;
    for (int tick = 0; tick < 1000; tick++) {
        level_trip_play(&trip, 1);
        if (level_distance(trip.body.position, bend) < 1)
            least = lesser(least, trip.body.pace);
    }
    assert_int_equal(trip.state.status, NAV_STATUS_ARRIVED);
    level_trip_end(&trip);
    return least * def.body.tick_rate / def.body.speed;
}

TEST(it_keeps_its_speed_through_a_gentle_bend_only_if_it_could_still_stop)
{
    nav_world *world = grid_create_open(30, 12);
    nav_graph_def def = vehicle_in(world, 90, 2);
    nav_vec3 bend = vec(14, 0, 1.5);
    assert_true(share_kept_through(def, bend, vec(28, 0, 5)) > 0.9);
    assert_true(share_kept_through(def, bend, vec(14, 0, 11)) == 0);
    nav_world_paint(world, (nav_cell){17, 0, 0}, (nav_cell){20, 0, 1}, '@');
    double share = share_kept_through(def, bend, vec(28, 0, 8));
    assert_true(share > 0.2 && share < 0.83); /* at which it could just stop short of the wall */
    nav_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_gains_and_loses_speed_at_its_acceleration),
        cmocka_unit_test(it_turns_on_the_spot_or_on_a_circle),
        cmocka_unit_test(a_wall_takes_its_speed),
        cmocka_unit_test(bad_limits_make_no_graph),
        cmocka_unit_test(on_grids_it_keeps_to_its_route_and_touches_nothing),
        cmocka_unit_test(on_surfaces_it_gets_wherever_a_plain_body_does),
        cmocka_unit_test(vehicles_never_touch_one_another),
        cmocka_unit_test(a_leg_from_rest_is_straight_exact_and_on_time),
        cmocka_unit_test(it_keeps_its_speed_through_a_gentle_bend_only_if_it_could_still_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
