/* Choosing the tick and the camera that show a failure, or else the trip, best. */
#include "replay/draw/cutaway.h"
#include "replay/draw/jam_layer.h"
#include "replay/draw/surfaces.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_WIDTH = 1280, USUAL_HEIGHT = 720 };

static const double USUAL_PITCH = 30, SURVEY_PITCH = 50;
static const double YAW_ASKEW = 22; /* from an axis, so that two sides of each block show */
static const double CLOSE_SPAN = 11, CLOSE_GRID_SPAN = 18;
static const double BREATHING_ROOM = 1.12;
static const double JAM_SURROUNDINGS = 4; /* in widths of a body */

static bool is_flat(const scene *self)
{
    return nav_world_grid(self->recording->world) != NULL;
}

static double fitting_span(camera_pose *pose, const render_pass *pass, nav_box box)
{
    camera_pose fitted = pass->view->top_down ? (camera_pose){.pitch = 90} : *pose;
    double aspect = (double)pass->panels.world.width / pass->panels.world.height;
    camera_fit(&fitted, box, aspect);
    if (nav_world_surfaces(pass->world) && pass->view->agent == REPLAY_NO_ACTOR)
        surfaces_fit(pass->world, &fitted, aspect);
    pose->target = fitted.target;
    return fmin(fmax(fitted.span * BREATHING_ROOM, VIEW_LEAST_SPAN), VIEW_MOST_SPAN);
}

static nav_box with_path(nav_box box, nav_path path)
{
    for (uint32_t i = 0; i < path.count; i++)
        box = box_including(box, path.moves[i].to.position);
    return box;
}

/* Encloses where the selected agent went and meant to go, and where the others are. */
static nav_box trip_bounds(const render_pass *pass)
{
    const replay *recording = pass->recording;
    int32_t agent = pass->view->agent;
    nav_box box = pass_actor_box(pass, agent);
    const history *past = &pass->scene->past;
    double void_level = pass_world_bounds(pass).min.y;
    for (size_t i = 0; i < past->samples.count; i++)
        if (past->samples.items[i].position.y >= void_level)
            box = box_including(box, past->samples.items[i].position);
    for (size_t i = 0; i < recording->actors.count; i++)
        if (!pass->states[i].absent)
            box = box_including(box, pass->states[i].body.position);
    const replay_goal *goal = replay_goal_at(recording, agent, pass->view->tick);
    for (uint32_t i = 0; goal && i < goal->target_count; i++)
        box = box_including(box, goal->targets[i]);
    const replay_route *route = pass_route(pass);
    return route ? with_path(box, route->stages[NAV_STAGE_PATH]) : box;
}

/* Side-on to `along`, with as little as may be in the way. */
static double choose_yaw(scene *self, view trial, nav_vec3 along)
{
    double best_yaw = 0, best_penalty = INFINITY, length = fmax(hypot(along.x, along.z), 1e-6);
    for (int choice = 0; choice < 8; choice++) {
        int quarter = choice / 2;
        trial.pose.yaw = quarter * 90 + (choice % 2 ? YAW_ASKEW : -YAW_ASKEW);
        render_pass pass;
        pass_begin(&pass, self, &trial);
        double penalty = 4 * (1 - fabs(vec3_dot(along, pass.eye.right)) / length) + 0.01 * choice;
        if (self->land) {
            world_cut cut = cutaway_choose(&pass);
            penalty += cutaway_hidden_count(&pass, &cut) +
                       0.2 * cutaway_hidden_count(&pass, &(world_cut){0});
        } else if (nav_world_surfaces(pass.world)) {
            surface_cut whole = {INFINITY, self->floor.faces_up};
            penalty += surfaces_hide(&pass, whole, box_centre(pass_subject_box(&pass)));
        }
        if (penalty < best_penalty) {
            best_penalty = penalty;
            best_yaw = trial.pose.yaw;
        }
    }
    return best_yaw;
}

void scene_aim_at_world(scene *self, view *seen)
{
    render_pass pass;
    pass_begin(&pass, self, seen);
    seen->follows = false;
    seen->pose.span = fitting_span(&seen->pose, &pass, pass_world_bounds(&pass));
}

/* What should lie across the picture: the face of a shape, but the length of a gap or a drop. */
static nav_vec3 breadth_of(const replay_impasse *shown)
{
    nav_vec3 step = vec3_subtract(shown->to, shown->from);
    return shown->hit.kind ? (nav_vec3){-step.z, 0, step.x} : (nav_vec3){step.x, 0, step.z};
}

static void choose_angles(scene *self, view *seen)
{
    seen->pose = (camera_pose){.yaw = -YAW_ASKEW, .pitch = USUAL_PITCH, .span = CLOSE_SPAN};
    render_pass pass;
    pass_begin(&pass, self, seen);
    if (pass_impasse(&pass)) {
        seen->pose.pitch = SURVEY_PITCH;
        seen->pose.yaw = choose_yaw(self, *seen, breadth_of(pass_impasse(&pass)));
        return;
    }
    if (seen->agent == REPLAY_NO_ACTOR) {
        nav_box world = nav_world_bounds(self->recording->world);
        seen->pose.pitch = SURVEY_PITCH;
        seen->pose.yaw += world.max.z - world.min.z > 1.2 * (world.max.x - world.min.x) ? 90 : 0;
        return;
    }
    const incident *ongoing = pass.ongoing;
    nav_box trip = trip_bounds(&pass);
    nav_vec3 size = vec3_subtract(trip.max, trip.min);
    nav_vec3 along = size.x >= size.z ? (nav_vec3){1, 0, 0} : (nav_vec3){0, 0, 1};
    if (pass_jam(&pass)) {
        const jam_wait first = pass_jam(&pass)->waits[0];
        along = vec3_subtract(pass.states[first.awaited].body.position,
                              pass.states[first.agent].body.position);
        seen->pose.pitch = SURVEY_PITCH;
    } else if (ongoing && ongoing->move.kind != NAV_MOVE_NONE) {
        nav_vec3 move = vec3_subtract(ongoing->move.to.position, ongoing->from.position);
        along = hypot(move.x, move.z) > 0.1 ? move : along;
    } else if (fmin(size.x, size.z) > 2) {
        seen->pose.pitch = SURVEY_PITCH;
    }
    seen->pose.yaw = choose_yaw(self, *seen, along);
}

/* The front of a jam, with some room round it, unless the whole world is no larger. */
static void close_in_on_jam(const render_pass *pass, const jam_front *shown, view *seen)
{
    nav_box front = pass_actor_box(pass, shown->waits[0].agent);
    const double width = front.max.x - front.min.x;
    for (uint32_t i = 0; i < shown->count; i++)
        front = box_including(front, pass->states[shown->waits[i].awaited].body.position);
    const nav_box marks = box_grown(front, width);
    const nav_box whole =
        box_including(box_including(pass_world_bounds(pass), marks.min), marks.max);
    camera_pose near = seen->pose;
    near.span = fitting_span(&near, pass, box_grown(front, JAM_SURROUNDINGS * width));
    seen->pose.span = fitting_span(&seen->pose, pass, whole);
    if (near.span < seen->pose.span)
        seen->pose = near;
}

/* The barrier, with the nearest place, the goal and the agent, for as long as they fit. */
static void close_in_on_impasse(const render_pass *pass, const replay_impasse *shown, view *seen)
{
    const double close = is_flat(pass->scene) ? CLOSE_GRID_SPAN : CLOSE_SPAN;
    if (seen->pose.span < 1.7 * close &&
        box_holds(box_grown(pass_world_bounds(pass), 1), shown->goal))
        return;
    const nav_vec3 wanted[] = {
        shown->from, shown->to, shown->nearest, shown->goal,
        seen->agent == REPLAY_NO_ACTOR ? shown->from : pass->states[seen->agent].body.position};
    nav_box box = {shown->from, shown->from};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        camera_pose wider = seen->pose;
        box = box_including(box, wanted[i]);
        wider.span = fmax(fitting_span(&wider, pass, box_grown(box, 2)), close);
        if (i == 0 || wider.span < 2 * close)
            seen->pose = wider;
    }
}

/* A small world is shown whole. In a large one the camera closes in on a failed move, and otherwise
 * takes in the trip. */
static void choose_distance(scene *self, view *seen)
{
    scene_aim_at_world(self, seen);
    render_pass pass;
    pass_begin(&pass, self, seen);
    if (pass_impasse(&pass)) {
        close_in_on_impasse(&pass, pass_impasse(&pass), seen);
        return;
    }
    if (seen->agent == REPLAY_NO_ACTOR)
        return;
    if (pass_jam(&pass)) {
        close_in_on_jam(&pass, pass_jam(&pass), seen);
        return;
    }
    const incident *ongoing = pass.ongoing;
    double close = is_flat(self) ? CLOSE_GRID_SPAN : CLOSE_SPAN;
    nav_box trip = trip_bounds(&pass), world = pass_world_bounds(&pass);
    double whole =
        fitting_span(&seen->pose, &pass, box_including(box_including(world, trip.min), trip.max));
    if (whole < 1.7 * close) {
        seen->pose.span = fmax(whole, close / 2.5);
        return;
    }
    seen->pose.span = fmax(fitting_span(&seen->pose, &pass, box_grown(trip, 2)), close);
    bool has_spot =
        ongoing && (ongoing->move.kind != NAV_MOVE_NONE || ongoing->hit.kind != NAV_HIT_NOTHING);
    if (has_spot && seen->pose.span > 1.5 * close) {
        seen->pose.span = close;
        seen->follows = true;
    }
}

/* A camera that can see the whole trip from where it is need not move. */
static void hold_still_if_able(scene *self, view *seen)
{
    render_pass pass;
    pass_begin(&pass, self, seen);
    rectangle middle = rectangle_inset(pass.panels.world, pass.panels.world.height / 8);
    for (size_t i = 0; i < self->past.samples.count; i++) {
        nav_vec3 at = self->past.samples.items[i].position;
        if (!camera_cover(&pass.eye, box_grown((nav_box){at, at}, 0.1), middle).width)
            return;
    }
    seen->pose.target = pass.eye.target;
    seen->follows = false;
}

static uint32_t opening_tick(const scene *self, int32_t agent)
{
    const incident *own = scene_worst_incident(self, agent);
    const incident *general = scene_worst_incident(self, REPLAY_NO_ACTOR);
    const incident *ongoing = own ? own : general;
    return ongoing ? incident_origin(ongoing) : self->recording->last_tick;
}

void scene_aim_at_incident(scene *self, view *seen)
{
    seen->tick = opening_tick(self, seen->agent);
    seen->follows = false;
    choose_angles(self, seen);
    choose_distance(self, seen);
    hold_still_if_able(self, seen);
}

/* ---- Opening --------------------------------------------------------------------------------- */

static bool choose_agent(const scene *self, const char *id, int32_t *agent, problem *why)
{
    const replay *recording = self->recording;
    *agent = !id && self->incidents.count ? self->incidents.items[0].actor : REPLAY_NO_ACTOR;
    for (size_t i = 0; *agent == REPLAY_NO_ACTOR && i < recording->actors.count; i++) {
        const replay_actor *actor = &recording->actors.items[i];
        if (id ? strcmp(actor->id, id) == 0 : actor->kind == REPLAY_ACTOR_AGENT)
            *agent = (int32_t)i;
    }
    return !id || *agent != REPLAY_NO_ACTOR || FAIL(why, "the replay has no agent \"%s\"", id);
}

/* Text grows with a large picture. In a small one it shrinks, but only while it can be read. */
static double natural_scale(const view *seen)
{
    double share = fmin((double)seen->width / USUAL_WIDTH, (double)seen->height / USUAL_HEIGHT);
    return share >= 1 ? share : fmin(fmax(1.8 * share, 0.7), 1);
}

/* A replay with no actors is of the graph alone. On surfaces nothing else shows where to go. */
static bool choose_layers(const replay *recording, const char *asked, uint32_t *layers,
                          problem *why)
{
    const char *more =
        recording->actors.count == 0 ? "+walkable,+islands,+connections,+points,+volumes,"
        : nav_world_surfaces(recording->world) && !recording->navmesh.face_count ? "+walkable,"
                                                                                 : NULL;
    if (!more || (asked && *asked != '+' && *asked != '-'))
        return layers_parse(asked, layers, why);
    char *list = text_format("%s%s", more, asked ? asked : "");
    bool valid = layers_parse(list, layers, why);
    free(list);
    return valid;
}

static void keep_subject_in_view(scene *self, view *seen)
{
    render_pass pass;
    pass_begin(&pass, self, seen);
    if (pass_impasse(&pass))
        seen->pose.target = pass_impasse(&pass)->from;
    else
        seen->follows = true;
}

bool scene_open(scene *self, const view_request *request, view *seen, problem *why)
{
    *seen = (view){
        .width = request->width ? request->width : USUAL_WIDTH,
        .height = request->height ? request->height : USUAL_HEIGHT,
        .speed = 1,
        .top_down =
            request->top_down || (is_flat(self) && !request->has_pitch && !request->has_yaw),
        .cutaway = !request->no_cutaway,
        .has_slice = request->has_slice && !is_flat(self),
        .slice = request->slice,
        .still = request->still,
        .caption = request->caption,
    };

    seen->ui_scale = request->ui_scale > 0 ? request->ui_scale : natural_scale(seen);
    if (!choose_agent(self, request->agent, &seen->agent, why) ||
        !choose_layers(self->recording, request->layers, &seen->layers, why))
        return false;
    if (request->has_tick && request->tick > self->recording->last_tick)
        return FAIL(why, "there is no tick %u: the replay ends at tick %u", request->tick,
                    self->recording->last_tick);

    seen->tick = opening_tick(self, seen->agent);
    choose_angles(self, seen);
    if (request->has_yaw)
        seen->pose.yaw = request->yaw;
    if (request->has_pitch)
        seen->pose.pitch = request->pitch;
    if (request->whole_world)
        scene_aim_at_world(self, seen);
    else
        choose_distance(self, seen);
    if (request->zoom > 0) {
        seen->pose.span =
            fmin(fmax(seen->pose.span / request->zoom, VIEW_LEAST_SPAN), VIEW_MOST_SPAN);
        if (request->zoom > 1)
            keep_subject_in_view(self, seen);
    }
    hold_still_if_able(self, seen);
    if (request->has_tick)
        seen->tick = request->tick;
    return true;
}
