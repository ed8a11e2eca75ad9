// The terrain: sand, paths, meadow and bare rock, and the light that ripples on the sea's bed.
#include "stone.glsl"

vec3 sand_color(vec3 position, float grain, float time) {
    vec3 sand = vec3(0.80, 0.62, 0.37) * (0.94 + 0.12 * grain);
    float wet = smoothstep(0.2, 0.06, position.y + 0.08 * grain);
    float first = texture(noise_map, position.xz / 7.0 + 0.021 * time).x;
    float second = texture(noise_map, position.zx / 5.5 - 0.017 * time).y;
    float caustics = smoothstep(0.07, 0.0, abs(first - second)) * smoothstep(-0.03, -0.3, position.y);
    return sand * mix(1.0, 0.72, wet) * (1.0 + 0.55 * caustics);
}

void gso_surface(inout gso_surface_data surface) {
    vec2 place = surface.position.xz;
    vec4 ground = ground_at(place);
    vec2 blotches = texture(noise_map, place / 11.0).xy;
    vec2 grain = texture(noise_map, place / 1.9).xy;
    float ragged = blotches.x + 0.45 * grain.x - 0.72;

    vec3 earth = mix(vec3(0.50, 0.31, 0.15), vec3(0.62, 0.43, 0.22), smoothstep(0.2, 0.8, blotches.y));
    earth *= 1.0 + 0.14 * smoothstep(0.74, 0.8, grain.y) - 0.1 * smoothstep(0.24, 0.18, grain.y);
    vec3 bare = mix(sand_color(surface.position, grain.y, surface.time), earth,
                    smoothstep(0.7, 1.3, surface.position.y + 0.4 * ragged));
    float grassy = smoothstep(0.27, 0.31, ground.y + (0.3 * ragged + 0.3 * grain.y - 0.15) * min(8.0 * ground.y, 1.0));
    vec3 color = mix(bare, meadow_color(place) * (0.62 + 0.2 * grain.x), grassy);

    color = mix(color, vec3(0.62, 0.52, 0.55) * earth.g, ground.z);

    make_stone(surface);
    float cliff = smoothstep(0.76, 0.73, surface.geometric_normal.y + 0.1 * ragged);
    surface.normal = normalize(mix(surface.geometric_normal, surface.normal, max(cliff, 0.5 * ground.z)));
    surface.base_color.rgb = mix(color, surface.base_color.rgb, cliff) * mix(0.75, 1.0, ground.w);
    surface.occlusion = ground.w;
}
