#include "sim/oracle/reference.h"

#include "replay/base/vector.h"
#include "sim/oracle/heap.h"

#include <math.h>
#include <stdlib.h>

enum { BUCKET_COUNT = 4093 };

typedef struct {
    const trial *trial;
    reference_measure measure;
    reference_table *table;
    rank_heap heap;

    /* Chains of the entries whose places hash alike. A link is an index plus 1. */
    uint32_t newest[BUCKET_COUNT];
} exploration;

static uint32_t *chain_of(exploration *self, nav_stance stance)
{
    nav_vec3 at = stance.position;
    return &self->newest[(uint64_t)llround(at.x * 74 + at.y * 1202 + at.z * 19946) % BUCKET_COUNT];
}

static bool is_no_worse(const reference_entry *a, const reference_entry *b)
{
    return same_stance(a->stance, b->stance) && a->least <= b->least &&
           a->used.damage <= b->used.damage && a->used.breath <= b->used.breath;
}

static bool is_needless(exploration *self, const reference_entry *offered)
{
    for (uint32_t link = *chain_of(self, offered->stance); link;
         link = self->table->items[link - 1].older)
        if (is_no_worse(&self->table->items[link - 1], offered))
            return true;
    return false;
}

/* It takes the place of an entry that it beats, if there is one. */
static void offer(exploration *self, reference_entry offered)
{
    if (is_needless(self, &offered))
        return;
    uint32_t *chain = chain_of(self, offered.stance), link = *chain;
    while (link && !is_no_worse(&offered, &self->table->items[link - 1]))
        link = self->table->items[link - 1].older;
    offered.older = link ? self->table->items[link - 1].older : *chain;
    if (link) {
        self->table->items[link - 1] = offered;
    } else {
        *LIST_ADD(self->table) = offered;
        link = *chain = (uint32_t)self->table->count;
    }
    heap_push(&self->heap, (heap_entry){(double)offered.least, link - 1});
}

nav_vitals reference_suffer(nav_vitals used, nav_strain strain, double wet_ticks, int32_t limit)
{
    used.damage += strain.damage;
    for (int tick = 0; tick < wet_ticks; tick++) {
        if (++used.breath > limit) {
            used.breath -= 20;
            used.damage += 2;
        }
    }
    used.breath =
        strain.ends_in_air ? 0 : (int32_t)fmax(0, used.breath - 4 * floor(strain.dry_ticks));
    return used;
}

nav_cost reference_toll(reference_caution wary, nav_vec3 from, nav_vec3 to)
{
    if (!wary.trial)
        return 0;
    const nav_body_def *body = &wary.trial->body;
    if (nav_body_sweep(wary.trial->world, body, NAV_POSE_STANDING, from, vec3_subtract(to, from))
            .kind == NAV_HIT_OBSTACLE)
        return -1;
    nav_exposure met = nav_world_exposure(wary.trial->world, body, from, to);
    double active = wary.caution.active != NAV_THREATS_IGNORED && met.threat.kind;
    double remembered = wary.caution.remembered != NAV_THREATS_IGNORED ? met.memory : 0;
    if ((active > 0 && wary.caution.active == NAV_THREATS_FORBIDDEN) ||
        (remembered > 0 && wary.caution.remembered == NAV_THREATS_FORBIDDEN))
        return -1;
    double ticks = nav_distance(from, to) / body->speed * body->tick_rate;
    return (nav_cost)(fmax(active, remembered) * wary.caution.cost * ticks * NAV_COST_PER_TICK);
}

static void try_move(exploration *self, reference_entry from, nav_move move, nav_cost toll)
{
    bool counts_cost = self->measure == MEASURE_COST;
    reference_entry to = {move.to,
                          {.damage = from.used.damage},
                          .least = from.least + (counts_cost ? move.cost + toll : 1)};
    if (is_needless(self, &to))
        return;
    nav_strain strain;
    nav_graph_strain(self->trial->model.graph, from.stance, move, &strain);
    to.used = reference_suffer(from.used, strain, strain.breath, NAV_BREATH_TICKS);
    double taken = to.used.damage - from.used.damage;
    to.least += counts_cost
                    ? (nav_cost)(taken - strain.damage) * NAV_DAMAGE_TICKS * NAV_COST_PER_TICK
                    : (nav_cost)taken * NAV_DAMAGE_TICKS;
    if (to.used.damage < self->trial->body.health)
        offer(self, to);
}

bool reference_explore(const trial *in, nav_stance start, nav_vitals used,
                       reference_measure measure, reference_caution wary, reference_table *table)
{
    exploration work = {in, measure, .table = table};
    table->count = 0;
    if (reference_toll(wary, start.position, start.position) >= 0)
        offer(&work, (reference_entry){start, .used = used});
    move_list moves = {0};
    uint64_t limit = in->work_limit;
    while (work.heap.count > 0 && table->count <= limit) {
        reference_entry *next = &table->items[heap_pop(&work.heap)];
        if (next->settled)
            continue;
        next->settled = true;
        reference_entry here = *next;
        list_moves(in->model.graph, here.stance, &moves);
        for (size_t i = 0; i < moves.count; i++) {
            nav_cost toll = reference_toll(wary, here.stance.position, moves.items[i].to.position);
            if (toll >= 0)
                try_move(&work, here, moves.items[i], toll);
        }
    }
    free(moves.items);
    free(work.heap.items);
    return table->count <= limit;
}

const reference_entry *reference_best(const reference_table *table, nav_vec3 target,
                                      double distance)
{
    const reference_entry *best = NULL;
    for (size_t i = 0; i < table->count; i++) {
        const reference_entry *entry = &table->items[i];
        if (reference_is_within(entry->stance.position, target, distance) &&
            (!best || entry->least < best->least))
            best = entry;
    }
    return best;
}
