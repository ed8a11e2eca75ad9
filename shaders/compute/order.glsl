// Maps the bits of any scalar type to a uint that compares the same way, rising or falling.

// x: the bits to flip in every value. y: those to flip as well in a value whose sign bit is set.
uniform uvec2 order_flips;

uint to_ordered(uint word) {
    return word ^ order_flips.x ^ (uint(int(word) >> 31) & order_flips.y);
}

uint from_ordered(uint ordered) {
    uint word = ordered ^ order_flips.x;
    return word ^ (uint(int(word) >> 31) & order_flips.y);
}
