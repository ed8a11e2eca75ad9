/* The context's one canvas. Drawing calls add pieces to a queue; a flush turns the queue into a
 * run, which is one draw or one part of a recorded batch. */
#ifndef GESSO_CANVAS_CANVAS_H
#define GESSO_CANVAS_CANVAS_H

#include "canvas/geometry.h"
#include "canvas/last_code.h"
#include "canvas/layer_pictures.h"
#include "canvas/piece.h"
#include "canvas/pixel_grid.h"
#include "canvas/premultiplied.h"
#include "canvas/raster/painter.h"
#include "canvas/sprite_atlas.h"
#include "canvas/tile_table.h"
#include "canvas/variants.h"

#include <gesso/extension.h>
#include <gesso/paint.h>
#include <gesso/pipeline.h>
#include <gesso/sprite.h>
#include <gesso/stream.h>

/* Short enough that the GPU works on one run while the program fills the next. */
#define GSO_RUN_CAPACITY 4096

#define GSO_WHITE ((gso_color){1.0f, 1.0f, 1.0f, 1.0f})

#define GSO_TEXTURE_SLOTS 1024

/* What the queue knows of a sprite's texture. */
typedef struct gso_texture_slot {
    uint64_t given_id;  /* the handle that the program knows it by */
    uint64_t filled_at; /* by gso_slot_clock() */
    gso_vec2 size;      /* these two are ready for a sprite that shows it all */
    uint16_t whole[4];
    uint32_t flags; /* for its pieces, with the number of its unit */
    uint16_t width;
    uint16_t height;
    uint16_t left; /* where it lies in its unit's texture */
    uint16_t top;
    bool is_packed; /* that texture is a page of the sprite atlas */
    bool bottom_up;
} gso_texture_slot;

/* A texture that a run binds. */
typedef struct gso_texture_unit {
    gso_texture texture; /* the run's own handle */
    uint64_t storage_id;
    gso_vec2 size;
    bool is_straight;    /* never of a page, which holds both kinds */
    gso_sampler sampler; /* the canvas's, for an image that repeats */
} gso_texture_unit;

typedef struct gso_canvas_run {
    gso_texture_unit units[GSO_CANVAS_TEXTURES];
    int unit_count;
    int piece_count;
    unsigned features;
    uint32_t sprite_flags; /* of all its sprites together */
    gso_canvas_blend blend;
} gso_canvas_run;

static inline void gso_run_release_textures(gso_context *ctx, gso_canvas_run *run)
{
    for (int unit = 0; unit < run->unit_count; unit++) {
        gso_texture_destroy(ctx, run->units[unit].texture);
    }
    run->unit_count = 0;
}

#define GSO_SPRITE_BLOCK 64

/* The last `count` pieces of the queue are sprites whose `place` is yet to be worked out. */
typedef struct gso_unplaced_sprites {
    int count;
    gso_vec2 position[GSO_SPRITE_BLOCK];
    gso_vec2 size[GSO_SPRITE_BLOCK];
    gso_vec2 pivot[GSO_SPRITE_BLOCK];
    float scale[GSO_SPRITE_BLOCK];
    float rotation[GSO_SPRITE_BLOCK];
} gso_unplaced_sprites;

/* What a save keeps. */
typedef struct gso_canvas_state {
    gso_affine transform; /* to pixels */
    gso_extent clip;      /* whole pixels */
    int turned_clip_count;
    size_t path_clip;       /* in force: its place in the tile table's list, plus 1; or 0 */
    size_t path_clip_count; /* of those that this state or an earlier one needs */
    float opacity;
    gso_canvas_blend blend; /* adding is normal blending, with a flag on each piece */
    uint32_t blend_flags;
    uint32_t sampling_flags;
    gso_fine_affine fine_transform; /* read it with gso_canvas_fine_transform() */
} gso_canvas_state;

typedef struct gso_effect_in_use {
    uint64_t share; /* 0 without an effect */
    gso_canvas_variants *variants;
    gso_binding bindings[GSO_MAX_CANVAS_EFFECT_BINDINGS];
    int binding_count;
    unsigned char *storage; /* for their names and data */
    size_t storage_capacity;
} gso_effect_in_use;

/* The texture of the queued glyphs. Its owner brings it up to date when asked. */
typedef struct gso_glyph_source {
    gso_result (*upload)(gso_context *ctx, void *owner, gso_texture *texture, int *size);
    void *owner;
} gso_glyph_source;

/* Starts zeroed. */
typedef struct gso_layer_stack {
    struct gso_open_layer *open;
    size_t count;
    size_t capacity;
    size_t unopened_count; /* of the innermost, for which there was no memory */
    size_t saved_floor;    /* how many saves are outside the innermost */
    gso_extent touched;    /* of the innermost's pixels */
    gso_target target;     /* of the innermost */
    gso_layer_painter painter;
} gso_layer_stack;

typedef enum gso_canvas_mode {
    GSO_CANVAS_CLOSED = 0,
    GSO_CANVAS_DRAWING = 1,
    GSO_CANVAS_RECORDING = 2
} gso_canvas_mode;

typedef struct gso_canvas {
    gso_context *ctx;
    const uint64_t *stale_count;
    gso_canvas_mode mode;
    gso_canvas_state state;
    gso_canvas_run run; /* the queue */
    int run_capacity;   /* it is larger after a run that the kernels took */
    gso_piece *pieces;
    gso_piece_detail *details;
    gso_unplaced_sprites unplaced;
    uint64_t slot_epoch; /* rises when the slots no longer hold */

    gso_canvas_state *saved;
    size_t saved_count;
    size_t saved_capacity;
    gso_vec3 clip_sides[GSO_MAX_TURNED_CLIPS * 4];
    gso_effect_in_use effect;
    gso_glyph_source glyphs;
    uint64_t opened_count; /* the clock of caches */

    gso_vec2 size;       /* in logical units */
    gso_vec2 pixel_size; /* of the target, or of the innermost layer */
    bool linear;
    bool owns_pass;
    gso_target target;       /* the one given, not a layer's */
    uint64_t target_storage; /* of its texture, if it has one */
    gso_batch recording;
    gso_layer_stack layers;
    double effort; /* a running total of the work on paths, clips and layers, in pixels painted */

    gso_canvas_variants variants;
    bool has_kernels; /* the context's rasteriser is compute */
    gso_tiled_painter tiled;
    gso_stream long_stream; /* for runs past GSO_RUN_CAPACITY, a chunk each */
    gso_stream stream;
    size_t streamed_bytes; /* since the stream last advanced */
    gso_texture blank;     /* for samplers that a run does not use */
    gso_vec2 *points;      /* scratch space for lines and polygons */
    size_t point_capacity;
    gso_error failure; /* the first since it was opened */

    gso_tile_table tiles;
    gso_sampler samplers[2][2]; /* repeating or mirrored; filtered or not */
    gso_sprite_atlas atlas;
    gso_premultiplied_copies copies;
    gso_texture_slot slots[GSO_TEXTURE_SLOTS]; /* by the low bits of a handle */
} gso_canvas;

/* access.c */

/* The canvas, open or not; or only if it is open. Otherwise NULL, with the error set. */
gso_canvas *gso_canvas_get(gso_context *ctx);
gso_canvas *gso_canvas_get_open(gso_context *ctx);

/* Both return the result, and keep the first failure for the end of the canvas. */
gso_result gso_canvas_note(gso_canvas *canvas, gso_result result);
gso_result gso_canvas_refuse(gso_canvas *canvas, gso_result code, const char *format, ...)
    GSO_PRINTF(3, 4);

/* Refuses `what` unless the canvas is drawing. */
gso_result gso_canvas_refuse_in_batch(gso_canvas *canvas, const char *what);

/* opening.c */

extern const gso_object_type gso_canvas_type;

/* The canvas if it is closed, with its state reset for a new start; otherwise NULL. */
gso_canvas *gso_canvas_prepare(gso_context *ctx);

/* Flushes and closes an open canvas, and returns its first failure. */
gso_result gso_canvas_close(gso_canvas *canvas);

/* state.c */

static inline gso_fine_affine gso_canvas_fine_transform(const gso_canvas *canvas)
{
    return gso_fine_affine_of(&canvas->state.transform, &canvas->state.fine_transform);
}

/* For pixel_grid.h. A batch has no pixels yet, so its corners are rounded only to floats. */
static inline double gso_canvas_grid_rounder(const gso_canvas *canvas)
{
    return canvas->mode == GSO_CANVAS_RECORDING ? 0.0
                                                : 0x1.8p52 / gso_grid_density(canvas->pixel_size);
}

/* Whether an opaque colour hides what is under it. */
static inline bool gso_canvas_paints_over(const gso_canvas *canvas)
{
    const gso_canvas_state *state = &canvas->state;
    return state->opacity >= 1.0f && state->blend == GSO_CANVAS_NORMAL && state->blend_flags == 0;
}

/* Flushes first if the clip differs. */
gso_result gso_canvas_change_state(gso_canvas *canvas, const gso_canvas_state *state);

/* `extent` is in the present coordinates. Sides that lie far beyond the clip, or at infinity, are
 * brought to where they are still more than `margin` beyond it, and a float holds them closely. */
gso_extent gso_canvas_cut_far_sides(const gso_canvas *canvas, gso_extent extent, float margin);

/* Notes that these pixels of a layer may have been painted. */
static inline void gso_canvas_touch(gso_canvas *canvas, gso_extent extent)
{
    if (canvas->layers.count > 0) {
        const gso_extent seen =
            gso_extent_intersect(gso_extent_grow(extent, 1.0f, 1.0f), canvas->state.clip);
        canvas->layers.touched = gso_extent_union(canvas->layers.touched, seen);
    }
}

/* layer_desc.c */

/* What is wrong with a desc, or NULL. */
const char *gso_layer_find_fault(const gso_canvas_layer_desc *desc);
gso_layer_finish gso_layer_finish_of(const gso_canvas_layer_desc *desc, gso_affine transform);

/* The pixels outside a layer from which anything in it can show. */
gso_extent gso_layer_find_extent(const gso_canvas *canvas, const gso_layer_finish *finish,
                                 gso_box bounds);

/* layer.c */

/* Between these an open canvas draws to a target of the caller's, which is cleared, with a pixel to
 * a unit and a fresh state. They nest as layers do, and the end is called whatever the result. */
gso_result gso_canvas_begin_offscreen(gso_canvas *canvas, gso_target target);
gso_result gso_canvas_end_offscreen(gso_canvas *canvas);

/* Of the textures that the open layers hold. */
double gso_canvas_layer_texels(const gso_canvas *canvas);

/* Ends the layers that are still open, without painting them. */
void gso_canvas_abandon_layers(gso_canvas *canvas);

/* queue.c */

/* Draws or records the queue. It is empty afterwards, even on failure. */
gso_result gso_queue_flush(gso_canvas *canvas);

/* The same, and then the target holds all that was drawn, for others to use. */
gso_result gso_queue_settle(gso_canvas *canvas);

/* How the GPU reads pieces. */
static inline unsigned gso_queue_buffer_usage(const gso_canvas *canvas)
{
    return GSO_BUFFER_VERTEX | (canvas->has_kernels ? GSO_BUFFER_STORAGE : 0);
}

/* Empties the queue without drawing it. */
void gso_queue_discard(gso_canvas *canvas);

static inline bool gso_queue_has_room(const gso_canvas *canvas)
{
    return canvas->run.piece_count < canvas->run_capacity &&
           canvas->run.blend == canvas->state.blend;
}

/* How many more pieces can join it. */
static inline int gso_queue_room(const gso_canvas *canvas)
{
    return gso_queue_has_room(canvas) ? canvas->run_capacity - canvas->run.piece_count : 0;
}

/* Places any sprites, and flushes unless one more piece can join the queue. */
gso_result gso_queue_make_room(gso_canvas *canvas);

/* Adds a piece, for which there must be room. */
static inline void gso_queue_add(gso_canvas *canvas, gso_piece piece)
{
    piece.flags |= canvas->state.blend_flags;
    canvas->pieces[canvas->run.piece_count++] = piece;
}

/* textures.c */

/* Changes when a run ends, and when any handle goes stale. */
static inline uint64_t gso_slot_clock(const gso_canvas *canvas)
{
    return canvas->slot_epoch + *canvas->stale_count;
}

/* Never true while the canvas is closed. */
static inline bool gso_slot_is_for(const gso_canvas *canvas, const gso_texture_slot *slot,
                                   gso_texture texture)
{
    return texture.id != 0 && slot->given_id == texture.id &&
           slot->filled_at == gso_slot_clock(canvas);
}

/* From two corners in a sprite's texture to the texels that a piece reads. */
static inline void gso_slot_map_corners(const gso_texture_slot *slot, int left, int top, int right,
                                        int bottom, uint16_t corners[4])
{
    corners[0] = (uint16_t)(slot->left + left);
    corners[1] = (uint16_t)(slot->top + (slot->bottom_up ? slot->height - top : top));
    corners[2] = (uint16_t)(slot->left + right);
    corners[3] = (uint16_t)(slot->top + (slot->bottom_up ? slot->height - bottom : bottom));
}

/* Makes room for a piece and finds its texture's slot, flushing if either is needed. */
gso_result gso_queue_find_slot(gso_canvas *canvas, gso_texture texture,
                               const gso_texture_slot **slot);

/* Makes room for a piece, and binds a whole texture for it with no copy in its place. Sets the
 * flags that say how to read it. */
gso_result gso_queue_bind_image(gso_canvas *canvas, gso_texture texture, gso_spread spread,
                                uint32_t *flags);

/* Refuses a texture that cannot be a sprite. */
gso_result gso_canvas_inspect_texture(gso_canvas *canvas, gso_texture texture,
                                      gso_texture_info *info);

/* Makes a recorded run read premultiplied copies, and returns true, if all its straight textures
 * have one. The run does not own them, so give it a temporary. */
bool gso_run_take_premultiplied(gso_canvas *canvas, gso_canvas_run *run);

/* placement.c */

/* Places the sprites that are waiting, and drops those out of view. It must come before a change
 * to the transform or the clip. */
void gso_queue_place_sprites(gso_canvas *canvas);

/* The sum of the areas of its sprites, once they are placed. */
float gso_queue_area(const gso_canvas *canvas);

/* Places the only sprite that is waiting, which has no piece. */
gso_affine gso_queue_take_place(gso_canvas *canvas);

/* draw.c */

typedef struct gso_run_placement {
    gso_buffer_range pieces;
    gso_buffer_range details;
    gso_affine view;
    gso_view_grid grid; /* of a batch */
    float opacity;
    gso_run_load load; /* only if the canvas has kernels */
} gso_run_placement;

/* Draws a run under the canvas's clip and effect. */
gso_result gso_run_draw(gso_canvas *canvas, const gso_canvas_run *run,
                        const gso_run_placement *placement);

/* batch.c */

/* What a batch cannot hold as pieces, since they depend on the zoom, it draws again each time. */
typedef struct gso_batch_step_type {
    size_t size; /* of a step's data */
    /* The canvas is drawing, in the state of the recording combined with the present one. */
    gso_result (*draw)(gso_canvas *canvas, void *data);
    void (*release)(gso_context *ctx, void *data); /* it may find the data half filled in */
} gso_batch_step_type;

/* Adds a step to the batch that is being recorded. Returns its zeroed data, which never moves, or
 * NULL with the failure noted. */
void *gso_batch_add_step(gso_canvas *canvas, const gso_batch_step_type *type);

/* effect.c */

void gso_effect_in_use_end(gso_canvas *canvas);

#endif
