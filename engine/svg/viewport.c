/* Fitting a drawing to a box of the canvas, at once or from a batch. */
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "svg/draw.h"

#include <stdlib.h>
#include <string.h>

/* The state has been saved. Most icons keep within their viewport, and so need no clip. */
static gso_result draw_viewport(const gso_svg_painter *self, gso_box box)
{
    const gso_svg_drawing *drawing = self->drawing;
    if (drawing->background.a > 0.0f) {
        GSO_TRY(gso_canvas_rectangle(
            self->ctx, &(gso_rectangle){.box = box, .color.value = drawing->background}));
    }
    if (!drawing->root) {
        return GSO_OK;
    }
    const gso_affine view = gso_svg_fit_view(drawing->view_box, drawing->fit, box);
    const float slack =
        2.0f * GSO_SVG_PIXEL_TOLERANCE / sqrtf(fabsf(gso_affine_determinant(self->host)));
    const gso_extent port = gso_extent_of_box(box);
    if (!gso_svg_contains(gso_extent_grow(port, slack, slack),
                          gso_svg_map_extent(view, drawing->root->bounds))) {
        GSO_TRY(gso_svg_clip_to_box(self, port, GSO_SVG_SMOOTH));
    }
    gso_canvas_transform(self->ctx, view);
    return gso_svg_draw_node(self, drawing->root);
}

static gso_box viewport_of(const gso_svg_drawing *drawing, const gso_svg_draw_desc *desc)
{
    const gso_vec2 size =
        gso_svg_complete_size((gso_vec2){desc->box.width, desc->box.height}, drawing->size);
    return (gso_box){desc->box.x, desc->box.y, size.x, size.y};
}

static gso_result draw(gso_canvas *canvas, gso_svg_drawing *drawing, const gso_svg_draw_desc *desc)
{
    const gso_box box = viewport_of(drawing, desc);
    const gso_affine host = canvas->state.transform;
    const gso_extent pixels = gso_svg_map_extent(host, gso_extent_of_box(box));
    if (!(box.width > 0.0f && box.height > 0.0f) ||
        !isfinite(box.x + box.y + box.width + box.height) ||
        !gso_extents_meet(pixels, canvas->state.clip)) {
        return GSO_OK;
    }
    const gso_svg_painter self = {
        canvas->ctx,
        canvas,
        drawing,
        gso_color_or(desc->color, (gso_color){.a = 1.0f}),
        host,
        gso_svg_allowance_for(canvas, drawing, gso_extent_intersect(pixels, canvas->state.clip))};
    GSO_TRY(gso_canvas_save(canvas->ctx));
    const gso_result result = gso_canvas_note(canvas, draw_viewport(&self, box));
    return gso_first_failure(result, gso_canvas_restore(canvas->ctx));
}

typedef struct recorded_svg {
    uint64_t share;
    gso_svg_drawing *drawing;
    gso_svg_draw_desc desc;
} recorded_svg;

static gso_result draw_recorded(gso_canvas *canvas, void *data)
{
    recorded_svg *recorded = data;
    return draw(canvas, recorded->drawing, &recorded->desc);
}

static void release_recorded(gso_context *ctx, void *data)
{
    gso_object_destroy(ctx, &gso_svg_type, ((recorded_svg *)data)->share);
}

static gso_result record(gso_canvas *canvas, gso_svg svg, gso_svg_drawing *drawing,
                         const gso_svg_draw_desc *desc)
{
    static const gso_batch_step_type step_type = {sizeof(recorded_svg), draw_recorded,
                                                  release_recorded};
    recorded_svg *recorded = gso_batch_add_step(canvas, &step_type);
    if (recorded) {
        *recorded =
            (recorded_svg){gso_object_share(canvas->ctx, &gso_svg_type, svg.id), drawing, *desc};
    }
    return recorded && recorded->share ? GSO_OK
                                       : gso_canvas_note(canvas, gso_canvas_last_code(canvas->ctx));
}

gso_result gso_canvas_svg(gso_context *ctx, gso_svg svg, const gso_svg_draw_desc *desc)
{
    desc = GSO_DESC_OR_DEFAULTS(desc, gso_svg_draw_desc);
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    gso_svg_drawing *drawing = gso_object_get(ctx, &gso_svg_type, svg.id);
    if (!drawing) {
        return gso_canvas_note(canvas, gso_canvas_last_code(ctx));
    }
    if (!GSO_DESC_IS_VALID(desc)) {
        return gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT,
                                 "the reserved space of an SVG's desc is not zero");
    }
    return canvas->mode == GSO_CANVAS_RECORDING ? record(canvas, svg, drawing, desc)
                                                : draw(canvas, drawing, desc);
}

static int compare_with_id(const void *id, const void *named)
{
    return strcmp(id, ((const gso_svg_named_box *)named)->id);
}

gso_result gso_svg_get_box(gso_context *ctx, gso_svg svg, const char *id,
                           const gso_svg_draw_desc *desc, gso_box *box)
{
    desc = GSO_DESC_OR_DEFAULTS(desc, gso_svg_draw_desc);
    const gso_svg_drawing *drawing = gso_object_get(ctx, &gso_svg_type, svg.id);
    if (!drawing) {
        return gso_canvas_last_code(ctx);
    }
    if (!id || !box || !GSO_DESC_IS_VALID(desc)) {
        return gso_object_fail(ctx, drawing, GSO_ERROR_INVALID_ARGUMENT,
                               "`id` or `box` is NULL, or the desc is not initialised");
    }
    const gso_svg_named_box *found =
        bsearch(id, drawing->boxes, drawing->box_count, sizeof *found, compare_with_id);
    if (!found) {
        return gso_object_fail(ctx, drawing, GSO_ERROR_INVALID_ARGUMENT,
                               "nothing that it lays out has the id \"%s\"", id);
    }
    const gso_affine view =
        gso_svg_fit_view(drawing->view_box, drawing->fit, viewport_of(drawing, desc));
    *box = gso_box_of_extent(gso_svg_map_extent(view, found->box));
    return GSO_OK;
}
