// Recast bakes a mesh for the body, and Detour finds the routes on it.
#include "fuzz/adapters/detour/navigator.hpp"
#include "fuzz/adapters/detour/settings.hpp"

#include <cmath>
#include <memory>

static std::unique_ptr<navigator> baked;

static point point_of(wayproof_point at)
{
    return {float(at.x), float(at.y), float(at.z)};
}

// Bits 0, 1 and 2 choose the high side of x, y and z.
static point corner_of(const wayproof_collider &shape, unsigned bits)
{
    const wayproof_box &box = shape.box;
    bool is_far = bits & (shape.slopes_along_z ? 4 : 1);
    double top = box.max.y - (is_far == (shape.slope_rise > 0) ? 0 : std::fabs(shape.slope_rise));
    return point_of({bits & 1 ? box.max.x : box.min.x, bits & 2 ? top : box.min.y,
                     bits & 4 ? box.max.z : box.min.z});
}

static soup triangulate(const wayproof_surfaces &surfaces, double max_slope)
{
    static const unsigned faces[6][4] = {{2, 3, 7, 6}, {0, 1, 5, 4}, {0, 1, 3, 2},
                                         {4, 5, 7, 6}, {0, 4, 6, 2}, {1, 5, 7, 3}};
    soup level;
    for (size_t i = 0; i < surfaces.collider_count; i++) {
        for (const auto &face : faces) {
            auto at = [&](int corner) { return corner_of(surfaces.colliders[i], face[corner]); };
            double steepest = face == faces[0] ? max_slope : 0;
            add_triangle(level, {at(0), at(1), at(2)}, steepest);
            add_triangle(level, {at(0), at(2), at(3)}, steepest);
        }
    }
    for (size_t i = 0; i < surfaces.triangle_count; i++) {
        const wayproof_point *corners = surfaces.triangles[i].corners;
        add_triangle(level, {point_of(corners[0]), point_of(corners[1]), point_of(corners[2])},
                     surfaces.triangles[i].walkable ? max_slope : 0);
    }
    return level;
}

static void prepare(const wayproof_world *world)
{
    rcConfig config = config_for(*world);
    rcVcopy(config.bmin, point_of(world->bounds.min).data());
    rcVcopy(config.bmax, point_of(world->bounds.max).data());
    baked.reset();
    baked = std::make_unique<navigator>(
        config, triangulate(*world->surfaces, config.walkableSlopeAngle), chosen_partition(),
        float(world->body->radius), float(world->body->height));
}

static void route(const wayproof_world *, const wayproof_trip *trip, wayproof_answer *answer)
{
    if (baked->is_too_fine)
        answer->error = "the level has too many cells for one tile; raise cellSize or cellHeight";
    // Detour cannot say what is in sight, so then only the target itself will do.
    const float near_enough = trip->require_los ? 0 : float(trip->distance);
    const way found = baked->route(point_of(trip->from), point_of(trip->targets[0]), near_enough);
    for (const point &at : found.corners)
        answer->add(answer, {at[0], at[1], at[2]}, 0);
    answer->target = found.arrives ? 0 : -1;
}

const wayproof_plugin *wayproof_plugin_entry()
{
    static const wayproof_plugin plugin = {WAYPROOF_PLUGIN_VERSION,
                                           "detour",
                                           WAYPROOF_SURFACES,
                                           prepare,
                                           nullptr,
                                           route,
                                           nullptr,
                                           nullptr};
    return &plugin;
}

void wayproof_plugin_hello(wayproof_hello *hello)
{
    static std::string fault;
    for (size_t i = 0; i < hello->option_count && fault.empty(); i++)
        fault = take_option(hello->options[i]);
    hello->error = fault.empty() ? nullptr : fault.c_str();
    hello->shape = WAYPROOF_CAPSULE;
    hello->bodies = R"({"radius": "any", "height": "any"})";
}
