#include "canvas/text/font.h"

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "canvas/canvas.h"
#include "canvas/text/face.h"

#define FACE_MASK 0xffff

static void destroy_font(gso_context *ctx, void *data);

static const gso_object_type font_type = {
    .name = "font",
    .size = sizeof(gso_font_data),
    .destroy = destroy_font,
};

static const gso_object_type serial_type = {.name = "font numbers", .size = sizeof(uint32_t)};

static void destroy_font(gso_context *ctx, void *data)
{
    const gso_font_data *font = data;
    if (font->search) {
        font->search->destroy(ctx, font->search);
    }
    hb_font_destroy(font->shaper);
    FT_Done_FreeType(font->library);
    if (!font->source_share) {
        gso_deallocate(gso_context_allocator(ctx), font->bytes);
    }
    gso_object_destroy(ctx, &font_type, font->source_share);
    gso_object_destroy(ctx, &font_type, font->fallback_share);
}

bool gso_text_is_supported(void)
{
    return true;
}

gso_font_data *gso_font_get(gso_context *ctx, gso_font font)
{
    return ctx ? gso_object_get(ctx, &font_type, font.id) : NULL;
}

gso_font gso_font_share(gso_context *ctx, gso_font font)
{
    return (gso_font){gso_object_share(ctx, &font_type, font.id)};
}

static gso_result share_bytes(gso_context *ctx, gso_font_data *font, gso_font source)
{
    const gso_font_data *owner = gso_font_get(ctx, source);
    if (owner) {
        const gso_font first_owner = {owner->source_share ? owner->source_share : source.id};
        font->source_share = gso_font_share(ctx, first_owner).id;
    }
    if (!owner || !font->source_share) {
        return gso_canvas_last_code(ctx);
    }
    font->bytes = owner->bytes;
    font->size = owner->size;
    return GSO_OK;
}

static gso_result read_bytes(gso_context *ctx, gso_font_data *font, const gso_font_desc *desc)
{
    const gso_allocator *allocator = gso_context_allocator(ctx);
    if (desc->data && desc->size <= GSO_MAX_FONT_FILE_SIZE) {
        font->size = desc->size;
        font->bytes = gso_duplicate(allocator, desc->data, desc->size);
        return font->bytes ? GSO_OK
                           : gso_object_fail(ctx, font, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    if (desc->data || !desc->path) {
        return gso_object_fail(ctx, font, GSO_ERROR_INVALID_ARGUMENT,
                               "give a path, a source, or up to 1 GiB of data");
    }
    gso_bytes bytes;
    gso_error error;
    if (gso_file_read(gso_context_files(ctx), allocator, desc->path, GSO_MAX_FONT_FILE_SIZE, &bytes,
                      &error) != GSO_OK) {
        return gso_context_fail(ctx, error.code, "font: %s", error.message);
    }
    font->bytes = bytes.data;
    font->size = bytes.size;
    return GSO_OK;
}

static gso_result build_font(gso_context *ctx, gso_font_data *font, const gso_font_desc *desc,
                             gso_face_choice choice)
{
    uint32_t *last_serial = gso_object_singleton(ctx, &serial_type);
    if (!last_serial) {
        return gso_canvas_last_code(ctx);
    }
    *last_serial = *last_serial % UINT32_MAX + 1;
    font->serial = *last_serial;
    if (desc->fallback.id) {
        font->fallback_share = gso_font_share(ctx, desc->fallback).id;
        if (!font->fallback_share) {
            return gso_canvas_last_code(ctx);
        }
        font->fallback = gso_font_get(ctx, desc->fallback);
    }
    GSO_TRY(desc->source.id ? share_bytes(ctx, font, desc->source) : read_bytes(ctx, font, desc));
    choice.variations = desc->variations;
    choice.variation_count = desc->variation_count;
    return gso_face_open(ctx, font, &choice);
}

static gso_font create_font(gso_context *ctx, const gso_font_desc *desc, const char *label,
                            gso_face_choice choice)
{
    gso_font handle = {0};
    gso_font_data *font = gso_object_create(ctx, &font_type, desc->label ? desc->label : label,
                                            desc->internal, &handle.id);
    if (!font) {
        return (gso_font){0};
    }
    font->key = handle.id;
    if (build_font(ctx, font, desc, choice) != GSO_OK) {
        gso_font_destroy(ctx, handle);
        return (gso_font){0};
    }
    return handle;
}

/* What is wrong with a desc, or NULL. */
static const char *find_fault(const gso_font_desc *desc)
{
    if (!GSO_DESC_IS_VALID(desc)) {
        return "the desc is NULL, or its reserved space is not zero";
    }
    if (desc->variation_count < 0 || (desc->variation_count > 0 && !desc->variations)) {
        return "`variation_count` is negative, or `variations` is NULL";
    }
    if (desc->source.id && (desc->path || desc->data || desc->face_index)) {
        return "a font with a source takes no path, data or face";
    }
    return NULL;
}

gso_font gso_font_create(gso_context *ctx, const gso_font_desc *desc)
{
    if (!ctx) {
        return (gso_font){0};
    }
    const char *fault = find_fault(desc);
    if (fault) {
        gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT, "font: %s", fault);
        return (gso_font){0};
    }
    if (!desc->source.id) {
        return create_font(ctx, desc, desc->path, (gso_face_choice){desc->face_index});
    }
    const gso_font_data *source = gso_font_get(ctx, desc->source);
    if (!source) {
        return (gso_font){0};
    }
    const gso_face_choice same_face = {(int)(source->face->face_index & FACE_MASK)};
    return create_font(ctx, desc, gso_object_label(source), same_face);
}

gso_font gso_font_create_instance(gso_context *ctx, const gso_font_desc *desc, int face_index)
{
    const gso_face_choice choice = {face_index & FACE_MASK, face_index >> 16,
                                    .ignores_unknown_axes = true};
    return create_font(ctx, desc, NULL, choice);
}

gso_result gso_font_destroy(gso_context *ctx, gso_font font)
{
    return gso_object_destroy(ctx, &font_type, font.id);
}

gso_result gso_font_get_info(gso_context *ctx, gso_font font, gso_font_info *info)
{
    const gso_font_data *data = gso_font_get(ctx, font);
    if (!data) {
        return gso_canvas_last_code(ctx);
    }
    if (!info) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT, "`info` is NULL");
    }
    *info = (gso_font_info){
        .family = data->face->family_name ? data->face->family_name : "",
        .style = data->face->style_name ? data->face->style_name : "",
        .ascent = data->ascent,
        .descent = data->descent,
        .line_height = data->line_height,
        .x_height = gso_face_height_of(data, 'x'),
        .cap_height = gso_face_height_of(data, 'H'),
        .has_color = data->has_color,
        .axis_count = gso_face_get_axis(data, -1, NULL),
    };
    return GSO_OK;
}

gso_result gso_font_get_axis(gso_context *ctx, gso_font font, int index, gso_font_axis *axis)
{
    const gso_font_data *data = gso_font_get(ctx, font);
    if (!data) {
        return gso_canvas_last_code(ctx);
    }
    if (!axis) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT, "`axis` is NULL");
    }
    const int count = gso_face_get_axis(data, index, axis);
    if (index < 0 || index >= count) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT,
                               "there is no axis %d: it has %d", index, count);
    }
    return GSO_OK;
}

bool gso_font_data_has(const gso_font_data *font, uint32_t code_point)
{
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font->shaper, code_point, &glyph) && glyph != 0;
}
