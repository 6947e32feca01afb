#include "replay/explain/jams.h"

#include "replay/explain/waits.h"

#include <math.h>
#include <stdlib.h>

/* A wait that had only just begun when the run ended may have been about to clear. */
static const double LASTING_SECONDS = 1;

typedef struct {
    const incident *ending; /* if it gave up, and may have been held up */
    size_t link;            /* one more than its place in the chain, or 0 */
} suspect;

typedef struct {
    const replay *recording;
    player *playback;
    wait_log *log;
    suspect *suspects; /* one for each actor */

    /* Of the incident in hand. */
    uint32_t now;
    double least_ticks;   /* that a wait must have lasted */
    LIST(jam_wait) chain; /* from its agent, each to the next */
} inquiry;

/* A part of the chain, whose last agent also waits for its first. */
typedef struct {
    size_t start, size;
    jam_wait last;
} ring;

/* A pathfinder that steers is stuck when it gets nowhere, whatever holds it. */
static bool may_be_held_up(const incident *failure)
{
    if (failure->actor == REPLAY_NO_ACTOR || failure->recovered || failure->refusal)
        return false;
    if (failure->status == NAV_STATUS_STUCK)
        return failure->reason == NAV_REASON_NO_PROGRESS || failure->hit.kind == NAV_HIT_BODY;
    return failure->status == NAV_STATUS_BLOCKED || failure->status == NAV_STATUS_TIMEOUT;
}

static bool is_agent(const replay *recording, int32_t actor)
{
    return recording->actors.items[actor].kind == REPLAY_ACTOR_AGENT;
}

static replay_state state_at(const inquiry *self, int32_t actor, uint32_t tick)
{
    return player_frame(self->playback, tick).states[actor];
}

static lasting_waits waits_of(const inquiry *self, int32_t actor)
{
    const nav_status status = state_at(self, actor, self->now).agent.status;
    lasting_waits lasting = {0};
    if (nav_status_is_final(status) && status != NAV_STATUS_ARRIVED &&
        !self->suspects[actor].ending)
        return lasting;
    const lasting_waits all = wait_log_of(self->log, actor);
    for (size_t i = 0; i < all.count; i++)
        if (self->now - all.items[i].since >= self->least_ticks)
            lasting.items[lasting.count++] = all.items[i];
    return lasting;
}

/* Follows each agent's chief wait to a ring or an end. Agents that shove wait for several by turns,
 * so from a ring it goes on by their lesser waits, for a larger one that takes it in. */
static ring follow_waits(inquiry *self, int32_t actor)
{
    ring found = {0};
    self->chain.count = 0;
    for (lasting_waits waits; (waits = waits_of(self, actor)).count > 0;) {
        const size_t link = self->suspects[actor].link = self->chain.count + 1;
        const jam_wait *onward = NULL;
        for (const jam_wait *wait = waits.items; wait < waits.items + waits.count; wait++) {
            const size_t back = self->suspects[wait->awaited].link;
            if (!back)
                onward = onward ? onward : wait;
            else if (found.size ? back - 1 <= found.start : wait == waits.items)
                found = (ring){back - 1, link - back + 1, *wait};
        }
        *LIST_ADD(&self->chain) = onward ? *onward : waits.items[0];
        if (!onward)
            break;
        actor = onward->awaited;
    }
    for (size_t i = 0; i < self->chain.count; i++)
        self->suspects[self->chain.items[i].agent].link = 0;
    if (found.size) {
        self->chain.count = found.start + found.size;
        self->chain.items[self->chain.count - 1] = found.last;
    }
    return found;
}

static bool began_later(jam_wait a, jam_wait b)
{
    return a.since != b.since ? a.since > b.since : a.agent < b.agent;
}

/* A ring is told from the wait that closed it. */
static jam_front jam_at_end_of_chain(const inquiry *self, size_t ring_size)
{
    const size_t size = ring_size ? ring_size : 1;
    const jam_wait *waits = self->chain.items + self->chain.count - size;
    size_t first = 0;
    for (size_t i = 1; i < size; i++)
        first = began_later(waits[i], waits[first]) ? i : first;
    jam_front found = {
        .size = (uint32_t)size, .is_ring = ring_size > 0, .tick = waits[first].since};
    for (; found.count < size && found.count < JAM_WAIT_LIMIT; found.count++)
        found.waits[found.count] = waits[(first + found.count) % size];
    found.place = state_at(self, waits[first].agent, found.tick).body.position;
    found.awaited_status = state_at(self, waits[first].awaited, self->now).agent.status;
    found.is_queued = self->chain.count > size;
    return found;
}

/* The ring in which another of the chain has given up. It changes as they stop one by one, and is
 * to be told as it was. */
static const jam_front *earlier_ring(const inquiry *self)
{
    for (size_t i = 1; i < self->chain.count; i++) {
        const incident *other = self->suspects[self->chain.items[i].agent].ending;
        if (other && other->jam.is_ring)
            return &other->jam;
    }
    return NULL;
}

static bool is_at_front(const jam_front *held, int32_t agent)
{
    for (uint32_t i = 0; i < held->count; i++)
        if (held->waits[i].agent == agent)
            return true;
    return false;
}

static nav_hit hit_of(const inquiry *self, int32_t actor, uint32_t tick)
{
    const replay_actor *who = &self->recording->actors.items[actor];
    const nav_body body = state_at(self, actor, tick).body;
    return (nav_hit){.kind = who->kind == REPLAY_ACTOR_OBSTACLE ? NAV_HIT_OBSTACLE
                             : who->kind == REPLAY_ACTOR_THREAT ? NAV_HIT_THREAT
                                                                : NAV_HIT_BODY,
                     .box = replay_actor_box(who, body.pose, body.position),
                     .tag = (uint32_t)actor};
}

static void trace(inquiry *self, incident *failure)
{
    self->now = failure->end_tick;
    wait_log_advance(self->log, self->now);
    const lasting_waits own = wait_log_of(self->log, failure->actor);
    self->least_ticks = LASTING_SECONDS * self->recording->tick_rate;
    if (failure->status == NAV_STATUS_BLOCKED && own.count > 0) /* its timeout may be shorter */
        self->least_ticks = fmin(self->least_ticks, (self->now - own.items[0].since) / 2.0);
    const ring found = follow_waits(self, failure->actor);
    if (self->chain.count == 0)
        return;

    jam_front held = jam_at_end_of_chain(self, found.size);
    const jam_front *earlier = held.is_ring ? earlier_ring(self) : NULL;
    if (earlier) {
        const bool is_in_ring = is_at_front(earlier, failure->actor) ||
                                (earlier->count < earlier->size && !held.is_queued);
        held = *earlier;
        held.is_queued = !is_in_ring;
    }
    const jam_wait wait = self->chain.items[0];
    failure->jam = held;
    failure->tick = held.is_queued && wait.since > held.tick ? wait.since : held.tick;
    failure->hit = hit_of(self, wait.awaited, failure->tick);
    failure->move = (nav_move){0};
}

bool jams_are_one(const jam_front *a, const jam_front *b)
{
    return a->count > 0 && b->count > 0 && a->tick == b->tick &&
           a->waits[0].agent == b->waits[0].agent && a->waits[0].awaited == b->waits[0].awaited;
}

/* An agent that waits for an obstacle, with nobody behind it, is in no jam. */
static void count_queues(const replay *recording, incident *const *held, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        jam_front *own = &held[i]->jam;
        for (size_t j = 0; j < count; j++)
            own->queued += held[j]->jam.is_queued && jams_are_one(own, &held[j]->jam);
        if (own->count > 0 && own->queued == 0 && !is_agent(recording, own->waits[0].awaited))
            *own = (jam_front){0};
    }
}

static int compare_endings(const void *left, const void *right)
{
    const incident *a = *(incident *const *)left, *b = *(incident *const *)right;
    if (a->end_tick != b->end_tick)
        return a->end_tick < b->end_tick ? -1 : 1;
    return (a > b) - (a < b);
}

static void trace_all(const replay *recording, player *playback, incident **held, size_t count)
{
    qsort(held, count, sizeof(incident *), compare_endings);
    inquiry self = {recording, playback, wait_log_create(recording, playback),
                    .suspects = allocate(recording->actors.count, sizeof(suspect))};
    for (size_t i = 0; i < count; i++)
        self.suspects[held[i]->actor].ending = held[i];
    for (size_t i = 0; i < count; i++)
        trace(&self, held[i]);
    count_queues(recording, held, count);
    wait_log_destroy(self.log);
    free(self.chain.items);
    free(self.suspects);
}

void jams_find(const replay *recording, player *playback, incident_list incidents)
{
    if (recording->observed || recording->actors.count < 2) /* a log holds no intentions */
        return;
    incident **held = allocate(incidents.count, sizeof(incident *));
    size_t count = 0;
    for (size_t i = 0; i < incidents.count; i++)
        if (may_be_held_up(&incidents.items[i]))
            held[count++] = &incidents.items[i];
    if (count > 0)
        trace_all(recording, playback, held, count);
    free(held);
}
