#include "sim/findings/findings.h"

#include "sim/findings/shrink/shrink.h"
#include "sim/oracle/oracles.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Shrinking stops at a local minimum, so a finding gets more tries while it is poor. */
enum { SHRINKS = 8, SMALL_ENOUGH = 8 };

enum {
    EAGER_LOOKS = 4,          /* at costly suspects of one symptom; after them, ever fewer */
    SIGHTINGS_FOR_A_MOVE = 8, /* all on one move show that a fault needs it */
    LONG_HUNT = 500,          /* runs, in which a mistake about coordinates shows again and again */
    CRASH_HISTORY = 2048,
    ANSWER_HISTORY = 32
};

static void finding_free(finding *self)
{
    free(self->cause);
    evidence_free(&self->files);
    scenario_free(&self->source);
    free(self->input.bytes);
    saved_bundle_free(&self->saved);
    free(self->guises.items);
}

void findings_free(finding_set *self)
{
    examiner_stop(&self->examiner);
    for (size_t i = 0; i < self->found.count; i++)
        finding_free(&self->found.items[i]);
    free(self->found.items);
    known_free(&self->known);
    sightings_free(&self->crashes);
    sightings_free(&self->dead_ends);
}

/* ---- Saving ---------------------------------------------------------------------------------- */

/* Writes its fault into its scenario. */
static void describe(finding *entry)
{
    scenario *source = &entry->source;
    text cause = {0}, said = {0};
    fault_name(&entry->fault, &entry->verdict, &cause);
    text_add(&said, entry->verdict.explanation);
    fault_describe(&entry->fault, &said);
    fault_keep(&entry->fault, &source->check.needs);
    free(entry->cause);
    free(source->name);
    free(source->description);
    entry->cause = cause.bytes;
    source->name = text_format("%s-%s", finding_name(entry->verdict.kind), cause.bytes);
    source->description = said.bytes;
}

/* A crash can have no replay, and gets its input instead. */
static void save(finding_set *self, finding *entry)
{
    evidence *files = &entry->files;
    const scenario *source = &entry->source;
    const char *folder = self->folder;
    problem why;
    bool gathered = evidence_gather(files, self->sim, source, folder, &why);
    if (entry->verdict.kind == FINDING_CRASH)
        text_append(&files->contents[EVIDENCE_INPUT], entry->input.bytes, entry->input.size);
    else if (gathered && !builds_are_outside(&self->examiner.builds))
        evidence_record_apart(files, self->sim, source);
    else if (gathered) /* a pathfinder that misbehaves now costs the replay, and not the finding */
        evidence_record(files, self->sim, source, &why);
    free(files->explanation);
    files->explanation = copy_text(source->description);
    if (!gathered || !evidence_add_to(files, folder, source->name, &entry->saved, &why))
        self->error = why;
}

/* Shrinking can take minutes, and the command may be killed meanwhile. */
static saved_bundle save_unshrunk(const finding_set *self, const suspicion *seen,
                                  const scenario *shown)
{
    scenario named = *shown;
    named.name = text_format("%s-%s", finding_name(seen->symptom.kind), seen->symptom.cause);
    char *name = text_format("%s.unshrunk", named.name);
    saved_bundle saved = {0};
    problem why; /* which saving it for good will meet too, and tell */
    evidence_add_unshrunk(&named, NULL, self->folder, name, &saved, &why);
    free(name);
    free(named.name);
    return saved;
}

static void remove_files(const saved_bundle *saved)
{
    for (size_t i = 0; i < saved->made.count; i++)
        remove(saved->made.items[i]);
}

static uint64_t blocks_of(const finding_set *self, const scenario *shown)
{
    problem why;
    return simulator_load(self->sim, shown, &why) ? count_blocks(self->sim->world) : UINT64_MAX;
}

/* ---- Grouping -------------------------------------------------------------------------------- */

/* A regression also leads bodies onto old faults, in every sort of surroundings. So of what is new,
 * a fault on plain ground stands for all under its label; or under any, if it lies in the keys. */
static bool explains(const finding_set *self, const finding *entry, const fault *seen)
{
    const fault *held = &entry->fault;
    bool has_baseline = self->examiner.builds.has_other || self->known.faults.count > 0;
    bool has_its_label = held->move.label[0] && strcmp(held->move.label, seen->move.label) == 0;
    bool is_of_keys = entry->verdict.blame == BLAME_STEERING && held->count == 0;
    return fault_explains(held, seen) ||
           (has_baseline && !entry->known && held->needs_cause && held->needs_label &&
            (has_its_label || is_of_keys) && strcmp(held->failure, seen->failure) == 0 &&
            seen->count > held->count);
}

static bool is_guise_of(const finding *entry, const fault *seen)
{
    for (size_t i = 0; i < entry->guises.count; i++)
        if (fault_explains(&entry->guises.items[i], seen) &&
            fault_explains(seen, &entry->guises.items[i]))
            return true;
    return false;
}

static bool is_shared(const finding_set *self, const dossier *about)
{
    return self->examiner.builds.has_other && !about->other_passes;
}

/* A known fault is shown by its own scenario, which saves shrinking another. */
static finding *accept(finding_set *self, const known_fault *known, const suspicion *seen)
{
    for (size_t i = 0; i < self->found.count; i++)
        if (self->found.items[i].accepted_by == known)
            return &self->found.items[i];
    finding *entry = LIST_ADD(&self->found);
    *entry =
        (finding){known->verdict,         known->fault,  .blocks = blocks_of(self, &known->source),
                  .first_run = seen->run, .known = true, .source = scenario_copy(&known->source),
                  .accepted_by = known};
    const char *name = known->source.name, *kind = finding_name(known->verdict.kind);
    size_t length = strlen(kind);
    bool is_ours = known->source.check.needs.count && known->source.description &&
                   strncmp(name, kind, length) == 0 && name[length] == '-' && !strchr(name, '/');
    if (is_ours)
        entry->cause = copy_text(name + length + 1);
    else
        describe(entry);
    save(self, entry);
    return entry;
}

static finding *find(finding_set *self, const dossier *about, const suspicion *seen)
{
    const known_fault *known = known_explaining(&self->known, &about->fault);
    if (known)
        return accept(self, known, seen);
    for (size_t i = 0; i < self->found.count; i++) {
        finding *entry = &self->found.items[i];
        if ((entry->accepted_by || entry->is_shared == is_shared(self, about)) &&
            ((!entry->accepted_by && explains(self, entry, &about->fault)) ||
             is_guise_of(entry, &about->fault)))
            return entry;
    }
    return NULL;
}

static void note_move(finding *entry, const fault *seen)
{
    entry->sightings++;
    entry->has_other_moves |= strcmp(entry->fault.move.name, seen->move.name) != 0;
    entry->has_other_labels |= strcmp(entry->fault.move.label, seen->move.label) != 0;
}

static bool is_wanted(const finding_set *self, finding_kind kind)
{
    return self->wanted_kinds >> kind & 1;
}

/* One that needs less may turn up after others that it explains. Returns where it then is. */
static finding *absorb_others(finding_set *self, finding *entry)
{
    for (size_t i = self->found.count; i-- > 0;) {
        finding *other = &self->found.items[i];
        if (other == entry || other->accepted_by || other->is_shared != entry->is_shared ||
            !explains(self, entry, &other->fault))
            continue;
        entry->first_run =
            other->first_run < entry->first_run ? other->first_run : entry->first_run;
        note_move(entry, &other->fault);
        remove_files(&other->saved);
        finding_free(other);
        memmove(other, other + 1, (--self->found.count - i) * sizeof *other);
        entry -= entry > other;
    }
    return entry;
}

/* A fault keeps its best scenario: of a kind that is wanted, then one whose agent fails for good,
 * and then the fewest blocks. */
static bool is_better(const finding_set *self, const finding *entry, const dossier *about,
                      uint64_t blocks)
{
    if (is_wanted(self, about->verdict.kind) != is_wanted(self, entry->verdict.kind))
        return is_wanted(self, about->verdict.kind);
    if (!fault_explains(&about->fault, &entry->fault))
        return false;
    return about->arrives != entry->arrives ? !about->arrives && blocks <= SMALL_ENOUGH
                                            : blocks < entry->blocks;
}

static finding *enter(finding_set *self, const dossier *about, const scenario *shown,
                      const suspicion *seen)
{
    if (self->skips_shared && is_shared(self, about))
        return NULL;
    uint64_t blocks = blocks_of(self, shown);
    finding *entry = find(self, about, seen);
    if (entry)
        sightings_count(&self->dead_ends, &seen->symptom);
    else
        *(entry = LIST_ADD(&self->found)) = (finding){.first_run = seen->run,
                                                      .known = is_shared(self, about),
                                                      .is_shared = is_shared(self, about)};
    if (entry->accepted_by || (entry->shrinks++ > 0 && !is_better(self, entry, about, blocks)))
        return entry;
    if (entry->shrinks > 1) {
        *LIST_ADD(&entry->guises) = entry->fault;
        note_move(entry, &about->fault);
    }
    entry->verdict = about->verdict;
    entry->fault = about->fault;
    entry->arrives = about->arrives;
    entry->blocks = blocks;
    scenario_free(&entry->source);
    entry->source = scenario_copy(shown);
    entry->input.size = 0;
    text_append(&entry->input, seen->input.bytes, seen->input.size);
    entry = absorb_others(self, entry);
    describe(entry);
    save(self, entry);
    return entry;
}

/* ---- Looking into a suspicion ---------------------------------------------------------------- */

static bool is_due(uint64_t count)
{
    return count <= EAGER_LOOKS || (count & (count - 1)) == 0;
}

static dossier dossier_on(const finding_set *self, const suspicion *seen, examination asked)
{
    return (dossier){asked, seen->symptom, .is_apart = seen->symptom.kind == FINDING_CRASH,
                     .skips_shared = self->skips_shared};
}

/* With no experiment, it is told from others by its symptom alone. */
static finding *enter_as_seen(finding_set *self, const suspicion *seen, verdict found)
{
    /* No older build can vouch for what cannot be repeated. */
    dossier about = {.verdict = found, .other_passes = !self->skips_shared, .arrives = true};
    fault_complete(&about.fault, &found);
    return enter(self, &about, seen->shown, seen);
}

static verdict not_repeated(const verdict *symptom)
{
    verdict found = symptom->kind == FINDING_CRASH
                        ? verdict_of(FINDING_CRASH, "%s not repeated", symptom->cause)
                        : verdict_of(FINDING_NONDETERMINISTIC, "not repeated");
    verdict_say(&found, "this was seen once, and not when it was checked again: %s",
                symptom->explanation);
    return found;
}

static finding *seek_history(finding_set *self, const suspicion *seen)
{
    bool is_crash = seen->symptom.kind == FINDING_CRASH;
    dossier about = dossier_on(self, seen, EXAMINE_HISTORY);
    fault_add(&about.fault, NEED_HISTORY, "earlier world", "");
    fault_complete(&about.fault, &seen->symptom);
    for (size_t i = 0; i < self->found.count; i++) /* each search restarts it a hundred times */
        if (fault_has(&self->found.items[i].fault, NEED_HISTORY) &&
            fault_explains(&self->found.items[i].fault, &about.fault))
            return &self->found.items[i];
    const known_fault *known = known_explaining(&self->known, &about.fault);
    if (known && fault_has(&known->fault, NEED_HISTORY))
        return accept(self, known, seen);
    if (!is_due(EAGER_LOOKS * sightings_count(&self->dead_ends, &seen->symptom)))
        return NULL;

    scenario shown = scenario_copy(seen->shown);
    if (seen->recall)
        seen->recall(seen->user, is_crash ? CRASH_HISTORY : ANSWER_HISTORY, &shown.check.earlier);
    examiner_stop(&self->examiner);
    examiner_ask(&self->examiner, &about, &shown);
    finding *entry = NULL;
    if (about.outcome == EXAMINED_FAILURE)
        entry = enter(self, &about, &shown, seen);
    else if (about.outcome != EXAMINED_FALSE_ALARM && !seen->symptom.is_hasty)
        entry = enter_as_seen(self, seen, not_repeated(&seen->symptom));
    scenario_free(&shown);
    return entry;
}

static finding *shrink(finding_set *self, const suspicion *seen, scenario *shown, bool is_first)
{
    if (!builds_are_outside(&self->examiner.builds))
        examiner_stop(&self->examiner); /* so that it remembers no other world */
    dossier about = dossier_on(self, seen, EXAMINE_AND_SHRINK);
    saved_bundle unshrunk = is_first ? save_unshrunk(self, seen, shown) : (saved_bundle){0};
    examiner_ask(&self->examiner, &about, shown);
    finding *entry = NULL;
    if (about.outcome == EXAMINED_FAILURE) {
        entry = enter(self, &about, shown, seen);
    } else if (about.outcome == EXAMINED_DEATH) {
        verdict found = seen->symptom;
        verdict_say(&found, " (shrinking it failed)");
        entry = enter_as_seen(self, seen, found);
    } else if (about.outcome != EXAMINED_FALSE_ALARM) {
        entry = seek_history(self, seen);
    }
    if (!self->error.text[0])
        remove_files(&unshrunk);
    saved_bundle_free(&unshrunk);
    return entry;
}

static bool could_be_better(const finding_set *self, const finding *entry, const dossier *about,
                            bool in_a_hurry)
{
    if (entry->known || entry->shrinks >= SHRINKS)
        return false;
    if (is_wanted(self, about->verdict.kind) && !is_wanted(self, entry->verdict.kind))
        return true;
    /* With an outside pathfinder, every try is a round of questions. */
    return !in_a_hurry && !builds_are_outside(&self->examiner.builds) &&
           (entry->blocks > SMALL_ENOUGH || entry->arrives);
}

static finding *settle(finding_set *self, const suspicion *seen, const dossier *about,
                       scenario *shown, bool in_a_hurry)
{
    if (self->skips_shared && is_shared(self, about))
        return NULL;
    finding *entry = find(self, about, seen);
    if (entry) {
        note_move(entry, &about->fault);
        if (!could_be_better(self, entry, about, in_a_hurry))
            return entry;
    }
    /* In a whole run, what is needed shows only once it is shrunk. */
    bool is_of_run = check_oracle(shown->check.kind) == SCENARIO_CHECK_PIPELINE;
    if (is_of_run && sightings_so_far(&self->dead_ends, &seen->symptom) >= EAGER_LOOKS &&
        !is_due(sightings_count(&self->dead_ends, &seen->symptom)))
        return NULL;
    bool is_first = !entry;
    entry = shrink(self, seen, shown, is_first);
    if (entry && is_first)
        *LIST_ADD(&entry->guises) = about->fault;
    return entry;
}

const finding *findings_add(finding_set *self, suspicion seen, bool in_a_hurry)
{
    self->last_run = seen.run > self->last_run ? seen.run : self->last_run;
    /* Each try at a crash starts a process, and each at a hang waits it out. */
    if (seen.symptom.kind == FINDING_CRASH) {
        uint64_t count = sightings_count(&self->crashes, &seen.symptom);
        bool hangs = seen.killed_worker && strcmp(seen.symptom.cause, "hang") == 0;
        bool is_slow = hangs || in_a_hurry || misbehaviour_is_slow_to_repeat(&seen.symptom);
        if (is_slow ? count > 1 : !is_due(count))
            return NULL;
        if (hangs)
            return enter_as_seen(self, &seen, seen.symptom);
    }
    scenario shown = scenario_copy(seen.shown);
    dossier about = dossier_on(self, &seen, EXAMINE_QUICKLY);
    examiner_ask(&self->examiner, &about, &shown);
    finding *entry = about.outcome == EXAMINED_FAILURE
                         ? settle(self, &seen, &about, &shown, in_a_hurry)
                         : shrink(self, &seen, &shown, true);
    scenario_free(&shown);
    return entry;
}

/* ---- At the end ------------------------------------------------------------------------------ */

static int by_kind_and_cause(const void *a, const void *b)
{
    const finding *first = a, *second = b;
    if (first->verdict.kind != second->verdict.kind)
        return first->verdict.kind < second->verdict.kind ? -1 : 1;
    int order = strcmp(first->cause, second->cause);
    return order ? order
                 : (first->first_run > second->first_run) - (first->first_run < second->first_run);
}

/* No experiment shows that a block's fault needs one move; but never seeing it on another does. */
static bool narrow_to_move(finding *entry)
{
    fault *held = &entry->fault;
    if (entry->sightings < SIGHTINGS_FOR_A_MOVE || !fault_rests_on(held, NEED_BLOCK) ||
        held->needs_cause || fault_has(held, NEED_MODEL))
        return false;
    held->needs_label = held->move.label[0] && !entry->has_other_labels;
    held->needs_move = !held->needs_label && held->move.name[0] && !entry->has_other_moves;
    return held->needs_label || held->needs_move;
}

/* A marginal move may fail in one place by rounding alone. That vouches for no other move there. */
static bool narrow_to_cause(const finding_set *self, finding *entry)
{
    fault *held = &entry->fault;
    bool is_general = entry->sightings >= SIGHTINGS_FOR_A_MOVE && entry->has_other_moves;
    if (!fault_rests_on(held, NEED_PLACE) || is_general || self->last_run < LONG_HUNT)
        return false;
    held->needs_cause = true;
    held->needs_move = held->move.name[0];
    return true;
}

void findings_finish(finding_set *self)
{
    examiner_stop(&self->examiner);
    for (size_t i = 0; i < self->found.count; i++) {
        finding *entry = &self->found.items[i];
        if (entry->accepted_by || !(narrow_to_move(entry) || narrow_to_cause(self, entry)))
            continue;
        describe(entry);
        save(self, entry);
    }
    if (self->found.count > 1)
        qsort(self->found.items, self->found.count, sizeof(finding), by_kind_and_cause);
}
