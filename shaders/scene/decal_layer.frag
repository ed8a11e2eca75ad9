// Resamples a texture into a layer of the decals' atlas, with a tent filter over premultiplied light.

#include <gesso/scene/conversion.glsl>

uniform sampler2D image;
uniform int conversion;
uniform bool is_normal_map;
uniform float side;

in vec2 gso_uv;
out vec4 resampled;

void main() {
    ivec2 size = textureSize(image, 0);
    vec2 uv = (conversion & GSO_CONVERT_BOTTOM_UP) != 0 ? vec2(gso_uv.x, 1.0 - gso_uv.y) : gso_uv;
    vec2 center = uv * vec2(size) - 0.5;
    vec2 radius = max(vec2(size) / side, 1.0);
    ivec2 first = ivec2(ceil(center - radius));
    ivec2 last = ivec2(floor(center + radius));
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            vec2 weights = max(1.0 - abs(vec2(x, y) - center) / radius, 0.0);
            vec4 texel = texelFetch(image, clamp(ivec2(x, y), ivec2(0), size - 1), 0);
            texel = is_normal_map ? vec4(texel.rgb, 1.0) : gso_convert_texel(texel, conversion);
            sum += gso_premultiply(texel) * (weights.x * weights.y);
            total += weights.x * weights.y;
        }
    }
    resampled = sum / total;
    // The atlas encodes what it is given, which leaves a normal's bytes as they were.
    resampled.rgb = is_normal_map ? gso_srgb_to_linear(resampled.rgb) : resampled.rgb;
}
