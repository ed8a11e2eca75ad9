// Draws triangles into the visibility buffer. In a first dispatch each invocation has one: it draws a
// small one itself, and queues parts of a large one. In a second, each group has one of those parts.

layout(local_size_x = 64) in;

#include <gesso/scene/raster/stages.glsl>

#ifdef GSO_DEPTH_KEYS
#define GSO_KEY_WORDS 1
#else
#define GSO_KEY_WORDS 2
#endif

layout(std430, binding = 0) restrict buffer gso_key_block {
#ifdef GSO_WIDE_ATOMICS
    uint64_t gso_wide_keys[];
#else
    uint gso_key_words[];
#endif
};

#include <gesso/scene/raster/queue.glsl>

// Occlusion culling has emptied the commands of what is hidden.
layout(std430, binding = 6) restrict readonly buffer gso_command_block {
    uint gso_commands[];
};

uniform uvec3 gso_work; // the first word of its list in the table, its items, and its triangles
uniform bool gso_takes_parts;
// Without wide atomics, one sweep finds each key's high word, and another its low one.
uniform bool gso_second_sweep;

#if defined(GSO_NEEDS_SURFACE) || defined(GSO_CROSS_FADES)
#define GSO_CUTS
#endif

#define GSO_SMALL_PIXELS (GSO_SAMPLES > 1 ? 48 : 128)
#define GSO_BLOCK_SIDE 32
#define GSO_PART_PIXELS 1024.0

struct gso_coverage {
    gso_edge first;
    gso_edge second;
    gso_edge third;
    float bias;
    uint id;
    uint run;
};

uint gso_stored_high_word(int index) {
#ifdef GSO_WIDE_ATOMICS
    return unpackUint2x32(gso_wide_keys[index]).y;
#else
    return gso_key_words[GSO_KEY_WORDS * index + GSO_KEY_WORDS - 1];
#endif
}

void gso_store_key(int index, uvec2 key) {
#if defined(GSO_WIDE_ATOMICS)
    atomicMin(gso_wide_keys[index], packUint2x32(key));
#elif GSO_KEY_WORDS == 1
    atomicMin(gso_key_words[index], key.y & ~255u);
#else
    if (!gso_second_sweep) {
        atomicMin(gso_key_words[2 * index + 1], key.y);
    } else if (gso_stored_high_word(index) == key.y) {
        atomicMin(gso_key_words[2 * index], key.x);
    }
#endif
}

uvec2 gso_key_at(gso_coverage coverage, float depth) {
    return gso_make_key(clamp(depth + coverage.bias, 0.0, 1.0), coverage.id, coverage.run);
}

// Of the covered samples, those that the material keeps.
uint gso_cut(gso_triangle triangle, gso_coverage coverage, ivec2 pixel, uint samples, vec4 depths) {
#ifdef GSO_CUTS
    bool may_show = false;
    for (int i = 0; i < GSO_SAMPLES; i++) {
        uint stored = gso_stored_high_word(gso_first_sample(pixel) + i);
        may_show = may_show || gso_key_at(coverage, depths[i]).y >> 8 <= stored >> 8;
    }
    if (!may_show) {
        return 0u;
    }
    gso_run_fragment(triangle, pixel, samples);
#ifdef GSO_MASK_COVERAGE
    samples &= (1u << uint(4.0 * gso_coverage_output.a)) - 1u;
#endif
#endif
    return gso_discarded ? 0u : samples;
}

void gso_draw_pixel(gso_triangle triangle, gso_coverage coverage, ivec2 pixel, bool is_narrow) {
    uint samples = 0u;
    vec4 depths = vec4(0.0);
    for (int i = 0; i < GSO_SAMPLES; i++) {
        ivec2 point = gso_pixel_corner(pixel) + gso_sample_place(i);
        depths[i] = gso_depth_at(triangle, point);
        bvec4 tests = bvec4(gso_is_inside(coverage.first, point, is_narrow),
                            gso_is_inside(coverage.second, point, is_narrow),
                            gso_is_inside(coverage.third, point, is_narrow),
                            depths[i] == clamp(depths[i], 0.0, 1.0));
        samples |= uint(all(tests)) << i;
    }
    if (samples != 0u) {
        samples = gso_cut(triangle, coverage, pixel, samples, depths);
        for (int i = 0; i < GSO_SAMPLES; i++) {
            if ((samples >> i & 1u) != 0u) {
                gso_store_key(gso_first_sample(pixel) + i, gso_key_at(coverage, depths[i]));
            }
        }
    }
}

// Every `stride`-th row and column of a box.
void gso_draw_box(gso_triangle triangle, gso_coverage coverage, ivec2 first, ivec2 last, int stride,
                  bool is_narrow) {
    for (ivec2 pixel = first; all(lessThanEqual(pixel, last));) {
        gso_draw_pixel(triangle, coverage, pixel, is_narrow);
        pixel = pixel.x + stride <= last.x ? ivec2(pixel.x + stride, pixel.y) : ivec2(first.x, pixel.y + stride);
    }
}

// Tests the corner of the block that is furthest inside the edge.
bool gso_reaches(gso_edge edge, ivec2 first, ivec2 last) {
    ivec2 pixel = ivec2(edge.direction.y < 0 ? last.x + 1 : first.x, edge.direction.x > 0 ? last.y + 1 : first.y);
    return gso_is_inside(edge, gso_pixel_corner(pixel), false);
}

ivec2 gso_count_blocks(gso_triangle triangle) {
    return (triangle.last_pixel - triangle.first_pixel) / GSO_BLOCK_SIDE + 1;
}

// A part is every `parts`-th block of the triangle's box. Within a block, an invocation has every
// `stride`-th row and column from its `lane` on.
void gso_draw_part(gso_triangle triangle, gso_coverage coverage, int part, int parts, ivec2 lane, int stride) {
    ivec2 blocks = gso_count_blocks(triangle);
    for (int block = part; block < blocks.x * blocks.y; block += parts) {
        ivec2 first = triangle.first_pixel;
        first += block > 0 ? GSO_BLOCK_SIDE * ivec2(block % blocks.x, block / blocks.x) : ivec2(0);
        ivec2 last = min(first + (GSO_BLOCK_SIDE - 1), triangle.last_pixel);
        if (blocks != ivec2(1) && !(gso_reaches(coverage.first, first, last) &&
                                    gso_reaches(coverage.second, first, last) &&
                                    gso_reaches(coverage.third, first, last))) {
            continue;
        }
        gso_draw_box(triangle, coverage, first + lane, last, stride, false);
}
}

// 0 for a small triangle. A sliver has far fewer than its box has blocks.
int gso_count_parts(gso_triangle triangle) {
    ivec2 size = triangle.last_pixel - triangle.first_pixel + 1;
    ivec2 blocks = gso_count_blocks(triangle);
    float pixels = triangle.is_snapped ? abs(triangle.area) / float(GSO_SUBPIXELS * GSO_SUBPIXELS) : 1e9;
    int parts = int(min(pixels / GSO_PART_PIXELS, float(GSO_MOST_PARTS))) + max(blocks.x, blocks.y);
    return size.x * size.y <= GSO_SMALL_PIXELS ? 0 : min(min(parts, blocks.x * blocks.y), GSO_MOST_PARTS);
}

bool gso_may_show(gso_triangle triangle, mat3x4 clip) {
    vec3 most = max(max(clip[0].xyz + clip[0].w, clip[1].xyz + clip[1].w), clip[2].xyz + clip[2].w);
    vec3 least = min(min(clip[0].xyz - clip[0].w, clip[1].xyz - clip[1].w), clip[2].xyz - clip[2].w);
    return all(lessThanEqual(triangle.first_pixel, triangle.last_pixel)) && abs(triangle.area) > 0.0 &&
           (gso_is_front(triangle) || !gso_state_is(GSO_CULLS_BACKS)) &&
           all(greaterThanEqual(most, vec3(0.0))) && all(lessThanEqual(least, vec3(0.0)));
}

gso_coverage gso_cover(gso_triangle triangle, uint id, uint run) {
    float slope = gso_depth_slope(triangle) * float(GSO_SUBPIXELS);
    return gso_coverage(gso_edge_between(triangle.a, triangle.b, triangle.area),
                        gso_edge_between(triangle.b, triangle.c, triangle.area),
                        gso_edge_between(triangle.c, triangle.a, triangle.area),
                        dot(gso_state_bias(), vec2(slope, 1.0 / GSO_DEPTH_STEPS)), id, run);
}

// Finds the invocation's triangle, and returns whether it has one.
bool gso_find_work(out uint item, out gso_part part) {
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    uint triangle = group * 64u + gl_LocalInvocationIndex;
    if (gso_takes_parts) {
        bool is_there = gso_read_part(group, part);
        item = gso_item_of(part.id);
        return is_there;
    }
    uint entry = gso_search(gso_work.x, 2u, gso_work.y, triangle);
    item = gso_words[entry + 1u];
    part = gso_part(gso_words[item] + triangle - gso_words[entry], 0, 1);
    uint command = gso_item_command(item);
    return triangle < gso_work.z && (command == 0u || gso_commands[command] > 0u);
}

void main() {
    uint item;
    gso_part part;
    if (!gso_find_work(item, part)) {
        return;
    }
    gso_take_triangle(item, part.id);
    mat3x4 clip = gso_place_corners();
    gso_triangle triangle = gso_measure_triangle(clip);
    if (!gso_may_show(triangle, clip) || (!gso_takes_parts && gso_queue_parts(part.id, gso_count_parts(triangle)))) {
        return;
    }
    gso_start_triangle(triangle, clip);
    gso_coverage coverage = gso_cover(triangle, part.id, gso_item_run(item));
#ifndef GSO_CUTS // whose code is too long to have twice
    if (!gso_takes_parts && gso_is_narrow(triangle)) {
        gso_draw_box(triangle, coverage, triangle.first_pixel, triangle.last_pixel, 1, true);
        return;
    }
#endif
    int lane = gso_takes_parts ? int(gl_LocalInvocationIndex) : 0;
    gso_draw_part(triangle, coverage, part.index, part.count, ivec2(lane & 7, lane >> 3), gso_takes_parts ? 8 : 1);
}
