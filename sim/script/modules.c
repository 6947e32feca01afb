/* Compiling a script's texts, and `require`. */
#include "sim/scenario/lua_tokens.h"
#include "sim/scenario/script_files.h"
#include "sim/script/instructions.h"
#include "sim/script/library.h"

#include <string.h>

#define LOADED "loaded modules" /* in the registry, by file */

static int line_of(const char *source, const char *place)
{
    int line = 1;
    for (; source < place; source++)
        line += *source == '\n';
    return line;
}

/* The text as it is compiled, on the same lines. A table turns weak whenever its metatable gains
 * __mode, so it is not enough for setmetatable to look. */
static void push_prepared(lua_State *lua, const char *name, const char *source)
{
    luaL_Buffer out;
    luaL_buffinit(lua, &out);
    const char *cursor = source + (source[0] == '#' ? strcspn(source, "\n") : 0);
    const char *copied = cursor;
    for (token read = token_next(&cursor); read.kind != TOKEN_END; read = token_next(&cursor)) {
        if (token_is(read, "__mode")) {
            lua_pushfstring(lua, "%s:%d: a script cannot use __mode", name,
                            line_of(source, read.start));
            lua_error(lua);
        } else if (token_is(read, "^")) {
            luaL_addlstring(&out, copied, (size_t)(read.start - copied));
            luaL_addstring(&out, POWER_SPELLING);
            copied = cursor;
        }
    }
    luaL_addstring(&out, copied);
    luaL_pushresult(&out);
}

/* A module is named as the scenario would name it: from the folder in the script's own name. */
static const char *push_chunk_name(lua_State *lua, const scenario_script *script,
                                   const scenario_module *module)
{
    const char *name = script->name ? script->name : "script";
    const char *slash = strrchr(name, '/');
    lua_pushliteral(lua, "@");
    lua_pushlstring(lua, name, !module ? strlen(name) : slash ? (size_t)(slash + 1 - name) : 0);
    lua_pushstring(lua, module ? module->file : "");
    lua_concat(lua, 3);
    return lua_tostring(lua, -1);
}

void library_load(lua_State *lua, const scenario_module *module)
{
    sandbox *box = sandbox_of(lua);
    const char *name = push_chunk_name(lua, box->def.source, module);
    size_t longest = box->longest_string; /* the script never sees this one */
    push_prepared(lua, name + 1, module ? module->text : box->def.source->text);
    box->longest_string = longest;
    instructions_survey(box, name, lua_tostring(lua, -1));
    int status = luaL_loadbufferx(lua, lua_tostring(lua, -1), lua_rawlen(lua, -1), name, "t");
    if (status == LUA_ERRRUN) /* which names no file */
        lua_pushfstring(lua, "%s: it nests too deeply: %s", name + 1, lua_tostring(lua, -1));
    if (status != LUA_OK)
        lua_error(lua);
    lua_replace(lua, -3);
    lua_pop(lua, 1);
}

static const scenario_module *find_module(lua_State *lua)
{
    size_t length;
    const char *name = luaL_checklstring(lua, 1, &length);
    const scenario_script *script = sandbox_of(lua)->def.source;
    sandbox_spend(lua, (double)script->modules.count);
    module_files files;
    if (!module_files_for(name, length, &files))
        luaL_error(lua, "module '%s' not found: a module must be within the script's folder", name);
    const scenario_module *found = script_module(script, files.names[0]);
    found = found ? found : script_module(script, files.names[1]);
    if (!found)
        luaL_error(lua, "module '%s' not found: there is no %s within the script's folder", name,
                   files.names[0]);
    return found;
}

/* The stack holds the name, the table of loaded modules, the file and what the module returned. */
CONTINUATION(keep_module)
{
    if (!lua_toboolean(lua, 4)) {
        lua_pushboolean(lua, true);
        lua_replace(lua, 4);
    }
    lua_pushvalue(lua, 3);
    lua_pushvalue(lua, 4);
    lua_rawset(lua, 2);
    return 1;
}

int library_require(lua_State *lua)
{
    const scenario_module *module = find_module(lua);
    lua_settop(lua, 1);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, LOADED);
    lua_pushstring(lua, module->file);
    if (lua_getfield(lua, 2, module->file) != LUA_TNIL)
        return lua_toboolean(lua, -1)
                   ? 1
                   : luaL_error(lua, "module '%s' requires itself, or has failed already",
                                lua_tostring(lua, 1));
    lua_pop(lua, 1);
    lua_pushboolean(lua, false);
    lua_setfield(lua, 2, module->file);
    library_load(lua, module);
    lua_pushvalue(lua, 1);
    lua_callk(lua, 1, 1, 0, keep_module);
    return keep_module(lua, LUA_OK, 0);
}
