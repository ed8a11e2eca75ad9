/* Creating and destroying a context, and asking it about itself. */
#include "core/context.h"

#include <stdlib.h>

enum {
    DEFAULT_TIMEOUT_SECONDS = 300,
    DEFAULT_INCLUDE_DEPTH = 32
};

static void *counting_reallocate(void *user, void *memory, size_t size)
{
    gso_context *ctx = user;
    ctx->stats.allocations++;
    return gso_reallocate(&ctx->user_allocator, memory, size, 1);
}

static void counting_deallocate(void *user, void *memory)
{
    const gso_context *ctx = user;
    gso_deallocate(&ctx->user_allocator, memory);
}

static gso_result check_desc(const gso_context_desc *desc, gso_error *error)
{
    const char *problem = NULL;
    if (!GSO_DESC_IS_VALID(desc) || !GSO_DESC_IS_VALID(&desc->hooks)) {
        problem = "the desc is NULL, or its reserved space is not zero";
    } else if (!desc->get_proc_address) {
        problem = "get_proc_address is NULL";
    } else if (!desc->allocator.reallocate != !desc->allocator.deallocate) {
        problem = "an allocator needs both of its functions";
    } else if (desc->max_texture_size < 0 || !(desc->timeout_seconds >= 0.0)) {
        problem = "max_texture_size and timeout_seconds cannot be negative";
    } else if (desc->max_include_depth < 0 || desc->max_include_depth > 1024) {
        problem = "max_include_depth must be from 0 to 1024";
    }
    return problem ? gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT, "context: %s", problem)
                   : GSO_OK;
}

static gso_result resolve_texture_size(int *size, gso_error *error)
{
    const char *text = getenv("GESSO_MAX_TEXTURE_SIZE");
    if (*size != 0 || !text || text[0] == '\0') {
        return GSO_OK;
    }
    char *end = NULL;
    const long long value = strtoll(text, &end, 10);
    if (*end != '\0' || value < 1) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "GESSO_MAX_TEXTURE_SIZE: \"%s\" is not a positive whole number", text);
    }
    *size = value < INT32_MAX ? (int)value : INT32_MAX;
    return GSO_OK;
}

static gso_result set_up(gso_context *ctx, const gso_context_desc *desc, gso_error *error)
{
    gso_gl_desc backend = {
        .allocator = &ctx->allocator,
        .logger = &ctx->logger,
        .stats = &ctx->stats,
        .get_proc_address = desc->get_proc_address,
        .profile = desc->profile,
        .rasterizer = desc->rasterizer,
        .has_budget = desc->memory_budget > 0,
        .max_texture_size = desc->max_texture_size,
        .debug = desc->debug,
    };
    GSO_TRY(gso_profile_resolve(&backend.profile, error));
    GSO_TRY(gso_rasterizer_resolve(&backend.rasterizer, error));
    GSO_TRY(resolve_texture_size(&backend.max_texture_size, error));

    const char *folder = desc->program_cache_folder;
    ctx->program_cache_folder =
        gso_duplicate_string(&ctx->allocator, folder ? folder : getenv("GESSO_CACHE_DIR"));
    ctx->gl = gso_gl_create(&backend);
    if (!ctx->gl || !ctx->program_cache_folder) {
        return gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "context: out of memory");
    }
    if (!gso_context_is_guest(ctx) && !ctx->hooks.make_current(ctx->hooks.user)) {
        return gso_error_set(error, GSO_ERROR_PLATFORM, "the GL context cannot be made current");
    }
    ctx->capabilities = gso_gl_capabilities(ctx->gl);
    GSO_TRY(gso_gl_load(ctx->gl, error));
    if (backend.rasterizer == GSO_RASTERIZER_COMPUTE && !ctx->capabilities->compute) {
        return gso_error_set(error, GSO_ERROR_UNSUPPORTED,
                             "the compute rasterizer, asked for by %s, needs the capability "
                             "`compute`, which the profile %s lacks here",
                             desc->rasterizer ? "the desc" : "GESSO_RASTER",
                             gso_profile_name(ctx->capabilities->profile));
    }
    return GSO_OK;
}

static void free_context(gso_context *ctx)
{
    const gso_allocator allocator = ctx->user_allocator;
    gso_gl_destroy(ctx->gl);
    gso_deallocate(&allocator, ctx->program_cache_folder);
    gso_deallocate(&allocator, ctx);
}

gso_context *gso_context_create(const gso_context_desc *desc, gso_error *error)
{
    gso_error_clear(error);
    if (check_desc(desc, error) != GSO_OK) {
        return NULL;
    }
    gso_context *ctx = gso_allocate_zeroed(&desc->allocator, 1, sizeof *ctx);
    if (!ctx) {
        gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "context: out of memory");
        return NULL;
    }
    ctx->hooks = desc->hooks;
    ctx->allocator = (gso_allocator){counting_reallocate, counting_deallocate, ctx};
    ctx->user_allocator = desc->allocator;
    ctx->logger = desc->logger;
    ctx->files = desc->files;
    ctx->memory_budget = desc->memory_budget;
    ctx->timeout_seconds =
        desc->timeout_seconds > 0.0 ? desc->timeout_seconds : DEFAULT_TIMEOUT_SECONDS;
    ctx->max_include_depth =
        desc->max_include_depth ? desc->max_include_depth : DEFAULT_INCLUDE_DEPTH;
    ctx->hot_reload = desc->hot_reload;
    ctx->host_resets_state = desc->host_resets_state;
    gso_objects_init(&ctx->objects, &ctx->allocator);
    if (set_up(ctx, desc, error) != GSO_OK) {
        free_context(ctx);
        return NULL;
    }
    return ctx;
}

/* A GL context that cannot be reached is treated as gone. */
static void enter_to_destroy(gso_context *ctx)
{
    const gso_context_hooks *hooks = &ctx->hooks;
    if (!ctx->entered && hooks->remember_current) {
        hooks->remember_current(hooks->user);
    }
    if (!gso_gl_is_lost(ctx->gl) && hooks->make_current && !hooks->make_current(hooks->user)) {
        gso_gl_mark_lost(ctx->gl);
    }
    if (!gso_gl_detect_loss(ctx->gl) && !ctx->entered) {
        gso_context_begin_visit(ctx, true);
    }
}

void gso_context_destroy(gso_context *ctx)
{
    if (!ctx) {
        return;
    }
    gso_objects_report_alive(ctx);
    enter_to_destroy(ctx);
    gso_pass_close(ctx);
    gso_groups_close(ctx, 0);
    gso_groups_release(ctx);
    gso_objects_close(ctx);
    if (!gso_gl_is_lost(ctx->gl)) {
        gso_hazards_settle(ctx);
    }
    gso_gl_unload(ctx->gl);

    const gso_context_hooks hooks = ctx->hooks;
    free_context(ctx);
    if (hooks.restore_current) {
        hooks.restore_current(hooks.user);
    }
    if (hooks.destroy) {
        hooks.destroy(hooks.user);
    }
}

const gso_capabilities *gso_context_capabilities(const gso_context *ctx)
{
    static const gso_capabilities none = {
        .vendor = "", .renderer = "", .version = "", .glsl_version = ""};
    return ctx ? ctx->capabilities : &none;
}

const gso_allocator *gso_context_allocator(const gso_context *ctx)
{
    return ctx ? &ctx->allocator : NULL;
}

const gso_logger *gso_context_logger(const gso_context *ctx)
{
    return ctx ? &ctx->logger : NULL;
}

const gso_file_reader *gso_context_files(const gso_context *ctx)
{
    return ctx ? &ctx->files : NULL;
}

uint64_t gso_context_memory_budget(const gso_context *ctx)
{
    return ctx ? ctx->memory_budget : 0;
}
