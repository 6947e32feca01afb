#include "sim/outside/arguments.h"
#include "sim/outside/protocol.h"

#include <stdlib.h>
#include <string.h>

static char *end_question(json_writer *json)
{
    json_end(json);
    json->out.bytes[json->out.size - 1] = '\0'; /* its line break */
    return json->out.bytes;
}

char *question_plain(const char *type)
{
    json_writer json = begin_message(type);
    json_write_integer(&json, "version", PROTOCOL_VERSION);
    return end_question(&json);
}

char *question_of_hello(const char *source)
{
    json_writer json = begin_message("hello");
    json_write_integer(&json, "version", PROTOCOL_VERSION);
    arguments_write_options(source, &json);
    return end_question(&json);
}

char *question_of_moves(nav_vec3 from)
{
    json_writer json = begin_message("moves");
    json_write_vec3(&json, "from", from);
    return end_question(&json);
}

static int box_order(const void *left, const void *right)
{
    double a[6], b[6];
    memcpy(a, left, sizeof a);
    memcpy(b, right, sizeof b);
    for (size_t i = 0; i < COUNT_OF(a); i++)
        if (a[i] != b[i])
            return a[i] < b[i] ? -1 : 1;
    return 0;
}

/* Sorted, since the order in which they are met depends on what the world held before. It frees
 * them. */
static void write_obstacles(json_writer *json, nav_box *boxes, uint32_t count)
{
    qsort(boxes, count, sizeof *boxes, box_order);
    json_begin_array(json, "obstacles", JSON_INLINE);
    for (uint32_t i = 0; i < count; i++)
        write_box(json, NULL, boxes[i]);
    json_end(json);
    free(boxes);
}

static void write_trip(json_writer *json, const nav_trip *trip, bool has_several)
{
    json_write_vec3(json, "from", trip->from);
    if (has_several)
        json_begin_array(json, "targets", JSON_INLINE);
    for (uint32_t i = 0; i < trip->target_count; i++)
        json_write_vec3(json, has_several ? NULL : "to", trip->targets[i]);
    if (has_several)
        json_end(json);
    json_write_number(json, "distance", trip->distance);
    json_write_bool(json, "require_los", trip->require_sight);
    json_write_bool(json, "partial", trip->partial);
    json_write_bool(json, "avoid_threats", trip->avoid_threats);
    nav_box *boxes = allocate(trip->obstacle_count, sizeof *boxes);
    for (uint32_t i = 0; i < trip->obstacle_count; i++)
        boxes[i] = trip->obstacles[i];
    write_obstacles(json, boxes, trip->obstacle_count);
}

char *question_of_step(const stepping *asked)
{
    json_writer json = begin_message("step");
    write_point_quickly(&json, "at", asked->at);
    write_point_quickly(&json, "velocity", asked->velocity);
    json_write_bool(&json, "grounded", asked->grounded);
    if (asked->state)
        json_write_raw(&json, "state", asked->state);
    write_point_quickly(&json, "move", asked->move);
    json_write_bool(&json, "jump", asked->jump);
    nav_box *boxes = allocate(asked->solid_count, sizeof *boxes);
    for (uint32_t i = 0; i < asked->solid_count; i++)
        boxes[i] = asked->solids[i].box;
    write_obstacles(&json, boxes, asked->solid_count);
    return end_question(&json);
}

char *question_of_route(const nav_trip *trip, bool nearest)
{
    json_writer json = begin_message(nearest ? "nearest" : "route");
    write_trip(&json, trip, nearest);
    json_begin_array(&json, "failed", JSON_INLINE);
    for (size_t i = 0; i < trip->shunned_count; i++) {
        json_begin_object(&json, NULL, JSON_INLINE);
        json_write_vec3(&json, "from", trip->shunned[2 * i]);
        json_write_vec3(&json, "to", trip->shunned[2 * i + 1]);
        json_end(&json);
    }
    json_end(&json);
    json_write_integer(&json, "blocks_used", trip->blocks_used);
    return end_question(&json);
}

static void write_hands(json_writer *json, const hands_news *news)
{
    write_inventory(json, news->inventory);
    json_begin_array(json, "answers", JSON_INLINE);
    for (size_t i = 0; i < news->answers.count; i++) {
        const action_answer *answer = &news->answers.items[i];
        json_begin_object(json, NULL, JSON_INLINE);
        json_write_string(json, "action", nav_action_name(answer->action.kind));
        write_cell(json, "at", answer->action.cell);
        json_write_string(json, "result", answer->kind == ANSWER_DONE ? "done" : "refused");
        if (answer->kind == ANSWER_REFUSED)
            json_write_string(json, "reason", refusal_name(answer->reason));
        json_end(json);
    }
    json_end(json);
}

char *question_of_controls(const nav_trip *trip, uint32_t agent, uint32_t tick,
                           const nav_body *body, const nav_body_def *player, const hands_news *news)
{
    json_writer json = begin_message("controls");
    json_write_integer(&json, "agent", agent);
    json_write_integer(&json, "tick", tick);
    write_trip(&json, trip, true);
    json_write_vec3(&json, "velocity", body->velocity);
    json_write_bool(&json, "grounded", body->grounded);
    json_write_bool(&json, "climbing", body->climbing);
    json_write_bool(&json, "wet", body->wet);
    json_write_bool(&json, "webbed", body->webbed);
    json_write_bool(&json, "bumped", body->bumped);
    json_write_integer(&json, "jump_timer", body->jump_timer);
    if (body->heading.x != 0 || body->heading.z != 0)
        json_write_vec3(&json, "facing", body->heading);
    if (player) {
        json_write_string(&json, "pose", nav_pose_name(body->pose));
        json_write_bool(&json, "sprinting", body->sprinting);
        json_write_bool(&json, "swimming", body->swimming);
        json_write_number(&json, "fall", body->fall);
        json_write_number(&json, "health", player->health - body->vitals.damage);
        json_write_integer(&json, "air", NAV_BREATH_TICKS - body->vitals.breath);
        write_hands(&json, news);
    }
    return end_question(&json);
}
