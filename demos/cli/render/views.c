#include "views.h"

#include "../drawn.h"
#include "exposure.h"
#include "ground.h"

#include <string.h>

enum {
    SETTLING_FRAMES = 31, /* of TAA, before the first picture */
    USUAL_TILE_SIZE = 2048,
    MARGIN_SHARE = 8 /* a tile is drawn with this part of it to spare all round */
};

typedef struct view_work {
    const studio *set;
    const output *kind;
    gso_render_desc render;
    bool is_cut;
} view_work;

static int smaller(int first, int second)
{
    return first < second ? first : second;
}

static int largest_side(const studio *set)
{
    const int limit = gso_context_capabilities(set->ctx)->max_texture_size;
    return set->options->tile_size > 0 ? smaller(set->options->tile_size, limit) : limit;
}

static bool views_are_tiled(const studio *set)
{
    return set->options->width > largest_side(set) || set->options->height > largest_side(set);
}

static bool draw_data(const view_work *work, int width, int height, gso_image *image)
{
    static const gso_format formats[VIEW_COUNT] = {
        [VIEW_NORMAL] = GSO_FORMAT_RGBA32F,
        [VIEW_DEPTH] = GSO_FORMAT_R32F,
        [VIEW_ID] = GSO_FORMAT_R32UI,
        [VIEW_MOTION] = GSO_FORMAT_RG32F,
    };
    const gso_render_desc render = {.camera = work->render.camera, .history = work->render.history};
    return studio_read_data(work->set, render, (gso_optional_float){0},
                            (gso_image_desc){width, height, formats[work->kind->view]}, image);
}

static bool draw_picture(const view_work *work, int width, int height, gso_image *image)
{
    const int bit_depth = work->set->options->bit_depth;
    gso_render_desc render = work->render;
    gso_target_desc target = {width, height};
    if (output_holds_light(work->kind, work->set->options)) {
        target.colors[0].format = bit_depth == 32 ? GSO_FORMAT_RGBA32F : GSO_FORMAT_RGBA16F;
    } else if (bit_depth == 16) {
        target.colors[0].format = GSO_FORMAT_RGBA32F;
        target.color_space = GSO_COLOR_SPACE_SRGB;
        render.tone_map = render.tone_map ? render.tone_map : GSO_TONE_MAP_NEUTRAL;
    }
    const bool settles = work->is_cut && work->set->effects.antialiasing.temporal;
    return studio_read_picture(work->set, render, target, settles ? SETTLING_FRAMES : 0, image);
}

static bool draw_part(const view_work *work, int width, int height, gso_image *image)
{
    return work->kind->is_data ? draw_data(work, width, height, image)
                               : draw_picture(work, width, height, image);
}

/* The whole takes its format from the first tile. */
static bool paste(const studio *set, const gso_image *tile, gso_rect drawn, gso_rect kept,
                  gso_image *whole)
{
    const gso_image_desc desc = {set->options->width, set->options->height, tile->format,
                                 tile->color_space, tile->alpha_mode};
    gso_error error;
    if (!whole->pixels && gso_image_create(&desc, whole, &error) != GSO_OK) {
        gso_context_fail(set->ctx, error.code, "%s", error.message);
        return false;
    }
    const size_t pixel_size = gso_format_size(tile->format, 1, 1, 1);
    for (int row = kept.y; row < kept.y + kept.height; row++) {
        const size_t to = (size_t)row * (size_t)whole->width + (size_t)kept.x;
        const size_t from =
            (size_t)(row - drawn.y) * (size_t)drawn.width + (size_t)(kept.x - drawn.x);
        memcpy((char *)whole->pixels + to * pixel_size,
               (const char *)tile->pixels + from * pixel_size, (size_t)kept.width * pixel_size);
    }
    return true;
}

/* The margin is for occlusion, glass and antialiasing, which read their neighbours. How far they
 * read goes by the size that is drawn, so that is the same at the picture's edges. */
static bool draw_tile(view_work work, gso_rect kept, int side, int margin, gso_image *whole)
{
    const studio *set = work.set;
    const int width = set->options->width;
    const int height = set->options->height;
    gso_rect drawn = {.width = smaller(side, width), .height = smaller(side, height)};
    drawn.x = smaller(kept.x - smaller(margin, kept.x), width - drawn.width);
    drawn.y = smaller(kept.y - smaller(margin, kept.y), height - drawn.height);
    const gso_camera camera = work.render.camera;
    gso_image tile = {0};
    const bool done = gso_camera_crop(set->ctx, set->shown.scene, &camera,
                                      (gso_vec2){(float)width, (float)height},
                                      (gso_vec2){(float)drawn.x, (float)drawn.y},
                                      (gso_vec2){(float)drawn.width, (float)drawn.height},
                                      &work.render.camera) == GSO_OK &&
                      draw_part(&work, drawn.width, drawn.height, &tile) &&
                      paste(set, &tile, drawn, kept, whole);
    gso_image_free(&tile);
    return done;
}

static const char *needs_whole_picture(const view_work *work)
{
    const render_options *options = work->set->options;
    gso_camera_matrices matrices = {0};
    gso_camera_get_matrices(work->set->ctx, work->set->shown.scene, &work->render.camera,
                            (gso_vec2){1.0f, 1.0f}, &matrices);
    const bool is_orthographic = matrices.projection.m[15] != 0.0f;
    const struct {
        bool asked;
        const char *name;
    } features[] = {
        {options->effects.has_bloom, "--bloom"},
        {options->effects.has_depth_of_field, "--depth-of-field"},
        {options->effects.antialiasing.temporal, "--taa"},
        {options->reflects_screen, "--reflections"},
        {is_orthographic && work->render.background == GSO_BACKGROUND_ENVIRONMENT,
         "--background env, in an orthographic view,"},
    };
    for (int i = 0; !work->kind->is_data && i < GSO_COUNT(features); i++) {
        if (features[i].asked) {
            return features[i].name;
        }
    }
    return work->kind->view == VIEW_MOTION ? "--view motion" : NULL;
}

static bool draw_tiles(view_work work, gso_image *image)
{
    const studio *set = work.set;
    const int width = set->options->width;
    const int height = set->options->height;
    const char *obstacle = needs_whole_picture(&work);
    if (obstacle) {
        gso_context_fail(set->ctx, GSO_ERROR_LIMIT,
                         "%s needs the whole picture, and %dx%d is drawn in tiles, being past %d",
                         obstacle, width, height, largest_side(set));
        return false;
    }
    const gso_auto_exposure held = {.elapsed_time = {0.0f, true}};
    gso_camera_effects effects = *work.render.effects;
    if (effects.auto_exposure && work.kind->view == VIEW_LIT) {
        if (!exposure_settle(set, work.render)) {
            return false;
        }
        effects.auto_exposure = &held;
        work.render.effects = &effects;
    }
    const int side = set->options->tile_size > 0 ? largest_side(set)
                                                 : smaller(largest_side(set), USUAL_TILE_SIZE);
    const int margin = work.kind->is_data ? 0 : side / MARGIN_SHARE;
    const int step = side - 2 * margin;
    for (int y = 0; y < height; y += step) {
        for (int x = 0; x < width; x += step) {
            const gso_rect kept = {x, y, smaller(step, width - x), smaller(step, height - y)};
            if (!draw_tile(work, kept, side, margin, image)) {
                return false;
            }
        }
    }
    return true;
}

static uint32_t number_in_file(const studio *set, uint32_t id)
{
    const gso_node node = gso_scene_find_data_id(set->ctx, set->shown.scene, id);
    return (uint32_t)(file_node_of(set->ctx, node) + 1);
}

static void number_as_the_file_does(const studio *set, gso_image *image)
{
    uint32_t *ids = image->pixels;
    uint32_t id = 0;
    uint32_t number = 0;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        number = ids[i] == id ? number : number_in_file(set, ids[i]);
        id = ids[i];
        ids[i] = number;
    }
    image->format = GSO_FORMAT_R32UI;
}

bool view_draw(const studio *set, const output *kind, gso_camera camera, bool is_cut,
               gso_image *image)
{
    view_work work = {set, kind, set->shown.render, is_cut};
    work.render.camera = camera;
    work.render.history = set->shown.histories[kind->view];
    work.render.view = kind->is_data ? GSO_VIEW_LIT : (gso_render_view)kind->view;
    *image = (gso_image){0};
    if (is_cut) {
        gso_history_reset(set->ctx, work.render.history);
    }
    ground_show(set, kind->view == VIEW_LIT);
    const bool drawn = views_are_tiled(set)
                           ? draw_tiles(work, image)
                           : draw_part(&work, set->options->width, set->options->height, image);
    ground_show(set, true);
    if (!drawn) {
        gso_image_free(image);
    } else if (kind->view == VIEW_ID) {
        number_as_the_file_does(set, image);
    }
    return drawn;
}
