/* Copies of a node's mesh that buffers on the GPU place. */
#include "scene/nodes/graph.h"

#include "base/error.h"
#include "base/memory.h"

enum {
    COPY_SIZE = sizeof(gso_vec4),
    LONGEST_STRIDE = 252
};

static void release_streams(gso_context *ctx, const gso_copies *copies)
{
    for (gso_copy_stream stream = 0; stream < GSO_COPY_STREAM_COUNT; stream++) {
        gso_buffer_destroy(ctx, copies->streams[stream].buffer);
    }
}

void gso_copies_free(gso_context *ctx, gso_copies *copies)
{
    if (copies) {
        release_streams(ctx, copies);
        gso_scene_free(ctx, copies);
    }
}

static const char *fault_of(const gso_instances_desc *desc)
{
    const gso_bounds *box = &desc->bounds;
    if (!GSO_DESC_IS_VALID(desc) || desc->count < 0 || !desc->positions.buffer.id) {
        return "are not initialised, or have a negative count or no positions";
    }
    if (desc->stride != 0 &&
        (desc->stride < COPY_SIZE || desc->stride > LONGEST_STRIDE || desc->stride % 4 != 0)) {
        return "need a stride that is a multiple of 4, from 16 to 252";
    }
    if (desc->count > 0 && gso_is_zeroed(box, sizeof *box)) {
        return "need bounds, since only the GPU knows where they are";
    }
    const bool reversed = box->min.y > box->max.y || box->min.z > box->max.z;
    return !gso_all_finite(box, sizeof *box) || (reversed && !gso_bounds_is_empty(box))
               ? "have bounds that are not finite, or whose min is past their max"
               : NULL;
}

static gso_result hold_stream(gso_context *ctx, const gso_scene_graph *graph,
                              gso_buffer_range range, gso_copy_stream stream, gso_copies *copies)
{
    static const char *const names[] = {"positions", "rotations", "scales", "tints", "data"};
    gso_buffer_info buffer;
    GSO_TRY(gso_buffer_get_info(ctx, range.buffer, &buffer));
    const size_t rest = range.offset < buffer.size ? buffer.size - range.offset : 0;
    const size_t room = range.size && range.size < rest ? range.size : rest;
    const uint64_t needed =
        copies->count ? (uint64_t)(copies->count - 1) * copies->stride + COPY_SIZE : 0;
    if (!(buffer.usage & GSO_BUFFER_VERTEX) || range.offset % 4 != 0 || needed > room) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
                               "the %s of %u instances need a vertex buffer, an offset that is a "
                               "multiple of 4, and %llu bytes: buffer \"%s\" has %zu there",
                               names[stream], (unsigned)copies->count, (unsigned long long)needed,
                               buffer.label, room);
    }
    copies->streams[stream] = (gso_buffer_range){gso_buffer_share(ctx, range.buffer), range.offset};
    copies->stream_bits |= (uint8_t)(1U << stream);
    return gso_scene_created(ctx, copies->streams[stream].buffer.id);
}

/* The streams must be released even if this fails. */
static gso_result read_desc(gso_context *ctx, const gso_scene_graph *graph,
                            const gso_instances_desc *desc, gso_copies *copies)
{
    const char *fault = fault_of(desc);
    if (fault) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT, "a node's instances %s",
                               fault);
    }
    const bool empty = desc->count == 0 || gso_bounds_is_empty(&desc->bounds);
    copies->count = (uint32_t)desc->count;
    copies->stride = (uint8_t)(desc->stride ? desc->stride : COPY_SIZE);
    copies->bounds = empty ? gso_bounds_empty() : desc->bounds;
    const gso_buffer_range ranges[] = {desc->positions, desc->rotations, desc->scales, desc->tints,
                                       desc->data};
    for (gso_copy_stream stream = 0; stream < GSO_COPY_STREAM_COUNT; stream++) {
        if (ranges[stream].buffer.id) {
            GSO_TRY(hold_stream(ctx, graph, ranges[stream], stream, copies));
        }
    }
    return GSO_OK;
}

/* Moves the node to the batch that goes with these copies. Nothing changes on failure. */
static gso_result switch_copies(gso_context *ctx, const gso_node_place *place, gso_copies *copies)
{
    gso_node_extras *extras = place->node->extras;
    gso_copies *old = extras->copies;
    const gso_node_batch *batch = place->node->batch;
    extras->copies = copies;
    const gso_result result = gso_node_batch_assign(ctx, place->graph, place->slot, batch->mesh,
                                                    batch->material, batch->key.flags);
    extras->copies = result == GSO_OK ? copies : old;
    return result;
}

/* On success the node has what `given` held, and `given` has what is to be released. */
static gso_result exchange_copies(gso_context *ctx, const gso_node_place *place, gso_copies *given)
{
    GSO_TRY(gso_node_need_extras(ctx, place->graph, place->slot));
    gso_copies *kept = place->node->extras->copies;
    if (!kept) {
        kept = gso_allocate_zeroed(gso_context_allocator(ctx), 1, sizeof *kept);
        const gso_result result =
            kept ? switch_copies(ctx, place, kept) : gso_scene_out_of_memory(ctx);
        if (!kept || result != GSO_OK) {
            gso_scene_free(ctx, kept);
            return result;
        }
    }
    const gso_copies old = *kept;
    *kept = *given;
    *given = old;
    gso_node_batch *batch = place->node->batch;
    if (kept->stream_bits != old.stream_bits || kept->stride != old.stride) {
        gso_node_batch_follow(batch);
    } else if (memcmp(&kept->bounds, &old.bounds, sizeof old.bounds) != 0) {
        batch->reach.bounds = kept->bounds;
        gso_leaves_touch_all(batch);
    }
    return GSO_OK;
}

gso_result gso_node_set_instances(gso_context *ctx, gso_node node, const gso_instances_desc *desc)
{
    gso_node_place place;
    GSO_TRY(gso_node_resolve_with_mesh(ctx, node, &place));
    if (!desc) {
        gso_copies *old = place.node->extras ? place.node->extras->copies : NULL;
        GSO_TRY(old ? switch_copies(ctx, &place, NULL) : GSO_OK);
        gso_copies_free(ctx, old);
        return GSO_OK;
    }
    gso_copies given = {0};
    gso_result result = read_desc(ctx, place.graph, desc, &given);
    result = result == GSO_OK ? exchange_copies(ctx, &place, &given) : result;
    release_streams(ctx, &given);
    return result;
}
