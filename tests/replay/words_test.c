#include "replay/base/encoding.h"
#include "replay/base/memory.h"
#include "replay/base/suggest.h"
#include "tests/support/check.h"

#include <stdlib.h>

#define BYTES(literal) literal, sizeof(literal) - 1

static void assert_decodes(const char *bytes, size_t size, const char *expected)
{
    text out = {0};
    problem why;
    assert_true(text_decode(bytes, size, &out, &why));
    assert_string_equal(out.bytes, expected);
    assert_int_equal(out.size, strlen(expected));
    free(out.bytes);
}

static void assert_refused(const char *bytes, size_t size, const char *cause)
{
    text out = {0};
    problem why;
    assert_false(text_decode(bytes, size, &out, &why));
    assert_contains(why.text, cause);
    free(out.bytes);
}

TEST(every_encoding_gives_plain_utf8)
{
    assert_decodes(BYTES(""), "");
    assert_decodes(BYTES("\xEF\xBB\xBFx\r\ny\rz\n"), "x\ny\nz\n");
    assert_decodes(BYTES("\xFF\xFEx\0\r\0\n\0\xE9\0"), "x\n\xC3\xA9");
    assert_decodes(BYTES("\xFE\xFF\xD8\x3D\xDE\0"), "\xF0\x9F\x98\x80");
    assert_decodes(BYTES("x\0y\0"), "xy");
    assert_decodes(BYTES("\0x\0y"), "xy");
    assert_decodes(BYTES("\xFF\xFE\0\0x\0\0\0"), "x");
}

TEST(what_is_not_text_is_refused)
{
    assert_refused(BYTES("\xFF\xFEx"), "middle of a character");
    assert_refused(BYTES("\xFE\xFF\xD8\x3D\0x"), "not UTF-16");
    assert_refused(BYTES("xyz\0"), "NUL");
}

TEST(only_likely_slips_get_a_suggestion)
{
    static const char *const words[] = {"radius", "height", "max_time", "at"};
    assert_string_equal(suggest_among("HIEGHT", words, COUNT_OF(words)), "height");
    assert_string_equal(suggest_among("ta", words, COUNT_OF(words)), "at");
    assert_string_equal(suggest_among("time", words, COUNT_OF(words)), "max_time");
    assert_null(suggest_among("colour", words, COUNT_OF(words)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_plain_utf8),
        cmocka_unit_test(what_is_not_text_is_refused),
        cmocka_unit_test(only_likely_slips_get_a_suggestion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
