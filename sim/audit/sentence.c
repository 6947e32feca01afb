#include "sim/audit/sentence.h"

#include "replay/base/vector.h"
#include "sim/run/barrier.h"

#include <inttypes.h>

enum { CULPRITS_NAMED = 3 };

/* ", on the oak_planks at 3,4,5", if a shape holds the body there. */
static void add_floor(const auditor *by, place where, text *out)
{
    const nav_world *world = by->trial.world;
    nav_vec3 feet = auditor_feet_at(by, where);
    nav_hit floor = nav_body_sweep(world, &by->nimble, nav_body_at(world, &by->nimble, feet).pose,
                                   vec3_raised(feet, 0.01), (nav_vec3){0, -by->step_height, 0});
    if (floor.kind && floor.kind != NAV_HIT_OBSTACLE && !nav_world_grid(world))
        text_printf(out, ", on %s", word_hit(world, floor).text);
}

/* False, having added nothing, if the way is clear. */
static bool add_barrier(const auditor *by, place from, place to, text *out)
{
    barrier found = barrier_between(by->trial.world, &by->nimble, auditor_feet_at(by, from), to.at);
    if (found.kind)
        text_printf(out, ": %s", barrier_label(by->trial.world, found).text);
    return found.kind;
}

static void describe_trap(const auditor *by, const flaw *trap, text *out)
{
    const nav_world *world = by->trial.world;
    bool drops = trap->from.at.y - trap->to.at.y > by->step_height;
    text_printf(out, "a body that %s %s cannot get back", drops ? "drops" : "goes",
                word_span(world, trap->from.at, trap->to.at).text);
    add_barrier(by, trap->to, trap->from, out);
    text_printf(out, ". It tried %" PRIu64 " gestures to get out, %s, and full has no route",
                trap->effort.gestures,
                trap->effort.is_exhaustive ? "from everywhere that it could get to"
                                           : "starting where it came in");
}

static void describe_miss(const auditor *by, const flaw *missed, text *out)
{
    const nav_world *world = by->trial.world;
    bool lacks_way_back = missed->lacks == LACKS_WAY_BACK;
    text_printf(out, "a body can get from %s to %s", word_point(world, missed->from.at).text,
                word_point(world, missed->to.at).text);
    add_floor(by, missed->to, out);
    text_printf(out, ", and back, but %s has no route %s", by->trial.model.name,
                lacks_way_back ? "back" : "there");
    if (!add_barrier(by, lacks_way_back ? missed->to : missed->from,
                     lacks_way_back ? missed->from : missed->to, out))
        text_add(out, ", though nothing is in the way");
}

static void describe_hole(const auditor *by, const flaw *missed, text *out)
{
    const nav_world *world = by->trial.world;
    text_printf(out, "the navmesh has a hole at %s", word_point(world, missed->spot.at).text);
    add_floor(by, (place){.at = missed->spot.at}, out);
    text_printf(out, ": a body can walk straight %s, and no route does",
                word_span(world, missed->from.at, missed->to.at).text);
}

static void describe_cut(const auditor *by, const flaw *cut, text *out)
{
    size_t count = cut->culprits.count, named = count < CULPRITS_NAMED ? count : CULPRITS_NAMED;
    text_printf(out, "a body could get %s before the edit, and cannot now",
                word_span(by->trial.world, cut->from.at, cut->to.at).text);
    for (size_t i = 0; i < named; i++)
        text_printf(out, "%s%s",
                    i == 0           ? ", because of "
                    : i + 1 == count ? " and "
                                     : ", ",
                    cut->culprits.items[i]);
    if (count > named)
        text_add(out, " and more");
    if (count == 0)
        add_barrier(by, cut->from, cut->to, out);
}

static void describe_leak(const auditor *by, const flaw *leak, text *out)
{
    text_printf(out, "a body can fall out of the world from %s",
                word_point(by->trial.world, leak->from.at).text);
    add_floor(by, leak->from, out);
}

char *flaw_sentence(const auditor *by, const flaw *found)
{
    text out = {0};
    if (found->kind == FLAW_TRAP)
        describe_trap(by, found, &out);
    else if (found->kind == FLAW_MISSED && found->lacks == LACKS_WAY_ACROSS)
        describe_hole(by, found, &out);
    else if (found->kind == FLAW_MISSED)
        describe_miss(by, found, &out);
    else if (found->kind == FLAW_CUT)
        describe_cut(by, found, &out);
    else if (found->kind == FLAW_LEAK)
        describe_leak(by, found, &out);
    else if (found->verdict.kind)
        text_add(&out, found->verdict.explanation);
    else
        text_printf(&out, "%s rides a platform %s, and the body does not arrive",
                    by->trial.model.name,
                    word_span(by->trial.world, found->from.at, found->to.at).text);
    if (found->snags.count > 1)
        text_printf(&out, ". The body fails at %zu promises here", found->snags.count);

    unsigned others = found->kinds & ~(1U << found->kind);
    if (others >> FLAW_SNAG & 1)
        text_printf(&out, ". A promise of %s fails here too", by->trial.model.name);
    if (others >> FLAW_MISSED & 1)
        text_printf(&out, ". Beside it is ground that %s misses", by->trial.model.name);
    return out.bytes;
}
