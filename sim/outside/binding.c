#include "sim/outside/binding.h"

#include "sim/scenario/external.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    pathfinder *pathfinder;
    nav_world *world;
    nav_body_def body;
    nav_pathfinder callbacks;
    nav_way best;             /* the cheapest route so far, which owns its points and actions */
    LIST(hands_news) news;    /* by an agent's tag */
    LIST(own_move) own_moves; /* the same */
    labelled_moves labels;    /* of its routes */
    navmesh_planner *navmesh;
} binding;

static const outside_answer *ask(const binding *self, char *line, answer_reader *read,
                                 uint32_t target_count)
{
    return pathfinder_ask(self->pathfinder,
                          (question){self->world, &self->body, line, read, target_count,
                                     .may_be_cached = read == read_moves,
                                     .navmesh = self->navmesh});
}

static nav_steps ask_moves(void *user, nav_vec3 from)
{
    const binding *self = user;
    const outside_answer *said = ask(self, question_of_moves(from), read_moves, 0);
    self->pathfinder->has_promised |= said && said->steps.count > 0;
    return said ? (nav_steps){said->steps.items, (uint32_t)said->steps.count} : (nav_steps){0};
}

static void keep_labels(binding *self, const nav_trip *trip, const outside_answer *said)
{
    if (said && said->has_labelled)
        labels_add_route(&self->labels, trip->from, said->helm.way, said->labels.items);
}

static nav_way ask_way(binding *self, const nav_trip *trip, bool nearest)
{
    const outside_answer *said = ask(self, question_of_route(trip, nearest),
                                     nearest ? read_nearest : read_route, trip->target_count);
    keep_labels(self, trip, said);
    self->pathfinder->has_promised |= said && said->helm.way.target >= 0;
    return said ? said->helm.way : (nav_way){.target = -1};
}

static double cost_of(nav_vec3 from, nav_way way)
{
    double length = 0;
    for (uint32_t i = 0; i < way.count; i++)
        length += nav_distance(i ? way.points[i - 1] : from, way.points[i]);
    return way.cost > 0 ? way.cost : length;
}

static void forget_best(binding *self)
{
    free((void *)self->best.points);
    free((void *)self->best.actions);
    self->best = (nav_way){.target = -1};
}

static nav_way ask_each_target(binding *self, const nav_trip *trip)
{
    forget_best(self);
    for (uint32_t i = 0; i < trip->target_count; i++) {
        nav_trip one = *trip;
        one.targets += i;
        one.target_count = 1;
        nav_way way = ask_way(self, &one, false);
        way.cost = cost_of(trip->from, way);
        if (way.target < 0 || (self->best.target >= 0 && way.cost >= self->best.cost))
            continue;
        forget_best(self);
        way.target = (int32_t)i;
        way.points = copy_bytes(way.points, way.count * sizeof *way.points);
        way.actions = copy_bytes(way.actions, way.action_count * sizeof *way.actions);
        self->best = way;
    }
    return self->best;
}

/* Either kind of question stands in for the other, where only one is offered. */
static nav_way ask_route(void *user, const nav_trip *trip)
{
    binding *self = user;
    if (pathfinder_offers(self->pathfinder, OFFER_NEAREST) &&
        (trip->choosing || !pathfinder_offers(self->pathfinder, OFFER_ROUTES)))
        return ask_way(self, trip, true);
    return trip->target_count == 1 ? ask_way(self, trip, false) : ask_each_target(self, trip);
}

static hands_news *news_of(binding *self, uint32_t tag)
{
    while (self->news.count <= tag) {
        (void)LIST_ADD(&self->own_moves);
        hands_news *added = LIST_ADD(&self->news);
        memcpy(added->inventory, self->body.hands.items, sizeof added->inventory);
    }
    return &self->news.items[tag];
}

static nav_helm ask_controls(void *user, uint32_t tag, uint32_t tick, const nav_body *body,
                             const nav_trip *trip)
{
    binding *self = user;
    hands_news *news =
        nav_world_kind_of(self->world) == NAV_WORLD_BLOCKS ? news_of(self, tag) : NULL;
    char *line = question_of_controls(trip, tag, tick, body, news ? &self->body : NULL, news);
    if (news)
        news->answers.count = 0;
    const outside_answer *said = ask(self, line, read_controls, trip->target_count);
    if (said && news)
        self->own_moves.items[tag] = said->own_move;
    keep_labels(self, trip, said);
    self->pathfinder->has_promised |= said && said->helm.status != NAV_STATUS_UNREACHABLE;
    return said ? said->helm : (nav_helm){.status = NAV_STATUS_STUCK, .way.target = -1};
}

pathfinder *pathfinder_of_model(const scenario_model *model, nav_world_kind kind, problem *why)
{
    if (!model->command) {
        problem_set(why,
                    "the model is \"external\": name the pathfinder with --model exec:COMMAND, "
                    "socket:COMMAND, plugin:FILE.so or navmesh:FILE");
        return NULL;
    }
    pathfinder *opened = pathfinder_open(model->command, why);
    if (opened && !(opened->hello.offers & OFFERS_OF_PATHFINDERS)) {
        problem_set(why, "%s finds no paths, and only steps bodies: give it to --body",
                    opened->hello.name);
        return NULL;
    }
    if (!opened || opened->hello.worlds >> kind & 1)
        return opened;
    problem_set(why, "%s does not list \"%s\" among its worlds", model->command, world_names[kind]);
    return NULL;
}

bool pathfinders_open_for(const scenario *source, problem *why)
{
    model_list models = scenario_external_models(source);
    bool opened = true;
    for (size_t i = 0; opened && i < models.count; i++)
        opened = pathfinder_of_model(models.items[i], source->world.kind, why) != NULL;
    free(models.items);
    const pathfinder *mover = pathfinder_of_bodies();
    for (size_t i = 0; opened && mover && i < source->agents.count; i++) {
        nav_body_def body = scenario_body_to_nav(source, source->agents.items[i].body);
        opened = pathfinder_serves(mover, source->world.kind, &body, why);
    }
    return opened;
}

const nav_pathfinder *binding_open(const scenario_model *model, nav_world *world, nav_body_def body,
                                   scenario_placement level, problem *why)
{
    pathfinder *opened = pathfinder_of_model(model, nav_world_kind_of(world), why);
    navmesh_planner *navmesh = NULL;
    if (!opened || !pathfinder_serves(opened, nav_world_kind_of(world), &body, why) ||
        (opened->navmesh &&
         !(navmesh = navmesh_planner_open(opened->navmesh, world, level, &body, why))))
        return NULL;
    binding *self = allocate(1, sizeof *self);
    *self = (binding){opened, world, body, .callbacks.user = self, .navmesh = navmesh};
    if (pathfinder_offers(opened, OFFER_MOVES))
        self->callbacks.moves = ask_moves;
    if (pathfinder_offers(opened, OFFER_ROUTES) || pathfinder_offers(opened, OFFER_NEAREST))
        self->callbacks.route = ask_route;
    if (pathfinder_offers(opened, OFFER_CONTROLS))
        self->callbacks.steer = ask_controls;
    return &self->callbacks;
}

void binding_close(const nav_pathfinder *callbacks)
{
    if (!callbacks)
        return;
    binding *self = callbacks->user;
    forget_best(self);
    for (size_t i = 0; i < self->news.count; i++)
        free(self->news.items[i].answers.items);
    free(self->news.items);
    free(self->own_moves.items);
    free(self->labels.items);
    navmesh_planner_close(self->navmesh);
    free(self);
}

void binding_meet_agent(const nav_graph *graph, uint32_t tag)
{
    if (!graph_is_steered_outside(graph))
        return;
    binding *self = nav_graph_pathfinder(graph)->user;
    hands_news *news = news_of(self, tag);
    self->own_moves.items[tag] = (own_move){0};
    news->answers.count = 0;
    memcpy(news->inventory, self->body.hands.items, sizeof news->inventory);
}

void binding_tell_hands(const nav_graph *graph, uint32_t tag, const action_answer *answers,
                        size_t answer_count, const nav_item *items, size_t item_count)
{
    if (!graph_is_steered_outside(graph))
        return;
    hands_news *news = news_of(nav_graph_pathfinder(graph)->user, tag);
    for (size_t i = 0; i < answer_count; i++)
        if (answers[i].kind != ANSWER_BEGUN)
            *LIST_ADD(&news->answers) = answers[i];
    for (size_t i = 0; i < NAV_ITEM_LIMIT; i++)
        news->inventory[i] = i < item_count ? items[i] : (nav_item){0};
}

own_move binding_take_own_move(const nav_graph *graph, uint32_t tag)
{
    binding *self = graph_is_steered_outside(graph) ? nav_graph_pathfinder(graph)->user : NULL;
    if (!self || tag >= self->own_moves.count)
        return (own_move){0};
    own_move asked = self->own_moves.items[tag];
    self->own_moves.items[tag] = (own_move){0};
    return asked;
}

void binding_tell(const nav_graph *graph, const char *line)
{
    binding *self = nav_graph_pathfinder(graph)->user;
    pathfinder_tell(self->pathfinder, self->world, &self->body, line);
}

const pathfinder *pathfinder_of_graph(const nav_graph *graph)
{
    const nav_pathfinder *callbacks = nav_graph_pathfinder(graph);
    return callbacks ? ((const binding *)callbacks->user)->pathfinder : NULL;
}

/* A search meets too many moves to keep their labels, so it is asked again. */
static move_label label_among_moves(const binding *self, nav_vec3 from, nav_vec3 to)
{
    const outside_answer *said = ask(self, question_of_moves(from), read_moves, 0);
    labelled_moves offered = {0};
    for (size_t i = 0; said && i < said->steps.count; i++) {
        const nav_step *step = &said->steps.items[i];
        *LIST_ADD(&offered) =
            (labelled_move){from, step->to, step->action_count > 0, said->labels.items[i]};
    }
    move_label found = labels_find(&offered, from, to);
    free(offered.items);
    return found;
}

move_label label_of_move(const nav_graph *graph, nav_vec3 from, nav_vec3 to)
{
    const nav_pathfinder *callbacks = nav_graph_pathfinder(graph);
    if (!callbacks)
        return (move_label){0};
    const binding *self = callbacks->user;
    move_label found = labels_find(&self->labels, from, to);
    bool may_have_one = callbacks->moves && self->pathfinder->said.has_labelled;
    return !found.text[0] && may_have_one ? label_among_moves(self, from, to) : found;
}

const navmesh_planner *navmesh_of_graph(const nav_graph *graph)
{
    const nav_pathfinder *callbacks = nav_graph_pathfinder(graph);
    return callbacks ? ((const binding *)callbacks->user)->navmesh : NULL;
}

bool graph_is_routed_outside(const nav_graph *graph)
{
    return nav_graph_pathfinder(graph) && nav_graph_pathfinder(graph)->route;
}

bool graph_is_steered_outside(const nav_graph *graph)
{
    return nav_graph_pathfinder(graph) && nav_graph_pathfinder(graph)->steer;
}

bool pathfinder_can_plan(const pathfinder *self, problem *why)
{
    return (self->hello.offers & OFFERS_OF_PLANNERS) ||
           FAIL(why, "%s offers only controls, and this needs its moves or its routes",
                self->hello.name);
}

bool graph_can_plan(const nav_graph *graph, problem *why)
{
    return !pathfinder_of_graph(graph) || pathfinder_can_plan(pathfinder_of_graph(graph), why);
}

const char *planner_name(const nav_graph *graph, const scenario_model *model)
{
    const pathfinder *outside = pathfinder_of_graph(graph);
    return outside ? outside->hello.name : scenario_model_name(model);
}
