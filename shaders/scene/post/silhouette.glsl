// A pixel of a node that is outlined.

uniform sampler2D gso_scene_depth;
uniform vec2 gso_depth_texels; // for each pixel; zero to take no notice of depth
uniform float gso_steepest_slope; // what a step as long as a texel is wide adds to depth, where w is 1

// A blended node is outlined wherever it shows at all.
const float gso_faintest_outlined = 0.05;

layout(location = 0) out vec4 gso_silhouette;

// The scene was drawn with other samples, so a pixel is hidden only if all those near it are.
void gso_write_silhouette() {
    float depth = 0.5 + 0.5 * gso_clip_depth.x / gso_clip_depth.y;
    // A face that is seen edge on has any slope, and must not reach through a wall by it.
    float slope = min(fwidth(gl_FragCoord.z), gso_steepest_slope / gso_clip_depth.y);
    float slack = 2.0 * slope + 8.0 / 16777216.0;
    ivec2 middle = ivec2(gl_FragCoord.xy * gso_depth_texels);
    float farthest = 0.0;
    for (int i = 0; i < 5; i++) {
        ivec2 texel = middle + ivec2(i & 1, i >> 1 & 1) * 2 - 1 + (i >> 2);
        texel = clamp(texel, ivec2(0), textureSize(gso_scene_depth, 0) - 1);
        farthest = max(farthest, texelFetch(gso_scene_depth, texel, 0).r);
    }
    if (gso_depth_texels.x > 0.0 && depth > farthest + slack) {
        discard;
    }
    gso_silhouette = vec4(1.0);
}
