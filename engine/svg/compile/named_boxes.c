/* Where the elements with ids end up. A transform may depend on the box of what it moves, so it is
 * known only after the children, and their boxes are worked out last. */
#include "svg/compile/compiler.h"

typedef struct gso_svg_placement {
    gso_affine to_parent; /* from its children's space */
    gso_extent box;       /* in its parent's space */
} gso_svg_placement;

void gso_svg_note_placement(const gso_svg_scope *scope, gso_affine transform, gso_extent box)
{
    gso_svg_element *element = scope->element;
    if (!scope->is_in_place || !(element->first_child || gso_svg_attribute_of(element, "id"))) {
        return;
    }
    if (element->placement) {
        transform = gso_affine_multiply(transform, element->placement->to_parent);
    } else {
        element->placement = gso_svg_scratch(scope->loader, 1, sizeof *element->placement);
    }
    if (element->placement) {
        *element->placement = (gso_svg_placement){transform, box};
    }
}

static gso_extent box_in_view(const gso_svg_element *element)
{
    gso_affine to_view = GSO_AFFINE_IDENTITY;
    for (const gso_svg_element *above = element->parent; above; above = above->parent) {
        to_view = gso_affine_multiply(above->placement->to_parent, to_view);
    }
    return gso_svg_map_extent(to_view, element->placement->box);
}

void gso_svg_keep_named_boxes(gso_svg_loader *loader, const gso_svg_document *document)
{
    gso_svg_drawing *drawing = loader->drawing;
    drawing->boxes = gso_svg_keep(loader, NULL, document->id_count * sizeof *drawing->boxes);
    for (size_t index = 0; index < document->id_count && gso_svg_ok(loader); index++) {
        const gso_svg_id *next = &document->ids[index];
        const bool is_repeated = index > 0 && strcmp(next->id, next[-1].id) == 0;
        if (is_repeated || !next->element->placement) {
            continue;
        }
        const gso_extent box = box_in_view(next->element);
        if (box.left <= box.right) {
            drawing->boxes[drawing->box_count++] =
                (gso_svg_named_box){gso_svg_keep(loader, next->id, strlen(next->id) + 1), box};
        }
    }
}
