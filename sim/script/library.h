/* Lua's standard library, with all that could differ between runs or go on for ever replaced.
 * Private to this folder. */
#ifndef SIM_SCRIPT_LIBRARY_H
#define SIM_SCRIPT_LIBRARY_H

#include "sim/script/sandbox.h"

/* Sets the globals. */
void library_open(lua_State *lua);

/* Each adapts the stock library that is on top of the stack. */
void library_adapt_order(lua_State *lua); /* the globals' `pairs` and `next` */
void library_adapt_table(lua_State *lua);
void library_adapt_string(lua_State *lua);
void library_adapt_utf8(lua_State *lua);
void library_adapt_math(lua_State *lua);

/* Replaces functions of the table on top. Within one, call_stock runs Lua's original. */
void library_wrap(lua_State *lua, const luaL_Reg *replacements);
int call_stock(lua_State *lua);

/* For a function that may read each argument that is a string as a number. */
int call_converting(lua_State *lua);

/* Takes functions out of the table on top. NULL ends the names. */
void library_remove(lua_State *lua, const char *const *names);

/* As luaL_tolstring, but it shows no address. */
const char *library_tostring(lua_State *lua, int index, size_t *length);

/* Pushes the compiled script, or with a `module` that module. Raises any error. */
void library_load(lua_State *lua, const scenario_module *module);
int library_require(lua_State *lua);

/* What `^` is compiled as. See numbers.c. */
#define POWER_SPELLING "^ true ^"

/* The steps that sorting takes. */
double sorting_steps(double count);

/* The steps to write the value out, if it is a number; and to compare it, if it is a string. */
double writing_steps(lua_State *lua, int index);
double comparing_steps(lua_State *lua, int index);

#endif
