// The start of every generated pass.

#include <gesso/composite/forms.glsl>

vec4 gso_sum(vec4 first, vec4 second) {
    return first + second;
}
