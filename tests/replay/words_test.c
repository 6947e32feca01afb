#include "replay/base/encoding.h"
#include "replay/base/memory.h"
#include "replay/base/suggest.h"
#include "tests/support/check.h"

#include <stdlib.h>

#define BYTES(literal) literal, sizeof(literal) - 1

static void assert_decodes(const char *bytes, size_t size, const char *expected)
{
    problem why;
    char *decoded = text_decode("a.txt", bytes, size, &why);
    if (!decoded)
        fail_msg("%s", why.text);
    assert_string_equal(decoded, expected);
    free(decoded);
}

static void assert_refused(const char *bytes, size_t size, const char *cause)
{
    problem why;
    assert_null(text_decode("a.txt", bytes, size, &why));
    assert_contains(why.text, cause);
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
    assert_decodes(BYTES("{\0\0\0}\0\0\0"), "{}");
    assert_decodes(BYTES("\0\0\0{\0\0\0}"), "{}");
    assert_decodes(BYTES("#\0 \0\x2D\x4E\x87\x65\n\0"), "# 中文\n");
}

/* Detectors take some of these for Latin-1 or for a Chinese encoding. */
TEST(utf8_is_never_taken_for_another_encoding)
{
    static const char *const texts[] = {
        "1",
        "é",
        "测",
        "😀",
        "0,José,1,2,3\n",
        "# 一个测试\nv 0 0 0\n",
        "-- the agent is going to the café and then to the end of the road\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        for (int indent = 0; indent < 80; indent++) { /* across the end of what ICU is shown */
            char *indented = text_format("%*s%s", indent, "", texts[i]);
            assert_decodes(indented, strlen(indented), indented);
            free(indented);
        }
    }
}

TEST(what_is_not_text_is_refused)
{
    assert_refused(BYTES("\xFF\xFEx"), "middle of a character");
    assert_refused(BYTES("\xFE\xFF\xD8\x3D\0x"), "not UTF-16");
    assert_refused(BYTES("xyz\0"), "NUL");
    assert_refused(BYTES("\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), "NUL");
    assert_refused(BYTES("caf\xE9 noir"), "pipe it through: iconv -f WINDOWS-1252 -t UTF-8");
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
        cmocka_unit_test(utf8_is_never_taken_for_another_encoding),
        cmocka_unit_test(what_is_not_text_is_refused),
        cmocka_unit_test(only_likely_slips_get_a_suggestion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
