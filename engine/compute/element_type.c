#include "compute/element_type.h"

gso_element_type gso_element_type_of(gso_value_type type)
{
    const bool is_vector = type >= GSO_VALUE_FLOAT && type <= GSO_VALUE_UVEC4;
    if (!is_vector && type != GSO_VALUE_MAT4) {
        return (gso_element_type){0};
    }
    const size_t words = gso_value_type_size(type) / GSO_WORD_SIZE;
    const size_t piece_words = words == 3 ? 1 : (words > 4 ? 4 : words);
    static const char *const piece_names[] = {[1] = "uint", [2] = "uvec2", [4] = "uvec4"};
    return (gso_element_type){
        .piece = piece_names[piece_words],
        .piece_words = piece_words,
        .pieces = words / piece_words,
        .words = words,
        .is_float = type <= GSO_VALUE_VEC4 || type == GSO_VALUE_MAT4,
    };
}

const char *gso_input_storage_name(int slot)
{
    static const char *const names[GSO_MAX_KERNEL_INPUTS] = {
        "gso_input0", "gso_input1", "gso_input2", "gso_input3",
        "gso_input4", "gso_input5", "gso_input6", "gso_input7",
    };
    return names[slot];
}

const char *gso_input_span_name(int slot)
{
    static const char *const names[GSO_MAX_KERNEL_INPUTS] = {
        "gso_span0", "gso_span1", "gso_span2", "gso_span3",
        "gso_span4", "gso_span5", "gso_span6", "gso_span7",
    };
    return names[slot];
}

/* Declares the storage and the macro GSO_LOADn(piece). Binding 0 is the output's. */
static void declare_storage(gso_text *text, gso_element_type type, int slot)
{
    const char *storage = gso_input_storage_name(slot);
    const char *span = gso_input_span_name(slot);
    gso_text_format(text, "uniform uvec2 %s;\n", span);
    gso_text_append(text, "#ifdef GSO_COMPUTE\n");
    gso_text_format(text, "layout(std430, binding = %d) readonly buffer %s { %s gso_data%d[]; };\n",
                    slot + 1, storage, type.piece, slot);
    gso_text_format(text, "#define GSO_LOAD%d(piece) gso_data%d[%s.x + piece]\n", slot, slot, span);
    gso_text_append(text, "#else\n");
    gso_text_format(text, "uniform usampler2D %s;\n", storage);
    gso_text_format(text, "#define GSO_LOAD%d(piece) gso_fetch%d(%s, piece)\n", slot,
                    (int)type.piece_words, storage);
    gso_text_append(text, "#endif\n");
}

void gso_declare_input(gso_text *text, gso_kernel_input input, int slot)
{
    const gso_element_type type = gso_element_type_of(input.type);
    const char *type_name = gso_value_type_name(input.type);
    declare_storage(text, type, slot);
    gso_text_format(text, "#define %s_count %s.y\n", input.name, gso_input_span_name(slot));
    gso_text_format(text, "%s %s(uint gso_index) {\n", type_name, input.name);
    gso_text_format(text, "    return gso_index >= %s_count ? %s(0) : %s(", input.name, type_name,
                    type_name);
    for (int piece = 0; piece < (int)type.pieces; piece++) {
        gso_text_format(text, "%s%s(GSO_LOAD%d(gso_index * %du + %du))", piece > 0 ? ", " : "",
                        type.is_float ? "uintBitsToFloat" : "", slot, (int)type.pieces, piece);
    }
    gso_text_append(text, ");\n}\n");
}
