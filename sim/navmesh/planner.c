#include "sim/navmesh/planner.h"

#include "sim/json/document.h"
#include "sim/json/writer.h"
#include "sim/navmesh/fit.h"
#include "sim/navmesh/flat.h"
#include "sim/navmesh/locate.h"
#include "sim/navmesh/route.h"

#include <stdlib.h>

struct navmesh_planner {
    navmesh_graph graph;
    navmesh_locator locator;
    double step, eye_height;
};

navmesh_file *navmesh_file_open(const char *path, const char *hello, problem *why)
{
    navmesh_file file = {.settings = navmesh_settings_defaults()};
    cJSON *asked = must(cJSON_Parse(hello));
    bool ok = true;
    for (const cJSON *each = json_first(asked, "options"); ok && each; each = each->next)
        ok = navmesh_settings_set(&file.settings, each->string, each->valuestring, why);
    cJSON_Delete(asked);
    if (!ok || !navmesh_load(path, &file.mesh, why))
        return NULL;
    file.path = copy_text(path);
    return copy_bytes(&file, sizeof file);
}

/* ---- Links ----------------------------------------------------------------------------------- */

static bool has_link(const nav_world *world, const nav_link *wanted, double slack)
{
    uint32_t count;
    const nav_link *links = nav_world_links(world, &count);
    for (uint32_t i = 0; i < count; i++)
        if (nav_distance(links[i].from, wanted->from) <= slack &&
            nav_distance(links[i].to, wanted->to) <= slack &&
            links[i].bidirectional >= wanted->bidirectional)
            return true;
    return false;
}

/* A game animates a body across a connection, and the file does not say how. Ours climbs, unless
 * something is in the way that it must jump over. */
static bool add_connection(const navmesh_planner *self, navmesh_connection connection,
                           nav_world *world, problem *why)
{
    /* The link serves every body, so it must not depend on the one that comes first. */
    const nav_profile *profile = &nav_world_surfaces(world)->profile;
    navmesh_locator locator = {&self->graph, world, profile->radius, connection.radius,
                               fmax(profile->height, 2 * self->step)};
    navmesh_spot from = navmesh_spot_near(&locator, connection.from, connection.radius);
    navmesh_spot to = navmesh_spot_near(&locator, connection.to, connection.radius);
    if (!navmesh_filter_passes(&self->graph.filter, connection.flags) ||
        from.polygon == NAVMESH_NONE || to.polygon == NAVMESH_NONE)
        return true;
    drop_to_ground(world, &from.at, self->step, locator.height);
    drop_to_ground(world, &to.at, self->step, locator.height);
    double top = fmax(from.at.y, to.at.y) + self->step / 8;
    bool is_clear = level_is_clear(world, (nav_vec3){from.at.x, top, from.at.z},
                                   (nav_vec3){to.at.x, top, to.at.z});
    nav_link link = nav_link_defaults(is_clear ? NAV_LINK_CLIMB : NAV_LINK_JUMP);
    link.from = from.at;
    link.to = to.at;
    link.arc_height = profile->height;
    link.foreign = true;
    link.bidirectional = connection.bidirectional;
    if (nav_distance(from.at, to.at) == 0 || has_link(world, &link, connection.radius + self->step))
        return true;
    return nav_world_add_link(world, &link) == NAV_OK ||
           FAIL(why,
                "the connection from %g,%g,%g cannot be a link: a level has up to %d, each up to "
                "%d long",
                from.at.x, from.at.y, from.at.z, NAV_LINK_LIMIT, NAV_LINK_SPAN_LIMIT);
}

/* A route names a link's own ends, by which the follower knows it. */
static void join_links(navmesh_planner *self, const nav_world *world)
{
    uint32_t count;
    const nav_link *links = nav_world_links(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        navmesh_spot from = {navmesh_locate(&self->locator, links[i].from).polygon, links[i].from};
        navmesh_spot to = {navmesh_locate(&self->locator, links[i].to).polygon, links[i].to};
        if (from.polygon == NAVMESH_NONE || to.polygon == NAVMESH_NONE)
            continue;
        navmesh_graph_add_link(&self->graph, from, to);
        if (links[i].bidirectional)
            navmesh_graph_add_link(&self->graph, to, from);
    }
}

/* ---- Its life -------------------------------------------------------------------------------- */

static bool prepare(navmesh_planner *self, const navmesh_file *file, nav_world *world,
                    scenario_placement level, const nav_body_def *body, problem *why)
{
    transform placement;
    if (!navmesh_fit(&file->mesh, world, level, &file->settings, &placement, why))
        return false;
    const nav_profile *profile = &nav_world_surfaces(world)->profile;
    navmesh_data placed = navmesh_placed(&file->mesh, &placement);
    /* Detour joins the edges of two tiles that are up to twice its climb apart. */
    double climb = placed.climb > 0 ? 2 * placed.climb : profile->step_height;
    double gap = profile->radius / 50;
    if (!navmesh_graph_build(&self->graph, placed, &file->settings.filter, gap, climb + gap, why))
        return false;
    if (self->graph.polygons.count == 0)
        return FAIL(why, "none of its polygons has one of include_flags and none of exclude_flags");

    double reach = file->settings.reach;
    self->step = profile->step_height;
    self->eye_height = 0.9 * body->height;
    self->locator = (navmesh_locator){&self->graph, world, body->radius,
                                      reach > 0 ? reach : fmax(4 * body->radius, body->height),
                                      fmax(body->height, 2 * self->step)};
    for (size_t i = 0; i < placed.connections.count; i++)
        if (!add_connection(self, placed.connections.items[i], world, why))
            return false;
    join_links(self, world);
    return true;
}

navmesh_planner *navmesh_planner_open(const navmesh_file *file, nav_world *world,
                                      scenario_placement level, const nav_body_def *body,
                                      problem *why)
{
    navmesh_planner *self = allocate(1, sizeof *self);
    if (prepare(self, file, world, level, body, why))
        return self;
    problem_prefix(why, "%s", file->path);
    navmesh_planner_close(self);
    return NULL;
}

void navmesh_planner_close(navmesh_planner *self)
{
    if (self)
        navmesh_graph_free(&self->graph);
    free(self);
}

const navmesh_graph *navmesh_planner_graph(const navmesh_planner *self)
{
    return &self->graph;
}

double navmesh_planner_gap(const navmesh_planner *self, nav_vec3 place)
{
    navmesh_spot near = navmesh_locate(&self->locator, place);
    return near.polygon == NAVMESH_NONE ? INFINITY : flat_distance(near.at, place);
}

/* ---- Answers --------------------------------------------------------------------------------- */

typedef struct {
    navmesh_spot start;
    double distance;
    bool needs_sight, is_partial;
} trip;

typedef struct {
    navmesh_route route;
    int target;       /* that it reaches, or -1 */
    double shortfall; /* if it does not */
} way;

/* To learn this by searching would take all of the start's island. */
static bool is_out_of_reach(const navmesh_planner *self, const trip *asked, navmesh_spot goal,
                            nav_vec3 target)
{
    uint32_t island = navmesh_island_of(&self->graph, asked->start.polygon);
    if (goal.polygon != NAVMESH_NONE && navmesh_island_of(&self->graph, goal.polygon) == island)
        return false;
    nav_box around = box_grown((nav_box){target, target}, asked->distance);
    around.min.y -= self->step;
    around.max.y += self->locator.height;
    index_list near = {0};
    box_tree_find(&self->graph.polygons, around, &near);
    bool is_far = true;
    for (size_t i = 0; i < near.count; i++)
        is_far &= navmesh_island_of(&self->graph, near.items[i]) != island;
    free(near.items);
    return is_far;
}

static way way_to(const navmesh_planner *self, const trip *asked, nav_vec3 target, int index)
{
    const nav_world *world = self->locator.world;
    navmesh_spot goal = navmesh_locate(&self->locator, target);
    if (!asked->is_partial && is_out_of_reach(self, asked, goal, target))
        return (way){.target = -1, .shortfall = INFINITY};
    way found = {navmesh_find_route(&self->graph, asked->start, goal), .target = index};
    nav_vec3 end = found.route.points.items[found.route.points.count - 1];
    drop_to_ground(world, &end, self->step, self->locator.height);
    if (found.route.is_whole) {
        /* The navmesh stops short of walls, and the body can walk the rest. */
        if (flat_distance(end, target) > 0) {
            *LIST_ADD(&found.route.points) = target;
            found.route.cost += flat_distance(end, target);
        }
    } else if (nav_distance(end, target) > asked->distance ||
               (asked->needs_sight && !level_is_clear(world, vec3_raised(end, self->eye_height),
                                                      vec3_raised(target, self->step)))) {
        found.target = -1;
        found.shortfall = nav_distance(end, target);
    }
    return found;
}

static bool is_better(const way *a, const way *b)
{
    if ((a->target >= 0) != (b->target >= 0))
        return a->target >= 0;
    return a->target >= 0 ? a->route.cost < b->route.cost : a->shortfall < b->shortfall;
}

static nav_vec3 point_of(const cJSON *list)
{
    const cJSON *x = list->child;
    return (nav_vec3){x->valuedouble, x->next->valuedouble, x->next->next->valuedouble};
}

static way best_way(const navmesh_planner *self, const cJSON *question)
{
    trip asked = {navmesh_locate(&self->locator, point_of(json_member(question, "from"))),
                  json_member(question, "distance")->valuedouble,
                  cJSON_IsTrue(json_member(question, "require_los")),
                  cJSON_IsTrue(json_member(question, "partial"))};
    way best = {.target = -1, .shortfall = INFINITY};
    if (asked.start.polygon == NAVMESH_NONE)
        return best;
    if (json_member(question, "to"))
        return way_to(self, &asked, point_of(json_member(question, "to")), 0);
    int index = 0;
    for (const cJSON *each = json_first(question, "targets"); each; each = each->next) {
        way other = way_to(self, &asked, point_of(each), index++);
        bool wins = is_better(&other, &best);
        free((wins ? best : other).route.points.items);
        best = wins ? other : best;
    }
    return best;
}

void navmesh_planner_answer(const navmesh_planner *self, const char *question, text *reply)
{
    cJSON *asked = must(cJSON_Parse(question));
    way best = best_way(self, asked);
    bool is_found = best.target >= 0;
    json_writer json = json_object(JSON_INLINE);
    json_write_bool(&json, "found", is_found);
    if (is_found && json_member(asked, "targets"))
        json_write_integer(&json, "target", best.target);
    if (is_found || cJSON_IsTrue(json_member(asked, "partial"))) {
        json_write_number(&json, "cost", best.route.cost);
        json_begin_array(&json, "points", JSON_INLINE);
        for (size_t i = 0; i < best.route.points.count; i++)
            json_write_vec3(&json, NULL, best.route.points.items[i]);
        json_end(&json);
    }
    json_end(&json);
    reply->size = 0;
    text_append(reply, json.out.bytes, json.out.size - 1); /* less its line break */
    free(json.out.bytes);
    free(best.route.points.items);
    cJSON_Delete(asked);
}
