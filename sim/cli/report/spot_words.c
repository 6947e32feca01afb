/* How every form tells of a spot. */
#include "sim/cli/report/spot_parts.h"
#include "sim/cli/terminal.h"
#include "sim/outside/arguments.h"

#include <stdio.h>

grade spot_grade(const spot *told)
{
    return told->standing ? GRADE_KNOWN : GRADE_FAILED;
}

label spot_size(const spot_report *found, const spot *told)
{
    label size;
    snprintf(size.text, sizeof size.text, "%zu %s%s", told->places.count,
             found->unit ? found->unit : "place", plural(told->places.count));
    return size;
}

label spot_traffic(const spot *told)
{
    label share = {"under 0.1%"};
    if (told->traffic == 0 || told->traffic >= 0.001)
        snprintf(share.text, sizeof share.text, "%.1f%%", 100 * told->traffic);
    return share;
}

static void add_after_kind(const spot_report *found, const spot *told, text *out)
{
    if (told->cause) {
        text_add(out, " ");
        text_add_printable(out, told->cause);
    }
    if (found->world)
        text_printf(out, " at %s", word_point(found->world, told->at).text);
}

void spot_add_title(const spot_report *found, const spot *told, text *out)
{
    text_add(out, told->kind);
    add_after_kind(found, told, out);
}

void spot_add_measures(const spot_report *found, const spot *told, const char *lead, text *out)
{
    if (told->places.count > 0) {
        text_printf(out, "%s%s", lead, spot_size(found, told).text);
        lead = ", ";
    }
    if (told->traffic > 0) {
        text_printf(out, "%s%s of the traffic", lead, spot_traffic(told).text);
        lead = ", ";
    }
    if (told->standing)
        text_printf(out, "%s%s", lead, told->standing);
}

void spot_add_details(const spot *told, const char *indent, text *out)
{
    text_add(out, indent);
    text_add_printable(out, told->explanation);
    text_add(out, "\n");
    if (!told->replay && !told->scenario)
        return;
    text_printf(out, "%ssee it: wayproof %s ", indent, told->replay ? "view" : "run");
    text_add_shell_word(out, told->replay ? told->replay : told->scenario);
    if (!told->replay)
        arguments_repeat_with_models(out);
    text_add(out, "\n");
}

void spots_describe(const spot_report *found, text *out)
{
    size_t replays = 0;
    for (size_t i = 0; i < found->spots.count; i++) {
        const spot *told = &found->spots.items[i];
        text_printf(out, "%2zu. ", i + 1);
        text_add_coloured(out, told->standing ? COLOUR_YELLOW : COLOUR_RED, told->kind);
        add_after_kind(found, told, out);
        spot_add_measures(found, told, ": ", out);
        text_add(out, "\n");
        spot_add_details(told, "    ", out);
        replays += told->replay != NULL;
    }
    if (replays < 2)
        return;
    text_add(out, "see them all: wayproof view ");
    text_add_shell_word(out, found->folder);
    text_add(out, "\n");
}
