// A pixel of a node that is outlined.

uniform sampler2D gso_scene_depth;
uniform vec2 gso_depth_texels; // for each pixel; zero to take no notice of depth

layout(location = 0) out vec4 gso_silhouette;

// The scene was drawn with other samples, so a pixel is hidden only if all those near it are.
void gso_write_silhouette() {
    float slack = 2.0 * fwidth(gl_FragCoord.z) + 4.0 / 16777216.0;
    ivec2 middle = ivec2(gl_FragCoord.xy * gso_depth_texels);
    float farthest = 0.0;
    for (int i = 0; i < 5; i++) {
        ivec2 texel = middle + ivec2(i & 1, i >> 1 & 1) * 2 - 1 + (i >> 2);
        texel = clamp(texel, ivec2(0), textureSize(gso_scene_depth, 0) - 1);
        farthest = max(farthest, texelFetch(gso_scene_depth, texel, 0).r);
    }
    if (gso_depth_texels.x > 0.0 && gl_FragCoord.z > farthest + slack) {
        discard;
    }
    gso_silhouette = vec4(1.0);
}
