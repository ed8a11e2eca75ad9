target_sources(gesso PRIVATE draw.c drawing.c geometry.c picture.c viewport.c)

# From 2.4, expat limits how far entities expand.
gesso_optional_dependency(SVG "SVG (expat)" MODULES expat>=2.4)
if(GESSO_HAS_SVG)
    target_sources(gesso PRIVATE
        compile/characters.c
        compile/color_matrix.c
        compile/filter_functions.c
        compile/filter_primitives.c
        compile/fonts.c
        compile/images.c
        compile/markers.c
        compile/masks.c
        compile/named_boxes.c
        compile/nodes.c
        compile/paints.c
        compile/recolor.c
        compile/scope.c
        compile/shapes.c
        compile/structure.c
        compile/text.c
        compile/vertices.c
        load.c
        read/cascade.c
        read/color.c
        read/document.c
        read/loader.c
        read/properties.c
        read/selectors.c
        read/sheet.c
        read/source.c
        read/style.c
        read/transform.c
        read/values.c
        read/xml.c
    )
else()
    target_sources(gesso PRIVATE missing.c)
endif()
