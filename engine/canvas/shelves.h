/* Packs rectangles into a square, in rows of similar heights. The square may grow at any time. */
#ifndef GESSO_CANVAS_SHELVES_H
#define GESSO_CANVAS_SHELVES_H

#include <gesso/base.h>

/* Starts zeroed. Setting `count` to 0 empties it; its user deallocates `rows`. */
typedef struct gso_shelves {
    gso_rect *rows; /* the width is how much of a row is taken */
    size_t count;
    size_t capacity;
} gso_shelves;

/* Finds a place for the size in `*place`, and sets its corner. Gives GSO_ERROR_LIMIT if there is no
 * room, or GSO_ERROR_OUT_OF_MEMORY, and sets no message. */
gso_result gso_shelves_place(gso_shelves *shelves, const gso_allocator *allocator, int side,
                             gso_rect *place);

#endif
