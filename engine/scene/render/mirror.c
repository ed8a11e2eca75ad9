#include "scene/render/mirror.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

enum {
    INSTANCE_TEXELS = sizeof(gso_instance) / GSO_TEXEL_SIZE
};

static const char instances_label[] = "scene instances";

typedef struct mirror_upload {
    gso_context *ctx;
    gso_scene_graph *graph;
    gso_scene_mirror *mirror;
} mirror_upload;

static gso_result upload_instances(void *user, gso_range range)
{
    const mirror_upload *upload = user;
    const uint64_t stamp = ++upload->mirror->instance_stamp;
    for (size_t run = range.first / GSO_STAMPED_INSTANCES;
         run * GSO_STAMPED_INSTANCES < range.first + range.count; run++) {
        upload->mirror->stamps[run] = stamp;
    }
    return gso_table_write_async(
        upload->ctx, &upload->mirror->instance_table, (size_t)range.first * INSTANCE_TEXELS,
        (size_t)range.count * INSTANCE_TEXELS, upload->graph->instances.items + range.first);
}

static gso_result upload_poses(void *user, gso_range range)
{
    const mirror_upload *upload = user;
    upload->mirror->pose_stamp++;
    return gso_table_write_async(upload->ctx, &upload->mirror->pose_table, range.first, range.count,
                                 upload->graph->poses.texels + range.first);
}

static gso_result upload_data(void *user, gso_range range)
{
    const mirror_upload *upload = user;
    return gso_table_write_async(upload->ctx, &upload->mirror->data_table, range.first, range.count,
                                 upload->graph->instances.data + range.first);
}

static gso_result update_data(mirror_upload *upload)
{
    gso_instance_array *array = &upload->graph->instances;
    gso_table *table = &upload->mirror->data_table;
    if (array->end > table->capacity) {
        gso_dirty_bits_mark(&array->dirty_data, 0, array->end);
        GSO_TRY(gso_table_fit(upload->ctx, table, GSO_FORMAT_RGBA32F, array->end, instances_label));
    }
    return gso_dirty_bits_flush(&array->dirty_data, array->end, GSO_TEXEL_SIZE, upload_data,
                                upload);
}

static gso_result fit_numbers(gso_context *ctx, gso_growing_buffer *buffer, size_t count)
{
    const size_t size = count * sizeof(uint32_t);
    if (size <= buffer->size) {
        return GSO_OK;
    }
    uint32_t *numbers = gso_allocate(gso_context_allocator(ctx), count, sizeof *numbers);
    if (!numbers) {
        return gso_scene_out_of_memory(ctx);
    }
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = i;
    }
    gso_result result =
        gso_growing_buffer_fit(ctx, buffer, GSO_BUFFER_VERTEX, size, instances_label);
    result = result == GSO_OK ? gso_buffer_write(ctx, buffer->handle, 0, numbers, size) : result;
    gso_scene_free(ctx, numbers);
    if (result != GSO_OK) {
        gso_growing_buffer_free(ctx, buffer);
    }
    return result;
}

static gso_result fit_instances(gso_context *ctx, gso_instance_array *array,
                                gso_scene_mirror *mirror)
{
    gso_table *table = &mirror->instance_table;
    const size_t stamped = mirror->stamp_capacity;
    GSO_TRY(GSO_GROW(ctx, mirror->stamps, mirror->stamp_capacity,
                     gso_divide_up(array->end, GSO_STAMPED_INSTANCES)));
    for (size_t run = stamped; run < mirror->stamp_capacity; run++) {
        mirror->stamps[run] = 0;
    }
    if ((size_t)array->end * INSTANCE_TEXELS > table->capacity) {
        gso_dirty_bits_mark(&array->dirty, 0, array->end);
        GSO_TRY(gso_table_fit(ctx, table, GSO_FORMAT_RGBA32UI, (size_t)array->end * INSTANCE_TEXELS,
                              instances_label));
    }
    return fit_numbers(ctx, &mirror->numbers, table->capacity / INSTANCE_TEXELS);
}

gso_result gso_mirror_update(gso_context *ctx, gso_scene_graph *graph, gso_scene_mirror *mirror)
{
    mirror_upload upload = {ctx, graph, mirror};
    gso_instance_array *instances = &graph->instances;
    GSO_TRY(fit_instances(ctx, instances, mirror));
    GSO_TRY(gso_dirty_bits_flush(&instances->dirty, instances->end, sizeof(gso_instance),
                                 upload_instances, &upload));
    GSO_TRY(instances->data ? update_data(&upload) : GSO_OK);
    gso_pose_array *poses = &graph->poses;
    if (poses->ranges.end > mirror->pose_table.capacity) {
        gso_dirty_bits_mark(&poses->dirty, 0, poses->ranges.end);
        GSO_TRY(gso_table_fit(ctx, &mirror->pose_table, GSO_FORMAT_RGBA32F, poses->ranges.end,
                              "scene joints and morph weights"));
    }
    return gso_dirty_bits_flush(&poses->dirty, poses->ranges.end, GSO_TEXEL_SIZE, upload_poses,
                                &upload);
}

void gso_mirror_free(gso_context *ctx, gso_scene_mirror *mirror)
{
    gso_growing_buffer_free(ctx, &mirror->numbers);
    gso_scene_free(ctx, mirror->stamps);
    gso_table_free(ctx, &mirror->instance_table);
    gso_table_free(ctx, &mirror->data_table);
    gso_table_free(ctx, &mirror->pose_table);
}
