#include "sim/run/label.h"

#include "replay/base/vector.h"
#include "replay/format/records.h"
#include "sim/judge/judge.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

double round_to(double parts, double value)
{
    return round(value * parts) / parts + 0.0; /* the sum turns -0 into 0 */
}

label point_label(nav_vec3 point)
{
    label made;
    snprintf(made.text, sizeof made.text, "%.12g,%.12g,%.12g", round_to(1000, point.x),
             round_to(1000, point.y), round_to(1000, point.z));
    return made;
}

static label shape_label(const nav_world *world, nav_hit hit)
{
    text words = {0};
    replay_add_shape(world, &hit, &words);
    label made;
    snprintf(made.text, sizeof made.text, "%s", text_string(&words));
    free(words.bytes);
    return made;
}

label hit_label(const nav_world *world, nav_hit hit)
{
    label made = {"an obstacle"};
    if (hit.kind == NAV_HIT_BLOCK)
        snprintf(made.text, sizeof made.text, "%s at %d,%d,%d",
                 nav_world_block_def(world, hit.block).name, hit.cell.x, hit.cell.y, hit.cell.z);
    if (hit.kind == NAV_HIT_WALL)
        snprintf(made.text, sizeof made.text, "the wall at %d,%d", hit.cell.x, hit.cell.z);
    if (hit.kind == NAV_HIT_COLLIDER || hit.kind == NAV_HIT_TRIANGLE)
        made = shape_label(world, hit);
    return made;
}

label action_label(const nav_world *world, nav_action action)
{
    bool has_block = action.block != NAV_AIR;
    label made;
    snprintf(made.text, sizeof made.text, "%s %s%sat %d,%d,%d", replay_action_gerund(action.kind),
             has_block ? nav_world_block_def(world, action.block).name : "", has_block ? " " : "",
             action.cell.x, action.cell.y, action.cell.z);
    return made;
}

const char *refusal_clause(refusal reason)
{
    static const char *const clauses[REFUSAL_COUNT] = {
        [REFUSAL_OUT_OF_REACH] = "it is out of reach",
        [REFUSAL_OUT_OF_SIGHT] = "it is out of sight",
        [REFUSAL_NOTHING_THERE] = "there is nothing there",
        [REFUSAL_NO_USE] = "a hand does nothing to it",
        [REFUSAL_SNEAKING] = "the agent is sneaking with something in its hand",
        [REFUSAL_CANNOT_DIG] = "the agent lacks \"can_dig\"",
        [REFUSAL_UNBREAKABLE] = "nothing breaks it",
        [REFUSAL_NOT_IN_INVENTORY] = "the agent has no such block",
        [REFUSAL_OCCUPIED] = "another block is there",
        [REFUSAL_NO_FACE] = "there is no face to place it against",
        [REFUSAL_NO_SUPPORT] = "nothing would hold it there",
        [REFUSAL_BODY_IN_THE_WAY] = "a body is in the way"};
    return clauses[reason] ? clauses[reason] : refusal_name(reason);
}

label death_label(const nav_body_def *def, const nav_body *body)
{
    label made = {"drowning"};
    if (judge_death(def, body) == NAV_REASON_FATAL_FALL)
        snprintf(made.text, sizeof made.text, "a fall of %.10g", round_to(100, body->fall));
    return made;
}

label word_point(const nav_world *world, nav_vec3 point)
{
    double x = round_to(100, point.x), y = round_to(100, point.y), z = round_to(100, point.z);
    label said;
    if (nav_world_kind_of(world) == NAV_WORLD_GRID)
        snprintf(said.text, sizeof said.text, "%.10g,%.10g", x, z);
    else
        snprintf(said.text, sizeof said.text, "%.10g,%.10g,%.10g", x, y, z);
    return said;
}

label word_cell(const nav_world *world, nav_cell cell)
{
    return word_point(world, cell_corner(cell));
}

static bool is_centred(nav_vec3 point)
{
    nav_cell cell = nav_cell_at(point);
    return point.x == cell.x + 0.5 && point.y == cell.y && point.z == cell.z + 0.5;
}

label word_span(const nav_world *world, nav_vec3 from, nav_vec3 to)
{
    bool by_cells = is_centred(from) && is_centred(to);
    label first = by_cells ? word_cell(world, nav_cell_at(from)) : word_point(world, from);
    label last = by_cells ? word_cell(world, nav_cell_at(to)) : word_point(world, to);
    label said;
    snprintf(said.text, sizeof said.text, "from %.48s to %.48s", first.text, last.text);
    return said;
}

const char *word_block(const nav_world *world, nav_hit hit)
{
    if (hit.kind == NAV_HIT_COLLIDER || hit.kind == NAV_HIT_TRIANGLE)
        return hit.kind == NAV_HIT_COLLIDER ? "collider" : "triangle";
    return hit.kind == NAV_HIT_BLOCK ? nav_world_block_def(world, hit.block).name : "wall";
}

label word_hit(const nav_world *world, nav_hit hit)
{
    label said, place = nav_world_surfaces(world) ? word_point(world, box_centre(hit.box))
                                                  : word_cell(world, hit.cell);
    if (hit.kind == NAV_HIT_OBSTACLE)
        snprintf(said.text, sizeof said.text, "the obstacle at %.48s",
                 word_point(world, box_centre(hit.box)).text);
    else if (replay_shape_name(world, &hit))
        snprintf(said.text, sizeof said.text, "%.160s at %.48s", shape_label(world, hit).text,
                 place.text);
    else
        snprintf(said.text, sizeof said.text, "the %.64s at %.48s", word_block(world, hit),
                 place.text);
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
                                                           [NAV_MOVE_LINK_CLIMB] = "climbs a link",
                                                           [NAV_MOVE_USE] = "opens a way",
                                                           [NAV_MOVE_DIG] = "digs",
                                                           [NAV_MOVE_PLACE] = "places a block",
                                                           [NAV_MOVE_TOWER] = "towers",
                                                           [NAV_MOVE_RIDE] = "rides"};
    return verbs[kind] ? verbs[kind] : "goes";
}
