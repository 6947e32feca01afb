#include "sim/plugin/host.h"

#include "sim/plugin/crowd.h"
#include "sim/plugin/mirror.h"
#include "sim/plugin/step.h"

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const wayproof_plugin *plugin;        /* NULL if it could not be loaded */
    void (*greet)(wayproof_hello *hello); /* may be NULL */
    wayproof_hello hello;
    cJSON *hello_message; /* holds the words of its options */
    problem why;
    const counter_ranges *counters;
    bool is_prepared;
} host;

typedef struct {
    nav_action_kind kind;
    nav_cell cell;
    char *block; /* may be NULL */
} named_action;

typedef struct {
    wayproof_answer answer; /* first, so that `add` and `act` can find the rest */
    LIST(nav_step) steps;   /* each has the next `action_count` of the actions */
    LIST(char *) labels;    /* one for each step, which may be NULL */
    char *next_label;
    LIST(named_action) actions;
    uint32_t loose_actions; /* the last of them, which no step has yet */
    bool is_of_controls;    /* so none ever will */
} answer_buffer;

static void add_step(wayproof_answer *answer, wayproof_point to, double cost)
{
    answer_buffer *buffer = (answer_buffer *)answer;
    uint32_t taken = buffer->is_of_controls ? 0 : buffer->loose_actions;
    buffer->loose_actions -= taken;
    if (buffer->steps.count == JSON_VALUE_LIMIT) {
        answer->error = "it adds points without end";
        return;
    }
    *LIST_ADD(&buffer->steps) = (nav_step){{to.x, to.y, to.z}, cost, .action_count = taken};
    *LIST_ADD(&buffer->labels) = buffer->next_label;
    buffer->next_label = NULL;
}

static void label_next_step(wayproof_answer *answer, const char *name)
{
    answer_buffer *buffer = (answer_buffer *)answer;
    free(buffer->next_label);
    buffer->next_label = name ? copy_text(name) : NULL;
}

static void answer_buffer_free(answer_buffer *buffer)
{
    for (size_t i = 0; i < buffer->actions.count; i++)
        free(buffer->actions.items[i].block);
    for (size_t i = 0; i < buffer->labels.count; i++)
        free(buffer->labels.items[i]);
    free(buffer->actions.items);
    free(buffer->labels.items);
    free(buffer->next_label);
    free(buffer->steps.items);
}

static void add_action(wayproof_answer *answer, int32_t action, wayproof_cell at, const char *block)
{
    answer_buffer *buffer = (answer_buffer *)answer;
    if (action < WAYPROOF_USE || action > WAYPROOF_PLACE) {
        answer->error = "an action must be WAYPROOF_USE, WAYPROOF_DIG or WAYPROOF_PLACE";
    } else if (buffer->actions.count == JSON_VALUE_LIMIT) {
        answer->error = "it adds actions without end";
    } else {
        *LIST_ADD(&buffer->actions) = (named_action){
            (nav_action_kind)action, {at.x, at.y, at.z}, block ? copy_text(block) : NULL};
        buffer->loose_actions++;
    }
}

static const wayproof_plugin *load(host *self, const char *path)
{
    problem *why = &self->why;
    /* With no slash, dlopen would search the system's folders. */
    char *file = text_format("%s%s", strchr(path, '/') ? "" : "./", path);
    void *library = dlopen(file, RTLD_NOW);
    free(file);
    void *symbol = library ? dlsym(library, "wayproof_plugin_entry") : NULL;
    if (!symbol) {
        problem_set(why, "%s", dlerror());
        return NULL;
    }
    const wayproof_plugin *(*entry)(void);
    memcpy(&entry, &symbol, sizeof entry);
    const wayproof_plugin *plugin = entry();
    if (plugin && plugin->version == WAYPROOF_PLUGIN_VERSION) {
        symbol = dlsym(library, "wayproof_plugin_hello");
        memcpy(&self->greet, &symbol, sizeof self->greet);
        return plugin;
    }
    problem_set(why, "%s is a plugin of version %u, and this wayproof loads version %d", path,
                plugin ? plugin->version : 0, WAYPROOF_PLUGIN_VERSION);
    return NULL;
}

static void take_option(const cJSON *value, void *item)
{
    *(wayproof_option *)item = (wayproof_option){value->string, value->valuestring};
}

static void hear_hello(host *self, const cJSON *asked)
{
    self->hello_message = must(cJSON_Duplicate(asked, true));
    self->hello.options = list_of(self->hello_message, "options", sizeof(wayproof_option),
                                  take_option, &self->hello.option_count);
    if (self->greet)
        self->greet(&self->hello);
}

static bool write_bodies(const char *bodies, json_writer *json, problem *why)
{
    cJSON *parsed = json_parse("hello->bodies", bodies, strlen(bodies), why);
    if (!parsed)
        return false;
    char *line = must(cJSON_PrintUnformatted(parsed));
    json_write_raw(json, "bodies", line);
    cJSON_free(line);
    cJSON_Delete(parsed);
    return true;
}

static void say_hello(host *self, const cJSON *asked, json_writer *json)
{
    const wayproof_plugin *plugin = self->plugin;
    hear_hello(self, asked);
    if (!self->hello.error && self->hello.bodies &&
        !write_bodies(self->hello.bodies, json, &self->why))
        self->hello.error = self->why.text;
    if (self->hello.error) {
        json_write_string(json, "error", self->hello.error);
        return;
    }
    json_write_integer(json, "version", PROTOCOL_VERSION);
    json_write_string(json, "name", plugin->name);
    write_names(json, "worlds", world_names, plugin->worlds);
    int32_t physics = self->hello.physics;
    if (physics)
        json_write_string(json, "physics",
                          physics >= WAYPROOF_JAVA && physics <= WAYPROOF_PRISMARINE
                              ? nav_physics_name((nav_physics)(physics - WAYPROOF_JAVA))
                              : "out of range");
    int32_t shape = self->hello.shape;
    if (shape)
        json_write_string(json, "shape",
                          shape >= WAYPROOF_BOX && shape <= WAYPROOF_CAPSULE
                              ? nav_body_shape_name((nav_body_shape)(shape - WAYPROOF_BOX))
                              : "out of range");
    if (self->hello.optimal)
        json_write_bool(json, "optimal", true);
    if (self->hello.headless)
        json_write_bool(json, "headless", true);
    if (self->hello.heeds)
        write_names(json, "heeds", heed_names, self->hello.heeds);
    if (self->hello.thinks)
        json_write_bool(json, "cells", self->hello.thinks == WAYPROOF_IN_CELLS);
    write_names(json, "offers", offer_names,
                (plugin->moves ? 1U << OFFER_MOVES : 0) | (plugin->route ? 1U << OFFER_ROUTES : 0) |
                    (plugin->nearest ? 1U << OFFER_NEAREST : 0) |
                    (plugin->controls ? 1U << OFFER_CONTROLS : 0) |
                    (self->hello.step ? 1U << OFFER_STEP : 0) |
                    (self->counters->count ? 1U << OFFER_COVERAGE : 0));
}

/* A feature is a place in the code, with the power of two of how often it ran. */
static void say_coverage(const host *self, json_writer *json)
{
    json_begin_array(json, "features", JSON_INLINE);
    int64_t place = 0;
    for (size_t i = 0; i < self->counters->count; i++) {
        counter_range range = self->counters->items[i];
        for (uint8_t *counter = range.first; counter < range.end; counter++, place++) {
            if (*counter)
                json_write_integer(json, NULL, 8 * place + 31 - __builtin_clz(*counter));
            *counter = 0;
        }
    }
    json_end(json);
}

static void write_action(const named_action *action, json_writer *json)
{
    if (action->kind != NAV_ACTION_PLACE) {
        write_cell(json, NULL, action->cell);
        return;
    }
    json_begin_object(json, NULL, JSON_INLINE);
    write_cell(json, "at", action->cell);
    json_write_string(json, "block", action->block);
    json_end(json);
}

static void write_actions(const answer_buffer *buffer, size_t first, size_t count,
                          json_writer *json)
{
    for (nav_action_kind kind = NAV_ACTION_USE; count && kind < NAV_ACTION_KIND_COUNT; kind++) {
        json_begin_array(json, nav_action_name(kind), JSON_INLINE);
        for (size_t i = first; i < first + count; i++)
            if (buffer->actions.items[i].kind == kind)
                write_action(&buffer->actions.items[i], json);
        json_end(json);
    }
}

static void write_label(const answer_buffer *buffer, size_t step, json_writer *json)
{
    if (buffer->labels.items[step])
        json_write_string(json, "label", buffer->labels.items[step]);
}

static void write_moves(const answer_buffer *buffer, json_writer *json)
{
    json_begin_array(json, "moves", JSON_INLINE);
    for (size_t i = 0, first = 0; i < buffer->steps.count; i++) {
        const nav_step *step = &buffer->steps.items[i];
        json_begin_object(json, NULL, JSON_INLINE);
        json_write_vec3(json, "to", step->to);
        json_write_number(json, "cost", step->cost);
        write_label(buffer, i, json);
        write_actions(buffer, first, step->action_count, json);
        first += step->action_count;
        json_end(json);
    }
    json_end(json);
}

static void write_way(const answer_buffer *buffer, bool with_target, json_writer *json)
{
    if (with_target && buffer->answer.target >= 0)
        json_write_integer(json, "target", buffer->answer.target);
    json_begin_array(json, "points", JSON_INLINE);
    for (size_t i = 0, first = 0; i < buffer->steps.count; i++) {
        const nav_step *step = &buffer->steps.items[i];
        if (step->action_count == 0 && !buffer->labels.items[i]) {
            json_write_vec3(json, NULL, step->to);
            continue;
        }
        json_begin_object(json, NULL, JSON_INLINE);
        json_write_vec3(json, "at", step->to);
        write_label(buffer, i, json);
        write_actions(buffer, first, step->action_count, json);
        first += step->action_count;
        json_end(json);
    }
    json_end(json);
}

/* JSON would have null for it, which counts as left out. */
static void write_angle(json_writer *json, const char *key, double degrees)
{
    if (isfinite(degrees))
        json_write_number(json, key, degrees);
    else
        json_write_string(json, key, "not finite");
}

static void write_facing(const wayproof_answer *said, json_writer *json)
{
    write_angle(json, "pitch", said->pitch);
    if (said->has_yaw) {
        write_angle(json, "yaw", said->yaw);
        return;
    }
    json_begin_array(json, "heading", JSON_INLINE);
    json_write_number(json, NULL, said->heading_x);
    json_write_number(json, NULL, said->heading_z);
    json_end(json);
}

static void write_controls(const wayproof_answer *said, json_writer *json)
{
    bool is_known = said->status >= WAYPROOF_MOVING && said->status <= WAYPROOF_STUCK;
    json_write_string(json, "status", is_known ? helm_status_names[said->status] : "out of range");
    write_facing(said, json);
    json_write_number(json, "throttle", said->throttle);
    json_write_bool(json, "forward", said->forward);
    json_write_bool(json, "back", said->back);
    json_write_bool(json, "left", said->left);
    json_write_bool(json, "right", said->right);
    json_write_bool(json, "sprint", said->sprint);
    json_write_bool(json, "jump", said->jump);
    json_write_bool(json, "sneak", said->sneak);
    if (said->halt)
        json_write_bool(json, "halt", true);
    if (said->shift_x != 0 || said->shift_z != 0) {
        json_begin_array(json, "shift", JSON_INLINE);
        json_write_number(json, NULL, said->shift_x);
        json_write_number(json, NULL, said->shift_z);
        json_end(json);
    }
}

static int32_t pose_of(const cJSON *asked)
{
    const char *name = json_string(asked, "pose");
    for (nav_pose pose = 0; name && pose < NAV_POSE_COUNT; pose++)
        if (strcmp(name, nav_pose_name(pose)) == 0)
            return (int32_t)pose;
    return WAYPROOF_STANDING;
}

static wayproof_motion motion_of(const cJSON *asked)
{
    return (wayproof_motion){(uint32_t)number_of(asked, "agent"),
                             (uint32_t)number_of(asked, "tick"),
                             point_from(json_member(asked, "velocity")),
                             flag_of(asked, "grounded"),
                             flag_of(asked, "climbing"),
                             flag_of(asked, "wet"),
                             flag_of(asked, "webbed"),
                             flag_of(asked, "bumped"),
                             (int32_t)number_of(asked, "jump_timer"),
                             pose_of(asked),
                             flag_of(asked, "sprinting"),
                             flag_of(asked, "swimming"),
                             number_of(asked, "fall"),
                             number_of(asked, "health"),
                             .air = (int32_t)number_of(asked, "air"),
                             .facing = point_from(json_member(asked, "facing"))};
}

static void take_result(const cJSON *value, void *item)
{
    wayproof_result *result = item;
    for (nav_action_kind kind = NAV_ACTION_USE; kind < NAV_ACTION_KIND_COUNT; kind++)
        if (strcmp(json_string(value, "action"), nav_action_name(kind)) == 0)
            result->action = (int32_t)kind;
    wayproof_point at = point_from(json_member(value, "at"));
    result->at = (wayproof_cell){(int32_t)at.x, (int32_t)at.y, (int32_t)at.z};
    result->refusal = json_string(value, "reason");
}

static void answer_controls(const wayproof_plugin *plugin, const wayproof_trip *trip,
                            const cJSON *asked, answer_buffer *buffer, json_writer *json)
{
    wayproof_motion motion = motion_of(asked);
    motion.inventory = inventory_of(asked, &motion.item_count);
    motion.answers =
        list_of(asked, "answers", sizeof(wayproof_result), take_result, &motion.answer_count);
    plugin->controls(mirror_world(), trip, &motion, &buffer->answer);
    write_controls(&buffer->answer, json);
    write_actions(buffer, 0, buffer->actions.count, json);
    free((void *)motion.inventory);
    free((void *)motion.answers);
}

static void answer_trip(const wayproof_plugin *plugin, const cJSON *asked, answer_buffer *buffer,
                        json_writer *json)
{
    wayproof_trip trip = {.from = point_from(json_member(asked, "from")),
                          .distance = number_of(asked, "distance"),
                          .require_los = flag_of(asked, "require_los"),
                          .partial = flag_of(asked, "partial"),
                          .avoid_threats = flag_of(asked, "avoid_threats"),
                          .blocks_used = (uint32_t)number_of(asked, "blocks_used")};
    wayproof_point to = point_from(json_member(asked, "to"));
    void *targets = list_of(asked, "targets", sizeof to, take_point, &trip.target_count);
    void *obstacles =
        list_of(asked, "obstacles", sizeof(wayproof_box), take_box, &trip.obstacle_count);
    void *failed = list_of(asked, "failed", sizeof(wayproof_link), take_link, &trip.failed_count);
    bool is_route = trip.target_count == 0;
    trip.targets = is_route ? &to : targets;
    trip.target_count += is_route;
    trip.obstacles = obstacles;
    trip.failed = failed;

    wayproof_answer *said = &buffer->answer;
    if (buffer->is_of_controls) {
        answer_controls(plugin, &trip, asked, buffer, json);
    } else {
        (is_route ? plugin->route : plugin->nearest)(mirror_world(), &trip, said);
        json_write_bool(json, "found", said->target >= 0);
        json_write_number(json, "cost", said->cost);
    }
    write_way(buffer, !is_route, json);
    free(targets);
    free(obstacles);
    free(failed);
}

static void prepare(host *self)
{
    if (!self->is_prepared && self->plugin->prepare)
        self->plugin->prepare(mirror_world());
    self->is_prepared = true;
}

static void tell_plugin(host *self, const char *type, const cJSON *message)
{
    if (strcmp(type, "crowd") != 0) {
        self->is_prepared &= !mirror_update(type, message);
    } else if (self->hello.crowd) {
        prepare(self);
        plugin_tell_crowd(&self->hello, message);
    }
}

static void ask_plugin(host *self, const char *type, const cJSON *asked, json_writer *json)
{
    prepare(self);
    if (strcmp(type, "step") == 0) {
        plugin_answer_step(&self->hello, asked, json);
        return;
    }
    json_mark start = json_mark_here(json);
    answer_buffer buffer = {
        .answer = {add_step, .target = -1, .act = add_action, .label = label_next_step},
        .is_of_controls = strcmp(type, "controls") == 0};
    if (strcmp(type, "moves") == 0) {
        self->plugin->moves(mirror_world(), point_from(json_member(asked, "from")), &buffer.answer);
        write_moves(&buffer, json);
    } else {
        answer_trip(self->plugin, asked, &buffer, json);
    }
    if (buffer.loose_actions > 0 && !buffer.is_of_controls && !buffer.answer.error)
        buffer.answer.error = "it must call `add` after `act`, with the place to go to next";
    if (buffer.answer.error) {
        json_rewind(json, start);
        json_write_string(json, "error", buffer.answer.error);
    }
    answer_buffer_free(&buffer);
}

static void respond(host *self, const char *type, const cJSON *asked, FILE *out)
{
    json_writer json = json_object(JSON_INLINE);
    json_write_number(&json, "id", number_of(asked, "id"));
    if (!self->plugin)
        json_write_string(&json, "error", self->why.text);
    else if (strcmp(type, "hello") == 0)
        say_hello(self, asked, &json);
    else if (strcmp(type, "coverage") == 0)
        say_coverage(self, &json);
    else
        ask_plugin(self, type, asked, &json);
    json_end(&json);
    fputs(json.out.bytes, out);
    fflush(out);
    free(json.out.bytes);
}

int plugin_serve(const char *path, const counter_ranges *counters, FILE *in, FILE *out)
{
    host self = {.counters = counters};
    self.plugin = load(&self, path);
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, in) > 0;) {
        cJSON *message = cJSON_Parse(line);
        const char *type = json_string(message, "type");
        if (type && json_member(message, "id"))
            respond(&self, type, message, out);
        else if (type)
            tell_plugin(&self, type, message);
        cJSON_Delete(message);
    }
    free(line);
    free((void *)self.hello.options);
    cJSON_Delete(self.hello_message);
    return self.plugin ? 0 : 2;
}
