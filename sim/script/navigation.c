/* hexis.navigate, and the functions of hexis.mining and hexis.combat that plan or walk. */
#include "sim/script/api.h"

#include <math.h>

enum {
    STEPS_PER_TRIP = 1000,
    STEPS_PER_WORK = 10,
    /* Hexis has had timeouts in both units. One below this is taken as seconds. */
    LEAST_MILLISECONDS = 1000
};

static bool is_under_way(lua_State *lua)
{
    nav_status status = host_of(lua)->trip->status;
    return status != NAV_STATUS_IDLE && !nav_status_is_final(status);
}

static bool is_still_planning(lua_State *lua)
{
    return is_under_way(lua) && !host_of(lua)->trip->has_set_off;
}

static void go(lua_State *lua, const scenario_goal *goal)
{
    sandbox_spend(lua, STEPS_PER_TRIP);
    host_of(lua)->go(host_of(lua)->user, goal);
}

static int give_outcome(lua_State *lua, bool success)
{
    return success ? give_flag(lua, true)
                   : give_failure(lua, nav_status_name(host_of(lua)->trip->status));
}

static double option_timeout(lua_State *lua, int index, double usual)
{
    double timeout = option_number(lua, index, "timeout", -1);
    return timeout < 0 ? usual : timeout < LEAST_MILLISECONDS ? timeout : timeout / 1000;
}

static void stop_if_late(lua_State *lua)
{
    if (deadline_has_come(lua))
        host_of(lua)->stop(host_of(lua)->user, NAV_STATUS_TIMEOUT);
}

/* ---- To a position. Its options are in it, or in a second table. ---- */

static scenario_goal check_destination(lua_State *lua)
{
    scenario_goal goal = scenario_goal_defaults(SCENARIO_GOAL_TO);
    lua_settop(lua, 2);
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "a table of options");
    goal.to = check_position_at(lua, 1);
    for (int options = 1; options <= 2; options++) {
        goal.distance = option_number(lua, options, "distance", goal.distance);
        goal.partial = option_flag(lua, options, "partial", goal.partial);
    }
    return goal;
}

CONTINUATION(await_arrival)
{
    stop_if_late(lua);
    if (is_under_way(lua))
        return next_tick(lua, await_arrival);
    return give_outcome(lua, host_of(lua)->trip->status == NAV_STATUS_ARRIVED);
}

static int navigate_to(lua_State *lua)
{
    scenario_goal goal = check_destination(lua);
    set_deadline(lua, option_timeout(lua, 2, option_timeout(lua, 1, INFINITY)));
    go(lua, &goal);
    return next_tick(lua, await_arrival);
}

CONTINUATION(await_route)
{
    return is_still_planning(lua) ? next_tick(lua, await_route)
                                  : give_outcome(lua, host_of(lua)->trip->has_set_off);
}

static int navigate_start_async(lua_State *lua)
{
    scenario_goal goal = check_destination(lua);
    go(lua, &goal);
    return next_tick(lua, await_route);
}

static int navigate_stop(lua_State *lua)
{
    host_of(lua)->stop(host_of(lua)->user, NAV_STATUS_STOPPED);
    return 0;
}

static int navigate_is_navigating(lua_State *lua)
{
    return give_flag(lua, is_under_way(lua));
}

static int navigate_arrived(lua_State *lua)
{
    return give_flag(lua, host_of(lua)->trip->status == NAV_STATUS_ARRIVED);
}

/* ---- To the nearest. The stack holds the options, and then the list to choose from. ---- */

enum { OPTIONS = 1, CHOICES };

/* The goal's targets are left on the stack. */
static scenario_goal choice_among_list(lua_State *lua)
{
    scenario_goal goal = scenario_goal_defaults(SCENARIO_GOAL_TO_NEAREST);
    size_t count = lua_rawlen(lua, CHOICES);
    sandbox_spend(lua, STEPS_PER_WORK * (double)count);
    goal.targets.items = lua_newuserdatauv(lua, count * sizeof(nav_vec3), 0);
    for (; goal.targets.count < count; lua_pop(lua, 1)) {
        lua_rawgeti(lua, CHOICES, (lua_Integer)goal.targets.count + 1);
        goal.targets.items[goal.targets.count++] = check_position_at(lua, lua_gettop(lua));
    }
    goal.max_time_ms = fmax(option_number(lua, OPTIONS, "max_time_ms", goal.max_time_ms), 1e-3);
    goal.validate_path = option_flag(lua, OPTIONS, "validate_path", goal.validate_path);
    goal.validate_max_nodes = (int32_t)fmax(
        option_number(lua, OPTIONS, "validate_max_nodes", goal.validate_max_nodes), 1);
    return goal;
}

static scenario_goal check_choice(lua_State *lua)
{
    luaL_checktype(lua, OPTIONS, LUA_TTABLE);
    lua_settop(lua, OPTIONS);
    if (lua_getfield(lua, OPTIONS, "targets") != LUA_TTABLE)
        luaL_error(lua, "the option \"targets\" must be a list of positions");
    scenario_goal goal = choice_among_list(lua);
    goal.distance = option_number(lua, OPTIONS, "distance", goal.distance);
    goal.require_los = option_flag(lua, OPTIONS, "require_los", goal.require_los);
    return goal;
}

static bool has_chosen(const script_trip *trip)
{
    return trip->target >= 0 && trip->has_set_off;
}

/* `trip` is NULL if there was nothing to choose from. */
static int give_choice(lua_State *lua, const script_trip *trip)
{
    lua_newtable(lua);
    set_flag(lua, "success", trip && has_chosen(trip));
    if (!trip || !has_chosen(trip)) {
        set_string(lua, "failure_reason", trip ? nav_status_name(trip->status) : "not_found");
        return 1;
    }
    set_integer(lua, "index", trip->target + 1);
    if (lua_rawgeti(lua, CHOICES, trip->target + 1) == LUA_TSTRING) {
        push_position(lua, check_position_at(lua, lua_gettop(lua)));
        lua_insert(lua, -2);
        lua_setfield(lua, -2, "name");
    }
    lua_setfield(lua, -2, "target");
    push_position(lua, trip->standing);
    lua_setfield(lua, -2, "standing_pos");
    return 1;
}

CONTINUATION(await_choice)
{
    return is_still_planning(lua) ? next_tick(lua, await_choice)
                                  : give_choice(lua, host_of(lua)->trip);
}

static int navigate_to_nearest(lua_State *lua)
{
    scenario_goal goal = check_choice(lua);
    if (goal.targets.count == 0)
        return give_choice(lua, NULL);
    go(lua, &goal);
    return next_tick(lua, await_choice);
}

/* As any plan does, it waits until the body has something to stand on. */
CONTINUATION(choose_when_supported)
{
    const script_host *host = host_of(lua);
    if (!nav_body_supported(host->body) && !script_of(lua)->out_of_time)
        return next_tick(lua, choose_when_supported);
    scenario_goal goal = check_choice(lua);
    if (goal.targets.count == 0)
        return give_choice(lua, NULL);
    sandbox_spend(lua, 10 * STEPS_PER_TRIP);
    uint64_t work = (uint64_t)sandbox_of(lua)->steps / STEPS_PER_WORK + 1;
    script_trip trip = host->choose(host->user, &goal, &work);
    sandbox_spend(lua, STEPS_PER_WORK * (double)work);
    return give_choice(lua, &trip);
}

static int mining_find_nearest_reachable(lua_State *lua)
{
    return choose_when_supported(lua, LUA_OK, 0);
}

/* ---- After an entity ---- */

static scenario_goal check_pursuit(lua_State *lua)
{
    scenario_goal goal = scenario_goal_defaults(SCENARIO_GOAL_TO_ENTITY);
    goal.distance = option_number(lua, OPTIONS, "attack_range", goal.distance);
    goal.require_los = option_flag(lua, OPTIONS, "require_los", goal.require_los);
    goal.duration = option_timeout(lua, OPTIONS, goal.duration);
    goal.repath_interval = option_number(lua, OPTIONS, "repath_interval", goal.repath_interval);
    return goal;
}

/* After the entity on top of the stack. False if it has left the world: the trip ends lost. */
static bool pursue(lua_State *lua, scenario_goal goal)
{
    bool is_there = check_actor(lua, lua_gettop(lua), &goal.quarry);
    go(lua, &goal);
    if (!is_there)
        host_of(lua)->stop(host_of(lua)->user, NAV_STATUS_LOST);
    return is_there;
}

static int navigate_to_entity(lua_State *lua)
{
    luaL_checktype(lua, OPTIONS, LUA_TTABLE);
    scenario_goal goal = check_pursuit(lua);
    lua_getfield(lua, OPTIONS, "entity");
    return give_outcome(lua, pursue(lua, goal));
}

static int navigate_is_pursuing(lua_State *lua)
{
    return give_flag(lua, is_under_way(lua) && host_of(lua)->trip->kind == SCENARIO_GOAL_TO_ENTITY);
}

CONTINUATION(await_catch)
{
    if (is_under_way(lua))
        return next_tick(lua, await_catch);
    if (host_of(lua)->trip->status != NAV_STATUS_ARRIVED)
        return give_outcome(lua, false);
    lua_pushboolean(lua, true);
    push_actor_again(lua, lua_gettop(lua) - 1);
    return 2;
}

CONTINUATION(await_quarry)
{
    const script_trip *trip = host_of(lua)->trip;
    stop_if_late(lua);
    if (is_still_planning(lua))
        return next_tick(lua, await_quarry);
    if (!has_chosen(trip))
        return give_outcome(lua, false);
    scenario_goal goal = check_pursuit(lua);
    lua_rawgeti(lua, CHOICES, trip->target + 1);
    pursue(lua, goal);
    return next_tick(lua, await_catch);
}

CONTINUATION(give_no_quarry)
{
    return give_failure(lua, "not_found");
}

/* hunt{type = "zombie", ...} or hunt("zombie", {...}). It always lets time pass, so that a loop of
 * hunts can wait for a quarry. */
static int combat_hunt(lua_State *lua)
{
    lua_settop(lua, 2);
    int options = lua_istable(lua, 2) ? 2 : 1;
    double radius = option_number(lua, options, "radius", INFINITY);
    push_entities(lua, 1, option_number(lua, options, "hunt_radius", radius));
    lua_copy(lua, options, OPTIONS);
    lua_replace(lua, CHOICES);
    lua_settop(lua, CHOICES);

    scenario_goal pursuit = check_pursuit(lua);
    scenario_goal choice = choice_among_list(lua);
    if (choice.targets.count == 0)
        return next_tick(lua, give_no_quarry);
    choice.distance = pursuit.distance;
    choice.require_los = pursuit.require_los;
    set_deadline(lua, pursuit.duration);
    go(lua, &choice);
    return next_tick(lua, await_quarry);
}

void api_add_navigation(lua_State *lua)
{
    static const luaL_Reg navigate[] = {{"to", navigate_to},
                                        {"start_async", navigate_start_async},
                                        {"stop", navigate_stop},
                                        {"is_navigating", navigate_is_navigating},
                                        {"arrived", navigate_arrived},
                                        {"to_nearest", navigate_to_nearest},
                                        {"to_entity", navigate_to_entity},
                                        {"is_pursuing", navigate_is_pursuing},
                                        {0}};
    api_add(lua, "navigate", navigate);
    api_add(lua, "mining",
            (const luaL_Reg[]){{"find_nearest_reachable", mining_find_nearest_reachable}, {0}});
    api_add(lua, "combat", (const luaL_Reg[]){{"hunt", combat_hunt}, {0}});
}
