/* The part of a scene that reads one of the sun's shadow tiles. Only casters whose shadows can
 * reach it are drawn, and only the part of the tile that lies over it. */
#ifndef GESSO_SCENE_RENDER_RECEIVERS_H
#define GESSO_SCENE_RENDER_RECEIVERS_H

#include "scene/render/camera.h"

/* What is within both. */
typedef struct gso_receivers {
    gso_frustum slice;
    gso_bounds bounds;
} gso_receivers;

/* A slice of a camera's view, within the scene's bounds, and all within `margin` of that. `radius`
 * is that of a sphere at `center` around the slice. */
gso_receivers gso_receivers_create(const gso_camera_view *camera, gso_depth_range slice,
                                   gso_bounds scene, vec3s center, float radius, float margin);

/* Of a caster's box, for light that travels along `direction`. */
gso_overlap gso_receivers_test(const gso_receivers *receivers, const gso_bounds *caster,
                               vec3s direction);

/* The box around the receivers in a light's clip space, which may be empty. The matrix is
 * orthographic, and takes offsets from `origin`. */
gso_bounds gso_receivers_project(const gso_receivers *receivers, mat4s view_projection,
                                 gso_precise_point origin);

#endif
