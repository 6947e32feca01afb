/* One run of one scenario as a report tells of it, and the wording that the reports share. */
#ifndef SIM_CLI_REPORT_ENTRY_H
#define SIM_CLI_REPORT_ENTRY_H

#include "sim/suite/baseline.h"

typedef enum {
    GRADE_PASSED,
    GRADE_FAILED,
    GRADE_KNOWN, /* it failed, as its file says that it will */
    GRADE_ERROR,
    GRADE_COUNT
} grade;

/* All of it is borrowed. A string is NULL where there is none. */
typedef struct {
    const char *file, *name, *description;
    uint64_t seed;
    bool shows_seed; /* it is one of a sweep */
    bool has_claims; /* something in it could have failed */
    double seconds;  /* simulated */
    const run_result *result;
    const char *known_failure;
    const baseline_comparison *comparison; /* NULL without a baseline */

    const char *error;       /* why it could not be run */
    const char *explanation; /* of a failure, in a sentence or two */
    const char *replay;      /* where one was kept */
    const char *command;     /* that shows the failure */

    const char *attachment; /* the name, less its extension, of the page's picture and replay */
    const char *account;    /* for the page: the explanation in full */
} report_entry;

grade entry_grade(const report_entry *entry);

/* The texts below are the caller's to free, and are printable. */

/* Its name, and in a sweep its seed. */
text entry_title(const report_entry *entry);

/* "bot arrived, 2.5 s", or "3 arrived, 1 stuck, 9 s". Empty if there is no agent. */
text entry_outcome(const report_entry *entry);

/* Whole lines on what went wrong or is worth knowing. Empty for a plain pass. */
text entry_details(const report_entry *entry, const char *indent);

/* Adds `string` as the text of an XML or HTML element. */
void text_add_markup(text *out, const char *string);

/* Adds a space and name="value". */
void text_add_attribute(text *out, const char *name, const char *value);

#endif
