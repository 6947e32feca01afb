#include "sim/oracle/wording.h"

#include "replay/base/vector.h"

#include <stdio.h>

static double to_hundredths(double value)
{
    return round(value * 100) / 100 + 0.0;
}

phrase word_point(const nav_world *world, nav_vec3 point)
{
    double x = to_hundredths(point.x), y = to_hundredths(point.y), z = to_hundredths(point.z);
    phrase said;
    if (nav_world_kind_of(world) == NAV_WORLD_GRID)
        snprintf(said.text, sizeof said.text, "%.10g,%.10g", x, z);
    else
        snprintf(said.text, sizeof said.text, "%.10g,%.10g,%.10g", x, y, z);
    return said;
}

phrase word_cell(const nav_world *world, nav_cell cell)
{
    return word_point(world, cell_corner(cell));
}

static bool is_centred(nav_vec3 point)
{
    nav_cell cell = nav_cell_at(point);
    return point.x == cell.x + 0.5 && point.y == cell.y && point.z == cell.z + 0.5;
}

phrase word_span(const nav_world *world, nav_vec3 from, nav_vec3 to)
{
    bool by_cells = is_centred(from) && is_centred(to);
    phrase first = by_cells ? word_cell(world, nav_cell_at(from)) : word_point(world, from);
    phrase last = by_cells ? word_cell(world, nav_cell_at(to)) : word_point(world, to);
    phrase said;
    snprintf(said.text, sizeof said.text, "from %.48s to %.48s", first.text, last.text);
    return said;
}

const char *word_block(const nav_world *world, nav_hit hit)
{
    if (hit.kind == NAV_HIT_COLLIDER || hit.kind == NAV_HIT_TRIANGLE)
        return hit.kind == NAV_HIT_COLLIDER ? "collider" : "triangle";
    return hit.kind == NAV_HIT_BLOCK ? nav_world_block_def(world, hit.block).name : "wall";
}

phrase word_hit(const nav_world *world, nav_hit hit)
{
    phrase said;
    snprintf(said.text, sizeof said.text, "the %.64s at %.48s", word_block(world, hit),
             (nav_world_surfaces(world) ? word_point(world, box_centre(hit.box))
                                        : word_cell(world, hit.cell))
                 .text);
    return said;
}

const char *word_move(nav_move_kind kind)
{
    static const char *const verbs[NAV_MOVE_KIND_COUNT] = {[NAV_MOVE_WALK] = "walks",
                                                           [NAV_MOVE_DIAGONAL] = "goes diagonally",
                                                           [NAV_MOVE_STEP] = "steps",
                                                           [NAV_MOVE_JUMP] = "jumps",
                                                           [NAV_MOVE_DROP] = "drops",
                                                           [NAV_MOVE_GAP] = "leaps a gap",
                                                           [NAV_MOVE_CLIMB] = "climbs",
                                                           [NAV_MOVE_SWIM] = "swims",
                                                           [NAV_MOVE_SHORTCUT] = "takes a shortcut",
                                                           [NAV_MOVE_LINK_JUMP] = "jumps a link",
                                                           [NAV_MOVE_LINK_CLIMB] = "climbs a link"};
    return verbs[kind] ? verbs[kind] : "goes";
}
