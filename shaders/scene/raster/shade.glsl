// Shades the pixels of one run of states, once for each triangle that shows in a pixel.

layout(local_size_x = 8, local_size_y = 8) in;

#define GSO_WRITES_COLORS
#define GSO_MOVES_KEYS
#include <gesso/scene/raster/colors.glsl>
#include <gesso/scene/raster/keys.glsl>
#include <gesso/scene/raster/stages.glsl>

uniform uint gso_run;

void gso_store_outputs(ivec2 pixel, uint samples) {
#if defined(GSO_BAKES)
    gso_store_words(0, pixel, samples, gso_output);
#elif defined(GSO_OUTPUT_DATA)
    gso_store_words(0, pixel, samples, gso_data_output);
#else
    gso_store_words(0, pixel, samples, gso_pack_color(gso_output));
#endif
#if defined(GSO_DATA_NORMALS)
    gso_store_words(1, pixel, samples, gso_normal_output);
#elif defined(GSO_WRITES_LIGHT)
    gso_store_words(1, pixel, samples, gso_pack_color(gso_light_output));
#endif
}

// The hardware works out depth a little differently, and must still be able to draw on a surface, as
// with a blended copy of its mesh. So that is put back a little, now that it has won its samples.
// Clipping adds the rounding of a triangle's far corners, which is the more the nearer the pixel is.
void gso_leave_room(gso_triangle triangle, ivec2 pixel, uint samples) {
    mat3 rows = transpose(mat3(triangle.a.homogeneous, triangle.b.homogeneous, triangle.c.homogeneous));
    vec3 weights = triangle.weights * vec3(gso_pixel_corner(pixel) + GSO_SUBPIXELS / 2 - triangle.anchor, 1.0);
    float nearness = abs(dot(weights, vec3(1.0)) / dot(weights, rows[2]));
    float sideways = max(gso_largest(rows[0]), gso_largest(rows[1])) * nearness / GSO_DEPTH_STEPS;
    float room = 2.0 * (gso_depth_slope(triangle) * (1.0 + sideways) * GSO_DEPTH_STEPS + gso_largest(rows[2]) * nearness);
    uint steps = uint(min(room + 0.5, GSO_DEPTH_STEPS));
    for (int i = 0; i < GSO_SAMPLES; i++) {
        if (gso_raster.merges != 0 && (samples >> i & 1u) != 0u) {
            int index = gso_first_sample(pixel) + i;
            uint high = gso_keys[index].y;
            gso_keys[index].y = high + (min(steps, ~high >> 8) << 8);
        }
    }
}

// Takes the first of the samples that are left, with all others of its triangle.
uint gso_take_samples(ivec2 pixel, inout uint left, out uint id) {
    int first = gso_first_sample(pixel);
    id = gso_key_id(gso_keys[first + findLSB(left)]);
    uint samples = 1u << findLSB(left);
    for (int i = 1; i < GSO_SAMPLES; i++) {
        samples |= uint(gso_key_id(gso_keys[first + i]) == id) << i;
    }
    samples &= left;
    left = GSO_SAMPLES > 1 ? left ^ samples : 0u;
    return samples;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    uint left = gso_samples_of_run(pixel, gso_run % GSO_NO_RUN);
    while (left != 0u) {
        uint id;
        uint samples = gso_take_samples(pixel, left, id);
        uint item = gso_item_of(id);
        if (gso_item_run(item) == gso_run) {
            gso_take_triangle(item, id);
            mat3x4 clip = gso_place_corners();
            gso_triangle triangle = gso_measure_triangle(clip);
            gso_start_triangle(triangle, clip);
            gso_leave_room(triangle, pixel, samples);
            gso_run_fragment(triangle, pixel, samples);
            gso_store_outputs(pixel, samples);
        }
    }
}
