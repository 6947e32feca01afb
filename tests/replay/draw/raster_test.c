#include "nav/nav.h"
#include "replay/base/memory.h"
#include "replay/draw/font.h"
#include "replay/draw/raster.h"
#include "tests/support/check.h"

enum { SIDE = 48, RED = 0xff0000, BLUE = 0x0000ff };

static canvas blank(void)
{
    canvas image = {0};
    canvas_resize(&image, SIDE, SIDE);
    canvas_clear(&image, 0, 0);
    return image;
}

static color at(const canvas *image, int x, int y)
{
    return image->pixels[y * SIDE + x];
}

static screen_point random_point(nav_random *random)
{
    float x = (float)nav_random_unit(random), y = (float)nav_random_unit(random);
    return (screen_point){(3 * x - 1) * SIDE, (3 * y - 1) * SIDE, 0};
}

static double distance_left_of(screen_point from, screen_point to, double x, double y)
{
    double run = to.x - from.x, rise = to.y - from.y;
    return (run * (y - from.y) - rise * (x - from.x)) / hypot(run, rise);
}

TEST(a_triangle_covers_the_pixels_whose_centres_it_holds)
{
    nav_random random = {1};
    for (int trial = 0; trial < 400; trial++) {
        screen_point corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = random_point(&random);
        canvas image = blank();
        raster_polygon(&image, corners, 3, &(paint){.color = RED});
        double winding =
            copysign(1, distance_left_of(corners[0], corners[1], corners[2].x, corners[2].y));
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) {
                double inside = INFINITY;
                for (int i = 0; i < 3; i++)
                    inside =
                        fmin(inside, winding * distance_left_of(corners[i], corners[(i + 1) % 3],
                                                                x + 0.5, y + 0.5));
                if (inside >= 0 || inside < -0.01)
                    assert_int_equal(at(&image, x, y), inside >= 0 ? RED : 0);
            }
        canvas_free(&image);
    }
}

static const screen_point level[] = {{0, 0, 5}, {SIDE, 0, 5}, {SIDE, SIDE, 5}, {0, SIDE, 5}};
static const screen_point sloping[] = {{0, 0, 0}, {SIDE, 0, 10}, {SIDE, SIDE, 10}, {0, SIDE, 0}};

TEST(the_nearer_polygon_shows_whichever_is_drawn_first)
{
    for (int order = 0; order < 2; order++) {
        canvas image = blank();
        for (int turn = 0; turn < 2; turn++)
            raster_polygon(&image, turn == order ? level : sloping, 4,
                           &(paint){.color = turn == order ? RED : BLUE});
        assert_int_equal(at(&image, SIDE / 2 - 1, 7), BLUE);
        assert_int_equal(at(&image, SIDE / 2, 7), RED);
        assert_false(raster_would_show(&image, level, 4));
        canvas_free(&image);
    }
}

TEST(a_texture_s_holes_hide_nothing)
{
    canvas image = blank();
    const uint8_t texels[] = {255, 0, 128, 255};
    raster_polygon(&image, level, 4, &(paint){RED, .texture = {texels, .side_bits = 1}});
    assert_int_equal(at(&image, 5, 5), 0xfe0000);
    assert_int_equal(at(&image, SIDE - 5, 5), 0);
    assert_int_equal(at(&image, 5, SIDE - 5), 0x7f0000);
    assert_true(raster_would_show(&image, level, 4));
    canvas_free(&image);
}

TEST(a_line_fades_where_it_is_hidden)
{
    canvas image = blank();
    raster_polygon(&image, sloping, 4, &(paint){.color = 0});
    raster_line(&image, (screen_point){0, 10.5f, 5}, (screen_point){SIDE, 10.5f, 5},
                &(stroke){BLUE, 3, 1, 0.5, 0});
    assert_int_equal(at(&image, SIDE - 5, 10), BLUE);
    assert_int_equal(at(&image, 5, 10), BLUE / 2);
    assert_int_equal(at(&image, SIDE - 5, 13), 0);
    canvas_free(&image);
}

TEST(nothing_is_drawn_outside_the_clip_however_wild_the_input)
{
    const float wild[] = {-1e30f, -3e9f, -7, 20, 30.5f, 3e9f, 1e30f, INFINITY, NAN};
    const rectangle clip = {8, 8, 24, 24};
    canvas image = blank();
    canvas_clip(&image, clip);
    nav_random random = {2};
    for (int trial = 0; trial < 2000; trial++) {
        screen_point corners[3] = {{0}};
        for (int i = 0; i < 3; i++) {
            corners[i].x = wild[nav_random_below(&random, COUNT_OF(wild))];
            corners[i].y = wild[nav_random_below(&random, COUNT_OF(wild))];
        }
        raster_polygon(&image, corners, 3, &(paint){.color = RED});
        raster_line(&image, corners[0], corners[1], &(stroke){RED, 4, 1, 1, 3});
    }
    font *face = font_create(30, true);
    font_draw(face, &image, -5, -5, 500, "Wé\xff\x01漢", RED);
    font_destroy(face);
    assert_int_not_equal(at(&image, 20, 20), 0);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            assert_true(rectangle_holds(clip, x, y) || at(&image, x, y) == 0);
    canvas_free(&image);
}

TEST(text_wraps_at_spaces_and_keeps_to_its_area)
{
    font *face = font_create(12, false);
    int line = font_line_height(face), width = font_width(face, "one two");
    rectangle area = {0, 0, width, 10 * line};
    assert_int_equal(font_draw_wrapped(face, NULL, area, "one two", RED), line);
    assert_int_equal(font_draw_wrapped(face, NULL, area, "one two one\none", RED), 3 * line);
    area.width = 1;
    assert_int_equal(font_draw_wrapped(face, NULL, area, "too narrow", RED), 10 * line);

    canvas image = blank();
    assert_in_range(font_draw(face, &image, 0, 0, 30, "far too long for it", RED), 20, 30);
    canvas_free(&image);
    font_destroy(face);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_triangle_covers_the_pixels_whose_centres_it_holds),
        cmocka_unit_test(the_nearer_polygon_shows_whichever_is_drawn_first),
        cmocka_unit_test(a_texture_s_holes_hide_nothing),
        cmocka_unit_test(a_line_fades_where_it_is_hidden),
        cmocka_unit_test(nothing_is_drawn_outside_the_clip_however_wild_the_input),
        cmocka_unit_test(text_wraps_at_spaces_and_keeps_to_its_area),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
