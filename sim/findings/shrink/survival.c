/* Keeps a world that the game would keep from shrinking into one that it would not. */
#include "sim/findings/shrink/passes.h"

#include <stdlib.h>

/* Each candidate is laid out cell by cell. */
enum { VOLUME_LIMIT = 1 << 23 };

static block_state state_of(const scenario_fill *fill)
{
    block_state state = 0;
    problem why;
    block_parse(fill->block, &state, &why);
    return state;
}

static void apply_fills(block_box *blocks, const scenario_fills *fills)
{
    for (size_t i = 0; i < fills->count; i++) {
        const scenario_fill *fill = &fills->items[i];
        block_box_fill(blocks, span_between(fill->from, fill->to), state_of(fill));
    }
}

/* The world's fills are number 0, and each event's follow. */
static const scenario_fills *fills_of(const scenario *source, size_t number)
{
    return number ? &source->events.items[number - 1].fills : &source->world.fills;
}

static cell_span span_of(const scenario *source)
{
    cell_span span = {0};
    bool is_first = true;
    for (size_t number = 0; number <= source->events.count; number++)
        for (size_t i = 0; i < fills_of(source, number)->count; i++, is_first = false) {
            const scenario_fill *fill = &fills_of(source, number)->items[i];
            cell_span own = span_between(fill->from, fill->to);
            span = is_first ? own : span_joined(span, own);
        }
    return span_grown(span, SETTLING_MARGIN);
}

static block_box lay_out(const scenario *source)
{
    block_box blocks = block_box_create(span_of(source));
    apply_fills(&blocks, &source->world.fills);
    return blocks;
}

static bool comes_before(const scenario_event *a, const scenario_event *b)
{
    double first = a->time + a->delay, second = b->time + b->delay;
    return first < second || (first == second && a < b);
}

/* One that waits for an agent is taken to happen as soon as it can. NULL after the last. */
static const scenario_event *next_fill_event(const scenario *source, const scenario_event *after)
{
    const scenario_event *next = NULL;
    for (size_t i = 0; i < source->events.count; i++) {
        const scenario_event *each = &source->events.items[i];
        if (each->fills.count > 0 && (!after || comes_before(after, each)) &&
            (!next || comes_before(each, next)))
            next = each;
    }
    return next;
}

bool scenario_survives(const scenario *source, problem *why)
{
    if (source->world.kind != NAV_WORLD_BLOCKS || source->world.file ||
        span_volume(span_of(source)) > VOLUME_LIMIT)
        return FAIL(why, "the world is not a modest one of fills alone");
    block_box blocks = lay_out(source);
    bool survives = blocks_survive(&blocks, why);
    for (const scenario_event *event = NULL;
         survives && (event = next_fill_event(source, event));) {
        apply_fills(&blocks, &event->fills);
        survives = blocks_survive(&blocks, why);
    }
    free(blocks.states);
    return survives;
}

kind_set kinds_foreign_to(const scenario *source)
{
    kind_set foreign;
    memset(&foreign, UINT8_MAX, sizeof foreign);
    kind_set_put(&foreign, 0, false);
    kind_set_put(&foreign, block_kind_of(state_of(&(scenario_fill){.block = "stone"})), false);
    for (size_t i = 0; i < source->world.fills.count; i++) {
        block_state state = state_of(&source->world.fills.items[i]);
        block_label storage;
        kind_set_put(&foreign, block_kind_of(state), false);
        if (block_definition(state, &storage).traits & NAV_BLOCK_WATER)
            kind_set_put(&foreign, block_kind_of(state_of(&(scenario_fill){.block = "water"})),
                         false);
    }
    return foreign;
}

/* Each fill keeps its place in the list, in rows if settling has changed a part of it, and what has
 * been added comes last. This empties the box. */
static void rewrite_fills(block_box *settled, scenario_fills *fills)
{
    scenario_fills made = {0};
    for (size_t i = 0; i < fills->count; i++) {
        const scenario_fill *fill = &fills->items[i];
        cell_span span = span_between(fill->from, fill->to);
        block_state first = block_box_at(settled, span.min);
        bool is_uniform = first != 0;
        FOR_EACH_CELL (cell, span)
            is_uniform &= block_box_at(settled, cell) == first;
        if (is_uniform)
            scenario_add_fill(&made, span.min, span.max, block_format(first).text);
        else
            scenario_fills_between(NULL, settled, span, &made);
        block_box_fill(settled, span, 0);
    }
    scenario_fills_between(NULL, settled, settled->span, &made);
    scenario_fills_free(fills);
    *fills = made;
}

bool settle_world(const shrinker *self, scenario *candidate, bool only_removes)
{
    if (!self->must_survive)
        return false;
    block_box blocks = lay_out(candidate);
    bool changes = !blocks_survive(&blocks, NULL);
    if (changes) {
        blocks_settle(&blocks, (settling){only_removes, .excluded = &self->foreign});
        rewrite_fills(&blocks, &candidate->world.fills);
    }
    free(blocks.states);
    return changes;
}
