/* Light on a relief. It comes from the north-west, as on any map. */
#include "replay/base/memory.h"
#include "replay/draw/map/relief.h"
#include "replay/draw/theme.h"

#include <stdlib.h>

enum {
    SOLID_TONE = 0x1d222c,
    UNREACHED_TONE = 0x414a5a,
    BELOW_TONE = 0x66758c,
    PALE_TONE = 0xf2efe6,
    LOW_TONE = 0x8499b5,
    HIGH_TONE = 0xfffbef
};
enum { RIM = 2, STRIPE = 7, SHADOW_LENGTH = 14 }; /* pixels */

static const double SUN_SLOPE = 4;

color relief_tone(color own, uint8_t tag, double rise)
{
    if (tag == TAG_SOLID)
        return color_mix(own, SOLID_TONE, color_share(0.86));
    if (tag == TAG_UNREACHED)
        return color_dim(color_mix(own, UNREACHED_TONE, color_share(0.78)),
                         color_share(0.86 + 0.13 * rise));
    if (tag == TAG_BELOW)
        return color_mix(own, BELOW_TONE, color_share(0.75));
    color pale = color_mix(own, PALE_TONE, color_share(0.45));
    return rise > 0 ? color_mix(pale, HIGH_TONE, color_share(0.6 * rise))
                    : color_mix(pale, LOW_TONE, color_share(-0.75 * rise));
}

/* The pixel this far off, or the one itself at the picture's edge. */
static int neighbour(const canvas *image, int x, int y, int across, int down)
{
    bool is_inside =
        x + across >= 0 && x + across < image->width && y + down >= 0 && y + down < image->height;
    return is_inside ? (y + down) * image->width + x + across : y * image->width + x;
}

/* How much higher another pixel is. The void counts as level. */
static double rise_to(const canvas *image, int at, int other)
{
    return isinf(image->depths[other]) ? 0 : image->depths[at] - image->depths[other];
}

static double slope_light(const relief *self, int x, int y)
{
    const canvas *image = &self->image;
    int at = y * image->width + x;
    double slope = (rise_to(image, at, neighbour(image, x, y, 1, 1)) -
                    rise_to(image, at, neighbour(image, x, y, -1, -1))) *
                   self->eye.scale / 2;
    return 1 + 0.25 * slope / (1 + fabs(slope));
}

/* A line at the foot of each step, which is darker if that is too high to climb. */
static double step_light(const relief *self, int x, int y)
{
    const canvas *image = &self->image;
    int at = y * image->width + x;
    double headroom = self->storey->columns->headroom, rise = 0;
    for (int side = 0; side < 4; side++) {
        int away = side & 1 ? RIM : -RIM;
        int other = neighbour(image, x, y, side & 2 ? away : 0, side & 2 ? 0 : away);
        double step = rise_to(image, at, other);
        rise = step > rise ? step : rise;
    }
    if (rise < 0.04 * headroom || rise < 2.5 * RIM / self->eye.scale)
        return 1;
    return rise > 0.75 * headroom ? 0.42 : 0.72;
}

/* `*shadow` is the height below which the sun does not reach, carried along a diagonal. */
static double shadow_light(const relief *self, float *shadow, float height)
{
    float fall = (float)(SUN_SLOPE / self->eye.scale), longest = SHADOW_LENGTH * fall;
    float depth = *shadow - fall - height;
    depth = depth > longest ? longest : depth > 0 ? depth : 0;
    *shadow = height + depth;
    return 1 - 0.3 * depth / (depth + 2 * fall);
}

static color lit(color tone, double light)
{
    return light > 1 ? color_mix(tone, color_mix(tone, HUE_WHITE, COLOR_WHOLE / 2),
                                 color_share(light - 1))
                     : color_dim(tone, color_share(light));
}

/* A spot's ground has stripes and a rim of its hue, so that it is never taken for a carpet. */
static color tinted(const relief *self, const kind_list *kinds, int x, int y, color tone)
{
    uint8_t tag = self->tags[y * self->image.width + x];
    bool is_rim = false, is_accepted = (tag - TAG_SPOT) % 2;
    for (int corner = 0; corner < 4; corner++)
        is_rim |= tag != self->tags[neighbour(&self->image, x, y, corner & 1 ? RIM + 1 : -RIM - 1,
                                              corner & 2 ? RIM + 1 : -RIM - 1)];
    color hue = kinds->items[(tag - TAG_SPOT) / 2].sign.hue;
    double share = is_rim ? 1 : (x + y) / STRIPE % 2 ? 0.85 : 0.55;
    return color_mix(tone, is_rim ? color_dim(hue, color_share(0.8)) : hue,
                     color_share(is_accepted ? 0.4 * share : share));
}

static color tone_at(const relief *self, const kind_list *kinds, bool has_ground, int x, int y)
{
    const slice *storey = self->storey;
    int at = y * self->image.width + x;
    uint8_t tag = !has_ground && self->tags[at] == TAG_UNREACHED ? TAG_REACHED : self->tags[at];
    double rise = -self->image.depths[at] - storey->mean;
    double spread = fmax(storey->deviation, storey->columns->headroom);
    color tone = relief_tone(self->image.pixels[at], tag, rise / (fabs(rise) + spread));
    return tag >= TAG_SPOT ? tinted(self, kinds, x, y, tone) : tone;
}

/* A cut through rock is left flat, since its heights are only those of the ceilings. */
void relief_shade(relief *self, const kind_list *kinds, bool has_ground)
{
    canvas *image = &self->image;
    size_t diagonals = (size_t)image->width + (size_t)image->height;
    float *shadows = allocate(diagonals, sizeof *shadows);
    for (size_t i = 0; i < diagonals; i++)
        shadows[i] = -INFINITY;
    for (int y = 0, at = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++, at++) {
            float *shadow = &shadows[x - y + image->height];
            if (isinf(image->depths[at])) {
                *shadow = -INFINITY;
                continue;
            }
            double light = slope_light(self, x, y) * step_light(self, x, y) *
                           shadow_light(self, shadow, -image->depths[at]);
            bool is_flat = self->tags[at] == TAG_SOLID && !self->storey->is_top;
            image->pixels[at] = lit(tone_at(self, kinds, has_ground, x, y), is_flat ? 1 : light);
        }
    free(shadows);
}
