/* What the parts of the renderer share: the scene's caches, and one picture in the making. */
#ifndef REPLAY_DRAW_SHOT_H
#define REPLAY_DRAW_SHOT_H

#include "replay/draw/floor_plan.h"
#include "replay/draw/font.h"
#include "replay/draw/scene.h"
#include "replay/draw/scenery.h"
#include "replay/draw/theme.h"
#include "replay/explain/explain.h"

typedef struct {
    nav_vec3 position;
    double speed; /* level, a second */
    nav_status status;
    bool absent;
} history_sample;

/* The selected actor through the whole replay, with a sample for every `stride` ticks. */
typedef struct {
    int32_t actor;
    uint32_t stride;
    LIST(history_sample) samples;
    double top_speed;
    nav_status last_status;
    uint32_t last_status_tick; /* since which it has held, to within a stride */
} history;

typedef struct {
    double ui_scale;
    font *small, *body, *strong, *title;
} font_set;

struct scene {
    const replay *recording;
    player *playback;
    incident_list incidents;
    replay_state *states;
    history past;

    scenery *land;     /* NULL but in a block world */
    size_t edit_count; /* that `land` knows of */
    floor_plan floor;
    pattern_book patterns;
    font_set fonts;
    canvas fine;
};

/* NULL if there is none. With REPLAY_NO_ACTOR, it is of the whole run. */
const incident *scene_gravest_incident(const scene *self, int32_t actor);

enum { LAYER_LIMIT = 32, LABEL_LIMIT = 24 };

typedef struct {
    rectangle banner, world, compass, sidebar, legend, transport, play_button, timeline;
    rectangle chips[LAYER_LIMIT]; /* of the legend; of no size for a layer with nothing in it */
} layout;

typedef struct {
    char words[96];
    color color;
    rectangle subject; /* what it names, which no label may cover */
} label;

typedef struct {
    scene *scene;
    const replay *recording;
    const view *view;
    const nav_world *world;
    const replay_state *states; /* at the view's tick */
    const incident *trouble;    /* what is happening to the selected agent; may be NULL */
    const incident *story;      /* the one that the banner tells; may be NULL */
    layout panels;
    camera eye;

    canvas *image;
    world_cut cut; /* set when the world is drawn */
    label labels[LABEL_LIMIT];
    size_t label_count;
} shot;

/* Brings the scene to the view's tick, and lays the picture out. `image` is left NULL. */
void shot_begin(shot *frame, scene *self, const view *seen);

/* A length of the interface, in pixels. */
int shot_pixels(const shot *frame, double length);

nav_box shot_actor_box(const shot *frame, int32_t actor);
nav_box shot_world_bounds(const shot *frame);

/* False if the cut has taken the block that a body here would stand on. */
bool shot_shows_ground(const shot *frame, nav_vec3 feet);

/* The selected agent's route at the view's tick, or NULL. */
const replay_route *shot_route(const shot *frame);

enum { TRIP_SAMPLES = 16 };

/* Of where the selected agent goes; or, in a picture of a plan, of where it would. */
nav_vec3 shot_trip_sample(const shot *frame, size_t index);

#endif
