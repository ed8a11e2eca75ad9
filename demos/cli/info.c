/* gesso info: the devices, and the capabilities of the chosen one. */
#include "commands.h"
#include "inspect/printer.h"

#include <gesso/capabilities.h>
#include <gesso/headless.h>

#include <stdio.h>

static const char usage[] = "usage: gesso info [--json]\n\n"
                            "Lists the devices, and the versions, capabilities and limits of the "
                            "chosen one.\n\n"
                            "  --json           print one JSON object";

enum {
    MAX_DEVICES = 64
};

static void print_device(printer *out, const gso_device *device)
{
    print_row_begin(out);
    if (out->is_json) {
        print_number(out, "index", device->index);
        print_text(out, "name", device->name);
        print_flag(out, "software", device->software);
        print_text(out, "problem", device->problem);
    } else {
        printf("%d  %s%s (%s)", device->index, device->name, device->problem,
               device->problem[0] ? "unusable" : (device->software ? "software" : "hardware"));
    }
    print_row_end(out);
}

#define PRINT_FLAG(field) print_flag(out, #field, capabilities->field)
#define PRINT_NUMBER(field) print_number(out, #field, (int64_t)capabilities->field)

static void print_features(printer *out, const gso_capabilities *capabilities)
{
    print_section_begin(out, "capabilities");
    PRINT_FLAG(compute);
    PRINT_FLAG(subgroups);
    PRINT_FLAG(float64);
    PRINT_FLAG(int64);
    PRINT_FLAG(atomics64);
    PRINT_FLAG(bindless_textures);
    PRINT_FLAG(indirect);
    PRINT_FLAG(persistent_mapping);
    PRINT_FLAG(shared_index_buffers);
    PRINT_FLAG(float_targets);
    PRINT_FLAG(half_float_targets);
    PRINT_FLAG(float_blending);
    PRINT_FLAG(float_filtering);
    PRINT_FLAG(depth_clamp);
    PRINT_FLAG(timers);
    PRINT_FLAG(program_binaries);
    PRINT_FLAG(reset_notification);
    print_section_end(out);
}

static void print_limits(printer *out, const gso_capabilities *capabilities)
{
    print_section_begin(out, "limits");
    PRINT_NUMBER(max_texture_size);
    PRINT_NUMBER(max_cube_size);
    PRINT_NUMBER(max_volume_size);
    PRINT_NUMBER(max_array_layers);
    PRINT_NUMBER(max_samples);
    PRINT_NUMBER(max_color_attachments);
    PRINT_NUMBER(max_textures_per_stage);
    PRINT_NUMBER(max_vertex_attributes);
    PRINT_NUMBER(max_fragment_uniform_vectors);
    PRINT_NUMBER(max_anisotropy);
    PRINT_NUMBER(max_uniform_blocks_per_stage);
    PRINT_NUMBER(max_uniform_block_size);
    PRINT_NUMBER(uniform_offset_alignment);
    PRINT_NUMBER(max_compute_storage_blocks);
    PRINT_NUMBER(max_vertex_storage_blocks);
    PRINT_NUMBER(max_fragment_storage_blocks);
    PRINT_NUMBER(max_storage_block_size);
    PRINT_NUMBER(storage_offset_alignment);
    PRINT_NUMBER(max_compute_images);
    PRINT_NUMBER(max_group_invocations);
    print_triple(out, "max_group_size", capabilities->max_group_size);
    print_triple(out, "max_group_count", capabilities->max_group_count);
    PRINT_NUMBER(subgroup_size);
    PRINT_NUMBER(max_shared_memory);
    PRINT_NUMBER(max_element_count);
    print_section_end(out);
}

static void print_all(printer *out, const gso_capabilities *capabilities, const gso_device *devices,
                      int device_count)
{
    print_begin(out);
    print_text(out, "gesso", gso_version());
    print_text(out, "profile", gso_profile_name(capabilities->profile));
    print_text(out, "renderer", capabilities->renderer);
    print_text(out, "vendor", capabilities->vendor);
    print_text(out, "version", capabilities->version);
    print_text(out, "glsl_version", capabilities->glsl_version);
    print_flag(out, "software", capabilities->software);
    print_text(out, "rasterizer", gso_rasterizer_name(capabilities->rasterizer));
    print_flag(out, "rasterizer_forced", capabilities->rasterizer_forced);
    print_list_begin(out, "devices");
    for (int index = 0; index < device_count && index < MAX_DEVICES; index++) {
        print_device(out, &devices[index]);
    }
    print_list_end(out);
    print_features(out, capabilities);
    print_limits(out, capabilities);
    print_end(out);
}

int command_info(int argc, char **argv)
{
    printer out = {0};
    arguments line = arguments_begin("gesso info", usage, argc, argv);
    while (arguments_next(&line)) {
        if (arguments_is(&line, "--json")) {
            out.is_json = true;
        } else {
            arguments_reject(&line);
        }
    }
    gso_context *ctx = line.finished ? NULL : open_context(&line);
    if (!ctx) {
        return line.status;
    }
    gso_device devices[MAX_DEVICES];
    int count = 0;
    gso_error error;
    if (gso_headless_list_devices(devices, MAX_DEVICES, &count, &error) == GSO_OK) {
        print_all(&out, gso_context_capabilities(ctx), devices, count);
    } else {
        arguments_fail(&line, "%s", error.message);
    }
    gso_context_destroy(ctx);
    return line.status;
}
