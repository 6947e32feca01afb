#include "nav/crowd/member.h"

void reservation_add(member *self, step added)
{
    NAV_ASSERT(self->reservation.count < STEP_LIMIT);
    self->reservation.steps[self->reservation.count++] = added;
}

void reservation_keep(member *self, uint32_t count)
{
    NAV_ASSERT(count <= self->reservation.count);
    self->reservation.count = count;
}

void reservation_drop_first(member *self)
{
    reservation_state *own = &self->reservation;
    NAV_ASSERT(own->count > 0);
    memory_move(own->steps, own->steps + 1, --own->count * sizeof *own->steps);
}

void reservation_publish(const member *self)
{
    nav_box all = body_ground(self).box;
    for (uint32_t i = 0; i < self->reservation.count; i++)
        all = box_union(all, swept_bounds(self->reservation.steps[i].ground));
    box_index_put(&self->crowd->traffic.claims, index_of(self), all, index_of(self));
}

void reservation_set_heading(member *self, nav_vec3 travel)
{
    self->reservation.heading = vec_unit(travel);
}

void reservation_set_barrier(member *self, nav_hit barrier)
{
    self->reservation.barrier = barrier;
}

void reservation_set_holder(member *self, const member *holder)
{
    NAV_ASSERT(holder != self);
    self->reservation.barrier = holder ? member_hit(holder) : (nav_hit){0};
    self->reservation.holder = holder && yields(holder) ? index_of(holder) : NO_INDEX;
}

swept_box reservation_ahead(const member *self, uint32_t index)
{
    NAV_ASSERT(index < self->reservation.count);
    const step *reserved = &self->reservation.steps[index];
    if (index > 0 || !is_walking(reserved->way.move.kind))
        return reserved->ground;
    return swept_by_move(mover_of(self), feet_of(self), reserved->way.move);
}

bool reservation_meets(const member *self, swept_box ground)
{
    for (uint32_t i = 0; i < self->reservation.count; i++) {
        if (swept_boxes_meet(reservation_ahead(self, i), ground))
            return true;
    }
    return false;
}

member *find_member(nav_crowd *crowd, const member *except, swept_box ground, member_test *test)
{
    FOR_MEMBERS_NEAR (other, crowd, ground) {
        if (other != except && test(other, ground))
            return other;
    }
    return NULL;
}
