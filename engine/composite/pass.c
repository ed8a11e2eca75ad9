/* Running a pass: as a map kernel, as a full one that marches, or around a Fourier transform. */
#include "composite/effect.h"
#include "composite/frequency.h"
#include "composite/shape.h"

#include "base/error.h"
#include "base/memory.h"

#include <gesso/capabilities.h>
#include <gesso/extension.h>

enum {
    /* Besides the textures: the words, and a spectrum or the output. */
    MAX_OWN_BINDINGS = GSO_MAX_PASS_TEXTURES + 2,
    SOFTWARE_GROUP_WIDTH = 32, /* a GPU does best with the kernels' default */
    SOFTWARE_GROUP_HEIGHT = 4,
    MARCHING_GROUP = 64
};

typedef enum intent {
    RUN = 0,
    RUN_IF_COMPILED,
    COMPILE_ONLY
} intent;

typedef struct attempt {
    gso_parted_pass pass;
    intent intent;
    bool has_run;
} attempt;

/* Completes `desc`, of which the shape tells all that can differ. */
static gso_result compile(const gso_parted_pass *pass, gso_kernel_desc desc,
                          const gso_effect_data *effect, gso_kernel *kernel)
{
    gso_context *ctx = pass->renderer->ctx;
    gso_text text = {.allocator = gso_context_allocator(ctx)};
    gso_write_pass_source(&text, &pass->shape);
    const gso_shader_include include = {"gso_effect",
                                        effect ? effect->source : (gso_shader_source){0}};
    desc.source = (gso_shader_source){gso_text_string(&text), "compositor pass"};
    desc.defines = effect ? effect->defines : NULL;
    desc.define_count = effect ? effect->define_count : 0;
    desc.includes = &include;
    desc.include_count = effect ? 1 : 0;
    desc.label = effect ? gso_object_label(effect) : "compositor";
    const gso_result result =
        text.failed ? gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "render: out of memory")
                    : gso_resources_kernel_by_key(ctx, pass->renderer->resources, &pass->shape,
                                                  gso_shape_size(&pass->shape), &desc, kernel);
    gso_text_free(&text);
    return result;
}

/* `kernel` ends up zero if there is nothing to run. */
static gso_result find_kernel(attempt *self, gso_kernel_desc desc, const gso_effect_data *effect,
                              gso_kernel *kernel)
{
    gso_pass_shape *shape = &self->pass.shape;
    shape->kind = (uint8_t)desc.kind;
    shape->lowering = (uint8_t)desc.lowering;
    shape->effect = effect ? effect->id : 0;
    gso_kernel found = {gso_variant_cache_find(&self->pass.renderer->resources->kernels, shape,
                                               gso_shape_size(shape))};
    if (!found.id && self->intent != RUN_IF_COMPILED) {
        GSO_TRY(compile(&self->pass, desc, effect, &found));
    }
    *kernel = self->intent == COMPILE_ONLY ? (gso_kernel){0} : found;
    self->has_run = kernel->id != 0;
    return GSO_OK;
}

static void bind_words(gso_parted_pass *pass)
{
    gso_pass_add_binding(pass, gso_bind_values("gso_words", GSO_VALUE_IVEC4, pass->words,
                                               (int)pass->shape.word_count));
}

static gso_run_desc run_desc(const gso_parted_pass *pass)
{
    const gso_resources *resources = pass->renderer->resources;
    const int named = pass->plan->gather ? pass->plan->gather : pass->plan->root;
    return (gso_run_desc){
        .bindings = resources->bindings.items,
        .binding_count = (int)resources->bindings.count,
        .label = pass->renderer->nodes[named].operation->name,
    };
}

static gso_result draw(attempt *self, gso_kernel_desc desc, const gso_effect_data *effect)
{
    const gso_parted_pass *pass = &self->pass;
    const gso_surface *surface = &pass->plan->surface;
    desc.format = surface->format;
    desc.lowering = surface->lowering;
    if (gso_context_capabilities(pass->renderer->ctx)->software) {
        desc.group_size[0] = SOFTWARE_GROUP_WIDTH;
        desc.group_size[1] = SOFTWARE_GROUP_HEIGHT;
    }
    gso_kernel kernel = {0};
    GSO_TRY(find_kernel(self, desc, effect, &kernel));
    gso_run_desc run = run_desc(pass);
    run.texture = surface->target.id ? (gso_texture){0} : surface->texture;
    run.target = surface->target;
    run.region = (gso_texture_region){.x = surface->area.x,
                                      .y = surface->area.y,
                                      .width = surface->area.width,
                                      .height = surface->area.height};
    run.discards_rest = surface->is_scratch;
    run.blend = surface->blend ? gso_blend_state_premultiplied() : (gso_blend_state){0};
    return kernel.id ? gso_kernel_run(pass->renderer->ctx, kernel, &run) : GSO_OK;
}

/* The pass must ask its gather for just the pixel that it writes, and be able to store that. What
 * lies between the two has one use each, so the nearest node that moves pixels tells. */
static bool can_march(const gso_renderer *renderer, const gso_pass_plan *pass)
{
    const gso_surface *surface = &pass->surface;
    const int mover = renderer->plans[pass->gather].cause;
    gso_texture_info info;
    return renderer->can_march && (mover == 0 || mover > pass->root) &&
           surface->lowering != GSO_LOWERING_FRAGMENT && surface->texture.id &&
           gso_texture_get_info(renderer->ctx, surface->texture, &info) == GSO_OK &&
           info.storable && !info.bottom_up;
}

/* See march.glsl. */
typedef struct strips {
    int length;
    int lead;
    int count;
} strips;

/* Each strip rereads some of its neighbour's pixels, but a GPU needs many strips to be busy. */
static strips cut_strips(const gso_renderer *renderer, const gso_picture_node *gather, int start,
                         int extent)
{
    const int32_t *ratio = gather->words[0].ints;
    if (ratio[2] <= ratio[3]) {
        const int length = gather->open_sums;
        return (strips){length, start % length, (start % length + extent + length - 1) / length};
    }
    const int length = gso_context_capabilities(renderer->ctx)->software
                           ? 128
                           : gso_clamp_int((int)(48.0 * ratio[3] / ratio[2]), 4, 32);
    return (strips){length, gather->open_sums - 1, (extent + length - 1) / length};
}

static gso_result march(attempt *self, const gso_picture_node *gather)
{
    gso_parted_pass *pass = &self->pass;
    const gso_surface *surface = &pass->plan->surface;
    const gso_rect need = pass->renderer->plans[pass->plan->root].need;
    const bool vertical = gather->words[0].ints[1] != 0;
    const strips cut = cut_strips(pass->renderer, gather, vertical ? need.y : need.x,
                                  vertical ? need.height : need.width);
    gso_pass_add_word(pass, (gso_word){.ints = {need.x, need.y, need.width, need.height}});
    gso_pass_add_word(pass,
                      (gso_word){.ints = {surface->area.x, surface->area.y, cut.length, cut.lead}});
    for (int index = 0; index < gather->operation->word_count; index++) {
        gso_pass_add_word(pass, gather->words[index]);
    }
    pass->shape.marched_format = (uint8_t)surface->format;
    pass->shape.open_sums = (uint8_t)gather->open_sums;
    bind_words(pass);
    gso_pass_add_binding(pass, gso_bind_image("gso_output", surface->texture, 0, GSO_ACCESS_WRITE));

    gso_kernel kernel = {0};
    const gso_kernel_desc desc = {.kind = GSO_KERNEL_FULL, .group_size = {MARCHING_GROUP}};
    GSO_TRY(find_kernel(self, desc, NULL, &kernel));
    gso_run_desc run = run_desc(pass);
    run.size[0] = (uint32_t)(vertical ? need.width : need.height);
    run.size[1] = (uint32_t)cut.count;
    return kernel.id ? gso_kernel_run(pass->renderer->ctx, kernel, &run) : GSO_OK;
}

/* The same source, as an element kernel, lays the gather's input out for the transform. */
static gso_result draw_through_spectrum(attempt *self, const gso_picture_node *gather,
                                        gso_buffer spectrum)
{
    gso_parted_pass *pass = &self->pass;
    gso_context *ctx = pass->renderer->ctx;
    const gso_lowering lowering = pass->renderer->desc->lowering;
    const gso_kernel_desc lay_out = {
        .kind = GSO_KERNEL_ELEMENTS, .element = GSO_VALUE_VEC2, .lowering = lowering};
    gso_kernel kernel = {0};
    GSO_TRY(find_kernel(self, lay_out, NULL, &kernel));
    if (kernel.id) {
        gso_run_desc run = run_desc(pass);
        run.buffer.buffer = spectrum;
        GSO_TRY(gso_kernel_run(ctx, kernel, &run));
        GSO_TRY(gso_spectrum_filter(ctx, gather, spectrum, lowering));
    }
    gso_pass_add_binding(pass, gso_bind_buffer("gso_filtered", spectrum, GSO_ACCESS_READ));
    return draw(self, (gso_kernel_desc){.inputs = {{"gso_filtered", GSO_VALUE_VEC2}}}, NULL);
}

static gso_result try_pass(attempt *self, intent wanted, bool omits_idle_nodes)
{
    gso_parted_pass *pass = &self->pass;
    gso_renderer *renderer = pass->renderer;
    gso_context *ctx = renderer->ctx;
    gso_resources *resources = renderer->resources;
    const gso_picture_node *gather =
        pass->plan->gather ? &renderer->nodes[pass->plan->gather] : NULL;
    const gso_application applied =
        gather && gather->application ? *gather->application : (gso_application){0};
    if (!GSO_RESERVE(gso_context_allocator(ctx), resources->bindings.items,
                     resources->bindings.capacity,
                     MAX_OWN_BINDINGS + (size_t)applied.binding_count)) {
        return gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "render: out of memory");
    }
    self->intent = wanted;
    resources->bindings.count = 0;
    for (int index = 0; index < applied.binding_count; index++) {
        gso_pass_add_binding(pass, applied.bindings[index]);
    }
    gso_part_pass(pass, omits_idle_nodes);
    if (gather && gather->open_sums && can_march(renderer, pass->plan)) {
        return march(self, gather);
    }
    bind_words(pass);
    if (!gather || !gather->operation->uses_spectrum) {
        return draw(self, (gso_kernel_desc){0}, applied.effect);
    }
    gso_buffer spectrum = {0};
    if (wanted != COMPILE_ONLY) {
        GSO_TRY(gso_spectrum_create(ctx, gather, &spectrum));
    }
    const gso_result result = draw_through_spectrum(self, gather, spectrum);
    gso_buffer_destroy(ctx, spectrum);
    return result;
}

/* A kernel without the idle nodes is quicker, and gives the same picture. It is only compiled along
 * with the whole one, which serves from then on whenever other nodes are idle. */
gso_result gso_run_pass(gso_renderer *renderer, const gso_pass_plan *pass)
{
    attempt self = {{.renderer = renderer, .plan = pass}};
    if (renderer->plans[pass->root].dormant) {
        return try_pass(&self, COMPILE_ONLY, false);
    }
    const bool uses_spectrum =
        pass->gather && renderer->nodes[pass->gather].operation->uses_spectrum;
    if (!pass->has_idle_members || uses_spectrum) {
        return try_pass(&self, RUN, false);
    }
    GSO_TRY(try_pass(&self, RUN_IF_COMPILED, true));
    if (!self.has_run) {
        GSO_TRY(try_pass(&self, RUN_IF_COMPILED, false));
    }
    if (self.has_run) {
        return GSO_OK;
    }
    GSO_TRY(try_pass(&self, COMPILE_ONLY, false));
    return try_pass(&self, RUN, true);
}
