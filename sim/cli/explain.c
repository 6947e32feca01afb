#include "replay/base/suggest.h"
#include "sim/cli/commands.h"
#include "sim/cli/replays.h"

#include <stdlib.h>
#include <string.h>

enum { FULL_COUNT = 3, LISTING_TAIL = 20 };

static bool find_actor(const replay *recording, const char *id, int32_t *actor, problem *why)
{
    suggestion nearest = suggestion_for(id);
    for (*actor = 0; (size_t)*actor < recording->actors.count; ++*actor) {
        if (strcmp(recording->actors.items[*actor].id, id) == 0)
            return true;
        suggestion_consider(&nearest, recording->actors.items[*actor].id);
    }
    if (nearest.best)
        return FAIL(why, "there is no agent \"%s\"; did you mean \"%s\"?", id, nearest.best);
    return FAIL(why, "there is no agent \"%s\"", id);
}

static void keep_only(incident_list *incidents, int32_t actor)
{
    size_t kept = 0;
    for (size_t i = 0; i < incidents->count; i++)
        if (incidents->items[i].actor == actor)
            incidents->items[kept++] = incidents->items[i];
    incidents->count = kept;
}

/* Events of one type, which are told whether or not anything went wrong. */
typedef struct {
    replay_event_type type;
    const char *key, *heading, *noun;
} listing;

static const listing listings[] = {
    {REPLAY_EVENT_ACTION, "actions", "Actions", "answers to actions"},
    {REPLAY_EVENT_LOG, "log", "Scripts logged", "lines that scripts logged"},
};

static bool is_listed(const listing *list, const replay_event *event, int32_t actor)
{
    return event->type == list->type && event->actor != REPLAY_NO_ACTOR &&
           (actor == REPLAY_NO_ACTOR || event->actor == actor);
}

static void write_listing(json_writer *json, const replay *recording, const listing *list,
                          int32_t actor)
{
    json_begin_array(json, list->key, JSON_LINES);
    for (size_t i = 0; i < recording->events.count; i++) {
        if (is_listed(list, &recording->events.items[i], actor)) {
            json_begin_object(json, NULL, JSON_INLINE);
            json_add_event(json, recording, &recording->events.items[i]);
            json_end(json);
        }
    }
    json_end(json);
}

static void print_json(const replay *recording, incident_list incidents, int32_t actor)
{
    json_writer json = json_object(JSON_LINES);
    json_write_string(&json, "name", recording->name);
    json_write_integer(&json, "ticks", recording->last_tick);
    json_write_bool(&json, "damaged", recording->damaged);
    json_add_incidents(&json, recording, incidents);
    for (size_t i = 0; i < COUNT_OF(listings); i++)
        write_listing(&json, recording, &listings[i], actor);
    command_print_json(&json);
}

/* "name: 120 ticks (6 s); 3 arrived, 1 stuck" */
static void add_summary(text *out, const replay *recording)
{
    size_t counts[NAV_STATUS_COUNT] = {0};
    player *playback = player_create(recording);
    const replay_state *states = player_frame(playback, recording->last_tick).states;
    for (size_t i = 0; i < recording->actors.count; i++)
        counts[states[i].agent.status] += recording->actors.items[i].kind == REPLAY_ACTOR_AGENT;
    player_destroy(playback);

    text_add_printable(out, recording->name);
    text_printf(out, ": %u tick%s (%g s)", recording->last_tick, plural(recording->last_tick),
                recording->last_tick / recording->tick_rate);
    const char *separator = "; ";
    for (nav_status status = 0; status < NAV_STATUS_COUNT; status++) {
        if (counts[status] > 0) {
            text_printf(out, "%s%zu %s", separator, counts[status], nav_status_name(status));
            separator = ", ";
        }
    }
    text_add(out, "\n");
}

static void add_listing(text *out, const replay *recording, const listing *list, int32_t actor,
                        size_t most)
{
    size_t left = 0;
    for (size_t i = 0; i < recording->events.count; i++)
        left += is_listed(list, &recording->events.items[i], actor);
    if (left > most)
        text_printf(out, "\nThe last %zu of %zu %s (--all shows every one):\n", most, left,
                    list->noun);
    else if (left > 0)
        text_printf(out, "\n%s:\n", list->heading);
    for (size_t i = 0; i < recording->events.count; i++) {
        const replay_event *event = &recording->events.items[i];
        if (!is_listed(list, event, actor) || left-- > most)
            continue;
        text_printf(out, "%8.2f s  ", event->tick / recording->tick_rate);
        text_add_printable(out, recording->actors.items[event->actor].id);
        text_add(out, "  ");
        explain_event(recording, event, out);
        text_add(out, "\n");
    }
}

static void print_sentences(const replay *recording, incident_list incidents, int32_t actor,
                            bool all)
{
    size_t full_count = all ? SIZE_MAX : FULL_COUNT;
    text out = {0};
    add_summary(&out, recording);
    text_add_incidents(&out, recording, incidents, full_count);
    if (incidents.count == 0)
        text_printf(&out, "Nothing went wrong%s.\n", recording->damaged ? " up to the damage" : "");
    if (incidents.count > full_count)
        text_add(&out, "\n--agent ID or --all tells the rest in full.\n");
    for (size_t i = 0; i < COUNT_OF(listings); i++)
        add_listing(&out, recording, &listings[i], actor, all ? SIZE_MAX : LISTING_TAIL);
    command_print(&out);
}

static exit_status explain_main(command_line line)
{
    bool json = false;
    bool all = false;
    const char *agent = NULL;
    const command_option options[] = {
        {"agent", "ID", "explain this agent alone", .word = &agent},
        {"all", NULL, "tell every incident in full, and not just the first three", .flag = &all},
        JSON_OPTION(&json),
    };
    const char *path = command_parse(line, options, COUNT_OF(options)).items[0];
    replay *recording = open_replay_operand(path);
    if (!recording)
        return EXIT_BAD_INPUT;

    problem why;
    int32_t actor = REPLAY_NO_ACTOR;
    if (agent && !find_actor(recording, agent, &actor, &why)) {
        replay_close(recording);
        problem_prefix(&why, "%s", path);
        return command_refuse(&why);
    }
    incident_list incidents = explain_incidents(recording);
    if (agent)
        keep_only(&incidents, actor);
    if (json)
        print_json(recording, incidents, actor);
    else
        print_sentences(recording, incidents, actor, all || agent);
    free(incidents.items);
    replay_close(recording);
    return EXIT_HELD;
}

const command explain_command = {"explain", "REPLAY",
                                 "Say who stuck, when and where, on which move and against what",
                                 "stuck.replay", explain_main};
