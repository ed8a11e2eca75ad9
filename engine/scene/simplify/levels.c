/* A chain of levels, each simplified from the one before, and the sizes at which they are used. */
#include "scene/simplify/simplifier.h"

#ifdef GSO_HAS_MESHOPT

#include "base/error.h"
#include "base/memory.h"

#include <meshoptimizer.h>

/* meshoptimizer's error is a mean over the faces around a vertex. The farthest that a surface has
 * moved is about this many times that. */
#define WORST_TO_MEAN 1.5f

/* It does not see how normals and UVs are bent, or what a vertex function needs. So a level counts
 * as being wrong by at least this part of its mean edge, and by more where it crosses seams. */
#define ERROR_OF_AN_EDGE (1.0f / 16.0f)
#define ERROR_OF_A_CROSSING (1.0f / 2.0f)

/* As a part of the mesh's size. A level that is worse has no shape left. */
#define LARGEST_ERROR 0.2f

enum {
    FEWEST_TRIANGLES = 8
};

/* Each gives up more of the mesh's structure than the one before. */
typedef enum method {
    KEEP_SEAMS,
    CROSS_SEAMS,
    MERGE_PARTS, /* clusters vertices, whatever joins them */
    METHOD_COUNT
} method;

typedef struct chain {
    gso_simplifier simplifier;
    const gso_simplify_desc *settings;
    float error; /* of the latest level, as it has added up */
    /* These have room for the full mesh. */
    uint32_t *results[METHOD_COUNT];
    uint32_t *input;
    uint32_t *wedge_of;
    gso_vec3 *positions;
} chain;

typedef struct attempt {
    method used;
    gso_index_list triangles;
    float error;
} attempt;

/* meshoptimizer takes any two vertices at one position for a seam, even if one is unused. So it is
 * given only those in use, which this returns the number of. */
static size_t gather_input(const chain *work, method way)
{
    const gso_simplifier *simplifier = &work->simplifier;
    const gso_index_list triangles = simplifier->triangles;
    for (size_t i = 0; i < triangles.count; i++) {
        const uint32_t wedge = triangles.items[i];
        work->input[i] = way == KEEP_SEAMS ? wedge : simplifier->wedges[wedge].sheet;
    }
    const size_t wedge_count = simplifier->mesh->layout.vertex_count;
    for (uint32_t wedge = 0; wedge < wedge_count; wedge++) {
        work->wedge_of[wedge] = wedge;
    }
    const size_t count = meshopt_optimizeVertexFetch(work->wedge_of, work->input, triangles.count,
                                                     work->wedge_of, wedge_count, sizeof(uint32_t));
    for (size_t i = 0; i < count; i++) {
        work->positions[i] = simplifier->guides[work->wedge_of[i]];
    }
    return count;
}

static attempt simplify(const chain *work, method way, size_t target)
{
    const size_t vertex_count = gather_input(work, way);
    const size_t index_count = work->simplifier.triangles.count;
    const float *positions = &work->positions->x;
    uint32_t *result = work->results[way];
    attempt made = {way, {result}};
    if (way == MERGE_PARTS) {
        made.triangles.count = meshopt_simplifySloppy(result, work->input, index_count, positions,
                                                      vertex_count, sizeof(gso_vec3),
#if MESHOPTIMIZER_VERSION >= 250
                                                      NULL, /* no vertex is locked */
#endif
                                                      target, LARGEST_ERROR, &made.error);
    } else {
        made.triangles.count =
            meshopt_simplify(result, work->input, index_count, positions, vertex_count,
                             sizeof(gso_vec3), target, LARGEST_ERROR, 0, &made.error);
    }
    made.error *= meshopt_simplifyScale(positions, vertex_count, sizeof(gso_vec3));
    for (size_t i = 0; i < made.triangles.count; i++) {
        result[i] = work->wedge_of[result[i]];
    }
    return made;
}

/* Its error, with a guess at what the structure that it gave up was worth. It is endless if the
 * attempt fell well short. */
static float cost_of(const chain *work, const attempt *made, size_t target)
{
    const size_t before = work->simplifier.triangles.count;
    if (made->triangles.count == 0 || made->triangles.count > target + (before - target) / 4) {
        return INFINITY;
    }
    const float edge = gso_mean_edge(work->simplifier.mesh, made->triangles);
    return made->error + (float)made->used * ERROR_OF_AN_EDGE * edge;
}

/* With no triangles if every method falls short. */
static attempt simplify_best(const chain *work, size_t target)
{
    attempt best = {0};
    float least = INFINITY;
    for (method way = work->simplifier.crosses_seams ? CROSS_SEAMS : KEEP_SEAMS; way < METHOD_COUNT;
         way++) {
        const attempt made = simplify(work, way, target);
        const float cost = cost_of(work, &made, target);
        if (cost < least) {
            best = made;
            least = cost;
        }
        if (least < INFINITY && least <= (float)(way + 1) * ERROR_OF_AN_EDGE *
                                             gso_mean_edge(work->simplifier.mesh, best.triangles)) {
            break;
        }
    }
    return best;
}

/* False if it can go no further. */
static bool take_step(chain *work)
{
    gso_index_list *triangles = &work->simplifier.triangles;
    const size_t count = triangles->count / 3;
    const size_t target = (size_t)((double)count * work->settings->ratio);
    if (target < FEWEST_TRIANGLES) {
        return false;
    }
    const attempt made = simplify_best(work, 3 * target);
    if (made.triangles.count == 0 || made.triangles.count >= triangles->count) {
        return false;
    }
    work->simplifier.crosses_seams = made.used != KEEP_SEAMS;
    triangles->count = made.triangles.count;
    memcpy(triangles->items, made.triangles.items, triangles->count * sizeof *triangles->items);
    work->error += made.error;
    return true;
}

static float pixels_for(const chain *work, float crossing_share)
{
    const gso_mesh_data *mesh = work->simplifier.mesh;
    const float edge = gso_mean_edge(mesh, work->simplifier.triangles);
    const float error = fmaxf(WORST_TO_MEAN * work->error,
                              edge * (ERROR_OF_AN_EDGE + ERROR_OF_A_CROSSING * crossing_share));
    const float diameter = gso_vec3_distance(mesh->bounds.min, mesh->bounds.max);
    return fminf(work->settings->pixel_error * (diameter / error), FLT_MAX);
}

/* A level that is good from as near as the one before it takes that one's place. */
static gso_result add_level(const chain *work, gso_lod *lods, int *count)
{
    const gso_simplifier *simplifier = &work->simplifier;
    gso_context *ctx = simplifier->ctx;
    gso_corner *corners =
        gso_allocate(gso_context_allocator(ctx), simplifier->triangles.count, sizeof *corners);
    if (!corners) {
        return gso_scene_out_of_memory(ctx);
    }
    gso_lod lod = {.pixels = pixels_for(work, gso_choose_corners(simplifier, corners))};
    const float least =
        fmaxf(work->settings->vanish_pixels, work->settings->pixel_error / LARGEST_ERROR);
    const gso_result result =
        lod.pixels > least ? gso_create_level_mesh(simplifier, corners, &lod.mesh) : GSO_OK;
    gso_scene_free(ctx, corners);
    while (lod.mesh.id && *count > 0 && lods[*count - 1].pixels <= lod.pixels) {
        gso_mesh_destroy(ctx, lods[--*count].mesh);
    }
    if (lod.mesh.id) {
        lods[(*count)++] = lod;
    }
    return result;
}

static gso_result allocate_scratch(chain *work)
{
    const gso_simplifier *simplifier = &work->simplifier;
    const gso_allocator *allocator = gso_context_allocator(simplifier->ctx);
    const size_t vertex_count = simplifier->mesh->layout.vertex_count;
    const size_t index_count = simplifier->triangles.count;
    work->input = gso_allocate(allocator, index_count, (1 + METHOD_COUNT) * sizeof(uint32_t));
    work->wedge_of = gso_allocate(allocator, vertex_count, sizeof *work->wedge_of);
    work->positions = gso_allocate(allocator, vertex_count, sizeof *work->positions);
    if (!work->input || !work->wedge_of || !work->positions) {
        return gso_scene_out_of_memory(simplifier->ctx);
    }
    for (size_t way = 0; way < METHOD_COUNT; way++) {
        work->results[way] = work->input + (1 + way) * index_count;
    }
    return GSO_OK;
}

static gso_result add_levels(chain *work, gso_lod *lods, int *count)
{
    GSO_TRY(gso_simplifier_weld(&work->simplifier));
    GSO_TRY(allocate_scratch(work));
    while (*count < work->settings->max_levels && take_step(work)) {
        GSO_TRY(add_level(work, lods, count));
    }
    return GSO_OK;
}

/* So that no guide overflows. */
static bool morphs_are_moderate(const gso_mesh_data *mesh)
{
    for (size_t target = 0; target < mesh->layout.morph_count; target++) {
        const gso_bounds *offsets = &mesh->part_bounds[mesh->layout.joint_count + target];
        if (!isfinite(gso_vec3_length(offsets->min) + gso_vec3_length(offsets->max))) {
            return false;
        }
    }
    return true;
}

gso_result gso_make_levels(gso_context *ctx, const gso_mesh_data *mesh,
                           const gso_simplify_desc *settings, gso_lod *lods, int *count)
{
    const float diameter = gso_vec3_distance(mesh->bounds.min, mesh->bounds.max);
    if ((double)gso_mesh_triangle_count(&mesh->layout) * settings->ratio < FEWEST_TRIANGLES ||
        !isnormal(diameter) || !morphs_are_moderate(mesh)) {
        return GSO_OK;
    }
    chain work = {{ctx, mesh}, settings};
    const gso_result result = add_levels(&work, lods, count);
    gso_simplifier_free(&work.simplifier);
    gso_scene_free(ctx, work.input);
    gso_scene_free(ctx, work.wedge_of);
    gso_scene_free(ctx, work.positions);
    return result;
}

#endif
