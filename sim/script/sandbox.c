#include "sim/script/instructions.h"
#include "sim/script/library.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_SHARED = 40,  /* Lua keeps one copy of shorter strings, so making them may be free */
    STRING_OVERHEAD = 32, /* at most, in an allocation */
    STEPS_PER_OBJECT = 8,
    BYTES_PER_STEP = 16,
    UPKEEP_BYTES_PER_STEP = 6, /* of an array into which keys are moved, or a heap that is traced */
    CALLER_LIMIT = 3,
    LEVEL_LIMIT = 32
};

/* ---- Memory ---------------------------------------------------------------------------------- */

/* It comes before every block, and stands in for the block's address wherever one would show. */
typedef struct {
    alignas(max_align_t) uint64_t serial;
} block_header;

static void note_object(sandbox *self, block_header *header, size_t type, size_t size)
{
    header->serial = type == LUA_TTABLE || type == LUA_TFUNCTION ? ++self->objects : 0;
    bool is_shared = type == LUA_TSTRING && size <= LONGEST_SHARED + STRING_OVERHEAD;
    if (type != LUA_TNIL && !is_shared)
        self->steps -= STEPS_PER_OBJECT + (int64_t)(size / BYTES_PER_STEP);
    if (type == LUA_TSTRING && size > self->longest_string)
        self->longest_string = size;
    if (type == LUA_TNIL && size > self->largest_array)
        self->largest_array = size;
}

/* For a new block, Lua passes the type of the object in place of the old size. */
static void *resize(void *user, void *block, size_t old_size, size_t size)
{
    sandbox *self = user;
    block_header *header = block ? (block_header *)block - 1 : NULL;
    size_t others = self->memory - (block ? old_size : 0);
    if (size == 0) {
        free(header);
        self->memory = others;
        return NULL;
    }
    if (self->thread && size > self->def.limits.memory - others) {
        /* Lua now collects all its garbage, and tries again. */
        sandbox_spend_upkeep(self, (double)self->memory / UPKEEP_BYTES_PER_STEP);
        return NULL;
    }
    if (block || old_size == LUA_TNIL)
        sandbox_spend_upkeep(self, (double)size / UPKEEP_BYTES_PER_STEP);
    header = reallocate(header, 1, sizeof *header + size);
    self->memory = others + size;
    if (!block)
        note_object(self, header, old_size, size);
    return header + 1;
}

uint64_t sandbox_serial(lua_State *lua, int index)
{
    bool counted =
        lua_istable(lua, index) || (lua_isfunction(lua, index) && !lua_iscfunction(lua, index));
    return counted ? ((const block_header *)lua_topointer(lua, index) - 1)->serial : 0;
}

sandbox *sandbox_of(lua_State *lua)
{
    void *user;
    lua_getallocf(lua, &user);
    return user;
}

/* ---- Errors ---------------------------------------------------------------------------------- */

/* Finds the next call that is in the script's own code, from `*level` outward. */
static bool next_lua_call(lua_State *thread, int *level, lua_Debug *call)
{
    while (*level < LEVEL_LIMIT && lua_getstack(thread, (*level)++, call))
        if (lua_getinfo(thread, "Sl", call) && call->currentline > 0 && call->source[0] == '@')
            return true;
    return false;
}

static bool names_a_call(lua_State *thread, const char *message)
{
    lua_Debug call;
    for (int level = 0; next_lua_call(thread, &level, &call);) {
        size_t length = strlen(call.short_src);
        if (strncmp(message, call.short_src, length) == 0 && message[length] == ':')
            return true;
    }
    return false;
}

void sandbox_blame(const sandbox *self, problem *why)
{
    lua_Debug call;
    int level = 0;
    if (!next_lua_call(self->thread, &level, &call))
        return;
    text told = {0};
    if (!names_a_call(self->thread, why->text))
        text_printf(&told, "%s:%d: ", call.source + 1, call.currentline);
    text_printf(&told, "%.600s", why->text);
    int callers = 0;
    for (; callers < CALLER_LIMIT && next_lua_call(self->thread, &level, &call); callers++)
        text_printf(&told, "%s%s:%d", callers ? ", " : " (called from ", call.source + 1,
                    call.currentline);
    problem_set(why, "%s%s", told.bytes, callers ? ")" : "");
    free(told.bytes);
}

int sandbox_line(lua_State *lua)
{
    lua_Debug call;
    int level = 0;
    return next_lua_call(lua, &level, &call) ? call.currentline : 0;
}

int sandbox_fail(lua_State *lua, const char *format, ...)
{
    lua_Debug call;
    int level = 0;
    if (next_lua_call(lua, &level, &call))
        lua_pushfstring(lua, "%s:%d: ", call.short_src, call.currentline);
    else
        lua_pushliteral(lua, "");
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(lua, format, arguments);
    va_end(arguments);
    lua_concat(lua, 2);
    return lua_error(lua);
}

/* A coroutine that has failed keeps its stack. Nothing here may allocate in it. */
static void describe_error(sandbox *self)
{
    lua_State *thread = self->thread;
    if (lua_type(thread, -1) == LUA_TSTRING)
        problem_set(&self->why, "%s", lua_tostring(thread, -1));
    else if (lua_type(thread, -1) == LUA_TNUMBER)
        problem_set(&self->why, "error %.14g", lua_tonumber(thread, -1));
    else
        problem_set(&self->why, "an error that is a %s value", luaL_typename(thread, -1));
    sandbox_blame(self, &self->why);
}

/* ---- Limits ---------------------------------------------------------------------------------- */

bool sandbox_is_fatal(lua_State *lua, int status)
{
    sandbox *self = sandbox_of(lua);
    if (status == LUA_ERRMEM && !self->over_a_limit) {
        self->over_a_limit = true;
        problem_set(&self->why, "the script is over its limit of %zu KiB of memory",
                    self->def.limits.memory >> 10);
        sandbox_blame(self, &self->why);
    }
    return self->over_a_limit;
}

void sandbox_spend(lua_State *lua, double steps)
{
    sandbox *self = sandbox_of(lua);
    if (!self->over_a_limit && steps <= (double)self->steps && self->upkeep >= 0) {
        self->steps -= steps > 0 ? (int64_t)steps : 0;
        return;
    }
    if (!self->over_a_limit) {
        self->over_a_limit = true;
        problem_set(&self->why, "the script is over its limit of instructions; time passes only "
                                "while it waits, so a loop that polls needs hexis.wait");
        sandbox_blame(self, &self->why);
    }
    lua_pushnil(lua);
    lua_error(lua);
}

void sandbox_spend_upkeep(sandbox *self, double steps)
{
    self->upkeep -= (int64_t)steps;
}

/* ---- The coroutine --------------------------------------------------------------------------- */

CONTINUATION(return_nothing)
{
    (void)lua;
    return 0;
}

/* What the host's `add_globals` returns, if anything, is called once the script has reached its
 * end. */
CONTINUATION(after_script)
{
    if (lua_gettop(lua) > 0)
        lua_callk(lua, 0, 0, 0, return_nothing);
    return 0;
}

static int run_script(lua_State *lua)
{
    library_open(lua);
    lua_CFunction add_globals = sandbox_of(lua)->def.add_globals;
    if (add_globals) {
        lua_pushcfunction(lua, add_globals);
        lua_call(lua, 0, LUA_MULTRET);
    }
    library_load(lua, NULL);
    lua_callk(lua, 0, 0, 0, after_script);
    return after_script(lua, LUA_OK, 0);
}

sandbox *sandbox_create_running(const sandbox_def *def, lua_CFunction body)
{
    sandbox *self = allocate(1, sizeof *self);
    *self = (sandbox){.def = *def,
                      .random = {def->seed},
                      .steps = def->limits.steps,
                      .upkeep = def->limits.steps};
    self->state = must(lua_newstate(resize, self));
    self->thread = lua_newthread(self->state);
    self->def.limits.memory += def->limits.memory < self->memory ? self->memory : 0;
    instructions_meter(self->thread);
    lua_pushcfunction(self->thread, body);
    return self;
}

sandbox *sandbox_create(const sandbox_def *def)
{
    return sandbox_create_running(def, run_script);
}

void sandbox_destroy(sandbox *self)
{
    if (!self)
        return;
    lua_close(self->state);
    instructions_forget(self);
    free(self);
}

static int64_t topped_up(const sandbox *self, int64_t left, int64_t steps)
{
    return steps < self->def.limits.steps - left ? left + steps : self->def.limits.steps;
}

sandbox_status sandbox_resume(sandbox *self, int64_t steps)
{
    self->steps = topped_up(self, self->steps, steps);
    self->upkeep = topped_up(self, self->upkeep, steps);
    int results;
    int status = lua_resume(self->thread, NULL, 0, &results);
    if (sandbox_is_fatal(self->thread, status))
        return SANDBOX_FAILED;
    if (status == LUA_OK || status == LUA_YIELD)
        return status == LUA_OK ? SANDBOX_ENDED : SANDBOX_WAITS;
    describe_error(self);
    return SANDBOX_FAILED;
}
