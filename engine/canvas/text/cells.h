/* A line as its grapheme clusters, from the left. A ligature is shared evenly among its own. */
#ifndef GESSO_CANVAS_TEXT_CELLS_H
#define GESSO_CANVAS_TEXT_CELLS_H

#include "canvas/text/block.h"

typedef struct gso_text_cell {
    size_t start; /* these two are offsets */
    size_t end;
    float left; /* these two are ems from the left of the block */
    float right;
    bool right_to_left;
} gso_text_cell;

/* Starts zeroed but for the allocator. Its user deallocates `items`. */
typedef struct gso_text_cells {
    const gso_allocator *allocator;
    gso_text_cell *items;
    size_t count;
    size_t capacity;
    bool is_out_of_memory; /* so some are left out */
} gso_text_cells;

/* Replaces the cells. The block's layout has its boundaries. */
void gso_cells_read(gso_text_cells *cells, const gso_text_block *block, int line);

#endif
