/* Each way in which stock Lua differs between runs, reaches the machine or goes on for ever. */
#include "replay/base/elementary.h"
#include "sim/script/pattern.h"
#include "sim/script/sandbox.h"
#include "tests/support/check.h"

#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

#define TOO_LONG "over its limit of instructions"
#define TOO_BIG "over its limit of 2048 KiB of memory"

static int yield(lua_State *lua)
{
    return lua_yield(lua, 0);
}

static int add_globals(lua_State *lua)
{
    lua_register(lua, "yield", yield);
    return 0;
}

/* Its error, or "" if it has none. It gains 1,000 steps each time that it yields. */
static problem outcome_of(const char *source, uint64_t seed)
{
    scenario_script script = {.name = "a.lua", .text = copy_text(source)};
    sandbox *box =
        sandbox_create(&(sandbox_def){&script, {1000000, 2 << 20}, seed, add_globals, NULL});
    while (sandbox_resume(box, 1000) == SANDBOX_WAITS)
        continue;
    problem why = box->why;
    sandbox_destroy(box);
    free(script.text);
    return why;
}

static void assert_runs(const char *source)
{
    problem why = outcome_of(source, 1);
    assert_string_equal(why.text, "");
}

static void assert_stops(const char *source, const char *words)
{
    problem why = outcome_of(source, 1);
    if (!strstr(why.text, words))
        fail_msg("%s\ngave \"%s\", not \"%s\"", source, why.text, words);
}

TEST(errors_have_their_file_and_line)
{
    assert_stops("\nassert(1 == 2)", "a.lua:2: assertion failed!");
    assert_stops("\n\nerror('plain', 0)", "a.lua:3: plain");
    assert_stops("\nerror({})", "a.lua:2: an error that is a table value");
    assert_stops("#!/usr/bin/lua\nlocal x = = 1", "a.lua:2: unexpected symbol");
    assert_stops("local function f()\nreturn nil + 1 end\nyield() f()",
                 "a.lua:2: attempt to perform arithmetic on a nil value (called from a.lua:3)");
    assert_stops("\n\n('x'):rep({})", "a.lua:3: bad argument #1 to 'rep'");
}

TEST(nothing_leads_to_the_machine)
{
    assert_runs(
        "for _, name in ipairs{'io', 'os', 'debug', 'package', 'coroutine', 'load',"
        "  'loadfile', 'dofile', 'collectgarbage', 'warn'} do assert(not _G[name], name) end "
        "assert(not string.dump and not ('').dump)");
    assert_stops("\x1bLua", "attempt to load a binary chunk");
    assert_stops("require 'os'", "module 'os' not found");
}

TEST(keys_come_in_one_order)
{
    assert_runs(
        "local first, second = {}, function() end "
        "local keys = {1, 2, 7, -3, 0, 0.5, 'a', 'a\\0', 'ab', 'b', false, true, first, second} "
        "local t = {} for i = #keys, 1, -1 do t[keys[i]] = i end "
        "local seen = 0 for _, i in pairs(t) do seen = seen + 1 assert(i == seen) end "
        "for _, i in next, t do seen = seen + 1 assert(i == seen - #keys) end "
        "assert(seen == 2 * #keys and next({}) == nil)");
    assert_runs("local t, seen = {a = 1, b = 2, c = 3}, '' "
                "for key in pairs(t) do seen = seen .. key t.b = nil end "
                "for key in next, t do seen = seen .. key t[key] = nil end "
                "assert(seen == 'acac' and next(t) == nil)");
    assert_runs("local n = 0 for _ in pairs(setmetatable({}, {__pairs = function() "
                "return ipairs{1, 2} end})) do n = n + 1 end assert(n == 2)");
    assert_stops("pairs{[type] = 1}", "no fixed order");
}

TEST(no_address_shows)
{
    static const char source[] = "error(tostring({}) .. ('%s %5s'):format(type, function() end))";
    problem first = outcome_of(source, 1);
    void *elsewhere = allocate(1, 100000);
    assert_string_equal(outcome_of(source, 1).text, first.text);
    free(elsewhere);
    assert_null(strstr(first.text, "0x"));
    assert_stops("('%%%-8p'):format('')", "cannot use %p");
    assert_runs(
        "assert(('%%p %s'):format(0/0) == '%p nan' and tostring(-(0/0)) == 'nan') "
        "assert(tostring(setmetatable({}, {__tostring = function() return 'me' end})) == 'me')");
}

TEST(random_numbers_follow_the_seed)
{
    static const char source[] = "math.randomseed() error(math.random(0) .. math.random())";
    problem first = outcome_of(source, 1);
    assert_string_equal(outcome_of(source, 1).text, first.text);
    assert_string_not_equal(outcome_of(source, 2).text, first.text);
    assert_runs("local seen = {} for _ = 1, 99 do seen[math.random(-1, 1)] = true end "
                "assert(seen[-1] and seen[0] and seen[1] and not seen[2] and not seen[-2]) "
                "math.randomseed(5) local a = math.random(1000000) "
                "math.randomseed(5) assert(a == math.random(1000000))");
}

TEST(sorting_is_stable)
{
    assert_runs(
        "local t = {} for i = 1, 2000 do t[i] = {i = i, key = i % 97 == 0 and -i or i % 2} end "
        "table.sort(t, function(a, b) return a.key < b.key end) "
        "for i = 2, 2000 do local a, b = t[i - 1], t[i] "
        "  assert(a.key < b.key or (a.key == b.key and a.i < b.i)) end "
        "t = {'c', 'a', 'b'} table.sort(t) assert(table.concat(t) == 'abc')");
}

TEST(the_collector_cannot_be_watched)
{
    assert_stops("setmetatable({}, {__gc = function() while true do end end})", "cannot use __gc");
    assert_stops("setmetatable({}, {['__mode'] = 'v'})", "cannot use __mode");
    assert_stops("local m = {} setmetatable({}, m)\nm.__mode = 'v'",
                 "a.lua:2: a script cannot use");
}

TEST(powers_keep_their_meaning)
{
    assert_runs(
        "assert(2^3^2 == 512 and -2^2 == -4 and 2^-1 == 0.5 and (3^2 + 4^2)^.5 == 5) "
        "assert('2'^'3' == 8 and 2 * 10^15 == 2e15 and math.type(2^2) == 'float') "
        "assert(#'^' == 1 and #[==[]]^]==] == 3 and #'\\'^' == 2) --[[ ' ]] assert(2^2 == 4) "
        "assert(math.log(1000, 10) == 3 and math.log(8, 2) == 3 and not math.log10)");
    assert_stops("local x = 2 ^ {}", "a.lua:1: attempt to perform arithmetic on a table value");
    assert_stops("local x = true ^ 2", "on a boolean value");
}

/* Where the two differ, a script gets our bits and not the machine's. */
TEST(scripts_do_not_call_libm)
{
    static const char *const calls[] = {"%a ^ 1.7", "math.sin(%a)", "math.exp(%a)", "math.log(%a)"};
    size_t differences[COUNT_OF(calls)] = {0};
    for (int i = 1; i < 40; i++) {
        double x = i * 0.173;
        double ours[] = {elementary_pow(x, 1.7), angle_of_radians(x).sine, elementary_exp(x),
                         elementary_log(x)};
        double theirs[] = {pow(x, 1.7), sin(x), exp(x), log(x)};
        for (size_t j = 0; j < COUNT_OF(calls); j++) {
            char call[64], source[128];
            snprintf(call, sizeof call, calls[j], x);
            snprintf(source, sizeof source, "assert(%s == %a)", call, ours[j]);
            assert_runs(source);
            differences[j] += ours[j] != theirs[j];
        }
    }
    for (size_t j = 0; j < COUNT_OF(calls); j++)
        assert_true(differences[j] > 0);
}

static void assert_close(double ours, double theirs, double share)
{
    if (!(ours == theirs || (isnan(ours) && isnan(theirs))))
        assert_near(ours / theirs, 1, share);
}

TEST(elementary_functions_agree_with_libm)
{
    static const double special[] = {0, -0.0, 1, -1, 2, -3, 0.5, -0.5, INFINITY, -INFINITY, NAN};
    nav_random random = {1};
    for (size_t i = 0; i < 20000; i++) {
        size_t count = COUNT_OF(special);
        double x = i < count * count ? special[i % count] : 60 * nav_random_unit(&random) - 30;
        double y = i < count * count ? special[i / count] : 8 * nav_random_unit(&random) - 4;
        assert_close(angle_of_radians(x).sine, sin(x), 1e-15);
        assert_close(angle_of_radians(x).cosine, cos(x), 1e-15);
        assert_close(elementary_atan2(y, x), atan2(y, x), 1e-15);
        assert_close(elementary_exp(x), exp(x), 1e-15);
        assert_close(elementary_log(x), log(x), 1e-15);
        assert_close(elementary_pow(x, y), pow(x, y), 1e-14);
    }
}

TEST(nothing_goes_on_for_ever)
{
    static const char *const sources[] = {
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, function() while true do end end)",
        "xpcall(error, function() while true do end end)",
        "pcall(function() local x <close> = setmetatable({}, {__close = error}) ::a:: goto a end)",
        "table.sort({1, 2}, function() while true do end end)",
        "while true do for _ = 1, 5000 do end yield() end",
        "local s = (''):rep(1e15)",
        "string = nil local s = ('a'):rep(40):find(('a*'):rep(20) .. 'b')",
        "local s = ('a'):rep(40):match(('a?'):rep(40) .. ('a'):rep(40))",
        "local s = ('a'):rep(999):gsub('.-.-.-.-b', '')",
        "for _ in ('a'):rep(999):gmatch('(.*)(.*)(.*)%1b') do end",
        "local s = ('a'):rep(1e5):find(('a'):rep(5e4) .. 'b', 1, true)",
        "table.move({}, 1, 1e15, 2)",
        "table.concat(setmetatable({}, {__index = table.concat}), '', 1, 1e15)",
        ("local t = {('a'):rep(9999):byte(1, -1)} "
         "while 1 do table.insert(t, 1, table.remove(t, 1)) end"),
        "local s = ('a'):rep(1e5) while true do local _ = s:upper() end",
        "local s = ('a'):rep(1e5) while true do utf8.len(s) end",
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        assert_stops(sources[i], "a.lua:1: the script is " TOO_LONG);
    assert_stops("table.insert(setmetatable({}, {__len = function() return 1e15 end}), 1, 1)",
                 "__len");
    assert_stops("local t = {} for i = 1, 2e4 do t[-i] = 1 end for i = 1, 2e4 do t[-i] = nil end "
                 "for _ = 1, 5000 do next(t) end",
                 TOO_LONG);
    assert_runs("for _ = 1, 5000 do for _ = 1, 500 do end yield() end");
}

/* Each has far fewer instructions than its limit, and would take many times as long. */
TEST(slow_instructions_and_calls_cost_more)
{
    static const char *const sources[] = {
        "for _ = 1, 5000 do string.format('%99.99f', 1e308) end",
        "for _ = 1, 2e4 do tostring(1e300) end",
        "local s = ('1'):rep(999) for _ = 1, 2000 do local _ = s + tonumber(s) end",
        "local t = {0.1, 0.2, 0.3, 0.4} for _ = 1, 5000 do table.concat(t) end",
        "for _ = 1, 2e4 do pcall(error) end",
        "for _ = 1, 2e5 do local _ = {} end",
        "local x = 0.1 for _ = 1, 5e4 do local _ = x .. x .. x end",
        "local a, b = ('a'):rep(9999), ('a'):rep(9999) for _ = 1, 1e5 do local _ = a < b end",
        "(function(...) for _ = 1, 1e4 do type(...) end end)(table.unpack({}, 1, 9999))",
        ("local t = {} for _ = 1, 200 do t = setmetatable({}, {__index = t}) end "
         "for _ = 1, 5e4 do local _ = t.x end"),
        "local t = {} for i = 1, 1e4 do t[-1 - i], t[1023 - i] = 1, nil end",
        ("local t = {} for i = 1, 200 do t[i] = ('a'):rep(100):rep(99) end "
         "for _ = 1, 3e4 do local _ = {} end"),
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        assert_stops(sources[i], TOO_LONG);
    assert_runs("local s, n = ('a,'):rep(4000), 0 for i = 1, #s do n = n + s:byte(i) end "
                "local at = 0 while at do at = s:find(',', at + 1, true) end "
                "local out = s .. n .. s\nfor i = 1, 1e5 do n = n + i end");
}

TEST(memory_is_bounded)
{
    assert_stops("\nlocal t = {} for i = 1, 1e9 do t[i] = {} end",
                 "a.lua:2: the script is " TOO_BIG);
    assert_stops("while true do pcall(string.rep, 'x', 1e9) end", TOO_BIG);
    assert_stops("xpcall(string.rep, type, 'x', 1e9)", TOO_BIG);
    assert_stops("local function f() return 1 + f() end f()", TOO_BIG);
    assert_runs("for _ = 1, 1e5 do local _ = {1, 2, 3} yield() end");
}

TEST(errors_can_be_caught_across_a_wait)
{
    assert_runs("local ok, a, b = pcall(function(x) yield() return x, 2 end, 1) "
                "assert(ok and a == 1 and b == 2) "
                "ok, a = pcall(function() yield() error('no', 0) end) assert(not ok and a == 'no') "
                "ok, a = xpcall(error, function(e) yield() return e + 1 end, 1) "
                "assert(not ok and a == 2 and select('#', xpcall(type, error, 1)) == 2)");
}

static void draw_text(nav_random *random, const char *const *parts, uint32_t count, text *out)
{
    text_add(out, "");
    for (uint32_t left = nav_random_below(random, 8); left > 0; left--)
        text_add(out, parts[nav_random_below(random, count)]);
}

/* The count is right only if it goes where Lua's matcher goes. */
TEST(patterns_are_tried_as_lua_matches_them)
{
    static const char *const letters[] = {"a", "a", "b", "1", "(", ")", " ", "]"};
    static const char *const items[] = {"a",    "b", ".",  "%a",  "%D", "[a-b]", "[^a]", "[]%d]",
                                        "*",    "+", "-",  "?",   "(",  ")",     "()",   "%1",
                                        "%b()", "$", "%(", "(.)", "[",  "%",     "*",    "%f[%w]"};
    lua_State *stock = luaL_newstate();
    luaL_requiref(stock, "string", luaopen_string, false);
    nav_random random = {1};
    int matches = 0;
    for (int i = 0; i < 50000; i++, lua_settop(stock, 1)) {
        text subject = {0}, pattern = {0};
        draw_text(&random, letters, COUNT_OF(letters), &subject);
        draw_text(&random, items, COUNT_OF(items), &pattern);
        pattern_meter meter = {subject.bytes, subject.bytes + subject.size, pattern.bytes,
                               pattern.bytes + pattern.size, INT32_MAX};
        const char *end = pattern_try(&meter, subject.bytes);
        lua_getfield(stock, 1, "find");
        lua_pushstring(stock, subject.bytes);
        lua_pushfstring(stock, "^%s", pattern.bytes);
        if (lua_pcall(stock, 2, 2, 0) == LUA_OK) {
            lua_Integer length = lua_isnil(stock, -1) ? -1 : lua_tointeger(stock, -1);
            if ((end ? end - subject.bytes : -1) != length)
                fail_msg("\"%s\" on \"%s\"", pattern.bytes, subject.bytes);
            matches += length > 0;
        }
        free(subject.bytes);
        free(pattern.bytes);
    }
    lua_close(stock);
    assert_true(matches > 1000);
    assert_runs(
        "assert(('  a b  '):match('^%s*(.-)%s*$') == 'a b' and ('a.b'):find('.', 1, true) == 2) "
        "assert(('abc'):gsub('%w', '%0%0') == 'aabbcc' and ('abc'):gsub('', '-') == '-a-b-c-') "
        "local n = 0 for _ in ('a,b,c'):gmatch('[^,]*') do n = n + 1 end assert(n == 3)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_have_their_file_and_line),
        cmocka_unit_test(nothing_leads_to_the_machine),
        cmocka_unit_test(keys_come_in_one_order),
        cmocka_unit_test(no_address_shows),
        cmocka_unit_test(random_numbers_follow_the_seed),
        cmocka_unit_test(sorting_is_stable),
        cmocka_unit_test(the_collector_cannot_be_watched),
        cmocka_unit_test(powers_keep_their_meaning),
        cmocka_unit_test(scripts_do_not_call_libm),
        cmocka_unit_test(elementary_functions_agree_with_libm),
        cmocka_unit_test(nothing_goes_on_for_ever),
        cmocka_unit_test(slow_instructions_and_calls_cost_more),
        cmocka_unit_test(memory_is_bounded),
        cmocka_unit_test(errors_can_be_caught_across_a_wait),
        cmocka_unit_test(patterns_are_tried_as_lua_matches_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
