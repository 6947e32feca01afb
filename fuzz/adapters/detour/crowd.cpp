#include "fuzz/adapters/detour/crowd.hpp"

std::unique_ptr<dtCrowd> make_crowd(navigator &level, int capacity, float largest_radius)
{
    auto crowd = std::make_unique<dtCrowd>();
    if (!level.polygons() || !crowd->init(capacity, largest_radius, level.polygons()))
        return nullptr;
    // The finest of the demo's four samplings, which is the one that it starts with.
    dtObstacleAvoidanceParams sampling = *crowd->getObstacleAvoidanceParams(0);
    sampling.velBias = 0.5F;
    sampling.adaptiveDivs = 7;
    sampling.adaptiveRings = 3;
    sampling.adaptiveDepth = 3;
    crowd->setObstacleAvoidanceParams(0, &sampling);
    return crowd;
}

dtCrowdAgentParams agent_params(float radius, float height, float speed, crowd_settings settings)
{
    const double scale = double{speed} / 3.5;
    dtCrowdAgentParams params = {};
    params.radius = radius;
    params.height = height;
    params.maxSpeed = speed;
    params.maxAcceleration = float(settings.acceleration * scale);
    params.separationWeight = float(settings.separation * scale);
    params.collisionQueryRange = 12 * radius;
    params.pathOptimizationRange = 30 * radius;
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                         DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    if (settings.separation > 0)
        params.updateFlags |= DT_CROWD_SEPARATION;
    return params;
}

void send_agent(dtCrowd &crowd, int slot, point end)
{
    dtPolyRef polygon = 0;
    point on_mesh{};
    crowd.getNavMeshQuery()->findNearestPoly(end.data(), crowd.getQueryHalfExtents(),
                                             crowd.getFilter(0), &polygon, on_mesh.data());
    crowd.requestMoveTarget(slot, polygon, on_mesh.data());
}
