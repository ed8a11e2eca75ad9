#include "shot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define HAS(name) seen->mix.has[WITH_##name]

enum {
    LEFT_MARGIN = 37,
    TOP_MARGIN = 11,
    OTHER_MARGINS = 6,
    MOST_IMAGES = 512,
    UNWRITTEN = 0x3C /* each byte of the data outputs before a shot */
};

static gso_image images[MOST_IMAGES];
static int image_count;

gso_target_desc film_target_desc(const view *seen, bool has_margins)
{
    const bool has_floats = gso_context_capabilities(seen->set->ctx)->float_blending;
    const gso_format other_depth = combination_pick(&seen->mix, WITH_OTHER_DEPTH_FORMAT, 2)
                                       ? GSO_FORMAT_DEPTH32F
                                       : GSO_FORMAT_DEPTH24_STENCIL8;
    return (gso_target_desc){
        .width = VIEW_WIDTH + (has_margins ? LEFT_MARGIN + OTHER_MARGINS : 0),
        .height = VIEW_HEIGHT + (has_margins ? TOP_MARGIN + OTHER_MARGINS : 0),
        .colors[0].format = HAS(FLOAT_TARGET) && has_floats         ? GSO_FORMAT_RGBA32F
                            : HAS(FLOAT_TARGET) || HAS(HALF_TARGET) ? GSO_FORMAT_RGBA16F
                            : HAS(SRGB_TARGET)                      ? GSO_FORMAT_RGBA8_SRGB
                                                                    : GSO_FORMAT_RGBA8,
        .depth.format = !HAS(TARGET_DEPTH)        ? GSO_FORMAT_DEFAULT
                        : HAS(OTHER_DEPTH_FORMAT) ? other_depth
                                                  : GSO_FORMAT_DEPTH24,
        .samples = HAS(TARGET_SAMPLES) ? 4 : 0,
        .alpha_mode = HAS(STRAIGHT_TARGET) ? GSO_ALPHA_STRAIGHT : GSO_ALPHA_PREMULTIPLIED,
    };
}

static gso_texture create_output(gso_context *ctx, const film *onto, gso_format format)
{
    const gso_texture_desc desc = {GSO_TEXTURE_2D, format, onto->width, onto->height};
    gso_texture texture;
    INSIST_ON(ctx, texture, gso_texture_create(ctx, &desc));
    return texture;
}

film film_create(const view *seen, bool has_margins, gso_target target)
{
    gso_context *ctx = seen->set->ctx;
    const gso_target_desc desc = film_target_desc(seen, has_margins);
    film self = {target, desc.width, desc.height, {0, 0, VIEW_WIDTH, VIEW_HEIGHT}};
    self.area.x = has_margins ? LEFT_MARGIN : 0;
    self.area.y = has_margins ? TOP_MARGIN : 0;
    if (!target.id) {
        INSIST_ON(ctx, self.target, gso_target_create(ctx, &desc));
    }
    if (HAS(DATA_OUTPUTS) && gso_context_capabilities(ctx)->float_targets) {
        self.data.depth = create_output(ctx, &self, GSO_FORMAT_R32F);
        self.data.ids = create_output(ctx, &self, GSO_FORMAT_R32UI);
        self.data.normals = create_output(ctx, &self, GSO_FORMAT_RGBA32F);
        self.data.motion.id = HAS(HISTORY) ? create_output(ctx, &self, GSO_FORMAT_RG32F).id : 0;
    }
    return self;
}

static gso_texture output_of(const film *from, plane which)
{
    const gso_data_outputs *data = &from->data;
    return (gso_texture[]){{0}, data->depth, data->ids, data->normals, data->motion}[which];
}

static int frame_count(const view *seen)
{
    return HAS(HISTORY) ? 3 : 1;
}

gso_render_desc film_render_desc(const view *seen, const film *onto)
{
    gso_render_desc desc = seen->desc;
    desc.target = onto->target;
    desc.area = onto->area;
    desc.camera = view_camera(seen, frame_count(seen) - 1);
    desc.data_outputs = onto->data.ids.id ? &onto->data : NULL;
    return desc;
}

static gso_result clear(gso_context *ctx, const film *onto)
{
    const gso_pass_desc pass = {onto->target, .colors[0].clear = {0.4f, 0.2f, 0.2f, 1}};
    const gso_result begun = onto->target.id ? gso_pass_begin(ctx, &pass) : GSO_OK;
    return begun || !onto->target.id ? begun : gso_pass_end(ctx);
}

static gso_result draw_scene(const view *seen, const film *onto, const gso_render_desc *desc)
{
    gso_context *ctx = seen->set->ctx;
    gso_result result = clear(ctx, onto);
    if (result == GSO_OK && HAS(KEEP_DEPTH) && onto->target.id) {
        result = view_draw_slab(seen, desc, -1.6f);
    }
    const uint64_t compiled = gso_context_stats(ctx).programs_compiled;
    result = result ? result : gso_scene_render(ctx, seen->set->scene, desc);
    if (HAS(PREPARED) && gso_context_stats(ctx).programs_compiled != compiled) {
        fail_msg("a prepared scene compiled a program");
    }
    return result;
}

/* The canvas is rehearsed, since a path's third drawing rounds differently. */
static gso_result draw_frames(const view *seen, const film *onto)
{
    gso_context *ctx = seen->set->ctx;
    gso_render_desc desc = film_render_desc(seen, onto);
    gso_result result = HAS(HISTORY) ? gso_history_reset(ctx, desc.history) : GSO_OK;
    for (int round = 0; round < 2 && onto->target.id; round++) {
        result = result ? result : overlay_draw(&seen->hud, onto->target, onto->area);
    }
    for (int frame = 0; frame < frame_count(seen) && result == GSO_OK; frame++) {
        desc.camera = view_camera(seen, frame);
        result = stage_pose(seen->set, frame);
        if (onto->rival && result == GSO_OK) {
            const gso_render_desc other = film_render_desc(onto->rival, onto->rival_film);
            result = draw_scene(onto->rival, onto->rival_film, &other);
        }
        result = result ? result : draw_scene(seen, onto, &desc);
        result = result ? result : gso_frame_end(ctx);
    }
    if (result != GSO_OK || !onto->target.id) {
        return result;
    }
    result = HAS(DRAW_AFTER) ? view_draw_slab(seen, &desc, 0.6f) : GSO_OK;
    return result ? result : overlay_draw(&seen->hud, onto->target, onto->area);
}

static gso_image *keep_image(void)
{
    assert_in_range(image_count, 0, MOST_IMAGES - 1);
    return &images[image_count++];
}

void shots_free(void)
{
    while (image_count > 0) {
        free(images[--image_count].pixels);
    }
}

static size_t pixel_size(const gso_image *image)
{
    return (size_t)gso_format_describe(image->format)->block_size;
}

static gso_image *new_image(gso_image like, int width, int height)
{
    gso_image *image = keep_image();
    *image = (gso_image){width, height, like.format, like.color_space, like.alpha_mode};
    image->pixels = calloc((size_t)width * (size_t)height, pixel_size(image));
    return image;
}

/* All of it, margins included. NULL if the film has no such plane. */
static gso_image *read_plane(gso_context *ctx, const film *from, plane which)
{
    const gso_texture texture = output_of(from, which);
    const size_t count = (size_t)from->width * (size_t)from->height;
    gso_image *image = NULL;
    if (texture.id) {
        gso_texture_info info;
        assert_ok(ctx, gso_texture_get_info(ctx, texture, &info));
        image = new_image((gso_image){.format = info.format}, from->width, from->height);
        INSIST(ctx, gso_texture_read(ctx, texture, image->pixels, count * pixel_size(image)));
    } else if (which == PICTURE && from->target.id) {
        gso_target_info info;
        assert_ok(ctx, gso_target_get_info(ctx, from->target, &info));
        const gso_image like = {0, 0, info.color_formats[0], info.color_space, info.alpha_mode};
        image = new_image(like, from->width, from->height);
        INSIST(ctx, gso_target_read(ctx, from->target, image->pixels, count * pixel_size(image)));
    }
    return image;
}

/* Each pixel of the margins must still be what the first one is. */
static gso_image cut_area(const gso_image *whole, gso_rect area, plane which)
{
    const size_t size = pixel_size(whole);
    const gso_image *part = new_image(*whole, area.width, area.height);
    uint8_t *next = part->pixels;
    for (int index = 0; index < whole->width * whole->height; index++) {
        const int x = index % whole->width - area.x;
        const int y = index / whole->width - area.y;
        const uint8_t *pixel = (const uint8_t *)whole->pixels + (size_t)index * size;
        if (x >= 0 && x < area.width && y >= 0 && y < area.height) {
            memcpy(next, pixel, size);
            next += size;
        } else if (memcmp(pixel, whole->pixels, size) != 0 ||
                   (which == PICTURE ? pixel[size - 1] == 0 : *pixel != UNWRITTEN)) {
            fail_msg("plane %d was changed at %d, %d from its area's corner", which, x, y);
        }
    }
    return *part;
}

static void assert_finite(const gso_image *image, plane which)
{
    const size_t size = (size_t)image->width * (size_t)image->height * pixel_size(image);
    const bool has_halves = image->format == GSO_FORMAT_RGBA16F;
    if (gso_format_describe(image->format)->channel_type != GSO_CHANNEL_FLOAT) {
        return;
    }
    for (size_t index = 0; index < size / (has_halves ? 2 : 4); index++) {
        if (has_halves ? (((const uint16_t *)image->pixels)[index] & 0x7C00) == 0x7C00
                       : !isfinite(((const float *)image->pixels)[index])) {
            fail_msg("number %zu of plane %d is not finite", index, which);
        }
    }
}

shot shot_read(gso_context *ctx, const film *from)
{
    shot taken = {0};
    for (plane which = PICTURE; which < PLANE_COUNT; which++) {
        const gso_image *whole = read_plane(ctx, from, which);
        if (whole) {
            taken.planes[which] = cut_area(whole, from->area, which);
            assert_finite(&taken.planes[which], which);
        }
    }
    return taken;
}

shot shot_take(const view *seen, const film *onto)
{
    gso_context *ctx = seen->set->ctx;
    for (plane which = DEPTH; which < PLANE_COUNT; which++) {
        const gso_image *old = read_plane(ctx, onto, which);
        if (old) {
            const size_t size = (size_t)old->width * (size_t)old->height * pixel_size(old);
            memset(old->pixels, UNWRITTEN, size);
            INSIST(ctx, gso_texture_write(ctx, output_of(onto, which), old->pixels, size));
        }
    }
    if (HAS(PREPARED)) {
        const gso_render_desc desc = film_render_desc(seen, onto);
        INSIST(ctx, gso_scene_prepare(ctx, seen->set->scene, &desc, NULL));
    }
    INSIST(ctx, draw_frames(seen, onto));
    return shot_read(ctx, onto);
}

shot production_start(production *self, gso_context *ctx, const combination *mix)
{
    self->set = stage_build(ctx, mix);
    view_build(&self->seen, &self->set, mix);
    self->onto = film_create(&self->seen, false, (gso_target){0});
    return shot_take(&self->seen, &self->onto);
}
