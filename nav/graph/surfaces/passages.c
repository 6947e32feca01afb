/* A way that is not a spacing wider than the body may hold no samples. So the bake looks for gaps
 * between walls near the edges of what it has found, and threads a chain of points along the middle
 * of each, until that meets a point at either end. It goes on from the new points, round bends. */
#include "nav/graph/surfaces/bake.h"
#include "nav/graph/surfaces/gap.h"
#include "nav/graph/surfaces/point_set.h"
#include "nav/world/probe.h"

/* In spacings. */
#define SURE_SPARE 1.5 /* a way with this much to spare is sure to be sampled, and joined */
#define FINEST_PITCH 0.125

#define LEAST_MARGIN 0.03 /* in radii, from what ends a way */
#define LEAST_GAIN 0.25   /* in radii: the shortest dead end that is worth a point */

enum { ARM_LIMIT = 6, SHORTENINGS = 3, VISIT_LIMIT = 128 };

typedef struct {
    nav_allocator pool;
    point_set points;
    surface_walker body;
    double spacing, pitch;
    double range, lift; /* how far from a point it looks: on the level, and above */
    bool is_out_of_memory;
    uint32_t chain_count;
    index_table seeds; /* those that are done with */
    index_table gaps;  /* what thread_new_gap made of each */
} threader;

/* A chain's points on one side of a gap's middle, outward. */
typedef struct {
    nav_vec3 places[ARM_LIMIT + 1]; /* from the middle itself */
    uint32_t count;
    uint32_t joined; /* the point that the last leads on to, or NAV_NO_POINT */
} arm;

static nav_vec3 arm_end(const arm *of)
{
    return of->places[of->count - 1];
}

static bool walks_both_ways(const surface_walker *body, nav_vec3 from, nav_vec3 to)
{
    return walk_reaches(probe_walk(body, from, vec_level(from, to), true), to) &&
           walk_reaches(walker_walk(body, to, vec_level(to, from)), from);
}

/* The ground that is nearest below a place and its lift; at -INFINITY if there is none. */
static nav_vec3 ground_near(const surface_walker *body, nav_vec3 place, double lift)
{
    surface_walker probe = probe_of(body);
    return vec_at_height(place,
                         walker_floor(&probe, place, lift, lift + walker_greatest_lift(body)));
}

static bool stand_over(const surface_walker *body, nav_vec3 ground, nav_vec3 *feet)
{
    if (ground.y == -INFINITY)
        return false;
    walk_result stood = probe_stand(body, ground);
    *feet = stood.feet;
    return stood.done && surfaces_enclose(&body->view->world->surfaces, stood.feet);
}

/* The nearest point that it can be connected to, of those beyond the gap's middle. */
static uint32_t find_join(const threader *self, const surface_walker *body, const arm *from,
                          nav_vec3 heading)
{
    point_list near;
    point_set_find(&self->points, arm_end(from), walker_greatest_lift(&self->body), &near);
    for (uint32_t i = 0; i < near.count; i++) {
        const nav_bake_point *point = point_set_at(&self->points, near.points[i]);
        if (vec_dot(vec_level(from->places[0], point->position), heading) >
                LEAST_GAIN * self->body.radius &&
            point_has_room(point) && walks_both_ways(body, arm_end(from), point->position))
            return near.points[i];
    }
    return NAV_NO_POINT;
}

/* Where a wall ends the way, it stops as far short of that as it is from the sides: at a bend, that
 * is the middle of the next stretch. */
static bool extend(const threader *self, const surface_walker *body, arm *grown, nav_vec3 heading,
                   double spare)
{
    nav_vec3 from = arm_end(grown), *to = &grown->places[grown->count];
    walk_result walked = walker_walk(body, from, vec_scale(heading, self->spacing));
    double length = walked.done ? self->spacing
                                : level_distance(from, walked.feet) -
                                      greater(spare / 2, LEAST_MARGIN * self->body.radius);
    for (int i = 0; i < SHORTENINGS && length > SAME_FLOOR; i++, length /= 2) {
        nav_vec3 place = length == self->spacing
                             ? walked.feet
                             : walker_walk(body, from, vec_scale(heading, length)).feet;
        if (stand_over(body, ground_near(body, place, 0), to) && walks_both_ways(body, from, *to)) {
            grown->count++;
            return walked.done && i == 0;
        }
    }
    return false;
}

/* For the walks of one link of a chain. Its probes look far down. */
static surface_walker body_near(const threader *self, nav_vec3 place, shape_cache *near)
{
    double reach = PASSAGE_REACH * self->spacing, lift = walker_greatest_lift(&self->body);
    nav_box feet = box_grow(box_of_point(place), reach, reach);
    feet.min.y -= 2 * (lift - self->body.step);
    return walker_near(&self->body, feet, near);
}

static arm grow_arm(const threader *self, nav_vec3 middle, nav_vec3 heading, double spare)
{
    arm grown = {{middle}, 1, NAV_NO_POINT};
    for (bool goes_on = true;;) {
        shape_cache near;
        surface_walker body = body_near(self, arm_end(&grown), &near);
        grown.joined = find_join(self, &body, &grown, heading);
        if (grown.joined != NAV_NO_POINT || !goes_on || grown.count > ARM_LIMIT)
            return grown;
        goes_on = extend(self, &body, &grown, heading, spare);
    }
}

/* Whether connections that stay in a region lead from one point to the other. */
static bool are_joined_within(const point_set *points, uint32_t from, uint32_t to, nav_box region)
{
    uint32_t seen[VISIT_LIMIT] = {from}, count = 1;
    for (uint32_t next = 0; next < count; next++) {
        if (seen[next] == to)
            return true;
        const uint32_t *neighbours = point_set_at(points, seen[next])->neighbours;
        for (int direction = 0; direction < NAV_BAKE_DIRECTIONS && count < VISIT_LIMIT;
             direction++) {
            uint32_t other = neighbours[direction], at = 0;
            while (at < count && seen[at] != other)
                at++;
            if (at == count && other != NAV_NO_POINT &&
                box_holds(region, point_set_at(points, other)->position))
                seen[count++] = other;
        }
    }
    return false;
}

static bool is_new_ground(const threader *self, nav_vec3 place)
{
    point_list near;
    point_set_find(&self->points, place, 0, &near);
    return !near.count ||
           nav_distance(place, point_set_at(&self->points, near.points[0])->position) >
               LEAST_GAIN * self->body.radius;
}

/* Of a chain that is joined at one end at least: whether the body could get anywhere new by it. */
static bool is_needed(const threader *self, const arm arms[2])
{
    const point_set *points = &self->points;
    for (int i = 0; i < 2; i++) {
        if (arms[i].joined == NAV_NO_POINT)
            return is_new_ground(self, arm_end(&arms[i]));
    }
    nav_box region = box_union(box_of_point(point_set_at(points, arms[0].joined)->position),
                               box_of_point(point_set_at(points, arms[1].joined)->position));
    return !are_joined_within(points, arms[0].joined, arms[1].joined,
                              box_grow(region, 2 * self->spacing, self->body.height));
}

static bool add_chain(threader *self, const arm arms[2])
{
    uint32_t ids[2][ARM_LIMIT + 1] = {0};
    for (int side = 0; side < 2; side++) {
        NAV_ASSERT(arms[side].count > 0);
        for (uint32_t i = 0; i < arms[side].count; i++) {
            ids[side][i] =
                side && !i ? ids[0][0] : point_set_add(&self->points, arms[side].places[i]);
            if (ids[side][i] == NAV_NO_POINT)
                return false;
        }
        /* The ends come first, since an older point has fewer directions to offer. */
        if (arms[side].joined != NAV_NO_POINT)
            point_set_connect(&self->points, ids[side][arms[side].count - 1], arms[side].joined);
    }
    for (int side = 0; side < 2; side++) {
        for (uint32_t i = 1; i < arms[side].count; i++)
            point_set_connect(&self->points, ids[side][i - 1], ids[side][i]);
    }
    return true;
}

/* False if the gap leads to no point yet. */
static bool thread_new_gap(threader *self, wall_gap gap)
{
    nav_vec3 middle;
    if (!stand_over(&self->body, gap.middle, &middle))
        return true;
    const arm arms[2] = {grow_arm(self, middle, gap.through, gap.spare),
                         grow_arm(self, middle, vec_scale(gap.through, -1), gap.spare)};
    if (arms[0].joined == NAV_NO_POINT && arms[1].joined == NAV_NO_POINT)
        return false;
    if (is_needed(self, arms)) {
        self->is_out_of_memory |= !add_chain(self, arms);
        self->chain_count++;
    }
    return true;
}

/* Many seeds find one gap. It comes to the same each time, until a chain is added. */
static bool thread_gap(threader *self, wall_gap gap)
{
    gap.middle = ground_near(&self->body, gap.middle, self->lift);
    uint64_t key = hash_add_double(
        hash_add_point(hash_add_point(self->chain_count, gap.middle), gap.through), gap.spare);
    uint32_t is_done = table_find(&self->gaps, key);
    if (is_done == NO_INDEX) {
        is_done = thread_new_gap(self, gap);
        self->is_out_of_memory |= !table_insert(&self->pool, &self->gaps, key, is_done);
    }
    return is_done;
}

static bool find_gap_at(const threader *self, nav_vec3 seed, wall_gap *gap)
{
    seed = ground_near(&self->body, seed, self->lift);
    return seed.y > -INFINITY && gap_find(&self->body, seed, SURE_SPARE * self->spacing, gap);
}

/* Tries the seeds as far round a point as the plane of a doorway that it stands before could be. */
static void seed_around(threader *self, nav_vec3 point)
{
    double pitch = self->pitch, range = self->range;
    uint64_t storey = hash_add_double(0, floor(point.y / self->body.height) + 0.0);
    int32_t last_row = floor_int((point.z + range) / pitch),
            last_column = floor_int((point.x + range) / pitch);
    for (int32_t row = floor_int((point.z - range) / pitch) + 1; row <= last_row; row++) {
        for (int32_t column = floor_int((point.x - range) / pitch) + 1; column <= last_column;
             column++) {
            uint64_t key = hash_add(storey, (uint64_t)(uint32_t)row << 32 | (uint32_t)column);
            wall_gap gap;
            if (table_find(&self->seeds, key) == NO_INDEX &&
                (!find_gap_at(self, vec(column * pitch, point.y, row * pitch), &gap) ||
                 thread_gap(self, gap)))
                self->is_out_of_memory |= !table_insert(&self->pool, &self->seeds, key, 0);
        }
    }
}

/* The way that it leads, if it has just one connection. Returns how many it has. */
static int find_way_on(const point_set *points, uint32_t number, nav_vec3 *heading)
{
    const nav_bake_point *point = point_set_at(points, number);
    int count = 0;
    uint32_t other = number;
    for (int direction = 0; direction < NAV_BAKE_DIRECTIONS; direction++) {
        if (point->neighbours[direction] == NAV_NO_POINT)
            continue;
        other = point->neighbours[direction];
        count++;
    }
    if (count == 1)
        *heading = vec_unit(vec_level(point_set_at(points, other)->position, point->position));
    return count;
}

/* A point with few connections may be where a passage has been left unfinished. That goes on
 * between its walls, or else as it came. */
static void go_on_from(threader *self, uint32_t number)
{
    nav_bake_point point = *point_set_at(&self->points, number);
    wall_gap gap;
    nav_vec3 heading;
    if (find_way_on(&self->points, number, &heading) > 2)
        return;
    bool is_in_gap = find_gap_at(self, point.position, &gap);
    if (is_in_gap)
        thread_gap(self, gap);
    if (find_way_on(&self->points, number, &heading) == 1 && (is_in_gap || point.in_passage))
        thread_gap(self, (wall_gap){point.position, heading, 0});
}

nav_error bake_add_passages(shared_bake *bake, const nav_world *world)
{
    threader *self = pool_create(&world->allocator, sizeof *self);
    if (!self)
        return NAV_ERROR_MEMORY;
    world_view view = {.world = world, .terrain = true};
    self->points = (point_set){&self->pool, .bake = bake};
    self->body = walker_of(&view, bake->radius, bake->height);
    self->spacing = bake->spacing;
    self->pitch = greater(GAP_SEED_PITCH * bake->radius, FINEST_PITCH * bake->spacing);
    self->range = SQRT_2 * bake->radius + bake->spacing;
    self->lift =
        lesser(self->body.step + self->range * lesser(world->surfaces.steepest_gradient, 1),
               self->body.height);
    self->is_out_of_memory = !bake_find_rows(bake);
    for (uint32_t i = 0;
         !self->is_out_of_memory && i < point_set_count(&self->points) && i < NAV_BAKE_POINT_LIMIT;
         i++) {
        if (point_has_room(point_set_at(&self->points, i))) {
            go_on_from(self, i);
            seed_around(self, point_set_at(&self->points, i)->position);
        }
    }
    nav_error error = point_set_count(&self->points) > NAV_BAKE_POINT_LIMIT ? NAV_ERROR_LIMIT
                      : !self->is_out_of_memory && point_set_merge(&self->points)
                          ? NAV_OK
                          : NAV_ERROR_MEMORY;
    pool_destroy(self);
    return error;
}
