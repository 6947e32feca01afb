/* What the parts of the renderer share: the scene's caches, and one picture in the making. */
#ifndef REPLAY_DRAW_RENDER_PASS_H
#define REPLAY_DRAW_RENDER_PASS_H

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

struct scene {
    const replay *recording;
    player *playback;
    incident_list incidents;
    replay_state *states;
    history past;

    scenery *land;     /* NULL but in a block world */
    size_t edit_count; /* that `land` knows of */
    floor_plan floor;
    texture_cache patterns;
    font_set fonts;
    canvas fine;
};

/* NULL if there is none. With REPLAY_NO_ACTOR, it is of the whole run. */
const incident *scene_worst_incident(const scene *self, int32_t actor);

enum { LAYER_LIMIT = 32, LABEL_LIMIT = 24 };

typedef struct {
    rectangle banner, world, compass, sidebar, legend, scrub_bar, play_button, timeline;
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
    const incident *ongoing;    /* what is happening to the selected agent; may be NULL */
    const incident *headline;   /* the one that the banner tells; may be NULL */
    layout panels;
    camera eye;

    canvas *image;
    world_cut cut; /* set when the world is drawn */
    label labels[LABEL_LIMIT];
    size_t label_count;
} render_pass;

/* Brings the scene to the view's tick, and lays the picture out. `image` is left NULL. */
void pass_begin(render_pass *pass, scene *self, const view *seen);

/* A length of the interface, in pixels. */
int pass_pixels(const render_pass *pass, double length);

nav_box pass_actor_box(const render_pass *pass, int32_t actor);

/* That of the incident which the banner tells, if it has places; or NULL. */
const replay_impasse *pass_impasse(const render_pass *pass);

/* What must be in sight: the selected agent, or a body like it at the place where it is barred. */
nav_vec3 pass_subject_feet(const render_pass *pass);
nav_box pass_subject_box(const render_pass *pass);
nav_box pass_world_bounds(const render_pass *pass);

/* False if the cut has taken the block that a body here would stand on. */
bool pass_shows_ground(const render_pass *pass, nav_vec3 feet);

/* The selected agent's route at the view's tick, or NULL. */
const replay_route *pass_route(const render_pass *pass);

enum { TRIP_SAMPLES = 16 };

/* Of where the selected agent goes; or, in a picture of a plan, of where it would. */
nav_vec3 pass_trip_sample(const render_pass *pass, size_t index);

#endif
