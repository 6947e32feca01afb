/* The page of `run`: a card for each run that went wrong, then a table of them all. */
#include "replay/base/output.h"
#include "replay/draw/picture.h"
#include "replay/explain/explain.h"
#include "sim/cli/report/report.h"

#include <ctype.h>
#include <stdlib.h>

enum { PICTURE_WIDTH = 1280, PICTURE_HEIGHT = 720 };

/* It needs no escaping, only this run gets it, and no file of the user's has it. */
static char *name_attachment(const char *folder, const suite_run *ran)
{
    static const page_file files[] = {{".replay", OUTPUT_REPLAY}, {".png", OUTPUT_PNG}};
    text name = {0};
    text_printf(&name, "%zu-%.60s", ran->number + 1, ran->source.name);
    for (char *letter = name.bytes; *letter; letter++)
        if (!isalnum((unsigned char)*letter))
            *letter = '-';
    page_find_free_name(folder, files, COUNT_OF(files), &name);
    return name.bytes;
}

bool page_attach_failure(const char *folder, report_entry *entry, problem *why)
{
    const text *bytes = &entry->run->replay;
    char *name = name_attachment(folder, entry->run);
    char *replay_path = text_format("%s/%s.replay", folder, name);
    char *picture_path = text_format("%s/%s.png", folder, name);
    replay *recording = replay_parse(bytes->bytes, bytes->size, replay_path, why);
    view_request request = {.width = PICTURE_WIDTH, .height = PICTURE_HEIGHT};
    bool saved = recording && output_write(replay_path, OUTPUT_REPLAY, bytes, why) &&
                 picture_write_png(recording, &request, picture_path, why);
    incident first;
    if (saved && explain_first_failure(recording, &first))
        explain_fully(recording, &first, &entry->account);
    entry->attachment = saved ? copy_text(name) : NULL;
    replay_close(recording);
    free(name);
    free(replay_path);
    free(picture_path);
    return saved;
}

static void add_attachment(const report_entry *entry, text *out)
{
    text_printf(
        out, "<a href=\"%s.png\"><img src=\"%s.png\" width=\"%d\" height=\"%d\" loading=\"lazy\"",
        entry->attachment, entry->attachment, PICTURE_WIDTH, PICTURE_HEIGHT);
    text_add_attribute(out, "alt",
                       entry->run->explanation.bytes ? entry->run->explanation.bytes
                                                     : "The run as it failed");
    text_add(out, "></a>\n");
    text_add_element(out, "<details><summary>The explanation in full</summary><pre>",
                     entry->account.bytes, "</pre></details>\n");
    page_add_replay(entry->attachment, out);
}

void page_cards_add(const report_entry *entry, text *out)
{
    if (entry->grade == GRADE_PASSED)
        return;
    text_printf(out, "<article class=\"%s\"", grade_name(entry->grade));
    if (entry->attachment)
        text_add_attribute(out, "id", entry->attachment);
    text_printf(out, ">\n<h2><b>%s</b>", grade_name(entry->grade));
    text_add_element(out, " ", text_string(&entry->title), "</h2>\n");
    text_add_element(out, "<p class=\"file\">", entry->run->file, "</p>\n");
    text_add_element(out, "<p>", entry->run->source.description, "</p>\n");
    text_add_element(out, "<pre>", entry->details.bytes, "</pre>\n");
    if (entry->attachment)
        add_attachment(entry, out);
    text_add(out, "</article>\n");
}

void page_rows_add(const report_entry *entry, text *out)
{
    text_printf(out, "<tr class=\"%s\"><td><b>%s</b><td>", grade_name(entry->grade),
                grade_name(entry->grade));
    if (entry->attachment)
        text_printf(out, "<a href=\"#%s\">", entry->attachment);
    text_add_element(out, "", text_string(&entry->title), entry->attachment ? "</a>" : "");
    text_add_element(out, "<td>", text_string(&entry->outcome), "");
    text_add_element(out, "<pre>", entry->grade == GRADE_PASSED ? entry->details.bytes : NULL,
                     "</pre>");
    text_add(out, "\n");
}

text report_as_page(const report *all)
{
    text summary = report_as_summary(all);
    text out = {0};
    page_begin(text_string(&summary), &out);
    text_printf(&out,
                "<main>\n%s</main>\n<h2>Every run</h2>\n"
                "<table>\n<tr><th>Result<th>Scenario<th>Outcome\n%s</table>\n</html>\n",
                text_string(&all->parts[FORM_PAGE_CARDS]),
                text_string(&all->parts[FORM_PAGE_ROWS]));
    free(summary.bytes);
    return out;
}
