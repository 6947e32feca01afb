// DetourCrowd steers, as in a game whose physics moves the bodies. On each tick the crowd is given
// every body's true place, and its velocity if something held it back, and is updated once. Each
// agent's controls then ask for the step that the crowd took for it. A goal takes effect on the
// next tick.
#include "fuzz/adapters/detour/level.hpp"
#include "fuzz/adapters/detour/settings.hpp"

#include <recastnavigation/DetourCommon.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace
{

const float SLIGHT = 0.1F; // of a step

struct member {
    int slot = -1;                              // in the crowd
    bool is_listed = false, is_steered = false; // on this tick
    point step{};                               // that its controls last asked for

    bool has_plan = false;
    int32_t target = -1;
    point aim{};          // where that target was
    point end{};          // of its route
    bool arrives = false; // or only goes as near as it can
};

// These are of the run in hand.
std::shared_ptr<navigator> mesh;
uint64_t revision;
std::unique_ptr<dtCrowd> crowd; // null if there is no ground
std::map<uint32_t, member> members;

float crowd_radius(const wayproof_agent &agent)
{
    return float(std::max(agent.radius, agent.radius_z));
}

// To one another, bodies are boxes whatever their shape, and the crowd's are circles. The circle
// round the box would keep agents out of gaps in which they fit. With the one inside it, corners
// catch where the crowd sees room. So that one grows while boxes touch, until the circles do too.
float radius_in_contact(const wayproof_agent &agent, const wayproof_crowd &told, double tick_rate)
{
    double growth = 1;
    for (const wayproof_agent *other = told.agents; other < told.agents + told.agent_count;
         other++) {
        const double x = std::fabs(other->at.x - agent.at.x),
                     z = std::fabs(other->at.z - agent.at.z);
        const double gap =
            std::max(x - agent.radius - other->radius, z - agent.radius_z - other->radius_z);
        const double rise = other->at.y - agent.at.y;
        if (agent.is_solid && other->is_solid && rise < agent.height && -rise < other->height &&
            other != &agent &&
            gap < double{SLIGHT} * std::max(agent.speed, other->speed) / tick_rate)
            growth = std::max(growth, std::sqrt(x * x + z * z) / std::max(x, z));
    }
    return crowd_radius(agent) * float(growth);
}

// It keeps the last, since one level serves many runs.
std::shared_ptr<navigator> mesh_for(wayproof_world world, const wayproof_body &body)
{
    static std::shared_ptr<navigator> last;
    static std::tuple<uint64_t, double, double, double> last_key;
    const auto key = std::make_tuple(world.revision, body.radius, body.radius_z, body.height);
    world.body = &body;
    if (key != last_key)
        last = bake_level(world);
    last_key = key;
    return last;
}

// A crowd has one mesh, so that is for the largest body that it steers.
void begin(const wayproof_world &world, const wayproof_crowd &told)
{
    wayproof_body largest = {};
    float widest = 0;
    for (size_t i = 0; i < told.agent_count; i++) {
        const wayproof_agent &agent = told.agents[i];
        widest = std::max(widest, crowd_radius(agent));
        if (agent.is_yours) {
            largest.radius = std::max(largest.radius, agent.radius);
            largest.radius_z = std::max(largest.radius_z, agent.radius_z);
            largest.height = std::max(largest.height, agent.height);
        }
    }
    crowd.reset();
    members.clear();
    mesh = mesh_for(world, largest);
    revision = world.revision;
    crowd = make_crowd(*mesh, int(told.agent_count), widest);
}

void add(member &who, const wayproof_agent &agent)
{
    dtCrowdAgentParams params = agent_params(crowd_radius(agent), float(agent.height),
                                             float(agent.speed), chosen_crowd_settings());
    if (!agent.is_solid) // two are neighbours only if they are within their mean height
        params.height = -INFINITY;
    who.slot = crowd->addAgent(point_of(agent.at).data(), &params);
    who.has_plan = false;
}

// False if the body is not where a walk along the mesh leads, as after a fall or a teleport.
bool follow_body(dtCrowdAgent &inside, const wayproof_agent &agent)
{
    const point at = point_of(agent.at);
    // It changes no more than the query's scratch nodes.
    auto *query = const_cast<dtNavMeshQuery *>(crowd->getNavMeshQuery());
    return inside.state == DT_CROWDAGENT_STATE_WALKING &&
           inside.corridor.movePosition(at.data(), query, crowd->getFilter(0)) &&
           dtVdist2D(inside.corridor.getPos(), at.data()) <= inside.params.radius &&
           std::fabs(inside.corridor.getPos()[1] - at[1]) <= float(agent.height + agent.radius);
}

void feed_back(member &who, const wayproof_agent &agent, double tick_rate)
{
    if (who.slot >= 0 && !follow_body(*crowd->getEditableAgent(who.slot), agent)) {
        crowd->removeAgent(who.slot);
        who.slot = -1;
    }
    if (who.slot < 0)
        add(who, agent);
    dtCrowdAgent &inside = *crowd->getEditableAgent(who.slot);
    dtVcopy(inside.npos, point_of(agent.at).data());
    const point moved = {float(agent.velocity.x), 0, float(agent.velocity.z)};
    if (who.is_steered) {
        // A step includes the crowd's pushes onto the mesh and out of others, which are no part of
        // its velocity. So that is replaced only when the physics has not taken the step.
        if (dtVdist(who.step.data(), moved.data()) > SLIGHT * dtVlen(who.step.data()))
            dtVscale(inside.vel, moved.data(), float(tick_rate));
    } else { // it has no goal, or is not ours, and is taken to go on as it does
        crowd->resetMoveTarget(who.slot);
        dtVscale(inside.vel, moved.data(), float(tick_rate));
        dtVcopy(inside.dvel, inside.vel);
        who.has_plan = false;
    }
    who.is_steered = false;
    who.is_listed = true;
}

void update(const wayproof_world *world, const wayproof_crowd *told)
{
    if (told->tick == 0 || revision != world->revision)
        begin(*world, *told);
    if (!crowd)
        return;
    for (size_t i = 0; i < told->agent_count; i++) {
        const wayproof_agent &agent = told->agents[i];
        member &who = members[agent.agent];
        feed_back(who, agent, world->body->tick_rate);
        crowd->getEditableAgent(who.slot)->params.radius =
            radius_in_contact(agent, *told, world->body->tick_rate);
    }
    for (auto &[number, who] : members) {
        if (!who.is_listed && who.slot >= 0) {
            crowd->removeAgent(who.slot);
            who.slot = -1;
        }
        who.is_listed = false;
    }
    crowd->update(float(1 / world->body->tick_rate), nullptr);
}

float length_of(const way &route)
{
    float length = 0;
    for (size_t i = 1; i < route.corners.size(); i++)
        length += dtVdist(route.corners[i - 1].data(), route.corners[i].data());
    return length;
}

// The crowd never leaves the mesh, so a route arrives only if it ends within the distance.
way route_to(const navigator &level, const wayproof_trip &trip, size_t index)
{
    const point target = point_of(trip.targets[index]);
    // Detour cannot say what is in sight, so then only the target itself will do.
    way found =
        level.route(point_of(trip.from), target, trip.require_los ? 0 : float(trip.distance));
    if (found.arrives && !found.corners.empty()) {
        const float *end = found.corners.back().data();
        found.arrives = dtVdist2D(end, target.data()) < 1e-3F || // heights on the mesh are rough
                        dtVdist(end, target.data()) < float(trip.distance);
    }
    return found;
}

void add_corners(const way &route, wayproof_answer &answer)
{
    for (const point &at : route.corners)
        answer.add(&answer, {at[0], at[1], at[2]}, 0);
}

// It tells the checks which trips the crowd promises.
void route(const wayproof_world *world, const wayproof_trip *trip, wayproof_answer *answer)
{
    const std::shared_ptr<navigator> level = mesh_for(*world, *world->body);
    if (level->is_too_fine)
        answer->error = TOO_FINE;
    const way found = route_to(*level, *trip, 0);
    add_corners(found, *answer);
    answer->target = found.arrives ? 0 : -1;
}

// The crowd finds its own way, and would set off for a goal that it cannot reach. So a game asks
// for a route first, which also chooses among targets. False if there is nowhere to go.
bool plan(member &who, wayproof_trip trip, bool is_under_way, wayproof_answer &answer)
{
    const dtCrowdAgent &inside = *crowd->getAgent(who.slot);
    if (is_under_way && inside.state == DT_CROWDAGENT_STATE_WALKING) // the body may be off the mesh
        trip.from = {inside.npos[0], inside.npos[1], inside.npos[2]};
    way best;
    for (size_t i = 0; i < trip.target_count; i++) {
        const way found = route_to(*mesh, trip, i);
        if (i == 0 || (found.arrives && (!best.arrives || length_of(found) < length_of(best)))) {
            best = found;
            who.target = int32_t(i);
        }
    }
    if (best.corners.empty() || !(best.arrives || trip.partial))
        return false;
    who.has_plan = true;
    who.aim = point_of(trip.targets[who.target]);
    who.end = best.corners.back();
    who.arrives = best.arrives;
    send_agent(*crowd, who.slot, who.end);
    add_corners(best, answer);
    return true;
}

// Asks for the step that the crowd took for it, or as much of that as its speed allows.
void press_keys(member &who, const wayproof_body &body, point from, wayproof_answer &answer)
{
    const float *to = crowd->getAgent(who.slot)->npos;
    const point step = {to[0] - from[0], 0, to[2] - from[2]};
    const float share = dtVlen(step.data()) / float(body.speed / body.tick_rate);
    dtVscale(who.step.data(), step.data(), 1 / std::max(share, 1.0F));
    answer.heading_x = step[0];
    answer.heading_z = step[2];
    answer.throttle = std::min(share, 1.0F);
    answer.forward = share > 0;
}

void controls(const wayproof_world *world, const wayproof_trip *trip, const wayproof_motion *motion,
              wayproof_answer *answer)
{
    if (!mesh)
        answer->error = "it has been told of no crowd";
    else if (mesh->is_too_fine)
        answer->error = TOO_FINE;
    answer->status = WAYPROOF_UNREACHABLE;
    if (!crowd)
        return;
    member &who = members.at(motion->agent);
    const float radius = crowd->getAgent(who.slot)->params.radius;
    who.has_plan = who.has_plan && motion->tick > 0 &&
                   dtVdist(who.aim.data(), point_of(trip->targets[who.target]).data()) <= radius;
    // One that falls plans when it has landed.
    if (!who.has_plan && motion->grounded && !plan(who, *trip, motion->tick > 0, *answer))
        return;
    if (who.has_plan && !who.arrives &&
        dtVdist2D(who.end.data(), point_of(trip->from).data()) < radius)
        return;
    who.is_steered = who.has_plan;
    answer->status = WAYPROOF_MOVING;
    answer->target = who.has_plan ? who.target : -1;
    press_keys(who, *world->body, point_of(trip->from), *answer);
}

} // namespace

const wayproof_plugin *wayproof_plugin_entry()
{
    static const wayproof_plugin plugin = {WAYPROOF_PLUGIN_VERSION,
                                           "detour-crowd",
                                           WAYPROOF_SURFACES,
                                           nullptr,
                                           nullptr,
                                           route,
                                           nullptr,
                                           controls};
    return &plugin;
}

void wayproof_plugin_hello(wayproof_hello *hello)
{
    static std::string fault;
    for (size_t i = 0; i < hello->option_count && fault.empty(); i++)
        fault = take_crowd_option(hello->options[i]);
    hello->error = fault.empty() ? nullptr : fault.c_str();
    hello->shape = WAYPROOF_CAPSULE;
    hello->bodies = R"({"radius": "any", "height": "any"})";
    hello->heeds = WAYPROOF_HEEDS_AGENTS;
    hello->crowd = update;
}
