#include "compute/debug.h"

#include "base/decimal.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "compute/element_type.h"

#include <gesso/extension.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* These two match shaders/compute/debug.glsl. */
typedef struct gpu_record {
    uint32_t invocation[3];
    uint32_t line;
    uint32_t value[4];
    uint32_t type;
    uint32_t order; /* free on the GPU; keeps one invocation's records in order when sorting */
    uint32_t padding[2];
} gpu_record;

typedef struct gpu_counts {
    uint32_t failed_assertions;
    uint32_t logged_values;
    uint32_t padding[2];
} gpu_counts;

enum {
    MAX_RECORDS = 2 * GSO_MAX_KERNEL_RECORDS
};

gso_result gso_debug_begin(gso_context *ctx, gso_kernel_data *kernel)
{
    gso_kernel_report *report = &kernel->report;
    *report = (gso_kernel_report){.buffer = report->buffer, .records = report->records};
    if (!report->records) {
        report->records =
            gso_allocate(gso_context_allocator(ctx), MAX_RECORDS, sizeof *report->records);
    }
    if (!report->records) {
        return gso_object_fail(ctx, kernel, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    if (report->buffer.id) {
        return gso_buffer_clear(ctx, (gso_buffer_range){report->buffer, 0, sizeof(gpu_counts)});
    }
    const gso_buffer_desc desc = {
        .usage = GSO_BUFFER_STORAGE,
        .size = sizeof(gpu_counts) + MAX_RECORDS * sizeof(gpu_record),
        .label = "kernel records",
        .internal = true,
    };
    report->buffer = gso_buffer_create(ctx, &desc);
    return report->buffer.id ? GSO_OK : gso_last_error(ctx)->code;
}

static int compare_records(const void *first_address, const void *second_address)
{
    const gpu_record *first = first_address;
    const gpu_record *second = second_address;
    for (int axis = 2; axis >= 0; axis--) {
        if (first->invocation[axis] != second->invocation[axis]) {
            return first->invocation[axis] < second->invocation[axis] ? -1 : 1;
        }
    }
    return (first->order > second->order) - (first->order < second->order);
}

/* Reads the kept records of one of the two lists to the end of `records`. */
static gso_result read_list(gso_context *ctx, gso_buffer buffer, size_t list, uint32_t happened,
                            gpu_record *records, size_t *count)
{
    const size_t kept = gso_min_size(happened, GSO_MAX_KERNEL_RECORDS);
    const size_t offset = sizeof(gpu_counts) + list * GSO_MAX_KERNEL_RECORDS * sizeof *records;
    if (kept > 0) {
        GSO_TRY(gso_buffer_read(ctx, buffer, offset, &records[*count], kept * sizeof *records));
    }
    for (size_t index = 0; index < kept; index++) {
        records[*count].order = (uint32_t)*count;
        ++*count;
    }
    return GSO_OK;
}

static gso_result read_records(gso_context *ctx, gso_kernel_report *report, gso_program program,
                               gpu_record *records)
{
    size_t count = 0;
    GSO_TRY(read_list(ctx, report->buffer, 1, report->logged_values, records, &count));
    GSO_TRY(read_list(ctx, report->buffer, 0, report->failed_assertions, records, &count));
    qsort(records, count, sizeof *records, compare_records);
    for (size_t index = 0; index < count; index++) {
        const gpu_record *from = &records[index];
        gso_kernel_record *record = &report->records[index];
        *record = (gso_kernel_record){.type = (gso_value_type)from->type};
        memcpy(record->invocation, from->invocation, sizeof record->invocation);
        memcpy(&record->value, from->value,
               gso_min_size(gso_value_type_size(record->type), sizeof record->value));
        GSO_TRY(gso_program_locate(ctx, program, GSO_STAGE_COMPUTE, (int)from->line,
                                   &record->location));
        report->record_count++;
    }
    return GSO_OK;
}

static void log_value(gso_context *ctx, const gso_kernel_record *record)
{
    char text[128] = "";
    for (size_t index = 0; index < gso_value_type_size(record->type) / GSO_WORD_SIZE; index++) {
        double number = record->value.uints[index];
        if (record->type <= GSO_VALUE_VEC4) {
            number = record->value.floats[index];
        } else if (record->type <= GSO_VALUE_IVEC4) {
            number = record->value.ints[index];
        }
        const size_t length = strlen(text);
        snprintf(text + length, sizeof text - length, "%s%s", index > 0 ? ", " : "",
                 gso_decimal_format(number, record->type <= GSO_VALUE_VEC4 ? 9 : 10).text);
    }
    gso_context_log(ctx, GSO_LOG_INFO, "%s:%d: invocation (%u, %u, %u): %s(%s)",
                    record->location.file, record->location.line, record->invocation[0],
                    record->invocation[1], record->invocation[2], gso_value_type_name(record->type),
                    text);
}

static gso_result announce(gso_context *ctx, const gso_kernel_data *kernel)
{
    const gso_kernel_report *report = &kernel->report;
    const gso_kernel_record *failure = NULL;
    for (int index = 0; index < report->record_count; index++) {
        const gso_kernel_record *record = &report->records[index];
        if (record->type != GSO_VALUE_NONE) {
            log_value(ctx, record);
        } else if (!failure) {
            failure = record;
        }
    }
    if (report->logged_values > GSO_MAX_KERNEL_RECORDS) {
        gso_context_log(ctx, GSO_LOG_WARNING,
                        "kernel \"%s\": only %d of %u logged values were kept",
                        gso_object_label(kernel), GSO_MAX_KERNEL_RECORDS, report->logged_values);
    }
    if (!failure) {
        return GSO_OK;
    }
    return gso_object_fail(ctx, kernel, GSO_ERROR_CHECK_FAILED,
                           "%s:%d: assertion failed in invocation (%u, %u, %u); %u failed in all",
                           failure->location.file, failure->location.line, failure->invocation[0],
                           failure->invocation[1], failure->invocation[2],
                           report->failed_assertions);
}

gso_result gso_debug_end(gso_context *ctx, gso_kernel_data *kernel, gso_program program)
{
    gso_kernel_report *report = &kernel->report;
    gpu_counts counts;
    GSO_TRY(gso_buffer_read(ctx, report->buffer, 0, &counts, sizeof counts));
    report->failed_assertions = counts.failed_assertions;
    report->logged_values = counts.logged_values;

    const gso_allocator *allocator = gso_context_allocator(ctx);
    gpu_record *records = gso_allocate(allocator, MAX_RECORDS, sizeof *records);
    if (!records) {
        return gso_object_fail(ctx, kernel, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    const gso_result result = read_records(ctx, report, program, records);
    gso_deallocate(allocator, records);
    return result != GSO_OK ? result : announce(ctx, kernel);
}
