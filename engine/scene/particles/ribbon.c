#include "scene/particles/ribbon.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/particles/stock.h"

#define SMOOTHED_EDGE 1.0f /* in pixels */

enum {
    SEGMENT_TEXELS = 6
};

static_assert(sizeof(gso_ribbon_segment) == SEGMENT_TEXELS * (size_t)GSO_TEXEL_SIZE,
              "ribbon_table.glsl mirrors it");

static gso_binding bind_rows(const gso_mat3x4 *matrix)
{
    return gso_bind_values("ribbon_rows", GSO_VALUE_VEC4, matrix, 3);
}

static gso_result create_material(gso_context *ctx, gso_ribbon *ribbon)
{
    const gso_ribbon_look *look = &ribbon->look;
    gso_sampler sampler = look->sampler;
    if (look->texture.id && !sampler.id && look->repeats) {
        GSO_TRY(gso_stock_sampler(ctx, GSO_SAMPLING_STRIP, &sampler));
    }
    const gso_mat3x4 unplaced = {0};
    const gso_binding bindings[] = {
        gso_bind_texture("ribbon_segments", ribbon->table.texture, (gso_sampler){0}),
        bind_rows(&unplaced),
        gso_bind_ivec2("ribbon_style", look->in_pixels, look->flat_ends),
        gso_bind_float("ribbon_softness", look->softness),
        gso_bind_int("ribbon_segment_count", 0),
        gso_bind_texture("picture", look->texture, sampler),
    };
    const gso_material_desc desc = {
        .shading = look->lit ? GSO_SHADING_LAMBERT : GSO_SHADING_UNLIT,
        .transparency = look->transparency,
        .double_sided = true,
        .vertex = {"#include <gesso/scene/particles/ribbon_vertex.glsl>"},
        .surface = {look->texture.id ? "#define RIBBON_TEXTURED\n"
                                       "#include <gesso/scene/particles/ribbon_surface.glsl>"
                                     : "#include <gesso/scene/particles/ribbon_surface.glsl>"},
        .bindings = bindings,
        .binding_count = GSO_COUNT(bindings) - !look->texture.id,
        .depth_bias = look->depth_bias,
        .no_depth_test = look->no_depth_test,
        .no_decals = true,
        .label = "ribbon",
        .internal = true,
    };
    ribbon->material = gso_material_create(ctx, &desc);
    return gso_scene_created(ctx, ribbon->material.id);
}

static gso_result set_copies(gso_context *ctx, const gso_ribbon *ribbon)
{
    gso_instances_desc desc = {.count = (int)ribbon->count, .bounds = ribbon->companion.bounds};
    GSO_TRY(gso_stock_unmoved_copies(ctx, ribbon->capacity, &desc.positions.buffer));
    return gso_node_set_instances(ctx, ribbon->companion.driver.drawn_by, &desc);
}

gso_result gso_ribbon_init(gso_context *ctx, gso_ribbon *ribbon, gso_scene scene,
                           const gso_ribbon_look *look, size_t capacity)
{
    ribbon->look = *look;
    ribbon->capacity = capacity;
    gso_ribbon_clear(ribbon);
    GSO_TRY(gso_table_fit(ctx, &ribbon->table, GSO_FORMAT_RGBA32F, capacity * SEGMENT_TEXELS,
                          "ribbon"));
    ribbon->segments = gso_allocate(gso_context_allocator(ctx), capacity, sizeof *ribbon->segments);
    if (!ribbon->segments) {
        return gso_scene_out_of_memory(ctx);
    }
    gso_mesh mesh;
    GSO_TRY(gso_stock_segment(ctx, &mesh));
    GSO_TRY(create_material(ctx, ribbon));
    GSO_TRY(gso_companion_create_node(ctx, &ribbon->companion, scene, mesh, ribbon->material));
    return set_copies(ctx, ribbon);
}

void gso_ribbon_free(gso_context *ctx, gso_ribbon *ribbon)
{
    gso_companion_destroy_node(ctx, &ribbon->companion);
    gso_material_destroy(ctx, ribbon->material);
    gso_table_free(ctx, &ribbon->table);
    gso_scene_free(ctx, ribbon->segments);
}

bool gso_ribbon_looks_match(const gso_ribbon_look *first, const gso_ribbon_look *second)
{
    return first->texture.id == second->texture.id && first->sampler.id == second->sampler.id &&
           first->repeats == second->repeats && first->transparency == second->transparency &&
           first->softness == second->softness && first->depth_bias == second->depth_bias &&
           first->in_pixels == second->in_pixels && first->flat_ends == second->flat_ends &&
           first->lit == second->lit && first->no_depth_test == second->no_depth_test;
}

void gso_ribbon_clear(gso_ribbon *ribbon)
{
    ribbon->count = 0;
    ribbon->is_uploaded = false;
    ribbon->is_placed = false;
    ribbon->point_bounds = gso_bounds_empty();
    ribbon->widest_radius = 0.0f;
    gso_ribbon_lift_pen(ribbon);
}

void gso_ribbon_lift_pen(gso_ribbon *ribbon)
{
    ribbon->pen_is_down = false;
    ribbon->pen_has_drawn = false;
}

static void join(gso_ribbon_segment *earlier, gso_ribbon_segment *later)
{
    earlier->after = later->end;
    later->before = earlier->start;
}

static void add_segment(gso_ribbon *ribbon, const gso_ribbon_point *start,
                        const gso_ribbon_point *end)
{
    assert(ribbon->count < ribbon->capacity);
    gso_ribbon_segment *segment = &ribbon->segments[ribbon->count++];
    *segment = (gso_ribbon_segment){start->position, start->u,    start->position, start->radius,
                                    end->position,   end->radius, end->position,   end->u,
                                    start->color,    end->color};
    if (ribbon->pen_has_drawn) {
        join(segment - 1, segment);
    }
    ribbon->pen_has_drawn = true;
    gso_bounds_add_point(&ribbon->point_bounds, start->position);
    gso_bounds_add_point(&ribbon->point_bounds, end->position);
    ribbon->widest_radius =
        gso_max_float(ribbon->widest_radius, gso_max_float(start->radius, end->radius));
}

void gso_ribbon_add_point(gso_ribbon *ribbon, const gso_ribbon_point *point)
{
    if (ribbon->pen_is_down &&
        !glms_vec3_eqv(gso_vec3s(ribbon->pen.position), gso_vec3s(point->position))) {
        add_segment(ribbon, &ribbon->pen, point);
    }
    ribbon->pen = *point;
    ribbon->pen_is_down = true;
}

void gso_ribbon_join_ends(gso_ribbon *ribbon)
{
    if (ribbon->count > 1) {
        join(&ribbon->segments[ribbon->count - 1], &ribbon->segments[0]);
    }
}

gso_result gso_ribbon_place(gso_context *ctx, gso_ribbon *ribbon, const gso_placement *placement)
{
    gso_companion *companion = &ribbon->companion;
    gso_bounds bounds = gso_bounds_empty();
    if (ribbon->count > 0) {
        const gso_mat3x4 turn = gso_placement_matrix(placement, placement->place);
        bounds = gso_bounds_transform(&ribbon->point_bounds, &turn);
        bounds = gso_bounds_widen(&bounds, ribbon->look.in_pixels ? 0.0f : ribbon->widest_radius);
    }
    GSO_TRY(gso_companion_set_bounds(ctx, companion, placement->place, &bounds));
    const gso_mat3x4 matrix = gso_placement_matrix(placement, companion->anchor);
    GSO_TRY(gso_material_set_binding(ctx, ribbon->material, bind_rows(&matrix)));
    GSO_TRY(gso_material_set_binding(ctx, ribbon->material,
                                     gso_bind_int("ribbon_segment_count", (int32_t)ribbon->count)));
    GSO_TRY(set_copies(ctx, ribbon));
    ribbon->is_placed = true;
    return GSO_OK;
}

gso_result gso_ribbon_face(gso_context *ctx, gso_node_driver *driver, const gso_viewpoint *view)
{
    (void)view;
    gso_ribbon *ribbon = (gso_ribbon *)driver;
    if (!gso_companion_is_shown(&ribbon->companion) ||
        gso_bounds_is_empty(&ribbon->companion.bounds)) {
        return GSO_OK;
    }
    if (ribbon->look.in_pixels) {
        driver->graph->overhang =
            fmaxf(driver->graph->overhang, ribbon->widest_radius + SMOOTHED_EDGE);
    }
    gso_texture_info table;
    GSO_TRY(gso_texture_get_info(ctx, ribbon->table.texture, &table));
    if (!ribbon->is_uploaded || table.contents_lost) {
        GSO_TRY(gso_table_write(ctx, &ribbon->table, 0, ribbon->count * SEGMENT_TEXELS,
                                ribbon->segments));
        ribbon->is_uploaded = true;
    }
    return GSO_OK;
}
