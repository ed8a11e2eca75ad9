/* The GLSL of a pass, from its shape. Member n becomes the function gso_picture_node<n>(). */
#include "composite/shape.h"

#include <string.h>

static const char *const encoding_names[] = {
    [GSO_TEXELS_PLAIN] = "plain",         [GSO_TEXELS_GREY] = "grey",
    [GSO_TEXELS_BYTES] = "bytes",         [GSO_TEXELS_HALVES] = "halves",
    [GSO_TEXELS_HALF_BITS] = "half_bits", [GSO_TEXELS_FLOAT_BITS] = "float_bits",
    [GSO_TEXELS_SHORTS] = "shorts",
};

/* What goes before the name of a vector, sampler or image type. */
static const char *type_prefix(uint8_t encoding)
{
    return encoding >= GSO_TEXELS_HALF_BITS ? "u" : "";
}

static void write_reader(gso_text *text, const gso_member_shape *member, uint32_t number)
{
    const char *texture = gso_member_texture_name(member);
    gso_text_format(text, "uniform %ssampler2D %s;\nvec4 gso_picture_node%u(ivec2 p) {\n",
                    type_prefix(member->encoding), texture, number);
    if (member->role == GSO_MEMBER_READS_LEASE) {
        gso_text_format(text, "p -= gso_words[%d].xy;\n", member->first_word);
    }
    gso_text_format(text, "return gso_load_%s(texelFetch(%s, p, 0));\n}\n",
                    encoding_names[member->encoding], texture);
}

static void write_identifier(gso_text *text, const char *name)
{
    for (const char *dash; (dash = strchr(name, '-')) != NULL; name = dash + 1) {
        gso_text_append_span(text, name, (size_t)(dash - name));
        gso_text_append(text, "_");
    }
    gso_text_append(text, name);
}

static void write_reference(gso_text *text, const gso_member_shape *member, char kind, int number)
{
    switch (kind) {
    case '@':
        gso_text_format(text, "gso_picture_node%d", member->inputs[number]);
        break;
    case '$':
        gso_text_format(text, "intBitsToFloat(gso_words[%d])", member->first_word + number);
        break;
    case '#':
    case '^':
        gso_text_format(text, "gso_words[%d]",
                        kind == '#' ? member->first_word + number : member->area_word);
        break;
    case '%':
        write_identifier(text, member->variants[number]);
        break;
    default:
        gso_text_append(text, gso_member_texture_name(member));
        break;
    }
}

/* Writes a line of code in the notation that node.h describes. */
static void write_code(gso_text *text, const gso_member_shape *member, const char *code)
{
    for (const char *mark; (mark = strpbrk(code, "@$#^%~")) != NULL;) {
        const bool is_reference = mark[1] >= '0' && mark[1] <= '9';
        gso_text_append_span(text, code, (size_t)(mark - code) + !is_reference);
        if (is_reference) {
            write_reference(text, member, mark[0], mark[1] - '0');
        }
        code = mark + 1 + is_reference;
    }
    gso_text_format(text, "%s\n", code);
}

/* What a gather's file reads its inputs through. */
static void write_gather_inputs(gso_text *text, const gso_member_shape *member)
{
    write_code(text, member,
               "ivec4 gso_input_area() { return ^0; }\n"
               "vec4 gso_input_within(ivec2 p) { return @0(p); }\n"
               "vec4 gso_input(ivec2 p) { return @0(clamp(p, ^0.xy, ^0.zw)); }");
    if (member->input_count > 1) {
        write_code(text, member, "vec4 gso_second_input(ivec2 p) { return @1(p); }");
    }
}

static void write_operation(gso_text *text, const gso_member_shape *member, uint32_t number)
{
    const gso_operation *operation = member->operation;
    if (member->texture) {
        gso_text_format(text, "uniform %s %s;\n", operation->sampler_type,
                        gso_member_texture_name(member));
    }
    if (operation->kind == GSO_OPERATION_GATHER) {
        write_gather_inputs(text, member);
    }
    if (operation->prologue) {
        write_code(text, member, operation->prologue);
    }
    if (operation->file) {
        gso_text_format(text, "#include <gesso/composite/%s>\n", operation->file);
    }
    gso_text_format(text, "vec4 gso_picture_node%u(ivec2 p) {\n", number);
    const bool guards = member->role == GSO_MEMBER_COMPUTES_GUARDED;
    write_code(text, member, guards ? operation->guarded_code : operation->code);
    gso_text_append(text, "}\n");
}

static void write_member(gso_text *text, const gso_member_shape *member, uint32_t number)
{
    if (member->operation) {
        write_operation(text, member, number);
    } else if (member->role == GSO_MEMBER_IS_INPUT) {
        gso_text_format(text, "#define gso_picture_node%u gso_picture_node%d\n", number,
                        member->inputs[0]);
    } else {
        write_reader(text, member, number);
    }
}

static void write_pixel(gso_text *text, const gso_pass_shape *shape)
{
    gso_text_format(text,
                    "%svec4 gso_pixel(ivec2 p) {\np += gso_words[%d].xy;\n"
                    "vec4 color = gso_picture_node%d(p);\n",
                    type_prefix(shape->encoding), shape->main_word, shape->root);
    if (shape->member_count > shape->root + 1U) {
        gso_text_format(text, "color = %s(color, gso_picture_node%d(p));\n",
                        shape->members[shape->root].operation->join, shape->root + 1);
    }
    gso_text_format(text, "return gso_store_%s(color);\n}\n", encoding_names[shape->encoding]);
}

static void write_march(gso_text *text, const gso_pass_shape *shape)
{
    gso_text_format(text, "#define GSO_OUTPUT_IMAGE %simage2D\n#define GSO_OUTPUT_FORMAT ",
                    type_prefix(shape->encoding));
    for (const char *name = gso_format_describe(shape->marched_format)->name; *name; name++) {
        const char letter = (char)(*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name);
        gso_text_append_span(text, &letter, 1);
    }
    const int word = shape->main_word + 1;
    gso_text_format(text,
                    "\n#define GSO_OPEN_SUMS %d\n#include <gesso/composite/march.glsl>\n"
                    "void gso_main(uvec3 id) {\n"
                    "gso_march(ivec2(id.xy), gso_words[%d], gso_words[%d], gso_words[%d], "
                    "gso_words[%d], intBitsToFloat(gso_words[%d]));\n}\n",
                    shape->open_sums, word, word + 1, word + 2, word + 3, word + 4);
}

void gso_write_pass_source(gso_text *text, const gso_pass_shape *shape)
{
    gso_text_append(text, shape->in_stretches ? "#define GSO_STRETCHES\n" : "");
    gso_text_format(text, "#include <gesso/composite/pass.glsl>\nuniform ivec4 gso_words[%u];\n",
                    shape->word_count);
    for (uint32_t number = 0; number < shape->member_count; number++) {
        write_member(text, &shape->members[number], number);
    }
    write_pixel(text, shape);
    if (shape->kind == GSO_KERNEL_FULL) {
        write_march(text, shape);
    }
}
