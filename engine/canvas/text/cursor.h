/* A caret in a placed block, with the cells of its line. */
#ifndef GESSO_CANVAS_TEXT_CURSOR_H
#define GESSO_CANVAS_TEXT_CURSOR_H

#include "canvas/text/cells.h"

#include <gesso/caret.h>

typedef struct gso_text_cursor {
    gso_text_block block;
    gso_text_cells cells;
    size_t offset;
    bool is_trailing;
    int line;
    size_t edge; /* how many cells are to its left */
    float x;     /* in ems from the left of the block */
    bool right_to_left;
} gso_text_cursor;

/* The offset may be any. */
void gso_text_cursor_go_to_offset(gso_text_cursor *cursor, size_t offset, bool is_trailing);
void gso_text_cursor_go_to_x(gso_text_cursor *cursor, int line, float x);

/* For a move up or down, `x` is where it aims. */
void gso_text_cursor_move(gso_text_cursor *cursor, gso_caret_move move, float x);

/* The last line that starts at an offset or before it. */
int gso_layout_line_at(const gso_layout *layout, size_t offset);

#endif
