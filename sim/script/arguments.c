/* Positions, fields and names, between Lua and C. */
#include "replay/base/suggest.h"
#include "sim/script/api.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#define NAMESPACE "minecraft:"

enum { STEPS_PER_POSITION = 12 };

static nav_vec3 check_place(lua_State *lua, const char *name)
{
    const scenario *source = host_of(lua)->scenario;
    sandbox_spend(lua, (double)source->places.count);
    for (size_t i = 0; i < source->places.count; i++)
        if (strcmp(source->places.items[i].name, name) == 0)
            return source->places.items[i].at;
    sandbox_spend(lua, 100 * (double)source->places.count);
    suggestion nearest = suggestion_for(name);
    for (size_t i = 0; i < source->places.count; i++)
        suggestion_consider(&nearest, source->places.items[i].name);
    if (nearest.best)
        sandbox_fail(lua, "unknown place \"%s\"; did you mean \"%s\"?", name, nearest.best);
    sandbox_fail(lua, "unknown place \"%s\"", name);
    return (nav_vec3){0};
}

/* Pops it. */
static double check_coordinate(lua_State *lua, const char *axis, int limit)
{
    double value = lua_tonumber(lua, -1);
    if (lua_type(lua, -1) != LUA_TNUMBER)
        sandbox_fail(lua, "a position needs a number as %s, and this has %s; write {x=, y=, z=}",
                     axis, lua_isnil(lua, -1) ? "none" : luaL_typename(lua, -1));
    if (!(fabs(value) <= limit))
        sandbox_fail(lua, "a position's %s must be from -%d to %d", axis, limit, limit);
    lua_pop(lua, 1);
    return value;
}

/* Pops z, y and x. A grid has only its floor, so there y is not read. */
static nav_vec3 check_coordinates(lua_State *lua)
{
    sandbox_spend(lua, STEPS_PER_POSITION);
    nav_vec3 point = {.z = check_coordinate(lua, "z", NAV_COORDINATE_LIMIT)};
    if (nav_world_grid(host_of(lua)->world))
        lua_pop(lua, 1);
    else
        point.y = check_coordinate(lua, "y", NAV_HEIGHT_LIMIT);
    point.x = check_coordinate(lua, "x", NAV_COORDINATE_LIMIT);
    return point;
}

nav_vec3 check_position_at(lua_State *lua, int index)
{
    if (lua_type(lua, index) == LUA_TSTRING)
        return check_place(lua, lua_tostring(lua, index));
    if (!lua_istable(lua, index))
        sandbox_fail(lua, "a position is {x=, y=, z=} or a place's name, and this is %s",
                     luaL_typename(lua, index));
    lua_getfield(lua, index, "x");
    lua_getfield(lua, index, "y");
    lua_getfield(lua, index, "z");
    return check_coordinates(lua);
}

nav_cell check_cell(lua_State *lua)
{
    if (lua_type(lua, 1) != LUA_TNUMBER)
        return nav_cell_at(check_position_at(lua, 1));
    lua_settop(lua, 3);
    for (int i = 1; i <= 3; i++)
        lua_pushvalue(lua, i);
    return nav_cell_at(check_coordinates(lua));
}

double field_number(lua_State *lua, int index, const char *key, double usual)
{
    double value = lua_getfield(lua, index, key) == LUA_TNIL ? usual : lua_tonumber(lua, -1);
    lua_pop(lua, 1);
    return value;
}

bool field_flag(lua_State *lua, int index, const char *key, bool usual)
{
    bool value = lua_getfield(lua, index, key) == LUA_TNIL ? usual : lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return value;
}

name_list check_name_list(lua_State *lua, int index)
{
    name_list names = {.count = 0};
    luaL_checktype(lua, index, LUA_TTABLE);
    for (; lua_rawgeti(lua, index, (lua_Integer)names.count + 1) == LUA_TSTRING; lua_pop(lua, 1)) {
        if (names.count == NAME_LIMIT)
            sandbox_fail(lua, "a list may have up to %d names", NAME_LIMIT);
        names.items[names.count++] = lua_tostring(lua, -1);
    }
    lua_pop(lua, 1);
    return names;
}

static const char *without_namespace(const char *name)
{
    return strncasecmp(name, NAMESPACE, strlen(NAMESPACE)) == 0 ? name + strlen(NAMESPACE) : name;
}

bool name_is(const char *name, const char *wanted)
{
    return strcasecmp(without_namespace(name), without_namespace(wanted)) == 0;
}

bool name_contains(const char *name, const char *wanted)
{
    wanted = without_namespace(wanted);
    for (size_t length = strnlen(wanted, strlen(name) + 1); *name; name++)
        if (strncasecmp(name, wanted, length) == 0)
            return true;
    return false;
}

void push_position(lua_State *lua, nav_vec3 position)
{
    sandbox_spend(lua, STEPS_PER_POSITION);
    lua_createtable(lua, 0, 3);
    set_number(lua, "x", position.x);
    set_number(lua, "y", position.y);
    set_number(lua, "z", position.z);
}

void push_cell(lua_State *lua, nav_cell cell)
{
    lua_createtable(lua, 0, 3);
    set_integer(lua, "x", cell.x);
    set_integer(lua, "y", cell.y);
    set_integer(lua, "z", cell.z);
}

void set_position(lua_State *lua, const char *key, nav_vec3 value)
{
    push_position(lua, value);
    lua_setfield(lua, -2, key);
}

void set_number(lua_State *lua, const char *key, double value)
{
    lua_pushnumber(lua, value);
    lua_setfield(lua, -2, key);
}

void set_integer(lua_State *lua, const char *key, lua_Integer value)
{
    lua_pushinteger(lua, value);
    lua_setfield(lua, -2, key);
}

void set_string(lua_State *lua, const char *key, const char *value)
{
    lua_pushstring(lua, value);
    lua_setfield(lua, -2, key);
}

void set_flag(lua_State *lua, const char *key, bool value)
{
    lua_pushboolean(lua, value);
    lua_setfield(lua, -2, key);
}

int give_flag(lua_State *lua, bool value)
{
    lua_pushboolean(lua, value);
    return 1;
}

int give_string(lua_State *lua, const char *value)
{
    lua_pushstring(lua, value);
    return 1;
}

/* ---- For the API's Lua ---- */

static int core_position(lua_State *lua)
{
    push_position(lua, check_position_at(lua, 1));
    return 1;
}

static int core_cell(lua_State *lua)
{
    push_cell(lua, check_cell(lua));
    return 1;
}

static int core_fail(lua_State *lua)
{
    return sandbox_fail(lua, "%s", luaL_checkstring(lua, 1));
}

/* (typed, words) -> the word that was likely meant, or nil */
static int core_suggest(lua_State *lua)
{
    name_list words = check_name_list(lua, 2);
    sandbox_spend(lua, 100 * (double)words.count);
    return give_string(lua, suggest_among(luaL_checkstring(lua, 1), words.items, words.count));
}

const luaL_Reg core_arguments[] = {{"position", core_position},
                                   {"cell", core_cell},
                                   {"fail", core_fail},
                                   {"suggest", core_suggest},
                                   {0}};
