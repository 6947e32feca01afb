/* Assertions state what libnav itself guarantees. Bad input from a caller gets an error instead.
 * They are on in the tests and the fuzzer, and off in the library that users link. */
#ifndef NAV_BASE_ASSERT_H
#define NAV_BASE_ASSERT_H

#ifdef NAV_ASSERTIONS
#undef NDEBUG
#include <assert.h>
#define NAV_ASSERT(condition) assert(condition)
#else
/* Compiled, so that it cannot go stale, and never run. */
#define NAV_ASSERT(condition) ((void)(0 && (condition)))
#endif

#endif
