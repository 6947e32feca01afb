/* What the parts of the `hexis` table share. Private to this folder. */
#ifndef SIM_SCRIPT_API_H
#define SIM_SCRIPT_API_H

#include "sim/script/sandbox.h"
#include "sim/script/script.h"

enum { STEPS_PER_TABLE = 50 }; /* the charge for a table that a function makes */

struct script {
    script_host host;
    sandbox *box;
    uint32_t tick, timer_start;
    double deadline; /* the tick at which the present wait is over */
    size_t lines_logged;
    bool asks_if_running, out_of_time, has_stopped;
};

static inline script *script_of(lua_State *lua)
{
    return sandbox_of(lua)->def.user;
}

static inline const script_host *host_of(lua_State *lua)
{
    return &script_of(lua)->host;
}

/* ---- Time (script.c) ---- */

/* `return next_tick(lua, then)` lets a tick pass, and goes on in `then` with the same stack. */
int next_tick(lua_State *lua, lua_KFunction then);
void set_deadline(lua_State *lua, double seconds);
bool deadline_has_come(lua_State *lua);

/* ---- The parts. Each adds to the `hexis` table, which is on top of the stack. ---- */

void api_add(lua_State *lua, const char *part, const luaL_Reg *functions);
void api_add_metamethod(lua_State *lua, const char *part, const char *event, lua_CFunction method);
void api_add_navigation(lua_State *lua);
void api_add_actors(lua_State *lua);
void api_add_blocks(lua_State *lua);

/* ---- Arguments and results (arguments.c). What is wrong raises an error. ---- */

/* {x=, y=, z=} or a place's name. `index` counts from the bottom, as all here do. */
nav_vec3 check_position_at(lua_State *lua, int index);

/* A position, or x, y and z as the first three arguments. */
nav_cell check_cell(lua_State *lua);

/* Each reads a key of the table at `index`. With no table, or no key, it gives `usual`. */
double option_number(lua_State *lua, int index, const char *key, double usual);
bool option_flag(lua_State *lua, int index, const char *key, bool usual);

/* The same for a list of up to NAME_LIMIT strings, or one alone or as an `id`, under any of `keys`.
 * A string at `index` stands for itself. They are left on the stack. */
enum { NAME_LIMIT = 64 };
typedef struct {
    const char *items[NAME_LIMIT];
    size_t count;
} name_list;
name_list option_names(lua_State *lua, int index, const char *const *keys);

/* Neither minds letter case, nor "minecraft:" before `wanted`. */
bool name_is(const char *name, const char *wanted);
bool name_contains(const char *name, const char *wanted);

void push_position(lua_State *lua, nav_vec3 position);
void set_number(lua_State *lua, const char *key, double value); /* in the table on top */
void set_integer(lua_State *lua, const char *key, lua_Integer value);
void set_string(lua_State *lua, const char *key, const char *value);
void set_flag(lua_State *lua, const char *key, bool value);

/* For `return`. The second gives false and the reason. */
int give_flag(lua_State *lua, bool value);
int give_failure(lua_State *lua, const char *reason);

/* ---- Entities (actors.c) ---- */

/* Pushes the entities that the options at `index` ask for, nearest first, as a list of tables. */
void push_entities(lua_State *lua, int index, double radius);

/* The agent or entity that an id or an entity's table names. False if it has left the world. */
bool check_actor(lua_State *lua, int index, char **id);

/* Pushes the same one's table as things now stand, or nil. */
void push_actor_again(lua_State *lua, int index);

#endif
