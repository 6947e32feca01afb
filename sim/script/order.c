/* `pairs` and `next` in an order that depends on the keys alone, and not on hashes or addresses. */
#include "sim/script/library.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    enum { KEY_INDEX, KEY_INTEGER, KEY_FLOAT, KEY_STRING, KEY_BOOLEAN, KEY_OBJECT } rank;
    lua_Integer whole; /* or a string's length, or an object's serial */
    double number;
    const char *string; /* which the table keeps alive */
    lua_Integer slot;   /* for whoever sorts them */
} sort_key;

#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

static sort_key key_at(lua_State *lua, int index)
{
    int type = lua_type(lua, index);
    if (type == LUA_TNUMBER) {
        int is_whole;
        lua_Integer whole = lua_tointegerx(lua, index, &is_whole);
        return is_whole ? (sort_key){whole > 0 ? KEY_INDEX : KEY_INTEGER, .whole = whole}
                        : (sort_key){KEY_FLOAT, .number = lua_tonumber(lua, index)};
    }
    if (type == LUA_TSTRING)
        return (sort_key){KEY_STRING, (lua_Integer)lua_rawlen(lua, index),
                          .string = lua_tostring(lua, index)};
    if (type == LUA_TBOOLEAN)
        return (sort_key){KEY_BOOLEAN, .whole = lua_toboolean(lua, index)};
    uint64_t serial = sandbox_serial(lua, index);
    if (serial == 0)
        luaL_error(lua, "a table that has a built-in function as a key has no fixed order");
    return (sort_key){KEY_OBJECT, .whole = (lua_Integer)serial};
}

static int compare_keys(const void *left, const void *right)
{
    const sort_key *a = left;
    const sort_key *b = right;
    if (a->rank != b->rank)
        return ORDER_OF(a->rank, b->rank);
    if (a->rank == KEY_FLOAT)
        return ORDER_OF(a->number, b->number);
    size_t shared = (size_t)(a->whole < b->whole ? a->whole : b->whole);
    int order = a->rank == KEY_STRING ? memcmp(a->string, b->string, shared) : 0;
    return order ? order : ORDER_OF(a->whole, b->whole);
}

double sorting_steps(double count)
{
    int passes = 1;
    for (uint64_t left = (uint64_t)count; left > 1; left /= 2)
        passes++;
    return count * passes;
}

/* lua_next also passes over the slots of keys that have gone, and nothing tells how many those are.
 * So every scan is charged as if its table were the largest that the script has made. */
static void spend_on_scan(lua_State *lua, double steps)
{
    enum { STEPS_PER_SCAN = 30, BYTES_PER_STEP = 1024 };
    sandbox *box = sandbox_of(lua);
    sandbox_spend_upkeep(box, (double)box->largest_array / BYTES_PER_STEP);
    sandbox_spend(lua, STEPS_PER_SCAN + steps);
}

/* Along a list, there is nothing to search for. */
static bool push_next_index(lua_State *lua)
{
    lua_Integer last = lua_isinteger(lua, 2) ? lua_tointeger(lua, 2) : 0;
    if (!lua_isnil(lua, 2) && (last <= 0 || last == LUA_MAXINTEGER))
        return false;
    lua_pushinteger(lua, last + 1);
    if (lua_rawgeti(lua, 1, last + 1) != LUA_TNIL)
        return true;
    lua_pop(lua, 2);
    return false;
}

static int base_next(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    if (push_next_index(lua))
        return 2;
    sort_key last = lua_isnil(lua, 2) ? (sort_key){KEY_INDEX, .whole = 0} : key_at(lua, 2);
    sort_key best = last;
    lua_settop(lua, 4); /* the best key so far, and the one that lua_next is at */
    double steps = 0;
    while (lua_next(lua, 1)) {
        lua_pop(lua, 1);
        sort_key each = key_at(lua, 4);
        if (compare_keys(&each, &last) > 0 &&
            (lua_isnil(lua, 3) || compare_keys(&each, &best) < 0)) {
            best = each;
            lua_copy(lua, 4, 3);
        }
        steps += 4 + comparing_steps(lua, 4);
    }
    spend_on_scan(lua, steps);
    if (lua_isnil(lua, 3))
        return 1;
    lua_pushvalue(lua, 3);
    lua_rawget(lua, 1);
    return 2;
}

/* Its upvalues are the table, its keys as they were, their order, and how many have been given. */
static int next_pair(lua_State *lua)
{
    const sort_key *order = lua_touserdata(lua, lua_upvalueindex(3));
    lua_Integer count = (lua_Integer)(lua_rawlen(lua, lua_upvalueindex(3)) / sizeof *order);
    for (lua_Integer given = lua_tointeger(lua, lua_upvalueindex(4)); given < count;) {
        lua_rawgeti(lua, lua_upvalueindex(2), order[given++].slot);
        lua_pushinteger(lua, given);
        lua_replace(lua, lua_upvalueindex(4));
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL)
            return 2;
        lua_pop(lua, 2);
    }
    lua_pushnil(lua);
    return 1;
}

static int base_pairs(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL)
        return call_stock(lua);
    lua_settop(lua, 1);
    lua_newtable(lua);
    lua_Integer count = 0;
    double dearest = 0;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_rawseti(lua, 2, ++count)) {
        lua_copy(lua, -2, -1);
        dearest = fmax(dearest, comparing_steps(lua, -1));
    }
    spend_on_scan(lua, (2 + dearest) * sorting_steps((double)count));

    sort_key *order = lua_newuserdatauv(lua, (size_t)count * sizeof *order, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(lua, 2, i + 1);
        order[i] = key_at(lua, -1);
        order[i].slot = i + 1;
        lua_pop(lua, 1);
    }
    qsort(order, (size_t)count, sizeof *order, compare_keys);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_pair, 4);
    return 1;
}

void library_adapt_order(lua_State *lua)
{
    library_wrap(lua, (const luaL_Reg[]){{"next", base_next}, {"pairs", base_pairs}, {0}});
}
