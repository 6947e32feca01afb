#include "sim/workers/pool.h"
#include "tests/support/check.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { KILLED_TASK = 3, BIG_TASK = 5, BIG_SIZE = 1 << 20, TASK_COUNT = 5000 };

static void square(void *user, size_t task, text *result)
{
    (void)user;
    if (task == KILLED_TASK)
        raise(SIGKILL);
    text_printf(result, "%*zu", task == BIG_TASK ? BIG_SIZE : 0, task * task);
}

static void check_square(void *user, size_t task, const text *result, const char *crash)
{
    size_t *merged = user;
    assert_int_equal(task, (*merged)++);
    assert_int_equal(crash != NULL, task == KILLED_TASK);
    if (crash)
        assert_contains(crash, "crashed");
    else
        assert_int_equal(strtoull(text_string(result), NULL, 10), task * task);
}

TEST(results_come_in_order_and_a_crash_costs_one_task)
{
    for (uint64_t jobs = 1; jobs <= 3; jobs += 2) {
        size_t merged = 0;
        problem why;
        assert_true(
            workers_run(&(batch){TASK_COUNT, jobs, &merged, square, check_square, 0}, &why));
        assert_int_equal(merged, TASK_COUNT);
    }
}

/* No signal that can be blocked would end it. */
static void hang_first(void *user, size_t task, text *result)
{
    (void)user;
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    if (task == 0)
        pause();
    text_add(result, "done");
}

static void check_hang(void *user, size_t task, const text *result, const char *crash)
{
    size_t *merged = user;
    assert_int_equal(task, (*merged)++);
    assert_contains(crash ? crash : text_string(result), task == 0 ? "--timeout" : "done");
}

TEST(a_hang_costs_one_task)
{
    size_t merged = 0;
    problem why;
    assert_true(workers_run(&(batch){3, 1, &merged, hang_first, check_hang, 1}, &why));
    assert_int_equal(merged, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_come_in_order_and_a_crash_costs_one_task),
        cmocka_unit_test(a_hang_costs_one_task),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
