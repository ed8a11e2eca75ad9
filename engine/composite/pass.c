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

/* Completes `desc`, and gives it the source with a last line that tells it from other descs. */
static gso_result find_kernel(gso_pass_source *out, gso_kernel_desc desc,
                              const gso_effect_data *effect, gso_kernel *kernel)
{
    const uint64_t id = effect ? effect->id : 0;
    gso_source_print(out, "// kind %d, lowering %d, effect %d %d\n", (int)desc.kind,
                     (int)desc.lowering, (int)(id >> 32), (int)id);
    if (out->text->failed) {
        return gso_context_fail(out->renderer->ctx, GSO_ERROR_OUT_OF_MEMORY,
                                "render: out of memory");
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
    return gso_resources_kernel(out->renderer->ctx, out->renderer->resources, &desc, kernel);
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

static gso_result draw(gso_pass_source *out, gso_kernel_desc desc, const gso_effect_data *effect)
{
    const gso_surface *surface = &out->pass->surface;
    desc.format = surface->format;
    desc.lowering = surface->lowering;
    if (gso_context_capabilities(out->renderer->ctx)->software) {
        desc.group_size[0] = SOFTWARE_GROUP_WIDTH;
        desc.group_size[1] = SOFTWARE_GROUP_HEIGHT;
    }
    gso_kernel kernel = {0};
    GSO_TRY(find_kernel(out, desc, effect, &kernel));
    gso_run_desc run = run_desc(out);
    run.texture = surface->target.id ? (gso_texture){0} : surface->texture;
    run.target = surface->target;
    run.region = (gso_texture_region){.x = surface->area.x,
                                      .y = surface->area.y,
                                      .width = surface->area.width,
                                      .height = surface->area.height};
    run.blend = surface->blend ? gso_blend_state_premultiplied() : (gso_blend_state){0};
    return gso_kernel_run(out->renderer->ctx, kernel, &run);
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

/* Each strip rereads some of its neighbour's pixels, but a GPU needs many strips to be busy. */
static int strip_length(const gso_renderer *renderer, const gso_picture_node *gather)
{
    if (gso_context_capabilities(renderer->ctx)->software) {
        return 128;
    }
    const int32_t *ratio = gather->words[0].ints;
    return gso_clamp_int((int)(48.0 * ratio[3] / ratio[2]), 4, 32);
}

static gso_result march(gso_pass_source *out, const gso_picture_node *gather)
{
    const gso_surface *surface = &out->pass->surface;
    const gso_rect need = out->renderer->plans[out->pass->root].need;
    const int strip = strip_length(out->renderer, gather);
    const int word =
        gso_source_add_word(out, (gso_word){.ints = {need.x, need.y, need.width, need.height}});
    gso_source_add_word(out, (gso_word){.ints = {surface->area.x, surface->area.y, strip}});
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
    GSO_TRY(find_kernel(out, desc, NULL, &kernel));
    const bool vertical = gather->words[0].ints[1] != 0;
    gso_run_desc run = run_desc(out);
    run.size[0] = (uint32_t)(vertical ? need.width : need.height);
    run.size[1] = (uint32_t)((vertical ? need.height : need.width) + strip - 1) / (uint32_t)strip;
    return gso_kernel_run(out->renderer->ctx, kernel, &run);
}

/* The same source, as an element kernel, lays the gather's input out for the transform. */
static gso_result draw_through_spectrum(gso_pass_source *out, const gso_picture_node *gather,
                                        gso_buffer spectrum)
{
    gso_context *ctx = out->renderer->ctx;
    const gso_lowering lowering = out->renderer->desc->lowering;
    const gso_kernel_desc lay_out = {
        .kind = GSO_KERNEL_ELEMENTS, .element = GSO_VALUE_VEC2, .lowering = lowering};
    gso_kernel kernel = {0};
    GSO_TRY(find_kernel(out, lay_out, NULL, &kernel));
    gso_run_desc run = run_desc(out);
    run.buffer.buffer = spectrum;
    GSO_TRY(gso_kernel_run(ctx, kernel, &run));
    GSO_TRY(gso_spectrum_filter(ctx, gather, spectrum, lowering));
    gso_source_add_binding(out, gso_bind_buffer("gso_filtered", spectrum, GSO_ACCESS_READ));
    return draw(out, (gso_kernel_desc){.inputs = {{"gso_filtered", GSO_VALUE_VEC2}}}, NULL);
}

gso_result gso_run_pass(gso_renderer *renderer, const gso_pass_plan *pass)
{
    gso_context *ctx = renderer->ctx;
    gso_resources *resources = renderer->resources;
    const gso_picture_node *gather = pass->gather ? &renderer->nodes[pass->gather] : NULL;
    const gso_application applied =
        gather && gather->application ? *gather->application : (gso_application){0};
    if (!GSO_RESERVE(gso_context_allocator(ctx), resources->bindings.items,
                     resources->bindings.capacity,
                     MAX_OWN_BINDINGS + (size_t)applied.binding_count)) {
        return gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "render: out of memory");
    }
    gso_pass_source out = {.renderer = renderer, .pass = pass, .text = &resources->source};
    resources->bindings.count = 0;
    for (int index = 0; index < applied.binding_count; index++) {
        gso_source_add_binding(&out, applied.bindings[index]);
    }
    gso_source_write(&out);
    if (gather && gather->open_sums && can_march(renderer, pass)) {
        return march(&out, gather);
    }
    bind_words(&out);
    if (!gather || !gather->operation->uses_spectrum) {
        return draw(&out, (gso_kernel_desc){0}, applied.effect);
    }
    gso_buffer spectrum = {0};
    GSO_TRY(gso_spectrum_create(ctx, gather, &spectrum));
    const gso_result result = draw_through_spectrum(&out, gather, spectrum);
    gso_buffer_destroy(ctx, spectrum);
    return result;
}
