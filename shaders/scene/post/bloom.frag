// One level of bloom. On the way down the weights along an axis are 1, 3, 3 and 1, which gives
// every texel of the source the same say, so that a moving light does not pulse.

#include <gesso/lib/color.glsl>
#include <gesso/scene/post/bloom.glsl>
#include <gesso/scene/stage.glsl>

uniform sampler2D source;
uniform sampler2D wider;
uniform float least_alpha; // 1 if light may have been added where nothing covers the pixel
uniform float share; // of the source, beside the wider levels

GSO_OUTPUT(0) vec4 level;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
#if defined(GSO_FROM_LIGHT)
    ivec2 last = textureSize(source, 0) - 1;
    float gain = gso_gain();
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 16; i++) {
        ivec2 offset = ivec2(i & 3, i >> 2);
        vec2 weights = (4.0 - 2.0 * abs(vec2(offset) - 1.5)) / 8.0;
        vec4 light = texelFetch(source, clamp(2 * texel + offset - 1, ivec2(0), last), 0);
        light.a = max(light.a, least_alpha);
        float scattered = gso_scattering_share(gain * gso_unpremultiply(light).rgb);
        sum += weights.x * weights.y * scattered * light.rgb;
    }
    level = vec4(sum, 1.0);
#elif defined(GSO_UPWARD)
    level = vec4(mix(gso_read_enlarged(wider), texelFetch(source, texel, 0).rgb, share), 1.0);
#else
    level = vec4(gso_read_around(source, 2.0 * gl_FragCoord.xy, 0.75), 1.0);
#endif
}
