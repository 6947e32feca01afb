/* The part of the API that is written in Lua, which the program holds as text. */
#include "replay/base/embed.h"
#include "sim/script/api.h"

#include <string.h>

#define LOADED "the API's modules" /* in the registry */

EMBED(char, init_lua, "sim/script/hexis/init.lua");
EMBED(char, actions_lua, "sim/script/hexis/actions.lua");
EMBED(char, combat_lua, "sim/script/hexis/combat.lua");
EMBED(char, conditions_lua, "sim/script/hexis/conditions.lua");
EMBED(char, display_lua, "sim/script/hexis/display.lua");
EMBED(char, events_lua, "sim/script/hexis/events.lua");
EMBED(char, inventory_lua, "sim/script/hexis/inventory.lua");
EMBED(char, mining_lua, "sim/script/hexis/mining.lua");
EMBED(char, movement_lua, "sim/script/hexis/movement.lua");
EMBED(char, navigate_lua, "sim/script/hexis/navigate.lua");
EMBED(char, player_lua, "sim/script/hexis/player.lua");
EMBED(char, routes_lua, "sim/script/hexis/routes.lua");
EMBED(char, script_lua, "sim/script/hexis/script.lua");
EMBED(char, spatial_lua, "sim/script/hexis/spatial.lua");
EMBED(char, utilities_lua, "sim/script/hexis/utilities.lua");
EMBED(char, world_lua, "sim/script/hexis/world.lua");
EMBED(char, approach_lua, "sim/script/hexis/lib/approach.lua");
EMBED(char, camera_lua, "sim/script/hexis/lib/camera.lua");
EMBED(char, choice_lua, "sim/script/hexis/lib/choice.lua");
EMBED(char, clock_lua, "sim/script/hexis/lib/clock.lua");
EMBED(char, etherwarp_lua, "sim/script/hexis/lib/etherwarp.lua");
EMBED(char, fight_lua, "sim/script/hexis/lib/fight.lua");
EMBED(char, hands_lua, "sim/script/hexis/lib/hands.lua");
EMBED(char, options_lua, "sim/script/hexis/lib/options.lua");
EMBED(char, points_lua, "sim/script/hexis/lib/points.lua");
EMBED(char, mining_loop_lua, "sim/script/hexis/lib/mining_loop.lua");
EMBED(char, selection_lua, "sim/script/hexis/lib/selection.lua");
EMBED(char, targeting_lua, "sim/script/hexis/lib/targeting.lua");
EMBED(char, trip_lua, "sim/script/hexis/lib/trip.lua");
EMBED(char, vantage_lua, "sim/script/hexis/lib/vantage.lua");

static const struct {
    const char *name, *text;
} modules[] = {
    {"init", init_lua},
    {"actions", actions_lua},
    {"combat", combat_lua},
    {"conditions", conditions_lua},
    {"display", display_lua},
    {"events", events_lua},
    {"inventory", inventory_lua},
    {"mining", mining_lua},
    {"movement", movement_lua},
    {"navigate", navigate_lua},
    {"player", player_lua},
    {"routes", routes_lua},
    {"script", script_lua},
    {"spatial", spatial_lua},
    {"utilities", utilities_lua},
    {"world", world_lua},
    {"lib.approach", approach_lua},
    {"lib.camera", camera_lua},
    {"lib.choice", choice_lua},
    {"lib.clock", clock_lua},
    {"lib.etherwarp", etherwarp_lua},
    {"lib.fight", fight_lua},
    {"lib.hands", hands_lua},
    {"lib.options", options_lua},
    {"lib.points", points_lua},
    {"lib.mining_loop", mining_loop_lua},
    {"lib.selection", selection_lua},
    {"lib.targeting", targeting_lua},
    {"lib.trip", trip_lua},
    {"lib.vantage", vantage_lua},
};

/* The `require` of these modules. Its upvalue is their table of globals. */
static int require_module(lua_State *lua)
{
    const char *name = luaL_checkstring(lua, 1);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, LOADED);
    if (lua_getfield(lua, 2, name) != LUA_TNIL)
        return 1;
    size_t i = 0;
    while (i < COUNT_OF(modules) && strcmp(modules[i].name, name) != 0)
        i++;
    luaL_argcheck(lua, i < COUNT_OF(modules), 1, "there is no such module");
    const char *chunk = lua_pushfstring(lua, "=hexis.%s", name);
    if (luaL_loadbufferx(lua, modules[i].text, strlen(modules[i].text), chunk, "t") != LUA_OK)
        return lua_error(lua);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_setupvalue(lua, -2, 1);
    lua_call(lua, 0, 1);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, 2, name);
    return 1;
}

/* They have globals of their own, so that a script may do as it likes with its. */
static void push_globals(lua_State *lua)
{
    static const luaL_Reg *const parts[] = {core_life,   core_arguments, core_missing,
                                            core_trips,  core_controls,  core_actors,
                                            core_blocks, core_sight};
    lua_newtable(lua);
    int copy = lua_gettop(lua);
    lua_pushglobaltable(lua);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_rawset(lua, copy)) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
    }
    lua_pop(lua, 1);

    lua_newtable(lua);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        luaL_setfuncs(lua, parts[i], 0);
    lua_getglobal(lua, "require");
    lua_setfield(lua, -2, "require");
    lua_setfield(lua, copy, "core");
}

void push_hexis(lua_State *lua)
{
    push_globals(lua);
    lua_pushvalue(lua, -1);
    lua_pushcclosure(lua, require_module, 1);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, "require");
    lua_remove(lua, -2);
    lua_pushliteral(lua, "init");
    lua_call(lua, 1, 1);
}
