#include "gltf/images.h"

#include "base/error.h"
#include "gltf/costs.h"

#include <stdio.h>

enum {
    LABEL_SIZE = 24
};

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
        .codecs = 1U << GSO_CODEC_PNG | 1U << GSO_CODEC_JPEG | 1U << GSO_CODEC_WEBP |
                  1U << GSO_CODEC_AVIF | 1U << GSO_CODEC_KTX2,
        .allocator = parser->desc->allocator,
        .logger = parser->desc->logger,
    };
}

/* An image that is missing, or of a kind that cannot be read, is left out. One that is damaged or
 * too large is a fault. */
static void leave_out_or_fail(gso_json *json, gso_json_value object, const char *key,
                              const gso_error *error)
{
    if (!json->strict && (error->code == GSO_ERROR_FILE || error->code == GSO_ERROR_UNSUPPORTED)) {
        gso_json_warn(json, object, key, "%s, so the image is left out", error->message);
    } else {
        gso_json_fail_as(json, error->code, object, key, "%s", error->message);
    }
}

static bool find_bytes(gso_parser *parser, gso_json_value object, gso_span *bytes)
{
    gso_json *json = &parser->json;
    const int view = gso_json_index(json, object, "bufferView", parser->view_count);
    if (view != GSO_GLTF_NONE) {
        *bytes = parser->views[view].bytes;
        return true;
    }
    const gso_json_value uri = gso_json_member(json, object, "uri");
    if (uri == GSO_GLTF_NONE || json->tokens[uri].end == json->tokens[uri].start) {
        gso_json_forgive(json, object, "uri", "the image is left out",
                         "there is neither a URI nor a bufferView");
        return false;
    }
    gso_error unreadable = {GSO_OK};
    if (gso_parse_uri(parser, object, bytes, &unreadable) == GSO_OK && unreadable.code != GSO_OK) {
        leave_out_or_fail(json, object, "uri", &unreadable);
    }
    return json->result == GSO_OK && unreadable.code == GSO_OK;
}

/* Of an image that has been probed. */
static gso_ktx2_file ktx2_of(const gso_gltf_image *image)
{
    gso_ktx2_file file;
    gso_ktx2_parse(image->bytes, &file, NULL);
    return file;
}

static bool probe(gso_parser *parser, gso_json_value object, gso_gltf_image *image)
{
    const gso_image_load_desc desc = describe_load(parser, image);
    gso_error error;
    if (gso_image_probe(&desc, &image->info, &error) != GSO_OK) {
        leave_out_or_fail(&parser->json, object, NULL, &error);
        return false;
    }
    if (image->info.codec == GSO_CODEC_KTX2) {
        const gso_ktx2_file file = ktx2_of(image);
        if (file.shape.depth > 1 || file.shape.kind == GSO_TEXTURE_3D) {
            gso_json_fail(&parser->json, object, NULL, "%s is a cube, an array or a volume",
                          image->label);
            return false;
        }
        image->is_basis = file.content != GSO_KTX2_GPU_FORMAT;
    }
    return image->is_basis ||
           gso_charge_image(parser, object, image->info.width, image->info.height) == GSO_OK;
}

bool gso_open_image(gso_parser *parser, int index)
{
    gso_gltf_image *image = &parser->images[index];
    const gso_json_value object = parser->image_list.items[index];
    if (!image->label) {
        image->label = label_of_image(parser, index);
        image->is_readable = parser->json.result == GSO_OK &&
                             find_bytes(parser, object, &image->bytes) &&
                             probe(parser, object, image);
    }
    return image->is_readable;
}

int gso_use_image(gso_parser *parser, int index, bool is_color)
{
    gso_gltf_image *image = &parser->images[index];
    if (image->uses[is_color]) {
        return image->uses[is_color] - 1;
    }
    gso_gltf_texture *added = &parser->gltf->textures[parser->gltf->texture_count++];
    *added = (gso_gltf_texture){
        .image = {.width = image->info.width,
                  .height = image->info.height,
                  .color_space = is_color ? GSO_COLOR_SPACE_SRGB : GSO_COLOR_SPACE_DATA},
        .label = image->label,
    };
    image->uses[is_color] = parser->gltf->texture_count;
    const gso_json_value object = parser->image_list.items[index];
    if (image->is_basis) {
        const gso_ktx2_file file = ktx2_of(image);
        added->basis = GSO_KEPT_ARRAY(parser, object, 1, gso_basis);
        gso_json_spend(&parser->json, object,
                       gso_basis_unpacked_size(&file, gso_ktx2_full_level_count(&file.shape)));
    }
    gso_charge_texture(parser, object, added);
    return image->uses[is_color] - 1;
}

/* Each use has its own, as mipmaps that the file lacks average colour and data differently. */
static gso_result unpack_basis(gso_parser *parser, int index, gso_gltf_texture *texture)
{
    const gso_ktx2_file file = ktx2_of(&parser->images[index]);
    const gso_basis_desc desc = {
        .level_count = gso_ktx2_full_level_count(&file.shape),
        .srgb = texture->image.color_space == GSO_COLOR_SPACE_SRGB,
        .hides_transparent = texture->is_see_through,
        .allocator = &parser->desc->allocator,
    };
    gso_error error;
    if (gso_basis_unpack(&file, &desc, texture->basis, &error) != GSO_OK) {
        return gso_json_fail_as(&parser->json, error.code, parser->image_list.items[index], NULL,
                                "%s: %s", texture->label, error.message);
    }
    return gso_json_adopt(&parser->json, &parser->gltf->arena, texture->basis->memory);
}

static gso_result decode_pixels(gso_parser *parser, int index, gso_image *decoded)
{
    const gso_image_load_desc desc = describe_load(parser, &parser->images[index]);
    gso_error error;
    if (gso_image_load(&desc, decoded, &error) != GSO_OK) {
        return gso_json_fail_as(&parser->json, error.code, parser->image_list.items[index], NULL,
                                "%s", error.message);
    }
    return gso_json_adopt(&parser->json, &parser->gltf->arena, decoded->pixels);
}

static gso_result decode_image(gso_parser *parser, int index)
{
    const gso_gltf_image *image = &parser->images[index];
    gso_image decoded = {0};
    if (!image->is_basis) {
        GSO_TRY(decode_pixels(parser, index, &decoded));
    }
    for (int use = 0; use < GSO_COUNT(image->uses); use++) {
        if (!image->uses[use]) {
            continue;
        }
        gso_gltf_texture *texture = &parser->gltf->textures[image->uses[use] - 1];
        if (image->is_basis) {
            GSO_TRY(unpack_basis(parser, index, texture));
        } else {
            decoded.color_space = texture->image.color_space;
            texture->image = decoded;
        }
    }
    return GSO_OK;
}

gso_result gso_decode_images(gso_parser *parser)
{
    for (int i = 0; i < parser->image_list.count; i++) {
        if (parser->images[i].is_readable) {
            GSO_TRY(decode_image(parser, i));
        }
    }
    return GSO_OK;
}
