/* The light table. Read as whole numbers, four to a texel, it holds where each cluster's list
 * starts, one more for the end of the last, and then the lists of light numbers. A record for each
 * light follows, from the texel `light_start`. */
#include "scene/lighting.h"

#include "base/error.h"
#include "base/numbers.h"

enum {
    CLUSTER_COUNT = GSO_CLUSTER_COLUMNS * GSO_CLUSTER_ROWS * GSO_CLUSTER_SLICES,
    RECORD_TEXELS = sizeof(gso_light_record) / sizeof(gso_vec4),
    SLICE_GROWTH = 32,     /* the last slice is about this much thicker than the first */
    MOST_ENTRIES = 1 << 24 /* floats count no higher */
};

/* Both ends are included. */
typedef struct cell_range {
    int first;
    int last;
} cell_range;

typedef struct cluster_builder {
    const gso_view *view;
    gso_vec3 slicing;
    float slice_starts[GSO_CLUSTER_SLICES + 1];
    uint32_t cursors[CLUSTER_COUNT]; /* first the length of each list, then where it has got to */
    float *numbers;                  /* NULL while counting */
} cluster_builder;

static int cell_of(float place, int count)
{
    return (int)gso_min_float(gso_max_float(0.0f, place), (float)(count - 1));
}

static int slice_of(const cluster_builder *builder, float depth)
{
    const gso_vec3 slicing = builder->slicing;
    return cell_of(log2f(fmaxf((depth - slicing.x) * slicing.y, 0.0f) + 1.0f) * slicing.z,
                   GSO_CLUSTER_SLICES);
}

/* The columns and rows that the part of a light's sphere within one slice can cover. */
static void cover_slice(const cluster_builder *builder, const gso_local_light *light, int slice,
                        cell_range *columns, cell_range *rows)
{
    const gso_view *view = builder->view;
    const vec3s center = gso_vec3s(light->center);
    const float depth = glms_vec3_dot(glms_vec3_sub(center, view->eye), view->forward);
    const float front = fmaxf(builder->slice_starts[slice], depth - light->radius) - depth;
    const float back = fminf(builder->slice_starts[slice + 1], depth + light->radius) - depth;
    const float gap = fmaxf(fmaxf(front, -back), 0.0f);
    const float radius = sqrtf(fmaxf(light->radius * light->radius - gap * gap, 0.0f));
    const vec3s right = glms_vec3_scale_as(glms_vec3(view->to_world.col[0]), radius);
    const vec3s up = glms_vec3_scale_as(glms_vec3(view->to_world.col[1]), radius);
    gso_bounds seen = gso_bounds_empty();
    for (int corner = 0; corner < 8; corner++) {
        vec3s point = glms_vec3_muladds(view->forward, corner & 4 ? back : front, center);
        point = glms_vec3_muladds(right, corner & 1 ? 1.0f : -1.0f, point);
        point = glms_vec3_muladds(up, corner & 2 ? 1.0f : -1.0f, point);
        const vec4s clip = glms_mat4_mulv(view->view_projection, glms_vec4(point, 1.0f));
        const float scale = 0.5f / fmaxf(clip.w, 1e-20f);
        gso_bounds_add_point(&seen, (gso_vec3){0.5f + clip.x * scale, 0.5f - clip.y * scale});
    }
    *columns = (cell_range){cell_of(seen.min.x * GSO_CLUSTER_COLUMNS, GSO_CLUSTER_COLUMNS),
                            cell_of(seen.max.x * GSO_CLUSTER_COLUMNS, GSO_CLUSTER_COLUMNS)};
    *rows = (cell_range){cell_of(seen.min.y * GSO_CLUSTER_ROWS, GSO_CLUSTER_ROWS),
                         cell_of(seen.max.y * GSO_CLUSTER_ROWS, GSO_CLUSTER_ROWS)};
}

static void enter_in_slice(cluster_builder *builder, const gso_local_light *light, size_t number,
                           int slice)
{
    cell_range columns = {0, GSO_CLUSTER_COLUMNS - 1};
    cell_range rows = {0, GSO_CLUSTER_ROWS - 1};
    if (light->record.locality > 0.0f) {
        cover_slice(builder, light, slice, &columns, &rows);
    }
    for (int row = rows.first; row <= rows.last; row++) {
        uint32_t *cursors =
            &builder->cursors[(slice * GSO_CLUSTER_ROWS + row) * GSO_CLUSTER_COLUMNS];
        for (int column = columns.first; column <= columns.last; column++) {
            if (builder->numbers) {
                builder->numbers[cursors[column]] = (float)number;
            }
            cursors[column]++;
        }
    }
}

static void enter_lights(cluster_builder *builder, const gso_renderer *renderer)
{
    const gso_view *view = builder->view;
    for (size_t i = 0; i < renderer->light_count; i++) {
        const gso_local_light *light = &renderer->lights[i];
        const float depth =
            glms_vec3_dot(glms_vec3_sub(gso_vec3s(light->center), view->eye), view->forward);
        if (depth + light->radius < view->depths.nearest ||
            depth - light->radius > view->depths.farthest) {
            continue;
        }
        const int last = slice_of(builder, depth + light->radius);
        for (int slice = slice_of(builder, depth - light->radius); slice <= last; slice++) {
            enter_in_slice(builder, light, i, slice);
        }
    }
}

static void lay_out_slices(cluster_builder *builder)
{
    const gso_depth_range depths = builder->view->depths;
    const gso_vec3 slicing = {depths.nearest,
                              (SLICE_GROWTH - 1) / (depths.farthest - depths.nearest),
                              GSO_CLUSTER_SLICES / log2f(SLICE_GROWTH)};
    builder->slicing = slicing;
    for (int slice = 0; slice <= GSO_CLUSTER_SLICES; slice++) {
        builder->slice_starts[slice] =
            slicing.x + (exp2f((float)slice / slicing.z) - 1.0f) / slicing.y;
    }
}

gso_result gso_clusters_upload(gso_render_job *job)
{
    gso_renderer *renderer = job->renderer;
    gso_table *table = &renderer->light_table;
    cluster_builder builder = {.view = &job->view};
    lay_out_slices(&builder);
    enter_lights(&builder, renderer);
    uint64_t end = CLUSTER_COUNT + 1;
    for (int cluster = 0; cluster < CLUSTER_COUNT; cluster++) {
        const uint32_t length = builder.cursors[cluster];
        builder.cursors[cluster] = (uint32_t)end;
        end += length;
    }
    if (end > MOST_ENTRIES) {
        return gso_object_fail(job->ctx, job->graph, GSO_ERROR_LIMIT,
                               "its %zu lights in view overlap too much: give them a range",
                               renderer->light_count);
    }
    const size_t light_start = gso_divide_up((size_t)end, 4);
    const size_t texel_count = light_start + RECORD_TEXELS * renderer->light_count;
    GSO_TRY(gso_table_reserve(job->ctx, table, texel_count, "scene lights"));
    table->count = texel_count;
    builder.numbers = (float *)table->texels;
    for (int cluster = 0; cluster < CLUSTER_COUNT; cluster++) {
        builder.numbers[cluster] = (float)builder.cursors[cluster];
    }
    builder.numbers[CLUSTER_COUNT] = (float)end;
    enter_lights(&builder, renderer);
    for (size_t i = 0; i < renderer->light_count; i++) {
        memcpy(&table->texels[light_start + RECORD_TEXELS * i], &renderer->lights[i].record,
               sizeof(gso_light_record));
    }
    job->block.cluster_slicing = builder.slicing;
    job->block.light_start = (float)light_start;
    return gso_table_upload(job->ctx, table);
}
