// The weighted mean of the surfaces that were blended in no order, over the share that they cover.

uniform sampler2D colors;
uniform sampler2D weights;

out vec4 mean;

void main() {
    vec4 sum = texelFetch(colors, ivec2(gl_FragCoord.xy), 0);
    float weight = texelFetch(weights, ivec2(gl_FragCoord.xy), 0).r;
    const float largest_half = 65000.0;
    mean = vec4(min(min(sum.rgb, largest_half) / max(weight, 1e-7) * sum.a, largest_half), sum.a);
}
