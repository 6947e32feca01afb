/* A script's life, its time and its log. */
#include "sim/script/api.h"
#include "sim/script/library.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum {
    STEP_LIMIT = 50000000,
    STEPS_PER_SECOND = 5000000,
    MEMORY_LIMIT = 64 << 20,
    SHARED_MEMORY_LIMIT = INT32_MAX,
    LOG_LINE_LIMIT = 10000,
    LOG_WIDTH = 1000,
    WINDING_DOWN_WAITS = 100
};

/* ---- Time ------------------------------------------------------------------------------------ */

int next_tick(lua_State *lua, lua_KFunction then)
{
    return lua_yieldk(lua, 0, 0, then);
}

void set_deadline(lua_State *lua, double seconds)
{
    script *self = script_of(lua);
    self->deadline = self->tick + seconds * self->host.scenario->tick_rate - 1e-6;
}

bool deadline_has_come(lua_State *lua)
{
    const script *self = script_of(lua);
    return self->out_of_time || self->tick >= self->deadline;
}

CONTINUATION(keep_waiting)
{
    return deadline_has_come(lua) ? 0 : next_tick(lua, keep_waiting);
}

static int wait_for(lua_State *lua, double seconds)
{
    luaL_argcheck(lua, seconds >= 0, 1, "a time cannot be negative");
    set_deadline(lua, seconds);
    return next_tick(lua, keep_waiting);
}

static int hexis_wait(lua_State *lua)
{
    return wait_for(lua, luaL_checknumber(lua, 1));
}

static int hexis_sleep(lua_State *lua)
{
    return wait_for(lua, luaL_checknumber(lua, 1) / 1000);
}

static int hexis_yield(lua_State *lua)
{
    return wait_for(lua, 0);
}

static int timer_start(lua_State *lua)
{
    script_of(lua)->timer_start = script_of(lua)->tick;
    return 0;
}

static int give_elapsed(lua_State *lua, double per_second)
{
    const script *self = script_of(lua);
    lua_pushnumber(lua,
                   (self->tick - self->timer_start) * per_second / self->host.scenario->tick_rate);
    return 1;
}

static int timer_elapsed(lua_State *lua)
{
    return give_elapsed(lua, 1);
}

static int timer_elapsed_ms(lua_State *lua)
{
    return give_elapsed(lua, 1000);
}

static int script_is_running(lua_State *lua)
{
    script_of(lua)->asks_if_running = true;
    return give_flag(lua, !script_of(lua)->out_of_time);
}

static int script_stop(lua_State *lua)
{
    host_of(lua)->stop(host_of(lua)->user, NAV_STATUS_STOPPED);
    script_of(lua)->has_stopped = true;
    return lua_yield(lua, 0);
}

/* hexis.script{name = ...} describes a script for the game's menu. */
static int script_describe(lua_State *lua)
{
    luaL_checktype(lua, 2, LUA_TTABLE);
    return 0;
}

/* ---- The log --------------------------------------------------------------------------------- */

static int write_log(lua_State *lua)
{
    script *self = script_of(lua);
    char line[LOG_WIDTH];
    int length = snprintf(line, sizeof line, "%s:", lua_tostring(lua, lua_upvalueindex(1)));
    for (int i = 1, count = lua_gettop(lua); i <= count && length < LOG_WIDTH; i++) {
        const char *part = library_tostring(lua, i, NULL);
        length += snprintf(line + length, (size_t)(LOG_WIDTH - length), " %.*s", LOG_WIDTH, part);
        lua_pop(lua, 1);
    }
    sandbox_spend(lua, length);
    if (++self->lines_logged <= LOG_LINE_LIMIT)
        self->host.log(self->host.user, line);
    else if (self->lines_logged == LOG_LINE_LIMIT + 1)
        self->host.log(self->host.user, "warn: the log is full, and the rest is left out");
    return 0;
}

static void push_logger(lua_State *lua, const char *level)
{
    lua_pushstring(lua, level);
    lua_pushcclosure(lua, write_log, 1);
}

static void add_log(lua_State *lua)
{
    static const char *const levels[] = {"debug", "info", "warn", "error"};
    lua_newtable(lua);
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        push_logger(lua, levels[i]);
        lua_setfield(lua, -2, levels[i]);
    }
    lua_setfield(lua, -2, "log");
    push_logger(lua, "info");
    lua_setglobal(lua, "print");
}

/* ---- The whole ------------------------------------------------------------------------------- */

void api_add(lua_State *lua, const char *part, const luaL_Reg *functions)
{
    luaL_getsubtable(lua, -1, part);
    luaL_setfuncs(lua, functions, 0);
    lua_pop(lua, 1);
}

void api_add_metamethod(lua_State *lua, const char *part, const char *event, lua_CFunction method)
{
    luaL_getsubtable(lua, -1, part);
    lua_newtable(lua);
    lua_pushcfunction(lua, method);
    lua_setfield(lua, -2, event);
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

CONTINUATION(end_main)
{
    lua_settop(lua, 0);
    return 0;
}

/* A script may put its work in `function hexis.main()`. */
static int call_main(lua_State *lua)
{
    if (lua_getfield(lua, lua_upvalueindex(1), "main") != LUA_TNIL)
        lua_callk(lua, 0, 0, 0, end_main);
    return 0;
}

static int add_globals(lua_State *lua)
{
    static const luaL_Reg core[] = {{"wait", hexis_wait},
                                    {"sleep", hexis_sleep},
                                    {"yield", hexis_yield},
                                    {"running", script_is_running},
                                    {0}};
    static const luaL_Reg timer[] = {
        {"start", timer_start}, {"elapsed", timer_elapsed}, {"elapsed_ms", timer_elapsed_ms}, {0}};
    static const luaL_Reg life[] = {{"is_running", script_is_running}, {"stop", script_stop}, {0}};
    lua_newtable(lua);
    luaL_setfuncs(lua, core, 0);
    api_add(lua, "timer", timer);
    api_add(lua, "script", life);
    api_add_metamethod(lua, "script", "__call", script_describe);
    add_log(lua);
    api_add_navigation(lua);
    api_add_actors(lua);
    api_add_blocks(lua);
    lua_pushvalue(lua, -1);
    lua_setglobal(lua, "hexis");
    lua_pushcclosure(lua, call_main, 1);
    return 1;
}

script *script_create(const script_host *host)
{
    script *self = allocate(1, sizeof *self);
    const char *id = host->agent->id;
    size_t share = SHARED_MEMORY_LIMIT / host->script_count;
    self->host = *host;
    self->box = sandbox_create(
        &(sandbox_def){.source = &host->agent->script,
                       .limits = {STEP_LIMIT, share < MEMORY_LIMIT ? share : MEMORY_LIMIT},
                       .seed = XXH3_64bits_withSeed(id, strlen(id), host->scenario->seed),
                       .add_globals = add_globals,
                       .user = self});
    return self;
}

void script_destroy(script *self)
{
    if (self)
        sandbox_destroy(self->box);
    free(self);
}

static bool still_waits(const script *self, sandbox_status status)
{
    return status == SANDBOX_WAITS && !self->has_stopped;
}

script_status script_resume(script *self, uint32_t tick, bool is_last_tick, problem *why)
{
    self->tick = tick;
    sandbox_status status =
        sandbox_resume(self->box, (int64_t)(STEPS_PER_SECOND / self->host.scenario->tick_rate));

    /* A script that polls is_running is told that time is up, so that it can make its last checks.
     */
    self->out_of_time = is_last_tick && self->asks_if_running && still_waits(self, status);
    for (int waits = 0;
         self->out_of_time && still_waits(self, status) && waits < WINDING_DOWN_WAITS; waits++) {
        self->host.stop(self->host.user, NAV_STATUS_TIMEOUT);
        status = sandbox_resume(self->box, 0);
    }
    if (status == SANDBOX_FAILED) {
        *why = self->box->why;
        return SCRIPT_FAILED;
    }
    return still_waits(self, status) ? SCRIPT_RUNNING
           : self->out_of_time       ? SCRIPT_OUT_OF_TIME
                                     : SCRIPT_ENDED;
}

void script_blame(const script *self, problem *why)
{
    sandbox_blame(self->box, why);
}
