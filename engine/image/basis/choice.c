#include "image/basis/choice.h"

typedef enum channels {
    OPAQUE_COLOR,
    COLOR_AND_ALPHA,
    RED_AND_GREEN,
    SWIZZLED /* WebGL2 cannot swizzle, and encoding again would lose too much */
} channels;

/* By target and channels: the format, and its sRGB twin. */
static const gso_format formats[][SWIZZLED + 1][2] = {
    [GSO_BASIS_BC7] = {{GSO_FORMAT_BC7, GSO_FORMAT_BC7_SRGB},
                       {GSO_FORMAT_BC7, GSO_FORMAT_BC7_SRGB},
                       {GSO_FORMAT_BC5}},
    [GSO_BASIS_ASTC] = {{GSO_FORMAT_ASTC_4X4, GSO_FORMAT_ASTC_4X4_SRGB},
                        {GSO_FORMAT_ASTC_4X4, GSO_FORMAT_ASTC_4X4_SRGB}},
    [GSO_BASIS_ETC2] = {{GSO_FORMAT_ETC2_RGB, GSO_FORMAT_ETC2_RGB_SRGB},
                        {GSO_FORMAT_ETC2_RGBA, GSO_FORMAT_ETC2_RGBA_SRGB},
                        {GSO_FORMAT_EAC_RG11}},
    [GSO_BASIS_BC1_BC3] = {{GSO_FORMAT_BC1_RGB, GSO_FORMAT_BC1_RGB_SRGB},
                           {GSO_FORMAT_BC3, GSO_FORMAT_BC3_SRGB},
                           {GSO_FORMAT_BC5}},
};

static channels channels_of(const gso_basis *basis)
{
    if (!gso_swizzle_moves(basis->swizzle)) {
        return basis->stores_alpha ? COLOR_AND_ALPHA : OPAQUE_COLOR;
    }
    const uint8_t *from = basis->swizzle.from;
    const bool opaque = from[3] == GSO_SWIZZLE_ONE || (from[3] == 3 && !basis->stores_alpha);
    return from[2] == GSO_SWIZZLE_ZERO && opaque ? RED_AND_GREEN : SWIZZLED;
}

static bool can_take(const gso_basis *basis, gso_basis_use use, const gso_basis_device *device,
                     unsigned features)
{
    const gso_format format = formats[use.target][channels_of(basis)][use.srgb];
    const gso_texture_region first = gso_ktx2_level(&basis->shape, use.first_level);
    if ((first.width | first.height) % 4 != 0) {
        features |= GSO_FORMAT_CAN_END_IN_PART_OF_A_BLOCK;
    }
    /* Whatever decodes ASTC decodes ETC2, which holds ETC1S exactly. */
    const bool suits = use.target != GSO_BASIS_ASTC || basis->content == GSO_KTX2_UASTC;
    return format != GSO_FORMAT_DEFAULT && basis->shape.kind != GSO_TEXTURE_3D && suits &&
           device->supports(device->ctx, format, features);
}

static bool is_worth_taking(const gso_basis *basis, gso_basis_use use,
                            const gso_basis_device *device)
{
    /* UASTC data is mostly normals, which these two would spoil, as KHR_texture_basisu warns. */
    const bool coarse = use.target == GSO_BASIS_ETC2 || use.target == GSO_BASIS_BC1_BC3;
    const bool keeps_enough = !coarse || basis->content == GSO_KTX2_ETC1S || use.srgb ||
                              channels_of(basis) == RED_AND_GREEN;
    return keeps_enough && can_take(basis, use, device, GSO_FORMAT_CAN_STAY_COMPRESSED);
}

/* ASTC and ETC2 can be exact, but a device with BC7 is most likely a desktop's, whose driver may
 * list them and then expand them. No query tells. So BC7, which is nearly exact, comes first. */
gso_basis_formats gso_basis_choose(const gso_basis *basis, gso_basis_use use,
                                   const gso_basis_device *device)
{
    const gso_basis_target order[] = {use.target, GSO_BASIS_BC7, GSO_BASIS_ASTC, GSO_BASIS_ETC2,
                                      GSO_BASIS_BC1_BC3};
    for (int i = 0; i < GSO_COUNT(order) && order[0] != GSO_BASIS_RGBA8; i++) {
        use.target = order[i];
        if (i == 0 ? can_take(basis, use, device, GSO_FORMAT_CAN_SAMPLE)
                   : is_worth_taking(basis, use, device)) {
            const gso_format *pair = formats[use.target][channels_of(basis)];
            return (gso_basis_formats){pair[0], pair[use.srgb]};
        }
    }
    return (gso_basis_formats){GSO_FORMAT_RGBA8,
                               use.srgb ? GSO_FORMAT_RGBA8_SRGB : GSO_FORMAT_RGBA8};
}
