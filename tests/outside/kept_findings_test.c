/* The findings that are kept beside the bots' adapters are worlds that the game would keep. */
#include "sim/findings/shrink/shrink.h"
#include "tests/support/check.h"

#include <glob.h>

TEST(the_game_would_keep_each_world)
{
    glob_t found;
    assert_int_equal(glob("fuzz/adapters/*/findings/*.json", 0, NULL, &found), 0);
    size_t on_blocks = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        scenario source;
        problem why;
        assert_true(scenario_read(found.gl_pathv[i], &source, &why));
        if (source.world.kind == NAV_WORLD_BLOCKS && !scenario_survives(&source, &why))
            fail_msg("%s: %s", found.gl_pathv[i], why.text);
        on_blocks += source.world.kind == NAV_WORLD_BLOCKS;
        scenario_free(&source);
    }
    globfree(&found);
    assert_true(on_blocks > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_game_would_keep_each_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
