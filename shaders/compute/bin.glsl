// The bin of a histogram that a word belongs in.

const uint NO_BIN = 0xffffffffu;

uniform uint bin_count;

#ifdef BIN_FLOATS

uniform vec2 binning; // the lower edge, and 1 / the width of a bin

uint find_bin(uint word) {
    bool is_finite = (word & 0x7f800000u) != 0x7f800000u;
    float value = uintBitsToFloat(word);
    float position = (value - binning.x) * binning.y;
    bool is_countable = is_finite && value >= binning.x && position < 2147483648.0;
    return is_countable && uint(position) < bin_count ? uint(position) : NO_BIN;
}

#else

uniform uvec3 binning; // the lower edge, the width of a bin, and the sign bit of a signed type

uint find_bin(uint word) {
    uint bin = (word - binning.x) / binning.y;
    return (word ^ binning.z) >= (binning.x ^ binning.z) && bin < bin_count ? bin : NO_BIN;
}

#endif
