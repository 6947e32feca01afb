#include "sim/workers/process.h"
#include "tests/support/check.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static void reply_and_die(void *user)
{
    worker_send("last", 4);
    raise(*(int *)user);
}

TEST(a_worker_that_dies_has_its_message_and_its_signal_told)
{
    text reply = {0};
    process_end end = process_run_worker(reply_and_die, &(int){SIGKILL}, &reply);
    assert_string_equal(text_string(&reply), "last");
    assert_int_equal(end.signal, SIGKILL);
    assert_false(end.hung || end.was_killed);
    free(reply.bytes);
}

static void spin(void *user)
{
    worker_limit_time(1);
    for (volatile unsigned *turns = user;;)
        ++*turns;
}

TEST(a_worker_that_uses_up_its_time_has_hung)
{
    assert_true(process_run_worker(spin, &(unsigned){0}, NULL).hung);
}

static void sleep_for_ever(void *user)
{
    (void)user;
    for (;;)
        pause();
}

static void start_children_and_sleep(void *user)
{
    problem why;
    if (process_start_command("trap '' TERM HUP; sleep 600 & sleep 600", &why) &&
        process_start_worker(sleep_for_ever, NULL, &why))
        worker_send("", 0);
    sleep_for_ever(user);
}

/* They all inherit one end of a pipe, so the other end hangs up when the last of them is gone. */
TEST(no_child_outlives_a_parent_that_is_killed)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    problem why;
    process *parent = process_start_worker(start_children_and_sleep, NULL, &why);
    assert_non_null(parent);
    close(ends[1]);
    text message = {0};
    while (!process_take_message(parent, &message))
        assert_true(process_poll(&parent, 1, 30000));

    struct pollfd hangup = {ends[0], POLLIN, 0};
    assert_int_equal(poll(&hangup, 1, 0), 0);
    assert_true(process_stop(parent, 0).was_killed);
    assert_int_equal(poll(&hangup, 1, 30000), 1);
    close(ends[0]);
    free(message.bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_worker_that_dies_has_its_message_and_its_signal_told),
        cmocka_unit_test(a_worker_that_uses_up_its_time_has_hung),
        cmocka_unit_test(no_child_outlives_a_parent_that_is_killed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
