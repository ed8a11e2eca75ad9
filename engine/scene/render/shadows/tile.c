#include "scene/render/shadows/tile.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/numbers.h"
#include "scene/render/pass.h"

/* A lamp's near plane, as a share of its far one, unless a caster is nearer. */
#define NEAREST_SHARE 1e-3f
#define DEPTH_MARGIN 0.01f

static uint64_t hash_texture(gso_context *ctx, gso_texture texture, uint64_t hash)
{
    gso_texture_info info;
    return texture.id && gso_texture_get_info(ctx, texture, &info) == GSO_OK
               ? gso_hash(&info.revision, sizeof info.revision, hash)
               : hash;
}

/* A material's GLSL may read any of its textures, the time, and where the camera is. */
static uint64_t hash_material(const gso_render_job *job, const gso_material_data *material,
                              uint64_t hash)
{
    const gso_material_state *state = &material->state;
    hash = gso_hash(&material->revision, sizeof material->revision, hash);
    hash += state->features.transparency == GSO_TRANSPARENCY_BLEND && job->desc->shadows.fading;
    if (!gso_material_has_functions(&state->features)) {
        return hash_texture(job->ctx, state->desc.base_color_map.texture, hash);
    }
    for (int i = 0; i < state->features.texture_count; i++) {
        hash = hash_texture(job->ctx, state->textures[i].texture, hash);
    }
    for (int i = 0; i < state->desc.binding_count; i++) {
        hash = hash_texture(job->ctx, state->bindings[i].texture, hash);
    }
    hash = state->may_read_time ? gso_hash(&job->block.time, sizeof job->block.time, hash) : hash;
    return state->may_read_view ? gso_hash(&job->block, offsetof(gso_frame_block, exposure), hash)
                                : hash;
}

static uint64_t hash_materials(const gso_render_job *job, const gso_shadow_tile *tile)
{
    const float lod_scale = gso_scene_has(job, GSO_HAS_LEVELS) ? job->desc->lod_scale : 0.0f;
    uint64_t hash = gso_hash(&lod_scale, sizeof lod_scale, 0);
    const gso_draw_states *states = &job->renderer->states;
    const bool listed = tile->material_count <= GSO_MOST_TILE_MATERIALS;
    for (size_t i = 0; listed && i < tile->material_count; i++) {
        hash = hash_material(job, tile->materials[i], hash);
    }
    for (size_t i = states->color_state_count; !listed && i < states->state_count; i++) {
        const gso_material_data *material = states->states[i].material;
        hash = material ? hash_material(job, material, hash) : hash;
    }
    return hash;
}

static void note_materials(const gso_render_job *job, const gso_draw_list *list,
                           gso_shadow_tile *tile)
{
    const gso_material_data *previous = NULL;
    tile->material_count = 0;
    for (size_t i = 0; i < list->count; i++) {
        const gso_draw_state *state = &job->renderer->states.states[list->items[i].state];
        const gso_material_data *material = state->material;
        tile->has_copies |= state->copied != NULL;
        if (material && material != previous) {
            tile->materials[tile->material_count++ % GSO_MOST_TILE_MATERIALS] = material;
            previous = material;
        }
    }
    tile->material_hash = hash_materials(job, tile);
}

static gso_overlap test_caster_box(void *user, const gso_bounds *box)
{
    const gso_shadow_tile *tile = user;
    const gso_shadow_view *view = &tile->view;
    const gso_overlap overlap = gso_frustum_test(&tile->frustum, box);
    if (overlap == GSO_OUTSIDE || !view->has_receivers) {
        return overlap;
    }
    const gso_overlap shadow = gso_receivers_test(&view->receivers, box, view->axis);
    return shadow < overlap ? shadow : overlap;
}

void gso_shadow_tile_note_change(gso_shadow_tile *tile, const gso_bounds *box)
{
    tile->valid = tile->valid && test_caster_box(tile, box) == GSO_OUTSIDE;
}

static mat4s view_projection_of(const gso_shadow_view *view, gso_depth_range planes)
{
    const float side = view->half_width;
    const mat4s projection =
        view->perspective
            ? glms_perspective(2.0f * atanf(side), 1.0f, planes.nearest, planes.farthest)
            : glms_ortho(-side, side, -side, side, planes.nearest, planes.farthest);
    return glms_mat4_mul(projection, gso_look_along(view->axis, GLMS_YUP));
}

mat4s gso_shadow_tile_matrix(const gso_shadow_tile *tile)
{
    return view_projection_of(&tile->view, tile->planes);
}

/* Narrows a sight to the part of its tile that will be read, and returns that in texels. The
 * tile is a whole layer. */
static gso_rect narrow_to_receivers(const gso_shadow_view *view, mat4s view_projection,
                                    int resolution, gso_sight *sight)
{
    const gso_bounds read = gso_receivers_project(&view->receivers, view_projection, view->origin);
    const float insets[] = {1.0f + read.min.x, 1.0f - read.max.x, 1.0f + read.min.y,
                            1.0f - read.max.y};
    int texels[GSO_COUNT(insets)];
    for (int side = 0; side < GSO_COUNT(insets); side++) {
        const float inset = gso_min_float(gso_max_float(0.0f, insets[side]), 2.0f);
        texels[side] = (int)(0.5f * inset * (float)resolution);
        sight->frustum.planes[side].w -= 2.0f * (float)texels[side] / (float)resolution;
    }
    return (gso_rect){texels[0], texels[3], gso_max_int(resolution - texels[0] - texels[1], 0),
                      gso_max_int(resolution - texels[2] - texels[3], 0)};
}

/* The planes need hold only the casters: what lies before them is lit, and what lies behind them
 * is compared as if it were on the far one. */
static gso_result fit_planes(const gso_render_job *job, gso_shadow_tile *tile, gso_rect *area)
{
    const gso_shadow_view *view = &tile->view;
    const mat4s sides = view_projection_of(view, (gso_depth_range){1.0f, 2.0f});
    gso_sight sight = gso_sight_create(sides, view->origin, view->axis, view->layers);
    if (view->has_receivers && !job->desc->no_culling) {
        *area = narrow_to_receivers(view, sides, tile->square.size, &sight);
    }
    sight.casters_only = true;
    gso_sight_limit(&sight, view->reach);
    tile->frustum = sight.frustum;
    gso_depth_range casters = gso_sight_depths(&sight, job->graph);
    casters.farthest = fminf(casters.farthest, view->reach);
    if (casters.nearest > casters.farthest || (view->perspective && casters.farthest <= 0.0f)) {
        casters = (gso_depth_range){0.5f * view->reach, view->reach};
    }
    const float margin = DEPTH_MARGIN * (view->perspective ? casters.farthest : view->reach);
    gso_depth_range planes = {casters.nearest - margin, casters.farthest + margin};
    if (view->perspective) {
        planes.nearest =
            glm_clamp(planes.nearest, NEAREST_SHARE * planes.farthest, 0.5f * planes.farthest);
        if (casters.nearest < planes.nearest) {
            GSO_TRY(gso_sight_clear_near_plane(job->ctx, &sight, job->graph, &planes.nearest));
        }
    }
    tile->planes = planes;
    return GSO_OK;
}

static gso_result draw_casters(gso_render_job *job, gso_shadow_tile *tile)
{
    const gso_draw_list *casters = &job->renderer->lists[GSO_PASS_SHADOW];
    const gso_shadow_square square = tile->square;
    const gso_rect whole = {square.x, square.y, square.size, square.size};
    gso_rect area = whole;
    GSO_TRY(fit_planes(job, tile, &area));
    if (area.width == 0 || area.height == 0) {
        tile->material_count = 0;
        tile->material_hash = hash_materials(job, tile);
        return GSO_OK;
    }
    const gso_detail_view detail = {tile->view.origin, tile->view.perspective,
                                    2.0f * tile->view.half_width / (float)square.size};
    GSO_TRY(gso_cull_casters(job, test_caster_box, tile, tile->view.layers, &detail));
    note_materials(job, casters, tile);
    if ((tile->material_count > 0 || tile->has_copies) && !job->block_range.buffer.id) {
        GSO_TRY(gso_render_job_upload_block(job));
    }
    const gso_target target = job->renderer->shadows.targets[square.layer];
    const gso_mat4 matrix = gso_from_mat4s(gso_shadow_tile_matrix(tile));
    gso_scene_pass pass = {
        .kind = GSO_PASS_SHADOW,
        .list = casters,
        .viewport = whole,
        .computed = gso_visibility_pays(job, GSO_PASS_SHADOW, casters, square.size, square.size),
        .target = &(gso_pass_desc){.target = target, .area = area, .label = GSO_SHADOW_LABEL},
    };
    GSO_TRY(gso_pass_view_upload(job, &matrix, tile->view.origin, &pass.view));
    GSO_TRY(gso_scene_passes_run(job, &pass, 1));
    job->graph->drawn_shadow_tiles++;
    return GSO_OK;
}

gso_result gso_shadow_tile_draw(gso_render_job *job, gso_shadow_tile *tile,
                                const gso_shadow_view *view)
{
    tile->valid = false;
    tile->has_copies = false;
    tile->view = *view;
    GSO_TRY(draw_casters(job, tile));
    tile->valid = !job->desc->no_culling && !tile->has_copies;
    return GSO_OK;
}

bool gso_shadow_tile_holds(const gso_render_job *job, const gso_shadow_tile *tile,
                           const gso_shadow_view *view)
{
    return tile->valid && !job->desc->no_culling && memcmp(&tile->view, view, sizeof *view) == 0 &&
           tile->material_hash == hash_materials(job, tile);
}
