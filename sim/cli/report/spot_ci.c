/* Spots as JUnit cases, and as annotations. */
#include "sim/cli/report/spot_parts.h"

#include <stdlib.h>

enum { ANNOTATION_LIMIT = 10 }; /* GitHub shows no more errors from one step */

/* The title has no number, so that a spot keeps it from one run to the next. */
typedef struct {
    text title, details;
} account;

static account account_of(const spot_report *found, size_t index)
{
    const spot *told = &found->spots.items[index];
    account made = {0};
    spot_add_title(found, told, &made.title);
    text_printf(&made.details, "spot %zu", index + 1);
    spot_add_measures(found, told, ": ", &made.details);
    text_add(&made.details, "\n");
    spot_add_details(told, "", &made.details);
    made.details.bytes[--made.details.size] = '\0'; /* its last line break */
    return made;
}

static void account_free(account *made)
{
    free(made->title.bytes);
    free(made->details.bytes);
}

text spots_as_junit(const spot_report *found)
{
    const char *file = found->file ? found->file : "wayproof";
    char *name = text_format("wayproof %s", found->command);
    junit_case whole = {name,
                        file,
                        found->error ? GRADE_ERROR : GRADE_PASSED,
                        found->error ? "input" : NULL,
                        found->error,
                        found->summary};
    size_t counts[GRADE_COUNT] = {0};
    text cases = {0};
    junit_add_case(&whole, &cases);
    counts[whole.grade]++;
    for (size_t i = 0; i < found->spots.count; i++) {
        const spot *told = &found->spots.items[i];
        account said = account_of(found, i);
        junit_add_case(&(junit_case){said.title.bytes, file, spot_grade(told),
                                     told->standing ? NULL : told->kind, told->explanation,
                                     said.details.bytes},
                       &cases);
        counts[spot_grade(told)]++;
        account_free(&said);
    }
    text document = junit_document(&cases, counts);
    free(cases.bytes);
    free(name);
    return document;
}

static void annotate_whole(const spot_report *found, const char *message, text *out)
{
    char *title = text_format("wayproof %s", found->command);
    text printable = {0};
    text_add_printable(&printable, message);
    annotation_add(found->file, 1, title, text_string(&printable), out);
    free(printable.bytes);
    free(title);
}

text spots_as_annotations(const spot_report *found)
{
    text out = {0};
    if (found->error)
        annotate_whole(found, found->error, &out);
    size_t room = ANNOTATION_LIMIT - (found->error != NULL), left = 0;
    for (size_t i = 0; i < found->spots.count; i++)
        left += !found->spots.items[i].standing;

    /* If they do not all fit, the last line is kept for saying so. */
    for (size_t i = 0; left > 0 && (room > 1 || left == 1); i++) {
        if (found->spots.items[i].standing)
            continue;
        account said = account_of(found, i);
        annotation_add(found->file, 1, said.title.bytes, said.details.bytes, &out);
        account_free(&said);
        room--;
        left--;
    }
    if (left > 0) {
        char *more = text_format("and %zu more spots, which the log lists", left);
        annotate_whole(found, more, &out);
        free(more);
    }
    return out;
}
