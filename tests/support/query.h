/* Values out of a JSON document, by a path such as "scenarios.0.name". The test fails if the text
 * is not exactly one document, or the value is missing or of another type. */
#ifndef TESTS_SUPPORT_QUERY_H
#define TESTS_SUPPORT_QUERY_H

#include <stdbool.h>

double number_at(const char *json, const char *path);
bool bool_at(const char *json, const char *path);
int count_at(const char *json, const char *path);

/* It lives until the test program ends. */
const char *string_at(const char *json, const char *path);

#endif
