// Where a particle is, from its birth and its age. engine/scene/particles/emitter_bounds.c bounds
// the same path.

#include <gesso/scene/particles/table.glsl>

const float TURN = 6.28318531;

struct particle {
    int settings;
    int cohort;
    uint flags;
    uvec2 identity; // the emitter's seed, and its number there
    float age;
    float lifetime;
    float scale;
    vec3 position;
    vec3 velocity;
};

// Four numbers from 0 to below 1, which differ for each `draw`. The hash is Jarzynski and Olano's
// pcg4d.
vec4 random_numbers(particle born, uint draw) {
    uvec4 bits = uvec4(born.identity, draw, 0u) * 1664525u + 1013904223u;
    for (int pass = 0; pass < 2; pass++) {
        bits.x += bits.y * bits.w;
        bits.y += bits.z * bits.x;
        bits.z += bits.x * bits.y;
        bits.w += bits.y * bits.z;
        bits ^= bits >> 16u;
    }
    return vec4(bits >> 8u) / 16777216.0;
}

// Evenly within an angle of a direction.
vec3 scatter(vec3 direction, float spread, vec2 random) {
    float half_sine = sin(0.5 * spread);
    float drop = 2.0 * half_sine * half_sine * random.x; // 1 - cosine, which is precise when small
    float sine = sqrt(max(drop * (2.0 - drop), 0.0));
    vec3 side = normalize(cross(direction, abs(direction.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    vec3 around = side * cos(TURN * random.y) + cross(direction, side) * sin(TURN * random.y);
    return direction * (1.0 - drop) + around * sine;
}

vec3 any_direction(vec2 random) {
    return scatter(vec3(0, 1, 0), 0.5 * TURN, random);
}

// A face is chosen by its area.
vec3 point_on_box(vec3 size, vec4 random) {
    vec3 areas = size.yzx * size.zxy;
    float pick = random.w * (areas.x + areas.y + areas.z);
    vec3 face = pick < areas.x ? vec3(1, 0, 0) : pick < areas.x + areas.y ? vec3(0, 1, 0) : vec3(0, 0, 1);
    return mix(random.xyz - 0.5, step(0.5, random.xyz) - 0.5, face);
}

vec3 point_in_shape(uint flags, vec3 size, vec4 random) {
    uint shape = flags & SHAPE_BITS;
    bool on_surface = (flags & ON_SURFACE) != 0u;
    if (shape == BOX) {
        return size * (on_surface ? point_on_box(size, random) : random.xyz - 0.5);
    }
    if (shape == DISC) {
        float radius = on_surface ? 0.5 : 0.5 * sqrt(1.0 - random.z);
        return size * radius * vec3(cos(TURN * random.x), 0.0, sin(TURN * random.x));
    }
    return size * (on_surface ? 0.5 : 0.5 * pow(1.0 - random.z, 1.0 / 3.0)) * any_direction(random.xy);
}

// What drag has made of a path by some age: the share of the velocity that remains, and the
// distances that a speed of 1 and an acceleration of 1 have covered.
vec3 dragged(float drag, float age) {
    float x = drag * age;
    if (x < 0.25) {
        float fallen = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0 - x / 720.0)));
        float coasted = 1.0 - x * fallen;
        return vec3(1.0 - x * coasted, coasted * age, fallen * age * age);
    }
    float remaining = exp(-x);
    float coasted = (1.0 - remaining) / drag;
    return vec3(remaining, coasted, (age - coasted) / drag);
}

struct flight {
    vec3 velocity; // through the air, at birth
    vec3 air;
    vec3 gravity;
    float drag;
};

vec3 distance_flown(flight path, float age) {
    vec3 factors = dragged(path.drag, age);
    return path.velocity * factors.y + path.air * age + path.gravity * factors.z;
}

vec3 velocity_flown(flight path, float age) {
    vec3 factors = dragged(path.drag, age);
    return path.velocity * factors.x + path.air + path.gravity * factors.y;
}

// No component depends on its own coordinate, so the flow neither gathers nor thins particles.
// Each is within 1, and repeats when `phase` has made a turn.
vec3 eddy_flow(vec3 point, float phase) {
    vec3 large = sin(point.yzx + 1.3 * sin(0.7 * point.zxy + phase + vec3(0.0, 2.1, 4.4)) +
                     vec3(1, -1, 1) * phase);
    vec3 small = sin(2.3 * point.zxy + 1.1 * point.yzx + vec3(-2, 2, 3) * phase + vec3(1.7, 5.2, 3.1));
    return 0.65 * large + 0.35 * small;
}

// The flow is sampled at fixed shares of the life, whatever the frame rate, and the velocity eases
// from each sample to the next. `start` is relative to where the emitter was.
void add_turbulence(inout particle born, flight path, vec3 start) {
    const int STEPS = 8;
    vec4 eddies = floats_at(born.settings + EDDIES);
    if (eddies.x == 0.0) {
        return;
    }
    float span = born.lifetime / float(STEPS);
    vec3 carried = vec3(0.0);
    vec3 flow = vec3(0.0);
    for (int index = 0; index < STEPS && float(index) * span < born.age; index++) {
        float age = float(index) * span;
        vec3 point = (start + distance_flown(path, age)) / born.scale + carried;
        vec3 next = eddies.x * eddy_flow(point * eddies.y, eddies.z - eddies.w * (born.age - age));
        float seconds = min(born.age - age, span);
        next = mix(flow, next, seconds / span);
        carried += 0.5 * (flow + next) * seconds;
        flow = next;
    }
    born.position += carried * born.scale;
    born.velocity += flow * born.scale;
}

// The rows of the emitter's transform, at a share of the way through a cohort.
mat3x4 birth_rows(int cohort, float share) {
    mat3x4 rows;
    for (int row = 0; row < 3; row++) {
        vec4 first = floats_at(cohort + FIRST_ROWS + row);
        rows[row] = first + (floats_at(cohort + LAST_ROWS + row) - first) * share;
    }
    return rows;
}

void fly(inout particle born, mat3x4 rows, vec3 inherited, vec4 random) {
    vec4 shape = floats_at(born.settings + SHAPE_SIZE_SPREAD);
    vec4 place_random = random_numbers(born, 1u);
    vec3 start = point_in_shape(born.flags, shape.xyz, place_random);
    vec3 direction = floats_at(born.settings + DIRECTION_STRETCH).xyz;
    if ((born.flags & OUTWARD) != 0u) {
        direction = dot(start, start) > 1e-30 ? normalize(start) : any_direction(place_random.xy);
    }
    vec2 speeds = floats_at(born.settings + SPEED_LIFETIME).xy;
    vec3 launch = scatter(direction, shape.w, random.zw) * mix(speeds.x, speeds.y, random.y);

    vec4 gravity_drag = floats_at(born.settings + GRAVITY_DRAG);
    vec3 wind = floats_at(born.settings + WIND_FRAME_COUNT).xyz * born.scale;
    vec3 velocity = vec4(launch, 0.0) * rows + inherited - (gravity_drag.w > 0.0 ? wind : vec3(0.0));
    flight path = flight(velocity, wind, gravity_drag.xyz * born.scale, gravity_drag.w);
    born.position = vec4(start, 1.0) * rows + distance_flown(path, born.age);
    born.velocity = velocity_flown(path, born.age);
    add_turbulence(born, path, vec4(start, 0.0) * rows);
}

// False if the slot has no living particle.
bool find_particle(emitter_entry emitter, uint slot, out particle born) {
    uint index = slot - emitter.first_slot;
    if (index >= emitter.particle_count) {
        return false;
    }
    int cohorts = emitter.settings + SETTINGS_TEXELS;
    int cohort = cohorts + COHORT_TEXELS * find_record(cohorts, COHORT_TEXELS, emitter.cohort_count, index);
    uvec4 head = words_at(cohort);
    uvec4 numbers = words_at(emitter.settings + SEED_NUMBER_FLAGS);
    vec4 velocity_scale = floats_at(cohort + VELOCITY_SCALE);
    float rank = float(index - head.x);
    float age = max(uintBitsToFloat(head.z) - uintBitsToFloat(head.w) * rank, 0.0);
    born = particle(emitter.settings, cohort, numbers.z, uvec2(numbers.x, numbers.y + index), age,
                    0.0, velocity_scale.w, vec3(0.0), vec3(0.0));

    vec4 random = random_numbers(born, 0u);
    vec2 lifetimes = floats_at(born.settings + SPEED_LIFETIME).zw;
    born.lifetime = mix(lifetimes.x, lifetimes.y, random.x);
    if (born.age >= born.lifetime || born.scale == 0.0) {
        return false;
    }
    fly(born, birth_rows(cohort, rank / max(float(head.y) - 1.0, 1.0)), velocity_scale.xyz, random);
    return true;
}
