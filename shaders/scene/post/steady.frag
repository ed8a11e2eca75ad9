// Averages a reduced copy of the light over time. Jitter changes how many pixels a small lamp
// covers, which would make its whole glow or bokeh flicker.

#include <gesso/scene/stage.glsl>

uniform sampler2D light;
uniform sampler2D past_light;
uniform sampler2D motion;
uniform int reduction;
uniform float past_count;

GSO_OUTPUT(0) vec4 steadied;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    ivec2 size = textureSize(light, 0);
    vec4 own = texelFetch(light, texel, 0);
    vec4 low = own;
    vec4 high = own;
    for (int i = 0; i < 9; i++) {
        ivec2 other = clamp(texel + ivec2(i % 3, i / 3) - 1, ivec2(0), size - 1);
        vec4 color = texelFetch(light, other, 0);
        low = min(low, color);
        high = max(high, color);
    }
    ivec2 pixel = min(texel * reduction + reduction / 2, textureSize(motion, 0) - 1);
    vec2 moved = texelFetch(motion, pixel, 0).xy / float(reduction);
    vec4 past = textureLod(past_light, (gl_FragCoord.xy + moved) / vec2(size), 0.0);
    float count = min(past_count, 15.0 / (1.0 + 8.0 * length(moved))) + 1.0;
    steadied = mix(clamp(past, low, vec4(high.rgb + (high.rgb - low.rgb), high.a)), own, 1.0 / count);
}
