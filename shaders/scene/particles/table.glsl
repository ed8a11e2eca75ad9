// The emitters in view. engine/scene/particles/emitter_table.c has the same layout. Each has a run
// of slots, one for each particle, and those that are sorted come first.

#include <gesso/scene/table.glsl>

uniform usampler2D emitter_table;
uniform int emitter_count;

// Texels of an emitter's settings.
const int SEED_NUMBER_FLAGS = 0;
const int DEPTH_PLANE = 1;
const int SHAPE_SIZE_SPREAD = 2;
const int DIRECTION_STRETCH = 3;
const int SPEED_LIFETIME = 4;
const int GRAVITY_DRAG = 5;
const int WIND_FRAME_COUNT = 6;
const int EDDIES = 7;
const int SIZE_FRAME_RATE = 8;
const int ANGLE_SPIN = 9;
const int SPIN_AXIS = 10;
const int COLOR = 11;
const int OTHER_COLOR = 12;
const int SIZE_TIMES = 13;
const int SIZES = 15;
const int COLOR_TIMES = 17;
const int COLORS = 19;
const int SETTINGS_TEXELS = 27;

// Texels of a cohort.
const int FIRST_ROWS = 1;
const int LAST_ROWS = 4;
const int VELOCITY_SCALE = 7;
const int TINT = 8;
const int COHORT_TEXELS = 9;

const uint SHAPE_BITS = 3u;
const uint SPHERE = 1u;
const uint BOX = 2u;
const uint DISC = 3u;
const uint ON_SURFACE = 4u;
const uint OUTWARD = 8u;
const uint RANDOM_START = 16u;
const uint STRETCHES_BY_SCALE = 32u;

uvec4 words_at(int texel) {
    return texelFetch(emitter_table, gso_table_texel(texel), 0);
}

vec4 floats_at(int texel) {
    return uintBitsToFloat(words_at(texel));
}

// Of `count` records that are `stride` apart, the last whose first word is at most `word`.
int find_record(int first_texel, int stride, int count, uint word) {
    int found = 0;
    while (count > 1) {
        int lower = count / 2;
        found += words_at(first_texel + (found + lower) * stride).x <= word ? lower : 0;
        count -= lower;
    }
    return found;
}

struct emitter_entry {
    int number;
    uint first_slot;
    uint particle_count;
    int settings;
    int cohort_count;
};

emitter_entry emitter_at(uint slot) {
    int number = find_record(0, 1, emitter_count, slot);
    uvec4 words = words_at(number);
    return emitter_entry(number, words.x, words.y, int(words.z), int(words.w));
}
