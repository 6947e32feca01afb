#include "replay/base/file.h"
#include "replay/base/vector.h"
#include "sim/import/mesh_file.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/scenarios.h"

#include <stdlib.h>

#define ROOM "fuzz/corpus/gltf/room"
#define SQUARE "v 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\n"

static char *patterns[] = {"Sky", "Wat*", "Door*"};

static mesh_options plain(void)
{
    return (mesh_options){.placement = transform_identity()};
}

static mesh_options with_patterns(void)
{
    return (mesh_options){transform_identity(),
                          {patterns, .count = 1},
                          {patterns + 1, .count = 1},
                          .obstacles = {patterns + 2, .count = 1}};
}

static loaded_mesh load(const char *path, mesh_options options)
{
    loaded_mesh loaded;
    problem why;
    if (!mesh_load(path, &options, &loaded, &why))
        fail_msg("%s", why.text);
    return loaded;
}

static void assert_refused(const char *path, const char *message)
{
    mesh_options options = plain();
    loaded_mesh loaded;
    problem why;
    assert_false(mesh_load(path, &options, &loaded, &why));
    assert_contains(why.text, path);
    assert_contains(why.text, message);
}

/* Frees the mesh. */
static void assert_covers(loaded_mesh loaded, size_t triangles, double area)
{
    double sum = 0;
    for (size_t i = 0; i < loaded.triangles.count; i++) {
        const nav_vec3 *at = loaded.triangles.items[i].corners;
        nav_vec3 normal = vec3_cross(vec3_subtract(at[1], at[0]), vec3_subtract(at[2], at[0]));
        sum += sqrt(vec3_dot(normal, normal)) / 2;
    }
    assert_int_equal(loaded.triangles.count, triangles);
    assert_near(sum, area, 1e-9);
    loaded_mesh_free(&loaded);
}

/* The sample room with one piece of its text changed. */
static const char *room_with(const char *old, const char *new)
{
    const char *whole = contents_of(ROOM ".gltf");
    const char *at = strstr(whole, old);
    assert_non_null(at);
    char *changed = text_format("%.*s%s%s", (int)(at - whole), whole, new, at + strlen(old));
    const char *path = scratch_file("changed.gltf", changed);
    free(changed);
    return path;
}

TEST(turns_agree_with_the_c_library_and_quarters_are_exact)
{
    for (int tenths = -7300; tenths < 7300; tenths += 37) {
        double degrees = tenths / 10.0;
        transform turn =
            transform_from_angles((nav_vec3){0}, (nav_vec3){0, 0, degrees}, (nav_vec3){1, 1, 1});
        assert_near(turn.x.x, cos(degrees * M_PI / 180), 4e-15);
        assert_near(turn.x.y, sin(degrees * M_PI / 180), 4e-15);
    }
    transform all = transform_from_angles((nav_vec3){10, 20, 30}, (nav_vec3){90, 90, -270},
                                          (nav_vec3){1, 2, 3});
    assert_position(transform_point(&all, (nav_vec3){1, 1, 1}), 13, 22, 29);
    nav_box enclosing = box_turned((nav_box){{0, 0, 0}, {2, 1, 2}}, (nav_vec3){0, 45, 0});
    assert_near(enclosing.max.x, 1 + sqrt(2), 1e-12);
    assert_near(enclosing.max.y, 1, 0);
}

TEST(every_way_to_write_a_face_gives_the_same_square)
{
    static const char *const files[] = {
        SQUARE "f 1 2 3 4",
        SQUARE "f 1/1 2/2/2 3//3 4/ # a remark\n",
        SQUARE "f -4 -3 -2 -1\nv 9 9 9\n",
        SQUARE "f\t1 2 \\\n 3 4\nf 1 1 2\nl 1 2\nusemtl stone\n",
        "\xEF\xBB\xBFv 0 0 0 1\r\nv 0 0 2e0\r\n  v +2 0 2 1 0 0\r\nv 2.0 -0 0\r\nf 1 2 3 4\r\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_covers(load(scratch_file("a.OBJ", files[i]), plain()), 2, 4);
}

TEST(a_concave_face_keeps_its_notch_from_any_first_corner)
{
    for (int first = 0; first < 16; first++) {
        text file = {0};
        text_add(&file,
                 "v 0 0 0\nv 3 0 0\nv 3 0 3\nv 2 0 3\nv 2 0 1\nv 1 0 1\nv 1 0 3\nv 0 0 3\nf");
        for (int i = 0; i < 8; i++)
            text_printf(&file, " %d", (first < 8 ? first + i : first - i) % 8 + 1);
        assert_covers(load(scratch_file("a.obj", file.bytes), plain()), 6, 7);
        free(file.bytes);
    }
}

TEST(a_bad_obj_is_refused_with_its_line)
{
    static const char *const cases[][2] = {
        {SQUARE "f 1 2 5", "a.obj:5: a face names vertex 5, but 4 have been given"},
        {SQUARE "f 1 \\\n2 3\nf 1 2 -5", "a.obj:7: a face names vertex -5"},
        {SQUARE "f 0 1 2", "numbered from 1"},
        {SQUARE "f 1 2", "needs 3 corners"},
        {SQUARE "f 1 2 x", "\"x\" is not the number of a vertex"},
        {"v 1 2", "a.obj:1: a vertex needs x, y and z"},
        {"v 1 nan 2", "not a number"},
        {SQUARE "v 0 1e9 0\nf 1 2 5", "past the limit"},
        {SQUARE, "it has no faces"},
        {"", "the file is empty"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(scratch_file("a.obj", cases[i][0]), cases[i][1]);
    assert_refused(scratch_file("a.fbx", "?"), "a mesh is an .obj, .gltf or .glb file");
}

TEST(patterns_pick_out_objects_and_groups)
{
    loaded_mesh room = load("fuzz/corpus/obj/room.obj", with_patterns());
    assert_int_equal(room.obstacles.count, 1);
    assert_position(room.obstacles.items[0].box.max, 4, 2, 2);
    assert_false(room.triangles.items[3].obstacle);
    assert_true(room.triangles.items[4].obstacle);
    assert_covers(room, 5, 12 + 2);
}

TEST(both_forms_of_gltf_give_placed_triangles_places_and_obstacles)
{
    static const char *const paths[] = {ROOM ".gltf", ROOM ".glb"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        loaded_mesh room = load(paths[i], with_patterns());
        assert_position(room.triangles.items[0].corners[2], 14, 1, 4);
        assert_int_equal(room.places.count, 1);
        assert_string_equal(room.places.items[0].name, "spawn");
        assert_position(room.places.items[0].box.min, 11, 1, 1);
        assert_int_equal(room.obstacles.count, 1);
        assert_position(room.obstacles.items[0].box.min, 9, 1, 0); /* x is from the sparse vertex */
        assert_position(room.obstacles.items[0].box.max, 10, 3, 1);
        assert_covers(room, 2, 16);

        room = load(paths[i], plain());
        assert_int_equal(room.triangles.count, 6);
        assert_position(room.triangles.items[5].corners[1], 8, 9, 8);
        loaded_mesh_free(&room);
    }
    mesh_options whole = with_patterns();
    whole.exclude = (part_names){(char *[]){"Room"}, .count = 1};
    loaded_mesh sky = load(ROOM ".glb", whole);
    assert_int_equal(sky.places.count + sky.obstacles.count, 0);
    assert_covers(sky, 2, 64);
}

TEST(a_buffer_may_be_a_file_of_quantised_and_interleaved_numbers)
{
    static const int8_t strip[] = {-127, 0, -127, 9, 127, 0, -127, 9,
                                   -127, 0, 127,  9, 127, 0, 127,  9};
    problem why;
    assert_true(file_write(scratch_path("a b.bin"), strip, sizeof strip, &why));
    const char *path = scratch_json(
        "a.gltf",
        "{'asset': {'version': '2.0'}, 'nodes': [{'mesh': 0}, {'children': [0], 'scale': [3,1,1]}],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'mode': 5}]}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5120, 'normalized': true, 'count': 4, "
        "'type': 'VEC3'}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 16, 'byteStride': 4}], 'buffers': [{'uri': "
        "'a%20b.bin'}]}");
    assert_covers(load(path, plain()), 2, 12);
}

TEST(a_bad_gltf_is_refused_with_the_part_at_fault)
{
    static const char *const cases[][3] = {
        {"[1, 2, 3]", "[1, 0]", "nodes[0] has two parents, or is its own ancestor"},
        {"\"mesh\": 1", "\"mesh\": 7", "nodes[3]: it names meshes[7], but there are 2"},
        {"\"count\": 4", "\"count\": 5", "accessors[0]: its 5 elements run past"},
        {"\"count\": 4", "\"count\": 3", "a triangle names vertex 3 of 3"},
        {"\"count\": 4", "\"count\": 2000000000", "more than the limit"},
        {"\"byteLength\": 48", "\"byteLength\": 99", "ends at byte 99 of a buffer of 76"},
        {"[10, 1, 0]", "[10, 1]", "\"translation\" must be a list of 3 numbers"},
        {"base64,", "base64,!", "its base64 is damaged"},
        {"\"data:", "\"gone.bin\", \"x\": \"", "gone.bin: No such file"},
        {"\"2.0\"", "\"1.0\"", "unsupported: glTF 1.0"},
        {"\"scene\"", "\"extensionsRequired\": [\"KHR_draco_mesh_compression\"], \"scene\"",
         "export the meshes uncompressed"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(room_with(cases[i][0], cases[i][1]), cases[i][2]);
}

TEST(a_glb_that_is_cut_anywhere_is_refused)
{
    text whole = {0};
    problem why;
    assert_true(file_read(ROOM ".glb", SIZE_MAX, &whole, &why));
    mesh_options options = plain();
    loaded_mesh loaded;
    for (size_t size = 0; size < whole.size; size++)
        assert_false(mesh_load_bytes("a.glb", whole.bytes, size, &options, &loaded, &why));
    free(whole.bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turns_agree_with_the_c_library_and_quarters_are_exact),
        cmocka_unit_test(every_way_to_write_a_face_gives_the_same_square),
        cmocka_unit_test(a_concave_face_keeps_its_notch_from_any_first_corner),
        cmocka_unit_test(a_bad_obj_is_refused_with_its_line),
        cmocka_unit_test(patterns_pick_out_objects_and_groups),
        cmocka_unit_test(both_forms_of_gltf_give_placed_triangles_places_and_obstacles),
        cmocka_unit_test(a_buffer_may_be_a_file_of_quantised_and_interleaved_numbers),
        cmocka_unit_test(a_bad_gltf_is_refused_with_the_part_at_fault),
        cmocka_unit_test(a_glb_that_is_cut_anywhere_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
