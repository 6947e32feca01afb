#include "nav/graph/landmark_choice.h"

/* A pair with no route counts for nothing, or it would outweigh all the others. */
static int32_t bound_by(const int32_t *part, uint32_t from, uint32_t to)
{
    int32_t bound = part[to] - part[from];
    return bound < BEARING_FAR / 2 ? bound : 0;
}

static int64_t gain_by(const landmark_choice *choice, const int32_t *part)
{
    int64_t gain = 0;
    for (uint32_t from = 0; from < choice->sample_count; from++) {
        for (uint32_t to = 0; to < choice->sample_count; to++)
            gain += greater_int(bound_by(part, from, to) - choice->bounds[from][to], 0);
    }
    return gain;
}

uint32_t landmark_choose(landmark_choice *choice)
{
    uint32_t best = 0;
    int64_t most = -1;
    for (uint32_t i = 0; i < CANDIDATE_PARTS; i++) {
        int64_t gain = choice->taken[i] ? -1 : gain_by(choice, choice->parts[i]);
        if (gain > most) {
            most = gain;
            best = i;
        }
    }
    choice->taken[best] = true;
    for (uint32_t from = 0; from < choice->sample_count; from++) {
        for (uint32_t to = 0; to < choice->sample_count; to++)
            choice->bounds[from][to] =
                greater_int(choice->bounds[from][to], bound_by(choice->parts[best], from, to));
    }
    return best;
}
