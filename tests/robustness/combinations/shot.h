/* Drawing a view, and what comes of it. */
#ifndef GESSO_TESTS_SHOT_H
#define GESSO_TESTS_SHOT_H

#include "view.h"

typedef enum plane {
    PICTURE,
    DEPTH,
    IDS,
    NORMALS,
    MOTION,
    PLANE_COUNT
} plane;

/* Where a view is drawn. */
typedef struct film {
    gso_target target;
    int width;
    int height;
    gso_rect area;
    gso_data_outputs data;
    /* Optional: another view and its film, which get a frame before each of this one's. */
    const view *rival;
    const struct film *rival_film;
} film;

/* The area of each plane. Those that were not drawn have no pixels. */
typedef struct shot {
    gso_image planes[PLANE_COUNT];
} shot;

/* With margins, the area is part of a larger target. */
gso_target_desc film_target_desc(const view *seen, bool has_margins);

/* A null target is created. */
film film_create(const view *seen, bool has_margins, gso_target target);

/* The desc of the view's last frame. */
gso_render_desc film_render_desc(const view *seen, const film *onto);

/* Clears the film, draws all the view's frames from a cut, and reads the last. It fails on a number
 * that is not finite, and on any change to the margins. The shot lasts until shots_free(). */
shot shot_take(const view *seen, const film *onto);
shot shot_read(gso_context *ctx, const film *from);
void shots_free(void);

typedef struct production {
    stage set;
    view seen;
    film onto;
} production;

/* Builds all of it, and takes a shot. */
shot production_start(production *self, gso_context *ctx, const combination *mix);

/* shot_compare.c. Planes that either lacks are left out. A failure saves both pictures in
 * GESSO_REPORT_DIR, if that is set. */
#define EXACTLY ((gso_tolerance){0})
void assert_shots_match(const shot *actual, const shot *expected, gso_tolerance tolerance,
                        const char *what);
void shot_save(const shot *taken, const char *name);

#endif
