/* The light table. It starts with a texel for each cluster, which lists up to five lights and may
 * link to another texel with more. With decals, a second grid lists those. After the lists come the
 * records of any lights that the block of lamps has no room for, and of the decals. A pixel so
 * needs one texel and no record from it, in most scenes. */
#include "scene/render/lighting.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/numbers.h"

enum {
    CLUSTER_COUNT = GSO_CLUSTER_COLUMNS * GSO_CLUSTER_ROWS * GSO_CLUSTER_SLICES,
    RECORD_TEXELS = sizeof(gso_light_record) / GSO_TEXEL_SIZE,
    DECAL_TEXELS = sizeof(gso_decal_record) / GSO_TEXEL_SIZE,
    SLICE_GROWTH = 32, /* the last slice is about this much thicker than the first */
    NUMBER_BITS = 19,
    LIGHTS_IN_TEXEL = 5,
    MOST_LIGHTS = (1 << NUMBER_BITS) - 1,
    MOST_RESERVED_SPHERES = 256, /* that are taken to reach every cell */
    MOST_TEXELS = 1 << 23        /* a float says where the records start */
};

/* The lights' numbers count from 1, and the first is in the lowest bits of the three words. */
typedef struct gso_cluster_list {
    uint32_t numbers[3];
    uint32_t next; /* a texel, or 0 */
} gso_cluster_list;

static_assert(sizeof(gso_cluster_list) == GSO_TEXEL_SIZE && NUMBER_BITS * LIGHTS_IN_TEXEL <= 96,
              "shaders/scene/clusters.glsl has this layout");

/* Both ends are included. */
typedef struct cell_range {
    uint8_t first;
    uint8_t last;
} cell_range;

/* The cells of one slice that one light or decal reaches. */
typedef struct gso_cluster_span {
    uint32_t number;
    uint32_t slice; /* those of the decals' grid follow the lights' */
    cell_range columns;
    cell_range rows;
} gso_cluster_span;

static_assert(sizeof(gso_cluster_span) == 12, "it is hashed, so it must have no padding");

/* Around a light or a decal, from the eye. */
typedef struct sphere {
    vec3s center;
    float radius; /* FLT_MAX for what reaches everywhere */
} sphere;

typedef struct cluster_builder {
    const gso_render_job *job;
    gso_vec3 slicing;
    float slice_starts[GSO_CLUSTER_SLICES + 1];
    vec4s clip_steps[3]; /* in clip space: a unit right, up and forward */
    size_t span_count;
    uint64_t entry_count;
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

static size_t count_spheres(const gso_render_job *job)
{
    return job->renderer->light_count + job->renderer->decals.count;
}

/* The lights are first. */
static sphere sphere_at(const gso_render_job *job, size_t index)
{
    const gso_scene_renderer *renderer = job->renderer;
    if (index < renderer->light_count) {
        return (sphere){renderer->lights[index].center, renderer->lights[index].radius};
    }
    const gso_decal_view *decals = &renderer->decals;
    const gso_seen_decal *decal =
        &decals->items[decals->order[index - renderer->light_count].index];
    return (sphere){decal->center, decal->radius};
}

static gso_depth_range depths_of(const gso_render_job *job, const sphere *reach)
{
    const float depth = glms_vec3_dot(reach->center, job->camera.forward);
    return (gso_depth_range){depth - reach->radius, depth + reach->radius};
}

/* The columns and rows that the part of a sphere within one slice can cover. */
static void cover_slice(const cluster_builder *builder, const sphere *reach, gso_cluster_span *span)
{
    const gso_camera_view *camera = &builder->job->camera;
    const vec4s center = glms_mat4_mulv(camera->view_projection, glms_vec4(reach->center, 1.0f));
    const float depth = glms_vec3_dot(reach->center, camera->forward);
    const float front = gso_max_float(builder->slice_starts[span->slice] - depth, -reach->radius);
    const float back = gso_min_float(builder->slice_starts[span->slice + 1] - depth, reach->radius);
    const float gap = gso_max_float(gso_max_float(front, -back), 0.0f);
    const float radius = sqrtf(gso_max_float(reach->radius * reach->radius - gap * gap, 0.0f));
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

static gso_result add_spans(cluster_builder *builder, size_t index)
{
    const gso_render_job *job = builder->job;
    gso_scene_renderer *renderer = job->renderer;
    const bool is_decal = index >= renderer->light_count;
    const uint32_t number = (uint32_t)(is_decal ? index - renderer->light_count : index);
    const sphere reach = sphere_at(job, index);
    const gso_depth_range depths = depths_of(job, &reach);
    if (depths.farthest < job->camera.depths.nearest ||
        depths.nearest > job->camera.depths.farthest) {
        return GSO_OK;
    }
    GSO_TRY(GSO_GROW(job->ctx, renderer->clusters.spans, renderer->clusters.span_capacity,
                     builder->span_count + GSO_CLUSTER_SLICES));
    const uint8_t last = slice_of(builder, depths.farthest);
    for (uint8_t slice = slice_of(builder, depths.nearest); slice <= last; slice++) {
        gso_cluster_span *span = &renderer->clusters.spans[builder->span_count++];
        *span = (gso_cluster_span){
            number, slice, {0, GSO_CLUSTER_COLUMNS - 1}, {0, GSO_CLUSTER_ROWS - 1}};
        if (reach.radius < FLT_MAX) {
            cover_slice(builder, &reach, span);
        }
        span->slice += is_decal ? GSO_CLUSTER_SLICES : 0U;
        builder->entry_count += (uint64_t)(span->columns.last - span->columns.first + 1) *
                                (uint64_t)(span->rows.last - span->rows.first + 1);
    }
    return GSO_OK;
}

static inline void add_to_list(gso_cluster_list *list, uint32_t number, gso_cluster_list *texels,
                               uint32_t *texel_count)
{
    if (list->numbers[2] >> (NUMBER_BITS * (LIGHTS_IN_TEXEL - 1) - 64)) {
        texels[*texel_count] = *list;
        *list = (gso_cluster_list){.next = (*texel_count)++};
    }
    list->numbers[2] = list->numbers[2] << NUMBER_BITS | list->numbers[1] >> (32 - NUMBER_BITS);
    list->numbers[1] = list->numbers[1] << NUMBER_BITS | list->numbers[0] >> (32 - NUMBER_BITS);
    list->numbers[0] = list->numbers[0] << NUMBER_BITS | number;
}

static uint32_t count_clusters(const gso_render_job *job)
{
    return job->renderer->decals.count > 0 ? 2 * CLUSTER_COUNT : CLUSTER_COUNT;
}

/* Returns the number of texels that the lists take. */
static uint32_t write_lists(const cluster_builder *builder, gso_clusters *clusters)
{
    uint32_t texel_count = count_clusters(builder->job);
    memset(clusters->texels, 0, texel_count * sizeof *clusters->texels);
    for (size_t i = builder->span_count; i-- > 0;) {
        const gso_cluster_span span = clusters->spans[i];
        for (uint32_t row = span.rows.first; row <= span.rows.last; row++) {
            gso_cluster_list *lists =
                &clusters->texels[(span.slice * GSO_CLUSTER_ROWS + row) * GSO_CLUSTER_COLUMNS];
            for (int column = span.columns.first; column <= span.columns.last; column++) {
                add_to_list(&lists[column], span.number + 1, clusters->texels, &texel_count);
            }
        }
    }
    return texel_count;
}

/* The slices end where the lamps do, so that a vast scene does not put them all in the first. */
static void lay_out_slices(cluster_builder *builder)
{
    const gso_render_job *job = builder->job;
    const gso_camera_view *camera = &job->camera;
    gso_depth_range depths = camera->depths;
    float lit_to = depths.nearest + 1e-6f * (depths.farthest - depths.nearest);
    for (size_t i = 0; i < count_spheres(job); i++) {
        const sphere reach = sphere_at(job, i);
        lit_to = gso_max_float(lit_to, depths_of(job, &reach).farthest);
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

static gso_result fit_table(const gso_render_job *job, size_t texel_count)
{
    return gso_table_fit(job->ctx, &job->renderer->clusters.table, GSO_FORMAT_RGBA32UI, texel_count,
                         "scene lights");
}

static size_t count_record_texels(size_t light_count, size_t decal_count)
{
    return RECORD_TEXELS * (light_count - gso_min_size(light_count, GSO_BLOCK_LAMPS)) +
           DECAL_TEXELS * decal_count;
}

/* After the lists, which take `start` texels. */
static void write_records(gso_render_job *job, size_t start)
{
    const gso_scene_renderer *renderer = job->renderer;
    const gso_decal_view *decals = &renderer->decals;
    gso_cluster_list *next = renderer->clusters.texels + start;
    for (size_t i = GSO_BLOCK_LAMPS; i < renderer->light_count; i++, next += RECORD_TEXELS) {
        memcpy(next, &renderer->lights[i].record, sizeof(gso_light_record));
    }
    job->block.light_start = (float)start;
    job->block.decal_start = decals->count > 0 ? (int32_t)(next - renderer->clusters.texels) : 0;
    for (size_t i = 0; i < decals->count; i++, next += DECAL_TEXELS) {
        memcpy(next, &decals->items[decals->order[i].index].record, sizeof(gso_decal_record));
    }
}

static gso_result upload_table(gso_render_job *job, const cluster_builder *builder)
{
    const gso_scene_renderer *renderer = job->renderer;
    gso_clusters *clusters = &job->renderer->clusters;
    const size_t record_texels = count_record_texels(renderer->light_count, renderer->decals.count);
    const uint64_t most_list_texels = count_clusters(job) + builder->entry_count / LIGHTS_IN_TEXEL;
    if (count_spheres(job) > MOST_LIGHTS || most_list_texels > MOST_TEXELS) {
        return gso_object_fail(job->ctx, job->graph, GSO_ERROR_LIMIT,
                               "its %zu lights%s in view overlap too much: give them a range",
                               count_spheres(job), renderer->decals.count ? " and decals" : "");
    }
    const uint64_t hash =
        gso_hash(clusters->spans, builder->span_count * sizeof *clusters->spans, 1);
    job->block.light_start = CLUSTER_COUNT;
    if (record_texels == 0 && hash == clusters->hash) {
        return GSO_OK;
    }
    clusters->hash = 0;
    GSO_TRY(GSO_GROW(job->ctx, clusters->texels, clusters->texel_capacity,
                     (size_t)most_list_texels + record_texels));
    const size_t list_texels = write_lists(builder, clusters);
    write_records(job, list_texels);
    const size_t texel_count = list_texels + record_texels;
    GSO_TRY(fit_table(job, texel_count));
    GSO_TRY(gso_table_write_async(job->ctx, &clusters->table, 0, texel_count, clusters->texels));
    clusters->hash = hash;
    return GSO_OK;
}

/* A block must be bound whole, but only the records in use are written. */
static gso_result upload_lamps(gso_render_job *job)
{
    const gso_scene_renderer *renderer = job->renderer;
    const size_t count = gso_min_size(renderer->light_count, GSO_BLOCK_LAMPS);
    const size_t lights_size = GSO_BLOCK_LAMPS * sizeof(gso_light_record);
    const size_t shadows_size =
        renderer->light_features & GSO_LAMP_SHADOWS ? sizeof renderer->lamp_shadows : 0;
    gso_light_record *records =
        gso_stream_map(job->ctx, renderer->stream, lights_size + shadows_size, &job->lamps_range);
    if (!records) {
        return gso_scene_last_result(job->ctx);
    }
    for (size_t i = 0; i < count; i++) {
        records[i] = renderer->lights[i].record;
    }
    const size_t used = (size_t)renderer->lamp_shadow_count * sizeof(gso_shadow_record);
    memcpy(records + GSO_BLOCK_LAMPS, renderer->lamp_shadows, used);
    return gso_stream_commit(job->ctx, renderer->stream,
                             used > 0 ? lights_size + used : count * sizeof *records);
}

gso_result gso_clusters_upload(gso_render_job *job)
{
    const gso_render_plan *plan = &job->plan;
    job->block.cluster_grid = gso_cluster_grid(
        plan->buffered ? (gso_rect){0, 0, plan->buffer.width, plan->buffer.height} : plan->area);
    job->block.flipped_rows = plan->upside_down ? (float)plan->buffer.height : 0.0f;
    const bool has_lamps = (job->renderer->light_features & GSO_LIT_BY_CLUSTERS) != 0;
    if (!has_lamps && !job->renderer->has_decals) {
        return GSO_OK;
    }
    GSO_TRY(has_lamps ? upload_lamps(job) : GSO_OK);
    if (count_spheres(job) == 0) {
        return fit_table(job, 1);
    }
    cluster_builder builder = {job};
    lay_out_slices(&builder);
    job->block.cluster_slicing = builder.slicing;
    for (size_t i = 0; i < count_spheres(job); i++) {
        GSO_TRY(add_spans(&builder, i));
    }
    return upload_table(job, &builder);
}

gso_result gso_clusters_reserve(const gso_render_job *job)
{
    gso_clusters *clusters = &job->renderer->clusters;
    const size_t lamps = (size_t)job->lamp_count;
    const size_t count = lamps + job->graph->decal_count;
    if (count == 0) {
        return GSO_OK;
    }
    const size_t entries = gso_min_size(count, MOST_RESERVED_SPHERES) * CLUSTER_COUNT;
    const size_t texels = 2 * (size_t)CLUSTER_COUNT + entries / LIGHTS_IN_TEXEL +
                          count_record_texels(lamps, job->graph->decal_count);
    clusters->hash = texels > clusters->table.capacity ? 0 : clusters->hash;
    GSO_TRY(GSO_GROW(job->ctx, clusters->spans, clusters->span_capacity,
                     (count + 1) * GSO_CLUSTER_SLICES));
    GSO_TRY(GSO_GROW(job->ctx, clusters->texels, clusters->texel_capacity, texels));
    return fit_table(job, texels);
}
