#include "core/sampler.h"

#include "base/inlining.h"
#include "core/context.h"

/* GL objects are made on first use, so a context loss needs no more than forgetting them. */
typedef struct sampler_data {
    gso_sampler_desc desc;
    uint32_t name;
    uint32_t flat_name; /* without mipmaps, for a texture that would otherwise be incomplete */
} sampler_data;

typedef struct gso_default_samplers {
    sampler_data linear;
    sampler_data nearest;
    sampler_data shadow;
} default_samplers;

static void release_sampler(gso_context *ctx, void *data)
{
    sampler_data *sampler = data;
    gso_gl_sampler_delete(ctx->gl, &sampler->name);
    gso_gl_sampler_delete(ctx->gl, &sampler->flat_name);
}

static void release_defaults(gso_context *ctx, void *data)
{
    default_samplers *defaults = data;
    release_sampler(ctx, &defaults->linear);
    release_sampler(ctx, &defaults->nearest);
    release_sampler(ctx, &defaults->shadow);
}

const gso_core_type gso_sampler_type = {{"sampler", sizeof(sampler_data), release_sampler},
                                        release_sampler};
const gso_core_type gso_default_samplers_type = {
    {"default samplers", sizeof(default_samplers), release_defaults}, release_defaults};

static gso_result set_up(gso_context *ctx, sampler_data *sampler, const gso_sampler_desc *desc)
{
    const bool filters_valid = ((unsigned)desc->min_filter | (unsigned)desc->mag_filter |
                                (unsigned)desc->mipmap_filter) <= GSO_FILTER_NEAREST;
    const bool wraps_valid = (unsigned)desc->wrap_u <= GSO_WRAP_MIRROR &&
                             (unsigned)desc->wrap_v <= GSO_WRAP_MIRROR &&
                             (unsigned)desc->wrap_w <= GSO_WRAP_MIRROR;
    if (!filters_valid || !wraps_valid || (unsigned)desc->compare > GSO_COMPARE_ALWAYS ||
        desc->max_anisotropy < 0) {
        return gso_object_fail(ctx, sampler, GSO_ERROR_INVALID_ARGUMENT,
                               "a filter, wrap, comparison or anisotropy is out of range");
    }
    sampler->desc = *desc;
    sampler->desc.label = gso_object_label(sampler);
    return GSO_OK;
}

gso_sampler gso_sampler_create(gso_context *ctx, const gso_sampler_desc *desc)
{
    desc = GSO_DESC_OR_DEFAULTS(desc, gso_sampler_desc);
    uint64_t id = 0;
    sampler_data *sampler =
        GSO_OBJECT_FROM_DESC(ctx, &gso_sampler_type.base, desc, desc->internal, &id);
    return (gso_sampler){sampler ? gso_object_keep_if(ctx, id, set_up(ctx, sampler, desc)) : 0};
}

gso_result gso_sampler_destroy(gso_context *ctx, gso_sampler sampler)
{
    return gso_object_destroy(ctx, &gso_sampler_type.base, sampler.id);
}

gso_sampler gso_sampler_share(gso_context *ctx, gso_sampler sampler)
{
    return (gso_sampler){gso_object_share(ctx, &gso_sampler_type.base, sampler.id)};
}

static GSO_OUT_OF_LINE default_samplers *create_defaults(gso_context *ctx)
{
    default_samplers *defaults = gso_object_singleton(ctx, &gso_default_samplers_type.base);
    if (defaults) {
        defaults->shadow.desc.compare = GSO_COMPARE_LESS_EQUAL;
        defaults->nearest.desc.min_filter = GSO_FILTER_NEAREST;
        defaults->nearest.desc.mag_filter = GSO_FILTER_NEAREST;
        defaults->nearest.desc.mipmap_filter = GSO_FILTER_NEAREST;
    }
    ctx->default_samplers = defaults;
    return defaults;
}

static sampler_data *default_sampler(gso_context *ctx, bool filters, bool compares)
{
    default_samplers *defaults =
        ctx->default_samplers ? ctx->default_samplers : create_defaults(ctx);
    if (!defaults) {
        return NULL;
    }
    if (compares) {
        return &defaults->shadow;
    }
    return filters ? &defaults->linear : &defaults->nearest;
}

static bool interpolates(const gso_sampler_desc *desc, int level_count)
{
    const bool between_levels =
        level_count > 1 && !desc->no_mipmaps && desc->mipmap_filter == GSO_FILTER_LINEAR;
    return desc->min_filter == GSO_FILTER_LINEAR || desc->mag_filter == GSO_FILTER_LINEAR ||
           between_levels;
}

static gso_result refuse_filtering(gso_context *ctx, const gso_texture_data *texture)
{
    const gso_format_info *format = gso_format_describe(texture->gl.format);
    if (format->channel_type == GSO_CHANNEL_FLOAT) {
        return gso_object_fail(ctx, texture, GSO_ERROR_UNSUPPORTED,
                               "filtering %s needs the float_filtering capability", format->name);
    }
    return gso_object_fail(ctx, texture, GSO_ERROR_INVALID_ARGUMENT,
                           "%s cannot be filtered; give a nearest sampler, or none", format->name);
}

static GSO_OUT_OF_LINE gso_result create_name(gso_context *ctx, sampler_data *sampler,
                                              const gso_texture_data *texture, bool flat,
                                              uint32_t *name)
{
    gso_sampler_desc desc = sampler->desc;
    desc.no_mipmaps = desc.no_mipmaps || flat;
    GSO_TRY(gso_object_outcome(ctx, texture, gso_gl_sampler_create(ctx->gl, &desc, name)));
    *(flat ? &sampler->flat_name : &sampler->name) = *name;
    return GSO_OK;
}

static inline sampler_data *find_suitable(gso_context *ctx, gso_sampler sampler,
                                          const gso_texture_data *texture, bool compares)
{
    const bool filters = compares || (texture->features & GSO_FORMAT_CAN_FILTER);
    sampler_data *data = sampler.id ? gso_object_find(ctx, &gso_sampler_type.base, sampler.id)
                                    : default_sampler(ctx, filters, compares);
    if (data && compares != (data->desc.compare != GSO_COMPARE_OFF)) {
        gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT,
                        "a shadow sampler in GLSL needs a comparison, and no other has one");
        return NULL;
    }
    if (data && !filters && interpolates(&data->desc, texture->gl.level_count)) {
        refuse_filtering(ctx, texture);
        return NULL;
    }
    return data;
}

gso_result gso_sampler_describe(gso_context *ctx, gso_sampler sampler,
                                const gso_texture_data *texture, const gso_sampler_desc **desc)
{
    const sampler_data *data = find_suitable(ctx, sampler, texture, false);
    *desc = data ? &data->desc : NULL;
    return data ? GSO_OK : gso_context_failure(ctx);
}

gso_result gso_sampler_resolve(gso_context *ctx, gso_sampler sampler,
                               const gso_texture_data *texture, bool compares, uint32_t *name)
{
    sampler_data *data = find_suitable(ctx, sampler, texture, compares);
    if (!data) {
        return gso_context_failure(ctx);
    }
    const bool filters = compares || (texture->features & GSO_FORMAT_CAN_FILTER);
    const bool flat = texture->gl.level_count == 1 && (!filters || texture->contents.wrapped);
    *name = flat ? data->flat_name : data->name;
    return *name != 0 ? GSO_OK : create_name(ctx, data, texture, flat, name);
}
