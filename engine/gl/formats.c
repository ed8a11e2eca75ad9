/* GL's names for each format, and what each can be used for. */
#include "gl/internal.h"

/* clang-format off */
#define PLAIN(name, layout, type) [GSO_FORMAT_##name] = {GL_##name, GL_##layout, GL_##type}
#define BLOCK(name, internal) [GSO_FORMAT_##name] = {GL_COMPRESSED_##internal, 0, 0}
#define ASTC(name, size) \
    BLOCK(name, RGBA_ASTC_##size##_KHR), BLOCK(name##_SRGB, SRGB8_ALPHA8_ASTC_##size##_KHR)
/* clang-format on */

static const gso_gl_format formats[GSO_GL_FORMAT_COUNT] = {
    PLAIN(R8, RED, UNSIGNED_BYTE),
    PLAIN(RG8, RG, UNSIGNED_BYTE),
    PLAIN(RGB8, RGB, UNSIGNED_BYTE),
    PLAIN(RGBA8, RGBA, UNSIGNED_BYTE),
    [GSO_FORMAT_RGBA8_SRGB] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
    PLAIN(RGBA16, RGBA, UNSIGNED_SHORT),
    PLAIN(R16F, RED, HALF_FLOAT),
    PLAIN(RG16F, RG, HALF_FLOAT),
    PLAIN(RGBA16F, RGBA, HALF_FLOAT),
    PLAIN(R32F, RED, FLOAT),
    PLAIN(RG32F, RG, FLOAT),
    PLAIN(RGBA32F, RGBA, FLOAT),
    PLAIN(R8UI, RED_INTEGER, UNSIGNED_BYTE),
    PLAIN(RGBA8UI, RGBA_INTEGER, UNSIGNED_BYTE),
    PLAIN(R16UI, RED_INTEGER, UNSIGNED_SHORT),
    PLAIN(RGBA16UI, RGBA_INTEGER, UNSIGNED_SHORT),
    PLAIN(R32UI, RED_INTEGER, UNSIGNED_INT),
    PLAIN(RG32UI, RG_INTEGER, UNSIGNED_INT),
    PLAIN(RGBA32UI, RGBA_INTEGER, UNSIGNED_INT),
    PLAIN(R32I, RED_INTEGER, INT),
    PLAIN(RG32I, RG_INTEGER, INT),
    PLAIN(RGBA32I, RGBA_INTEGER, INT),
    [GSO_FORMAT_DEPTH16] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT},
    [GSO_FORMAT_DEPTH24] = {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT},
    [GSO_FORMAT_DEPTH32F] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
    PLAIN(DEPTH24_STENCIL8, DEPTH_STENCIL, UNSIGNED_INT_24_8),
    PLAIN(DEPTH32F_STENCIL8, DEPTH_STENCIL, FLOAT_32_UNSIGNED_INT_24_8_REV),
    BLOCK(BC1, RGBA_S3TC_DXT1_EXT),
    BLOCK(BC1_SRGB, SRGB_ALPHA_S3TC_DXT1_EXT),
    BLOCK(BC1_RGB, RGB_S3TC_DXT1_EXT),
    BLOCK(BC1_RGB_SRGB, SRGB_S3TC_DXT1_EXT),
    BLOCK(BC2, RGBA_S3TC_DXT3_EXT),
    BLOCK(BC2_SRGB, SRGB_ALPHA_S3TC_DXT3_EXT),
    BLOCK(BC3, RGBA_S3TC_DXT5_EXT),
    BLOCK(BC3_SRGB, SRGB_ALPHA_S3TC_DXT5_EXT),
    BLOCK(BC4, RED_RGTC1),
    BLOCK(BC5, RG_RGTC2),
    BLOCK(BC6H, RGB_BPTC_UNSIGNED_FLOAT),
    BLOCK(BC7, RGBA_BPTC_UNORM),
    BLOCK(BC7_SRGB, SRGB_ALPHA_BPTC_UNORM),
    BLOCK(ETC2_RGB, RGB8_ETC2),
    BLOCK(ETC2_RGB_SRGB, SRGB8_ETC2),
    BLOCK(ETC2_RGBA, RGBA8_ETC2_EAC),
    BLOCK(ETC2_RGBA_SRGB, SRGB8_ALPHA8_ETC2_EAC),
    BLOCK(EAC_R11, R11_EAC),
    BLOCK(EAC_RG11, RG11_EAC),
    ASTC(ASTC_4X4, 4x4),
    ASTC(ASTC_5X5, 5x5),
    ASTC(ASTC_6X6, 6x6),
    ASTC(ASTC_8X8, 8x8),
    ASTC(ASTC_10X10, 10x10),
    ASTC(ASTC_12X12, 12x12),
};

const gso_gl_format *gso_gl_format_of(gso_format format)
{
    return &formats[format];
}

GLenum gso_gl_texture_target(gso_texture_kind kind)
{
    static const GLenum targets[GSO_GL_TEXTURE_KINDS] = {
        [GSO_TEXTURE_2D] = GL_TEXTURE_2D,
        [GSO_TEXTURE_CUBE] = GL_TEXTURE_CUBE_MAP,
        [GSO_TEXTURE_ARRAY] = GL_TEXTURE_2D_ARRAY,
        [GSO_TEXTURE_3D] = GL_TEXTURE_3D,
    };
    return targets[kind];
}

unsigned gso_gl_format_features(const gso_gl *gl, gso_format format)
{
    if (format == GSO_FORMAT_DEFAULT) {
        format = GSO_FORMAT_RGBA8;
    }
    return (unsigned)format < GSO_GL_FORMAT_COUNT ? gl->format_features[format] : 0;
}

static bool is_between(gso_format format, gso_format first, gso_format last)
{
    return format >= first && format <= last;
}

static bool has_etc2(gso_gl *gl)
{
#ifdef __EMSCRIPTEN__ /* an extension in WebGL2, which then lists the formats */
    GLint listed[256] = {0};
    if (gso_gl_get_integer(gl, GL_NUM_COMPRESSED_TEXTURE_FORMATS) <= GSO_COUNT(listed)) {
        gl->api.GetIntegerv(GL_COMPRESSED_TEXTURE_FORMATS, listed);
    }
    for (int index = 0; index < GSO_COUNT(listed); index++) {
        if (listed[index] == GL_COMPRESSED_RGB8_ETC2) {
            return true;
        }
    }
    return false;
#else
    return !gso_gl_has(gl, GSO_GL_DESKTOP) || gl->glsl_version >= 430;
#endif
}

static bool has_compressed_format(gso_gl *gl, gso_format format)
{
    const GladGLContext *api = &gl->api;
    const bool desktop = gso_gl_has(gl, GSO_GL_DESKTOP);
    if (is_between(format, GSO_FORMAT_ASTC_4X4, GSO_FORMAT_ASTC_12X12_SRGB)) {
        return api->KHR_texture_compression_astc_ldr || (!desktop && gl->glsl_version >= 320);
    }
    if (is_between(format, GSO_FORMAT_ETC2_RGB, GSO_FORMAT_EAC_RG11)) {
        return has_etc2(gl);
    }
    if (is_between(format, GSO_FORMAT_BC6H, GSO_FORMAT_BC7_SRGB)) {
        return api->ARB_texture_compression_bptc || api->EXT_texture_compression_bptc ||
               (desktop && gl->glsl_version >= 420);
    }
    if (is_between(format, GSO_FORMAT_BC4, GSO_FORMAT_BC5)) {
        return desktop || api->EXT_texture_compression_rgtc;
    }
    /* Desktop GL has had sRGB in its core since 2.1, and Apple's does not list the extension. */
    const bool has_srgb = desktop || api->EXT_texture_compression_s3tc_srgb;
    return api->EXT_texture_compression_s3tc && (has_srgb || !gso_format_describe(format)->srgb);
}

static unsigned block_features(const gso_gl *gl, gso_format format)
{
    const bool desktop = gso_gl_has(gl, GSO_GL_DESKTOP);
    const bool etc = is_between(format, GSO_FORMAT_ETC2_RGB, GSO_FORMAT_EAC_RG11);
    const bool astc = is_between(format, GSO_FORMAT_ASTC_4X4, GSO_FORMAT_ASTC_12X12_SRGB);
    return GSO_FORMAT_CAN_SAMPLE | GSO_FORMAT_CAN_FILTER |
           (desktop && etc ? 0U : GSO_FORMAT_CAN_STAY_COMPRESSED) |
           (desktop || etc || astc ? GSO_FORMAT_CAN_END_IN_PART_OF_A_BLOCK : 0U);
}

static unsigned float_features(gso_gl *gl, gso_format format, const gso_format_info *info)
{
    const gso_capabilities *capabilities = &gl->capabilities;
    const bool half = info->block_size == info->channel_count * 2;
    unsigned features = GSO_FORMAT_CAN_SAMPLE;
    if (half || capabilities->float_filtering) {
        features |= GSO_FORMAT_CAN_FILTER;
    }
    if (!(half ? capabilities->half_float_targets : capabilities->float_targets)) {
        return features;
    }
    GLint most_samples[16] = {gso_gl_has(gl, GSO_GL_DESKTOP) ? 2 : 0};
    if (!gso_gl_has(gl, GSO_GL_DESKTOP)) {
        gl->api.GetInternalformativ(GL_RENDERBUFFER, formats[format].internal, GL_SAMPLES,
                                    GSO_COUNT(most_samples), most_samples);
    }
    features |= half || capabilities->float_blending ? GSO_FORMAT_CAN_BLEND : 0;
    features |= most_samples[0] > 1 ? GSO_FORMAT_CAN_MULTISAMPLE : 0;
    return features | GSO_FORMAT_CAN_RENDER;
}

static unsigned plain_features(gso_gl *gl, gso_format format, const gso_format_info *info)
{
    const unsigned drawable = GSO_FORMAT_CAN_SAMPLE | GSO_FORMAT_CAN_RENDER;
    switch (info->channel_type) {
    case GSO_CHANNEL_FLOAT:
        return float_features(gl, format, info);
    case GSO_CHANNEL_DEPTH:
        return drawable | GSO_FORMAT_CAN_MULTISAMPLE;
    case GSO_CHANNEL_UINT:
    case GSO_CHANNEL_INT:
        return drawable;
    case GSO_CHANNEL_UNORM:
        break;
    }
    const bool has_norm16 =
        gso_gl_has(gl, GSO_GL_DESKTOP) || (gl->glsl_version >= 310 && gl->api.EXT_texture_norm16);
    if (format == GSO_FORMAT_RGBA16 && !has_norm16) {
        return 0;
    }
    return drawable | GSO_FORMAT_CAN_FILTER | GSO_FORMAT_CAN_BLEND | GSO_FORMAT_CAN_MULTISAMPLE;
}

static bool is_image_format(const gso_gl *gl, gso_format format, const gso_format_info *info)
{
    if (info->srgb || info->channel_type == GSO_CHANNEL_DEPTH || info->channel_count == 3) {
        return false;
    }
    if (gso_gl_has(gl, GSO_GL_DESKTOP)) {
        return true;
    }
    const bool one_word = info->channel_count == 1 && info->block_size == 4;
    return one_word || (info->channel_count == 4 && format != GSO_FORMAT_RGBA16);
}

static unsigned features_of(gso_gl *gl, gso_format format)
{
    const gso_format_info *info = gso_format_describe(format);
    if (info->compressed) {
        return has_compressed_format(gl, format) ? block_features(gl, format) : 0;
    }
    unsigned features = plain_features(gl, format, info);
    if (gl->capabilities.max_samples < 2) {
        features &= ~(unsigned)GSO_FORMAT_CAN_MULTISAMPLE;
    }
    if (gl->capabilities.compute && is_image_format(gl, format, info)) {
        features |= GSO_FORMAT_CAN_STORE;
    }
    return features;
}

void gso_gl_detect_formats(gso_gl *gl)
{
    for (int format = GSO_FORMAT_R8; format < GSO_GL_FORMAT_COUNT; format++) {
        gl->format_features[format] = (unsigned char)features_of(gl, (gso_format)format);
    }
}
