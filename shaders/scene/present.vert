// Covers the viewport for present.frag. llvmpipe reads a uniform with far less code here than there.

#include <gesso/scene/stage.glsl>

uniform vec4 background;
uniform bool upside_down;

GSO_VARYING vec2 picture_uv;
flat GSO_VARYING vec4 gso_under;

void main() {
    vec2 uv = vec2(gl_VertexID == 2 ? 2.0 : 0.0, gl_VertexID == 1 ? 2.0 : 0.0);
    picture_uv = upside_down ? vec2(uv.x, 1.0 - uv.y) : uv;
    gso_under = background;
    gl_Position = gso_clip_position(vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0));
}
