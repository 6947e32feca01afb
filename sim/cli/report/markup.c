#include "sim/cli/report/forms.h"

#include <string.h>

/* XML has no way to hold control characters, or U+FFFE and U+FFFF. */
static void add_escaped(text *out, const char *string, const char *special)
{
    while (*string) {
        uint32_t character = 0;
        size_t size = utf8_decode(string, &character);
        if (size == 0 || (character < ' ' && character != '\n' && character != '\t') ||
            character == 0xFFFE || character == 0xFFFF)
            text_add(out, "&#xFFFD;");
        else if (strchr(special, *string))
            text_printf(out, "&#%u;", character);
        else
            text_append(out, string, size);
        string += size ? size : 1;
    }
}

void text_add_markup(text *out, const char *string)
{
    add_escaped(out, string, "&<>");
}

void text_add_attribute(text *out, const char *name, const char *value)
{
    text_printf(out, " %s=\"", name);
    add_escaped(out, value, "&<>\"\n\t");
    text_add(out, "\"");
}

void text_add_element(text *out, const char *opening, const char *content, const char *closing)
{
    if (!content)
        return;
    text_add(out, opening);
    text_add_markup(out, content);
    text_add(out, closing);
}
