#include "composite/source.h"

#include <stdarg.h>
#include <string.h>

static const char *const texture_names[GSO_MAX_PASS_TEXTURES] = {
    "gso_texture0",  "gso_texture1",  "gso_texture2",  "gso_texture3",
    "gso_texture4",  "gso_texture5",  "gso_texture6",  "gso_texture7",
    "gso_texture8",  "gso_texture9",  "gso_texture10", "gso_texture11",
    "gso_texture12", "gso_texture13", "gso_texture14", "gso_texture15",
};

/* What the notation in a node's code stands for. */
typedef struct scope {
    const gso_picture_node *node;
    int first_word;
    int area_word;
    const char *texture;
} scope;

static void write_number(gso_text *text, unsigned number)
{
    char digits[16];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    gso_text_append_span(text, digits + first, sizeof digits - first);
}

void gso_source_print(gso_pass_source *out, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    for (const char *mark; (mark = strchr(format, '%')) != NULL; format = mark + 2) {
        gso_text_append_span(out->text, format, (size_t)(mark - format));
        if (mark[1] == 's') {
            gso_text_append(out->text, va_arg(values, const char *));
        } else {
            write_number(out->text, (unsigned)va_arg(values, int));
        }
    }
    gso_text_append(out->text, format);
    va_end(values);
}

int gso_source_add_word(gso_pass_source *out, gso_word word)
{
    out->words[out->word_count] = word;
    return out->word_count++;
}

void gso_source_add_binding(gso_pass_source *out, gso_binding binding)
{
    gso_resources *resources = out->renderer->resources;
    resources->bindings.items[resources->bindings.count++] = binding;
}

static const char *add_texture(gso_pass_source *out, const char *type, gso_texture texture)
{
    const char *name = texture_names[out->texture_count++];
    gso_source_add_binding(out, gso_bind_texture(name, texture, (gso_sampler){0}));
    gso_source_print(out, "uniform %s %s;\n", type, name);
    return name;
}

/* Names the functions in forms.glsl that read and write a format. */
static const char *encoding_of(gso_format format)
{
    switch (format) {
    case GSO_FORMAT_RGBA8:
        return "bytes";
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
static void write_reader(gso_pass_source *out, int number, gso_texture texture, gso_format format,
                         const gso_rect *area)
{
    const char *name =
        add_texture(out, holds_integers(format) ? "usampler2D" : "sampler2D", texture);
    gso_source_print(out, "vec4 gso_picture_node%d(ivec2 p) {\n", number);
    if (area) {
        const int word = gso_source_add_word(out, (gso_word){.ints = {area->x, area->y}});
        gso_source_print(out, "p -= gso_words[%d].xy;\n", word);
    }
    gso_source_print(out, "return gso_load_%s(texelFetch(%s, p, 0));\n}\n", encoding_of(format),
                     name);
}

static void write_identifier(gso_text *text, const char *name)
{
    for (const char *dash; (dash = strchr(name, '-')) != NULL; name = dash + 1) {
        gso_text_append_span(text, name, (size_t)(dash - name));
        gso_text_append(text, "_");
    }
    gso_text_append(text, name);
}

static void write_reference(gso_pass_source *out, const scope *names, char kind, int number)
{
    switch (kind) {
    case '@':
        gso_source_print(out, "gso_picture_node%d",
                         out->renderer->plans[names->node->inputs[number]].member);
        break;
    case '$':
        gso_source_print(out, "intBitsToFloat(gso_words[%d])", names->first_word + number);
        break;
    case '#':
    case '^':
        gso_source_print(out, "gso_words[%d]",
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
static void write_code(gso_pass_source *out, const scope *names, const char *code)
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
static void write_gather_inputs(gso_pass_source *out, const scope *names)
{
    write_code(out, names,
               "ivec4 gso_input_area() { return ^0; }\n"
               "vec4 gso_input_within(ivec2 p) { return @0(p); }\n"
               "vec4 gso_input(ivec2 p) { return @0(clamp(p, ^0.xy, ^0.zw)); }");
    if (names->node->inputs[1]) {
        write_code(out, names, "vec4 gso_second_input(ivec2 p) { return @1(p); }");
    }
}

bool gso_node_uses_area(const gso_picture_node *node)
{
    const gso_operation *operation = node->operation;
    return operation->kind == GSO_OPERATION_GATHER ||
           (operation->reads && strchr(operation->code, '^') != NULL);
}

static scope add_numbers(gso_pass_source *out, int index)
{
    const gso_picture_node *node = &out->renderer->nodes[index];
    scope names = {.node = node, .first_word = out->word_count};
    for (int word = 0; word < node->operation->word_count; word++) {
        gso_source_add_word(out, node->words[word]);
    }
    if (gso_node_uses_area(node)) {
        const gso_rect need = gso_input_need(out->renderer, out->pass->piece, index, 0);
        names.area_word =
            gso_source_add_word(out, (gso_word){.ints = {need.x, need.y, need.x + need.width - 1,
                                                         need.y + need.height - 1}});
    }
    if (node->texture.id) {
        names.texture = add_texture(out, node->operation->sampler_type, node->texture);
    }
    return names;
}

static void write_operation(gso_pass_source *out, int number, int index)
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
        gso_source_print(out, "#include <gesso/composite/%s>\n", operation->file);
    }
    gso_source_print(out, "vec4 gso_picture_node%d(ivec2 p) {\n", number);
    const gso_node_plan *input = &out->renderer->plans[names.node->inputs[0]];
    const bool guards = operation->guarded_code && !input->stored && input->load.gathers > 0;
    write_code(out, &names, guards ? operation->guarded_code : operation->code);
    gso_text_append(out->text, "}\n");
}

static void write_member(gso_pass_source *out, int number)
{
    const int index = out->pass->members[number];
    const gso_picture_node *node = &out->renderer->nodes[index];
    const gso_node_plan *plan = &out->renderer->plans[index];
    if (gso_is_lent(out->renderer, out->pass, index)) {
        write_reader(out, number, plan->lease.texture, plan->lease.format, &plan->need);
    } else if (node->operation->kind == GSO_OPERATION_TEXTURE) {
        write_reader(out, number, node->texture, node->format, NULL);
    } else if (node->idle && out->omits_idle_nodes) {
        const int input = node->inputs[node->operation->chooses ? node->words[0].ints[0] : 0];
        gso_source_print(out, "#define gso_picture_node%d gso_picture_node%d\n", number,
                         out->renderer->plans[input].member);
    } else {
        write_operation(out, number, index);
    }
}

static void write_main(gso_pass_source *out, bool continues)
{
    const gso_pass_plan *pass = out->pass;
    const gso_rect need = out->renderer->plans[pass->root].need;
    const gso_rect area = pass->surface.area;
    const gso_lease *partial = &out->renderer->partial;
    const int last = pass->member_count - 1;
    if (continues) {
        write_reader(out, last + 1, partial->texture, partial->format, &need);
    }
    const int word =
        gso_source_add_word(out, (gso_word){.ints = {need.x - area.x, need.y - area.y}});
    gso_source_print(
        out,
        "%s gso_pixel(ivec2 p) {\np += gso_words[%d].xy;\nvec4 color = gso_picture_node%d(p);\n",
        holds_integers(pass->surface.format) ? "uvec4" : "vec4", word, last);
    if (continues) {
        gso_source_print(out, "color = %s(color, gso_picture_node%d(p));\n",
                         out->renderer->nodes[pass->root].operation->join, last + 1);
    }
    gso_source_print(out, "return gso_store_%s(color);\n}\n", encoding_of(pass->surface.format));
}

void gso_source_write(gso_pass_source *out)
{
    const gso_piece_plan *piece = out->pass->piece;
    const bool is_last = out->pass->root == piece->stage.root;
    gso_text_clear(out->text);
    gso_text_append(out->text, is_last && piece->stage.stretch ? "#define GSO_STRETCHES\n" : "");
    gso_text_append(out->text, "#include <gesso/composite/pass.glsl>\n");
    for (int number = 0; number < out->pass->member_count; number++) {
        write_member(out, number);
    }
    write_main(out, is_last && piece->continues);
}
