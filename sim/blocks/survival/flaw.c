#include "sim/blocks/survival/flaw.h"

#include "replay/base/memory.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

bool name_is_among(const char *name, const char *patterns)
{
    while (*patterns) {
        char pattern[64];
        size_t length = strcspn(patterns, " ");
        snprintf(pattern, sizeof pattern, "%.*s", (int)length, patterns);
        if (fnmatch(pattern, name, 0) == 0)
            return true;
        patterns += length + (patterns[length] == ' ');
    }
    return false;
}

block_state state_named(const char *name)
{
    block_kind kind = 0;
    block_kind_find(name, &kind);
    return block_kind_describe(kind).default_state;
}

block_state state_with(block_state state, const char *property, const char *value)
{
    block_set_property(&state, property, value);
    return state;
}

block_state state_with_digit(block_state state, const char *property, unsigned digit)
{
    return state_with(state, property, (char[]){(char)('0' + digit), '\0'});
}

bool is_named(const state_facts *block, const char *name)
{
    return strcmp(block->name, name) == 0;
}

flaw flaw_wanting(const block_site *site, const char *reason, cell_face face, block_state wanted)
{
    bool leaves_water = site->self->traits & NAV_BLOCK_WATER;
    return (flaw){reason, leaves_water ? state_named("water") : 0, true,
                  cell_beyond(site->cell, face), wanted};
}

/* Matching names is slow, so a kind's other states take what follows from it from its default. */
static void learn_kind(state_facts *facts)
{
    block_state usual = block_kind_describe(facts->kind).default_state;
    if (facts->state != usual) {
        facts->shaped = facts_of(usual)->shaped;
        facts->ground = facts_of(usual)->ground;
        facts->grounds = facts_of(usual)->grounds;
        return;
    }
    facts->shaped = shape_rule_of(facts);
    facts->ground = ground_rule_of(facts->name);
    facts->grounds = grounds_given_by(facts->name);
}

static void learn(state_facts *facts, block_state state)
{
    block_label storage;
    nav_block_def def = block_definition(state, &storage);
    *facts =
        (state_facts){.state = state,
                      .kind = block_kind_of(state),
                      .name = block_name(state),
                      .fit = block_fit_of(state),
                      .nature = *block_nature_of(state),
                      .traits = def.traits,
                      .level = def.level,
                      .can_be_waterlogged = block_property(state, "waterlogged") &&
                                            !block_has(state, "type", "double"),
                      .at_rest = state_with(state_with(state, "powered", "false"), "power", "0")};
    if (!facts->can_be_waterlogged)
        facts->at_rest = state_with(facts->at_rest, "waterlogged", "false");
    learn_kind(facts);
    facts->is_inert = !facts->shaped && !facts->ground && !facts->can_be_waterlogged &&
                      facts->at_rest == state && facts->fit->support == SUPPORT_NONE &&
                      facts->fit->other_half == FACE_COUNT &&
                      !(facts->nature.habits & HABIT_FALLS) &&
                      !(facts->traits & (NAV_BLOCK_WATER | NAV_BLOCK_LAVA));
}

const state_facts *facts_of(block_state state)
{
    static state_facts *known;
    if (!known)
        known = allocate(block_state_count(), sizeof *known);
    if (!known[state].name)
        learn(&known[state], state);
    return &known[state];
}
