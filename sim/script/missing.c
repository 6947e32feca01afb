/* Errors that give the full name of what the API lacks.
 *
 * Such a name must read as nil, so that a script can test for it. Lua's own error would then give
 * only its last word. So a miss is noted, and nil is given metamethods that tell of it. */
#include "sim/script/api.h"

#include <string.h>

/* In the registry: full names by their last words; and the line of the latest part that was missed,
 * with its name. */
#define MISSED_NAMES "missed names"
#define MISSED_LINE "missed line"
#define MISSED_PART "missed part"

static int call_nil(lua_State *lua)
{
    lua_Debug call;
    if (!lua_getstack(lua, 0, &call) || !lua_getinfo(lua, "n", &call) || !call.name)
        return sandbox_fail(lua, "attempt to call a nil value");
    lua_getfield(lua, LUA_REGISTRYINDEX, MISSED_NAMES);
    if (strcmp(call.namewhat, "global") != 0 && lua_getfield(lua, -1, call.name) == LUA_TSTRING)
        return sandbox_fail(lua, "%s " NOT_PROVIDED, lua_tostring(lua, -1));
    return sandbox_fail(lua, "attempt to call a nil value (%s '%s')", call.namewhat, call.name);
}

static int index_nil(lua_State *lua)
{
    const char *key = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "?";
    lua_getfield(lua, LUA_REGISTRYINDEX, MISSED_LINE);
    if (lua_tointeger(lua, -1) != sandbox_line(lua))
        return sandbox_fail(lua, "attempt to index a nil value, for its field '%s'", key);
    lua_getfield(lua, LUA_REGISTRYINDEX, MISSED_PART);
    return sandbox_fail(lua, "%s.%s " NOT_PROVIDED, lua_tostring(lua, -1), key);
}

static void give_nil(lua_State *lua, const char *event, lua_CFunction method)
{
    lua_pushnil(lua);
    if (!lua_getmetatable(lua, -1)) {
        lua_newtable(lua);
        set_flag(lua, "__metatable", false);
    }
    lua_pushcfunction(lua, method);
    lua_setfield(lua, -2, event);
    lua_setmetatable(lua, -2);
}

/* ("hexis" or the full name of a part, the key that it lacks) */
static int core_miss(lua_State *lua)
{
    if (lua_type(lua, 2) != LUA_TSTRING)
        return 0;
    const char *owner = luaL_checkstring(lua, 1), *key = lua_tostring(lua, 2);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, MISSED_NAMES);
    const char *name = lua_pushfstring(lua, "%s.%s", owner, key);
    lua_setfield(lua, -2, key);
    give_nil(lua, "__call", call_nil);
    if (strcmp(owner, "hexis") == 0) {
        lua_pushstring(lua, name);
        lua_setfield(lua, LUA_REGISTRYINDEX, MISSED_PART);
        lua_pushinteger(lua, sandbox_line(lua));
        lua_setfield(lua, LUA_REGISTRYINDEX, MISSED_LINE);
        give_nil(lua, "__index", index_nil);
    }
    return 0;
}

const luaL_Reg core_missing[] = {{"miss", core_miss}, {0}};
