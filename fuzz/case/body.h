/* The body that a case stands for. */
#ifndef FUZZ_CASE_BODY_H
#define FUZZ_CASE_BODY_H

#include "fuzz/case/subject.h"

/* What the user has set stays as it is. It is one that the subject's adapters serve. */
scenario_body case_body(const subject *of, const fuzz_case *source);

/* Off blocks: makes some bodies vehicles, unless the user has. */
void case_vary_handling(const subject *of, uint8_t kit, scenario_body *body);

#endif
