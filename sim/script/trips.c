/* Beginning trips, planning them, and telling how they stand. */
#include "sim/script/api.h"

#include <math.h>
#include <string.h>

#define DEEPEST_STEP 1.25 /* a body can jump back up it, so it is no drop */

enum { STEPS_PER_TRIP = 1000, STEPS_PER_WORK = 10 };

/* ---- Goals. One is the first argument: a table with the keys of a scenario's goal. ---- */

/* They are left on the stack. */
static scenario_points check_targets(lua_State *lua, int list)
{
    size_t count = lua_rawlen(lua, list);
    sandbox_spend(lua, STEPS_PER_WORK * (double)count);
    scenario_points targets = {.items = lua_newuserdatauv(lua, count * sizeof(nav_vec3), 0)};
    for (; targets.count < count; lua_pop(lua, 1)) {
        lua_rawgeti(lua, list, (lua_Integer)targets.count + 1);
        targets.items[targets.count++] = check_position_at(lua, lua_gettop(lua));
    }
    return targets;
}

static scenario_goal check_destination(lua_State *lua)
{
    scenario_goal goal;
    if (lua_getfield(lua, 1, "to_nearest") != LUA_TNIL) {
        goal = scenario_goal_defaults(SCENARIO_GOAL_TO_NEAREST);
        goal.targets = check_targets(lua, lua_gettop(lua));
    } else if (lua_getfield(lua, 1, "to_entity") != LUA_TNIL) {
        goal = scenario_goal_defaults(SCENARIO_GOAL_TO_ENTITY);
        goal.quarry = check_actor_id(lua, lua_gettop(lua));
    } else {
        goal = scenario_goal_defaults(SCENARIO_GOAL_TO);
        lua_getfield(lua, 1, "to");
        goal.to = check_position_at(lua, lua_gettop(lua));
    }
    return goal;
}

static scenario_goal check_goal(lua_State *lua)
{
    scenario_goal goal = check_destination(lua);
    goal.distance = field_number(lua, 1, "distance", goal.distance);
    goal.partial = field_flag(lua, 1, "partial", goal.partial);
    goal.require_los = field_flag(lua, 1, "require_los", goal.require_los);
    goal.duration = field_number(lua, 1, "timeout", goal.duration);
    goal.repath_interval = field_number(lua, 1, "repath_interval", goal.repath_interval);
    if (goal.kind == SCENARIO_GOAL_TO_NEAREST) {
        goal.max_time_ms = fmax(field_number(lua, 1, "max_time_ms", goal.max_time_ms), 1e-3);
        goal.validate_path = field_flag(lua, 1, "validate_path", goal.validate_path);
        goal.validate_max_nodes =
            (int32_t)fmax(field_number(lua, 1, "validate_max_nodes", goal.validate_max_nodes), 1);
    }
    goal.max_drop = field_flag(lua, 1, "allow_drops", true) ? 0 : DEEPEST_STEP;
    return goal;
}

/* ---- Trips ---- */

static int core_go(lua_State *lua)
{
    script_goal wish = {check_goal(lua),
                        .reports_target = field_flag(lua, 1, "reports_target", false)};
    sandbox_spend(lua, STEPS_PER_TRIP);
    host_of(lua)->go(host_of(lua)->user, &wish);
    return 0;
}

/* (the name of a final status) */
static int core_stop(lua_State *lua)
{
    const char *name = luaL_checkstring(lua, 1);
    for (nav_status status = NAV_STATUS_UNREACHABLE; status < NAV_STATUS_COUNT; status++)
        if (strcmp(name, nav_status_name(status)) == 0)
            host_of(lua)->stop(host_of(lua)->user, status);
    return 0;
}

/* () -> the status of the latest trip, and whether it is under way */
static int core_status(lua_State *lua)
{
    nav_status status = host_of(lua)->trip->status;
    lua_pushstring(lua, nav_status_name(status));
    lua_pushboolean(lua, status != NAV_STATUS_IDLE && !nav_status_is_final(status));
    return 2;
}

static void push_trip(lua_State *lua, const script_trip *trip)
{
    sandbox_spend(lua, STEPS_PER_TABLE);
    lua_newtable(lua);
    set_string(lua, "status", nav_status_name(trip->status));
    set_flag(lua, "has_set_off", trip->has_set_off);
    set_position(lua, "standing", trip->standing);
    if (trip->target >= 0)
        set_integer(lua, "index", trip->target + 1);
}

static int core_trip(lua_State *lua)
{
    push_trip(lua, host_of(lua)->trip);
    return 1;
}

/* (a `to_nearest` goal) -> the trip that it would be, with its `path`, `length` and `work` */
static int core_plan(lua_State *lua)
{
    const script_host *host = host_of(lua);
    scenario_goal goal = check_goal(lua);
    sandbox_spend(lua, 10 * STEPS_PER_TRIP);
    script_plan plan =
        host->plan(host->user, &goal, (uint64_t)sandbox_of(lua)->steps / STEPS_PER_WORK + 1);
    sandbox_spend(lua, STEPS_PER_WORK * (double)(plan.work + plan.path.count));
    push_trip(lua, &plan.trip);
    set_integer(lua, "work", (lua_Integer)plan.work);
    set_number(lua, "milliseconds", (double)plan.work / NAV_WORK_PER_MILLISECOND);
    set_number(lua, "length", nav_path_length(plan.path));
    set_number(lua, "cost", (double)nav_path_cost(plan.path) / NAV_COST_PER_TICK);
    lua_createtable(lua, (int)plan.path.count, 0);
    for (uint32_t i = 0; i < plan.path.count; i++) {
        push_position(lua, plan.path.moves[i].to.position);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_setfield(lua, -2, "path");
    return 1;
}

/* (nodes) -> the `max_time_ms` that stands for them */
static int core_time_for_nodes(lua_State *lua)
{
    lua_pushnumber(lua, luaL_checknumber(lua, 1) / NAV_WORK_PER_MILLISECOND);
    return 1;
}

/* (an index from 1, or nil) */
static int core_report_target(lua_State *lua)
{
    host_of(lua)->report_target(host_of(lua)->user, (int32_t)luaL_optinteger(lua, 1, 0) - 1);
    return 0;
}

/* (cell, whether it is to be avoided) */
static int core_avoid(lua_State *lua)
{
    sandbox_spend(lua, STEPS_PER_TRIP);
    host_of(lua)->avoid(host_of(lua)->user, check_cell(lua), lua_toboolean(lua, 2));
    return 0;
}

static int core_has_outside_pathfinder(lua_State *lua)
{
    return give_flag(lua, scenario_model_is_external(host_of(lua)->agent->model));
}

static int core_teleport(lua_State *lua)
{
    sandbox_spend(lua, STEPS_PER_TRIP);
    host_of(lua)->teleport(host_of(lua)->user, check_position_at(lua, 1));
    return 0;
}

const luaL_Reg core_trips[] = {{"go", core_go},
                               {"stop", core_stop},
                               {"status", core_status},
                               {"trip", core_trip},
                               {"plan", core_plan},
                               {"time_for_nodes", core_time_for_nodes},
                               {"report_target", core_report_target},
                               {"avoid", core_avoid},
                               {"has_outside_pathfinder", core_has_outside_pathfinder},
                               {"teleport", core_teleport},
                               {0}};
