#include "scene/particles/emitter_settings.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "scene/particles/fields.h"

enum {
    LEAST_DEFAULT_PARTICLES = 256,
    MOST_PARTICLES = 1 << 24, /* a float can count them */
    MOST_SHEET_SIDE = 1024
};

#define SHORTEST_INTERVAL 0.001f

#define REFUSE(ctx, ...) gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT, "emitter: " __VA_ARGS__)

static gso_result check_numbers(gso_context *ctx, const gso_emitter_desc *desc)
{
    const gso_field fields[] = {
        GSO_AMOUNT(desc, rate.value),
        GSO_AMOUNT(desc, duration),
        GSO_AMOUNT(desc, prewarm),
        GSO_AMOUNT(desc, shape_size),
        GSO_NUMBER(desc, direction),
        GSO_FIELD(desc, spread.value, 0.0f, 2.0f * GLM_PIf), /* more is probably in degrees */
        GSO_NUMBER(desc, speed.min),
        GSO_NUMBER(desc, speed.max),
        GSO_NUMBER(desc, inherit_velocity),
        GSO_AMOUNT(desc, lifetime.min),
        GSO_AMOUNT(desc, lifetime.max),
        GSO_NUMBER(desc, gravity),
        GSO_AMOUNT(desc, drag),
        GSO_NUMBER(desc, wind),
        GSO_AMOUNT(desc, turbulence),
        GSO_AMOUNT(desc, eddy_size),
        GSO_AMOUNT(desc, size.min),
        GSO_AMOUNT(desc, size.max),
        GSO_AMOUNT(desc, color.value),
        GSO_AMOUNT(desc, other_color.value),
        GSO_NUMBER(desc, angle.min),
        GSO_NUMBER(desc, angle.max),
        GSO_NUMBER(desc, spin.min),
        GSO_NUMBER(desc, spin.max),
        GSO_NUMBER(desc, spin_axis),
        GSO_AMOUNT(desc, stretch),
        GSO_AMOUNT(desc, sheet.rate),
        GSO_FIELD(desc, raggedness, 0.0f, 1.0f),
        GSO_AMOUNT(desc, soft_distance.value),
    };
    if ((unsigned)desc->shape > GSO_EMITTER_DISC) {
        return REFUSE(ctx, "%d is not a gso_emitter_shape", (int)desc->shape);
    }
    return gso_check_fields(ctx, "emitter", fields, GSO_COUNT(fields));
}

static gso_result check_bursts(gso_context *ctx, const gso_emitter_desc *desc)
{
    for (int index = 0; index < GSO_MAX_BURSTS; index++) {
        const gso_timed_burst *burst = &desc->bursts[index];
        const gso_field fields[] = {GSO_AMOUNT(burst, time), GSO_AMOUNT(burst, interval)};
        GSO_TRY(gso_check_fields(ctx, "emitter: a burst", fields, GSO_COUNT(fields)));
        if (burst->count < 0 || burst->reserved != 0) {
            return REFUSE(ctx, "burst %d has a count of %d, or is not initialised", index,
                          burst->count);
        }
        if (burst->interval > 0.0f && burst->interval < SHORTEST_INTERVAL) {
            return REFUSE(ctx, "burst %d comes every %g seconds; below %g, use `rate`", index,
                          (double)burst->interval, (double)SHORTEST_INTERVAL);
        }
    }
    return GSO_OK;
}

/* A field that would be ignored shows a misunderstanding. */
static gso_result check_look(gso_context *ctx, const gso_emitter_desc *desc)
{
    const bool describes_quad = desc->texture.id || desc->sampler.id || desc->raggedness > 0.0f ||
                                desc->soft_distance.value > 0.0f || desc->additive || desc->lit;
    if (describes_quad && !gso_emitter_has_own_look(desc)) {
        return REFUSE(ctx, "with a `mesh` or a `material`, the material gives the texture, "
                           "raggedness, softness, blending and lighting");
    }
    return GSO_OK;
}

static gso_result fill_sheet(gso_context *ctx, gso_particle_sheet *sheet)
{
    sheet->columns = sheet->columns ? sheet->columns : 1;
    sheet->rows = sheet->rows ? sheet->rows : 1;
    if (gso_min_int(sheet->columns, sheet->rows) < 1 ||
        gso_max_int(sheet->columns, sheet->rows) > MOST_SHEET_SIDE || sheet->frame_count < 0 ||
        sheet->frame_count > sheet->columns * sheet->rows) {
        return REFUSE(ctx, "a sheet of %d x %d cannot hold %d frames, or a side is not 1 to %d",
                      sheet->columns, sheet->rows, sheet->frame_count, MOST_SHEET_SIDE);
    }
    sheet->frame_count = sheet->frame_count ? sheet->frame_count : sheet->columns * sheet->rows;
    return GSO_OK;
}

static gso_result fill_range(gso_context *ctx, const char *name, gso_random_range *range, float min,
                             float max)
{
    if (!range->given && range->min == 0.0f && range->max == 0.0f) {
        *range = (gso_random_range){min, max};
    } else if (range->max == 0.0f && range->min > 0.0f) {
        range->max = range->min;
    }
    if (range->min > range->max) {
        return REFUSE(ctx, "`%s` has a min of %g, above its max of %g", name, (double)range->min,
                      (double)range->max);
    }
    return GSO_OK;
}

static gso_result fill_ranges(gso_context *ctx, gso_emitter_desc *desc)
{
    const bool has_mesh = desc->mesh.id != 0;
    GSO_TRY(fill_range(ctx, "speed", &desc->speed, 0.75f, 1.25f));
    GSO_TRY(fill_range(ctx, "lifetime", &desc->lifetime, 1.5f, 2.0f));
    GSO_TRY(fill_range(ctx, "size", &desc->size, has_mesh ? 1.0f : 0.2f, has_mesh ? 1.0f : 0.3f));
    GSO_TRY(fill_range(ctx, "angle", &desc->angle, 0.0f, 0.0f));
    return fill_range(ctx, "spin", &desc->spin, 0.0f, 0.0f);
}

static gso_vec3 shape_size_of(const gso_emitter_desc *desc)
{
    gso_vec3 size = desc->shape_size;
    if (desc->shape == GSO_EMITTER_POINT) {
        return (gso_vec3){0};
    }
    if (size.y == 0.0f && size.z == 0.0f) {
        size.x = size.x > 0.0f ? size.x : 1.0f;
        size.y = size.z = size.x;
    }
    size.y = desc->shape == GSO_EMITTER_DISC ? 0.0f : size.y;
    return size;
}

static void fill_values(gso_emitter_desc *desc)
{
    bool has_bursts = false;
    for (int index = 0; index < GSO_MAX_BURSTS; index++) {
        has_bursts = has_bursts || desc->bursts[index].count > 0;
    }
    desc->rate.value = gso_float_or(desc->rate, has_bursts ? 0.0f : 30.0f);
    desc->shape_size = shape_size_of(desc);
    desc->direction = gso_vec3_is_zero(desc->direction)
                          ? (gso_vec3){0, 1, 0}
                          : gso_from_vec3s(gso_direction_of(gso_vec3s(desc->direction)));
    desc->spin_axis = desc->mesh.id ? gso_from_vec3s(gso_normalize(gso_vec3s(desc->spin_axis)))
                                    : (gso_vec3){0, 0, 1};
    desc->spread.value = gso_min_float(gso_float_or(desc->spread, 0.4f), GLM_PIf);
    desc->eddy_size = desc->eddy_size > 0.0f ? desc->eddy_size : 1.0f;
    desc->color.value = gso_color_or(desc->color, GSO_WHITE);
    desc->other_color.value = gso_color_or(desc->other_color, desc->color.value);
    desc->soft_distance.value =
        gso_float_or(desc->soft_distance, 0.25f * (desc->size.min + desc->size.max));
}

static double most_alive(const gso_emitter_desc *desc)
{
    const double lifetime = desc->lifetime.max;
    const double span = desc->duration > 0.0f ? fmin(desc->duration, lifetime) : lifetime;
    double count = ceil(desc->rate.value * span);
    for (int index = 0; index < GSO_MAX_BURSTS; index++) {
        const gso_timed_burst *burst = &desc->bursts[index];
        count += burst->count * (burst->interval > 0.0f ? ceil(span / burst->interval) : 1.0);
    }
    return count;
}

static gso_result fill_capacity(gso_context *ctx, gso_emitter_desc *desc)
{
    if (desc->max_particles < 0) {
        return REFUSE(ctx, "`max_particles` is %d", desc->max_particles);
    }
    const double wanted =
        desc->max_particles ? desc->max_particles : fmax(most_alive(desc), LEAST_DEFAULT_PARTICLES);
    if (wanted > MOST_PARTICLES) {
        return gso_context_fail(ctx, GSO_ERROR_LIMIT,
                                "emitter: it needs room for %.0f particles, past the limit of %d",
                                wanted, MOST_PARTICLES);
    }
    desc->max_particles = (int)wanted;
    return GSO_OK;
}

gso_result gso_emitter_settings_read(gso_context *ctx, const gso_emitter_desc *desc,
                                     gso_emitter_settings *settings)
{
    static const gso_size_key steady[GSO_MAX_LIFE_KEYS] = {{0, 1}};
    static const gso_color_key fading[GSO_MAX_LIFE_KEYS] = {
        {0, {1, 1, 1, 0}}, {0.1f, {1, 1, 1, 1}}, {0.5f, {1, 1, 1, 1}}, {1, {1, 1, 1, 0}}};
    if (!GSO_DESC_IS_VALID(desc) ||
        !gso_is_zeroed(desc->sheet.reserved_flags, sizeof desc->sheet.reserved_flags)) {
        return REFUSE(ctx, "the desc's reserved space is not zero");
    }
    GSO_TRY(check_numbers(ctx, desc));
    GSO_TRY(check_bursts(ctx, desc));
    GSO_TRY(check_look(ctx, desc));
    GSO_TRY(gso_size_curve_read(ctx, "emitter: `size_over_life`", desc->size_over_life, steady,
                                &settings->sizes));
    GSO_TRY(gso_color_curve_read(ctx, "emitter: `color_over_life`", desc->color_over_life, fading,
                                 &settings->colors));
    settings->desc = *desc;
    GSO_TRY(fill_sheet(ctx, &settings->desc.sheet));
    GSO_TRY(fill_ranges(ctx, &settings->desc));
    fill_values(&settings->desc);
    return fill_capacity(ctx, &settings->desc);
}
