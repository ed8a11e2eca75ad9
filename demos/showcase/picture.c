#include "picture.h"

#include <stdio.h>

enum {
    OVERLAY_WIDTH = 400,
    OVERLAY_HEIGHT = 96,
    MARGIN = 24
};

static const char lens_code[] =
    "// Darkens the corners, and parts the colours there a little, as a lens does.\n"
    "vec4 gso_pixel(ivec2 p) {\n"
    "    vec2 size = vec2(gso_size.xy);\n"
    "    vec2 at = vec2(p) + 0.5;\n"
    "    vec2 outward = at / size - 0.5;\n"
    "    float edge = dot(outward, outward);\n"
    "    vec2 fringe = outward * edge * size.x * 0.004;\n"
    "    vec3 color = vec3(gso_sample(at + fringe).r, gso_source(p).g, gso_sample(at - "
    "fringe).b);\n"
    "    return vec4(color * (1.0 - 0.75 * edge), 1.0);\n"
    "}\n";

bool picture_create(gso_context *ctx, picture *self, const char *font_path)
{
    self->graph = gso_graph_create(ctx, &(gso_graph_desc){"showcase"});
    const bool has_words = font_path && gso_text_is_supported();
    self->font = has_words ? gso_font_create(ctx, &(gso_font_desc){font_path}) : (gso_font){0};
    if (has_words && !self->font.id) {
        gso_context_log(ctx, GSO_LOG_WARNING, "the overlay has no words: %s",
                        gso_last_error(ctx)->message);
    }
    self->lens = gso_effect_create(ctx, &(gso_effect_desc){{lens_code, "lens.glsl"}});
    return self->graph.id && self->lens.id;
}

/* Replaces a target that is missing, or of another size. */
static bool fit_target(gso_context *ctx, gso_target *target, const gso_target_desc *desc)
{
    gso_target_info info = {0};
    if (target->id && gso_target_get_info(ctx, *target, &info) == GSO_OK &&
        info.width == desc->width && info.height == desc->height) {
        return true;
    }
    gso_target_destroy(ctx, *target);
    *target = gso_target_create(ctx, desc);
    return target->id != 0;
}

static bool has_hdr(const gso_context *ctx)
{
    return gso_format_supports(ctx, GSO_FORMAT_RGBA16F, GSO_FORMAT_CAN_RENDER);
}

static bool draw_scene(gso_context *ctx, picture *self, const world *scenery, gso_camera camera,
                       const gso_target_info *output)
{
    const gso_format format = has_hdr(ctx) ? GSO_FORMAT_RGBA16F : GSO_FORMAT_RGBA8;
    const bool smooth =
        !self->economical && gso_format_supports(ctx, format, GSO_FORMAT_CAN_MULTISAMPLE);
    const gso_target_desc light = {output->width,
                                   output->height,
                                   {{.format = format}},
                                   {.format = GSO_FORMAT_DEPTH24},
                                   .samples = smooth ? 4 : 1,
                                   .label = "light"};
    return fit_target(ctx, &self->light, &light) &&
           gso_scene_render(ctx, scenery->scene,
                            &(gso_render_desc){
                                .target = self->light,
                                .camera = camera,
                                .environment = scenery->sky,
                                .background = GSO_BACKGROUND_ENVIRONMENT,
                                .shadows = {self->economical ? 1024 : 2048, .cascade_count = 2},
                                .render_scale = self->economical ? 0.6f : 1.0f,
                            }) == GSO_OK;
}

static void write_line(gso_context *ctx, gso_font font, const char *text, float y, float size)
{
    const gso_color chalk = {0.97f, 0.94f, 0.88f, size > 20 ? 1.0f : 0.8f};
    if (font.id) {
        gso_canvas_text(ctx, &(gso_text_desc){text, .font = font, .size = size, .position = {88, y},
                                              .color = {chalk}});
    }
}

static bool draw_overlay(gso_context *ctx, picture *self, const world *scenery, float scale)
{
    const gso_target_desc overlay = {(int)(OVERLAY_WIDTH * scale), (int)(OVERLAY_HEIGHT * scale),
                                     .label = "overlay"};
    gso_scene_info scene;
    if (!fit_target(ctx, &self->overlay, &overlay) ||
        gso_scene_get_info(ctx, scenery->scene, &scene) != GSO_OK) {
        return false;
    }
    const gso_capabilities *capabilities = gso_context_capabilities(ctx);
    char counts[96];
    snprintf(counts, sizeof counts, "%d nodes, %d lights, profile %s", scene.node_count,
             scene.light_count, gso_profile_name(capabilities->profile));

    gso_canvas_begin(ctx, &(gso_canvas_desc){self->overlay, GSO_GIVEN_COLOR(0, 0, 0, 0), scale});
    gso_canvas_rectangle(
        ctx,
        &(gso_rectangle){{0, 0, self->font.id ? OVERLAY_WIDTH : OVERLAY_HEIGHT, OVERLAY_HEIGHT},
                         14,
                         .color = {{0.04f, 0.06f, 0.12f, 0.72f}}});
    gso_canvas_circle(ctx, &(gso_circle){{46, 48}, 26, .border = {3, {{1, 0.8f, 0.45f, 1}}}});
    gso_canvas_circle(ctx, &(gso_circle){{46, 48}, 14, {{0.93f, 0.45f, 0.25f, 1}}});
    write_line(ctx, self->font, "Gesso", 14, 34);
    write_line(ctx, self->font, counts, 59, 15);
    return gso_canvas_end(ctx) == GSO_OK;
}

static bool compose(gso_context *ctx, const picture *self, gso_target output,
                    const gso_target_info *info, float overlay_scale)
{
    gso_graph_clear(ctx, self->graph);
    gso_picture frame =
        gso_picture_from_texture(ctx, self->graph, gso_target_texture(ctx, self->light));
    frame = gso_picture_bloom(ctx, frame, &(gso_bloom_desc){{has_hdr(ctx) ? 1.5f : 0.7f}, {0.7f}});
    if (has_hdr(ctx)) {
        frame = gso_picture_tone_map(ctx, frame, NULL);
    }
    frame = gso_picture_apply(ctx, frame, &(gso_apply_desc){self->lens});
    const gso_layer_desc overlay = {
        .source =
            gso_picture_from_texture(ctx, self->graph, gso_target_texture(ctx, self->overlay)),
        .x = (int)(MARGIN * overlay_scale),
        .y = info->height - (int)((MARGIN + OVERLAY_HEIGHT) * overlay_scale),
    };
    frame = gso_picture_layer(ctx, frame, &overlay);
    return gso_picture_render(ctx, frame, &(gso_output_desc){.target = output}) == GSO_OK;
}

bool picture_draw(gso_context *ctx, picture *self, const world *scenery, gso_camera camera,
                  gso_target output)
{
    gso_target_info info;
    if (gso_target_get_info(ctx, output, &info) != GSO_OK) {
        return false;
    }
    const float overlay_scale = info.height > 72 ? (float)info.height / 720.0f : 0.1f;
    return draw_scene(ctx, self, scenery, camera, &info) &&
           draw_overlay(ctx, self, scenery, overlay_scale) &&
           compose(ctx, self, output, &info, overlay_scale);
}
