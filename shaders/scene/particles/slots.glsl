// The numbers of the slots, for a sort to carry along with their keys.

uvec4 gso_element(uint four_slots) {
    return 4u * four_slots + uvec4(0u, 1u, 2u, 3u);
}
