/* cmocka with the headers that it needs first, and the comparisons of doubles that it lacks. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **unused __attribute__((unused)))

/* Fails on NaN too. */
#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        if (!(fabs((actual) - (expected)) <= (tolerance)))                                         \
            fail_msg("%s is %.17g, not %.17g", #actual, (double)(actual), (double)(expected));     \
    } while (0)

#define assert_contains(string, part)                                                              \
    do {                                                                                           \
        if (!strstr(string, part))                                                                 \
            fail_msg("\"%s\" is not in \"%s\"", part, string);                                     \
    } while (0)

#endif
