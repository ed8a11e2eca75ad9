/* The steps of `gesso image` as operations on pictures. */
#include "steps.h"

#include <stdlib.h>
#include <string.h>

static gso_result load_pixels(step *self, gso_context *ctx, const input_file *input,
                              bool keep_profile)
{
    gso_error error;
    const gso_image_load_desc desc = {input->name,
                                      input->data,
                                      input->size,
                                      .logger = warning_logger(),
                                      .metadata = &self->metadata,
                                      .keep_profile = keep_profile && self->kind == STEP_LAYER};
    return gso_image_load(&desc, &self->image, &error) == GSO_OK
               ? GSO_OK
               : gso_context_fail(ctx, error.code, "%s", error.message);
}

static gso_result load_step(step *self, gso_context *ctx, const svg_options *svg,
                            uint64_t max_pixels, bool keep_profile)
{
    if (self->kind == STEP_LUT) {
        self->lut = gso_lut_create(ctx, &(gso_lut_desc){.path = self->path});
        return self->lut.id ? GSO_OK : gso_last_error(ctx)->code;
    }
    if (self->kind == STEP_KERNEL) {
        self->effect = gso_effect_create(ctx, &(gso_effect_desc){.source.path = self->path});
        return self->effect.id ? GSO_OK : gso_last_error(ctx)->code;
    }
    input_file input;
    gso_error error;
    gso_result result = GSO_OK;
    if (!input_open(self->path, &input, &error)) {
        result = gso_context_fail(ctx, error.code, "%s", error.message);
    } else if (input.is_svg) {
        result = svg_load_image(ctx, &input, svg, max_pixels, &self->image);
    } else {
        result = load_pixels(self, ctx, &input, keep_profile);
    }
    input_close(&input);
    return result;
}

gso_result steps_load(step_list *list, gso_context *ctx, const svg_options *svg,
                      uint64_t max_pixels)
{
    gso_result result = GSO_OK;
    for (int index = 0; index < list->count && result == GSO_OK; index++) {
        step *next = &list->steps[index];
        result = next->path ? load_step(next, ctx, svg, max_pixels, list->keep_profile) : GSO_OK;
    }
    return result;
}

void steps_free(step_list *list)
{
    for (int index = 0; index < list->count; index++) {
        gso_image_free(&list->steps[index].image);
        gso_image_metadata_free(&list->steps[index].metadata);
        free(list->steps[index].numbers);
    }
    free(list->steps);
}

static gso_picture lay(gso_context *ctx, gso_picture backdrop, gso_picture source, const step *self)
{
    const gso_layer_desc layer = {source,     self->area.x, self->area.y,  self->transform,
                                  self->mode, self->op,     self->opacity, self->space};
    return gso_picture_layer(ctx, backdrop, &layer);
}

static gso_picture mask(gso_context *ctx, gso_picture picture, const step *self)
{
    const gso_mask_desc desc = {
        .mask = gso_picture_from_image(ctx, picture.graph, &self->image),
        .x = self->area.x,
        .y = self->area.y,
        .luminance = self->luminance,
        .invert = self->invert,
        .space = self->space,
    };
    return gso_picture_mask(ctx, picture, &desc);
}

/* A picture that keeps its size skips the filter, and so keeps even the colour that alpha hides. */
static gso_picture resize(gso_context *ctx, gso_picture picture, const step *self,
                          gso_resize_mode mode)
{
    const gso_resize_desc desc = {
        .width = self->area.width,
        .height = self->area.height,
        .filter = (gso_resample_filter)self->choice,
        .mode = mode,
        .never_enlarge = self->never_enlarge || self->kind == STEP_THUMBNAIL,
        .space = self->space,
        .anti_ringing = self->anti_ringing,
    };
    const gso_picture resized = gso_picture_resize(ctx, picture, &desc);
    gso_picture_info before;
    gso_picture_info after;
    const bool is_same = resized.id && desc.filter != GSO_RESAMPLE_MITCHELL &&
                         gso_picture_get_info(ctx, picture, &before) == GSO_OK &&
                         gso_picture_get_info(ctx, resized, &after) == GSO_OK &&
                         before.width == after.width && before.height == after.height;
    return is_same ? picture : resized;
}

/* The reduced picture's sides are rounded, so the thumbnail's come from the full size. */
static gso_picture finish_thumbnail(gso_context *ctx, gso_picture reduced, const step *self,
                                    int full_width, int full_height)
{
    const gso_picture full =
        gso_picture_from_color(ctx, reduced.graph, full_width, full_height, (gso_color){0});
    const gso_picture fitted = resize(ctx, full, self, GSO_RESIZE_FIT);
    gso_picture_info size;
    if (gso_picture_get_info(ctx, fitted, &size) != GSO_OK) {
        return fitted;
    }
    step exact = *self;
    exact.area = (gso_rect){0, 0, size.width, size.height};
    return resize(ctx, reduced, &exact, GSO_RESIZE_EXACT);
}

static gso_picture apply_geometry(gso_context *ctx, gso_picture picture, const step *self)
{
    switch (self->kind) {
    case STEP_RESIZE:
        return resize(ctx, picture, self, GSO_RESIZE_EXACT);
    case STEP_FIT:
    case STEP_THUMBNAIL:
        return resize(ctx, picture, self, GSO_RESIZE_FIT);
    case STEP_FILL:
        return resize(ctx, picture, self, GSO_RESIZE_FILL);
    case STEP_CROP:
        return gso_picture_crop(ctx, picture, self->area);
    case STEP_CANVAS:
        return gso_picture_place(ctx, picture, self->area);
    case STEP_FLIP:
        return gso_picture_flip(ctx, picture, self->choice != 1, self->choice != 0);
    case STEP_ROTATE:
        return gso_picture_rotate(
            ctx, picture,
            &(gso_rotate_desc){self->number, self->space, .anti_ringing = self->anti_ringing});
    default:
        return gso_picture_warp(ctx, picture,
                                &(gso_warp_desc){self->transform, .space = self->space,
                                                 .anti_ringing = self->anti_ringing});
    }
}

static gso_picture apply_filter(gso_context *ctx, gso_picture picture, const step *self)
{
    const float number = self->number;
    const gso_rect area = self->area;
    const gso_color_space space = self->space;
    switch (self->kind) {
    case STEP_BLUR:
        return number > 0.0f ? gso_picture_blur(ctx, picture, &(gso_blur_desc){number, space})
                             : picture;
    case STEP_SHARPEN:
        return gso_picture_sharpen(
            ctx, picture, &(gso_sharpen_desc){number, self->amount, self->threshold, space});
    case STEP_CONVOLVE:
        return gso_picture_convolve(ctx, picture,
                                    &(gso_convolve_desc){self->numbers, area.width, area.height,
                                                         self->bias, self->keep_alpha, space});
    case STEP_SOBEL:
        return gso_picture_sobel(ctx, picture, &(gso_sobel_desc){space});
    case STEP_DILATE:
        return gso_picture_dilate(ctx, picture, &(gso_morphology_desc){(int)number, space});
    case STEP_ERODE:
        return gso_picture_erode(ctx, picture, &(gso_morphology_desc){(int)number, space});
    case STEP_BLOOM:
        return gso_picture_bloom(
            ctx, picture, &(gso_bloom_desc){GSO_GIVEN(number), self->amount, self->reach.value});
    case STEP_LOW_PASS:
        return gso_picture_low_pass(ctx, picture,
                                    &(gso_frequency_desc){number, self->order, space});
    case STEP_HIGH_PASS:
        return gso_picture_high_pass(ctx, picture,
                                     &(gso_frequency_desc){number, self->order, space});
    default:
        return gso_picture_distance(ctx, picture, &(gso_distance_desc){number});
    }
}

static gso_picture apply_color(gso_context *ctx, gso_picture picture, const step *self)
{
    gso_color_matrix_desc matrix = {.space = self->space};
    const gso_adjust_desc adjust = {
        .brightness = GSO_GIVEN(self->kind == STEP_BRIGHTNESS ? self->number : 1.0f),
        .contrast = GSO_GIVEN(self->kind == STEP_CONTRAST ? self->number : 1.0f),
        .saturation = GSO_GIVEN(self->kind == STEP_SATURATION ? self->number : 1.0f),
        .hue = self->kind == STEP_HUE ? self->number : 0.0f,
        .space = self->space,
    };
    switch (self->kind) {
    case STEP_MATRIX:
        memcpy(matrix.rows, self->numbers, sizeof matrix.rows);
        return gso_picture_color_matrix(ctx, picture, &matrix);
    case STEP_LUT:
        return gso_picture_grade(ctx, picture,
                                 &(gso_grade_desc){self->lut, self->amount, self->space});
    case STEP_TONE_MAP:
        return gso_picture_tone_map(ctx, picture,
                                    &(gso_tone_map_desc){(gso_tone_map)self->choice, self->amount});
    case STEP_KERNEL:
        return gso_picture_apply(
            ctx, picture,
            &(gso_apply_desc){self->effect, .reach = self->reach, .space = self->space});
    default:
        return gso_picture_adjust(ctx, picture, &adjust);
    }
}

static gso_picture change_gamut(gso_context *ctx, gso_picture picture,
                                const gso_image_metadata *from, const gso_image_metadata *to)
{
    float rows[3][3];
    if (!gso_image_gamut_matrix(from, to, rows)) {
        return picture;
    }
    gso_color_matrix_desc matrix = {.rows[3][3] = 1.0f, .space = GSO_COLOR_SPACE_LINEAR};
    for (int row = 0; row < 3; row++) {
        memcpy(matrix.rows[row], rows[row], sizeof rows[row]);
    }
    return gso_picture_color_matrix(ctx, picture, &matrix);
}

/* A colour on the command line is sRGB. */
static gso_result convert_color(gso_context *ctx, gso_graph graph, const gso_image_metadata *to,
                                gso_color *color)
{
    if (!to->profile) {
        return GSO_OK;
    }
    const gso_picture swatch =
        gso_picture_from_color(ctx, graph, 1, 1, (gso_color){color->r, color->g, color->b, 1.0f});
    gso_color converted = *color;
    const gso_image pixel = {1, 1, GSO_FORMAT_RGBA32F, GSO_COLOR_SPACE_SRGB, .pixels = &converted};
    const gso_result result = gso_picture_render(ctx, change_gamut(ctx, swatch, NULL, to),
                                                 &(gso_output_desc){.image = &pixel});
    *color = (gso_color){converted.r, converted.g, converted.b, color->a};
    return result;
}

static gso_picture cast_shadow(gso_context *ctx, gso_picture picture, const step *self,
                               const gso_image_metadata *gamut)
{
    gso_drop_shadow_desc desc = {self->area.x, self->area.y, self->number, self->color,
                                 self->space};
    if (desc.color.given && convert_color(ctx, picture.graph, gamut, &desc.color.value) != GSO_OK) {
        return (gso_picture){0};
    }
    return gso_picture_drop_shadow(ctx, picture, &desc);
}

static gso_picture apply_step(gso_context *ctx, gso_picture picture, const step *self,
                              const gso_image_metadata *gamut)
{
    if (self->kind == STEP_LAYER) {
        const gso_picture source = gso_picture_from_image(ctx, picture.graph, &self->image);
        return lay(ctx, picture, change_gamut(ctx, source, &self->metadata, gamut), self);
    }
    if (self->kind == STEP_SHADOW) {
        return cast_shadow(ctx, picture, self, gamut);
    }
    if (self->kind == STEP_MASK) {
        return mask(ctx, picture, self);
    }
    if (self->kind < STEP_BLUR) {
        return apply_geometry(ctx, picture, self);
    }
    return self->kind < STEP_BRIGHTNESS ? apply_filter(ctx, picture, self)
                                        : apply_color(ctx, picture, self);
}

static gso_picture transparent_like(gso_context *ctx, gso_picture picture)
{
    gso_picture_info info;
    return gso_picture_get_info(ctx, picture, &info) == GSO_OK
               ? gso_picture_group(ctx, picture.graph, info.width, info.height, NULL, 0)
               : picture;
}

/* Applies the steps from `*next` to the end of their group. */
static gso_picture apply_group(const step_list *list, const step_run *run, int *next,
                               gso_context *ctx, gso_picture picture)
{
    while (*next < run->step_count && picture.id) {
        const step *current = &list->steps[(*next)++];
        if (current->kind == STEP_END_GROUP) {
            break;
        }
        if (current->kind == STEP_GROUP) {
            const gso_picture group =
                apply_group(list, run, next, ctx, transparent_like(ctx, picture));
            picture = lay(ctx, picture, group, current);
        } else {
            picture = apply_step(ctx, picture, current, run->metadata);
        }
    }
    return picture;
}

gso_picture steps_apply(const step_list *list, const step_run *run, gso_context *ctx,
                        gso_picture picture)
{
    int next = 0;
    if (run->full_width > 0 && picture.id) {
        picture =
            finish_thumbnail(ctx, picture, &list->steps[next++], run->full_width, run->full_height);
    }
    return apply_group(list, run, &next, ctx, picture);
}
