// Long arrays of vec4, held in textures whose rows are 2^GSO_TABLE_SHIFT wide.

ivec2 gso_table_texel(int index) {
    return ivec2(index & ((1 << GSO_TABLE_SHIFT) - 1), index >> GSO_TABLE_SHIFT);
}

vec4 gso_table_read(sampler2D table, int index) {
    return texelFetch(table, gso_table_texel(index), 0);
}

// The same table as an array of whole numbers, four to a texel.
int gso_table_read_int(sampler2D table, int index) {
    vec4 texel = gso_table_read(table, index >> 2);
    vec2 pair = (index & 2) == 0 ? texel.xy : texel.zw;
    return int((index & 1) == 0 ? pair.x : pair.y);
}
