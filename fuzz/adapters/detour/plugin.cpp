// Recast bakes a mesh for the body, and Detour finds the routes on it.
#include "fuzz/adapters/detour/settings.hpp"

#include <recastnavigation/DetourNavMeshQuery.h>

#include <algorithm>
#include <cmath>
#include <memory>

enum { SEARCH_NODES = 65535, PATH_LIMIT = 2048, SIDE_LIMIT = 65534, COLUMN_LIMIT = 1 << 25 };

struct navigator {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    point snap; // how far an end may be from the mesh
};

static std::unique_ptr<navigator> baked; // null if there is no ground
static bool is_too_fine;

static point point_of(wayproof_point at)
{
    return {float(at.x), float(at.y), float(at.z)};
}

// Either side of a triangle can be ground.
static void add_triangle(soup &level, const std::array<point, 3> &corners, double steepest)
{
    point a, b, normal;
    rcVsub(a.data(), corners[1].data(), corners[0].data());
    rcVsub(b.data(), corners[2].data(), corners[0].data());
    rcVcross(normal.data(), a.data(), b.data());
    double slope = std::atan2(std::hypot(normal[0], normal[2]), std::fabs(normal[1])) * 180 / M_PI;
    level.corners.insert(level.corners.end(), corners.begin(), corners.end());
    level.areas.push_back(slope < steepest ? RC_WALKABLE_AREA : RC_NULL_AREA);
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

// False if the level has more cells than Recast can number, or than memory would hold.
static bool set_bounds(rcConfig &config, const wayproof_world &world)
{
    rcVcopy(config.bmin, point_of(world.bounds.min).data());
    rcVcopy(config.bmax, point_of(world.bounds.max).data());
    config.bmax[1] += float(world.body->height);
    // Recast writes out of bounds if a side rounds to no cells.
    config.bmax[0] += config.cs;
    config.bmax[2] += config.cs;
    const float columns = (config.bmax[0] - config.bmin[0]) / config.cs;
    const float rows = (config.bmax[2] - config.bmin[2]) / config.cs;
    if (std::max(columns, rows) > float{SIDE_LIMIT} || columns * rows > float{COLUMN_LIMIT} ||
        (config.bmax[1] - config.bmin[1]) / config.ch > float{RC_SPAN_MAX_HEIGHT})
        return false;
    rcCalcGridSize(config.bmin, config.bmax, config.cs, &config.width, &config.height);
    return true;
}

static void prepare(const wayproof_world *world)
{
    rcConfig config = config_for(*world);
    baked.reset();
    is_too_fine = !set_bounds(config, *world);
    if (is_too_fine)
        return;
    rcCompactHeightfield *open =
        open_spans(config, triangulate(*world->surfaces, config.walkableSlopeAngle));
    const tile_data tile = open ? bake_tile(config, *open, chosen_partition()) : tile_data{};
    rcFreeCompactHeightfield(open);
    baked = std::make_unique<navigator>();
    // A body can stand nearer to a wall than the mesh comes.
    const auto radius = float(world->body->radius);
    const float margin = std::max(float(config.walkableRadius) * config.cs - radius, 0.0F);
    const float aside = margin + std::max(config.cs, radius / 2);
    baked->snap = {aside, std::max(4 * config.ch, radius), aside};
    if (!tile.bytes || dtStatusFailed(baked->mesh.init(tile.bytes, tile.size, DT_TILE_FREE_DATA)) ||
        dtStatusFailed(baked->query.init(&baked->mesh, SEARCH_NODES)))
        baked.reset();
}

// findNearestPoly searches by bounding boxes, and so may give a point that is far off.
static dtPolyRef locate(wayproof_point place, point &on_mesh)
{
    const dtQueryFilter any;
    const point at = point_of(place), &snap = baked->snap;
    dtPolyRef found = 0;
    baked->query.findNearestPoly(at.data(), snap.data(), &any, &found, on_mesh.data());
    for (size_t axis = 0; found && axis < at.size(); axis++)
        found = std::fabs(on_mesh[axis] - at[axis]) <= snap[axis] ? found : 0;
    return found;
}

static void route(const wayproof_world *, const wayproof_trip *trip, wayproof_answer *answer)
{
    if (is_too_fine)
        answer->error = "the level has too many cells for one tile; raise cellSize or cellHeight";
    point start, end;
    const dtPolyRef first = baked ? locate(trip->from, start) : 0;
    const dtPolyRef last = first ? locate(trip->targets[0], end) : 0;
    if (!last)
        return;
    const dtQueryFilter any;
    std::vector<dtPolyRef> corridor(PATH_LIMIT);
    std::vector<point> corners(PATH_LIMIT);
    int length = 0, count = 0;
    baked->query.findPath(first, last, start.data(), end.data(), &any, corridor.data(), &length,
                          PATH_LIMIT);
    if (length == 0)
        return;
    baked->query.findStraightPath(start.data(), end.data(), corridor.data(), length,
                                  corners[0].data(), nullptr, nullptr, &count, PATH_LIMIT);
    std::for_each_n(corners.begin(), count, [&](point at) {
        answer->add(answer, {at[0], at[1], at[2]}, 0);
    });
    // Detour reports success for a path that only gets as near as it can.
    answer->target = corridor[size_t(length) - 1] == last ? 0 : -1;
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
