#include "sim/plugin/mirror.h"

#include "sim/blocks/traits.h"

#include <stdlib.h>
#include <string.h>

/* There is one, since `block_at` takes no pointer to it. */
static struct {
    wayproof_world world;
    wayproof_body body;
    cJSON *body_message; /* holds the names of its items */
    wayproof_grid grid;
    double terrain[256];
    wayproof_surfaces surfaces;
    unsigned char *cells;
    LIST(wayproof_block) palette;
    nav_world *blocks; /* holds indices into `palette` */
} mirror;

const wayproof_world *mirror_world(void)
{
    return &mirror.world;
}

double number_of(const cJSON *object, const char *key)
{
    const cJSON *member = json_member(object, key);
    return member ? member->valuedouble : 0;
}

bool flag_of(const cJSON *object, const char *key)
{
    return cJSON_IsTrue(json_member(object, key));
}

static const char *string_of(const cJSON *object, const char *key)
{
    const char *string = json_string(object, key);
    return string ? string : "";
}

static const cJSON *first_of(const cJSON *object, const char *key)
{
    const cJSON *list = json_member(object, key);
    return list ? list->child : NULL;
}

static void take_numbers(const cJSON *list, double *numbers, size_t count)
{
    for (const cJSON *item = list ? list->child : NULL; item && count--; item = item->next)
        *numbers++ = item->valuedouble;
}

wayproof_point point_from(const cJSON *list)
{
    double at[3] = {0};
    take_numbers(list, at, COUNT_OF(at));
    return (wayproof_point){at[0], at[1], at[2]};
}

void *list_of(const cJSON *object, const char *key, size_t item_size, item_reader *take,
              size_t *count)
{
    *count = (size_t)cJSON_GetArraySize(json_member(object, key));
    char *items = allocate(*count, item_size), *next = items;
    for (const cJSON *value = first_of(object, key); value; value = value->next, next += item_size)
        take(value, next);
    return items;
}

void take_point(const cJSON *value, void *item)
{
    *(wayproof_point *)item = point_from(value);
}

void take_box(const cJSON *value, void *item)
{
    *(wayproof_box *)item = (wayproof_box){point_from(json_member(value, "min")),
                                           point_from(json_member(value, "max"))};
}

void take_link(const cJSON *value, void *item)
{
    *(wayproof_link *)item =
        (wayproof_link){point_from(json_member(value, "from")),
                        point_from(json_member(value, "to")), flag_of(value, "bidirectional")};
}

static void take_item(const cJSON *value, void *item)
{
    *(wayproof_item *)item = (wayproof_item){value->string, (uint32_t)value->valuedouble};
}

wayproof_item *inventory_of(const cJSON *message, size_t *count)
{
    return list_of(message, "inventory", sizeof(wayproof_item), take_item, count);
}

static void take_collider(const cJSON *value, void *item)
{
    wayproof_collider *collider = item;
    take_box(value, &collider->box);
    collider->slope_rise = number_of(value, "slope_rise");
    collider->slopes_along_z = string_of(value, "slope_axis")[0] == 'z';
}

static void take_triangle(const cJSON *value, void *item)
{
    wayproof_triangle *triangle = item;
    for (int i = 0; i < 3; i++)
        triangle->corners[i] = point_from(cJSON_GetArrayItem(json_member(value, "corners"), i));
    triangle->walkable = flag_of(value, "walkable");
}

static void take_detail(const cJSON *value, void *item)
{
    const char *name = json_string(value, "name");
    *(wayproof_detail *)item =
        (wayproof_detail){number_of(value, "cost"), name ? copy_text(name) : NULL};
}

static void free_details(const wayproof_detail *details, size_t count)
{
    for (size_t i = 0; i < count; i++)
        free((void *)details[i].name);
    free((void *)details);
}

static void take_threat(const cJSON *value, void *item)
{
    *(wayproof_threat *)item =
        (wayproof_threat){point_from(json_member(value, "at")), number_of(value, "radius")};
}

static const wayproof_block *block_at(int32_t x, int32_t y, int32_t z)
{
    static const wayproof_block air = {"air", "", .slipperiness = 0.6, .dig_ticks = -1};
    nav_block_id id = nav_world_block_at(mirror.blocks, (nav_cell){x, y, z});
    return id < mirror.palette.count ? &mirror.palette.items[id] : &air;
}

static wayproof_point shift_at(int32_t x, int32_t y, int32_t z)
{
    nav_vec3 by = nav_block_shift(block_at(x, y, z)->shift, (nav_cell){x, y, z});
    return (wayproof_point){by.x, by.y, by.z};
}

static uint32_t bits_of(const cJSON *object, const char *key, const char *const *names)
{
    uint32_t bits = 0;
    for (const cJSON *word = first_of(object, key); word; word = word->next)
        bits |= 1U << index_among(word->valuestring, names);
    return bits;
}

static void add_to_palette(const cJSON *message)
{
    for (const cJSON *value = first_of(message, "blocks"); value; value = value->next) {
        wayproof_block *block = LIST_ADD(&mirror.palette);
        block->name = copy_text(string_of(value, "name"));
        block->state = copy_text(string_of(value, "state"));
        block->boxes = list_of(value, "boxes", sizeof(wayproof_box), take_box, &block->box_count);
        block->slipperiness = number_of(value, "slipperiness");
        block->traits = bits_of(value, "traits", block_trait_names);
        block->more_traits = bits_of(value, "more_traits", block_trait_names);
        block->level = (int32_t)number_of(value, "level");
        block->facing = index_among(string_of(value, "facing"), side_names);
        block->sturdy_sides = bits_of(value, "sturdy_sides", side_names);
        block->shift = number_of(value, "shift");
        block->hardness = number_of(value, "hardness");
        block->dig_ticks = -1;
        block->opens = flag_of(value, "opens");
        nav_block_id id;
        if (nav_world_add_block(mirror.blocks, &(nav_block_def){block->name, .state = block->state},
                                &id) != NAV_OK)
            out_of_memory();
    }
}

static void set_digging(const cJSON *message)
{
    wayproof_block *block = &mirror.palette.items[(size_t)number_of(message, "first")];
    for (const cJSON *ticks = first_of(message, "ticks"); ticks; ticks = ticks->next, block++)
        block->dig_ticks = cJSON_IsNumber(ticks) ? (int32_t)ticks->valuedouble : -1;
}

static void set_blocks(const cJSON *message)
{
    for (const cJSON *value = first_of(message, "runs"); value; value = value->next) {
        double run[5] = {0};
        take_numbers(value, run, COUNT_OF(run));
        nav_cell first = {(int32_t)run[0], (int32_t)run[1], (int32_t)run[2]}, last = first;
        last.x += (int32_t)run[3] - 1;
        if (nav_world_fill(mirror.blocks, first, last, (nav_block_id)run[4]) != NAV_OK)
            out_of_memory();
    }
}

static void set_terrain(const cJSON *message)
{
    size_t columns = (size_t)mirror.grid.columns;
    size_t at = (size_t)number_of(message, "row") * columns + (size_t)number_of(message, "column");
    for (const cJSON *row = first_of(message, "rows"); row; row = row->next, at += columns)
        memcpy(mirror.cells + at, row->valuestring, strlen(row->valuestring));
}

/* The body's costs lie over the grid's, and either may be told anew without the other. */
static void merge_terrain(void)
{
    const cJSON *own = mirror.body_message ? first_of(mirror.body_message, "terrain") : NULL;
    mirror.body.terrain = own ? mirror.terrain : NULL;
    for (size_t letter = 0; own && letter < COUNT_OF(mirror.terrain); letter++)
        mirror.terrain[letter] = mirror.body.flying ? 1 : mirror.grid.costs[letter];
    for (const cJSON *cost = own; cost; cost = cost->next)
        mirror.terrain[(unsigned char)cost->string[0]] = cost->valuedouble;
}

static void set_grid(const cJSON *message)
{
    wayproof_grid *grid = &mirror.grid;
    wayproof_point size = mirror.world.bounds.max;
    *grid = (wayproof_grid){(int32_t)size.x, (int32_t)size.z,
                            .diagonals =
                                index_among(string_of(message, "diagonals"), diagonal_rule_names),
                            .diagonal_cost = number_of(message, "diagonal_cost")};
    grid->cells = mirror.cells = allocate((size_t)grid->columns, (size_t)grid->rows);
    for (const cJSON *cost = first_of(message, "costs"); cost; cost = cost->next)
        grid->costs[(unsigned char)cost->string[0]] = cost->valuedouble;
    set_terrain(message);
    mirror.world.grid = grid;
    merge_terrain();
}

static void set_surfaces(const cJSON *message)
{
    wayproof_surfaces *level = &mirror.surfaces;
    level->colliders = list_of(message, "colliders", sizeof(wayproof_collider), take_collider,
                               &level->collider_count);
    level->triangles = list_of(message, "triangles", sizeof(wayproof_triangle), take_triangle,
                               &level->triangle_count);
    level->volumes =
        list_of(message, "volumes", sizeof(wayproof_box), take_box, &level->volume_count);
    level->spacing = number_of(message, "spacing");
    level->step_height = number_of(message, "step_height");
    level->max_slope = number_of(message, "max_slope");
    bool is_round = strcmp(string_of(message, "shape"), nav_body_shape_name(NAV_BODY_CAPSULE)) == 0;
    level->shape = is_round ? WAYPROOF_CAPSULE : WAYPROOF_BOX;
    level->collider_details =
        list_of(message, "colliders", sizeof(wayproof_detail), take_detail, &level->collider_count);
    level->triangle_details =
        list_of(message, "triangles", sizeof(wayproof_detail), take_detail, &level->triangle_count);
    mirror.world.surfaces = level;
}

static void forget_body(void)
{
    free((void *)mirror.body.inventory);
    cJSON_Delete(mirror.body_message);
    for (size_t i = 0; i < mirror.palette.count; i++)
        mirror.palette.items[i].dig_ticks = -1;
}

static void forget_world(void)
{
    forget_body();
    for (size_t i = 0; i < mirror.palette.count; i++) {
        free((void *)mirror.palette.items[i].name);
        free((void *)mirror.palette.items[i].state);
        free((void *)mirror.palette.items[i].boxes);
    }
    free(mirror.palette.items);
    free((void *)mirror.surfaces.colliders);
    free((void *)mirror.surfaces.triangles);
    free((void *)mirror.surfaces.volumes);
    free_details(mirror.surfaces.collider_details, mirror.surfaces.collider_count);
    free_details(mirror.surfaces.triangle_details, mirror.surfaces.triangle_count);
    free((void *)mirror.world.links);
    free((void *)mirror.world.threats);
    free(mirror.cells);
    nav_world_destroy(mirror.blocks);
    memset(&mirror, 0, sizeof mirror);
}

static void set_world(const cJSON *message)
{
    forget_world();
    wayproof_world *world = &mirror.world;
    *world = (wayproof_world){1U << index_among(string_of(message, "kind"), world_names),
                              .block_at = block_at, .body = &mirror.body, .shift_at = shift_at};
    for (nav_physics each = 0; each < NAV_PHYSICS_COUNT; each++)
        if (strcmp(string_of(message, "physics"), nav_physics_name(each)) == 0)
            world->physics = WAYPROOF_JAVA + (int32_t)each;
    mirror.blocks = must(nav_world_create_blocks(NULL));
    take_box(json_member(message, "bounds"), &world->bounds);
    world->links = list_of(message, "links", sizeof(wayproof_link), take_link, &world->link_count);
    if (world->kind == WAYPROOF_GRID)
        set_grid(message);
    if (world->kind == WAYPROOF_SURFACES)
        set_surfaces(message);
}

static wayproof_effects effects_from(const cJSON *levels)
{
#define LEVEL(name) .name = (int32_t)number_of(levels, #name)
    return (wayproof_effects){LEVEL(speed),      LEVEL(slowness),       LEVEL(slow_falling),
                              LEVEL(levitation), LEVEL(depth_strider),  LEVEL(swift_sneak),
                              LEVEL(haste),      LEVEL(water_breathing)};
#undef LEVEL
}

static void set_body(const cJSON *message)
{
    forget_body();
    mirror.body = (wayproof_body){number_of(message, "radius"),
                                  number_of(message, "radius_z"),
                                  number_of(message, "height"),
                                  number_of(message, "speed"),
                                  number_of(message, "tick_rate"),
                                  (int32_t)number_of(message, "jump_boost"),
                                  flag_of(message, "flying"),
                                  number_of(message, "health"),
                                  flag_of(message, "invulnerable"),
                                  effects_from(json_member(message, "effects")),
                                  flag_of(message, "can_dig"),
                                  .latency = number_of(message, "latency"),
                                  .turn_rate = number_of(message, "turn_rate"),
                                  .acceleration = number_of(message, "acceleration")};
    mirror.body_message = must(cJSON_Duplicate(message, true));
    mirror.body.inventory = inventory_of(mirror.body_message, &mirror.body.item_count);
    merge_terrain();
}

static void set_threats(const cJSON *message)
{
    free((void *)mirror.world.threats);
    mirror.world.threats = list_of(message, "threats", sizeof(wayproof_threat), take_threat,
                                   &mirror.world.threat_count);
}

bool mirror_update(const char *type, const cJSON *message)
{
    static const struct {
        const char *type;
        void (*take)(const cJSON *message);
    } takers[] = {{"world", set_world},     {"palette", add_to_palette}, {"blocks", set_blocks},
                  {"terrain", set_terrain}, {"body", set_body},          {"digging", set_digging},
                  {"threats", set_threats}};
    for (size_t i = 0; i < COUNT_OF(takers); i++)
        if (strcmp(type, takers[i].type) == 0)
            takers[i].take(message);
    static uint64_t revision; /* which outlasts the world */
    revision += !strcmp(type, "world") || !strcmp(type, "blocks") || !strcmp(type, "terrain");
    mirror.world.revision = revision;
    return strcmp(type, "threats") != 0;
}
