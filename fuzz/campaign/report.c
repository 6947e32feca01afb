#include "fuzz/campaign/report.h"

#include "sim/cli/command.h"
#include "sim/cli/terminal.h"
#include "sim/outside/binding.h"
#include "sim/run/outside_body.h"

#include <inttypes.h>
#include <math.h>

size_t report_count_new(const campaign_report *self)
{
    size_t count = 0;
    for (size_t i = 0; i < self->findings->found.count; i++)
        count += !self->findings->found.items[i].known;
    return count;
}

static double share_of_tops(const campaign_report *self, uint64_t count)
{
    return self->overlooked.tops ? (double)count / (double)self->overlooked.tops : 0;
}

static void write_findings(const finding_set *set, const char *key, json_writer *json)
{
    json_begin_array(json, key, JSON_LINES);
    for (size_t i = 0; i < set->found.count; i++) {
        const finding *entry = &set->found.items[i];
        json_begin_object(json, NULL, JSON_LINES);
        json_write_string(json, "kind", finding_name(entry->verdict.kind));
        json_write_string(json, "cause", entry->cause);
        fault_write(&entry->fault, json);
        if (entry->verdict.move.label[0])
            json_write_string(json, "label", entry->verdict.move.label);
        if (!set->skips_shared)
            json_write_bool(json, "known", entry->known);
        json_write_integer(json, "run", (int64_t)entry->first_run);
        evidence_write(&entry->files, json);
        json_end(json);
    }
    json_end(json);
}

static void write_json(const campaign_report *self, json_writer *json)
{
    json_begin_object(json, NULL, JSON_LINES);
    json_write_integer(json, "runs", (int64_t)self->tally.runs);
    json_write_number(json, "seconds", round(self->tally.seconds * 1000) / 1000);
    json_write_bool(json, "interrupted", process_was_interrupted());
    if (self->plan->subject->kind == NAV_WORLD_BLOCKS)
        json_write_string(json, "physics", nav_physics_name(self->plan->subject->physics));
    outside_body_write(json);
    tally_write(self->tally.judged, json);
    if (self->plan->subject->oracle == SCENARIO_CHECK_REACHABILITY)
        json_write_integer(json, "costs_compared", (int64_t)self->tally.judged.costs);
    if (self->overlooked_worlds) {
        json_begin_object(json, "overlooked", JSON_INLINE);
        json_write_integer(json, "worlds", (int64_t)self->overlooked_worlds);
        json_write_integer(json, "tops", (int64_t)self->overlooked.tops);
        json_write_number(json, "share", share_of_tops(self, self->overlooked.by_model));
        json_write_number(json, "against_share", share_of_tops(self, self->overlooked.by_against));
        json_end(json);
    }
    write_findings(self->findings, "findings", json);
    if (self->since)
        json_write_string(json, "since", self->since);
    if (self->mended)
        write_findings(self->mended, "mended", json);
    json_end(json);
}

static void write_overlooked(const campaign_report *self, text *out)
{
    const subject *of = self->plan->subject;
    text_printf(out, "Of the %" PRIu64 " block tops that a body reaches in %" PRIu64 " world%s, ",
                self->overlooked.tops, self->overlooked_worlds, plural(self->overlooked_worlds));
    text_add_printable(out, scenario_model_name(of->agent.model));
    text_printf(out, " overlooks %.1f%%", 100 * share_of_tops(self, self->overlooked.by_model));
    if (!scenario_model_equal(of->agent.model, of->against)) {
        text_add(out, " and ");
        text_add_printable(out, scenario_model_name(of->against));
        text_printf(out, " %.1f%%", 100 * share_of_tops(self, self->overlooked.by_against));
    }
    text_add(out, "\n");
}

static void describe_finding(const finding *entry, terminal_colour shade, const char *standing,
                             text *out)
{
    text_add_coloured(out, shade, finding_name(entry->verdict.kind));
    text_add(out, " ");
    text_add_printable(out, entry->cause);
    text_printf(out, ": %" PRIu64 " block%s, run %" PRIu64 "%s\n", entry->blocks,
                plural(entry->blocks), entry->first_run, standing);
    evidence_describe(&entry->files, out);
}

static void describe_since(const campaign_report *self, text *out)
{
    text_add(out, "since ");
    text_add_printable(out, self->since);
    text_printf(out, ": %zu new", report_count_new(self));
    if (self->mended)
        text_printf(out, ", and %zu mended in %" PRIu64 " runs of that", self->mended->found.count,
                    self->older_tally.runs);
    text_add(out, "\n");
}

/* NULL for a model of ours. */
static const pathfinder *outside_of(const subject *of, const scenario_model *model)
{
    problem why;
    return scenario_model_is_external(model) ? pathfinder_of_model(model, of->kind, &why) : NULL;
}

static void describe_costs(const campaign_report *self, text *out)
{
    const subject *of = self->plan->subject;
    uint64_t count = self->tally.judged.costs;
    if (count > 0) {
        text_printf(out, "compared the costs of %" PRIu64 " route%s\n", count, plural(count));
        return;
    }
    const pathfinder *outside = outside_of(of, of->agent.model);
    outside = outside ? outside : outside_of(of, of->against);
    text_add(out, "no costs were compared");
    if (outside && !outside->hello.is_optimal) {
        text_add(out, ": ");
        text_add_printable(out, outside->hello.name);
        text_add(out, " does not say that it is optimal");
    } else if (!outside && !scenario_model_equal(of->agent.model, of->against)) {
        text_add(out, ": the two models differ");
    }
    text_add(out, "\n");
}

static void describe_bodies(const subject *of, text *out)
{
    const pathfinder *outside = outside_of(of, of->agent.model);
    if (!outside || bodies_are_declared(&outside->hello.bodies, of->kind))
        return;
    text_add_printable(out, outside->hello.name);
    text_add(out,
             " declares no bodies, so it was given only the usual one, or what --set asks for\n");
}

void report_summarise(const campaign_report *self, text *out)
{
    size_t count = self->findings->found.count;
    text_printf(out, "%zu finding%s", count, plural(count));
    if (count > report_count_new(self))
        text_printf(out, " (%zu known)", count - report_count_new(self));
    text_printf(out, " in %" PRIu64 " runs and %.1f s, with seed %" PRIu64, self->tally.runs,
                self->tally.seconds, self->plan->seed);
    if (self->plan->subject->kind == NAV_WORLD_BLOCKS)
        text_printf(out, " and the physics %s", nav_physics_name(self->plan->subject->physics));
    text_add(out, process_was_interrupted() ? "; interrupted\n" : "\n");
    if (self->since)
        describe_since(self, out);
    outside_body_describe(out);
    describe_bodies(self->plan->subject, out);
    if (self->plan->subject->oracle == SCENARIO_CHECK_REACHABILITY)
        describe_costs(self, out);
    tally_describe(self->tally.judged, out);
}

static void write_text(const campaign_report *self, text *out)
{
    for (size_t i = 0; self->mended && i < self->mended->found.count; i++)
        describe_finding(&self->mended->found.items[i], COLOUR_GREEN, ", mended", out);
    for (size_t i = 0; i < self->findings->found.count; i++) {
        const finding *entry = &self->findings->found.items[i];
        describe_finding(entry, entry->known ? COLOUR_YELLOW : COLOUR_RED,
                         entry->known  ? ", known"
                         : self->since ? ", new"
                                       : "",
                         out);
    }
    if (self->overlooked_worlds)
        write_overlooked(self, out);
    report_summarise(self, out);
}

void report_print(const campaign_report *self, bool as_json)
{
    json_writer json = {0};
    if (as_json)
        write_json(self, &json);
    else
        write_text(self, &json.out);
    command_print(&json.out);
}
