/* Sprites and nine-slices. This is the canvas's hottest path. */
#include "canvas/canvas.h"

#include "base/error.h"
#include "base/numbers.h"

/* Makes room for one piece with this texture. */
static inline gso_result find_slot(gso_canvas *canvas, gso_texture texture,
                                   const gso_texture_slot **slot)
{
    GSO_TRY(gso_queue_make_room(canvas));
    const gso_canvas_run *run = &canvas->run;
    for (int index = 0; index < run->slot_count; index++) {
        if (run->slots[index].given_id == texture.id &&
            gso_object_is_alive(canvas->ctx, texture.id)) {
            *slot = &run->slots[index];
            return GSO_OK;
        }
    }
    return gso_queue_add_texture(canvas, texture, slot);
}

/* Checks a sprite, and finds its slot and the texels it shows. */
static inline gso_result admit(gso_canvas *canvas, const gso_sprite *sprite,
                               const gso_texture_slot **slot, gso_rect *source)
{
    if (!sprite || (sprite->reserved[0] | sprite->reserved[1])) {
        gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT,
                          "the sprite is NULL, or its reserved space is not zero");
        return GSO_ERROR_INVALID_ARGUMENT;
    }
    GSO_TRY(find_slot(canvas, sprite->texture, slot));
    const int width = (*slot)->width;
    const int height = (*slot)->height;
    const gso_rect given = sprite->source;
    if ((given.x | given.y | given.width | given.height) == 0) {
        *source = (gso_rect){0, 0, width, height};
        return GSO_OK;
    }
    *source = given;
    if ((given.x | given.y | given.width | given.height) < 0 || given.width > width - given.x ||
        given.height > height - given.y) {
        return gso_canvas_refuse(
            canvas, GSO_ERROR_INVALID_ARGUMENT,
            "a source of %d x %d at %d, %d is not inside its texture of %d x %d", given.width,
            given.height, given.x, given.y, width, height);
    }
    return GSO_OK;
}

static inline gso_vec2 size_of(const gso_sprite *sprite, gso_rect source)
{
    const bool is_given = sprite->size.x != 0.0f || sprite->size.y != 0.0f;
    return is_given ? sprite->size : (gso_vec2){(float)source.width, (float)source.height};
}

/* From the unit square to pixels. */
static inline gso_affine place_of(const gso_canvas *canvas, const gso_sprite *sprite, gso_vec2 size)
{
    const float scale = gso_float_or(sprite->scale, 1.0f);
    gso_affine local = {.a = size.x * scale, .d = size.y * scale};
    if (sprite->rotation != 0.0f) {
        const float cosine = cosf(sprite->rotation);
        const float sine = sinf(sprite->rotation);
        local = (gso_affine){local.a * cosine, local.a * sine, -local.d * sine, local.d * cosine};
    }
    local.e = sprite->position.x - local.a * sprite->pivot.x - local.c * sprite->pivot.y;
    local.f = sprite->position.y - local.b * sprite->pivot.x - local.d * sprite->pivot.y;
    return gso_affine_multiply(canvas->state.transform, local);
}

static inline void add_piece(gso_canvas *canvas, const gso_sprite *sprite,
                             const gso_texture_slot *slot, gso_rect source, gso_affine place)
{
    static const uint32_t sampling_flags[] = {0, GSO_PIECE_NEAREST, GSO_PIECE_PIXEL_ART};
    if (!gso_extents_meet(gso_extent_of_square(place), canvas->state.clip) || source.width == 0 ||
        source.height == 0) {
        return;
    }
    int top = sprite->flip_y ? source.y + source.height : source.y;
    int bottom = sprite->flip_y ? source.y : source.y + source.height;
    if (slot->bottom_up) {
        top = slot->height - top;
        bottom = slot->height - bottom;
    }
    const int left = sprite->flip_x ? source.x + source.width : source.x;
    const int right = sprite->flip_x ? source.x : source.x + source.width;
    const gso_piece piece = {
        .place = place,
        .source = {(uint16_t)left, (uint16_t)top, (uint16_t)right, (uint16_t)bottom},
        .color = gso_rgba8_from(gso_color_or(sprite->tint, GSO_WHITE), canvas->state.opacity),
        .flags = slot->flags | sampling_flags[canvas->state.sampling],
    };
    const bool is_whole = source.width == slot->width && source.height == slot->height;
    canvas->run.features |= is_whole ? 0 : GSO_FEATURE_CROPPED;
    canvas->run.sprite_flags |= piece.flags;
    gso_queue_add(canvas, piece);
}

gso_result gso_canvas_sprites(gso_context *ctx, const gso_sprite *sprites, size_t count)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    for (size_t index = 0; index < count; index++) {
        const gso_sprite *sprite = sprites ? &sprites[index] : NULL;
        const gso_texture_slot *slot;
        gso_rect source;
        GSO_TRY(admit(canvas, sprite, &slot, &source));
        add_piece(canvas, sprite, slot, source, place_of(canvas, sprite, size_of(sprite, source)));
    }
    return GSO_OK;
}

gso_result gso_canvas_sprite(gso_context *ctx, const gso_sprite *sprite)
{
    return gso_canvas_sprites(ctx, sprite, 1);
}

/* One of the three parts of a nine-slice along an axis. */
typedef struct slice {
    int first_texel;
    int texel_count;
    float start; /* these two are fractions of the sprite */
    float end;
} slice;

static void cut(int first_texel, int texel_count, int near, int far, float size, bool flipped,
                slice slices[3])
{
    const float length = fmaxf(fabsf(size), (float)(near + far));
    const int texels[] = {0, near, texel_count - far, texel_count};
    const float cuts[] = {0.0f, (float)near / length, 1.0f - (float)far / length, 1.0f};
    for (int index = 0; index < 3; index++) {
        slices[index] = (slice){first_texel + texels[index], texels[index + 1] - texels[index],
                                flipped ? 1.0f - cuts[index + 1] : cuts[index],
                                flipped ? 1.0f - cuts[index] : cuts[index + 1]};
    }
}

gso_result gso_canvas_nine_slice(gso_context *ctx, const gso_sprite *sprite, gso_insets sides)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    const gso_texture_slot *slot;
    gso_rect source;
    GSO_TRY(admit(canvas, sprite, &slot, &source));
    if ((sides.left | sides.top | sides.right | sides.bottom) < 0 ||
        sides.left > source.width - sides.right || sides.top > source.height - sides.bottom) {
        return gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT,
                                 "sides of %d, %d, %d and %d do not fit a source of %d x %d",
                                 sides.left, sides.top, sides.right, sides.bottom, source.width,
                                 source.height);
    }
    const gso_vec2 size = size_of(sprite, source);
    const gso_affine whole = place_of(canvas, sprite, size);
    slice columns[3];
    slice rows[3];
    cut(source.x, source.width, sides.left, sides.right, size.x, sprite->flip_x, columns);
    cut(source.y, source.height, sides.top, sides.bottom, size.y, sprite->flip_y, rows);
    for (int index = 0; index < 9; index++) {
        const slice column = columns[index % 3];
        const slice row = rows[index / 3];
        const gso_rect part = {column.first_texel, row.first_texel, column.texel_count,
                               row.texel_count};
        const gso_extent extent = {column.start, row.start, column.end, row.end};
        GSO_TRY(find_slot(canvas, sprite->texture, &slot));
        add_piece(canvas, sprite, slot, part, gso_affine_of_extent(whole, extent));
    }
    return GSO_OK;
}
