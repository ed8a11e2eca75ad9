/* gso_kernel_run(): checks a run's output and inputs, and launches it. */
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "compute/element_type.h"
#include "compute/launch.h"
#include "compute/step.h"

#include <gesso/extension.h>

#include <string.h>

typedef struct run {
    gso_context *ctx;
    gso_kernel_data *kernel;
    const gso_run_desc *desc;
    gso_buffer_range input_ranges[GSO_MAX_KERNEL_INPUTS];
    gso_array inputs[GSO_MAX_KERNEL_INPUTS];
    gso_job job;
} run;

#define REFUSE(self, ...)                                                                          \
    gso_object_fail((self)->ctx, (self)->kernel, GSO_ERROR_INVALID_ARGUMENT, __VA_ARGS__)

/* Adds the kernel and the role of a handle to the error that the handle caused. */
static gso_result blame(const run *self, const char *role)
{
    const gso_error *error = gso_last_error(self->ctx);
    return gso_object_fail(self->ctx, self->kernel, error->code, "%s: %s", role, error->message);
}

/* Checks a range of elements, and gives it the size of those that fit in it. */
static gso_result resolve_range(const run *self, const char *role, gso_value_type value_type,
                                gso_buffer_range *range)
{
    gso_buffer_info info;
    if (gso_buffer_get_info(self->ctx, range->buffer, &info) != GSO_OK) {
        return blame(self, role);
    }
    if (!(info.usage & GSO_BUFFER_STORAGE)) {
        return REFUSE(self, "%s: buffer \"%s\" was created without GSO_BUFFER_STORAGE", role,
                      info.label);
    }
    if (range->offset > info.size || range->size > info.size - range->offset) {
        return REFUSE(self, "%s: %zu bytes at offset %zu pass the %zu of buffer \"%s\"", role,
                      range->size, range->offset, info.size, info.label);
    }
    const gso_element_type type = gso_element_type_of(value_type);
    const size_t alignment = type.piece_words * GSO_WORD_SIZE;
    if (range->offset % alignment != 0) {
        return REFUSE(self, "%s: offset %zu is not a multiple of %zu, as %s needs", role,
                      range->offset, alignment, gso_value_type_name(value_type));
    }
    const size_t size = range->size ? range->size : info.size - range->offset;
    range->size = size - size % (type.words * GSO_WORD_SIZE);
    return GSO_OK;
}

static const gso_binding *find_binding(const gso_run_desc *desc, const char *name)
{
    for (int index = 0; index < desc->binding_count; index++) {
        if (desc->bindings[index].name && strcmp(desc->bindings[index].name, name) == 0) {
            return &desc->bindings[index];
        }
    }
    return NULL;
}

static gso_result resolve_inputs(run *self)
{
    for (int slot = 0; slot < self->kernel->input_count; slot++) {
        const gso_kernel_input input = self->kernel->desc.inputs[slot];
        const gso_binding *binding = find_binding(self->desc, input.name);
        if (!binding) {
            return REFUSE(self, "input \"%s\" has no binding", input.name);
        }
        if (!binding->range.buffer.id) {
            return REFUSE(self, "input \"%s\" must be bound to a buffer", input.name);
        }
        if (!GSO_DESC_IS_VALID(binding)) {
            return REFUSE(self, "input \"%s\": its reserved space is not zero", input.name);
        }
        self->input_ranges[slot] = binding->range;
        GSO_TRY(resolve_range(self, input.name, input.type, &self->input_ranges[slot]));
    }
    return GSO_OK;
}

static gso_array import_range(gso_job *job, gso_buffer_range range)
{
    return gso_job_import(job, range.buffer, range.offset, range.size / GSO_WORD_SIZE);
}

/* Begins the job, with the inputs in the form that the lowering reads. */
static gso_launch begin_launch(run *self, gso_variant_key key)
{
    self->job = gso_job_begin(self->ctx, key.lowering);
    for (int slot = 0; slot < self->kernel->input_count; slot++) {
        self->inputs[slot] = import_range(&self->job, self->input_ranges[slot]);
    }
    return (gso_launch){
        .job = &self->job,
        .kernel = self->kernel,
        .key = key,
        .inputs = self->inputs,
        .bindings = self->desc->bindings,
        .binding_count = self->desc->binding_count,
        .label = self->desc->label,
    };
}

static gso_result choose_lowering(const run *self, const char *obstacle, gso_lowering *lowering)
{
    return gso_kernel_choose_lowering(self->ctx, self->kernel, self->desc->lowering, obstacle,
                                      lowering);
}

static gso_result run_elements(run *self)
{
    gso_buffer_range range = self->desc->buffer;
    GSO_TRY(resolve_range(self, "output", self->kernel->desc.element, &range));
    for (int slot = 0; slot < self->kernel->input_count; slot++) {
        const gso_buffer_range input = self->input_ranges[slot];
        if (input.buffer.id == range.buffer.id && input.offset < range.offset + range.size &&
            range.offset < input.offset + input.size) {
            return REFUSE(self, "input \"%s\" overlaps the output, which a map kernel cannot read",
                          self->kernel->desc.inputs[slot].name);
        }
    }
    gso_variant_key key = {0};
    GSO_TRY(choose_lowering(self, NULL, &key.lowering));
    const gso_launch launch = begin_launch(self, key);
    const gso_array output =
        gso_job_output(&self->job, range.buffer, range.offset, range.size / GSO_WORD_SIZE);
    gso_launch_elements(&launch, output);
    gso_job_export(&self->job, output, range.buffer, range.offset);
    return gso_job_end(&self->job);
}

static const gso_kernel_desc prepare_indirect = {
    .kind = GSO_KERNEL_ELEMENTS,
    .source = GSO_STEP_SOURCE("indirect.glsl"),
    .inputs = {{"sizes", GSO_VALUE_UINT}},
    .element = GSO_VALUE_UVEC4,
    .label = "indirect launch",
};

static gso_result run_indirect(run *self, gso_variant_key key)
{
    gso_buffer_range range = self->desc->indirect;
    GSO_TRY(resolve_range(self, "indirect", GSO_VALUE_UINT, &range));
    if (range.size == 0 || range.size > 3 * GSO_WORD_SIZE) {
        return REFUSE(self, "indirect: the range must hold 1, 2 or 3 uint32, not %zu",
                      range.size / GSO_WORD_SIZE);
    }
    key.indirect = true;
    const gso_launch launch = begin_launch(self, key);
    const int *group_size = self->kernel->desc.group_size;
    const uint32_t sizes[3] = {(uint32_t)group_size[0], (uint32_t)group_size[1],
                               (uint32_t)group_size[2]};
    const gso_step step = {
        .kernel = &prepare_indirect,
        .inputs = {import_range(&self->job, range)},
        .output = gso_job_scratch(&self->job, 8),
        .bindings = {gso_bind_values("group_size", GSO_VALUE_UVEC3, sizes, 1)},
    };
    gso_job_run(&self->job, &step);
    gso_launch_indirect(&launch, step.output);
    return gso_job_end(&self->job);
}

static gso_result run_full(run *self)
{
    gso_variant_key key = {0};
    GSO_TRY(choose_lowering(self, NULL, &key.lowering));
    if (self->desc->indirect.buffer.id) {
        return run_indirect(self, key);
    }
    const uint32_t *size = self->desc->size;
    const gso_launch launch = begin_launch(self, key);
    gso_launch_full(&launch,
                    (const uint32_t[3]){size[0], size[1] ? size[1] : 1, size[2] ? size[2] : 1});
    return gso_job_end(&self->job);
}

/* Where pixels go. A target that is one plain texture has both handles. */
typedef struct surface {
    gso_texture texture;
    gso_target target;
    gso_texture_info info; /* of a target, only the format and sizes */
} surface;

static gso_result describe_target(const run *self, surface *output)
{
    gso_target_info target;
    if (gso_target_get_info(self->ctx, output->target, &target) != GSO_OK) {
        return blame(self, "output");
    }
    const gso_texture texture = target.color_textures[0];
    if (texture.id && target.samples <= 1) {
        GSO_TRY(gso_texture_get_info(self->ctx, texture, &output->info));
        const bool is_level_zero =
            output->info.width == target.width && output->info.height == target.height;
        if (output->info.kind == GSO_TEXTURE_2D && is_level_zero) {
            output->texture = texture;
            output->info.level_count = 1;
            return GSO_OK;
        }
    }
    output->info = (gso_texture_info){
        .format = target.color_count > 0 ? target.color_formats[0] : GSO_FORMAT_DEPTH24,
        .width = target.width,
        .height = target.height,
        .depth = 1,
        .level_count = 1,
    };
    return GSO_OK;
}

/* Gives a size of 0 the rest of the axis. False if the span does not lie on the axis. */
static bool resolve_span(int start, int *size, int length)
{
    if (start < 0 || start >= length || *size < 0 || *size > length - start) {
        return false;
    }
    *size = *size ? *size : length - start;
    return true;
}

static gso_result resolve_region(const run *self, const gso_texture_info *info,
                                 gso_texture_region *region)
{
    if (region->level < 0 || region->level >= info->level_count) {
        return REFUSE(self, "the output has no level %d", region->level);
    }
    if (self->kernel->desc.kind == GSO_KERNEL_PIXELS) {
        if (region->depth > 1) {
            return REFUSE(self, "pixels go to one layer; %d need a voxel kernel", region->depth);
        }
        region->depth = region->depth ? region->depth : 1;
    }
    const int width = gso_max_int(info->width >> region->level, 1);
    const int height = gso_max_int(info->height >> region->level, 1);
    const int depth =
        info->kind == GSO_TEXTURE_3D ? gso_max_int(info->depth >> region->level, 1) : info->depth;
    if (!resolve_span(region->x, &region->width, width) ||
        !resolve_span(region->y, &region->height, height) ||
        !resolve_span(region->z, &region->depth, depth)) {
        return REFUSE(self, "a region of %d x %d x %d at (%d, %d, %d) is not within %d x %d x %d",
                      region->width, region->height, region->depth, region->x, region->y, region->z,
                      width, height, depth);
    }
    return GSO_OK;
}

static gso_result check_surface(const run *self, const surface *output)
{
    const char *format = gso_format_describe(output->info.format)->name;
    const char *wanted = gso_pixel_type_name(output->info.format);
    const char *returned = gso_pixel_type_name(self->kernel->desc.format);
    if (!wanted) {
        return REFUSE(self, "the output is %s, not an uncompressed colour format", format);
    }
    if (strcmp(wanted, returned) != 0) {
        return REFUSE(self, "it returns %s, but an output of %s takes %s", returned, format,
                      wanted);
    }
    for (int index = 0; output->texture.id && index < self->desc->binding_count; index++) {
        const gso_binding *binding = &self->desc->bindings[index];
        gso_texture_info info;
        if (gso_object_is_alive(self->ctx, binding->texture.id) &&
            gso_texture_get_info(self->ctx, binding->texture, &info) == GSO_OK &&
            info.storage_id == output->info.storage_id) {
            return REFUSE(self, "\"%s\" is the output, which a map kernel cannot read",
                          binding->name ? binding->name : "");
        }
    }
    return GSO_OK;
}

static const char *obstacle_to_storing(const run *self, const surface *output)
{
    if (self->desc->blend.enabled) {
        return "blending takes a fragment shader";
    }
    if (!output->texture.id) {
        return "the target is not a plain texture";
    }
    if (output->info.bottom_up) {
        return "the texture is stored bottom up";
    }
    return output->info.storable ? NULL : "this device cannot store to the texture or its format";
}

static gso_result run_pixels(run *self)
{
    const gso_run_desc *desc = self->desc;
    surface output = {.texture = desc->texture, .target = desc->target};
    if (output.target.id) {
        GSO_TRY(describe_target(self, &output));
    } else if (gso_texture_get_info(self->ctx, output.texture, &output.info) != GSO_OK) {
        return blame(self, "output");
    }
    if (output.info.width == 0 || output.info.height == 0) {
        return GSO_OK; /* a minimised window */
    }
    gso_texture_region region = desc->region;
    gso_lowering lowering = GSO_LOWERING_AUTOMATIC;
    GSO_TRY(check_surface(self, &output));
    GSO_TRY(resolve_region(self, &output.info, &region));
    GSO_TRY(choose_lowering(self, obstacle_to_storing(self, &output), &lowering));

    const gso_launch launch = begin_launch(
        self, gso_variant_key_for_pixels(lowering, output.info.format, output.info.kind));
    if (lowering == GSO_LOWERING_COMPUTE) {
        gso_launch_store(&launch, output.texture, &region);
    } else {
        gso_launch_draw(&launch, output.texture, output.target, &region, desc);
    }
    return gso_job_end(&self->job);
}

/* Fields that the kernel's kind would ignore are refused, since they show a misunderstanding. */
static const char *find_misfit(gso_kernel_kind kind, const gso_run_desc *desc)
{
    const int surfaces = (desc->texture.id != 0) + (desc->target.id != 0);
    const bool has_pixel_fields = surfaces > 0 || desc->blend.enabled;
    const bool has_buffer = desc->buffer.buffer.id != 0;
    const bool has_size = !gso_is_zeroed(desc->size, sizeof desc->size);
    const bool has_indirect = desc->indirect.buffer.id != 0;
    if (kind == GSO_KERNEL_FULL) {
        const bool fits = !has_pixel_fields && !has_buffer && !(has_size && has_indirect);
        return fits ? NULL : "a full kernel takes `size` or `indirect`, and no output";
    }
    if (has_size || has_indirect) {
        return "a map kernel takes its size from its output, not from `size` or `indirect`";
    }
    if (kind == GSO_KERNEL_ELEMENTS) {
        return has_buffer && !has_pixel_fields ? NULL : "an element kernel's output is `buffer`";
    }
    return surfaces == 1 && !has_buffer ? NULL : "its output is either `texture` or `target`";
}

gso_result gso_kernel_run(gso_context *ctx, gso_kernel kernel, const gso_run_desc *desc)
{
    GSO_TRY(gso_context_check(ctx));
    run self = {.ctx = ctx, .kernel = gso_kernel_get(ctx, kernel), .desc = desc};
    if (!self.kernel) {
        return gso_last_error(ctx)->code;
    }
    if (!GSO_FLAGGED_DESC_IS_VALID(desc) || !GSO_DESC_IS_VALID(&desc->region)) {
        return REFUSE(&self, "the run's desc is NULL, or its reserved space is not zero");
    }
    if (desc->binding_count < 0 || (desc->binding_count > 0 && !desc->bindings)) {
        return REFUSE(&self, "binding_count does not match the bindings");
    }
    const gso_kernel_kind kind = self.kernel->desc.kind;
    const char *misfit = find_misfit(kind, desc);
    if (misfit) {
        return REFUSE(&self, "%s", misfit);
    }
    GSO_TRY(resolve_inputs(&self));
    if (kind == GSO_KERNEL_FULL) {
        return run_full(&self);
    }
    return kind == GSO_KERNEL_ELEMENTS ? run_elements(&self) : run_pixels(&self);
}
