#include "tests/support/levels.h"

#include "replay/base/memory.h"
#include "tests/support/check.h"

#include <stdio.h>

nav_surfaces_def level_def(const nav_collider *colliders, size_t count)
{
    nav_surfaces_def def = nav_surfaces_defaults();
    def.colliders = colliders;
    def.collider_count = (uint32_t)count;
    return def;
}

nav_world *level_create(nav_surfaces_def def)
{
    nav_world *world = nav_world_create_surfaces(&def);
    assert_non_null(world);
    assert_int_equal(nav_world_bake(world), NAV_OK);
    return world;
}

typedef struct {
    nav_random random;
    bool round;
} dice;

static double roll(dice *self, double low, double high)
{
    double value = low + (high - low) * nav_random_unit(&self->random);
    return self->round ? ceil(value * 10) / 10 : value;
}

static nav_vec3 roll_near(dice *self, nav_vec3 base, double level, double rise)
{
    base.x += roll(self, 0, level);
    base.y += roll(self, 0, rise);
    base.z += roll(self, 0, level);
    return base;
}

nav_world *level_random(uint64_t seed)
{
    dice self = {{seed}, seed % 2 == 0};
    nav_collider colliders[12] = {SLAB(0, -1, 0, 6, 0, 6)};
    for (size_t i = 1; i < COUNT_OF(colliders); i++) {
        nav_vec3 min = roll_near(&self, (nav_vec3){0, -0.4, 0}, 6, 1.1);
        nav_vec3 max = roll_near(&self, min, 2.5, 0.9);
        double rise = (max.y - min.y) * ((int)(i % 3) - 1);
        colliders[i] = (nav_collider){{min, max}, rise, (nav_slope_axis)(i % 2), .layer = 1};
    }
    nav_triangle triangles[8];
    for (size_t i = 0; i < COUNT_OF(triangles); i++) {
        nav_vec3 base = roll_near(&self, (nav_vec3){-1, -0.3, -1}, 6, 0.3);
        triangles[i] = (nav_triangle){.layer = 1, .obstacle = i == 0};
        for (int corner = 0; corner < 3; corner++)
            triangles[i].corners[corner] = roll_near(&self, base, 3, 1.2);
    }
    nav_surfaces_def def = level_def(colliders, COUNT_OF(colliders));
    def.triangles = triangles;
    def.triangle_count = COUNT_OF(triangles);
    def.profile.spacing = roll(&self, 0.3, 0.6);
    def.profile.radius = roll(&self, 0.05, 0.4);
    def.profile.height = roll(&self, 0.2, 1);
    def.profile.step_height = roll(&self, 0.05, 0.5);
    return level_create(def);
}

level_trip level_trip_begin(nav_graph_def def, nav_vec3 from, nav_vec3 to, double distance)
{
    nav_crowd_def crowd_def = nav_crowd_defaults(def.world);
    crowd_def.search_slots = 1;
    level_trip trip = {def.world, must(nav_graph_create(&def)), must(nav_crowd_create(&crowd_def)),
                       def.body, .body = nav_body_at(def.world, &def.body, from)};
    nav_agent_def agent_def = nav_agent_defaults(trip.graph);
    assert_int_equal(nav_agent_add(trip.crowd, &agent_def, &trip.body, &trip.agent), NAV_OK);
    nav_goal goal = nav_goal_defaults(NAV_GOAL_TO);
    goal.targets = &to;
    goal.target_count = 1;
    goal.distance = distance;
    assert_int_equal(nav_agent_go(trip.crowd, trip.agent, &goal), NAV_OK);
    return trip;
}

static void note_activities(level_trip *trip)
{
    uint32_t count;
    const nav_activity_event *events = nav_crowd_activities(trip->crowd, &count);
    for (uint32_t i = 0; i < count; i++) {
        size_t used = strlen(trip->activities);
        snprintf(trip->activities + used, sizeof trip->activities - used, "%s ",
                 nav_activity_name(events[i].activity));
    }
}

void level_trip_play(level_trip *trip, int ticks)
{
    for (; ticks > 0 && !nav_status_is_final(trip->state.status); ticks--) {
        assert_int_equal(nav_agent_set_body(trip->crowd, trip->agent, &trip->body), NAV_OK);
        assert_int_equal(nav_crowd_tick(trip->crowd), NAV_OK);
        note_activities(trip);
        nav_agent_read(trip->crowd, trip->agent, &trip->state);
        nav_body_step(trip->world, &trip->def, (nav_solid){0}, &trip->body, trip->state.controls);
        assert_int_equal(nav_body_overlap(trip->world, &trip->def, trip->body.position).kind,
                         NAV_HIT_NOTHING);
    }
}

void level_trip_end(level_trip *trip)
{
    nav_crowd_destroy(trip->crowd);
    nav_graph_destroy(trip->graph);
}
