#include "replay/draw/jam_layer.h"

#include "replay/draw/actors.h"
#include "replay/draw/marks.h"

#include <stdlib.h>

enum { BOW_POINTS = 13, NAMED_LIMIT = 6 };

bool has_jam(const scene *source, const layer *self)
{
    (void)self;
    for (size_t i = 0; i < source->incidents.count; i++)
        if (source->incidents.items[i].jam.count > 0)
            return true;
    return false;
}

const jam_front *pass_jam(const render_pass *pass)
{
    const incident *own = scene_worst_incident(pass->scene, pass->view->agent);
    return own && own->jam.count > 0 && pass->view->tick >= own->jam.tick ? &own->jam : NULL;
}

static nav_vec3 top_of(const render_pass *pass, int32_t actor)
{
    const nav_box box = pass_actor_box(pass, actor);
    return (nav_vec3){box_centre(box).x, box.max.y, box_centre(box).z};
}

/* An arrow that stops short of both centres, and bows to its left by `bulge`. */
static void draw_wait(const render_pass *pass, int32_t agent, int32_t awaited, double bulge,
                      mark_style style)
{
    const nav_vec3 from = top_of(pass, agent), along = vec3_subtract(top_of(pass, awaited), from);
    const double length = fmax(hypot(along.x, along.z), REPLAY_ROUNDING);
    const nav_vec3 left = {along.z / length, 0, -along.x / length};
    nav_vec3 points[BOW_POINTS];
    for (int i = 0; i < BOW_POINTS; i++) {
        const double angle = M_PI * (0.12 + 0.76 * i / (BOW_POINTS - 1));
        points[i] = vec3_add(vec3_add(from, vec3_scale(along, (1 - cos(angle)) / 2)),
                             vec3_scale(left, bulge * sin(angle)));
    }
    mark_arrow(pass, points, BOW_POINTS, style);
}

static void draw_queue(const render_pass *pass, const jam_front *shown, color hue)
{
    const incident_list *all = &pass->scene->incidents;
    for (const incident *each = all->items; each < all->items + all->count; each++)
        if (each->jam.is_queued && jams_are_one(&each->jam, shown) &&
            each->tick <= pass->view->tick)
            draw_wait(pass, each->actor, (int32_t)each->hit.tag, 0,
                      (mark_style){hue, 1.5, .outlined = true, .on_top = true});
}

static void mark_member(render_pass *pass, const jam_front *shown, int32_t actor, color hue)
{
    actor_outline(pass, actor, box_grown(pass_actor_box(pass, actor), 0.02),
                  (mark_style){hue, 3, .on_top = true});
    if (shown->size <= NAMED_LIMIT)
        actor_name_if_nameless(pass, actor);
}

static void mark_beginning(render_pass *pass, const jam_front *shown, color hue)
{
    const double width = pass->recording->actors.items[shown->waits[0].agent].size.x;
    mark_ring(pass, shown->place, 1.5 * width,
              (mark_style){hue, 2, .dashed = true, .on_top = true});
    char *words = text_format("the jam began here, at %g s",
                              round(100 * shown->tick / pass->recording->tick_rate) / 100);
    mark_label(pass, box_grown((nav_box){shown->place, shown->place}, width), hue, words);
    free(words);
}

void draw_jam(render_pass *pass, const layer *self)
{
    const jam_front *shown = pass_jam(pass);
    if (!shown)
        return;
    draw_queue(pass, shown, self->color);
    for (uint32_t i = 0; i < shown->count; i++)
        mark_member(pass, shown, shown->waits[i].agent, self->color);
    if (!shown->is_ring)
        mark_member(pass, shown, shown->waits[0].awaited, self->color);
    mark_beginning(pass, shown, self->color);
    for (const jam_wait *wait = shown->waits; wait < shown->waits + shown->count; wait++) {
        /* The two arrows of a pair would otherwise be one line. */
        const double width = pass->recording->actors.items[wait->agent].size.x;
        draw_wait(pass, wait->agent, wait->awaited, shown->size == 2 ? 0.8 * width : 0,
                  (mark_style){self->color, 3, .outlined = true, .on_top = true});
    }
}
