/* A draw list as the compute shaders read it: one array of words, and the runs that share a
 * dispatch.
 *
 * Triangles are numbered through the list, so that of two at one depth the later can win. The table
 * has, in this order:
 *
 *   items       its first id, the triangles of its mesh, its first element, its first instance or
 *               pick, the word of its state, and that of its instance count among the list's
 * commands work lists  for each item of a run that rasterises: its first triangle in the run, and
 * its word picks       of levels of detail states      flags, the run that shades it, its bias, its
 * material's row, and bindless handles
 *
 * shaders/scene/raster/items.glsl has this layout. */
#ifndef GESSO_SCENE_RENDER_RASTER_TABLE_H
#define GESSO_SCENE_RENDER_RASTER_TABLE_H

#include "scene/render/pass.h"

/* Makes room for the most that the scene can show, so that a new view allocates nothing. */
gso_result gso_visibility_table_reserve(const gso_render_job *job, size_t most_items);

/* Fills in the renderer's rasteriser. The table's length is a multiple of four words. */
gso_result gso_visibility_table_build(const gso_render_job *job, const gso_scene_pass *pass,
                                      gso_pass_features features, int samples);

#endif
