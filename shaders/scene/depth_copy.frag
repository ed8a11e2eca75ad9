// Carries depth between a target and a scene's own buffer, which may have another size. It goes out
// of the buffer unless GSO_DEPTH_IN is set. With GSO_DEPTH_MERGE, what came in stays as it was.

uniform sampler2D drawn;
uniform bool upside_down;

uniform sampler2D kept;
uniform bool kept_reversed;
// Where the buffer's first texel starts among those of `kept`, and the step to the next.
uniform vec4 kept_grid;

in vec2 gso_uv;

// A texel's centre can fall exactly between two others, and the nudge settles which it takes.
float kept_depth(ivec2 texel) {
    vec2 place = kept_grid.xy + (vec2(texel) + 0.51) * kept_grid.zw;
    float stored = texelFetch(kept, ivec2(place), 0).r;
    return kept_reversed ? 1.0 - stored : stored;
}

void main() {
#ifdef GSO_DEPTH_IN
    gl_FragDepth = kept_depth(ivec2(gl_FragCoord.xy));
#else
    vec2 uv = upside_down ? vec2(gso_uv.x, 1.0 - gso_uv.y) : gso_uv;
    ivec2 size = textureSize(drawn, 0);
    ivec2 texel = min(ivec2(uv * vec2(size)), size - 1);
    float depth = texelFetch(drawn, texel, 0).r;
#ifdef GSO_DEPTH_MERGE
    const float rounding = 3.0 / 16777216.0;
    if (depth > kept_depth(texel) - rounding) {
        discard;
    }
#endif
    gl_FragDepth = gso_stored_depth(depth);
#endif
}
