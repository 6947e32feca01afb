/* Faults for an audit to find, each built at a site of a real level. */
#ifndef TESTS_CONFORMANCE_PLANTED_PLANT_H
#define TESTS_CONFORMANCE_PLANTED_PLANT_H

#include "sim/run/setup.h"

typedef enum { FAULT_PIT, FAULT_DOOR, FAULT_MISTAKE, FAULT_HOLE, FAULT_KIND_COUNT } fault_kind;

typedef struct {
    fault_kind kind;
    nav_vec3 site;    /* a stance, at its middle */
    uint32_t variant; /* any number: it picks the sizes, the blocks and the way that it faces */
} planted_fault;

/* Adds what the level had there before the edit; or, if `is_faulty`, after it. A hole is made in a
 * navmesh, and so adds nothing. */
void plant(scenario_world *world, planted_fault fault, bool is_faulty);

/* How far from its site a fault reaches, with room to walk round it. */
double plant_reach(const scenario_world *world, planted_fault fault);

/* A place that, before the edit, a body must be able to get to and back from. */
nav_vec3 plant_entrance(const scenario_world *world, planted_fault fault);

/* The model that makes the mistakes, on blocks or a grid. */
scenario_model *plant_mistaken_model(nav_world_kind kind);

/* A navmesh of the level's bake, as OBJ, less the holes among `faults`. */
text plant_navmesh(const planning_setup *level, const planted_fault *faults, size_t count);

#endif
