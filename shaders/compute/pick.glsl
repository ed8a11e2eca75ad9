// Picks evenly spaced words.

uniform uint first;
uniform uint stride;

uint gso_element(uint index) {
    return source(first + index * stride);
}
