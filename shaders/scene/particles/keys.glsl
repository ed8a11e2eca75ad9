// A key for each slot, which sorts by emitter and then from far to near. The dead come last.

#include <gesso/scene/particles/motion.glsl>

uniform uint sorted_slots;
uniform uint depth_bits;

uint gso_element(uint slot) {
    if (slot >= sorted_slots) {
        return 0xffffffffu;
    }
    emitter_entry emitter = emitter_at(slot);
    uint nearest = (1u << depth_bits) - 1u;
    uint nearness = nearest;
    particle born;
    if (find_particle(emitter, slot, born)) {
        float share = dot(floats_at(born.settings + DEPTH_PLANE), vec4(born.position, 1.0));
        nearness = uint(clamp(share, 0.0, 1.0) * float(nearest));
    }
    return (uint(emitter.number) << depth_bits) | nearness;
}
