#include "sim/json/document.h"
#include "sim/json/writer.h"
#include "tests/support/check.h"

#include <stdlib.h>

static cJSON *parse(const char *json, problem *why)
{
    return json_parse("a.json", json, strlen(json), why);
}

TEST(values_know_their_lines)
{
    problem why;
    cJSON *root = parse("// a title\r\n{\"a\": [1, /* two\r\nlines */\r\n  2,],\r\n"
                        "\"b\":\r\n \"// no comment\\\\\", /* the end */ }\r\n",
                        &why);
    assert_non_null(root);
    const cJSON *list = json_member(root, "a");
    assert_int_equal(json_line(root), 2);
    assert_int_equal(cJSON_GetArraySize(list), 2);
    assert_int_equal(json_line(list->child->next), 4);
    assert_near(list->child->next->valuedouble, 2, 0);
    assert_int_equal(json_line(json_member(root, "b")), 5);
    assert_string_equal(json_member(root, "b")->valuestring, "// no comment\\");
    assert_null(json_member(root, "B"));
    cJSON_Delete(root);
}

TEST(what_is_not_json_is_refused)
{
    static const char *const cases[][2] = {
        {"", "a.json:1: expected a JSON value, but the text ends"},
        {"{\"a\": 1,\n\"b\": 2,\n\"a\": 3}",
         "a.json:3: duplicate key \"a\", first given on line 1"},
        {"[{\"a\": 1, \"\\u0061\": 2}]", "duplicate key \"a\""},
        {"[1\n2]", "a.json:2: expected a comma or ], found 2"},
        {"[1,,2]", "expected a JSON value"},
        {"[,]", "expected a JSON value"},
        {"{a: 1}", "expected a key in straight double quotes, found a"},
        {"{\"a\" 1}", "expected a colon"},
        {"{\"a\": 1]", "expected a comma or }"},
        {"{} x", "expected nothing after the first value"},
        {"[True]", "found True"},
        {"[01]", "expected a number"},
        {"[1.]", "expected a number"},
        {"[-.5]", "expected a number"},
        {"[1e]", "expected a number"},
        {"[1e999]", "too large"},
        {"[\"a\\u0000b\"]", "cannot hold \\u0000"},
        {"[\"\\uZZZZ\"]", "no valid escape"},
        {"[\"maps\\den.map\"]", "no valid escape"},
        {"[\"\\ud800\"]", "half of a surrogate pair"},
        {"[\"\\udc00\\udc00\"]", "half of a surrogate pair"},
        {"[\"caf\xE9\"]", "not UTF-8"},
        {"[\"a\tb\"]", "control character"},
        {"[\"a\n\"]", "a.json:1: this string is not closed"},
        {"[\"a\\", "no valid escape"},
        {"[] /* a", "never closed"},
        {"[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "nested more than 32 deep"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        problem why;
        assert_null(parse(cases[i][0], &why));
        assert_contains(why.text, cases[i][1]);
    }
}

/* The scan must pass nothing that cJSON then refuses, and must count values as cJSON does. */
TEST(damaged_text_is_read_or_refused)
{
    static const char clean[] = "{\"a\": [1.5e3, -0, true, null,], /**/ \"\\ud83d\\ude00\": {}} //";
    static const char damage[] = "{}[]\",:\\/*u0-+.e \n\x01\xC2\xA0";
    int accepted = 0;
    for (size_t at = 0; clean[at]; at++)
        for (const char *byte = damage; *byte; byte++) {
            char json[sizeof clean];
            memcpy(json, clean, sizeof clean);
            json[at] = *byte;
            problem why;
            cJSON *root = parse(json, &why);
            if (!root)
                assert_contains(why.text, "a.json:");
            accepted += root != NULL;
            cJSON_Delete(root);
        }
    assert_in_range(accepted, 50, 500);
}

TEST(the_writer_lays_out_and_quotes)
{
    json_writer writer = {0};
    json_begin_object(&writer, NULL, JSON_LINES);
    json_write_string(&writer, "na\"me", "a\n\xFF");
    json_begin_array(&writer, "none", JSON_LINES);
    json_end(&writer);
    json_mark before = json_mark_here(&writer);
    json_begin_array(&writer, "taken back", JSON_LINES);
    json_rewind(&writer, before);
    json_begin_array(&writer, "row", JSON_INLINE);
    json_write_integer(&writer, NULL, 5000000000000001);
    json_write_number(&writer, NULL, 0.1 + 0.2);
    json_write_number(&writer, NULL, INFINITY);
    json_write_string(&writer, NULL, NULL);
    json_begin_object(&writer, NULL, JSON_LINES);
    json_write_bool(&writer, "ok", true);
    json_write_vec3(&writer, "at", (nav_vec3){1, 2.5, -3});
    json_end(&writer);
    json_end(&writer);
    json_end(&writer);
    assert_string_equal(writer.out.bytes,
                        "{\n"
                        "  \"na\\\"me\": \"a\\u000a\\ufffd\",\n"
                        "  \"none\": [],\n"
                        "  \"row\": [5000000000000001, 0.30000000000000004, null, null, "
                        "{\"ok\": true, \"at\": [1, 2.5, -3]}]\n"
                        "}\n");
    free(writer.out.bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_know_their_lines),
        cmocka_unit_test(what_is_not_json_is_refused),
        cmocka_unit_test(damaged_text_is_read_or_refused),
        cmocka_unit_test(the_writer_lays_out_and_quotes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
