/* Movement models, and the world as one believes it. */
#include "nav/motor/shared.h"

nav_model nav_model_full(void)
{
    return (nav_model){.size = sizeof(nav_model),
                       .headroom = true,
                       .require_floor = true,
                       .climb = true,
                       .swim = true,
                       .avoid_harm = true,
                       .max_drop = 10,
                       .max_gap = 3,
                       .crouch = true,
                       .open_doors = true};
}

nav_model nav_model_legacy(void)
{
    static const nav_cell offsets[] = {
        {1, 0, 0},  {-1, 0, 0},  {0, 0, 1},  {0, 0, -1},  /* straight */
        {1, 0, 1},  {-1, 0, 1},  {1, 0, -1}, {-1, 0, -1}, /* diagonal */
        {1, 1, 0},  {-1, 1, 0},  {0, 1, 1},  {0, 1, -1},  /* one up */
        {1, -1, 0}, {-1, -1, 0}, {0, -1, 1}, {0, -1, -1}, /* one down */
        {0, 1, 0},  {0, -1, 0},
    };
    return (nav_model){.size = sizeof(nav_model),
                       .diagonals = NAV_DIAGONALS_UNCHECKED,
                       .require_floor = true,
                       .whole_blocks = true,
                       .max_drop = 1,
                       .offsets = offsets,
                       .offset_count = COUNT_OF(offsets)};
}

static bool model_is_valid(const nav_model *model)
{
    bool valid =
        model->size == sizeof *model && model->diagonals <= NAV_DIAGONALS_NONE &&
        model->smoothing <= NAV_SMOOTHING_NONE && in_range(model->max_drop, 0, NAV_DROP_LIMIT) &&
        in_range(model->max_gap, 0, NAV_GAP_LIMIT) && model->offset_count <= NAV_OFFSET_COUNT_LIMIT;
    for (uint32_t i = 0; valid && i < model->jump_height_count; i++)
        valid = in_range(model->jump_heights[i], 0, NAV_JUMP_HEIGHT_LIMIT);
    for (uint32_t i = 0; valid && i < model->cost_count; i++)
        valid = model->costs[i].name && model->costs[i].multiplier > 0 &&
                model->costs[i].multiplier <= NAV_COST_MULTIPLIER_LIMIT;
    for (uint32_t i = 0; valid && i < model->belief_count; i++)
        valid = model->beliefs[i].name && block_def_is_valid(&model->beliefs[i].as);
    nav_box allowed = box_grow((nav_box){0}, NAV_OFFSET_LIMIT, NAV_OFFSET_LIMIT);
    for (uint32_t i = 0; valid && i < model->offset_count; i++)
        valid = box_holds(allowed, cell_corner(model->offsets[i]));
    return valid;
}

/* Points `*name` at a copy of itself. False when memory runs out. */
static bool copy_name(const nav_allocator *pool, const char **name)
{
    return (*name = memory_copy(pool, *name, strlen(*name) + 1)) != NULL;
}

/* Points the model at copies of its lists. */
static bool copy_lists(mover *who, nav_model *model)
{
    const nav_allocator *pool = who->pool;
    nav_block_cost *costs = memory_copy(pool, model->costs, model->cost_count * sizeof *costs);
    nav_block_belief *beliefs =
        memory_copy(pool, model->beliefs, model->belief_count * sizeof *beliefs);
    who->belief_types = memory_zeroed(pool, model->belief_count * sizeof *who->belief_types);
    model->costs = costs;
    model->beliefs = beliefs;
    model->jump_heights =
        memory_copy(pool, model->jump_heights, model->jump_height_count * sizeof(double));
    model->offsets = memory_copy(pool, model->offsets, model->offset_count * sizeof(nav_cell));

    bool copied = costs && beliefs && who->belief_types && model->jump_heights && model->offsets;
    for (uint32_t i = 0; copied && i < model->cost_count; i++)
        copied = copy_name(pool, &costs[i].name);
    for (uint32_t i = 0; copied && i < model->belief_count; i++) {
        copied = copy_name(pool, &beliefs[i].name) &&
                 block_type_create(pool, &beliefs[i].as, &who->belief_types[i]);
        beliefs[i].as = who->belief_types[i].def;
    }
    return copied;
}

static double find_least_multiplier(const mover *who)
{
    double least = 1;
    for (uint32_t i = 0; i < who->model.cost_count; i++)
        least = lesser(least, who->model.costs[i].multiplier);
    if (surfaces_have_costs(&who->world->surfaces))
        least = lesser(least, who->world->surfaces.costs.min);
    const nav_grid_def *grid = nav_world_grid(who->world);
    for (size_t letter = 0; grid && letter < COUNT_OF(grid->costs); letter++) {
        if (grid->costs[letter] > 0)
            least = lesser(least, grid->costs[letter]);
    }
    const nav_terrain *own = &who->body.terrain;
    for (size_t i = 0; i < NAV_TERRAIN_LIMIT && own->letters[i]; i++)
        least = own->costs[i] > 0 ? lesser(least, own->costs[i]) : least;
    return least;
}

bool mover_init(mover *who, const nav_allocator *pool, const nav_graph_def *def)
{
    *who = (mover){motor_for(def->world->kind),
                   def->world,
                   pool,
                   def->body,
                   def->model,
                   .memo = def->memo,
                   .is_outside = def->pathfinder != NULL};
    if (!body_def_is_valid(&def->body, def->world->kind) || !model_is_valid(&def->model) ||
        !copy_lists(who, &who->model))
        return false;

    who->model.avoid_harm &= !who->body.invulnerable;
    who->top_speed = who->motor->top_speed(&who->body);
    who->top_run_out = vehicle_run_out(&who->body, who->top_speed);
    who->jump_height = who->motor->jump_height ? who->motor->jump_height(&who->body) : 0;

    /* Bounded, so that an extreme speed neither blurs the diagonal nor overflows a sum. */
    double cell_cost = clamp(NAV_COST_PER_TICK / who->top_speed, 1024, 1e8);
    who->straight_cost = (nav_cost)(cell_cost / 2) * 2;
    const nav_grid_def *grid = nav_world_grid(def->world);
    who->cost_unit = grid ? grid->straight_cost : 1;
    double diagonal = grid ? grid->diagonal_cost / grid->straight_cost : SQRT_2;
    who->diagonal_cost = (nav_cost)((double)who->straight_cost * diagonal / 2 + 0.5) * 2;
    who->least_diagonal_cost = who->diagonal_cost;
    who->least_multiplier = who->least_ground_multiplier = find_least_multiplier(who);

    const nav_body_def *body = &who->body;
    const nav_effects *effects = &body->effects;
    const double felt[] = {body->radius,          body->height,        body->speed,
                           body->jump_boost,      effects->speed,      effects->slowness,
                           effects->slow_falling, effects->levitation, effects->depth_strider,
                           effects->swift_sneak,  body->invulnerable,  who->model.avoid_harm};
    for (size_t i = 0; i < COUNT_OF(felt); i++)
        who->signature = hash_add_double(who->signature, felt[i]);
    who->view = (world_view){.world = who->world,
                             .terrain = true,
                             .from_air = who->body.flying,
                             .own_terrain = own_terrain(&who->body),
                             .is_round = world_has_capsules(who->world)};
    mover_refresh(who);
    return !who->out_of_memory;
}

/* The result borrows its name and boxes. */
static block_type believe(const mover *who, const block_type *truth)
{
    static const nav_box cube = {.max = {1, 1, 1}};
    const nav_model *model = &who->model;
    block_type type = *truth;
    for (uint32_t i = 0; i < model->belief_count; i++) {
        if (strcmp(model->beliefs[i].name, truth->def.name) == 0)
            type = who->belief_types[i];
    }
    for (uint32_t i = 0; i < model->cost_count; i++) {
        if (strcmp(model->costs[i].name, type.def.name) == 0 ||
            strcmp(model->costs[i].name, truth->def.name) == 0)
            type.cost = model->costs[i].multiplier;
    }
    if (model->whole_blocks && type.def.box_count) {
        type.def.boxes = &cube;
        type.def.box_count = 1;
        type.def.shift = 0;
        type.def.traits &= ~(uint32_t)BLOCK_ONE_WAY;
        type.def.prismarine_differs &= ~(uint32_t)BLOCK_ONE_WAY;
    }
    block_type_classify(&type, who->physics);
    return type;
}

static uint32_t least_ticks(const mover *who, nav_action_kind kind, nav_block_id id)
{
    const nav_rules *rules = nav_world_rules(who->world);
    return rules ? rules->least_ticks(rules->user, who->world, &who->body, kind, id) : NAV_NEVER;
}

static void note_what_hands_can_do(const mover *who, nav_block_id id, block_type *type)
{
    if (who->model.open_doors && least_ticks(who, NAV_ACTION_USE, id) != NAV_NEVER)
        type->traits |= BLOCK_OPENS;
    type->dig_ticks = who->body.hands.can_dig ? least_ticks(who, NAV_ACTION_DIG, id) : NAV_NEVER;
}

void mover_refresh(mover *who)
{
    const nav_world *world = who->world;
    if (who->physics != world->physics) {
        who->physics = world->physics;
        who->believed.count = who->view.traits = 0;
    }
    if (!ARRAY_RESERVE(who->pool, &who->believed, world->palette.count)) {
        /* Every id must still be safe to look up. */
        who->view = view_of_truth(world, (nav_solid){0});
        who->out_of_memory = true;
        return;
    }
    for (uint32_t id = who->believed.count; id < world->palette.count; id++) {
        block_type type =
            id == NAV_AIR ? world->palette.items[id] : believe(who, &world->palette.items[id]);
        note_what_hands_can_do(who, (nav_block_id)id, &type);
        who->believed.items[who->believed.count++] = type;
        who->view.traits |= type.traits;
    }
    who->view.types = who->believed.items;
}

double mover_ledge_limit(const mover *who)
{
    uint32_t boost = (uint32_t)who->body.jump_boost;
    return boost < who->model.jump_height_count ? who->model.jump_heights[boost] : who->jump_height;
}
