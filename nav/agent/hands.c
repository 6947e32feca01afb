#include "nav/agent/agent.h"

#define UNDERFOOT 0.6 /* how far above its cell the top of a fence or a gate may be */

/* ---- Sections ---- */

static leg task_of(const agent *self)
{
    nav_path whole = route_waypoints(self->hands.whole);
    NAV_ASSERT(hands_have_work(self));
    return (leg){whole.moves[self->hands.next - 1].to, whole.moves[self->hands.next]};
}

static void take_section(agent *self, uint32_t first)
{
    hands_state *own = &self->hands;
    own->first = first;
    own->next = path_next_action(route_waypoints(own->whole), first);
    route_copy_section(self->route, own->whole, first);
}

void hands_note_route(agent *self)
{
    hands_state *own = &self->hands;
    own->is_at_work = own->has_whole = false;
    own->first = 0;
    if (!self->route->has_actions)
        return;
    if (!own->whole)
        own->whole = nav_route_create(&self->commons->allocator);
    nav_route *section = own->whole;
    if (!agent_allocated(
            self, section && route_set_path(section, nav_route_stage(self->route, NAV_STAGE_PATH))))
        return;
    own->whole = self->route;
    own->has_whole = true;
    self->route = section;
    take_section(self, 0);
}

void hands_release(agent *self)
{
    nav_route_destroy(self->hands.whole);
}

bool hands_have_work(const agent *self)
{
    return self->hands.has_whole && self->hands.next < route_waypoints(self->hands.whole).count;
}

static bool is_own_plan(const agent *self)
{
    return !self->trip.is_fixed_path && !self->def.graph->pathfinder;
}

bool hands_are_forestalled(const agent *self)
{
    const mover *who = agent_mover(self);
    return hands_have_work(self) && is_own_plan(self) && who->motor->is_forestalled &&
           who->motor->is_forestalled(who, task_of(self).move.action);
}

/* ---- Taking turns ---- */

void action_claims_fade(action_claims *claims)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < claims->count; i++) {
        if (claims->items[i].ticks_left-- > 0)
            claims->items[kept++] = claims->items[i];
    }
    claims->count = kept;
}

/* The cells above and below count too, since a door is two of them. */
static action_claim *claim_on(const agent *self, nav_cell cell, int32_t slack)
{
    const action_claims *claims = &self->commons->claims;
    cell_range near = {{cell.x, cell.y - slack, cell.z}, {cell.x, cell.y + slack, cell.z}};
    for (uint32_t i = 0; i < claims->count; i++) {
        if (cells_meet(near, (cell_range){claims->items[i].cell, claims->items[i].cell}))
            return &claims->items[i];
    }
    return NULL;
}

static void claim(const agent *self, nav_cell cell, uint32_t ticks)
{
    action_claim *held = claim_on(self, cell, 0);
    if (held)
        held->ticks_left = held->ticks_left > ticks ? held->ticks_left : ticks;
    else
        agent_allocated(self, ARRAY_PUSH(&self->commons->allocator, &self->commons->claims,
                                         ((action_claim){cell, ticks})));
}

/* What is in the cell that is to be filled, or in the way of a tower; or who stands on the cell. */
static nav_hit find_bystander(const agent *self, const leg *task)
{
    const mover *who = agent_mover(self);
    world_view solids = view_of_solids(who->world, self->def.solid);
    nav_box cell = box_of_cell(task->move.action.cell);
    if (task->move.action.kind == NAV_ACTION_PLACE) {
        nav_box room =
            task->move.kind == NAV_MOVE_TOWER ? box_union(cell, leg_box(&who->body, task)) : cell;
        follow_context context = agent_following(self);
        nav_hit hit = view_overlap(&solids, room);
        return hit.kind != NAV_HIT_NOTHING || !context.zones ? hit
                                                             : stopping_zone_at(&context, room);
    }
    solids.obstacles = false;
    nav_hit hit =
        view_overlap(&solids, box_between_heights(cell, cell.max.y, cell.max.y + UNDERFOOT));
    return hit.box.min.y > cell.min.y + CONTACT ? hit : (nav_hit){0};
}

bool hands_claim_room(const agent *self, nav_box *zone)
{
    if (!self->hands.is_at_work)
        return false;
    leg task = task_of(self);
    *zone = box_union(leg_box(&agent_mover(self)->body, &task),
                      motor_box(agent_mover(self), &self->body));
    if (task.move.action.kind == NAV_ACTION_PLACE)
        *zone = box_union(*zone, box_of_cell(task.move.action.cell));
    return true;
}

/* ---- Acting ---- */

void hands_begin(agent *self)
{
    leg task = task_of(self);
    nav_hit bystander = self->trip.is_fixed_path ? (nav_hit){0} : find_bystander(self, &task);
    if (!agent_mover(self)->motor->act) {
        recovery_after_action(self, &task);
    } else if (claim_on(self, task.move.action.cell, 1)) {
        self->state.status = NAV_STATUS_WAITING;
    } else if (hands_are_forestalled(self) && self->def.auto_repath) {
        trip_want_route(self, NAV_REASON_WORLD_CHANGED);
    } else if (bystander.kind != NAV_HIT_NOTHING) {
        waiting_for(self, bystander);
    } else {
        self->hands.is_at_work = true;
        self->hands.progress = (action_progress){0};
        self->state.status = NAV_STATUS_MOVING;
        claim(self, task.move.action.cell, 0);
    }
}

static void go_on(agent *self, const leg *task)
{
    action_claim *held = claim_on(self, task->move.action.cell, 0);
    if (held) /* the world has answered */
        *held = self->commons->claims.items[--self->commons->claims.count];
    take_section(self, self->hands.next);
    waiting_forget(self);
    trip_begin_section(self);
    if (is_own_plan(self))
        review_section(self);
}

bool hands_work(agent *self)
{
    hands_state *own = &self->hands;
    own->is_at_work &= agent_is_busy(self) && self->trip.has_route && !self->orders.stepping;
    if (!own->is_at_work)
        return false;
    mover *who = &self->def.graph->mover;
    leg task = task_of(self);
    nav_controls controls = {0};
    leg_verdict verdict =
        who->motor->act(who, &task, &self->body, !is_own_plan(self), &own->progress, &controls);
    agent_allocated(self, !who->out_of_memory);
    own->is_at_work = verdict == LEG_UNDER_WAY;
    if (verdict == LEG_DONE)
        go_on(self, &task);
    else if (verdict != LEG_UNDER_WAY)
        recovery_after_action(self, &task);
    if (!own->is_at_work)
        return false;

    claim(self, task.move.action.cell,
          controls.action.kind ? who->body.hands.latency_ticks + 1 : 1);
    self->state.controls = controls;
    self->state.waypoint = own->next;
    self->state.move = task.move.kind;
    return true;
}
