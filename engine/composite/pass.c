/* A pass as a kernel. Its source holds the shape of its nodes, and a uniform block their numbers,
 * so the source is also the key under which the kernel is cached. */
#include "composite/effect.h"
#include "composite/frequency.h"
#include "composite/plan.h"

#include "base/error.h"
#include "base/memory.h"

#include <gesso/extension.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    /* Those of each node, the area of its input, and the place of the pass. */
    MAX_WORDS = GSO_MAX_PASS_NODES * (GSO_MAX_NODE_WORDS + 1) + 1,
    /* Besides the textures: the words and a spectrum. */
    MAX_OWN_BINDINGS = GSO_MAX_PASS_TEXTURES + 2
};

static const char *const texture_names[GSO_MAX_PASS_TEXTURES] = {
    "gso_texture0",  "gso_texture1",  "gso_texture2",  "gso_texture3",
    "gso_texture4",  "gso_texture5",  "gso_texture6",  "gso_texture7",
    "gso_texture8",  "gso_texture9",  "gso_texture10", "gso_texture11",
    "gso_texture12", "gso_texture13", "gso_texture14", "gso_texture15",
};

typedef struct writer {
    gso_renderer *renderer;
    const gso_pass_plan *pass;
    gso_text *text;
    gso_word words[MAX_WORDS];
    int word_count;
    int texture_count;
} writer;

/* What the notation in a node's code stands for. */
typedef struct scope {
    const gso_node *node;
    int first_word;
    int area_word;
    const char *texture;
} scope;

static int add_word(writer *out, gso_word word)
{
    out->words[out->word_count] = word;
    return out->word_count++;
}

static void add_binding(writer *out, gso_binding binding)
{
    gso_resources *resources = out->renderer->resources;
    resources->bindings.items[resources->bindings.count++] = binding;
}

static const char *add_texture(writer *out, const char *type, gso_texture texture)
{
    const char *name = texture_names[out->texture_count++];
    add_binding(out, gso_bind_texture(name, texture, (gso_sampler){0}));
    gso_text_format(out->text, "uniform %s %s;\n", type, name);
    return name;
}

/* Names the functions in forms.glsl that read and write a format. */
static const char *encoding_of(gso_format format)
{
    switch (format) {
    case GSO_FORMAT_RGBA16F:
        return "halves";
    case GSO_FORMAT_RG32UI:
        return "half_bits";
    case GSO_FORMAT_RGBA32UI:
        return "float_bits";
    case GSO_FORMAT_RGBA16UI:
        return "shorts";
    default:
        return gso_format_describe(format)->channel_count == 1 ? "grey" : "plain";
    }
}

static bool holds_integers(gso_format format)
{
    return gso_format_describe(format)->channel_type == GSO_CHANNEL_UINT;
}

/* Writes function `number`, which reads a texture whose first pixel stands at `area`. */
static void write_reader(writer *out, int number, gso_texture texture, gso_format format,
                         const gso_rect *area)
{
    const char *name =
        add_texture(out, holds_integers(format) ? "usampler2D" : "sampler2D", texture);
    gso_text_format(out->text, "vec4 gso_node%d(ivec2 p) {\n", number);
    if (area) {
        const int word = add_word(out, (gso_word){.ints = {area->x, area->y}});
        gso_text_format(out->text, "p -= gso_words[%d].xy;\n", word);
    }
    gso_text_format(out->text, "return gso_load_%s(texelFetch(%s, p, 0));\n}\n",
                    encoding_of(format), name);
}

static void write_identifier(gso_text *text, const char *name)
{
    for (const char *dash; (dash = strchr(name, '-')) != NULL; name = dash + 1) {
        gso_text_append_span(text, name, (size_t)(dash - name));
        gso_text_append(text, "_");
    }
    gso_text_append(text, name);
}

static void write_reference(writer *out, const scope *names, char kind, int number)
{
    switch (kind) {
    case '@':
        gso_text_format(out->text, "gso_node%d",
                        out->renderer->plans[names->node->inputs[number]].member);
        break;
    case '$':
        gso_text_format(out->text, "intBitsToFloat(gso_words[%d])", names->first_word + number);
        break;
    case '#':
    case '^':
        gso_text_format(out->text, "gso_words[%d]",
                        kind == '#' ? names->first_word + number : names->area_word);
        break;
    case '%':
        write_identifier(out->text, names->node->variants[number]);
        break;
    default:
        gso_text_append(out->text, names->texture);
        break;
    }
}

/* Writes a line of code in the notation that node.h describes. */
static void write_code(writer *out, const scope *names, const char *code)
{
    for (const char *mark; (mark = strpbrk(code, "@$#^%~")) != NULL;) {
        const bool is_reference = mark[1] >= '0' && mark[1] <= '9';
        gso_text_append_span(out->text, code, (size_t)(mark - code) + !is_reference);
        if (is_reference) {
            write_reference(out, names, mark[0], mark[1] - '0');
        }
        code = mark + 1 + is_reference;
    }
    gso_text_append(out->text, code);
    gso_text_append(out->text, "\n");
}

/* What a gather's file reads its inputs through. */
static void write_gather_inputs(writer *out, const scope *names)
{
    write_code(out, names,
               "ivec4 gso_input_area() { return ^0; }\n"
               "vec4 gso_input_within(ivec2 p) { return @0(p); }\n"
               "vec4 gso_input(ivec2 p) { return @0(clamp(p, ^0.xy, ^0.zw)); }");
    if (names->node->inputs[1]) {
        write_code(out, names, "vec4 gso_second_input(ivec2 p) { return @1(p); }");
    }
}

static scope add_numbers(writer *out, int index)
{
    const gso_node *node = &out->renderer->nodes[index];
    scope names = {.node = node, .first_word = out->word_count};
    for (int word = 0; word < node->operation->word_count; word++) {
        add_word(out, node->words[word]);
    }
    if (node->operation->reads || node->whole) {
        const gso_rect need = gso_input_need(out->renderer, out->pass->piece, index, 0);
        names.area_word = add_word(out, (gso_word){.ints = {need.x, need.y, need.x + need.width - 1,
                                                            need.y + need.height - 1}});
    }
    if (node->texture.id) {
        names.texture = add_texture(out, node->operation->sampler_type, node->texture);
    }
    return names;
}

static void write_operation(writer *out, int number, int index)
{
    const scope names = add_numbers(out, index);
    const gso_operation *operation = names.node->operation;
    if (operation->kind == GSO_OPERATION_GATHER) {
        write_gather_inputs(out, &names);
    }
    if (operation->prologue) {
        write_code(out, &names, operation->prologue);
    }
    if (operation->file) {
        gso_text_format(out->text, "#include <gesso/composite/%s>\n", operation->file);
    }
    gso_text_format(out->text, "vec4 gso_node%d(ivec2 p) {\n", number);
    write_code(out, &names, operation->code);
    gso_text_append(out->text, "}\n");
}

static void write_member(writer *out, int number)
{
    const int index = out->pass->members[number];
    const gso_node *node = &out->renderer->nodes[index];
    const gso_node_plan *plan = &out->renderer->plans[index];
    if (gso_is_lent(out->renderer, out->pass, index)) {
        write_reader(out, number, plan->lease.texture, plan->lease.format, &plan->need);
    } else if (node->operation->kind == GSO_OPERATION_TEXTURE) {
        write_reader(out, number, node->texture, node->format, NULL);
    } else {
        write_operation(out, number, index);
    }
}

static void write_main(writer *out, bool continues)
{
    const gso_pass_plan *pass = out->pass;
    const gso_rect need = out->renderer->plans[pass->root].need;
    const gso_rect area = pass->surface.area;
    const gso_lease *partial = &out->renderer->partial;
    const int last = pass->member_count - 1;
    if (continues) {
        write_reader(out, last + 1, partial->texture, partial->format, &need);
    }
    const int word = add_word(out, (gso_word){.ints = {need.x - area.x, need.y - area.y}});
    gso_text_format(
        out->text, "%s gso_pixel(ivec2 p) {\np += gso_words[%d].xy;\nvec4 color = gso_node%d(p);\n",
        holds_integers(pass->surface.format) ? "uvec4" : "vec4", word, last);
    if (continues) {
        gso_text_format(out->text, "color = %s(color, gso_node%d(p));\n",
                        out->renderer->nodes[pass->root].operation->join, last + 1);
    }
    gso_text_format(out->text, "return gso_store_%s(color);\n}\n",
                    encoding_of(pass->surface.format));
}

static void write_source(writer *out)
{
    const gso_piece *piece = out->pass->piece;
    const bool is_last = out->pass->root == piece->stage.root;
    gso_text_clear(out->text);
    gso_text_append(out->text, is_last && piece->stage.stretch ? "#define GSO_STRETCHES\n" : "");
    gso_text_append(out->text, "#include <gesso/composite/pass.glsl>\n");
    for (int number = 0; number < out->pass->member_count; number++) {
        write_member(out, number);
    }
    write_main(out, is_last && piece->continues);
    add_binding(
        out, gso_bind_block("gso_numbers", out->words, (size_t)out->word_count * sizeof(gso_word)));
}

/* Completes `desc`, and gives it the source with a last line that tells it from other descs. */
static gso_result find_kernel(writer *out, gso_kernel_desc desc, const gso_effect_data *effect,
                              gso_kernel *kernel)
{
    gso_text_format(out->text, "// kind %d, lowering %d, effect %" PRIu64 "\n", (int)desc.kind,
                    (int)desc.lowering, effect ? effect->id : 0);
    if (out->text->failed) {
        return gso_context_fail(out->renderer->ctx, GSO_ERROR_OUT_OF_MEMORY,
                                "render: out of memory");
    }
    char count[64];
    snprintf(count, sizeof count, "#define GSO_NUMBER_COUNT %d\n", out->word_count);
    const gso_shader_include includes[] = {
        {"gso_word_count", {count, "the count of words"}},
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

static gso_run_desc run_desc(const writer *out)
{
    const gso_resources *resources = out->renderer->resources;
    const int named = out->pass->gather ? out->pass->gather : out->pass->root;
    return (gso_run_desc){
        .bindings = resources->bindings.items,
        .binding_count = (int)resources->bindings.count,
        .label = out->renderer->nodes[named].operation->name,
    };
}

static gso_result draw(writer *out, gso_kernel_desc desc, const gso_effect_data *effect)
{
    const gso_surface *surface = &out->pass->surface;
    desc.format = surface->format;
    desc.lowering = surface->lowering;
    gso_kernel kernel = {0};
    GSO_TRY(find_kernel(out, desc, effect, &kernel));
    gso_run_desc run = run_desc(out);
    run.texture = surface->texture;
    run.target = surface->target;
    run.region = (gso_texture_region){.x = surface->area.x,
                                      .y = surface->area.y,
                                      .width = surface->area.width,
                                      .height = surface->area.height};
    run.blend = surface->blend ? gso_blend_state_premultiplied() : (gso_blend_state){0};
    return gso_kernel_run(out->renderer->ctx, kernel, &run);
}

/* The same source, as an element kernel, lays the gather's input out for the transform. */
static gso_result draw_through_spectrum(writer *out, const gso_node *gather, gso_buffer spectrum)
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
    add_binding(out, gso_bind_buffer("gso_filtered", spectrum, GSO_ACCESS_READ));
    return draw(out, (gso_kernel_desc){.inputs = {{"gso_filtered", GSO_VALUE_VEC2}}}, NULL);
}

gso_result gso_run_pass(gso_renderer *renderer, const gso_pass_plan *pass)
{
    gso_context *ctx = renderer->ctx;
    gso_resources *resources = renderer->resources;
    const gso_node *gather = pass->gather ? &renderer->nodes[pass->gather] : NULL;
    const gso_application applied =
        gather && gather->application ? *gather->application : (gso_application){0};
    if (!GSO_RESERVE(gso_context_allocator(ctx), resources->bindings.items,
                     resources->bindings.capacity,
                     MAX_OWN_BINDINGS + (size_t)applied.binding_count)) {
        return gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "render: out of memory");
    }
    writer out = {.renderer = renderer, .pass = pass, .text = &resources->source};
    resources->bindings.count = 0;
    for (int index = 0; index < applied.binding_count; index++) {
        add_binding(&out, applied.bindings[index]);
    }
    write_source(&out);
    if (!gather || !gather->operation->uses_spectrum) {
        return draw(&out, (gso_kernel_desc){0}, applied.effect);
    }
    gso_buffer spectrum = {0};
    GSO_TRY(gso_spectrum_create(ctx, gather, &spectrum));
    const gso_result result = draw_through_spectrum(&out, gather, spectrum);
    gso_buffer_destroy(ctx, spectrum);
    return result;
}
