/* Running a pass: as a map kernel, as a full one that marches, or around a Fourier transform. */
#include "composite/effect.h"
#include "composite/frequency.h"
#include "composite/source.h"

#include "base/error.h"
#include "base/memory.h"

#include <gesso/capabilities.h>
#include <gesso/extension.h>

#include <stdio.h>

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
    gso_pass_source source;
    intent intent;
    bool has_run;
} attempt;

/* Completes `desc`, and gives it the source with a last line that tells it from other descs.
 * `kernel` stays zero if there is nothing to run. */
static gso_result find_kernel(attempt *self, gso_kernel_desc desc, const gso_effect_data *effect,
                              gso_kernel *kernel)
{
    gso_pass_source *out = &self->source;
    const uint64_t id = effect ? effect->id : 0;
    gso_source_print(out, "// kind %d, lowering %d, effect %d %d\n", (int)desc.kind,
                     (int)desc.lowering, (int)(id >> 32), (int)id);
    if (out->text->failed) {
        return gso_context_fail(out->renderer->ctx, GSO_ERROR_OUT_OF_MEMORY,
                                "render: out of memory");
    }
    if (self->intent == RUN_IF_COMPILED) {
        kernel->id = gso_variant_cache_find(&out->renderer->resources->kernels, out->text->data,
                                            out->text->length);
        self->has_run = kernel->id != 0;
        return GSO_OK;
    }
    char words[64];
    snprintf(words, sizeof words, "uniform ivec4 gso_words[%d];\n", out->word_count);
    const gso_shader_include includes[] = {
        {"gso_words", {words, "the pass's words"}},
        {"gso_effect", effect ? effect->source : (gso_shader_source){0}},
    };
    desc.source = (gso_shader_source){gso_text_string(out->text), "compositor pass"};
    desc.defines = effect ? effect->defines : NULL;
    desc.define_count = effect ? effect->define_count : 0;
    desc.includes = includes;
    desc.include_count = effect ? 2 : 1;
    desc.label = effect ? gso_object_label(effect) : "compositor";
    gso_kernel unused;
    return gso_resources_kernel(out->renderer->ctx, out->renderer->resources, &desc,
                                self->intent == RUN ? kernel : &unused);
}

static void bind_words(gso_pass_source *out)
{
    gso_source_add_binding(
        out, gso_bind_values("gso_words", GSO_VALUE_IVEC4, out->words, out->word_count));
}

static gso_run_desc run_desc(const gso_pass_source *out)
{
    const gso_resources *resources = out->renderer->resources;
    const int named = out->pass->gather ? out->pass->gather : out->pass->root;
    return (gso_run_desc){
        .bindings = resources->bindings.items,
        .binding_count = (int)resources->bindings.count,
        .label = out->renderer->nodes[named].operation->name,
    };
}

static gso_result draw(attempt *self, gso_kernel_desc desc, const gso_effect_data *effect)
{
    const gso_pass_source *out = &self->source;
    const gso_surface *surface = &out->pass->surface;
    desc.format = surface->format;
    desc.lowering = surface->lowering;
    if (gso_context_capabilities(out->renderer->ctx)->software) {
        desc.group_size[0] = SOFTWARE_GROUP_WIDTH;
        desc.group_size[1] = SOFTWARE_GROUP_HEIGHT;
    }
    gso_kernel kernel = {0};
    GSO_TRY(find_kernel(self, desc, effect, &kernel));
    gso_run_desc run = run_desc(out);
    run.texture = surface->target.id ? (gso_texture){0} : surface->texture;
    run.target = surface->target;
    run.region = (gso_texture_region){.x = surface->area.x,
                                      .y = surface->area.y,
                                      .width = surface->area.width,
                                      .height = surface->area.height};
    run.discards_rest = surface->is_scratch;
    run.blend = surface->blend ? gso_blend_state_premultiplied() : (gso_blend_state){0};
    return kernel.id ? gso_kernel_run(out->renderer->ctx, kernel, &run) : GSO_OK;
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

static void define_output(gso_text *text, gso_format format)
{
    const gso_format_info *info = gso_format_describe(format);
    gso_text_format(text, "#define GSO_OUTPUT_IMAGE %simage2D\n#define GSO_OUTPUT_FORMAT ",
                    info->channel_type == GSO_CHANNEL_UINT ? "u" : "");
    for (const char *name = info->name; *name; name++) {
        const char letter = (char)(*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name);
        gso_text_append_span(text, &letter, 1);
    }
    gso_text_append(text, "\n");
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
    gso_pass_source *out = &self->source;
    const gso_surface *surface = &out->pass->surface;
    const gso_rect need = out->renderer->plans[out->pass->root].need;
    const bool vertical = gather->words[0].ints[1] != 0;
    const strips cut = cut_strips(out->renderer, gather, vertical ? need.y : need.x,
                                  vertical ? need.height : need.width);
    const int word =
        gso_source_add_word(out, (gso_word){.ints = {need.x, need.y, need.width, need.height}});
    gso_source_add_word(
        out, (gso_word){.ints = {surface->area.x, surface->area.y, cut.length, cut.lead}});
    for (int index = 0; index < gather->operation->word_count; index++) {
        gso_source_add_word(out, gather->words[index]);
    }
    define_output(out->text, surface->format);
    gso_source_print(out,
                     "#define GSO_OPEN_SUMS %d\n#include <gesso/composite/march.glsl>\n"
                     "void gso_main(uvec3 id) {\n"
                     "gso_march(ivec2(id.xy), gso_words[%d], gso_words[%d], gso_words[%d], "
                     "gso_words[%d], intBitsToFloat(gso_words[%d]));\n}\n",
                     gather->open_sums, word, word + 1, word + 2, word + 3, word + 4);
    bind_words(out);
    gso_source_add_binding(out,
                           gso_bind_image("gso_output", surface->texture, 0, GSO_ACCESS_WRITE));

    gso_kernel kernel = {0};
    const gso_kernel_desc desc = {.kind = GSO_KERNEL_FULL, .group_size = {MARCHING_GROUP}};
    GSO_TRY(find_kernel(self, desc, NULL, &kernel));
    gso_run_desc run = run_desc(out);
    run.size[0] = (uint32_t)(vertical ? need.width : need.height);
    run.size[1] = (uint32_t)cut.count;
    return kernel.id ? gso_kernel_run(out->renderer->ctx, kernel, &run) : GSO_OK;
}

/* The same source, as an element kernel, lays the gather's input out for the transform. */
static gso_result draw_through_spectrum(attempt *self, const gso_picture_node *gather,
                                        gso_buffer spectrum)
{
    gso_pass_source *out = &self->source;
    gso_context *ctx = out->renderer->ctx;
    const gso_lowering lowering = out->renderer->desc->lowering;
    const gso_kernel_desc lay_out = {
        .kind = GSO_KERNEL_ELEMENTS, .element = GSO_VALUE_VEC2, .lowering = lowering};
    gso_kernel kernel = {0};
    GSO_TRY(find_kernel(self, lay_out, NULL, &kernel));
    if (kernel.id) {
        gso_run_desc run = run_desc(out);
        run.buffer.buffer = spectrum;
        GSO_TRY(gso_kernel_run(ctx, kernel, &run));
        GSO_TRY(gso_spectrum_filter(ctx, gather, spectrum, lowering));
    }
    gso_source_add_binding(out, gso_bind_buffer("gso_filtered", spectrum, GSO_ACCESS_READ));
    return draw(self, (gso_kernel_desc){.inputs = {{"gso_filtered", GSO_VALUE_VEC2}}}, NULL);
}

static gso_result try_pass(attempt *self, intent wanted, bool omits_idle_nodes)
{
    gso_pass_source *out = &self->source;
    gso_renderer *renderer = out->renderer;
    gso_context *ctx = renderer->ctx;
    gso_resources *resources = renderer->resources;
    const gso_picture_node *gather = out->pass->gather ? &renderer->nodes[out->pass->gather] : NULL;
    const gso_application applied =
        gather && gather->application ? *gather->application : (gso_application){0};
    if (!GSO_RESERVE(gso_context_allocator(ctx), resources->bindings.items,
                     resources->bindings.capacity,
                     MAX_OWN_BINDINGS + (size_t)applied.binding_count)) {
        return gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "render: out of memory");
    }
    self->intent = wanted;
    out->omits_idle_nodes = omits_idle_nodes;
    out->word_count = 0;
    out->texture_count = 0;
    resources->bindings.count = 0;
    for (int index = 0; index < applied.binding_count; index++) {
        gso_source_add_binding(out, applied.bindings[index]);
    }
    gso_source_write(out);
    if (gather && gather->open_sums && can_march(renderer, out->pass)) {
        return march(self, gather);
    }
    bind_words(out);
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
    attempt self = {{.renderer = renderer, .pass = pass, .text = &renderer->resources->source}};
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
