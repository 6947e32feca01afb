/* Replays for the tests of the renderer and the window. */
#ifndef TESTS_SUPPORT_STORIES_H
#define TESTS_SUPPORT_STORIES_H

#include "replay/draw/scene.h"

/* In a sealed tunnel along z = 1, `bot` sticks under the leaves at 6,3,1, short of the ledge at
 * x = 5. At 0.5 s gold appears at 12,1,1. `other` stands by at x = 15.5. It is JSON with ' for ".
 */
extern const char STUCK_IN_A_TUNNEL[];

/* Runs the scenario and returns the path of its replay, which the next call replaces. */
const char *story_record(const char *json);

typedef struct {
    replay *recording;
    scene *scene;
    view view;
} story;

story story_open(const char *json, view_request request);
void story_close(story *opened);

/* Where the point is in the story's picture. */
screen_point story_pixel(const story *opened, nav_vec3 point);

#endif
