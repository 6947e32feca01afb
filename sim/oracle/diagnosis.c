/* Why a body failed at a move. The causes are few and owe nothing to the model's code, so they
 * group the findings of any planner. */
#include "replay/base/vector.h"
#include "sim/blocks/blocks.h"
#include "sim/judge/footing.h"
#include "sim/judge/judge.h"
#include "sim/oracle/attempt.h"
#include "sim/outside/binding.h"
#include "sim/run/label.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define GRAZE 0.01 /* in radii */
#define HIGH_JUMP 1.26
#define DEEP_DROP 4.0
#define LONG_GAP 4.5
#define REFUSAL_RANGE 3.0 /* from the end of a move, within which one may be why that failed */

typedef struct {
    const trial *trial;
    const planner *by;
    nav_vec3 from, to; /* as the model has them */
    nav_move_kind kind;
    const attempt *failed;
    nav_pose pose;
} failed_move;

/* In the lower of the poses that the move's ends leave room for. */
static nav_hit sweep(const failed_move *self, nav_vec3 at, double x, double y, double z)
{
    const trial *in = self->trial;
    return nav_body_sweep(in->world, &in->body, self->pose, at, (nav_vec3){x, y, z});
}

static bool is_misbelieved(const scenario_model *model, const char *block)
{
    for (size_t i = 0; model && i < model->beliefs.count; i++)
        if (strcmp(model->beliefs.items[i].block, block) == 0)
            return true;
    return false;
}

/* What a player could not do unaided is a move of its own, since it comes of other mistakes. */
static const char *name_of_move(const failed_move *self)
{
    double rise = self->to.y - self->from.y;
    if (nav_world_kind_of(self->trial->world) != NAV_WORLD_BLOCKS)
        return nav_move_name(self->kind);
    if (self->kind == NAV_MOVE_JUMP && rise > HIGH_JUMP)
        return "high-jump";
    if (self->kind == NAV_MOVE_DROP && -rise > DEEP_DROP)
        return "deep-drop";
    if (self->kind == NAV_MOVE_GAP && level_distance(self->from, self->to) > LONG_GAP)
        return "long-gap";
    return nav_move_name(self->kind);
}

static verdict about_move(const failed_move *self, verdict found)
{
    found = verdict_about(found, self->from, self->to);
    found.start = self->failed->start;
    found.move = (blamed_move){.from = self->from, .to = self->to};
    snprintf(found.move.name, sizeof found.move.name, "%s", name_of_move(self));
    snprintf(found.move.label, sizeof found.move.label, "%s",
             label_of_move(self->by->graph, self->from, self->to).text);
    return found;
}

static void end_move_clause(verdict *found)
{
    if (found->move.label[0])
        verdict_say(found, " (%s)", found->move.label);
    verdict_say(found, "; ");
}

/* A block that the model takes for another is a cause in itself, whatever the move. */
static verdict blame(const failed_move *self, finding_kind kind, const char *cause, nav_hit culprit)
{
    const nav_world *world = self->trial->world;
    const char *block = word_block(world, culprit);
    bool is_mistaken = is_misbelieved(self->by->model, block);
    verdict found = about_move(self, is_mistaken ? verdict_of(kind, "mistaken %s", block)
                                                 : verdict_of(kind, "%s", cause));
    found.blame = is_mistaken ? BLAME_CIRCUMSTANCE : BLAME_SHAPE;
    verdict_say(&found, "%s %s %s", self->by->name, word_move(self->kind),
                word_span(world, self->from, self->to).text);
    end_move_clause(&found);
    return found;
}

static verdict blame_shape(const failed_move *self, finding_kind kind, const char *cause,
                           nav_hit culprit, const char *deed)
{
    verdict found = blame(self, kind, cause, culprit);
    verdict_say(&found, "%s %s", word_hit(self->trial->world, culprit).text, deed);
    return found;
}

/* The block that a stance seems to rest on, with or without a box. */
static nav_hit block_under(const nav_world *world, nav_vec3 position)
{
    position.y -= 0.01;
    nav_hit under = {.kind = NAV_HIT_BLOCK, .cell = nav_cell_at(position)};
    under.block = nav_world_block_at(world, under.cell);
    return under;
}

static verdict diagnose_false_stance(const failed_move *self, nav_vec3 at)
{
    const trial *in = self->trial;
    nav_hit inside = nav_body_overlap(in->world, &in->body, at);
    if (inside.kind)
        return blame_shape(self, FINDING_CLIPPING, "inside a block", inside,
                           "is where the body would be");

    nav_hit floor = sweep(self, at, 0, -0.99, 0);
    if (floor.kind) {
        verdict found = blame_shape(self, FINDING_UNWALKABLE, "floor is lower", floor, "holds");
        verdict_say(&found, " the body %.2f lower", at.y - floor.box.max.y);
        return found;
    }
    nav_hit under = block_under(in->world, at);
    if (under.block != NAV_AIR)
        return blame_shape(self, FINDING_UNWALKABLE, "no floor", under, "does not hold the body");
    verdict found = blame(self, FINDING_UNWALKABLE, "no floor", under);
    verdict_say(&found, "nothing holds the body there");
    return found;
}

/* What stops the body on each of the two ways round a corner. */
static verdict diagnose_corner(const failed_move *self, nav_vec3 at, nav_hit first)
{
    const trial *in = self->trial;
    nav_hit by_x = sweep(self, at, self->to.x - at.x, 0, 0);
    nav_hit by_z = sweep(self, at, 0, 0, self->to.z - at.z);
    if (self->failed->arrived)
        return blame_shape(self, FINDING_CLIPPING, "corner", first, "juts into its way");
    if (!by_x.kind || !by_z.kind || memcmp(&by_x.cell, &by_z.cell, sizeof by_x.cell) == 0)
        return blame_shape(self, FINDING_UNWALKABLE, "corner", first, "stops the body");

    verdict found = blame_shape(self, FINDING_UNWALKABLE, "corner", by_x, "and ");
    if (by_x.block == by_z.block)
        verdict_say(&found, "%s stops the body", word_cell(in->world, by_z.cell).text);
    else
        verdict_say(&found, "%s stop the body", word_hit(in->world, by_z).text);
    return found;
}

/* Of the blocks that change how a body moves, the likelier causes of a failure are the greater. */
typedef enum { HINDRANCE_NONE, HINDRANCE_OTHER, HINDRANCE_CURRENT, HINDRANCE_BUBBLES } hindrance;

static hindrance hindrance_of(nav_block_def block)
{
    const uint32_t others = NAV_BLOCK_WEB | NAV_BLOCK_BOUNCY | NAV_BLOCK_SLOWING | NAV_BLOCK_WATER |
                            NAV_BLOCK_LAVA | NAV_BLOCK_SCAFFOLDING | NAV_BLOCK_POWDER_SNOW |
                            NAV_BLOCK_BUSH | NAV_BLOCK_BED;
    if (block.traits & (NAV_BLOCK_LIFT | NAV_BLOCK_WHIRLPOOL))
        return HINDRANCE_BUBBLES;
    if (block.traits & NAV_BLOCK_WATER && (block.level > 0 || block.traits & NAV_BLOCK_FALLING))
        return HINDRANCE_CURRENT;
    return block.traits & others || block.slipperiness > USUAL_SLIPPERINESS ? HINDRANCE_OTHER
                                                                            : HINDRANCE_NONE;
}

/* The worst that is under or around either end. */
static hindrance find_hindrance(const nav_world *world, nav_vec3 start, nav_vec3 end, nav_hit *hit)
{
    hindrance worst = HINDRANCE_NONE;
    for (int i = 0; i < 6 && nav_world_kind_of(world) == NAV_WORLD_BLOCKS; i++) {
        nav_hit each = block_under(world, vec3_raised(i < 3 ? start : end, i % 3));
        hindrance found = hindrance_of(nav_world_block_def(world, each.block));
        if (found > worst) {
            worst = found;
            *hit = each;
        }
    }
    return worst;
}

static missteer missteer_of(const failed_move *self)
{
    const trial *in = self->trial;
    bool rises = self->to.y - self->from.y > judge_step_height(in->world, &in->body);
    bool leaps = (self->kind == NAV_MOVE_JUMP && rises) || self->kind == NAV_MOVE_GAP;
    return key_log_judge(&self->failed->keys, &in->body, self->from, self->to,
                         leaps && nav_world_kind_of(in->world) == NAV_WORLD_BLOCKS);
}

static verdict blame_steering(const failed_move *self, missteer how)
{
    verdict found = blame(self, FINDING_UNWALKABLE, how.cause, (nav_hit){0});
    found.blame = BLAME_STEERING;
    verdict_say(&found, "%s, and the body ends at %s", how.clause,
                word_point(self->trial->world, self->failed->end).text);
    return found;
}

/* There is room for the move, and still the body does not make it. */
static verdict diagnose_motion(const failed_move *self, nav_vec3 start, nav_vec3 end)
{
    static const char *const hindrances[] = {NULL, "hindered", "current", "bubble column"};
    static const char *const stoops[NAV_POSE_COUNT] = {NULL, "crouch", "crawl"};
    const nav_world *world = self->trial->world;
    const attempt *failed = self->failed;
    if (self->trial->body.effects.levitation && failed->end.y > fmax(start.y, end.y) + 1) {
        verdict found = blame(self, FINDING_UNWALKABLE, "levitation", (nav_hit){0});
        found.blame = BLAME_OTHER;
        verdict_say(&found, "the body levitates to %s", word_point(world, failed->end).text);
        return found;
    }
    bool too_high =
        end.y - start.y > judge_step_height(world, &self->trial->body) && failed->highest < end.y;
    nav_hit culprit = {0};
    hindrance worst = find_hindrance(world, start, end, &culprit);
    const char *stoop = stoops[self->pose];
    const char *cause = worst > HINDRANCE_OTHER ? hindrances[worst]
                        : stoop                 ? stoop
                        : worst                 ? hindrances[worst]
                        : too_high              ? "too high"
                                                : nav_move_name(self->kind);
    verdict found = blame(self, FINDING_UNWALKABLE, cause, culprit);
    found.blame = worst || stoop ? BLAME_CIRCUMSTANCE : BLAME_OTHER;
    if (stoop)
        verdict_say(&found, "where there is room only to %s, ", stoop);
    if (worst)
        verdict_say(&found, "%s %s, ", worst == HINDRANCE_CURRENT ? "in the current of" : "with",
                    word_hit(world, culprit).text);
    if (too_high)
        verdict_say(&found, "the body rises only %.2f of the %.2f", failed->highest - start.y,
                    end.y - start.y);
    else
        verdict_say(&found, "the body ends at %s", word_point(world, failed->end).text);
    return found;
}

static verdict diagnose_way(const failed_move *self, nav_vec3 start, nav_vec3 end)
{
    double across_x = end.x - start.x, across_z = end.z - start.z;
    nav_vec3 top = {start.x, fmax(start.y, end.y), start.z};

    /* A leap is made at least a block above its start, and may pass over what lies lower. */
    if (self->kind == NAV_MOVE_GAP)
        top.y = fmax(top.y, start.y + 1);
    nav_hit roof = sweep(self, start, 0, top.y - start.y, 0);
    if (roof.kind)
        return blame_shape(self, FINDING_UNWALKABLE, "low roof", roof, "leaves no room to rise");

    nav_hit wall = sweep(self, top, across_x, 0, across_z);
    if (wall.kind && across_x != 0 && across_z != 0)
        return diagnose_corner(self, top, wall);
    if (!wall.kind)
        wall = sweep(self, (nav_vec3){end.x, top.y, end.z}, 0, end.y - top.y, 0);
    if (wall.kind)
        return blame_shape(self, FINDING_UNWALKABLE, "way barred", wall, "stops the body");

    nav_hit bump = self->failed->bump;
    if (bump.kind && bump.box.min.y >= start.y + self->trial->body.height)
        return blame_shape(self, FINDING_UNWALKABLE, "low roof", bump, "cuts the jump short");

    return diagnose_motion(self, start, end);
}

/* Where there is a way, keys that do not take it are the cause, whatever lies about. Where there is
 * none, what bars it is; but a body that did not try has met nothing. */
static verdict diagnose_keys(const failed_move *self, nav_stance from, nav_move move, verdict seen)
{
    missteer how = missteer_of(self);
    if (!how.cause || self->failed->arrived)
        return seen;
    nav_vec3 start = from.position;
    footing_settle(self->trial->world, &self->trial->body, &start);
    if (seen.blame != BLAME_SHAPE ||
        (!self->trial->spares_controls && controls_can_do(self->trial, start, from, move)))
        seen = blame_steering(self, how);
    else
        verdict_say(&seen, " if it tries, but %s", how.clause);
    return seen;
}

static nav_pose lower_pose(const trial *self, nav_vec3 from, nav_vec3 to)
{
    nav_pose first = trial_pose_at(self, from), second = trial_pose_at(self, to);
    return first > second ? first : second;
}

const char *diagnose_harm(const attempt *harmed)
{
    if (harmed->last_answer.lets_fluid_loose)
        return "fluid let loose";
    return harmed->harm.kind ? "harm" : nav_reason_name(harmed->death);
}

void diagnose_say_refusal(const trial *self, const attempt *failed, verdict *found)
{
    action_answer answer = failed->last_answer;
    if (answer.kind == ANSWER_REFUSED)
        verdict_say(found, "%s is refused (%s)", action_label(self->world, answer.action).text,
                    refusal_name(answer.reason));
}

static bool was_refused_near(const attempt *failed, nav_vec3 place)
{
    nav_cell cell = failed->last_answer.action.cell;
    return failed->last_answer.kind == ANSWER_REFUSED &&
           nav_distance(box_centre(box_of_cells(cell, cell)), place) <= REFUSAL_RANGE;
}

/* An action that was refused, or that the body could not wait out. */
static verdict diagnose_action(const failed_move *self, nav_action planned)
{
    action_answer answer = self->failed->last_answer;
    bool was_refused = answer.kind == ANSWER_REFUSED;
    nav_action action = was_refused ? answer.action : planned;
    verdict found = verdict_of(FINDING_UNWALKABLE, "%s %s", nav_action_name(action.kind),
                               was_refused ? refusal_name(answer.reason) : "unfinished");
    found = about_move(self, found);
    found.blame = BLAME_ACTION;
    verdict_say(&found, "%s sets to work at %s", self->by->name,
                word_point(self->trial->world, self->from).text);
    end_move_clause(&found);
    diagnose_say_refusal(self->trial, self->failed, &found);
    if (!was_refused)
        verdict_say(&found, "%s comes to nothing", action_label(self->trial->world, action).text);
    return found;
}

void diagnose_say_harm(const trial *self, const attempt *harmed, verdict *found)
{
    found->blame = harmed->last_answer.lets_fluid_loose ? BLAME_ACTION : BLAME_HARM;
    if (harmed->harm.kind)
        snprintf(found->hazard, sizeof found->hazard, "%s", word_block(self->world, harmed->harm));
    if (harmed->last_answer.lets_fluid_loose)
        verdict_say(found, "%s lets loose the fluid at %s",
                    action_label(self->world, harmed->last_answer.action).text,
                    word_cell(self->world, harmed->last_answer.fluid).text);
    else if (harmed->harm.kind)
        verdict_say(found, "%s harms the body", word_hit(self->world, harmed->harm).text);
    else if (harmed->death == NAV_REASON_FATAL_FALL)
        verdict_say(found, "the body dies of a fall of %.3g", harmed->fall);
    else
        verdict_say(found, "the body drowns at %s", word_point(self->world, harmed->end).text);
}

static bool has_capsules(const trial *self)
{
    const nav_surfaces_def *level = nav_world_surfaces(self->world);
    return level && level->profile.shape == NAV_BODY_CAPSULE;
}

/* A capsule's bump may be a graze, or a step. It is a scrape if the line runs well into that shape.
 */
static nav_hit scrape_of_capsule(const trial *self, nav_vec3 start, nav_vec3 end, nav_hit bump)
{
    nav_body_def slim = self->body;
    slim.radius *= 1 - GRAZE;
    nav_hit hit =
        nav_body_sweep(self->world, &slim, NAV_POSE_STANDING, start, vec3_subtract(end, start));
    bool is_wall =
        hit.box.max.y > start.y + judge_step_height(self->world, &self->body) + JUDGE_ROUNDING;
    return is_wall && hit.kind == bump.kind && hit.tag == bump.tag ? hit : (nav_hit){0};
}

bool diagnose_promises_line(const trial *self, nav_move move)
{
    /* A game's routes count on its capsules sliding past what they graze. Ours do not. */
    if (has_capsules(self) && nav_graph_pathfinder(self->model.graph))
        return false;
    return move.kind == NAV_MOVE_SHORTCUT ||
           (move.kind == NAV_MOVE_DIAGONAL && nav_world_grid(self->world) &&
            nav_graph_pathfinder(self->model.graph));
}

nav_hit diagnose_scrape(const trial *self, nav_stance from, nav_move move, const attempt *made)
{
    /* A shortcut may hurdle a ledge, and then it is meant to meet it. */
    nav_vec3 start = from.position, end = move.to.position;
    if (!diagnose_promises_line(self, move) || made->has_acted || !made->bump.kind ||
        start.y != end.y)
        return (nav_hit){0};
    double step = judge_step_height(self->world, &self->body);
    if (made->highest > start.y + step)
        return (nav_hit){0};
    if (has_capsules(self))
        return scrape_of_capsule(self, start, end, made->bump);
    nav_vec3 travel = vec3_subtract(end, start);
    if (nav_world_grid(self->world)) /* whose walls depend on the body */
        return nav_body_sweep(self->world, &self->body, NAV_POSE_STANDING, start, travel);
    nav_box box = nav_pose_box(&self->body, lower_pose(self, start, end), start);
    if (nav_world_kind_of(self->world) == NAV_WORLD_BLOCKS)
        box.min.y += fmin(step, (box.max.y - box.min.y) / 2);
    return nav_world_sweep(self->world, box, travel);
}

static verdict diagnose_move(const trial *self, const planner *by, nav_stance from, nav_move move,
                             const attempt *failed)
{
    failed_move what = {self, by, from.position, move.to.position, move.kind, .failed = failed};
    if (attempt_was_harmed(failed)) {
        verdict found = blame(&what, FINDING_HARMFUL, diagnose_harm(failed), failed->harm);
        diagnose_say_harm(self, failed, &found);
        return found;
    }

    if (was_refused_near(failed, move.to.position) || move.action.kind)
        return diagnose_action(&what, move.action);

    nav_vec3 start = what.from, end = what.to;
    if (!footing_settle(self->world, &self->body, &end))
        return diagnose_false_stance(&what, end);
    if (!footing_settle(self->world, &self->body, &start))
        return diagnose_false_stance(&what, start);

    what.pose = lower_pose(self, start, end);
    nav_hit scraped = diagnose_scrape(self, from, move, failed);
    if (scraped.kind)
        return blame_shape(&what, FINDING_CLIPPING,
                           move.kind == NAV_MOVE_SHORTCUT ? "shortcut" : "corner", scraped,
                           "juts into its way");
    return diagnose_keys(&what, from, move, diagnose_way(&what, start, end));
}

/* A body that does not jump may come to any end: on a hazard, in a pit, or short of its goal. */
verdict diagnose(const trial *self, const planner *by, nav_stance from, nav_move move,
                 const attempt *failed)
{
    if (failed->diagnosis.kind)
        return failed->diagnosis;
    failed_move what = {self, by, from.position, move.to.position, move.kind, .failed = failed};
    verdict found = diagnose_move(self, by, from, move, failed);
    const char *steering = failed->arrived ? NULL : missteer_of(&what).cause;
    snprintf(found.steering, sizeof found.steering, "%s", steering ? steering : "");
    return found;
}

verdict diagnose_trip(const trial *self, const planner *by, const attempt *failed, nav_vec3 to)
{
    missteer how = key_log_judge(&failed->keys, &self->body, failed->start, to, false);
    action_answer answer = failed->last_answer;
    bool harmed = attempt_was_harmed(failed), was_refused = answer.kind == ANSWER_REFUSED;
    verdict found =
        harmed ? verdict_of(FINDING_HARMFUL, "%s", diagnose_harm(failed))
        : was_refused
            ? verdict_of(FINDING_UNFOLLOWED, "%s %s", nav_action_name(answer.action.kind),
                         refusal_name(answer.reason))
            : verdict_of(FINDING_UNFOLLOWED, "%s", how.cause ? how.cause : "never arrives");
    verdict_say(&found, "%s steers %s; ", by->name, word_span(self->world, failed->start, to).text);
    if (harmed) {
        diagnose_say_harm(self, failed, &found);
        return found;
    }
    found.blame = was_refused ? BLAME_ACTION : BLAME_OTHER;
    diagnose_say_refusal(self, failed, &found);
    if (!was_refused && how.cause) {
        found.blame = BLAME_STEERING;
        verdict_say(&found, "%s", how.clause);
    }
    verdict_say(&found, "%sthe body ends at %s, though there is a way",
                was_refused || how.cause ? ", and " : "",
                word_point(self->world, failed->end).text);
    return found;
}
