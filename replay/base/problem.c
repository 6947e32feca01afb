#include "replay/base/problem.h"

#include <stdarg.h>
#include <stdio.h>

void problem_set(problem *why, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why->text, sizeof why->text, format, arguments);
    va_end(arguments);
}

void problem_prefix(problem *why, const char *format, ...)
{
    problem cause = *why;
    problem context;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context.text, sizeof context.text, format, arguments);
    va_end(arguments);
    problem_set(why, "%s: %s", context.text, cause.text);
}
