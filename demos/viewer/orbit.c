#include "orbit.h"

#include <math.h>

#define FOV 0.785398f
#define RADIANS_FOR_HEIGHT 4.0f /* of turning, for a drag as long as the window is high */
#define STEEPEST_PITCH 1.55f
#define ZOOM_STEP 0.88f
#define ZOOM_RANGE 1000.0f

static float clamp(float value, float low, float high)
{
    return fminf(fmaxf(value, low), high);
}

orbit orbit_around(gso_bounds bounds, float aspect)
{
    const gso_camera framed = gso_camera_frame((gso_camera){.fov = FOV}, bounds, aspect);
    const gso_vec3 arm = {framed.eye.x - framed.look_at.x, framed.eye.y - framed.look_at.y,
                          framed.eye.z - framed.look_at.z};
    const float level_length = hypotf(arm.x, arm.z);
    const float distance = hypotf(level_length, arm.y);
    return (orbit){framed.look_at, distance, distance, atan2f(arm.x, arm.z),
                   atan2f(arm.y, level_length)};
}

static void slide(orbit *camera, float right, float up)
{
    const float forward = up * sinf(camera->pitch);
    camera->center.x += right * cosf(camera->yaw) - forward * sinf(camera->yaw);
    camera->center.y += up * cosf(camera->pitch);
    camera->center.z -= right * sinf(camera->yaw) + forward * cosf(camera->yaw);
}

/* The frame of a press also holds the movement that led up to it. */
static bool is_dragging(const gso_window *window, int button)
{
    return gso_window_key_down(window, button) && !gso_window_key_pressed(window, button);
}

void orbit_steer(orbit *camera, const gso_window *window)
{
    const gso_window_frame *frame = gso_window_get_frame(window);
    const gso_vec2 drag = {frame->mouse_delta.x / (float)frame->height,
                           frame->mouse_delta.y / (float)frame->height};
    if (is_dragging(window, GSO_MOUSE_LEFT)) {
        camera->yaw -= drag.x * RADIANS_FOR_HEIGHT;
        camera->pitch =
            clamp(camera->pitch + drag.y * RADIANS_FOR_HEIGHT, -STEEPEST_PITCH, STEEPEST_PITCH);
    } else if (is_dragging(window, GSO_MOUSE_RIGHT) || is_dragging(window, GSO_MOUSE_MIDDLE)) {
        const float view_height = 2.0f * camera->distance * tanf(0.5f * FOV);
        slide(camera, -drag.x * view_height, drag.y * view_height);
    }
    camera->distance =
        clamp(camera->distance * powf(ZOOM_STEP, frame->scroll.y),
              camera->framing_distance / ZOOM_RANGE, camera->framing_distance * ZOOM_RANGE);
}

gso_camera orbit_camera(const orbit *camera)
{
    const float level_length = camera->distance * cosf(camera->pitch);
    const gso_vec3 eye = {camera->center.x + level_length * sinf(camera->yaw),
                          camera->center.y + camera->distance * sinf(camera->pitch),
                          camera->center.z + level_length * cosf(camera->yaw)};
    return (gso_camera){.eye = eye, .look_at = camera->center, .fov = FOV};
}
