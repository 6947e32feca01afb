// Recast bakes a mesh for the body, and Detour finds the routes on it.
#include "fuzz/adapters/detour/level.hpp"
#include "fuzz/adapters/detour/settings.hpp"

static std::unique_ptr<navigator> baked;

static void prepare(const wayproof_world *world)
{
    baked.reset();
    baked = bake_level(*world);
}

static void route(const wayproof_world *, const wayproof_trip *trip, wayproof_answer *answer)
{
    if (baked->is_too_fine)
        answer->error = TOO_FINE;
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
