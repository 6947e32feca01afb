#include "sim/script/instructions.h"

#include "replay/base/map.h"
#include "sim/scenario/lua_tokens.h"

#include <string.h>

enum {
    INTERVAL = 199, /* instructions between reports: a prime, so that no loop hides between them */
    TOKENS_PER_INSTRUCTION = 2,
    STEPS_PER_JOIN = 50, /* `..` may have to write a number out */
    VALUES_PER_STEP = 16,
    LONG_STRING = 256,
    SLOW_STRING = 16384, /* it may be a key or be read as a number, of which nothing shows */
    SLOW_CHAIN = 4,
    COMPARED_PER_STEP = 512
};

/* ---- Lines ---- */

typedef struct {
    size_t tokens, joins;
    bool spreads, compares; /* the first is by `...` */
} line_facts;

struct costly_line {
    XXH128_hash_t key;
    line_facts value;
};

static XXH128_hash_t key_of_line(const char *chunk, int line)
{
    return XXH3_128bits_withSeed(chunk, strlen(chunk), (uint64_t)line);
}

static bool is_comparison(const char *at)
{
    return *at == '<' || *at == '>' || ((*at == '=' || *at == '~') && at[1] == '=');
}

void instructions_survey(sandbox *box, const char *chunk, const char *source)
{
    line_facts facts = {0};
    const char *cursor = source;
    for (int line = 1; *source;) {
        token read = token_next(&cursor);
        for (; source < read.start; source++) {
            if (*source != '\n' && source[1])
                continue;
            if (facts.joins > 0 || facts.spreads || facts.compares)
                hmput(box->costly_lines, key_of_line(chunk, line), facts);
            facts = (line_facts){0};
            line++;
        }
        size_t dots = strspn(read.start, ".");
        cursor += dots > 1 ? dots - 1 : 0;
        facts.tokens++;
        facts.joins += dots == 2;
        facts.spreads |= dots == 3;
        facts.compares |= is_comparison(read.start);
    }
}

void instructions_forget(sandbox *box)
{
    hmfree(box->costly_lines);
}

static line_facts facts_of_line(lua_State *lua, lua_Debug *call)
{
    sandbox *box = sandbox_of(lua);
    ptrdiff_t found = box->costly_lines && lua_getinfo(lua, "Sl", call)
                          ? hmgeti(box->costly_lines, key_of_line(call->source, call->currentline))
                          : -1;
    return found < 0 ? (line_facts){.tokens = 1} : box->costly_lines[found].value;
}

/* ---- The running function's values ---- */

/* To within a factor of two. */
static size_t count_spread_values(lua_State *lua, const lua_Debug *call)
{
    int count = 1;
    for (; lua_getlocal(lua, call, -count); count *= 2)
        lua_pop(lua, 1);
    return (size_t)count;
}

/* Lua orders strings by the pieces between their zeros, with a call for each. */
static double steps_to_compare(const char *a, const char *b, size_t length)
{
    size_t same = 0, zeros = 0;
    for (; same < length && a[same] == b[same]; same++)
        zeros += a[same] == '\0';
    return (double)same / COMPARED_PER_STEP + (double)zeros;
}

/* A comparison has both strings among the function's values, so this takes the longest two. */
static double steps_for_strings(lua_State *lua, const lua_Debug *call)
{
    struct {
        const char *bytes;
        size_t length;
    } longest = {NULL, LONG_STRING}, second = longest, each;
    for (int i = 1; lua_getlocal(lua, call, i); i++) {
        each.length = 0;
        each.bytes = lua_type(lua, -1) == LUA_TSTRING ? lua_tolstring(lua, -1, &each.length) : NULL;
        lua_pop(lua, 1);
        if (each.length > longest.length) {
            second = longest;
            longest = each;
        } else if (each.length > second.length && each.bytes != longest.bytes) {
            second = each;
        }
    }
    return second.bytes ? steps_to_compare(longest.bytes, second.bytes, second.length) : 0;
}

/* ---- The hook ---- */

static void charge(lua_State *lua, lua_Debug *call)
{
    sandbox *box = sandbox_of(lua);
    line_facts line = facts_of_line(lua, call);
    size_t each = 1 + box->longest_string / SLOW_STRING + box->longest_chain / SLOW_CHAIN;
    if (line.spreads)
        each += count_spread_values(lua, call) / VALUES_PER_STEP;
    size_t joins = INTERVAL * line.joins * TOKENS_PER_INSTRUCTION / line.tokens;
    /* This is upkeep, since the collector clears the values that a function is done with. */
    if (line.compares && box->longest_string > LONG_STRING)
        sandbox_spend_upkeep(box, INTERVAL * steps_for_strings(lua, call));
    sandbox_spend(lua, (double)(INTERVAL * each + STEPS_PER_JOIN * joins));
}

void instructions_meter(lua_State *thread)
{
    lua_sethook(thread, charge, LUA_MASKCOUNT, INTERVAL);
}
