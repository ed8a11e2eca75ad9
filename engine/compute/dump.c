#include <gesso/dump.h>

#include "base/decimal.h"
#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"

#include <gesso/context.h>
#include <gesso/extension.h>

#include <string.h>

typedef struct table {
    char kind; /* NumPy's letter: 'f', 'i' or 'u' */
    size_t number_size;
    size_t shape[4];
    int rank;
    size_t size;
    unsigned char *data;
    size_t columns; /* numbers in each value or pixel, */
    size_t kept;    /* and how many of them are saved */
} table;

static double number_at(const table *numbers, size_t index)
{
    union {
        uint8_t byte;
        uint16_t half;
        uint32_t word;
        int32_t integer;
        float real;
    } number;
    memcpy(&number, numbers->data + index * numbers->number_size, numbers->number_size);
    if (numbers->number_size == 1) {
        return number.byte;
    }
    if (numbers->number_size == 2) {
        return numbers->kind == 'f' ? (double)gso_half_to_float(number.half) : number.half;
    }
    if (numbers->kind == 'f') {
        return number.real;
    }
    return numbers->kind == 'i' ? (double)number.integer : number.word;
}

static void write_csv(gso_text *text, const table *numbers)
{
    for (size_t index = 0; index < numbers->size / numbers->number_size; index++) {
        const size_t column = index % numbers->columns;
        if (column >= numbers->kept) {
            continue;
        }
        const gso_decimal number =
            gso_decimal_format(number_at(numbers, index), numbers->kind == 'f' ? 9 : 10);
        gso_text_append(text, number.text);
        gso_text_append(text, column + 1 == numbers->kept ? "\n" : ",");
    }
}

/* Version 1.0 of the format, with a header of a fixed 128 bytes. */
static void write_npy(gso_text *text, const table *numbers)
{
    enum {
        HEADER_SIZE = 128
    };
    static const unsigned char magic[] = {0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, HEADER_SIZE - 10, 0};
    const uint16_t one = 1;
    const char byte_order = *(const unsigned char *)&one ? '<' : '>';
    gso_text_append_span(text, magic, sizeof magic);
    gso_text_format(text, "{'descr': '%c%c%d', 'fortran_order': False, 'shape': (", byte_order,
                    numbers->kind, (int)numbers->number_size);
    for (int axis = 0; axis < numbers->rank; axis++) {
        gso_text_format(text, "%s%zu", axis > 0 ? ", " : "", numbers->shape[axis]);
    }
    gso_text_append(text, ")}");
    gso_text_format(text, "%*s", HEADER_SIZE - (int)text->length, "\n");
    const bool is_whole = numbers->kept == numbers->columns;
    const size_t step = is_whole ? numbers->size : numbers->columns * numbers->number_size;
    for (size_t offset = 0; offset < numbers->size; offset += step) {
        gso_text_append_span(text, numbers->data + offset,
                             is_whole ? step : numbers->kept * numbers->number_size);
    }
}

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    return dot && strcmp(dot, extension) == 0;
}

static gso_result check_path(const char *path, gso_error *error)
{
    return has_extension(path, ".csv") || has_extension(path, ".npy")
               ? GSO_OK
               : gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                               "%s: a dump's name must end in .csv or .npy", path ? path : "NULL");
}

static gso_result write_file(const gso_allocator *allocator, const table *numbers, const char *path,
                             gso_error *error)
{
    gso_text text = {.allocator = allocator};
    (has_extension(path, ".csv") ? write_csv : write_npy)(&text, numbers);
    const gso_result result =
        text.failed ? gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "%s: out of memory", path)
                    : gso_file_write(allocator, path, gso_text_string(&text), text.length, error);
    gso_text_free(&text);
    return result;
}

/* Checks the path, and makes room for the numbers. */
static gso_result begin(gso_context *ctx, table *numbers, const char *path)
{
    gso_error error;
    if (check_path(path, &error) != GSO_OK) {
        return gso_context_fail(ctx, error.code, "%s", error.message);
    }
    numbers->columns = numbers->kept = numbers->shape[numbers->rank - 1];
    numbers->data = gso_allocate(gso_context_allocator(ctx), numbers->size, 1);
    if (!numbers->data) {
        return gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "%s: out of memory", path);
    }
    return GSO_OK;
}

/* `result` is that of reading the numbers. */
static gso_result end(gso_context *ctx, const table *numbers, const char *path, gso_result result)
{
    gso_error error;
    if (result == GSO_OK && write_file(gso_context_allocator(ctx), numbers, path, &error)) {
        result = gso_context_fail(ctx, error.code, "%s", error.message);
    }
    gso_deallocate(gso_context_allocator(ctx), numbers->data);
    return result;
}

/* Without its shape. */
static table table_of_pixels(gso_format format, int width, int height, int depth)
{
    static const char kinds[] = {
        [GSO_CHANNEL_UNORM] = 'u', [GSO_CHANNEL_FLOAT] = 'f', [GSO_CHANNEL_UINT] = 'u',
        [GSO_CHANNEL_INT] = 'i',   [GSO_CHANNEL_DEPTH] = 'f',
    };
    const gso_format_info *info = gso_format_describe(format);
    return (table){
        .kind = kinds[info->channel_type],
        .number_size = (size_t)(info->block_size / info->channel_count),
        .size = gso_format_size(format, width, height, depth),
        .columns = (size_t)info->channel_count,
    };
}

gso_result gso_buffer_dump(gso_context *ctx, gso_buffer_range range, gso_value_type type,
                           const char *path)
{
    gso_buffer_info info;
    GSO_TRY(gso_buffer_get_info(ctx, range.buffer, &info));
    const size_t value_size = gso_value_type_size(type);
    if (value_size == 0) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "buffer \"%s\": %d is not a type of value", info.label, (int)type);
    }
    if (range.offset > info.size || range.size > info.size - range.offset) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "buffer \"%s\": %zu bytes at offset %zu pass its size of %zu",
                                info.label, range.size, range.offset, info.size);
    }
    const size_t count = (range.size ? range.size : info.size - range.offset) / value_size;
    const bool is_integer = type >= GSO_VALUE_INT && type <= GSO_VALUE_UVEC4;
    table numbers = {
        .kind = is_integer ? (type >= GSO_VALUE_UINT ? 'u' : 'i') : 'f',
        .number_size = sizeof(float),
        .shape = {count, value_size / sizeof(float)},
        .rank = 2,
        .size = count * value_size,
    };
    GSO_TRY(begin(ctx, &numbers, path));
    return end(ctx, &numbers, path,
               gso_buffer_read(ctx, range.buffer, range.offset, numbers.data, numbers.size));
}

gso_result gso_texture_dump(gso_context *ctx, gso_texture texture, int level, const char *path)
{
    gso_texture_info info;
    GSO_TRY(gso_texture_get_info(ctx, texture, &info));
    if (level < 0 || level >= info.level_count) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "texture \"%s\": it has no level %d", info.label, level);
    }
    const int width = gso_max_int(info.width >> level, 1);
    const int height = gso_max_int(info.height >> level, 1);
    const int depth = gso_max_int(info.depth >> (info.kind == GSO_TEXTURE_3D ? level : 0), 1);
    table numbers = table_of_pixels(info.format, width, height, depth);
    const size_t shape[] = {(size_t)depth, (size_t)height, (size_t)width, numbers.columns};
    memcpy(numbers.shape, shape, sizeof shape);
    numbers.rank = GSO_COUNT(shape);
    GSO_TRY(begin(ctx, &numbers, path));
    const gso_texture_region region = {.level = level};
    return end(ctx, &numbers, path,
               gso_texture_read_region(ctx, texture, &region, numbers.data, numbers.size));
}

gso_result gso_image_dump(const gso_image *image, int channel_count, const char *path,
                          gso_error *error)
{
    const gso_format_info *format =
        GSO_DESC_IS_VALID(image) ? gso_format_describe(image->format) : NULL;
    if (!format || format->block_width != 1 || !image->pixels || image->width <= 0 ||
        image->height <= 0 || channel_count < 0 || channel_count > format->channel_count) {
        return gso_error_set(
            error, GSO_ERROR_INVALID_ARGUMENT,
            "gso_image_dump needs an initialised, uncompressed image with %d channels or more",
            gso_max_int(channel_count, 1));
    }
    GSO_TRY(check_path(path, error));
    table numbers = table_of_pixels(image->format, image->width, image->height, 1);
    numbers.data = image->pixels;
    numbers.kept = channel_count ? (size_t)channel_count : numbers.columns;
    const size_t shape[] = {(size_t)image->height, (size_t)image->width, numbers.kept};
    memcpy(numbers.shape, shape, sizeof shape);
    numbers.rank = numbers.kept > 1 ? 3 : 2;
    return write_file(&image->allocator, &numbers, path, error);
}
