/* Samplers, and textures, which each choose one of their images. */
#include "gltf/images.h"

#include "base/error.h"

enum {
    FILTER_NEAREST = 9728,
    FILTER_LINEAR = 9729,
    FILTER_NEAREST_MIPMAP_NEAREST = 9984,
    FILTER_LINEAR_MIPMAP_NEAREST = 9985,
    FILTER_NEAREST_MIPMAP_LINEAR = 9986,
    FILTER_LINEAR_MIPMAP_LINEAR = 9987,
    WRAP_CLAMP = 33071,
    WRAP_MIRROR = 33648,
    WRAP_REPEAT = 10497
};

static gso_wrap read_wrap(gso_json *json, gso_json_value object, const char *key)
{
    const size_t wrap = gso_json_size(json, object, key, WRAP_REPEAT);
    if (wrap != WRAP_CLAMP && wrap != WRAP_MIRROR && wrap != WRAP_REPEAT) {
        gso_json_fail(json, object, key, "%zu is not a wrapping mode", wrap);
    }
    return wrap == WRAP_CLAMP    ? GSO_WRAP_CLAMP
           : wrap == WRAP_MIRROR ? GSO_WRAP_MIRROR
                                 : GSO_WRAP_REPEAT;
}

static size_t read_filter(gso_json *json, gso_json_value object, const char *key)
{
    const size_t filter = gso_json_size(json, object, key, FILTER_LINEAR_MIPMAP_LINEAR);
    if (filter != FILTER_NEAREST && filter != FILTER_LINEAR &&
        (filter < FILTER_NEAREST_MIPMAP_NEAREST || filter > FILTER_LINEAR_MIPMAP_LINEAR)) {
        gso_json_fail(json, object, key, "%zu is not a filter", filter);
    }
    return filter;
}

/* The constants that are linear within a level are the odd ones. */
static gso_filter within_level(size_t filter)
{
    return filter % 2 ? GSO_FILTER_LINEAR : GSO_FILTER_NEAREST;
}

static gso_sampler_desc read_sampler(gso_json *json, gso_json_value object)
{
    const size_t minify = read_filter(json, object, "minFilter");
    gso_sampler_desc sampler = {
        .min_filter = within_level(minify),
        .mipmap_filter =
            minify >= FILTER_NEAREST_MIPMAP_LINEAR ? GSO_FILTER_LINEAR : GSO_FILTER_NEAREST,
        .no_mipmaps = minify <= FILTER_LINEAR,
    };
    sampler.mag_filter = within_level(read_filter(json, object, "magFilter"));
    sampler.wrap_u = read_wrap(json, object, "wrapS");
    sampler.wrap_v = read_wrap(json, object, "wrapT");
    return sampler;
}

gso_result gso_parse_textures(gso_parser *parser)
{
    gso_json *json = &parser->json;
    gso_gltf *gltf = parser->gltf;
    const gso_json_list samplers = gso_json_array(json, GSO_JSON_ROOT, "samplers");
    parser->textures = gso_json_array(json, GSO_JSON_ROOT, "textures");
    parser->image_list = gso_json_array(json, GSO_JSON_ROOT, "images");
    parser->images =
        GSO_SCRATCH_ARRAY(parser, GSO_JSON_ROOT, parser->image_list.count, gso_gltf_image);
    gltf->textures =
        GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, 2 * parser->image_list.count, gso_gltf_texture);
    gltf->texture_infos =
        GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, parser->textures.count, gso_gltf_texture_info);
    /* The last is for textures that name none. */
    gltf->sampler_count = samplers.count + (parser->textures.count > 0);
    gltf->samplers = GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, gltf->sampler_count, gso_sampler_desc);
    for (int i = 0; i < gltf->sampler_count && json->result == GSO_OK; i++) {
        gltf->samplers[i] =
            read_sampler(json, i < samplers.count ? samplers.items[i] : GSO_GLTF_NONE);
    }
    return json->result;
}

/* Where a texture may name an image, the most wanted first. */
static const struct {
    const char *extension;
    gso_image_codec codec;
} sources[] = {
    {"KHR_texture_basisu", GSO_CODEC_KTX2},
    {"EXT_texture_webp", GSO_CODEC_WEBP},
    {"EXT_texture_avif", GSO_CODEC_AVIF},
    {NULL, GSO_CODEC_PNG},
};

/* The first of a texture's images that can be read, or GSO_GLTF_NONE. */
static int choose_image(gso_parser *parser, gso_json_value texture)
{
    gso_json *json = &parser->json;
    bool tried = false;
    for (int i = 0; i < GSO_COUNT(sources); i++) {
        if (!gso_image_decoder_name(sources[i].codec)) {
            continue;
        }
        const gso_json_value holder = sources[i].extension
                                          ? gso_json_extension(json, texture, sources[i].extension)
                                          : texture;
        const int image = gso_json_index(json, holder, "source", parser->image_list.count);
        if (image != GSO_GLTF_NONE && gso_open_image(parser, image)) {
            return image;
        }
        tried |= image != GSO_GLTF_NONE;
    }
    if (!tried) {
        gso_json_warn(json, texture, "source",
                      "the texture has no image that can be read, so it is left out");
    }
    return GSO_GLTF_NONE;
}

gso_result gso_parse_texture_use(gso_parser *parser, gso_json_value info, bool is_color,
                                 int *texture, int *sampler)
{
    gso_json *json = &parser->json;
    const int default_sampler = parser->gltf->sampler_count - 1;
    const int index = gso_json_required_index(json, info, "index", parser->textures.count);
    GSO_TRY(json->result);
    const gso_json_value object = parser->textures.items[index];
    const int named_sampler = gso_json_index(json, object, "sampler", default_sampler);
    const int image = choose_image(parser, object);
    if (image != GSO_GLTF_NONE) {
        const gso_gltf_image *chosen = &parser->images[image];
        parser->gltf->texture_infos[index] = (gso_gltf_texture_info){image,
                                                                     chosen->info.codec,
                                                                     chosen->info.width,
                                                                     chosen->info.height,
                                                                     chosen->bytes.size,
                                                                     chosen->label};
        *texture = gso_use_image(parser, image, is_color);
        *sampler = named_sampler != GSO_GLTF_NONE ? named_sampler : default_sampler;
    }
    return json->result;
}
