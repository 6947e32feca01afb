#include "sim/audit/sentence.h"

#include "replay/base/vector.h"
#include "sim/run/barrier.h"

#include <inttypes.h>

enum { CULPRITS_NAMED = 3 };

/* ", on the oak_planks at 3,4,5" or ", in the water at 3,4,5": what holds the body there. */
static void add_hold(const auditor *by, place where, text *out)
{
    const nav_world *world = by->trial.world;
    nav_body body = nav_body_at(world, &by->nimble, auditor_feet_at(by, where));
    nav_hit hold = nav_body_sweep(world, &by->nimble, body.pose, vec3_raised(body.position, 0.01),
                                  (nav_vec3){0, -by->step_height, 0});
    if (body.wet || body.climbing) {
        hold = (nav_hit){NAV_HIT_BLOCK, .cell = nav_cell_at(body.position)};
        hold.block = nav_world_block_at(world, hold.cell);
    }
    if (hold.kind && hold.kind != NAV_HIT_OBSTACLE && !nav_world_grid(world))
        text_printf(out, ", %s %s", body.wet ? "in" : "on",
                    (nav_world_surfaces(world) ? hit_label : word_hit)(world, hold).text);
}

/* False, having added nothing, if the way is clear. */
static bool add_barrier(const auditor *by, nav_vec3 from, nav_vec3 to, text *out)
{
    barrier found = barrier_between(by->trial.world, &by->nimble, from, to);
    if (found.hit.kind == NAV_HIT_OBSTACLE)
        text_printf(out, ": %s is in the way", by->standing.items[found.hit.tag].id);
    else if (found.kind)
        text_printf(out, ": %s", barrier_label(by->trial.world, found).text);
    return found.kind;
}

/* "A, B and C", after `opening`; or nothing. */
static void add_culprits(const flaw *found, const char *opening, text *out)
{
    size_t count = found->culprits.count;
    for (size_t i = 0; i < count && i < CULPRITS_NAMED; i++)
        text_printf(out, "%s%s",
                    i == 0           ? opening
                    : i + 1 == count ? " and "
                                     : ", ",
                    found->culprits.items[i]);
    if (count > CULPRITS_NAMED)
        text_add(out, " and more");
}

static label span_of(const auditor *by, const flaw *found)
{
    return word_span(by->trial.world, found->from.at, found->to.at);
}

static void describe_trap(const auditor *by, const flaw *trap, text *out)
{
    bool drops = trap->from.at.y - trap->to.at.y > by->step_height;
    text_printf(out, "a body that %s %s cannot get back", drops ? "drops" : "goes",
                span_of(by, trap).text);
    add_barrier(by, auditor_feet_at(by, trap->to), trap->from.at, out);
    text_printf(out, ". It tried %" PRIu64 " gestures to get out, %s, and full has no route",
                trap->effort.gestures,
                trap->effort.is_exhaustive ? "from everywhere that it could get to"
                                           : "starting where it came in");
}

static void describe_snag(const auditor *by, const flaw *found, text *out)
{
    const verdict *failure = &found->verdict;
    bool names_nothing = !failure->kind || failure->blame == BLAME_OTHER;
    if (failure->kind)
        text_add(out, failure->explanation);
    else
        text_printf(out, "%s has a route %s, and the body does not arrive", by->trial.model.name,
                    span_of(by, found).text);
    if (names_nothing)
        add_barrier(by, auditor_feet_at(by, found->from), found->to.at, out);
    if (found->snags.count > 1)
        text_printf(out, ". The body fails at %zu promises here", found->snags.count);
}

static void describe_hole(const auditor *by, const flaw *missed, text *out)
{
    text_printf(out, "the navmesh has a hole at %s",
                word_point(by->trial.world, missed->spot.at).text);
    add_hold(by, (place){.at = missed->spot.at}, out);
    text_printf(out, ": a body can walk straight %s, and no route does", span_of(by, missed).text);
}

static void describe_miss(const auditor *by, const flaw *missed, text *out)
{
    if (missed->lacks == LACKS_WAY_ACROSS) {
        describe_hole(by, missed, out);
        return;
    }
    const nav_world *world = by->trial.world;
    bool is_back = missed->lacks == LACKS_WAY_BACK;
    text_printf(out, "a body can get from %s to %s", word_point(world, missed->from.at).text,
                word_point(world, missed->to.at).text);
    add_hold(by, missed->to, out);
    text_printf(out, ", and back, but %s has no route %s", by->trial.model.name,
                is_back ? "back" : "there");
    if (!add_barrier(by, auditor_feet_at(by, is_back ? missed->to : missed->from),
                     (is_back ? missed->from : missed->to).at, out) &&
        nav_world_surfaces(world))
        text_printf(out, ": the body can walk straight there, but %s does not join the two",
                    nav_graph_pathfinder(by->trial.model.graph) ? "the planner" : "the bake");
}

static void describe_cut(const auditor *by, const flaw *cut, text *out)
{
    text_printf(out, "a body could get %s before the edit, and cannot now", span_of(by, cut).text);
    add_culprits(cut, ", because of ", out);
    if (cut->culprits.count == 0)
        add_barrier(by, auditor_feet_at(by, cut->from), cut->to.at, out);
}

static void describe_leak(const auditor *by, const flaw *leak, text *out)
{
    text_printf(out, "a body can fall out of the world from %s",
                word_point(by->trial.world, leak->from.at).text);
    add_hold(by, leak->from, out);
}

char *flaw_sentence(const auditor *by, const flaw *found)
{
    static void (*const describers[FLAW_KIND_COUNT])(const auditor *, const flaw *,
                                                     text *) = {[FLAW_CUT] = describe_cut,
                                                                [FLAW_TRAP] = describe_trap,
                                                                [FLAW_SNAG] = describe_snag,
                                                                [FLAW_MISSED] = describe_miss,
                                                                [FLAW_LEAK] = describe_leak};
    text out = {0};
    describers[found->kind](by, found, &out);
    unsigned others = found->kinds & ~(1U << found->kind);
    if (others >> FLAW_SNAG & 1)
        text_printf(&out, ". A promise of %s fails here too", by->trial.model.name);
    if (others >> FLAW_MISSED & 1)
        text_printf(&out, ". Beside it is ground that %s misses", by->trial.model.name);
    if (found->kind != FLAW_CUT)
        add_culprits(found, ". It came with ", &out);
    return out.bytes;
}
