/* What can be found wrong with a script without running it.
 *
 * A call is reported if the text spells out its name, as hexis.a.b or through `local a = hexis.a`,
 * and the API lacks it. The script is given the benefit of any doubt: if it does anything but call
 * with that name, or with a table on the way to it, then it may be testing for it or defining it.
 */
#include "sim/scenario/lua_tokens.h"
#include "sim/scenario/script_files.h"
#include "sim/script/api.h"
#include "sim/script/library.h"

#include <string.h>

enum { CALL_LIMIT = 1000, REPORT_LIMIT = 5, NAME_LENGTH_LIMIT = 128, TOGETHER_LIMIT = 16 };

/* The stack holds these tables throughout. */
enum {
    API = 1,
    DOUBTS,  /* a set of names */
    CALLS,   /* "file:line" of the first call, by name */
    NEEDED,  /* a set of the files that a text which runs names in a string */
    ORDER,   /* the list of those names */
    ALIASES, /* of the text in hand: the name that each word stands for */
    DECLARED /* a set of the offsets in that text at which aliases are declared, or are given values
              */
};

typedef struct {
    const char *text, *cursor;
    token earlier, last, read; /* the latest three */
} reader;

static bool advance(reader *in)
{
    *in = (reader){in->text, in->cursor, in->last, in->read, {0}};
    in->read = token_next(&in->cursor);
    return in->read.kind != TOKEN_END;
}

static token peek(const reader *in)
{
    const char *cursor = in->cursor;
    return token_next(&cursor);
}

static bool accept(reader *in, const char *spelling)
{
    return token_is(peek(in), spelling) && advance(in);
}

/* Whether the word in hand is a variable, and no field or method. Two dots join strings. */
static bool is_at_variable(const reader *in)
{
    bool is_field =
        token_is(in->last, ":") || (token_is(in->last, ".") && !token_is(in->earlier, "."));
    return in->read.kind == TOKEN_WORD && !is_field;
}

static bool is_before_call(const reader *in)
{
    token next = peek(in);
    return next.kind == TOKEN_STRING || token_is(next, "(") || token_is(next, "{");
}

/* Adds the fields that follow to the name on top of the stack. */
static void read_fields(lua_State *lua, reader *in)
{
    for (reader ahead = *in;
         accept(&ahead, ".") && advance(&ahead) && ahead.read.kind == TOKEN_WORD; *in = ahead) {
        if (lua_rawlen(lua, -1) + ahead.read.length > NAME_LENGTH_LIMIT)
            return;
        lua_pushliteral(lua, ".");
        lua_pushlstring(lua, ahead.read.start, ahead.read.length);
        lua_concat(lua, 3);
    }
}

/* ---- Aliases ---- */

static void mark_declared(lua_State *lua, const reader *in, token word)
{
    lua_pushboolean(lua, true);
    lua_rawseti(lua, DECLARED, word.start - in->text);
}

static bool is_declared(lua_State *lua, const reader *in)
{
    bool found = lua_rawgeti(lua, DECLARED, in->read.start - in->text) != LUA_TNIL;
    lua_pop(lua, 1);
    return found;
}

/* Reads what follows `local`, for as long as it is like a, b = hexis.a, hexis.b */
static void read_aliases(lua_State *lua, reader in)
{
    token words[TOGETHER_LIMIT];
    size_t count = 0;
    do {
        advance(&in);
        words[count++] = in.read;
    } while (count < TOGETHER_LIMIT && accept(&in, ","));
    for (size_t i = 0; i < count && accept(&in, i ? "," : "=") && accept(&in, "hexis"); i++) {
        token value = in.read;
        lua_pushlstring(lua, words[i].start, words[i].length);
        lua_pushliteral(lua, "hexis");
        read_fields(lua, &in);
        bool is_whole = !is_before_call(&in) && !token_is(peek(&in), "and") &&
                        !token_is(peek(&in), "or") && !token_is(peek(&in), "[");
        lua_pushvalue(lua, -2);
        if (is_whole && lua_rawget(lua, ALIASES) == LUA_TNIL) {
            lua_pop(lua, 1);
            lua_rawset(lua, ALIASES);
            mark_declared(lua, &in, words[i]);
            mark_declared(lua, &in, value);
        }
        lua_settop(lua, DECLARED);
    }
}

/* ---- Mentions ---- */

static int line_of(const reader *in)
{
    int line = 1;
    for (const char *at = in->text; at < in->read.start; at++)
        line += *at == '\n';
    return line;
}

/* A script that works out a module's name has its whole folder, with files that it never runs. */
static void note_needed(lua_State *lua, token string)
{
    module_files files;
    if (string.length < 2 || !module_files_for(string.start + 1, string.length - 2, &files))
        return;
    for (size_t i = 0; i < COUNT_OF(files.names); i++) {
        lua_pushboolean(lua, true);
        lua_setfield(lua, NEEDED, files.names[i]);
    }
}

/* The variable in hand stands for the name on top of the stack. With no file, calls do not count.
 */
static void note_mention(lua_State *lua, reader *in, const char *file)
{
    bool defines = token_is(in->last, "function");
    read_fields(lua, in);
    const char *name = lua_tostring(lua, -1);
    if (defines || !is_before_call(in)) {
        lua_pushboolean(lua, true);
        lua_setfield(lua, DOUBTS, name);
    } else if (file && lua_getfield(lua, CALLS, name) == LUA_TNIL &&
               lua_rawlen(lua, ORDER) < CALL_LIMIT) {
        lua_pushfstring(lua, "%s:%d", file, line_of(in));
        lua_setfield(lua, CALLS, name);
        lua_pushstring(lua, name);
        lua_rawseti(lua, ORDER, (lua_Integer)lua_rawlen(lua, ORDER) + 1);
    }
}

static void read_text(lua_State *lua, const char *file, const char *source)
{
    lua_settop(lua, ORDER);
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushliteral(lua, "hexis");
    lua_setfield(lua, ALIASES, "hexis");
    for (reader in = {source, source, .read = {0}}; advance(&in); lua_settop(lua, DECLARED)) {
        if (token_is(in.read, "local"))
            read_aliases(lua, in);
        if (file && in.read.kind == TOKEN_STRING)
            note_needed(lua, in.read);
        lua_pushlstring(lua, in.read.start, is_at_variable(&in) ? in.read.length : 0);
        if (lua_rawget(lua, ALIASES) == LUA_TSTRING && !is_declared(lua, &in))
            note_mention(lua, &in, file);
    }
}

/* ---- The verdict ---- */

static bool is_in_doubt(lua_State *lua, const char *name)
{
    for (size_t length = 1; name[length - 1]; length++) {
        if (name[length] && name[length] != '.')
            continue;
        lua_pushlstring(lua, name, length);
        bool found = lua_rawget(lua, DOUBTS) != LUA_TNIL;
        lua_pop(lua, 1);
        if (found)
            return true;
    }
    return false;
}

/* (name, hexis) -> what it names */
static int look_up(lua_State *lua)
{
    for (const char *dot = strchr(lua_tostring(lua, 1), '.'); dot && lua_istable(lua, 2);
         dot = strchr(dot + 1, '.')) {
        lua_pushlstring(lua, dot + 1, strcspn(dot + 1, "."));
        lua_gettable(lua, 2);
        lua_replace(lua, 2);
    }
    return 1;
}

/* To read a property is an error here, and a property is no function. */
static bool is_provided(lua_State *lua, const char *name)
{
    lua_pushcfunction(lua, look_up);
    lua_pushstring(lua, name);
    lua_pushvalue(lua, API);
    bool found = lua_pcall(lua, 2, 1, 0) == LUA_OK && !lua_isnil(lua, -1);
    lua_pop(lua, 1);
    return found;
}

static void report(lua_State *lua)
{
    int missing = 0;
    lua_settop(lua, ORDER);
    lua_pushliteral(lua, "");
    for (int i = 1; lua_rawgeti(lua, ORDER, i) == LUA_TSTRING; i++, lua_settop(lua, ORDER + 1)) {
        const char *name = lua_tostring(lua, -1);
        if (is_in_doubt(lua, name) || is_provided(lua, name) || ++missing > REPORT_LIMIT)
            continue;
        lua_getfield(lua, CALLS, name);
        lua_pushfstring(lua, missing == 1 ? "%s%s: %s " NOT_PROVIDED : "%s; nor, at %s, is %s",
                        lua_tostring(lua, ORDER + 1), lua_tostring(lua, -1), name);
        lua_replace(lua, ORDER + 1);
    }
    if (missing > REPORT_LIMIT)
        sandbox_fail(lua, "%s; nor are %d more", lua_tostring(lua, ORDER + 1),
                     missing - REPORT_LIMIT);
    if (missing)
        sandbox_fail(lua, "%s", lua_tostring(lua, ORDER + 1));
}

static void check_text(lua_State *lua, const scenario_module *module, bool may_run)
{
    const scenario_script *source = sandbox_of(lua)->def.source;
    lua_Debug chunk;
    library_load(lua, module);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, "the chunk in hand"); /* which keeps its name alive */
    lua_getinfo(lua, ">S", &chunk);
    read_text(lua, may_run ? chunk.source + 1 : NULL, module ? module->text : source->text);
}

/* Those that are named come first, as each may name more. */
static void check_modules(lua_State *lua)
{
    const scenario_script *source = sandbox_of(lua)->def.source;
    bool *is_checked = lua_newuserdatauv(lua, source->modules.count, 0);
    lua_setfield(lua, LUA_REGISTRYINDEX, "the modules checked");
    memset(is_checked, 0, source->modules.count);
    for (bool has_checked_more = true; has_checked_more;) {
        has_checked_more = false;
        for (size_t i = 0; i < source->modules.count; i++, lua_settop(lua, ORDER)) {
            if (is_checked[i] ||
                lua_getfield(lua, NEEDED, source->modules.items[i].file) == LUA_TNIL)
                continue;
            check_text(lua, &source->modules.items[i], true);
            has_checked_more = is_checked[i] = true;
        }
    }
    for (size_t i = 0; i < source->modules.count; i++)
        if (!is_checked[i])
            check_text(lua, &source->modules.items[i], false);
}

static int check_all(lua_State *lua)
{
    library_open(lua);
    push_hexis(lua);
    for (int table = DOUBTS; table <= ORDER; table++)
        lua_newtable(lua);
    check_text(lua, NULL, true);
    check_modules(lua);
    report(lua);
    return 0;
}

bool script_check(const scenario_script *source, problem *why)
{
    sandbox_def def = {.source = source, .limits = {INT32_MAX, INT32_MAX}};
    sandbox *self = sandbox_create_running(&def, check_all);
    bool valid = sandbox_resume(self, 0) == SANDBOX_ENDED;
    *why = self->why;
    sandbox_destroy(self);
    return valid;
}
