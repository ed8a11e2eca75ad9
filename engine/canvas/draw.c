/* One run as one draw, or as the kernels that take its place: its shader, bindings and clip. */
#include "canvas/canvas.h"

#include "base/error.h"

#include <gesso/pass.h>

#include <assert.h>

enum {
    GLYPH_SLOT = GSO_CANVAS_TEXTURES,
    MAX_BINDINGS =
        GSO_CANVAS_TEXTURES + 8 + GSO_TILE_TABLE_BINDINGS + GSO_MAX_CANVAS_EFFECT_BINDINGS
};

static_assert(GSO_TILED_BINDINGS <= GSO_MAX_CANVAS_EFFECT_BINDINGS, "they take an effect's room");

typedef struct binding_list {
    gso_binding items[MAX_BINDINGS];
    int count;
    gso_vec2 texture_sizes[GSO_CANVAS_TEXTURES + 1];
} binding_list;

static void bind(binding_list *list, gso_binding binding)
{
    list->items[list->count++] = binding;
}

static unsigned features_for(const gso_canvas *canvas, const gso_canvas_run *run)
{
    const uint32_t other_space = canvas->linear ? GSO_PIECE_ENCODED : GSO_PIECE_LINEAR;
    const uint32_t converted =
        GSO_PIECE_GREY | GSO_PIECE_NEAREST | GSO_PIECE_PIXEL_ART | other_space;
    const uint32_t manual = GSO_PIECE_STRAIGHT | GSO_PIECE_UNFILTERED;
    unsigned features = run->features;
    features |= run->sprite_flags & converted ? GSO_FEATURE_CONVERTED : 0;
    features |= run->sprite_flags & manual ? GSO_FEATURE_MANUAL_FILTER : 0;
    features |= canvas->state.turned_clip_count > 0 ? GSO_FEATURE_TURNED_CLIPS : 0;
    features |= canvas->state.path_clip ? GSO_FEATURE_PATH_CLIP : 0;
    features |= canvas->linear ? GSO_FEATURE_LINEAR : 0;
    features |= canvas->effect.share ? GSO_FEATURE_EFFECT : 0;
    return features;
}

static gso_result create_blank(gso_canvas *canvas)
{
    if (!canvas->blank.id) {
        const uint8_t clear[4] = {0};
        const gso_texture_desc desc = {.width = 1,
                                       .height = 1,
                                       .data = clear,
                                       .keep_copy = true,
                                       .label = "canvas",
                                       .internal = true};
        canvas->blank = gso_texture_create(canvas->ctx, &desc);
    }
    return canvas->blank.id ? GSO_OK : gso_canvas_last_code(canvas->ctx);
}

static gso_result bind_textures(gso_canvas *canvas, const gso_canvas_run *run,
                                gso_canvas_variant_key key, binding_list *list)
{
    GSO_TRY(create_blank(canvas));
    for (int index = 0; index < GSO_CANVAS_TEXTURES; index++) {
        const gso_texture_unit blank = {.texture = canvas->blank, .size = {1.0f, 1.0f}};
        const gso_texture_unit *unit = index < run->unit_count ? &run->units[index] : &blank;
        list->texture_sizes[index] = unit->size;
        if (index < key.texture_count) {
            bind(list, gso_bind_texture("gso_textures", unit->texture, unit->sampler));
            list->items[list->count - 1].element = index;
        }
    }
    gso_texture glyphs = canvas->blank;
    int size = 1;
    if (run->features & GSO_FEATURE_GLYPHS) {
        GSO_TRY(canvas->glyphs.upload(canvas->ctx, canvas->glyphs.owner, &glyphs, &size));
    }
    if (key.features & GSO_FEATURE_GLYPHS) {
        bind(list, gso_bind_texture("gso_glyphs", glyphs, (gso_sampler){0}));
    }
    list->texture_sizes[GLYPH_SLOT] = (gso_vec2){(float)size, (float)size};
    bind(list, gso_bind_values("gso_texture_sizes", GSO_VALUE_VEC2, list->texture_sizes,
                               GSO_COUNT(list->texture_sizes)));
    return GSO_OK;
}

static void bind_values(const gso_canvas *canvas, const gso_run_placement *placement,
                        unsigned features, binding_list *list)
{
    const gso_affine view = placement->view;
    const gso_vec2 size = canvas->pixel_size;
    bind(list, gso_bind_vec4("gso_view_axes", view.a, view.b, view.c, view.d));
    bind(list, gso_bind_vec4("gso_view_origin", view.e, view.f, size.x, size.y));
    bind(list, gso_bind_values("gso_view_grid", GSO_VALUE_VEC4, &placement->grid, 3));
    bind(list, gso_bind_float("gso_opacity", placement->opacity));
    if (features & GSO_FEATURE_TURNED_CLIPS) {
        bind(list, gso_bind_int("gso_clip_side_count", 4 * canvas->state.turned_clip_count));
        bind(list, gso_bind_values("gso_clip_sides", GSO_VALUE_VEC3, canvas->clip_sides,
                                   GSO_COUNT(canvas->clip_sides)));
    }
    for (int index = 0; index < canvas->effect.binding_count; index++) {
        bind(list, canvas->effect.bindings[index]);
    }
}

static gso_result bind_tiles(gso_canvas *canvas, unsigned features, binding_list *list)
{
    if (features & (GSO_FEATURE_PATHS | GSO_FEATURE_PATH_CLIP)) {
        GSO_TRY(gso_tile_table_upload(canvas->ctx, &canvas->tiles, canvas->state.path_clip,
                                      features & GSO_FEATURE_PATHS, list->items + list->count));
        list->count += GSO_TILE_TABLE_BINDINGS;
    }
    return GSO_OK;
}

/* Only a batch can. A draw refuses it, where the kernels would read what they are storing. */
static bool reads_target(const gso_canvas *canvas, const gso_canvas_run *run)
{
    bool reads = false;
    for (int index = 0; index < run->unit_count; index++) {
        reads |= run->units[index].storage_id == canvas->target_storage;
    }
    return reads;
}

/* An effect is written for a fragment shader, where it may take derivatives or discard. */
static gso_result offer_to_kernels(gso_canvas *canvas, const gso_canvas_run *run,
                                   const gso_run_placement *placement, gso_canvas_variant_key key,
                                   binding_list *list, bool *is_painted)
{
    if (!canvas->has_kernels || canvas->effect.share || reads_target(canvas, run)) {
        return GSO_OK;
    }
    const bool in_layer = canvas->layers.count > 0;
    const gso_tiled_run tiled = {
        .destination = {in_layer ? canvas->layers.target : canvas->target, canvas->pixel_size,
                        in_layer || canvas->owns_pass},
        .variant = key,
        .blend = run->blend,
        .pieces = placement->pieces,
        .details = placement->details,
        .load = placement->load,
        .bindings = list->items,
        .binding_count = list->count,
    };
    return gso_tiled_paint(canvas->ctx, &canvas->tiled, &tiled, is_painted);
}

gso_result gso_run_draw(gso_canvas *canvas, const gso_canvas_run *run,
                        const gso_run_placement *placement)
{
    const gso_extent clip = canvas->state.clip;
    if (!gso_extent_has_area(clip)) {
        return GSO_OK;
    }
    const gso_canvas_variant_key key =
        gso_canvas_variant_key_for(features_for(canvas, run), run->unit_count);
    binding_list list;
    list.count = 0;
    GSO_TRY(bind_textures(canvas, run, key, &list));
    GSO_TRY(bind_tiles(canvas, key.features, &list));
    bind_values(canvas, placement, key.features, &list);
    bool is_painted = false;
    GSO_TRY(offer_to_kernels(canvas, run, placement, key, &list, &is_painted));
    if (is_painted) {
        canvas->run_capacity = GSO_TILED_RUN_CAPACITY;
        return GSO_OK;
    }
    canvas->run_capacity = GSO_RUN_CAPACITY;
    GSO_TRY(gso_tiled_settle(canvas->ctx, &canvas->tiled));

    gso_draw_desc draw = {
        .vertex_buffers = {placement->pieces, placement->details},
        .count = 4,
        .instance_count = run->piece_count,
        .bindings = list.items,
        .binding_count = list.count,
        .viewport = {0, 0, (int)canvas->pixel_size.x, (int)canvas->pixel_size.y},
        .scissor = gso_rect_of_extent(clip),
    };
    gso_canvas_variants *variants =
        canvas->effect.share ? canvas->effect.variants : &canvas->variants;
    GSO_TRY(gso_canvas_variants_pipeline(canvas->ctx, variants, key, run->blend, &draw.pipeline));
    return gso_draw(canvas->ctx, &draw);
}
