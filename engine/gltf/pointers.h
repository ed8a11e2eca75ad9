/* What an animation's channel can be aimed at: the mutable properties of glTF's object model. */
#ifndef GESSO_GLTF_POINTERS_H
#define GESSO_GLTF_POINTERS_H

#include <gesso/base.h>

/* With what a target's `offset` is for each. */
typedef enum gso_field_kind {
    GSO_FIELD_CORE,       /* a gso_animated_property of a node, which a rig has anyway */
    GSO_FIELD_VISIBILITY, /* 0 */
    GSO_FIELD_WEIGHT,     /* the number of a node's morph target */
    GSO_FIELD_MATERIAL,   /* bytes into a gso_material_desc */
    GSO_FIELD_EMISSION,   /* 0 for a material's emissive colour, and 1 for its strength */
    GSO_FIELD_LIGHT,      /* bytes into a gso_light */
    GSO_FIELD_CAMERA,     /* bytes into a gso_camera */
    GSO_FIELD_ASPECT      /* 0. It is a camera's, and the target's is used instead */
} gso_field_kind;

typedef enum gso_field_form {
    GSO_FORM_PLAIN,
    GSO_FORM_OPTIONAL_FLOAT,
    GSO_FORM_OPTIONAL_COLOR,
    GSO_FORM_UV_SCALE,   /* all zeroes would mean (1, 1) */
    GSO_FORM_NO_DEFAULT, /* the file must give it, since 0 stands for no limit */
    GSO_FORM_HALF_HEIGHT
} gso_field_form;

typedef struct gso_pointer_field {
    const char *path; /* from its owner */
    gso_field_kind kind;
    int offset;
    int width; /* in floats */
    float least;
    float most;
    gso_field_form form;
    unsigned varying; /* GSO_VARIES_ flags for a material */
} gso_pointer_field;

typedef struct gso_channel_target {
    const gso_pointer_field *field; /* NULL for a channel that is left out */
    int owner;                      /* the index of a node, a material, a light or a camera */
    int offset;
} gso_channel_target;

/* By their offsets. */
extern const gso_pointer_field gso_core_fields[4];
extern const gso_pointer_field gso_emission_fields[2];

#endif
