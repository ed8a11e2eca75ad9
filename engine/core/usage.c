/* Accounting for objects and their GPU memory. */
#include "core/context.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

gso_result gso_object_charge(gso_context *ctx, void *data, uint64_t gpu_bytes)
{
    gso_object *object = gso_object_of(data);
    const uint64_t others = ctx->objects.gpu_bytes - object->gpu_bytes;
    if (ctx->memory_budget != 0 && gpu_bytes > object->gpu_bytes &&
        gpu_bytes > ctx->memory_budget - others) {
        return gso_object_fail(ctx, data, GSO_ERROR_LIMIT,
                               "%" PRIu64 " bytes, with %" PRIu64
                               " in use, pass the memory budget of %" PRIu64,
                               gpu_bytes, others, ctx->memory_budget);
    }
    object->gpu_bytes = gpu_bytes;
    ctx->objects.gpu_bytes = others + gpu_bytes;
    return GSO_OK;
}

gso_usage gso_usage_total(const gso_context *ctx, const char *kind, const char *label)
{
    gso_usage usage = {.kind = kind ? kind : "", .label = label ? label : ""};
    for (const gso_object *object = ctx ? ctx->objects.oldest : NULL; object;
         object = object->newer) {
        if ((!kind || strcmp(kind, object->type->name) == 0) &&
            (!label || strcmp(label, object->label) == 0)) {
            usage.count++;
            usage.gpu_bytes += object->gpu_bytes;
        }
    }
    return usage;
}

static int compare_usage(const void *first, const void *second)
{
    const gso_usage *left = first;
    const gso_usage *right = second;
    const int order = strcmp(left->kind, right->kind);
    return order != 0 ? order : strcmp(left->label, right->label);
}

gso_result gso_usage_visit(gso_context *ctx, void (*visit)(void *user, const gso_usage *usage),
                           void *user)
{
    if (!ctx || !visit) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT, "the visit function is NULL");
    }
    const size_t count = gso_usage_total(ctx, NULL, NULL).count;
    gso_usage *rows = gso_allocate(&ctx->allocator, count, sizeof *rows);
    if (!rows) {
        return gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "usage: out of memory");
    }
    gso_usage *row = rows;
    for (const gso_object *object = ctx->objects.oldest; object; object = object->newer) {
        *row++ = (gso_usage){object->type->name, object->label, 1, object->gpu_bytes};
    }
    qsort(rows, count, sizeof *rows, compare_usage);
    for (size_t index = 0; index < count; index++) {
        if (index + 1 < count && compare_usage(&rows[index], &rows[index + 1]) == 0) {
            rows[index + 1].count += rows[index].count;
            rows[index + 1].gpu_bytes += rows[index].gpu_bytes;
        } else {
            visit(user, &rows[index]);
        }
    }
    gso_deallocate(&ctx->allocator, rows);
    return GSO_OK;
}

void gso_objects_report_alive(gso_context *ctx)
{
    const gso_objects *objects = &ctx->objects;
    for (uint32_t slot = 0; ctx->logger.write && slot < objects->pool.slot_count; slot++) {
        if (gso_handle_at(&objects->pool, slot) != 0 && objects->entries[slot].owner) {
            const gso_object *object = objects->entries[slot].object;
            gso_context_log(ctx, GSO_LOG_INFO,
                            "still alive as the context ends: %s \"%s\" (%" PRIu64 " bytes)",
                            object->type->name, object->label, object->gpu_bytes);
        }
    }
}
