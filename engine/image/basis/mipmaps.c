/* The levels that a file lacks. A GPU cannot generate those of a block format, so they are made
 * here as pixels, and encoded when the rest is transcoded. */
#include "image/basis/basis.h"

#include "base/memory.h"
#include "base/srgb.h"

#include <assert.h>

enum {
    LIGHT_STEPS = 4095 /* enough to tell the darkest sRGB values apart */
};

typedef struct averaging {
    float to_light[256];
    float importance[256]; /* of a colour, by its alpha */
    uint8_t from_light[LIGHT_STEPS + 1];
} averaging;

/* The texels of the level above that a texel covers along one axis, and their shares. */
typedef struct footprint {
    size_t first;
    int count;
    float shares[3];
} footprint;

static void set_up(averaging *tables, const gso_basis_desc *desc)
{
    for (int value = 0; value < 256; value++) {
        const float unit = (float)value / 255.0f;
        tables->to_light[value] = (desc->srgb ? gso_srgb_decode(unit) : unit) * LIGHT_STEPS;
        tables->importance[value] = desc->hides_transparent ? unit + 1e-4f : 1.0f;
    }
    int value = 0;
    for (int light = 0; light <= LIGHT_STEPS; light++) {
        value += value < 255 &&
                 2.0f * (float)light > tables->to_light[value] + tables->to_light[value + 1];
        tables->from_light[light] = (uint8_t)value;
    }
}

static inline footprint footprint_of(int place, int side_above)
{
    if (side_above % 2 == 0 || side_above == 1) {
        return side_above == 1 ? (footprint){0, 1, {1.0f}}
                               : (footprint){2 * (size_t)place, 2, {0.5f, 0.5f}};
    }
    const int side = side_above / 2;
    const float unit = 1.0f / (float)side_above;
    return (footprint){
        2 * (size_t)place,
        3,
        {(float)(side - place) * unit, (float)side * unit, (float)(place + 1) * unit}};
}

static inline void average(const averaging *tables, const uint8_t *above, size_t stride,
                           footprint across, footprint down, uint8_t *texel)
{
    float light[3] = {0.0f};
    float total = 0.0f;
    float alpha = 0.5f;
    for (int y = 0; y < down.count; y++) {
        const uint8_t *source = above + (down.first + (size_t)y) * stride + across.first * 4;
        for (int x = 0; x < across.count; x++, source += 4) {
            const float share = down.shares[y] * across.shares[x];
            const float weight = share * tables->importance[source[3]];
            for (int channel = 0; channel < 3; channel++) {
                light[channel] += weight * tables->to_light[source[channel]];
            }
            total += weight;
            alpha += share * (float)source[3];
        }
    }
    const float scale = 1.0f / total;
    for (int channel = 0; channel < 3; channel++) {
        texel[channel] = tables->from_light[(int)(light[channel] * scale + 0.5f)];
    }
    texel[3] = (uint8_t)alpha;
}

static void halve(const averaging *tables, const uint8_t *above, int width, int height,
                  uint8_t *output)
{
    for (int y = 0; y < gso_max_int(height / 2, 1); y++) {
        const footprint down = footprint_of(y, height);
        for (int x = 0; x < gso_max_int(width / 2, 1); x++, output += 4) {
            average(tables, above, (size_t)width * 4, footprint_of(x, width), down, output);
        }
    }
}

bool gso_basis_generate_levels(gso_basis *basis, const gso_basis_desc *desc)
{
    assert(basis->shape.kind != GSO_TEXTURE_3D);
    gso_texture_region last = gso_ktx2_level(&basis->shape, basis->stored_level_count - 1);
    uint8_t *decoded = gso_allocate(desc->allocator, (size_t)last.width * 4, (size_t)last.height);
    if (!decoded) {
        return false;
    }
    averaging tables;
    set_up(&tables, desc);
    gso_basis as_stored = *basis;
    as_stored.swizzle = GSO_NO_SWIZZLE;
    for (last.z = 0; last.z < last.depth; last.z++) {
        gso_basis_transcode(&as_stored, GSO_FORMAT_RGBA8, &last, decoded);
        const uint8_t *above = decoded;
        for (int level = last.level + 1; level < basis->shape.level_count; level++) {
            const gso_texture_region from = gso_ktx2_level(&basis->shape, level - 1);
            const size_t layer_size =
                gso_ktx2_level_size(&basis->shape, GSO_FORMAT_RGBA8, level) / (size_t)last.depth;
            uint8_t *output = basis->levels[level] + (size_t)last.z * layer_size;
            halve(&tables, above, from.width, from.height, output);
            above = output;
        }
    }
    gso_deallocate(desc->allocator, decoded);
    return true;
}
