// What bloom's passes and tone mapping share.

#include <gesso/scene/post/exposure.glsl>

// The threshold, and how far above it the limit is.
uniform vec2 bloom_range;

// The share of an exposed, straight colour that is open to scattering.
float gso_scattering_share(vec3 light) {
    float peak = gso_peak(light);
    return clamp(peak - bloom_range.x, 0.0, bloom_range.y) / max(peak, 1e-20);
}

// Four filtered reads at this many texels from a place, which is in texels too.
vec3 gso_read_around(sampler2D level, vec2 place, float reach) {
    vec2 texel = 1.0 / vec2(textureSize(level, 0));
    vec4 corners = vec4(place - reach, place + reach) * texel.xyxy;
    return 0.25 * (textureLod(level, corners.xy, 0.0).rgb + textureLod(level, corners.zy, 0.0).rgb +
                   textureLod(level, corners.xw, 0.0).rgb + textureLod(level, corners.zw, 0.0).rgb);
}

// A level of half this target's size.
vec3 gso_read_enlarged(sampler2D level) {
    return gso_read_around(level, 0.5 * gl_FragCoord.xy, 0.5);
}
