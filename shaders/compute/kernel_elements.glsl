GSO_ELEMENT gso_element(uint index);

#include "gso_kernel_source"

#ifdef GSO_COMPUTE

#include <gesso/compute/launch.glsl>

layout(std430, binding = 0) writeonly buffer gso_output {
    GSO_PIECE gso_pieces[];
};
uniform uint gso_first_piece;

void main() {
    uint gso_index = gso_locate().x;
    if (gso_index >= gso_size.x) {
        return;
    }
    GSO_ELEMENT gso_value = gso_element(gso_index);
#if GSO_PIECES == 1
    gso_pieces[gso_first_piece + gso_index] = GSO_BITS(gso_value);
#else
    uint gso_first = gso_first_piece + gso_index * uint(GSO_PIECES);
    for (int gso_part = 0; gso_part < GSO_PIECES; gso_part++) {
        gso_pieces[gso_first + uint(gso_part)] = GSO_BITS(gso_value[gso_part]);
    }
#endif
}

#else

layout(location = 0) out uvec4 gso_output;

// A piece is a whole element, a component of a three-vector, or a column of a matrix.
GSO_PIECE gso_piece(uint gso_number) {
    uint gso_index = gso_number / uint(GSO_PIECES);
    if (gso_index >= gso_size.x) {
        return GSO_PIECE(0u);
    }
#if GSO_PIECES == 1
    return GSO_BITS(gso_element(gso_index));
#else
    GSO_ELEMENT gso_value = gso_element(gso_index);
    return GSO_BITS(gso_value[int(gso_number % uint(GSO_PIECES))]);
#endif
}

void main() {
    uvec2 gso_position = uvec2(gso_fragment_position());
    uint gso_texel = gso_position.y * GSO_WORD_ROW + gso_position.x;
#if GSO_PIECE_WORDS == 4
    gso_output = gso_piece(gso_texel);
#elif GSO_PIECE_WORDS == 2
    gso_output = uvec4(gso_piece(gso_texel * 2u), gso_piece(gso_texel * 2u + 1u));
#else
    uvec4 gso_words = uvec4(0u);
    for (uint gso_word = 0u; gso_word < 4u; gso_word++) {
        gso_words = uvec4(gso_words.yzw, gso_piece(gso_texel * 4u + gso_word));
    }
    gso_output = gso_words;
#endif
}

#endif
