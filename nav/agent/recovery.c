/* The stuck detector's answer to a move that fails: back off, shun the move, and find another way.
 * In the end it gives up, and says which move it was. */
#include "nav/agent/agent.h"

#define BACK_OFF 0.5

enum { RECOVERY_LIMIT = SHUNNED_LIMIT };

static void give_up(nav_crowd *crowd, agent *self, nav_reason reason)
{
    nav_event event = self->job.failure;
    event.reason = reason;
    agent_finish(crowd, self, NAV_STATUS_STUCK, event);
}

static void back_off(agent *self)
{
    follow_context context = agent_following(self);
    nav_vec3 here = self->body.position;
    nav_vec3 back = vec_level(here, self->job.failure.from.position);
    nav_vec3 to = vec_advance(here, vec_unit(back), lesser(BACK_OFF, vec_length(back)));

    /* The body has just shown that the model is wrong about this place, so it goes back only the
     * way that it came. */
    bool came_level =
        fabs(here.y - self->job.failure.from.position.y) <= context.who->motor->bump_height &&
        self->job.failure.reason == NAV_REASON_NO_PROGRESS;
    if (nav_body_supported(&self->body))
        follower_sidestep(&self->walker, &context, came_level ? to : here);
    else
        self->walker.active = false;
}

void recovery_begin(nav_crowd *crowd, agent *self)
{
    errand *job = &self->job;
    const follower *walker = &self->walker;
    nav_path route = nav_route_stage(self->route, NAV_STAGE_WIDENED);
    leg failed = walker->current;
    if (walker->paused && walker->waypoint > 0)
        failed = (leg){route.moves[walker->waypoint - 1].to, route.moves[walker->waypoint]};
    bool missed = walker->verdict == LEG_MISSED;
    job->failure =
        (nav_event){.reason = missed ? NAV_REASON_MISSED_LANDING : NAV_REASON_NO_PROGRESS,
                    .from = failed.from,
                    .move = failed.move};
    agent_report(crowd, self, NAV_EVENT_STALLED, job->failure);
    if (job->as_given) {
        give_up(crowd, self, job->failure.reason);
        return;
    }
    self->state.recoveries++;
    if (job->recoveries++ == RECOVERY_LIMIT) {
        give_up(crowd, self, NAV_REASON_TOO_MANY_RECOVERIES);
        return;
    }
    job->has_route = false;
    self->state.status = NAV_STATUS_RECOVERING;
    back_off(self);
}

void recovery_continue(nav_crowd *crowd, agent *self)
{
    errand *job = &self->job;
    follow_context context = agent_following(self);
    if (!follower_settle(&self->walker, &context))
        return;
    agent_report(crowd, self, NAV_EVENT_BACKED_OFF, job->failure);

    /* A shortcut is no edge of the graph. Going move by move will show which one is at fault. */
    job->careful = true;
    if (job->failure.move.kind != NAV_MOVE_SHORTCUT) {
        overlay *over = &job->over;
        over->shunned[over->shunned_count].from = job->failure.from.position;
        over->shunned[over->shunned_count++].to = job->failure.move.to.position;
        agent_report(crowd, self, NAV_EVENT_SHUNNED, job->failure);
    }
    agent_want_route(crowd, self, NAV_REASON_REROUTED);
}

void recovery_without_route(nav_crowd *crowd, agent *self)
{
    errand *job = &self->job;
    if (job->forgave || !job->over.shunned_count) {
        give_up(crowd, self, NAV_REASON_NO_OTHER_WAY);
        return;
    }
    /* A shove can spoil a good move, so the only way deserves a second try. */
    job->forgave = true;
    job->over.shunned_count = 0;
    agent_want_route(crowd, self, NAV_REASON_REROUTED);
}
