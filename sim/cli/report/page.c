/* A static page: a card for each run that went wrong, then a table of them all. */
#include "replay/base/output.h"
#include "replay/draw/picture.h"
#include "replay/explain/explain.h"
#include "sim/cli/report/report.h"

#include <ctype.h>
#include <stdlib.h>

enum { PICTURE_WIDTH = 1280, PICTURE_HEIGHT = 720 };

/* The policy keeps the page from running or fetching anything, whatever it comes to hold. */
static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
    "img-src 'self' file:; style-src 'unsafe-inline'\">\n"
    "<title>Wayproof report</title>\n<style>\n"
    ":root { color-scheme: light dark }\n"
    "body { font: 16px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto;"
    " padding: 0 1rem; overflow-wrap: anywhere }\n"
    "main { display: flex; flex-direction: column; gap: 1.5rem }\n"
    "article { border: 1px solid #8886; border-radius: 8px; padding: 0 1.25rem 1rem }\n"
    "article.known { order: 1 }\n"
    "h2 { font-size: 1.2rem; margin-bottom: 0 }\n"
    "img { max-width: 100%; height: auto; border-radius: 4px }\n"
    "pre { background: #8882; padding: .75rem; border-radius: 4px; white-space: pre-wrap }\n"
    "summary { cursor: pointer }\n"
    "table { border-collapse: collapse; width: 100%; margin-top: .5rem }\n"
    "th, td { text-align: left; padding: .2rem .75rem .2rem 0; border-top: 1px solid #8884 }\n"
    ".summary { white-space: pre-line; font-size: 1.1rem }\n"
    ".file { opacity: .7; margin-top: 0 }\n"
    "b { color: white; padding: .1em .5em; border-radius: 4px; font-size: .8rem;"
    " white-space: nowrap }\n"
    ".passed b { background: #1a7f37 } .known b { background: #9a6700 }\n"
    ".failed b, .error b { background: #cf222e }\n"
    "</style>\n<h1>Wayproof report</h1>\n";

static const char *const grade_names[GRADE_COUNT] = {[GRADE_PASSED] = "passed",
                                                     [GRADE_FAILED] = "failed",
                                                     [GRADE_KNOWN] = "known",
                                                     [GRADE_ERROR] = "error"};

static bool is_free(const char *folder, const char *name, const char *extension, output_kind kind)
{
    char *path = text_format("%s/%s%s", folder, name, extension);
    problem taken;
    bool free_to_use = output_may_write(path, kind, &taken);
    free(path);
    return free_to_use;
}

/* It needs no escaping, only this run gets it, and no file of the user's has it. */
static char *name_attachment(const char *folder, const suite_run *ran)
{
    text name = {0};
    text_printf(&name, "%zu-%.60s", ran->number + 1, ran->source.name);
    for (char *letter = name.bytes; *letter; letter++)
        if (!isalnum((unsigned char)*letter))
            *letter = '-';
    while (!is_free(folder, name.bytes, ".replay", OUTPUT_REPLAY) ||
           !is_free(folder, name.bytes, ".png", OUTPUT_PNG))
        text_add(&name, "_");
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

/* Adds nothing if there is no `content`. */
static void add_element(text *out, const char *opening, const char *content, const char *closing)
{
    if (!content)
        return;
    text_add(out, opening);
    text_add_markup(out, content);
    text_add(out, closing);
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
    add_element(out, "<details><summary>The explanation in full</summary><pre>",
                entry->account.bytes, "</pre></details>\n");
    text_printf(out,
                "<p>To play it, save <a href=\"%s.replay\" download>the replay</a> and run "
                "<code>wayproof view %s.replay</code></p>\n",
                entry->attachment, entry->attachment);
}

void page_cards_add(const report_entry *entry, text *out)
{
    if (entry->grade == GRADE_PASSED)
        return;
    text_printf(out, "<article class=\"%s\"", grade_names[entry->grade]);
    if (entry->attachment)
        text_add_attribute(out, "id", entry->attachment);
    text_printf(out, ">\n<h2><b>%s</b>", grade_names[entry->grade]);
    add_element(out, " ", text_string(&entry->title), "</h2>\n");
    add_element(out, "<p class=\"file\">", entry->run->file, "</p>\n");
    add_element(out, "<p>", entry->run->source.description, "</p>\n");
    add_element(out, "<pre>", entry->details.bytes, "</pre>\n");
    if (entry->attachment)
        add_attachment(entry, out);
    text_add(out, "</article>\n");
}

void page_rows_add(const report_entry *entry, text *out)
{
    text_printf(out, "<tr class=\"%s\"><td><b>%s</b><td>", grade_names[entry->grade],
                grade_names[entry->grade]);
    if (entry->attachment)
        text_printf(out, "<a href=\"#%s\">", entry->attachment);
    add_element(out, "", text_string(&entry->title), entry->attachment ? "</a>" : "");
    add_element(out, "<td>", text_string(&entry->outcome), "");
    add_element(out, "<pre>", entry->grade == GRADE_PASSED ? entry->details.bytes : NULL, "</pre>");
    text_add(out, "\n");
}

text report_as_page(const report *all)
{
    text summary = report_as_summary(all);
    text out = {0};
    text_printf(&out,
                "%s<p class=\"summary\">%s</p>\n<main>\n%s</main>\n<h2>Every run</h2>\n"
                "<table>\n<tr><th>Result<th>Scenario<th>Outcome\n%s</table>\n</html>\n",
                head, text_string(&summary), text_string(&all->parts[FORM_PAGE_CARDS]),
                text_string(&all->parts[FORM_PAGE_ROWS]));
    free(summary.bytes);
    return out;
}
