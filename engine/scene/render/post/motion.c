/* Motion vectors. Depth says how the camera moved each pixel, and only the nodes that moved by
 * themselves are drawn over that. */
#include "scene/render/post/stages.h"

#include "base/error.h"
#include "base/numbers.h"

/* The matrices give what clip space would, but with the depth along the view's axis as z. */
typedef struct view_block {
    gso_mat4 offset_to_past; /* from an offset from the present eye */
    gso_mat4 drawn_to_past;  /* from normalised device coordinates */
    gso_vec4 depth_row;      /* the depth at those is their product with this, */
    gso_vec4 weight_row;     /* over their product with this */
    gso_vec2 size;
    gso_vec2 jitter;
    float inverse_height; /* of an orthographic view, or else 0 */
    float padding[3];
} view_block;

static_assert(sizeof(view_block) == 12 * sizeof(gso_vec4),
              "shaders/scene/post/view.glsl has this layout");

static const gso_utility camera_motion = {"scene motion",
                                          "#include <gesso/scene/post/camera_motion.frag>",
                                          .outputs = {{"motion", GSO_FORMAT_RGBA16F}}};

static mat4s with_depth_as_z(mat4s view_projection, vec3s forward)
{
    for (int column = 0; column < 4; column++) {
        view_projection.raw[column][2] = column < 3 ? forward.raw[column] : 0.0f;
    }
    return view_projection;
}

static gso_vec4 row_of(mat4s matrix, int row)
{
    return (gso_vec4){matrix.raw[0][row], matrix.raw[1][row], matrix.raw[2][row],
                      matrix.raw[3][row]};
}

static bool has_past(const gso_post_frame *frame)
{
    return frame->job->plan.post.temporal && frame->history->frame > 0;
}

gso_result gso_post_view_upload(gso_post_frame *frame)
{
    const gso_render_job *job = frame->job;
    const gso_camera_view *camera = &job->camera;
    const gso_past_camera past =
        has_past(frame) ? frame->history->for_picture.camera : gso_past_camera_of(camera);
    const mat4s to_past =
        glms_translate(with_depth_as_z(gso_mat4s(&past.view_projection), past.forward),
                       gso_offset_between(past.eye, camera->eye));
    const mat4s unproject = glms_mat4_inv(camera->projection);
    const mat4s to_depth = glms_mat4_mul(
        glms_mat4_mul(with_depth_as_z(GLMS_MAT4_IDENTITY, camera->forward), camera->to_offsets),
        unproject);
    const view_block block = {
        .offset_to_past = gso_from_mat4s(to_past),
        .drawn_to_past =
            gso_from_mat4s(glms_mat4_mul(glms_mat4_mul(to_past, camera->to_offsets), unproject)),
        .depth_row = row_of(to_depth, 2),
        .weight_row = row_of(to_depth, 3),
        .size = {(float)job->plan.buffer.width, (float)job->plan.buffer.height},
        .jitter = has_past(frame) ? gso_sample_offset(job) : (gso_vec2){0},
        .inverse_height = camera->perspective ? 0.0f : 0.5f * fabsf(camera->projection.m11),
    };
    return gso_stream_write(job->ctx, job->renderer->stream, &block, sizeof block, &frame->view);
}

/* The first two of the pass's bindings are all that it needs. */
static gso_result draw_camera_motion(const gso_render_job *job, const gso_scene_pass *pass)
{
    return gso_utility_draw(job->ctx, gso_post_variant(&camera_motion, 0), pass->bindings, 2);
}

/* Those in view whose vertex functions follow the clock. They need no pairs, if that is all. */
static gso_result list_swaying(const gso_render_job *job, gso_draw_list *list)
{
    const gso_draw_list *visible = &job->renderer->culling.visible;
    const bool any = gso_scene_has(job, GSO_HAS_SWAYING);
    GSO_TRY(gso_draw_list_start(job, list, any ? gso_most_draw_items(job) : 0));
    for (size_t i = 0; any && job->block.time != job->block.past_time && i < visible->count; i++) {
        const uint32_t record = visible->items[i].record;
        if ((job->renderer->states.keys[record].traits & GSO_HAS_SWAYING) &&
            gso_movers_draws(job, record)) {
            list->items[list->count++] = visible->items[i];
        }
    }
    return GSO_OK;
}

gso_result gso_motion_draw(gso_post_frame *frame)
{
    const gso_render_job *job = frame->job;
    gso_movers *movers = &frame->history->for_picture.movers;
    gso_draw_list *moved = &job->renderer->lists[GSO_PASS_MOTION];
    GSO_TRY(gso_movers_find(job, movers));
    GSO_TRY(list_swaying(job, &job->renderer->screen_list));
    moved->count = has_past(frame) ? moved->count : 0;

    gso_pooled_target motion;
    GSO_TRY(
        gso_pool_acquire_target(job->ctx, &job->renderer->buffers, gso_post_key(job, 1), &motion));
    frame->motion = motion.colors[0];
    const gso_texture poses[] = {job->renderer->mirror.pose_table.texture,
                                 movers->past_pose_table.texture};
    const gso_instance_tables pairs = gso_movers_tables(movers);
    const gso_utility_variant of_camera =
        gso_utility_lower(job->ctx, gso_post_variant(&camera_motion, 0));
    const gso_pass_desc target = {
        motion.target, .colors[0].load = of_camera.as_kernel ? GSO_LOAD_KEEP : GSO_LOAD_DISCARD,
        .label = camera_motion.label};
    gso_buffer_range view;
    GSO_TRY(gso_pass_view_upload(job, &job->block.view_projection, job->camera.eye, &view));
    gso_post_bindings bindings[2];
    gso_scene_pass passes[] = {
        {GSO_PASS_MOTION, view, &job->renderer->screen_list, &target,
         .before = of_camera.as_kernel ? NULL : draw_camera_motion},
        {GSO_PASS_MOTION, view, moved, &target, .tables = &pairs},
    };
    for (int paired = 0; paired < GSO_COUNT(passes); paired++) {
        bindings[paired] = (gso_post_bindings){
            {gso_bind_range("gso_post_view_block", frame->view, GSO_ACCESS_READ),
             gso_post_bind("gso_scene_depth", job->buffer.depth),
             gso_bind_int("gso_paired", paired),
             gso_post_bind("gso_past_pose_table", poses[paired])},
            poses[paired].id ? 4 : 3};
        passes[paired].bindings = bindings[paired].items;
        passes[paired].binding_count = bindings[paired].count;
    }
    if (of_camera.as_kernel) {
        GSO_TRY(gso_utility_run(job->ctx, of_camera, motion.target, bindings[0].items, 2));
    }
    GSO_TRY(gso_scene_passes_run(job, passes, GSO_COUNT(passes)));
    return gso_movers_keep_poses(job, movers);
}

void gso_motion_list_utilities(gso_utility_list *list)
{
    gso_utility_list_add(list, gso_post_variant(&camera_motion, 0));
}
