/* A camera, worked out for one size of view. */
#ifndef GESSO_SCENE_RENDER_CAMERA_H
#define GESSO_SCENE_RENDER_CAMERA_H

#include "scene/nodes/depths.h"

#include <gesso/render.h>

/* Its matrices work on offsets from the eye, never on positions in the world. */
typedef struct gso_camera_view {
    mat4s from_offsets;
    mat4s to_offsets;
    mat4s projection;
    mat4s view_projection;
    gso_precise_point eye;
    vec3s forward;
    bool perspective;
    uint32_t layers;
    gso_depth_range depths; /* between the near and far planes, where the scene has something */
    float steady_nearest;   /* `depths.nearest` before the near plane made way for anything */
} gso_camera_view;

/* Updates the graph first. `aspect` is the width over the height. */
gso_result gso_camera_view_create(gso_context *ctx, gso_scene_graph *graph,
                                  const gso_camera *camera, float aspect, gso_camera_view *view);

/* The same with any near and far planes, so that only a camera that frames the scene depends on it.
 * Such a camera is given its place. */
gso_result gso_camera_view_aim(gso_context *ctx, gso_scene_graph *graph, gso_camera *camera,
                               float aspect, gso_camera_view *view);

/* Swaps the top and the bottom of the picture. */
void gso_camera_view_flip(gso_camera_view *view);

/* Moves the picture right and up, in units of which it is 2 wide and 2 high. */
void gso_camera_view_shift(gso_camera_view *view, float x, float y);

/* The offset from the eye at a depth, behind a point whose x and y run from -1 to 1, right and up.
 */
vec3s gso_camera_view_unproject(const gso_camera_view *view, float x, float y, float depth);

static inline gso_sight gso_camera_view_sight(const gso_camera_view *view)
{
    return gso_sight_create(view->view_projection, view->eye, view->forward, view->layers);
}

#endif
