/* Agents in surface worlds. */
#include "replay/base/memory.h"
#include "tests/support/check.h"
#include "tests/support/levels.h"

#define FLOOR SLAB(0, -1, 0, 8, 0, 6)

static level_trip walk(nav_graph_def def, nav_vec3 from, nav_vec3 to)
{
    level_trip trip = level_trip_begin(def, from, to, 0);
    level_trip_play(&trip, 5000);
    level_trip_end(&trip);
    return trip;
}

TEST(a_goal_snaps_within_one_spacing_and_one_step)
{
    nav_world *world = LEVEL(FLOOR);
    nav_graph_def def = nav_graph_defaults(world);
    nav_vec3 from = {0.2, 0, 0.2};
    level_trip trip = walk(def, from, (nav_vec3){7.8, 0.4, 3.2});
    assert_int_equal(trip.state.status, NAV_STATUS_ARRIVED);
    assert_near(nav_distance(trip.body.position, (nav_vec3){7.5, 0, 3}), 0, 1e-6);
    assert_int_equal(walk(def, from, (nav_vec3){7.8, 0, 3.25}).state.status,
                     NAV_STATUS_UNREACHABLE);
    assert_int_equal(walk(def, from, (nav_vec3){4, 0.7, 3}).state.status, NAV_STATUS_UNREACHABLE);
    nav_world_destroy(world);
}

TEST(ends_snap_to_their_own_side_of_a_thin_wall)
{
    nav_world *world = LEVEL(FLOOR, SLAB(4.19, 0, 0, 4.2, 2, 6));
    level_trip trip = walk(nav_graph_defaults(world), (nav_vec3){7, 0, 3}, (nav_vec3){4.22, 0, 3});
    assert_int_equal(trip.state.status, NAV_STATUS_ARRIVED);
    assert_near(trip.body.position.x, 4.5, 1e-6);
    nav_world_destroy(world);
}

TEST(activities_follow_links)
{
    nav_world *world =
        LEVEL(SLAB(0, -1, 0, 2, 0, 2), SLAB(4, -1, 0, 9, 0, 2), SLAB(7, 0, 0, 9, 2, 2));
    nav_link links[] = {nav_link_defaults(NAV_LINK_JUMP), nav_link_defaults(NAV_LINK_CLIMB)};
    links[0].from = (nav_vec3){1.5, 0, 1};
    links[0].to = (nav_vec3){4.5, 0, 1};
    links[1].from = (nav_vec3){6.5, 0, 1};
    links[1].to = (nav_vec3){7.5, 2, 1};
    for (size_t i = 0; i < COUNT_OF(links); i++)
        assert_int_equal(nav_world_add_link(world, &links[i]), NAV_OK);
    level_trip trip = level_trip_begin(nav_graph_defaults(world), (nav_vec3){0.5, 0, 1},
                                       (nav_vec3){8.5, 2, 1}, 0);
    level_trip_play(&trip, 500);
    assert_int_equal(trip.state.status, NAV_STATUS_ARRIVED);
    assert_string_equal(trip.activities, "moving jumping moving climbing moving idle ");
    level_trip_end(&trip);
    nav_world_destroy(world);
}

TEST(a_walking_agent_keeps_its_handle_and_goal_on_a_new_graph)
{
    nav_world *world = LEVEL(FLOOR);
    level_trip trip =
        level_trip_begin(nav_graph_defaults(world), (nav_vec3){1, 0, 1}, (nav_vec3){7, 0, 1}, 0);
    level_trip_play(&trip, 13);

    nav_surfaces_def walled = LEVEL_DEF(FLOOR, SLAB(4, 0, 0, 4.5, 2, 5));
    walled.profile.spacing = 0.25;
    assert_int_equal(nav_world_set_surfaces(world, &walled), NAV_OK);
    nav_graph_def def = nav_graph_defaults(world);
    nav_graph *graph = must(nav_graph_create(&def));
    assert_int_equal(nav_crowd_replace_graph(trip.crowd, trip.graph, graph), NAV_OK);
    nav_graph_destroy(trip.graph);
    trip.graph = graph;

    level_trip_play(&trip, 500);
    assert_int_equal(trip.state.status, NAV_STATUS_ARRIVED);
    assert_true(trip.state.repaths == 1 && trip.state.recoveries == 0);
    assert_near(trip.body.position.x, 7, 1e-6);
    level_trip_end(&trip);
    nav_world_destroy(world);
}

TEST(a_reset_makes_every_handle_stale)
{
    nav_world *world = LEVEL(FLOOR);
    nav_box box = {{3, 0, 3}, {4, 1, 4}};
    nav_solid solid;
    assert_int_equal(nav_solid_add(world, NAV_SOLID_OBSTACLE, box, 0, &solid), NAV_OK);
    level_trip trip =
        level_trip_begin(nav_graph_defaults(world), (nav_vec3){1, 0, 1}, (nav_vec3){7, 0, 1}, 0);
    level_trip_play(&trip, 5);
    nav_crowd_reset(trip.crowd);
    assert_int_equal(nav_world_overlap(world, box).kind, NAV_HIT_NOTHING);
    assert_int_equal(nav_solid_move(world, solid, box), NAV_ERROR_STALE);

    nav_agent_def def = nav_agent_defaults(trip.graph);
    nav_agent next;
    assert_int_equal(nav_agent_add(trip.crowd, &def, &trip.body, &next), NAV_OK);
    assert_int_equal(next.index, trip.agent.index);
    assert_int_equal(nav_agent_read(trip.crowd, trip.agent, &trip.state), NAV_ERROR_STALE);
    level_trip_end(&trip);
    nav_world_destroy(world);
}

TEST(every_promised_trip_arrives_without_a_recovery)
{
    int arrived = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        nav_world *world = level_random(seed);
        const nav_bake *bake = nav_world_baked(world);
        nav_random random = {seed};
        for (int i = 0; i < 6 && bake->point_count; i++) {
            nav_graph_def def = nav_graph_defaults(world);
            def.body.speed = 1 + nav_random_below(&random, 20);
            def.body.radius *= i % 3 ? 1 : 0.5;
            const nav_bake_point *from =
                &bake->points[nav_random_below(&random, bake->point_count)];
            const nav_bake_point *to = &bake->points[nav_random_below(&random, bake->point_count)];
            level_trip trip = walk(def, from->position, to->position);
            bool joined = from->island == to->island;
            arrived += trip.state.status == NAV_STATUS_ARRIVED;
            if (trip.state.recoveries ||
                (i % 3 &&
                 trip.state.status != (joined ? NAV_STATUS_ARRIVED : NAV_STATUS_UNREACHABLE)))
                fail_msg("seed %d, trip %d: %s", (int)seed, i, nav_status_name(trip.state.status));
        }
        nav_world_destroy(world);
    }
    assert_true(arrived > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_goal_snaps_within_one_spacing_and_one_step),
        cmocka_unit_test(ends_snap_to_their_own_side_of_a_thin_wall),
        cmocka_unit_test(activities_follow_links),
        cmocka_unit_test(a_walking_agent_keeps_its_handle_and_goal_on_a_new_graph),
        cmocka_unit_test(a_reset_makes_every_handle_stale),
        cmocka_unit_test(every_promised_trip_arrives_without_a_recovery),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
