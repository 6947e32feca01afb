#include "fuzz/adapters/detour/settings.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <sstream>

namespace
{

// The demo has most of these in lengths, and rcConfig in whole cells.
struct setting {
    const char *demo_name, *config_name;
    double least, most;
    bool counts_cells = false; // under its name in rcConfig

    const char *key = nullptr; // that gave it, if any did
    double value = 0;
    bool is_in_cells = false;

    double given_or(double usual) const
    {
        return key ? value : usual;
    }

    // `cells` converts a value in the demo's units.
    template <typename conversion> int in_cells(double usual, conversion cells) const
    {
        return int(is_in_cells ? value : std::min(cells(given_or(usual)), 1e9));
    }
};

setting cell_size = {"cellSize", "cs", 0.001, 100};
setting cell_height = {"cellHeight", "ch", 0.001, 100};
setting agent_height = {"agentHeight", "walkableHeight", 0.001, 1000, true};
setting agent_radius = {"agentRadius", "walkableRadius", 0, 100, true};
setting agent_climb = {"agentMaxClimb", "walkableClimb", 0, 1000, true};
setting agent_slope = {"agentMaxSlope", "walkableSlopeAngle", 0, 90};
setting least_region = {"regionMinSize", "minRegionArea", 0, 1e6, true};
setting merged_region = {"regionMergeSize", "mergeRegionArea", 0, 1e6, true};
setting edge_length = {"edgeMaxLen", "maxEdgeLen", 0, 1e4, true};
setting edge_error = {"edgeMaxError", "maxSimplificationError", 0, 100};
setting corners = {"vertsPerPoly", "maxVertsPerPoly", 3, DT_VERTS_PER_POLYGON};
setting sample_distance = {"detailSampleDist", "detailSampleDist", 0, 1000};
setting sample_error = {"detailSampleMaxError", "detailSampleMaxError", 0, 1000};
partition regions = partition::watershed;

setting acceleration = {"maxAcceleration", "maxAcceleration", 0.001, 1e6};
setting separation = {"separationWeight", "separationWeight", 0, 1000};

const std::array<setting *, 13> settings = {
    &cell_size,   &cell_height,     &agent_height,  &agent_radius, &agent_climb,
    &agent_slope, &least_region,    &merged_region, &edge_length,  &edge_error,
    &corners,     &sample_distance, &sample_error};

std::string plain(const char *word)
{
    std::string letters;
    for (; *word; word++)
        if (*word != '_' && *word != '-')
            letters += char(std::tolower(static_cast<unsigned char>(*word)));
    return letters;
}

std::string take_number(setting &into, const wayproof_option &option, bool is_in_cells)
{
    std::ostringstream fault;
    char *end = nullptr;
    const double value = std::strtod(option.value, &end);
    const bool is_whole = is_in_cells || &into == &corners;
    if (into.key)
        fault << into.key << " and " << option.key << " are one setting; give one of them";
    else if (end == option.value || *end || !(value >= into.least && value <= into.most) ||
             (is_whole && value != std::floor(value)))
        fault << option.key << " must be a " << (is_whole ? "whole " : "") << "number "
              << (is_in_cells ? "of cells " : "") << "from "
              << (is_whole ? std::ceil(into.least) : into.least) << " to " << into.most
              << ", not \"" << option.value << '"';
    into.key = option.key;
    into.value = value;
    into.is_in_cells = is_in_cells;
    return fault.str();
}

std::string take_partition(const wayproof_option &option)
{
    const std::array<const char *, 3> names = {"watershed", "monotone", "layers"};
    const auto *found = std::find(names.begin(), names.end(), plain(option.value));
    if (found == names.end())
        return std::string(option.key) + " must be watershed, monotone or layers, not \"" +
               option.value + '"';
    regions = partition(found - names.begin());
    return "";
}

// 0.6 is two cells of 0.3, however those were rounded.
const double ROUNDING = 1e-4;

} // namespace

std::string take_option(const wayproof_option &option)
{
    const std::string key = plain(option.key);
    if (key == "partitiontype" || key == "partition")
        return take_partition(option);
    for (setting *each : settings) {
        if (key == plain(each->demo_name))
            return take_number(*each, option, false);
        if (key == plain(each->config_name))
            return take_number(*each, option, each->counts_cells);
    }
    return "no option \"" + std::string(option.key) +
           "\"; it takes the settings of RecastDemo and rcConfig, such as cellSize, agentRadius "
           "and "
           "edgeMaxError";
}

std::string take_crowd_option(const wayproof_option &option)
{
    for (setting *each : {&acceleration, &separation})
        if (plain(option.key) == plain(each->demo_name))
            return take_number(*each, option, false);
    return take_option(option);
}

rcConfig config_for(const wayproof_world &world)
{
    // Recast's body is a cylinder, so a box is given the one round it.
    const wayproof_body &body = *world.body;
    const double radius = world.surfaces->shape == WAYPROOF_CAPSULE
                              ? body.radius
                              : std::hypot(body.radius, body.radius_z);
    // These are the cells that Recast's documentation advises.
    const double width = cell_size.given_or(radius / 2), height = cell_height.given_or(width / 2);
    auto squared = [](double side) { return side * side; };

    rcConfig config = demo_config(float(width), float(height));
    config.walkableSlopeAngle = float(agent_slope.given_or(world.surfaces->max_slope));
    config.walkableRadius = agent_radius.in_cells(
        radius, [&](double length) { return std::ceil(length / width - ROUNDING); });
    config.walkableHeight = agent_height.in_cells(
        body.height, [&](double length) { return std::ceil(length / height - ROUNDING); });
    config.walkableClimb = agent_climb.in_cells(world.surfaces->step_height, [&](double length) {
        return std::floor(length / height + ROUNDING);
    });
    config.minRegionArea = least_region.in_cells(std::sqrt(config.minRegionArea), squared);
    config.mergeRegionArea = merged_region.in_cells(std::sqrt(config.mergeRegionArea), squared);
    if (edge_length.key)
        config.maxEdgeLen = edge_length.in_cells(0, [&](double length) { return length / width; });
    config.maxSimplificationError = float(edge_error.given_or(config.maxSimplificationError));
    config.maxVertsPerPoly = int(corners.given_or(config.maxVertsPerPoly));
    if (sample_distance.key) // below 0.9 cells, the demo takes no samples
        config.detailSampleDist =
            float(sample_distance.value < 0.9 ? 0 : sample_distance.value * width);
    if (sample_error.key)
        config.detailSampleMaxError = float(sample_error.value * height);
    return config;
}

partition chosen_partition()
{
    return regions;
}

crowd_settings chosen_crowd_settings()
{
    const crowd_settings usual;
    return {acceleration.given_or(usual.acceleration), separation.given_or(usual.separation)};
}
