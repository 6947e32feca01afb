/* The script's own body, and the other agents and entities. */
#include "replay/base/vector.h"
#include "sim/script/api.h"

#include <stdlib.h>

enum { STEPS_PER_ACTOR = 10 };

/* ---- Its own body ---- */

static int core_feet(lua_State *lua)
{
    push_position(lua, host_of(lua)->body->position);
    return 1;
}

static int core_eye(lua_State *lua)
{
    const script_host *host = host_of(lua);
    push_position(lua, nav_pose_eye(host->body_def, host->body->pose, host->body->position));
    return 1;
}

static int core_is_supported(lua_State *lua)
{
    return give_flag(lua, nav_body_supported(host_of(lua)->body));
}

/* () -> the properties of hexis.player that are the body's */
static int core_body(lua_State *lua)
{
    const script_host *host = host_of(lua);
    const nav_body *body = host->body;
    sandbox_spend(lua, STEPS_PER_TABLE);
    push_position(lua, body->position);
    set_position(lua, "position", body->position);
    set_string(lua, "name", host->agent->id);
    set_string(lua, "pose", nav_pose_name(body->pose));
    set_flag(lua, "is_on_ground", body->grounded);
    set_flag(lua, "is_sneaking", body->pose == NAV_POSE_CROUCHING);
    set_flag(lua, "is_sprinting", body->sprinting);
    set_flag(lua, "is_swimming", body->swimming);
    set_flag(lua, "is_in_water", body->wet);
    set_flag(lua, "is_flying", host->body_def->flying);
    set_number(lua, "health", host->body_def->health - body->vitals.damage);
    set_number(lua, "max_health", host->body_def->health);
    set_number(lua, "damage", body->vitals.damage);
    set_integer(lua, "air", NAV_BREATH_TICKS - body->vitals.breath);
    return 1;
}

/* (name) -> its level, or nil if there is no such effect */
static int core_effect(lua_State *lua)
{
    const nav_body_def *def = host_of(lua)->body_def;
    const char *name = luaL_checkstring(lua, 1);
    sandbox_spend(lua, STEPS_PER_TABLE);
    lua_pushnil(lua);
    if (name_is("jump_boost", name))
        lua_pushinteger(lua, def->jump_boost);
    for (size_t number = 0; scenario_effect_name(number); number++)
        if (name_is(scenario_effect_name(number), name))
            lua_pushinteger(lua, scenario_effect_level(&def->effects, number));
    return 1;
}

/* ---- The others ---- */

typedef struct {
    size_t number;
    char *id;
    const char *type; /* NULL if the scenario gives none */
    script_actor now;
    double distance;
} actor_view;

static size_t actor_count(const scenario *source)
{
    return source->agents.count + source->entities.count;
}

static actor_view view_actor(const script_host *host, size_t number)
{
    const scenario *source = host->scenario;
    actor_view seen = {number, .now = host->observe(host->user, number)};
    if (number < source->agents.count) {
        seen.id = source->agents.items[number].id;
        seen.type = "player";
    } else {
        seen.id = source->entities.items[number - source->agents.count].id;
        seen.type = source->entities.items[number - source->agents.count].type;
    }
    seen.distance = nav_distance(host->body->position, seen.now.body->position);
    return seen;
}

static void set_box(lua_State *lua, nav_box box)
{
    lua_newtable(lua);
    set_position(lua, "min", box.min);
    set_position(lua, "max", box.max);
    set_number(lua, "width", box.max.x - box.min.x);
    set_number(lua, "height", box.max.y - box.min.y);
    lua_setfield(lua, -2, "box");
}

static void push_actor(lua_State *lua, const actor_view *seen)
{
    const nav_body *body = seen->now.body;
    const char *type = seen->type ? seen->type : seen->id;
    sandbox_spend(lua, 2 * STEPS_PER_TABLE);
    push_position(lua, body->position);
    set_string(lua, "id", seen->id);
    set_string(lua, "name", seen->id);
    set_string(lua, "type", type);
    lua_pushfstring(lua, "%s%s", name_contains(type, ":") ? "" : "minecraft:", type);
    lua_setfield(lua, -2, "type_id");
    set_number(lua, "distance", seen->distance);
    set_number(lua, "health", seen->now.health);
    set_number(lua, "max_health", seen->now.max_health);
    set_flag(lua, "is_sneaking", body->pose == NAV_POSE_CROUCHING);
    set_position(lua, "aim_point", nav_pose_eye(seen->now.def, body->pose, body->position));
    set_box(lua, nav_pose_box(seen->now.def, body->pose, body->position));
}

/* The count of actors if there is none of that id. */
static size_t find_actor(lua_State *lua, int index)
{
    const scenario *source = host_of(lua)->scenario;
    if (lua_istable(lua, index))
        lua_getfield(lua, index, "id");
    else
        lua_pushvalue(lua, index);
    if (lua_type(lua, -1) != LUA_TSTRING)
        sandbox_fail(lua, "an entity is its id, or a table that has its id");
    sandbox_spend(lua, (double)actor_count(source));
    scenario_actor found = scenario_find(source, lua_tostring(lua, -1));
    lua_pop(lua, 1);
    return found.kind == SCENARIO_ACTOR_AGENT    ? found.index
           : found.kind == SCENARIO_ACTOR_ENTITY ? source->agents.count + found.index
                                                 : actor_count(source);
}

static actor_view check_actor(lua_State *lua, int index)
{
    const script_host *host = host_of(lua);
    size_t number = find_actor(lua, index);
    if (number == actor_count(host->scenario))
        sandbox_fail(lua, "the scenario has no entity or agent of that id");
    actor_view seen = view_actor(host, number);
    if (seen.id == host->agent->id)
        sandbox_fail(lua, "\"%s\" cannot go after itself", seen.id);
    return seen;
}

char *check_actor_id(lua_State *lua, int index)
{
    return check_actor(lua, index).id;
}

/* (an id, or a table that has one) -> its table as things now stand, or nil if it is not there */
static int core_actor(lua_State *lua)
{
    size_t number = find_actor(lua, 1);
    if (number == actor_count(host_of(lua)->scenario))
        return give_string(lua, NULL);
    actor_view seen = view_actor(host_of(lua), number);
    if (!seen.now.is_there)
        return give_string(lua, NULL);
    push_actor(lua, &seen);
    return 1;
}

static int core_is_dead(lua_State *lua)
{
    return give_flag(lua, check_actor(lua, 1).now.health <= 0);
}

/* With no type to go by, "zombie" finds "zombie-2". */
static bool is_wanted(const actor_view *seen, const name_list *names)
{
    for (size_t i = 0; i < names->count; i++)
        if (seen->type ? name_is(seen->type, names->items[i]) || name_is(seen->id, names->items[i])
                       : name_contains(seen->id, names->items[i]))
            return true;
    return names->count == 0;
}

static int nearest_first(const void *left, const void *right)
{
    const actor_view *a = left;
    const actor_view *b = right;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

/* (radius, names) -> those of these numbers that match, nearest first. No names match all. */
static int give_actors(lua_State *lua, size_t first, size_t end)
{
    const script_host *host = host_of(lua);
    double radius = luaL_checknumber(lua, 1);
    name_list names = check_name_list(lua, 2);
    sandbox_spend(lua, STEPS_PER_ACTOR * (double)((end - first) * (1 + names.count)));
    actor_view *found = lua_newuserdatauv(lua, (end - first) * sizeof *found, 0);
    size_t count = 0;
    for (size_t number = first; number < end; number++) {
        actor_view seen = view_actor(host, number);
        if (seen.now.is_there && seen.id != host->agent->id && seen.distance <= radius &&
            is_wanted(&seen, &names))
            found[count++] = seen;
    }
    qsort(found, count, sizeof *found, nearest_first);
    lua_createtable(lua, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        push_actor(lua, &found[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int core_entities(lua_State *lua)
{
    const scenario *source = host_of(lua)->scenario;
    return give_actors(lua, source->agents.count, actor_count(source));
}

static int core_players(lua_State *lua)
{
    return give_actors(lua, 0, host_of(lua)->scenario->agents.count);
}

/* (entity, damage, whether it is a shot) -> what came of it */
static int core_strike(lua_State *lua)
{
    static const char *const names[] = {[BLOW_HURT] = "hurt",
                                        [BLOW_KILLED] = "killed",
                                        [BLOW_TOO_SOON] = "too_soon",
                                        [BLOW_OUT_OF_REACH] = "out_of_reach",
                                        [BLOW_OUT_OF_SIGHT] = "out_of_sight"};
    const script_host *host = host_of(lua);
    actor_view seen = check_actor(lua, 1);
    if (seen.number < host->scenario->agents.count)
        sandbox_fail(lua, "\"%s\" is an agent, and only entities can be attacked", seen.id);
    if (!seen.now.is_there)
        return give_string(lua, "lost");
    sandbox_spend(lua, 4 * STEPS_PER_SHAPE_QUERY);
    double damage = luaL_checknumber(lua, 2);
    return give_string(lua,
                       names[host->strike(host->user, seen.number, damage, lua_toboolean(lua, 3))]);
}

const luaL_Reg core_actors[] = {{"feet", core_feet},
                                {"eye", core_eye},
                                {"is_supported", core_is_supported},
                                {"body", core_body},
                                {"effect", core_effect},
                                {"actor", core_actor},
                                {"is_dead", core_is_dead},
                                {"entities", core_entities},
                                {"players", core_players},
                                {"strike", core_strike},
                                {0}};
