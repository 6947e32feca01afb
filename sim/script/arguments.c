/* Positions, options and names, between Lua and C. */
#include "replay/base/suggest.h"
#include "sim/script/api.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#define NAMESPACE "minecraft:"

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
        luaL_error(lua, "unknown place \"%s\"; did you mean \"%s\"?", name, nearest.best);
    luaL_error(lua, "unknown place \"%s\"", name);
    return (nav_vec3){0};
}

/* Pops it. */
static double check_coordinate(lua_State *lua, const char *axis, int limit)
{
    double value = lua_tonumber(lua, -1);
    if (lua_type(lua, -1) != LUA_TNUMBER)
        luaL_error(lua, "a position needs a number as %s, and this has %s; write {x=, y=, z=}",
                   axis, lua_isnil(lua, -1) ? "none" : luaL_typename(lua, -1));
    if (!(fabs(value) <= limit))
        luaL_error(lua, "a position's %s must be from -%d to %d", axis, limit, limit);
    lua_pop(lua, 1);
    return value;
}

/* Pops z, y and x. A grid has only its floor, so there y is not read. */
static nav_vec3 check_coordinates(lua_State *lua)
{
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
        luaL_error(lua, "a position is {x=, y=, z=} or a place's name, and this is %s",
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

static int push_option(lua_State *lua, int index, const char *key)
{
    if (lua_istable(lua, index))
        return lua_getfield(lua, index, key);
    lua_pushnil(lua);
    return LUA_TNIL;
}

double option_number(lua_State *lua, int index, const char *key, double usual)
{
    int type = push_option(lua, index, key);
    double value = lua_tonumber(lua, -1);
    if (type != LUA_TNIL && (type != LUA_TNUMBER || !(value >= 0)))
        luaL_error(lua, "the option \"%s\" must be a number that is not negative", key);
    lua_pop(lua, 1);
    return type == LUA_TNIL ? usual : fmin(value, NAV_COORDINATE_LIMIT);
}

bool option_flag(lua_State *lua, int index, const char *key, bool usual)
{
    int type = push_option(lua, index, key);
    bool value = lua_toboolean(lua, -1);
    if (type != LUA_TNIL && type != LUA_TBOOLEAN)
        luaL_error(lua, "the option \"%s\" must be true or false", key);
    lua_pop(lua, 1);
    return type == LUA_TNIL ? usual : value;
}

static void add_name(lua_State *lua, name_list *names, const char *key)
{
    if (lua_type(lua, -1) != LUA_TSTRING || names->count == NAME_LIMIT)
        luaL_error(lua, "the option \"%s\" must be a name, or a list of up to %d", key, NAME_LIMIT);
    names->items[names->count++] = lua_tostring(lua, -1);
}

name_list option_names(lua_State *lua, int index, const char *const *keys)
{
    name_list names = {.count = 0};
    if (lua_type(lua, index) == LUA_TSTRING)
        names.items[names.count++] = lua_tostring(lua, index);
    for (const char *const *key = keys; *key; key++) {
        luaL_checkstack(lua, NAME_LIMIT + LUA_MINSTACK, NULL);
        int type = push_option(lua, index, *key);
        if (type == LUA_TTABLE && push_option(lua, lua_gettop(lua), "id") == LUA_TSTRING)
            type = LUA_TSTRING;
        else if (type == LUA_TTABLE)
            lua_pop(lua, 1);
        if (type != LUA_TNIL && type != LUA_TTABLE)
            add_name(lua, &names, *key);
        for (int list = lua_gettop(lua), i = 1; type == LUA_TTABLE && lua_geti(lua, list, i); i++)
            add_name(lua, &names, *key);
    }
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
    lua_createtable(lua, 0, 3);
    set_number(lua, "x", position.x);
    set_number(lua, "y", position.y);
    set_number(lua, "z", position.z);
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

int give_failure(lua_State *lua, const char *reason)
{
    lua_pushboolean(lua, false);
    lua_pushstring(lua, reason);
    return 2;
}
