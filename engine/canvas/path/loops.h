/* Polygons in pixels. Each is one gso_chain that ends where it starts, and goes any way. */
#ifndef GESSO_CANVAS_PATH_LOOPS_H
#define GESSO_CANVAS_PATH_LOOPS_H

#include "canvas/path/chains.h"

/* Adds polygons, pressed into the view's window, which leaves the winding inside it as it was.
 * `scratch` is working memory. The polygons' points are spoilt. */
gso_result gso_loops_add(gso_chains *loops, gso_polygons *polygons, const gso_path_view *view,
                         bool is_stroke, gso_polygons *scratch);

/* Does the sweep's work where that is quick to prove needless, as it is for most shapes of a user
 * interface: each loop goes once round the same point without turning back, and none meets another.
 * Returns false, and changes nothing, otherwise. */
bool gso_loops_resolve_nested(gso_chains *loops, gso_xy center, gso_region_rule rule);

#endif
