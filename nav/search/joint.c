#include "nav/search/joint.h"

/* What the estimate counts. It is worth leaving home to clear another's way, and a visit is never
 * undone. */
enum { AWAY = 2, IN_THE_WAY = 3, UNVISITED = 64 };

/* After so many states with one estimate, it counts as one worse, or a plateau would never end. */
enum { PLATEAU_STATES = 8, NEAR_PLACES = 32 };

static const roadmap_place *place_of(const joint_search *self, const configuration *now, uint32_t a)
{
    return &self->maps[a].places.items[now->at[a]];
}

static bool has_left(const joint_search *self, const configuration *now, uint32_t a)
{
    return self->maps[a].goal == GOAL_LEAVE && now->visited >> a & 1;
}

static configuration moved(const joint_search *self, configuration now, uint32_t a, uint32_t to)
{
    now.at[a] = (uint16_t)to;
    if (self->maps[a].goal >= GOAL_VISIT && place_of(self, &now, a)->onward == to)
        now.visited |= 1U << a;
    return now;
}

static uint64_t hash_of(const joint_search *self, const configuration *now)
{
    uint64_t hash = hash_add(0, now->visited);
    for (uint32_t a = 0; a < self->count; a++)
        hash = hash_add(hash, now->at[a]);
    return hash;
}

static bool is_on_way(const roadmap *map, uint32_t from, nav_box body)
{
    for (const roadmap_place *places = map->places.items; places[from].onward != from;) {
        from = places[from].onward;
        if (boxes_meet(places[from].box, body))
            return true;
    }
    return false;
}

/* Of what is left to do: all of it, or the part that depends on where `only` is. */
static uint32_t estimate(const joint_search *self, const configuration *now, uint32_t only)
{
    uint32_t sum = 0;
    for (uint32_t a = 0; a < self->count; a++) {
        roadmap_goal goal = self->maps[a].goal;
        if (goal == GOAL_NONE || now->visited >> a & 1 ||
            place_of(self, now, a)->onward == now->at[a])
            continue;
        bool counts = only == NO_INDEX || only == a;
        sum += !counts ? 0 : goal == GOAL_STAY ? AWAY : UNVISITED;
        for (uint32_t b = 0; b < self->count; b++) {
            if (b != a && (counts || only == b) && !has_left(self, now, b) &&
                is_on_way(&self->maps[a], now->at[a], place_of(self, now, b)->box))
                sum += IN_THE_WAY;
        }
    }
    return sum;
}

static uint32_t roads_left(const joint_search *self, const configuration *now)
{
    uint32_t sum = 0;
    for (uint32_t a = 0; a < self->count; a++) {
        if (self->maps[a].goal != GOAL_NONE && !(now->visited >> a & 1))
            sum += place_of(self, now, a)->roads_left;
    }
    return sum;
}

/* Each order gets lost in puzzles that the other finds easy. */
static bool enqueue(joint_search *self, uint32_t index)
{
    joint_state *state = &self->states.items[index];
    uint32_t earlier = table_find(&self->queued_by_estimate, state->estimate) + 1;
    heap_entry by_estimate = {state->estimate + earlier / PLATEAU_STATES + state->moves / 2,
                              state->ticks, index};
    heap_entry by_distance = {roads_left(self, &state->where) + state->moves / 2 + state->tries,
                              state->ticks, index};
    state->is_open = true;
    return table_set(self->pool, &self->queued_by_estimate, state->estimate, earlier) &&
           heap_push(self->pool, &self->open[0], by_estimate) &&
           heap_push(self->pool, &self->open[1], by_distance);
}

/* False if no state is open. */
static bool take_next_state(joint_search *self)
{
    min_heap *open = &self->open[self->turn++ % 2];
    for (bool is_open = false; !is_open; heap_pop(open)) {
        if (!open->count)
            return false;
        self->from = open->items->item;
        is_open = self->states.items[self->from].is_open;
    }
    self->states.items[self->from].is_open = false;
    return true;
}

static bool add_state(joint_search *self, joint_state state)
{
    state.estimate = estimate(self, &state.where, NO_INDEX);
    return table_insert(self->pool, &self->seen, hash_of(self, &state.where), 0) &&
           ARRAY_PUSH(self->pool, &self->states, state) && enqueue(self, self->states.count - 1);
}

/* ---- One body's moves from one state ---- */

static bool is_clear(const joint_search *self, const configuration *now, const road *taken)
{
    const roadmap *map = &self->maps[self->mover];
    leg way = roadmap_leg(map, taken);
    swept_box ground = swept_by_move(map->who, way.from.position, way.move);
    for (uint32_t b = 0; b < self->count; b++) {
        if (b != self->mover && !has_left(self, now, b) &&
            swept_boxes_meet(ground, (swept_box){.box = place_of(self, now, b)->box}))
            return false;
    }
    return true;
}

static configuration successor(const joint_search *self, uint32_t entry)
{
    const road *last = &self->maps[self->mover].roads.items[self->flood.items[entry].road];
    return moved(self, self->states.items[self->from].where, self->mover, last->edge.to);
}

static bool add_successor(joint_search *self, uint32_t entry)
{
    const joint_state *from = &self->states.items[self->from];
    const flood_entry *flood = self->flood.items;
    joint_state next = {successor(self, entry),
                        self->from,
                        self->mover,
                        self->trail.count,
                        .moves = from->moves + 1,
                        .ticks = from->ticks + flood[entry].ticks};
    for (; entry; entry = flood[entry].parent) {
        if (!ARRAY_PUSH(self->pool, &self->trail, flood[entry].road))
            return false;
    }
    next.end_road = self->trail.count;
    return add_state(self, next);
}

/* Each of the nearest places makes a successor, and one of the rest: at first the nearest of the
 * best. Later tries are at random, or on a fine graph they would all be much the same. */
static bool consider(joint_search *self, uint32_t entry)
{
    configuration next = successor(self, entry);
    if (table_find(&self->seen, hash_of(self, &next)) != NO_INDEX)
        return true;
    if (entry <= NEAR_PLACES)
        return add_successor(self, entry);
    uint32_t tries = self->states.items[self->from].tries;
    uint64_t score =
        tries ? nav_random_below(&self->random, UINT32_MAX) : self->flood.items[entry].ticks;
    if (tries % 2 == 0)
        score += (uint64_t)estimate(self, &next, self->mover) << 32;
    if (score < self->best_score) {
        self->best_score = score;
        self->best = entry;
    }
    self->has_more = true;
    return true;
}

static bool flood_on(joint_search *self)
{
    const joint_state *from = &self->states.items[self->from];
    roadmap *map = &self->maps[self->mover];
    flood_entry entry = self->flood.items[self->next];
    uint32_t at = self->next ? map->roads.items[entry.road].edge.to : from->where.at[self->mover];
    roadmap_place *places = map->places.items;
    places[at].flood = self->floods;
    for (uint32_t i = places[at].first_road; i < places[at].end_road; i++) {
        roadmap_place *to = &places[map->roads.items[i].edge.to];
        if (to->flood == self->floods || to->onward == NO_INDEX ||
            !is_clear(self, &from->where, &map->roads.items[i]))
            continue;
        to->flood = self->floods;
        if (!ARRAY_PUSH(
                self->pool, &self->flood,
                ((flood_entry){i, self->next,
                               entry.ticks + 1 +
                                   (uint32_t)(map->roads.items[i].edge.cost / NAV_COST_PER_TICK)})))
            return false;
    }
    uint32_t reached = self->next++;
    return !reached || consider(self, reached);
}

/* Whoever made the last move could have gone anywhere else by that, unless it made a visit. One
 * that has no part in the estimate waits for a later try. */
static bool is_worth_moving(joint_search *self, const joint_state *from)
{
    if (has_left(self, &from->where, self->mover) ||
        (self->mover == from->mover &&
         from->where.visited == self->states.items[from->parent].where.visited))
        return false;
    bool waits = !from->tries && !estimate(self, &from->where, self->mover);
    self->has_more |= waits;
    return !waits;
}

static nav_search_status begin_next_flood(joint_search *self)
{
    do {
        if (++self->mover < self->count)
            continue;
        self->states.items[self->from].tries += self->floods > 0;
        if (self->has_more && !enqueue(self, self->from))
            return NAV_SEARCH_OUT_OF_WORK;
        if (!take_next_state(self))
            return NAV_SEARCH_UNREACHABLE;
        self->mover = 0;
        self->has_more = false;
    } while (!is_worth_moving(self, &self->states.items[self->from]));

    self->floods++;
    self->flood.count = self->next = self->best = 0;
    self->best_score = UINT64_MAX;
    return ARRAY_PUSH(self->pool, &self->flood, (flood_entry){0}) ? NAV_SEARCH_RUNNING
                                                                  : NAV_SEARCH_OUT_OF_WORK;
}

/* ---- The plan ---- */

/* It is written from its end. Walks in one line are joined, up to the body's width. */
static bool prepend_road(joint_search *self, uint32_t body, const road *taken)
{
    const roadmap *map = &self->maps[body];
    leg way = roadmap_leg(map, taken);
    joint_step step = {body, way, map->places.items[taken->edge.to].node,
                       swept_by_move(map->who, way.from.position, way.move), .is_given = false};
    joint_step *later = self->plan.count ? &self->plan.items[self->plan.count - 1] : NULL;
    if (!later || later->body != body || !is_walking(way.move.kind) ||
        later->way.move.kind != way.move.kind || way.from.position.y != way.move.to.position.y ||
        way.from.position.y != later->way.move.to.position.y ||
        vec_length(later->ground.travel) >=
            2 * (map->who->body.radius + motor_stopping_distance(map->who, 0)) ||
        nav_distance(vec_unit(step.ground.travel), vec_unit(later->ground.travel)) > CONTACT)
        return ARRAY_PUSH(self->pool, &self->plan, step);
    later->way.from = way.from;
    later->way.move.cost += way.move.cost;
    later->ground = swept_by_move(map->who, way.from.position, later->way.move);
    return true;
}

static bool write_plan(joint_search *self, const joint_state *state)
{
    for (; state->mover != NO_INDEX; state = &self->states.items[state->parent]) {
        const road *roads = self->maps[state->mover].roads.items;
        for (uint32_t i = state->first_road; i < state->end_road; i++) {
            if (!prepend_road(self, state->mover, &roads[self->trail.items[i]]))
                return false;
        }
    }
    joint_step *steps = self->plan.items;
    for (uint32_t i = 0, last = self->plan.count - 1; i < self->plan.count / 2; i++) {
        joint_step first = steps[i];
        steps[i] = steps[last - i];
        steps[last - i] = first;
    }
    return true;
}

static bool begin(joint_search *self)
{
    joint_state first = {.mover = NO_INDEX};
    for (uint32_t a = 0; a < self->count; a++)
        first.where = moved(self, first.where, a, 0);
    self->mover = self->count;
    return add_state(self, first);
}

nav_search_status joint_advance(joint_search *search)
{
    bool is_flooding = search->next < search->flood.count;
    bool has_memory = !search->states.count ? begin(search)
                      : is_flooding         ? flood_on(search)
                                            : !search->best || add_successor(search, search->best);
    if (!has_memory)
        return NAV_SEARCH_OUT_OF_WORK;
    const joint_state *latest = &search->states.items[search->states.count - 1];
    if (latest->estimate == 0)
        return write_plan(search, latest) ? NAV_SEARCH_FOUND : NAV_SEARCH_OUT_OF_WORK;
    return is_flooding ? NAV_SEARCH_RUNNING : begin_next_flood(search);
}
