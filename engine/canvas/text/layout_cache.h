/* The layouts of text that was lately used. */
#ifndef GESSO_CANVAS_TEXT_LAYOUT_CACHE_H
#define GESSO_CANVAS_TEXT_LAYOUT_CACHE_H

#include "canvas/text/content.h"
#include "canvas/text/layout.h"

/* Checks a desc, and finds or makes its layout. Both results are valid until the next call. NULL,
 * with the error set, on failure. */
gso_layout *gso_layout_get(gso_context *ctx, const gso_text_desc *desc, gso_text_content *content);

/* Counts memory that has been hung on a layout. */
void gso_layout_add_cost(gso_context *ctx, gso_layout *layout, size_t bytes);

#endif
