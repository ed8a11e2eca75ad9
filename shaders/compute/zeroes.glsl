uvec4 gso_element(uint index) {
    return uvec4(0u);
}
