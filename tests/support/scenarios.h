/* Scenarios from JSON in C strings, in which ' stands for ". A fault here fails the test. */
#ifndef TESTS_SUPPORT_SCENARIOS_H
#define TESTS_SUPPORT_SCENARIOS_H

#include "sim/scenario/scenario.h"

/* Both give a scenario for the caller to free. The second reads it as "a.json" in the scratch
 * folder. */
scenario scenario_from_file(const char *path);
scenario scenario_from_json(const char *json);

#define assert_position(actual, ...)                                                               \
    do {                                                                                           \
        nav_vec3 seen = (actual);                                                                  \
        if (!(nav_distance(seen, (nav_vec3){__VA_ARGS__}) == 0))                                   \
            fail_msg("%s is %g, %g, %g, not %s", #actual, seen.x, seen.y, seen.z, #__VA_ARGS__);   \
    } while (0)

#endif
