/* Which parts of the library a script has, and the basic functions. */
#include "sim/script/library.h"

#include <lualib.h>
#include <math.h>
#include <stdlib.h>

enum { STEPS_PER_CALL = 6, STEPS_PER_ERROR = 60 };

double writing_steps(lua_State *lua, int index)
{
    enum { FOR_INTEGER = 15, FOR_FLOAT = 60, BINARY_PLACES_PER_STEP = 10 };
    if (lua_type(lua, index) != LUA_TNUMBER)
        return 0;
    if (lua_isinteger(lua, index))
        return FOR_INTEGER;
    double number = lua_tonumber(lua, index);
    int places = isnormal(number) ? abs(ilogb(number)) : 0;
    return FOR_FLOAT + (double)places / BINARY_PLACES_PER_STEP;
}

static double string_length(lua_State *lua, int index)
{
    return lua_type(lua, index) == LUA_TSTRING ? (double)lua_rawlen(lua, index) : 0;
}

double comparing_steps(lua_State *lua, int index)
{
    enum { BYTES_PER_STEP = 128 };
    return string_length(lua, index) / BYTES_PER_STEP;
}

void library_wrap(lua_State *lua, const luaL_Reg *replacements)
{
    for (const luaL_Reg *each = replacements; each->name; each++) {
        lua_getfield(lua, -1, each->name);
        lua_pushcclosure(lua, each->func, 1);
        lua_setfield(lua, -2, each->name);
    }
}

void library_remove(lua_State *lua, const char *const *names)
{
    for (; *names; names++) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, *names);
    }
}

/* It runs in the replacement's own frame, so that its errors have the right name and line. */
int call_stock(lua_State *lua)
{
    sandbox_spend(lua, STEPS_PER_CALL);
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

int call_converting(lua_State *lua)
{
    sandbox_spend(lua, string_length(lua, 1) + string_length(lua, 2));
    return call_stock(lua);
}

const char *library_tostring(lua_State *lua, int index, size_t *length)
{
    bool is_object = lua_istable(lua, index) || lua_isfunction(lua, index);
    sandbox_spend(lua, is_object ? 3 * STEPS_PER_CALL : writing_steps(lua, index));
    if (is_object && luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL) {
        lua_pop(lua, 1);
    } else if (is_object) {
        lua_pushfstring(lua, "%s: %I", luaL_typename(lua, index),
                        (lua_Integer)sandbox_serial(lua, index));
        return lua_tolstring(lua, -1, length);
    } else if (lua_type(lua, index) == LUA_TNUMBER && isnan(lua_tonumber(lua, index))) {
        lua_pushliteral(lua, "nan"); /* its sign depends on the processor */
        return lua_tolstring(lua, -1, length);
    }
    return luaL_tolstring(lua, index, length);
}

static int base_tostring(lua_State *lua)
{
    luaL_checkany(lua, 1);
    library_tostring(lua, 1, NULL);
    return 1;
}

/* One instruction may go through every table that the metatable on top leads to. */
static void note_chain(lua_State *lua, const char *event)
{
    enum { CHAIN_LIMIT = 2000 }; /* Lua takes a longer one for a loop */
    int top = lua_gettop(lua);
    size_t length = 0;
    lua_pushstring(lua, event);
    for (lua_rawget(lua, top); length < CHAIN_LIMIT && lua_istable(lua, -1) &&
                               luaL_getmetafield(lua, -1, event) != LUA_TNIL;
         length++)
        lua_remove(lua, -2);
    lua_settop(lua, top);
    sandbox_spend(lua, STEPS_PER_CALL * (double)(1 + length));
    sandbox *box = sandbox_of(lua);
    if (length > box->longest_chain && length < CHAIN_LIMIT)
        box->longest_chain = length;
}

/* __gc and __mode would reveal when the collector runs, and no hook bounds a finalizer. __pow would
 * see how `^` is compiled. */
static int base_setmetatable(lua_State *lua)
{
    static const char *const refused[] = {"__gc", "__mode", "__pow"};
    for (size_t i = 0; lua_istable(lua, 2) && i < COUNT_OF(refused); i++) {
        lua_pushstring(lua, refused[i]);
        if (lua_rawget(lua, 2) != LUA_TNIL)
            return luaL_error(lua, "a script cannot use %s", refused[i]);
        lua_pop(lua, 1);
    }
    if (lua_istable(lua, 2)) {
        lua_settop(lua, 2);
        note_chain(lua, "__index");
        note_chain(lua, "__newindex");
    }
    return call_stock(lua);
}

/* ---- Catching errors. The stack holds the handler or nil, true, and the call's results. ---- */

CONTINUATION(give_results)
{
    return lua_gettop(lua) - 1;
}

/* Stock Lua calls a handler where the error was raised, which may be in the hook, and there nothing
 * counts instructions. So this calls it afterwards. */
static int end_protected_call(lua_State *lua, int status, lua_KContext context)
{
    if (status == LUA_OK || status == LUA_YIELD)
        return give_results(lua, status, context);
    if (sandbox_is_fatal(lua, status))
        return lua_error(lua);
    sandbox_spend(lua, STEPS_PER_ERROR);
    lua_pushboolean(lua, false);
    lua_replace(lua, 2);
    if (!lua_isnil(lua, 1)) {
        lua_pushvalue(lua, 1);
        lua_insert(lua, -2);
        lua_callk(lua, 1, 1, context, give_results);
    }
    return give_results(lua, status, context);
}

static int call_protected(lua_State *lua)
{
    sandbox_spend(lua, STEPS_PER_CALL);
    lua_pushboolean(lua, true);
    lua_insert(lua, 2);
    int status = lua_pcallk(lua, lua_gettop(lua) - 3, LUA_MULTRET, 0, 0, end_protected_call);
    return end_protected_call(lua, status, 0);
}

static int base_pcall(lua_State *lua)
{
    luaL_checkany(lua, 1);
    lua_pushnil(lua);
    lua_insert(lua, 1);
    return call_protected(lua);
}

static int base_xpcall(lua_State *lua)
{
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_remove(lua, 2);
    lua_insert(lua, 1);
    return call_protected(lua);
}

/* ---- Opening ---- */

static void open_part(lua_State *lua, const char *name, lua_CFunction open,
                      void (*adapt)(lua_State *))
{
    lua_pushcfunction(lua, open);
    lua_call(lua, 0, 1);
    adapt(lua);
    lua_setglobal(lua, name);
}

static void adapt_base(lua_State *lua)
{
    static const luaL_Reg replaced[] = {{"tostring", base_tostring},
                                        {"setmetatable", base_setmetatable},
                                        {"pcall", base_pcall},
                                        {"xpcall", base_xpcall},
                                        {"require", library_require},
                                        {"tonumber", call_converting},
                                        {0}};
    static const char *const removed[] = {"collectgarbage", "dofile", "load", "loadfile",
                                          "print",          "warn",   NULL};
    library_wrap(lua, replaced);
    library_adapt_order(lua);
    library_remove(lua, removed);
}

/* Never opened: io, os, package and debug; and coroutine, whose instructions a hook miscounts. */
void library_open(lua_State *lua)
{
    open_part(lua, LUA_GNAME, luaopen_base, adapt_base);
    open_part(lua, LUA_TABLIBNAME, luaopen_table, library_adapt_table);
    open_part(lua, LUA_STRLIBNAME, luaopen_string, library_adapt_string);
    open_part(lua, LUA_UTF8LIBNAME, luaopen_utf8, library_adapt_utf8);
    open_part(lua, LUA_MATHLIBNAME, luaopen_math, library_adapt_math);
}
