/* The one renderer: a replay and a view in, pixels out. What it keeps between calls changes its
 * speed alone. */
#ifndef REPLAY_DRAW_SCENE_H
#define REPLAY_DRAW_SCENE_H

#include "replay/draw/request.h"
#include "replay/draw/view.h"
#include "replay/format/replay.h"

typedef struct scene scene;

/* `recording` must outlive it. */
scene *scene_create(const replay *recording);
void scene_destroy(scene *self);
const replay *scene_replay(const scene *self);
bool scene_has_incident(const scene *self);

/* Resizes `image` to suit the view. */
void scene_draw(scene *self, const view *seen, canvas *image);

/* The same with smooth edges, for about four times the work. */
void scene_draw_finely(scene *self, const view *seen, canvas *image);

camera scene_camera(scene *self, const view *seen);

/* Whether the scrub bar has a mark for it. */
bool view_marks_event(const view *seen, const replay_event *event);

typedef enum {
    PICK_NOTHING,
    PICK_PANEL,
    PICK_PLAY_BUTTON,
    PICK_TIMELINE,
    PICK_LAYER, /* `index`, in the legend */
    PICK_ACTOR, /* `index` */
    PICK_CELL   /* `cell` */
} pick_kind;

typedef struct {
    pick_kind kind;
    int32_t index;
    nav_cell cell;
    uint32_t tick; /* that the scrub bar has at this x, whatever the kind */
} pick;

/* What is drawn at a pixel. */
pick scene_pick(scene *self, const view *seen, int x, int y);

/* ---- Choosing a view ------------------------------------------------------------------------- */

/* False if the request names an agent, a layer or a tick that there is not. */
bool scene_open(scene *self, const view_request *request, view *seen, problem *why);

/* Goes to the selected agent's failure and aims at it. With none, it takes in the whole trip. */
void scene_aim_at_incident(scene *self, view *seen);
void scene_aim_at_world(scene *self, view *seen);

#endif
