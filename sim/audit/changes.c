#include "sim/audit/changes.h"

#include "replay/base/map.h"
#include "replay/base/vector.h"
#include "sim/audit/rides.h"
#include "sim/run/label.h"

#include <stdlib.h>

enum { PHRASE_LIMIT = 8 };

/* A collider, a triangle, an obstacle or a link. */
typedef struct changed_shape {
    nav_box box;
    XXH128_hash_t key; /* of all that a body can tell of it */
    nav_hit hit;
    const char *name; /* may be NULL */
    enum { SHAPE_ADDED, SHAPE_REMOVED, SHAPE_ALTERED } change;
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
        add_shape(shapes, (shape){each->box, .hit = {NAV_HIT_COLLIDER, .tag = i}, each->name},
                  features, COUNT_OF(features));
    }
    for (uint32_t i = 0; i < level->triangle_count; i++) {
        const nav_triangle *each = &level->triangles[i];
        const nav_vec3 *corners = each->corners;
        nav_box box =
            box_including(box_including((nav_box){corners[0], corners[0]}, corners[1]), corners[2]);
        double features[11] = {each->layer, each->obstacle};
        memcpy(features + 2, corners, sizeof each->corners);
        add_shape(shapes, (shape){box, .hit = {NAV_HIT_TRIANGLE, .tag = i}, each->name}, features,
                  COUNT_OF(features));
    }
}

static shape_list list_shapes(const auditor *of)
{
    shape_list shapes = {0};
    const nav_world *world = of->trial.world;
    if (nav_world_surfaces(world))
        list_geometry(nav_world_surfaces(world), &shapes);
    for (size_t i = 0; i < of->scenery.count; i++) {
        const scenario_obstacle *each = &of->scenery.items[i];
        nav_box box = scenario_obstacle_box(each, each->at);
        for (size_t stop = 1; stop < rides_stop_count(each); stop++) {
            nav_box there = scenario_obstacle_box(each, rides_stop(each, stop));
            box = box_including(box_including(box, there.min), there.max);
        }
        add_shape(&shapes, (shape){box, .name = each->id},
                  (const double[]){each->platform, each->loop}, 2);
    }
    uint32_t link_count;
    const nav_link *links = nav_world_links(world, &link_count);
    for (uint32_t i = 0; i < link_count; i++) {
        nav_box box = box_including((nav_box){links[i].from, links[i].from}, links[i].to);
        const double features[] = {links[i].from.x, links[i].from.y, links[i].from.z,
                                   links[i].bidirectional};
        add_shape(&shapes, (shape){.box = box}, features, COUNT_OF(features));
    }
    return shapes;
}

/* One whose name the other level has too was altered. */
static void keep_unmatched(level_changes *self, shape_list own, shape_list others, bool are_new)
{
    index_by_point *known = NULL;
    index_by_name *names = NULL;
    for (size_t i = 0; i < others.count; i++) {
        hmput(known, others.items[i].key, i);
        if (others.items[i].name)
            shput(names, others.items[i].name, i);
    }
    FOR_EACH (shape, each, &own) {
        each->change = each->name && shgeti(names, each->name) >= 0 ? SHAPE_ALTERED
                       : are_new                                    ? SHAPE_ADDED
                                                                    : SHAPE_REMOVED;
        if (hmgeti(known, each->key) < 0)
            *LIST_ADD(&self->shapes) = *each;
    }
    hmfree(known);
    shfree(names);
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

/* Cells that changed alike are one thing, so of those only the words before the place count. */
static bool says_the_same(const char *old, const char *phrase, bool is_of_cell)
{
    if (!is_of_cell)
        return strcmp(old, phrase) == 0;
    return strncmp(old, phrase, (size_t)(strrchr(phrase, ' ') - phrase)) == 0;
}

/* It takes over `phrase`. */
static void add_phrase(string_list *phrases, char *phrase, bool is_of_cell)
{
    for (size_t i = 0; i < phrases->count; i++)
        if (says_the_same(phrases->items[i], phrase, is_of_cell)) {
            free(phrase);
            return;
        }
    *LIST_ADD(phrases) = phrase;
}

/* A part of a mesh is one thing, however many triangles it has. */
static char *phrase_of_shape(const level_changes *self, const shape *changed)
{
    static const char *const openings[] = {"the new", "the loss of", "the change to"};
    const char *opening = openings[changed->change];
    if (changed->name)
        return text_format("%s %.160s", opening, changed->name);
    const nav_world *world = self->after->trial.world;
    return text_format("%s %s%s at %s", opening, changed->change == SHAPE_ADDED ? "" : "the ",
                       changed->hit.kind ? word_block(world, changed->hit) : "link",
                       word_point(world, box_centre(changed->box)).text);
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
        uint8_t letter = letter_at(nav_world_grid(now), cell);
        if (letter_at(nav_world_grid(old), cell) != letter)
            add_phrase(phrases,
                       text_format("the new %s at %s",
                                   nav_world_grid(now)->costs[letter] > 0 ? "ground" : "wall",
                                   word_cell(now, cell).text),
                       true);
        return;
    }
    nav_block_id id = nav_world_block_at(now, cell);
    nav_block_def was = nav_world_block_def(old, nav_world_block_at(old, cell));
    nav_block_def is = nav_world_block_def(now, id);
    bool is_same_kind = strcmp(was.name, is.name) == 0;
    if (is_same_kind && strcmp(was.state ? was.state : "", is.state ? is.state : "") == 0)
        return;
    bool is_lost = id == NAV_AIR || (was.box_count > 0 && is.box_count == 0);
    add_phrase(phrases,
               text_format("%s %s at %s",
                           is_same_kind ? "the change to the"
                           : is_lost    ? "the loss of the"
                                        : "the new",
                           is_lost ? was.name : is.name, word_cell(now, cell).text),
               true);
}

void changes_name(const level_changes *self, nav_box box, string_list *phrases)
{
    for (size_t i = 0; i < self->shapes.count && phrases->count < PHRASE_LIMIT; i++)
        if (boxes_touch(box, self->shapes.items[i].box))
            add_phrase(phrases, phrase_of_shape(self, &self->shapes.items[i]), false);
    const nav_world *world = self->after->trial.world;
    if (nav_world_surfaces(world) || phrases->count >= PHRASE_LIMIT)
        return;
    nav_cell low = nav_cell_at(box.min), high = nav_cell_at(box.max);
    if (nav_world_grid(world))
        low.y = high.y = 0;
    for (nav_cell cell = high; cell.y >= low.y; cell.y--)
        for (cell.z = low.z; cell.z <= high.z; cell.z++)
            for (cell.x = low.x; cell.x <= high.x; cell.x++)
                name_cell(self, cell, phrases);
}
