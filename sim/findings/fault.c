#include "sim/findings/fault.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SET_TEXT(array, string) snprintf(array, sizeof(array), "%s", string)

enum { NAME_LIMIT = 90 };

static const char *const kind_names[NEED_KIND_COUNT] = {
    "model", "block", "setting", "part", "place", "size", "direction", "edit", "history"};

static bool same(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

static bool is_of_body(finding_kind kind)
{
    return kind >= FINDING_UNWALKABLE && kind <= FINDING_UNFOLLOWED;
}

const char *failure_name(const verdict *found)
{
    if (!is_of_body(found->kind))
        return finding_name(found->kind);
    return found->blame == BLAME_HARM || found->kind == FINDING_HARMFUL ? "harm" : "move";
}

need *fault_add(fault *self, need_kind kind, const char *name, const char *words)
{
    static need overflow;
    need *added = self->count < NEED_LIMIT ? &self->needs[self->count++] : &overflow;
    *added = (need){.kind = kind, .sort = SORT_COUNT};
    SET_TEXT(added->name, name);
    SET_TEXT(added->words, words);
    return added;
}

bool fault_has(const fault *self, need_kind kind)
{
    for (size_t i = 0; i < self->count; i++)
        if (self->needs[i].kind == kind)
            return true;
    return false;
}

bool fault_rests_on(const fault *self, need_kind kind)
{
    for (size_t i = 0; i < self->count; i++)
        if (self->needs[i].kind == kind && !self->needs[i].is_incidental)
            return true;
    return false;
}

/* ---- Telling faults apart -------------------------------------------------------------------- */

static bool has_own_ground(const fault *self)
{
    for (size_t i = 0; i < self->count; i++) {
        const need *each = &self->needs[i];
        if (!each->is_incidental && each->kind != NEED_SETTING && each->kind != NEED_PART &&
            each->kind != NEED_DIRECTION)
            return true;
    }
    return false;
}

/* A search or a crowd goes wrong on some tie or timing, which any block or body may bring about. */
static bool comes_by_chance(finding_kind kind)
{
    return kind == FINDING_COST || kind == FINDING_INVARIANT || kind == FINDING_NONDETERMINISTIC ||
           kind == FINDING_FALSE_ARRIVAL;
}

/* A small engine has deadlocks of its own. */
static bool is_of_engine(const need *self)
{
    return self->kind == NEED_SETTING &&
           (same(self->name, "traffic") || same(self->name, "max_requests"));
}

/* Where the fault lies in one thing, the rest is only how it came to show. */
static bool is_incidental(const fault *self, const need *each, const verdict *found)
{
    need_kind kind = each->kind;
    if (found->kind == FINDING_DEADLOCK)
        return kind != NEED_PART && kind != NEED_HISTORY && !is_of_engine(each);
    static const need_kind overriding[] = {NEED_MODEL, NEED_HISTORY, NEED_EDIT, NEED_SIZE,
                                           NEED_PLACE};
    for (size_t i = 0; i < COUNT_OF(overriding); i++)
        if (fault_rests_on(self, overriding[i]) &&
            (overriding[i] != NEED_PLACE || !comes_by_chance(found->kind)))
            return kind != overriding[i];
    if (found->blame == BLAME_ACTION)
        return kind != NEED_PART;
    if (kind == NEED_DIRECTION && self->count > 1)
        return true;
    return comes_by_chance(found->kind) && kind != NEED_PART;
}

static bool is_of_hands(const need *self)
{
    return self->kind == NEED_SETTING &&
           (same(self->name, "can_dig") || same(self->name, "inventory"));
}

/* Then it is what was dug or built on the way that matters, and not the move that came last. */
static bool needs_hands(const fault *self)
{
    for (size_t i = 0; i < self->count; i++)
        if (is_of_hands(&self->needs[i]))
            return true;
    return false;
}

static bool is_of_a_move(const fault *self)
{
    return same(self->failure, "move") || same(self->failure, "harm") ||
           same(self->failure, finding_name(FINDING_PHANTOM)) ||
           same(self->failure, finding_name(FINDING_MISSED));
}

void fault_complete(fault *self, const verdict *found)
{
    bool is_of_harm = found->blame == BLAME_HARM;
    SET_TEXT(self->failure, failure_name(found));
    snprintf(self->cause, sizeof self->cause, "%s%s",
             found->kind == FINDING_UNFOLLOWED && !is_of_harm ? "unfollowed " : "", found->cause);
    SET_TEXT(self->steering, found->steering);
    self->move = found->move;
    for (size_t i = 0; i < self->count; i++)
        self->needs[i].is_incidental |= is_incidental(self, &self->needs[i], found);

    bool is_plain = !has_own_ground(self);
    self->needs_cause = is_plain || !(is_of_a_move(self) || fault_has(self, NEED_MODEL));
    self->needs_label = is_plain && found->blame != BLAME_ACTION && !needs_hands(self);
    self->needs_move =
        self->needs_label && found->move.name[0] && found->blame != BLAME_SHAPE && !is_of_harm;
}

/* A block may harm by one fault and bar the way by another. No other ground tells them apart. */
static bool fails_alike(const fault *held, const fault *seen)
{
    return same(held->failure, seen->failure) || fault_has(held, NEED_MODEL) ||
           (is_of_a_move(held) && is_of_a_move(seen) && !held->needs_cause &&
            !fault_rests_on(held, NEED_BLOCK));
}

/* Blocks that harm are often avoided by name, so it tells much that fire will not do for lava. */
static bool is_same_block(const need *held, const need *seen)
{
    if (held->sort == SORT_COUNT || seen->sort == SORT_COUNT)
        return held->sort == seen->sort && same(held->name, seen->name);
    sort_set plainest =
        held->like & 1U << SORT_FLAME ? 1U << SORT_FLAME : held->like & 1U << SORT_LAVA;
    bool is_example = seen->like >> seen->sort & 1;
    if (!sort_harms(held->sort))
        return held->sort == seen->sort || held->covers >> seen->sort & 1;
    return (held->covers >> seen->sort & 1 || (held->sort == seen->sort && !is_example)) &&
           (seen->like & plainest) == plainest;
}

static bool is_same_need(const need *held, const need *seen)
{
    if (is_of_hands(held))
        return is_of_hands(seen); /* either changes the world under its route */
    return held->kind == seen->kind &&
           (held->kind == NEED_BLOCK ? is_same_block(held, seen) : same(held->name, seen->name));
}

static bool has_needs_of(const fault *held, const fault *seen)
{
    bool is_matched[NEED_LIMIT] = {0};
    for (size_t i = 0; i < held->count; i++) {
        bool is_there = held->needs[i].is_incidental;
        for (size_t j = 0; j < seen->count; j++)
            if (is_same_need(&held->needs[i], &seen->needs[j]))
                is_there = is_matched[j] = true;
        if (!is_there)
            return false;
    }
    for (size_t j = 0; j < seen->count && same(seen->failure, finding_name(FINDING_DEADLOCK)); j++)
        if (!is_matched[j] && is_of_engine(&seen->needs[j]))
            return false;
    /* A fault that needs nothing must not stand for every other with its symptom. */
    bool takes_more = false;
    for (size_t i = 0; i < held->count; i++)
        takes_more |= !held->needs[i].is_incidental && held->needs[i].kind != NEED_DIRECTION;
    for (size_t j = 0; j < seen->count && !takes_more; j++)
        if (!is_matched[j] && !seen->needs[j].is_incidental &&
            seen->needs[j].kind != NEED_DIRECTION)
            return false;
    return true;
}

/* Keys that go wrong on the plainest move that calls for them will go wrong anywhere. */
static bool is_same_steering(const fault *held, const fault *seen)
{
    const char *cause = strchr(held->cause, ' '); /* after "unfollowed" */
    const char *plainest = same(seen->steering, "never-jumped") ? "jump" : "walk";
    return held->count == 0 && held->needs_move && same(held->move.name, plainest) && cause &&
           same(cause + 1, seen->steering);
}

bool fault_explains(const fault *held, const fault *seen)
{
    if (is_same_steering(held, seen))
        return true;
    bool is_same_move = same(held->move.name, seen->move.name);
    /* What fails even on a plain walk owes nothing to the move. */
    bool is_any_move = !is_same_move && held->needs_move && same(held->move.name, "walk");
    return fails_alike(held, seen) && (!held->needs_cause || same(held->cause, seen->cause)) &&
           (!held->needs_move || is_same_move || is_any_move) &&
           (!held->needs_label || is_any_move || same(held->move.label, seen->move.label)) &&
           has_needs_of(held, seen);
}

/* ---- In words -------------------------------------------------------------------------------- */

static void add_to_name(text *name, const char *word)
{
    char *safe = copy_text(word);
    for (char *each = safe; *each; each++)
        if (!isalnum((unsigned char)*each) && *each != '_' && *each != '-')
            *each = *each == ' ' ? '-' : '_';
    if (!strstr(text_string(name), safe) && name->size + strlen(safe) < NAME_LIMIT)
        text_printf(name, "-%s", safe);
    free(safe);
}

void fault_name(const fault *self, const verdict *found, text *out)
{
    text_add(out, found->cause);
    if (self->needs_move)
        add_to_name(out, self->move.name);
    if (self->needs_label)
        add_to_name(out, self->move.label);
    for (size_t i = 0; i < self->count; i++)
        if (!self->needs[i].is_incidental)
            add_to_name(out, self->needs[i].name);
}

static void describe_need(const need *self, text *out)
{
    text_add(out, self->words[0] ? self->words : self->name);
    const char *lead = " (or ";
    for (block_sort sort = 0; sort < SORT_COUNT; sort++) {
        if (!(self->like >> sort & 1) || same(sort_example(sort), self->name))
            continue;
        text_printf(out, "%s%s", lead, sort_example(sort));
        lead = ", ";
    }
    text_add(out, lead[0] == ',' ? ")" : "");
}

void fault_describe(const fault *self, text *out)
{
    for (size_t i = 0; i < self->count; i++) {
        text_add(out, i == 0 ? ". It needs " : i + 1 < self->count ? ", " : " and ");
        describe_need(&self->needs[i], out);
    }
}

/* ---- In files -------------------------------------------------------------------------------- */

static scenario_need *keep(scenario_needs *kept, const char *kind, const char *name)
{
    scenario_need *added = LIST_ADD(kept);
    *added = (scenario_need){.kind = copy_text(kind), .name = copy_text(name)};
    return added;
}

static void release(scenario_needs *kept)
{
    for (size_t i = 0; i < kept->count; i++) {
        free(kept->items[i].kind);
        free(kept->items[i].name);
        free(kept->items[i].sort);
        string_list_free(&kept->items[i].like);
    }
    free(kept->items);
    *kept = (scenario_needs){0};
}

void fault_keep(const fault *self, scenario_needs *kept)
{
    release(kept);
    keep(kept, "failure", self->failure);
    if (self->needs_cause)
        keep(kept, "cause", self->cause);
    if (self->needs_move)
        keep(kept, "move", self->move.name);
    if (self->needs_label && self->move.label[0])
        keep(kept, "label", self->move.label);
    for (size_t i = 0; i < self->count; i++) {
        const need *each = &self->needs[i];
        if (each->is_incidental)
            continue;
        scenario_need *added = keep(kept, kind_names[each->kind], each->name);
        if (each->sort != SORT_COUNT)
            added->sort = copy_text(sort_name(each->sort));
        for (block_sort sort = 0; sort < SORT_COUNT; sort++)
            if ((each->covers | each->beside) >> sort & 1)
                *LIST_ADD(&added->like) = copy_text(sort_name(sort));
    }
}

static bool recall_need(const scenario_need *kept, fault *self)
{
    need_kind kind = 0;
    while (kind < NEED_KIND_COUNT && !same(kind_names[kind], kept->kind))
        kind++;
    if (kind == NEED_KIND_COUNT)
        return false;
    need *added = fault_add(self, kind, kept->name, "");
    added->sort = kept->sort ? sort_named(kept->sort) : SORT_COUNT;
    for (size_t i = 0; i < kept->like.count; i++)
        added->like |= 1U << sort_named(kept->like.items[i]);
    added->covers = added->like;
    return !(added->like >> SORT_COUNT) && (!kept->sort || added->sort != SORT_COUNT);
}

bool fault_recall(scenario_needs kept, fault *self)
{
    *self = (fault){0};
    for (size_t i = 0; i < kept.count; i++) {
        const scenario_need *each = &kept.items[i];
        if (same(each->kind, "failure"))
            SET_TEXT(self->failure, each->name);
        else if (same(each->kind, "cause"))
            SET_TEXT(self->cause, each->name);
        else if (same(each->kind, "move"))
            SET_TEXT(self->move.name, each->name);
        else if (same(each->kind, "label"))
            SET_TEXT(self->move.label, each->name);
        else if (!recall_need(each, self))
            return false;
    }
    self->needs_cause = self->cause[0];
    self->needs_move = self->move.name[0];
    self->needs_label = self->move.label[0];
    return self->failure[0];
}

static void write_need(const char *kind, const char *name, const need *more, json_writer *json)
{
    json_begin_object(json, NULL, JSON_INLINE);
    json_write_string(json, "kind", kind);
    json_write_string(json, "name", name);
    if (more && more->like) {
        json_begin_array(json, "like", JSON_INLINE);
        for (block_sort sort = 0; sort < SORT_COUNT; sort++)
            if (more->like >> sort & 1)
                json_write_string(json, NULL, sort_example(sort));
        json_end(json);
    }
    json_end(json);
}

void fault_write(const fault *self, json_writer *json)
{
    json_begin_array(json, "needs", JSON_INLINE);
    if (self->needs_move)
        write_need("move", self->move.name, NULL, json);
    if (self->needs_label && self->move.label[0])
        write_need("label", self->move.label, NULL, json);
    for (size_t i = 0; i < self->count; i++)
        write_need(kind_names[self->needs[i].kind], self->needs[i].name, &self->needs[i], json);
    json_end(json);
}
