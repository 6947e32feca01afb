#include "replay/draw/cutaway.h"

#include "replay/draw/actors.h"

#include <stdlib.h>

enum {
    FAR = 2 * NAV_COORDINATE_LIMIT,
    SMALL_WORLD = 64, /* one no wider than this is cut right across */
    FIRST_REACH = 8,
    LAST_REACH = 128,
    SNAP = 4, /* a cut's rim moves in steps of this, so that it seldom moves */
    ROOM_RADIUS = 5,
    ROOM_SIDE = 2 * ROOM_RADIUS + 1,
    CEILING_LIMIT = 24
};

static const double SIGHT_LENGTH = 128, CLOSE_BY = 3;

typedef struct {
    const render_pass *pass;
    nav_box body;
    nav_cell feet;
    int32_t above_head; /* the lowest layer that the body is clear of */
    nav_cell toward;    /* the level axis that points most nearly at the camera; zero from above */
} subject;

static bool is_hidden(const render_pass *pass, const world_cut *cut, nav_vec3 point)
{
    nav_vec3 at_camera = vec3_subtract(point, vec3_scale(pass->eye.forward, SIGHT_LENGTH));
    nav_cell cell;
    return scenery_raycast(pass->scene->land, cut, point, at_camera, SCENERY_OPAQUE, &cell);
}

/* Two points, side by side, so that well over half of a body that passes is in sight. */
static bool is_body_hidden(const render_pass *pass, const world_cut *cut)
{
    nav_box body = pass_subject_box(pass);
    nav_vec3 aside = vec3_scale(pass->eye.right, (body.max.x - body.min.x) / 8);
    return is_hidden(pass, cut, vec3_add(box_centre(body), aside)) ||
           is_hidden(pass, cut, vec3_subtract(box_centre(body), aside));
}

int cutaway_hidden_count(const render_pass *pass, const world_cut *cut)
{
    int count = 2 * is_body_hidden(pass, cut);
    if (cut_region_holds(&cut->front, cut->front.min)) {
        /* The far rim of the cut should clear the feet, though something close by need not. */
        nav_vec3 feet = vec3_raised(pass_subject_feet(pass), 0.2);
        count += is_hidden(pass, cut, vec3_subtract(feet, vec3_scale(pass->eye.forward, CLOSE_BY)));
    }
    const incident *ongoing = pass->ongoing;
    if (pass_impasse(pass)) {
        count += is_hidden(pass, cut, vec3_raised(pass_subject_feet(pass), 0.3));
    } else if (ongoing) {
        count += is_hidden(pass, cut, vec3_raised(ongoing->position, 0.3));
        if (ongoing->move.kind != NAV_MOVE_NONE)
            count += is_hidden(pass, cut, vec3_raised(ongoing->move.to.position, 0.3));
    }
    return count;
}

static subject subject_of(const render_pass *pass)
{
    subject who = {.pass = pass, .body = pass_subject_box(pass)};
    who.feet = nav_cell_at(pass_subject_feet(pass));
    who.above_head = (int32_t)ceil(who.feet.y + who.body.max.y - who.body.min.y);
    nav_vec3 forward = pass->eye.forward;
    if (forward.y < -0.97)
        return who;
    if (fabs(forward.x) > fabs(forward.z))
        who.toward.x = forward.x < 0 ? 1 : -1;
    else
        who.toward.z = forward.z < 0 ? 1 : -1;
    return who;
}

/* How many cells nearer to the camera than the agent. */
static int32_t rows_in_front(const subject *who, nav_cell cell)
{
    return (cell.x - who->feet.x) * who->toward.x + (cell.z - who->feet.z) * who->toward.z;
}

/* ---- Is it under a roof? --------------------------------------------------------------------- */

static bool is_solid(const nav_world *world, nav_cell cell)
{
    return nav_world_block_def(world, nav_world_block_at(world, cell)).box_count > 0;
}

/* The columns that can be reached from the agent's at the height of its head. */
static size_t flood_room(const subject *who, nav_cell room[ROOM_SIDE * ROOM_SIDE])
{
    bool is_seen[ROOM_SIDE][ROOM_SIDE] = {{false}};
    is_seen[ROOM_RADIUS][ROOM_RADIUS] = true;
    room[0] = (nav_cell){who->feet.x, who->above_head - 1, who->feet.z};
    size_t count = 1;
    for (size_t next = 0; next < count; next++)
        for (box_side side = 0; side < SIDE_COUNT; side++) {
            nav_cell step = box_side_normal(side);
            nav_cell cell = {room[next].x + step.x, room[next].y, room[next].z + step.z};
            int32_t east = cell.x - who->feet.x, south = cell.z - who->feet.z;
            if (abs(east) > ROOM_RADIUS || abs(south) > ROOM_RADIUS ||
                is_seen[east + ROOM_RADIUS][south + ROOM_RADIUS])
                continue;
            is_seen[east + ROOM_RADIUS][south + ROOM_RADIUS] = true;
            if (!is_solid(who->pass->world, cell))
                room[count++] = cell;
        }
    return count;
}

/* In cells above `head`, or 0 for open sky. */
static int32_t ceiling_over(const nav_world *world, nav_cell head)
{
    for (int32_t rise = 1; rise <= CEILING_LIMIT; rise++)
        if (is_solid(world, (nav_cell){head.x, head.y + rise, head.z}))
            return rise;
    return 0;
}

/* The layer from which to lift the roof. A corridor that a cut in front lays wholly open keeps its
 * roof, for that may be the very thing that stops the agent. */
static bool find_roof(const subject *who, int32_t *level)
{
    nav_cell room[ROOM_SIDE * ROOM_SIDE];
    size_t count = flood_room(who, room);
    bool is_from_above = who->toward.x == 0 && who->toward.z == 0;
    int aside = 0, roofed = 0, low = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_from_above && rows_in_front(who, room[i]) == 0)
            continue;
        int32_t ceiling = ceiling_over(who->pass->world, room[i]);
        aside++;
        roofed += ceiling > 0;
        low += ceiling == 1;
    }
    *level = who->above_head + (is_from_above || 2 * low > roofed ? 0 : 1);
    return 3 * roofed > 2 * aside || (is_from_above && ceiling_over(who->pass->world, room[0]));
}

/* ---- The regions ----------------------------------------------------------------------------- */

static bool is_small_world(const render_pass *pass)
{
    nav_box bounds = pass_world_bounds(pass);
    return fmax(bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z) <= SMALL_WORLD;
}

static void spread(int32_t centre, int32_t reach, double world_width, int32_t *low, int32_t *high)
{
    bool is_whole = world_width <= SMALL_WORLD;
    int32_t snapped = centre - (centre % SNAP + SNAP) % SNAP;
    *low = is_whole ? -FAR : snapped - reach;
    *high = is_whole ? FAR : snapped + SNAP + reach;
}

static cut_region region_around(const subject *who, int32_t reach, int32_t floor)
{
    nav_box bounds = pass_world_bounds(who->pass);
    cut_region region = {.min.y = floor, .max.y = FAR};
    spread(who->feet.x, reach, bounds.max.x - bounds.min.x, &region.min.x, &region.max.x);
    spread(who->feet.z, reach, bounds.max.z - bounds.min.z, &region.min.z, &region.max.z);
    return region;
}

/* Down to the agent's feet; or, if its route never comes nearer, to the lowest part of that. */
static int32_t front_floor(const subject *who)
{
    const replay_route *route = pass_route(who->pass);
    nav_path path = route ? route->stages[NAV_STAGE_PATH] : (nav_path){0};
    int32_t floor = who->feet.y;
    for (uint32_t i = 0; i < path.count; i++) {
        nav_cell cell = nav_cell_at(path.moves[i].to.position);
        if (abs(cell.x - who->feet.x) + abs(cell.z - who->feet.z) > 2 * FIRST_REACH)
            continue;
        if (rows_in_front(who, cell) > 0)
            return who->feet.y;
        floor = cell.y < floor ? cell.y : floor;
    }
    return floor;
}

/* From `first_row` cells in front of the agent. */
static cut_region region_in_front(const subject *who, int32_t reach, int32_t first_row)
{
    cut_region region = region_around(who, reach, first_row ? front_floor(who) : who->feet.y);
    if (who->toward.x > 0)
        region.min.x = who->feet.x + first_row;
    else if (who->toward.x < 0)
        region.max.x = who->feet.x + 1 - first_row;
    else if (who->toward.z > 0)
        region.min.z = who->feet.z + first_row;
    else if (who->toward.z < 0)
        region.max.z = who->feet.z + 1 - first_row;
    else
        return (cut_region){0};
    return region;
}

/* The smallest cut that hides the least. The agent's own row of blocks is cut only as a last
 * resort. */
static world_cut widen(const subject *who, world_cut cut, bool is_roofed)
{
    world_cut best = cut;
    int fewest = cutaway_hidden_count(who->pass, &cut);
    for (int32_t first_row = 1; first_row >= 0; first_row--) {
        for (int32_t reach = FIRST_REACH / 2; fewest > 0 && reach <= LAST_REACH; reach *= 2) {
            if (is_roofed && reach >= FIRST_REACH)
                cut.roof = region_around(who, reach, cut.roof.min.y);
            cut.front = region_in_front(who, reach, first_row);
            int hidden = cutaway_hidden_count(who->pass, &cut);
            if (hidden < fewest) {
                best = cut;
                fewest = hidden;
            }
        }
        if (!is_body_hidden(who->pass, &best))
            break;
    }
    return best;
}

/* A building that hides much of the trip loses all that is above the trip's highest point. A
 * landscape is too wide for that, and keeps its hills and trees. */
static void uncover_trip(const subject *who, world_cut *cut)
{
    int hidden = 0;
    double highest = who->body.min.y;
    for (size_t i = 0; i < TRIP_SAMPLES; i++) {
        nav_vec3 at = pass_trip_sample(who->pass, i);
        hidden += is_hidden(who->pass, cut, vec3_raised(at, 0.5));
        highest = fmax(highest, at.y);
    }
    cut_region above =
        region_around(who, 0, (int32_t)floor(highest) + who->above_head - who->feet.y);
    if (3 * hidden > TRIP_SAMPLES)
        cut->roof = above;
}

world_cut cutaway_choose(const render_pass *pass)
{
    const view *seen = pass->view;
    world_cut cut = {0};
    if (seen->has_slice)
        cut.slice = (cut_region){{-FAR, seen->slice + 1, -FAR}, {FAR, FAR, FAR}};
    if (!seen->cutaway || seen->agent == REPLAY_NO_ACTOR)
        return cut;
    if (actor_is_a_dot(pass, seen->agent) && !is_small_world(pass))
        return cut;

    const incident *ongoing = pass->ongoing;
    if (ongoing && ongoing->hit.kind == NAV_HIT_BLOCK) {
        nav_cell cell = ongoing->hit.cell;
        cut.spared = (cut_region){cell, {cell.x + 1, cell.y + 1, cell.z + 1}};
    }
    subject who = subject_of(pass);
    int32_t roof_level;
    bool is_roofed = find_roof(&who, &roof_level);
    if (is_roofed) {
        cut.roof = region_around(&who, FIRST_REACH, roof_level);
        cut.front = region_in_front(&who, FIRST_REACH, 1);
    }
    cut = widen(&who, cut, is_roofed);
    if (!is_roofed && !ongoing && is_small_world(pass))
        uncover_trip(&who, &cut);
    return cut;
}
