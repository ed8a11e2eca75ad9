// How wide a pixel is at a depth.

#include <gesso/scene/frame.glsl>
#include <gesso/scene/indirect/block.glsl>

float gso_pixel_size(float depth) {
    return (gso_frame.perspective > 0.0 ? depth : 1.0) / gso_around.pixels_in_radian;
}
