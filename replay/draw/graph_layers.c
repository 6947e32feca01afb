#include "replay/draw/graph_layers.h"

#include "replay/draw/marks.h"
#include "replay/draw/surfaces.h"

enum { LINK_POINTS = 17, NAMED_LINK_LIMIT = 8 };

/* Marks that would be closer than this, in units of the interface, would only be noise. */
static const double LEAST_GAP = 6, JOINT_GAP = 12;

static const color ISLAND_HUES[] = {HUE_ORANGE, HUE_SKY, HUE_PURPLE, HUE_YELLOW, HUE_BLUE};

static double spacing_of(const render_pass *pass)
{
    const nav_surfaces_def *geometry = nav_world_surfaces(pass->world);
    return geometry ? geometry->profile.spacing : 1;
}

static double gap_on_screen(const render_pass *pass)
{
    return spacing_of(pass) * pass->eye.scale / pass->view->ui_scale;
}

static surface_cut cut_of(const render_pass *pass)
{
    if (nav_world_surfaces(pass->world))
        return surfaces_choose_cut(pass);
    return (surface_cut){.level = INFINITY};
}

/* A stance goes with the ground that it stands on. */
static bool is_shown(const render_pass *pass, surface_cut cut, uint32_t stance)
{
    const floor_plan *plan = &pass->scene->floor;
    nav_vec3 at = plan->graph->stances[stance].position;
    return at.y <= cut.level && pass_shows_ground(pass, at) &&
           !(cut.backs && plan->tiles[stance].on_back);
}

/* ---- The floor ------------------------------------------------------------------------------- */

bool has_floor_plan(const scene *source, const layer *self)
{
    (void)self;
    return source->floor.graph != NULL;
}

/* Where a replay has only the part of the graph that is near the action, these would mislead. */
bool has_islands(const scene *source, const layer *self)
{
    (void)self;
    const replay *recording = source->recording;
    return source->floor.islands.count > 1 &&
           (nav_world_surfaces(recording->world) || recording->actors.count == 0);
}

/* The part of the square around `centre` that lies in the bake's volumes. */
static nav_box clip_to_volumes(const nav_world *world, nav_vec3 centre, double radius)
{
    nav_box whole = box_grown((nav_box){centre, centre}, radius), kept = {centre, centre};
    const nav_surfaces_def *geometry = nav_world_surfaces(world);
    if (!geometry || geometry->volume_count == 0)
        return whole;
    for (uint32_t i = 0; i < geometry->volume_count; i++) {
        nav_box part = box_shared(whole, geometry->volumes[i]);
        if (box_holds(part, part.min))
            kept = box_including(box_including(kept, part.min), part.max);
    }
    return kept;
}

static void draw_tile(const render_pass *pass, uint32_t stance, double radius, paint fill)
{
    const floor_plan *plan = &pass->scene->floor;
    nav_vec3 at = plan->graph->stances[stance].position;
    floor_tile tile = plan->tiles[stance];
    nav_box area = clip_to_volumes(pass->world, at, radius);
    nav_vec3 east = {1, tile.slope_x, 0}, south = {0, tile.slope_z, 1};
    nav_vec3 corner = vec3_add(
        at, vec3_add(vec3_scale(east, area.min.x - at.x), vec3_scale(south, area.min.z - at.z)));
    mark_shape(pass,
               (parallelogram){corner, vec3_scale(east, area.max.x - area.min.x),
                               vec3_scale(south, area.max.z - area.min.z)},
               fill);
}

/* Each island but the largest gets a rim of another colour. */
void draw_floor(render_pass *pass, const layer *self)
{
    const floor_plan *plan = &pass->scene->floor;
    surface_cut cut = cut_of(pass);
    double radius = spacing_of(pass) * (gap_on_screen(pass) > JOINT_GAP ? 0.46 : 0.5);
    for (uint32_t i = 0; i < plan->graph->stance_count; i++) {
        uint32_t island = plan->islands.of_stance[i];
        if (!is_shown(pass, cut, i))
            continue;
        if (self->variant == FLOOR_WALKABLE)
            draw_tile(pass, i, radius, (paint){self->color, .transparency = 0.5});
        else if (island > 0 && plan->tiles[i].sides != FLOOR_ALL_SIDES)
            draw_tile(
                pass, i, radius,
                (paint){ISLAND_HUES[(island - 1) % COUNT_OF(ISLAND_HUES)], .transparency = 0.05});
    }
}

void draw_points(render_pass *pass, const layer *self)
{
    const floor_plan *plan = &pass->scene->floor;
    surface_cut cut = cut_of(pass);
    double gap = gap_on_screen(pass);
    for (uint32_t i = 0; gap >= LEAST_GAP && i < plan->graph->stance_count; i++)
        if (is_shown(pass, cut, i))
            mark_dot(pass, plan->graph->stances[i].position,
                     (mark_style){self->color, fmin(gap / 5, 5), .subtle = true});
}

bool has_connections(const scene *source, const layer *self)
{
    return has_floor_plan(source, self) && source->floor.graph->connection_count > 0;
}

void draw_connections(render_pass *pass, const layer *self)
{
    const floor_plan *plan = &pass->scene->floor;
    surface_cut cut = cut_of(pass);
    double gap = gap_on_screen(pass);
    for (uint32_t i = 0; gap >= JOINT_GAP && i < plan->graph->connection_count; i++) {
        replay_connection each = plan->graph->connections[i];
        if (!replay_connection_is_link(each) && is_shown(pass, cut, each.from) &&
            is_shown(pass, cut, each.to))
            mark_line(pass, plan->graph->stances[each.from].position,
                      plan->graph->stances[each.to].position,
                      (mark_style){self->color, 0.4, .subtle = true});
    }
}

/* ---- Volumes and links ----------------------------------------------------------------------- */

bool has_volumes(const scene *source, const layer *self)
{
    (void)self;
    const nav_surfaces_def *geometry = nav_world_surfaces(source->recording->world);
    return geometry && geometry->volume_count > 0;
}

void draw_volumes(render_pass *pass, const layer *self)
{
    const nav_surfaces_def *geometry = nav_world_surfaces(pass->world);
    for (uint32_t i = 0; i < geometry->volume_count; i++)
        mark_outline(pass, geometry->volumes[i],
                     (mark_style){self->color, 1.2, .dashed = true, .subtle = true});
}

bool has_links(const scene *source, const layer *self)
{
    (void)self;
    uint32_t count;
    nav_world_links(source->recording->world, &count);
    return count > 0;
}

/* Returns how many points it took. */
static size_t link_polyline(const nav_link *link, nav_vec3 from, nav_vec3 to,
                            nav_vec3 points[LINK_POINTS])
{
    if (link->kind == NAV_LINK_CLIMB) {
        nav_vec3 lower = from.y < to.y ? from : to;
        size_t count = 0;
        points[count++] = from;
        if (from.y != to.y && (from.x != to.x || from.z != to.z))
            points[count++] = (nav_vec3){lower.x, fmax(from.y, to.y), lower.z};
        points[count++] = to;
        return count;
    }
    for (size_t i = 0; i < LINK_POINTS; i++) {
        double along = (double)i / (LINK_POINTS - 1);
        points[i] = vec3_raised(vec3_add(from, vec3_scale(vec3_subtract(to, from), along)),
                                4 * link->arc_height * along * (1 - along));
    }
    return LINK_POINTS;
}

void draw_links(render_pass *pass, const layer *self)
{
    uint32_t count;
    const nav_link *links = nav_world_links(pass->recording->world, &count);
    mark_style style = {self->color, 2.5, .outlined = true};
    nav_vec3 points[LINK_POINTS];
    for (const nav_link *link = links; link < links + count; link++) {
        mark_arrow(pass, points, link_polyline(link, link->from, link->to, points), style);
        if (link->bidirectional)
            mark_arrow(pass, points, link_polyline(link, link->to, link->from, points), style);
    }
}

void draw_refused_links(render_pass *pass, const layer *self)
{
    const replay_layer *refused = replay_layer_of(pass->recording, REPLAY_LAYER_REFUSED_LINKS);
    for (uint32_t i = 0; i < refused->stance_count; i++) {
        nav_vec3 at = refused->stances[i].position;
        mark_dot(pass, at, (mark_style){self->color, 11, .outlined = true, .on_top = true});
        if (refused->stance_count <= NAMED_LINK_LIMIT)
            mark_label(pass, box_grown((nav_box){at, at}, 0.1), self->color, "link refused");
    }
}
