#include "replay/draw/stance_layers.h"

#include "replay/draw/marks.h"

static const double FLOW_ARROW_GAP = 18; /* the least, in units of the interface */

bool has_stances(const scene *source, const layer *self)
{
    return replay_layer_of(source->recording, (replay_layer_kind)self->variant) != NULL;
}

void draw_stances(render_pass *pass, const layer *self)
{
    const replay_layer *source = replay_layer_of(pass->recording, (replay_layer_kind)self->variant);
    for (uint32_t i = 0; i < source->stance_count; i++) {
        nav_vec3 at = source->stances[i].position;
        if (!pass_shows_ground(pass, at))
            continue;
        if (self->swatch == SWATCH_DIAMOND)
            mark_diamond(pass, at, 0.42, (paint){self->color, .transparency = 0.1});
        else
            mark_tile(pass, at, 0.32, (paint){self->color, .transparency = 0.1});
    }
}

/* From far off it thins the arrows out, to keep them long enough to read. */
void draw_flow(render_pass *pass, const layer *self)
{
    const replay_layer *source = replay_layer_of(pass->recording, REPLAY_LAYER_FLOW);
    const nav_surfaces_def *surfaces = nav_world_surfaces(pass->world);
    double spacing = surfaces ? surfaces->profile.spacing : 1;
    double stride = ceil(FLOW_ARROW_GAP * pass->view->ui_scale / (pass->eye.scale * spacing));
    for (uint32_t i = 0; i + 1 < source->stance_count; i += 2) {
        nav_vec3 from = source->stances[i].position, to = source->stances[i + 1].position;
        double length = nav_distance(from, to);
        if (length == 0 || fmod(floor(from.x / spacing), stride) != 0 ||
            fmod(floor(from.z / spacing), stride) != 0)
            continue;
        nav_vec3 half = vec3_scale(vec3_subtract(to, from), 0.3 * stride * spacing / length);
        mark_arrow(pass, (nav_vec3[]){vec3_subtract(from, half), vec3_add(from, half)}, 2,
                   (mark_style){self->color, .width = 1.1});
    }
}

/* A box is drawn at its foot on a grid, where it has no height that matters. */
void draw_triggers(render_pass *pass, const layer *self)
{
    const replay_layer *source = replay_layer_of(pass->recording, REPLAY_LAYER_TRIGGERS);
    for (uint32_t i = 0; i + 1 < source->stance_count; i += 2) {
        nav_box box = {source->stances[i].position, source->stances[i + 1].position};
        if (nav_world_grid(pass->world))
            box.min.y = box.max.y = 0;
        mark_outline(pass, box, (mark_style){self->color, 1.5, .dashed = true});
    }
}

void draw_courses(render_pass *pass, const layer *self)
{
    const replay_layer *source = replay_layer_of(pass->recording, REPLAY_LAYER_COURSES);
    for (uint32_t i = 0; i + 1 < source->stance_count; i += 2) {
        nav_vec3 end = source->stances[i + 1].position;
        mark_line(pass, source->stances[i].position, end,
                  (mark_style){self->color, 1.2, .dashed = true});
        mark_dot(pass, end, (mark_style){self->color, .width = 4});
    }
}
