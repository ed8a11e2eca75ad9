#include "scene/render/indirect/bounce_light.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/render/utility.h"

#include <gesso/capabilities.h>

enum {
    FEWEST_RAYS = 32,
    MOST_RAYS = 4096,
    MOST_BOUNCES = 64
};

static void free_set(gso_context *ctx, const gso_probe_set *set)
{
    for (gso_probe_part part = 0; part < GSO_PROBE_PART_COUNT; part++) {
        gso_texture_destroy(ctx, set->parts[part]);
    }
}

static void destroy_bounce_light(gso_context *ctx, void *data)
{
    const gso_bounce_light_data *light = data;
    gso_object_destroy_lent(ctx, light->bake);
    free_set(ctx, &light->result);
}

const gso_object_type gso_bounce_light_type = {"bounce light", sizeof(gso_bounce_light_data),
                                               destroy_bounce_light};

const char *gso_bounce_light_fault(const gso_bounce_light_desc *desc)
{
    if (!GSO_DESC_IS_VALID(desc) || !gso_all_finite(&desc->bounds, sizeof desc->bounds) ||
        !gso_is_amount(desc->spacing)) {
        return "has a negative spacing, or is not finite or not initialised";
    }
    if (glms_vec3_min(gso_bounds_extent(&desc->bounds)) < 0.0f) {
        return "has bounds whose min is past their max";
    }
    if ((unsigned)desc->ray_count > MOST_RAYS ||
        (desc->ray_count && desc->ray_count < FEWEST_RAYS)) {
        return "needs a ray_count from 32 to 4096";
    }
    return (unsigned)desc->bounce_count > MOST_BOUNCES ? "needs a bounce_count from 1 to 64" : NULL;
}

gso_bounce_light gso_bounce_light_create(gso_context *ctx, const gso_bounce_light_desc *desc)
{
    desc = GSO_DESC_OR_DEFAULTS(desc, gso_bounce_light_desc);
    gso_bounce_light handle = {0};
    if (gso_context_check(ctx) != GSO_OK) {
        return handle;
    }
    const char *fault = gso_bounce_light_fault(desc);
    if (fault) {
        gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT, "the desc of bounce light %s", fault);
        return handle;
    }
    if (!gso_context_capabilities(ctx)->half_float_targets) {
        gso_context_fail(ctx, GSO_ERROR_UNSUPPORTED,
                         "bounce light needs the half_float_targets capability");
        return handle;
    }
    gso_bounce_light_data *light =
        gso_object_create(ctx, &gso_bounce_light_type, desc->label, false, &handle.id);
    if (light) {
        light->desc = *desc;
        light->desc.label = NULL;
    }
    return handle;
}

gso_result gso_bounce_light_destroy(gso_context *ctx, gso_bounce_light light)
{
    return gso_object_destroy(ctx, &gso_bounce_light_type, light.id);
}

gso_result gso_bounce_light_get_info(gso_context *ctx, gso_bounce_light light,
                                     gso_bounce_light_info *info)
{
    const gso_bounce_light_data *data = gso_object_get(ctx, &gso_bounce_light_type, light.id);
    if (!data || !info) {
        return data ? GSO_BAD_ARGUMENT(ctx, info) : gso_scene_last_result(ctx);
    }
    const gso_probe_grid *grid = &data->result.grid;
    *info = (gso_bounce_light_info){gso_bounce_light_is_baked(data),
                                    gso_probe_grid_bounds(grid),
                                    grid->spacing,
                                    {grid->counts[0], grid->counts[1], grid->counts[2]}};
    return GSO_OK;
}

static vec3s counts_of(const gso_probe_grid *grid)
{
    return (vec3s){{(float)grid->counts[0], (float)grid->counts[1], (float)grid->counts[2]}};
}

gso_bounds gso_probe_grid_bounds(const gso_probe_grid *grid)
{
    const vec3s cells = glms_vec3_subs(counts_of(grid), 1.0f);
    return (gso_bounds){grid->origin, gso_from_vec3s(glms_vec3_muladds(cells, grid->spacing,
                                                                       gso_vec3s(grid->origin)))};
}

gso_grid_record gso_probe_grid_record(const gso_probe_grid *grid, gso_precise_point eye)
{
    const vec3s origin = gso_offset_between(eye, (gso_precise_point){gso_vec3s(grid->origin)});
    return (gso_grid_record){gso_from_vec3s(origin), 1.0f / grid->spacing,
                             gso_from_vec3s(counts_of(grid))};
}

gso_texture_desc gso_probe_part_describe(const gso_probe_grid *grid, gso_probe_part part)
{
    const bool harmonics = part == GSO_PROBE_HARMONICS;
    gso_texture_desc desc = {
        .format = harmonics ? GSO_FORMAT_RGBA16F : GSO_FORMAT_RG8,
        .width = GSO_STORED_COLUMNS * (harmonics ? GSO_HARMONICS : GSO_DISTANCE_SIDE),
        .height = gso_probe_row_count(grid) * (harmonics ? 1 : GSO_DISTANCE_SIDE),
        .color_space = GSO_COLOR_SPACE_DATA,
        .label = "bounce light",
        .internal = true,
    };
    desc.data_size = (size_t)desc.width * (size_t)desc.height * (harmonics ? 8 : 2);
    return desc;
}

size_t gso_probe_texels_size(const gso_probe_grid *grid)
{
    return gso_probe_part_describe(grid, GSO_PROBE_HARMONICS).data_size +
           gso_probe_part_describe(grid, GSO_PROBE_DISTANCES).data_size;
}

gso_result gso_probe_set_read(gso_context *ctx, const gso_probe_set *set, void *texels)
{
    for (gso_probe_part part = 0; part < GSO_PROBE_PART_COUNT; part++) {
        const size_t size = gso_probe_part_describe(&set->grid, part).data_size;
        GSO_TRY(gso_texture_read(ctx, set->parts[part], texels, size));
        texels = (char *)texels + size;
    }
    return GSO_OK;
}

gso_result gso_bounce_light_adopt(gso_context *ctx, gso_bounce_light_data *light,
                                  const gso_probe_grid *grid, float gain, const void *texels)
{
    gso_probe_set set = {*grid, gain};
    for (gso_probe_part part = 0; part < GSO_PROBE_PART_COUNT; part++) {
        gso_texture_desc desc = gso_probe_part_describe(grid, part);
        desc.data = texels;
        desc.keep_copy = true;
        set.parts[part] = gso_texture_create(ctx, &desc);
        if (!set.parts[part].id) {
            free_set(ctx, &set);
            return gso_scene_last_result(ctx);
        }
        texels = (const char *)texels + desc.data_size;
    }
    free_set(ctx, &light->result);
    light->result = set;
    return GSO_OK;
}

gso_utility_variant gso_probe_page_utility(void)
{
    static const gso_utility page = {"scene probe page",
                                     "#include <gesso/scene/indirect/probe_page.frag>"};
    return gso_utility_variant_of(&page, 0, (gso_output_features){0});
}

gso_result gso_probe_pages_draw(gso_context *ctx, gso_pool *pool, const gso_probe_set *set,
                                gso_texture pages, int first_layer)
{
    const gso_pool_texture_key key = {GSO_FORMAT_RGBA16F, GSO_PAGE_WIDTH, GSO_PAGE_HEIGHT};
    gso_texture page;
    GSO_TRY(gso_pool_acquire_texture(ctx, pool, key, &page));
    for (int i = 0; i < gso_probe_page_count(&set->grid); i++) {
        const gso_binding bindings[] = {
            gso_bind_texture("harmonics", set->parts[GSO_PROBE_HARMONICS], (gso_sampler){0}),
            gso_bind_texture("distances", set->parts[GSO_PROBE_DISTANCES], (gso_sampler){0}),
            gso_bind_values("counts", GSO_VALUE_IVEC3, set->grid.counts, 1),
            gso_bind_int("first_probe", i * GSO_PAGE_COLUMNS * GSO_PAGE_ROWS),
        };
        GSO_TRY(gso_utility_run(ctx, gso_probe_page_utility(), gso_texture_target(ctx, page),
                                bindings, GSO_COUNT(bindings)));
        GSO_TRY(
            gso_texture_copy(ctx, pages, &(gso_texture_region){.z = first_layer + i}, page, NULL));
    }
    gso_pool_release(pool, page.id);
    return GSO_OK;
}
