/* What keys, the mouse and the passing of time do to a view. It sees no SDL and no clock, so the
 * same inputs always lead to the same view. */
#ifndef REPLAY_VIEWER_CONTROLS_H
#define REPLAY_VIEWER_CONTROLS_H

#include "replay/base/text.h"
#include "replay/draw/scene.h"

/* Other keys are the characters that they type. */
enum {
    KEY_LEFT = 256,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_HOME,
    KEY_END,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_TAB,
    KEY_ESCAPE
};

typedef enum {
    INPUT_KEY,     /* `key`, `shifted` */
    INPUT_PRESS,   /* `x`, `y`; `shifted` stands for any button but the first, too */
    INPUT_MOTION,  /* `x`, `y` */
    INPUT_RELEASE, /* `x`, `y` */
    INPUT_WHEEL,   /* `amount` notches, away from the user */
    INPUT_TIME     /* `amount` seconds have passed */
} input_kind;

typedef struct {
    input_kind kind;
    int key;
    bool shifted;
    int x, y; /* pixels of the picture */
    double amount;
} input;

typedef enum { DRAG_NONE, DRAG_UNDECIDED, DRAG_ORBIT, DRAG_PAN, DRAG_SCRUB } drag_kind;

/* Start it zeroed, but for `view`. */
typedef struct {
    view view;
    bool wants_to_quit;
    int spots_to_go; /* on through a folder's replays, or back if it is negative */
    drag_kind drag;
    int pointer_x, pointer_y;
    double tick_fraction; /* of playing time, that has not yet made a whole tick */
} controls;

controls controls_apply(controls state, scene *source, input event);

/* One line for a window's title: "ledge | tick 40 of 96 | paused | bot | cell 6,3,1". */
void controls_describe(const controls *state, const scene *source, text *out);

#endif
