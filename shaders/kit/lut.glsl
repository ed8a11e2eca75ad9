// Colour look-up tables. `scale` holds the entries in a unit of each channel, then the last index.

vec3 gso_place_in_table(vec3 color, vec4 scale, vec4 low) {
    return clamp((color - low.rgb) * scale.rgb, 0.0, scale.w);
}

// A 1D table is folded into rows of 256.
vec3 gso_entry_1d(sampler2D table, float index) {
    return texelFetch(table, ivec2(int(index) & 255, int(index) >> 8), 0).rgb;
}

vec4 gso_look_up_1d(sampler2D table, vec4 straight, vec4 scale, vec4 low) {
    vec3 place = gso_place_in_table(straight.rgb, scale, low);
    vec3 index = min(floor(place), scale.w - 1.0);
    vec3 before = vec3(gso_entry_1d(table, index.r).r, gso_entry_1d(table, index.g).g,
                       gso_entry_1d(table, index.b).b);
    vec3 after = vec3(gso_entry_1d(table, index.r + 1.0).r, gso_entry_1d(table, index.g + 1.0).g,
                      gso_entry_1d(table, index.b + 1.0).b);
    return vec4(mix(before, after, place - index), straight.a);
}

// Tetrahedral: walks from a cell's first corner to its last, along the axes in the order of how
// far the colour lies along each. Greys then depend on grey entries alone.
vec4 gso_look_up_3d(sampler3D table, vec4 straight, vec4 scale, vec4 low) {
    vec3 place = gso_place_in_table(straight.rgb, scale, low);
    vec3 corner = min(floor(place), scale.w - 1.0);
    vec3 along = place - corner;
    float most = max(along.r, max(along.g, along.b));
    float least = min(along.r, min(along.g, along.b));
    float middle = along.r + along.g + along.b - most - least;

    ivec3 start = ivec3(corner);
    ivec3 first_step = ivec3(equal(along, vec3(most)));
    ivec3 second_step = ivec3(greaterThan(along, vec3(least)));
    vec3 color = (1.0 - most) * texelFetch(table, start, 0).rgb;
    color += (most - middle) * texelFetch(table, start + first_step, 0).rgb;
    color += (middle - least) * texelFetch(table, start + second_step, 0).rgb;
    color += least * texelFetch(table, start + 1, 0).rgb;
    return vec4(color, straight.a);
}
