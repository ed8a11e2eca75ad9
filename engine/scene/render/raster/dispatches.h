/* The dispatches that rasterise and shade one pass. */
#ifndef GESSO_SCENE_RENDER_RASTER_DISPATCHES_H
#define GESSO_SCENE_RENDER_RASTER_DISPATCHES_H

#include "scene/render/pass.h"
#include "scene/render/raster/utilities.h"

/* What those leave on the GPU, until the next pass. */
typedef struct gso_visibility_picture {
    gso_rect area;
    gso_binding block;
    gso_binding keys;
    gso_binding colors;
} gso_visibility_picture;

gso_result gso_visibility_shade(const gso_render_job *job, const gso_scene_pass *pass,
                                const gso_target_info *target, const gso_visibility_output *output,
                                gso_visibility_picture *picture);

#endif
