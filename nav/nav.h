/* libnav: worlds, bodies, movement graphs, searches and agents that walk.
 *
 * The library needs libc alone and touches no file, clock, thread or global. The same calls give
 * the same bits on every compiler and processor.
 *
 * Units      Y is up. A length of 1 is a block or a grid cell. A position is the centre of the
 *            feet. Times are simulated seconds, unless a name ends in `ticks`.
 * Ownership  What `_create` returns is the caller's, to pass to the matching `_destroy` (which
 *            accepts NULL). An object must outlive those made from it: world, then graph, then
 *            search, route and crowd. Definitions are copied, with all that they point to.
 * Defaults   Start every `_def` struct from its `_defaults` function, which also sets `size`.
 * Errors     `_create` returns NULL for an invalid definition or when memory runs out. Other
 *            calls that can fail return a nav_error. Pointers may be NULL only where it says so.
 * Threads    Objects that share a world or a memo belong to one thread at a time. */
#ifndef NAV_H
#define NAV_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Basics ---------------------------------------------------------------------------------- */

typedef enum {
    NAV_OK,
    NAV_ERROR_MEMORY,   /* the allocator refused */
    NAV_ERROR_ARGUMENT, /* a value is out of its range, or of the wrong kind of world */
    NAV_ERROR_LIMIT,    /* a stated capacity would be passed */
    NAV_ERROR_STALE     /* the handle names nothing, or something since removed */
} nav_error;

/* Every `_name` function returns a static string, in lower case. */
const char *nav_error_name(nav_error error);

/* `resize` acts as realloc does, and frees when `size` is 0. All zero means malloc and free. */
typedef struct {
    void *(*resize)(void *user, void *memory, size_t size);
    void *user;
} nav_allocator;

typedef struct {
    double x, y, z;
} nav_vec3;

typedef struct {
    nav_vec3 min, max;
} nav_box;

/* Cell x,y,z fills x..x+1, y..y+1, z..z+1. On a grid x is the column, z the row, and y is 0. */
typedef struct {
    int32_t x, y, z;
} nav_cell;

enum {
    NAV_COORDINATE_LIMIT = 32000000, /* largest |x| and |z| */
    NAV_HEIGHT_LIMIT = 4096          /* largest |y| of a block */
};

double nav_distance(nav_vec3 a, nav_vec3 b);
nav_cell nav_cell_at(nav_vec3 point);

/* A small generator whose stream is part of the API. Seed it by setting `state` to anything. */
typedef struct {
    uint64_t state;
} nav_random;

uint64_t nav_random_next(nav_random *random);
uint32_t nav_random_below(nav_random *random, uint32_t bound); /* 0 if `bound` is 0 */
double nav_random_unit(nav_random *random);                    /* in [0, 1) */

/* ---- Worlds ---------------------------------------------------------------------------------- */

typedef struct nav_world nav_world;

typedef enum { NAV_WORLD_BLOCKS, NAV_WORLD_GRID, NAV_WORLD_SURFACES } nav_world_kind;

void nav_world_destroy(nav_world *world);
nav_world_kind nav_world_kind_of(const nav_world *world);

/* Encloses every block that was ever other than air, the whole grid, or all the geometry.
 * Zero when empty. */
nav_box nav_world_bounds(const nav_world *world);

/* Grows with each edit of blocks or terrain. Solids do not count. */
uint64_t nav_world_revision(const nav_world *world);

/* Encloses the cells edited since an earlier revision: everywhere, if that is too long ago. */
nav_box nav_world_edited_since(const nav_world *world, uint64_t revision);

/* The same for the one edit that came next after it. */
nav_box nav_world_edited_after(const nav_world *world, uint64_t revision);

/* Block worlds: unbounded, sparse, and air wherever nothing was put. */

typedef uint16_t nav_block_id; /* an index into one world's palette */

enum {
    NAV_AIR = 0,
    NAV_BLOCK_BOX_LIMIT = 32,
    NAV_SECTION_SIZE = 16,
    NAV_SECTION_CELLS = 4096, /* indexed (y * 16 + z) * 16 + x */
    NAV_SECTION_LIMIT = 1 << 18
};

typedef enum {
    NAV_BLOCK_WATER = 1 << 0, /* water, waterlogged blocks and plants that live in it */
    NAV_BLOCK_CLIMBABLE = 1 << 1,
    NAV_BLOCK_HARMS_INSIDE = 1 << 2, /* harms a box that meets its cell: lava, fire, cactus */
    NAV_BLOCK_HARMS_ON_TOP = 1 << 3, /* harms a body that stands on it: magma, cactus */
    NAV_BLOCK_WEB = 1 << 4,
    NAV_BLOCK_BOUNCY = 1 << 5,  /* slime */
    NAV_BLOCK_SLOWING = 1 << 6, /* soul sand, honey */
    NAV_BLOCK_STICKY = 1 << 7,  /* honey: weakens a jump */
    NAV_BLOCK_PLANT = 1 << 8,   /* has no box, but is a poor place for a waypoint */
    NAV_BLOCK_LAVA = 1 << 9,
    NAV_BLOCK_FALLING = 1 << 10,     /* its fluid pours down */
    NAV_BLOCK_LIFT = 1 << 11,        /* a bubble column that carries a body up */
    NAV_BLOCK_WHIRLPOOL = 1 << 12,   /* one that drags it down */
    NAV_BLOCK_SCAFFOLDING = 1 << 13, /* only its top is solid, and only from above */
    NAV_BLOCK_PLATE = 1 << 14,       /* scaffolding that has a floor as well */
    NAV_BLOCK_POWDER_SNOW = 1 << 15,
    NAV_BLOCK_BUSH = 1 << 16,  /* sweet berries, which hold a body back */
    NAV_BLOCK_BED = 1 << 17,   /* bounces a little, and halves a fall */
    NAV_BLOCK_SOFT = 1 << 18,  /* hay, honey: a fall onto it does a fifth of the damage */
    NAV_BLOCK_SPIKE = 1 << 19, /* the tip of a stalagmite: a fall onto it does more */
    NAV_BLOCK_LADDER = 1 << 20,
    NAV_BLOCK_HATCH = 1 << 21,      /* an open trapdoor: climbed, over a ladder of its `facing` */
    NAV_BLOCK_STOPS_FLOW = 1 << 22, /* no current runs toward it */
    NAV_BLOCK_SUFFOCATES = 1 << 23  /* it pushes out a body that is inside it */
} nav_block_trait;

/* Toward -z, +x, +z and -x. */
typedef enum { NAV_NORTH, NAV_EAST, NAV_SOUTH, NAV_WEST } nav_side;

typedef struct {
    const char *name;     /* "oak_stairs" */
    const char *state;    /* "facing=east,half=bottom"; "" or NULL for none */
    const nav_box *boxes; /* relative to the cell; cut at -0.25 and 1.25, and a top at 2 */
    uint32_t box_count;
    uint32_t traits;     /* nav_block_trait bits */
    double slipperiness; /* below 1; 0 means the usual 0.6 */

    uint32_t level;        /* of its fluid: 0 is full, and 7 the shallowest */
    nav_side facing;       /* of a ladder or a hatch */
    uint32_t sturdy_sides; /* a bit for each nav_side that falling fluid runs down */
    double shift; /* the most by which its place moves it, up to 0.25: see nav_block_shift */
    uint32_t prismarine_differs; /* the traits that are the other way under that physics */
} nav_block_def;

/* The rules by which bodies move among blocks. */
typedef enum {
    NAV_PHYSICS_JAVA,       /* the client of the game's Java edition */
    NAV_PHYSICS_PRISMARINE, /* prismarine-physics, by which mineflayer bots move */
    NAV_PHYSICS_COUNT
} nav_physics;

const char *nav_physics_name(nav_physics physics);

/* `allocator` may be NULL. Its physics is NAV_PHYSICS_JAVA. */
nav_world *nav_world_create_blocks(const nav_allocator *allocator);

/* A change counts as an edit of every cell. */
nav_error nav_world_set_physics(nav_world *world, nav_physics physics);
nav_physics nav_world_physics(const nav_world *world);

/* Bamboo and dripstone stand in a different part of each cell. Their boxes are given as they are
 * where x and z are 0, and under NAV_PHYSICS_JAVA they are moved by this in any other cell. */
nav_vec3 nav_block_shift(double shift, nav_cell cell);

/* Adds a block to the palette, or finds the one that has this name and state. */
nav_error nav_world_add_block(nav_world *world, const nav_block_def *def, nav_block_id *id);
uint32_t nav_world_palette_size(const nav_world *world);

/* Its pointers live as long as the world. An id past the palette gives air. */
nav_block_def nav_world_block_def(const nav_world *world, nav_block_id id);
nav_block_id nav_world_block_at(const nav_world *world, nav_cell cell);

/* Corners are inclusive and may come in any order. */
nav_error nav_world_fill(nav_world *world, nav_cell from, nav_cell to, nav_block_id id);

/* Sections move blocks in bulk. `origin` is a section's lowest cell, a multiple of 16.
 * They are listed in the order in which they were first written, and may hold only air. */
nav_error nav_world_write_section(nav_world *world, nav_cell origin,
                                  const nav_block_id blocks[NAV_SECTION_CELLS]);
void nav_world_read_section(const nav_world *world, nav_cell origin,
                            nav_block_id blocks[NAV_SECTION_CELLS]);
uint32_t nav_world_section_count(const nav_world *world);
nav_cell nav_world_section_origin(const nav_world *world, uint32_t index);

/* A block world as it once was. While any mark is open, the world keeps what each edit replaces. */
typedef struct {
    uint64_t edit_count;
    nav_box bounds;
} nav_mark;

nav_mark nav_world_mark(nav_world *world);

/* Puts back the blocks and the bounds, which counts as an edit if they differ, and closes the mark.
 * Marks are closed newest first. The palette and the list of sections keep what they gained. */
nav_error nav_world_rewind(nav_world *world, nav_mark mark);

/* Grid worlds: the floor is y = 0, and all outside the grid is wall. */

typedef enum {
    NAV_DIAGONALS_SWEPT,     /* only where the body's box clears both corners */
    NAV_DIAGONALS_UNCHECKED, /* wherever the far end is free */
    NAV_DIAGONALS_NONE
} nav_diagonals;

enum { NAV_GRID_SIDE_LIMIT = 16384, NAV_COST_MULTIPLIER_LIMIT = 1000000 };

typedef struct {
    size_t size;
    nav_allocator allocator;
    int32_t columns, rows;
    const uint8_t *cells; /* a terrain letter for each cell, row by row */
    double costs[256];    /* by letter: a multiplier, or 0 for wall. '.', 'G' and 'S' are 1 */
    nav_diagonals diagonals;

    /* What steps cost: 1 and the square root of 2. A diagonal costs from one to two straights. */
    double straight_cost, diagonal_cost;
} nav_grid_def;

nav_grid_def nav_grid_defaults(void);
nav_world *nav_world_create_grid(const nav_grid_def *def);

/* The grid as it is now; `cells` points into the world. NULL for another kind of world. */
const nav_grid_def *nav_world_grid(const nav_world *world);

/* Sets the terrain of a rectangle, corners inclusive; the part outside the grid is ignored. */
nav_error nav_world_paint(nav_world *world, nav_cell from, nav_cell to, uint8_t letter);

/* Surface worlds: boxes, ramps and triangles, with a void all round. */

typedef enum { NAV_SLOPE_X, NAV_SLOPE_Z } nav_slope_axis;

/* A box; or with a rise, a ramp, whose top is at max.y - |rise| at its low end and at max.y at its
 * high end. A positive rise climbs toward + on the axis, and none may exceed the box's height. */
typedef struct {
    nav_box box;
    double slope_rise;
    nav_slope_axis slope_axis;
    uint32_t layer;   /* bits: it is met by whatever has one of them in its mask */
    bool trigger;     /* nothing meets it */
    double cost;      /* a multiplier for the ground that it is; 0 means 1 */
    const char *name; /* the caller's own; may be NULL */
} nav_collider;

/* Solid from both sides, whichever way it is wound. One with no area is kept, and never met. */
typedef struct {
    nav_vec3 corners[3];
    uint32_t layer;
    bool obstacle; /* it blocks, and is never ground */
    double cost;   /* these two are as for a collider */
    const char *name;
} nav_triangle;

/* Of every body in a surface world. Each is upright, `radius` wide and `height` tall. */
typedef enum {
    NAV_BODY_BOX,     /* it never turns, and slides only along x and z */
    NAV_BODY_CAPSULE, /* it slides along all that it meets, and is no lower than it is wide */
    NAV_BODY_SHAPE_COUNT
} nav_body_shape;

const char *nav_body_shape_name(nav_body_shape shape);

/* The largest body that the baked graph serves, and what every body can walk on. */
typedef struct {
    double spacing;          /* between samples: 0.5 */
    double radius, height;   /* 0.18 and 0.5 */
    double step_height;      /* 0.4 */
    double max_slope;        /* in degrees, below 90: 45 */
    uint32_t collision_mask; /* the layers that the bake and the world's queries meet: 1 */
    nav_body_shape shape;    /* a box */
} nav_profile;

enum { NAV_SHAPE_LIMIT = 1 << 24, NAV_VOLUME_LIMIT = 4096 };

typedef struct {
    size_t size;
    nav_allocator allocator;
    const nav_collider *colliders;
    const nav_triangle *triangles;
    const nav_box *volumes; /* the bake keeps the points in any of them; with none, all */
    uint32_t collider_count, triangle_count, volume_count;
    nav_profile profile;
} nav_surfaces_def;

nav_surfaces_def nav_surfaces_defaults(void);
nav_world *nav_world_create_surfaces(const nav_surfaces_def *def);

/* The geometry as it was given; its arrays point into the world. NULL for another kind of world. */
const nav_surfaces_def *nav_world_surfaces(const nav_world *world);

/* Replaces all but the allocator, and drops the bake. Bodies meet the new geometry at once. Older
 * graphs keep the points that they had: make new ones, and see nav_crowd_replace_graph. */
nav_error nav_world_set_surfaces(nav_world *world, const nav_surfaces_def *def);

/* The bake: where on a surface world the profile's body can stand, and walk to next. */

enum {
    NAV_BAKE_SAMPLE_LIMIT = 1 << 24, /* columns, in the box around all that is to be baked */
    NAV_BAKE_POINT_LIMIT = 1 << 22,
    NAV_BAKE_TOTAL_LIMIT = 1 << 24, /* points, in the bakes of one world for all sizes of body */
    NAV_BAKE_STOREY_LIMIT = 1024,   /* surfaces over one another in a column */
    NAV_BAKE_DIRECTIONS = 8
};

#define NAV_NO_POINT UINT32_MAX

typedef enum {
    NAV_REJECTION_UNSUPPORTED, /* a gap or an edge under the footprint */
    NAV_REJECTION_STEEP,
    NAV_REJECTION_RISER, /* higher than a step */
    NAV_REJECTION_WALL,
    NAV_REJECTION_CEILING,
    NAV_REJECTION_OBSTACLE, /* on triangles that are never ground */
    NAV_REJECTION_OUTSIDE,  /* in no volume */
    NAV_REJECTION_COUNT
} nav_rejection;

const char *nav_rejection_name(nav_rejection rejection);

typedef struct {
    nav_vec3 position;
    uint32_t island; /* from 0, in the order of their first points; links do not join them */
    uint32_t neighbours[NAV_BAKE_DIRECTIONS]; /* indices or NAV_NO_POINT; each leads back too */
    bool in_passage; /* it is off the samples, in a way that is too narrow to be sure of holding one
                      */
} nav_bake_point;

typedef struct {
    const nav_bake_point *points; /* by z, then x, then y */
    uint32_t point_count, connection_count, island_count;
    uint64_t rejected_points[NAV_REJECTION_COUNT];
    uint64_t rejected_connections[NAV_REJECTION_COUNT];
} nav_bake;

/* Bakes, unless the world has a bake already; making a graph does the same. NAV_ERROR_LIMIT if a
 * capacity would be passed: that of samples is found before any work is done. */
nav_error nav_world_bake(nav_world *world);

/* The same for a smaller body. Each size has a bake of its own, which the world keeps. */
nav_error nav_world_bake_for(nav_world *world, double radius, double height);

/* The profile's. Valid until the geometry or the bake is replaced. NULL if there is none yet. */
const nav_bake *nav_world_baked(const nav_world *world);

/* Of all that a bake depends on: geometry, volumes, profile and the method. 0 for other worlds. */
uint64_t nav_world_fingerprint(const nav_world *world);

/* Returns the size of the bake as portable bytes, or 0 if there is none, and writes them if
 * `capacity` is enough. */
size_t nav_world_save_bake(const nav_world *world, uint8_t *bytes, size_t capacity);

/* NAV_ERROR_STALE if they have another fingerprint, and NAV_ERROR_ARGUMENT if they are damaged.
 * The world is then as it was. */
nav_error nav_world_load_bake(nav_world *world, const uint8_t *bytes, size_t size);

/* Links: moves that the level's author adds to any kind of world. A link carries the body between
 * the stances nearest to its ends. On a grid, whatever is off the floor passes over walls. */

typedef enum {
    NAV_LINK_JUMP, /* on a parabola */
    NAV_LINK_CLIMB /* up and then level; or level and then down */
} nav_link_kind;

enum { NAV_LINK_LIMIT = 16384, NAV_LINK_SPAN_LIMIT = 1024, NAV_LINK_DURATION_LIMIT = 60 };

typedef struct {
    size_t size;
    nav_link_kind kind;
    nav_vec3 from, to;
    double arc_height; /* of a jump, above the middle of the line between its ends: 1 */
    double duration;   /* which is also its cost: 1 */
    bool bidirectional;
    bool relative; /* `to` is an offset from `from` */

    /* It is an outside pathfinder's own. No graph has it, and it carries only a route that names
     * its ends, at the body's speed and not by `duration`. */
    bool foreign;
} nav_link;

nav_link nav_link_defaults(nav_link_kind kind);

/* Counts as an edit. nav_graph_check_link says whether a body can use the link. */
nav_error nav_world_add_link(nav_world *world, const nav_link *link);

/* In the order added, and none `relative`. Valid until the next is added. */
const nav_link *nav_world_links(const nav_world *world, uint32_t *count);

/* Solids: boxes that come, move and go while the world stays as it is. */

/* Handles are passed by value, and all zero means none. */
typedef struct {
    uint32_t index, generation;
} nav_solid;

typedef enum {
    NAV_SOLID_OBSTACLE, /* stops every body, and sight */
    NAV_SOLID_BODY      /* an agent's box: stops only the bodies that have a solid of their own */
} nav_solid_kind;

/* `tag` is the caller's own number for it, which hits and events give back. */
nav_error nav_solid_add(nav_world *world, nav_solid_kind kind, nav_box box, uint32_t tag,
                        nav_solid *solid);
nav_error nav_solid_move(nav_world *world, nav_solid solid, nav_box box);
nav_error nav_solid_remove(nav_world *world, nav_solid solid);

/* Searches and agents know of the obstacles that have a slot. One without still stops bodies and
 * sight, and takes the next slot that comes free, oldest first. With 0, as at first, there is a
 * slot for every obstacle. NAV_ERROR_LIMIT if more are in use. */
nav_error nav_world_set_obstacle_slots(nav_world *world, uint32_t slots);
bool nav_solid_has_slot(const nav_world *world, nav_solid solid);

/* Platforms: obstacles on surfaces whose tops are ground. The caller moves one as any other solid,
 * and moves the bodies that ride it. Routes may go by it between the places where it stops. */

enum { NAV_PLATFORM_LIMIT = 1024, NAV_STOP_LIMIT = 256 };

typedef struct {
    nav_box box;  /* the solid's, there */
    double time;  /* at which it gets there, from the start of a lap */
    double pause; /* may be 0; from one stop to the next it goes straight */
} nav_stop;

/* Makes an obstacle a platform until it is removed. The stops are in order of time, and `lap` is
 * how long it takes to be back at the first; with 0 it stays at the last. Counts as an edit, as
 * does each move by which one with no lap leaves a stop. */
nav_error nav_solid_make_platform(nav_world *world, nav_solid solid, const nav_stop *stops,
                                  uint32_t count, double lap);

/* Queries see the true world and its obstacles. Boxes that only touch, to 1e-7, do not meet.
 * They do not see what is solid only from above, such as scaffolding. */

typedef enum {
    NAV_HIT_NOTHING,
    NAV_HIT_BLOCK,    /* `cell` and `block` */
    NAV_HIT_WALL,     /* a grid's wall: `cell` */
    NAV_HIT_OBSTACLE, /* `tag` */
    NAV_HIT_BODY,     /* `tag` */
    NAV_HIT_COLLIDER, /* `tag` is its index, and `box` encloses it */
    NAV_HIT_TRIANGLE, /* the same */
    NAV_HIT_THREAT    /* `tag`, and `box` encloses it */
} nav_hit_kind;

typedef struct {
    nav_hit_kind kind;
    nav_box box;     /* the shape that was met */
    double fraction; /* of the sweep or the line, before it was met */
    nav_cell cell;
    nav_block_id block;
    uint32_t tag;
} nav_hit;

nav_hit nav_world_overlap(const nav_world *world, nav_box box);

/* The solids in `region` that stop the body whose own is `self`, in no order. It returns their
 * count, and stores up to `capacity`. */
uint32_t nav_solids_near(const nav_world *world, nav_box region, nav_solid self, nav_hit *hits,
                         uint32_t capacity);

/* The first shape that `box` meets on its way along `travel`, or one that it starts in. */
nav_hit nav_world_sweep(const nav_world *world, nav_box box, nav_vec3 travel);
nav_hit nav_world_sight(const nav_world *world, nav_vec3 from, nav_vec3 to);

/* ---- Bodies ---------------------------------------------------------------------------------- */

enum {
    NAV_BLOCK_TICK_RATE = 20,
    NAV_JUMP_BOOST_LIMIT = 10,
    NAV_EFFECT_LIMIT = 255,
    NAV_HEALTH_LIMIT = 1024,
    NAV_BODY_SIZE_LIMIT = 32,
    NAV_HANDLING_LIMIT = 1000000,
    NAV_BREATH_TICKS = 300 /* after these it drowns, by 2 health a second */
};

/* The game's status effects and enchantments, by level: 0 is none. */
typedef struct {
    int32_t speed, slowness, slow_falling, levitation;
    int32_t depth_strider, swift_sneak, haste, water_breathing;
} nav_effects;

enum { NAV_ITEM_LIMIT = 36 };

typedef struct {
    uint16_t kind; /* the caller's own number for it */
    uint16_t count;
} nav_item;

/* What a body can do to blocks. All zero only opens doors. See "Actions". */
typedef struct {
    bool can_dig;
    uint32_t blocks;                /* that it starts with, and that routes may build with */
    uint32_t latency_ticks;         /* before the world answers an action */
    nav_item items[NAV_ITEM_LIMIT]; /* for the rules alone to read; a count of 0 ends them */
} nav_hands;

enum { NAV_TERRAIN_LIMIT = 16 };

/* What some of a grid's letters are to one body, in place of the grid's own `costs`. */
typedef struct {
    uint8_t letters[NAV_TERRAIN_LIMIT]; /* a 0 ends them, and the first of two alike counts */
    double costs[NAV_TERRAIN_LIMIT];    /* a multiplier, or 0 for wall */
} nav_terrain;

/* In a block world a body has the game's momentum. Elsewhere it starts, stops and turns at once,
 * unless it is a vehicle. */
typedef struct {
    size_t size;
    double radius; /* half the box's width */
    double height;
    double speed;     /* top speed on level ground; in a block world, 0 means the game's */
    double tick_rate; /* ticks a second; NAV_BLOCK_TICK_RATE in a block world */
    int32_t jump_boost;
    uint32_t collision_mask; /* on surfaces, the layers that it meets; 0 means the profile's */
    double radius_z; /* on a grid: half the depth, `radius` then being along x; 0 is square */
    bool flying;     /* on a grid: it ignores terrain, and only threats against air count */

    nav_effects effects; /* in a block world */
    double health;       /* in half hearts, which falls and drowning take in a block world: 20 */
    bool invulnerable;   /* nothing harms it */
    nav_hands hands;

    /* For a body on surfaces that the caller steps by physics of its own, which cannot be placed
     * exactly: a waypoint is reached once the body is this near and gets no nearer. */
    double tolerance;

    /* On a grid. Its own walls stop the body, even a flier. A wall hides things from it only if
     * that is the grid's wall too, so a ship sees over land. */
    nav_terrain terrain;

    /* Off blocks, either of these makes it a vehicle, which moves only the way that it faces and
     * may turn on the spot. Each is 0 for no limit, or from 0.001 to NAV_HANDLING_LIMIT. */
    double turn_rate;    /* degrees a second */
    double acceleration; /* by which its speed rises or falls in a second */
} nav_body_def;

nav_body_def nav_body_defaults(nav_world_kind kind);

/* The usual body is 1.8, 1.5 and 0.6 tall in these. Only under NAV_PHYSICS_JAVA does it stoop. */
typedef enum {
    NAV_POSE_STANDING,
    NAV_POSE_CROUCHING,
    NAV_POSE_SWIMMING, /* on land this is a crawl */
    NAV_POSE_COUNT
} nav_pose;

const char *nav_pose_name(nav_pose pose);

/* What a body has used up. All zero is unhurt, with a full breath. */
typedef struct {
    double damage;   /* health lost, which does not come back */
    int32_t breath;  /* ticks of air */
    uint32_t blocks; /* of `hands.blocks`; whoever carries out its actions counts them */
} nav_vitals;

/* What the game keeps from one tick to the next, and only a step reads. */
typedef struct {
    nav_cell support;  /* the block that it stands on */
    uint32_t held_by;  /* the trait of the block that holds it back, or 0 */
    int32_t tap_ticks; /* left, in which a second press of `forward` starts a sprint */
    bool has_support, lost_support;
    bool was_forward, was_sneaking;
    bool eyes_were_wet, glanced;
    uint32_t host; /* for a caller that steps bodies itself; libnav only copies it */
} nav_body_memory;

typedef struct {
    nav_vec3 position;
    nav_vec3 velocity; /* a tick */
    double fall;       /* how far it has come down since something held it; on landing, the whole */
    int32_t jump_timer;
    bool grounded;
    bool climbing; /* the feet are in a ladder, a vine or scaffolding */
    bool wet;
    bool webbed;
    bool bumped; /* the last step was stopped sideways */

    bool sprinting, swimming; /* it swims when it sprints under water */
    nav_pose pose;
    nav_vitals vitals;
    nav_body_memory memory;

    /* Of a vehicle. `heading` is level and of length 1; or zero, as it is at first, for one that
     * faces whichever way it is first steered. */
    nav_vec3 heading;
    double pace; /* along that, a tick */
} nav_body;

typedef enum {
    NAV_ACTION_NONE,
    NAV_ACTION_USE, /* a click on a door, a gate or a trapdoor */
    NAV_ACTION_DIG, /* held on each tick, until the block breaks */
    NAV_ACTION_PLACE,
    NAV_ACTION_KIND_COUNT
} nav_action_kind;

const char *nav_action_name(nav_action_kind kind);

typedef struct {
    nav_action_kind kind;
    nav_cell cell; /* the block that is used or dug, or the cell that is to be filled */

    /* To place: NAV_AIR is any of `hands.blocks`. Otherwise what a plan expects in the cell, or
     * NAV_AIR for anything. */
    nav_block_id block;
} nav_action;

typedef struct {
    double heading_x, heading_z; /* of any length; zero pushes nowhere */
    double throttle;             /* off blocks: the share of `speed`, with 0 for all */
    bool forward, sprint, jump, sneak;
    bool carried; /* on a link: it goes to `carry_to` unless stopped, and keys are idle */
    nav_vec3 carry_to;

    bool back, left, right;
    bool has_yaw; /* it faces `yaw`, and not its heading */
    double yaw;   /* degrees, as the game has them: 0 faces +z, and 90 faces -x */
    double pitch; /* 90 is straight down; it steers a swimmer */

    nav_action action; /* for the caller to carry out before the step, which ignores it */
} nav_controls;

/* The way that the controls face, as a level vector of length 1, or 0. */
nav_vec3 nav_controls_facing(nav_controls controls);

/* A body at rest at `position`: grounded if something holds it there, and in the tallest pose that
 * fits. */
nav_body nav_body_at(const nav_world *world, const nav_body_def *def, nav_vec3 position);

/* The first two are of a body that stands. */
nav_box nav_body_box(const nav_body_def *def, nav_vec3 position);
nav_vec3 nav_body_eye(const nav_body_def *def, nav_vec3 position);
nav_box nav_pose_box(const nav_body_def *def, nav_pose pose, nav_vec3 position);
nav_vec3 nav_pose_eye(const nav_body_def *def, nav_pose pose, nav_vec3 position);

/* Whether it has lost all of its health. Steps go on moving it. */
bool nav_body_is_dead(const nav_body_def *def, const nav_body *body);

/* As nav_world_overlap, for the layers that the body meets and the box of nav_body_at's pose. */
nav_hit nav_body_overlap(const nav_world *world, const nav_body_def *def, nav_vec3 position);

/* The same, less what the body's own steps can take it into: under NAV_PHYSICS_PRISMARINE, a box
 * that reaches beside or below its cell, such as a piston's arm. */
nav_hit nav_body_intrusion(const nav_world *world, const nav_body_def *def, nav_vec3 position);

/* As nav_world_sweep, for the body's own shape and the layers that it meets. */
nav_hit nav_body_sweep(const nav_world *world, const nav_body_def *def, nav_pose pose,
                       nav_vec3 from, nav_vec3 travel);

/* As nav_world_sight, for what the body meets: a flier sees over walls. */
nav_hit nav_body_sight(const nav_world *world, const nav_body_def *def, nav_vec3 from, nav_vec3 to);

/* Grounded, climbing or swimming. */
bool nav_body_supported(const nav_body *body);

/* Advances one tick, and returns what stopped the body sideways, or else overhead. `self` is the
 * body's own solid, which moves with it; with none, it passes through other bodies. */
nav_hit nav_body_step(nav_world *world, const nav_body_def *def, nav_solid self, nav_body *body,
                      nav_controls controls);

/* For a caller that steps a body off blocks by physics of its own: the level travel that the
 * controls ask of this tick. It turns a vehicle and changes its pace, as nav_body_step would. If
 * something then stops the body, lower `pace` to the distance that it went. */
nav_vec3 nav_body_drive(const nav_body_def *def, nav_body *body, nav_controls controls);

/* Frees a body that a fill, an obstacle or another body has met, by the shortest way. False if it
 * is crushed. */
bool nav_body_push_out(nav_world *world, const nav_body_def *def, nav_solid self, nav_body *body);

/* The block that harms the body where it is, if any. None harms one that is invulnerable. */
nav_hit nav_body_harm(const nav_world *world, const nav_body_def *def, const nav_body *body);

/* ---- Actions --------------------------------------------------------------------------------- */

/* libnav never edits a world for a body. It puts an action in the controls, and the caller carries
 * that out. So that routes can count on actions, the caller gives the world its rules. With none,
 * no route has any. */

/* The blocks as they would be after some actions. */
typedef struct {
    const void *context;
    nav_block_id (*at)(const void *context, nav_cell cell);
} nav_blocks;

typedef struct {
    nav_cell cell;
    nav_block_id block;
} nav_edit;

typedef struct {
    bool allowed;   /* it would be done, and would let no fluid loose; if not, no more is set */
    uint32_t ticks; /* that it must be held for, counting any pause before the next can begin */
    uint32_t settle_ticks; /* from the world's answer until all has come to rest */
    const nav_edit *edits; /* all that has changed by then; they last until the next call */
    uint32_t edit_count;
} nav_outcome;

#define NAV_NEVER UINT32_MAX

typedef struct {
    void *user; /* passed to each callback */

    /* No more than the `ticks` of any outcome of using or digging this block, or NAV_NEVER. */
    uint32_t (*least_ticks)(void *user, nav_world *world, const nav_body_def *def,
                            nav_action_kind kind, nav_block_id block);

    /* What would come of the action, were there no body in the way of a placed block. It may add to
     * the world's palette, and must change nothing else. */
    nav_outcome (*foresee)(void *user, nav_world *world, nav_blocks blocks, const nav_body_def *def,
                           const nav_body *body, nav_action action);

    void (*release)(void *user); /* when the world is destroyed; may be NULL */
} nav_rules;

/* For a block world that has none yet, and before any graph is made of it. */
nav_error nav_world_set_rules(nav_world *world, const nav_rules *rules);

/* The world's own copy, or NULL. */
const nav_rules *nav_world_rules(const nav_world *world);

/* The blocks as they are. */
nav_blocks nav_world_blocks(const nav_world *world);

/* ---- Threats --------------------------------------------------------------------------------- */

/* A threat is a ball, which on a grid is a disc. It stops no body, and counts wherever it meets any
 * part of a body's box. As it moves or goes it leaves marks, which fade. */

typedef struct {
    uint32_t index, generation;
} nav_threat;

typedef enum { NAV_AGAINST_GROUND = 1, NAV_AGAINST_AIR, NAV_AGAINST_BOTH } nav_threat_reach;

enum {
    NAV_THREAT_LIMIT = 1 << 16, /* threats in a world, and as many marks */
    NAV_THREAT_MEMORY_LIMIT = 1000000000
};

typedef struct {
    size_t size;
    nav_vec3 position;
    double radius;            /* 1 */
    nav_threat_reach against; /* both */
    double memory;            /* how long a mark takes to fade; 0 leaves none */
    uint32_t tag;             /* the caller's own number for it, which hits and events give back */
} nav_threat_def;

nav_threat_def nav_threat_defaults(void);
nav_error nav_threat_add(nav_world *world, const nav_threat_def *def, nav_threat *threat);

/* With NAV_ERROR_LIMIT or NAV_ERROR_MEMORY it has moved or gone all the same, but left no mark. */
nav_error nav_threat_move(nav_world *world, nav_threat threat, nav_vec3 position);
nav_error nav_threat_remove(nav_world *world, nav_threat threat);

/* Those that are in the world now. Writes up to `capacity`, and returns how many there are. */
uint32_t nav_world_threats(const nav_world *world, nav_threat_def *threats, uint32_t capacity);

/* Lets the marks fade. Call it once a tick. */
nav_error nav_threats_age(nav_world *world, double seconds);

typedef struct {
    nav_hit threat; /* one that it meets, if any */
    double memory;  /* the strength of the freshest mark that it meets, from 1 down to 0 */
} nav_exposure;

/* What the body's box meets on the straight way from one place to another, which may be the same.
 */
nav_exposure nav_world_exposure(const nav_world *world, const nav_body_def *def, nav_vec3 from,
                                nav_vec3 to);

typedef enum { NAV_THREATS_IGNORED, NAV_THREATS_COSTLY, NAV_THREATS_FORBIDDEN } nav_threat_rule;

/* How a search or an agent minds threats. All zero ignores them. */
typedef struct {
    nav_threat_rule active;     /* where they are: forbidden */
    nav_threat_rule remembered; /* their marks: costly */
    double cost; /* a costly move adds this many times its length, times a mark's strength: 10 */
} nav_caution;

nav_caution nav_caution_defaults(void);

/* ---- Movement models: what a planner believes ------------------------------------------------ */

typedef enum {
    NAV_SMOOTHING_SWEPT,   /* a shortcut must clear the whole box, and have footing */
    NAV_SMOOTHING_SAMPLED, /* a shortcut is tested only in the cells under its centre line */
    NAV_SMOOTHING_NONE
} nav_smoothing;

typedef struct {
    const char *name; /* a block, in any state */
    double multiplier;
} nav_block_cost;

typedef struct {
    const char *name; /* a block, in any state */
    nav_block_def as;
} nav_block_belief;

enum {
    NAV_DROP_LIMIT = 256,
    NAV_GAP_LIMIT = 8,
    NAV_JUMP_HEIGHT_LIMIT = 16,
    NAV_OFFSET_LIMIT = 16, /* largest |component| of an offset */
    NAV_OFFSET_COUNT_LIMIT = 256
};

typedef struct {
    size_t size;
    nav_diagonals diagonals;
    nav_smoothing smoothing;
    bool headroom;      /* tests the space above a jump */
    bool require_floor; /* a stance needs something under it */
    bool climb, swim;
    bool avoid_harm;
    bool whole_blocks; /* a block with any collision box is seen as a full cube */
    double max_drop;   /* onto land; water breaks any fall */
    int32_t max_gap;

    const double *jump_heights; /* believed ledge, by boost; past the end physics decides */
    uint32_t jump_height_count;
    const nav_block_cost *costs;
    uint32_t cost_count;
    const nav_block_belief *beliefs;
    uint32_t belief_count;
    const nav_cell *offsets; /* if any: the steps, taken on trust, in place of the usual ones */
    uint32_t offset_count;
    bool crouch;     /* it goes where there is no room to stand */
    bool open_doors; /* and gates and trapdoors, where the world's rules let it */
} nav_model;

nav_model nav_model_full(void);
nav_model nav_model_legacy(void);

/* ---- Graphs ---------------------------------------------------------------------------------- */

typedef enum { NAV_MODE_GROUND, NAV_MODE_CLIMB, NAV_MODE_SWIM } nav_mode;

/* A node: somewhere to be at rest. */
typedef struct {
    nav_vec3 position;
    nav_mode mode;
} nav_stance;

typedef enum {
    NAV_MOVE_NONE, /* the start of a path */
    NAV_MOVE_WALK,
    NAV_MOVE_DIAGONAL,
    NAV_MOVE_STEP, /* up or down without a jump */
    NAV_MOVE_JUMP,
    NAV_MOVE_DROP,
    NAV_MOVE_GAP,
    NAV_MOVE_CLIMB,
    NAV_MOVE_SWIM,
    NAV_MOVE_SHORTCUT,  /* a smoothed segment, in place of several moves */
    NAV_MOVE_LINK_JUMP, /* of these two, `style` is the link's index */
    NAV_MOVE_LINK_CLIMB,
    NAV_MOVE_USE, /* these three are an `action`, and end where they begin */
    NAV_MOVE_DIG,
    NAV_MOVE_PLACE,
    NAV_MOVE_TOWER, /* a jump, with an `action` that puts a block under the feet */
    NAV_MOVE_RIDE,  /* it waits for a platform, boards it and steps off */
    NAV_MOVE_KIND_COUNT
} nav_move_kind;

const char *nav_move_name(nav_move_kind kind);

/* Costs are in ticks, times NAV_COST_PER_TICK. */
typedef int64_t nav_cost;
enum { NAV_COST_PER_TICK = 65536 };
#define NAV_COST_UNLIMITED INT64_MAX

/* To a model that avoids harm, each half heart that a move takes is as dear as ten minutes. */
enum { NAV_DAMAGE_TICKS = 12000 };

/* A stance and the move that leads to it. A path is an array of these that starts with the
 * stance it leaves from. */
typedef struct {
    nav_stance to;
    nav_move_kind kind;
    uint32_t style; /* which way the move's controller goes about it; 0 is always valid */
    nav_cost cost;
    nav_action action; /* the moves that follow are made in the world as this leaves it */
} nav_move;

/* Borrowed from whatever returned it. */
typedef struct {
    const nav_move *moves;
    uint32_t count;
} nav_path;

double nav_path_length(nav_path path);
nav_cost nav_path_cost(nav_path path);

/* Costs leave out the time that a vehicle takes to turn, start and stop. This is the most that it
 * adds, whichever way the body is going at first; an empty path gives just that first part. It is 0
 * for other bodies. */
double nav_path_handling_ticks(nav_path path, const nav_body_def *def);

/* Remembers the outcome of hard moves by the shapes around them, so that one memo serves any
 * number of worlds, bodies and models. It changes speed alone, never a result. */
typedef struct nav_memo nav_memo;

/* An entry takes 16 bytes; `entries` is rounded up to a power of two. `allocator` may be NULL. */
nav_memo *nav_memo_create(const nav_allocator *allocator, uint32_t entries);
void nav_memo_destroy(nav_memo *memo);

/* The stances and moves of one body under one model. It is built on demand, and keeps up with
 * edits of its world. */
typedef struct nav_graph nav_graph;
typedef struct nav_pathfinder nav_pathfinder;

typedef struct {
    size_t size;
    nav_world *world;
    nav_body_def body;
    nav_model model;
    nav_memo *memo;                   /* borrowed; may be NULL */
    const nav_pathfinder *pathfinder; /* may be NULL: see "Outside pathfinders" */
} nav_graph_def;

/* On surfaces the body has the profile's size by default, and a larger one is invalid. */
nav_graph_def nav_graph_defaults(nav_world *world);
nav_graph *nav_graph_create(const nav_graph_def *def);
void nav_graph_destroy(nav_graph *graph);

/* NAV_ERROR_MEMORY once building has run out of it. Answers are incomplete from then on. */
nav_error nav_graph_error(const nav_graph *graph);

/* That of its own body, which lasts as long as the graph. NULL unless it is of a surface world. */
const nav_bake *nav_graph_baked(const nav_graph *graph);

/* The stance from which a body at `position` would set off. False if there is none near. */
bool nav_graph_locate(nav_graph *graph, nav_vec3 position, nav_stance *stance);

/* These write up to `capacity` items, in a fixed order, and return how many there are. */

/* The stances whose position lies in `box`, bounds inclusive. */
uint32_t nav_graph_stances(nav_graph *graph, nav_box box, nav_stance *stances, uint32_t capacity);

/* The moves out of a stance. */
uint32_t nav_graph_moves(nav_graph *graph, nav_stance from, nav_move *moves, uint32_t capacity);

/* The moves into a stance. Here each move's `to` holds the stance that it comes from. */
uint32_t nav_graph_moves_into(nav_graph *graph, nav_stance to, nav_move *moves, uint32_t capacity);

/* What a move takes out of the body that makes it. */
typedef struct {
    double damage;          /* from its falls; the move's cost includes it */
    double breath;          /* the most ticks with the eyes under water, if it sets off from rest */
    double cruising_breath; /* the same, straight after a move in the same direction */
    double dry_ticks;       /* the fewest that it then breathes for, before the move ends */
    bool ends_in_air;       /* a body can stay at its end, and breathe */
} nav_strain;

/* Of one of the moves out of `from`. False if the graph's searches pay no heed to health and air:
 * nothing can hurt the body, the model does not avoid harm, or the pathfinder is an outside one. */
bool nav_graph_strain(nav_graph *graph, nav_stance from, nav_move move, nav_strain *strain);

/* Builds all of the graph that `starts` lead to, and measures it from far-flung stances, at 128
 * bytes a stance. Until the next edit, A* from anywhere in that part finds routes as cheap as
 * before with far less work. A plain grid has no use for them, and nor has a search that may take
 * actions. With no starts, it removes them. */
nav_error nav_graph_place_landmarks(nav_graph *graph, const nav_vec3 *starts, uint32_t count);

typedef enum {
    NAV_LINK_USABLE,
    NAV_LINK_ONE_WAY,  /* it was asked about backward, and is not bidirectional */
    NAV_LINK_NO_START, /* no stance is within one spacing: a cell, or the profile's */
    NAV_LINK_NO_END,
    NAV_LINK_GOES_NOWHERE, /* both ends have the same stance */
    NAV_LINK_OBSTRUCTED,
    NAV_LINK_HARMFUL,
    NAV_LINK_FOREIGN
} nav_link_verdict;

/* A phrase: "its trajectory is obstructed". */
const char *nav_link_verdict_name(nav_link_verdict verdict);

typedef struct {
    nav_link_verdict verdict;
    nav_vec3 from, to; /* in the direction asked about: the stances, if it has both */
    nav_hit hit;       /* what obstructs or harms; its fraction is of the whole trajectory */
} nav_link_check;

/* Whether the graph has one direction of the world's link `index`, and if not, why. */
nav_error nav_graph_check_link(nav_graph *graph, uint32_t index, bool backward,
                               nav_link_check *check);

/* Areas: a grid, cut at the places that are narrow for the graph's body. */

#define NAV_NO_AREA UINT32_MAX

typedef struct {
    uint32_t areas[2]; /* the lower number first */
    nav_vec3 middle;
    double width;          /* of the ground on which the body's centre can cross */
    const nav_cell *cells; /* on the first area's side, from one end to the other */
    uint32_t cell_count;
} nav_chokepoint;

typedef struct {
    const uint32_t *area_of; /* by cell, row by row; NAV_NO_AREA where the body cannot be */
    uint32_t area_count;
    const nav_chokepoint *chokepoints;
    uint32_t chokepoint_count;
} nav_areas;

/* The first call after an edit does the work. What it points to lasts until the next edit. */
nav_error nav_graph_areas(nav_graph *graph, nav_areas *areas);

/* ---- Searches -------------------------------------------------------------------------------- */

typedef enum {
    NAV_ALGORITHM_ASTAR,
    NAV_ALGORITHM_DIJKSTRA,
    NAV_ALGORITHM_BFS, /* fewest moves */
    NAV_ALGORITHM_BIDIRECTIONAL,
    NAV_ALGORITHM_JPS,   /* jump point search on a plain grid, and A* anywhere else */
    NAV_ALGORITHM_DSTAR, /* D* Lite: given a field, it repairs its last plan */
    NAV_ALGORITHM_FLOW,  /* given a field, it shares its work with every other start */
    NAV_ALGORITHM_AREAS, /* by chokepoints or beacons: any route, but not always the best */
    NAV_ALGORITHM_COUNT,
    NAV_ALGORITHM_DEFAULT = NAV_ALGORITHM_COUNT /* AREAS on surfaces, and ASTAR anywhere else */
} nav_algorithm;

const char *nav_algorithm_name(nav_algorithm algorithm);

typedef enum {
    NAV_SEARCH_RUNNING,
    NAV_SEARCH_FOUND,
    NAV_SEARCH_UNREACHABLE,
    NAV_SEARCH_OUT_OF_WORK, /* `max_work` was spent without an answer */
    NAV_SEARCH_OUT_OF_MEMORY
} nav_search_status;

/* On blocks, the `max_work` of a search that has targets and sets none. */
enum { NAV_BLOCK_WORK_LIMIT = 2000000 };

/* What DSTAR and FLOW have learnt about the way to their targets. Searches that are given the same
 * field go on from there: it takes in edits, solids and threats, and starts afresh for other
 * targets. It changes how much work they do, and never what their routes cost. */
typedef struct nav_field nav_field;

/* A search ends at a stance within `distance` of any target. A target that lies between stances
 * is reached by a last short walk. With no targets it explores all that it can reach. Under a model
 * that avoids harm it takes only routes that the body survives, given time to breathe on the way.
 */
typedef struct {
    size_t size;
    nav_algorithm algorithm;
    nav_vec3 from;
    const nav_vec3 *targets;
    uint32_t target_count;
    double distance;    /* 0.5 */
    bool require_sight; /* eye to eye, each in the tallest pose that fits; or, of a target in a
                           solid block, to an exposed face */
    bool partial;       /* explore even if no stance is near a target, to get as close as may be */
    bool avoid_obstacles;
    uint64_t max_work;   /* a unit is one stance expanded; 0 is no limit but NAV_BLOCK_WORK_LIMIT */
    nav_caution caution; /* from forbidden ground there is no route, but with `escape` */
    bool escape; /* in place of any targets, it ends at the nearest stance that is not forbidden */

    /* A dearer route counts as none; 0 is no limit. A length of 1 on plain ground costs 1, or a
     * grid's `straight_cost`. The cost of damage does not count. */
    double max_cost;
    nav_field *field;  /* borrowed, and made from the same graph; may be NULL */
    nav_vitals vitals; /* what the body has used up before it sets off */
    bool find_air;     /* in place of any targets, it ends at the nearest stance to breathe at */
    bool no_actions;   /* it takes the world as it is, whatever the body's hands could do */
} nav_search_def;

typedef struct {
    nav_search_status status;
    nav_path path;  /* to the target; otherwise to the explored stance that is nearest to one */
    int32_t target; /* the index of the one found, or -1 */
    uint64_t expanded;
    double fall_damage, drowning_damage; /* the most that the path takes */
    bool deadly; /* it is unreachable only because every route would kill the body */
} nav_search_result;

typedef struct nav_search nav_search;

nav_search_def nav_search_defaults(void);

/* One object serves any number of searches, one after another, on any graphs. */
nav_search *nav_search_create(const nav_allocator *allocator);
void nav_search_destroy(nav_search *search);
nav_error nav_search_begin(nav_search *search, nav_graph *graph, const nav_search_def *def);

/* Does up to `budget` units of work. However it is sliced, the result is the same. */
nav_search_status nav_search_advance(nav_search *search, uint64_t budget);

/* The result so far. Its path is valid until the next call on `search`. */
nav_search_result nav_search_finish(nav_search *search);

/* Begins, advances to the end and finishes. An invalid `def` gives NAV_SEARCH_UNREACHABLE. */
nav_search_result nav_search_run(nav_search *search, nav_graph *graph, const nav_search_def *def);

/* Whether that search would find a route. On a grid with no links, for a `distance` of up to 16 and
 * no `max_cost`, it is far quicker than the search. It leaves no result to finish. */
nav_search_status nav_search_exists(nav_search *search, nav_graph *graph,
                                    const nav_search_def *def);

/* The stances expanded so far, in order. Writes up to `capacity`, and returns how many exist. */
uint32_t nav_search_explored(const nav_search *search, nav_stance *stances, uint32_t capacity);

nav_field *nav_field_create(nav_graph *graph);
void nav_field_destroy(nav_field *field);

/* A search spreads its field only as far as its start. This does up to `budget` more units of work,
 * and returns NAV_SEARCH_FOUND once the field covers every stance that has a route. */
nav_search_status nav_field_spread(nav_field *field, uint64_t budget);

typedef struct {
    nav_stance from;
    nav_move move;      /* the next on a cheapest route; at a route's end, of kind NAV_MOVE_NONE */
    nav_cost remaining; /* from `from` */
} nav_arrow;

/* The way on for a body at `position`. False if the field does not cover it, as things now stand.
 */
bool nav_field_read(nav_field *field, nav_vec3 position, nav_arrow *arrow);

/* All that it covers. Writes up to `capacity`, and returns how many there are. */
uint32_t nav_field_arrows(nav_field *field, nav_arrow *arrows, uint32_t capacity);

/* ---- A* on any grid, by callbacks ------------------------------------------------------------ */

/* It needs no world or graph, and its costs are in the caller's own whole units. */

typedef struct {
    int64_t x, y;
} nav_tile;

enum { NAV_TILE_NEIGHBOR_LIMIT = 64, NAV_TILE_DEFAULT_NODES = 1000000 };

typedef struct {
    size_t size;
    nav_tile from, to;
    void *user;                                     /* passed to each callback */
    bool (*traversable)(void *user, nav_tile tile); /* `from` need not be */

    /* Writes up to NAV_TILE_NEIGHBOR_LIMIT and returns how many. NULL gives the eight around. */
    uint32_t (*neighbors)(void *user, nav_tile at, nav_tile *neighbors);

    /* Of a step; a negative cost forbids it. NULL gives 2 straight and 3 diagonally. */
    nav_cost (*cost)(void *user, nav_tile from, nav_tile to);

    /* Never more than the true cost. NULL gives the default costs' way over open ground. */
    nav_cost (*heuristic)(void *user, nav_tile at, nav_tile to);

    nav_cost max_cost;  /* a dearer path counts as none: NAV_COST_UNLIMITED */
    uint64_t max_nodes; /* expanded, before it gives NAV_SEARCH_OUT_OF_WORK: a million */

    /* Finds a cheapest path without the heuristic, and then tests the heuristic all along it. If it
     * passes, it is good enough to find a path as cheap. */
    bool check_heuristic;
} nav_tile_query;

typedef struct {
    nav_search_status status;

    /* Once found: it leaves out `from` and ends with `to`, so it is empty if they are equal. Valid
     * until the search begins again. */
    const nav_tile *path;
    uint32_t count;
    nav_cost cost;
    uint64_t expanded;

    nav_cost overestimate; /* the most by which a checked heuristic was too high, or 0 */
    nav_tile overestimated_at;
} nav_tile_result;

typedef struct nav_tile_search nav_tile_search;

nav_tile_query nav_tile_query_defaults(void);
nav_tile_search *nav_tile_search_create(const nav_allocator *allocator);
void nav_tile_search_destroy(nav_tile_search *search);
nav_error nav_tile_search_begin(nav_tile_search *search, const nav_tile_query *query);

/* Expands up to `budget` tiles. However it is sliced, the result is the same. */
nav_tile_result nav_tile_search_advance(nav_tile_search *search, uint64_t budget);

/* Begins, and advances to the end. An invalid `query` gives NAV_SEARCH_UNREACHABLE. */
nav_tile_result nav_tile_search_run(nav_tile_search *search, const nav_tile_query *query);

/* ---- Routes: a path made fit to follow ------------------------------------------------------- */

typedef enum {
    NAV_STAGE_PATH,    /* as the search gave it */
    NAV_STAGE_SPARSE,  /* with no waypoint that the validator lets it leave out */
    NAV_STAGE_WIDENED, /* with corners moved away from walls: what the agent follows */
    NAV_STAGE_COUNT
} nav_stage;

const char *nav_stage_name(nav_stage stage);

typedef struct nav_route nav_route;

nav_route *nav_route_create(const nav_allocator *allocator);
void nav_route_destroy(nav_route *route);

/* Runs the stages on `path`, in the world as the graph's model believes it. */
nav_error nav_route_build(nav_route *route, nav_graph *graph, nav_path path);

/* The same for a path that was found with other than the default caution. */
nav_error nav_route_build_with_caution(nav_route *route, nav_graph *graph, nav_path path,
                                       nav_caution caution);

/* Valid until the route is built again. An agent's first stage is empty if memory runs out. */
nav_path nav_route_stage(const nav_route *route, nav_stage stage);

/* ---- Agents ---------------------------------------------------------------------------------- */

/* Each tick: give every agent its body, call nav_crowd_tick, read the controls and the events,
 * and step the bodies. */
typedef struct nav_crowd nav_crowd;

typedef struct {
    uint32_t index, generation;
} nav_agent;

typedef enum {
    NAV_STATUS_IDLE, /* it has had no goal yet */
    NAV_STATUS_PLANNING,
    NAV_STATUS_MOVING,
    NAV_STATUS_WAITING,    /* for an obstacle, another agent or a threat */
    NAV_STATUS_RECOVERING, /* backing off from a move that failed, or going up for air */
    NAV_STATUS_ARRIVED,    /* this one and those below are final */
    NAV_STATUS_UNREACHABLE,
    NAV_STATUS_BLOCKED,
    NAV_STATUS_STUCK,
    NAV_STATUS_TIMEOUT,
    NAV_STATUS_STOPPED, /* this one and those below come only from nav_agent_stop */
    NAV_STATUS_LOST,
    NAV_STATUS_HARMED,
    NAV_STATUS_FELL,
    NAV_STATUS_COUNT
} nav_status;

const char *nav_status_name(nav_status status);
bool nav_status_is_final(nav_status status);

/* How agents that have solids share the ground. Each reserves the ground just ahead of it. */
typedef enum {
    NAV_TRAFFIC_PRIORITY, /* they push past each other, and back out of passages, by precedence */
    NAV_TRAFFIC_RESERVATIONS /* they only wait and plan again, and so can deadlock */
} nav_traffic;

typedef struct {
    size_t size;
    nav_world *world;
    nav_traffic traffic;
    uint64_t budget;         /* units of work a tick, shared by searches and rebuilding: 20,000 */
    uint32_t search_slots;   /* searches under way at once, the rest queueing: 8 */
    uint32_t max_requests;   /* trips under way at once, the rest queueing; 0 is no limit */
    uint32_t explored_limit; /* explored stances that each plan keeps for display: 0 */
} nav_crowd_def;

typedef struct {
    uint64_t work;      /* `expanded` and `rebuilt` together */
    uint64_t expanded;  /* stances, by searches */
    uint64_t completed; /* searches that found their target */
    uint64_t rejected;  /* searches that did not, and requests turned away by `max_requests` */
    uint64_t rebuilt;   /* changes of obstacles and terrain taken in, and routes checked for them */
    uint64_t yields;    /* ticks on which the budget ran out with work left */
    uint64_t tick_work; /* of the last tick alone */
} nav_crowd_stats;

typedef struct {
    size_t size;
    nav_graph *graph;        /* borrowed: its body is the agent's, and its model plans the routes */
    nav_graph *select_graph; /* borrowed: chooses among targets; NULL means `graph` */
    nav_algorithm algorithm;
    nav_solid solid; /* the body's own; an agent that has one keeps clear of the others */
    bool auto_repath;
    double repath_delay;    /* how long it waits before it looks for a way round: 0.5 */
    double blocked_timeout; /* 5; 0 waits for ever */
    uint32_t tag;           /* the caller's own number for it, which events give back */
    nav_caution caution;
    double stuck_timeout; /* for a body that an outside pathfinder steers, and gets nowhere: 8 */
    bool no_actions;      /* as in nav_search_def */
} nav_agent_def;

typedef enum {
    NAV_GOAL_TO,      /* the one target */
    NAV_GOAL_NEAREST, /* the target with the cheapest route */
    NAV_GOAL_PURSUE,  /* the quarry, until it is in range */
    NAV_GOAL_FOLLOW   /* the quarry, for `duration`; ARRIVED then says only that the time is up */
} nav_goal_kind;

enum { NAV_WORK_PER_MILLISECOND = 200 };

typedef struct {
    size_t size;
    nav_goal_kind kind;
    const nav_vec3 *targets; /* TO and NEAREST */
    uint32_t target_count;
    double distance;
    bool require_sight;
    bool partial;               /* TO: with no route, walk as near as it can */
    bool validate;              /* NEAREST: check each choice with the agent's own model */
    uint64_t select_max_work;   /* NEAREST; 0 is no limit */
    uint64_t validate_max_work; /* NEAREST; 0 is no limit */
    double duration;            /* PURSUE: until it times out. FOLLOW: until it has arrived */
    double repath_interval;     /* PURSUE and FOLLOW */
    double max_cost;            /* of each plan, as in nav_search_def */
    double max_drop;            /* the most that one move may go down, into water too; 0 is any */
    bool is_stopover;           /* another follows, so in a crowd it need only get there */
} nav_goal;

/* What an agent looks to be doing, for a host that picks animations. */
typedef enum {
    NAV_ACTIVITY_IDLE,
    NAV_ACTIVITY_MOVING,
    NAV_ACTIVITY_JUMPING, /* a jump, a leap or a drop, from its run-up to its landing */
    NAV_ACTIVITY_CLIMBING
} nav_activity;

const char *nav_activity_name(nav_activity activity);

typedef struct {
    nav_agent agent;
    uint32_t tag;
    nav_activity activity; /* the one that has begun */
} nav_activity_event;

typedef struct {
    nav_status status;
    nav_controls controls; /* for the coming step; after a final status they bring it to rest */
    uint32_t repaths, recoveries;
    int32_t target;     /* NEAREST: the index chosen, or -1 */
    nav_vec3 standing;  /* where the route ends */
    uint32_t waypoint;  /* the index, in the last stage of the route, that it is heading for */
    nav_move_kind move; /* how it is getting there */
    nav_activity activity;
    bool aside; /* it has arrived, has left its place to make way, and is not yet back */
} nav_agent_state;

enum { NAV_RESERVATION_LIMIT = 2 };

typedef struct {
    nav_vec3 places[NAV_RESERVATION_LIMIT]; /* it holds its box's way to each in turn */
    uint32_t place_count;
    nav_hit waits_for;
} nav_reservation;

typedef enum {
    NAV_EVENT_ROUTE,      /* it took a new route: see nav_agent_route */
    NAV_EVENT_CHOSE,      /* `target` */
    NAV_EVENT_STRUCK_OFF, /* `target` failed validation, at `move` */
    NAV_EVENT_WAITS,      /* for `hit` */
    NAV_EVENT_STALLED,    /* the stuck detector stepped in, on `move` */
    NAV_EVENT_BACKED_OFF,
    NAV_EVENT_SHUNNED, /* it will not try `move` again for this goal */
    NAV_EVENT_FINISHED,
    NAV_EVENT_KIND_COUNT
} nav_event_kind;

typedef enum {
    NAV_REASON_NONE,
    NAV_REASON_NEW_GOAL,
    NAV_REASON_WORLD_CHANGED,
    NAV_REASON_QUARRY_MOVED,
    NAV_REASON_WAY_BARRED,
    NAV_REASON_DISPLACED,      /* the body is not where the route has it */
    NAV_REASON_NO_PROGRESS,    /* the body stopped short of the move's end */
    NAV_REASON_MISSED_LANDING, /* the body came down somewhere else */
    NAV_REASON_REROUTED,       /* after a recovery */
    NAV_REASON_NO_STANCE,      /* the model sees nowhere to stand at the start */
    NAV_REASON_NO_ROUTE,
    NAV_REASON_OUT_OF_WORK,
    NAV_REASON_MODELS_DISAGREE, /* the choosing model offers `move`, and the agent's does not */
    NAV_REASON_NO_OTHER_WAY,    /* every route needs a move that has failed */
    NAV_REASON_TOO_MANY_RECOVERIES,
    NAV_REASON_THREATENED, /* a threat has come across its route */
    NAV_REASON_CAUGHT,     /* it is on forbidden ground, and leaves by the shortest way */
    NAV_REASON_ESCAPED,
    NAV_REASON_OBSTRUCTED,    /* an obstacle has come to rest on its route */
    NAV_REASON_REOPENED,      /* an obstacle that it was going round, or waiting for, has left */
    NAV_REASON_NO_REQUEST,    /* `max_requests` others are under way */
    NAV_REASON_FALSE_ARRIVAL, /* its pilot said that it had arrived, and let go */
    NAV_REASON_DEADLY,        /* every route would kill the body */
    NAV_REASON_SHORT_OF_AIR,
    NAV_REASON_HURT,       /* it has lost health that its route counted on */
    NAV_REASON_FATAL_FALL, /* these two are for whoever steps the body: libnav gives neither */
    NAV_REASON_DROWNED,
    NAV_REASON_ACTION_FAILED, /* the world did not answer as the route needs */
    NAV_REASON_COUNT
} nav_reason;

const char *nav_event_name(nav_event_kind kind);
const char *nav_reason_name(nav_reason reason);

typedef struct {
    nav_event_kind kind;
    nav_reason reason;
    nav_agent agent;
    uint32_t tag;
    nav_status status; /* the agent's, after the event */
    int32_t target;    /* or -1 */
    nav_stance from;   /* where `move` starts */
    nav_move move;     /* the move at issue; its kind is NAV_MOVE_NONE if there is none */
    nav_hit hit;       /* the solid in the way. Agents never learn which block stopped them */
} nav_event;

nav_crowd_def nav_crowd_defaults(nav_world *world);
nav_crowd *nav_crowd_create(const nav_crowd_def *def);
void nav_crowd_destroy(nav_crowd *crowd);
nav_error nav_crowd_tick(nav_crowd *crowd);
nav_crowd_stats nav_crowd_statistics(const nav_crowd *crowd);

/* Every agent that uses `old` takes `graph`, which is of the same world. It keeps its handle and
 * its goal, drops its route and plans from where it stands. `old` may then be destroyed. */
nav_error nav_crowd_replace_graph(nav_crowd *crowd, const nav_graph *old, nav_graph *graph);

/* Removes every agent, and every solid of the world. Their handles are stale from then on, and the
 * crowd uses no graph. */
void nav_crowd_reset(nav_crowd *crowd);

/* The events of the last tick, valid until the next. */
const nav_event *nav_crowd_events(const nav_crowd *crowd, uint32_t *count);

/* The agents whose activity changed on the last tick, valid until the next. All start idle. */
const nav_activity_event *nav_crowd_activities(const nav_crowd *crowd, uint32_t *count);

nav_agent_def nav_agent_defaults(nav_graph *graph);
nav_error nav_agent_add(nav_crowd *crowd, const nav_agent_def *def, const nav_body *body,
                        nav_agent *handle);
nav_error nav_agent_remove(nav_crowd *crowd, nav_agent handle);

/* A body that is not where its controls could have taken it makes the agent plan again. */
nav_error nav_agent_set_body(nav_crowd *crowd, nav_agent handle, const nav_body *body);

/* The same for a body that was put there, however near that is. */
nav_error nav_agent_teleport(nav_crowd *crowd, nav_agent handle, const nav_body *body);

nav_goal nav_goal_defaults(nav_goal_kind kind);

/* Replaces the agent's goal. `repaths` and `recoveries` keep counting across goals. */
nav_error nav_agent_go(nav_crowd *crowd, nav_agent handle, const nav_goal *goal);

/* Keeps the feet out of a cell on all its routes from now on, or lets them in again. An agent that
 * is on its way plans again. An outside pathfinder that routes or steers is told neither of this
 * nor of `max_drop`. */
nav_error nav_agent_avoid(nav_crowd *crowd, nav_agent handle, nav_cell cell, bool avoided);

/* Where the quarry's feet are and how tall it stands. Call it before each tick of a pursuit, after
 * nav_agent_go. */
nav_error nav_agent_set_quarry(nav_crowd *crowd, nav_agent handle, nav_vec3 position,
                               double height);

/* For sight, after each nav_agent_set_quarry. Without it the quarry has the tallest pose that would
 * fit there, were it as wide as the agent. */
nav_error nav_agent_set_quarry_pose(nav_crowd *crowd, nav_agent handle, nav_pose pose);

/* Walks `path` as given, with no smoothing and no recovery: it ends arrived, at rest at the last
 * stance, or stuck on the first move that fails. */
nav_error nav_agent_follow(nav_crowd *crowd, nav_agent handle, nav_path path);

/* Gives up the goal with a final `status`. It raises no event. */
nav_error nav_agent_stop(nav_crowd *crowd, nav_agent handle, nav_status status);

nav_error nav_agent_read(const nav_crowd *crowd, nav_agent handle, nav_agent_state *state);
nav_error nav_agent_reservation(const nav_crowd *crowd, nav_agent handle, nav_reservation *held);

/* The agent's latest route and what its search explored, valid until the next tick. For a stale
 * handle they return NULL. */
const nav_route *nav_agent_route(const nav_crowd *crowd, nav_agent handle);
const nav_stance *nav_agent_explored(const nav_crowd *crowd, nav_agent handle, uint32_t *count);

/* The field of its latest DSTAR or FLOW plan, valid until the next tick; or NULL. */
nav_field *nav_agent_field(const nav_crowd *crowd, nav_agent handle);

/* ---- Outside pathfinders --------------------------------------------------------------------- */

/* A graph that is given a pathfinder asks it, at each depth for which it has a callback, in place
 * of ours. Its word is taken on trust, and its paths are never smoothed. What a callback returns
 * must last until the next is called. Costs here are in lengths of plain ground. */

typedef struct {
    nav_vec3 to;
    double cost; /* 0 leaves it to us; it is raised to that of the cheapest ground, if less */
    const nav_action *actions; /* done in order, before the body sets off for `to` */
    uint32_t action_count;
} nav_step;

typedef struct {
    const nav_step *steps;
    uint32_t count;
} nav_steps;

/* What is wanted: to be within `distance` of one of the targets. */
typedef struct {
    nav_vec3 from;
    const nav_vec3 *targets;
    uint32_t target_count;
    double distance;
    bool require_sight, partial, avoid_threats;
    bool choosing;            /* the question is which is nearest, even if there is only one */
    const nav_box *obstacles; /* the solids to keep clear of */
    uint32_t obstacle_count;
    const nav_vec3 *shunned; /* both ends of each move that the body has failed at */
    uint32_t shunned_count;  /* of moves */
    uint32_t blocks_used;    /* for a route, as in nav_vitals */
} nav_trip;

typedef struct {
    uint32_t point; /* it is done before the body sets off for the point of this index */
    nav_action action;
} nav_way_action;

typedef struct {
    int32_t target;         /* the index of the one that it leads to, or -1 */
    const nav_vec3 *points; /* with or without the start; with no target, as near as it gets */
    uint32_t count;
    double cost;                   /* 0 means its length */
    const nav_way_action *actions; /* in order */
    uint32_t action_count;
} nav_way;

typedef struct {
    nav_controls controls;
    nav_status status; /* MOVING, WAITING, or to let go of the keys ARRIVED, UNREACHABLE or STUCK */
    nav_way way;       /* has points on the ticks when it takes a new route, if it cares to say */
} nav_helm;

struct nav_pathfinder {
    void *user; /* passed to each callback, any of which may be NULL */

    /* For our searches. Nothing is known of the moves into a place, so the algorithms that need
     * those give way to A*. Moves to more than 16 outside the world's bounds are left out. */
    nav_steps (*moves)(void *user, nav_vec3 from);

    /* In place of every search that has targets. An answer counts as one unit of work. */
    nav_way (*route)(void *user, const nav_trip *trip);

    /* In place of an agent's planner, follower and recovery. `tick` counts from 0 for each goal.
     * The agent has arrived when its body has, whatever is said, and is stuck once that has got
     * nowhere for `stuck_timeout`, unless that is 0. To change a block is to get somewhere. */
    nav_helm (*steer)(void *user, uint32_t tag, uint32_t tick, const nav_body *body,
                      const nav_trip *trip);
};

/* The graph's own copy, or NULL. */
const nav_pathfinder *nav_graph_pathfinder(const nav_graph *graph);

#ifdef __cplusplus
}
#endif

#endif
