#include "sim/blocks/catalog.h"

#include <stdio.h>
#include <stdlib.h>

void catalog_free(block_catalog *catalog)
{
    for (size_t id = 0; id < catalog->by_id.count; id++)
        free(catalog->by_id.items[id].facts);
    free(catalog->by_id.items);
}

static bool find_state(nav_block_def def, block_state *state)
{
    char written[2 * sizeof(block_label)];
    snprintf(written, sizeof written, "%s[%s]", def.name, def.state);
    problem unused;
    return block_parse_saved(written, state, &unused);
}

static block_facts *learn(const nav_world *world, nav_block_id id)
{
    nav_block_def def = nav_world_block_def(world, id);
    block_state state = 0;
    bool is_known = find_state(def, &state);
    if (!is_known)
        find_state((nav_block_def){"bedrock", .state = ""}, &state);
    block_facts facts = {.id = id,
                         .state = state,
                         .kind = block_kind_of(state),
                         .nature = *block_nature_of(state),
                         .fit = *block_fit_of(state),
                         .traits = def.traits,
                         .level = def.level,
                         .shift = def.shift};
    if (!is_known)
        facts.nature.item = 0;
    for (uint32_t i = 0; i < def.box_count; i++)
        facts.top = def.boxes[i].max.y > facts.top ? def.boxes[i].max.y : facts.top;
    return copy_bytes(&facts, sizeof facts);
}

const block_facts *catalog_by_id(block_catalog *catalog, nav_block_id id)
{
    if (id < catalog->by_id.count && catalog->by_id.items[id].facts)
        return catalog->by_id.items[id].facts;
    if (id >= nav_world_palette_size(catalog->world))
        id = NAV_AIR;
    while (catalog->by_id.count <= id)
        LIST_ADD(&catalog->by_id)->facts = NULL;
    if (!catalog->by_id.items[id].facts)
        catalog->by_id.items[id].facts = learn(catalog->world, id);
    return catalog->by_id.items[id].facts;
}

const block_facts *catalog_by_state(block_catalog *catalog, block_state state)
{
    const block_facts **last = &catalog->by_state[state % COUNT_OF(catalog->by_state)];
    if (!*last || (*last)->state != state) {
        nav_block_id id = NAV_AIR;
        /* A palette has room for every state, and for all the unknown blocks of a file. */
        if (block_add(catalog->world, state, &id) != NAV_OK)
            out_of_memory();
        *last = catalog_by_id(catalog, id);
    }
    return *last;
}
