// The start of every generated pass.

#include <gesso/composite/forms.glsl>
#include "gso_word_count"

layout(std140) uniform gso_numbers {
    ivec4 gso_words[GSO_NUMBER_COUNT];
};

vec4 gso_sum(vec4 first, vec4 second) {
    return first + second;
}
