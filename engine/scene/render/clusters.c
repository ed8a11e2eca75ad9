/* The light table. Read as whole numbers, four to a texel, it holds where each cluster's list
 * starts, one more for the end of the last, and then the lists of light numbers. A record for each
 * light follows, from the texel `light_start`. */
#include "scene/render/lighting.h"

#include "base/error.h"
#include "base/numbers.h"

enum {
    CLUSTER_COUNT = GSO_CLUSTER_COLUMNS * GSO_CLUSTER_ROWS * GSO_CLUSTER_SLICES,
    RECORD_TEXELS = sizeof(gso_light_record) / GSO_TEXEL_SIZE,
    SLICE_GROWTH = 32,     /* the last slice is about this much thicker than the first */
    MOST_ENTRIES = 1 << 24 /* floats count no higher */
};

/* Both ends are included. */
typedef struct cell_range {
    uint8_t first;
    uint8_t last;
} cell_range;

/* The cells of one slice that one light reaches. */
typedef struct gso_cluster_span {
    uint32_t light;
    uint8_t slice;
    cell_range columns;
    cell_range rows;
} gso_cluster_span;

typedef struct cluster_builder {
    const gso_render_job *job;
    gso_vec3 slicing;
    float slice_starts[GSO_CLUSTER_SLICES + 1];
    vec4s clip_steps[3]; /* in clip space: a unit right, up and forward */
    size_t span_count;
    uint32_t cursors[CLUSTER_COUNT]; /* first the length of each list, then where it has got to */
} cluster_builder;

static uint8_t cell_of(float place, int count)
{
    return (uint8_t)gso_min_float(gso_max_float(0.0f, place), (float)(count - 1));
}

static uint8_t slice_of(const cluster_builder *builder, float depth)
{
    const gso_vec3 slicing = builder->slicing;
    return cell_of(log2f(fmaxf((depth - slicing.x) * slicing.y, 0.0f) + 1.0f) * slicing.z,
                   GSO_CLUSTER_SLICES);
}

static gso_depth_range depths_of(const gso_render_job *job, const gso_local_light *light)
{
    const float depth = glms_vec3_dot(light->center, job->camera.forward);
    return (gso_depth_range){depth - light->radius, depth + light->radius};
}

/* The columns and rows that the part of a light's sphere within one slice can cover. */
static void cover_slice(const cluster_builder *builder, const gso_local_light *light,
                        gso_cluster_span *span)
{
    const gso_camera_view *camera = &builder->job->camera;
    const vec4s center = glms_mat4_mulv(camera->view_projection, glms_vec4(light->center, 1.0f));
    const float depth = glms_vec3_dot(light->center, camera->forward);
    const float front = gso_max_float(builder->slice_starts[span->slice] - depth, -light->radius);
    const float back = gso_min_float(builder->slice_starts[span->slice + 1] - depth, light->radius);
    const float gap = gso_max_float(gso_max_float(front, -back), 0.0f);
    const float radius = sqrtf(gso_max_float(light->radius * light->radius - gap * gap, 0.0f));
    gso_bounds seen = gso_bounds_empty();
    for (int corner = 0; corner < 8; corner++) {
        vec4s clip = glms_vec4_muladds(builder->clip_steps[2], corner & 4 ? back : front, center);
        clip = glms_vec4_muladds(builder->clip_steps[0], corner & 1 ? radius : -radius, clip);
        clip = glms_vec4_muladds(builder->clip_steps[1], corner & 2 ? radius : -radius, clip);
        const float scale = 0.5f / gso_max_float(1e-20f, clip.w);
        gso_bounds_add_point(&seen, (gso_vec3){0.5f + clip.x * scale, 0.5f - clip.y * scale});
    }
    span->columns = (cell_range){cell_of(seen.min.x * GSO_CLUSTER_COLUMNS, GSO_CLUSTER_COLUMNS),
                                 cell_of(seen.max.x * GSO_CLUSTER_COLUMNS, GSO_CLUSTER_COLUMNS)};
    span->rows = (cell_range){cell_of(seen.min.y * GSO_CLUSTER_ROWS, GSO_CLUSTER_ROWS),
                              cell_of(seen.max.y * GSO_CLUSTER_ROWS, GSO_CLUSTER_ROWS)};
}

static gso_result add_spans(cluster_builder *builder, uint32_t number)
{
    const gso_render_job *job = builder->job;
    gso_scene_renderer *renderer = job->renderer;
    const gso_local_light *light = &renderer->lights[number];
    const gso_depth_range depths = depths_of(job, light);
    if (depths.farthest < job->camera.depths.nearest ||
        depths.nearest > job->camera.depths.farthest) {
        return GSO_OK;
    }
    GSO_TRY(GSO_GROW(job->ctx, renderer->cluster_spans, renderer->cluster_span_capacity,
                     builder->span_count + GSO_CLUSTER_SLICES));
    const uint8_t last = slice_of(builder, depths.farthest);
    for (uint8_t slice = slice_of(builder, depths.nearest); slice <= last; slice++) {
        gso_cluster_span *span = &renderer->cluster_spans[builder->span_count++];
        *span = (gso_cluster_span){
            number, slice, {0, GSO_CLUSTER_COLUMNS - 1}, {0, GSO_CLUSTER_ROWS - 1}};
        if (light->record.locality > 0.0f) {
            cover_slice(builder, light, span);
        }
    }
    return GSO_OK;
}

/* Moves the cursors on, and unless `numbers` is NULL writes the lists. */
static inline void enter_spans(cluster_builder *builder, float *numbers)
{
    for (size_t i = 0; i < builder->span_count; i++) {
        const gso_cluster_span span = builder->job->renderer->cluster_spans[i];
        for (int row = span.rows.first; row <= span.rows.last; row++) {
            uint32_t *cursors =
                &builder->cursors[(span.slice * GSO_CLUSTER_ROWS + row) * GSO_CLUSTER_COLUMNS];
            for (int column = span.columns.first; column <= span.columns.last; column++) {
                if (numbers) {
                    numbers[cursors[column]] = (float)span.light;
                }
                cursors[column]++;
            }
        }
    }
}

/* The slices end where the lamps do, so that a vast scene does not put them all in the first. */
static void lay_out_slices(cluster_builder *builder)
{
    const gso_render_job *job = builder->job;
    const gso_camera_view *camera = &job->camera;
    gso_depth_range depths = camera->depths;
    float lit_to = depths.nearest + 1e-6f * (depths.farthest - depths.nearest);
    for (size_t i = 0; i < job->renderer->light_count; i++) {
        lit_to = gso_max_float(lit_to, depths_of(job, &job->renderer->lights[i]).farthest);
    }
    depths.farthest = lit_to > depths.nearest ? fminf(depths.farthest, lit_to) : depths.farthest;
    const gso_vec3 slicing = {depths.nearest,
                              (SLICE_GROWTH - 1) / (depths.farthest - depths.nearest),
                              GSO_CLUSTER_SLICES / log2f(SLICE_GROWTH)};
    builder->slicing = slicing;
    for (int slice = 0; slice <= GSO_CLUSTER_SLICES; slice++) {
        builder->slice_starts[slice] =
            slicing.x + (exp2f((float)slice / slicing.z) - 1.0f) / slicing.y;
    }
    const vec3s axes[] = {gso_direction_of(glms_vec3(camera->to_offsets.col[0])),
                          gso_direction_of(glms_vec3(camera->to_offsets.col[1])), camera->forward};
    for (int i = 0; i < GSO_COUNT(axes); i++) {
        builder->clip_steps[i] = glms_mat4_mulv(camera->view_projection, glms_vec4(axes[i], 0.0f));
    }
}

gso_result gso_clusters_upload(gso_render_job *job)
{
    gso_scene_renderer *renderer = job->renderer;
    cluster_builder builder = {job};
    lay_out_slices(&builder);
    for (uint32_t number = 0; number < renderer->light_count; number++) {
        GSO_TRY(add_spans(&builder, number));
    }
    enter_spans(&builder, NULL);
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
    GSO_TRY(gso_table_fit(job->ctx, &renderer->light_table, GSO_FORMAT_RGBA32F, texel_count,
                          GSO_LIGHT_TABLE_LABEL));
    GSO_TRY(
        GSO_GROW(job->ctx, renderer->light_texels, renderer->light_texel_capacity, texel_count));
    renderer->light_texels[light_start - 1] = (gso_vec4){0};
    float *numbers = (float *)renderer->light_texels;
    for (int cluster = 0; cluster < CLUSTER_COUNT; cluster++) {
        numbers[cluster] = (float)builder.cursors[cluster];
    }
    numbers[CLUSTER_COUNT] = (float)end;
    enter_spans(&builder, numbers);
    for (size_t i = 0; i < renderer->light_count; i++) {
        memcpy(&renderer->light_texels[light_start + RECORD_TEXELS * i],
               &renderer->lights[i].record, sizeof(gso_light_record));
    }
    job->block.cluster_slicing = builder.slicing;
    job->block.light_start = (float)light_start;
    return gso_table_write_async(job->ctx, &renderer->light_table, 0, texel_count,
                                 renderer->light_texels);
}
