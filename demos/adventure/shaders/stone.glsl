// Layered stone that is chipped into facets, for the rocks and the terrain's cliffs.
#include "world.glsl"

// Each layer of the stone is a wall of uneven blocks. This gives a block's three random numbers,
// and in w the distance to its edge.
vec4 stone_block(vec3 position) {
    vec2 warp = broad_noise(position.xz + 0.6 * position.y, 17.0);
    float height = 1.15 * position.y + 1.5 * warp.x + 0.35 * sin(1.7 * position.y);
    float layer = floor(height);
    vec2 across = 0.55 * position.xz + 1.3 * warp + vec2(0.37, 0.61) * layer + 0.25 * fract(height);
    vec3 cell = vec3(floor(across), layer);
    vec3 random = fract(43.758 * sin(cell * mat3(1.27, 3.11, 0.74, 2.69, 1.83, 2.46, 1.13, 2.71, 4.12)));
    return vec4(random, 0.5 - abs(fract(height) - 0.5));
}

void make_stone(inout gso_surface_data surface) {
    vec4 block = stone_block(surface.position);
    float nearness = fade(60.0, 160.0, surface.depth);
    vec3 color = mix(vec3(0.29, 0.24, 0.27), vec3(0.44, 0.33, 0.27), mix(0.5, block.x, nearness));
    surface.base_color.rgb = color * (1.0 - 0.22 * nearness * fade(0.0, 0.05, block.w));
    surface.normal = normalize(surface.normal + 0.5 * nearness * (block.yzx - 0.5));
}
