/* The world, the body and the threats: whole at first, and after that as changes. */
#include "replay/base/vector.h"
#include "replay/format/records.h"
#include "sim/blocks/nature.h"
#include "sim/blocks/traits.h"
#include "sim/outside/protocol.h"
#include "sim/scenario/scenario.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EDIT_CELL_LIMIT = 1 << 18 }; /* after more, the whole world is told again */

const char *const world_names[] = {"blocks", "grid", "surfaces", NULL};
const char *const diagonal_rule_names[] = {"no_corner_cutting", "always", "none", NULL};
const char *const side_names[] = {"north", "east", "south", "west", NULL};

json_writer begin_message(const char *type)
{
    json_writer json = json_object(JSON_INLINE);
    json_write_string(&json, "type", type);
    return json;
}

static void end_message(json_writer *json, text *out)
{
    json_end(json);
    text_append(out, json->out.bytes, json->out.size);
    free(json->out.bytes);
}

/* Returns whether it was. */
static bool end_message_if_new(json_writer *json, text *last, text *out)
{
    json_end(json);
    bool is_new = strcmp(text_string(last), json->out.bytes) != 0;
    if (is_new)
        text_append(out, json->out.bytes, json->out.size);
    free(last->bytes);
    *last = json->out;
    return is_new;
}

void write_box(json_writer *json, const char *key, nav_box box)
{
    json_begin_object(json, key, JSON_INLINE);
    json_write_vec3(json, "min", box.min);
    json_write_vec3(json, "max", box.max);
    json_end(json);
}

void write_names(json_writer *json, const char *key, const char *const *names, uint32_t bits)
{
    json_begin_array(json, key, JSON_INLINE);
    for (size_t i = 0; names[i]; i++)
        if (bits >> i & 1)
            json_write_string(json, NULL, names[i]);
    json_end(json);
}

void write_point_quickly(json_writer *json, const char *key, nav_vec3 point)
{
    char list[96];
    snprintf(list, sizeof list, "[%.17g, %.17g, %.17g]", point.x, point.y, point.z);
    json_write_raw(json, key, isfinite(point.x + point.y + point.z) ? list : "\"not finite\"");
}

void write_cell(json_writer *json, const char *key, nav_cell cell)
{
    json_write_vec3(json, key, (nav_vec3){cell.x, cell.y, cell.z});
}

void write_inventory(json_writer *json, const nav_item items[NAV_ITEM_LIMIT])
{
    json_begin_object(json, "inventory", JSON_INLINE);
    for (size_t i = 0; i < NAV_ITEM_LIMIT; i++)
        if (items[i].count > 0)
            json_write_integer(json, item_name(items[i].kind), items[i].count);
    json_end(json);
}

/* ---- Blocks ---------------------------------------------------------------------------------- */

/* A block that the table lacks neither breaks nor opens. */
static void write_nature(json_writer *json, const char *name)
{
    block_kind kind;
    block_nature nature = {.hardness = -1};
    if (block_kind_find(name, &kind))
        nature = *block_nature_of(block_kind_describe(kind).default_state);
    json_write_number(json, "hardness", round(nature.hardness * 1000.0) / 1000); /* from a float */
    json_write_bool(json, "opens", nature.habits & HABIT_OPENS);
}

static void write_block(json_writer *json, const nav_world *world, nav_block_id id)
{
    nav_block_def block = replay_block(world, id);
    json_begin_object(json, NULL, JSON_INLINE);
    json_write_string(json, "name", block.name);
    json_write_string(json, "state", block.state ? block.state : "");
    json_begin_array(json, "boxes", JSON_INLINE);
    for (uint32_t i = 0; i < block.box_count; i++)
        write_box(json, NULL, block.boxes[i]);
    json_end(json);
    write_names(json, "traits", block_trait_names, block.traits & PROTOCOL_FIRST_TRAITS);
    json_write_number(json, "slipperiness", block.slipperiness > 0 ? block.slipperiness : 0.6);
    write_names(json, "more_traits", block_trait_names,
                block.traits & ~(uint32_t)PROTOCOL_FIRST_TRAITS);
    json_write_integer(json, "level", block.level);
    json_write_string(json, "facing", side_names[block.facing]);
    write_names(json, "sturdy_sides", side_names, block.sturdy_sides);
    json_write_number(json, "shift", block.shift);
    write_nature(json, block.name);
    json_end(json);
}

static void tell_palette(sync_state *known, text *out)
{
    if (known->palette_size == nav_world_palette_size(known->world))
        return;
    json_writer json = begin_message("palette");
    json_begin_array(&json, "blocks", JSON_INLINE);
    while (known->palette_size < nav_world_palette_size(known->world))
        write_block(&json, known->world, (nav_block_id)known->palette_size++);
    json_end(&json);
    end_message(&json, out);
}

static void tell_digging(sync_state *known, const nav_body_def *body, text *out)
{
    const nav_rules *rules = nav_world_rules(known->world);
    if (!rules || !body->hands.can_dig || known->timed_blocks == known->palette_size)
        return;
    json_writer json = begin_message("digging");
    json_write_integer(&json, "first", known->timed_blocks);
    json_begin_array(&json, "ticks", JSON_INLINE);
    while (known->timed_blocks < known->palette_size) {
        nav_block_id id = (nav_block_id)known->timed_blocks++;
        uint32_t ticks = rules->least_ticks(rules->user, known->world, body, NAV_ACTION_DIG, id);
        if (ticks == NAV_NEVER)
            json_write_null(&json, NULL);
        else
            json_write_integer(&json, NULL, ticks);
    }
    json_end(&json);
    end_message(&json, out);
}

static void write_row_of_runs(json_writer *json, nav_cell first, const nav_block_id *row,
                              int32_t length, bool with_air)
{
    for (int32_t start = 0, end = 0; start < length; start = end) {
        while (end < length && row[end] == row[start])
            end++;
        if (row[start] == NAV_AIR && !with_air)
            continue;
        const int32_t numbers[] = {first.x + start, first.y, first.z, end - start, row[start]};
        json_begin_array(json, NULL, JSON_INLINE);
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            json_write_integer(json, NULL, numbers[i]);
        json_end(json);
    }
}

/* `blocks` go along x, then z, then y. */
static void tell_blocks(nav_cell first, nav_cell size, const nav_block_id *blocks, bool with_air,
                        text *out)
{
    json_writer json = begin_message("blocks");
    json_begin_array(&json, "runs", JSON_INLINE);
    for (int32_t y = first.y; y < first.y + size.y; y++)
        for (int32_t z = first.z; z < first.z + size.z; z++, blocks += size.x)
            write_row_of_runs(&json, (nav_cell){first.x, y, z}, blocks, size.x, with_air);
    json_end(&json);
    end_message(&json, out);
}

static void tell_sections(const nav_world *world, text *out)
{
    static const nav_cell size = {NAV_SECTION_SIZE, NAV_SECTION_SIZE, NAV_SECTION_SIZE};
    for (uint32_t i = 0; i < nav_world_section_count(world); i++) {
        nav_cell first = nav_world_section_origin(world, i);
        nav_block_id blocks[NAV_SECTION_CELLS];
        nav_world_read_section(world, first, blocks);
        tell_blocks(first, size, blocks, false, out);
    }
}

static void tell_edited_blocks(const nav_world *world, nav_box edited, text *out)
{
    nav_cell first = nav_cell_at(edited.min), end = nav_cell_at(edited.max), at;
    LIST(nav_block_id) blocks = {0};
    for (at.y = first.y; at.y < end.y; at.y++)
        for (at.z = first.z; at.z < end.z; at.z++)
            for (at.x = first.x; at.x < end.x; at.x++)
                *LIST_ADD(&blocks) = nav_world_block_at(world, at);
    nav_cell size = {end.x - first.x, end.y - first.y, end.z - first.z};
    if (blocks.count > 0)
        tell_blocks(first, size, blocks.items, true, out);
    free(blocks.items);
}

/* ---- Grids and surfaces ---------------------------------------------------------------------- */

static void write_rows(json_writer *json, const nav_grid_def *grid, nav_cell first, nav_cell end)
{
    size_t width = (size_t)(end.x - first.x);
    char *letters = allocate(width + 1, 1);
    json_begin_array(json, "rows", JSON_INLINE);
    for (int32_t z = first.z; z < end.z; z++) {
        memcpy(letters, grid->cells + (size_t)z * (size_t)grid->columns + first.x, width);
        json_write_string(json, NULL, letters);
    }
    json_end(json);
    free(letters);
}

static void write_grid(json_writer *json, const nav_grid_def *grid)
{
    write_rows(json, grid, (nav_cell){0}, (nav_cell){grid->columns, 0, grid->rows});
    json_begin_object(json, "costs", JSON_INLINE);
    for (int letter = ' '; letter <= '~'; letter++)
        if (grid->costs[letter] > 0)
            json_write_number(json, (char[]){(char)letter, '\0'}, grid->costs[letter]);
    json_end(json);
    json_write_string(json, "diagonals", diagonal_rule_names[grid->diagonals]);
    json_write_number(json, "diagonal_cost", grid->diagonal_cost / grid->straight_cost);
}

static void tell_terrain(const nav_grid_def *grid, nav_cell first, nav_cell end, text *out)
{
    json_writer json = begin_message("terrain");
    json_write_integer(&json, "column", first.x);
    json_write_integer(&json, "row", first.z);
    write_rows(&json, grid, first, end);
    end_message(&json, out);
}

static void write_details(json_writer *json, double cost, const char *name)
{
    json_write_number(json, "cost", cost > 0 ? cost : 1);
    if (name)
        json_write_string(json, "name", name);
}

static void write_shapes(json_writer *json, const nav_surfaces_def *geometry)
{
    uint32_t mask = geometry->profile.collision_mask;
    json_begin_array(json, "colliders", JSON_INLINE);
    for (uint32_t i = 0; i < geometry->collider_count; i++) {
        const nav_collider *collider = &geometry->colliders[i];
        if (collider->trigger || !(collider->layer & mask))
            continue;
        json_begin_object(json, NULL, JSON_INLINE);
        json_write_vec3(json, "min", collider->box.min);
        json_write_vec3(json, "max", collider->box.max);
        json_write_number(json, "slope_rise", collider->slope_rise);
        json_write_string(json, "slope_axis", collider->slope_axis == NAV_SLOPE_X ? "x" : "z");
        write_details(json, collider->cost, collider->name);
        json_end(json);
    }
    json_end(json);
    json_begin_array(json, "triangles", JSON_INLINE);
    for (uint32_t i = 0; i < geometry->triangle_count; i++) {
        const nav_triangle *triangle = &geometry->triangles[i];
        if (!(triangle->layer & mask))
            continue;
        json_begin_object(json, NULL, JSON_INLINE);
        json_begin_array(json, "corners", JSON_INLINE);
        for (size_t corner = 0; corner < COUNT_OF(triangle->corners); corner++)
            json_write_vec3(json, NULL, triangle->corners[corner]);
        json_end(json);
        json_write_bool(json, "walkable", !triangle->obstacle);
        write_details(json, triangle->cost, triangle->name);
        json_end(json);
    }
    json_end(json);
}

static void write_surfaces(json_writer *json, const nav_surfaces_def *geometry)
{
    write_shapes(json, geometry);
    json_begin_array(json, "volumes", JSON_INLINE);
    for (uint32_t i = 0; i < geometry->volume_count; i++)
        write_box(json, NULL, geometry->volumes[i]);
    json_end(json);
    json_write_number(json, "spacing", geometry->profile.spacing);
    json_write_number(json, "step_height", geometry->profile.step_height);
    json_write_number(json, "max_slope", geometry->profile.max_slope);
    json_write_string(json, "shape", nav_body_shape_name(geometry->profile.shape));
}

/* ---- The whole ------------------------------------------------------------------------------- */

static void tell_world(sync_state *known, nav_world *world, text *out)
{
    sync_reset(known);
    known->world = world;
    known->fingerprint = nav_world_fingerprint(world);
    known->physics = nav_world_physics(world);
    json_writer json = begin_message("world");
    json_write_string(&json, "kind", world_names[nav_world_kind_of(world)]);
    write_box(&json, "bounds", nav_world_bounds(world));
    const nav_link *links = nav_world_links(world, &known->link_count);
    json_begin_array(&json, "links", JSON_INLINE);
    for (uint32_t i = 0; i < known->link_count; i++) {
        if (links[i].foreign)
            continue;
        json_begin_object(&json, NULL, JSON_INLINE);
        json_write_vec3(&json, "from", links[i].from);
        json_write_vec3(&json, "to", links[i].to);
        json_write_bool(&json, "bidirectional", links[i].bidirectional);
        json_end(&json);
    }
    json_end(&json);
    if (nav_world_kind_of(world) == NAV_WORLD_BLOCKS)
        json_write_string(&json, "physics", nav_physics_name(known->physics));
    if (nav_world_grid(world))
        write_grid(&json, nav_world_grid(world));
    if (nav_world_surfaces(world))
        write_surfaces(&json, nav_world_surfaces(world));
    end_message(&json, out);
    if (nav_world_kind_of(world) == NAV_WORLD_BLOCKS) {
        tell_palette(known, out);
        tell_sections(world, out);
    }
}

static double cell_count(nav_box box)
{
    nav_vec3 size = vec3_subtract(box.max, box.min);
    return size.x * fmax(size.y, 1) * size.z;
}

/* Each by itself, since two bodies may be at work far apart. */
static bool tell_block_edits(sync_state *known, text *out)
{
    const nav_world *world = known->world;
    double cells = 0;
    for (uint64_t each = known->revision; each < nav_world_revision(world); each++)
        cells += cell_count(nav_world_edited_after(world, each));
    if (cells > EDIT_CELL_LIMIT)
        return false;
    tell_palette(known, out);
    for (uint64_t each = known->revision; each < nav_world_revision(world); each++)
        tell_edited_blocks(world, nav_world_edited_after(world, each), out);
    return true;
}

/* False if they are more than a change can tell. */
static bool tell_edits(sync_state *known, text *out)
{
    const nav_world *world = known->world;
    uint32_t link_count;
    nav_world_links(world, &link_count);
    if (nav_world_surfaces(world) || link_count != known->link_count)
        return false;
    const nav_grid_def *grid = nav_world_grid(world);
    if (!grid)
        return tell_block_edits(known, out);
    nav_box edited = nav_world_edited_since(world, known->revision);
    if (cell_count(edited) > EDIT_CELL_LIMIT)
        return false;
    nav_cell first = nav_cell_at(edited.min), end = nav_cell_at(edited.max);
    bool is_inside = first.x >= 0 && first.z >= 0 && first.x < end.x && end.x <= grid->columns &&
                     end.z <= grid->rows;
    if (is_inside)
        tell_terrain(grid, first, end, out);
    return is_inside;
}

static void write_player(json_writer *json, const nav_body_def *body)
{
    json_begin_object(json, "effects", JSON_INLINE);
    for (size_t i = 0; scenario_effect_name(i); i++)
        json_write_integer(json, scenario_effect_name(i), scenario_effect_level(&body->effects, i));
    json_end(json);
    json_write_number(json, "health", body->health);
    json_write_bool(json, "invulnerable", body->invulnerable);
    json_write_bool(json, "can_dig", body->hands.can_dig);
    write_inventory(json, body->hands.items);
    json_write_number(json, "latency", body->hands.latency_ticks / body->tick_rate);
}

static void tell_body(sync_state *known, const nav_body_def *body, text *out)
{
    /* Padding may differ, which costs only time. */
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c)
    if (memcmp(&known->told_body, body, sizeof *body) == 0)
        return;
    memcpy(&known->told_body, body, sizeof *body);
    json_writer json = begin_message("body");
    json_write_number(&json, "radius", body->radius);
    json_write_number(&json, "radius_z", body->radius_z > 0 ? body->radius_z : body->radius);
    json_write_number(&json, "height", body->height);
    json_write_number(&json, "speed", body->speed);
    json_write_number(&json, "tick_rate", body->tick_rate);
    json_write_integer(&json, "jump_boost", body->jump_boost);
    json_write_bool(&json, "flying", body->flying);
    if (body->terrain.letters[0])
        scenario_write_terrain(&body->terrain, "terrain", &json);
    if (body->turn_rate > 0)
        json_write_number(&json, "turn_rate", body->turn_rate);
    if (body->acceleration > 0)
        json_write_number(&json, "acceleration", body->acceleration);
    if (nav_world_kind_of(known->world) == NAV_WORLD_BLOCKS)
        write_player(&json, body);
    if (end_message_if_new(&json, &known->body, out))
        known->timed_blocks = 0;
}

static void tell_threats(sync_state *known, const nav_body_def *body, text *out)
{
    uint32_t count = nav_world_threats(known->world, NULL, 0);
    if (count == 0 && known->told_threats == 0 && known->threats.size > 0)
        return;
    known->told_threats = count;
    nav_threat_def *threats = allocate(count, sizeof *threats);
    nav_world_threats(known->world, threats, count);
    json_writer json = begin_message("threats");
    json_begin_array(&json, "threats", JSON_INLINE);
    for (uint32_t i = 0; i < count; i++) {
        if (threats[i].against == (body->flying ? NAV_AGAINST_GROUND : NAV_AGAINST_AIR))
            continue;
        json_begin_object(&json, NULL, JSON_INLINE);
        json_write_vec3(&json, "at", threats[i].position);
        json_write_number(&json, "radius", threats[i].radius);
        json_end(&json);
    }
    json_end(&json);
    end_message_if_new(&json, &known->threats, out);
    free(threats);
}

void sync_update(sync_state *known, nav_world *world, const nav_body_def *body, text *out)
{
    uint64_t revision = nav_world_revision(world);
    if (known->world != world || known->fingerprint != nav_world_fingerprint(world) ||
        known->physics != nav_world_physics(world) ||
        (known->revision != revision && !tell_edits(known, out)))
        tell_world(known, world, out);
    known->revision = revision;
    tell_body(known, body, out);
    tell_digging(known, body, out);
    tell_threats(known, body, out);
}

void sync_reset(sync_state *known)
{
    free(known->body.bytes);
    free(known->threats.bytes);
    *known = (sync_state){0};
}
