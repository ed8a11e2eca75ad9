#include "composite/graph.h"

#include "base/error.h"

#include <limits.h>
#include <string.h>

enum {
    BLOCK_WORDS = 512
};

/* Copies are made in blocks, which never move and are reused once the graph is cleared. */
typedef struct gso_graph_block {
    struct gso_graph_block *next;
    size_t capacity;
    size_t used;
    uint64_t words[];
} block;

static const gso_picture_node stand_in = {.width = 1, .height = 1, .form = {GSO_COLOR_SPACE_SRGB}};

static void release_holds(gso_context *ctx, gso_graph_data *graph, size_t keep)
{
    while (graph->hold_count > keep) {
        const gso_hold *hold = &graph->holds[--graph->hold_count];
        hold->release(ctx, hold);
    }
}

static void destroy_graph(gso_context *ctx, void *data)
{
    gso_graph_data *graph = data;
    const gso_allocator *allocator = gso_context_allocator(ctx);
    release_holds(ctx, graph, 0);
    while (graph->blocks) {
        block *next = graph->blocks->next;
        gso_deallocate(allocator, graph->blocks);
        graph->blocks = next;
    }
    gso_deallocate(allocator, graph->holds);
    gso_deallocate(allocator, graph->nodes);
}

static const gso_object_type graph_type = {
    .name = "graph",
    .size = sizeof(gso_graph_data),
    .destroy = destroy_graph,
};

gso_graph gso_graph_create(gso_context *ctx, const gso_graph_desc *desc)
{
    const gso_graph_desc settings = desc ? *desc : (gso_graph_desc){0};
    gso_graph handle = {0};
    if (!gso_is_zeroed(settings.reserved, sizeof settings.reserved)) {
        gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                         "graph: the desc's reserved space is not zero");
        return handle;
    }
    gso_graph_data *graph =
        gso_object_create(ctx, &graph_type, settings.label, settings.internal, &handle.id);
    if (!graph) {
        return (gso_graph){0};
    }
    graph->node_count = 1; /* the place of node 0 is never used */
    return handle;
}

gso_result gso_graph_destroy(gso_context *ctx, gso_graph graph)
{
    return gso_object_destroy(ctx, &graph_type, graph.id);
}

gso_result gso_graph_clear(gso_context *ctx, gso_graph graph)
{
    gso_graph_data *data = gso_object_get(ctx, &graph_type, graph.id);
    if (!data) {
        return gso_last_error(ctx)->code;
    }
    release_holds(ctx, data, 0);
    for (block *each = data->blocks; each; each = each->next) {
        each->used = 0;
    }
    data->node_count = 1;
    data->epoch++;
    gso_error_clear(&data->first_error);
    return GSO_OK;
}

gso_builder gso_build_begin(gso_context *ctx, gso_graph graph, const char *name)
{
    gso_graph_data *data = gso_object_get(ctx, &graph_type, graph.id);
    return (gso_builder){
        .ctx = ctx,
        .name = name,
        .handle = graph,
        .graph = data,
        .first_node = data ? data->node_count : 0,
        .first_hold = data ? data->hold_count : 0,
        .failed = !data,
    };
}

void gso_build_undo(gso_builder *builder)
{
    if (builder->graph) {
        builder->graph->node_count = builder->first_node;
        release_holds(builder->ctx, builder->graph, builder->first_hold);
    }
}

gso_picture gso_build_end(gso_builder *builder, int node)
{
    gso_graph_data *graph = builder->graph;
    if (!builder->failed) {
        return (gso_picture){(uint64_t)graph->epoch << 32 | (uint64_t)node, builder->handle};
    }
    if (graph && graph->first_error.code == GSO_OK) {
        graph->first_error = *gso_last_error(builder->ctx);
    }
    gso_build_undo(builder);
    return (gso_picture){0, builder->handle};
}

static bool fail(gso_builder *builder, gso_result code, const char *cause)
{
    if (!builder->failed) {
        gso_context_fail(builder->ctx, code, "%s: %s", builder->name, cause);
        builder->failed = true;
    }
    return false;
}

bool gso_build_check(gso_builder *builder, bool succeeded)
{
    builder->failed = builder->failed || !succeeded;
    return !builder->failed;
}

int gso_build_input(gso_builder *builder, gso_picture picture)
{
    if (builder->failed) {
        return 0;
    }
    const gso_graph_data *graph = builder->graph;
    const uint32_t node = (uint32_t)picture.id;
    if (picture.graph.id && picture.graph.id != builder->handle.id) {
        fail(builder, GSO_ERROR_FOREIGN_HANDLE, "the pictures are in different graphs");
    } else if (node == 0 && picture.graph.id && graph->first_error.code != GSO_OK) {
        gso_context_fail(builder->ctx, graph->first_error.code, "%s", graph->first_error.message);
        builder->failed = true;
    } else if (node == 0) {
        fail(builder, GSO_ERROR_INVALID_ARGUMENT, "a picture is null");
    } else if (picture.id >> 32 != graph->epoch || node >= graph->node_count) {
        fail(builder, GSO_ERROR_STALE_HANDLE, "a picture is stale: its graph has been cleared");
    }
    return builder->failed ? 0 : (int)node;
}

bool gso_require(gso_builder *builder, bool condition, const char *format, ...)
{
    if (condition || builder->failed) {
        return !builder->failed;
    }
    gso_error cause;
    va_list arguments;
    va_start(arguments, format);
    gso_error_set_list(&cause, GSO_ERROR_INVALID_ARGUMENT, format, arguments);
    va_end(arguments);
    return fail(builder, cause.code, cause.message);
}

bool gso_require_size(gso_builder *builder, double width, double height)
{
    if (width > GSO_MAX_PICTURE_SIZE || height > GSO_MAX_PICTURE_SIZE) {
        gso_error cause;
        gso_error_set(&cause, GSO_ERROR_LIMIT, "the size %.0fx%.0f passes the limit of %d a side",
                      width, height, GSO_MAX_PICTURE_SIZE);
        return fail(builder, cause.code, cause.message);
    }
    return gso_require(builder, width >= 1 && height >= 1, "the size %.0fx%.0f is empty", width,
                       height);
}

bool gso_require_range(gso_builder *builder, const char *name, double value, double low,
                       double high)
{
    return gso_require(builder, value >= low && value <= high, "%s is %g, not from %g to %g", name,
                       value, low, high);
}

bool gso_require_offset(gso_builder *builder, int x, int y)
{
    const int limit = GSO_MAX_PICTURE_SIZE;
    return gso_require(builder, x >= -limit && x <= limit && y >= -limit && y <= limit,
                       "the offset (%d, %d) passes the limit of %d", x, y, limit);
}

const gso_picture_node *gso_build_node(const gso_builder *builder, int node)
{
    return node ? &builder->graph->nodes[node] : &stand_in;
}

gso_picture_node gso_build_derive(const gso_builder *builder, const gso_operation *operation,
                                  int input, int second_input)
{
    const gso_picture_node *first = gso_build_node(builder, input);
    const gso_picture_node *second = gso_build_node(builder, second_input);
    return (gso_picture_node){
        .operation = operation,
        .inputs = {input, second_input},
        .width = first->width,
        .height = first->height,
        .form = first->form,
        .bright = first->bright || second->bright,
        .deep = first->deep || second->deep,
    };
}

int gso_build_add(gso_builder *builder, const gso_picture_node *node)
{
    if (builder->failed) {
        return 0;
    }
    gso_graph_data *graph = builder->graph;
    if (graph->node_count >= INT_MAX ||
        !GSO_RESERVE(gso_context_allocator(builder->ctx), graph->nodes, graph->node_capacity,
                     graph->node_count + 1)) {
        fail(builder, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
        return 0;
    }
    graph->nodes[graph->node_count] = *node;
    return (int)graph->node_count++;
}

static block *add_block(gso_builder *builder, size_t words)
{
    const block *newest = builder->graph->blocks;
    const size_t capacity = gso_max_size(words, newest ? 2 * newest->capacity : BLOCK_WORDS);
    block *added = gso_allocate(gso_context_allocator(builder->ctx), 1,
                                sizeof(block) + capacity * sizeof(uint64_t));
    if (!added) {
        fail(builder, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
        return NULL;
    }
    added->next = builder->graph->blocks;
    added->capacity = capacity;
    added->used = 0;
    builder->graph->blocks = added;
    return added;
}

void *gso_build_copy(gso_builder *builder, const void *data, size_t size)
{
    if (builder->failed) {
        return NULL;
    }
    const size_t words = gso_divide_up(size, sizeof(uint64_t));
    block *room = builder->graph->blocks;
    while (room && room->capacity - room->used < words) {
        room = room->next;
    }
    room = room ? room : add_block(builder, words);
    if (!room) {
        return NULL;
    }
    void *copy = &room->words[room->used];
    room->used += words;
    return size ? memcpy(copy, data, size) : copy;
}

void gso_build_hold(gso_builder *builder, gso_hold hold)
{
    if (!hold.id && !hold.data) {
        builder->failed = true;
        return;
    }
    gso_graph_data *graph = builder->graph;
    if (builder->failed || !GSO_RESERVE(gso_context_allocator(builder->ctx), graph->holds,
                                        graph->hold_capacity, graph->hold_count + 1)) {
        hold.release(builder->ctx, &hold);
        fail(builder, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
        return;
    }
    graph->holds[graph->hold_count++] = hold;
}

static void release_texture(gso_context *ctx, const gso_hold *hold)
{
    gso_texture_destroy(ctx, (gso_texture){hold->id});
}

gso_texture gso_build_share_texture(gso_builder *builder, gso_texture texture)
{
    if (builder->failed) {
        return (gso_texture){0};
    }
    const gso_texture shared = gso_texture_share(builder->ctx, texture);
    gso_build_hold(builder, (gso_hold){release_texture, shared.id});
    return shared;
}

gso_result gso_picture_get_info(gso_context *ctx, gso_picture picture, gso_picture_info *info)
{
    gso_builder builder = gso_build_begin(ctx, picture.graph, "picture");
    const gso_picture_node *node = gso_build_node(&builder, gso_build_input(&builder, picture));
    if (!gso_require(&builder, info != NULL, "`info` is NULL")) {
        return gso_last_error(ctx)->code;
    }
    *info = (gso_picture_info){.width = node->width, .height = node->height};
    return GSO_OK;
}
