// gso_assert and gso_log. The layout of the records matches engine/compute/debug.c.

#ifdef GSO_DEBUG

struct gso_record {
    uvec3 invocation;
    uint line;
    uvec4 value;
    uvec4 type; // x: a gso_value_type
};

layout(std430, binding = GSO_DEBUG_BINDING) buffer gso_debug {
    uint gso_record_counts[4];
    gso_record gso_records[]; // GSO_MAX_RECORDS assertions, then as many values
};

uvec3 gso_recorded_id;

void gso_add_record(int line, uint type, uvec4 value) {
    uint list = type == 0u ? 0u : 1u;
    uint slot = atomicAdd(gso_record_counts[list], 1u);
    if (slot < GSO_MAX_RECORDS) {
        gso_records[list * GSO_MAX_RECORDS + slot] =
            gso_record(gso_recorded_id, uint(line), value, uvec4(type));
    }
}

void gso_check(int line, bool condition) {
    if (!condition) {
        gso_add_record(line, 0u, uvec4(0u));
    }
}

void gso_note(int line, float value) {
    gso_add_record(line, 1u, uvec4(floatBitsToUint(value)));
}

void gso_note(int line, vec2 value) {
    gso_add_record(line, 2u, floatBitsToUint(value).xyxy);
}

void gso_note(int line, vec3 value) {
    gso_add_record(line, 3u, floatBitsToUint(value).xyzx);
}

void gso_note(int line, vec4 value) {
    gso_add_record(line, 4u, floatBitsToUint(value));
}

void gso_note(int line, int value) {
    gso_add_record(line, 5u, uvec4(value));
}

void gso_note(int line, ivec2 value) {
    gso_add_record(line, 6u, uvec4(value.xyxy));
}

void gso_note(int line, ivec3 value) {
    gso_add_record(line, 7u, uvec4(value.xyzx));
}

void gso_note(int line, ivec4 value) {
    gso_add_record(line, 8u, uvec4(value));
}

void gso_note(int line, uint value) {
    gso_add_record(line, 9u, uvec4(value));
}

void gso_note(int line, uvec2 value) {
    gso_add_record(line, 10u, value.xyxy);
}

void gso_note(int line, uvec3 value) {
    gso_add_record(line, 11u, value.xyzx);
}

void gso_note(int line, uvec4 value) {
    gso_add_record(line, 12u, value);
}

void gso_note(int line, bool value) {
    gso_note(line, uint(value));
}

#define gso_assert(condition) gso_check(__LINE__, condition)
#define gso_log(value) gso_note(__LINE__, value)

#else

#define gso_assert(condition)
#define gso_log(value)

#endif
