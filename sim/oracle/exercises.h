/* The single trials that adapter.c puts an adapter through. */
#ifndef SIM_ORACLE_EXERCISES_H
#define SIM_ORACLE_EXERCISES_H

#include "sim/oracle/adapter.h"
#include "sim/oracle/trial.h"

/* The adapter is the trial's `model`, if it is a pathfinder; `against` is ours. */
typedef struct {
    trial in;
    nav_vec3 start, near, far, island; /* nothing leads to the last */
    const adapter_level *level;        /* NULL in a world of ours */
} fixture;

typedef enum {
    SETTING_FLOOR = 1 << 0, /* a plain one, in each kind of world */
    SETTING_CELLS = 1 << 1, /* the same on blocks and grids, which can be edited */
    SETTING_YARD = 1 << 2,  /* surfaces: a floor, and as the second collider a wall across x */
    SETTING_LEVEL = 1 << 3  /* the user's */
} exercise_setting;

typedef struct {
    const char *name;
    bool (*run)(fixture *given, problem *why);
    uint32_t offers;     /* it is for an adapter with any of these */
    uint32_t settings;   /* in which it is run */
    bool needs_barriers; /* which do not stop a body that flies */
} exercise;

/* In the order in which they are run. Each ends with one that has no name. */
extern const exercise pathfinder_exercises[], body_exercises[];

#endif
