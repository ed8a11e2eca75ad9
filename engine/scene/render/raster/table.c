#include "scene/render/raster/table.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/render/raster/programs.h"

#include <gesso/capabilities.h>

typedef struct table_item {
    uint32_t first_id;
    uint32_t mesh_triangles;
    uint32_t first_element;
    uint32_t first_number;
    uint32_t state_word;
    uint32_t command_word;
} table_item;

typedef struct table_state {
    uint32_t flags; /* with the run that rasterises it above them */
    uint32_t shading_run;
    gso_depth_bias bias;
    uint32_t material_row;
    uint32_t handles[GSO_MAX_MATERIAL_TEXTURES][2]; /* it ends after those that are used */
} table_state;

enum {
    INDEXED = 1 << 0,
    MIRRORED = 1 << 1,
    CULLS_BACKS = 1 << 2,
    PICKED = 1 << 3,
    STRIP = 1 << 4,
    FAN = 1 << 5,
    FLAG_BITS = 8
};

enum {
    ITEM_WORDS = sizeof(table_item) / sizeof(uint32_t),
    STATE_WORDS = sizeof(table_state) / sizeof(uint32_t),
    WORK_WORDS = 2
};

typedef struct table_builder {
    const gso_render_job *job;
    gso_compute_rasterizer *built;
    const gso_draw_list *list;
    gso_visibility_request request;
    uint32_t pick_word; /* 0 if the list's picks are plain numbers */
    uint32_t next_id;
} table_builder;

/* Leaves `*count` at 0 unless all of its textures have handles. */
static gso_result find_handles(gso_context *ctx, const gso_material_data *material,
                               table_state *record, int *count)
{
    const int wanted = material ? material->state.features.texture_count : 0;
    for (int i = 0; i < wanted; i++) {
        const gso_binding *map = &material->state.textures[i];
        uint64_t handle = 0;
        GSO_TRY(gso_texture_bindless_handle(ctx, map->texture, map->sampler, &handle));
        if (handle == 0) {
            return GSO_OK;
        }
        record->handles[i][0] = (uint32_t)handle;
        record->handles[i][1] = (uint32_t)(handle >> 32);
    }
    *count = wanted;
    return GSO_OK;
}

static bool can_join(const gso_visibility_run *run, const gso_visibility_run *wanted)
{
    return run->program.id == wanted->program.id && run->material == wanted->material &&
           run->state->arena == wanted->state->arena &&
           (!wanted->state->deforms || run->state->mesh == wanted->state->mesh);
}

/* Only the latest few are tried, so the time does not grow with the square of their number. */
static gso_result join_run(gso_context *ctx, gso_visibility_runs *runs, const gso_draw_state *state,
                           gso_visibility_program program, uint32_t *index)
{
    const size_t most_tried = 64;
    const gso_visibility_run wanted = {program.program, state,
                                       program.binds_material ? state->material : NULL};
    for (size_t back = 1; back <= gso_min_size(runs->count, most_tried); back++) {
        *index = (uint32_t)(runs->count - back);
        if (can_join(&runs->items[*index], &wanted)) {
            return GSO_OK;
        }
    }
    GSO_TRY(GSO_GROW(ctx, runs->items, runs->capacity, runs->count + 1));
    *index = (uint32_t)runs->count++;
    runs->items[*index] = wanted;
    return GSO_OK;
}

static uint32_t flags_of(const table_builder *builder, const gso_draw_state *state,
                         const gso_visibility_programs *programs)
{
    const gso_primitive primitive = state->mesh->layout.primitive;
    return (state->indexed ? INDEXED : 0U) | (programs->mirrored ? MIRRORED : 0U) |
           (programs->culls_backs ? CULLS_BACKS : 0U) |
           (state->picked && builder->pick_word ? PICKED : 0U) |
           (primitive == GSO_PRIMITIVE_TRIANGLE_STRIP ? STRIP : 0U) |
           (primitive == GSO_PRIMITIVE_TRIANGLE_FAN ? FAN : 0U);
}

/* Adds nothing if the state turns out to be the hardware's. */
static gso_result add_state(const table_builder *builder, uint32_t index)
{
    gso_context *ctx = builder->job->ctx;
    gso_compute_rasterizer *built = builder->built;
    const gso_draw_state *state = &builder->job->renderer->states.states[index];
    gso_visibility_request request = builder->request;
    table_state record;
    int handle_count = 0;
    GSO_TRY(request.bindless ? find_handles(ctx, state->material, &record, &handle_count) : GSO_OK);
    request.bindless = handle_count > 0;
    const gso_visibility_programs *programs = NULL;
    GSO_TRY(gso_visibility_choose_programs(builder->job, index, request, &programs));
    if (programs->refused) {
        return GSO_OK;
    }
    uint32_t run = 0;
    record.shading_run = 0;
    GSO_TRY(join_run(ctx, &built->rasterizing, state, programs->rasterize, &run));
    if (programs->shade.program.id) {
        GSO_TRY(join_run(ctx, &built->shading, state, programs->shade, &record.shading_run));
    }
    record.flags = flags_of(builder, state, programs) | run << FLAG_BITS;
    record.bias = programs->bias;
    record.material_row = state->material ? state->material->row.first : 0;
    GSO_TRY(GSO_GROW(ctx, built->words, built->word_capacity, built->word_count + STATE_WORDS + 4));
    const size_t size = offsetof(table_state, handles) + (size_t)handle_count * sizeof(uint64_t);
    memcpy(built->words + built->word_count, &record, size);
    built->word_count += size / sizeof(uint32_t);
    built->states[index].drawn = true;
    return GSO_OK;
}

static gso_visibility_run *run_of(const gso_compute_rasterizer *built, uint32_t state_word)
{
    return &built->rasterizing.items[built->words[state_word] >> FLAG_BITS];
}

/* Those from `first` to `end`, which have one state. */
static void add_items(table_builder *builder, size_t first, size_t end, uint32_t state_word)
{
    gso_compute_rasterizer *built = builder->built;
    const gso_batch_record *records = builder->job->renderer->states.records;
    const uint32_t flags = built->words[state_word];
    const size_t command_size = gso_indirect_command_size((flags & INDEXED) != 0);
    gso_visibility_run *run = run_of(built, state_word);
    for (size_t i = first; i < end; i++) {
        const gso_draw_item *item = &builder->list->items[i];
        const gso_batch_record *record = &records[item->record];
        const size_t command = first * sizeof(gso_draw_command) + (i - first) * command_size +
                               offsetof(gso_draw_command, instance_count);
        const table_item added = {
            builder->next_id,
            record->triangle_count,
            record->elements.first,
            item->instances.first + (flags & PICKED ? builder->pick_word : 0),
            state_word,
            builder->list->indirect.buffer.id ? (uint32_t)(command / sizeof(uint32_t)) : 0,
        };
        memcpy(built->words + (size_t)built->item_count++ * ITEM_WORDS, &added, sizeof added);
        builder->next_id += record->triangle_count * item->instances.count;
        run->item_count++;
    }
}

static void write_work_lists(const table_builder *builder, uint32_t word)
{
    const gso_compute_rasterizer *built = builder->built;
    for (size_t i = 0; i < built->rasterizing.count; i++) {
        gso_visibility_run *run = &built->rasterizing.items[i];
        run->first_word = word;
        word += WORK_WORDS * run->item_count;
        run->item_count = 0;
    }
    const table_item *items = (const void *)built->words;
    for (uint32_t i = 0; i < built->item_count; i++) {
        gso_visibility_run *run = run_of(built, items[i].state_word);
        uint32_t *entry = built->words + run->first_word + (size_t)WORK_WORDS * run->item_count++;
        const uint32_t end = i + 1 < built->item_count ? items[i + 1].first_id : builder->next_id;
        entry[0] = run->triangle_count;
        entry[1] = i * ITEM_WORDS;
        run->triangle_count += end - items[i].first_id;
    }
}

gso_result gso_visibility_table_reserve(const gso_render_job *job, size_t most_items)
{
    gso_scene_renderer *renderer = job->renderer;
    gso_compute_rasterizer *built = &renderer->rasterizer;
    const size_t state_count = renderer->states.state_count;
    const size_t words =
        (ITEM_WORDS + WORK_WORDS) * gso_max_size(most_items, gso_most_draw_items(job)) +
        renderer->culling.pick_capacity + STATE_WORDS * (state_count + 2);
    GSO_TRY(GSO_GROW(job->ctx, built->words, built->word_capacity, words));
    GSO_TRY(GSO_GROW(job->ctx, built->rasterizing.items, built->rasterizing.capacity, state_count));
    GSO_TRY(GSO_GROW(job->ctx, built->shading.items, built->shading.capacity, state_count));
    return gso_visibility_states_update(job);
}

static gso_result start_table(table_builder *builder)
{
    const gso_render_job *job = builder->job;
    const gso_scene_renderer *renderer = job->renderer;
    gso_compute_rasterizer *built = builder->built;
    const gso_draw_list *list = builder->list;
    const bool has_picks =
        gso_scene_has(job, GSO_HAS_LEVELS) && list->picks.buffer.id != list->numbers.buffer.id;
    const size_t pick_count = has_picks ? renderer->culling.pick_count : 0;
    GSO_TRY(gso_visibility_table_reserve(job, list->capacity));
    built->item_count = 0;
    built->rasterizing.count = 0;
    built->shading.count = 0;
    built->word_count = (ITEM_WORDS + WORK_WORDS) * list->count;
    if (pick_count > 0) {
        builder->pick_word = (uint32_t)built->word_count;
        memcpy(built->words + built->word_count, renderer->culling.picks,
               pick_count * sizeof(uint32_t));
        built->word_count += pick_count;
    }
    return GSO_OK;
}

gso_result gso_visibility_table_build(const gso_render_job *job, const gso_scene_pass *pass,
                                      gso_pass_features features, int samples)
{
    const gso_draw_list *list = pass->list;
    gso_compute_rasterizer *built = &job->renderer->rasterizer;
    table_builder builder = {
        job,
        built,
        list,
        {features, samples > 1, gso_context_capabilities(job->ctx)->bindless_textures}};
    GSO_TRY(start_table(&builder));
    for (size_t first = 0, end = 0; first < list->count; first = end) {
        const uint32_t state = list->items[first].state;
        const uint32_t word = (uint32_t)built->word_count;
        end = gso_draw_list_end_of_state(list, first);
        built->states[state].drawn = false;
        if (gso_visibility_can_draw(job, &job->renderer->states.states[state], features)) {
            GSO_TRY(add_state(&builder, state));
        }
        if (built->states[state].drawn) {
            add_items(&builder, first, end, word);
        }
    }
    write_work_lists(&builder, (uint32_t)(ITEM_WORDS * list->count));
    built->word_count = gso_round_up(built->word_count + 1, 4);
    return GSO_OK;
}
