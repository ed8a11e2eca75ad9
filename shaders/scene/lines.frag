// Debug lines keep their sRGB colour, whatever the exposure.

#include <gesso/scene/output.glsl>

in vec4 line_color;

void main() {
    gso_write_color(gso_srgb_to_linear(line_color.rgb), line_color.a);
    gso_write_light(vec3(0.0));
}
