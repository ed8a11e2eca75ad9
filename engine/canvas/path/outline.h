/* The outline of a path's fill or stroke under a transform, and its tiles. */
#ifndef GESSO_CANVAS_PATH_OUTLINE_H
#define GESSO_CANVAS_PATH_OUTLINE_H

#include "canvas/path/workspace.h"

/* Of the fill if `pen` is NULL. It is true within `clip`, and lasts until the workspace or the path
 * is next used. A failure sets no error. */
gso_result gso_path_outline(gso_path_workspace *work, gso_path_data *path, const gso_pen *pen,
                            gso_xy_transform transform, gso_rect clip, gso_placed_outline *outline);

/* The pixels of `clip` that it touches. None has no width. */
gso_rect gso_outline_pixels(const gso_placed_outline *outline, gso_rect clip);

/* Whether it is a rectangle of whole pixels. */
bool gso_outline_is_whole_pixels(const gso_placed_outline *outline);

/* Adds its tiles over `pixels` to `texels`, and leaves their blocks in the workspace's grid. False
 * if memory runs out. */
bool gso_outline_to_tiles(gso_path_workspace *work, const gso_placed_outline *outline,
                          gso_rect pixels, bool as_one_block, gso_texel_list *texels);

#endif
