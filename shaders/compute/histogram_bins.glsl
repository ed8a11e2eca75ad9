// Replaces each element by its bin, for sorting.

#include <gesso/compute/bin.glsl>

uint gso_element(uint index) {
    return find_bin(source(index));
}
