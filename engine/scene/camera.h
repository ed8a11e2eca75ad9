/* A camera, worked out for one size of view. */
#ifndef GESSO_SCENE_CAMERA_H
#define GESSO_SCENE_CAMERA_H

#include "scene/graph.h"

#include <gesso/render.h>

typedef struct gso_depth_range {
    float nearest;
    float farthest;
} gso_depth_range;

typedef struct gso_view {
    mat4s from_world;
    mat4s to_world;
    mat4s projection;
    mat4s view_projection;
    vec3s eye;
    vec3s forward;
    bool perspective;
    gso_depth_range depths; /* between the near and far planes, where the scene has something */
} gso_view;

/* Updates the graph first. `aspect` is the width over the height. */
gso_result gso_view_create(gso_context *ctx, gso_graph *graph, const gso_camera *camera,
                           float aspect, gso_view *view);

/* Swaps the top and the bottom of the picture. */
void gso_view_turn_over(gso_view *view);

/* The world-space point at a depth, behind a point whose x and y run from -1 to 1, right and up. */
vec3s gso_view_unproject(const gso_view *view, float x, float y, float depth);

/* How far a box reaches along a direction, measured from `origin`. */
gso_depth_range gso_bounds_depths(const gso_bounds *bounds, vec3s origin, vec3s direction);

#endif
