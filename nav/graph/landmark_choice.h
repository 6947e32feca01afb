/* Which of many possible parts a bearing should have: those that together give the highest bounds
 * between some sample places. */
#ifndef NAV_GRAPH_LANDMARK_CHOICE_H
#define NAV_GRAPH_LANDMARK_CHOICE_H

#include "nav/graph/landmarks.h"

enum { CANDIDATE_PARTS = 3 * BEARING_PARTS, SAMPLE_LIMIT = 64 };

/* Zero it, and fill in the first two. */
typedef struct {
    uint32_t sample_count;
    int32_t parts[CANDIDATE_PARTS][SAMPLE_LIMIT]; /* what each candidate is at each sample */
    bool taken[CANDIDATE_PARTS];
    int32_t bounds[SAMPLE_LIMIT][SAMPLE_LIMIT]; /* by those taken, from one sample to another */
} landmark_choice;

/* Takes and returns the candidate that raises the bounds most. */
uint32_t landmark_choose(landmark_choice *choice);

#endif
