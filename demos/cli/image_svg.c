#include "image_svg.h"

#include "paths.h"

#include <gesso/extension.h>

#include <ctype.h>
#include <string.h>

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

bool is_svg_path(const char *path)
{
    char extension[sizeof ".svgz" + 1] = "";
    const char *given = path_extension(path);
    for (size_t index = 0; given[index] && index + 1 < sizeof extension; index++) {
        extension[index] = (char)tolower((unsigned char)given[index]);
    }
    return strcmp(extension, ".svg") == 0 || strcmp(extension, ".svgz") == 0;
}

static double pixel_count(const gso_svg_picture_desc *desc, gso_vec2 own)
{
    const double across = desc->width / (double)own.x;
    const double down = desc->height / (double)own.y;
    return (desc->width ? desc->width : own.x * (desc->height ? down : 1.0)) *
           (desc->height ? desc->height : own.y * (desc->width ? across : 1.0));
}

gso_picture svg_picture(gso_context *ctx, gso_graph graph, const char *path,
                        const svg_options *options, uint64_t max_pixels)
{
    const gso_svg_picture_desc *desc = &options->picture;
    const bool has_size = desc->width && desc->height;
    const gso_vec2 viewport = {(float)desc->width, (float)desc->height};
    const gso_svg svg =
        gso_svg_create(ctx, &(gso_svg_desc){.path = path,
                                            .viewport = has_size ? viewport : (gso_vec2){0},
                                            .links = options->links,
                                            .limits.max_image_pixels = max_pixels});
    gso_svg_info info;
    gso_picture picture = {0};
    if (!svg.id || gso_svg_get_info(ctx, svg, &info) != GSO_OK) {
        return picture;
    }
    if (!has_size && !(info.size.x > 0.0f && info.size.y > 0.0f)) {
        gso_context_fail(ctx, GSO_ERROR_FORMAT,
                         "SVG \"%s\": its size is %gx%g; give --svg-size WxH", path, info.size.x,
                         info.size.y);
    } else if (pixel_count(desc, info.size) > (double)max_pixels) {
        gso_context_fail(ctx, GSO_ERROR_LIMIT, "SVG \"%s\": its %.0f pixels are over --max-pixels",
                         path, pixel_count(desc, info.size));
    } else {
        picture = gso_picture_from_svg(ctx, graph, svg, desc);
    }
    gso_svg_destroy(ctx, svg);
    return picture;
}

gso_result svg_load_image(gso_context *ctx, const char *path, const svg_options *options,
                          uint64_t max_pixels, gso_image *image)
{
    svg_options own_size = *options;
    own_size.picture.width = own_size.picture.height = 0;
    const gso_graph graph = gso_graph_create(ctx, NULL);
    const gso_picture picture = svg_picture(ctx, graph, path, &own_size, max_pixels);
    const gso_result result = picture.id
                                  ? gso_picture_to_image(ctx, picture, GSO_FORMAT_RGBA8, image)
                                  : gso_last_error(ctx)->code;
    gso_graph_destroy(ctx, graph);
    return result;
}
