#include "replay/draw/layers.h"

#include "replay/draw/action_layers.h"
#include "replay/draw/actors.h"
#include "replay/draw/graph_layers.h"
#include "replay/draw/jam_layer.h"
#include "replay/draw/level_layers.h"
#include "replay/draw/marks.h"
#include "replay/draw/outcome_layers.h"
#include "replay/draw/plan_layers.h"
#include "replay/draw/stance_layers.h"
#include "replay/draw/strategy.h"

#include <stdlib.h>
#include <string.h>

const layer layer_table[] = {
    {"walkable", "walkable", HUE_GREEN, SWATCH_SQUARE, false, FLOOR_WALKABLE, has_floor_plan,
     draw_floor},
    {"costly", "costly ground", HUE_ORANGE, SWATCH_SQUARE, true, GROUND_COSTLY, has_costs,
     draw_costs},
    {"cheap", "cheap ground", HUE_WHITE, SWATCH_SQUARE, true, GROUND_CHEAP, has_costs, draw_costs},
    {"navmesh", "navmesh", HUE_BLUE, SWATCH_SQUARE, true, 0, has_navmesh, draw_navmesh},
    {"islands", "rims of smaller islands", HUE_ORANGE, SWATCH_SQUARE, false, FLOOR_ISLANDS,
     has_islands, draw_floor},
    {"connections", "connections", HUE_WHITE, SWATCH_LINE, false, 0, has_connections,
     draw_connections},
    {"points", "points", HUE_WHITE, SWATCH_DOT, false, 0, has_floor_plan, draw_points},
    {"volumes", "volumes", HUE_SKY, SWATCH_DASHES, false, 0, has_volumes, draw_volumes},
    {"links", "links", HUE_PURPLE, SWATCH_LINE, true, 0, has_links, draw_links},
    {"refused", "refused link", HUE_VERMILION, SWATCH_DOT, true, REPLAY_LAYER_REFUSED_LINKS,
     has_stances, draw_refused_links},
    {"areas", "areas", HUE_SKY, SWATCH_SQUARE, true, REPLAY_LAYER_AREA, has_stances, draw_areas},
    {"chokepoints", "chokepoints", HUE_WHITE, SWATCH_DOT, true, REPLAY_LAYER_CHOKEPOINTS,
     has_stances, draw_chokepoints},
    {"memory", "lately under threat", HUE_ORANGE, SWATCH_DOT, true, 0, has_threat_memory,
     draw_threat_memory},
    {"threats", "under threat", HUE_VERMILION, SWATCH_DOT, true, 0, has_threats, draw_threats},
    {"only-model", "only the first model reaches", HUE_ORANGE, SWATCH_DIAMOND, true,
     REPLAY_LAYER_ONLY_MODEL, has_stances, draw_stances},
    {"only-against", "only the second model reaches", HUE_BLUE, SWATCH_SQUARE, true,
     REPLAY_LAYER_ONLY_AGAINST, has_stances, draw_stances},
    {"flow", "flow field", HUE_BLUE, SWATCH_LINE, true, REPLAY_LAYER_FLOW, has_stances, draw_flow},
    {"triggers", "sets an event off", HUE_GREEN, SWATCH_DASHES, true, REPLAY_LAYER_TRIGGERS,
     has_stances, draw_triggers},
    {"courses", "set course", HUE_ORANGE, SWATCH_DASHES, true, REPLAY_LAYER_COURSES, has_stances,
     draw_courses},
    {"explored", "explored", HUE_WHITE, SWATCH_DOT, false, 0, has_explored, draw_explored},
    {"reservations", "reserved", HUE_PURPLE, SWATCH_SQUARE, true, 0, has_reservations,
     draw_reservations},
    {"path", "raw path", HUE_PURPLE, SWATCH_DASHES, false, NAV_STAGE_PATH, has_routes,
     draw_raw_path},
    {"waypoints", "waypoints", HUE_YELLOW, SWATCH_LINE, true, NAV_STAGE_WIDENED, has_routes,
     draw_waypoints},
    {"rides", "ride on a platform", HUE_GREEN, SWATCH_LINE, true, NAV_STAGE_WIDENED, has_rides,
     draw_rides},
    {"trail", "trail", HUE_SKY, SWATCH_LINE, true, 0, has_motion, draw_trails},
    {"goal", "goal", HUE_GREEN, SWATCH_DOT, true, 0, has_goals, draw_goals},
    {"blocker", "in the way", HUE_VERMILION, SWATCH_SQUARE, true, 0, has_blocker, draw_blocker},
    {"jam", "waits for", HUE_VERMILION, SWATCH_LINE, true, 0, has_jam, draw_jam},
    {"move", "failed move", HUE_WHITE, SWATCH_LINE, true, 0, has_failed_move, draw_failed_move},
    {"planned", "planned action", HUE_YELLOW, SWATCH_DASHES, true, 0, has_planned_actions,
     draw_planned_actions},
    {"actions", "worked on", HUE_ORANGE, SWATCH_SQUARE, true, 0, has_actions, draw_actions},
    {"refusals", "refused action", HUE_PURPLE, SWATCH_SQUARE, true, 0, has_refusals, draw_refusals},
};
const size_t layer_count = COUNT_OF(layer_table);

_Static_assert(COUNT_OF(layer_table) <= LAYER_LIMIT, "a view has a bit for each layer");

const char *layer_legend(const replay *recording, const layer *self)
{
    bool is_walkable = self->draw == draw_floor && self->variant == FLOOR_WALKABLE;
    const replay_layer *source = is_walkable ? replay_layer_of(recording, REPLAY_LAYER_WALKABLE)
                                 : self->draw == draw_stances
                                     ? replay_layer_of(recording, (replay_layer_kind)self->variant)
                                     : NULL;
    return source && *source->label ? source->label : self->legend;
}

int32_t layer_in_legend(const scene *source, int place)
{
    for (size_t i = 0; i < layer_count; i++)
        if (layer_table[i].has_content(source, &layer_table[i]) && place-- == 0)
            return (int32_t)i;
    return -1;
}

static bool find_layer(const char *name, size_t length, uint32_t *bits, problem *why)
{
    text names = {0};
    *bits = length == 3 && strncmp(name, "all", 3) == 0 ? UINT32_MAX : 0;
    for (size_t i = 0; i < layer_count; i++) {
        if (strlen(layer_table[i].name) == length &&
            strncmp(layer_table[i].name, name, length) == 0)
            *bits = 1u << i;
        text_printf(&names, "%s, ", layer_table[i].name);
    }
    if (!*bits)
        problem_set(why, "there is no layer \"%.*s\"; there are %sand all", (int)length, name,
                    text_string(&names));
    free(names.bytes);
    return *bits != 0;
}

bool layers_parse(const char *list, uint32_t *layers, problem *why)
{
    *layers = 0;
    for (size_t i = 0; i < layer_count; i++)
        if (layer_table[i].usual && (!list || *list == '+' || *list == '-'))
            *layers |= 1u << i;
    while (list && *list) {
        bool hides = *list == '-';
        list += hides || *list == '+';
        size_t length = strcspn(list, ",");
        uint32_t bits;
        if (!find_layer(list, length, &bits, why))
            return false;
        *layers = hides ? *layers & ~bits : *layers | bits;
        list += length + (list[length] == ',');
    }
    return true;
}

static void draw_selected_cell(render_pass *pass)
{
    nav_cell cell = pass->view->cell;
    nav_box whole = {{0, 0, 0}, {1, pass->scene->land ? 1 : 0, 1}};
    nav_block_def block = {.name = "cell"};
    if (pass->scene->land)
        block = nav_world_block_def(pass->world, nav_world_block_at(pass->world, cell));
    for (uint32_t i = 0; i == 0 || i < block.box_count; i++)
        mark_outline(pass, box_moved(block.box_count ? block.boxes[i] : whole, cell_corner(cell)),
                     (mark_style){HUE_WHITE, 2, .dashed = block.box_count == 0});
    mark_label(pass, box_moved(whole, cell_corner(cell)), HUE_WHITE, block.name);
}

void layers_draw(render_pass *pass)
{
    actors_draw_bodies(pass);
    for (size_t i = 0; i < layer_count; i++) {
        const layer *each = &layer_table[i];
        if ((pass->view->layers >> i & 1) && each->has_content(pass->scene, each))
            each->draw(pass, each);
    }
    actors_draw_outlines(pass);
    if (pass->view->has_cell)
        draw_selected_cell(pass);
}
