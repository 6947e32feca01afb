#include "sim/oracle/roadmap.h"

#include "replay/base/vector.h"
#include "sim/judge/footing.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

enum { PLACE_LIMIT = 1500, SLOT_COUNT = 4093 };

#define TOUCH 1e-7

/* How far a body with momentum may stray: as it lands or swims, and in the run-up to a leap. */
#define LANDING_MARGIN 0.35
#define RUN_UP_MARGIN 1.5

/* ---- Space ---- */

/* Narrows `share`, a part of the way, to where two spans overlap as the first goes along it. */
static void clip(double share[2], double way, double gap_ahead, double gap_behind)
{
    if (way == 0) {
        share[1] = gap_ahead < 0 && gap_behind < 0 ? share[1] : -1;
        return;
    }
    double meets = (way > 0 ? gap_ahead : gap_behind) / fabs(way);
    double parts = -(way > 0 ? gap_behind : gap_ahead) / fabs(way);
    share[0] = meets > share[0] ? meets : share[0];
    share[1] = parts < share[1] ? parts : share[1];
}

static bool sweep_meets(const nav_box *own, nav_vec3 way, const nav_box *other, double margin)
{
    double share[2] = {0, 1}, slack = TOUCH - margin;
    clip(share, way.x, other->min.x - own->max.x + slack, own->min.x - other->max.x + slack);
    if (share[0] >= share[1])
        return false;
    clip(share, way.z, other->min.z - own->max.z + slack, own->min.z - other->max.z + slack);
    return share[0] < share[1] && other->min.y + TOUCH < own->max.y &&
           own->min.y + TOUCH < other->max.y;
}

/* Bodies in a jam are nearer than any margin, and can still walk apart. */
bool roadmap_move_meets(const roadmap_move *move, const nav_box *box, double margin)
{
    if (!sweep_meets(&move->box, move->way, box, move->margin + margin))
        return false;
    nav_vec3 toward = vec3_subtract(box_centre(*box), box_centre(move->box));
    return !move->is_walk || vec3_dot(move->way, toward) > 0 ||
           sweep_meets(&move->box, move->way, box, 0);
}

static bool has_momentum(const trial *in)
{
    return nav_world_kind_of(in->world) == NAV_WORLD_BLOCKS;
}

static bool is_walk(nav_move_kind kind)
{
    return kind == NAV_MOVE_WALK || kind == NAV_MOVE_DIAGONAL || kind == NAV_MOVE_STEP;
}

/* How far the feet may rise above the higher end. */
static double lift_of(const trial *in, nav_move move)
{
    uint32_t link_count;
    if (move.kind == NAV_MOVE_LINK_JUMP)
        return nav_world_links(in->world, &link_count)[move.style].arc_height;
    const nav_surfaces_def *level = nav_world_surfaces(in->world);
    if (level)
        return level->profile.step_height;
    /* The game's jump, were there no drag. */
    double speed = 0.42 + 0.1 * in->body.jump_boost, gravity = 0.08;
    return has_momentum(in) && !is_walk(move.kind) ? speed + speed * speed / (2 * gravity) : 0;
}

/* ---- Building ---- */

typedef struct {
    const roadmap_def *def;
    const trial *in;
    roadmap made;
    move_list offered, agreed;  /* scratch */
    uint16_t slots[SLOT_COUNT]; /* the places by their hash, each as its index plus 1 */
} builder;

static bool is_in_range(const builder *self, nav_vec3 feet)
{
    destination goal = self->def->goal;
    if (nav_distance(feet, goal.target) > goal.distance + TOUCH)
        return false;
    nav_body body = nav_body_at(self->in->world, &self->in->body, feet);
    return judge_arrival(self->in->world, &self->in->body, &body, goal) == ARRIVAL_TRUE;
}

static void add_place(builder *self, nav_stance stance)
{
    bool is_home = is_in_range(self, stance.position);
    nav_box box = nav_body_box(&self->in->body, stance.position);
    if (is_home && self->def->stops_for_good)
        box = box_grown(box, self->def->goal.distance);
    *LIST_ADD(&self->made.places) =
        (roadmap_place){stance, box, .ticks_home = is_home ? 0 : INFINITY};
}

/* False if it is new, and there is no room for it. */
static bool find_place(builder *self, nav_stance stance, uint32_t *index)
{
    nav_vec3 at = stance.position;
    size_t slot = (uint64_t)llround(at.x * 74 + at.y * 1202 + at.z * 19946) % SLOT_COUNT;
    while (self->slots[slot] &&
           !same_stance(self->made.places.items[self->slots[slot] - 1].stance, stance))
        slot = (slot + 1) % SLOT_COUNT;
    if (!self->slots[slot] && self->made.places.count == PLACE_LIMIT) {
        self->made.is_whole = false;
        return false;
    }
    if (!self->slots[slot]) {
        add_place(self, stance);
        self->slots[slot] = (uint16_t)self->made.places.count;
    }
    *index = self->slots[slot] - 1U;
    return true;
}

static roadmap_move measure(const builder *self, nav_vec3 from, nav_move move)
{
    const nav_body_def *body = &self->in->body;
    nav_vec3 to = move.to.position;
    roadmap_move made = {nav_body_box(body, from),
                         {to.x - from.x, 0, to.z - from.z},
                         self->made.margin,
                         is_walk(move.kind),
                         .ticks = (double)move.cost / NAV_COST_PER_TICK};
    made.box.min.y = fmin(from.y, to.y);
    made.box.max.y = fmax(from.y, to.y) + lift_of(self->in, move) + body->height;
    if (has_momentum(self->in) && !made.is_walk)
        made.margin = move.kind == NAV_MOVE_GAP ? RUN_UP_MARGIN : LANDING_MARGIN;
    if (body->speed > 0) /* cheap ground is no quicker */
        made.ticks = fmax(made.ticks, nav_distance(from, to) / body->speed * body->tick_rate);
    nav_move path[] = {{.to.position = from}, move};
    made.ticks = fmax(made.ticks, 1) + nav_path_handling_ticks((nav_path){path, 2}, body);
    return made;
}

static bool is_under_threat(const builder *self, nav_vec3 from, nav_move move)
{
    nav_vec3 to = move.to.position;
    for (int is_lifted = 0; self->def->avoids_threats && is_lifted <= !is_walk(move.kind);
         is_lifted++) {
        double lift = is_lifted * lift_of(self->in, move);
        if (nav_world_exposure(self->in->world, &self->in->body, vec3_raised(from, lift),
                               vec3_raised(to, lift))
                .threat.kind)
            return true;
    }
    return false;
}

static void add_move(builder *self, nav_vec3 from, nav_move move)
{
    roadmap_move made = measure(self, from, move);
    for (size_t i = 0; i < self->def->walls.count; i++)
        if (roadmap_move_meets(&made, &self->def->walls.items[i], 0))
            return;
    if (!is_under_threat(self, from, move) && find_place(self, move.to, &made.to))
        *LIST_ADD(&self->made.moves) = made;
}

/* It may have to wait at the end for any length of time, and to make the move any number of times.
 */
static bool is_fit(const builder *self, nav_stance from, nav_move move)
{
    nav_strain strain;
    if (move.kind >= NAV_MOVE_USE || (self->def->only_walks && !is_walk(move.kind)))
        return false;
    return !nav_graph_strain(self->in->model.graph, from, move, &strain) ||
           (strain.damage == 0 && strain.ends_in_air);
}

static bool has_move_to(move_list moves, nav_vec3 to)
{
    for (size_t i = 0; i < moves.count; i++)
        if (nav_distance(moves.items[i].to.position, to) <= FOOTING_HEIGHT_TOLERANCE)
            return true;
    return false;
}

static void add_graph_moves(builder *self, nav_stance from)
{
    bool has_one_graph = self->in->against.graph == self->in->model.graph;
    list_moves(self->in->model.graph, from, &self->offered);
    if (!has_one_graph)
        list_moves(self->in->against.graph, from, &self->agreed);
    for (size_t i = 0; i < self->offered.count; i++) {
        nav_move move = self->offered.items[i];
        if (is_fit(self, from, move) &&
            (has_one_graph || has_move_to(self->agreed, move.to.position)))
            add_move(self, from.position, move);
    }
}

static bool can_walk_straight(const trial *in, nav_vec3 from, nav_vec3 to)
{
    nav_vec3 middle = vec3_scale(vec3_add(from, to), 0.5), way = {to.x - from.x, 0, to.z - from.z};
    nav_vec3 clear = {from.x, fmax(from.y, to.y), from.z};
    return fabs(from.y - to.y) <= FOOTING_HEIGHT_TOLERANCE &&
           !nav_body_sweep(in->world, &in->body, NAV_POSE_STANDING, clear, way).kind &&
           footing_settle(in->world, &in->body, &middle) &&
           footing_at(in->world, &in->body, middle);
}

static nav_move walk_to(nav_stance to)
{
    return (nav_move){to, NAV_MOVE_WALK, .cost = NAV_COST_PER_TICK};
}

/* From between stances: to the nearest, and to each next one that lies this way. */
static void add_ways_in(builder *self, nav_vec3 from, nav_stance nearest)
{
    add_move(self, from, walk_to(nearest));
    list_moves(self->in->model.graph, nearest, &self->offered);
    for (size_t i = 0; i < self->offered.count; i++) {
        nav_move move = self->offered.items[i];
        nav_vec3 to = move.to.position;
        if (is_walk(move.kind) && nav_distance(from, to) < nav_distance(nearest.position, to) &&
            is_fit(self, nearest, move) && can_walk_straight(self->in, from, to))
            add_move(self, from, move);
    }
}

/* A place that may lie between stances, and the nearest of those. */
typedef struct {
    nav_stance place, nearest;
    bool is_located, is_between;
} spot;

static spot locate(const trial *in, nav_vec3 feet)
{
    spot found = {.place = {feet, NAV_MODE_GROUND}};
    found.is_located = nav_graph_locate(in->model.graph, feet, &found.nearest);
    found.is_between =
        found.is_located && nav_distance(found.nearest.position, feet) > TRIAL_SAME_PLACE;
    if (found.is_located && !found.is_between)
        found.place = found.nearest;
    return found;
}

static void explore(builder *self)
{
    const trial *in = self->in;
    spot ends[] = {locate(in, self->def->from), locate(in, self->def->goal.target)};
    ends[1].is_between = ends[1].is_between && !is_in_range(self, ends[1].nearest.position) &&
                         footing_at(in->world, &in->body, ends[1].place.position) &&
                         can_walk_straight(in, ends[1].nearest.position, ends[1].place.position);
    find_place(self, ends[0].place, &(uint32_t){0});
    assert(self->made.places.items);
    if (self->def->starts_at_home)
        self->made.places.items[0].ticks_home = 0;

    for (size_t i = 0; ends[0].is_located && i < self->made.places.count; i++) {
        roadmap_place here = self->made.places.items[i];
        if (self->def->stops_for_good && here.ticks_home == 0)
            continue;
        size_t first = self->made.moves.count;
        const spot *between = NULL;
        for (const spot *end = ends; end < ends + COUNT_OF(ends); end++) {
            if (end->is_between && same_stance(here.stance, end->place))
                between = end;
            else if (end->is_between && same_stance(here.stance, end->nearest))
                add_move(self, here.stance.position, walk_to(end->place));
        }
        if (between)
            add_ways_in(self, here.stance.position, between->nearest);
        else
            add_graph_moves(self, here.stance);
        self->made.places.items[i].first_move = (uint32_t)first;
        self->made.places.items[i].move_count = (uint32_t)(self->made.moves.count - first);
    }
}

/* Bellman and Ford, to and fro. */
static void measure_ways_home(roadmap *self)
{
    size_t count = self->places.count;
    for (bool has_changed = true, goes_back = true; has_changed; goes_back = !goes_back) {
        has_changed = false;
        for (size_t i = 0; i < count; i++) {
            roadmap_place *place = &self->places.items[goes_back ? count - 1 - i : i];
            for (uint32_t k = 0; k < place->move_count; k++) {
                const roadmap_move *move = &self->moves.items[place->first_move + k];
                double ticks = move->ticks + self->places.items[move->to].ticks_home;
                has_changed |= ticks < place->ticks_home;
                place->ticks_home = ticks < place->ticks_home ? ticks : place->ticks_home;
            }
        }
    }
}

roadmap roadmap_build(const roadmap_def *def)
{
    const trial *in = def->trial;
    builder work = {def, in, .made.is_whole = true};
    work.made.margin = has_momentum(in) ? FOOTING_LEVEL_TOLERANCE : in->body.tolerance;
    explore(&work);
    measure_ways_home(&work.made);
    free(work.offered.items);
    free(work.agreed.items);
    return work.made;
}

void roadmap_free(roadmap *self)
{
    free(self->places.items);
    free(self->moves.items);
    *self = (roadmap){0};
}
