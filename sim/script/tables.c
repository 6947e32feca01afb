/* The table library. No hook runs inside C, so each loop there is paid for before it starts. */
#include "sim/script/library.h"

#include <limits.h>

enum { STEPS_PER_ITEM = 2 };

static void spend_on_range(lua_State *lua, lua_Integer first, lua_Integer last)
{
    sandbox_spend(lua, STEPS_PER_ITEM * ((double)last - (double)first + 1));
}

static lua_Integer length_of_list(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    return luaL_len(lua, 1);
}

/* The range is in the arguments from `first` on. Its end is filled in, since a __len that was asked
 * again could give another answer. */
static void spend_on_arguments(lua_State *lua, int first)
{
    lua_settop(lua, first + 1);
    if (lua_isnil(lua, first + 1)) {
        lua_pushinteger(lua, length_of_list(lua));
        lua_replace(lua, first + 1);
    }
    spend_on_range(lua, luaL_optinteger(lua, first, 1), luaL_checkinteger(lua, first + 1));
}

static int table_concat(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    spend_on_arguments(lua, 3);
    lua_Integer first = luaL_optinteger(lua, 3, 1), last = lua_tointeger(lua, 4);
    for (lua_Integer i = first; i <= last && i < LUA_MAXINTEGER; i++) {
        lua_rawgeti(lua, 1, i);
        sandbox_spend(lua, writing_steps(lua, -1));
        lua_pop(lua, 1);
    }
    return call_stock(lua);
}

static int table_unpack(lua_State *lua)
{
    spend_on_arguments(lua, 2);
    return call_stock(lua);
}

static int table_move(lua_State *lua)
{
    spend_on_range(lua, luaL_checkinteger(lua, 2), luaL_checkinteger(lua, 3));
    return call_stock(lua);
}

/* `insert` and `remove` move all that follows the place, if they are given one. */
static int call_shifting(lua_State *lua, bool has_place)
{
    if (has_place && luaL_getmetafield(lua, 1, "__len") != LUA_TNIL)
        return luaL_argerror(lua, 1, "a script cannot shift the items of a table that has __len");
    if (has_place)
        spend_on_range(lua, luaL_checkinteger(lua, 2), length_of_list(lua));
    return call_stock(lua);
}

static int table_insert(lua_State *lua)
{
    return call_shifting(lua, lua_gettop(lua) == 3);
}

static int table_remove(lua_State *lua)
{
    return call_shifting(lua, !lua_isnoneornil(lua, 2));
}

/* ---- A stable sort: the stock one takes its pivots from the clock ---- */

enum { SORTED = 1, COMPARISON, FROM, INTO }; /* on the stack */

static bool comes_before(lua_State *lua, lua_Integer a, lua_Integer b)
{
    bool has_comparison = !lua_isnil(lua, COMPARISON);
    if (has_comparison)
        lua_pushvalue(lua, COMPARISON);
    lua_rawgeti(lua, FROM, a);
    lua_rawgeti(lua, FROM, b);
    if (has_comparison)
        lua_call(lua, 2, 1);
    else
        sandbox_spend(lua, comparing_steps(lua, -1));
    bool before = has_comparison ? lua_toboolean(lua, -1) : lua_compare(lua, -2, -1, LUA_OPLT);
    lua_settop(lua, INTO);
    return before;
}

static void merge(lua_State *lua, lua_Integer start, lua_Integer middle, lua_Integer end)
{
    lua_Integer left = start, right = middle;
    for (lua_Integer place = start; place < end; place++) {
        bool takes_right = left == middle || (right < end && comes_before(lua, right, left));
        lua_rawgeti(lua, FROM, takes_right ? right++ : left++);
        lua_rawseti(lua, INTO, place);
    }
}

static int table_sort(lua_State *lua)
{
    lua_Integer count = length_of_list(lua);
    luaL_argcheck(lua, count >= 0 && count < INT_MAX, SORTED, "array too big");
    luaL_argexpected(lua, lua_isnoneornil(lua, COMPARISON) || lua_isfunction(lua, COMPARISON),
                     COMPARISON, "function");
    sandbox_spend(lua, 2 * STEPS_PER_ITEM * sorting_steps((double)count));
    lua_settop(lua, COMPARISON);
    lua_createtable(lua, (int)count, 0);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_geti(lua, SORTED, i);
        lua_rawseti(lua, FROM, i);
    }
    for (lua_Integer width = 1, end = count + 1; width < count; width *= 2) {
        for (lua_Integer start = 1; start < end; start += 2 * width)
            merge(lua, start, start + width < end ? start + width : end,
                  start + 2 * width < end ? start + 2 * width : end);
        lua_insert(lua, FROM);
    }
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, FROM, i);
        lua_seti(lua, SORTED, i);
    }
    return 0;
}

void library_adapt_table(lua_State *lua)
{
    static const luaL_Reg replaced[] = {{"concat", table_concat},
                                        {"unpack", table_unpack},
                                        {"move", table_move},
                                        {"insert", table_insert},
                                        {"remove", table_remove},
                                        {"sort", table_sort},
                                        {0}};
    library_wrap(lua, replaced);
}
