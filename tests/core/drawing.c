#include "drawing.h"

#include <stdio.h>

gso_target create_target(gso_context *ctx, int width, int height)
{
    const gso_target target =
        gso_target_create(ctx, &(gso_target_desc){.width = width, .height = height});
    assert_created(ctx, target);
    return target;
}

gso_buffer create_buffer(gso_context *ctx, unsigned usage, const void *data, size_t size)
{
    const gso_buffer buffer =
        gso_buffer_create(ctx, &(gso_buffer_desc){.usage = usage, .size = size, .data = data});
    assert_created(ctx, buffer);
    return buffer;
}

gso_pipeline create_pipeline(gso_context *ctx, const char *vertex, const char *fragment,
                             gso_pipeline_desc desc)
{
    desc.program =
        gso_program_create(ctx, &(gso_program_desc){.vertex = {vertex}, .fragment = {fragment}});
    assert_created(ctx, desc.program);
    const gso_pipeline pipeline = gso_pipeline_create(ctx, &desc);
    assert_created(ctx, pipeline);
    assert_ok(ctx, gso_program_destroy(ctx, desc.program));
    return pipeline;
}

gso_pipeline create_shading(gso_context *ctx, const char *declarations, const char *expression)
{
    char fragment[2048];
    snprintf(fragment, sizeof fragment,
             "in vec2 gso_uv;\nout vec4 color;\n%s\nvoid main() { color = %s; }", declarations,
             expression);
    return create_pipeline(ctx, NULL, fragment, (gso_pipeline_desc){0});
}

void draw_once(gso_context *ctx, gso_target target, gso_draw_desc draw)
{
    draw.count = draw.count ? draw.count : 3;
    assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){.target = target}));
    assert_ok(ctx, gso_draw(ctx, &draw));
    assert_ok(ctx, gso_pass_end(ctx));
}

pixel draw_pixel(gso_context *ctx, gso_draw_desc draw)
{
    const gso_target target = create_target(ctx, 1, 1);
    draw_once(ctx, target, draw);
    const pixel color = read_pixel(ctx, target, 0, 0);
    assert_ok(ctx, gso_target_destroy(ctx, target));
    return color;
}

gso_result try_draw(gso_context *ctx, gso_draw_desc draw)
{
    draw.count = draw.count ? draw.count : 3;
    assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){.target = create_target(ctx, 1, 1)}));
    const gso_result result = gso_draw(ctx, &draw);
    assert_ok(ctx, gso_pass_end(ctx));
    return result;
}

pixel read_pixel(gso_context *ctx, gso_target target, int x, int y)
{
    static pixel pixels[256 * 256];
    gso_target_info info;
    assert_ok(ctx, gso_target_get_info(ctx, target, &info));
    assert_ok(ctx, gso_target_read(ctx, target, pixels, sizeof pixels));
    return pixels[y * info.width + x];
}
