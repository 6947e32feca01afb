/* Surface worlds: colliders and triangles, copied, indexed and fingerprinted. */
#include "nav/world/bake_points.h"

#define RADIANS_PER_DEGREE 0.017453292519943295
#define VOLUME_SLACK 1e-6

/* Raise it with any change that could alter a bake, so that saved ones go stale. */
enum { BAKE_METHOD = 8 };

nav_surfaces_def nav_surfaces_defaults(void)
{
    return (nav_surfaces_def){.size = sizeof(nav_surfaces_def),
                              .profile = {.spacing = 0.5,
                                          .radius = DEFAULT_PROFILE_RADIUS,
                                          .height = DEFAULT_PROFILE_HEIGHT,
                                          .step_height = 0.4,
                                          .max_slope = 45,
                                          .collision_mask = 1}};
}

static bool profile_is_valid(const nav_profile *profile)
{
    return profile->spacing > 0 && profile->spacing <= NAV_COORDINATE_LIMIT &&
           in_range(profile->radius, 1e-3, NAV_BODY_SIZE_LIMIT) &&
           in_range(profile->height, 1e-3, NAV_BODY_SIZE_LIMIT) &&
           in_range(profile->step_height, 0, NAV_BODY_SIZE_LIMIT) && profile->max_slope >= 0 &&
           profile->max_slope < 90 && profile->shape < NAV_BODY_SHAPE_COUNT;
}

static bool cost_is_valid(double cost)
{
    return in_range(cost, 0, NAV_COST_MULTIPLIER_LIMIT);
}

static bool collider_is_valid(const nav_collider *collider)
{
    nav_box box = collider->box;
    return box_is_valid(box) && collider->slope_axis <= NAV_SLOPE_Z &&
           cost_is_valid(collider->cost) &&
           fabs(collider->slope_rise) <= box.max.y - box.min.y + CONTACT;
}

static nav_error check_def(const nav_surfaces_def *def)
{
    if (def->size != sizeof *def)
        return NAV_ERROR_ARGUMENT;
    if ((uint64_t)def->collider_count + def->triangle_count > NAV_SHAPE_LIMIT ||
        def->volume_count > NAV_VOLUME_LIMIT)
        return NAV_ERROR_LIMIT;
    bool valid = profile_is_valid(&def->profile) && (def->colliders || !def->collider_count) &&
                 (def->triangles || !def->triangle_count) && (def->volumes || !def->volume_count);
    for (uint32_t i = 0; valid && i < def->collider_count; i++)
        valid = collider_is_valid(&def->colliders[i]);
    for (uint32_t i = 0; valid && i < 3 * def->triangle_count; i++)
        valid = vec_in_world(def->triangles[i / 3].corners[i % 3]) &&
                cost_is_valid(def->triangles[i / 3].cost);
    for (uint32_t i = 0; valid && i < def->volume_count; i++)
        valid = box_is_valid(def->volumes[i]);
    return valid ? NAV_OK : NAV_ERROR_ARGUMENT;
}

/* By its series, since the C library's differs from one machine to the next. Up to 90 degrees. */
static double cosine(double degrees)
{
    double angle = degrees * RADIANS_PER_DEGREE;
    double sum = 1;
    for (int power = 24; power > 0; power -= 2)
        sum = 1 - sum * angle * angle / (power * (power - 1));
    return sum;
}

static uint64_t hash_add_box(uint64_t hash, nav_box box)
{
    return hash_add_point(hash_add_point(hash, box.min), box.max);
}

static uint64_t fingerprint_of(const nav_surfaces_def *def)
{
    const nav_profile *profile = &def->profile;
    const double settings[] = {profile->spacing,     profile->radius,     profile->height,
                               profile->step_height, profile->max_slope,  profile->collision_mask,
                               def->collider_count,  def->triangle_count, def->volume_count,
                               profile->shape};
    uint64_t hash = BAKE_METHOD;
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        hash = hash_add_double(hash, settings[i]);
    for (uint32_t i = 0; i < def->collider_count; i++) {
        const nav_collider *collider = &def->colliders[i];
        hash = hash_add_double(hash_add_box(hash, collider->box), collider->slope_rise);
        hash = hash_add(hash_add(hash, collider->slope_axis), collider->layer);
        hash = hash_add_double(hash_add(hash, collider->trigger), collider->cost);
    }
    for (uint32_t i = 0; i < def->triangle_count; i++) {
        const nav_triangle *triangle = &def->triangles[i];
        for (int corner = 0; corner < 3; corner++)
            hash = hash_add_point(hash, triangle->corners[corner]);
        hash = hash_add(hash_add(hash, triangle->layer), triangle->obstacle);
        hash = hash_add_double(hash, triangle->cost);
    }
    for (uint32_t i = 0; i < def->volume_count; i++)
        hash = hash_add_box(hash, def->volumes[i]);
    return hash;
}

convex_shape surfaces_shape(const surface_set *surfaces, const nav_hit *hit)
{
    const nav_surfaces_def *def = &surfaces->def;
    NAV_ASSERT(!hit_is_surface(hit) ||
               hit->tag <
                   (hit->kind == NAV_HIT_COLLIDER ? def->collider_count : def->triangle_count));
    convex_shape shape = {hit->box, vec(0, 1, 0), .grade = FACE_FORBIDDEN};
    if (hit->kind == NAV_HIT_COLLIDER)
        shape = shape_of_collider(&def->colliders[hit->tag], surfaces->least_upright);
    else if (hit->kind == NAV_HIT_TRIANGLE)
        shape = shape_of_triangle(&def->triangles[hit->tag], surfaces->least_upright);
    shape.index = hit->tag;
    return shape;
}

void bake_release(shared_bake *bake)
{
    NAV_ASSERT(!bake || bake->references > 0);
    if (bake && --bake->references == 0)
        pool_destroy(bake);
}

shared_bake *surfaces_find_bake(const surface_set *surfaces, double radius, double height)
{
    shared_bake *bake = surfaces->bakes;
    while (bake && (bake->radius != radius || bake->height != height))
        bake = bake->next;
    return bake;
}

void surfaces_keep_bake(surface_set *surfaces, shared_bake *bake)
{
    shared_bake *old = surfaces_find_bake(surfaces, bake->radius, bake->height);
    shared_bake **link = &surfaces->bakes;
    while (*link != old)
        link = &(*link)->next;
    bake->next = old ? old->next : NULL;
    *link = bake;
    bake_release(old);
}

void surfaces_drop_bakes(surface_set *surfaces)
{
    while (surfaces->bakes) {
        shared_bake *bake = surfaces->bakes;
        surfaces->bakes = bake->next;
        bake_release(bake);
    }
}

double surfaces_cost(const surface_set *surfaces, const convex_shape *shape)
{
    double cost = shape->form == SHAPE_TRIANGLE ? surfaces->def.triangles[shape->index].cost
                                                : surfaces->def.colliders[shape->index].cost;
    return cost > 0 ? cost : 1;
}

static bool index_shapes(surface_set *surfaces)
{
    const nav_surfaces_def *def = &surfaces->def;
    shape_tree *tree = &surfaces->tree;
    if (!ARRAY_RESERVE(surfaces->pool, &tree->shapes, def->collider_count + def->triangle_count))
        return false;
    for (uint32_t i = 0; i < def->collider_count; i++) {
        if (!def->colliders[i].trigger)
            tree->shapes.items[tree->shapes.count++] =
                surfaces_shape(surfaces, &(nav_hit){NAV_HIT_COLLIDER, .tag = i});
    }
    for (uint32_t i = 0; i < def->triangle_count; i++) {
        convex_shape shape = surfaces_shape(surfaces, &(nav_hit){NAV_HIT_TRIANGLE, .tag = i});
        if (vec_length(shape.normal) > 0)
            tree->shapes.items[tree->shapes.count++] = shape;
    }
    surfaces->costs = (interval){1, 1};
    for (uint32_t i = 0; i < tree->shapes.count; i++) {
        double cost = surfaces_cost(surfaces, &tree->shapes.items[i]);
        surfaces->costs =
            (interval){lesser(surfaces->costs.min, cost), greater(surfaces->costs.max, cost)};
    }
    return tree_build(tree, surfaces->pool);
}

/* The last name that was copied. The shapes of one object come together, and share a copy. */
typedef struct {
    const char *original, *copy;
} copied_name;

static bool copy_name(const nav_allocator *pool, const char **name, copied_name *last)
{
    if (!*name)
        return true;
    if (*name != last->original)
        *last = (copied_name){*name, memory_copy(pool, *name, strlen(*name) + 1)};
    *name = last->copy;
    return *name != NULL;
}

/* Replaces all that `surfaces->def` borrows with copies, and builds the tree. */
static bool copy_geometry(surface_set *surfaces)
{
    nav_surfaces_def *def = &surfaces->def;
    const nav_allocator *pool = surfaces->pool;
    nav_collider *colliders =
        memory_copy(pool, def->colliders, def->collider_count * sizeof *colliders);
    nav_triangle *triangles =
        memory_copy(pool, def->triangles, def->triangle_count * sizeof *triangles);
    def->colliders = colliders;
    def->triangles = triangles;
    def->volumes = memory_copy(pool, def->volumes, def->volume_count * sizeof *def->volumes);
    bool room = colliders && triangles && def->volumes;
    copied_name last = {0};
    for (uint32_t i = 0; room && i < def->collider_count; i++)
        room = copy_name(pool, &colliders[i].name, &last);
    for (uint32_t i = 0; room && i < def->triangle_count; i++)
        room = copy_name(pool, &triangles[i].name, &last);
    return room && index_shapes(surfaces);
}

/* If it fails, the world is as it was. */
static nav_error take_surfaces(nav_world *world, const nav_surfaces_def *def)
{
    nav_error error = check_def(def);
    if (error != NAV_OK)
        return error;
    double upright = cosine(def->profile.max_slope);
    surface_set made = {pool_create(&world->pool, sizeof *made.pool), *def,
                        .least_upright = upright,
                        .steepest_gradient = sqrt(1 - upright * upright) / upright,
                        .fingerprint = fingerprint_of(def)};
    made.def.allocator = world->allocator;
    if (!made.pool || !copy_geometry(&made)) {
        pool_destroy(made.pool);
        return NAV_ERROR_MEMORY;
    }
    pool_destroy(world->surfaces.pool);
    surfaces_drop_bakes(&world->surfaces);
    world->surfaces = made;
    world->bounds = made.tree.bounds;
    return NAV_OK;
}

nav_world *nav_world_create_surfaces(const nav_surfaces_def *def)
{
    nav_world *world =
        def->size == sizeof *def ? world_allocate(&def->allocator, NAV_WORLD_SURFACES) : NULL;
    if (world && take_surfaces(world, def) != NAV_OK) {
        nav_world_destroy(world);
        return NULL;
    }
    return world;
}

nav_error nav_world_set_surfaces(nav_world *world, const nav_surfaces_def *def)
{
    if (world->kind != NAV_WORLD_SURFACES)
        return NAV_ERROR_ARGUMENT;
    nav_box before = world->bounds;
    nav_error error = take_surfaces(world, def);
    if (error == NAV_OK)
        world_note_edit(world, cells_spanned(box_union(before, world->bounds)));
    return error;
}

const nav_surfaces_def *nav_world_surfaces(const nav_world *world)
{
    return world->kind == NAV_WORLD_SURFACES ? &world->surfaces.def : NULL;
}

const nav_bake *nav_world_baked(const nav_world *world)
{
    const shared_bake *bake = profile_bake(world);
    return bake ? &bake->report : NULL;
}

uint64_t nav_world_fingerprint(const nav_world *world)
{
    return world->surfaces.fingerprint;
}

bool surfaces_enclose(const surface_set *surfaces, nav_vec3 point)
{
    for (uint32_t i = 0; i < surfaces->def.volume_count; i++) {
        if (box_holds(box_grow(surfaces->def.volumes[i], VOLUME_SLACK, VOLUME_SLACK), point))
            return true;
    }
    return surfaces->def.volume_count == 0;
}
