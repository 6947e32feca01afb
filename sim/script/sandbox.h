/* A Lua coroutine that is deterministic, sees nothing of the machine, and is bounded in steps and
 * memory. It knows nothing of navigation. */
#ifndef SIM_SCRIPT_SANDBOX_H
#define SIM_SCRIPT_SANDBOX_H

#include "sim/scenario/scenario.h"

#include <lauxlib.h>
#include <lua.h>

/* A step is an instruction, or about as much work in a library function. */
typedef struct {
    int64_t steps; /* the most that it can save up, and what it starts with */
    size_t memory; /* bytes */
} sandbox_limits;

typedef struct {
    const scenario_script *source; /* borrowed */
    sandbox_limits limits;
    uint64_t seed;
    lua_CFunction add_globals; /* adds the host's own globals; may be NULL */
    void *user;
} sandbox_def;

typedef struct {
    sandbox_def def;
    lua_State *state, *thread;
    nav_random random;
    int64_t steps, upkeep;                        /* left to spend */
    size_t memory, longest_string, largest_array; /* the last is of a table, or of a stack */
    size_t longest_chain;                         /* of tables that pass a key on to one another */
    uint64_t objects;                             /* tables and functions made so far */
    struct costly_line *costly_lines;             /* a map, which is instructions.c's */
    double exponent;                              /* between the two halves of a `^` */
    bool over_a_limit; /* from then on nothing catches the error, which is in `why` */
    problem why;
} sandbox;

typedef enum { SANDBOX_WAITS, SANDBOX_ENDED, SANDBOX_FAILED } sandbox_status;

sandbox *sandbox_create(const sandbox_def *def);

/* One that runs `body`, with no globals, in place of the script. */
sandbox *sandbox_create_running(const sandbox_def *def, lua_CFunction body);
void sandbox_destroy(sandbox *self);

/* Gives it more steps, and runs it until it yields. After a failure `why` has the file and line. */
sandbox_status sandbox_resume(sandbox *self, int64_t steps);

/* Puts the file and line that it has come to before the problem. */
void sandbox_blame(const sandbox *self, problem *why);

/* ---- For functions that Lua calls ---- */

/* Defines a lua_KFunction, in which a call goes on after it has yielded. */
#define CONTINUATION(name)                                                                         \
    static int name(lua_State *lua, int status __attribute__((unused)),                            \
                    lua_KContext context __attribute__((unused)))

sandbox *sandbox_of(lua_State *lua);

/* As luaL_error, but at the line that the script has come to, whatever code of the host's it has
 * called from there. The name of a chunk of the host's starts with '='. */
int sandbox_fail(lua_State *lua, const char *format, ...);
int sandbox_line(lua_State *lua);

/* Charges the script for work done in C. Raises an error if it has too few steps left. */
void sandbox_spend(lua_State *lua, double steps);

/* The same for work that may vary from run to run, with Lua's hashes and its collector. It has an
 * allowance of its own, as large as the other, so that only a script that does little else has a
 * limit that varies. The error is raised by the next sandbox_spend. */
void sandbox_spend_upkeep(sandbox *self, double steps);

/* Whether an error with this status must end the script, whoever tries to catch it. */
bool sandbox_is_fatal(lua_State *lua, int status);

/* Counts from 1 in order of making, for a table or a Lua function; 0 for any other value. */
uint64_t sandbox_serial(lua_State *lua, int index);

#endif
