/* The keys of `world`, with its fills and links. */
#include "replay/base/file.h"
#include "replay/base/vector.h"
#include "sim/blocks/blocks.h"
#include "sim/scenario/schema.h"

#include <math.h>
#include <string.h>

#define TERRAIN_LETTERS ".GS@OTW"

/* A fill is bounded in memory by its sections, and all of them in time by their cells. */
enum { FILL_COUNT_LIMIT = 1000000, FILL_SECTION_LIMIT = 1 << 16, FILLED_CELL_LIMIT = 1 << 29 };

/* ---- Terrain --------------------------------------------------------------------------------- */

static bool is_letter(const char *string)
{
    return string[0] >= ' ' && string[0] <= '~' && !string[1];
}

static bool check_terrain(reader *in, const cJSON *node)
{
    bool known[256] = {0};
    for (const char *letter = TERRAIN_LETTERS; *letter; letter++)
        known[(unsigned char)*letter] = true;
    for (size_t i = 0; i < in->scenario->world.costs.count; i++)
        known[(unsigned char)in->scenario->world.costs.items[i].letter[0]] = true;
    for (const char *letter = node->valuestring; *letter; letter++)
        if (!known[(unsigned char)*letter]) {
            uint32_t character;
            return REFUSE(in, node,
                          "unknown terrain \"%.*s\"; . G S are open, @ O T W are wall, and any "
                          "other letter needs an entry in \"costs\"",
                          (int)utf8_decode(letter, &character), letter);
        }
    return true;
}

static bool read_row(reader *in, const cJSON *node, const value_type *type, void *value)
{
    if (!read_string(in, node, type, value))
        return false;
    size_t length = strlen(node->valuestring);
    size_t width = strlen(in->scenario->world.rows.items[0]);
    if (length != width)
        return REFUSE(in, node, "this row has %zu cells, and the first has %zu", length, width);
    return check_terrain(in, node);
}

static bool read_cost_letter(reader *in, const cJSON *node, const value_type *type, void *value)
{
    if (!is_letter(node->valuestring))
        return reader_expected(in, node, "one terrain letter");
    if (node->valuestring[0] == '@')
        return REFUSE(in, node, "\"@\" is always wall, so it cannot have a cost");
    return read_string(in, node, type, value);
}

/* In the order of the letters, so that two bodies with the same costs have the same bytes. */
static bool read_own_terrain(reader *in, const cJSON *node, const value_type *type, void *value)
{
    const value_type *costs_type = type->forms[0];
    LIST(scenario_terrain_cost) costs = {0};
    bool valid = read_map(in, node, costs_type, &costs);
    nav_terrain *own = memset(value, 0, type->size);
    for (size_t i = 0; valid && i < costs.count; i++) {
        size_t slot = 0;
        for (size_t k = 0; k < costs.count; k++)
            slot += costs.items[k].letter[0] < costs.items[i].letter[0];
        own->letters[slot] = (uint8_t)costs.items[i].letter[0];
        own->costs[slot] = costs.items[i].multiplier;
    }
    value_release(costs_type, &costs);
    return valid;
}

static void write_own_terrain(writer *out, const char *key, const value_type *type UNUSED,
                              const void *value)
{
    scenario_write_terrain(value, key, &out->json);
}

void scenario_write_terrain(const nav_terrain *own, const char *key, json_writer *json)
{
    json_begin_object(json, key, JSON_INLINE);
    for (size_t i = 0; i < NAV_TERRAIN_LIMIT && own->letters[i]; i++)
        json_write_number(json, (char[]){(char)own->letters[i], '\0'}, own->costs[i]);
    json_end(json);
}

const value_type own_terrain_type = {
    .size = sizeof(nav_terrain),
    .read = read_own_terrain,
    .write = write_own_terrain,
    FORMS(MAP_OF(scenario_terrain_cost, TYPE(AS_STRING, .read = read_cost_letter), multiplier,
                 NUMBER(0, NAV_COST_MULTIPLIER_LIMIT), NAV_TERRAIN_LIMIT))};

/* ---- Fills ----------------------------------------------------------------------------------- */

static bool read_block(reader *in, const cJSON *node, const value_type *type, void *value)
{
    if (!read_string(in, node, type, value))
        return false;
    if (in->scenario->world.kind == NAV_WORLD_SURFACES)
        return REFUSE(in, node, "a fill is for blocks or a grid; on surfaces, use an obstacle");
    block_state state;
    if (in->scenario->world.kind == NAV_WORLD_BLOCKS)
        return block_parse(node->valuestring, &state, in->why) || reader_blame(in, node);
    if (!is_letter(node->valuestring))
        return reader_expected(in, node, "one terrain letter, such as \"@\" or \".\"");
    return check_terrain(in, node);
}

/* How many cubes of this side the fill touches. */
static double count_cubes(const scenario_fill *fill, double side)
{
    return (fabs(floor(fill->from.x / side) - floor(fill->to.x / side)) + 1) *
           (fabs(floor(fill->from.y / side) - floor(fill->to.y / side)) + 1) *
           (fabs(floor(fill->from.z / side) - floor(fill->to.z / side)) + 1);
}

static bool finish_fill(reader *in, const cJSON *node, void *record)
{
    scenario_fill *fill = record;
    bool at = json_member(node, "at");
    int corners = (json_member(node, "from") != NULL) + (json_member(node, "to") != NULL);
    if (corners != (at ? 0 : 2))
        return REFUSE(in, node, "a fill takes either \"at\", or both \"from\" and \"to\"");
    if (at)
        fill->to = fill->from;
    double sections = count_cubes(fill, NAV_SECTION_SIZE);
    if (in->scenario->world.kind == NAV_WORLD_BLOCKS && sections > FILL_SECTION_LIMIT)
        return REFUSE(in, node,
                      "the fill is too large: it touches %.0f sections of 16 by 16 by 16 blocks, "
                      "over the limit of %d",
                      sections, FILL_SECTION_LIMIT);
    in->filled_cells += count_cubes(fill, 1);
    if (in->filled_cells > FILLED_CELL_LIMIT)
        return REFUSE(in, node, "the fills are too large: %.0f cells in all, over the limit of %d",
                      in->filled_cells, FILLED_CELL_LIMIT);
    return true;
}

static void write_fill(writer *out, const char *key, const value_type *type UNUSED,
                       const void *value)
{
    const scenario_fill *fill = value;
    bool single = value_equal(&cell_type, &fill->from, &fill->to);
    json_begin_object(&out->json, key, JSON_INLINE);
    cell_type.write(out, single ? "at" : "from", &cell_type, &fill->from);
    if (!single)
        cell_type.write(out, "to", &cell_type, &fill->to);
    json_write_string(&out->json, "block", fill->block);
    json_end(&out->json);
}

static const field fill_fields[] = {
    KEY("at", scenario_fill, from, &cell_type),
    KEY("from", scenario_fill, from, &cell_type),
    KEY("to", scenario_fill, to, &cell_type),
    NEED("block", scenario_fill, block, TYPE(AS_STRING, .read = read_block)),
    END,
};

static const value_type fill_type = {HOLDS(scenario_fill, fill_fields), .read = read_record,
                                     .write = write_fill, .finish = finish_fill};
const value_type fills_type = {AS_LIST(&fill_type), .max = FILL_COUNT_LIMIT, .spread = true};

/* ---- Links ----------------------------------------------------------------------------------- */

static const char *const link_kind_names[] = {
    [NAV_LINK_JUMP] = "jump", [NAV_LINK_CLIMB] = "climb", NULL};

static const field link_fields[] = {
    NEED("kind", nav_link, kind, CHOICE(link_kind_names)),
    NEED("from", nav_link, from, &position_type),
    SHOW("to", nav_link, to, &position_type),
    KEY("offset", nav_link, to, &displacement_type),
    KEY("arc_height", nav_link, arc_height, NUMBER(0, NAV_LINK_SPAN_LIMIT)),
    KEY("duration", nav_link, duration, POSITIVE(NAV_LINK_DURATION_LIMIT)),
    KEY("bidirectional", nav_link, bidirectional, &bool_type),
    END,
};

static void start_link(void *record, int kind UNUSED)
{
    *(nav_link *)record = nav_link_defaults(NAV_LINK_JUMP);
}

static bool finish_link(reader *in, const cJSON *node, void *record)
{
    nav_link *link = record;
    bool relative = json_member(node, "offset");
    if (relative == (json_member(node, "to") != NULL))
        return REFUSE(in, node, "a link takes either \"to\" or \"offset\"");
    if (relative)
        link->to = vec3_add(link->from, link->to);
    double span = nav_distance(link->from, link->to);
    if (span > NAV_LINK_SPAN_LIMIT)
        return REFUSE(in, node, "its ends are %.15g apart, over the limit of %d", span,
                      NAV_LINK_SPAN_LIMIT);
    return check_position(in, node, link->to);
}

static const value_type link_type = {AS_RECORD(nav_link, link_fields), .start = start_link,
                                     .finish = finish_link};
const value_type links_type = {AS_LIST(&link_type), .max = NAV_LINK_LIMIT, .spread = true};

/* ---- The world ------------------------------------------------------------------------------- */

static bool finish_bounds(reader *in, const cJSON *node, void *record)
{
    const scenario_bounds *bounds = record;
    return (bounds->min.x <= bounds->max.x && bounds->min.y <= bounds->max.y &&
            bounds->min.z <= bounds->max.z) ||
           REFUSE(in, node, "\"min\" must be no greater than \"max\" on each axis");
}

static const field bounds_fields[] = {
    NEED("min", scenario_bounds, min, &cell_type),
    NEED("max", scenario_bounds, max, &cell_type),
    END,
};

static bool finish_step_costs(reader *in, const cJSON *node, void *record)
{
    const scenario_step_costs *costs = record;
    return (costs->diagonal >= costs->straight && costs->diagonal <= 2 * costs->straight) ||
           REFUSE(in, node,
                  "\"diagonal\" must be from one to two times \"straight\"; to rule diagonals out, "
                  "set \"diagonals\" to \"none\"");
}

static const field step_cost_fields[] = {
    NEED("straight", scenario_step_costs, straight, POSITIVE(NAV_COST_MULTIPLIER_LIMIT)),
    NEED("diagonal", scenario_step_costs, diagonal, POSITIVE(NAV_COST_MULTIPLIER_LIMIT)),
    END,
};

static const char *const diagonal_names[] = {
    [NAV_DIAGONALS_SWEPT] = "no_corner_cutting",
    [NAV_DIAGONALS_UNCHECKED] = "always",
    [NAV_DIAGONALS_NONE] = "none",
    NULL,
};

static const value_type row_type = {AS_STRING, .read = read_row, .min = 1,
                                    .max = NAV_GRID_SIDE_LIMIT};

enum { STAND_IN_LIMIT = 4096 };

#define BLOCKS KIND(NAV_WORLD_BLOCKS)
#define GRID KIND(NAV_WORLD_GRID)
#define SURFACES KIND(NAV_WORLD_SURFACES)

/* Rows are read in this order, and terrain is checked against the costs. */
static const field world_fields[] = {
    KEY("file", scenario_world, file, &file_type),
    KEY_OF(BLOCKS, "physics", scenario_world, physics, &physics_type),
    KEY("bounds", scenario_world, bounds,
        TYPE(AS_RECORD(scenario_bounds, bounds_fields), .optional = true, .finish = finish_bounds)),
    KEY_OF(GRID, "costs", scenario_world, costs,
           MAP_OF(scenario_terrain_cost, TYPE(AS_STRING, .read = read_cost_letter), multiplier,
                  POSITIVE(NAV_COST_MULTIPLIER_LIMIT), 256)),
    KEY_OF(GRID, "diagonals", scenario_world, diagonals, CHOICE(diagonal_names)),
    KEY_OF(GRID, "step_costs", scenario_world, step_costs,
           TYPE(AS_RECORD(scenario_step_costs, step_cost_fields), .optional = true,
                .finish = finish_step_costs)),
    KEY_OF(GRID, "rows", scenario_world, rows,
           TYPE(AS_LIST(&row_type), .min = 1, .max = NAV_GRID_SIDE_LIMIT, .spread = true)),
    KEY("fill", scenario_world, fills, &fills_type),
    KEY_OF(BLOCKS, "unknown_blocks", scenario_world, stand_ins,
           MAP_OF(block_stand_in, &name_type, block, TYPE(AS_STRING, .read = read_block),
                  STAND_IN_LIMIT)),
    KEY_OF(SURFACES, "profile", scenario_world, profile, &profile_type),
    KEY_OF(SURFACES, "volumes", scenario_world, volumes, &volumes_type),
    ROW("colliders", offsetof(scenario_world, colliders), &colliders_type, FIELD_SHOWN, SURFACES),
    KEY_OF(SURFACES, "meshes", scenario_world, meshes, &meshes_type),
    KEY_OF(SURFACES, "navmesh", scenario_world, navmesh, &navmesh_type),
    KEY("links", scenario_world, links, &links_type),
    END,
};

nav_world_kind world_kind_of(const cJSON *world)
{
    const char *file = cJSON_GetStringValue(json_member(world, "file"));
    if (json_member(world, "colliders") || json_member(world, "meshes") ||
        (file && is_mesh_file(file)))
        return NAV_WORLD_SURFACES;
    bool is_grid = json_member(world, "rows") || (file && path_has_extension(file, ".map"));
    return is_grid ? NAV_WORLD_GRID : NAV_WORLD_BLOCKS;
}

static bool read_world(reader *in, const cJSON *node, const value_type *type, void *value)
{
    if (!check_keys(in, node, world_fields))
        return false;
    if (json_member(node, "file") && json_member(node, "rows"))
        return REFUSE(in, node, "a world takes \"file\" or \"rows\", not both");
    for (const cJSON *member = node->child; member; member = member->next) {
        const field *row = field_find(world_fields, member->string);
        if (!field_applies(row, record_kind(type, value)))
            return REFUSE(in, member, "the key \"%s\" is for %s", member->string,
                          row->kinds == BLOCKS ? "a block world"
                          : row->kinds == GRID ? "a grid: \"rows\" or a .map file"
                                               : "surfaces: \"colliders\" or \"meshes\"");
    }
    return read_fields(in, node, type, value);
}

static void start_world(void *record, int kind UNUSED)
{
    record_start(&profile_type, &((scenario_world *)record)->profile, 0);
}

/* Among surfaces, `file` is short for one more mesh. */
static bool finish_world(reader *in UNUSED, const cJSON *node UNUSED, void *record)
{
    scenario_world *world = record;
    if (world->kind == NAV_WORLD_SURFACES && world->file) {
        scenario_add_mesh(world, world->file);
        value_release(&file_type, &world->file);
    }
    return true;
}

const value_type world_type = {HOLDS(scenario_world, world_fields),
                               .read = read_world,
                               .write = write_record,
                               .start = start_world,
                               .finish = finish_world,
                               .has_kinds = true,
                               .spread = true};
