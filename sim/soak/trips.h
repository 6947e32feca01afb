/* Seeded trips between places that a planner calls connected. */
#ifndef SIM_SOAK_TRIPS_H
#define SIM_SOAK_TRIPS_H

#include "sim/oracle/overlay.h"
#include "sim/run/simulator.h"

typedef struct {
    nav_vec3 from, to;
} trip;

/* Who travels, and where. All of it is borrowed. */
typedef struct {
    simulator *sim;
    nav_graph *graph;
    nav_body_def body;
    nav_algorithm algorithm;
    scenario_obstacles standing; /* trips go round them */
    bool starts_upright;         /* for a pathfinder that may not know how to stoop */
    bool no_actions;             /* for one that may not know how to open a door */
    bool keeps_to_centres;       /* for one that thinks in cells: a trip's ends are at theirs */
    scenario_points starts;      /* if there are any, trips start at these alone */
} traveller;

/* They are in the world only while a trip is planned, since each run places its own. */
overlay traveller_place_obstacles(const traveller *who);

/* With the obstacles placed. A `max_work` of 0 is no limit. */
nav_search_result traveller_search(const traveller *who, nav_search_def def, uint64_t max_work);

bool traveller_may_start_at(const traveller *who, nav_vec3 place);

/* Trip `number` of the series that `seed` gives, whichever others were chosen before it. Starts
 * are spread evenly over the places to stand, and lengths from a few steps to across the world.
 * False if it finds nowhere to go. */
bool trip_choose(const traveller *who, uint64_t seed, uint64_t number, trip *chosen);

/* Whether its planner has a route for the trip. */
bool trip_has_route(const traveller *who, trip planned);

/* The places on that route which could be a trip's ends. The caller frees `items`. */
scenario_points trip_way(const traveller *who, trip planned);

/* Ten seconds, and three times the time that the planner reckons if it has a route. */
double trip_time_allowed(const traveller *who, trip planned);

#endif
