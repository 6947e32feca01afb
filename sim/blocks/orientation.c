#include "sim/blocks/orientation.h"

#include "replay/base/memory.h"
#include "sim/blocks/faces.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Subtracting from zero, unlike negating, never gives -0. */
nav_vec3 orient_point(orientation way, nav_vec3 point)
{
    point.x = way.is_mirrored ? 0 - point.x : point.x;
    for (unsigned i = 0; i < way.quarters; i++)
        point = (nav_vec3){0 - point.z, point.y, point.x};
    return point;
}

nav_cell orient_cell(orientation way, nav_cell cell)
{
    cell.x = way.is_mirrored ? -1 - cell.x : cell.x;
    for (unsigned i = 0; i < way.quarters; i++)
        cell = (nav_cell){-1 - cell.z, cell.y, cell.x};
    return cell;
}

cell_span orient_span(orientation way, cell_span span)
{
    return span_between(orient_cell(way, span.min), orient_cell(way, span.max));
}

static const char *orient_word(orientation way, const char *word)
{
    for (cell_face side = 0; side < SIDE_COUNT; side++)
        if (strcmp(word, face_name(side)) == 0) {
            bool flips = way.is_mirrored && (side == FACE_EAST || side == FACE_WEST);
            return face_name(side_turned(flips ? face_opposite(side) : side, way.quarters));
        }
    if (way.is_mirrored && (strcmp(word, "left") == 0 || strcmp(word, "right") == 0))
        return *word == 'l' ? "right" : "left";
    if (way.quarters % 2 && (strcmp(word, "x") == 0 || strcmp(word, "z") == 0))
        return *word == 'x' ? "z" : "x";
    return word;
}

/* A value may be two words, as "outer_left" is. A rail has its two in one order only. */
static void set_oriented(orientation way, block_state *state, const char *property,
                         const char *value)
{
    const char *gap = strchr(value, '_');
    if (!gap) {
        block_set_property(state, property, orient_word(way, value));
        return;
    }
    block_label first, both;
    snprintf(first.text, sizeof first.text, "%.*s", (int)(gap - value), value);
    const char *words[] = {orient_word(way, first.text), orient_word(way, gap + 1)};
    for (int i = 0; i < 2; i++) {
        snprintf(both.text, sizeof both.text, "%.40s_%.40s", words[i], words[1 - i]);
        if (block_set_property(state, property, both.text))
            return;
    }
}

/* A sign or a head has sixteen, clockwise from south. */
static void set_rotation(orientation way, block_state *state, const char *value)
{
    long sixteenths = strtol(value, NULL, 10);
    sixteenths = (way.is_mirrored ? 16 - sixteenths : sixteenths) + 4L * way.quarters;
    block_label written;
    snprintf(written.text, sizeof written.text, "%ld", sixteenths % 16);
    block_set_property(state, "rotation", written.text);
}

block_state orient_state(orientation way, block_state state)
{
    block_state made = state;
    const char *property;
    for (uint32_t i = 0; (property = block_property_name(state, i)); i++) {
        const char *value = block_property(state, property);
        if (strcmp(property, "rotation") == 0)
            set_rotation(way, &made, value);
        else
            set_oriented(way, &made, orient_word(way, property), value);
    }
    return made;
}
