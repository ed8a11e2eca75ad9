/* The steps of a bake, and what lasts from one call to the next. */
#include "scene/render/bake/bake.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/render/indirect/settings.h"

#include <gesso/capabilities.h>

enum {
    DEFAULT_RAYS = 256,
    RAYS_FOR_EMITTERS = 768, /* which only the rays that happen to meet them can find */
    MOST_DEFAULT_HITS = 6 << 20,
    FEWEST_DEFAULT_RAYS = 32,
    DEFAULT_BOUNCES = 12,
    STEPS_IN_BATCH = 256 /* after which the stream's memory can be used again */
};

static void destroy_bake(gso_context *ctx, void *data)
{
    gso_bake *bake = data;
    gso_pool_clear(ctx, &bake->pool);
    gso_texture_destroy(ctx, bake->pages);
    gso_texture_destroy(ctx, bake->directions);
    gso_texture_destroy(ctx, bake->neighbours);
}

/* Its textures are lost, so the next call starts again. */
static gso_result abandon_bake(gso_context *ctx, void *data)
{
    (void)ctx;
    ((gso_bake *)data)->scene.id = 0;
    return GSO_OK;
}

static const gso_object_type bake_type = {"bake", sizeof(gso_bake), destroy_bake,
                                          .restore_early = abandon_bake};

static void end_bake(gso_context *ctx, gso_bounce_light_data *light)
{
    gso_object_destroy(ctx, &bake_type, light->bake);
    light->bake = 0;
}

/* The fewer the planes of probes, the fewer times the scene is drawn. */
static void choose_axes(gso_bake *bake)
{
    const int *counts = bake->probes.grid.counts;
    int across = counts[0] < counts[1] ? 0 : 1;
    across = counts[2] < counts[across] ? 2 : across;
    for (int i = 0; i < 3; i++) {
        bake->axes[i] = (across + 1 + i) % 3;
    }
}

/* False if the views of the rays do not fit in one texture. */
static bool lay_out_hits(gso_bake *bake, int limit, gso_pool_target_key *key)
{
    const int columns = gso_bake_count_along(bake, 0);
    const int rows = gso_bake_count_along(bake, 1);
    const int views = gso_bake_view_count(bake);
    const int square = (int)ceil(sqrt((double)views * rows / columns));
    bake->views_in_row = gso_max_int(gso_min_int(gso_min_int(square, views), limit / columns), 1);
    const size_t height = gso_divide_up((size_t)views, (size_t)bake->views_in_row) * (size_t)rows;
    *key = (gso_pool_target_key){bake->views_in_row * columns,
                                 (int)height,
                                 1,
                                 {GSO_FORMAT_RGBA32UI},
                                 .depth = GSO_FORMAT_DEPTH24};
    return key->width <= limit && height <= (size_t)limit && bake->ray_count <= limit;
}

static int fitted_ray_count(const gso_draw_states *states, const gso_probe_grid *grid)
{
    bool emits = false;
    for (size_t i = 0; i < states->color_state_count; i++) {
        emits |= !gso_vec3_is_zero(states->states[i].material->block.emissive);
    }
    const int room = MOST_DEFAULT_HITS / gso_probe_count(grid) / DEFAULT_RAYS * DEFAULT_RAYS;
    return gso_clamp_int(emits ? room : 0, DEFAULT_RAYS, RAYS_FOR_EMITTERS);
}

static gso_result acquire_hits(const gso_render_job *job, const gso_bounce_light_data *light,
                               gso_bake *bake)
{
    gso_context *ctx = job->ctx;
    const int limit = gso_context_capabilities(ctx)->max_texture_size;
    const int given = (int)gso_round_up((size_t)light->desc.ray_count, 2);
    bake->ray_count = given ? given : fitted_ray_count(&job->renderer->states, &bake->probes.grid);
    gso_pool_target_key key;
    while (!lay_out_hits(bake, limit, &key)) {
        if (given || bake->ray_count <= FEWEST_DEFAULT_RAYS) {
            return gso_object_fail(
                ctx, light, GSO_ERROR_LIMIT,
                "%d rays from each of %d probes do not fit in a texture of %d x %d",
                bake->ray_count, gso_probe_count(&bake->probes.grid), limit, limit);
        }
        bake->ray_count -= FEWEST_DEFAULT_RAYS;
    }
    return gso_pool_acquire_target(ctx, &bake->pool, key, &bake->hits);
}

static gso_result acquire_textures(gso_context *ctx, gso_bake *bake)
{
    const gso_probe_grid *grid = &bake->probes.grid;
    for (gso_probe_part part = 0; part < GSO_PROBE_PART_COUNT; part++) {
        const gso_texture_desc desc = gso_probe_part_describe(grid, part);
        const gso_pool_texture_key key = {desc.format, desc.width, desc.height};
        GSO_TRY(gso_pool_acquire_texture(ctx, &bake->pool, key, &bake->probes.parts[part]));
        if (part == GSO_PROBE_HARMONICS) {
            GSO_TRY(gso_pool_acquire_texture(ctx, &bake->pool, key, &bake->spare_harmonics));
        }
    }
    const gso_pool_texture_key buried = {GSO_FORMAT_R8, GSO_STORED_COLUMNS,
                                         gso_probe_row_count(grid)};
    GSO_TRY(gso_pool_acquire_texture(ctx, &bake->pool, buried, &bake->buried));
    const gso_pool_texture_key shaded = {GSO_FORMAT_RGBA16F, GSO_STORED_COLUMNS * GSO_CHUNK_ROWS,
                                         bake->ray_count};
    GSO_TRY(gso_pool_acquire_texture(ctx, &bake->pool, shaded, &bake->shaded));
    const gso_texture_desc pages = {
        GSO_TEXTURE_ARRAY,          GSO_FORMAT_RGBA16F,      GSO_PAGE_WIDTH,  GSO_PAGE_HEIGHT,
        gso_probe_page_count(grid), .label = "bounce light", .internal = true};
    bake->pages = gso_texture_create(ctx, &pages);
    return gso_scene_created(ctx, bake->pages.id);
}

static gso_result set_up(const gso_render_job *job, const gso_bounce_light_data *light,
                         gso_bake *bake)
{
    const uint32_t layers = job->desc->camera.layers;
    bake->pool.label = "bounce light";
    bake->bounce_count = light->desc.bounce_count ? light->desc.bounce_count : DEFAULT_BOUNCES;
    bake->probes.gain = 1.0f / fmaxf(gso_float_or(job->desc->exposure, 1.0f), 1e-9f);
    GSO_TRY(gso_probe_grid_fit(job->ctx, job->graph, light, layers ? layers : UINT32_MAX,
                               &bake->probes.grid));
    choose_axes(bake);
    GSO_TRY(acquire_hits(job, light, bake));
    GSO_TRY(acquire_textures(job->ctx, bake));
    GSO_TRY(gso_bake_create_tables(job->ctx, bake));
    bake->scene = job->graph->handle;
    return GSO_OK;
}

/* The bake of this scene that is under way, or a new one. */
static gso_result find_bake(const gso_render_job *job, gso_bounce_light_data *light,
                            gso_bake **bake)
{
    *bake = light->bake ? gso_object_get(job->ctx, &bake_type, light->bake) : NULL;
    if (*bake && (*bake)->scene.id == job->graph->handle.id) {
        return GSO_OK;
    }
    end_bake(job->ctx, light);
    *bake = gso_object_create(job->ctx, &bake_type, NULL, true, &light->bake);
    const gso_result result = *bake ? set_up(job, light, *bake) : gso_scene_last_result(job->ctx);
    if (result != GSO_OK) {
        end_bake(job->ctx, light);
    }
    return result;
}

static gso_result keep_result(gso_context *ctx, const gso_bake *bake, gso_bounce_light_data *light)
{
    const gso_probe_set *probes = &bake->probes;
    void *texels =
        gso_allocate(gso_context_allocator(ctx), gso_probe_texels_size(&probes->grid), 1);
    gso_result result =
        texels ? gso_probe_set_read(ctx, probes, texels) : gso_scene_out_of_memory(ctx);
    if (result == GSO_OK) {
        result = gso_bounce_light_adopt(ctx, light, &probes->grid, probes->gain, texels);
    }
    gso_scene_free(ctx, texels);
    return result;
}

/* The last step keeps the result. */
static int step_count_of(const gso_bake *bake)
{
    return gso_bake_view_count(bake) + gso_bake_solve_step_count(bake) + 1;
}

static gso_result run_batch(gso_render_job job, gso_bounce_light_data *light, gso_bake *bake,
                            int end)
{
    const int view_count = gso_bake_view_count(bake);
    GSO_TRY(gso_bake_light_job(&job, bake, bake->steps_done < view_count));
    for (; bake->steps_done < end; bake->steps_done++) {
        const int step = bake->steps_done;
        if (step < view_count) {
            GSO_TRY(gso_bake_trace(&job, bake, step));
        } else if (step + 1 < step_count_of(bake)) {
            GSO_TRY(gso_bake_solve(&job, bake, step - view_count));
        } else {
            GSO_TRY(keep_result(job.ctx, bake, light));
        }
    }
    return GSO_OK;
}

static gso_result run_steps(gso_render_job *job, gso_bounce_light_data *light, int max_steps,
                            gso_bake_progress *progress)
{
    GSO_TRY(gso_scene_graph_update(job->ctx, job->graph));
    GSO_TRY(gso_render_job_attach(job));
    gso_bake *bake = NULL;
    GSO_TRY(find_bake(job, light, &bake));
    const int count = step_count_of(bake);
    const int left = count - bake->steps_done;
    const int end = bake->steps_done + (max_steps > 0 ? gso_min_int(max_steps, left) : left);
    while (bake->steps_done < end) {
        const int batch_end = gso_min_int(bake->steps_done + STEPS_IN_BATCH, end);
        GSO_TRY(gso_render_job_finish(job, run_batch(*job, light, bake, batch_end)));
    }
    if (progress) {
        *progress = (gso_bake_progress){end, count, end == count};
    }
    if (end == count) {
        end_bake(job->ctx, light);
    }
    return GSO_OK;
}

gso_result gso_bounce_light_bake(gso_context *ctx, gso_scene scene, const gso_render_desc *render,
                                 int max_steps, gso_bake_progress *progress)
{
    if (!GSO_DESC_IS_VALID(render) || max_steps < 0) {
        return max_steps < 0 ? GSO_BAD_ARGUMENT(ctx, max_steps) : GSO_BAD_ARGUMENT(ctx, render);
    }
    gso_bounce_light_data *light =
        gso_object_get(ctx, &gso_bounce_light_type, render->bounce_light.id);
    if (!light) {
        return gso_scene_last_result(ctx);
    }
    gso_reflections unused;
    gso_render_desc desc = gso_lighting_of(render, &unused);
    desc.reflections = NULL;
    desc.bounce_light.id = 0;
    desc.shadows.cascade_count = 1;
    desc.shadows.distance = 0.0f;
    desc.shadows.max_lamps = GSO_MAX_SHADOWED_LAMPS;
    gso_render_job job;
    GSO_TRY(gso_render_job_start_unplanned(ctx, scene, &desc, &job));
    return run_steps(&job, light, max_steps, progress);
}
