/* The pathfinder of tests/fuzz/flawed.c, and scraps of scenarios for it. */
#ifndef TESTS_SUPPORT_FLAWED_H
#define TESTS_SUPPORT_FLAWED_H

#include <stdio.h>
#include <stdlib.h>

/* Its name as a model. Two can be in use at once. */
static inline const char *flawed(const char *flaws)
{
    static char names[2][512];
    static size_t turn;
    const char *folder = getenv("WAYPROOF_BUILD");
    folder = folder ? folder : "build";
    char *name = names[turn++ % 2];
    snprintf(name, sizeof names[0], "exec:FLAWS=%s exec %s/wayproof-plugin %s/tests/fuzz/flawed.so",
             flaws, folder, folder);
    return name;
}

/* In the quotes of scratch_json. */
#define BLOCK(x, y, z, name) "{'at': [" #x "," #y "," #z "], 'block': '" name "'}"
#define LANE BLOCK(0, 0, 0, "stone") "," BLOCK(1, 0, 0, "stone")
#define EASTWARD(height) "'from': [0.5,1,0.5], 'to': [1.5," #height ",0.5]"

#endif
