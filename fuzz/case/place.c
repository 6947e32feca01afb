#include "fuzz/case/place.h"

#include "sim/blocks/survival/survival.h"
#include "sim/outside/pathfinder.h"

orientation place_orientation(const subject *of, const fuzz_case *source)
{
    bool is_users_level = of->source && of->kind == NAV_WORLD_SURFACES;
    return orientation_numbered(is_users_level ? 0 : source->layout.orientation);
}

/* The byte's top three bits say how much of the side lies before the border. */
static int32_t across(int32_t border, uint8_t byte, int32_t side)
{
    return border - (byte >> 5) * side / 7;
}

/* Borders of chunks and regions, and those at which a packed coordinate or a float runs out. The
 * last is just inside the game's own. */
static int32_t level_origin(uint8_t byte, int32_t side)
{
    static const int32_t borders[16] = {0,       0,       0,       16,      32,   128,
                                        256,     512,     1024,    2048,    4096, 1 << 15,
                                        1 << 16, 1 << 20, 1 << 24, 29999008};
    int32_t border = borders[byte % 16];
    return across(byte & 16 ? -border : border, byte, side);
}

static int32_t height_origin(uint8_t byte, int32_t side)
{
    enum { HEADROOM = 4 }; /* for what a body builds */
    static const int32_t borders[8] = {0, 0, 64, -16, 128, 256, GAME_LOWEST_Y, GAME_HIGHEST_Y};
    int32_t origin = across(borders[byte % 8], byte, side);
    int32_t lowest = GAME_LOWEST_Y + SETTLING_MARGIN;
    int32_t highest = GAME_HIGHEST_Y - HEADROOM - side + 1;
    return origin < lowest ? lowest : origin > highest ? highest : origin;
}

/* Walls cost time, so few grids have them, and on one side only. */
static nav_cell grid_origin(const uint8_t place[3], nav_cell size)
{
    static const int32_t borders[16] = {[11] = 32, 64, 128, 256, 1024};
    bool is_east = place[2] % 2;
    int32_t origin = across(borders[place[0] % 16], place[0], is_east ? size.x : size.z);
    origin = origin < 0 ? 0 : origin;
    return is_east ? (nav_cell){origin, 0, 0} : (nav_cell){0, 0, origin};
}

/* An engine that works in floats says that it is of no use far out, so that is no fault of its. */
static int32_t surface_origin(const subject *of, uint8_t byte)
{
    enum { NEAR_COUNT = 6 };
    static const int32_t distances[8] = {0, 0, 0, 30, 254, 1022, 65534, 1000000};
    bool has_floats = subject_is_outside(of) || pathfinder_of_bodies();
    int32_t distance = distances[byte % 8 % (has_floats ? NEAR_COUNT : COUNT_OF(distances))];
    return byte & 16 ? -distance : distance;
}

nav_cell place_origin(const subject *of, const fuzz_case *source, nav_cell size)
{
    const uint8_t *place = source->layout.place;
    if (of->kind == NAV_WORLD_GRID)
        return grid_origin(place, size);
    if (of->kind == NAV_WORLD_BLOCKS)
        return (nav_cell){level_origin(place[0], size.x), height_origin(place[1], size.y),
                          level_origin(place[2], size.z)};
    if (of->source)
        return (nav_cell){0};
    return (nav_cell){surface_origin(of, place[0]), 0, surface_origin(of, place[2])};
}

void place_draw(nav_random *random, fuzz_case *changed)
{
    case_layout *layout = &changed->layout;
    layout->orientation = (uint8_t)nav_random_below(random, ORIENTATION_COUNT);
    bool moves = nav_random_below(random, 8) != 0;
    for (size_t i = 0; i < COUNT_OF(layout->place); i++)
        layout->place[i] = moves ? (uint8_t)nav_random_next(random) : 0;
}
