#include "svg/draw.h"

#include "base/error.h"

#include <gesso/capabilities.h>

/* A pattern's tile is drawn into a texture of up to this size. One that
 * would be larger is drawn as often as it shows, if that is seldom enough. */
#define MAX_TILE_SIDE 2048
#define LARGE_TILE_SIDE 1024
#define MAX_REPEATS 25

/* Outlines take their work however small the picture, so a draw counts as no smaller than this. */
#define LEAST_SHOWN_PIXELS 0x1p20

/* The layers that are open at once may have this many texels, and so many for each pixel shown. */
#define MAX_LAYER_TEXELS 0x1p26
#define MAX_LAYER_TEXELS_OF_PIXEL 16.0

gso_svg_allowance gso_svg_allowance_for(const gso_canvas *canvas, const gso_svg_drawing *drawing,
                                        gso_extent shown)
{
    const double pixels = (double)(shown.right - shown.left) * (shown.bottom - shown.top);
    return (gso_svg_allowance){
        canvas->effort + drawing->max_overdraw * fmax(pixels, LEAST_SHOWN_PIXELS),
        gso_canvas_layer_texels(canvas) + MAX_LAYER_TEXELS + MAX_LAYER_TEXELS_OF_PIXEL * pixels};
}

static gso_result check_effort(const gso_svg_painter *self)
{
    return self->canvas->effort <= self->allowance.effort
               ? GSO_OK
               : gso_object_fail(self->ctx, self->drawing, GSO_ERROR_LIMIT,
                                 "drawing it takes more work than max_overdraw of %d allows",
                                 self->drawing->max_overdraw);
}

/* Follows a call that `opened` a layer, a mask or a tile. Layers of many sizes would also leave
 * many idle textures, so those are held to as much again. */
static gso_result check_layers(const gso_svg_painter *self, gso_result opened)
{
    GSO_TRY(opened);
    const double most = self->allowance.layer_texels;
    gso_layer_painter *layers = &self->canvas->layers.painter;
    gso_pool_trim(self->ctx, &layers->pool,
                  (uint64_t)most * gso_format_size(layers->format, 1, 1, 1));
    return gso_canvas_layer_texels(self->canvas) <= most
               ? GSO_OK
               : gso_object_fail(self->ctx, self->drawing, GSO_ERROR_LIMIT,
                                 "its nested layers pass the limit of %.0f pixels", most);
}

static gso_color resolve(const gso_svg_painter *self, gso_svg_color given)
{
    gso_color color = given.is_current ? self->current_color : given.value;
    color.a *= given.is_current ? given.value.a : 1.0f;
    for (const gso_svg_recolorings *next = self->recolorings; next; next = next->rest) {
        color = gso_svg_recolor(next->first, color);
    }
    return color;
}

static void resolve_stops(const gso_svg_painter *self, const gso_svg_server *server,
                          gso_paint *paint)
{
    gso_gradient_stop *stops = self->drawing->scratch_stops;
    for (int index = 0; index < paint->stop_count; index++) {
        const bool is_current = server->current_stops && server->current_stops[index];
        stops[index].offset = paint->stops[index].offset;
        stops[index].color = resolve(self, (gso_svg_color){paint->stops[index].color, is_current});
    }
    paint->stops = stops;
}

static gso_result stroke_unscaled(const gso_svg_painter *self, const gso_svg_mark *mark,
                                  gso_paint *paint)
{
    gso_context *ctx = self->ctx;
    const gso_path moved = self->drawing->scratch_path;
    const gso_affine to_host =
        gso_affine_multiply(gso_svg_invert(self->host), self->canvas->state.transform);
    if (!gso_svg_is_invertible(to_host)) {
        return GSO_OK;
    }
    gso_path_clear(ctx, moved);
    GSO_TRY(gso_path_add_path(ctx, moved, mark->path, to_host));
    paint->transform = gso_affine_multiply(to_host, gso_affine_or_identity(paint->transform));
    GSO_TRY(gso_canvas_save(ctx));
    gso_canvas_transform(ctx, gso_svg_invert(to_host));
    const gso_result result = gso_canvas_stroke(ctx, moved, mark->stroke, paint);
    return gso_first_failure(result, gso_canvas_restore(ctx));
}

static gso_result paint_mark(const gso_svg_painter *self, const gso_svg_mark *mark,
                             gso_paint *paint)
{
    paint->aliased = mark->is_aliased;
    if (!mark->stroke) {
        return gso_canvas_fill(self->ctx, mark->path, paint);
    }
    return mark->stroke_is_fixed ? stroke_unscaled(self, mark, paint)
                                 : gso_canvas_stroke(self->ctx, mark->path, mark->stroke, paint);
}

static gso_result paint_image(const gso_svg_painter *self, const gso_svg_mark *mark,
                              gso_paint *paint)
{
    GSO_TRY(gso_canvas_save(self->ctx));
    gso_canvas_set_sampling(self->ctx, mark->server->is_pixelated ? GSO_SAMPLING_NEAREST
                                                                  : GSO_SAMPLING_SMOOTH);
    const gso_result result = paint_mark(self, mark, paint);
    return gso_first_failure(result, gso_canvas_restore(self->ctx));
}

static bool is_whole(float coordinate)
{
    return fabsf(coordinate - roundf(coordinate)) <= GSO_SVG_PIXEL_TOLERANCE;
}

/* The canvas's clip to a box is the cheaper, but keeps or drops whole pixels. */
gso_result gso_svg_clip_to_box(const gso_svg_painter *self, gso_extent box, gso_svg_edges edges)
{
    const gso_affine transform = self->canvas->state.transform;
    const gso_extent pixels =
        gso_extent_intersect(gso_svg_map_extent(transform, box), self->canvas->state.clip);
    const bool is_on_pixels = is_whole(pixels.left) && is_whole(pixels.top) &&
                              is_whole(pixels.right) && is_whole(pixels.bottom);
    if (gso_svg_is_upright(transform) && (edges != GSO_SVG_SMOOTH || is_on_pixels)) {
        const float margin = edges == GSO_SVG_OUTER_PIXEL ? 0.5f - GSO_SVG_PIXEL_TOLERANCE : 0.0f;
        box = gso_extent_grow(box, margin / fabsf(transform.a + transform.b),
                              margin / fabsf(transform.c + transform.d));
        return gso_canvas_clip(self->ctx, gso_box_of_extent(box));
    }
    const gso_path path = self->drawing->scratch_path;
    gso_path_clear(self->ctx, path);
    gso_path_add_rectangle(self->ctx, path, gso_box_of_extent(box), (gso_vec2){0});
    return gso_canvas_clip_path(self->ctx, path);
}

static gso_result render_tile(const gso_svg_painter *self, gso_svg_tile_picture *picture)
{
    gso_context *ctx = self->ctx;
    picture->target =
        gso_target_create(ctx, &(gso_target_desc){.width = picture->width,
                                                  .height = picture->height,
                                                  .alpha_mode = GSO_ALPHA_PREMULTIPLIED,
                                                  .label = gso_object_label(self->drawing),
                                                  .internal = true});
    if (!picture->target.id) {
        return gso_canvas_last_code(ctx);
    }
    const gso_svg_painter inside = {ctx,
                                    self->canvas,
                                    self->drawing,
                                    self->current_color,
                                    GSO_AFFINE_IDENTITY,
                                    self->allowance,
                                    .is_repeating = true};
    gso_result result =
        check_layers(self, gso_canvas_begin_offscreen(self->canvas, picture->target));
    if (result == GSO_OK) {
        gso_canvas_scale(ctx, (float)picture->width / picture->tile->size.x,
                         (float)picture->height / picture->tile->size.y);
        result = gso_svg_draw_node(&inside, picture->tile->content);
    }
    result = gso_first_failure(result, gso_canvas_end_offscreen(self->canvas));
    if (result == GSO_OK) {
        gso_svg_tiles_add(ctx, &self->drawing->tiles, picture);
    } else {
        gso_target_destroy(ctx, picture->target);
    }
    return result;
}

static int tile_side(gso_context *ctx, float pixels)
{
    const float largest =
        fminf(MAX_TILE_SIDE, (float)gso_context_capabilities(ctx)->max_texture_size);
    return (int)fminf(fmaxf(roundf(pixels), 1.0f), largest);
}

static gso_result paint_tile_picture(const gso_svg_painter *self, const gso_svg_mark *mark,
                                     gso_vec2 pixels)
{
    const gso_svg_server *server = mark->server;
    gso_svg_tile_picture picture = {server->tile, tile_side(self->ctx, pixels.x),
                                    tile_side(self->ctx, pixels.y), self->current_color};
    picture.target = gso_svg_tiles_find(&self->drawing->tiles, &picture);
    if (!picture.target.id) {
        GSO_TRY(render_tile(self, &picture));
    }
    const gso_affine texel = {.a = server->tile->size.x / (float)picture.width,
                              .d = server->tile->size.y / (float)picture.height};
    gso_paint paint = {.color = {mark->color.value, true},
                       .kind = GSO_PAINT_IMAGE,
                       .spread = GSO_SPREAD_REPEAT,
                       .texture = gso_target_texture(self->ctx, picture.target),
                       .transform = gso_affine_multiply(server->paint.transform, texel)};
    return paint_image(self, mark, &paint);
}

static gso_result draw_tile(const gso_svg_painter *self, const gso_svg_server *server, float column,
                            float row, bool is_alone)
{
    const gso_svg_tile *tile = server->tile;
    const gso_extent box = {0.0f, 0.0f, tile->size.x, tile->size.y};
    GSO_TRY(gso_canvas_save(self->ctx));
    gso_canvas_transform(self->ctx, server->paint.transform);
    gso_canvas_translate(self->ctx, column * tile->size.x, row * tile->size.y);
    gso_result result = is_alone ? GSO_OK : gso_svg_clip_to_box(self, box, GSO_SVG_NEAREST_PIXEL);
    result = result == GSO_OK ? gso_svg_draw_node(self, tile->content) : result;
    return gso_first_failure(result, gso_canvas_restore(self->ctx));
}

/* `tiles` is the range of their columns and rows. */
static gso_result repeat_tiles(const gso_svg_painter *outer, const gso_svg_node *node,
                               gso_extent tiles)
{
    const gso_svg_mark *mark = &node->mark;
    gso_svg_painter self = *outer;
    self.recolorings = NULL;
    self.is_repeating = true;
    const int columns = (int)(tiles.right - tiles.left);
    const int count = columns * (int)(tiles.bottom - tiles.top);
    const gso_canvas_layer_desc layer = {.opacity = GSO_GIVEN(mark->color.value.a),
                                         .bounds = gso_box_of_extent(node->bounds)};
    gso_result result = check_layers(outer, gso_canvas_begin_layer(self.ctx, &layer));
    for (int index = 0; index < count && result == GSO_OK; index++) {
        const int row = index / columns;
        result = draw_tile(&self, mark->server, tiles.left + (float)(index % columns),
                           tiles.top + (float)row, count == 1);
    }
    result = result == GSO_OK ? check_layers(outer, gso_canvas_begin_mask(self.ctx, GSO_MASK_ALPHA))
                              : result;
    result = result == GSO_OK ? paint_mark(&self, mark, &(gso_paint){0}) : result;
    return gso_first_failure(result, gso_canvas_end_layer(self.ctx));
}

/* The pixels that a node may paint. */
static gso_extent visible_part(const gso_svg_painter *self, const gso_svg_node *node)
{
    const gso_canvas_state *state = &self->canvas->state;
    return gso_extent_intersect(gso_svg_map_extent(state->transform, node->bounds), state->clip);
}

static gso_result paint_pattern(const gso_svg_painter *self, const gso_svg_node *node)
{
    const gso_svg_server *server = node->mark.server;
    const gso_affine tile = {.a = server->tile->size.x, .d = server->tile->size.y};
    const gso_affine to_pixels = gso_affine_multiply(
        self->canvas->state.transform, gso_affine_multiply(server->paint.transform, tile));
    const gso_extent visible = visible_part(self, node);
    if (!gso_extent_has_area(visible) || !gso_svg_is_invertible(to_pixels)) {
        return GSO_OK;
    }
    const gso_vec2 pixels = {hypotf(to_pixels.a, to_pixels.b), hypotf(to_pixels.c, to_pixels.d)};
    const gso_extent reach =
        gso_extent_grow(gso_svg_map_extent(gso_svg_invert(to_pixels), visible),
                        -GSO_SVG_PIXEL_TOLERANCE / pixels.x, -GSO_SVG_PIXEL_TOLERANCE / pixels.y);
    const gso_extent tiles = gso_extent_round_out(reach);
    const float count = (tiles.right - tiles.left) * (tiles.bottom - tiles.top);
    const bool is_large = fmaxf(pixels.x, pixels.y) > LARGE_TILE_SIDE && !self->is_repeating;
    return gso_extent_has_area(tiles) && count <= (is_large ? MAX_REPEATS : 1)
               ? repeat_tiles(self, node, tiles)
               : paint_tile_picture(self, &node->mark, pixels);
}

static gso_result draw_mark(const gso_svg_painter *self, const gso_svg_node *node)
{
    const gso_svg_mark *mark = &node->mark;
    const gso_svg_server *server = mark->server;
    if (!server) {
        return paint_mark(self, mark, &(gso_paint){.color = {resolve(self, mark->color), true}});
    }
    if (server->tile) {
        return paint_pattern(self, node);
    }
    gso_paint paint = server->paint;
    paint.color = (gso_optional_color){{1.0f, 1.0f, 1.0f, resolve(self, mark->color).a}, true};
    if (paint.kind == GSO_PAINT_IMAGE) {
        return paint_image(self, mark, &paint);
    }
    if (server->current_stops || self->recolorings) {
        resolve_stops(self, server, &paint);
    }
    return paint_mark(self, mark, &paint);
}

static gso_result draw_layer(const gso_svg_painter *self, const gso_svg_node *node)
{
    const gso_svg_layer *layer = node->layer;
    const bool spreads = layer->blur.x + layer->blur.y + layer->shadow_color.value.a > 0.0f;
    const gso_canvas_layer_desc desc = {
        .opacity = GSO_GIVEN(resolve(self, (gso_svg_color){{.a = layer->opacity}}).a),
        .mode = layer->mode,
        .blur_xy = layer->blur,
        .shadow = {resolve(self, layer->shadow_color), layer->shadow_offset,
                   .blur_xy = layer->shadow_blur},
        .bounds = gso_box_of_extent(spreads ? node->child->bounds : node->bounds)};
    if (layer->blend != GSO_CANVAS_NORMAL) {
        gso_canvas_set_blend(self->ctx, layer->blend);
    }
    gso_result result = check_layers(self, gso_canvas_begin_layer(self->ctx, &desc));
    result = result == GSO_OK ? gso_svg_draw_node(self, node->child) : result;
    if (layer->mask && result == GSO_OK) {
        gso_svg_painter plain = *self;
        plain.recolorings = NULL;
        result = check_layers(self, gso_canvas_begin_mask(self->ctx, layer->mask_kind));
        result = result == GSO_OK ? gso_svg_draw_node(&plain, layer->mask) : result;
    }
    return gso_first_failure(result, gso_canvas_end_layer(self->ctx));
}

/* A node that changes the canvas's state, which has been saved. */
static gso_result draw_in_own_state(const gso_svg_painter *self, const gso_svg_node *node)
{
    switch (node->kind) {
    case GSO_SVG_TRANSFORM:
        GSO_TRY(gso_canvas_transform(self->ctx, node->transform));
        break;
    case GSO_SVG_CLIP_BOX:
        GSO_TRY(gso_svg_clip_to_box(self, node->box.extent, node->box.edges));
        break;
    case GSO_SVG_CLIP_PATH:
        GSO_TRY(gso_canvas_clip_path(self->ctx, node->clip_path));
        break;
    default:
        return draw_layer(self, node);
    }
    return gso_svg_draw_node(self, node->child);
}

gso_result gso_svg_draw_node(const gso_svg_painter *self, const gso_svg_node *node)
{
    GSO_TRY(check_effort(self));
    if (node->kind == GSO_SVG_MARK) {
        return draw_mark(self, node);
    }
    if (node->kind == GSO_SVG_GROUP) {
        for (size_t index = 0; index < node->group.count; index++) {
            GSO_TRY(gso_svg_draw_node(self, node->group.nodes[index]));
        }
        return GSO_OK;
    }
    if (node->kind == GSO_SVG_RECOLOR) {
        const gso_svg_recolorings all = {node->recoloring, self->recolorings};
        gso_svg_painter inside = *self;
        inside.recolorings = &all;
        return gso_svg_draw_node(&inside, node->child);
    }
    if (!gso_extent_has_area(visible_part(self, node))) {
        return GSO_OK;
    }
    GSO_TRY(gso_canvas_save(self->ctx));
    const gso_result result = draw_in_own_state(self, node);
    return gso_first_failure(result, gso_canvas_restore(self->ctx));
}
