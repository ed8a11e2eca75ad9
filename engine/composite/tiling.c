/* Tiling: finds pieces that fit the texture size limit and the memory bound, by trying a stage dry
 * and easing whatever does not fit. */
#include "composite/plan.h"

#include "base/error.h"
#include "base/memory.h"

#include <gesso/extension.h>

#include <inttypes.h>

/* A halving that leaves more than this of the excess is mostly margin, and is not worth it. */
#define WORTHWHILE_RATIO 0.7

typedef enum misfit_kind {
    FITS = 0,
    TOO_WIDE,
    TOO_HIGH,
    TOO_MANY_BYTES,
    NOT_FOR_TILES,
    PEAK_TOO_HIGH
} misfit_kind;

typedef struct misfit {
    misfit_kind kind;
    int node;
    gso_piece_plan piece;
} misfit;

static double amount_of(const gso_renderer *renderer, misfit_kind kind, int node)
{
    const gso_rect need = renderer->plans[node].need;
    if (kind == TOO_MANY_BYTES) {
        return (double)need.width * need.height;
    }
    return kind == TOO_WIDE ? need.width : need.height;
}

static bool is_bounded(const gso_renderer *renderer, const gso_piece_plan *piece)
{
    return !renderer->nodes[piece->stage.root].whole;
}

static bool takes_too_much(const gso_renderer *renderer, const gso_piece_plan *piece, int node)
{
    if (!renderer->plans[node].stored && !gso_is_uploaded(renderer, piece, node)) {
        return false;
    }
    const int pixel_size = gso_format_describe(gso_lease_format(renderer, piece, node))->block_size;
    const double bytes = amount_of(renderer, TOO_MANY_BYTES, node) * pixel_size;
    return is_bounded(renderer, piece) && bytes > (double)renderer->max_bytes / 2.0;
}

static bool is_one_of_many(const gso_renderer *renderer, const gso_piece_plan *piece)
{
    const gso_rect extent = renderer->plans[piece->stage.root].extent;
    return piece->stage.stretch > 0 || piece->stage.tile_width < extent.width ||
           piece->stage.tile_height < extent.height;
}

static bool does_not_fit(const gso_renderer *renderer, const gso_piece_plan *piece, int index,
                         void *user)
{
    const gso_picture_node *node = &renderer->nodes[index];
    const gso_rect need = renderer->plans[index].need;
    const bool computed = index != piece->stage.root && !gso_is_staged(renderer, piece, index);
    misfit_kind *kind = user;
    if (renderer->plans[index].dormant) {
        return false;
    }
    if ((node->whole || node->isolated) && computed && is_one_of_many(renderer, piece)) {
        *kind = NOT_FOR_TILES;
    } else if (need.width > renderer->max_size) {
        *kind = TOO_WIDE;
    } else if (need.height > renderer->max_size) {
        *kind = TOO_HIGH;
    } else if (takes_too_much(renderer, piece, index)) {
        *kind = TOO_MANY_BYTES;
    }
    return *kind != FITS;
}

/* Adds the stage's work to the totals, as far as the first piece that does not fit. */
static misfit try_stage(gso_renderer *renderer, gso_stage_plan stage)
{
    misfit found = {.piece.stage = stage};
    const uint64_t earlier_peak = renderer->totals.peak_bytes;
    renderer->totals.peak_bytes = 0;
    renderer->lent_bytes = 0;
    renderer->partial = (gso_lease){0};
    while (found.kind == FITS && gso_next_piece(renderer, &found.piece)) {
        found.node = gso_walk_needs(renderer, &found.piece, does_not_fit, &found.kind);
        if (found.kind == FITS) {
            gso_run_piece(renderer, &found.piece);
            const bool too_high = renderer->totals.peak_bytes > renderer->max_bytes;
            found.kind = too_high && is_bounded(renderer, &found.piece) ? PEAK_TOO_HIGH : FITS;
        }
    }
    if (earlier_peak > renderer->totals.peak_bytes) {
        renderer->totals.peak_bytes = earlier_peak;
    }
    return found;
}

static bool is_node(const gso_renderer *renderer, const gso_piece_plan *piece, int node, void *user)
{
    (void)renderer;
    (void)piece;
    return node == *(const int *)user;
}

static double probe(gso_renderer *renderer, misfit found, gso_stage_plan stage)
{
    gso_piece_plan piece = found.piece;
    piece.stage = stage;
    piece.tile.width = gso_min_int(piece.tile.width, stage.tile_width);
    piece.tile.height = gso_min_int(piece.tile.height, stage.tile_height);
    gso_walk_needs(renderer, &piece, is_node, &found.node);
    return amount_of(renderer, found.kind, found.node);
}

static gso_stage_plan halve_tile(gso_stage_plan stage, bool height)
{
    int *length = height ? &stage.tile_height : &stage.tile_width;
    *length = (*length + 1) / 2;
    return stage;
}

static gso_stage_plan halve_stretch(const gso_renderer *renderer, const gso_piece_plan *piece)
{
    gso_stage_plan stage = piece->stage;
    const gso_picture_node *root = &renderer->nodes[stage.root];
    if (root->operation->join) {
        const gso_rect need = gso_input_need(renderer, piece, stage.root, 0);
        stage.stretch = ((root->words[0].ints[1] ? need.height : need.width) + 1) / 2;
    }
    return stage;
}

/* Makes the pieces smaller, if there is a way that shrinks the misfit about as much. */
static bool halve_usefully(gso_renderer *renderer, const misfit *found, gso_stage_plan *stage)
{
    const double amount = amount_of(renderer, found->kind, found->node);
    const bool is_tall = stage->tile_height >= stage->tile_width;
    const gso_stage_plan choices[] = {
        halve_tile(*stage, is_tall),
        halve_tile(*stage, !is_tall),
        halve_stretch(renderer, &found->piece),
    };
    for (int index = 0; index < GSO_COUNT(choices); index++) {
        if (probe(renderer, *found, choices[index]) <= WORTHWHILE_RATIO * amount) {
            *stage = choices[index];
            return true;
        }
    }
    return false;
}

static gso_stage_plan untiled(const gso_renderer *renderer, int root)
{
    const gso_rect extent = renderer->plans[root].extent;
    return (gso_stage_plan){root, extent.width, extent.height};
}

static gso_result refuse(const gso_renderer *renderer, const misfit *found)
{
    const gso_picture_node *root = &renderer->nodes[found->piece.stage.root];
    if (root->whole) {
        return gso_context_fail(renderer->ctx, GSO_ERROR_LIMIT,
                                "%s: it needs the whole picture and cannot be tiled, but %dx%d "
                                "passes the texture size limit of %d",
                                root->operation->name, root->width, root->height,
                                renderer->max_size);
    }
    if (found->kind == TOO_WIDE || found->kind == TOO_HIGH) {
        return gso_context_fail(renderer->ctx, GSO_ERROR_LIMIT,
                                "%s: one pixel reads more than the texture size limit of %d",
                                root->operation->name, renderer->max_size);
    }
    return gso_context_fail(renderer->ctx, GSO_ERROR_LIMIT,
                            "render: not even one pixel can be made within max_bytes, %" PRIu64,
                            renderer->max_bytes);
}

static gso_result ease(gso_renderer *renderer, const misfit *found, gso_stage_plan *stage)
{
    const bool is_local = found->kind != NOT_FOR_TILES && found->kind != PEAK_TOO_HIGH;
    const bool can_tile = !renderer->nodes[stage->root].whole;
    int to_stage = is_local ? renderer->plans[found->node].cause : found->node;
    if (is_local && can_tile && halve_usefully(renderer, found, stage)) {
        return GSO_OK;
    }
    if (to_stage && to_stage != stage->root) {
        renderer->plans[to_stage].staged_for = stage->root;
        *stage = untiled(renderer, stage->root);
        return GSO_OK;
    }
    if (!can_tile || (stage->tile_width == 1 && stage->tile_height == 1)) {
        return refuse(renderer, found);
    }
    *stage = halve_tile(*stage, stage->tile_height >= stage->tile_width);
    return GSO_OK;
}

static gso_result plan_stage(gso_renderer *renderer, int root)
{
    const gso_plan before = renderer->totals;
    gso_stage_plan stage = untiled(renderer, root);
    for (misfit found; (found = try_stage(renderer, stage)).kind != FITS;) {
        GSO_TRY(ease(renderer, &found, &stage));
        renderer->totals = before;
    }
    gso_resources *resources = renderer->resources;
    if (!GSO_RESERVE(gso_context_allocator(renderer->ctx), resources->stages.items,
                     resources->stages.capacity, resources->stages.count + 1)) {
        return gso_context_fail(renderer->ctx, GSO_ERROR_OUT_OF_MEMORY, "render: out of memory");
    }
    resources->stages.items[resources->stages.count++] = stage;
    return GSO_OK;
}

gso_result gso_plan_stages(gso_renderer *renderer)
{
    renderer->resources->stages.count = 0;
    GSO_TRY(plan_stage(renderer, renderer->root));
    for (int node = renderer->root - 1; node > 0; node--) {
        const gso_node_plan *plan = &renderer->plans[node];
        if (plan->staged_for) {
            const gso_lease staged = {.format = gso_staged_format(renderer, node),
                                      .width = plan->extent.width,
                                      .height = plan->extent.height};
            renderer->totals.staged_bytes += gso_lease_bytes(&staged);
            GSO_TRY(plan_stage(renderer, node));
        }
    }
    return GSO_OK;
}
