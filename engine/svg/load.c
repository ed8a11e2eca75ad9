/* Loading: reading a document, and compiling it into a drawing. */
#include "base/error.h"
#include "base/memory.h"
#include "svg/compile/compiler.h"
#include "svg/read/source.h"

bool gso_svg_is_supported(void)
{
    return true;
}

/* What is wrong with a desc, or NULL. */
static const char *find_fault(const gso_svg_desc *desc)
{
    if (!GSO_DESC_IS_VALID(desc) || !GSO_DESC_IS_VALID(&desc->limits)) {
        return "the desc is NULL, or its reserved space is not zero";
    }
    const gso_svg_limits *limits = &desc->limits;
    if (!desc->path && !desc->data) {
        return "the desc has neither a path nor data";
    }
    if (limits->max_depth < 0 || limits->max_elements < 0 || limits->max_entities < 0 ||
        limits->max_overdraw < 0) {
        return "a limit is negative";
    }
    if (!(desc->viewport.x >= 0.0f && desc->viewport.y >= 0.0f) ||
        isinf(desc->viewport.x + desc->viewport.y)) {
        return "the viewport is negative or not finite";
    }
    return (unsigned)desc->links > GSO_SVG_LINKS_ANYWHERE ? "`links` is not a gso_svg_links" : NULL;
}

static gso_svg_limits with_defaults(gso_svg_limits limits)
{
    limits.max_file_size = limits.max_file_size ? limits.max_file_size : (size_t)64 << 20;
    limits.max_image_pixels = limits.max_image_pixels ? limits.max_image_pixels : 1 << 26;
    limits.max_depth = limits.max_depth ? limits.max_depth : 128;
    limits.max_elements = limits.max_elements ? limits.max_elements : 1 << 20;
    limits.max_entities = limits.max_entities ? limits.max_entities : 256;
    limits.max_overdraw = limits.max_overdraw ? limits.max_overdraw : 1024;
    return limits;
}

static void compile(gso_svg_loader *loader, gso_svg_document *document)
{
    gso_svg_drawing *drawing = loader->drawing;
    gso_svg_compiler compiler = gso_svg_compiler_begin();
    drawing->scratch_path = gso_svg_new_path(loader, GSO_FILL_NONZERO);
    document->links = loader->desc->links;
    const gso_svg_picture picture = compiler.compile_document(&(gso_svg_scope){loader, &compiler},
                                                              document, loader->desc->viewport);
    drawing->max_overdraw = loader->limits.max_overdraw;
    drawing->root = picture.node;
    drawing->size = picture.size;
    drawing->view_box = picture.view_box;
    drawing->fit = picture.fit;
    drawing->background = picture.background;
    drawing->scratch_stops =
        gso_svg_keep(loader, NULL, (size_t)compiler.max_stop_count * sizeof(gso_gradient_stop));
    gso_svg_keep_named_boxes(loader, document);
    gso_svg_release_fonts(loader, &compiler);
    gso_deallocate(gso_context_allocator(loader->ctx), compiler.commands);
}

static void load(gso_svg_loader *loader)
{
    const gso_svg_desc *desc = loader->desc;
    gso_error error;
    const gso_span bytes = desc->data ? (gso_span){desc->data, desc->size}
                                      : gso_svg_read_file(loader, desc->path, &error);
    if (!bytes.data) {
        gso_context_fail(loader->ctx, error.code, "SVG: %s", error.message);
        loader->error.code = error.code;
        return;
    }
    gso_svg_document *document = gso_svg_read_document(loader, bytes, &error);
    if (document) {
        compile(loader, document);
    } else {
        gso_svg_fail(loader, error.code, "%s", error.message);
    }
    if (!gso_svg_ok(loader)) {
        gso_object_fail(loader->ctx, loader->drawing, loader->error.code, "%s",
                        loader->error.message);
    }
}

gso_svg gso_svg_create(gso_context *ctx, const gso_svg_desc *desc)
{
    const char *fault = find_fault(desc);
    if (fault) {
        gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT, "SVG: %s", fault);
        return (gso_svg){0};
    }
    gso_svg svg = {0};
    gso_svg_drawing *drawing = gso_object_create(
        ctx, &gso_svg_type, desc->label ? desc->label : desc->path, false, &svg.id);
    if (!drawing) {
        return (gso_svg){0};
    }
    drawing->arena.allocator = *gso_context_allocator(ctx);
    gso_svg_loader loader = {ctx, desc, with_defaults(desc->limits), drawing, drawing->arena};
    load(&loader);
    gso_arena_free(&loader.scratch);
    if (!gso_svg_ok(&loader)) {
        gso_svg_destroy(ctx, svg);
        return (gso_svg){0};
    }
    return svg;
}

gso_svg gso_svg_load(gso_context *ctx, const char *path)
{
    return gso_svg_create(ctx, &(gso_svg_desc){.path = path});
}
