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

/* The script goes on after the coming tick. */
static int core_yield(lua_State *lua)
{
    return lua_yield(lua, 0);
}

/* () -> the simulated time, and whether it is up */
static int core_time(lua_State *lua)
{
    const script *self = script_of(lua);
    lua_pushnumber(lua, self->tick / self->host.scenario->tick_rate);
    lua_pushboolean(lua, self->out_of_time);
    return 2;
}

/* () -> the ticks so far, and how many make a second */
static int core_ticks(lua_State *lua)
{
    lua_pushinteger(lua, script_of(lua)->tick);
    lua_pushnumber(lua, host_of(lua)->scenario->tick_rate);
    return 2;
}

static int core_is_running(lua_State *lua)
{
    script_of(lua)->asks_if_running = true;
    return give_flag(lua, !script_of(lua)->out_of_time);
}

static int core_exit(lua_State *lua)
{
    host_of(lua)->stop(host_of(lua)->user, NAV_STATUS_STOPPED);
    script_of(lua)->has_stopped = true;
    return lua_yield(lua, 0);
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

/* (level) -> a function that logs its arguments */
static int core_logger(lua_State *lua)
{
    lua_settop(lua, 1);
    lua_pushcclosure(lua, write_log, 1);
    return 1;
}

const luaL_Reg core_life[] = {{"yield", core_yield},
                              {"time", core_time},
                              {"ticks", core_ticks},
                              {"is_running", core_is_running},
                              {"exit", core_exit},
                              {"logger", core_logger},
                              {0}};

/* ---- The whole ------------------------------------------------------------------------------- */

CONTINUATION(end_main)
{
    lua_settop(lua, 0);
    return 0;
}

/* A script may put its work in `function hexis.main()`. */
static int call_main(lua_State *lua)
{
    lua_pushliteral(lua, "main");
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL)
        lua_callk(lua, 0, 0, 0, end_main);
    return 0;
}

static int add_globals(lua_State *lua)
{
    lua_pushliteral(lua, "info");
    core_logger(lua);
    lua_setglobal(lua, "print");
    push_hexis(lua);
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
