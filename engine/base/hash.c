#include "base/hash.h"

#include <string.h>

enum {
    LANES = 4,
    LONG_SIZE = 256
};

static uint64_t mix(uint64_t state, uint64_t word)
{
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);
    state = (state ^ word) * golden_ratio;
    state ^= state >> 32;
    state *= golden_ratio;
    return state ^ (state >> 29);
}

uint64_t gso_hash(const void *data, size_t size, uint64_t seed)
{
    const unsigned char *bytes = data;
    uint64_t state = mix(seed + 1, size);
    if (size >= LONG_SIZE) {
        /* Lanes that do not wait for each other. */
        uint64_t lanes[LANES] = {state, state + 1, state + 2, state + 3};
        for (; size >= sizeof lanes; size -= sizeof lanes, bytes += sizeof lanes) {
            uint64_t words[LANES];
            memcpy(words, bytes, sizeof words);
            for (int lane = 0; lane < LANES; lane++) {
                lanes[lane] = mix(lanes[lane], words[lane]);
            }
        }
        for (int lane = 0; lane < LANES; lane++) {
            state = mix(state, lanes[lane]);
        }
    }
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        state = mix(state, word);
        bytes += sizeof word;
    }
    if (size > 0) {
        word = 0;
        memcpy(&word, bytes, size);
        state = mix(state, word);
    }
    return state;
}
