#include "replay/format/playlist.h"
#include "tests/support/check.h"
#include "tests/support/program.h"

static problem why;

static playlist read_back(const char *folder)
{
    playlist list = {0};
    bool is_listed = false;
    assert_true(playlist_read(scratch_path(folder), &list, &is_listed, &why));
    assert_true(is_listed);
    return list;
}

TEST(what_is_written_is_read_back)
{
    playlist list = {0};
    playlist_add(&list, 1, "never gives up", "elsewhere/a: 100%s.replay");
    playlist_add(&list, 4, "trap", "b.replay");
    assert_true(playlist_write(&list, scratch_path("new/out"), &why));
    playlist_free(&list);
    list = read_back("new/out");
    assert_int_equal(list.count, 2);
    assert_string_equal(list.items[0].kind, "never gives up");
    assert_string_equal(list.items[0].path, scratch_path("new/out/a: 100%s.replay"));
    assert_int_equal(list.items[1].number, 4);
    playlist_free(&list);
}

TEST(a_clean_run_empties_the_list_but_makes_none)
{
    playlist list = {0}, none = {0};
    assert_true(playlist_write(&none, scratch_path("clean"), &why));
    assert_false(file_exists(scratch_path("clean")));
    playlist_add(&list, 1, "trap", "a.replay");
    assert_true(playlist_write(&list, scratch_path("clean"), &why));
    assert_true(playlist_write(&none, scratch_path("clean"), &why));
    playlist_free(&list);
    assert_int_equal(read_back("clean").count, 0);
}

TEST(the_users_own_file_is_kept)
{
    const char *notes = scratch_file("own/" PLAYLIST_FILE, "good spots for a picnic\n");
    playlist list = {0};
    playlist_add(&list, 1, "trap", "a.replay");
    assert_false(playlist_may_write(scratch_path("own"), &why));
    assert_false(playlist_write(&list, scratch_path("own"), &why));
    assert_string_equal(contents_of(notes), "good spots for a picnic\n");
    playlist_free(&list);
}

TEST(it_is_read_as_editors_save_it)
{
    scratch_file("edited/" PLAYLIST_FILE, "\xef\xbb\xbf# mine\r\n\r\n  7\ttrap :  a b.replay \r\n");
    playlist list = read_back("edited/");
    assert_int_equal(list.count, 1);
    assert_string_equal(list.items[0].kind, "trap");
    assert_string_equal(list.items[0].path, scratch_path("edited/a b.replay"));
    playlist_free(&list);
}

TEST(a_bad_line_is_named)
{
    const char *const lists[] = {"\ntrap: a", "\n0 trap: a", "\n1 trap a",
                                 "\n1 trap:", "\n-1 x: a"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        scratch_file("bad/" PLAYLIST_FILE, lists[i]);
        playlist list = {0};
        bool is_listed;
        assert_false(playlist_read(scratch_path("bad"), &list, &is_listed, &why));
        assert_contains(why.text, PLAYLIST_FILE ":2: expected");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_written_is_read_back),
        cmocka_unit_test(a_clean_run_empties_the_list_but_makes_none),
        cmocka_unit_test(the_users_own_file_is_kept),
        cmocka_unit_test(it_is_read_as_editors_save_it),
        cmocka_unit_test(a_bad_line_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
