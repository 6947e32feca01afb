/* Leaps: a jump onto a ledge or over something thin, and one across a gap. Either may start with a
 * run-up, or bend round a post. */
#include "nav/motor/blocks/moves.h"

#define AT_THE_EDGE INFINITY /* on the last tick that it can */
#define AT_ONCE (-INFINITY)
#define MIDWAY INFINITY /* between the two ends */

#define BEND_TICKS 3.0 /* in which it means to be level with a bend, and how far it looks ahead */
#define AIR_PUSH 0.025 /* of a sprinting body */
#define LONG_LEAP 2.5  /* over more than one cell */
#define RUNNING_SPEED 0.14 /* a body that comes at this speed has had its run-up */
#define LEAP_SPEED 0.3     /* more than a sprinting body makes on each tick of a flight */

/* A leap from the very brink, round a wall, is for when little else will do. */
enum { BRINK_RISK_COST = 600 * NAV_COST_PER_TICK };

/* Relative to the start, for a body of the usual width. */
typedef struct {
    double along, aside;
} leap_point;

typedef struct {
    double take_off; /* how far along it jumps */
    bool sprint;
    leap_point start; /* where it goes first, if not 0 */
    leap_point bend;  /* what it makes for until its way is open */
} leap_style;

static const leap_style jumps[LEAP_WITH_RUN_UP] = {
    {AT_ONCE, .sprint = false}, {AT_ONCE, .sprint = true}, {0.3, .sprint = false},
    {0.3, .sprint = true},      {0.6, .sprint = true},     {AT_THE_EDGE, .sprint = true}};
static const leap_style gaps[LEAP_WITH_RUN_UP] = {
    {AT_ONCE, .sprint = true}, {0.3, .sprint = true},  {0.7, .sprint = true},
    {0.3, .sprint = false},    {0.55, .sprint = true}, {0.7, .sprint = false}};

/* A stride is 0.28, and how far the last one ends past the edge decides a long leap. */
static const leap_style run_ups[LEAP_BENT_RIGHT - LEAP_WITH_RUN_UP] = {
    {AT_THE_EDGE, true, .start = {-0.45, 0}},
    {AT_THE_EDGE, true, .start = {-0.52, 0}},
    {AT_THE_EDGE, true, .start = {-0.59, 0}},
    {AT_THE_EDGE, true, .start = {-0.66, 0}}};

/* Those that start from the side of the block go round a whole one that is dead ahead. */
static const leap_style bends[LEAP_BENT_LEFT - LEAP_BENT_RIGHT] = {
    {AT_ONCE, false, .bend = {MIDWAY, 0.6}},
    {0.3, true, .bend = {MIDWAY, 0.6}},
    {AT_THE_EDGE, true, .bend = {MIDWAY, 0.6}},
    {AT_THE_EDGE, true, {-0.7, 0.7}, {0.2, 0.84}},
    {AT_THE_EDGE, true, {-0.7, 0.55}, {0.9, 0.84}}};

static leap_style style_of_leap(const leg *made)
{
    uint32_t variant = leg_variant(made) % LEAP_VARIANTS;
    if (variant < LEAP_WITH_RUN_UP)
        return made->move.kind == NAV_MOVE_GAP ? gaps[variant] : jumps[variant];
    if (variant < LEAP_BENT_RIGHT)
        return run_ups[variant - LEAP_WITH_RUN_UP];
    leap_style style = bends[(variant - LEAP_BENT_RIGHT) % COUNT_OF(bends)];
    double side = variant < LEAP_BENT_LEFT ? 1 : -1;
    style.start.aside *= side;
    style.bend.aside *= side;
    return style;
}

/* A wider body's middle gets further from the middle of its block. */
static double width_scale(const nav_body_def *def)
{
    return (0.5 + def->radius) / 0.8;
}

static nav_vec3 place_of(const nav_body_def *def, const leg *made, leap_point point)
{
    nav_vec3 direction = vec_scale(vec_unit(leg_span(made)), width_scale(def));
    return vec_advance(vec_advance(made->from.position, direction, point.along),
                       vec_across(direction), point.aside);
}

static nav_vec3 bend_of(const nav_body_def *def, const leg *made, leap_point bend)
{
    if (bend.along == MIDWAY)
        bend.along = vec_length(leg_span(made)) / 2 / width_scale(def);
    return place_of(def, made, bend);
}

/* ---- Admitting ---- */

static double highest_leap(const mover *who)
{
    return lesser(who->jump_height, mover_ledge_limit(who)) + CONTACT;
}

bool jump_admit(mover *who, leg *tried)
{
    double rise = leg_rise(tried);
    /* A swimmer is thrown onto a bank that is higher than a jump. */
    if (rise > mover_ledge_limit(who) + CONTACT)
        return who->model.swim && motor_place(who, tried->from.position).wet &&
               swim_admit(who, tried);
    if (rise <= who->jump_height)
        return rollout_admit(who, tried, NAV_MOVE_JUMP,
                             (variant_range){LEAP_STRAIGHT, LEAP_WITH_RUN_UP});

    /* The model believes in more than the body can do, so there is no trying it. */
    tried->move = move_on_trust(who, tried->from, tried->move.to);
    return !who->model.headroom || leg_is_open(who, tried, NAV_POSE_STANDING);
}

/* Whether there is room on that side, and no ground by which to walk round instead. */
static bool is_worth_bending(const mover *who, const leg *tried, double aside)
{
    nav_vec3 from = tried->from.position, to = tried->move.to.position;
    double top = greater(from.y, to.y), depth = fabs(to.y - from.y) + 1.1;
    nav_vec3 bend = vec_at_height(bend_of(&who->body, tried, (leap_point){MIDWAY, aside}), top);
    nav_box box = stance_box(who, bend), middle = box_grow(box, -0.9 * who->body.radius, 0);
    return view_fits(&who->view, box) &&
           view_clip(&who->view, middle, AXIS_Y, -depth, NULL) <= -depth;
}

static bool admit_bend(mover *who, leg *tried, nav_move_kind kind, uint32_t variant, double aside)
{
    return is_worth_bending(who, tried, aside) &&
           rollout_admit(who, tried, kind, (variant_range){variant, variant + 1});
}

bool bent_leap_admit(mover *who, leg *tried, nav_move_kind kind)
{
    if (!who->model.headroom || who->model.max_gap < 1 ||
        !in_range(leg_rise(tried), -lesser(SAFE_FALL, who->model.max_drop), highest_leap(who)))
        return false;
    for (uint32_t i = 0; i < COUNT_OF(bends); i++) {
        bool is_from_brink = bends[i].start.aside != 0;
        if (is_from_brink && kind != NAV_MOVE_GAP)
            break;
        if (admit_bend(who, tried, kind, LEAP_BENT_RIGHT + i, bends[i].bend.aside) ||
            admit_bend(who, tried, kind, LEAP_BENT_LEFT + i, -bends[i].bend.aside)) {
            tried->move.cost += is_from_brink ? BRINK_RISK_COST : 0;
            return true;
        }
    }
    return false;
}

/* Whether a run-up might make the difference: the leap is long, but not too long for its flight. */
static bool is_worth_running_up(const mover *who, const leg *tried)
{
    double length = vec_length(leg_span(tried));
    double reach = 2 * (0.5 + who->body.radius) + 0.6;
    double height = 0, speed = 0.42 + 0.1 * who->body.jump_boost;
    while (reach < length && (speed > 0 || height > leg_rise(tried))) {
        reach += LEAP_SPEED * greater(1, block_body_pace(&who->body));
        height += speed;
        speed = speed_after_fall(&who->body, speed);
    }
    return length > LONG_LEAP && reach >= length;
}

static bool is_open_at_the_top(const mover *who, const leg *tried)
{
    nav_vec3 from = tried->from.position;
    from.y = greater(from.y, tried->move.to.position.y);
    return view_passes(&who->view, box_above_bumps(&block_motor, &who->body, from),
                       leg_span(tried));
}

bool gap_admit(mover *who, leg *tried)
{
    if (leg_rise(tried) > highest_leap(who) ||
        stance_pose(who, tried->move.to.position) != NAV_POSE_STANDING)
        return false;
    bool admitted =
        rollout_admit(who, tried, NAV_MOVE_GAP, (variant_range){LEAP_STRAIGHT, LEAP_WITH_RUN_UP});
    if (!admitted && is_open_at_the_top(who, tried))
        admitted = is_worth_running_up(who, tried) &&
                   rollout_admit(who, tried, NAV_MOVE_GAP,
                                 (variant_range){LEAP_WITH_RUN_UP, LEAP_BENT_RIGHT});
    else if (!admitted)
        admitted = bent_leap_admit(who, tried, NAV_MOVE_GAP);
    tried->move.cost += GAP_RISK_COST;
    return admitted;
}

/* ---- Steering ---- */

static double distance_come(const steering *now)
{
    return vec_dot(vec_level(now->leg->from.position, now->body->position),
                   vec_unit(leg_span(now->leg)));
}

/* Whether it is done with going to where it starts from. */
static bool has_lined_up(const steering *now, leap_style style)
{
    const nav_body *body = now->body;
    nav_vec3 start = place_of(now->def, now->leg, style.start);
    bool is_running = style.start.aside == 0 &&
                      vec_dot(body->velocity, vec_unit(leg_span(now->leg))) >= RUNNING_SPEED;
    now->progress->launched |= style.start.along == 0 || is_running || body->bumped ||
                               level_distance(body->position, start) < 0.02;
    return now->progress->launched;
}

static bool is_time_to_jump(const steering *now, leap_style style)
{
    const nav_body *body = now->body;
    if (!body->grounded || body->jump_timer > 0)
        return false;
    if (body->bumped && now->progress->ticks > 1)
        return true;
    if (style.take_off == AT_THE_EDGE)
        return !view_supports(now->view, body_box(now->def, body->position));
    double scale = 1;
    if (now->leg->move.kind == NAV_MOVE_GAP) {
        /* The edge of a block is further from its middle on a slant. */
        nav_vec3 direction = vec_unit(leg_span(now->leg));
        scale = width_scale(now->def) / greater(0.5, greater(fabs(direction.x), fabs(direction.z)));
    }
    return distance_come(now) >= style.take_off * scale;
}

/* Heading against the sideways drift keeps a body that came round a corner on line. */
static nav_vec3 heading_to(const steering *now, nav_vec3 aim)
{
    nav_vec3 side = vec_across(vec_unit(leg_span(now->leg)));
    return vec_advance(vec_unit(vec_level(now->body->position, aim)), side,
                       -2 * vec_dot(now->body->velocity, side));
}

/* In the air it spends what it must on keeping level with the bend, and the rest on speed. */
static nav_vec3 heading_round(const steering *now, leap_style style)
{
    const nav_body *body = now->body;
    nav_vec3 ahead = vec_unit(leg_span(now->leg)), side = vec_across(ahead);
    nav_vec3 to_bend = vec_level(body->position, bend_of(now->def, now->leg, style.bend));
    if (now->progress->jumped) {
        double change = vec_dot(to_bend, side) / BEND_TICKS - vec_dot(body->velocity, side);
        double share = clamp(change / AIR_PUSH, -1, 1);
        return vec_advance(vec_scale(ahead, sqrt(1 - share * share)), side, share);
    }
    /* It crosses the brink on a slant, so as to be clear of the wall as it takes off. */
    return vec_level(place_of(now->def, now->leg, style.start),
                     bend_of(now->def, now->leg, style.bend));
}

/* Whether a body that is carried on a little has an open way to the end. */
static bool has_rounded_bend(const steering *now)
{
    nav_vec3 end = now->leg->move.to.position;
    nav_vec3 soon = vec_at_height(vec_advance(now->body->position, now->body->velocity, BEND_TICKS),
                                  greater(now->leg->from.position.y, end.y));
    now->progress->has_turned |=
        view_passes(now->view, body_box(now->def, soon), vec_level(soon, end));
    return now->progress->has_turned;
}

static nav_controls steer_leap(const steering *now, leap_style style)
{
    const nav_body *body = now->body;
    leg_progress *progress = now->progress;

    /* It may get there with no need to jump, and must then brake all the same. */
    nav_vec3 end = now->leg->move.to.position;
    progress->jumped |= body->grounded && body->position.y == end.y &&
                        is_within(body, COAST_TICKS * RUNNING_SPEED, end);
    if (body->wet || (progress->jumped && (style.bend.aside == 0 || has_rounded_bend(now))))
        return steer_arrive(now);
    if (!has_lined_up(now, style))
        return steer_toward(now, place_of(now->def, now->leg, style.start),
                            (steer_options){GAIT_UPRIGHT, .no_sprint = true});

    /* It stands up first, since one that has been sneaking is slow for a tick more. */
    bool crouches = leg_pose(now->leg) == NAV_POSE_CROUCHING;
    if (body->memory.was_sneaking && !crouches && !progress->jumped)
        return (nav_controls){0};

    nav_vec3 heading = style.bend.aside == 0 ? heading_to(now, now->leg->move.to.position)
                                             : heading_round(now, style);
    nav_controls keys = steer_push(now, heading, style.sprint);
    keys.jump = !progress->jumped && is_time_to_jump(now, style);
    keys.sneak = crouches && progress->jumped;
    progress->jumped |= keys.jump;
    return keys;
}

nav_controls leap_steer(const steering *now)
{
    return steer_leap(now, style_of_leap(now->leg));
}

nav_controls hop_steer(const steering *now)
{
    return steer_leap(now, jumps[0]);
}
