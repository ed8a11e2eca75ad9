// The kernel that paints. A group takes one tile, with a pixel for each lane. It ranks the tile's
// pieces, brings them into shared memory a chunk at a time, and blends them in order.

#include <gesso/canvas/raster/record.glsl>
#include <gesso/canvas/shading.glsl>

layout(local_size_x = 128) in;

const int GSO_CHUNK = 32;
const int GSO_TEAM = 16; // lanes whose counts are summed together

layout(std430, binding = 0) readonly buffer gso_placed {
    uvec4 placed[];
};

// These two are one texture, except as a stand-in is first painted: then every pixel is stored.
uniform sampler2D gso_backdrop;
layout(GSO_SURFACE_FORMAT, binding = 0) writeonly uniform image2D gso_surface;
uniform ivec4 gso_surface_shape; // its size; whether its rows run up; whether all is stored

uniform ivec2 gso_blocks; // the first that this dispatch paints, and their count, of at most 128

shared int counts[GSO_GROUP_SIZE];
shared int team_counts[GSO_GROUP_SIZE / GSO_TEAM];
shared int chunk[GSO_CHUNK];
shared uint spans[GSO_CHUNK * GSO_GROUP_PIXELS.y]; // a bit for each pixel of a row
shared uvec4 records[GSO_CHUNK * GSO_RECORD_SIZE];

int present_slot;

void gso_carry(int part, inout uvec4 value) {
    value = records[present_slot * GSO_RECORD_SIZE + part];
}

// Widens a span to where an edge crosses a row. Two pieces that share the edge agree on that.
void cross_edge(vec2 start, vec2 end, float height, inout vec2 span) {
    vec2 top = start.y < end.y ? start : end;
    vec2 bottom = start.y < end.y ? end : start;
    // A centre that is exactly on a level edge goes to the piece in whose first stored row it is.
    bool crosses = gso_surface_shape.z != 0 ? top.y < height && height <= bottom.y
                                            : top.y <= height && height < bottom.y;
    float across = top.x + (height - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
    span = crosses ? vec2(min(span.x, across), max(span.y, across)) : span;
}

// The pixels whose centres a quad covers, of the tile's row that starts at `start`.
uint find_span(vec4 upper, vec4 lower, ivec2 start) {
    float height = float(start.y) + 0.5;
    vec2 span = vec2(1e30, -1e30);
    cross_edge(upper.xy, upper.zw, height, span);
    cross_edge(upper.zw, lower.zw, height, span);
    cross_edge(lower.zw, lower.xy, height, span);
    cross_edge(lower.xy, upper.xy, height, span);
    vec2 ends = clamp(gso_first_pixel(span), float(gso_clip_box.x), float(gso_clip_box.z));
    uvec2 before = (uvec2(1u) << uvec2(clamp(ivec2(ends) - start.x, 0, GSO_GROUP_PIXELS.x))) - 1u;
    return start.y >= gso_clip_box.y && start.y < gso_clip_box.w ? before.y & ~before.x : 0u;
}

// Eight lanes take a piece: a row each, and a share of its record.
void fetch_chunk(int lane, int slot_count, ivec2 tile_start) {
    int row = lane % GSO_GROUP_PIXELS.y;
    for (int slot = lane / GSO_GROUP_PIXELS.y; slot < slot_count; slot += GSO_GROUP_PIXELS.x) {
        int first = gso_record_start(chunk[slot]);
        uvec4 upper = placed[first];
        uvec4 lower = placed[first + 1];
        for (int part = row; part < GSO_RECORD_SIZE; part += GSO_GROUP_PIXELS.y) {
            records[slot * GSO_RECORD_SIZE + part] = placed[first + part];
        }
        spans[slot * GSO_GROUP_PIXELS.y + row] =
            find_span(uintBitsToFloat(upper), uintBitsToFloat(lower), tile_start + ivec2(0, row));
    }
}

// As the target would, which clamps and rounds after each piece.
vec4 blend(vec4 over, vec4 under) {
#ifdef GSO_SURFACE_CLAMPS
    over = clamp(over, 0.0, 1.0);
#endif
    vec4 result = vec4((GSO_BLENDED_COLOR).rgb, (GSO_BLENDED_ALPHA).a);
#ifdef GSO_SURFACE_CLAMPS
    result = clamp(result, 0.0, 1.0);
#endif
#ifdef GSO_SURFACE_ROUNDS
    result = roundEven(result * 255.0) * (1.0 / 255.0);
#endif
    return result;
}

vec4 paint_chunk(int slot_count, ivec2 within, vec4 value) {
    for (present_slot = 0; present_slot < slot_count; present_slot++) {
        if ((spans[present_slot * GSO_GROUP_PIXELS.y + within.y] >> within.x & 1u) != 0u) {
            gso_carry_corners();
            gso_carry_varyings();
            mat2 slopes = mat2(gso_texture_slopes.xy, gso_texture_slopes.zw);
            gso_texture_position =
                gso_texture_start + slopes * (gso_pixel_center - gso_corners[0].xy);
            value = blend(gso_shade_pixel(), value);
        }
    }
    return value;
}

// The tile's pieces in this lane's block.
uvec4 find_pieces(int lane) {
    if (lane >= gso_blocks.y) {
        return uvec4(0u);
    }
    ivec2 tile = ivec2(gl_WorkGroupID.xy);
    return placed[gso_list_start(tile.x) + gso_blocks.x + lane] &
           placed[gso_list_start(gso_grid.z + tile.y) + gso_blocks.x + lane];
}

int count_in_teams(int team_count) {
    int count = 0;
    for (int team = 0; team < GSO_GROUP_SIZE / GSO_TEAM; team++) {
        count += team < team_count ? team_counts[team] : 0;
    }
    return count;
}

int count_before(int lane) {
    int count = count_in_teams(lane / GSO_TEAM);
    for (int other = lane / GSO_TEAM * GSO_TEAM; other < lane; other++) {
        count += counts[other];
    }
    return count;
}

// Clears the lowest bit that is set, and returns its number.
int take_first(inout uvec4 bits) {
    int word = bits.x != 0u ? 0 : bits.y != 0u ? 1 : bits.z != 0u ? 2 : 3;
    uvec4 is_word = uvec4(equal(ivec4(word), ivec4(0, 1, 2, 3)));
    uvec4 chosen = bits * is_word;
    bits &= bits - is_word;
    return 32 * word + findLSB(chosen.x | chosen.y | chosen.z | chosen.w);
}

void main() {
    int lane = int(gl_LocalInvocationIndex);
    // Each 32 lanes are a patch of 8 x 4, which a small piece misses more often than two rows.
    ivec2 within = ivec2((lane & 7) | (lane >> 2 & 8), (lane >> 3 & 3) | (lane >> 4 & 4));
    ivec2 tile_start = (gso_grid.xy + ivec2(gl_WorkGroupID.xy)) * GSO_GROUP_PIXELS;
    ivec2 pixel = tile_start + within;
    bool is_inside = all(lessThan(pixel, gso_surface_shape.xy));
    ivec2 texel = pixel;
    texel.y = gso_surface_shape.z != 0 ? gso_surface_shape.y - 1 - pixel.y : pixel.y;
    gso_pixel_center = vec2(pixel) + 0.5;

    uvec4 pieces = find_pieces(lane);
    vec4 backdrop = texelFetch(gso_backdrop, is_inside ? texel : ivec2(0), 0);
    if (lane < GSO_GROUP_SIZE / GSO_TEAM) {
        team_counts[lane] = 0;
    }
    gso_synchronize();
    ivec4 word_counts = bitCount(pieces);
    int own_count = word_counts.x + word_counts.y + word_counts.z + word_counts.w;
    counts[lane] = own_count;
    if (own_count > 0) {
        atomicAdd(team_counts[lane / GSO_TEAM], own_count);
    }
    gso_synchronize();
    int total = count_in_teams(GSO_GROUP_SIZE / GSO_TEAM);
    int rank = own_count > 0 ? count_before(lane) : 0;
    int end_rank = rank + own_count;

    vec4 value = backdrop;
    for (int done = 0; done < total; done += GSO_CHUNK) {
        for (; rank < min(end_rank, done + GSO_CHUNK); rank++) {
            chunk[rank - done] = (gso_blocks.x + lane) * GSO_GROUP_SIZE + take_first(pieces);
        }
        gso_synchronize();
        fetch_chunk(lane, min(total - done, GSO_CHUNK), tile_start);
        gso_synchronize();
        value = paint_chunk(min(total - done, GSO_CHUNK), within, value);
    }
    if (is_inside && (value != backdrop || gso_surface_shape.w != 0)) {
        imageStore(gso_surface, texel, value);
    }
}
