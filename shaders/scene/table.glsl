// Long arrays of vec4, held in textures whose rows are 2^GSO_TABLE_SHIFT wide.

ivec2 gso_table_texel(int index) {
    return ivec2(index & ((1 << GSO_TABLE_SHIFT) - 1), index >> GSO_TABLE_SHIFT);
}

vec4 gso_table_read(sampler2D table, int index) {
    return texelFetch(table, gso_table_texel(index), 0);
}
