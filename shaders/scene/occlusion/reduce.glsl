// The farthest depth of each 8 x 8 texels.

uniform sampler2D finer;

vec4 gso_pixel(ivec2 tile) {
    ivec2 last = textureSize(finer, 0) - 1;
    float farthest = 0.0;
    for (int i = 0; i < 64; i++) {
        farthest = max(farthest, texelFetch(finer, min(8 * tile + ivec2(i & 7, i >> 3), last), 0).r);
    }
    return vec4(farthest);
}
