// Sorts small emitters in two runs. The first finds the slot that each particle goes to, by
// counting those that go before it. The second finds the particle that goes to each slot.

#include <gesso/scene/particles/table.glsl>

uniform uint sorted_slots;
uniform bool inverts;

uint gso_element(uint slot) {
    if (slot >= sorted_slots) {
        return slot;
    }
    emitter_entry emitter = emitter_at(slot);
    uint own = numbers(slot / 4u)[int(slot % 4u)];
    uvec4 sums = uvec4(0u);
    for (uint first = emitter.first_slot; first < emitter.first_slot + emitter.particle_count; first += 4u) {
        uvec4 others = numbers(first / 4u);
        uvec4 slots = first + uvec4(0u, 1u, 2u, 3u);
        uvec4 wins_tie = uvec4(equal(others, uvec4(own))) * uvec4(lessThan(slots, uvec4(slot)));
        sums += inverts ? uvec4(equal(others, uvec4(slot))) * slots
                        : uvec4(lessThan(others, uvec4(own))) + wins_tie;
    }
    return sums.x + sums.y + sums.z + sums.w + (inverts ? 0u : emitter.first_slot);
}
