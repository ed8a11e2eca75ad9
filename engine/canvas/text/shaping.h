/* From a paragraph's characters to a line's glyphs. */
#ifndef GESSO_CANVAS_TEXT_SHAPING_H
#define GESSO_CANVAS_TEXT_SHAPING_H

#include "canvas/text/layout.h"
#include "canvas/text/paragraph.h"
#include "canvas/text/run_shaper.h"

/* Starts zeroed. It gathers the runs and glyphs of a whole layout. */
typedef struct gso_shaper {
    gso_run_shaper run_shaper;
    struct gso_character_run *items;
    size_t item_capacity;
    gso_laid_run *runs;
    size_t run_count;
    size_t run_capacity;
    gso_laid_glyph *glyphs;
    size_t glyph_count;
    size_t glyph_capacity;
} gso_shaper;

void gso_shaper_free(gso_context *ctx, gso_shaper *shaper);

/* Appends the glyphs of some characters, as one line from the left, and gives its width. It also
 * sets those characters' advances and GSO_STARTS_GLYPHS. */
gso_result gso_shaper_add_line(gso_shaper *shaper, gso_paragraph *paragraph, size_t start,
                               size_t end, float *width);

/* Drops the runs from this one on, and their glyphs. */
void gso_shaper_rewind(gso_shaper *shaper, size_t run_count);

#endif
