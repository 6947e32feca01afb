#include "sim/oracle/strain.h"

#include "replay/base/vector.h"
#include "sim/judge/footing.h"
#include "sim/oracle/reference.h"
#include "sim/run/label.h"

#include <math.h>

/* A move's air is reckoned from its very stance. The follower takes a moment to set off, and a plan
 * keeps a second in hand for a body that starts elsewhere. */
enum { STARTING_TICKS = 4, OFF_CENTRE_TICKS = NAV_BLOCK_TICK_RATE };

static bool goes_straight_on(const nav_move *move)
{
    nav_vec3 last = vec3_subtract(move[-1].to.position, move[-2].to.position);
    return nav_distance(vec3_add(move[-1].to.position, last), move->to.position) < 1e-6;
}

path_strain strain_claimed(const trial *self, nav_path path)
{
    path_strain sum = {0};
    bool is_under = false;
    for (uint32_t i = 1; i < path.count; i++) {
        nav_strain strain;
        if (!nav_graph_strain(self->model.graph, path.moves[i - 1].to, path.moves[i], &strain))
            return (path_strain){0};
        bool cruises = is_under && goes_straight_on(&path.moves[i]);
        sum = (path_strain){true, sum.fall_damage + strain.damage,
                            sum.wet_ticks + (cruises ? strain.cruising_breath : strain.breath)};
        is_under = !strain.ends_in_air;
    }
    return sum;
}

path_strain strain_of_plan(const trial *self, nav_search_result plan)
{
    if (!path_acts(plan.path))
        return strain_claimed(self, plan.path);
    nav_strain unused;
    nav_stance start = plan.path.moves[0].to;
    nav_move any;
    bool is_claimed = nav_graph_moves(self->model.graph, start, &any, 1) > 0 &&
                      nav_graph_strain(self->model.graph, start, any, &unused);
    return (path_strain){is_claimed, plan.fall_damage, INFINITY};
}

bool strain_is_deadly(const trial *self, path_strain claimed)
{
    nav_strain whole = {.damage = claimed.fall_damage};
    return reference_suffer((nav_vitals){0}, whole, claimed.wet_ticks, NAV_BREATH_TICKS).damage >=
           self->body.health;
}

verdict strain_judge(const trial *self, nav_path path, path_strain claimed, const attempt *made)
{
    bool falls_harder = made->fall_damage > claimed.fall_damage;
    nav_vec3 from = path.moves[0].to.position, to = path.moves[path.count - 1].to.position;
    int spare = level_distance(made->start, from) > 0 ? OFF_CENTRE_TICKS : STARTING_TICKS;
    if (!claimed.is_claimed || (!falls_harder && made->wet_ticks <= claimed.wet_ticks + spare))
        return (verdict){0};
    verdict found = verdict_of(FINDING_HARMFUL, "underrated %s", falls_harder ? "fall" : "dive");
    found = verdict_about(found, from, to);
    found.start = made->start;
    verdict_say(&found, "%s %s %s", self->model.name,
                path.count == 2 ? word_move(path.moves[1].kind) : "goes",
                word_span(self->world, from, to).text);
    if (falls_harder)
        verdict_say(&found, " for %g health; the body loses %g", claimed.fall_damage,
                    made->fall_damage);
    else
        verdict_say(&found, " on %.0f ticks of air; the body uses %u", claimed.wet_ticks,
                    made->wet_ticks);
    return found;
}
