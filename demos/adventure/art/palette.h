/* Colours, as 0xRRGGBB in sRGB. */
#ifndef WICK_ART_PALETTE_H
#define WICK_ART_PALETTE_H

#include <gesso/base.h>

#include <math.h>

enum {
    WHITE = 0xFFFFFF,
    CREAM = 0xFFF1D8,
    PLASTER = 0xF3E2C3,
    INK = 0x2B2233,
    COCOA = 0x573A36,
    BARK = 0x7A5540,
    TIMBER = 0xB58558,
    STONE = 0xA59A9C,
    FOX = 0xF0822F,
    CORAL = 0xDD5546,
    ROSE = 0xF5A3A0,
    GOLD = 0xF7BE4A,
    LAMPLIGHT = 0xFFB040,
    LIME = 0xA9C24A,
    LEAF = 0x66A548,
    PINE = 0x37805F,
    TEAL = 0x2E9C9B,
    SKY = 0x6FA8DC,
    PLUM = 0x8C63A8,
    CRYSTAL = 0x5FE0E8
};

static inline gso_color srgb(uint32_t color, float alpha)
{
    return (gso_color){(float)(color >> 16) / 255.0f, (float)(color >> 8 & 0xFF) / 255.0f,
                       (float)(color & 0xFF) / 255.0f, alpha};
}

static inline float decode_srgb(float value)
{
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

static inline gso_color linear(uint32_t color)
{
    const gso_color encoded = srgb(color, 1.0f);
    return (gso_color){decode_srgb(encoded.r), decode_srgb(encoded.g), decode_srgb(encoded.b),
                       1.0f};
}

static inline gso_color brightened(gso_color color, float factor)
{
    return (gso_color){color.r * factor, color.g * factor, color.b * factor, color.a};
}

#endif
