/* What a script presses, where it looks, and what it does with its hands. */
#include "replay/base/elementary.h"
#include "sim/blocks/items.h"
#include "sim/script/api.h"

#include <math.h>
#include <string.h>

#define DEGREES_PER_RADIAN (180 / M_PI)

/* ---- The tick ---- */

/* Off blocks a body only goes the way that it heads. */
static nav_controls keys_as_heading(nav_controls keys, double yaw)
{
    angle turn = angle_of_degrees(yaw);
    double ahead = keys.forward - keys.back, leftward = keys.left - keys.right;
    return (nav_controls){leftward * turn.cosine - ahead * turn.sine,
                          ahead * turn.cosine + leftward * turn.sine,
                          .forward = ahead != 0 || leftward != 0};
}

static void look_where_it_goes(script_controls *self, nav_controls controls)
{
    nav_vec3 facing = nav_controls_facing(controls);
    if (!controls.forward || (facing.x == 0 && facing.z == 0))
        return;
    self->yaw = elementary_atan2(-facing.x, facing.z) * DEGREES_PER_RADIAN;
    self->pitch = controls.pitch;
}

bool script_steer(script *self, nav_controls *controls, bool is_on_trip)
{
    script_controls *own = &self->controls;
    nav_controls keys = own->keys;
    bool takes_over = own->takes_over && !is_on_trip;
    bool on_blocks = nav_world_kind_of(self->host.world) == NAV_WORLD_BLOCKS;
    if (is_on_trip)
        look_where_it_goes(own, *controls);
    if (takes_over && on_blocks) {
        *controls = keys;
        controls->has_yaw = true;
        controls->yaw = own->yaw;
        controls->pitch = own->pitch;
    } else if (takes_over) {
        *controls = keys_as_heading(keys, own->yaw);
    } else if (on_blocks) {
        controls->jump |= keys.jump;
        controls->sneak |= keys.sneak;
        controls->action = controls->action.kind ? controls->action : keys.action;
    }
    *own = (script_controls){.yaw = own->yaw, .pitch = own->pitch};
    return takes_over;
}

void script_hear(script *self, nav_action action, refusal reason)
{
    self->controls.heard.action = action;
    self->controls.heard.reason = reason;
}

/* ---- Keys and the look ---- */

/* (keys, whether they take over from the follower) */
static int core_press(lua_State *lua)
{
    script_controls *own = &script_of(lua)->controls;
    own->keys.forward |= field_flag(lua, 1, "forward", false);
    own->keys.back |= field_flag(lua, 1, "backward", false);
    own->keys.left |= field_flag(lua, 1, "left", false);
    own->keys.right |= field_flag(lua, 1, "right", false);
    own->keys.jump |= field_flag(lua, 1, "jump", false);
    own->keys.sprint |= field_flag(lua, 1, "sprint", false);
    own->keys.sneak |= field_flag(lua, 1, "sneak", false);
    own->takes_over |= lua_toboolean(lua, 2);
    return 0;
}

/* (yaw, pitch), both finite */
static int core_turn(lua_State *lua)
{
    script_controls *own = &script_of(lua)->controls;
    own->yaw = remainder(luaL_checknumber(lua, 1), 360);
    own->pitch = fmax(-90, fmin(luaL_checknumber(lua, 2), 90));
    return 0;
}

/* () -> yaw, pitch */
static int core_rotation(lua_State *lua)
{
    lua_pushnumber(lua, script_of(lua)->controls.yaw);
    lua_pushnumber(lua, script_of(lua)->controls.pitch);
    return 2;
}

/* ---- Hands ---- */

static nav_block_id check_block(lua_State *lua, const char *name)
{
    nav_block_id id = NAV_AIR;
    problem why;
    if (name && !block_add_named(host_of(lua)->world, name, &id, &why))
        sandbox_fail(lua, "%s", why.text);
    return id;
}

static nav_action_kind check_action_kind(lua_State *lua, int index)
{
    const char *name = luaL_checkstring(lua, index);
    nav_action_kind kind = NAV_ACTION_KIND_COUNT - 1;
    while (kind && strcmp(name, nav_action_name(kind)) != 0)
        kind--;
    return kind;
}

/* (cell, "use", "dig" or "place", a block to place or nil) */
static nav_action check_action(lua_State *lua)
{
    return (nav_action){check_action_kind(lua, 2), check_cell(lua),
                        check_block(lua, luaL_optstring(lua, 3, NULL))};
}

static int core_act(lua_State *lua)
{
    script_of(lua)->controls.keys.action = check_action(lua);
    return 0;
}

/* (cell, kind) -> "done" or the refusal, if the world answered that action on the last tick */
static int core_answer(lua_State *lua)
{
    const script_controls *own = &script_of(lua)->controls;
    nav_action asked = check_action(lua), heard = own->heard.action;
    if (asked.kind != heard.kind || memcmp(&asked.cell, &heard.cell, sizeof asked.cell) != 0)
        return give_string(lua, NULL);
    return give_string(lua, own->heard.reason ? refusal_name(own->heard.reason) : "done");
}

/* () -> the seconds that the world takes to answer */
static int core_latency(lua_State *lua)
{
    const nav_body_def *def = host_of(lua)->body_def;
    lua_pushnumber(lua, def->hands.latency_ticks / def->tick_rate);
    return 1;
}

/* () -> a list of {name, count, the block that it is placed as}, by slot */
static int core_inventory(lua_State *lua)
{
    size_t count;
    const nav_item *items = host_of(lua)->inventory(host_of(lua)->user, &count);
    sandbox_spend(lua, STEPS_PER_TABLE * (double)(1 + count));
    lua_createtable(lua, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        block_state state;
        lua_createtable(lua, 0, 3);
        set_string(lua, "name", item_name(items[i].kind));
        set_integer(lua, "count", items[i].count);
        set_string(lua, "block", item_block(items[i].kind, &state) ? block_name(state) : NULL);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

const luaL_Reg core_controls[] = {{"press", core_press},         {"turn", core_turn},
                                  {"rotation", core_rotation},   {"act", core_act},
                                  {"answer", core_answer},       {"latency", core_latency},
                                  {"inventory", core_inventory}, {0}};
