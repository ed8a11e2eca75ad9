/* Doing one piece: its uploads, its passes and its readback, with textures lent just as long as
 * they are needed. A dry run takes the same steps and only counts. */
#include "composite/frequency.h"
#include "composite/plan.h"

#include "base/error.h"

#include <gesso/capabilities.h>

/* A rectangle of pixels in CPU memory. */
typedef struct patch {
    unsigned char *pixels;
    size_t size;
    gso_texture_region region;
} patch;

/* The patch at `area`, of pixels that cover `extent`. */
static patch patch_of(const void *pixels, gso_format format, gso_rect extent, gso_rect area)
{
    const size_t pixel_size = (size_t)gso_format_describe(format)->block_size;
    const size_t stride = (size_t)extent.width * pixel_size;
    const size_t offset =
        (size_t)(area.y - extent.y) * stride + (size_t)(area.x - extent.x) * pixel_size;
    return (patch){
        .pixels = (unsigned char *)pixels + offset,
        .size = (size_t)extent.height * stride - offset,
        .region = {.width = area.width, .height = area.height, .row_stride = stride},
    };
}

static uint64_t bytes_of(gso_format format, gso_rect area)
{
    const gso_format_info *info = gso_format_describe(format);
    return (uint64_t)area.width * (uint64_t)area.height * (uint64_t)info->block_size /
           (uint64_t)(info->block_width * info->block_height);
}

/* A format with the same bytes that every profile can write. */
static gso_format writable_format(const gso_context *ctx, gso_format format)
{
    if (format == GSO_FORMAT_RGBA16) {
        return GSO_FORMAT_RGBA16UI;
    }
    if (gso_format_supports(ctx, format, GSO_FORMAT_CAN_RENDER)) {
        return format;
    }
    return format == GSO_FORMAT_RGBA16F ? GSO_FORMAT_RG32UI : GSO_FORMAT_RGBA32UI;
}

gso_format gso_staged_format(const gso_renderer *renderer, int node)
{
    return renderer->plans[node].precise ? GSO_FORMAT_RGBA32F : GSO_FORMAT_RGBA16F;
}

gso_format gso_lease_format(const gso_renderer *renderer, const gso_piece_plan *piece, int node)
{
    const gso_format format = renderer->nodes[node].format;
    if (gso_is_staged(renderer, piece, node)) {
        return gso_staged_format(renderer, node);
    }
    if (gso_is_uploaded(renderer, piece, node)) {
        return format == GSO_FORMAT_RGBA16 ? GSO_FORMAT_RGBA16UI : format;
    }
    if (node == piece->stage.root && !piece->finishes) {
        return writable_format(renderer->ctx, GSO_FORMAT_RGBA32F);
    }
    return writable_format(renderer->ctx, node == renderer->root
                                              ? renderer->image.format
                                              : gso_staged_format(renderer, node));
}

static void note_peak(gso_renderer *renderer, uint64_t more)
{
    if (renderer->lent_bytes + more > renderer->totals.peak_bytes) {
        renderer->totals.peak_bytes = renderer->lent_bytes + more;
    }
}

static gso_result borrow(gso_renderer *renderer, const gso_piece_plan *piece, int node)
{
    gso_node_plan *plan = &renderer->plans[node];
    plan->lease = gso_lease_describe(renderer->ctx, gso_lease_format(renderer, piece, node),
                                     plan->need.width, plan->need.height);
    renderer->lent_bytes += plan->dormant ? 0 : gso_lease_bytes(&plan->lease);
    note_peak(renderer, 0);
    if (!renderer->dry) {
        const bool has_room = renderer->max_bytes > renderer->lent_bytes;
        GSO_TRY(gso_lease_fill(renderer->ctx, renderer->resources, &plan->lease,
                               has_room ? renderer->max_bytes - renderer->lent_bytes : 0));
    }
    if (plan->dormant) {
        plan->lease.height = 0; /* a token of a texture, which counts for no bytes */
    }
    return GSO_OK;
}

static void give_back(gso_renderer *renderer, gso_lease *lease)
{
    renderer->lent_bytes -= gso_lease_bytes(lease);
    gso_lease_end(renderer->resources, lease);
}

static gso_result upload(gso_renderer *renderer, const gso_piece_plan *piece, int index)
{
    const gso_picture_node *node = &renderer->nodes[index];
    const gso_node_plan *plan = &renderer->plans[index];
    GSO_TRY(borrow(renderer, piece, index));
    if (plan->dormant) {
        return GSO_OK;
    }
    renderer->totals.upload_bytes += bytes_of(plan->lease.format, plan->need);
    if (renderer->dry) {
        return GSO_OK;
    }
    const patch from =
        gso_is_staged(renderer, piece, index)
            ? patch_of(plan->staged_pixels, plan->lease.format, plan->extent, plan->need)
            : patch_of(node->pixels, plan->lease.format, gso_node_bounds(node), plan->need);
    return gso_texture_write_region(renderer->ctx, plan->lease.texture, &from.region, from.pixels,
                                    from.size);
}

static gso_result prepare_inputs(gso_renderer *renderer, const gso_pass_plan *pass)
{
    for (int member = 0; member < pass->member_count; member++) {
        const int index = pass->members[member];
        if (gso_is_uploaded(renderer, pass->piece, index) &&
            renderer->plans[index].lease.width == 0) {
            GSO_TRY(upload(renderer, pass->piece, index));
        }
    }
    return GSO_OK;
}

static void count_pass(gso_renderer *renderer, const gso_pass_plan *pass)
{
    for (int member = 0; member < pass->member_count; member++) {
        const int index = pass->members[member];
        const gso_picture_node *node = &renderer->nodes[index];
        const gso_node_plan *plan = &renderer->plans[index];
        const bool is_lent = gso_is_lent(renderer, pass, index);
        if (!plan->dormant && (is_lent || node->operation->kind == GSO_OPERATION_TEXTURE)) {
            renderer->totals.traffic_bytes +=
                bytes_of(is_lent ? plan->lease.format : node->format, plan->need);
        }
    }
    if (pass->gather && renderer->nodes[pass->gather].operation->uses_spectrum) {
        note_peak(renderer, gso_spectrum_peak_bytes(&renderer->nodes[pass->gather]));
    }
    renderer->totals.passes++;
    renderer->totals.traffic_bytes += bytes_of(pass->surface.format, pass->surface.area);
}

static gso_rect place_in_output(const gso_renderer *renderer, gso_rect tile)
{
    return (gso_rect){tile.x + renderer->desc->x, tile.y + renderer->desc->y, tile.width,
                      tile.height};
}

static gso_result prepare_surface(gso_renderer *renderer, gso_pass_plan *pass)
{
    const gso_node_plan *plan = &renderer->plans[pass->root];
    if (pass->root == renderer->root && !renderer->image.pixels) {
        pass->surface = renderer->surface;
        pass->surface.area = place_in_output(renderer, plan->need);
        return GSO_OK;
    }
    GSO_TRY(borrow(renderer, pass->piece, pass->root));
    pass->surface = (gso_surface){
        .texture = plan->lease.texture,
        .format = plan->lease.format,
        .area = {0, 0, plan->need.width, plan->need.height},
        .is_scratch = true,
        .lowering = renderer->desc->lowering,
    };
    return GSO_OK;
}

static gso_result run_pass(gso_renderer *renderer, const gso_piece_plan *piece, int root)
{
    gso_pass_plan pass = {.piece = piece, .root = root};
    gso_list_members(renderer, &pass);
    GSO_TRY(prepare_inputs(renderer, &pass));
    GSO_TRY(prepare_surface(renderer, &pass));
    if (!renderer->plans[root].dormant) {
        count_pass(renderer, &pass);
    }
    if (!renderer->dry) {
        GSO_TRY(gso_run_pass(renderer, &pass));
    }
    for (int member = 0; member < pass.member_count - 1; member++) {
        gso_node_plan *plan = &renderer->plans[pass.members[member]];
        if (plan->last_pass == root) {
            give_back(renderer, &plan->lease);
        }
    }
    if (renderer->plans[root].dormant && renderer->plans[root].last_pass == 0) {
        give_back(renderer, &renderer->plans[root].lease);
    }
    return GSO_OK;
}

static gso_result download(const gso_renderer *renderer, const gso_piece_plan *piece)
{
    const gso_node_plan *plan = &renderer->plans[piece->stage.root];
    const gso_image *image = &renderer->image;
    const patch to =
        piece->stage.root == renderer->root
            ? patch_of(image->pixels, image->format, (gso_rect){0, 0, image->width, image->height},
                       place_in_output(renderer, piece->tile))
            : patch_of(plan->staged_pixels, plan->lease.format, plan->extent, piece->tile);
    return gso_texture_read_region(renderer->ctx, plan->lease.texture, &to.region, to.pixels,
                                   to.size);
}

gso_result gso_run_piece(gso_renderer *renderer, const gso_piece_plan *piece)
{
    const int *order = renderer->resources->order.items;
    for (size_t place = renderer->resources->order.count; place-- > 0;) {
        if (gso_is_pass(renderer, piece, order[place])) {
            GSO_TRY(run_pass(renderer, piece, order[place]));
        }
    }
    gso_lease *result = &renderer->plans[piece->stage.root].lease;
    renderer->totals.tiles++;
    give_back(renderer, &renderer->partial);
    if (!piece->finishes) {
        renderer->partial = *result;
        *result = (gso_lease){0};
    } else if (result->texture.id) {
        GSO_TRY(download(renderer, piece));
    }
    give_back(renderer, result);
    return GSO_OK;
}
