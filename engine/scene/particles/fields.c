#include "scene/particles/fields.h"

/* The first of the floats that is out of range, or NULL. */
static const float *find_stray(const gso_field *field)
{
    const float *floats = field->floats;
    for (size_t index = 0; index < field->size / sizeof(float); index++) {
        if (!(floats[index] >= field->least && floats[index] <= field->most)) {
            return &floats[index];
        }
    }
    return NULL;
}

gso_result gso_check_fields(gso_context *ctx, const char *kind, const gso_field *fields, int count)
{
    for (int index = 0; index < count; index++) {
        const gso_field *field = &fields[index];
        const float *stray = find_stray(field);
        if (stray) {
            return gso_context_fail(
                ctx, GSO_ERROR_INVALID_ARGUMENT, "%s: `%s` has %g, which is not from %g to %g",
                kind, field->name, (double)*stray, (double)field->least, (double)field->most);
        }
    }
    return GSO_OK;
}

bool gso_are_amounts(const void *floats, size_t size)
{
    return !find_stray(&(gso_field){.floats = floats, .size = size, .most = GSO_LARGEST_NUMBER});
}
