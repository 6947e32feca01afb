/* Water and lava at rest, as in the overworld. The game's fluids spread only toward the nearest
 * drop, and these must be unable to spread any way. */
#include "sim/blocks/survival/flaw.h"

enum { FULL = 8, FALLING_LEVEL = 8 };

static uint32_t fluid_in(const state_facts *block)
{
    return block->traits & (NAV_BLOCK_WATER | NAV_BLOCK_LAVA);
}

static block_state source_of(uint32_t fluid)
{
    return state_named(fluid == NAV_BLOCK_WATER ? "water" : "lava");
}

/* How much of it is left one cell further on. */
static int amount_beside(const state_facts *block)
{
    return FULL - (int)block->level - (block->traits & NAV_BLOCK_LAVA ? 2 : 1);
}

static bool is_open_to(const block_site *site, cell_face face)
{
    return !faces_have(site->self->fit->whole_faces, face) &&
           !faces_have(site->beyond[face]->fit->whole_faces, face_opposite(face));
}

static bool meets(const block_site *site, cell_face face, uint32_t fluid)
{
    return site->beyond[face]->traits & fluid && is_open_to(site, face);
}

static bool becomes_a_source(const block_site *site)
{
    int sources = 0;
    for (cell_face side = 0; side < SIDE_COUNT; side++)
        sources += is_fluid_source(site->beyond[side], NAV_BLOCK_WATER) && is_open_to(site, side);
    const state_facts *below = site->beyond[FACE_DOWN];
    return sources >= 2 && (is_solid(below) || is_fluid_source(below, NAV_BLOCK_WATER));
}

/* What its neighbours would make of a flow. */
static block_state fed_state(const block_site *site, uint32_t fluid)
{
    if (fluid == NAV_BLOCK_WATER && becomes_a_source(site))
        return source_of(fluid);
    if (meets(site, FACE_UP, fluid))
        return state_with_digit(site->self->state, "level", FALLING_LEVEL);
    int amount = 0;
    for (cell_face side = 0; side < SIDE_COUNT; side++)
        if (meets(site, side, fluid) && amount_beside(site->beyond[side]) > amount)
            amount = amount_beside(site->beyond[side]);
    return amount ? state_with_digit(site->self->state, "level", (unsigned)(FULL - amount)) : 0;
}

static flaw feeding_flaw(const block_site *site, uint32_t fluid)
{
    const state_facts *self = site->self, *fed = facts_of(fed_state(site, fluid));
    if (fed == self)
        return (flaw){0};
    if (fluid_in(fed) && fed->level <= self->level)
        return (flaw){"is not at the level that feeds it", .instead = fed->state};
    bool pours = self->traits & NAV_BLOCK_FALLING && site->beyond[FACE_UP]->state == 0;
    return (flaw){"has too little to feed it", fed->state, true,
                  pours ? cell_beyond(site->cell, FACE_UP) : site->cell, source_of(fluid)};
}

static flaw bubble_flaw(const block_site *site)
{
    enum { BUBBLES = NAV_BLOCK_LIFT | NAV_BLOCK_WHIRLPOOL };
    const state_facts *self = site->self, *below = site->beyond[FACE_DOWN];
    uint32_t own = self->traits & BUBBLES;
    uint32_t driven = is_named(below, "soul_sand")     ? NAV_BLOCK_LIFT
                      : is_named(below, "magma_block") ? NAV_BLOCK_WHIRLPOOL
                                                       : below->traits & BUBBLES;
    if (own == driven || !(own || is_named(self, "water")))
        return (flaw){0};
    if (!driven)
        return flaw_wanting(site, "has nothing under it to drive it", FACE_DOWN,
                            state_named(own == NAV_BLOCK_LIFT ? "soul_sand" : "magma_block"));
    return (flaw){"would bubble as the block under it does",
                  .instead = state_with(state_named("bubble_column"), "drag",
                                        driven == NAV_BLOCK_LIFT ? "false" : "true")};
}

/* Only a source can waterlog a block, and a flow washes away what is not solid. */
static bool would_enter(const block_site *site, cell_face face, uint32_t fluid)
{
    const state_facts *other = site->beyond[face];
    return is_open_to(site, face) && !(other->traits & fluid) && !is_solid(other) &&
           !other->can_be_waterlogged && other->nature.family != FAMILY_DOOR &&
           !is_named(other, "sugar_cane");
}

static flaw leak(const block_site *site, cell_face face, block_state wanted)
{
    flaw found = flaw_wanting(site, "would spread", face, wanted);
    const state_facts *self = site->self;
    found.instead = self->can_be_waterlogged ? state_with(self->state, "waterlogged", "false") : 0;
    return found;
}

static flaw spreading_flaw(const block_site *site, uint32_t fluid)
{
    const state_facts *self = site->self;
    bool is_source = is_fluid_source(self, fluid);
    if (would_enter(site, FACE_DOWN, fluid)) {
        bool may_pour = !is_source && site->cell.y - 2 >= site->blocks->span.min.y;
        return leak(site, FACE_DOWN,
                    may_pour ? state_with_digit(self->state, "level", FALLING_LEVEL)
                             : state_named("stone"));
    }
    if (amount_beside(self) > 0 && (is_source || !meets(site, FACE_DOWN, fluid)))
        for (cell_face side = 0; side < SIDE_COUNT; side++)
            if (would_enter(site, side, fluid))
                return leak(site, side, state_named("stone"));
    return (flaw){0};
}

flaw fluid_flaw(const block_site *site)
{
    const state_facts *self = site->self;
    uint32_t fluid = fluid_in(self);
    if (!fluid && self->can_be_waterlogged && becomes_a_source(site))
        return (flaw){"would fill with water",
                      .instead = state_with(self->state, "waterlogged", "true")};
    if (!fluid)
        return (flaw){0};
    for (cell_face face = 0; face < FACE_COUNT; face++)
        if ((fluid | fluid_in(site->beyond[face])) != fluid)
            return (flaw){"is where water and lava meet", 0, true, site->cell,
                          state_named("stone")};
    flaw found = is_fluid_source(self, fluid) ? bubble_flaw(site) : feeding_flaw(site, fluid);
    return found.reason ? found : spreading_flaw(site, fluid);
}
