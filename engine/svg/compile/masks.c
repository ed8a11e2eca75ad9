/* Clip paths and masks: CSS Masking level 1. A link that leads to neither is ignored. */
#include "svg/compile/compiler.h"

/* From the units of a resource's contents to user space. */
static gso_affine content_transform(const gso_svg_scope *resource, const char *name, gso_extent box)
{
    if (!gso_svg_uses_box(resource, name, false)) {
        return GSO_AFFINE_IDENTITY;
    }
    return gso_extent_has_area(box) ? gso_svg_unit_to(box) : (gso_affine){0};
}

const gso_svg_node *gso_svg_apply_clip(const gso_svg_scope *scope, gso_svg_figure figure)
{
    gso_svg_loader *loader = scope->loader;
    const char *text = scope->style.own.clip_path;
    gso_svg_word link;
    if (!text || !figure.node) {
        return figure.node;
    }
    if (!gso_svg_read_url(&text, &link)) {
        gso_svg_warn(loader, "\"clip-path: %.60s\" is not drawn", text);
        return figure.node;
    }
    gso_svg_element *element = gso_svg_find_resource(scope, link, "clipPath");
    gso_svg_scope clip;
    if (!element || !gso_svg_enter_resource(scope, element, &clip)) {
        return figure.node;
    }
    clip.is_clip = true;
    const gso_affine transform =
        gso_affine_multiply(gso_svg_transform_of(&clip, clip.style.own.transform, figure.box),
                            content_transform(&clip, "clipPathUnits", figure.box));
    const gso_svg_node *shape =
        gso_svg_transformed(loader, gso_svg_compile_contents(&clip).node, transform);
    figure.node = gso_svg_clipped(loader, gso_svg_isolated(loader, figure.node), shape);

    element->is_open = true;
    const gso_svg_node *node = gso_svg_apply_clip(&clip, figure);
    element->is_open = false;
    return node;
}

const gso_svg_node *gso_svg_apply_mask(const gso_svg_scope *scope, gso_svg_figure figure)
{
    gso_svg_loader *loader = scope->loader;
    const gso_svg_word link = scope->style.own.mask;
    gso_svg_element *element =
        link.start && figure.node ? gso_svg_find_resource(scope, link, "mask") : NULL;
    gso_svg_scope mask;
    if (!element || !gso_svg_enter_resource(scope, element, &mask)) {
        return figure.node;
    }
    const bool uses_box = gso_svg_uses_box(&mask, "maskUnits", true);
    const gso_extent region = gso_svg_get_region(&mask, uses_box ? &figure.box : NULL,
                                                 (gso_box){-0.1f, -0.1f, 1.2f, 1.2f});
    const gso_svg_node *contents =
        gso_svg_transformed(loader, gso_svg_compile_contents(&mask).node,
                            content_transform(&mask, "maskContentUnits", figure.box));
    if (mask.style.own.mask.start) {
        gso_svg_warn(loader, "a mask on a <mask> is not applied, as in browsers");
    }
    return gso_svg_masked(loader, figure.node,
                          gso_svg_clipped_to_box(loader, contents, region, GSO_SVG_SMOOTH),
                          mask.style.own.mask_is_alpha ? GSO_MASK_ALPHA : GSO_MASK_LUMINANCE);
}
