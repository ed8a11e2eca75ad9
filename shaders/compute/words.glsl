// Under the fragment lowering a buffer is an RGBA32UI texture, GSO_WORD_ROW texels wide.

uvec4 gso_fetch4(usampler2D words, uint index) {
    return texelFetch(words, ivec2(index % GSO_WORD_ROW, index / GSO_WORD_ROW), 0);
}

uvec2 gso_fetch2(usampler2D words, uint index) {
    uvec4 texel = gso_fetch4(words, index >> 1);
    return (index & 1u) == 0u ? texel.xy : texel.zw;
}

uint gso_fetch1(usampler2D words, uint index) {
    uvec2 pair = gso_fetch2(words, index >> 1);
    return (index & 1u) == 0u ? pair.x : pair.y;
}
