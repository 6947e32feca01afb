#include "fuzz/adapters/detour/navigator.hpp"

#include <algorithm>
#include <cmath>

enum { SEARCH_NODES = 65535, PATH_LIMIT = 2048, SIDE_LIMIT = 65534, COLUMN_LIMIT = 1 << 25 };

void add_triangle(soup &level, const std::array<point, 3> &corners, double steepest)
{
    point a, b, normal;
    rcVsub(a.data(), corners[1].data(), corners[0].data());
    rcVsub(b.data(), corners[2].data(), corners[0].data());
    rcVcross(normal.data(), a.data(), b.data());
    double slope = std::atan2(std::hypot(normal[0], normal[2]), std::fabs(normal[1])) * 180 / M_PI;
    level.corners.insert(level.corners.end(), corners.begin(), corners.end());
    level.areas.push_back(slope < steepest ? RC_WALKABLE_AREA : RC_NULL_AREA);
}

static bool set_size(rcConfig &config, float height)
{
    config.bmax[1] += height;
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

navigator::navigator(rcConfig config, const soup &level, partition regions, float radius,
                     float height)
    : is_too_fine(!set_size(config, height))
{
    if (is_too_fine)
        return;
    rcCompactHeightfield *open = open_spans(config, level);
    const tile_data tile = open ? bake_tile(config, *open, regions) : tile_data{};
    rcFreeCompactHeightfield(open);
    // A body can stand nearer to a wall than the mesh comes.
    const float margin = std::max(float(config.walkableRadius) * config.cs - radius, 0.0F);
    const float aside = margin + std::max(config.cs, radius / 2);
    snap = {aside, std::max(4 * config.ch, radius), aside};
    has_ground = tile.bytes &&
                 dtStatusSucceed(mesh.init(tile.bytes, tile.size, DT_TILE_FREE_DATA)) &&
                 dtStatusSucceed(query.init(&mesh, SEARCH_NODES));
}

// findNearestPoly searches by bounding boxes, and so may give a point that is far off.
dtPolyRef navigator::locate(point at, float further, point &on_mesh) const
{
    const dtQueryFilter any;
    const point reach = {std::max(snap[0], further), std::max(snap[1], further),
                         std::max(snap[2], further)};
    dtPolyRef found = 0;
    query.findNearestPoly(at.data(), reach.data(), &any, &found, on_mesh.data());
    bool is_close = true;
    for (size_t axis = 0; axis < at.size(); axis++)
        is_close &= std::fabs(on_mesh[axis] - at[axis]) <= snap[axis];
    return is_close || rcVdist(on_mesh.data(), at.data()) <= further ? found : 0;
}

way navigator::route(point from, point to, float near_enough) const
{
    point start{}, end{};
    const dtPolyRef first = has_ground ? locate(from, 0, start) : 0;
    const dtPolyRef last = first ? locate(to, near_enough, end) : 0;
    if (!last)
        return {};
    const dtQueryFilter any;
    std::vector<dtPolyRef> corridor(PATH_LIMIT);
    int length = 0, count = 0;
    query.findPath(first, last, start.data(), end.data(), &any, corridor.data(), &length,
                   PATH_LIMIT);
    if (length == 0)
        return {};
    // Detour reports success for a path that only gets as near as it can.
    const dtPolyRef reached = corridor[size_t(length) - 1];
    if (reached != last)
        query.closestPointOnPoly(reached, to.data(), end.data(), nullptr);
    way found = {std::vector<point>(PATH_LIMIT),
                 reached == last || rcVdist(end.data(), to.data()) <= near_enough};
    query.findStraightPath(start.data(), end.data(), corridor.data(), length,
                           found.corners[0].data(), nullptr, nullptr, &count, PATH_LIMIT);
    found.corners.resize(size_t(count));
    return found;
}
