#include "svg.h"

#include <gesso/extension.h>

bool svg_read_argument(svg_options *options, arguments *line)
{
    static const char *const links[] = {"none", "folder", "anywhere"};
    if (arguments_is(line, "--svg-size")) {
        arguments_take_sides(line, &options->picture.width, &options->picture.height);
    } else if (arguments_is(line, "--svg-color")) {
        const char *value = arguments_take_text(line);
        options->picture.color.given = parse_hex_color(value, &options->picture.color.value);
        if (!options->picture.color.given) {
            arguments_refuse_value(line, value, "#RRGGBB or #RRGGBBAA");
        }
    } else if (arguments_is(line, "--svg-links")) {
        options->links = (gso_svg_links)arguments_take_choice(line, links, GSO_COUNT(links));
    } else {
        return false;
    }
    return true;
}

gso_picture svg_picture(gso_context *ctx, gso_graph graph, const input_file *input,
                        const svg_options *options, uint64_t max_pixels)
{
    const gso_svg_picture_desc *desc = &options->picture;
    const bool has_size = desc->width && desc->height;
    const gso_vec2 viewport = {(float)desc->width, (float)desc->height};
    const gso_svg svg =
        gso_svg_create(ctx, &(gso_svg_desc){.path = input->name,
                                            .data = input->data,
                                            .size = input->size,
                                            .viewport = has_size ? viewport : (gso_vec2){0},
                                            .links = options->links,
                                            .limits.max_image_pixels = max_pixels});
    gso_svg_info info;
    gso_picture picture = {0};
    if (!svg.id || gso_svg_get_info(ctx, svg, &info) != GSO_OK) {
        return picture;
    }
    const gso_vec2 size = gso_svg_picture_size(info.size, desc);
    const double pixel_count = (double)size.x * size.y;
    if (!has_size && !(info.size.x > 0.0f && info.size.y > 0.0f)) {
        gso_context_fail(ctx, GSO_ERROR_FORMAT,
                         "SVG \"%s\": its size is %gx%g; give --svg-size WxH", input->name,
                         info.size.x, info.size.y);
    } else if (pixel_count > (double)max_pixels) {
        gso_context_fail(ctx, GSO_ERROR_LIMIT, "SVG \"%s\": its %.0f pixels are over --max-pixels",
                         input->name, pixel_count);
    } else {
        picture = gso_picture_from_svg(ctx, graph, svg, desc);
    }
    gso_svg_destroy(ctx, svg);
    return picture;
}

gso_result svg_load_image(gso_context *ctx, const input_file *input, const svg_options *options,
                          uint64_t max_pixels, gso_image *image)
{
    svg_options own_size = *options;
    own_size.picture.width = own_size.picture.height = 0;
    const gso_graph graph = gso_graph_create(ctx, NULL);
    const gso_picture picture = svg_picture(ctx, graph, input, &own_size, max_pixels);
    const gso_result result = picture.id
                                  ? gso_picture_to_image(ctx, picture, GSO_FORMAT_RGBA8, image)
                                  : gso_last_error(ctx)->code;
    gso_graph_destroy(ctx, graph);
    return result;
}
