/* A camera that circles a point, steered by the mouse. */
#ifndef GESSO_VIEWER_ORBIT_H
#define GESSO_VIEWER_ORBIT_H

#include <gesso/render.h>
#include <gesso/window.h>

typedef struct orbit {
    gso_vec3 center;
    float distance;
    float framing_distance; /* from which the whole model is in view */
    float yaw;
    float pitch;
} orbit;

orbit orbit_around(gso_bounds bounds, float aspect);

/* The left button turns, the others slide, and the wheel moves in and out. */
void orbit_steer(orbit *camera, const gso_window *window);

gso_camera orbit_camera(const orbit *camera);

#endif
