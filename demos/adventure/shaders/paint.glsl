// Vertex colours. uv.x is how much a part glows, and uv.y whether the node's data dyes it.

void gso_surface(inout gso_surface_data surface) {
    surface.base_color.rgb *= mix(vec3(1.0), surface.data.rgb, surface.uv.y);
    // A lantern is brightest where the eye looks toward the flame inside.
    float core = pow(abs(dot(surface.normal, surface.to_eye)), 3.0);
    surface.emissive = surface.base_color.rgb * surface.uv.x * mix(vec3(0.8, 0.55, 0.55), vec3(1.3, 1.5, 1.3), core);
    surface.base_color.rgb /= 1.0 + 2.0 * surface.uv.x;
}
