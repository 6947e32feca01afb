#include "sim/audit/changes.h"

#include "replay/base/map.h"
#include "replay/base/vector.h"
#include "sim/run/label.h"

#include <stdlib.h>

/* A collider, a triangle, a standing obstacle or a link. */
typedef struct changed_shape {
    nav_box box;
    XXH128_hash_t key; /* of all that a body can tell of it */
    nav_hit hit;
    const char *name; /* of what is neither a collider nor a triangle */
    bool is_new;
} shape;

typedef LIST(shape) shape_list;

static void add_shape(shape_list *shapes, shape added, const double *features, size_t count)
{
    added.key = XXH3_128bits_withSeed(features, count * sizeof *features,
                                      XXH3_64bits(&added.box, sizeof added.box));
    added.hit.box = added.box;
    *LIST_ADD(shapes) = added;
}

static void list_geometry(const nav_surfaces_def *level, shape_list *shapes)
{
    for (uint32_t i = 0; i < level->collider_count; i++) {
        const nav_collider *each = &level->colliders[i];
        const double features[] = {each->slope_rise, each->slope_axis, each->layer, each->trigger};
        add_shape(shapes, (shape){each->box, .hit = {NAV_HIT_COLLIDER, .tag = i}}, features,
                  COUNT_OF(features));
    }
    for (uint32_t i = 0; i < level->triangle_count; i++) {
        const nav_triangle *each = &level->triangles[i];
        const nav_vec3 *corners = each->corners;
        nav_box box =
            box_including(box_including((nav_box){corners[0], corners[0]}, corners[1]), corners[2]);
        double features[11] = {each->layer, each->obstacle};
        memcpy(features + 2, corners, sizeof each->corners);
        add_shape(shapes, (shape){box, .hit = {NAV_HIT_TRIANGLE, .tag = i}}, features,
                  COUNT_OF(features));
    }
}

static shape_list list_shapes(const auditor *of)
{
    shape_list shapes = {0};
    const nav_world *world = of->trial.world;
    if (nav_world_surfaces(world))
        list_geometry(nav_world_surfaces(world), &shapes);
    for (size_t i = 0; i < of->standing.count; i++) {
        const scenario_obstacle *each = &of->standing.items[i];
        add_shape(&shapes, (shape){scenario_obstacle_box(each, each->at), .name = each->id},
                  (const double[]){0}, 1);
    }
    uint32_t link_count;
    const nav_link *links = nav_world_links(world, &link_count);
    for (uint32_t i = 0; i < link_count; i++) {
        nav_box box = box_including((nav_box){links[i].from, links[i].from}, links[i].to);
        const double features[] = {links[i].from.x, links[i].from.y, links[i].from.z,
                                   links[i].bidirectional};
        add_shape(&shapes, (shape){box, .name = "link"}, features, COUNT_OF(features));
    }
    return shapes;
}

static void keep_unmatched(level_changes *self, shape_list own, shape_list others, bool are_new)
{
    index_by_point *known = NULL;
    for (size_t i = 0; i < others.count; i++)
        hmput(known, others.items[i].key, i);
    for (size_t i = 0; i < own.count; i++) {
        own.items[i].is_new = are_new;
        if (hmgeti(known, own.items[i].key) < 0)
            *LIST_ADD(&self->shapes) = own.items[i];
    }
    hmfree(known);
}

level_changes changes_between(const auditor *before, const auditor *after)
{
    level_changes made = {.before = before, .after = after};
    shape_list old = list_shapes(before), now = list_shapes(after);
    keep_unmatched(&made, now, old, true);
    keep_unmatched(&made, old, now, false);
    free(old.items);
    free(now.items);
    return made;
}

void changes_free(level_changes *self)
{
    free(self->shapes.items);
}

/* `thing` may begin with its article. */
static void add_phrase(string_list *phrases, bool is_new, const char *thing)
{
    const char *article = "the ";
    bool has_article = strncmp(thing, article, strlen(article)) == 0;
    char *phrase = is_new ? text_format("the new %s", thing + (has_article ? strlen(article) : 0))
                          : text_format("the loss of %s", thing);
    for (size_t i = 0; i < phrases->count; i++)
        if (strcmp(phrases->items[i], phrase) == 0) {
            free(phrase);
            return;
        }
    *LIST_ADD(phrases) = phrase;
}

static void name_shape(const level_changes *self, const shape *changed, string_list *phrases)
{
    const nav_world *world = (changed->is_new ? self->after : self->before)->trial.world;
    /* A part of a mesh is one thing, however many triangles it has. */
    char *thing = changed->hit.kind == NAV_HIT_TRIANGLE
                      ? copy_text(hit_label(world, changed->hit).text)
                  : changed->name ? text_format("%s at %s", changed->name,
                                                word_point(world, box_centre(changed->box)).text)
                                  : copy_text(word_hit(world, changed->hit).text);
    add_phrase(phrases, changed->is_new, thing);
    free(thing);
}

static uint8_t letter_at(const nav_grid_def *grid, nav_cell cell)
{
    bool is_on = cell.x >= 0 && cell.z >= 0 && cell.x < grid->columns && cell.z < grid->rows;
    return is_on ? grid->cells[(size_t)cell.z * (size_t)grid->columns + (size_t)cell.x] : 0;
}

static void name_cell(const level_changes *self, nav_cell cell, string_list *phrases)
{
    const nav_world *old = self->before->trial.world, *now = self->after->trial.world;
    if (nav_world_grid(now)) {
        if (letter_at(nav_world_grid(old), cell) != letter_at(nav_world_grid(now), cell))
            add_phrase(phrases, true, word_hit(now, (nav_hit){NAV_HIT_WALL, .cell = cell}).text);
        return;
    }
    nav_hit was = {NAV_HIT_BLOCK, .cell = cell, .block = nav_world_block_at(old, cell)};
    nav_hit is = {NAV_HIT_BLOCK, .cell = cell, .block = nav_world_block_at(now, cell)};
    nav_block_def a = nav_world_block_def(old, was.block), b = nav_world_block_def(now, is.block);
    if (strcmp(a.name, b.name) == 0 && strcmp(a.state ? a.state : "", b.state ? b.state : "") == 0)
        return;
    bool is_new = is.block != NAV_AIR;
    add_phrase(phrases, is_new, (is_new ? word_hit(now, is) : word_hit(old, was)).text);
}

void changes_name(const level_changes *self, nav_box box, string_list *phrases)
{
    for (size_t i = 0; i < self->shapes.count; i++)
        if (boxes_touch(box, self->shapes.items[i].box))
            name_shape(self, &self->shapes.items[i], phrases);
    const nav_world *world = self->after->trial.world;
    if (nav_world_surfaces(world))
        return;
    nav_cell low = nav_cell_at(box.min), high = nav_cell_at(box.max);
    if (nav_world_grid(world))
        low.y = high.y = 0;
    for (nav_cell cell = high; cell.y >= low.y; cell.y--)
        for (cell.z = low.z; cell.z <= high.z; cell.z++)
            for (cell.x = low.x; cell.x <= high.x; cell.x++)
                name_cell(self, cell, phrases);
}
