/* <image>: pictures, and other SVG files. One that cannot be read is left out with a warning. */
#include "svg/compile/compiler.h"
#include "svg/read/css.h"
#include "svg/read/source.h"

#include <gesso/capabilities.h>

/* One of these two, or neither. */
typedef struct linked_image {
    gso_texture texture;
    gso_svg_document *document;
    gso_vec2 size; /* of the picture in its file */
    gso_vec2 texels;
} linked_image;

gso_svg_document *gso_svg_read_document(gso_svg_loader *loader, gso_span bytes, gso_error *error)
{
    bytes = gso_svg_inflate(loader, bytes, error);
    gso_svg_document *document = bytes.data ? gso_svg_read_xml(loader, bytes, error) : NULL;
    if (document) {
        gso_svg_cascade(loader, document);
    }
    return document;
}

/* By its first character, in UTF-8 or UTF-16, or by gzip's signature. */
static bool is_svg(gso_span bytes)
{
    size_t offset = 0;
    while (offset < bytes.size && gso_svg_is_space((char)bytes.data[offset])) {
        offset++;
    }
    return GSO_SPAN_HAS(bytes, offset, "<") || GSO_SPAN_HAS(bytes, 0, "\x1f\x8b") ||
           GSO_SPAN_HAS(bytes, 0, "\xef\xbb\xbf") || GSO_SPAN_HAS(bytes, 0, "\xff\xfe") ||
           GSO_SPAN_HAS(bytes, 0, "\xfe\xff");
}

static gso_result shrink_to_fit(gso_svg_loader *loader, gso_image *image, gso_error *error)
{
    const int limit = gso_context_capabilities(loader->ctx)->max_texture_size;
    if (image->width <= limit && image->height <= limit) {
        return GSO_OK;
    }
    const gso_image_desc desc = {.width = image->width < limit ? image->width : limit,
                                 .height = image->height < limit ? image->height : limit,
                                 .allocator = loader->scratch.allocator};
    gso_image whole = *image;
    const gso_result result = gso_image_convert(&whole, &desc, image, error);
    gso_image_free(&whole);
    return result;
}

static void load_texture(const gso_svg_scope *scope, gso_span bytes, linked_image *linked,
                         gso_error *error)
{
    gso_svg_loader *loader = scope->loader;
    const gso_image_load_desc desc = {.path = "its data",
                                      .data = bytes.data,
                                      .size = bytes.size,
                                      .format = GSO_FORMAT_RGBA8,
                                      .codecs = 1U << GSO_CODEC_PNG | 1U << GSO_CODEC_JPEG |
                                                1U << GSO_CODEC_WEBP | 1U << GSO_CODEC_AVIF,
                                      .allocator = loader->scratch.allocator,
                                      .logger = *gso_context_logger(loader->ctx)};
    gso_image_file_info file;
    if (gso_image_probe(&desc, &file, error) != GSO_OK ||
        !gso_svg_spend_pixels(loader, file.width, file.height)) {
        return;
    }
    gso_image image;
    if (gso_image_load(&desc, &image, error) == GSO_OK &&
        shrink_to_fit(loader, &image, error) == GSO_OK) {
        linked->texture = gso_svg_new_texture(loader, &image);
        linked->size = (gso_vec2){(float)file.width, (float)file.height};
        linked->texels = (gso_vec2){(float)image.width, (float)image.height};
    }
    gso_image_free(&image);
}

static const linked_image *load(const gso_svg_scope *scope)
{
    gso_svg_loader *loader = scope->loader;
    gso_svg_element *element = scope->element;
    const char *link = gso_svg_attribute_of(element, "href");
    if (element->compiled || !link) {
        return element->compiled;
    }
    linked_image *linked = element->compiled = gso_svg_scratch(loader, 1, sizeof *linked);
    gso_error error = {GSO_OK};
    gso_svg_skip_spaces(&link);
    const gso_span bytes = gso_svg_read_link(loader, link, element->document->links, &error);
    if (linked && bytes.data && gso_svg_spend(loader, bytes.size)) {
        if (is_svg(bytes)) {
            linked->document = gso_svg_read_document(loader, bytes, &error);
        } else {
            load_texture(scope, bytes, linked, &error);
        }
    }
    loader->line = element->line;
    const int shown = strncmp(link, "data:", strlen("data:")) == 0 ? (int)strcspn(link, ";,") : 80;
    if (error.code == GSO_ERROR_LIMIT || error.code == GSO_ERROR_OUT_OF_MEMORY) {
        gso_svg_fail(loader, error.code, "line %d: <image>: %s", element->line, error.message);
    } else if (error.code != GSO_OK) {
        gso_svg_warn(loader, "the <image> \"%.*s\" is not drawn: %s", shown < 80 ? shown : 80, link,
                     error.message);
    }
    return linked;
}

static const gso_svg_node *draw_texture(const gso_svg_scope *scope, const linked_image *linked,
                                        gso_svg_fit fit, gso_box port)
{
    const gso_box whole = {0.0f, 0.0f, linked->size.x, linked->size.y};
    const gso_extent placed =
        gso_svg_map_extent(gso_svg_fit_view(whole, fit, port), gso_extent_of_box(whole));
    const gso_affine to_unit = {.a = 1.0f / linked->texels.x, .d = 1.0f / linked->texels.y};
    const gso_svg_server server = {
        .paint = {.kind = GSO_PAINT_IMAGE,
                  .texture = linked->texture,
                  .transform = gso_affine_multiply(gso_svg_unit_to(placed), to_unit)},
        .is_pixelated = scope->style.inherited.image_rendering >= 4};
    if (!gso_svg_is_invertible(server.paint.transform)) {
        return NULL;
    }
    const gso_svg_mark mark = {.server = gso_svg_keep(scope->loader, &server, sizeof server),
                               .color.value = {1.0f, 1.0f, 1.0f, 1.0f}};
    return gso_svg_rectangle_node(scope->loader, mark,
                                  gso_extent_intersect(placed, gso_extent_of_box(port)));
}

static const gso_svg_node *draw_picture(gso_svg_loader *loader, const gso_svg_picture *picture,
                                        gso_svg_fit fit, gso_box port)
{
    const gso_box whole = {0.0f, 0.0f, picture->size.x, picture->size.y};
    const gso_affine place = gso_svg_fit_view(whole, fit, port);
    const gso_affine view = gso_svg_fit_view(picture->view_box, picture->fit, whole);
    const gso_extent shown = gso_extent_intersect(
        gso_svg_map_extent(place, gso_extent_of_box(whole)), gso_extent_of_box(port));
    const gso_svg_node *node =
        gso_svg_transformed(loader, picture->node, gso_affine_multiply(place, view));
    return gso_svg_clipped_to_box(loader, node, shown, GSO_SVG_SMOOTH);
}

gso_svg_figure gso_svg_compile_image(const gso_svg_scope *scope)
{
    const gso_vec2 given = {gso_svg_get_distance(scope, "width", GSO_SVG_ACROSS, -1.0f),
                            gso_svg_get_distance(scope, "height", GSO_SVG_DOWN, -1.0f)};
    const linked_image *linked = given.x != 0.0f && given.y != 0.0f ? load(scope) : NULL;
    if (!linked || (!linked->texture.id && !linked->document)) {
        return GSO_SVG_NO_FIGURE;
    }
    const gso_vec2 wanted = {fmaxf(given.x, 0.0f), fmaxf(given.y, 0.0f)};
    gso_svg_picture picture = {.size = linked->size};
    if (linked->document) {
        picture = scope->compiler->compile_document(scope, linked->document, wanted);
    }
    const gso_vec2 size = gso_svg_complete_size(wanted, picture.size);
    const gso_box port = {gso_svg_get_distance(scope, "x", GSO_SVG_ACROSS, 0.0f),
                          gso_svg_get_distance(scope, "y", GSO_SVG_DOWN, 0.0f), size.x, size.y};
    const gso_svg_fit fit = gso_svg_parse_fit(gso_svg_get(scope, "preserveAspectRatio"));
    gso_svg_figure figure = {NULL, gso_extent_of_box(port)};
    if (!scope->style.inherited.is_hidden) {
        figure.node = linked->document ? draw_picture(scope->loader, &picture, fit, port)
                                       : draw_texture(scope, linked, fit, port);
    }
    return figure;
}
