/* The marks' hues are Okabe and Ito's, which stay apart under the common kinds of colour blindness.
 * No two layers differ by hue alone: each has a shape of its own as well. */
#ifndef REPLAY_DRAW_THEME_H
#define REPLAY_DRAW_THEME_H

enum {
    HUE_ORANGE = 0xe69f00,
    HUE_SKY = 0x56b4e9,
    HUE_GREEN = 0x009e73,
    HUE_YELLOW = 0xf0e442,
    HUE_BLUE = 0x0072b2,
    HUE_VERMILION = 0xd55e00,
    HUE_PURPLE = 0xcc79a7,
    HUE_WHITE = 0xffffff,

    THEME_SKY_TOP = 0x27303f,
    THEME_SKY_BOTTOM = 0x171c25,
    THEME_PANEL = 0x101319,
    THEME_INSET = 0x232935,
    THEME_INK = 0xe8ebf0,
    THEME_FAINT_INK = 0x98a1b0,
    THEME_OUTLINE = 0x0a0c10
};

#endif
