/* What an edit of a level has added, removed and replaced. */
#ifndef SIM_AUDIT_CHANGES_H
#define SIM_AUDIT_CHANGES_H

#include "sim/audit/auditor.h"

/* To begin, call changes_between. It borrows both. */
typedef struct {
    const auditor *before, *after;
    LIST(struct changed_shape) shapes;
} level_changes;

level_changes changes_between(const auditor *before, const auditor *after);
void changes_free(level_changes *self);

/* Adds a phrase for each change that meets the box, unless `phrases` has it or has several: "the
 * new crate", "the loss of the ladder at 3,2,4". */
void changes_name(const level_changes *self, nav_box box, string_list *phrases);

#endif
