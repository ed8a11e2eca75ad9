/* Samplers, images and textures. Only the images that materials use are decoded. */
#include "gltf/parser.h"

#include "base/error.h"
#include "gltf/costs.h"

#include <stdio.h>

enum {
    FILTER_NEAREST = 9728,
    FILTER_LINEAR = 9729,
    FILTER_NEAREST_MIPMAP_NEAREST = 9984,
    FILTER_LINEAR_MIPMAP_NEAREST = 9985,
    FILTER_NEAREST_MIPMAP_LINEAR = 9986,
    FILTER_LINEAR_MIPMAP_LINEAR = 9987,
    WRAP_CLAMP = 33071,
    WRAP_MIRROR = 33648,
    WRAP_REPEAT = 10497,
    LABEL_SIZE = 24
};

struct gso_gltf_image {
    gso_span bytes;
    gso_image_file_info info;
    const char *label; /* NULL until it is used */
    int uses[2];       /* as data and as colour: one more than the texture's index, or 0 */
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
    /* The last is for textures that name none. */
    gltf->sampler_count = samplers.count + (parser->textures.count > 0);
    gltf->samplers = GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, gltf->sampler_count, gso_sampler_desc);
    for (int i = 0; i < gltf->sampler_count && json->result == GSO_OK; i++) {
        gltf->samplers[i] =
            read_sampler(json, i < samplers.count ? samplers.items[i] : GSO_GLTF_NONE);
    }
    return json->result;
}

static gso_image_load_desc describe_load(const gso_parser *parser, const gso_gltf_image *image)
{
    return (gso_image_load_desc){
        .path = image->label,
        .data = image->bytes.data,
        .size = image->bytes.size,
        .format = GSO_FORMAT_RGBA8,
        .ignore_orientation = true,
        .ignore_profile = true,
        .max_pixels = parser->json.limits.max_image_pixels,
        .codecs = 1U << GSO_CODEC_PNG | 1U << GSO_CODEC_JPEG | 1U << GSO_CODEC_WEBP,
        .allocator = parser->desc->allocator,
        .logger = parser->desc->logger,
    };
}

static gso_result decode_image(gso_parser *parser, int index)
{
    const gso_gltf_image *image = &parser->images[index];
    const gso_image_load_desc desc = describe_load(parser, image);
    gso_image decoded;
    gso_error error;
    if (gso_image_load(&desc, &decoded, &error) != GSO_OK) {
        return gso_json_fail_as(&parser->json, error.code, parser->image_list.items[index], NULL,
                                "%s", error.message);
    }
    for (int is_color = 0; is_color < GSO_COUNT(image->uses); is_color++) {
        if (image->uses[is_color]) {
            decoded.color_space = is_color ? GSO_COLOR_SPACE_SRGB : GSO_COLOR_SPACE_DATA;
            parser->gltf->textures[image->uses[is_color] - 1].image = decoded;
        }
    }
    return gso_json_adopt(&parser->json, &parser->gltf->arena, decoded.pixels);
}

gso_result gso_decode_images(gso_parser *parser)
{
    for (int i = 0; i < parser->image_list.count; i++) {
        if (parser->images[i].label) {
            GSO_TRY(decode_image(parser, i));
        }
    }
    return GSO_OK;
}

/* Its name, or else its file's, or else its place in the list. */
static const char *label_of_image(gso_parser *parser, int index)
{
    const int longest_path = 256;
    gso_json *json = &parser->json;
    const gso_json_value object = parser->image_list.items[index];
    const gso_json_value uri = gso_json_member(json, object, "uri");
    const char *name = gso_parse_name(parser, object);
    if (name && name[0]) {
        return name;
    }
    if (uri != GSO_GLTF_NONE && json->tokens[uri].end - json->tokens[uri].start < longest_path &&
        json->tokens[uri].end - json->tokens[uri].start > 4 &&
        json->text[json->tokens[uri].start + 4] != ':') {
        return gso_json_string(json, &parser->gltf->arena, uri, NULL);
    }
    char *label = GSO_KEPT_ARRAY(parser, object, LABEL_SIZE, char);
    if (label) {
        snprintf(label, LABEL_SIZE, "image %d", index);
    }
    return label;
}

static gso_result probe_image(gso_parser *parser, int index)
{
    gso_json *json = &parser->json;
    const gso_json_value object = parser->image_list.items[index];
    const int view = gso_json_index(json, object, "bufferView", parser->view_count);
    gso_gltf_image *image = &parser->images[index];
    image->label = label_of_image(parser, index);
    GSO_TRY(json->result);
    if (view != GSO_GLTF_NONE) {
        image->bytes = parser->views[view].bytes;
    } else {
        GSO_TRY(gso_parse_uri(parser, object, &image->bytes));
    }
    const gso_image_load_desc desc = describe_load(parser, image);
    gso_error error;
    if (gso_image_probe(&desc, &image->info, &error) != GSO_OK) {
        return gso_json_fail_as(json, error.code, object, NULL, "%s", error.message);
    }
    return gso_charge_image(parser, object, image->info.width, image->info.height);
}

static int source_of(gso_parser *parser, gso_json_value texture)
{
    gso_json *json = &parser->json;
    const gso_json_value webp = gso_image_decoder_name(GSO_CODEC_WEBP)
                                    ? gso_json_extension(json, texture, "EXT_texture_webp")
                                    : GSO_GLTF_NONE;
    const int preferred = gso_json_index(json, webp, "source", parser->image_list.count);
    return preferred != GSO_GLTF_NONE
               ? preferred
               : gso_json_index(json, texture, "source", parser->image_list.count);
}

gso_result gso_parse_texture_use(gso_parser *parser, gso_json_value info, bool is_color,
                                 int *texture, int *sampler)
{
    gso_json *json = &parser->json;
    gso_gltf *gltf = parser->gltf;
    const int index = gso_json_required_index(json, info, "index", parser->textures.count);
    GSO_TRY(json->result);
    const gso_json_value object = parser->textures.items[index];
    const int source = source_of(parser, object);
    const int named_sampler = gso_json_index(json, object, "sampler", gltf->sampler_count - 1);
    if (source == GSO_GLTF_NONE) {
        gso_json_warn(json, object, "source",
                      "the texture has no image that can be read, so it is left out");
        return json->result;
    }
    gso_gltf_image *image = &parser->images[source];
    if (!image->label) {
        GSO_TRY(probe_image(parser, source));
    }
    if (!image->uses[is_color]) {
        gso_gltf_texture *added = &gltf->textures[gltf->texture_count++];
        *added = (gso_gltf_texture){{.width = image->info.width, .height = image->info.height},
                                    image->label};
        image->uses[is_color] = gltf->texture_count;
        GSO_TRY(gso_charge_texture(parser, parser->image_list.items[source], added));
    }
    *texture = image->uses[is_color] - 1;
    *sampler = named_sampler != GSO_GLTF_NONE ? named_sampler : gltf->sampler_count - 1;
    return json->result;
}
