/* Which passes compute draws. The choice follows from the device and the content, and never from a
 * clock, so a program draws the same pictures at every run. */
#include "scene/render/output.h"
#include "scene/render/raster/buffers.h"
#include "scene/render/raster/programs.h"

#include <gesso/capabilities.h>

/* About what an H100 takes, in microseconds. */
#define HARDWARE_TRIANGLE 0.0018
#define HARDWARE_SKY 0.0002     /* for a pixel */
#define HARDWARE_PIXEL 0.00015  /* with the plainest lighting, */
#define HARDWARE_FEATURE 0.0004 /* and for each kind of light beyond that */
#define COMPUTE_SHARE 0.1       /* of those four */
#define HARDWARE_MAPS 7.0       /* more for each material with maps, once there are many */
#define MANY_MAPPED 1000
#define COMPUTE_PASS 100.0 /* with a margin, since compute also takes programs and memory */
#define COMPUTE_RUN 25.0
#define COMPUTE_SAMPLE 0.00003
#define COMPUTE_DEPTH 0.00001
#define FILLED_SAMPLE 0.000065 /* of a colour or of depth, by a clear or by a merge */

typedef struct list_survey {
    uint64_t triangles; /* these four are of the states that compute can draw */
    double lit_pixels;
    uint64_t mapped;    /* states with textures */
    uint64_t lone_runs; /* that can share no dispatch */
    bool takes_all;     /* for certain */
    bool leaves_faces;  /* to the hardware */
    bool has_draw_order;
} list_survey;

static list_survey survey_list(const gso_render_job *job, gso_pass_kind kind,
                               const gso_draw_list *list)
{
    const gso_draw_states *states = &job->renderer->states;
    const gso_pass_features features = gso_render_job_features(job, kind);
    const bool bindless = gso_context_capabilities(job->ctx)->bindless_textures;
    list_survey survey = {.takes_all = true};
    for (size_t first = 0, end = 0; first < list->count; first = end) {
        const gso_draw_state *state = &states->states[list->items[first].state];
        const gso_material_features *material =
            state->material ? &state->material->state.features : NULL;
        const bool has_functions = material && gso_material_has_functions(material);
        const bool taken = gso_visibility_can_draw(job, state, features);
        end = gso_draw_list_end_of_state(list, first);
        survey.takes_all &= taken && !has_functions;
        survey.leaves_faces |= !taken && gso_primitive_has_faces(state->mesh->layout.primitive);
        survey.has_draw_order |=
            kind != GSO_PASS_SHADOW && states->keys[list->items[first].record].draw_order != 0;
        const bool has_maps = material && material->texture_count > 0;
        survey.mapped += taken && has_maps;
        survey.lone_runs += taken && (state->deforms || has_functions || (has_maps && !bindless));
        for (size_t i = first; taken && i < end; i++) {
            const gso_draw_item *item = &list->items[i];
            survey.triangles +=
                (uint64_t)item->instances.count * states->records[item->record].triangle_count;
            survey.lit_pixels += state->lit ? item->pixels : 0.0;
        }
    }
    return survey;
}

/* `shading` is what the hardware would take for the pixels, and `fills` how many times more compute
 * has it fill them: a merge does once for each sample, where a clear does once. */
static bool survey_pays(const gso_render_job *job, list_survey survey,
                        const gso_visibility_output *output, size_t pixels, double shading,
                        int fills)
{
    const double sample = gso_visibility_color_count(output) > 0 ? COMPUTE_SAMPLE : COMPUTE_DEPTH;
    const double hardware = HARDWARE_TRIANGLE * (double)survey.triangles + shading;
    const double binding =
        survey.mapped > MANY_MAPPED ? HARDWARE_MAPS * (double)survey.mapped : 0.0;
    const double compute = COMPUTE_SHARE * hardware + COMPUTE_PASS +
                           COMPUTE_RUN * (double)survey.lone_runs +
                           (sample * output->samples + FILLED_SAMPLE * fills) * (double)pixels;
    /* What the hardware draws comes last, and so would win against a higher draw order. */
    return !(survey.leaves_faces && (survey.has_draw_order || survey.triangles == 0)) &&
           survey.triangles <= INT32_MAX && gso_visibility_has_room(job, output, pixels) &&
           (gso_context_capabilities(job->ctx)->rasterizer_forced || compute < hardware + binding);
}

/* An opaque pass that is not the camera's is a bake's, whose hits are as large as data is. */
bool gso_visibility_pays(const gso_render_job *job, gso_pass_kind kind, const gso_draw_list *list,
                         int width, int height)
{
    if (!gso_visibility_is_available(job) || list->count == 0) {
        return false;
    }
    const gso_visibility_output output = kind == GSO_PASS_SHADOW
                                             ? (gso_visibility_output){.samples = 1}
                                             : gso_visibility_data_output(job);
    const size_t pixels = (size_t)width * (size_t)height;
    /* What they draw is taken to cover them once, as a ground does. */
    return survey_pays(job, survey_list(job, kind, list), &output, pixels,
                       FILLED_SAMPLE * (double)pixels, 0);
}

/* The two rasterisers round depth differently, so compute cannot draw again what the hardware has.
 */
static bool may_draw_again(const gso_render_job *job)
{
    return (job->desc->keep_depth && !gso_context_capabilities(job->ctx)->rasterizer_forced) ||
           (job->plan.tone_maps_last && gso_scene_has(job, GSO_HAS_UNMAPPED));
}

/* A prepared scene keeps to one way, so that no view needs a program or a buffer of its own. */
static bool needs_only_color(const gso_render_job *job)
{
    const gso_render_plan *plan = &job->plan;
    const gso_scene_renderer *renderer = job->renderer;
    size_t later_items = 0;
    for (gso_pass_kind kind = GSO_PASS_GLASS; kind < GSO_PASS_KIND_COUNT; kind++) {
        later_items += renderer->lists[kind].count;
    }
    return later_items == 0 && job->graph->line_vertex_count == 0 && !job->desc->custom_draws &&
           !renderer->prepared && !plan->copies_depth && !plan->buffer.sampled_depth &&
           plan->buffer.colors[1] == GSO_FORMAT_DEFAULT && !gso_output_keeps_samples(job);
}

/* Whether the target needs only the samples averaged, into a texture that compute can write.
 * Patterns such as dithering count from a buffer's corner, which must stay where it is. */
static bool can_skip_buffer(const gso_render_job *job)
{
    const gso_render_plan *plan = &job->plan;
    return (!plan->buffered || (plan->area.x == 0 && plan->area.y == 0)) && !plan->tone_maps_last &&
           !gso_post_needs_buffer(&plan->post) && !plan->target_output.straight &&
           job->desc->background != GSO_BACKGROUND_KEEP && plan->buffer.width == plan->area.width &&
           plan->buffer.height == plan->area.height &&
           gso_visibility_can_store(job->ctx, &plan->target);
}

static double hardware_shading(const gso_render_job *job, list_survey survey, double pixels)
{
    const int features = ((job->lights & GSO_LIT_BY_ENVIRONMENT) != 0) +
                         ((job->lights & GSO_LIT_BY_CLUSTERS) != 0) +
                         ((job->lights & (GSO_SUN_SHADOWS | GSO_LAMP_SHADOWS)) != 0) +
                         ((job->surroundings & GSO_INDIRECT_FEATURES) != 0);
    const double lit = job->desc->view == GSO_VIEW_LIT ? fmin(survey.lit_pixels, pixels) : 0.0;
    const double sky = job->desc->background == GSO_BACKGROUND_ENVIRONMENT ? pixels - lit : 0.0;
    return lit * (HARDWARE_PIXEL + HARDWARE_FEATURE * features) + sky * HARDWARE_SKY;
}

void gso_visibility_plan(gso_render_job *job)
{
    gso_render_plan *plan = &job->plan;
    gso_draw_list *lists = job->renderer->lists;
    if (!gso_visibility_is_available(job) || may_draw_again(job)) {
        return;
    }
    const list_survey survey = survey_list(job, GSO_PASS_OPAQUE, &lists[GSO_PASS_OPAQUE]);
    const bool alone = survey.takes_all && needs_only_color(job);
    const bool direct = alone && can_skip_buffer(job);
    const bool whole = direct || (alone && plan->buffered &&
                                  gso_visibility_can_store_format(plan->buffer.colors[0]));
    const gso_visibility_output output = gso_visibility_output_of(job, plan);
    const size_t pixels = (size_t)plan->buffer.width * (size_t)plan->buffer.height;
    const int fills =
        whole ? -2 : 2 * (output.samples - (job->desc->background != GSO_BACKGROUND_KEEP));
    if (survey_pays(job, survey, &output, pixels, hardware_shading(job, survey, (double)pixels),
                    fills)) {
        plan->computed = true;
        plan->computed_whole = whole;
        plan->buffered &= !direct;
        lists[GSO_PASS_DEPTH].count = 0;
    }
}
