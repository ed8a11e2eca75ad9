/* Emitters as the drivers of nodes, and the calls that a program makes on them. */
#include "scene/particles/simulation.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "scene/particles/fields.h"

static void destroy_emitter(gso_context *ctx, gso_attachment_base *effect)
{
    gso_emitter *emitter = (gso_emitter *)effect;
    gso_companion_destroy_node(ctx, &emitter->companion);
    gso_simulation_leave(ctx, emitter);
    gso_births_free(ctx, &emitter->births);
    gso_scene_free(ctx, emitter);
}

/* Where particles are born, in the space that they are kept in. */
static gso_placement birthplace(const gso_emitter *emitter)
{
    return emitter->settings.desc.local_space ? gso_placement_identity() : emitter->placement;
}

static void stand_for(gso_emitter *emitter, double seconds)
{
    const gso_placement here = birthplace(emitter);
    gso_births_advance(&emitter->births,
                       &(gso_stride){.from = here, .to = here, .seconds = seconds});
    emitter->bounds_are_stale = true;
}

/* An emitter begins when it is first looked at, by which time its node is in place. */
static void find_node(gso_emitter *emitter)
{
    const gso_placement placement = gso_companion_locate(&emitter->companion);
    if (emitter->settings.desc.local_space &&
        !gso_placements_match(&placement, &emitter->placement)) {
        emitter->bounds_are_stale = true;
    }
    emitter->placement = placement;
    if (!emitter->has_begun && emitter->births.running) {
        emitter->has_begun = true;
        stand_for(emitter, emitter->settings.desc.prewarm);
    }
}

static gso_result settle(gso_context *ctx, gso_node_driver *driver)
{
    gso_emitter *emitter = (gso_emitter *)driver;
    gso_companion *companion = &emitter->companion;
    find_node(emitter);
    GSO_TRY(gso_companion_follow(ctx, companion));
    const float mesh_radius = gso_emitter_mesh_radius(emitter);
    emitter->bounds_are_stale |= mesh_radius != emitter->mesh_radius;
    emitter->mesh_radius = mesh_radius;
    if (!emitter->bounds_are_stale || !gso_companion_is_shown(companion)) {
        return GSO_OK;
    }
    const gso_bounds before = companion->bounds;
    const gso_spot origin = gso_emitter_whereabouts(emitter);
    const gso_bounds bounds = gso_emitter_measure(emitter, origin);
    GSO_TRY(gso_companion_set_bounds(ctx, companion, origin, &bounds));
    if (memcmp(&before, &companion->bounds, sizeof before) != 0) {
        GSO_TRY(gso_emitter_withdraw(ctx, emitter));
    }
    emitter->bounds_are_stale = false;
    return GSO_OK;
}

static void advance(gso_node_driver *driver, double seconds)
{
    gso_emitter *emitter = (gso_emitter *)driver;
    find_node(emitter);
    if (seconds > 0.0) {
        gso_stride stride = {.to = birthplace(emitter), .seconds = seconds};
        stride.from = emitter->has_stepped ? emitter->stepped : stride.to;
        stride.velocity =
            glms_vec3_scale(gso_spot_offset(stride.from.place, stride.to.place),
                            (float)(emitter->settings.desc.inherit_velocity / seconds));
        gso_births_advance(&emitter->births, &stride);
        emitter->velocity = stride.velocity;
        emitter->stepped = stride.to;
        emitter->has_stepped = true;
        emitter->bounds_are_stale = true;
    }
}

static gso_result face(gso_context *ctx, gso_node_driver *driver, const gso_viewpoint *view)
{
    const gso_emitter *emitter = (gso_emitter *)driver;
    GSO_TRY(gso_emitter_scale_softness(ctx, emitter));
    return gso_simulation_is_led_by(emitter) ? gso_simulation_run(ctx, emitter->simulation, view)
                                             : GSO_OK;
}

static gso_result prepare(gso_context *ctx, gso_node_driver *driver)
{
    const gso_emitter *emitter = (gso_emitter *)driver;
    return gso_simulation_is_led_by(emitter) ? gso_simulation_prepare(ctx, emitter->simulation)
                                             : GSO_OK;
}

static gso_simulation *simulation_of(const gso_scene_graph *graph)
{
    for (gso_link *link = graph->drivers.first; link; link = link->next) {
        const gso_node_driver *driver = GSO_LIST_ITEM(link, gso_node_driver, in_scene);
        if (driver->base.destroy == destroy_emitter) {
            return ((const gso_emitter *)driver)->simulation;
        }
    }
    return NULL;
}

static gso_result build(gso_context *ctx, gso_emitter *emitter, const gso_scene_graph *graph,
                        const gso_emitter_desc *desc)
{
    GSO_TRY(gso_emitter_settings_read(ctx, desc, &emitter->settings));
    GSO_TRY(gso_births_init(ctx, &emitter->births, &emitter->settings.desc));
    GSO_TRY(gso_emitter_dress(ctx, emitter, graph->handle));
    GSO_TRY(gso_emitter_withdraw(ctx, emitter));
    return gso_simulation_join(ctx, simulation_of(graph), emitter);
}

gso_result gso_node_set_emitter(gso_context *ctx, gso_node node, const gso_emitter_desc *desc)
{
    gso_node_place place;
    GSO_TRY(gso_node_resolve(ctx, node, &place));
    if (!desc) {
        return gso_companion_remove(ctx, &place, destroy_emitter);
    }
    /* First, so that nothing fails once the emitter has taken the next default seed. */
    GSO_TRY(gso_node_need_extras(ctx, place.graph, place.slot));
    gso_emitter *emitter = gso_allocate_zeroed(gso_context_allocator(ctx), 1, sizeof *emitter);
    if (!emitter) {
        return gso_scene_out_of_memory(ctx);
    }
    emitter->companion.driver =
        (gso_node_driver){{destroy_emitter}, advance, settle, face, prepare};
    return gso_companion_attach(ctx, &place, &emitter->companion,
                                build(ctx, emitter, place.graph, desc));
}

static gso_result resolve(gso_context *ctx, gso_node node, gso_emitter **emitter)
{
    *emitter = gso_companion_find(ctx, node, destroy_emitter, "emitter");
    return *emitter ? GSO_OK : gso_scene_last_result(ctx);
}

gso_result gso_emitter_set_rate(gso_context *ctx, gso_node node, float rate)
{
    gso_emitter *emitter = NULL;
    GSO_TRY(resolve(ctx, node, &emitter));
    const gso_field field = {"rate", &rate, sizeof rate, 0.0f, GSO_LARGEST_NUMBER};
    GSO_TRY(gso_check_fields(ctx, "emitter", &field, 1));
    emitter->births.rate = rate;
    return GSO_OK;
}

gso_result gso_emitter_start(gso_context *ctx, gso_node node)
{
    gso_emitter *emitter = NULL;
    GSO_TRY(resolve(ctx, node, &emitter));
    if (!gso_births_will_continue(&emitter->births)) {
        gso_births_start(&emitter->births);
        emitter->has_begun = false;
        emitter->has_stepped = false;
    }
    return GSO_OK;
}

gso_result gso_emitter_stop(gso_context *ctx, gso_node node)
{
    gso_emitter *emitter = NULL;
    GSO_TRY(resolve(ctx, node, &emitter));
    emitter->births.running = false;
    return GSO_OK;
}

gso_result gso_emitter_clear(gso_context *ctx, gso_node node)
{
    gso_emitter *emitter = NULL;
    GSO_TRY(resolve(ctx, node, &emitter));
    gso_births_clear(&emitter->births);
    emitter->velocity = glms_vec3_zero();
    emitter->has_stepped = false;
    emitter->bounds_are_stale = true;
    return GSO_OK;
}

static gso_placement aim_burst(const gso_emitter *emitter, const gso_burst_desc *desc)
{
    gso_placement burst = emitter->placement;
    if (desc->position) {
        burst.place = gso_spot_at(gso_vec3s(*desc->position));
    }
    if (!gso_vec3_is_zero(desc->direction)) {
        const vec3s own = glms_mat3_mulv(burst.basis, gso_vec3s(emitter->settings.desc.direction));
        const versors turn = glms_quat_from_vecs(gso_direction_of(own),
                                                 gso_direction_of(gso_vec3s(desc->direction)));
        burst.basis = glms_mat3_mul(glms_quat_mat3(turn), burst.basis);
    }
    return burst;
}

/* A node that has been flattened has no inverse, so its origin stands in. */
static gso_placement relative_to(const gso_placement *node, const gso_placement *placement)
{
    const mat3s inverse = glms_mat3_inv(node->basis);
    if (!gso_all_finite(&inverse, sizeof inverse) || gso_placements_match(node, placement)) {
        return gso_placement_identity();
    }
    const vec3s offset = gso_spot_offset(node->place, placement->place);
    return (gso_placement){gso_spot_at(glms_mat3_mulv(inverse, offset)),
                           glms_mat3_mul(inverse, placement->basis)};
}

static gso_result check_burst(gso_context *ctx, const gso_burst_desc *desc)
{
    if (!GSO_DESC_IS_VALID(desc) || desc->count < 0) {
        return gso_context_fail(
            ctx, GSO_ERROR_INVALID_ARGUMENT,
            "burst: the desc is NULL or not initialised, or `count` is negative");
    }
    const gso_field fields[] = {
        GSO_NUMBER(desc, direction),
        GSO_AMOUNT(desc, tint.value),
        {"position", desc->position, desc->position ? sizeof *desc->position : 0,
         -GSO_LARGEST_NUMBER, GSO_LARGEST_NUMBER},
    };
    return gso_check_fields(ctx, "burst", fields, GSO_COUNT(fields));
}

gso_result gso_emitter_burst(gso_context *ctx, gso_node node, const gso_burst_desc *desc)
{
    gso_emitter *emitter = NULL;
    GSO_TRY(resolve(ctx, node, &emitter));
    GSO_TRY(check_burst(ctx, desc));
    find_node(emitter);
    gso_placement placement = aim_burst(emitter, desc);
    if (emitter->settings.desc.local_space) {
        placement = relative_to(&emitter->placement, &placement);
    }
    gso_births_add_burst(&emitter->births, desc->count, &placement,
                         desc->position ? glms_vec3_zero() : emitter->velocity,
                         gso_color_or(desc->tint, GSO_WHITE));
    emitter->bounds_are_stale = true;
    return GSO_OK;
}

gso_result gso_emitter_get_info(gso_context *ctx, gso_node node, gso_emitter_info *info)
{
    gso_emitter *emitter = NULL;
    GSO_TRY(resolve(ctx, node, &emitter));
    if (!info) {
        return GSO_BAD_ARGUMENT(ctx, info);
    }
    find_node(emitter);
    const gso_spot origin = gso_emitter_whereabouts(emitter);
    gso_bounds bounds = gso_emitter_measure(emitter, origin);
    if (!gso_bounds_is_empty(&bounds)) {
        const vec3s offset = gso_spot_offset((gso_spot){0}, origin);
        bounds = gso_bounds_shift(&bounds, offset);
        bounds = gso_bounds_widen(&bounds, gso_rounding_at(offset));
    }
    *info = (gso_emitter_info){
        .particle_count = (int)emitter->births.particle_count,
        .max_particles = emitter->settings.desc.max_particles,
        .rate = emitter->births.rate,
        .running = gso_births_will_continue(&emitter->births),
        .bounds = bounds,
    };
    return GSO_OK;
}
