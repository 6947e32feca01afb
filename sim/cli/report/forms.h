/* What the reports of every command are made of: markup, JUnit, annotations and a page. */
#ifndef SIM_CLI_REPORT_FORMS_H
#define SIM_CLI_REPORT_FORMS_H

#include "replay/base/output.h"

typedef enum {
    GRADE_PASSED,
    GRADE_FAILED,
    GRADE_KNOWN, /* it failed, as its file says that it will */
    GRADE_ERROR,
    GRADE_COUNT
} grade;

/* ---- Markup ---- */

/* Adds `string` as the text of an XML or HTML element. */
void text_add_markup(text *out, const char *string);

/* Adds a space and name="value". */
void text_add_attribute(text *out, const char *name, const char *value);

/* Adds `content` as text between two pieces of markup; or nothing, if it is NULL. */
void text_add_element(text *out, const char *opening, const char *content, const char *closing);

/* ---- JUnit ---- */

/* It borrows its strings. One with no `details` is a plain pass. */
typedef struct {
    const char *name, *file;
    grade grade;
    const char *type, *message, *details; /* each may be NULL */
} junit_case;

void junit_add_case(const junit_case *added, text *out);

/* The whole file, for the caller to free. */
text junit_document(const text *cases, const size_t counts[GRADE_COUNT]);

/* ---- Workflow commands for GitHub Actions ---- */

/* The title and the lines of the message must be printable. `file` may be NULL. */
void annotation_add(const char *file, long line, const char *title, const char *message, text *out);

/* Empties `waiting`. */
void annotations_print(text *waiting, bool beside_json);

/* ---- The page ---- */

/* All that comes before its own content. `summary` is whole lines. */
void page_begin(const char *summary, text *out);

/* Also the class that gives a card or a row its colour. */
const char *grade_name(grade shown);

/* The link to NAME.replay, and the command that plays it. */
void page_add_replay(const char *name, text *out);

typedef struct {
    const char *extension;
    output_kind kind;
} page_file;

/* Lengthens `name` until the guard would let each of these files have it in the folder. */
void page_find_free_name(const char *folder, const page_file *files, size_t count, text *name);

/* ---- The files. `junit` is a file and `page` a folder, and either may be NULL. ---- */

/* Makes their folders and asks the guard, before any time is spent. */
bool reports_prepare(const char *junit, const char *page, problem *why);

/* Each frees its document, and writes nothing if it has nowhere to. */
bool reports_save_junit(const char *junit, text document, problem *why);
bool reports_save_page(const char *page, text document, problem *why);

/* Makes those of an earlier run say `error`, so that they cannot pass for this one's. `by` is the
 * command. */
void reports_withdraw(const char *junit, const char *page, const char *by, const char *error);

#endif
