/* What the pages of all commands have in common. */
#include "sim/cli/report/forms.h"

#include <stdlib.h>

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
    ".spots { overflow-wrap: normal } .spots td { vertical-align: top }\n"
    ".spots td:not(:last-child, .cause) { white-space: nowrap }\n"
    ".spots td:last-child a { color: inherit; text-decoration: none; overflow-wrap: anywhere }\n"
    ".pair { display: flex; gap: .5rem }\n"
    "b { color: white; padding: .1em .5em; border-radius: 4px; font-size: .8rem;"
    " white-space: nowrap }\n"
    ".passed b { background: #1a7f37 } .known b { background: #9a6700 }\n"
    ".failed b, .error b { background: #cf222e }\n"
    "</style>\n<h1>Wayproof report</h1>\n";

void page_begin(const char *summary, text *out)
{
    text_add(out, head);
    text_add_element(out, "<p class=\"summary\">", summary, "</p>\n");
}

const char *grade_name(grade shown)
{
    static const char *const names[GRADE_COUNT] = {[GRADE_PASSED] = "passed",
                                                   [GRADE_FAILED] = "failed",
                                                   [GRADE_KNOWN] = "known",
                                                   [GRADE_ERROR] = "error"};
    return names[shown];
}

void page_add_replay(const char *name, text *out)
{
    text_printf(out,
                "<p>To play it, save <a href=\"%s.replay\" download>the replay</a> and run "
                "<code>wayproof view %s.replay</code></p>\n",
                name, name);
}

static bool is_free(const char *folder, const char *name, const page_file *files, size_t count)
{
    bool all_free = true;
    for (size_t i = 0; i < count && all_free; i++) {
        char *path = text_format("%s/%s%s", folder, name, files[i].extension);
        problem taken;
        all_free = output_may_write(path, files[i].kind, &taken);
        free(path);
    }
    return all_free;
}

void page_find_free_name(const char *folder, const page_file *files, size_t count, text *name)
{
    while (!is_free(folder, name->bytes, files, count))
        text_add(name, "_");
}
