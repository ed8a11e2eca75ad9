/* The canvas: 2D drawing into any target. sprite.h, shape.h, paint.h, font.h and svg.h have the
 * things to draw, and docs/canvas.md is the guide.
 *
 *     gso_canvas_begin(ctx, &(gso_canvas_desc){.target = target});
 *     gso_canvas_sprite(ctx, &(gso_sprite){.texture = hero, .position = {40, 60}});
 *     gso_canvas_end(ctx);
 *
 * Things are painted in the order given, and gathered into few draws. Positions are in logical
 * units from the top left, with y down; angles are in radians, clockwise. Colours are sRGB with
 * straight alpha. Something with a coordinate that is not finite is left out, without an error. */
#ifndef GESSO_CANVAS_H
#define GESSO_CANVAS_H

#include <gesso/binding.h>
#include <gesso/target.h>

GSO_BEGIN_DECLARATIONS

/* A rectangle in logical units. */
typedef struct gso_box {
    float x, y, width, height;
} gso_box;

/* Whether a point, such as the mouse's, is in a box. Its right and bottom edges are outside it. */
GSO_API bool gso_box_contains(gso_box box, gso_vec2 point);

typedef struct gso_canvas_desc {
    /* It receives premultiplied colour. Blending is in linear light if its format is `srgb` or its
     * colour space is linear, and of sRGB-encoded values otherwise, as in CSS. */
    gso_target target;
    gso_optional_color clear; /* Default: what the target holds is kept, and drawn over */
    float scale;              /* pixels in a logical unit. Default: the target's */
    /* Draws into the pass that is open, which must be on `target`, and leaves it open. */
    bool in_open_pass;
    const char *label; /* of the pass */
    uint64_t reserved[8];
} gso_canvas_desc;

/* Opens a pass, with no transform, no clip and the default settings. Like passes, canvases do not
 * nest. A texture of the target that was tagged straight is retagged premultiplied. */
GSO_API gso_result gso_canvas_begin(gso_context *ctx, const gso_canvas_desc *desc);

/* Draws what is queued and closes the canvas, whatever the result. That is the first failure of any
 * canvas call since gso_canvas_begin(), so one check is enough. A save that was never restored is
 * a failure too. */
GSO_API gso_result gso_canvas_end(gso_context *ctx);

/* Draws what is queued. Call it before a gso_draw() of your own, and before rewriting a texture
 * that this canvas has already drawn from. */
GSO_API gso_result gso_canvas_flush(gso_context *ctx);

/* The size of the open canvas in logical units; zero if none is open. */
GSO_API gso_vec2 gso_canvas_size(gso_context *ctx);

/* Push and pop the transform, clip, opacity, blend mode and sampling, to any depth. */
GSO_API gso_result gso_canvas_save(gso_context *ctx);
GSO_API gso_result gso_canvas_restore(gso_context *ctx);

/* Each applies to what is drawn next before the transforms given earlier do. None ends a draw. */
GSO_API gso_result gso_canvas_translate(gso_context *ctx, float x, float y);
GSO_API gso_result gso_canvas_rotate(gso_context *ctx, float radians);
GSO_API gso_result gso_canvas_scale(gso_context *ctx, float x, float y);
GSO_API gso_result gso_canvas_transform(gso_context *ctx, gso_affine transform);

typedef struct gso_camera_2d {
    gso_vec2 center; /* the point of the world that is in the middle of the view */
    float zoom;      /* logical units for each unit of the world. Default: 1 */
    float rotation;  /* of the camera, so the world turns the other way */
    uint64_t reserved[2];
} gso_camera_2d;

/* Transforms from the camera's world to the whole canvas. */
GSO_API gso_result gso_canvas_camera(gso_context *ctx, const gso_camera_2d *camera);

/* Convert a point, such as the mouse's, for a view of `size` logical units. */
GSO_API gso_vec2 gso_camera_2d_to_world(const gso_camera_2d *camera, gso_vec2 size, gso_vec2 point);
GSO_API gso_vec2 gso_camera_2d_to_view(const gso_camera_2d *camera, gso_vec2 size, gso_vec2 point);

/* How many clips that are not upright can be in force at once. */
#define GSO_MAX_TURNED_CLIPS 4

/* Confines drawing to the part of the present clip that is in `box`, until a restore. An upright
 * box keeps the pixels whose centres are in it, and a turned one has smooth edges. Its size
 * may be infinite, and its corner at minus infinity. */
GSO_API gso_result gso_canvas_clip(gso_context *ctx, gso_box box);

/* Fades each thing that is drawn next, from 0 to 1. Default: 1 */
GSO_API gso_result gso_canvas_set_opacity(gso_context *ctx, float opacity);

/* A layer has every mode of CSS. */
typedef enum gso_canvas_blend {
    GSO_CANVAS_NORMAL = 0,
    GSO_CANVAS_ADD = 1,      /* adds light and leaves alpha; shares a draw with normal */
    GSO_CANVAS_MULTIPLY = 2, /* darkens what is there, and leaves alpha */
    GSO_CANVAS_SCREEN = 3,
    GSO_CANVAS_SUBTRACT = 4, /* takes light away, and leaves alpha */
    GSO_CANVAS_ERASE = 5,    /* makes the target transparent by the source's alpha */
    GSO_CANVAS_ATOP = 6      /* paints only where the target has alpha, and leaves that */
} gso_canvas_blend;

GSO_API gso_result gso_canvas_set_blend(gso_context *ctx, gso_canvas_blend blend);

/* How sprites are filtered. Changing it does not end a draw. */
typedef enum gso_canvas_sampling {
    GSO_SAMPLING_SMOOTH = 0, /* bilinear, and between mipmaps where there are any */
    GSO_SAMPLING_NEAREST = 1,
    /* Upright sprites snap to whole pixels. Texels are as sharp as with nearest, but stay of even
     * size at any scale or angle: only a pixel that two of them share is blended. */
    GSO_SAMPLING_PIXEL_ART = 2
} gso_canvas_sampling;

GSO_API gso_result gso_canvas_set_sampling(gso_context *ctx, gso_canvas_sampling sampling);

/* An effect is GLSL that recolours all that the canvas draws. It defines
 *
 *     vec4 gso_shade(vec4 color)
 *
 * which takes and returns premultiplied colour in the space of the blending, after the tint and
 * before the edges are smoothed. Beside gso_fragment_position() and its own uniforms, it can use:
 *
 *     vec2 gso_canvas_uv()              0 to 1 across a sprite, glyph, rectangle or circle, or
 *                                       across the pixels of a path that are in view
 *     vec2 gso_sprite_texel()           where in its texture a sprite is being read, in texels
 *     vec4 gso_sprite_sample(vec2 at)   the untinted sprite at a texel, clamped to its source */
typedef struct gso_canvas_effect {
    uint64_t id;
} gso_canvas_effect;

typedef struct gso_canvas_effect_desc {
    gso_shader_source source; /* errors give its path, or else the label, and the line */
    const char *label;
    uint64_t reserved[8];
} gso_canvas_effect_desc;

GSO_API gso_canvas_effect gso_canvas_effect_create(gso_context *ctx,
                                                   const gso_canvas_effect_desc *desc);
GSO_API gso_result gso_canvas_effect_destroy(gso_context *ctx, gso_canvas_effect effect);

#define GSO_MAX_CANVAS_EFFECT_BINDINGS 16

/* Applies to what is drawn next; the null handle ends it. Save and restore leave it alone. The
 * bindings are copied with their data, but their textures and buffers must live until it ends. */
GSO_API gso_result gso_canvas_set_effect(gso_context *ctx, gso_canvas_effect effect,
                                         const gso_binding *bindings, int binding_count);

/* A batch is sprites and shapes that stay on the GPU, such as a tile map. It keeps their textures
 * alive, and survives a context loss. Paths, text and SVG in it are queued again at each draw. */
typedef struct gso_batch {
    uint64_t id;
} gso_batch;

typedef struct gso_batch_desc {
    const char *label;
    uint64_t reserved[8];
} gso_batch_desc;

/* Between these two, canvas calls are recorded instead of drawn. No canvas may be open.
 * Clips, layers, effects and other batches are refused. If any call failed, there is no batch. */
GSO_API gso_result gso_batch_begin(gso_context *ctx, const gso_batch_desc *desc);
GSO_API gso_batch gso_batch_end(gso_context *ctx);
GSO_API gso_result gso_batch_destroy(gso_context *ctx, gso_batch batch);

/* Draws a batch under the present transform, clip, opacity and effect, with the blend modes and
 * sampling that it was recorded with. Stretches of sprites that are out of view are skipped. */
GSO_API gso_result gso_canvas_batch(gso_context *ctx, gso_batch batch);

GSO_END_DECLARATIONS

#endif
