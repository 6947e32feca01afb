/* Sliding along a path at a steady speed, as obstacles and threats do, or by keyframes. */
#include "replay/base/vector.h"
#include "sim/run/state.h"

#include <math.h>

/* False once the path is done. A loop of one point goes back to where it started. */
static bool next_point(const path_cursor *self, nav_vec3 *point)
{
    size_t count = self->path->count;
    if (count == 0 || (!self->loop && self->legs == count))
        return false;
    *point = count == 1 && self->legs % 2 ? self->start : self->path->items[self->legs % count];
    return true;
}

nav_vec3 path_cursor_advance(path_cursor *self, nav_vec3 at, double reach)
{
    nav_vec3 to;
    /* No more than a lap a tick, since a loop may have no length. */
    for (size_t legs = 0; legs <= self->path->count && next_point(self, &to); legs++) {
        double distance = nav_distance(at, to);
        if (distance > reach)
            return vec3_add(at, vec3_scale(vec3_subtract(to, at), reach / distance));
        reach -= distance;
        at = to;
        self->legs++;
    }
    return at;
}

/* The keyframe to make for, or NULL once there is none. */
static const scenario_keyframe *next_keyframe(keyframe_cursor *self)
{
    const scenario_keyframes *keyframes = self->keyframes;
    if (self->next == keyframes->count && self->loop) {
        const scenario_keyframe *last = &keyframes->items[keyframes->count - 1];
        self->lap_start += last->time + last->pause;
        self->next = 0;
    }
    return self->next < keyframes->count ? &keyframes->items[self->next] : NULL;
}

nav_vec3 keyframe_cursor_advance(keyframe_cursor *self, double tick_rate, bool *jumps)
{
    self->now = ++self->ticks / tick_rate;
    const scenario_keyframe *keyframe;
    /* Bounded, since a loop may take no time. */
    for (size_t passed = 0;
         passed <= 2 * self->keyframes->count && (keyframe = next_keyframe(self));
         passed++, self->next++) {
        double arrival = self->lap_start + keyframe->time;
        if (self->now < arrival - SAME_TIME) {
            double moved = self->now - self->departure;
            double share = moved > SAME_TIME ? moved / (arrival - self->departure) : 0;
            return vec3_add(self->from, vec3_scale(vec3_subtract(keyframe->at, self->from), share));
        }
        *jumps |=
            arrival - self->departure <= SAME_TIME && nav_distance(self->from, keyframe->at) > 0;
        self->from = keyframe->at;
        self->departure = arrival + keyframe->pause;
    }
    return self->from;
}

void keyframe_cursor_divert(keyframe_cursor *self, nav_vec3 from)
{
    self->from = from;
    self->departure = fmax(self->departure, self->now);
}
