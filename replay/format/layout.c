#include "replay/format/layout.h"

#include <string.h>

#define WIRE_LIST(io, items, count, wire_item)                                                     \
    ((items) = wire_list(io, items, &(count), sizeof *(items), wire_item))

/* False at the end of a record from before the fields that follow were added. */
static bool goes_on(const wire *io)
{
    return io->out || io->in.left > 0;
}

static void wire_actor_or_none(wire *io, int32_t *actor)
{
    wire_i32(io, actor);
    wire_require(io, *actor >= REPLAY_NO_ACTOR && *actor < (int32_t)io->actor_count);
}

static void wire_tick_and_actor(wire *io, uint32_t *tick, int32_t *actor)
{
    wire_u32(io, tick);
    wire_actor_or_none(io, actor);
    wire_require(io, *actor != REPLAY_NO_ACTOR);
}

static void wire_place(wire *io, void *item)
{
    wire_point(io, item);
}

static void wire_box(wire *io, void *item)
{
    nav_box *box = item;
    wire_vector(io, &box->min);
    wire_vector(io, &box->max);
}

static void wire_stance(wire *io, void *item)
{
    nav_stance *stance = item;
    wire_point(io, &stance->position);
    stance->mode = wire_enum(io, &MODE_CODES, stance->mode);
}

static void wire_action(wire *io, nav_action *action)
{
    action->kind = wire_enum(io, &ACTION_CODES, action->kind);
    wire_cell(io, &action->cell);
    wire_u16(io, &action->block);
}

static bool has_action(nav_move_kind kind)
{
    return kind == NAV_MOVE_USE || kind == NAV_MOVE_DIG || kind == NAV_MOVE_PLACE ||
           kind == NAV_MOVE_TOWER;
}

static void wire_move(wire *io, void *item)
{
    nav_move *move = item;
    wire_stance(io, &move->to);
    move->kind = wire_enum(io, &MOVE_CODES, move->kind);
    wire_u32(io, &move->style);
    wire_i64(io, &move->cost);
    if (has_action(move->kind))
        wire_action(io, &move->action);
}

static void wire_connection(wire *io, void *item)
{
    replay_connection *connection = item;
    int64_t step = (int64_t)connection->to - connection->from;
    wire_u32(io, &connection->from);
    wire_i64(io, &step);
    connection->to = connection->from + (uint32_t)step;
    connection->kind = wire_enum(io, &MOVE_CODES, connection->kind);
}

static void wire_hit(wire *io, nav_hit *hit)
{
    hit->kind = wire_enum(io, &HIT_CODES, hit->kind);
    bool has_shape = hit->kind != NAV_HIT_NOTHING;
    wire_flag(io, &has_shape);
    wire_require(io, has_shape || hit->kind == NAV_HIT_NOTHING);
    if (!has_shape)
        return;
    wire_box(io, &hit->box);
    wire_cell(io, &hit->cell);
    wire_u16(io, &hit->block);
    wire_u32(io, &hit->tag);
    if (hit->kind == NAV_HIT_OBSTACLE || hit->kind == NAV_HIT_BODY || hit->kind == NAV_HIT_THREAT)
        wire_require(io, hit->tag < io->actor_count);
}

void wire_run(wire *io, run_record *run)
{
    wire_string(io, &run->name);
    wire_real(io, &run->tick_rate);
    wire_require(io, run->tick_rate >= 1.0 / MAGNITUDE_LIMIT);
    wire_flag(io, &run->observed);
    uint32_t code = code_of(&WORLD_CODES, run->world_kind);
    unsigned kind = 0;
    wire_u32(io, &code);
    wire_require(io, member_of(&WORLD_CODES, code, &kind)); /* no other kind can stand in for it */
    run->world_kind = kind;
    wire_bytes(io, &run->scenario, &run->scenario_size);
    if (!goes_on(io))
        return;
    wire_string(io, &run->recorded_by);
    run->physics = wire_enum(io, &PHYSICS_CODES, run->physics);
}

void wire_actor(wire *io, replay_actor *actor)
{
    actor->kind = wire_enum(io, &ACTOR_CODES, actor->kind);
    wire_string(io, &actor->id);
    wire_vector(io, &actor->size);
    wire_require(io, actor->size.x >= 0 && actor->size.y >= 0 && actor->size.z >= 0);
    if (goes_on(io))
        wire_real(io, &actor->memory);
    if (!goes_on(io))
        return;
    wire_real(io, &actor->health);
    wire_flag(io, &actor->breathes);
    if (goes_on(io))
        wire_flag(io, &actor->is_platform);
    if (goes_on(io))
        wire_flag(io, &actor->passes_through);
}

void wire_grid(wire *io, nav_grid_def *grid)
{
    wire_i32(io, &grid->columns);
    wire_i32(io, &grid->rows);
    grid->diagonals = wire_enum(io, &DIAGONALS_CODES, grid->diagonals);
    for (size_t letter = 0; letter < COUNT_OF(grid->costs); letter++)
        wire_real(io, &grid->costs[letter]);
    const size_t area = (size_t)grid->columns * (size_t)grid->rows;
    const char *cells = (const char *)grid->cells;
    size_t size = area;
    wire_bytes(io, &cells, &size);
    wire_require(io, size == area);
    grid->cells = (const uint8_t *)cells;
}

static void wire_collider(wire *io, void *item)
{
    nav_collider *collider = item;
    bool along_z = collider->slope_axis == NAV_SLOPE_Z;
    wire_box(io, &collider->box);
    wire_real(io, &collider->slope_rise);
    wire_flag(io, &along_z);
    collider->slope_axis = along_z ? NAV_SLOPE_Z : NAV_SLOPE_X;
    wire_u32(io, &collider->layer);
    wire_flag(io, &collider->trigger);
}

static void wire_triangle(wire *io, void *item)
{
    nav_triangle *triangle = item;
    for (size_t i = 0; i < COUNT_OF(triangle->corners); i++)
        wire_vector(io, &triangle->corners[i]);
    wire_u32(io, &triangle->layer);
    wire_flag(io, &triangle->obstacle);
}

/* What a run of shapes have in common. */
typedef struct {
    double cost;
    const char *name;
} shape_details;

/* The colliders are numbered first, and then the triangles. */
static shape_details details_of(const nav_surfaces_def *geometry, size_t shape)
{
    if (shape < geometry->collider_count)
        return (shape_details){geometry->colliders[shape].cost, geometry->colliders[shape].name};
    const nav_triangle *triangle = &geometry->triangles[shape - geometry->collider_count];
    return (shape_details){triangle->cost, triangle->name};
}

/* Only for lists that have just been read, and so are the wire's own. */
static void set_details(const nav_surfaces_def *geometry, size_t shape, shape_details details)
{
    const char *name = *details.name ? details.name : NULL;
    if (shape < geometry->collider_count) {
        nav_collider *collider = (nav_collider *)&geometry->colliders[shape];
        collider->cost = details.cost;
        collider->name = name;
    } else {
        nav_triangle *triangle =
            (nav_triangle *)&geometry->triangles[shape - geometry->collider_count];
        triangle->cost = details.cost;
        triangle->name = name;
    }
}

static bool same_details(shape_details a, shape_details b)
{
    return a.cost == b.cost && (a.name && b.name ? strcmp(a.name, b.name) == 0 : a.name == b.name);
}

static void wire_details(wire *io, const nav_surfaces_def *geometry)
{
    size_t count = (size_t)geometry->collider_count + geometry->triangle_count;
    for (size_t first = 0; first < count && !io->in.failed;) {
        shape_details details = details_of(geometry, first);
        uint32_t length = 0;
        while (io->out && first + length < count &&
               same_details(details, details_of(geometry, first + length)))
            length++;
        wire_u32(io, &length);
        wire_real(io, &details.cost);
        wire_string(io, &details.name);
        wire_require(io, length > 0 && length <= count - first);
        for (uint32_t i = 0; !io->out && !io->in.failed && i < length; i++)
            set_details(geometry, first + i, details);
        first += length;
    }
}

void wire_surfaces(wire *io, nav_surfaces_def *geometry)
{
    nav_profile *profile = &geometry->profile;
    wire_real(io, &profile->spacing);
    wire_real(io, &profile->radius);
    wire_real(io, &profile->height);
    wire_real(io, &profile->step_height);
    wire_real(io, &profile->max_slope);
    wire_u32(io, &profile->collision_mask);
    WIRE_LIST(io, geometry->volumes, geometry->volume_count, wire_box);
    WIRE_LIST(io, geometry->colliders, geometry->collider_count, wire_collider);
    WIRE_LIST(io, geometry->triangles, geometry->triangle_count, wire_triangle);
    if (!goes_on(io))
        return;
    profile->shape = wire_enum(io, &SHAPE_CODES, profile->shape);
    wire_details(io, geometry);
}

void wire_link(wire *io, nav_link *link)
{
    bool climbs = link->kind == NAV_LINK_CLIMB;
    wire_flag(io, &climbs);
    link->kind = climbs ? NAV_LINK_CLIMB : NAV_LINK_JUMP;
    wire_vector(io, &link->from);
    wire_vector(io, &link->to);
    wire_real(io, &link->arc_height);
    wire_real(io, &link->duration);
    wire_flag(io, &link->bidirectional);
    if (goes_on(io))
        wire_flag(io, &link->foreign);
}

void wire_block(wire *io, nav_block_def *block)
{
    wire_string(io, &block->name);
    wire_string(io, &block->state);
    wire_u32(io, &block->traits);
    wire_real(io, &block->slipperiness);
    WIRE_LIST(io, block->boxes, block->box_count, wire_box);
    if (!goes_on(io))
        return;
    wire_u32(io, &block->level);
    block->facing = wire_enum(io, &SIDE_CODES, block->facing);
    wire_u32(io, &block->sturdy_sides);
    wire_real(io, &block->shift);
    wire_u32(io, &block->prismarine_differs);
}

static uint32_t run_length(const nav_block_id *blocks, uint32_t limit)
{
    enum { STRIDE = 8 };
    uint32_t length = 1;
    while (length + STRIDE <= limit &&
           memcmp(blocks + length - 1, blocks + length, STRIDE * sizeof *blocks) == 0)
        length += STRIDE;
    while (length < limit && blocks[length] == blocks[0])
        length++;
    return length;
}

void wire_section(wire *io, section_record *section)
{
    wire_cell(io, &section->origin);
    nav_block_id *blocks = section->blocks;
    for (uint32_t left = NAV_SECTION_CELLS; left > 0;) {
        uint32_t length = io->out ? run_length(blocks, left) : 0;
        wire_u16(io, blocks);
        wire_u32(io, &length);
        if (length == 0 || length > left) {
            wire_require(io, false);
            return;
        }
        for (uint32_t done = 1; !io->out && done < length; done *= 2)
            memcpy(blocks + done, blocks,
                   (2 * done < length ? done : length - done) * sizeof *blocks);
        blocks += length;
        left -= length;
    }
}

void wire_layer(wire *io, replay_layer *layer)
{
    layer->kind = wire_enum(io, &LAYER_CODES, layer->kind);
    wire_string(io, &layer->label);
    WIRE_LIST(io, layer->stances, layer->stance_count, wire_stance);
    WIRE_LIST(io, layer->connections, layer->connection_count, wire_connection);
    for (uint32_t i = 0; i < layer->connection_count; i++)
        wire_require(io, layer->connections[i].from < layer->stance_count &&
                             layer->connections[i].to < layer->stance_count);
}

static void wire_navmesh_face(wire *io, void *item)
{
    replay_navmesh_face *face = item;
    for (size_t i = 0; i < COUNT_OF(face->corners); i++)
        wire_point(io, &face->corners[i]);
}

static void wire_navmesh_edge(wire *io, void *item)
{
    replay_navmesh_edge *edge = item;
    wire_point(io, &edge->ends[0]);
    wire_point(io, &edge->ends[1]);
    wire_flag(io, &edge->is_rim);
}

void wire_navmesh(wire *io, replay_navmesh *mesh)
{
    WIRE_LIST(io, mesh->faces, mesh->face_count, wire_navmesh_face);
    WIRE_LIST(io, mesh->edges, mesh->edge_count, wire_navmesh_edge);
}

void wire_goal(wire *io, replay_goal *goal)
{
    wire_tick_and_actor(io, &goal->tick, &goal->actor);
    goal->kind = wire_enum(io, &GOAL_CODES, goal->kind);
    wire_actor_or_none(io, &goal->quarry);
    wire_real(io, &goal->distance);
    WIRE_LIST(io, goal->targets, goal->target_count, wire_place);
}

void wire_route(wire *io, replay_route *route)
{
    wire_tick_and_actor(io, &route->tick, &route->actor);
    uint32_t stage_count = NAV_STAGE_COUNT;
    wire_u32(io, &stage_count);
    for (uint32_t i = 0; i < stage_count && (io->out || !io->in.failed); i++) {
        uint32_t code = code_of(&STAGE_CODES, i);
        wire_u32(io, &code);
        unsigned stage;
        nav_path unknown = {0};
        nav_path *path = member_of(&STAGE_CODES, code, &stage) ? &route->stages[stage] : &unknown;
        WIRE_LIST(io, path->moves, path->count, wire_move);
    }
    WIRE_LIST(io, route->explored, route->explored_count, wire_stance);
}

void wire_reservation(wire *io, replay_reservation *reservation)
{
    wire_tick_and_actor(io, &reservation->tick, &reservation->actor);
    wire_actor_or_none(io, &reservation->waits_for);
    WIRE_LIST(io, reservation->places, reservation->place_count, wire_place);
}

void wire_edit(wire *io, replay_edit *edit)
{
    wire_u32(io, &edit->tick);
    wire_cell(io, &edit->from);
    wire_cell(io, &edit->to);
    wire_u16(io, &edit->value);
}

static void wire_impasse(wire *io, replay_impasse *impasse)
{
    wire_string(io, &impasse->words);
    wire_flag(io, &impasse->has_places);
    wire_point(io, &impasse->goal);
    wire_point(io, &impasse->nearest);
    wire_point(io, &impasse->from);
    wire_point(io, &impasse->to);
    wire_hit(io, &impasse->hit);
}

static void wire_answer(wire *io, replay_event *event)
{
    wire_require(io, event->actor != REPLAY_NO_ACTOR);
    wire_action(io, &event->action);
    event->answer = wire_enum(io, &ANSWER_CODES, event->answer);
    wire_string(io, &event->refusal);
}

void wire_event(wire *io, replay_event *event)
{
    nav_event *detail = &event->detail;
    wire_u32(io, &event->tick);
    wire_actor_or_none(io, &event->actor);
    event->type = wire_enum(io, &EVENT_TYPE_CODES, event->type);
    wire_require(io, event->type != REPLAY_EVENT_AGENT || event->actor != REPLAY_NO_ACTOR);
    wire_string(io, &event->message);
    detail->kind = wire_enum(io, &EVENT_CODES, detail->kind);
    detail->reason = wire_enum(io, &REASON_CODES, detail->reason);
    detail->status = wire_enum(io, &STATUS_CODES, detail->status);
    wire_i32(io, &detail->target);
    wire_stance(io, &detail->from);
    wire_move(io, &detail->move);
    wire_hit(io, &detail->hit);
    bool may_be_barred =
        event->type == REPLAY_EVENT_FAILURE || detail->status == NAV_STATUS_UNREACHABLE;
    if (event->type == REPLAY_EVENT_ACTION)
        wire_answer(io, event);
    else if (may_be_barred && (io->out ? event->impasse.words != NULL : goes_on(io)))
        wire_impasse(io, &event->impasse);
}

void wire_answers(wire *io, answers_record *answers)
{
    wire_bytes(io, &answers->lines, &answers->size);
}
