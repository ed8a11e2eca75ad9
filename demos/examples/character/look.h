/* What the screen's panels share: colours, fonts, icons, and the plainest things to draw. */
#ifndef GESSO_EXAMPLES_LOOK_H
#define GESSO_EXAMPLES_LOOK_H

#include "icons.h"

#include <gesso/gesso.h>

#define TURN 6.2831853f

#define PALE ((gso_color){0.92f, 0.93f, 0.98f, 1})
#define MUTED ((gso_color){0.6f, 0.63f, 0.76f, 1})
#define GOLD ((gso_color){1, 0.8f, 0.36f, 1})
#define EMBER ((gso_color){1, 0.5f, 0.22f, 1})
#define RUBY ((gso_color){0.96f, 0.3f, 0.4f, 1})
#define SKY ((gso_color){0.35f, 0.7f, 1, 1})
#define MOSS ((gso_color){0.38f, 0.84f, 0.52f, 1})
#define VIOLET ((gso_color){0.7f, 0.48f, 1, 1})
#define WELL ((gso_color){0.04f, 0.045f, 0.09f, 1})

typedef struct screen_look {
    gso_context *ctx;
    gso_font regular;
    gso_font bold;
    gso_font italic;
    gso_svg icons[ICON_COUNT];
    gso_sprite coin; /* for lines of text */
    gso_path shape;  /* for whatever is built and drawn at once */
} screen_look;

/* False, with the context's error set, on failure. */
bool look_create(gso_context *ctx, screen_look *look);

static inline gso_color faded(gso_color color, float alpha)
{
    return (gso_color){color.r, color.g, color.b, alpha};
}

static inline bool box_holds(gso_box box, gso_vec2 point)
{
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

/* Empties the shared path, and returns it. */
gso_path look_new_shape(const screen_look *look);

void draw_panel(const screen_look *look, gso_box box);
void draw_heading(const screen_look *look, const char *text, float x, float y);
void draw_icon(const screen_look *look, icon_name name, gso_vec2 center, float size,
               gso_color color);

#endif
