#include "sim/run/result.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void run_result_free(run_result *result)
{
    for (size_t i = 0; i < result->agents.count; i++)
        free(result->agents.items[i].id);
    for (size_t i = 0; i < result->failures.count; i++) {
        free(result->failures.items[i].actor);
        free(result->failures.items[i].message);
    }
    for (size_t i = 0; i < result->obstacles.count; i++)
        free(result->obstacles.items[i].id);
    string_list_free(&result->notes);
    free(result->obstacles.items);
    free(result->agents.items);
    free(result->failures.items);
    *result = (run_result){0};
}

const char *failure_kind_name(failure_kind kind)
{
    static const char *const names[FAILURE_KIND_COUNT] = {
        [FAILURE_STATUS] = "status",
        [FAILURE_WITHIN] = "within",
        [FAILURE_NOT_BEFORE] = "not_before",
        [FAILURE_NEAR] = "near",
        [FAILURE_TARGET] = "target",
        [FAILURE_MAX_DISTANCE] = "max_distance",
        [FAILURE_MAX_REPATHS] = "max_repaths",
        [FAILURE_MAX_RECOVERIES] = "max_recoveries",
        [FAILURE_MAX_FALL] = "max_fall",
        [FAILURE_MAX_DAMAGE] = "max_damage",
        [FAILURE_MAX_UNDER_THREAT] = "max_under_threat",
        [FAILURE_AVOIDS] = "avoids",
        [FAILURE_VISITS] = "visits",
        [FAILURE_POSITIONS] = "positions",
        [FAILURE_REFUSED] = "refused",
        [FAILURE_BLOCKS] = "blocks",
        [FAILURE_REACHABLE] = "reachable",
        [FAILURE_MAX_LENGTH] = "max_length",
        [FAILURE_MAX_ACTIONS] = "max_actions",
        [FAILURE_CONNECTED] = "connected",
        [FAILURE_INSIDE_SOLID] = "inside_solid",
        [FAILURE_OVERLAP] = "overlap",
        [FAILURE_BUDGET] = "budget",
        [FAILURE_FALSE_ARRIVAL] = "false_arrival",
        [FAILURE_LOOSE_FLUID] = "loose_fluid",
        [FAILURE_SCRIPT] = "script",
        [FAILURE_CHECK] = "check",
        [FAILURE_UNKNOWN_BLOCK] = "unknown_block",
        [FAILURE_VACUOUS] = "vacuous",
        [FAILURE_BASELINE] = "baseline",
        [FAILURE_NOW_PASSES] = "now_passes",
    };
    return names[kind];
}

const agent_result *run_result_agent(const run_result *result, const char *id)
{
    for (size_t i = 0; id && i < result->agents.count; i++)
        if (strcmp(result->agents.items[i].id, id) == 0)
            return &result->agents.items[i];
    return NULL;
}

bool run_result_has_unseen_obstacle(const run_result *result)
{
    for (size_t i = 0; i < result->obstacles.count; i++)
        if (result->obstacles.items[i].enabled && !result->obstacles.items[i].has_slot)
            return true;
    return false;
}

const run_failure *run_result_find(const run_result *result, failure_kind kind)
{
    for (size_t i = 0; i < result->failures.count; i++)
        if (result->failures.items[i].kind == kind)
            return &result->failures.items[i];
    return NULL;
}

static bool alike(const run_failure *a, const run_failure *b)
{
    bool same_actor = a->actor && b->actor ? strcmp(a->actor, b->actor) == 0 : a->actor == b->actor;
    bool words_matter =
        a->kind == FAILURE_SCRIPT || a->kind == FAILURE_REFUSED || a->kind == FAILURE_BLOCKS;
    return a->kind == b->kind && same_actor &&
           (a->kind != FAILURE_STATUS || a->status == b->status) &&
           (!words_matter || strcmp(a->message, b->message) == 0);
}

bool run_result_fails_like(const run_result *result, const run_failure *model)
{
    for (size_t i = 0; i < result->failures.count; i++)
        if (alike(&result->failures.items[i], model))
            return true;
    return false;
}

static void write_failure(const run_failure *failure, json_writer *json)
{
    json_begin_object(json, NULL, JSON_INLINE);
    json_write_string(json, "kind", failure_kind_name(failure->kind));
    json_write_string(json, "agent", failure->actor);
    json_write_integer(json, "tick", failure->tick);
    json_write_string(json, "message", failure->message);
    json_end(json);
}

static void write_stats(nav_crowd_stats stats, json_writer *json)
{
    json_begin_object(json, "stats", JSON_INLINE);
    json_write_integer(json, "work", (int64_t)stats.work);
    json_write_integer(json, "expanded", (int64_t)stats.expanded);
    json_write_integer(json, "completed", (int64_t)stats.completed);
    json_write_integer(json, "rejected", (int64_t)stats.rejected);
    json_write_integer(json, "rebuilt", (int64_t)stats.rebuilt);
    json_write_integer(json, "yields", (int64_t)stats.yields);
    json_end(json);
}

static void write_agent(const agent_result *agent, json_writer *json)
{
    json_begin_object(json, NULL, JSON_INLINE);
    json_write_string(json, "id", agent->id);
    json_write_string(json, "status", nav_status_name(agent->status));
    json_write_number(json, "time", agent->time);
    json_write_vec3(json, "position", agent->position);
    json_write_number(json, "distance", agent->distance);
    json_write_integer(json, "repaths", agent->repaths);
    json_write_integer(json, "recoveries", agent->recoveries);
    json_write_number(json, "under_threat", agent->under_threat);
    json_write_number(json, "damage", agent->damage);
    json_write_integer(json, "actions_done", agent->actions_done);
    json_write_integer(json, "actions_refused", agent->actions_refused);
    if (agent->target >= 0)
        json_write_integer(json, "target", agent->target);
    else
        json_write_null(json, "target");
    json_end(json);
}

static void write_obstacle(const obstacle_result *obstacle, json_writer *json)
{
    json_begin_object(json, NULL, JSON_INLINE);
    json_write_string(json, "id", obstacle->id);
    json_write_vec3(json, "position", obstacle->position);
    json_write_bool(json, "enabled", obstacle->enabled);
    json_write_bool(json, "has_slot", obstacle->has_slot);
    json_end(json);
}

void run_result_write(const run_result *result, json_writer *json)
{
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, result->hash);
    json_write_integer(json, "ticks", result->ticks);
    json_write_string(json, "hash", hash);
    json_begin_array(json, "failures", JSON_LINES);
    for (size_t i = 0; i < result->failures.count; i++)
        write_failure(&result->failures.items[i], json);
    json_end(json);
    if (result->notes.count > 0) {
        json_begin_array(json, "notes", JSON_LINES);
        for (size_t i = 0; i < result->notes.count; i++)
            json_write_string(json, NULL, result->notes.items[i]);
        json_end(json);
    }
    write_stats(result->stats, json);
    json_begin_array(json, "agents", JSON_LINES);
    for (size_t i = 0; i < result->agents.count; i++)
        write_agent(&result->agents.items[i], json);
    json_end(json);
    if (result->obstacles.count == 0)
        return;
    json_begin_array(json, "obstacles", JSON_LINES);
    for (size_t i = 0; i < result->obstacles.count; i++)
        write_obstacle(&result->obstacles.items[i], json);
    json_end(json);
}
