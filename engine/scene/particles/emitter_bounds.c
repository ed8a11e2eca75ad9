/* The box around an emitter's particles. Their paths have a closed form, which
 * shaders/scene/particles/motion.glsl shares, so each axis has exact extremes. Only turbulence is
 * allowed for by its worst case. */
#include "scene/particles/emitter.h"

/* What drag has made of a path by some age. */
typedef struct moment {
    double age;
    double remaining; /* of the velocity at birth */
    double coasted;   /* the distance that a speed of 1 has covered */
    double fallen;    /* and an acceleration of 1 */
} moment;

/* Along one axis. */
typedef struct path {
    double velocity; /* through the air, at birth */
    double air;      /* the air's own */
    double gravity;
    double drag;
} path;

typedef struct span {
    float least, most;
} span;

/* Unlike fmax(), it compiles to one instruction. */
static double greater(double first, double second)
{
    return first > second ? first : second;
}

static moment moment_at(double drag, double age)
{
    if (drag * age < 1e-6) {
        return (moment){age, 1.0, age, 0.5 * age * age};
    }
    const double lost = -expm1(-drag * age);
    return (moment){age, 1.0 - lost, lost / drag, (age - lost / drag) / drag};
}

static double distance_at(const path *along, const moment *when)
{
    return along->velocity * when->coasted + along->air * when->age + along->gravity * when->fallen;
}

static double speed_at(const path *along, const moment *when)
{
    return along->velocity * when->remaining + along->air + along->gravity * when->coasted;
}

/* The speed only ever rises or falls, so a path has at most one peak. */
static double farthest(const path *along, const moment ages[2])
{
    const double ends = greater(distance_at(along, &ages[0]), distance_at(along, &ages[1]));
    if (speed_at(along, &ages[0]) <= 0.0 || speed_at(along, &ages[1]) >= 0.0) {
        return ends;
    }
    const double coasted =
        (along->velocity + along->air) / (along->drag * along->velocity - along->gravity);
    const double age = along->drag > 0.0 ? -log1p(-along->drag * coasted) / along->drag : coasted;
    const moment peak = moment_at(along->drag, fmin(age, ages[1].age));
    return greater(ends, distance_at(along, &peak));
}

/* The largest cosine within the spread of an angle that has this one. */
static float widen_cosine(float cosine, vec2s spread)
{
    const float sine = sqrtf(gso_max_float(1.0f - cosine * cosine, 0.0f));
    return cosine >= spread.x ? 1.0f : cosine * spread.x + sine * spread.y;
}

/* Of the velocities at birth along an axis, for that row of the emitter's basis. `spread` has the
 * cosine and sine of that angle. */
static span launch_speeds(const gso_emitter_desc *desc, vec3s row, vec2s spread)
{
    const float length = glms_vec3_norm(row);
    if (length == 0.0f) {
        return (span){0};
    }
    float along = glms_vec3_dot(row, gso_vec3s(desc->direction)) / length;
    float against = -along;
    if (desc->outward) {
        along = against = desc->shape == GSO_EMITTER_DISC ? hypotf(row.x, row.z) / length : 1.0f;
    }
    const float most = length * widen_cosine(along, spread);
    const float least = -length * widen_cosine(against, spread);
    const vec4s products = {{least * desc->speed.min, least * desc->speed.max,
                             most * desc->speed.min, most * desc->speed.max}};
    return (span){glms_vec4_min(products), glms_vec4_max(products)};
}

static float shape_reach(const gso_emitter_desc *desc, vec3s row)
{
    const vec3s sides = glms_vec3_mul(glms_vec3_abs(row), gso_vec3s(desc->shape_size));
    return 0.5f *
           (desc->shape == GSO_EMITTER_BOX ? sides.x + sides.y + sides.z : glms_vec3_norm(sides));
}

static void add_launch(gso_launch_bounds *all, const gso_emitter_desc *desc,
                       const gso_mat3x4 *matrix, vec2s spread)
{
    vec3s reach;
    vec3s slowest;
    vec3s fastest;
    for (int axis = 0; axis < 3; axis++) {
        const float *factors = matrix->rows[axis];
        const vec3s row = {{factors[0], factors[1], factors[2]}};
        const span speeds = launch_speeds(desc, row, spread);
        reach.raw[axis] = shape_reach(desc, row);
        slowest.raw[axis] = speeds.least;
        fastest.raw[axis] = speeds.most;
    }
    const vec3s center = gso_mat3x4_position(matrix);
    gso_bounds_add_point(&all->positions, gso_from_vec3s(glms_vec3_sub(center, reach)));
    gso_bounds_add_point(&all->positions, gso_from_vec3s(glms_vec3_add(center, reach)));
    gso_bounds_add_point(&all->velocities, gso_from_vec3s(slowest));
    gso_bounds_add_point(&all->velocities, gso_from_vec3s(fastest));
}

/* How far particles get toward one side, whose sign is `side`, and their top speed that way. */
static vec3s travel(const gso_emitter_desc *desc, vec3s velocity, float scale, float side,
                    const moment ages[2], vec3s *speeds)
{
    vec3s distances;
    for (int axis = 0; axis < 3; axis++) {
        const double wind = side * scale * gso_vec3s(desc->wind).raw[axis];
        const path along = {
            .velocity = side * velocity.raw[axis] - (desc->drag > 0.0f ? wind : 0.0),
            .air = wind + scale * desc->turbulence,
            .gravity = side * scale * gso_vec3s(desc->gravity).raw[axis],
            .drag = desc->drag,
        };
        const double speed = greater(speed_at(&along, &ages[0]), speed_at(&along, &ages[1]));
        distances.raw[axis] = side * (float)farthest(&along, ages);
        speeds->raw[axis] = gso_max_float(speeds->raw[axis], (float)speed);
    }
    return distances;
}

static gso_launch_bounds measure_launch(const gso_emitter *emitter, const gso_cohort *cohort,
                                        vec2s spread)
{
    const gso_placement ends[2] = {gso_emitter_locate(emitter, &cohort->first),
                                   gso_emitter_locate(emitter, &cohort->last)};
    gso_launch_bounds all = {gso_bounds_empty(), gso_bounds_empty(), gso_placement_scale(&ends[1])};
    for (int end = 0; end < 2; end++) {
        const gso_mat3x4 matrix = gso_placement_matrix(&ends[end], ends[1].place);
        add_launch(&all, &emitter->settings.desc, &matrix, spread);
    }
    all.velocities = gso_bounds_shift(&all.velocities, cohort->velocity);
    return all;
}

/* Relative to the emitter at the last birth. */
static gso_bounds measure_cohort(const gso_emitter *emitter, const gso_cohort *cohort, float size)
{
    const gso_emitter_desc *desc = &emitter->settings.desc;
    const gso_launch_bounds all = cohort->launch;
    const double now = emitter->births.time;
    const moment oldest = moment_at(desc->drag, greater(now - cohort->first_time, 0.0));
    const double least_age = greater(now - gso_cohort_last_time(cohort), 0.0);
    const moment ages[2] = {least_age < oldest.age ? moment_at(desc->drag, least_age) : oldest,
                            oldest};
    const float scale = all.scale;
    vec3s speeds = glms_vec3_zero();
    const vec3s back = travel(desc, gso_vec3s(all.velocities.min), scale, -1.0f, ages, &speeds);
    const vec3s on = travel(desc, gso_vec3s(all.velocities.max), scale, 1.0f, ages, &speeds);
    const gso_bounds centers = {gso_bounds_shift(&all.positions, back).min,
                                gso_bounds_shift(&all.positions, on).max};
    const float streak = glms_vec3_norm(speeds) * gso_min_float(desc->stretch, (float)ages[1].age);
    return gso_bounds_widen(&centers,
                            (size * scale + streak) * emitter->mesh_radius + 0.5f * streak);
}

gso_bounds gso_emitter_measure(gso_emitter *emitter, gso_spot origin)
{
    const gso_emitter_desc *desc = &emitter->settings.desc;
    const vec2s spread = {{cosf(desc->spread.value), sinf(desc->spread.value)}};
    const float size = desc->size.max * gso_life_curve_largest_size(&emitter->settings.sizes);
    gso_bounds bounds = gso_bounds_empty();
    for (uint32_t index = 0; index < emitter->births.cohort_count; index++) {
        gso_cohort *cohort = gso_births_cohort(&emitter->births, index);
        if (!cohort->launch_is_known) {
            cohort->launch = measure_launch(emitter, cohort, spread);
            cohort->launch_is_known = !desc->local_space;
        }
        const gso_spot last = gso_emitter_locate(emitter, &cohort->last).place;
        const gso_bounds around_last = measure_cohort(emitter, cohort, size);
        const gso_bounds part = gso_bounds_shift(&around_last, gso_spot_offset(origin, last));
        gso_bounds_merge(&bounds, &part);
    }
    return bounds;
}

gso_spot gso_emitter_whereabouts(const gso_emitter *emitter)
{
    const gso_births *births = &emitter->births;
    return births->cohort_count > 0
               ? gso_emitter_locate(emitter, &gso_births_cohort(births, 0)->first).place
               : emitter->placement.place;
}
