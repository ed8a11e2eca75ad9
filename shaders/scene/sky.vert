// A triangle that covers the view at the far plane.

// Turns (x, y, 1) of clip space into a world-space direction.
uniform mat3 sky_rays;

out vec3 ray;

void main() {
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    ray = sky_rays * vec3(corner, 1.0);
    gl_Position = gso_clip_position(vec4(corner, 1.0, 1.0));
}
