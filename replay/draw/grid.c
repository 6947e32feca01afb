#include "replay/draw/grid.h"

#include <math.h>

static const double DETAIL_SCALE = 8; /* pixels to a cell, from which joints and heights show */

static color terrain_color(const nav_grid_def *grid, int letter)
{
    double cost = grid->costs[letter];
    if (cost == 0)
        return letter == 'T' ? 0x2c4434 : letter == 'W' ? 0x24466e : 0x30353f;
    color ground = 0x8c9198;
    if (cost < 1)
        return color_mix(ground, 0xc8ccd0, color_share(1 - cost));
    return color_mix(ground, 0x66502c, color_share(1 - 1 / cost));
}

static nav_vec3 level_point(const camera *eye, double x, double y, double height)
{
    nav_vec3 point = camera_unproject(eye, x, y);
    return vec3_add(point, vec3_scale(eye->forward, (height - point.y) / eye->forward.y));
}

static bool on_map(const nav_grid_def *grid, double x, double z)
{
    return x >= 0 && z >= 0 && x < grid->columns && z < grid->rows;
}

static uint8_t letter_at(const nav_grid_def *grid, int32_t column, int32_t row)
{
    return grid->cells[(size_t)row * (size_t)grid->columns + (size_t)column];
}

bool grid_look_at(const nav_grid_def *grid, double x, double z, color *own, bool *is_wall)
{
    if (!on_map(grid, x, z))
        return false;
    uint8_t letter = letter_at(grid, (int32_t)x, (int32_t)z);
    *own = terrain_color(grid, letter);
    *is_wall = grid->costs[letter] == 0;
    return true;
}

static void draw_floor(const nav_grid_def *grid, canvas *image, const camera *eye,
                       const color colors[256])
{
    rectangle area = image->clip;
    double pixel = 1 / eye->scale, joint = eye->scale < DETAIL_SCALE ? 0 : fmax(pixel, 0.03);
    for (int y = area.y; y < area.y + area.height; y++) {
        nav_vec3 start = level_point(eye, area.x + 0.5, y + 0.5, 0);
        float depth = camera_project(eye, start).depth;
        for (int i = 0; i < area.width; i++) {
            double x = start.x + i * pixel * eye->right.x, z = start.z + i * pixel * eye->right.z;
            if (!on_map(grid, x, z))
                continue;
            int32_t column = (int32_t)x, row = (int32_t)z;
            color fill = colors[letter_at(grid, column, row)];
            int at = y * image->width + area.x + i;
            image->pixels[at] = x - column < joint || z - row < joint ? color_dim(fill, 228) : fill;
            image->depths[at] = depth;
        }
    }
}

/* Encloses the cells whose walls could be in the picture. */
static nav_box cells_in_view(const nav_grid_def *grid, rectangle area, const camera *eye)
{
    nav_vec3 first = level_point(eye, area.x, area.y, 0);
    nav_box seen = {first, first};
    for (int corner = 1; corner < 8; corner++)
        seen = box_including(seen, level_point(eye, area.x + (corner & 1 ? area.width : 0),
                                               area.y + (corner & 2 ? area.height : 0),
                                               corner & 4 ? GRID_WALL_HEIGHT : 0));
    return (nav_box){
        {fmin(fmax(seen.min.x, 0), grid->columns), 0, fmin(fmax(seen.min.z, 0), grid->rows)},
        {fmax(fmin(seen.max.x, grid->columns - 1), -1), 0,
         fmax(fmin(seen.max.z, grid->rows - 1), -1)}};
}

static bool is_wall(const nav_grid_def *grid, int32_t column, int32_t row)
{
    return on_map(grid, column, row) && grid->costs[letter_at(grid, column, row)] == 0;
}

static void draw_wall(const nav_grid_def *grid, canvas *image, const camera *eye,
                      texture_cache *patterns, nav_cell cell, color base)
{
    nav_box box = box_moved((nav_box){{0, 0, 0}, {1, GRID_WALL_HEIGHT, 1}}, cell_corner(cell));
    for (box_side side = 0; side < SIDE_COUNT; side++) {
        nav_cell out = box_side_normal(side);
        if (!camera_faces(eye, side) ||
            (side != SIDE_TOP && is_wall(grid, cell.x + out.x, cell.z + out.z)))
            continue;
        screen_point corners[4];
        camera_project_shape(eye, box_side_shape(box, side), corners);
        color lit = color_dim(base, color_share(box_side_light(side)));
        paint fill = pattern_paint(patterns, lit, PATTERN_PLAIN, 0);
        raster_polygon(image, corners, 4, &fill);
    }
}

static bool shows_heights(const camera *eye)
{
    return eye->scale >= DETAIL_SCALE && eye->forward.y > -0.999;
}

void grid_draw(const nav_grid_def *grid, canvas *image, const camera *eye, texture_cache *patterns)
{
    color colors[256];
    for (int letter = 0; letter < 256; letter++)
        colors[letter] = terrain_color(grid, letter);
    draw_floor(grid, image, eye, colors);
    if (!shows_heights(eye))
        return;
    nav_box seen = cells_in_view(grid, image->clip, eye);
    nav_cell first = nav_cell_at(seen.min), last = nav_cell_at(seen.max);
    for (int32_t row = first.z; row <= last.z; row++)
        for (int32_t column = first.x; column <= last.x; column++)
            if (is_wall(grid, column, row))
                draw_wall(grid, image, eye, patterns, (nav_cell){column, 0, row},
                          color_mix(colors[letter_at(grid, column, row)], 0xffffff, 28));
}

bool grid_pick(const nav_grid_def *grid, const camera *eye, double x, double y, nav_cell *cell)
{
    enum { LEVELS = 16 };
    for (int level = shows_heights(eye) ? LEVELS : 0; level >= 0; level--) {
        nav_vec3 point = level_point(eye, x, y, GRID_WALL_HEIGHT * level / LEVELS);
        if (!on_map(grid, point.x, point.z))
            continue;
        *cell = (nav_cell){(int32_t)point.x, 0, (int32_t)point.z};
        if (level == 0 || is_wall(grid, cell->x, cell->z))
            return true;
    }
    return false;
}
