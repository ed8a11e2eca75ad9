// What the materials share: the island's map, noise, the wind and the meadow's colours.

// Height, how tall the grass is, how far into the cave it is, and how open it is to the sky.
uniform sampler2D ground_map;
uniform float ground_map_side; // in metres

// It tiles. Two smooth noises from 0 to 1, and the slope of a third.
uniform sampler2D noise_map;

const vec2 wind_direction = vec2(0.94, -0.34);

// Eases from 1 at `low` to 0 at `high`.
float fade(float low, float high, float value) {
    return 1.0 - smoothstep(low, high, value);
}

vec4 ground_at(vec2 place) {
    return textureLod(ground_map, place / ground_map_side + 0.5, 0.0);
}

// For a vertex or inside a branch, where there are no derivatives to choose a mipmap by.
vec2 broad_noise(vec2 place, float tile_side) {
    return textureLod(noise_map, place / tile_side, 0.0).xy;
}

// From 0 to 1. Gusts travel over the island, so that neighbours move together.
float gust_at(vec2 place, float time) {
    return smoothstep(0.25, 0.85, broad_noise(place - wind_direction * 3.2 * time, 46.0).x);
}

// The ground and its blades share this, so that far grass melts into the ground.
vec3 meadow_color(vec2 place) {
    vec2 patches = broad_noise(place, 75.0);
    vec3 green = mix(vec3(0.075, 0.24, 0.08), vec3(0.2, 0.35, 0.07), smoothstep(0.25, 0.6, patches.x));
    return mix(green, vec3(0.46, 0.41, 0.09), smoothstep(0.5, 0.85, patches.y));
}
