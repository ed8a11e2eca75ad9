// Gathers the light of every texel whose circle of confusion reaches this one.

#include <gesso/scene/post/focus_fields.glsl>
#include <gesso/scene/stage.glsl>

uniform sampler2D light;
uniform sampler2D confusion;
uniform sampler2D tiles;

// Where the near field is, the far one holds a guess at what is behind it.
GSO_OUTPUT(0) vec4 far_field;
// Premultiplied by how much of the texel it covers.
GSO_OUTPUT(1) vec4 near_field;
GSO_OUTPUT(2) vec4 near_cover;

// The share of a texel's light that lands this far away, if it is spread evenly over a disc.
float spread(float radius, float away) {
    radius = max(radius, 0.5);
    return clamp(radius - away + 0.5, 0.0, 1.0) / (3.14159265 * (radius * radius + 1.0 / 12.0));
}

float widest_near_radius(ivec2 texel) {
    ivec2 last = textureSize(tiles, 0) - 1;
    float radius = 0.0;
    for (int i = 0; i < 9; i++) {
        ivec2 tile = texel / gso_widest_radius + ivec2(i % 3, i / 3) - 1;
        radius = max(radius, texelFetch(tiles, clamp(tile, ivec2(0), last), 0).x);
    }
    return radius;
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    ivec2 last = textureSize(light, 0) - 1;
    float own = texelFetch(confusion, texel, 0).x;
    float own_nearness = gso_nearness(own);
    float reach = max(max(abs(own), widest_near_radius(texel)), 0.5) + 0.5;
    vec4 far_sum = vec4(0.0);
    vec4 near_sum = vec4(0.0);
    vec2 totals = vec2(0.0);
    for (int y = -int(reach); y <= int(reach); y++) {
        int half_width = int(sqrt(max(reach * reach - float(y * y), 0.0)));
        for (int x = -half_width; x <= half_width; x++) {
            ivec2 other = clamp(texel + ivec2(x, y), ivec2(0), last);
            vec2 circle = texelFetch(confusion, other, 0).xy;
            vec4 color = texelFetch(light, other, 0);
            float away = length(vec2(x, y));
            float nearness = gso_nearness(circle.x);
            // What is behind this texel shows no farther into it than its own blur lets it.
            float far_radius = mix(min(abs(circle.x), abs(own)), abs(own), own_nearness);
            vec2 weights = vec2((1.001 - nearness) * spread(far_radius, away),
                                nearness * circle.y * spread(-circle.x, away));
            far_sum += weights.x * color;
            near_sum += weights.y * color;
            totals += weights;
        }
    }
    far_field = far_sum / totals.x;
    near_field = near_sum / max(totals.y, 1.0);
    near_cover = vec4(min(totals.y, 1.0));
}
