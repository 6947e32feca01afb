/* Drives the real window, on an X server of its own. After each action the screen must come to hold
 * exactly the picture that the same input gives with no window. */
#include "replay/base/file.h"
#include "replay/draw/render_pass.h"
#include "replay/viewer/controls.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/stories.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { WIDTH = 820, HEIGHT = 420, PATIENCE_TRIES = 1500 };

static pid_t server, viewer;
static story shown;
static controls expected;

static void pause_briefly(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
}

/* Frees `words`, which are the test's own and hold nothing to quote but its folders. */
static pid_t start(char *words)
{
    pid_t child = fork();
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", words, (char *)NULL);
        _exit(127);
    }
    free(words);
    return child;
}

static int finish(pid_t child)
{
    int status = -1;
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void xdotool(const char *words)
{
    assert_int_equal(finish(start(text_format("exec timeout 30 xdotool %s >/dev/null", words))), 0);
}

static void await_title(const char *title)
{
    char *words = text_format("search --sync --onlyvisible --name '%s'", title);
    xdotool(words);
    free(words);
}

/* Xvfb keeps its screen in a file: a header, and then rows of little-endian pixels. */
static bool screen_holds(const canvas *image)
{
    text file = {0};
    problem why;
    assert_true(file_read(scratch_path("Xvfb_screen0"), SIZE_MAX, &file, &why));
    const uint8_t *screen = (uint8_t *)file.bytes + file.size - (size_t)4 * WIDTH * HEIGHT;
    bool same = true;
    for (int y = 0; same && y < image->height; y++)
        for (int x = 0; same && x < image->width; x++) {
            const uint8_t *bytes = &screen[(size_t)4 * (size_t)(y * WIDTH + x)];
            same = (color)(bytes[0] | bytes[1] << 8 | bytes[2] << 16) ==
                   image->pixels[y * image->width + x];
        }
    free(file.bytes);
    return same;
}

static void await_screen(const char *after)
{
    canvas image = {0};
    shown.view = expected.view;
    scene_draw_finely(shown.scene, &expected.view, &image);
    int tries = 0;
    for (; tries < PATIENCE_TRIES && !screen_holds(&image); tries++)
        pause_briefly();
    canvas_free(&image);
    if (tries == PATIENCE_TRIES)
        fail_msg("the screen is not as expected after %s", after);
}

static void expect(input event)
{
    expected = controls_apply(expected, shown.scene, event);
}

static void drag(screen_point from, int across, int down, int button)
{
    int x = (int)from.x, y = (int)from.y;
    char *words = text_format("mousemove %d %d mousedown %d mousemove %d %d mouseup %d", x, y,
                              button, x + across, y + down, button);
    xdotool(words);
    free(words);
    expect((input){INPUT_PRESS, .x = x, .y = y, .shifted = button != 1});
    expect((input){INPUT_MOTION, .x = x + across, .y = y + down});
    expect((input){INPUT_RELEASE, .x = x + across, .y = y + down});
}

static void start_server(void)
{
    const char *number = scratch_file("display", "");
    server = start(text_format("exec Xvfb -displayfd 3 -nolisten tcp -noreset -nocursor -dpi 96 "
                               "-screen 0 %dx%dx24 -fbdir '%s' 3>'%s' 2>/dev/null",
                               WIDTH, HEIGHT, scratch_path(""), number));
    for (int tries = 0; tries < PATIENCE_TRIES && !strchr(contents_of(number), '\n'); tries++) {
        if (waitpid(server, NULL, WNOHANG) == server)
            fail_msg("Xvfb did not start; `make deps` installs it");
        pause_briefly();
    }
    assert_contains(contents_of(number), "\n");
    char *display = text_format(":%ld", strtol(contents_of(number), NULL, 10));
    setenv("DISPLAY", display, 1);
    free(display);
}

/* From the GPU and the desktop's buses. SDL never frees what libdbus allocates. */
static void isolate_viewer(void)
{
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("SDL_RENDER_DRIVER", "software", 1);
    setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", 1);
    char *leaks = text_format("suppressions=%s", scratch_file("leaks", "leak:libdbus\n"));
    setenv("LSAN_OPTIONS", leaks, 1);
    free(leaks);
}

static void start_viewer(const char *name)
{
    start_server();
    isolate_viewer();
    const char *build = getenv("WAYPROOF_BUILD");
    viewer = start(text_format("exec '%s/wayproof' view '%s' --size %dx%d", build ? build : "build",
                               scratch_path(name), WIDTH, HEIGHT));
}

static void open_window(const char *name, const char *position)
{
    shown = story_open(STUCK_IN_A_TUNNEL, (view_request){.width = WIDTH, .height = HEIGHT});
    expected = (controls){.view = shown.view};
    expected.view.interactive = true;
    expected.view.position = position;
    start_viewer(name);
    await_title("tunnel . tick [0-9]+ of [0-9]+ . paused . bot$");
    xdotool("search --name tunnel windowfocus --sync mousemove 300 200");
    await_screen("opening");
}

static void use_the_keys(void)
{
    xdotool("key Home shift+Right Right Right Left");
    await_title("tick 21 of");
    xdotool("key Up Up Up space");
    char *ended = text_format("tick %u of .* paused", shown.recording->last_tick);
    await_title(ended);
    free(ended);
    xdotool("key p 1 t question");
    const int keys[] = {KEY_UP, KEY_UP, KEY_UP, KEY_END, 'p', '1', 't', '?'};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        expect((input){INPUT_KEY, .key = keys[i]});
    await_screen("keys");
    xdotool("key Escape t");
    expect((input){INPUT_KEY, .key = KEY_ESCAPE});
    expect((input){INPUT_KEY, .key = 't'});
    shown.view = expected.view;
}

static void use_the_mouse(void)
{
    drag(story_pixel(&shown, (nav_vec3){12.5, 2, 1.5}), 0, 0, 1);
    await_title("cell 12,1,1$");
    drag(story_pixel(&shown, (nav_vec3){15.5, 2, 1.5}), 0, 0, 1);
    await_title("other$");
    render_pass pass;
    pass_begin(&pass, shown.scene, &expected.view);
    drag(screen_overlay(pass.panels.timeline.x + 5, HEIGHT - 20), 150, 0, 1);
    drag(screen_overlay(300, 200), 40, 30, 1);
    drag(screen_overlay(300, 200), -50, 10, 3);
    xdotool("click 4");
    expect((input){INPUT_WHEEL, .amount = 1});
    await_screen("scrub, orbit, pan and zoom");
}

static void quit(void)
{
    xdotool("key q");
    assert_int_equal(finish(viewer), 0);
    viewer = 0;
    story_close(&shown);
}

TEST(the_window_obeys_keys_and_mouse)
{
    open_window("story.replay", NULL);
    use_the_keys();
    use_the_mouse();

    xdotool("search --name tunnel windowsize 600 400");
    expected.view.width = 600;
    expected.view.height = 400;
    await_screen("resizing");

    quit();
}

TEST(the_window_goes_from_spot_to_spot)
{
    const char *other = story_record("{'name': 'yard', 'world': {'rows': ['..']}}");
    assert_int_equal(rename(other, scratch_path("yard.replay")), 0);
    scratch_file("spots.txt", "1 snag: story.replay\n2 trap: yard.replay\n3 cut: gone.replay\n");
    open_window("", "Spot 1 of 3, snag");
    xdotool("key bracketright");
    await_title("^Spot 2 of 3, trap . yard");
    xdotool("key bracketleft");
    await_screen("going there and back");
    xdotool("key bracketleft");
    await_title("^Spot 2 of 3, trap .skipped 1 that would not open. . yard");
    quit();
}

static int stop_processes(void **unused)
{
    (void)unused;
    const pid_t started[] = {viewer, server};
    for (size_t i = 0; i < COUNT_OF(started); i++)
        if (started[i] > 0 && waitpid(started[i], NULL, WNOHANG) == 0 &&
            kill(started[i], SIGTERM) == 0)
            finish(started[i]);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_window_obeys_keys_and_mouse, stop_processes),
        cmocka_unit_test_teardown(the_window_goes_from_spot_to_spot, stop_processes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
