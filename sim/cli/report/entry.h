/* One run of one scenario as a report tells of it, and the wording that the reports share. */
#ifndef SIM_CLI_REPORT_ENTRY_H
#define SIM_CLI_REPORT_ENTRY_H

#include "sim/suite/suite.h"

typedef enum {
    GRADE_PASSED,
    GRADE_FAILED,
    GRADE_KNOWN, /* it failed, as its file says that it will */
    GRADE_ERROR,
    GRADE_COUNT
} grade;

/* It borrows the run and owns the rest. Its texts are printable. */
typedef struct {
    const suite_run *run;
    const char *name;
    grade grade;
    text title;       /* its name, and in a sweep its seed */
    text outcome;     /* "bot arrived, 2.5 s" or "3 arrived, 1 stuck, 9 s"; empty with no agent */
    text details;     /* lines on what went wrong or is worth knowing; empty for a plain pass */
    char *attachment; /* the name, less its extension, of the page's picture and replay; or NULL */
    text account;     /* for the page: the explanation in full */
} report_entry;

/* Fills in all from `name` to `details`. */
void entry_describe(report_entry *entry);
void entry_free(report_entry *entry);

/* Adds `string` as the text of an XML or HTML element. */
void text_add_markup(text *out, const char *string);

/* Adds a space and name="value". */
void text_add_attribute(text *out, const char *name, const char *value);

#endif
