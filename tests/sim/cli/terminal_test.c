#include "sim/cli/terminal.h"
#include "tests/support/check.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* What comes out at `reader` when both streams go to `writer`. It closes them both. */
static const char *shown_through(int reader, int writer)
{
    fflush(NULL);
    int out = dup(STDOUT_FILENO), err = dup(STDERR_FILENO);
    dup2(writer, STDOUT_FILENO);
    dup2(writer, STDERR_FILENO);
    text line = {0};
    text_add_coloured(&line, COLOUR_RED, "FAIL");
    progress_show(1, 2, 1);
    fprintf(stderr, "%s$", line.bytes);
    free(line.bytes);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);

    static char shown[256];
    size_t size = 0;
    while (size + 1 < sizeof shown && read(reader, &shown[size], 1) == 1 && shown[size] != '$')
        size++;
    shown[size] = '\0';
    close(out), close(err), close(reader), close(writer);
    return shown;
}

static const char *shown_on_terminal(const char *kind, const char *no_colour)
{
    setenv("TERM", kind, 1);
    setenv("NO_COLOR", no_colour, 1);
    int screen = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(screen >= 0 && grantpt(screen) == 0 && unlockpt(screen) == 0);
    int terminal = open(ptsname(screen), O_WRONLY | O_NOCTTY);
    assert_true(terminal >= 0);
    return shown_through(screen, terminal);
}

TEST(colour_and_progress_are_for_terminals_that_want_them)
{
    assert_contains(shown_on_terminal("xterm", ""), "1 of 2, 1 failed\033[K\033[31mFAIL\033[0m");
    assert_contains(shown_on_terminal("xterm", "1"), "1 of 2, 1 failed\033[KFAIL");
    assert_string_equal(shown_on_terminal("dumb", ""), "FAIL");

    int ends[2];
    setenv("TERM", "xterm", 1);
    assert_int_equal(pipe(ends), 0);
    assert_string_equal(shown_through(ends[0], ends[1]), "FAIL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colour_and_progress_are_for_terminals_that_want_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
