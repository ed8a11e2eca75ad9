/* An SVG file, which is also every file that it links to. What loads must draw. */
#include "../canvas/block_font.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static gso_context *ctx;
    static gso_file file;
    static gso_font font;
    static gso_target target;
    if (!ctx) {
        ctx = gso_headless_create(&(gso_headless_desc){.context.files = {open_any, .user = &file}},
                                  NULL);
        font = block_font_create(ctx, (gso_font){0});
        target = gso_target_create(ctx, &(gso_target_desc){24, 24});
    }
    file = (gso_file){data, size};
    const gso_svg_desc desc = {
        .path = "input.svg",
        .font = font,
        .links = GSO_SVG_LINKS_IN_FOLDER,
        .limits = {.max_file_size = 1 << 20, .max_image_pixels = 1 << 20, .max_elements = 1 << 13}};
    const gso_svg svg = gso_svg_create(ctx, &desc);
    if (svg.id) {
        gso_canvas_begin(ctx, &(gso_canvas_desc){target});
        gso_canvas_svg(ctx, svg, &(gso_svg_draw_desc){{0.0f, 0.0f, 24.0f, 24.0f}});
        require(gso_canvas_end(ctx) == GSO_OK);
    }
    gso_svg_destroy(ctx, svg);
    return 0;
}
