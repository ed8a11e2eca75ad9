#include "canvas/premultiplied.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "canvas/variants.h"

#include <gesso/capabilities.h>
#include <gesso/extension.h>
#include <gesso/pass.h>

#include <string.h>

/* Eight bits would round faint texels coarsely, which shows where many of them overlap. */
#define COPY_FORMAT GSO_FORMAT_RGBA16F

enum {
    MAX_BYTES = 64 << 20,
    MAX_TEXTURES = 4096,
    MAX_COPIES_IN_CANVAS = 64,
    MAX_IDLE_CANVASES = 1024,
    MAX_WAIT = 256
};

typedef struct gso_straight_texture {
    uint64_t storage_id;
    gso_texture source; /* the handle that it was last drawn by, which may have gone stale */
    uint64_t revision;
    uint64_t unchanged_since; /* these two count canvases */
    uint64_t last_drawn;
    /* For how many canvases it must be unchanged to be copied. It doubles with each copy that goes
     * out of date, so a texture that keeps changing is soon left alone. */
    int wait;
    gso_texture copy;
    uint64_t copied_revision;
    uint64_t bytes;
} straight_texture;

static size_t first_not_before(const gso_premultiplied_copies *copies, uint64_t storage_id)
{
    size_t low = 0;
    size_t high = copies->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (copies->textures[middle].storage_id < storage_id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static straight_texture *find_or_add(gso_context *ctx, gso_premultiplied_copies *copies,
                                     const gso_texture_info *info)
{
    const size_t index = first_not_before(copies, info->storage_id);
    if (index < copies->count && copies->textures[index].storage_id == info->storage_id) {
        return &copies->textures[index];
    }
    if (copies->count == MAX_TEXTURES || !GSO_RESERVE(gso_context_allocator(ctx), copies->textures,
                                                      copies->capacity, copies->count + 1)) {
        return NULL;
    }
    straight_texture *added = &copies->textures[index];
    memmove(added + 1, added, (copies->count++ - index) * sizeof *added);
    *added = (straight_texture){
        .storage_id = info->storage_id,
        .revision = info->revision,
        .unchanged_since = copies->canvas_count,
        .wait = 1,
        .bytes = gso_format_size(COPY_FORMAT, info->width, info->height, 1),
    };
    return added;
}

gso_texture gso_premultiplied_find(gso_context *ctx, gso_premultiplied_copies *copies,
                                   gso_texture texture, const gso_texture_info *info)
{
    const bool has_bytes =
        info->format == GSO_FORMAT_RGBA8 || info->format == GSO_FORMAT_RGBA8_SRGB;
    straight_texture *known =
        has_bytes && info->level_count == 1 ? find_or_add(ctx, copies, info) : NULL;
    if (!known) {
        return (gso_texture){0};
    }
    if (known->revision != info->revision) {
        known->revision = info->revision;
        known->unchanged_since = copies->canvas_count;
    }
    known->source = texture;
    known->last_drawn = copies->canvas_count;
    return known->copied_revision == info->revision ? known->copy : (gso_texture){0};
}

static void free_copy(gso_context *ctx, gso_premultiplied_copies *copies, straight_texture *known)
{
    copies->bytes -= known->copy.id ? known->bytes : 0;
    gso_texture_destroy(ctx, known->copy);
    known->copy = (gso_texture){0};
}

static void free_unwanted(gso_context *ctx, gso_premultiplied_copies *copies)
{
    size_t kept = 0;
    for (size_t index = 0; index < copies->count; index++) {
        straight_texture *known = &copies->textures[index];
        if (copies->canvas_count - known->last_drawn >= MAX_IDLE_CANVASES ||
            !gso_object_is_alive(ctx, known->source.id)) {
            free_copy(ctx, copies, known);
            continue;
        }
        if (known->copy.id && known->copied_revision != known->revision) {
            free_copy(ctx, copies, known);
            known->wait = gso_min_int(known->wait * 2, MAX_WAIT);
        }
        copies->textures[kept++] = *known;
    }
    copies->count = kept;
}

static gso_pipeline create_pipeline(gso_context *ctx)
{
    const gso_program_desc source = {.fragment.code = "#include <gesso/canvas/premultiply.frag>\n",
                                     .label = "premultiplied sprites",
                                     .internal = true};
    return gso_canvas_cover_pipeline(ctx, gso_program_create(ctx, &source), source.label);
}

static gso_result draw_copy(gso_context *ctx, gso_pipeline pipeline, gso_texture source,
                            gso_target target)
{
    const gso_binding binding = gso_bind_texture("gso_straight", source, (gso_sampler){0});
    const gso_draw_desc draw = {pipeline, .count = 3, .bindings = &binding, .binding_count = 1};
    GSO_TRY(gso_pass_begin(ctx, &(gso_pass_desc){target, .colors[0].load = GSO_LOAD_DISCARD}));
    const gso_result drawn = gso_draw(ctx, &draw);
    const gso_result ended = gso_pass_end(ctx);
    return gso_first_failure(drawn, ended);
}

static bool make_copy(gso_context *ctx, gso_premultiplied_copies *copies, straight_texture *known)
{
    gso_texture_info info;
    copies->pipeline = copies->pipeline.id ? copies->pipeline : create_pipeline(ctx);
    if (!copies->pipeline.id || gso_texture_get_info(ctx, known->source, &info) != GSO_OK) {
        return false;
    }
    const gso_target_desc desc = {.width = info.width,
                                  .height = info.height,
                                  .colors[0].format = COPY_FORMAT,
                                  .label = "premultiplied sprites",
                                  .internal = true};
    const gso_target target = gso_target_create(ctx, &desc);
    if (target.id && draw_copy(ctx, copies->pipeline, known->source, target) == GSO_OK) {
        known->copy = gso_texture_share(ctx, gso_target_texture(ctx, target));
    }
    gso_target_destroy(ctx, target);
    known->copied_revision = info.revision;
    copies->bytes += known->copy.id ? known->bytes : 0;
    return known->copy.id != 0;
}

static bool is_due(const gso_premultiplied_copies *copies, const straight_texture *known)
{
    return !known->copy.id && known->last_drawn == copies->canvas_count &&
           copies->canvas_count - known->unchanged_since >= (uint64_t)known->wait &&
           copies->bytes + known->bytes <= MAX_BYTES;
}

static void make_copies(gso_context *ctx, gso_premultiplied_copies *copies)
{
    int allowed = MAX_COPIES_IN_CANVAS;
    for (size_t index = 0; index < copies->count && allowed > 0 && !copies->has_failed; index++) {
        if (is_due(copies, &copies->textures[index])) {
            copies->has_failed = !make_copy(ctx, copies, &copies->textures[index]);
            allowed--;
        }
    }
}

void gso_premultiplied_end_canvas(gso_context *ctx, gso_premultiplied_copies *copies,
                                  bool pass_is_open)
{
    free_unwanted(ctx, copies);
    if (!pass_is_open && copies->slow_pixels >= GSO_SLOW_PIXELS_WORTH_COPIES &&
        gso_format_supports(ctx, COPY_FORMAT, GSO_FORMAT_CAN_RENDER)) {
        make_copies(ctx, copies);
    }
    copies->slow_pixels = 0.0f;
    copies->canvas_count++;
}

void gso_premultiplied_clear(gso_context *ctx, gso_premultiplied_copies *copies)
{
    for (size_t index = 0; index < copies->count; index++) {
        gso_texture_destroy(ctx, copies->textures[index].copy);
    }
    gso_pipeline_destroy(ctx, copies->pipeline);
    gso_deallocate(gso_context_allocator(ctx), copies->textures);
    *copies = (gso_premultiplied_copies){0};
}
