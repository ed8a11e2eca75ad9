// Paints one pixel of a piece's quad.

#include <gesso/canvas/shading.glsl>

out vec4 gso_output;

void main() {
    gso_output = gso_shade_pixel();
}
