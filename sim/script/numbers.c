/* The math library and `^`, with the same bits on every processor, and random numbers by seed. */
#include "replay/base/elementary.h"
#include "sim/script/library.h"

#include <math.h>

enum { STEPS_PER_SERIES = 20 };

static int give(lua_State *lua, double value)
{
    sandbox_spend(lua, STEPS_PER_SERIES);
    lua_pushnumber(lua, value);
    return 1;
}

static int math_sin(lua_State *lua)
{
    return give(lua, angle_of_radians(luaL_checknumber(lua, 1)).sine);
}

static int math_cos(lua_State *lua)
{
    return give(lua, angle_of_radians(luaL_checknumber(lua, 1)).cosine);
}

static int math_tan(lua_State *lua)
{
    angle turn = angle_of_radians(luaL_checknumber(lua, 1));
    return give(lua, turn.sine / turn.cosine);
}

static int math_asin(lua_State *lua)
{
    double sine = luaL_checknumber(lua, 1);
    return give(lua, elementary_atan2(sine, sqrt((1 - sine) * (1 + sine))));
}

static int math_acos(lua_State *lua)
{
    double cosine = luaL_checknumber(lua, 1);
    return give(lua, elementary_atan2(sqrt((1 - cosine) * (1 + cosine)), cosine));
}

static int math_atan(lua_State *lua)
{
    double rise = luaL_checknumber(lua, 1);
    return give(lua, elementary_atan2(rise, luaL_optnumber(lua, 2, 1)));
}

static int math_exp(lua_State *lua)
{
    return give(lua, elementary_exp(luaL_checknumber(lua, 1)));
}

/* Of a whole power of the base, it is whole. */
static int math_log(lua_State *lua)
{
    double x = luaL_checknumber(lua, 1);
    if (lua_isnoneornil(lua, 2))
        return give(lua, elementary_log(x));
    double base = luaL_checknumber(lua, 2);
    double ratio = elementary_log(x) / elementary_log(base);
    return give(lua, elementary_pow(base, round(ratio)) == x ? round(ratio) : ratio);
}

static int math_pow(lua_State *lua)
{
    double base = luaL_checknumber(lua, 1);
    return give(lua, elementary_pow(base, luaL_checknumber(lua, 2)));
}

/* No metamethod can take over `^` from two numbers, so a ^ b is compiled as a ^ true ^ b, which has
 * the same precedence. That calls this twice: with (true, b), and at once with (a, true). */
static int half_of_power(lua_State *lua)
{
    int operand = lua_isboolean(lua, 1) ? 2 : 1;
    if (!lua_isnumber(lua, operand))
        return luaL_error(lua, "attempt to perform arithmetic on a %s value",
                          luaL_typename(lua, operand));
    sandbox *box = sandbox_of(lua);
    if (operand == 1)
        return give(lua, elementary_pow(lua_tonumber(lua, 1), box->exponent));
    box->exponent = lua_tonumber(lua, 2);
    lua_pushboolean(lua, true);
    return 1;
}

static int math_random(lua_State *lua)
{
    nav_random *random = &sandbox_of(lua)->random;
    int count = lua_gettop(lua);
    if (count == 0)
        return give(lua, nav_random_unit(random));
    luaL_argcheck(lua, count <= 2, 3, "wrong number of arguments");
    lua_Integer low = count == 2 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer high = luaL_checkinteger(lua, count);
    luaL_argcheck(lua, low <= high || (count == 1 && high == 0), count, "interval is empty");
    uint64_t span = (uint64_t)high - (uint64_t)low + 1; /* 0 stands for every integer */
    uint64_t drawn = nav_random_next(random);
    drawn = (uint64_t)low + (span ? drawn % span : drawn);
    lua_pushinteger(lua, (lua_Integer)drawn);
    return 1;
}

static int math_randomseed(lua_State *lua)
{
    sandbox *box = sandbox_of(lua);
    double seed = luaL_optnumber(lua, 1, NAN);
    box->random.state = fabs(seed) < 0x1p63 ? (uint64_t)(int64_t)seed : box->def.seed;
    return 0;
}

void library_adapt_math(lua_State *lua)
{
    static const luaL_Reg replaced[] = {{"sin", math_sin},
                                        {"cos", math_cos},
                                        {"tan", math_tan},
                                        {"asin", math_asin},
                                        {"acos", math_acos},
                                        {"atan", math_atan},
                                        {"atan2", math_atan},
                                        {"exp", math_exp},
                                        {"log", math_log},
                                        {"pow", math_pow},
                                        {"random", math_random},
                                        {"randomseed", math_randomseed},
                                        {0}};
    /* Debian's build has these from older versions, and they call libm. */
    static const char *const removed[] = {"cosh", "sinh", "tanh", "log10", "frexp", "ldexp", NULL};
    luaL_setfuncs(lua, replaced, 0);
    library_remove(lua, removed);

    lua_pushboolean(lua, true);
    lua_newtable(lua);
    luaL_setfuncs(lua, (const luaL_Reg[]){{"__pow", half_of_power}, {"__metatable", NULL}, {0}}, 0);
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}
