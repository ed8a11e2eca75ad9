/* The pass that puts the camera's effects together, and tone maps their sum. */
#include "scene/render/post/stages.h"

#include "base/error.h"

static gso_utility_variant variant_for(const gso_render_job *job)
{
    static const gso_utility tone_map = {
        "scene tone map", "#include <gesso/scene/post/tone_map.frag>",
        .outputs = {{"gso_output", GSO_FORMAT_RGBA16F}},
        .options = {"GSO_AUTO_EXPOSURE", "GSO_BLOOM", "GSO_DEPTH_OF_FIELD", "GSO_CLAMPED_SAMPLES",
                    "GSO_OUTPUTS_LIGHT", "GSO_ADDED_LIGHT"}};
    const gso_render_plan *plan = &job->plan;
    const bool options[] = {
        plan->post.auto_exposure != NULL,    plan->post.bloom != NULL,
        plan->post.depth_of_field != NULL,   gso_output_clamps_samples(job),
        gso_render_plan_outputs_light(plan), gso_scene_has(job, GSO_HAS_ADDED),
    };
    unsigned bits = 0;
    for (int i = 0; i < GSO_COUNT(options); i++) {
        bits |= (unsigned)options[i] << i;
    }
    const gso_output_features output = {.tone_map = plan->target_output.tone_map,
                                        .encoding = plan->target_output.encoding};
    return gso_utility_variant_of(&tone_map, bits, output);
}

/* Blurred light is mixed with an opaque background here, while both are still linear. */
static gso_binding bind_background(const gso_render_desc *desc)
{
    const bool opaque =
        desc->background == GSO_BACKGROUND_COLOR && desc->background_color.a >= 1.0f;
    const gso_color color =
        opaque ? gso_output_color(desc->background_color, GSO_ENCODE_NOT) : (gso_color){0};
    return gso_bind_vec4("background", color.r, color.g, color.b, color.a);
}

gso_result gso_tone_map_run(gso_post_frame *frame, gso_texture *picture)
{
    const gso_render_job *job = frame->job;
    gso_post_bindings bindings = {
        {gso_post_bind("light", frame->light), bind_background(job->desc)}, 2};
    gso_layers_bind_unmapped(frame, &bindings);
    gso_exposure_bind(frame, &bindings);
    if (frame->clamped.id) {
        gso_post_add(&bindings, gso_post_bind("clamped", frame->clamped));
    }
    if (frame->clamped_exposure.id) {
        gso_post_add(&bindings, gso_post_bind("clamped_exposure", frame->clamped_exposure));
    }
    if (frame->bloom.id) {
        gso_bloom_bind(frame, &bindings);
    }
    if (frame->confusion.id) {
        gso_focus_bind(frame, &bindings);
    }
    gso_pooled_target mapped;
    GSO_TRY(gso_post_run(job, variant_for(job), gso_post_key(job, 1), &bindings, &mapped));
    *picture = mapped.colors[0];
    return GSO_OK;
}

void gso_tone_map_list_utilities(const gso_render_job *job, gso_utility_list *list)
{
    gso_utility_list_add(list, variant_for(job));
}
