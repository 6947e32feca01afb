/* A script's attacks on entities, by the game's rules. */
#include "replay/base/vector.h"
#include "sim/run/scripted.h"

#include <stdlib.h>

#define REACH 3                 /* from the eye to the entity's box */
#define SECONDS_UNTOUCHABLE 0.5 /* after a blow that hurt it: 10 of the game's ticks */

static double max_health_of(const entity *who)
{
    return who->source->health > 0 ? who->source->health : SCENARIO_ENTITY_HEALTH;
}

static entity *entity_of(const run *in, size_t actor)
{
    return &in->entities[actor - in->source->agents.count];
}

script_actor scripted_observe(void *user, size_t actor)
{
    const run *in = ((scripted *)user)->run;
    const walker *who = &in->walkers[actor];
    bool is_agent = walker_is_agent(in, who);
    double most = is_agent ? who->def.health : max_health_of(entity_of(in, actor));
    double lost = is_agent ? who->body.vitals.damage : entity_of(in, actor)->damage;
    return (script_actor){!walker_is_gone(in, who), &who->def, &who->body, fmax(most - lost, 0),
                          most};
}

/* BLOW_HURT if a clear line no longer than `reach` leads from the eye into the victim's box. */
static blow_outcome aim(const run *in, const walker *who, const walker *victim, double reach)
{
    nav_vec3 eye = nav_pose_eye(&who->def, who->body.pose, who->body.position);
    nav_box box = judge_box(&victim->def, &victim->body);
    nav_vec3 nearest = {fmax(box.min.x, fmin(eye.x, box.max.x)),
                        fmax(box.min.y, fmin(eye.y, box.max.y)),
                        fmax(box.min.z, fmin(eye.z, box.max.z))};
    if (nav_distance(eye, nearest) > reach + JUDGE_ROUNDING)
        return BLOW_OUT_OF_REACH;
    nav_vec3 points[] = {nearest, box_centre(box),
                         nav_pose_eye(&victim->def, victim->body.pose, victim->body.position)};
    for (size_t i = 0; i < COUNT_OF(points); i++)
        if ((i == 0 || nav_distance(eye, points[i]) <= reach) &&
            nav_body_sight(in->world, &who->def, eye, points[i]).kind == NAV_HIT_NOTHING)
            return BLOW_HURT;
    return BLOW_OUT_OF_SIGHT;
}

static void record_blow(run *in, const walker *who, const entity *victim, double damage)
{
    char *message = text_format("lost %g health to %s", damage, who->id);
    record_message(in, REPLAY_EVENT_DAMAGE, victim->walker->actor, message);
    free(message);
}

static void kill_entity(run *in, const walker *who, const entity *victim)
{
    char *message = text_format("was killed by %s", who->id);
    record_message(in, REPLAY_EVENT_NOTE, victim->walker->actor, message);
    free(message);
    walker_retire(in, victim->walker);
}

blow_outcome scripted_strike(void *user, size_t actor, double damage, bool is_shot)
{
    const scripted *self = user;
    run *in = self->run;
    const walker *who = self->agent->walker;
    entity *victim = entity_of(in, actor);
    blow_outcome aimed = aim(in, who, victim->walker, is_shot ? INFINITY : REACH);
    if (aimed != BLOW_HURT)
        return aimed;
    if (in->result.ticks < victim->untouchable_until)
        return BLOW_TOO_SOON;

    double left = max_health_of(victim) - victim->damage;
    victim->damage = damage < left ? victim->damage + damage : max_health_of(victim);
    victim->untouchable_until = in->result.ticks + run_ticks_in(in, SECONDS_UNTOUCHABLE);
    record_blow(in, who, victim, fmin(damage, left));
    if (damage < left)
        return BLOW_HURT;
    kill_entity(in, who, victim);
    return BLOW_KILLED;
}
