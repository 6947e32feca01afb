/* The string and utf8 libraries. No hook runs inside C, so each call is paid for before it starts.
 * The stock tables are changed in place, because a string's methods come from there too. */
#include "sim/script/library.h"
#include "sim/script/pattern.h"

#include <string.h>

enum { STEPS_PER_DIGIT = 3, STEPS_PER_MATCH = 10, SEARCHED_PER_STEP = 64 };

/* For a function that may read all of its first argument, and make nothing as long. */
static int call_reading(lua_State *lua)
{
    sandbox_spend(lua, (double)lua_rawlen(lua, 1) / 4);
    return call_stock(lua);
}

static int string_byte(lua_State *lua)
{
    return lua_isnoneornil(lua, 3) ? call_stock(lua) : call_reading(lua);
}

static int string_rep(lua_State *lua)
{
    size_t length;
    luaL_checklstring(lua, 1, &length);
    double count = (double)luaL_checkinteger(lua, 2);
    /* What is too large is left to fail for want of memory. */
    if (count * (double)length < (double)sandbox_of(lua)->def.limits.memory)
        sandbox_spend(lua, count / 2);
    return call_stock(lua);
}

static int string_format(lua_State *lua)
{
    size_t length;
    const char *format = luaL_checklstring(lua, 1, &length);
    sandbox_spend(lua, (double)length + 8 * lua_gettop(lua));
    int argument = 1;
    size_t copied = length;
    for (const char *at = format, *end = format + length; at < end; at++) {
        if (*at != '%' || *++at == '%')
            continue;
        at += strspn(at, "-+ #0123456789.");
        if (*at == 'p')
            return luaL_error(lua, "a script cannot use %%p: addresses differ between runs");
        if (++argument > lua_gettop(lua))
            continue;
        if (*at == 's') {
            library_tostring(lua, argument, NULL);
            lua_replace(lua, argument);
            copied += lua_rawlen(lua, argument);
        }
        sandbox_spend(lua, writing_steps(lua, argument) + comparing_steps(lua, argument));
    }
    call_stock(lua);
    sandbox_spend(lua, STEPS_PER_DIGIT * ((double)lua_rawlen(lua, -1) - (double)copied));
    return 1;
}

/* ---- Patterns ---- */

static pattern_meter meter_of_arguments(lua_State *lua)
{
    size_t subject_length, pattern_length;
    const char *subject = luaL_checklstring(lua, 1, &subject_length);
    const char *pattern = luaL_checklstring(lua, 2, &pattern_length);
    return (pattern_meter){subject, subject + subject_length, pattern, pattern + pattern_length,
                           sandbox_of(lua)->steps - (int64_t)pattern_length};
}

/* As an offset, which may be past the end. */
static lua_Integer starting_offset(lua_State *lua)
{
    lua_Integer length = (lua_Integer)lua_rawlen(lua, 1);
    lua_Integer start = luaL_optinteger(lua, 3, 1);
    return start > 0 ? start - 1 : start == 0 || start < -length ? 0 : length + start;
}

static bool drop_anchor(pattern_meter *meter)
{
    bool anchored = *meter->pattern == '^';
    meter->pattern += anchored;
    return anchored;
}

/* Finds up to `most` matches in turn, as all four functions do, and then lets Lua find them. */
static int call_matching(lua_State *lua, pattern_meter meter, bool anchored, lua_Integer offset,
                         lua_Integer most)
{
    const char *last_end = NULL;
    while (most > 0 && offset <= meter.subject_end - meter.subject && meter.steps >= 0) {
        const char *end = pattern_try(&meter, meter.subject + offset);
        if (end && end != last_end) {
            offset = end - meter.subject;
            last_end = end;
            most--;
            /* The third argument is what gsub puts in its place. */
            meter.steps -= STEPS_PER_MATCH + (int64_t)lua_rawlen(lua, 3);
        } else {
            offset++;
        }
        most = anchored ? 0 : most;
    }
    sandbox_spend(lua, (double)(sandbox_of(lua)->steps - meter.steps));
    return call_stock(lua);
}

static int string_match(lua_State *lua)
{
    pattern_meter meter = meter_of_arguments(lua);
    bool anchored = drop_anchor(&meter);
    return call_matching(lua, meter, anchored, starting_offset(lua), 1);
}

/* Lua looks for the first letter, and compares the rest wherever it finds that. */
static void spend_on_plain_search(lua_State *lua, pattern_meter meter, lua_Integer offset)
{
    size_t length = (size_t)(meter.pattern_end - meter.pattern);
    lua_Integer starts = meter.subject_end - meter.subject - (lua_Integer)length + 1;
    while (length > 0 && offset < starts) {
        const char *from = meter.subject + offset;
        const char *at = memchr(from, *meter.pattern, (size_t)(starts - offset));
        lua_Integer passed = at ? at + 1 - from : starts - offset;
        sandbox_spend(lua, 2 + ((double)passed + (double)length) / SEARCHED_PER_STEP);
        if (at && memcmp(at, meter.pattern, length) == 0)
            return;
        offset += passed;
    }
}

static int string_find(lua_State *lua)
{
    pattern_meter meter = meter_of_arguments(lua);
    bool has_signs = false;
    for (const char *at = meter.pattern; at < meter.pattern_end; at++)
        has_signs |= *at && strchr("^$*+?.([%-", *at);
    if (has_signs && !lua_toboolean(lua, 4))
        return string_match(lua);
    spend_on_plain_search(lua, meter, starting_offset(lua));
    return call_stock(lua);
}

static int string_gmatch(lua_State *lua)
{
    pattern_meter meter = meter_of_arguments(lua);
    return call_matching(lua, meter, false, starting_offset(lua), LUA_MAXINTEGER);
}

static int string_gsub(lua_State *lua)
{
    pattern_meter meter = meter_of_arguments(lua);
    bool anchored = drop_anchor(&meter);
    return call_matching(lua, meter, anchored, 0, luaL_optinteger(lua, 4, LUA_MAXINTEGER));
}

void library_adapt_string(lua_State *lua)
{
    static const luaL_Reg replaced[] = {{"byte", string_byte},
                                        {"rep", string_rep},
                                        {"format", string_format},
                                        {"find", string_find},
                                        {"match", string_match},
                                        {"gmatch", string_gmatch},
                                        {"gsub", string_gsub},
                                        {"pack", call_reading},
                                        {"packsize", call_reading},
                                        {"unpack", call_reading},
                                        {0}};
    library_wrap(lua, replaced);
    library_remove(lua, (const char *[]){"dump", NULL});

    static const luaL_Reg arithmetic[] = {{"__add", call_converting},  {"__sub", call_converting},
                                          {"__mul", call_converting},  {"__div", call_converting},
                                          {"__idiv", call_converting}, {"__mod", call_converting},
                                          {"__unm", call_converting},  {0}};
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    library_wrap(lua, arithmetic);
    lua_pop(lua, 2);
}

void library_adapt_utf8(lua_State *lua)
{
    static const luaL_Reg replaced[] = {
        {"codepoint", call_reading}, {"len", call_reading}, {"offset", call_reading}, {0}};
    library_wrap(lua, replaced);
}
