/* What an agent looks to be doing. */
#include "nav/agent/agent.h"

static nav_activity activity_of(const agent *self)
{
    switch (self->state.move) {
    case NAV_MOVE_NONE:
        return NAV_ACTIVITY_IDLE;
    case NAV_MOVE_JUMP:
    case NAV_MOVE_DROP:
    case NAV_MOVE_GAP:
    case NAV_MOVE_LINK_JUMP:
        return NAV_ACTIVITY_JUMPING;
    case NAV_MOVE_CLIMB:
    case NAV_MOVE_LINK_CLIMB:
        return NAV_ACTIVITY_CLIMBING;
    default:
        /* A shortcut may take hurdles. */
        return nav_body_supported(&self->body) ? NAV_ACTIVITY_MOVING : NAV_ACTIVITY_JUMPING;
    }
}

void activity_update(nav_crowd *crowd, agent *self)
{
    nav_activity_event event = {{self->index, self->generation}, self->def.tag, activity_of(self)};
    if (event.activity != self->state.activity)
        crowd->out_of_memory |= !ARRAY_PUSH(&crowd->allocator, &crowd->activities, event);
    self->state.activity = event.activity;
}

const nav_activity_event *nav_crowd_activities(const nav_crowd *crowd, uint32_t *count)
{
    *count = crowd->activities.count;
    return crowd->activities.items;
}
