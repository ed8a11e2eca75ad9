// The default vertex shader: one triangle that covers the viewport.

out vec2 gso_uv;

void main() {
    gso_uv = vec2(gl_VertexID == 2 ? 2.0 : 0.0, gl_VertexID == 1 ? 2.0 : 0.0);
    gl_Position = gso_clip_position(vec4(gso_uv.x * 2.0 - 1.0, 1.0 - gso_uv.y * 2.0, 0.0, 1.0));
}
