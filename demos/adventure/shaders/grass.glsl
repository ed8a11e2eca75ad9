// Plants a flat patch of blades on the terrain, and bends them in the wind and away from the hero.
#include "world.glsl"

uniform vec3 hero_position;

void gso_vertex(inout gso_vertex_data vertex) {
    vec2 root = vertex.origin.xz + vertex.uv;
    float share = vertex.uv1.x; // of the way up the blade
    bool is_petal = vertex.uv1.y > 1.5;
    vec4 ground = ground_at(root);
    vec2 tufts = broad_noise(root, 13.0);

    float size = sqrt(ground.y) * mix(0.6, 1.3, tufts.x);
    if (is_petal) {
        size *= step(0.47, broad_noise(root, 31.0).y) * step(0.6, ground.y);
    } else {
        size *= step(0.12 + 0.3 * vertex.uv1.y, ground.y);
    }
    vec3 blade = (vertex.position - vec3(vertex.uv.x, 0.0, vertex.uv.y)) * size;

    float gust = gust_at(root, vertex.time);
    float shiver = sin(4.5 * vertex.time + 40.0 * tufts.y + 6.0 * vertex.uv1.y);
    vec2 from_hero = root - hero_position.xz;
    float trodden = fade(0.15, 0.9, length(vec3(from_hero, hero_position.y - ground.x)));
    vec2 lean = wind_direction * (0.1 + 0.6 * gust + 0.08 * shiver) +
                from_hero * inversesqrt(dot(from_hero, from_hero) + 0.01) * 1.5 * trodden;
    lean *= share;
    blade += blade.y * (normalize(vec3(lean.x, 1.0, lean.y)) - vec3(0.0, 1.0, 0.0));
    vertex.position = vec3(vertex.uv.x, ground.x - vertex.origin.y - 0.02, vertex.uv.y) + blade;

    // Each blade is lit as the slope that it grows on, which keeps a meadow from glittering.
    vertex.normal = normalize(vec3(ground.x - ground_at(root + vec2(0.7, 0.0)).x, 0.7,
                                   ground.x - ground_at(root + vec2(0.0, 0.7)).x));
    if (!is_petal) {
        vec3 color = meadow_color(root) * mix(0.8, 1.0, ground.w) * mix(vec3(0.7, 0.85, 1.1), vec3(1.2, 1.05, 0.9), tufts.y);
        vec3 tip = color * (0.9 + 0.45 * vertex.uv1.y) + vec3(0.11, 0.09, 0.03) * (0.25 + gust);
        vertex.color.rgb = mix(color * vec3(0.42, 0.55, 0.7), tip, share);
    }
}
