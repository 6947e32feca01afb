#include "fuzz/campaign/findings.h"

#include "fuzz/campaign/isolate.h"
#include "fuzz/case/examine.h"
#include "replay/base/file.h"
#include "sim/oracle/check.h"
#include "sim/oracle/conduct.h"
#include "sim/outside/seat.h"
#include "sim/scenario/external.h"
#include "sim/shrink/failure.h"
#include "sim/shrink/shrink.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Shrinking stops at a local minimum, so a cause gets several tries, and more while it is poor. */
enum { SHRINKS = 3, SHRINKS_IF_POOR = 10, SMALL_ENOUGH = 8 };

enum { SHRINK_SECONDS = 120, CRASH_SECONDS = 2 };

sighting *sighting_of(sighting_list *seen, const verdict *symptom)
{
    size_t i = 0;
    while (i < seen->count && !verdict_same_fault(&seen->items[i].symptom, symptom))
        i++;
    if (i == seen->count)
        LIST_ADD(seen)->symptom = *symptom;
    return &seen->items[i];
}

finding_book book_open(const subject *of)
{
    return (finding_book){of, .stage = stage_create()};
}

void book_close(finding_book *self)
{
    for (size_t i = 0; i < self->findings.count; i++) {
        scenario_free(&self->findings.items[i].shown);
        evidence_free(&self->findings.items[i].files);
    }
    free(self->findings.items);
    free(self->accepted.items);
    free(self->borne_out.items);
    stage_destroy(self->stage);
}

/* ---- Known findings -------------------------------------------------------------------------- */

static void replace_model(scenario_model **model, const scenario_model *with)
{
    scenario_model_destroy(*model);
    *model = scenario_model_copy(with);
}

static bool accept_file(finding_book *self, const char *path, problem *why)
{
    scenario known;
    if (!scenario_read(path, &known, why))
        return false;
    const subject *of = self->subject;
    bool read = true;
    if (known.check.given && check_oracle(known.check.kind) == of->oracle) {
        replace_model(&known.check.model, of->agent.model);
        replace_model(&known.check.against, of->against);
        for (size_t i = 0; i < known.agents.count; i++)
            replace_model(&known.agents.items[i].model, of->agent.model);
        read = (stage_load(self->stage, &known, why) &&
                check_repeat(self->stage, &known, LIST_ADD(&self->accepted), why)) ||
               FAIL_WITHIN(why, "%s", path);
    }
    scenario_free(&known);
    return read;
}

bool book_accept(finding_book *self, const char *folder, problem *why)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return FAIL(why, "%s: %s", folder, strerror(errno));
    bool read = true;
    for (struct dirent *entry; read && (entry = readdir(listing));) {
        char *path = text_format("%s/%s", folder, entry->d_name);
        if (path_has_extension(path, ".json") && !path_has_extension(path, ".model.json"))
            read = accept_file(self, path, why);
        free(path);
    }
    closedir(listing);
    return read;
}

/* ---- Filing ---------------------------------------------------------------------------------- */

static finding *find(const finding_book *self, const verdict *sought)
{
    for (size_t i = 0; i < self->findings.count; i++)
        if (verdict_same_fault(&self->findings.items[i].verdict, sought))
            return &self->findings.items[i];
    return NULL;
}

/* Takes over `shown`. The best has an agent that fails for good, and then the fewest blocks. */
static finding *enter(finding_book *self, const suspect *sent, scenario shown, bool arrives)
{
    problem why;
    uint64_t blocks =
        stage_load(self->stage, &shown, &why) ? count_blocks(stage_world(self->stage)) : UINT64_MAX;
    finding *entry = find(self, &sent->symptom);
    if (!entry) {
        entry = LIST_ADD(&self->findings);
        entry->first_run = sent->run;
        for (size_t i = 0; i < self->accepted.count; i++)
            entry->known |= verdict_same_fault(&self->accepted.items[i], &sent->symptom);
    }
    bool is_better =
        arrives != entry->arrives ? !arrives && blocks <= SMALL_ENOUGH : blocks < entry->blocks;
    if (entry->shrinks++ == 0 || is_better) {
        entry->arrives = arrives;
        scenario_free(&entry->shown);
        entry->shown = shown;
        entry->verdict = sent->symptom;
        entry->source = sent->source;
        entry->blocks = blocks;
    } else {
        scenario_free(&shown);
    }
    return entry;
}

typedef struct {
    const finding_book *book;
    const suspect *sent;
    bool in_a_hurry;
} inquiry;

static bool is_worth_shrinking(const inquiry *asked, const verdict *found)
{
    const finding *entry = find(asked->book, found);
    if (!entry)
        return true;
    bool is_poor = entry->blocks > SMALL_ENOUGH || entry->arrives;
    if (subject_is_outside(asked->book->subject) && !is_poor)
        return false; /* every try is a round of questions */
    return !asked->in_a_hurry && entry->shrinks < (is_poor ? SHRINKS_IF_POOR : SHRINKS);
}

typedef struct {
    verdict verdict;
    bool arrives;
} reply;

/* The result is a reply and then its scenario; or nothing, if there is no news; or an empty reply
 * alone, if a hasty suspicion proves false. */
static void confirm_and_shrink(void *user, text *result)
{
    const inquiry *asked = user;
    stage *on = asked->book->stage;
    const verdict *symptom = &asked->sent->symptom;
    scenario shown;
    verdict found = {0};
    problem why;
    if (!case_describe(on, asked->book->subject, &asked->sent->source, symptom, &shown))
        return;
    if (!stage_load(on, &shown, &why) || !check_repeat(on, &shown, &found, &why) || !found.kind) {
        if (symptom->is_hasty) {
            text_append(result, &(reply){0}, sizeof(reply));
            return;
        }
        found = verdict_of(FINDING_NONDETERMINISTIC, "not repeated");
        verdict_say(&found, "this was seen once, and not when it was checked again: %s",
                    symptom->explanation);
    } else if (!is_worth_shrinking(asked, &found) || !shrink_check(on, &shown, &found, &why)) {
        return;
    }
    reply made = {found, found.kind != FINDING_CRASH && witness_arrives(on, &shown)};
    text_append(result, &made, sizeof made);
    scenario_write(&shown, NULL, result);
}

/* Each look starts an outside pathfinder afresh, which may take a second. */
static bool is_worth_a_look(finding_book *self, const verdict *symptom, bool in_a_hurry)
{
    bool once = in_a_hurry || conduct_is_slow_to_repeat(symptom);
    return !subject_is_outside(self->subject) ||
           sighting_of(&self->borne_out, symptom)->count < (once ? 1 : SHRINKS);
}

const finding *book_file_suspect(finding_book *self, const suspect *sent, bool in_a_hurry)
{
    if (!is_worth_a_look(self, &sent->symptom, in_a_hurry))
        return NULL;
    inquiry asked = {self, sent, in_a_hurry};
    text result = {0};
    int death = isolate(confirm_and_shrink, &asked, SHRINK_SECONDS, &result);
    if (!death && result.size == sizeof(reply)) {
        free(result.bytes);
        return NULL;
    }
    sighting_of(&self->borne_out, &sent->symptom)->count++;
    const finding *entry = NULL;
    suspect confirmed = *sent;
    scenario shown;
    problem why;
    if (!death && result.size > sizeof(reply) &&
        scenario_parse("finding", result.bytes + sizeof(reply), result.size - sizeof(reply), &shown,
                       &why)) {
        scenario_supply_external(&shown, self->subject->agent.model, self->subject->against);
        reply got;
        memcpy(&got, result.bytes, sizeof got);
        confirmed.symptom = got.verdict;
        entry = enter(self, &confirmed, shown, got.arrives);
    } else if ((death || result.size > 0) &&
               case_describe(self->stage, self->subject, &sent->source, &sent->symptom, &shown)) {
        verdict_say(&confirmed.symptom, " (shrinking it failed)");
        entry = enter(self, &confirmed, shown, true);
    }
    free(result.bytes);
    return entry;
}

typedef struct {
    stage *stage;
    const scenario *candidate;
    int wait_status;
} crash_test;

static void repeat_check(void *user, text *result)
{
    (void)result;
    const crash_test *test = user;
    verdict found;
    problem why;
    if (stage_load(test->stage, test->candidate, &why))
        check_repeat(test->stage, test->candidate, &found, &why);
}

static bool still_crashes(void *user, const scenario *candidate)
{
    crash_test *test = user;
    test->candidate = candidate;
    text nothing = {0};
    return isolate(repeat_check, test, CRASH_SECONDS, &nothing) == test->wait_status;
}

const finding *book_file_crash(finding_book *self, const fuzz_case *source, uint64_t run,
                               int wait_status)
{
    char *death = describe_death(wait_status);
    suspect sent = {verdict_of(FINDING_CRASH, "%s", death), *source, run};
    verdict_say(&sent.symptom, "the check died on this world (%s)", death);
    bool is_hang = strcmp(death, "hang") == 0;
    free(death);
    if (find(self, &sent.symptom))
        return NULL;
    scenario shown;
    if (!case_describe(self->stage, self->subject, source, &(verdict){0}, &shown))
        shown = scenario_defaults(NAV_WORLD_BLOCKS);

    /* Each try at a hang costs the whole time limit. */
    crash_test test = {self->stage, .wait_status = wait_status};
    problem why;
    if (!is_hang && still_crashes(&test, &shown))
        shrink_scenario(&shown, (shrink_test){still_crashes, &test, shown.check.from}, &why);
    return enter(self, &sent, shown, false);
}

/* ---- Files ----------------------------------------------------------------------------------- */

static int by_kind_and_cause(const void *a, const void *b)
{
    const verdict *first = &((const finding *)a)->verdict, *second = &((const finding *)b)->verdict;
    if (first->kind != second->kind)
        return first->kind < second->kind ? -1 : 1;
    return strcmp(first->cause, second->cause);
}

/* A crash can have no replay. It gets the bytes that caused it, for a corpus. */
static bool write_input(const finding *entry, const char *folder, problem *why)
{
    uint8_t bytes[CASE_BYTE_LIMIT];
    char *path = text_format("%s/%s.input", folder, entry->shown.name);
    bool written = file_write(path, bytes, case_encode(&entry->source, bytes), why);
    free(path);
    return written;
}

/* An outside pathfinder that misbehaves just now costs the replay, and not the campaign. */
static bool write_replay(stage *on, finding *entry, problem *why)
{
    if (evidence_record(on, &entry->shown, &entry->files, why))
        return true;
    if (!outside_trouble())
        return false;
    remove(entry->files.replay);
    free(entry->files.replay);
    entry->files.replay = NULL;
    return true;
}

static bool write_finding(stage *on, finding *entry, const char *folder, problem *why)
{
    free(entry->shown.name);
    entry->shown.name =
        text_format("%s-%s", finding_name(entry->verdict.kind), entry->verdict.cause);
    char *path = text_format("%s/%s.json", folder, entry->shown.name);
    bool written = evidence_save(on, &entry->shown, path, &entry->files, why) &&
                   (entry->verdict.kind == FINDING_CRASH ? write_input(entry, folder, why)
                                                         : write_replay(on, entry, why));
    free(path);
    free(entry->files.explanation);
    entry->files.explanation = copy_text(entry->verdict.explanation);
    return written;
}

bool book_write(finding_book *self, const char *folder, problem *why)
{
    if (self->findings.count > 1)
        qsort(self->findings.items, self->findings.count, sizeof(finding), by_kind_and_cause);
    for (size_t i = 0; i < self->findings.count; i++)
        if (!write_finding(self->stage, &self->findings.items[i], folder, why))
            return false;
    return true;
}
