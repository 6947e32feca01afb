/* Reads what a pathfinder says, trusting none of it. */
#include "replay/base/vector.h"
#include "sim/outside/protocol.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define COST_LIMIT 1e9
#define SHIFT_LIMIT 0.5 /* along each axis: as far as a cell's centre can be */

const char *const offer_names[] = {"moves",    "routes", "nearest", "controls",
                                   "coverage", "step",   NULL};
const char *const heed_names[] = {"obstacles", "threats", "agents", NULL};
const char *const helm_status_names[] = {"moving",      "waiting", "arrived",
                                         "unreachable", "stuck",   NULL};

int index_among(const char *word, const char *const *names)
{
    for (int i = 0; word && names[i]; i++)
        if (strcmp(word, names[i]) == 0)
            return i;
    return -1;
}

static bool refuse_word(const char *what, const char *word, const char *const *names, problem *why)
{
    char known[256] = "";
    for (size_t i = 0, used = 0; names[i]; i++)
        used += (size_t)snprintf(known + used, sizeof known - used, i ? ", %s" : "%s", names[i]);
    return FAIL(why, "%s \"%.40s\" is not one of %s", what, word ? word : "", known);
}

static bool has_only(const cJSON *object, const char *const *keys, problem *why)
{
    for (const cJSON *member = object->child; member; member = member->next)
        if (index_among(member->string, keys) < 0)
            return refuse_word("the key", member->string, keys, why);
    return true;
}

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A null counts as left out. */
static const cJSON *given(const cJSON *object, const char *key)
{
    const cJSON *member = json_member(object, key);
    return cJSON_IsNull(member) ? NULL : member;
}

static bool expected(const char *key, const char *what, const cJSON *value, problem *why)
{
    if (!value)
        return FAIL(why, "it lacks \"%s\", which must be %s", key, what);
    return FAIL(why, "\"%s\" must be %s, not %s", key, what, json_type_name(value));
}

/* These four leave `value` alone if the key is left out. */

static bool read_flag(const cJSON *object, const char *key, bool *value, problem *why)
{
    const cJSON *member = given(object, key);
    if (member && !cJSON_IsBool(member))
        return expected(key, "true or false", member, why);
    *value = member ? cJSON_IsTrue(member) : *value;
    return true;
}

static bool read_between(const cJSON *object, const char *key, double least, double most,
                         double *value, problem *why)
{
    const cJSON *member = given(object, key);
    if (member && !cJSON_IsNumber(member))
        return expected(key, "a number", member, why);
    if (member && (member->valuedouble < least || member->valuedouble > most))
        return FAIL(why, "\"%s\" must be from %g to %g, not %g", key, least, most,
                    member->valuedouble);
    *value = member ? member->valuedouble : *value;
    return true;
}

static bool read_amount(const cJSON *object, const char *key, double most, double *value,
                        problem *why)
{
    return read_between(object, key, 0, most, value, why);
}

static bool read_target(const cJSON *object, outside_answer *into, problem *why)
{
    int32_t *value = &into->helm.way.target;
    double index = *value;
    if (!read_amount(object, "target", into->target_count - 1, &index, why))
        return false;
    *value = (int32_t)index;
    return index == *value || FAIL(why, "\"target\" must be a whole number");
}

static bool read_numbers(const cJSON *list, double *numbers, int count)
{
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) != count)
        return false;
    for (const cJSON *item = list->child; item; item = item->next) {
        if (!cJSON_IsNumber(item))
            return false;
        *numbers++ = item->valuedouble;
    }
    return true;
}

static bool read_point(const cJSON *value, const char *what, nav_vec3 *point, problem *why)
{
    double at[3] = {0};
    if (!read_numbers(value, at, 3))
        return FAIL(why, "%s must be three numbers, [x, y, z]", what);
    *point = (nav_vec3){at[0], at[1], at[2]};
    return fmax(fmax(fabs(at[0]), fabs(at[1])), fabs(at[2])) <= 2 * NAV_COORDINATE_LIMIT ||
           FAIL(why, "%s must be within %d of the origin", what, 2 * NAV_COORDINATE_LIMIT);
}

static bool read_cell(const cJSON *value, const char *what, nav_cell *cell, problem *why)
{
    double at[3] = {0};
    if (!read_numbers(value, at, 3) || at[0] != floor(at[0]) || at[1] != floor(at[1]) ||
        at[2] != floor(at[2]))
        return FAIL(why, "%s must be a cell: three whole numbers, [x, y, z]", what);
    if (fmax(fabs(at[0]), fabs(at[2])) > NAV_COORDINATE_LIMIT || fabs(at[1]) > NAV_HEIGHT_LIMIT)
        return FAIL(why, "%s must be within %d of the origin, and its y within %d", what,
                    NAV_COORDINATE_LIMIT, NAV_HEIGHT_LIMIT);
    *cell = (nav_cell){(int32_t)at[0], (int32_t)at[1], (int32_t)at[2]};
    return true;
}

static bool read_placing(const cJSON *value, nav_world *world, nav_action *action, problem *why)
{
    if (!cJSON_IsObject(value))
        return FAIL(why, "it must be an object, as in {\"at\": [x, y, z], \"block\": \"dirt\"}");
    if (!has_only(value, KEYS("at", "block"), why) ||
        !read_cell(given(value, "at"), "\"at\"", &action->cell, why))
        return false;
    const cJSON *block = given(value, "block");
    if (!block)
        return true;
    if (!cJSON_IsString(block))
        return expected("block", "a string", block, why);
    return block_add_named(world, block->valuestring, &action->block, why) &&
           (action->block != NAV_AIR || FAIL(why, "air cannot be placed"));
}

static bool read_action(const cJSON *value, nav_action_kind kind, outside_answer *into,
                        problem *why)
{
    if (nav_world_kind_of(into->world) != NAV_WORLD_BLOCKS)
        return FAIL(why, "there are actions only on blocks");
    nav_action *action = LIST_ADD(&into->actions);
    action->kind = kind;
    return kind == NAV_ACTION_PLACE ? read_placing(value, into->world, action, why)
                                    : read_cell(value, "it", &action->cell, why);
}

/* Appends those of a move, a point or a tick to `into->actions`. Each key has one, or a list. */
static bool read_actions(const cJSON *object, outside_answer *into, problem *why)
{
    for (nav_action_kind kind = NAV_ACTION_USE; kind < NAV_ACTION_KIND_COUNT; kind++) {
        const char *key = nav_action_name(kind);
        const cJSON *value = given(object, key);
        bool is_list = value && cJSON_IsArray(value) && !cJSON_IsNumber(value->child);
        if (is_list && cJSON_GetArraySize(value) > PROTOCOL_ACTION_LIMIT)
            return FAIL(why, "\"%s\" lists more than %d actions", key, PROTOCOL_ACTION_LIMIT);
        for (value = is_list ? value->child : value; value; value = is_list ? value->next : NULL)
            if (!read_action(value, kind, into, why))
                return FAIL_WITHIN(why, "in \"%s\"", key);
    }
    return true;
}

static bool read_label(const cJSON *object, outside_answer *into, problem *why)
{
    const cJSON *word = given(object, "label");
    move_label *label = LIST_ADD(&into->labels);
    if (!word)
        return true;
    if (!cJSON_IsString(word))
        return expected("label", "a string", word, why);
    if (strlen(word->valuestring) > MOVE_LABEL_LIMIT)
        return FAIL(why, "\"label\" must have at most %d bytes", MOVE_LABEL_LIMIT);
    snprintf(label->text, sizeof label->text, "%s", word->valuestring);
    into->has_labelled = true;
    return true;
}

static bool read_route_point(const cJSON *value, outside_answer *into, problem *why)
{
    uint32_t index = (uint32_t)into->points.count;
    nav_vec3 *point = LIST_ADD(&into->points);
    if (!read_label(value, into, why))
        return false;
    if (!cJSON_IsObject(value))
        return read_point(value, "each of \"points\"", point, why);
    const char *place = given(value, "to") && !given(value, "at") ? "to" : "at";
    into->actions.count = 0;
    if (!has_only(value, KEYS(place, "label", "use", "dig", "place"), why) ||
        !read_point(given(value, place), "a point's \"at\"", point, why) ||
        !read_actions(value, into, why))
        return false;
    for (size_t i = 0; i < into->actions.count; i++)
        *LIST_ADD(&into->way_actions) = (nav_way_action){index, into->actions.items[i]};
    return true;
}

static bool read_points(const cJSON *root, outside_answer *into, problem *why)
{
    const cJSON *points = given(root, "points");
    if (points && !cJSON_IsArray(points))
        return expected("points", "a list", points, why);
    into->points.count = into->way_actions.count = into->labels.count = 0;
    for (const cJSON *item = points ? points->child : NULL; item; item = item->next)
        if (!read_route_point(item, into, why))
            return false;
    into->helm.way.points = into->points.items;
    into->helm.way.count = (uint32_t)into->points.count;
    into->helm.way.actions = into->way_actions.items;
    into->helm.way.action_count = (uint32_t)into->way_actions.count;
    return true;
}

static bool read_bits(const cJSON *root, const char *key, const char *const *names, uint32_t *bits,
                      problem *why)
{
    const cJSON *list = given(root, key);
    if (!cJSON_IsArray(list))
        return expected(key, "a list of strings", list, why);
    *bits = 0;
    for (const cJSON *item = list->child; item; item = item->next) {
        int index = index_among(cJSON_GetStringValue(item), names);
        if (index < 0)
            return refuse_word("the word", cJSON_GetStringValue(item), names, why) ||
                   FAIL_WITHIN(why, "in \"%s\"", key);
        *bits |= 1U << index;
    }
    return true;
}

static bool read_physics(const cJSON *root, greeting *hello, problem *why)
{
    const char *names[NAV_PHYSICS_COUNT + 1] = {0};
    for (nav_physics each = 0; each < NAV_PHYSICS_COUNT; each++)
        names[each] = nav_physics_name(each);
    const cJSON *word = given(root, "physics");
    int index = word ? index_among(cJSON_GetStringValue(word), names) : NAV_PHYSICS_JAVA;
    if (index < 0)
        return refuse_word("the physics", cJSON_GetStringValue(word), names, why);
    hello->declares_physics = word != NULL;
    hello->physics = (nav_physics)index;
    return true;
}

static bool read_shape(const cJSON *root, greeting *hello, problem *why)
{
    const char *names[NAV_BODY_SHAPE_COUNT + 1] = {0};
    for (nav_body_shape each = 0; each < NAV_BODY_SHAPE_COUNT; each++)
        names[each] = nav_body_shape_name(each);
    const cJSON *word = given(root, "shape");
    int index = word ? index_among(cJSON_GetStringValue(word), names) : NAV_BODY_BOX;
    if (index < 0)
        return refuse_word("the shape", cJSON_GetStringValue(word), names, why);
    hello->declares_shape = word != NULL;
    hello->shape = (nav_body_shape)index;
    return true;
}

bool read_hello(const cJSON *root, outside_answer *into, problem *why)
{
    const cJSON *version = given(root, "version"), *name = given(root, "name");
    if (!cJSON_IsNumber(version))
        return expected("version", "a number", version, why);
    if (version->valuedouble != PROTOCOL_VERSION)
        return FAIL(why, "it speaks version %g, and this wayproof speaks version %d",
                    version->valuedouble, PROTOCOL_VERSION);
    if (!cJSON_IsString(name))
        return expected("name", "a string", name, why);
    if (!name->valuestring[0] || strlen(name->valuestring) > PROTOCOL_NAME_LIMIT)
        return FAIL(why, "\"name\" must have from 1 to %d bytes", PROTOCOL_NAME_LIMIT);
    greeting *hello = &into->hello;
    snprintf(hello->name, sizeof hello->name, "%s", name->valuestring);
    hello->is_optimal = hello->is_headless = false;
    hello->heeds = 0;
    hello->declares_cells = given(root, "cells") != NULL;
    return has_only(root,
                    KEYS("id", "version", "name", "worlds", "offers", "physics", "shape", "cells",
                         "bodies", "optimal", "headless", "heeds"),
                    why) &&
           read_flag(root, "cells", &hello->thinks_in_cells, why) &&
           read_flag(root, "optimal", &hello->is_optimal, why) &&
           read_flag(root, "headless", &hello->is_headless, why) &&
           (!given(root, "heeds") || read_bits(root, "heeds", heed_names, &hello->heeds, why)) &&
           bodies_read(given(root, "bodies"), &hello->bodies, why) &&
           read_physics(root, hello, why) && read_shape(root, hello, why) &&
           read_bits(root, "worlds", world_names, &hello->worlds, why) &&
           read_bits(root, "offers", offer_names, &hello->offers, why) &&
           (hello->worlds || FAIL(why, "\"worlds\" is empty")) &&
           (hello->offers & ~(1U << OFFER_COVERAGE) ||
            FAIL(why, "it offers none of moves, routes, nearest, controls and step"));
}

static bool read_move(const cJSON *move, outside_answer *into, problem *why)
{
    if (!cJSON_IsObject(move))
        return FAIL(why, "each of \"moves\" must be an object, as in {\"to\": [x, y, z]}");
    nav_step *step = LIST_ADD(&into->steps);
    size_t earlier = into->actions.count;
    bool valid = has_only(move, KEYS("to", "cost", "label", "use", "dig", "place"), why) &&
                 read_label(move, into, why) &&
                 read_point(given(move, "to"), "a move's \"to\"", &step->to, why) &&
                 read_amount(move, "cost", COST_LIMIT, &step->cost, why) &&
                 read_actions(move, into, why);
    step->action_count = (uint32_t)(into->actions.count - earlier);
    return valid;
}

/* Only once all are read, since the list moves as it grows. */
static void share_out_actions(outside_answer *into)
{
    for (size_t i = 0, first = 0; first < into->actions.count; i++) {
        into->steps.items[i].actions = &into->actions.items[first];
        first += into->steps.items[i].action_count;
    }
}

bool read_moves(const cJSON *root, outside_answer *into, problem *why)
{
    const cJSON *moves = given(root, "moves");
    if (!cJSON_IsArray(moves))
        return expected("moves", "a list", moves, why);
    if (cJSON_GetArraySize(moves) > PROTOCOL_MOVE_LIMIT)
        return FAIL(why, "there are more than %d moves", PROTOCOL_MOVE_LIMIT);
    into->steps.count = into->actions.count = into->labels.count = 0;
    for (const cJSON *move = moves->child; move; move = move->next)
        if (!read_move(move, into, why))
            return false;
    share_out_actions(into);
    return has_only(root, KEYS("id", "moves"), why);
}

static bool read_way(const cJSON *root, outside_answer *into, bool *found, problem *why)
{
    into->helm = (nav_helm){.way.target = -1};
    if (!cJSON_IsBool(given(root, "found")))
        return expected("found", "true or false", given(root, "found"), why);
    *found = cJSON_IsTrue(given(root, "found"));
    if (*found && !given(root, "points"))
        return expected("points", "a list, when \"found\" is true", NULL, why);
    return read_points(root, into, why) &&
           read_amount(root, "cost", COST_LIMIT, &into->helm.way.cost, why);
}

bool read_route(const cJSON *root, outside_answer *into, problem *why)
{
    bool found = false;
    bool valid = read_way(root, into, &found, why) &&
                 has_only(root, KEYS("id", "found", "points", "cost"), why);
    into->helm.way.target = found ? 0 : -1;
    return valid;
}

bool read_nearest(const cJSON *root, outside_answer *into, problem *why)
{
    bool found = false;
    if (!read_way(root, into, &found, why) ||
        !has_only(root, KEYS("id", "found", "target", "points", "cost"), why))
        return false;
    if (found && !given(root, "target"))
        return expected("target", "an index, when \"found\" is true", NULL, why);
    return !found || read_target(root, into, why);
}

static bool read_status(const cJSON *root, nav_status *status, problem *why)
{
    static const nav_status statuses[] = {NAV_STATUS_MOVING, NAV_STATUS_WAITING, NAV_STATUS_ARRIVED,
                                          NAV_STATUS_UNREACHABLE, NAV_STATUS_STUCK};
    const cJSON *word = given(root, "status");
    int index = word ? index_among(cJSON_GetStringValue(word), helm_status_names) : 0;
    if (index < 0)
        return refuse_word("the status", cJSON_GetStringValue(word), helm_status_names, why);
    *status = statuses[index];
    return true;
}

static bool read_facing(const cJSON *root, nav_controls *keys, problem *why)
{
    double heading[2] = {0};
    if (given(root, "heading") && (!read_numbers(given(root, "heading"), heading, 2) ||
                                   fmax(fabs(heading[0]), fabs(heading[1])) > COST_LIMIT))
        return FAIL(why, "\"heading\" must be two numbers, [x, z], of at most %g", COST_LIMIT);
    keys->heading_x = heading[0];
    keys->heading_z = heading[1];
    keys->has_yaw = given(root, "yaw") != NULL;
    if (keys->has_yaw && given(root, "heading"))
        return FAIL(why, "it may have \"heading\" or \"yaw\", not both");
    return read_between(root, "yaw", -COST_LIMIT, COST_LIMIT, &keys->yaw, why) &&
           read_between(root, "pitch", -90, 90, &keys->pitch, why);
}

static bool read_keys(const cJSON *root, nav_controls *keys, problem *why)
{
    return read_flag(root, "forward", &keys->forward, why) &&
           read_flag(root, "back", &keys->back, why) && read_flag(root, "left", &keys->left, why) &&
           read_flag(root, "right", &keys->right, why) &&
           read_flag(root, "sprint", &keys->sprint, why) &&
           read_flag(root, "jump", &keys->jump, why) &&
           read_flag(root, "sneak", &keys->sneak, why) &&
           read_amount(root, "throttle", 1, &keys->throttle, why);
}

static bool read_tick_action(const cJSON *root, outside_answer *into, problem *why)
{
    into->actions.count = 0;
    if (!read_actions(root, into, why))
        return false;
    if (into->actions.count > 1)
        return FAIL(why, "a tick has one action at most, not %zu", into->actions.count);
    if (into->actions.count == 1)
        into->helm.controls.action = into->actions.items[0];
    return true;
}

static bool read_own_move(const cJSON *root, outside_answer *into, problem *why)
{
    double shift[2] = {0};
    if (given(root, "shift") && (!read_numbers(given(root, "shift"), shift, 2) ||
                                 fmax(fabs(shift[0]), fabs(shift[1])) > SHIFT_LIMIT))
        return FAIL(why, "\"shift\" must be two numbers, [x, z], of at most %g", SHIFT_LIMIT);
    into->own_move = (own_move){.shift = {shift[0], 0, shift[1]}};
    if (!read_flag(root, "halt", &into->own_move.halts, why))
        return false;
    bool may = into->is_headless && nav_world_kind_of(into->world) == NAV_WORLD_BLOCKS;
    return may || (!given(root, "shift") && !into->own_move.halts) ||
           FAIL(why, "\"shift\" and \"halt\" are for a bot on blocks that declares \"headless\"");
}

bool read_controls(const cJSON *root, outside_answer *into, problem *why)
{
    into->helm = (nav_helm){.way.target = -1};
    return has_only(root,
                    KEYS("id", "status", "heading", "yaw", "pitch", "forward", "back", "left",
                         "right", "sprint", "jump", "sneak", "throttle", "use", "dig", "place",
                         "points", "target", "shift", "halt"),
                    why) &&
           read_own_move(root, into, why) && read_status(root, &into->helm.status, why) &&
           read_facing(root, &into->helm.controls, why) &&
           read_keys(root, &into->helm.controls, why) && read_tick_action(root, into, why) &&
           read_points(root, into, why) && read_target(root, into, why);
}

bool read_coverage(const cJSON *root, outside_answer *into, problem *why)
{
    const cJSON *features = given(root, "features");
    if (!cJSON_IsArray(features))
        return expected("features", "a list", features, why);
    into->features.count = 0;
    for (const cJSON *item = features->child; item; item = item->next) {
        if (!cJSON_IsNumber(item) || item->valuedouble < 0 || item->valuedouble > UINT32_MAX)
            return FAIL(why, "each of \"features\" must be a number from 0 to %u", UINT32_MAX);
        *LIST_ADD(&into->features) = (uint32_t)item->valuedouble;
    }
    return has_only(root, KEYS("id", "features"), why);
}

static bool read_contact(const cJSON *hit, stepped *said, problem *why)
{
    said->has_hit = hit != NULL;
    if (hit && !cJSON_IsObject(hit))
        return expected("hit", "an object, as in {\"at\": P, \"normal\": N}", hit, why);
    return !hit || (has_only(hit, KEYS("at", "normal"), why) &&
                    read_point(given(hit, "at"), "a hit's \"at\"", &said->hit_at, why) &&
                    read_point(given(hit, "normal"), "a hit's \"normal\"", &said->hit_normal, why));
}

/* The text is kept, since parsing and printing would round its numbers. */
static bool read_state(const cJSON *root, const char *line, text *state, problem *why)
{
    state->size = 0;
    if (given(root, "state"))
        json_member_text(line, "state", state);
    return state->size <= PROTOCOL_STATE_LIMIT ||
           FAIL(why, "\"state\" has more than %d bytes", PROTOCOL_STATE_LIMIT);
}

static bool is_plausible(const stepping *asked, const stepped *said, problem *why)
{
    double gone = nav_distance(asked->at, said->at);
    double speed = nav_distance(said->velocity, (nav_vec3){0});
    if (gone > asked->limit)
        return FAIL(why, "the body moves %.3g in one tick, and no step could take it over %.3g",
                    gone, asked->limit);
    return speed <= asked->limit ||
           FAIL(why, "\"velocity\" is in lengths a tick, and %.3g is more than a step could give",
                speed);
}

bool read_step(const cJSON *root, outside_answer *into, problem *why)
{
    stepped *said = &into->step;
    if (!has_only(root, KEYS("id", "at", "velocity", "grounded", "state", "hit"), why) ||
        !read_point(given(root, "at"), "\"at\"", &said->at, why))
        return false;
    if (!given(root, "grounded"))
        return expected("grounded", "true or false", NULL, why);
    said->velocity = vec3_subtract(said->at, into->asked_step->at);
    const cJSON *velocity = given(root, "velocity");
    return read_flag(root, "grounded", &said->grounded, why) &&
           (!velocity || read_point(velocity, "\"velocity\"", &said->velocity, why)) &&
           read_contact(given(root, "hit"), said, why) &&
           read_state(root, into->line, &said->state, why) &&
           is_plausible(into->asked_step, said, why);
}
