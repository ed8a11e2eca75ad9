// The operation of a reduction or a scan. Words become VALUEs, are combined, and become words
// again; from_partial reads a word that an earlier pass wrote. Min and max of every type are one
// operation: the least in some order.

#if defined(SUM_FLOATS)

#define VALUE float
#define IDENTITY 0.0
#define to_value uintBitsToFloat
#define from_partial uintBitsToFloat
#define to_word floatBitsToUint

#elif defined(SUM_INTEGERS)

#define VALUE uint
#define IDENTITY 0u
#define from_partial uint
#define to_word uint

// When this is not 0, the sum counts the words that have any of its bits.
uniform uint counted_bits;

uint to_value(uint word) {
    return counted_bits == 0u ? word : min(word & counted_bits, 1u);
}

#else

#include <gesso/compute/order.glsl>

#define VALUE uint
#define IDENTITY ordered_range.y
#define from_partial to_ordered
#define to_word from_ordered

// The first and last numbers in the order. What lies outside them is NaN.
uniform uvec2 ordered_range;

uint to_value(uint word) {
    uint ordered = to_ordered(word);
    return ordered < ordered_range.x ? IDENTITY : min(ordered, IDENTITY);
}

#endif

#ifdef LEAST
#define combine min
// Its first lane gets the highest uint, which later combining brings down to IDENTITY.
#define subgroup_combine_before subgroupExclusiveMin
#else
#define combine(first, second) ((first) + (second))
#define subgroup_combine_before subgroupExclusiveAdd
#endif
