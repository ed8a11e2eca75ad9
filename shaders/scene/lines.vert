// Debug lines.

#include <gesso/scene/frame.glsl>

in vec3 position;
in vec4 color;

out vec4 line_color;

void main() {
    line_color = color;
    gl_Position = gso_clip_position(gso_frame.view_projection * vec4(position, 1.0));
}
