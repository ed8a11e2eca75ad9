#include "scene/render/data/outputs.h"

#include "base/error.h"
#include "scene/render/lighting.h"
#include "scene/render/post/stages.h"

typedef struct data_drawing {
    gso_render_job job;
    gso_pooled_target buffer;
    gso_buffer_range view;
    gso_mat4 offset_to_past;
    gso_motion_memory *memory; /* NULL without motion */
    bool computed;
} data_drawing;

static const gso_utility unpacking = {"scene data", "#include <gesso/scene/data/unpack.frag>",
                                      .options = {"GSO_IDS", "GSO_MOTION"}};

static gso_utility_variant unpacking_variant(gso_data_kind kind)
{
    return gso_post_variant(&unpacking,
                            (kind == GSO_DATA_IDS ? 1U : 0U) | (kind == GSO_DATA_MOTION ? 2U : 0U));
}

static bool is_wanted(const gso_render_job *job, gso_data_kind kind)
{
    return (job->plan.data.kinds & 1U << kind) != 0;
}

/* Those that ignore depth go last, as they do in the picture. */
static gso_result list_surfaces(const gso_render_job *job, gso_draw_list *list)
{
    const gso_draw_list *visible = &job->renderer->culling.visible;
    const gso_draw_state *states = job->renderer->states.states;
    GSO_TRY(gso_draw_list_start(job, list, gso_most_draw_items(job)));
    for (int on_top = 0; on_top <= 1; on_top++) {
        for (size_t i = 0; i < visible->count; i++) {
            const gso_draw_item *item = &visible->items[i];
            if (states[item->state].material->state.features.no_depth_test == on_top &&
                gso_record_kinds(job, &job->renderer->states.records[item->record])) {
                list->items[list->count++] = *item;
            }
        }
    }
    return GSO_OK;
}

static gso_result start_drawing(data_drawing *work, const gso_camera_view *camera)
{
    gso_render_job *job = &work->job;
    job->plan.upside_down = false;
    job->surroundings = 0;
    gso_render_job_aim(job, camera);
    work->memory = is_wanted(job, GSO_DATA_MOTION) ? &job->plan.post.history->for_output : NULL;
    const bool has_past = work->memory && job->plan.post.history->has_output_motion;
    const gso_past_camera past = has_past ? work->memory->camera : gso_past_camera_of(camera);
    work->offset_to_past = gso_from_mat4s(glms_translate(
        gso_mat4s(&past.view_projection), gso_offset_between(past.eye, camera->eye)));
    job->block.past_time = has_past ? (float)work->memory->time : job->block.time;
    job->block.sample_index = 0;
    job->block.flipped_rows = 0.0f;
    job->block.cluster_grid =
        gso_cluster_grid((gso_rect){0, 0, job->plan.area.width, job->plan.area.height});
    const gso_pool_target_key key = {
        .width = job->plan.area.width,
        .height = job->plan.area.height,
        .samples = 1,
        .colors = {GSO_FORMAT_RGBA32UI,
                   is_wanted(job, GSO_DATA_NORMALS) ? GSO_FORMAT_RGBA32UI : GSO_FORMAT_DEFAULT},
        .level_count = 1,
        .depth = GSO_FORMAT_DEPTH24,
    };
    GSO_TRY(gso_pool_acquire_target(job->ctx, &job->renderer->buffers, key, &work->buffer));
    GSO_TRY(gso_render_job_upload_block(job));
    return gso_pass_view_upload(job, &job->block.view_projection, camera->eye, &work->view);
}

/* With `movers`, the list is theirs, and is drawn over the rest for its motion alone. */
static gso_result draw_surfaces(const data_drawing *work, const gso_draw_list *list,
                                const gso_movers *movers)
{
    const gso_render_job *job = &work->job;
    const gso_load_action load = movers ? GSO_LOAD_KEEP : GSO_LOAD_CLEAR;
    const gso_pass_desc target = {
        .target = work->buffer.target,
        .colors = {{load}, {load}},
        .depth = {load, work->memory && !movers ? GSO_STORE_KEEP : GSO_STORE_DISCARD},
        .label = unpacking.label,
    };
    const gso_table *poses = movers ? &movers->past_pose_table : &job->renderer->mirror.pose_table;
    const gso_binding bindings[] = {
        gso_bind_float("gso_data_alpha_cutoff", job->plan.data.alpha_cutoff),
        gso_bind_vec2("gso_scene_depths", job->camera.depths.nearest, job->camera.depths.farthest),
        gso_bind_vec2("gso_data_size", (float)job->plan.area.width, (float)job->plan.area.height),
        gso_bind_values("gso_offset_to_past", GSO_VALUE_MAT4, &work->offset_to_past, 1),
        gso_bind_int("gso_paired", movers != NULL),
        gso_post_bind("gso_past_pose_table", poses->texture),
    };
    const gso_instance_tables pairs = movers ? gso_movers_tables(movers) : (gso_instance_tables){0};
    const gso_scene_pass pass = {GSO_PASS_DATA,
                                 work->view,
                                 list,
                                 &target,
                                 .bindings = bindings,
                                 .binding_count = GSO_COUNT(bindings) - !poses->texture.id,
                                 .tables = movers ? &pairs : NULL,
                                 .computed = work->computed};
    return gso_scene_passes_run(job, &pass, 1);
}

static gso_result draw_movers(const data_drawing *work)
{
    const gso_render_job *job = &work->job;
    gso_history_data *history = job->plan.post.history;
    gso_motion_memory *memory = work->memory;
    const gso_draw_list *moved = &job->renderer->lists[GSO_PASS_MOTION];
    const bool has_past = history->has_output_motion;
    history->has_output_motion = false;
    GSO_TRY(gso_movers_find(job, &memory->movers));
    GSO_TRY(has_past && moved->count > 0 ? draw_surfaces(work, moved, &memory->movers) : GSO_OK);
    GSO_TRY(gso_movers_keep_poses(job, &memory->movers));
    memory->camera = gso_past_camera_of(&job->camera);
    memory->time = job->graph->time;
    history->has_output_motion = true;
    return GSO_OK;
}

static gso_result unpack(const data_drawing *work, gso_data_kind kind)
{
    const gso_render_job *job = &work->job;
    const gso_binding bindings[] = {
        gso_post_bind("drawn", work->buffer.colors[kind == GSO_DATA_NORMALS]),
        gso_post_bind("id_table", job->renderer->ids.table.texture),
    };
    const gso_pass_desc pass = {gso_texture_target(job->ctx, job->plan.data.textures[kind]),
                                job->plan.area, .colors[0].load = GSO_LOAD_DISCARD,
                                .label = unpacking.label};
    GSO_TRY(gso_scene_created(job->ctx, pass.target.id));
    GSO_TRY(gso_pass_begin(job->ctx, &pass));
    return gso_render_job_end_pass(job, gso_utility_draw(job->ctx, unpacking_variant(kind),
                                                         bindings, 1 + (kind == GSO_DATA_IDS)));
}

gso_result gso_data_outputs_draw(const gso_render_job *job, const gso_camera_view *camera)
{
    data_drawing work = {*job};
    gso_scene_renderer *renderer = job->renderer;
    GSO_TRY(start_drawing(&work, camera));
    GSO_TRY(list_surfaces(job, &renderer->lists[GSO_PASS_DATA]));
    work.computed = gso_visibility_pays(&work.job, GSO_PASS_DATA, &renderer->lists[GSO_PASS_DATA],
                                        job->plan.area.width, job->plan.area.height);
    GSO_TRY(draw_surfaces(&work, &renderer->lists[GSO_PASS_DATA], NULL));
    if (is_wanted(job, GSO_DATA_IDS)) {
        GSO_TRY(gso_id_table_update(job->ctx, job->graph, renderer->mirror.instance_stamp,
                                    &renderer->ids));
    }
    for (gso_data_kind kind = 0; kind < GSO_DATA_KIND_COUNT; kind++) {
        if (is_wanted(job, kind)) {
            GSO_TRY(kind == GSO_DATA_MOTION ? draw_movers(&work) : GSO_OK);
            GSO_TRY(unpack(&work, kind));
        }
    }
    return GSO_OK;
}

void gso_data_outputs_list_utilities(const gso_render_job *job, gso_utility_list *list)
{
    for (gso_data_kind kind = 0; kind < GSO_DATA_KIND_COUNT; kind++) {
        if (is_wanted(job, kind)) {
            gso_utility_list_add(list, unpacking_variant(kind));
        }
    }
}
