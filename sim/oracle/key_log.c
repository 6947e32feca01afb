#include "sim/oracle/key_log.h"

#include "replay/base/vector.h"
#include "sim/judge/footing.h"

#define IDLE_SECONDS 0.5 /* longer than anyone coasts or waits for a landing */
#define ASTRAY 0.5       /* further from the end than the start is */

void key_log_begin_move(key_log *self)
{
    self->has_jumped = self->was_afloat = false;
    self->first_push = (nav_vec3){0};
}

void key_log_note(key_log *self, const nav_body *body, nav_controls keys)
{
    bool drives = keys.forward || keys.back || keys.left || keys.right || keys.carried;
    bool presses = drives || keys.jump || keys.action.kind;
    self->position = body->position;
    self->has_pressed |= presses;
    self->has_jumped |= keys.jump;
    self->was_afloat |= body->wet;
    self->idle_ticks = presses ? 0 : self->idle_ticks + 1;
    if (keys.forward && !keys.has_yaw && vec3_dot(self->first_push, self->first_push) == 0)
        self->first_push = (nav_vec3){keys.heading_x, 0, keys.heading_z};
    else if (drives && vec3_dot(self->first_push, self->first_push) == 0)
        self->first_push = (nav_vec3){body->velocity.x, 0, body->velocity.z};
}

/* One that has fallen off the move has every reason to stop. */
static bool is_on_the_way(nav_vec3 at, nav_vec3 from, nav_vec3 to)
{
    return at.y >= fmin(from.y, to.y) - FOOTING_HEIGHT_TOLERANCE &&
           level_distance(at, to) <= level_distance(from, to) + ASTRAY;
}

missteer key_log_judge(const key_log *self, const nav_body_def *body, nav_vec3 from, nav_vec3 to,
                       bool needs_jump)
{
    bool lacks_jump = needs_jump && !self->has_jumped;
    if (self->ending == NAV_REASON_FALSE_ARRIVAL && !(lacks_jump && self->has_pressed))
        return (missteer){"stopped-short", "it says that it has arrived"};
    if (!self->has_pressed && self->idle_ticks > 0 && level_distance(from, to) > 0)
        return (missteer){"never-set-off", "no key is ever pressed"};
    if (!self->was_afloat && vec3_dot(self->first_push, vec3_subtract(to, from)) < 0 &&
        level_distance(self->position, to) > level_distance(from, to) + ASTRAY)
        return (missteer){"wrong-way", "it heads the other way"};
    bool could_go_on =
        self->ending != NAV_REASON_FALSE_ARRIVAL && is_on_the_way(self->position, from, to);
    if (could_go_on && self->ending == NAV_REASON_NO_OTHER_WAY)
        return (missteer){"gave-up", "it gives up"};
    if (could_go_on && !self->was_afloat && level_distance(from, to) > 0 &&
        self->idle_ticks >= IDLE_SECONDS * body->tick_rate)
        return (missteer){"let-go", "it lets go of the keys"};
    if (lacks_jump)
        return (missteer){"never-jumped", "the jump key is never pressed"};
    return (missteer){0};
}
