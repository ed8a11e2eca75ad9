#include "scene/particles/simulation.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "kit/table.h"
#include "scene/particles/emitter_table.h"
#include "scene/particles/stock.h"

#include <gesso/capabilities.h>
#include <gesso/inspect.h>
#include <gesso/primitives.h>

enum {
    SLOT_ALIGNMENT = 4, /* rank.glsl reads four at a time */
    FEWEST_SLOTS = 64,
    SLOT_BLOCK = 1 << 16,
    /* Up to this many in each emitter, comparing every pair takes two runs and little time. */
    MOST_RANKED = 512,
    MOST_DEPTH_BITS = 23,
    MOST_TRIAL_ROUNDS = 4
};

struct gso_simulation {
    gso_list emitters;
    uint32_t joined_count; /* ever */
    gso_table table;
    gso_vec4 *texels;
    size_t texel_capacity;
    gso_growing_buffer particles; /* a matrix for each slot */
    gso_growing_buffer keys;      /* these three have a word for each slot that is sorted */
    gso_growing_buffer ranks;
    gso_growing_buffer order;
};

/* Of some emitters. */
typedef struct tally {
    uint32_t emitter_count;
    size_t slots;
    size_t sorted_slots;
    size_t largest_sorted;
    size_t texels;
} tally;

static gso_emitter *emitter_at(gso_link *link)
{
    return GSO_LIST_ITEM(link, gso_emitter, in_simulation);
}

static void count_in(tally *sum, const gso_emitter *emitter, size_t particles)
{
    const size_t slots = gso_round_up(particles, SLOT_ALIGNMENT);
    sum->emitter_count++;
    sum->slots += slots;
    sum->sorted_slots += emitter->is_sorted ? slots : 0;
    sum->largest_sorted = gso_max_size(sum->largest_sorted, emitter->is_sorted ? slots : 0);
}

static tally count_capacities(const gso_simulation *simulation)
{
    tally sum = {0};
    for (gso_link *link = simulation->emitters.first; link; link = link->next) {
        const gso_emitter *emitter = emitter_at(link);
        count_in(&sum, emitter, (size_t)emitter->settings.desc.max_particles);
        sum.texels += gso_emitter_most_texels(emitter);
    }
    return sum;
}

/* Runs come in few sizes, so that gso_simulation_prepare() can try them all: the kernels' scratch
 * memory depends on the size. */
static size_t run_size(size_t slots, size_t most)
{
    size_t size = FEWEST_SLOTS;
    while (size < slots) {
        size *= 2;
    }
    return gso_min_size(size, most);
}

static size_t room_for(size_t slots)
{
    return run_size(slots, gso_round_up(gso_max_size(slots, 1), SLOT_BLOCK));
}

static gso_result make_room(gso_context *ctx, gso_simulation *simulation)
{
    const tally most = count_capacities(simulation);
    const size_t limit = gso_context_capabilities(ctx)->max_element_count / 16;
    if (most.slots > limit) {
        return gso_context_fail(ctx, GSO_ERROR_LIMIT,
                                "emitter: the scene would have room for %zu particles, past this "
                                "device's limit of %zu",
                                most.slots, limit);
    }
    const size_t size = gso_min_size(room_for(most.slots), limit) * sizeof(gso_mat4);
    const size_t word_size = room_for(most.sorted_slots) * sizeof(uint32_t);
    GSO_TRY(gso_growing_buffer_fit(ctx, &simulation->particles,
                                   GSO_BUFFER_VERTEX | GSO_BUFFER_STORAGE, size, "particles"));
    gso_growing_buffer *words[] = {&simulation->order, &simulation->ranks, &simulation->keys};
    for (int index = 0; index < GSO_COUNT(words); index++) {
        GSO_TRY(gso_growing_buffer_fit(ctx, words[index], GSO_BUFFER_STORAGE, word_size,
                                       "particle order"));
    }
    GSO_TRY(GSO_GROW(ctx, simulation->texels, simulation->texel_capacity, most.texels));
    return gso_table_fit(ctx, &simulation->table, GSO_FORMAT_RGBA32UI, most.texels, "emitters");
}

gso_result gso_simulation_join(gso_context *ctx, gso_simulation *simulation, gso_emitter *emitter)
{
    if (!simulation) {
        simulation = gso_allocate_zeroed(gso_context_allocator(ctx), 1, sizeof *simulation);
    }
    if (!simulation) {
        return gso_scene_out_of_memory(ctx);
    }
    emitter->simulation = simulation;
    gso_list_append(&simulation->emitters, &emitter->in_simulation);
    GSO_TRY(make_room(ctx, simulation));
    const uint32_t seed = emitter->settings.desc.seed;
    emitter->seed = seed ? seed : ++simulation->joined_count * 0x9e3779b9U;
    return GSO_OK;
}

void gso_simulation_leave(gso_context *ctx, gso_emitter *emitter)
{
    gso_simulation *simulation = emitter->simulation;
    if (!simulation) {
        return;
    }
    gso_list_remove(&simulation->emitters, &emitter->in_simulation);
    if (!simulation->emitters.first) {
        gso_table_free(ctx, &simulation->table);
        gso_scene_free(ctx, simulation->texels);
        gso_growing_buffer_free(ctx, &simulation->particles);
        gso_growing_buffer_free(ctx, &simulation->keys);
        gso_growing_buffer_free(ctx, &simulation->ranks);
        gso_growing_buffer_free(ctx, &simulation->order);
        gso_scene_free(ctx, simulation);
    }
}

bool gso_simulation_is_led_by(const gso_emitter *emitter)
{
    return emitter->simulation->emitters.first == &emitter->in_simulation;
}

static gso_result point_at(gso_context *ctx, const gso_emitter *emitter, gso_buffer buffer,
                           size_t first_slot, uint32_t count)
{
    const size_t offset = first_slot * sizeof(gso_mat4);
    gso_instances_desc desc = {
        .count = (int)count,
        .bounds = emitter->companion.bounds,
        .positions = {buffer, offset},
        .rotations = {buffer, offset + sizeof(gso_vec4)},
        .tints = {buffer, offset + 2 * sizeof(gso_vec4)},
        .stride = sizeof(gso_mat4),
    };
    *(gso_emitter_stretches_by_scale(&emitter->settings.desc) ? &desc.scales : &desc.data) =
        (gso_buffer_range){buffer, offset + 3 * sizeof(gso_vec4)};
    return gso_node_set_instances(ctx, emitter->companion.driver.drawn_by, &desc);
}

/* With no copies at all, the node would lose its bounds. */
gso_result gso_emitter_withdraw(gso_context *ctx, gso_emitter *emitter)
{
    gso_buffer nothing;
    GSO_TRY(gso_stock_nothing(ctx, &nothing));
    GSO_TRY(point_at(ctx, emitter, nothing, 0, 1));
    emitter->has_slots = false;
    return GSO_OK;
}

static bool is_needed(const gso_emitter *emitter, const gso_viewpoint *view)
{
    const gso_companion *companion = &emitter->companion;
    return gso_companion_is_shown(companion) && !gso_bounds_is_empty(&companion->bounds) &&
           (gso_companion_casts_shadow(companion) || gso_companion_is_in_view(companion, view));
}

/* Sets `has_slots`, and counts the texel that each entry of the table takes. */
static gso_result choose_emitters(gso_context *ctx, const gso_simulation *simulation,
                                  const gso_viewpoint *view, tally *sum)
{
    for (gso_link *link = simulation->emitters.first; link; link = link->next) {
        gso_emitter *emitter = emitter_at(link);
        if (is_needed(emitter, view)) {
            emitter->has_slots = true;
            sum->texels++;
        } else if (emitter->has_slots) {
            GSO_TRY(gso_emitter_withdraw(ctx, emitter));
        }
    }
    return GSO_OK;
}

static gso_result lay_out(gso_context *ctx, gso_simulation *simulation, bool sorted, vec3s forward,
                          tally *sum)
{
    for (gso_link *link = simulation->emitters.first; link; link = link->next) {
        const gso_emitter *emitter = emitter_at(link);
        if (!emitter->has_slots || emitter->is_sorted != sorted) {
            continue;
        }
        const gso_emitter_entry entry = {(uint32_t)sum->slots, emitter->births.particle_count,
                                         (uint32_t)sum->texels, emitter->births.cohort_count};
        memcpy(&simulation->texels[sum->emitter_count], &entry, sizeof entry);
        sum->texels += gso_emitter_write_texels(emitter, forward, &simulation->texels[sum->texels]);
        count_in(sum, emitter, entry.particle_count);
        GSO_TRY(point_at(ctx, emitter, simulation->particles.handle, entry.first_slot,
                         entry.particle_count));
    }
    return GSO_OK;
}

/* The first words of a buffer, for a run of that many slots. */
static gso_buffer_range words_of(const gso_growing_buffer *buffer, size_t slots)
{
    return (gso_buffer_range){buffer->handle, 0,
                              run_size(slots, buffer->size / sizeof(uint32_t)) * sizeof(uint32_t)};
}

static gso_result run_kernel(gso_context *ctx, const gso_simulation *simulation, const tally *sum,
                             gso_particle_kernel which, gso_buffer_range output, gso_binding first,
                             gso_binding second)
{
    const gso_binding bindings[] = {
        gso_bind_texture("emitter_table", simulation->table.texture, (gso_sampler){0}),
        gso_bind_int("emitter_count", (int32_t)sum->emitter_count),
        gso_bind_uint("sorted_slots", (uint32_t)sum->sorted_slots),
        first,
        second,
    };
    const gso_run_desc run = {.buffer = output,
                              .bindings = bindings,
                              .binding_count = GSO_COUNT(bindings) - !second.name};
    gso_kernel kernel;
    GSO_TRY(gso_stock_kernel(ctx, which, &kernel));
    return gso_kernel_run(ctx, kernel, &run);
}

static gso_result sort_by_ranking(gso_context *ctx, const gso_simulation *simulation,
                                  const tally *sum)
{
    const gso_growing_buffer *stages[] = {&simulation->keys, &simulation->ranks,
                                          &simulation->order};
    for (int stage = 0; stage < 2; stage++) {
        const gso_buffer_range input = words_of(stages[stage], sum->sorted_slots);
        GSO_TRY(run_kernel(
            ctx, simulation, sum, GSO_PARTICLE_RANK, words_of(stages[stage + 1], sum->sorted_slots),
            gso_bind_range("numbers", input, GSO_ACCESS_READ), gso_bind_int("inverts", stage)));
    }
    return GSO_OK;
}

static gso_result sort_many(gso_context *ctx, const gso_simulation *simulation, const tally *sum)
{
    const gso_buffer_range order = words_of(&simulation->order, sum->sorted_slots);
    gso_kernel number;
    GSO_TRY(gso_stock_kernel(ctx, GSO_PARTICLE_SLOTS, &number));
    GSO_TRY(gso_kernel_run(ctx, number, &(gso_run_desc){.buffer = order}));
    return gso_sort(ctx, &(gso_sort_desc){.keys = simulation->keys.handle,
                                          .values = order.buffer,
                                          .count = order.size / sizeof(uint32_t)});
}

static gso_result sort(gso_context *ctx, const gso_simulation *simulation, const tally *sum)
{
    uint32_t depth_bits = MOST_DEPTH_BITS;
    while (sum->emitter_count >> (32 - depth_bits) != 0) {
        depth_bits--;
    }
    GSO_TRY(run_kernel(ctx, simulation, sum, GSO_PARTICLE_KEYS,
                       words_of(&simulation->keys, sum->sorted_slots),
                       gso_bind_uint("depth_bits", depth_bits), (gso_binding){0}));
    return sum->largest_sorted <= MOST_RANKED ? sort_by_ranking(ctx, simulation, sum)
                                              : sort_many(ctx, simulation, sum);
}

static gso_result place(gso_context *ctx, const gso_simulation *simulation, const tally *sum)
{
    const size_t slots = run_size(sum->slots, simulation->particles.size / sizeof(gso_mat4));
    const gso_buffer_range order = words_of(&simulation->order, slots);
    return run_kernel(ctx, simulation, sum, GSO_PARTICLE_PLACE,
                      (gso_buffer_range){simulation->particles.handle, 0, slots * sizeof(gso_mat4)},
                      gso_bind_range("order", order, GSO_ACCESS_READ), (gso_binding){0});
}

gso_result gso_simulation_run(gso_context *ctx, gso_simulation *simulation,
                              const gso_viewpoint *view)
{
    tally sum = {0};
    GSO_TRY(choose_emitters(ctx, simulation, view, &sum));
    if (sum.texels == 0) {
        return GSO_OK;
    }
    GSO_TRY(lay_out(ctx, simulation, true, view->forward, &sum));
    GSO_TRY(lay_out(ctx, simulation, false, view->forward, &sum));
    GSO_TRY(gso_table_write(ctx, &simulation->table, 0, sum.texels, simulation->texels));
    GSO_TRY(sum.sorted_slots > 0 ? sort(ctx, simulation, &sum) : GSO_OK);
    return place(ctx, simulation, &sum);
}

/* With a table that has no particle. */
static gso_result try_every_size(gso_context *ctx, const gso_simulation *simulation)
{
    const tally most = count_capacities(simulation);
    for (size_t slots = FEWEST_SLOTS, fewer = 0; fewer < most.slots; fewer = slots, slots *= 2) {
        const tally trial = {.emitter_count = 1, .slots = slots, .sorted_slots = slots};
        const bool sorts = fewer < most.sorted_slots;
        GSO_TRY(sorts ? sort(ctx, simulation, &trial) : GSO_OK);
        if (sorts && slots > MOST_RANKED && most.largest_sorted > MOST_RANKED) {
            GSO_TRY(sort_many(ctx, simulation, &trial));
        }
        GSO_TRY(place(ctx, simulation, &trial));
    }
    return GSO_OK;
}

/* What one size adds to the scratch memory changes which parts another picks, so the sizes are
 * tried until none adds any. */
gso_result gso_simulation_prepare(gso_context *ctx, gso_simulation *simulation)
{
    const gso_emitter_entry empty = {0};
    GSO_TRY(gso_table_write(ctx, &simulation->table, 0, 1, &empty));
    for (int round = 0; round < MOST_TRIAL_ROUNDS; round++) {
        const uint64_t allocations = gso_context_stats(ctx).allocations;
        GSO_TRY(try_every_size(ctx, simulation));
        if (gso_context_stats(ctx).allocations == allocations) {
            break;
        }
    }
    return GSO_OK;
}
