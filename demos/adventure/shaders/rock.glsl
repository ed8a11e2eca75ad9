// Stone, with moss where it faces the sky, and dark where the sea wets it.
#include "stone.glsl"

void gso_surface(inout gso_surface_data surface) {
    vec3 tint = surface.base_color.rgb;
    make_stone(surface);
    vec3 position = surface.position;
    float ragged = texture(noise_map, position.xz / 4.0).x - 0.5;
    float moss = smoothstep(0.72, 0.77, surface.geometric_normal.y + 0.35 * ragged) *
                 smoothstep(0.6, 1.4, position.y) * step(ground_at(position.xz).z * 5.0, position.y);
    surface.base_color.rgb = mix(tint * surface.base_color.rgb, meadow_color(position.xz), moss) *
                             mix(0.6, 1.0, smoothstep(0.15, 0.25, position.y));
}
