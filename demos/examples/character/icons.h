/* The screen's icons, as SVG. */
#ifndef GESSO_EXAMPLES_ICONS_H
#define GESSO_EXAMPLES_ICONS_H

#include <gesso/svg.h>

typedef enum icon_name {
    ICON_SWORD,
    ICON_SHIELD,
    ICON_POTION,
    ICON_GEM,
    ICON_KEY,
    ICON_SCROLL,
    ICON_RING,
    ICON_COIN,
    ICON_FLAME,
    ICON_BOLT,
    ICON_FROST,
    ICON_LEAF,
    ICON_COUNT
} icon_name;

/* Each is square, and takes its main colour from `currentColor`. */
gso_svg icon_create(gso_context *ctx, icon_name name);

#endif
