#include "core/target.h"

#include "base/numbers.h"
#include "core/context.h"

static void release_target(gso_context *ctx, void *data)
{
    gso_target_data *target = data;
    if (target->gl.from_host) {
        /* A window comes back with its new context; a framebuffer object does not. */
        target->needs_rewrap = target->gl.name != 0;
        return;
    }
    gso_gl_framebuffer_delete(ctx->gl, &target->gl);
}

static void destroy_target(gso_context *ctx, void *data)
{
    gso_target_data *target = data;
    release_target(ctx, target);
    for (int slot = 0; slot < GSO_GL_ATTACHMENT_SLOTS; slot++) {
        gso_handle_drop(ctx, target->handles[slot].id);
        gso_object_release(ctx, target->textures[slot]);
    }
}

/* The framebuffer is made again on first use, by when wrapped textures can have been rewrapped. */
const gso_core_type gso_target_type = {{"target", sizeof(gso_target_data), destroy_target},
                                       release_target};

/* Clears the storage that is the target's own, and leaves alone the textures it was given. */
static void clear_new_storage(gso_context *ctx, const gso_target_data *target, unsigned slots)
{
    gso_pass_desc pass = {.area = {0, 0, target->gl.width, target->gl.height}};
    const bool resolves = target->gl.samples > 1;
    for (int slot = 0; slot < GSO_GL_ATTACHMENT_SLOTS; slot++) {
        const bool is_new = !target->textures[slot] || (slots >> slot & 1);
        const gso_load_action load = is_new || resolves ? GSO_LOAD_CLEAR : GSO_LOAD_KEEP;
        *(slot == GSO_GL_DEPTH_SLOT ? &pass.depth.load : &pass.colors[slot].load) = load;
    }
    gso_gl_pass_begin(ctx->gl, &target->gl, &pass);
}

static gso_result build_framebuffer(gso_context *ctx, gso_target_data *target, unsigned new_slots)
{
    const gso_result result =
        gso_gl_framebuffer_create(ctx->gl, &target->gl, gso_object_label(target));
    if (result == GSO_ERROR_UNSUPPORTED) {
        return gso_object_fail(ctx, target, result,
                               "the driver cannot draw to these formats together with %d samples",
                               target->gl.samples);
    }
    GSO_TRY(gso_object_outcome(ctx, target, result));
    for (int slot = 0; slot < GSO_GL_ATTACHMENT_SLOTS; slot++) {
        const gso_texture_data *texture = target->textures[slot];
        target->attached_wrap_counts[slot] = texture ? texture->wrap_count : 0;
        if (target->gl.samples > 1 && (new_slots >> slot & 1)) {
            GSO_TRY(
                gso_object_outcome(ctx, target, gso_gl_texture_clear(ctx->gl, &texture->gl, 0)));
        }
    }
    clear_new_storage(ctx, target, new_slots);
    return GSO_OK;
}

static uint64_t count_renderbuffer_bytes(const gso_gl_framebuffer *framebuffer)
{
    uint64_t bytes = 0;
    for (int slot = 0; slot < GSO_GL_ATTACHMENT_SLOTS; slot++) {
        const gso_gl_attachment *attachment = &framebuffer->attachments[slot];
        if (attachment->format && (!attachment->texture || framebuffer->samples > 1)) {
            bytes += gso_format_size(attachment->format, framebuffer->width, framebuffer->height,
                                     framebuffer->samples) *
                     gso_gl_size_factor(attachment->format);
        }
    }
    return bytes;
}

static gso_result set_up(gso_context *ctx, gso_target_data *target, const gso_target_desc *desc)
{
    const int most = ctx->capabilities->max_samples;
    if (desc->samples < 0 || desc->samples > most) {
        return gso_object_fail(ctx, target,
                               desc->samples < 0 ? GSO_ERROR_INVALID_ARGUMENT : GSO_ERROR_LIMIT,
                               "%d samples are outside the limit of %d", desc->samples, most);
    }
    target->gl.width = desc->width;
    target->gl.height = desc->height;
    target->gl.samples = gso_max_int(desc->samples, 1);
    target->scale = 1.0f;
    GSO_TRY(gso_check_tags(ctx, target, desc->color_space, desc->alpha_mode));
    GSO_TRY(gso_target_attach(ctx, target, desc));
    GSO_TRY(gso_object_charge(ctx, target, count_renderbuffer_bytes(&target->gl)));
    return build_framebuffer(ctx, target, target->owned_slots);
}

gso_target gso_target_create(gso_context *ctx, const gso_target_desc *desc)
{
    uint64_t id = 0;
    gso_target_data *target =
        GSO_OBJECT_FROM_DESC(ctx, &gso_target_type.base, desc, desc->internal, &id);
    return (gso_target){target ? gso_object_keep_if(ctx, id, set_up(ctx, target, desc)) : 0};
}

gso_target gso_texture_target(gso_context *ctx, gso_texture texture)
{
    const gso_texture_data *data = gso_texture_get(ctx, texture);
    if (!data) {
        return (gso_target){0};
    }
    gso_object *object = gso_object_of(data);
    if (!gso_object_is_alive(ctx, object->companion)) {
        const uint32_t references = object->references;
        const gso_target_desc desc = {
            .colors[0].texture = texture, .label = object->label, .internal = true};
        object->companion = gso_target_create(ctx, &desc).id;
        object->companion_references = object->references - references;
    }
    return (gso_target){object->companion};
}

gso_result gso_target_destroy(gso_context *ctx, gso_target target)
{
    return gso_object_destroy(ctx, &gso_target_type.base, target.id);
}

/* Whether a wrapped texture is still what the target was made for. */
static bool still_fits(const gso_target_data *target, int slot)
{
    const gso_gl_attachment *attachment = &target->gl.attachments[slot];
    const gso_gl_texture *texture = attachment->texture;
    if (texture->name == 0 || attachment->level >= texture->level_count) {
        return false;
    }
    const gso_texture_region box = gso_gl_texture_level(texture, attachment->level);
    return texture->format == attachment->format && attachment->layer < box.depth &&
           box.width == target->gl.width && box.height == target->gl.height &&
           target->textures[slot]->bottom_up == target->gl.bottom_up;
}

static gso_result bring_up_to_date(gso_context *ctx, gso_target_data *target)
{
    bool current = target->gl.name != 0;
    for (int slot = 0; slot < GSO_GL_ATTACHMENT_SLOTS; slot++) {
        const gso_texture_data *texture = target->textures[slot];
        if (!texture || !texture->contents.wrapped) {
            continue;
        }
        if (!still_fits(target, slot)) {
            return gso_object_fail(ctx, target, GSO_ERROR_INVALID_STATE,
                                   "the host's texture \"%s\" was lost, or has changed shape",
                                   gso_object_label(texture));
        }
        current = current && target->attached_wrap_counts[slot] == texture->wrap_count;
    }
    if (current) {
        return GSO_OK;
    }
    gso_gl_framebuffer_delete(ctx->gl, &target->gl);
    return build_framebuffer(ctx, target, 0);
}

gso_target_data *gso_target_get(gso_context *ctx, gso_target target)
{
    gso_target_data *data = gso_object_get(ctx, &gso_target_type.base, target.id);
    if (data && data->needs_rewrap) {
        gso_object_fail(ctx, data, GSO_ERROR_INVALID_STATE,
                        "the host's framebuffer went with the lost context; call "
                        "gso_target_rewrap()");
        return NULL;
    }
    return !data || data->gl.from_host || bring_up_to_date(ctx, data) == GSO_OK ? data : NULL;
}

gso_result gso_target_get_info(gso_context *ctx, gso_target target, gso_target_info *info)
{
    const gso_target_data *data = gso_object_get(ctx, &gso_target_type.base, target.id);
    if (!data || !gso_context_require(ctx, info, "the info")) {
        return gso_context_failure(ctx);
    }
    const gso_texture_data *first = data->textures[0];
    *info = (gso_target_info){
        .width = data->gl.width,
        .height = data->gl.height,
        .samples = data->gl.samples,
        .color_count = data->gl.color_count,
        .depth_format = data->gl.attachments[GSO_GL_DEPTH_SLOT].format,
        .color_space = first ? first->color_space : data->color_space,
        .alpha_mode = first ? first->alpha_mode : data->alpha_mode,
        .depth_texture = data->handles[GSO_GL_DEPTH_SLOT],
        .scale = data->scale,
        .label = gso_object_label(data),
        .bottom_up = data->gl.bottom_up,
        .reversed_depth = data->gl.reversed_depth,
    };
    for (int slot = 0; slot < data->gl.color_count; slot++) {
        info->color_formats[slot] = data->gl.attachments[slot].format;
        info->color_textures[slot] = data->handles[slot];
    }
    return GSO_OK;
}

gso_texture gso_target_texture(gso_context *ctx, gso_target target)
{
    const gso_target_data *data = gso_object_get(ctx, &gso_target_type.base, target.id);
    if (data && !data->textures[0]) {
        gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT, "it has no colour texture");
    }
    return data ? data->handles[0] : (gso_texture){0};
}
