// The sea. It bends and colours what lies behind it, by the depth of that, and foams in the shallows.
#include "world.glsl"

uniform float eye_height;

const vec3 absorption = vec3(2.4, 0.36, 0.3); // for each metre of depth
const vec3 deep_color = vec3(0.004, 0.15, 0.24);
const vec3 shallow_color = vec3(0.03, 0.5, 0.46);

// How far below the surface the thing at a place in the view is.
float depth_below(gso_surface_data surface, vec2 view_position) {
    return min(gso_depth_behind(view_position) / surface.depth - 1.0, 100.0) * eye_height;
}

vec2 ripple_slope(vec2 place, float time) {
    vec2 drift = wind_direction * time;
    return (texture(noise_map, (place - 0.5 * drift) / 23.0).zw - 0.5) +
           (texture(noise_map, (place + 0.3 * drift.yx) / 9.0).zw - 0.5) * 0.7 +
           (texture(noise_map, (place - 0.25 * drift) / 3.1).zw - 0.5) * 0.35;
}

// A lip at the water's edge, and broken lines that run in toward it.
float foam_at(vec2 place, float depth, float time) {
    vec2 noise = texture(noise_map, place / 8.0 + 0.012 * time).xy;
    float lace = texture(noise_map, place / 2.3 - 0.02 * time).x;
    float lip = fade(0.0, 0.015, depth - 0.02 - 0.09 * lace - 0.025 * sin(1.1 * time + 7.0 * noise.y));
    float bed = -ground_at(place).x;
    float wave = sin(17.0 * bed + 1.4 * time + 4.0 * noise.x);
    float lines = smoothstep(0.0, 0.1, wave - 1.1 + fade(0.1, 0.75, bed) * (0.7 * lace - 0.2));
    return max(lip, 0.8 * lines);
}

void gso_surface(inout gso_surface_data surface) {
    vec2 place = surface.position.xz;
    vec2 slope = ripple_slope(place, surface.time);
    float depth = depth_below(surface, surface.view_position);

    // The bent ray must not fetch something that stands in front of the water.
    vec2 bent = surface.view_position + slope * min(depth, 1.0) * 0.45 / (surface.depth + 2.0);
    float bent_depth = depth_below(surface, bent);
    bent = bent_depth > 0.0 ? bent : surface.view_position;
    float thickness = max(bent_depth > 0.0 ? bent_depth : depth, 0.0);

    float murk = smoothstep(0.0, 2.8, thickness);
    float foam = foam_at(place, depth, surface.time);
    float fresnel = pow(1.0 - clamp(surface.to_eye.y, 0.0, 1.0), 5.0);
    vec3 scattered = mix(shallow_color, deep_color, murk) * (1.0 - exp(-1.3 * thickness));
    surface.emissive = gso_light_behind(bent) * exp(-absorption * thickness) * (1.0 - murk) *
                       (1.0 - foam) * (1.0 - 0.6 * fresnel);
    surface.base_color = vec4(mix(scattered, vec3(0.95), foam), smoothstep(0.0, 0.012, depth));
    // Foam is heaped, so some of it faces the low sun.
    surface.normal = normalize(vec3(-slope.x - 3.0 * foam, 3.0 + 0.03 * surface.depth, -slope.y));
    surface.roughness = mix(mix(0.1, 0.24, smoothstep(20.0, 200.0, surface.depth)), 0.8, foam);
}
