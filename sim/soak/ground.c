#include "sim/soak/ground.h"

#include "replay/base/map.h"
#include "replay/base/vector.h"
#include "sim/run/label.h"
#include "sim/run/subgraph.h"

#include <stdlib.h>

#define PAST_A_DOOR 2.0

enum { DOOR_WORK = 256 };

/* Frees the stances. */
static scenario_points starts_among(const traveller *who, stance_list stances)
{
    scenario_points places = {0};
    for (size_t i = 0; i < stances.count; i++)
        if (traveller_may_start_at(who, stances.items[i].position))
            *LIST_ADD(&places) = stances.items[i].position;
    free(stances.items);
    return places;
}

scenario_points ground_everywhere(const traveller *who)
{
    stance_list all = {0};
    list_stances(who->graph, box_of_all_stances(who->sim->world), &all);
    return starts_among(who, all);
}

typedef struct {
    traveller who;
    stance_list reached;
    index_by_point *indices; /* in that */
} flood;

static bool has_reached(flood *self, nav_vec3 place)
{
    return hmgeti(self->indices, point_key(place)) >= 0;
}

static void spread_from(flood *self, nav_vec3 place)
{
    traveller_search(&self->who, search_between(NAV_ALGORITHM_DIJKSTRA, place, NULL), 0);
    stance_list explored = {0};
    list_explored(self->who.sim->search, &explored);
    for (size_t i = 0; i < explored.count; i++) {
        if (has_reached(self, explored.items[i].position))
            continue;
        hmput(self->indices, point_key(explored.items[i].position), self->reached.count);
        *LIST_ADD(&self->reached) = explored.items[i];
    }
    free(explored.items);
}

static bool is_by_a_door(const traveller *who, nav_vec3 place)
{
    enum { SIDE = 3, LEVELS = 4 };
    nav_world *world = who->sim->world;
    const nav_rules *rules = nav_world_rules(world);
    nav_cell feet = nav_cell_at(place);
    for (int i = 0; rules && i < SIDE * SIDE * LEVELS; i++) {
        nav_block_id block = nav_world_block_at(world, (nav_cell){feet.x + i % SIDE - 1,
                                                                  feet.y + i / (SIDE * SIDE) - 1,
                                                                  feet.z + i / SIDE % SIDE - 1});
        if (block != NAV_AIR &&
            rules->least_ticks(rules->user, world, &who->body, NAV_ACTION_USE, block) != NAV_NEVER)
            return true;
    }
    return false;
}

/* A search opens doors only on its way to a target, so each place beyond one is asked for. */
static void spread_past_door(flood *self, nav_vec3 place)
{
    stance_list near = {0};
    list_stances(self->who.graph, box_grown((nav_box){place, place}, PAST_A_DOOR), &near);
    for (size_t i = 0; i < near.count; i++) {
        nav_vec3 beyond = near.items[i].position;
        nav_search_def def = search_between(NAV_ALGORITHM_ASTAR, place, &beyond);
        def.distance = 0.01;
        if (!has_reached(self, beyond) &&
            traveller_search(&self->who, def, DOOR_WORK).status == NAV_SEARCH_FOUND)
            spread_from(self, beyond);
    }
    free(near.items);
}

bool ground_reached(const traveller *who, nav_vec3 origin, scenario_points *places, problem *why)
{
    flood spread = {.who = *who};
    spread.who.no_actions = false;
    overlay placed = traveller_place_obstacles(who);
    nav_stance first;
    bool stands = nav_graph_locate(who->graph, origin, &first);
    if (stands)
        spread_from(&spread, first.position);
    for (size_t i = 0; i < spread.reached.count; i++)
        if (is_by_a_door(who, spread.reached.items[i].position))
            spread_past_door(&spread, spread.reached.items[i].position);
    *places = starts_among(who, spread.reached);
    hmfree(spread.indices);
    overlay_remove(&placed);

    label at = word_point(who->sim->world, origin);
    if (!stands)
        return FAIL(why, "there is nowhere to stand at %s", at.text);
    return places->count > 1 || FAIL(why, "this body can go nowhere from %s", at.text);
}
