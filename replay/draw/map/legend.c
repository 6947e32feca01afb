#include "replay/draw/map/panel.h"
#include "replay/draw/map/relief.h"
#include "replay/draw/surfaces.h"
#include "replay/draw/theme.h"

#include <stdlib.h>

enum { ROW = 32, SWATCH = 16, RAMP = 48, WORD_GAP = 10, ENTRY_GAP = 26, WORDS_LIMIT = 320 };

/* Entries follow each other as words do. */
typedef struct {
    canvas *image; /* NULL to measure */
    rectangle area;
    int x, y;
} flow;

/* Writes the words, and returns the place for a swatch before them. */
static rectangle add_entry(flow *self, font *face, int swatch_width, const char *words, color ink)
{
    int width = (int)fmin(font_width(face, words), WORDS_LIMIT);
    if (self->x > 0 && self->x + swatch_width + WORD_GAP + width > self->area.width) {
        self->x = 0;
        self->y += ROW;
    }
    int x = self->area.x + self->x, y = self->area.y + self->y;
    if (self->image)
        font_draw(face, self->image, x + swatch_width + WORD_GAP,
                  y + (ROW - font_line_height(face)) / 2, width, words, ink);
    self->x += swatch_width + WORD_GAP + width + ENTRY_GAP;
    return (rectangle){x, y + (ROW - SWATCH) / 2, swatch_width, SWATCH};
}

static void add_symbol(flow *self, font *face, symbol sign, const char *words, color ink)
{
    rectangle swatch = add_entry(self, face, SWATCH, words, ink);
    if (self->image)
        symbol_draw(self->image, sign, swatch);
}

static void add_kind(flow *self, font *face, const spot_kind *kind)
{
    text words = {0};
    text_printf(&words, "%s × %zu", kind->name, kind->count);
    if (kind->accepted)
        text_printf(&words, " (%zu accepted)", kind->accepted);
    add_symbol(self, face, kind->sign, text_string(&words), THEME_INK);
    free(words.bytes);
}

static void add_tone(flow *self, font *face, uint8_t tag, int width, const char *words)
{
    rectangle swatch = add_entry(self, face, width, words, THEME_FAINT_INK);
    if (!self->image)
        return;
    canvas_fill(self->image, rectangle_inset(swatch, -1), THEME_FAINT_INK, 0.5);
    for (int x = 0; x < width; x++)
        canvas_fill(self->image, (rectangle){swatch.x + x, swatch.y, 1, SWATCH},
                    relief_tone(SURFACE_GROUND_TINT, tag, width == RAMP ? 1.8 * x / RAMP - 0.9 : 0),
                    1);
}

static void add_ground(flow *self, const map_sheet *sheet)
{
    const level_map *map = sheet->map;
    font *face = sheet->fonts.small;
    bool is_flat = nav_world_grid(map->world), has_ground = map->ground.count > 0,
         has_faint = false;
    for (size_t i = 0; i < sheet->kinds.count; i++)
        has_faint |= sheet->kinds.items[i].accepted > 0;
    if (has_faint)
        add_symbol(self, face, (symbol){THEME_FAINT_INK, SHAPE_CIRCLE, true}, "accepted",
                   THEME_FAINT_INK);
    if (map->starts.count)
        add_symbol(self, face, START_SYMBOL, "start", THEME_FAINT_INK);
    if (is_flat)
        add_tone(self, face, TAG_REACHED, SWATCH, has_ground ? "reached" : "ground");
    else
        add_tone(self, face, TAG_REACHED, RAMP,
                 has_ground ? "reached, low to high" : "ground, low to high");
    if (storey_base(&sheet->storeys, sheet->storeys.count - 1) > -INFINITY)
        add_tone(self, face, TAG_BELOW, SWATCH, "on a lower storey");
    if (has_ground)
        add_tone(self, face, TAG_UNREACHED, SWATCH, "not reached");
    add_tone(self, face, TAG_SOLID, SWATCH, "wall");
}

int legend_draw(const map_sheet *sheet, canvas *image, rectangle area)
{
    flow entries = {image, area, 0, 0};
    for (size_t i = 0; i < sheet->kinds.count; i++)
        add_kind(&entries, sheet->fonts.body, &sheet->kinds.items[i]);
    if (sheet->kinds.count > 2)
        entries.x = area.width;
    add_ground(&entries, sheet);
    return entries.y + ROW;
}
