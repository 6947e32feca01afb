/* How a block-world body moves through shapes: an axis at a time, with a step up where it helps. */
#include "nav/motor/blocks/body.h"
#include "nav/world/nearby.h"

#define EDGE_BACK_OFF 0.05
#define BOUNCE_DEPTH 0.2

typedef struct {
    nav_vec3 moved;
    double last_drop; /* the vertical move that decides whether it is grounded */
} slide;

static inline uint32_t gather_along(nearby_shapes *near, const world_view *view, nav_box box,
                                    nav_vec3 wanted)
{
    nav_box region = box_grow(box_stretch(box, wanted), 2 * CLIP_MARGIN, 2 * CLIP_MARGIN);
    return nearby_gather(near, view, &region);
}

/* Rises or falls, then goes along x, then along z. */
static ALWAYS_INLINE slide slide_by(const nearby_shapes *near, nav_box box, nav_vec3 wanted,
                                    nav_hit *hit)
{
    nav_vec3 moved;
    moved.y = nearby_clip(near, box, AXIS_Y, wanted.y, wanted.y > 0 ? hit : NULL);
    box = box_shift(box, vec(0, moved.y, 0));
    if (!nearby_any_beside(near, box))
        return (slide){vec_at_height(wanted, moved.y), moved.y};
    moved.x = nearby_clip(near, box, AXIS_X, wanted.x, hit);
    box = box_shift(box, vec(moved.x, 0, 0));
    moved.z = nearby_clip(near, box, AXIS_Z, wanted.z, hit);
    return (slide){moved, moved.y};
}

static bool goes_further(nav_vec3 a, nav_vec3 b)
{
    return a.x * a.x + a.z * a.z > b.x * b.x + b.z * b.z;
}

/* Returns `level`, the move without a step, unless a step goes further. */
static slide step_up(const world_view *view, nav_box box, nav_vec3 wanted, slide level,
                     nav_hit *hit, uint32_t *traits)
{
    nearby_shapes near;
    *traits |= gather_along(&near, view, box, vec_at_height(wanted, STEP_HEIGHT));

    /* One try rises only as far as the roof ahead allows, to get under it. */
    nav_box stretched = box_stretch(box, vec_at_height(wanted, 0));
    double low_rise = nearby_clip(&near, stretched, AXIS_Y, STEP_HEIGHT, NULL);
    double rise = STEP_HEIGHT;
    slide best = slide_by(&near, box, vec_at_height(wanted, rise), NULL);
    if (low_rise < best.moved.y) {
        slide low = slide_by(&near, box, vec_at_height(wanted, low_rise), NULL);
        if (goes_further(low.moved, best.moved)) {
            best = low;
            rise = low_rise;
        }
    }
    if (!goes_further(best.moved, level.moved))
        return level;
    if (hit) {
        *hit = (nav_hit){0};
        slide_by(&near, box, vec_at_height(wanted, rise), hit);
    }
    best.last_drop = nearby_clip(&near, box_shift(box, best.moved), AXIS_Y, -best.moved.y, NULL);
    best.moved.y += best.last_drop;
    return best;
}

/* Whole cells count, and not the shapes in them. */
static bool has_ground(const world_view *view, nav_box box, double x, double z)
{
    box = box_shift(box, vec(x, 0, z));
    cell_range cells = cells_spanned(box);
    cells.min.y--;
    FOR_CELLS (cell, cells) {
        if (view_block(view, cell)->form != FORM_EMPTY)
            return true;
    }
    return view_supports(view, box);
}

static double back_off(double distance)
{
    if (distance >= -EDGE_BACK_OFF && distance < EDGE_BACK_OFF)
        return 0;
    return distance > 0 ? distance - EDGE_BACK_OFF : distance + EDGE_BACK_OFF;
}

static nav_vec3 keep_from_edge(const world_view *view, nav_box box, nav_vec3 wanted)
{
    while (wanted.x != 0 && !has_ground(view, box, wanted.x, 0))
        wanted.x = back_off(wanted.x);
    while (wanted.z != 0 && !has_ground(view, box, 0, wanted.z))
        wanted.z = back_off(wanted.z);
    while (wanted.x != 0 && wanted.z != 0 && !has_ground(view, box, wanted.x, wanted.z))
        wanted = vec(back_off(wanted.x), wanted.y, back_off(wanted.z));
    return wanted;
}

/* A landing leaves the feet within rounding of a face. Block faces are on multiples of 1/32, and
 * the cell of the feet decides friction, so the rounding must not put them in the cell below. */
static double snap_to_face(double y)
{
    double face = floor_int(y * 32 + 0.5) / 32.0;
    return fabs(y - face) < CONTACT ? face : y;
}

uint32_t momentum_move(const world_view *view, const nav_body_def *def, nav_body *body, bool sneak,
                       nav_hit *hit)
{
    nav_box box = body_box(def, body->position);
    nav_vec3 wanted = body->velocity;
    if (body->webbed) {
        wanted = vec(wanted.x * 0.25, wanted.y * 0.05, wanted.z * 0.25);
        body->velocity = vec(0, 0, 0);
    }
    if (sneak && body->grounded)
        wanted = keep_from_edge(view, box, wanted);

    nearby_shapes near;
    uint32_t traits = gather_along(&near, view, box, wanted);
    slide move = slide_by(&near, box, wanted, hit);
    bool landed = move.moved.y != wanted.y && wanted.y < 0;
    if ((move.moved.x != wanted.x || move.moved.z != wanted.z) && (body->grounded || landed))
        move = step_up(view, box, wanted, move, hit, &traits);

    body->position = vec_add(body->position, move.moved);
    body->bumped = move.moved.x != wanted.x || move.moved.z != wanted.z;
    body->grounded = move.last_drop != wanted.y && wanted.y < 0;
    if (move.moved.x != wanted.x)
        body->velocity.x = 0;
    if (move.moved.z != wanted.z)
        body->velocity.z = 0;
    if (move.last_drop != wanted.y) {
        body->position.y = snap_to_face(body->position.y);
        /* Under a roof two blocks up the feet rise by just this depth, and rounding must not
         * decide. */
        nav_vec3 below = vec_at_height(body->position, body->position.y - BOUNCE_DEPTH + CONTACT);
        bool bounces = !sneak && view_has(view, below, NAV_BLOCK_BOUNCY);
        body->velocity.y = bounces ? -body->velocity.y : 0;
    }
    body->webbed =
        view_spans(view, box_grow(body_box(def, body->position), -0.001, -0.001), NAV_BLOCK_WEB);
    return traits;
}
