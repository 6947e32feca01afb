#include "replay/draw/strategy.h"

#include "replay/draw/marks.h"

#include <math.h>
#include <stdlib.h>

enum { MEMORY_SAMPLES = 32 };

/* Areas are numbered across the map, so those that lie side by side mostly differ. */
static const color AREA_HUES[] = {HUE_SKY,  HUE_ORANGE, HUE_GREEN, HUE_PURPLE, 0xb8c94a, HUE_BLUE,
                                  0xe8d8b0, 0x7a5cc8,   0x40d0c0,  0x9c6644,   0x4c7c34};

void draw_areas(render_pass *pass, const layer *self)
{
    size_t drawn = 0;
    for (size_t i = 0; i < pass->recording->layers.count; i++) {
        const replay_layer *area = &pass->recording->layers.items[i];
        if ((int)area->kind != self->variant)
            continue;
        paint fill = {AREA_HUES[drawn++ % COUNT_OF(AREA_HUES)], .transparency = 0.55};
        for (uint32_t end = 1; end < area->stance_count; end += 2)
            mark_row(pass, area->stances[end - 1].position, area->stances[end].position, fill);
    }
}

void draw_chokepoints(render_pass *pass, const layer *self)
{
    double width = fmin(fmax(0.6 * pass->eye.scale / pass->view->ui_scale, 2.5), 12);
    for (size_t i = 0; i < pass->recording->layers.count; i++) {
        const replay_layer *cells = &pass->recording->layers.items[i];
        for (uint32_t j = 0; (int)cells->kind == self->variant && j < cells->stance_count; j++)
            mark_dot(pass, cells->stances[j].position, (mark_style){self->color, .width = width});
    }
}

bool has_threats(const scene *source, const layer *self)
{
    (void)self;
    for (size_t i = 0; i < source->recording->actors.count; i++)
        if (source->recording->actors.items[i].kind == REPLAY_ACTOR_THREAT)
            return true;
    return false;
}

void draw_threats(render_pass *pass, const layer *self)
{
    for (size_t i = 0; i < pass->recording->actors.count; i++) {
        const replay_actor *actor = &pass->recording->actors.items[i];
        if (actor->kind == REPLAY_ACTOR_THREAT && !pass->states[i].absent)
            mark_disc(pass, pass->states[i].body.position, actor->size.x / 2,
                      (paint){self->color, .transparency = 0.65});
    }
}

static double longest_memory(const replay *recording)
{
    double longest = 0;
    for (size_t i = 0; i < recording->actors.count; i++)
        longest = fmax(longest, recording->actors.items[i].memory);
    return longest;
}

bool has_threat_memory(const scene *source, const layer *self)
{
    (void)self;
    return longest_memory(source->recording) > 0;
}

/* Looks back from now, and draws a threat again wherever it was half a radius from the last place
 * drawn. The ticks looked at are multiples of a stride, so that the discs stay put as they fade. */
void draw_threat_memory(render_pass *pass, const layer *self)
{
    const replay *recording = pass->recording;
    uint32_t now = pass->view->tick;
    uint32_t span =
        (uint32_t)fmin(longest_memory(recording) * recording->tick_rate, recording->last_tick);
    uint32_t stride = span / MEMORY_SAMPLES + 1;
    nav_vec3 *drawn = allocate(recording->actors.count, sizeof *drawn);
    for (size_t i = 0; i < recording->actors.count; i++)
        drawn[i] =
            pass->states[i].absent ? (nav_vec3){INFINITY, 0, 0} : pass->states[i].body.position;
    for (uint32_t age = now % stride; age <= span && age <= now; age += stride) {
        const replay_state *then = player_frame(pass->scene->playback, now - age).states;
        for (size_t i = 0; i < recording->actors.count; i++) {
            const replay_actor *actor = &recording->actors.items[i];
            double left = actor->memory - age / recording->tick_rate, radius = actor->size.x / 2;
            if (left <= 0 || then[i].absent ||
                nav_distance(drawn[i], then[i].body.position) < radius / 2)
                continue;
            drawn[i] = then[i].body.position;
            mark_disc(pass, drawn[i], radius,
                      (paint){self->color, .transparency = 1 - 0.4 * left / actor->memory});
        }
    }
    free(drawn);
}
