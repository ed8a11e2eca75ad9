// Vertex colours. uv.x is how much a part glows, and uv.y whether the node's data dyes it.

void gso_surface(inout gso_surface_data surface) {
    surface.base_color.rgb *= mix(vec3(1.0), surface.data.rgb, surface.uv.y);
    surface.emissive = surface.base_color.rgb * surface.uv.x;
    surface.base_color.rgb /= 1.0 + 2.0 * surface.uv.x;
}
