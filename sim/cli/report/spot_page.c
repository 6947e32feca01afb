/* The page of `audit`, `soak` and `fuzz`: the map, a table of the spots, and a card for each. */
#include "sim/cli/report/spot_parts.h"

#include <stdlib.h>

static void add_sentence(const char *opening, const char *sentence, const char *closing, text *out)
{
    text printable = {0};
    text_add_printable(&printable, sentence);
    text_add_element(out, opening, printable.bytes, closing);
    free(printable.bytes);
}

static void add_error(const char *error, text *out)
{
    text_add(out, "<article class=\"error\">\n<h2><b>error</b></h2>\n");
    add_sentence("<pre>", error, "</pre>\n</article>\n", out);
}

/* Writes it too. */
static bool add_map(const char *folder, const text *map, text *out, problem *why)
{
    text name = {0};
    text_add(&name, "map");
    page_find_free_name(folder, &(page_file){".png", OUTPUT_PNG}, 1, &name);
    text_printf(out,
                "<p><a href=\"%s.png\"><img src=\"%s.png\" "
                "alt=\"The level from above, with its numbered spots\"></a></p>\n",
                name.bytes, name.bytes);
    char *path = text_format("%s/%s.png", folder, name.bytes);
    bool written = output_write(path, OUTPUT_PNG, map, why);
    free(path);
    free(name.bytes);
    return written;
}

/* ---- The table ---- */

/* Those that some spot has a value for. */
typedef struct {
    bool cause, size, traffic;
} columns;

static columns columns_of(spot_list spots)
{
    columns has = {0};
    for (size_t i = 0; i < spots.count; i++) {
        has.cause |= spots.items[i].cause != NULL;
        has.size |= spots.items[i].places.count > 0;
        has.traffic |= spots.items[i].traffic > 0;
    }
    return has;
}

static void add_row(const spot_report *found, size_t index, columns has, text *out)
{
    const spot *told = &found->spots.items[index];
    text_printf(out, "<tr class=\"%s\"><td><a href=\"#spot-%zu\">%zu</a>",
                grade_name(spot_grade(told)), index + 1, index + 1);
    text_add_element(out, "<td><b>", told->kind, "</b>");
    text_add_element(out, " ", told->standing, "");
    if (has.cause)
        text_add_element(out, "<td class=\"cause\">", told->cause ? told->cause : "", "");
    if (found->world)
        text_printf(out, "<td>%s", word_point(found->world, told->at).text);
    if (has.size)
        text_printf(out, "<td>%s", spot_size(found, told).text);
    if (has.traffic)
        text_printf(out, "<td>%s", spot_traffic(told).text);
    text_printf(out, "<td><a href=\"#spot-%zu\">", index + 1);
    add_sentence("", told->explanation, "", out);
    text_add(out, "</a>\n");
}

static void add_table(const spot_report *found, text *out)
{
    columns has = columns_of(found->spots);
    text_printf(out, "<table class=\"spots\">\n<tr><th>No.<th>Kind%s%s%s%s<th>What happens\n",
                has.cause ? "<th>Cause" : "", found->world ? "<th>Place" : "",
                has.size ? "<th>Size" : "", has.traffic ? "<th>Traffic" : "");
    for (size_t i = 0; i < found->spots.count; i++)
        add_row(found, i, has, out);
    text_add(out, "</table>\n");
}

/* ---- The cards ---- */

static void add_image(const char *name, const char *extension, const char *alt, text *out)
{
    text_printf(out,
                "<a href=\"%s%s\"><img src=\"%s%s\" width=\"%d\" height=\"%d\" loading=\"lazy\" "
                "alt=\"%s\"></a>",
                name, extension, name, extension, CLIP_WIDTH, CLIP_HEIGHT, alt);
}

static void add_files(const spot_files *files, text *out)
{
    if (files->has_clip) {
        text_add(out, files->has_plan ? "<p class=\"pair\">" : "<p>");
        add_image(files->name, ".gif", "An animation of the failure", out);
        if (files->has_plan)
            add_image(files->name, ".png", "Its world from above", out);
        text_add(out, "</p>\n");
    }
    if (files->has_replay)
        page_add_replay(files->name, out);
    if (files->has_scenario)
        text_printf(
            out, "<p><a href=\"%s.json\">Its scenario</a> is for <code>wayproof run</code></p>\n",
            files->name);
}

static void add_card(const spot_report *found, size_t index, const spot_files *files, text *out)
{
    const spot *told = &found->spots.items[index];
    text title = {0}, measures = {0};
    spot_add_title(found, told, &title);
    spot_add_measures(found, told, "", &measures);
    text_printf(out, "<article class=\"%s\" id=\"spot-%zu\">\n<h2><b>%zu</b>",
                grade_name(spot_grade(told)), index + 1, index + 1);
    text_add_element(out, " ", title.bytes, "</h2>\n");
    text_add_element(out, "<p class=\"file\">", measures.bytes, "</p>\n");
    add_sentence("<p>", told->explanation, "</p>\n", out);
    add_files(files, out);
    text_add(out, "</article>\n");
    free(title.bytes);
    free(measures.bytes);
}

static void add_spots(const spot_report *found, const spot_files *files, text *out)
{
    if (found->spots.count == 0)
        return;
    add_table(found, out);
    text_add(out, "<p>To go from spot to spot, run <code>wayproof view</code> on this folder.</p>\n"
                  "<main>\n");
    for (size_t i = 0; i < found->spots.count; i++)
        add_card(found, i, &files[i], out);
    text_add(out, "</main>\n");
}

/* A file that cannot be written costs its link, and not the page. */
bool spot_page_write(const char *folder, const spot_report *found, const text *map, problem *why)
{
    spot_files *files = allocate(found->spots.count, sizeof *files);
    bool complete = spot_files_write(folder, found, files, why);
    text summary = {0}, page = {0};
    text_printf(&summary, "wayproof %s ", found->command);
    text_add_printable(&summary, found->file ? found->file : "");
    text_printf(&summary, "\n%s", found->summary);
    page_begin(summary.bytes, &page);
    if (found->error)
        add_error(found->error, &page);
    if (found->world)
        complete &= add_map(folder, map, &page, why);
    add_spots(found, files, &page);
    text_add(&page, "</html>\n");
    free(summary.bytes);
    free(files);
    return reports_save_page(folder, page, why) && complete;
}
