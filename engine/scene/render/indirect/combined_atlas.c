#include "scene/render/indirect/combined_atlas.h"

#include "base/error.h"
#include "scene/render/renderer.h"

#define DEFAULT_BLEND_SHARE 0.1f

typedef struct chosen_probe {
    const gso_reflection_probe *probe;
    float rank;
    int slot; /* or -1 */
    const gso_environment_data *environment;
} chosen_probe;

typedef struct probe_choice {
    chosen_probe items[GSO_MAX_REFLECTION_PROBES];
    int count;
} probe_choice;

static int first_layer_of(int slot)
{
    return GSO_CUBE_FACES * (slot + 1);
}

static gso_result fit_texture(const gso_render_job *job, gso_combined_atlas *atlas)
{
    const gso_reflections *reflections = job->desc->reflections;
    const int slots =
        gso_min_int(reflections ? reflections->probe_count : 0, GSO_COUNT(atlas->slots));
    const int pages = job->bounce ? gso_probe_page_count(&job->bounce->result.grid) : 0;
    gso_texture_info info = {.contents_lost = true};
    GSO_TRY(atlas->texture.id ? gso_texture_get_info(job->ctx, atlas->texture, &info) : GSO_OK);
    if (!info.contents_lost && slots <= atlas->slot_count && pages <= atlas->page_count) {
        return GSO_OK;
    }
    gso_texture_destroy(job->ctx, atlas->texture);
    *atlas = (gso_combined_atlas){.slot_count = gso_max_int(slots, atlas->slot_count),
                                  .page_count = gso_max_int(pages, atlas->page_count)};
    const gso_texture_desc desc = {
        .kind = GSO_TEXTURE_ARRAY,
        .format = GSO_FORMAT_RGBA16F,
        .width = gso_max_int(gso_lighting_atlas_width(GSO_LARGEST_FACE), GSO_PAGE_WIDTH),
        .height = gso_max_int(GSO_LARGEST_FACE + 2, GSO_PAGE_HEIGHT),
        .depth = first_layer_of(atlas->slot_count) + atlas->page_count,
        .color_space = GSO_COLOR_SPACE_DATA,
        .label = "scene lighting",
        .internal = true,
    };
    atlas->texture = gso_texture_create(job->ctx, &desc);
    return gso_scene_created(job->ctx, atlas->texture.id);
}

static uint64_t storage_id_of(gso_context *ctx, gso_texture texture)
{
    gso_texture_info info = {0};
    gso_texture_get_info(ctx, texture, &info);
    return info.storage_id;
}

/* Copies an environment's atlas to a layer, unless `held` says that it is there. */
static gso_result hold(const gso_render_job *job, gso_texture source, int layer, uint64_t *held)
{
    const uint64_t storage_id = storage_id_of(job->ctx, source);
    if (*held != storage_id) {
        *held = 0;
        GSO_TRY(gso_texture_copy(job->ctx, job->renderer->atlas.texture,
                                 &(gso_texture_region){.z = layer}, source, NULL));
        *held = storage_id;
    }
    return GSO_OK;
}

static float blend_distance_of(const gso_reflection_probe *probe)
{
    const float shortest = 2.0f * glms_vec3_min(gso_bounds_extent(&probe->box));
    return fmaxf(gso_float_or(probe->blend_distance, DEFAULT_BLEND_SHARE * shortest),
                 1e-3f * shortest);
}

/* Keeps the least ranks, in order. Of two that are equal the earlier stays first. */
static void insert(probe_choice *choice, const gso_reflection_probe *probe, float rank)
{
    int place = choice->count;
    choice->count = gso_min_int(choice->count + 1, GSO_COUNT(choice->items));
    for (; place > 0 && choice->items[place - 1].rank > rank; place--) {
        if (place < choice->count) {
            choice->items[place] = choice->items[place - 1];
        }
    }
    if (place < choice->count) {
        choice->items[place] = (chosen_probe){probe, rank, -1};
    }
}

/* The nearest in view, from the smallest to the largest. */
static probe_choice choose_probes(const gso_render_job *job, const gso_reflections *reflections)
{
    const vec3s eye = job->camera.eye.position;
    const gso_frustum frustum = gso_frustum_from_matrix(job->camera.view_projection, eye);
    probe_choice nearest = {0};
    for (int i = 0; i < reflections->probe_count; i++) {
        const gso_reflection_probe *probe = &reflections->probes[i];
        const gso_bounds reach = gso_bounds_widen(&probe->box, blend_distance_of(probe));
        if (gso_frustum_test(&frustum, &reach) != GSO_OUTSIDE) {
            insert(&nearest, probe, gso_bounds_distance(&reach, eye));
        }
    }
    probe_choice smallest = {0};
    for (int i = 0; i < reflections->probe_count; i++) {
        for (int j = 0; j < nearest.count; j++) {
            if (nearest.items[j].probe == &reflections->probes[i]) {
                const vec3s extent = gso_bounds_extent(&reflections->probes[i].box);
                insert(&smallest, &reflections->probes[i], extent.x * extent.y * extent.z);
            }
        }
    }
    return smallest;
}

/* A probe stays in its slot for as long as it can. */
static void assign_slots(const gso_render_job *job, probe_choice *choice)
{
    const gso_combined_atlas *atlas = &job->renderer->atlas;
    uint64_t taken = 0;
    for (int i = 0; i < choice->count; i++) {
        chosen_probe *item = &choice->items[i];
        item->environment =
            gso_object_get(job->ctx, &gso_environment_type, item->probe->environment.id);
        const uint64_t storage_id = storage_id_of(job->ctx, item->environment->atlas);
        for (int slot = 0; slot < atlas->slot_count && item->slot < 0; slot++) {
            item->slot = atlas->slots[slot] == storage_id ? slot : -1;
        }
        taken |= item->slot >= 0 ? UINT64_C(1) << item->slot : 0;
    }
    for (int i = 0; i < choice->count; i++) {
        if (choice->items[i].slot < 0) {
            choice->items[i].slot = (int)gso_lowest_bit(~taken);
            taken |= UINT64_C(1) << choice->items[i].slot;
        }
    }
}

static gso_vec3 from_eye(const gso_render_job *job, gso_vec3 point)
{
    return gso_from_vec3s(
        gso_offset_between(job->camera.eye, (gso_precise_point){gso_vec3s(point)}));
}

static gso_result provide_probes(gso_render_job *job)
{
    probe_choice choice = choose_probes(job, job->desc->reflections);
    assign_slots(job, &choice);
    job->around.probe_count = choice.count;
    for (int i = 0; i < choice.count; i++) {
        const chosen_probe *item = &choice.items[i];
        const int layer = first_layer_of(item->slot);
        GSO_TRY(
            hold(job, item->environment->atlas, layer, &job->renderer->atlas.slots[item->slot]));
        job->around.probes[i] = (gso_probe_record){
            .least = from_eye(job, item->probe->box.min),
            .first_layer = (float)layer,
            .most = from_eye(job, item->probe->box.max),
            .last_level = (float)item->environment->last_level,
            .position = from_eye(job, item->probe->position),
            .gain = item->environment->gain,
            .fade.x = 1.0f / blend_distance_of(item->probe),
        };
    }
    return GSO_OK;
}

static gso_result provide_pages(gso_render_job *job, gso_combined_atlas *atlas)
{
    const gso_probe_set *probes = &job->bounce->result;
    const int layer = first_layer_of(atlas->slot_count);
    const uint64_t storage_id = storage_id_of(job->ctx, probes->parts[0]);
    job->around.grid.first_layer = (float)layer;
    if (atlas->bounce_light != storage_id) {
        atlas->bounce_light = 0;
        GSO_TRY(
            gso_probe_pages_draw(job->ctx, &job->renderer->buffers, probes, atlas->texture, layer));
        atlas->bounce_light = storage_id;
    }
    return GSO_OK;
}

gso_result gso_combined_atlas_provide(gso_render_job *job)
{
    gso_combined_atlas *atlas = &job->renderer->atlas;
    GSO_TRY(fit_texture(job, atlas));
    GSO_TRY(hold(job, job->lighting_atlas, 0, &atlas->environment));
    job->lighting_atlas = atlas->texture;
    GSO_TRY(job->surroundings & GSO_REFLECTION_PROBES ? provide_probes(job) : GSO_OK);
    return job->bounce ? provide_pages(job, atlas) : GSO_OK;
}
