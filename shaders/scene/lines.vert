// Debug lines.

#include <gesso/scene/view.glsl>

in vec3 position;
in vec4 color;

out vec4 line_color;

void main() {
    line_color = color;
    vec3 offset = gso_offset_from_view(position, vec3(0.0));
    gl_Position = gso_clip_position(gso_view.view_projection * vec4(offset, 1.0));
}
