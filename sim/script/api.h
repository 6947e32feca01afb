/* What the parts of a script's API share. Private to this folder.
 *
 * The `hexis` table is written in Lua, in hexis/, on top of a table called `core` that scripts
 * never see. The files here fill that table with what only C can do. */
#ifndef SIM_SCRIPT_API_H
#define SIM_SCRIPT_API_H

#include "sim/script/sandbox.h"
#include "sim/script/script.h"

enum { STEPS_PER_TABLE = 50, STEPS_PER_SHAPE_QUERY = 20 }; /* charges for work done in C */

#define NOT_PROVIDED "is not provided by Wayproof"

/* Only controls.c reads or writes it. */
typedef struct {
    double yaw, pitch;
    nav_controls keys; /* with the action, for the coming tick alone */
    bool takes_over;   /* from the follower */
    struct {
        nav_action action; /* of kind NAV_ACTION_NONE if there was no answer on the last tick */
        refusal reason;
    } heard;
} script_controls;

struct script {
    script_host host;
    sandbox *box;
    script_controls controls;
    uint32_t tick;
    size_t lines_logged;
    bool asks_if_running, out_of_time, has_stopped;
};

/* Raises an error in script_check, which has no run to ask. */
static inline script *script_of(lua_State *lua)
{
    if (!sandbox_of(lua)->def.user)
        sandbox_fail(lua, "there is no run");
    return sandbox_of(lua)->def.user;
}

static inline const script_host *host_of(lua_State *lua)
{
    return &script_of(lua)->host;
}

static inline bool is_on_blocks(lua_State *lua)
{
    return nav_world_kind_of(host_of(lua)->world) == NAV_WORLD_BLOCKS;
}

/* ---- The parts of `core` ---- */

extern const luaL_Reg core_life[], core_arguments[], core_missing[], core_trips[], core_controls[],
    core_actors[], core_blocks[], core_sight[];

/* Pushes the `hexis` table. Its parts are loaded as they are first read, and none calls on the
 * host until one of its functions is called. */
void push_hexis(lua_State *lua);

/* ---- Arguments and results (arguments.c). What is wrong raises an error. ---- */

/* {x=, y=, z=} or a place's name. `index` counts from the bottom, as all here do. */
nav_vec3 check_position_at(lua_State *lua, int index);

/* A position, or x, y and z as the first three arguments. */
nav_cell check_cell(lua_State *lua);

/* Each reads a key of the table at `index`, and gives `usual` if it is nil. */
double field_number(lua_State *lua, int index, const char *key, double usual);
bool field_flag(lua_State *lua, int index, const char *key, bool usual);

/* A list of strings, which are borrowed from it. */
enum { NAME_LIMIT = 64 };
typedef struct {
    const char *items[NAME_LIMIT];
    size_t count;
} name_list;
name_list check_name_list(lua_State *lua, int index);

/* Neither minds letter case, nor "minecraft:" before `wanted`. */
bool name_is(const char *name, const char *wanted);
bool name_contains(const char *name, const char *wanted);

void push_position(lua_State *lua, nav_vec3 position);
void push_cell(lua_State *lua, nav_cell cell);

/* In the table on top. */
void set_position(lua_State *lua, const char *key, nav_vec3 value);
void set_number(lua_State *lua, const char *key, double value);
void set_integer(lua_State *lua, const char *key, lua_Integer value);
void set_string(lua_State *lua, const char *key, const char *value);
void set_flag(lua_State *lua, const char *key, bool value);

/* For `return`. A NULL string is nil. */
int give_flag(lua_State *lua, bool value);
int give_string(lua_State *lua, const char *value);

/* ---- Others ---- */

/* The id, as the scenario has it, of the other agent or the entity that the value names. */
char *check_actor_id(lua_State *lua, int index);

/* Whether a cell holds nothing at all, in any kind of world. */
bool cell_is_air(const nav_world *world, nav_cell cell);

#endif
