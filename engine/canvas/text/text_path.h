/* Text as a path. */
#ifndef GESSO_CANVAS_TEXT_TEXT_PATH_H
#define GESSO_CANVAS_TEXT_TEXT_PATH_H

#include "canvas/text/block.h"

/* The size of the em in a kept path. */
#define GSO_KEPT_PATH_SIZE 64.0f

/* What an outline goes round: the block's plain glyphs and its lines, with its corner at the
 * origin. The layout keeps the path, so that the canvas can reuse its work. */
gso_result gso_block_keep_path(gso_context *ctx, const gso_text_block *block, gso_path *path);

#endif
