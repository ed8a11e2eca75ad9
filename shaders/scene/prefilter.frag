// One face of one level of an environment's cube: the panorama blurred by a GGX lobe. The result is
// packed half floats, since integer targets are the only wide ones that every profile has.

#include <gesso/lib/pack.glsl>
#include <gesso/scene/panorama.glsl>

#define PI 3.14159265

uniform int face;
uniform float face_size;
uniform float roughness;
uniform int sample_count;

out uvec2 packed_color;

vec3 direction_of(vec2 place) {
    float side = (face & 1) == 0 ? 1.0 : -1.0;
    if (face < 2) {
        return normalize(vec3(side, -place.y, -side * place.x));
    }
    if (face < 4) {
        return normalize(vec3(place.x, side, side * place.y));
    }
    return normalize(vec3(side * place.x, -place.y, side));
}

// Reads from the level whose texels cover about `solid_angle`.
vec3 read_patch(vec3 direction, float solid_angle) {
    vec2 size = vec2(textureSize(gso_panorama, 0));
    float texel_angle = 2.0 * PI * PI / (size.x * size.y) * max(length(direction.xz), 0.2);
    return gso_read_panorama(direction, 0.5 * log2(solid_angle / texel_angle));
}

// Importance sampling along a golden-angle spiral, with the view taken to be along the normal.
vec3 blur(vec3 normal) {
    const mat2 golden_turn = mat2(-0.73736888, 0.67549029, -0.67549029, -0.73736888);
    vec3 tangent = normalize(cross(abs(normal.y) < 0.999 ? vec3(0, 1, 0) : vec3(1, 0, 0), normal));
    mat3 frame = mat3(tangent, cross(normal, tangent), normal);
    float square = pow(roughness, 4.0);
    // Beyond this share of the distribution, light would come from under the surface.
    float above_horizon = 1.0 / (1.0 + square);
    float share = above_horizon / float(sample_count);

    vec4 total = vec4(0.0);
    vec2 around = vec2(1.0, 0.0);
    for (int i = 0; i < sample_count; i++) {
        float quantile = (float(i) + 0.5) * share;
        float half_square = (1.0 - quantile) / (1.0 + (square - 1.0) * quantile);
        float cosine = 2.0 * half_square - 1.0;
        vec3 direction = frame * vec3(around * sqrt(max(1.0 - cosine * cosine, 0.0)), cosine);
        float spread = half_square * (square - 1.0) + 1.0;
        float density = square / (4.0 * PI * spread * spread);
        const float overlap = 2.0;
        total += vec4(read_patch(direction, overlap * share / density), 1.0) * cosine;
        around = golden_turn * around;
    }
    return total.rgb / total.a;
}

// A wide lobe is smooth enough to weigh every texel of a small level, which keeps a sun in place.
vec3 convolve(vec3 normal) {
    const float wanted_height = 32.0;
    int level = int(max(log2(float(textureSize(gso_panorama, 0).y) / wanted_height) + 0.5, 0.0));
    ivec2 size = textureSize(gso_panorama, level);
    int column_count = clamp(size.x, 64, 128);
    int row_count = max(size.y, 32);
    float step_angle = 2.0 * PI / float(column_count);
    mat2 step_turn = mat2(cos(step_angle), sin(step_angle), -sin(step_angle), cos(step_angle));
    float square = pow(roughness, 4.0);

    vec4 total = vec4(0.0);
    for (int row = 0; row < row_count; row++) {
        float v = (float(row) + 0.5) / float(row_count);
        float radius = sin(PI * v);
        float height = cos(PI * v);
        vec2 around = -radius * vec2(cos(0.5 * step_angle), sin(0.5 * step_angle));
        for (int column = 0; column < column_count; column++) {
            vec2 uv = vec2((float(column) + 0.5) / float(column_count), v);
            float cosine = max(dot(normal, vec3(around.x, height, around.y)), 0.0);
            float spread = 0.5 * (cosine + 1.0) * (square - 1.0) + 1.0;
            float weight = radius * cosine / (spread * spread);
            total += vec4(textureLod(gso_panorama, uv, float(level)).rgb, 1.0) * weight;
            around = step_turn * around;
        }
    }
    return total.rgb / total.a;
}

vec3 filter_toward(vec3 normal) {
    if (roughness > 0.5) {
        return convolve(normal);
    }
    float texel_angle = 4.0 * PI / (6.0 * face_size * face_size);
    return roughness > 0.0 ? blur(normal) : read_patch(normal, texel_angle);
}

void main() {
    vec3 normal = direction_of(gso_fragment_position() / face_size * 2.0 - 1.0);
    vec3 color = filter_toward(normal);
    packed_color = uvec2(gso_pack_half2(color.rg), gso_pack_half2(vec2(color.b, 1.0)));
}
