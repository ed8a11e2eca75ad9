// What each slot draws: the position and size, rotation, tint and data of a copy.

#include <gesso/scene/particles/motion.glsl>

uniform uint sorted_slots;

struct between_keys {
    int earlier;
    int later;
    float share;
};

float float_of_eight(int texel, int index) {
    return floats_at(texel + index / 4)[index % 4];
}

between_keys find_keys(int times, float life) {
    vec4 passed = step(floats_at(times), vec4(life)) + step(floats_at(times + 1), vec4(life));
    int count = int(dot(passed, vec4(1.0)));
    int earlier = max(count - 1, 0);
    int later = min(count, 7);
    float start = float_of_eight(times, earlier);
    float span = float_of_eight(times, later) - start;
    return between_keys(earlier, later, span > 0.0 ? (life - start) / span : 0.0);
}

float size_of(particle born, float life, float random) {
    between_keys keys = find_keys(born.settings + SIZE_TIMES, life);
    vec2 sizes = floats_at(born.settings + SIZE_FRAME_RATE).xy;
    return born.scale * mix(sizes.x, sizes.y, random) *
           mix(float_of_eight(born.settings + SIZES, keys.earlier),
               float_of_eight(born.settings + SIZES, keys.later), keys.share);
}

vec4 color_of(particle born, float life, float random) {
    between_keys keys = find_keys(born.settings + COLOR_TIMES, life);
    return mix(floats_at(born.settings + COLOR), floats_at(born.settings + OTHER_COLOR), random) *
           mix(floats_at(born.settings + COLORS + keys.earlier),
               floats_at(born.settings + COLORS + keys.later), keys.share) *
           floats_at(born.cohort + TINT);
}

// Its fraction is the way to the next frame.
float frame_of(particle born, float life, float random) {
    float count = floats_at(born.settings + WIND_FRAME_COUNT).w;
    float rate = floats_at(born.settings + SIZE_FRAME_RATE).z;
    bool starts_anywhere = (born.flags & RANDOM_START) != 0u;
    float start = starts_anywhere ? floor(random * count) : 0.0;
    if (rate > 0.0) {
        return mod(start + rate * born.age, count);
    }
    return starts_anywhere ? start : min(life * count, count - 1.0);
}

vec4 spin_of(particle born, vec2 angle_random, vec2 axis_random) {
    vec4 ranges = floats_at(born.settings + ANGLE_SPIN);
    vec2 angle_spin = mix(ranges.xz, ranges.yw, angle_random);
    float half_angle = mod(0.5 * (angle_spin.x + angle_spin.y * born.age), TURN);
    vec3 axis = floats_at(born.settings + SPIN_AXIS).xyz;
    axis = axis == vec3(0.0) ? any_direction(axis_random) : axis;
    return normalize(vec4(axis * sin(half_angle), cos(half_angle)));
}

// The shortest rotation of +Y to the direction of a vector.
vec4 rotation_along(vec3 vector) {
    vec4 halfway = vec4(vector.z, 0.0, -vector.x, vector.y + length(vector));
    return dot(halfway, halfway) > 1e-30 ? normalize(halfway)
                                         : vector.y < 0.0 ? vec4(1, 0, 0, 0) : vec4(0, 0, 0, 1);
}

mat4 gso_element(uint slot) {
    emitter_entry emitter = emitter_at(slot);
    particle born;
    if (!find_particle(emitter, slot < sorted_slots ? order(slot) : slot, born)) {
        return mat4(vec4(0.0), vec4(0, 0, 0, 1), vec4(0.0), vec4(0.0));
    }
    float life = born.age / born.lifetime;
    vec4 random = random_numbers(born, 2u);
    vec4 more_random = random_numbers(born, 3u);
    float size = size_of(born, life, random.x);
    vec4 rotation = spin_of(born, random.zw, more_random.xy);
    vec4 data = vec4(frame_of(born, life, more_random.z), more_random.w, life, 0.0);

    // A streak lies behind its particle, and reaches no farther back than its birth.
    float stretch = floats_at(born.settings + DIRECTION_STRETCH).w;
    if (stretch > 0.0) {
        vec3 streak = born.velocity * min(stretch, born.age);
        born.position -= 0.5 * streak;
        rotation = rotation_along(born.velocity);
        data.w = length(streak);
        if ((born.flags & STRETCHES_BY_SCALE) != 0u) {
            data = vec4(1.0, 1.0 + data.w / max(size, 1e-20), 1.0, 0.0);
        }
    }
    return mat4(vec4(born.position, size), rotation, color_of(born, life, random.y), data);
}
