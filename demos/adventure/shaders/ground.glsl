// The terrain: sand, paths, meadow and bare rock, and the light that ripples on the sea's bed.
#include "stone.glsl"

vec3 sand_color(vec3 position, float grain, float time) {
    vec3 sand = vec3(0.80, 0.62, 0.37) * (0.94 + 0.12 * grain);
    sand *= mix(1.0, 0.72, fade(0.06, 0.2, position.y + 0.08 * grain));
    if (position.y < 0.0) {
        float first = broad_noise(position.xz + 0.15 * time, 7.0).x;
        float second = broad_noise(position.zx - 0.09 * time, 5.5).y;
        sand *= 1.0 + 0.55 * fade(0.0, 0.07, abs(first - second)) * fade(-0.3, -0.03, position.y);
    }
    return sand;
}

void gso_surface(inout gso_surface_data surface) {
    vec2 place = surface.position.xz;
    vec4 ground = ground_at(place);
    vec2 blotches = texture(noise_map, place / 11.0).xy;
    vec2 grain = texture(noise_map, place / 1.9).xy;
    float ragged = blotches.x + 0.45 * grain.x - 0.72;

    vec3 earth = mix(vec3(0.50, 0.31, 0.15), vec3(0.62, 0.43, 0.22), smoothstep(0.2, 0.8, blotches.y));
    earth *= 1.0 + 0.14 * smoothstep(0.74, 0.8, grain.y) - 0.1 * fade(0.18, 0.24, grain.y);
    vec3 bare = mix(sand_color(surface.position, grain.y, surface.time), earth,
                    smoothstep(0.7, 1.3, surface.position.y + 0.4 * ragged));
    float grassy = smoothstep(0.27, 0.31, ground.y + (0.3 * ragged + 0.3 * grain.y - 0.15) * min(8.0 * ground.y, 1.0));
    vec3 color = mix(bare, meadow_color(place) * (0.62 + 0.2 * grain.x), grassy);

    color = mix(color, vec3(0.62, 0.52, 0.55) * earth.g, ground.z);

    float cliff = fade(0.73, 0.76, surface.geometric_normal.y + 0.1 * ragged);
    if (cliff + ground.z > 0.0) {
        make_stone(surface);
        surface.normal = normalize(mix(surface.geometric_normal, surface.normal, max(cliff, ground.z)));
    }
    surface.base_color.rgb = mix(color, surface.base_color.rgb, cliff) * mix(0.75, 1.0, ground.w);
    surface.occlusion = ground.w;
}
