#include "scene/nodes/decals.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

#define DEFAULT_STEEPEST_ANGLE glm_rad(80.0f)

static const char *fault_of(const gso_decal *decal)
{
    const gso_color color = decal->color.value;
    const float amounts[] = {decal->size.x,
                             decal->size.y,
                             decal->size.z,
                             color.r,
                             color.g,
                             color.b,
                             color.a,
                             decal->emissive.x,
                             decal->emissive.y,
                             decal->emissive.z,
                             decal->metallic.value,
                             decal->roughness.value,
                             decal->steepest_angle};
    for (int i = 0; i < GSO_COUNT(amounts); i++) {
        if (!gso_is_amount(amounts[i])) {
            return "has a number that is negative or not finite";
        }
    }
    if (!gso_vec3_is_zero(decal->size) && glms_vec3_min(gso_vec3s(decal->size)) == 0.0f) {
        return "has a size of 0 along an axis: z is how deep it projects";
    }
    if (decal->steepest_angle > GLM_PIf + 1e-4f) {
        return "has a steepest_angle past pi: it is in radians";
    }
    return GSO_DESC_IS_VALID(decal) ? NULL : "is not initialised";
}

static void release_images(gso_context *ctx, const gso_scene_graph *graph, const int images[2])
{
    for (int i = 0; i < 2; i++) {
        gso_decal_image *image = images[i] < 0 ? NULL : &graph->decal_images[images[i]];
        if (image && --image->user_count == 0) {
            gso_texture_destroy(ctx, image->texture);
            *image = (gso_decal_image){0};
        }
    }
}

/* The place of the image that is wanted, or else of a free one, which may be past the last. */
static size_t find_place(const gso_scene_graph *graph, const gso_decal_image *wanted)
{
    size_t vacant = graph->decal_image_count;
    for (size_t i = graph->decal_image_count; i-- > 0;) {
        const gso_decal_image *image = &graph->decal_images[i];
        if (image->user_count == 0) {
            vacant = i;
        } else if (image->storage_id == wanted->storage_id &&
                   image->is_normal_map == wanted->is_normal_map) {
            return i;
        }
    }
    return vacant;
}

static gso_result acquire_image(gso_context *ctx, gso_scene_graph *graph, gso_texture texture,
                                bool is_normal_map, int *index)
{
    gso_texture_info info;
    GSO_TRY(gso_texture_get_info(ctx, texture, &info));
    if (info.kind != GSO_TEXTURE_2D ||
        gso_format_describe(info.format)->channel_type > GSO_CHANNEL_FLOAT) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
                               "a decal needs 2D colour textures, which \"%s\" is not", info.label);
    }
    gso_decal_image wanted = {.storage_id = info.storage_id, .is_normal_map = is_normal_map};
    const size_t place = find_place(graph, &wanted);
    if (place == GSO_MOST_DECAL_IMAGES) {
        return gso_object_fail(ctx, graph, GSO_ERROR_LIMIT,
                               "its decals have more than %d different textures",
                               GSO_MOST_DECAL_IMAGES);
    }
    GSO_TRY(GSO_GROW(ctx, graph->decal_images, graph->decal_image_capacity, place + 1));
    if (place == graph->decal_image_count || graph->decal_images[place].user_count == 0) {
        wanted.texture = gso_texture_share(ctx, texture);
        GSO_TRY(gso_scene_created(ctx, wanted.texture.id));
        graph->decal_images[place] = wanted;
        graph->decal_image_count = gso_max_size(graph->decal_image_count, place + 1);
    }
    graph->decal_images[place].user_count++;
    *index = (int)place;
    return GSO_OK;
}

void gso_node_decal_free(gso_context *ctx, gso_scene_graph *graph, gso_node_decal *decal)
{
    if (decal) {
        release_images(ctx, graph, decal->images);
        gso_list_remove(&graph->decals, &decal->in_scene);
        graph->decal_count--;
        gso_scene_free(ctx, decal);
    }
}

/* The images must be released if this fails. */
static gso_result make_room(gso_context *ctx, const gso_node_place *place, const gso_decal *decal,
                            int images[2])
{
    const gso_texture textures[] = {decal->texture, decal->normal_map};
    for (int i = 0; i < GSO_COUNT(textures); i++) {
        if (textures[i].id) {
            GSO_TRY(acquire_image(ctx, place->graph, textures[i], i == 1, &images[i]));
        }
    }
    GSO_TRY(gso_node_need_extras(ctx, place->graph, place->slot));
    gso_node_decal **kept = &place->node->extras->decal;
    if (!*kept) {
        *kept = gso_allocate(gso_context_allocator(ctx), 1, sizeof **kept);
        if (!*kept) {
            return gso_scene_out_of_memory(ctx);
        }
        **kept = (gso_node_decal){.images = {GSO_NO_DECAL_IMAGE, GSO_NO_DECAL_IMAGE}};
        place->graph->decal_count++;
    }
    return GSO_OK;
}

gso_result gso_node_set_decal(gso_context *ctx, gso_node node, const gso_decal *decal)
{
    gso_node_place place;
    GSO_TRY(gso_node_resolve(ctx, node, &place));
    if (!decal) {
        if (place.node->extras) {
            gso_node_decal_free(ctx, place.graph, place.node->extras->decal);
            place.node->extras->decal = NULL;
        }
        return GSO_OK;
    }
    const char *fault = fault_of(decal);
    if (fault) {
        return gso_object_fail(ctx, place.graph, GSO_ERROR_INVALID_ARGUMENT, "a decal %s", fault);
    }
    gso_node_decal made = {
        .slot = place.slot, .desc = *decal, .images = {GSO_NO_DECAL_IMAGE, GSO_NO_DECAL_IMAGE}};
    const gso_result result = make_room(ctx, &place, decal, made.images);
    if (result != GSO_OK) {
        release_images(ctx, place.graph, made.images);
        return result;
    }
    made.desc.size = gso_vec3_is_zero(decal->size) ? (gso_vec3){1, 1, 1} : decal->size;
    made.desc.steepest_angle =
        decal->steepest_angle > 0.0f ? decal->steepest_angle : DEFAULT_STEEPEST_ANGLE;
    gso_node_decal *kept = place.node->extras->decal;
    release_images(ctx, place.graph, kept->images);
    gso_list_remove(&place.graph->decals, &kept->in_scene);
    *kept = made;
    gso_list_append(&place.graph->decals, &kept->in_scene);
    return GSO_OK;
}
