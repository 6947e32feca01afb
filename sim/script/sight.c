/* What a script's body sees and reaches: from where it is, and from where it could stand. */
#include "replay/base/vector.h"
#include "sim/script/api.h"

#define REACH 4.5 /* off blocks, and from a vantage: from the eye to a block's centre */

enum { STEPS_PER_RULE = 100, STEPS_PER_CELL = 4 };

static nav_vec3 middle_of(nav_cell cell)
{
    return box_centre(box_of_cells(cell, cell));
}

/* ---- Sight ---- */

/* (from, to) -> nil if the line is clear, or else the point at which it is stopped */
static int core_ray(lua_State *lua)
{
    const script_host *host = host_of(lua);
    nav_vec3 from = check_position_at(lua, 1), to = check_position_at(lua, 2);
    sandbox_spend(lua, STEPS_PER_SHAPE_QUERY + STEPS_PER_CELL * nav_distance(from, to));
    nav_hit hit = nav_body_sight(host->world, host->body_def, from, to);
    if (hit.kind == NAV_HIT_NOTHING)
        return give_string(lua, NULL);
    push_position(lua, vec3_add(from, vec3_scale(vec3_subtract(to, from), hit.fraction)));
    return 1;
}

/* The centre of a cell, and then those of its faces. */
static const nav_vec3 aims[] = {{0, 0, 0},     {0.49, 0, 0}, {-0.49, 0, 0}, {0, 0.49, 0},
                                {0, -0.49, 0}, {0, 0, 0.49}, {0, 0, -0.49}};

static bool sees_aim(lua_State *lua, nav_vec3 eye, nav_cell cell, size_t number)
{
    nav_vec3 aim = vec3_add(middle_of(cell), aims[number]);
    sandbox_spend(lua, STEPS_PER_SHAPE_QUERY + STEPS_PER_CELL * nav_distance(eye, aim));
    nav_hit hit = nav_world_sight(host_of(lua)->world, eye, aim);
    nav_vec3 met = vec3_add(eye, vec3_scale(vec3_subtract(aim, eye), hit.fraction));
    return hit.kind == NAV_HIT_NOTHING || box_holds(box_grown(box_of_cells(cell, cell), 1e-3), met);
}

static bool sees_cell(lua_State *lua, nav_vec3 eye, nav_cell cell)
{
    for (size_t i = 0; i < COUNT_OF(aims); i++)
        if (sees_aim(lua, eye, cell, i))
            return true;
    return false;
}

/* The body as it is, or at rest at the position that the argument gives. */
static nav_body opt_body(lua_State *lua, int index)
{
    const script_host *host = host_of(lua);
    return lua_isnoneornil(lua, index)
               ? *host->body
               : nav_body_at(host->world, host->body_def, check_position_at(lua, index));
}

static nav_vec3 eye_of(lua_State *lua, const nav_body *body)
{
    return nav_pose_eye(host_of(lua)->body_def, body->pose, body->position);
}

/* (cell, feet or nil) -> the points of it that are in sight */
static int core_aim_points(lua_State *lua)
{
    nav_cell cell = nav_cell_at(check_position_at(lua, 1));
    nav_body body = opt_body(lua, 2);
    lua_Integer count = 0;
    lua_newtable(lua);
    for (size_t i = 0; i < COUNT_OF(aims); i++)
        if (sees_aim(lua, eye_of(lua, &body), cell, i)) {
            push_position(lua, vec3_add(middle_of(cell), aims[i]));
            lua_rawseti(lua, -2, ++count);
        }
    return 1;
}

/* ---- Reach ---- */

static bool is_plainly_in_reach(lua_State *lua, const nav_body *body, nav_cell cell)
{
    nav_vec3 eye = eye_of(lua, body);
    return nav_distance(eye, middle_of(cell)) <= REACH && sees_cell(lua, eye, cell);
}

static refusal refusal_to_dig(lua_State *lua, const nav_body *body, nav_cell cell)
{
    const script_host *host = host_of(lua);
    nav_body_def def = *host->body_def;
    def.hands.can_dig = true;
    sandbox_spend(lua, STEPS_PER_RULE);
    return rules_check(host->world, &def, body, (nav_action){NAV_ACTION_DIG, .cell = cell});
}

/* The game's rules decide, wherever they speak of reach. */
static bool can_reach(lua_State *lua, const nav_body *body, nav_cell cell)
{
    refusal reason = is_on_blocks(lua) ? refusal_to_dig(lua, body, cell) : REFUSAL_NOTHING_THERE;
    if (reason == REFUSAL_NOTHING_THERE || reason == REFUSAL_UNBREAKABLE)
        return is_plainly_in_reach(lua, body, cell);
    return reason == REFUSAL_NONE;
}

/* (cell, feet or nil) */
static int core_can_reach(lua_State *lua)
{
    nav_body body = opt_body(lua, 2);
    return give_flag(lua, can_reach(lua, &body, nav_cell_at(check_position_at(lua, 1))));
}

/* (cell, feet) -> whether a body that stops only about there will reach it too */
static int core_is_vantage(lua_State *lua)
{
    nav_cell cell = nav_cell_at(check_position_at(lua, 1));
    nav_body body = opt_body(lua, 2);
    return give_flag(lua, is_plainly_in_reach(lua, &body, cell) && can_reach(lua, &body, cell));
}

/* (cell) -> whether enough time and a way to it would break it */
static int core_is_breakable(lua_State *lua)
{
    const script_host *host = host_of(lua);
    const nav_rules *rules = nav_world_rules(host->world);
    nav_block_id block = nav_world_block_at(host->world, check_cell(lua));
    nav_body_def def = *host->body_def;
    def.hands.can_dig = true;
    return give_flag(lua, rules && rules->least_ticks(rules->user, host->world, &def,
                                                      NAV_ACTION_DIG, block) != NAV_NEVER);
}

/* ---- Places to stand ---- */

/* (centre, radius, height) -> the agent's stances within that box */
static int core_stances(lua_State *lua)
{
    nav_vec3 centre = check_position_at(lua, 1);
    double radius = luaL_checknumber(lua, 2);
    nav_vec3 half = {radius, luaL_checknumber(lua, 3), radius};
    nav_box box = {vec3_subtract(centre, half), vec3_add(centre, half)};
    sandbox_spend(lua, STEPS_PER_CELL * (2 * radius + 1) * (2 * radius + 1) * (2 * half.y + 1));
    nav_graph *graph = *host_of(lua)->graph;
    uint32_t count = nav_graph_stances(graph, box, NULL, 0);
    sandbox_spend(lua, STEPS_PER_CELL * (double)count);
    nav_stance *found = lua_newuserdatauv(lua, count * sizeof *found, 0);
    nav_graph_stances(graph, box, found, count);
    lua_createtable(lua, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        push_position(lua, found[i].position);
        set_flag(lua, "is_ground", found[i].mode == NAV_MODE_GROUND);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

const luaL_Reg core_sight[] = {{"ray", core_ray},
                               {"aim_points", core_aim_points},
                               {"can_reach", core_can_reach},
                               {"is_vantage", core_is_vantage},
                               {"is_breakable", core_is_breakable},
                               {"stances", core_stances},
                               {0}};
