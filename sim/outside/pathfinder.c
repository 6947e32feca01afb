#include "sim/outside/pathfinder.h"

#include "replay/base/clock.h"
#include "sim/workers/connected.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#define DEFAULT_PATIENCE 10.0

enum {
    CACHE_SLOTS = 1 << 14,
    QUOTE_LENGTH = 110,
    OUTPUT_LIMIT = 16 << 20, /* bytes on each stream, in one exchange */
    POLL_MILLISECONDS = 50,
    HANG_LIMIT = 2 /* in a row: a suite is not to wait out the same hang in every scenario */
};

typedef enum { ANSWERED, ENDED, HUNG, FLOODED } exchange_outcome;

typedef struct cached_reply {
    char *question, *reply;
    uint64_t epoch;
} cached_reply;

/* Children belong to the process, and libnav's callbacks have no way to fail. */
static pathfinder *pathfinders, *of_bodies;
static misbehaviour present;
static bool has_misbehaved;

/* ---- Misbehaviour ---------------------------------------------------------------------------- */

const misbehaviour *outside_misbehaviour(void)
{
    return has_misbehaved ? &present : NULL;
}

void outside_clear_misbehaviour(void)
{
    has_misbehaved = false;
}

bool outside_went_well(problem *why)
{
    bool went_well = !has_misbehaved;
    if (has_misbehaved)
        *why = present.what;
    has_misbehaved = false;
    return went_well;
}

static void quote(text *out, const char *lead, const char *words)
{
    size_t length = strlen(words);
    while (length > 0 && words[length - 1] == '\n')
        length--;
    if (length == 0)
        return;
    char *shown = text_format("%.*s", length < QUOTE_LENGTH ? (int)length : QUOTE_LENGTH, words);
    for (char *line_break = shown; (line_break = strchr(line_break, '\n'));)
        *line_break = ' ';
    text_printf(out, "; %s: ", lead);
    text_add_printable(out, shown);
    text_add(out, length > QUOTE_LENGTH ? "..." : "");
    free(shown);
}

static const char *tail_of(const text *words)
{
    size_t length = words->size ? strlen(words->bytes) : 0;
    return length ? words->bytes + (length > QUOTE_LENGTH ? length - QUOTE_LENGTH : 0) : "";
}

static bool misbehave(pathfinder *self, const char *line, const char *cause, const char *deed)
{
    text said = {0};
    text_add(&said, self->is_stepping ? "the body " : "");
    text_add_printable(&said, self->hello_line ? self->hello.name : self->command);
    text_add(&said, " ");
    text_add_printable(&said, deed);
    quote(&said, "it was asked", line);
    quote(&said, "it answered", text_string(&self->reply));
    if (self->child)
        quote(&said, "its stderr ends", tail_of(&self->child->error_tail));
    snprintf(present.cause, sizeof present.cause, "%s", cause);
    problem_set(&present.what, "%s", said.bytes);
    has_misbehaved = true;
    free(said.bytes);
    if (strcmp(cause, "hang") == 0) {
        self->hangs++;
        self->last_hang = present;
    }
    pathfinder_stop(self, 0);
    return false;
}

static bool fail_to_answer(pathfinder *self, const char *line, exchange_outcome outcome)
{
    char *end = outcome == ENDED ? process_describe_end(self->child->end) : NULL;
    char *deed =
        end ? text_format("ended (%s)", end)
        : outcome == HUNG && process_is_mute(self->child)
            ? copy_text("closed its output, and gave no answer")
        : outcome == HUNG
            ? text_format("gave no answer in %g s (is its output flushed?)", self->patience)
            : text_format("wrote more than %d MiB and no answer", OUTPUT_LIMIT >> 20);
    misbehave(self, line, end ? end : outcome == HUNG ? "hang" : "flood", deed);
    free(deed);
    free(end);
    return false;
}

/* ---- One exchange ---------------------------------------------------------------------------- */

static bool has_id(const cJSON *root, uint64_t id, problem *why)
{
    if (!cJSON_IsObject(root))
        return FAIL(why, "it must be an object, not %s", json_type_name(root));
    const cJSON *echoed = json_member(root, "id");
    return id == 0 || (cJSON_IsNumber(echoed) && echoed->valuedouble == (double)id) ||
           FAIL(why, "it must have the question's \"id\", %" PRIu64, id);
}

/* An `id` of 0 is for a reply that has been heard before. */
static bool understand(pathfinder *self, const question *asked, uint64_t id)
{
    problem why;
    cJSON *root = json_parse("it is not JSON", text_string(&self->reply), self->reply.size, &why);
    const char *error = json_string(root, "error");
    self->said.world = asked->world;
    self->said.target_count = asked->target_count;
    self->said.is_headless = self->hello.is_headless;
    self->said.asked_step = asked->step;
    self->said.line = text_string(&self->reply);
    bool understood =
        root && !error && has_id(root, id, &why) && asked->read(root, &self->said, &why);
    if (!understood) {
        char *deed = error ? text_format("reports an error (%.200s)", error)
                           : text_format("gave a malformed answer (%s)", why.text);
        misbehave(self, asked->line, error ? "error" : "malformed answer", deed);
        free(deed);
    }
    cJSON_Delete(root);
    return understood;
}

/* Sets `length` to that of its next line, or of what there is of one. It hangs if `patience`
 * seconds pass in which it neither reads nor finishes the line. */
static exchange_outcome await_line(process *child, double patience, size_t *length)
{
    double deadline = clock_seconds() + patience;
    for (;;) {
        const char *start = text_string(&child->output);
        const char *end = memchr(start + *length, '\n', child->output.size - *length);
        *length = end ? (size_t)(end - start) : child->output.size;
        if (end)
            return ANSWERED;
        if (child->output.size > OUTPUT_LIMIT || child->error_bytes > OUTPUT_LIMIT)
            return FLOODED;

        size_t taken = child->input_taken;
        if (!process_poll(&child, 1, POLL_MILLISECONDS) && process_has_ended(child))
            return ENDED;
        if (child->input_taken > taken)
            deadline = clock_seconds() + patience;
        else if (clock_seconds() > deadline)
            return process_has_ended(child) ? ENDED : HUNG;
    }
}

/* Sends what is in `outgoing`, and then the question. */
static bool exchange(pathfinder *self, const question *asked)
{
    text_printf(&self->outgoing, "{\"id\": %" PRIu64 ", %s\n", ++self->last_id, asked->line + 1);
    process_write(self->child, self->outgoing.bytes, self->outgoing.size);
    free(self->outgoing.bytes);
    self->outgoing = (text){0};

    size_t length = 0;
    exchange_outcome outcome = await_line(self->child, self->patience, &length);
    process_take(self->child, length, outcome == ANSWERED, &self->reply);
    return outcome == ANSWERED ? understand(self, asked, self->last_id)
                               : fail_to_answer(self, asked->line, outcome);
}

static bool has_scheme(const char *source, const char *scheme)
{
    return strncmp(source, scheme, strlen(scheme)) == 0;
}

static char *shell_command(const char *source)
{
    const char *operand = strchr(source, ':') + 1;
    if (!has_scheme(source, "plugin:"))
        return copy_text(operand);
    text made = {0};
    char *host = program_path("wayproof-plugin");
    text_add(&made, "exec ");
    text_add_shell_word(&made, host);
    text_add(&made, " ");
    text_add_shell_word(&made, operand);
    free(host);
    return made.bytes;
}

static bool start_child(pathfinder *self, problem *why)
{
    char *script = shell_command(self->command);
    bool started = has_scheme(self->command, "socket:")
                       ? process_start_connected(script, self->patience, &self->child, why)
                       : (self->child = process_start_command(script, why)) != NULL;
    free(script);
    return started;
}

static bool start(pathfinder *self)
{
    problem why;
    self->reply.size = self->last_id = 0;
    text_add(&self->reply, "");
    if (!start_child(self, &why)) {
        bool is_running = self->child && !process_has_ended(self->child);
        return misbehave(self, "", is_running ? "hang" : "no process", why.text);
    }
    question hello = {.line = question_of_hello(self->command), .read = read_hello};
    bool started = exchange(self, &hello);
    free(hello.line);
    return started;
}

static bool be_running(pathfinder *self)
{
    if (self->child && !process_is_ours(self->child))
        pathfinder_stop(self, 0);
    if (self->hangs >= HANG_LIMIT) {
        present = self->last_hang;
        problem_prefix(&present.what, "not asked, since it has hung %d times in a row", HANG_LIMIT);
        has_misbehaved = true;
        return false;
    }
    return self->child || start(self);
}

static void set_reply(pathfinder *self, const char *line)
{
    self->reply.size = 0;
    text_add(&self->reply, line);
}

static bool ask_child(pathfinder *self, const question *asked)
{
    if (!be_running(self))
        return false;
    if (asked->world)
        sync_update(&self->known, asked->world, asked->body, &self->outgoing);
    self->epoch += self->outgoing.size > 0;
    cached_reply *slot = NULL;
    if (asked->may_be_cached) {
        self->cache = self->cache ? self->cache : allocate(CACHE_SLOTS, sizeof *self->cache);
        slot = &self->cache[XXH3_64bits(asked->line, strlen(asked->line)) % CACHE_SLOTS];
    }
    if (slot && slot->epoch == self->epoch && strcmp(slot->question, asked->line) == 0) {
        set_reply(self, slot->reply);
        return understand(self, asked, 0);
    }
    if (!exchange(self, asked))
        return false;
    self->hangs = asked->world ? 0 : self->hangs;
    if (slot) {
        free(slot->question);
        free(slot->reply);
        *slot = (cached_reply){copy_text(asked->line), copy_text(self->reply.bytes), self->epoch};
    }
    return true;
}

/* A question that was not recorded means that the run has gone another way, which will show. */
static bool ask_transcript(pathfinder *self, const question *asked)
{
    const char *recorded = transcript_reply(asked->line);
    if (!recorded)
        return false;
    has_misbehaved = transcript_read_misbehaviour(recorded, &present);
    set_reply(self, recorded);
    return !has_misbehaved && understand(self, asked, 0);
}

static bool ask_navmesh(pathfinder *self, const question *asked)
{
    navmesh_planner_answer(asked->navmesh, asked->line, &self->reply);
    return understand(self, asked, 0);
}

const outside_answer *pathfinder_ask(pathfinder *self, question asked)
{
    bool answered = false;
    if (!has_misbehaved) {
        self->is_stepping = asked.step != NULL;
        answered = (self->is_recorded ? ask_transcript
                    : self->navmesh   ? ask_navmesh
                                      : ask_child)(self, &asked);
        present.is_of_body = self->is_stepping;
        self->is_stepping = false;
        if (answered)
            transcript_add(asked.line, self->reply.bytes);
        else if (has_misbehaved)
            transcript_add_misbehaviour(asked.line, &present);
    }
    free(asked.line);
    return answered ? &self->said : NULL;
}

void pathfinder_tell(pathfinder *self, nav_world *world, const nav_body_def *body, const char *line)
{
    if (has_misbehaved || self->is_recorded || !be_running(self))
        return;
    sync_update(&self->known, world, body, &self->outgoing);
    text_add(&self->outgoing, line);
}

/* ---- Their lives ----------------------------------------------------------------------------- */

static pathfinder *find_or_add(const char *source)
{
    for (pathfinder *each = pathfinders; each; each = each->next)
        if (strcmp(each->command, source) == 0)
            return each;
    pathfinder *self = allocate(1, sizeof *self);
    self->command = copy_text(source);
    self->next = pathfinders;
    pathfinders = self;
    return self;
}

static bool read_patience(double *seconds, problem *why)
{
    const char *given = getenv(PATIENCE_VARIABLE);
    char *end = NULL;
    *seconds = given ? strtod(given, &end) : DEFAULT_PATIENCE;
    return !given || (!*end && *seconds > 0) ||
           FAIL(why, "--patience must be a number of seconds above 0, not \"%s\"", given);
}

static void keep_greeting(pathfinder *self)
{
    bodies_free(&self->hello.bodies);
    self->hello = self->said.hello;
    self->said.hello.bodies = (body_families){0};
    free(self->hello_line);
    self->hello_line = copy_text(self->reply.bytes);
}

static pathfinder *open_navmesh(pathfinder *self, problem *why)
{
    char *hello = question_of_hello(self->command);
    self->navmesh = navmesh_file_open(self->command + strlen(NAVMESH_PREFIX), hello, why);
    free(hello);
    set_reply(self, NAVMESH_HELLO);
    if (!self->navmesh || !understand(self, &(question){.line = "", .read = read_hello}, 0))
        return NULL;
    keep_greeting(self);
    return self;
}

pathfinder *pathfinder_open(const char *source, problem *why)
{
    pathfinder *self = find_or_add(source);
    if (self->hello_line)
        return self;
    if (has_scheme(source, NAVMESH_PREFIX))
        return open_navmesh(self, why);
    if (!read_patience(&self->patience, why))
        return NULL;
    if (!be_running(self)) {
        outside_went_well(why);
        return NULL;
    }
    keep_greeting(self);
    return self;
}

bool pathfinder_open_recorded(const char *source, const char *hello, problem *why)
{
    pathfinder *self = find_or_add(source);
    self->is_recorded = true;
    set_reply(self, hello);
    if (!understand(self, &(question){.line = "", .read = read_hello}, 0))
        return outside_went_well(why);
    keep_greeting(self);
    return true;
}

void pathfinders_forget_world(const nav_world *world)
{
    for (pathfinder *each = pathfinders; each; each = each->next)
        if (each->known.world == world)
            sync_reset(&each->known);
}

pathfinder *pathfinder_of_bodies(void)
{
    return of_bodies;
}

void pathfinder_set_of_bodies(pathfinder *self)
{
    of_bodies = self;
}

bool pathfinder_stop(pathfinder *self, double grace_seconds)
{
    bool by_itself = !process_stop(self->child, grace_seconds).was_killed;
    self->child = NULL;
    self->outgoing.size = 0;
    sync_reset(&self->known);
    return by_itself;
}

void pathfinders_stop_all(void)
{
    for (pathfinder *each = pathfinders; each; each = each->next)
        pathfinder_stop(each, PROCESS_GRACE_SECONDS);
}

void pathfinders_collect_coverage(void (*count)(uint32_t feature))
{
    for (pathfinder *self = pathfinders; self; self = self->next) {
        if (!self->child || !pathfinder_offers(self, OFFER_COVERAGE))
            continue;
        const outside_answer *said = pathfinder_ask(
            self, (question){.line = question_plain("coverage"), .read = read_coverage});
        for (size_t j = 0; said && j < said->features.count; j++)
            count(said->features.items[j]);
    }
}
