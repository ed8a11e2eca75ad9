// The pixels of a pass that compute draws, and their samples. engine/scene/render/raster/dispatches.c
// has the same layout.

layout(std140) uniform gso_raster_block {
    ivec2 corner;
    ivec2 size;
    ivec2 center;
    vec2 half_viewport;
    int bottom_up;
    int color_count;
    int color_words;
    uint queue_capacity;
    uint item_count;
    int merges;
    vec4 backgrounds[2];
} gso_raster;

#ifdef GSO_FOUR_SAMPLES
#define GSO_SAMPLES 4
#else
#define GSO_SAMPLES 1
#endif

#define GSO_SUBPIXELS 256
#define GSO_DEPTH_STEPS 16777215.0

// A sample's key is 24 bits of depth, the complement of its triangle's id, and 8 bits that tell which
// dispatch shades it. So the least key is the nearest triangle, and of two at one depth the later.
// `y` has the high bits, and is all that a pass for depth alone keeps.
#define GSO_NOTHING 0xffffffffu
#define GSO_NO_RUN 255u

uvec2 gso_make_key(float depth, uint id, uint run) {
    uint steps = min(uint(round(depth * GSO_DEPTH_STEPS)), 0xffffffu);
    return uvec2(~id << 8 | run % GSO_NO_RUN, steps << 8 | ~id >> 24);
}

uint gso_key_id(uvec2 key) {
    return ~(key.y << 24 | key.x >> 8);
}

uint gso_key_run(uvec2 key) {
    return key.x & 255u;
}

float gso_key_depth(uvec2 key) {
    return float(key.y >> 8) / GSO_DEPTH_STEPS;
}

int gso_first_sample(ivec2 pixel) {
    return (pixel.y * gso_raster.size.x + pixel.x) * GSO_SAMPLES;
}

// In subpixels from the pixel's top left. The pattern is the one that GPUs share, in GL's rows.
ivec2 gso_sample_place(int index) {
#ifdef GSO_FOUR_SAMPLES
    ivec2 place = 32 * ivec2(0x5173 >> 4 * index & 7, 2 * index + 1);
    return gso_raster.bottom_up != 0 ? ivec2(place.x, GSO_SUBPIXELS - place.y) : place;
#else
    return ivec2(GSO_SUBPIXELS / 2);
#endif
}

// In subpixels from the middle of the viewport, where triangles are measured from.
ivec2 gso_pixel_corner(ivec2 pixel) {
    return pixel * GSO_SUBPIXELS - gso_raster.center;
}
