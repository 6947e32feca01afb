/* The forms in which `audit`, `soak` and `fuzz` report their spots, besides their own words. */
#ifndef SIM_CLI_REPORT_SPOTS_H
#define SIM_CLI_REPORT_SPOTS_H

#include "replay/draw/level_map.h"
#include "sim/findings/spots.h"

/* What the user asked for. Zeroed, it is nothing. */
typedef struct {
    const char *png, *page, *junit;
    bool annotates;
} spot_forms;

// clang-format off
#define MAP_OPTIONS(into)                                                                          \
    {"png", "FILE", "draw a map with the numbered spots", .word = &(into)->png},                   \
    {"report", "DIR", "write a web page: the map, a table, and an animation of each spot",         \
     .word = &(into)->page}

#define SPOT_CI_OPTIONS(into)                                                                      \
    {"junit", "FILE", "write the results as JUnit XML", .word = &(into)->junit},                   \
    {"annotate", NULL, "print annotations for GitHub Actions", .flag = &(into)->annotates}
// clang-format on

/* It borrows all that it points to. */
typedef struct {
    const char *command; /* "audit" */
    const char *file;    /* the level, as the user named it; or NULL */
    const char *summary; /* whole lines: what was judged, and what was found */
    const char *error;   /* why the command proves less than it should; or NULL */
    const char *folder;  /* that holds the spots' files, and gets their list for the viewer */
    spot_list spots;     /* the worst first */

    const nav_world *world; /* this and the next three are as in level_map */
    map_places ground, starts;
    double spacing;
    uint64_t jobs;
} spot_report;

/* Whether the guard would let each form be written, for asking before the work is done. */
bool spot_forms_may_write(const spot_forms *forms, problem *why);

bool spot_forms_write(const spot_forms *forms, const spot_report *found, problem *why);

/* Adds numbered lines for each, and then the command that shows them all in the viewer. */
void spots_describe(const spot_report *found, text *out);

#endif
