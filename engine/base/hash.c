#include "base/hash.h"

#include <string.h>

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
