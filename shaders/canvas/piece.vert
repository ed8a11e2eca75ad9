// Makes a quad of each piece.

#include <gesso/canvas/placing.glsl>

void main() {
    vec2 unit = gso_place_corner(gl_VertexID) / gso_view_origin.zw;
    gl_Position = gso_clip_position(vec4(unit.x * 2.0 - 1.0, 1.0 - unit.y * 2.0, 0.0, 1.0));
}
