/* From what the rays of a bake met to what its probes hold. */
#include "scene/render/bake/bake.h"

#include "base/error.h"

enum {
    /* Early bounces use one ray in so many, a different one each time. The later ones average the
     * noise away. Every sixth point of the spiral is still well spread. */
    EARLY_RAY_STRIDE = 6,
    FEWEST_EARLY_RAYS = 24,
    LATE_BOUNCES = 2,
    MOST_BINDINGS = 12
};

static const gso_utility survey = {"scene bake survey", "#include <gesso/scene/bake/survey.frag>",
                                   .options = {"GSO_FIND_BURIED"}};
static const gso_utility bounce = {"scene bake bounce", "#include <gesso/scene/bake/bounce.frag>",
                                   .options = {"GSO_SHADE", "GSO_ENVIRONMENT"}};

static const gso_utility smoothing = {"scene bake smoothing",
                                      "#include <gesso/scene/bake/smooth.frag>"};

typedef struct solver_pass {
    const gso_utility *utility;
    unsigned options;
    gso_texture written;
    gso_rect area;
    const gso_binding *bindings;
    int binding_count;
} solver_pass;

static gso_result run(const gso_render_job *job, const gso_bake *bake, solver_pass pass)
{
    gso_binding bindings[MOST_BINDINGS] = {
        gso_bind_range("gso_surroundings_block", job->around_range, GSO_ACCESS_READ),
        gso_bind_texture("hits", bake->hits.colors[0], (gso_sampler){0}),
        gso_bind_texture("directions", bake->directions, (gso_sampler){0}),
        gso_bind_ivec3("view_axes", bake->axes[0], bake->axes[1], bake->axes[2]),
        gso_bind_int("views_in_row", bake->views_in_row),
    };
    const int shared = 5;
    assert(shared + pass.binding_count <= MOST_BINDINGS);
    memcpy(&bindings[shared], pass.bindings, (size_t)pass.binding_count * sizeof *bindings);
    const gso_pass_desc into = {gso_texture_target(job->ctx, pass.written), pass.area,
                                .colors[0].load = GSO_LOAD_KEEP, .label = pass.utility->label};
    GSO_TRY(gso_scene_created(job->ctx, into.target.id));
    GSO_TRY(gso_pass_begin(job->ctx, &into));
    const gso_utility_variant variant =
        gso_utility_variant_of(pass.utility, pass.options, (gso_output_features){0});
    return gso_render_job_end_pass(
        job, gso_utility_draw(job->ctx, variant, bindings, shared + pass.binding_count));
}

static int chunk_count(const gso_bake *bake)
{
    return (int)gso_divide_up((size_t)gso_probe_row_count(&bake->probes.grid), GSO_CHUNK_ROWS);
}

/* Of a texture with this many texels across and down for each probe. */
static gso_rect area_of_chunk(const gso_bake *bake, int chunk, int across, int down)
{
    const int first = chunk * GSO_CHUNK_ROWS;
    const int count = gso_min_int(GSO_CHUNK_ROWS, gso_probe_row_count(&bake->probes.grid) - first);
    return (gso_rect){0, first * down, GSO_STORED_COLUMNS * across, count * down};
}

static gso_result survey_chunk(const gso_render_job *job, const gso_bake *bake, int chunk)
{
    const gso_binding count = gso_bind_int("ray_count", bake->ray_count);
    GSO_TRY(
        run(job, bake,
            (solver_pass){&survey, 1, bake->buried, area_of_chunk(bake, chunk, 1, 1), &count, 1}));
    const gso_binding bindings[] = {
        gso_bind_texture("buried", bake->buried, (gso_sampler){0}),
        gso_bind_texture("neighbours", bake->neighbours, (gso_sampler){0}),
    };
    const gso_rect area = area_of_chunk(bake, chunk, GSO_DISTANCE_SIDE, GSO_DISTANCE_SIDE);
    return run(job, bake,
               (solver_pass){&survey, 0, bake->probes.parts[GSO_PROBE_DISTANCES], area, bindings,
                             GSO_COUNT(bindings)});
}

static gso_result bounce_chunk(const gso_render_job *job, const gso_bake *bake, int number,
                               int chunk)
{
    const bool early = number < bake->bounce_count - LATE_BOUNCES &&
                       bake->ray_count >= EARLY_RAY_STRIDE * FEWEST_EARLY_RAYS;
    const int stride = early ? EARLY_RAY_STRIDE : 1;
    const int first_ray = number % stride;
    const int ray_count = (int)gso_divide_up((size_t)(bake->ray_count - first_ray), (size_t)stride);
    const gso_rect probes = area_of_chunk(bake, chunk, 1, 1);
    gso_binding bindings[] = {
        gso_bind_int("first_probe", probes.y * probes.width),
        gso_bind_ivec3("rays", first_ray, stride, ray_count),
        gso_bind_texture("earlier", bake->pages, (gso_sampler){0}),
        gso_bind_int("has_earlier", number > 0),
        gso_bind_range("gso_frame_block", job->block_range, GSO_ACCESS_READ),
        gso_bind_texture("gso_lighting_atlas", job->lighting_atlas, (gso_sampler){0}),
    };
    const unsigned both_options = 3;
    const gso_rect rays = {0, 0, probes.width * probes.height, ray_count};
    GSO_TRY(run(
        job, bake,
        (solver_pass){&bounce, both_options, bake->shaded, rays, bindings, GSO_COUNT(bindings)}));
    bindings[2] = gso_bind_texture("shaded", bake->shaded, (gso_sampler){0});
    return run(job, bake,
               (solver_pass){&bounce, 0, bake->probes.parts[GSO_PROBE_HARMONICS],
                             area_of_chunk(bake, chunk, GSO_HARMONICS, 1), bindings, 3});
}

static gso_result smooth(const gso_render_job *job, gso_bake *bake)
{
    gso_texture *harmonics = &bake->probes.parts[GSO_PROBE_HARMONICS];
    for (int axis = 0; axis < 3; axis++) {
        const gso_texture rough = *harmonics;
        const gso_binding bindings[] = {
            gso_bind_range("gso_surroundings_block", job->around_range, GSO_ACCESS_READ),
            gso_bind_texture("harmonics", rough, (gso_sampler){0}),
            gso_bind_texture("distances", bake->probes.parts[GSO_PROBE_DISTANCES],
                             (gso_sampler){0}),
            gso_bind_int("axis", axis),
        };
        GSO_TRY(gso_utility_run(
            job->ctx, gso_utility_variant_of(&smoothing, 0, (gso_output_features){0}),
            gso_texture_target(job->ctx, bake->spare_harmonics), bindings, GSO_COUNT(bindings)));
        *harmonics = bake->spare_harmonics;
        bake->spare_harmonics = rough;
    }
    return GSO_OK;
}

/* Each chunk is surveyed, then each is worked out for every bounce, and then all are smoothed. */
int gso_bake_solve_step_count(const gso_bake *bake)
{
    return chunk_count(bake) * (1 + bake->bounce_count) + 1;
}

gso_result gso_bake_solve(const gso_render_job *job, gso_bake *bake, int step)
{
    const int chunk = step % chunk_count(bake);
    const int number = step / chunk_count(bake) - 1;
    if (number < 0) {
        return survey_chunk(job, bake, chunk);
    }
    if (number == bake->bounce_count) {
        return smooth(job, bake);
    }
    if (number > 0 && chunk == 0) {
        GSO_TRY(
            gso_probe_pages_draw(job->ctx, &job->renderer->buffers, &bake->probes, bake->pages, 0));
    }
    return bounce_chunk(job, bake, number, chunk);
}
