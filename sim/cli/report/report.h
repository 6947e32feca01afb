/* The forms in which `run` reports. A worker writes its entry in each form that is wanted; the
 * parent gathers them in order, and wraps each kind in its document. */
#ifndef SIM_CLI_REPORT_REPORT_H
#define SIM_CLI_REPORT_REPORT_H

#include "sim/cli/report/forms.h"
#include "sim/suite/suite.h"

/* ---- One run, and the wording that the forms share ---- */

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

/* ---- The whole ---- */

typedef enum {
    FORM_LINES,
    FORM_JSON,
    FORM_JUNIT,
    FORM_ANNOTATIONS,
    FORM_PAGE_CARDS,
    FORM_PAGE_ROWS,
    FORM_COUNT
} report_form;

/* Empty when zeroed. */
typedef struct {
    bool wants[FORM_COUNT];
    const char *page;        /* its folder; or NULL */
    const baseline *earlier; /* borrowed; NULL without one */

    text parts[FORM_COUNT];
    size_t total, counts[GRADE_COUNT];
    size_t compared, changes[CHANGE_KIND_COUNT]; /* runs that the baseline has; their agents */
    size_t with_claims, agents_compared;
    bool *is_matched;      /* for each run of the baseline */
    string_list unmatched; /* a line for each run or agent that only one side has */
    const char *error;     /* borrowed: why the command as a whole proves nothing; or NULL */
} report;

/* Packs a run's entry into bytes that can pass from one process to another. It frees the run. */
void report_pack(const report *all, suite_run ran, text *packed);

/* Returns its error, borrowed from `packed`, or NULL if it was run. */
const char *report_add(report *all, const text *packed);

/* Once all are in: adds the baseline's runs that none was matched with to `unmatched`. */
void report_add_missing(report *all);

/* Adds an entry that stands for the whole command, in the forms that are saved as files. */
void report_add_error(report *all, const char *command, const char *error);

void report_free(report *all);

/* Each form has a file of its own. An `_add` appends one entry, and a `report_as_` gives the
 * whole, for the caller to free. */

void lines_add(const report_entry *entry, text *out);
text report_as_summary(const report *all);

void json_entries_add(const report_entry *entry, text *out);
text report_as_json(const report *all);

void junit_add(const report_entry *entry, text *out);
text report_as_junit(const report *all);

/* Workflow commands for GitHub Actions. */
void annotations_add(const report_entry *entry, text *out);

void page_cards_add(const report_entry *entry, text *out);
void page_rows_add(const report_entry *entry, text *out);
text report_as_page(const report *all);

/* Puts a failure's replay and picture in the page's folder, and adds them to its entry. */
bool page_attach_failure(const char *folder, report_entry *entry, problem *why);

#endif
