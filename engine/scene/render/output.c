#include "scene/render/output.h"

#include "base/error.h"
#include "base/numbers.h"

/* The light that an 8-bit backdrop can hold, at an exposure of 1. */
#define BACKDROP_HEADROOM 4.0f

enum {
    DEPTH_OUT = 0,
    DEPTH_IN = 1 << 0,
    DEPTH_MERGE = 1 << 1
};

enum {
    TONE_MAPS = 1 << 0,
    DITHERS = 1 << 1,
    LUT_1D = 1 << 2,
    LUT_3D = 1 << 3,
    OUTLINES = 1 << 4
};

static const gso_color_action unused_color = {GSO_LOAD_DISCARD, GSO_STORE_DISCARD};

/* Light that leaves as light is averaged as it should be already. */
bool gso_output_clamps_samples(const gso_render_job *job)
{
    return job->plan.buffer.samples > 1 && !gso_render_plan_outputs_light(&job->plan);
}

bool gso_output_keeps_samples(const gso_render_job *job)
{
    return job->plan.tone_maps_last &&
           (gso_output_clamps_samples(job) || gso_scene_has(job, GSO_HAS_UNMAPPED));
}

/* Whatever averages pixels, as a change of size does, must come after the curve. */
bool gso_output_tone_maps_apart(const gso_render_job *job)
{
    const gso_render_plan *plan = &job->plan;
    const gso_post_settings *post = &plan->post;
    const bool averages = post->temporal || post->fxaa || post->accumulated_samples ||
                          plan->buffer.width != plan->area.width ||
                          plan->buffer.height != plan->area.height;
    return plan->tone_maps_last && (averages || gso_scene_has(job, GSO_HAS_ADDED) ||
                                    gso_post_needs_light(post) || gso_output_keeps_samples(job));
}

static gso_utility_variant depth_utility(unsigned way)
{
    static const gso_utility copy = {"scene depth copy", "#include <gesso/scene/depth_copy.frag>",
                                     .options = {"GSO_DEPTH_IN", "GSO_DEPTH_MERGE"},
                                     .depth_only = true};
    return gso_utility_variant_of(&copy, way, (gso_output_features){0});
}

static gso_result copy_kept_depth(gso_render_job *job)
{
    const gso_target_info *target = &job->plan.target;
    const gso_pool_texture_key key = {target->depth_format, target->width, target->height};
    GSO_TRY(gso_pool_acquire_texture(job->ctx, &job->renderer->buffers, key, &job->kept_depth));
    return gso_target_copy_depth(job->ctx, job->kept_depth, job->desc->target, job->plan.area);
}

gso_result gso_output_acquire(gso_render_job *job)
{
    const gso_render_plan *plan = &job->plan;
    const bool floats = plan->buffer.colors[1] == GSO_FORMAT_RGBA16F;
    job->block.backdrop_gain =
        (floats ? 1.0f : BACKDROP_HEADROOM) / fmaxf(job->block.exposure, 1e-9f);
    job->block.backdrop_levels = log2f((float)gso_max_int(plan->buffer.width, plan->buffer.height));
    if (!plan->buffered) {
        return GSO_OK;
    }
    gso_pool_target_key key = plan->buffer;
    if (plan->computed_whole) {
        key.samples = 1;
        key.depth = GSO_FORMAT_DEFAULT;
    }
    GSO_TRY(gso_pool_acquire_target(job->ctx, &job->renderer->buffers, key, &job->buffer));
    return job->desc->keep_depth ? copy_kept_depth(job) : GSO_OK;
}

static gso_pass_desc target_pass(const gso_render_job *job)
{
    const gso_render_desc *desc = job->desc;
    return (gso_pass_desc){
        .target = desc->target,
        .area = job->plan.area,
        .colors[0].load = desc->background == GSO_BACKGROUND_KEEP ? GSO_LOAD_KEEP : GSO_LOAD_CLEAR,
        .colors[0].clear =
            gso_output_color(desc->background_color, job->plan.target_output.encoding),
        .depth.load = desc->keep_depth ? GSO_LOAD_KEEP : GSO_LOAD_CLEAR,
        .depth.store = desc->discard_depth ? GSO_STORE_DISCARD : GSO_STORE_KEEP,
        .label = "scene",
    };
}

/* Where there is no background, glass shows a half-transparent white, as it does in three.js. */
static gso_color backdrop_color(const gso_render_job *job)
{
    const bool has_color = job->desc->background == GSO_BACKGROUND_COLOR;
    const gso_color color =
        has_color ? gso_output_color(job->desc->background_color, GSO_ENCODE_NOT) : (gso_color){0};
    const float white = 0.5f * (1.0f - color.a);
    const float scale = 1.0f / (job->block.backdrop_gain * fmaxf(job->block.exposure, 1e-9f));
    return (gso_color){(color.r + white) * scale, (color.g + white) * scale,
                       (color.b + white) * scale, color.a + white};
}

gso_pass_desc gso_output_second_pass(const gso_render_job *job)
{
    const bool keeps = gso_output_keeps_samples(job);
    const gso_store_action store = keeps ? GSO_STORE_KEEP : GSO_STORE_RESOLVE;
    return (gso_pass_desc){
        .target = job->buffer.target,
        .colors = {{GSO_LOAD_KEEP, store}, unused_color, unused_color},
        .depth = {GSO_LOAD_KEEP, keeps || job->buffer.depth.id ? store : GSO_STORE_DISCARD},
        .label = "scene glass",
    };
}

/* An opaque background is otherwise put under the buffer at the end, when it is too late to filter.
 */
static bool starts_with_background(const gso_render_job *job)
{
    return gso_scene_has(job, GSO_HAS_ADDED | GSO_HAS_MULTIPLIED) && !job->plan.tone_maps_last &&
           job->desc->background == GSO_BACKGROUND_COLOR && job->desc->background_color.a >= 1.0f;
}

gso_pass_desc gso_output_first_pass(const gso_render_job *job)
{
    const gso_render_desc *desc = job->desc;
    gso_pass_desc pass = job->plan.buffered
                             ? (gso_pass_desc){.target = job->buffer.target, .label = "scene"}
                             : target_pass(job);
    pass.colors[1] = pass.colors[2] = unused_color;
    if (starts_with_background(job)) {
        pass.colors[0].clear = target_pass(job).colors[0].clear;
    }
    if (desc->background == GSO_BACKGROUND_ENVIRONMENT && !desc->keep_depth) {
        pass.colors[0].load = GSO_LOAD_DISCARD; /* the sky covers what the opaque nodes leave */
    }
    if (job->plan.shares_depth && !job->plan.computed) {
        pass.depth.load = GSO_LOAD_KEEP;
    }
    if (job->plan.copies_light) {
        pass.colors[1] =
            (gso_color_action){.store = GSO_STORE_RESOLVE, .clear = backdrop_color(job)};
    }
    if (job->plan.light_only) {
        pass.colors[0].store = GSO_STORE_DISCARD;
        pass.depth.store = GSO_STORE_DISCARD;
    } else if (job->plan.buffered && !job->plan.copies_light) {
        pass.colors[0].store = gso_output_second_pass(job).colors[0].store;
        pass.depth.store = gso_output_second_pass(job).depth.store;
    }
    return pass;
}

gso_result gso_output_copy_light(gso_render_job *job)
{
    const gso_pool_target_key *buffer = &job->plan.buffer;
    const gso_pool_texture_key key = {buffer->colors[1], buffer->width, buffer->height,
                                      GSO_ALL_LEVELS, GSO_ALPHA_PREMULTIPLIED};
    GSO_TRY(gso_pool_acquire_texture(job->ctx, &job->renderer->buffers, key, &job->backdrop));
    GSO_TRY(gso_texture_copy(job->ctx, job->backdrop, NULL, job->buffer.colors[1], NULL));
    return gso_texture_generate_mipmaps(job->ctx, job->backdrop);
}

/* From a texel of the buffer to one of the kept depth: where row and column 0 are, and the steps.
 */
static gso_binding bind_kept_grid(const gso_render_plan *plan)
{
    const gso_rect area = plan->area;
    const int top = plan->target.bottom_up ? plan->target.height - area.y - area.height : area.y;
    const bool flipped = plan->target.bottom_up != plan->upside_down;
    return gso_bind_vec4("kept_grid", (float)area.x, (float)(flipped ? top + area.height : top),
                         (float)area.width / (float)plan->buffer.width,
                         (float)(flipped ? -area.height : area.height) /
                             (float)plan->buffer.height);
}

static gso_result copy_depth(const gso_render_job *job, gso_utility_variant variant)
{
    const gso_binding bindings[] = {
        gso_bind_texture("drawn", job->buffer.depth, (gso_sampler){0}),
        gso_bind_int("upside_down", job->plan.upside_down),
        gso_bind_texture("kept", job->kept_depth, (gso_sampler){0}),
        gso_bind_int("kept_reversed", job->plan.target.reversed_depth),
        bind_kept_grid(&job->plan),
    };
    return gso_utility_draw(job->ctx, variant, bindings, GSO_COUNT(bindings));
}

gso_result gso_output_restore_depth(const gso_render_job *job, const gso_scene_pass *pass)
{
    (void)pass;
    return job->kept_depth.id ? copy_depth(job, depth_utility(DEPTH_IN)) : GSO_OK;
}

static gso_utility_variant color_out_utility(const gso_render_job *job, unsigned tables)
{
    static const gso_utility present = {
        "scene copy", "#include <gesso/scene/present.frag>",
        .vertex = "#include <gesso/scene/present.vert>",
        .options = {"GSO_TONE_MAPS", "GSO_DITHER", "GSO_LUT_1D", "GSO_LUT_3D", "GSO_OUTLINES"}};
    gso_output_features output = job->plan.target_output;
    output.blended = job->desc->background == GSO_BACKGROUND_KEEP;
    output.tone_map = gso_output_tone_maps_apart(job) ? GSO_TONE_MAP_NONE : output.tone_map;
    const unsigned options = (job->plan.tone_maps_last ? TONE_MAPS : 0U) |
                             (job->plan.post.dither ? DITHERS : 0U) |
                             (job->desc->outline_count > 0 ? OUTLINES : 0U);
    return gso_utility_variant_of(&present, options | tables, output);
}

static gso_utility_variant depth_out_utility(const gso_render_job *job)
{
    return depth_utility(job->desc->keep_depth ? DEPTH_MERGE : DEPTH_OUT);
}

void gso_output_list_utilities(const gso_render_job *job, gso_utility_list *list)
{
    const bool may_have_glass = gso_render_job_output(job).writes_light && !job->desc->keep_depth;
    if (!job->plan.buffered && !may_have_glass) {
        return;
    }
    /* One table may give way to another of any kind, or to none. */
    for (unsigned tables = 0; tables <= (job->plan.post.lut ? LUT_1D | LUT_3D : 0U);
         tables += LUT_1D) {
        gso_utility_list_add(list, color_out_utility(job, tables));
    }
    if (job->plan.copies_depth) {
        gso_utility_list_add(list, depth_out_utility(job));
    }
    if (job->desc->keep_depth) {
        gso_utility_list_add(list, depth_utility(DEPTH_IN));
    }
}

static gso_result draw_picture(const gso_render_job *job, gso_texture picture, gso_color under)
{
    static const char *const table_names[GSO_CUBE_TABLES] = {"lut_1d", "lut_3d"};
    const gso_lut_data *lut = job->plan.post.lut;
    gso_lut_domain domains[GSO_CUBE_TABLES] = {0};
    gso_binding bindings[7 + GSO_CUBE_TABLES] = {
        gso_bind_texture("picture", picture, (gso_sampler){0}),
        gso_bind_vec4("background", under.r, under.g, under.b, under.a),
        gso_bind_int("upside_down", job->plan.upside_down),
        gso_bind_texture("outlines", job->outlines.id ? job->outlines : picture, (gso_sampler){0}),
        gso_bind_int("has_outlines", job->outlines.id != 0),
        gso_bind_float("lut_strength", job->plan.post.lut_strength),
        gso_bind_values("lut_domains", GSO_VALUE_VEC4, domains, 2 * GSO_CUBE_TABLES),
    };
    int count = GSO_COUNT(bindings) - GSO_CUBE_TABLES;
    unsigned tables = 0;
    for (int table = 0; lut && table < GSO_CUBE_TABLES; table++) {
        if (lut->tables[table].size) {
            tables |= (unsigned)LUT_1D << table;
            domains[table] = gso_lut_domain_of(&lut->tables[table]);
            bindings[count++] =
                gso_bind_texture(table_names[table], lut->textures[table], (gso_sampler){0});
        }
    }
    return gso_utility_draw(job->ctx, color_out_utility(job, tables), bindings, count);
}

/* The background colour goes under the buffer here, so that it is not tone mapped. */
gso_result gso_output_present(const gso_render_job *job, gso_texture picture)
{
    const bool keeps = job->desc->background == GSO_BACKGROUND_KEEP;
    gso_pass_desc pass = target_pass(job);
    const gso_color under = keeps ? (gso_color){0} : pass.colors[0].clear;
    pass.colors[0].load = keeps ? GSO_LOAD_KEEP : GSO_LOAD_DISCARD;
    pass.label = "scene copy";
    GSO_TRY(gso_pass_begin(job->ctx, &pass));
    gso_result drawn = draw_picture(job, picture, under);
    if (drawn == GSO_OK && job->plan.copies_depth) {
        drawn = copy_depth(job, depth_out_utility(job));
    }
    return gso_render_job_end_pass(job, drawn);
}
