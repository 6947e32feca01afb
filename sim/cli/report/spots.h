/* The forms in which `audit`, `soak` and `fuzz` report their spots, besides their own words. */
#ifndef SIM_CLI_REPORT_SPOTS_H
#define SIM_CLI_REPORT_SPOTS_H

#include "replay/draw/level_map.h"
#include "sim/findings/spots.h"

/* What the user asked for. Zeroed, it is nothing. */
typedef struct {
    const char *png, *page, *junit;
    bool annotates;
    bool json; /* stdout is taken, so annotations go to stderr */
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

    /* These four are as in level_map. With no `world`, each spot is in one of its own. */
    const nav_world *world;
    map_places ground, starts;
    double spacing;
    uint64_t jobs;
    const char *unit; /* what each of a spot's places stands for; NULL is "place" */
} spot_report;

/* Whether the guard would let each form be written, for asking before the work is done. It makes
 * their folders. */
bool spot_forms_may_write(const spot_forms *forms, problem *why);

/* Makes the JUnit file and the page of an earlier run say `error`. Call it as the work begins, and
 * if the command is refused, so that they cannot pass for this one's. */
void spot_forms_withdraw(const spot_forms *forms, const char *command, const char *error);

/* Also writes the list for the viewer, whatever was asked for. */
bool spot_forms_write(const spot_forms *forms, const spot_report *found, problem *why);

/* Adds numbered lines for each, and then the command that shows them all in the viewer. */
void spots_describe(const spot_report *found, text *out);

#endif
