/* A glyph's outline as straight edges. */
#ifndef GESSO_CANVAS_TEXT_FLATTEN_H
#define GESSO_CANVAS_TEXT_FLATTEN_H

#include "canvas/text/edges.h"
#include "canvas/text/outline.h"

/* From 64ths of a texel with y up, none of them negative, to texels down from `height`. False if
 * memory runs out. */
bool gso_outline_flatten(const gso_allocator *allocator, FT_Outline *outline, int height,
                         gso_glyph_edges *edges);

#endif
