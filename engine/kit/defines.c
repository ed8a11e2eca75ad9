#include "kit/defines.h"

#include <gesso/extension.h>

#include <stdarg.h>
#include <stdio.h>

static void append(gso_define_list *list, gso_define define, bool value_fits)
{
    if (value_fits && list->count < GSO_MAX_DEFINES) {
        list->items[list->count++] = define;
    } else if (!list->first_dropped) {
        list->first_dropped = define.name;
    }
}

void gso_define_if(gso_define_list *list, bool condition, const char *name)
{
    if (condition) {
        append(list, (gso_define){name, NULL}, true);
    }
}

void gso_define_as(gso_define_list *list, const char *name, const char *format, ...)
{
    char *value = list->text + list->text_length;
    const size_t room = sizeof list->text - list->text_length;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(value, room, format, arguments);
    va_end(arguments);
    const bool fits = length >= 0 && (size_t)length < room;
    if (fits) {
        list->text_length += (size_t)length + 1;
    }
    append(list, (gso_define){name, value}, fits);
}

/* It is the format's name in lower case. */
gso_layout_qualifier gso_image_qualifier(gso_format format)
{
    const char *name = gso_format_describe(format)->name;
    gso_layout_qualifier qualifier = {""};
    for (size_t i = 0; name[i] && i + 1 < sizeof qualifier.text; i++) {
        qualifier.text[i] =
            (char)(name[i] >= 'A' && name[i] <= 'Z' ? name[i] - 'A' + 'a' : name[i]);
    }
    return qualifier;
}

gso_result gso_define_list_check(gso_context *ctx, const gso_define_list *list)
{
    if (list->first_dropped) {
        return gso_context_fail(ctx, GSO_ERROR_LIMIT,
                                "no room for %s in a list of at most %d defines and %zu bytes",
                                list->first_dropped, GSO_MAX_DEFINES, sizeof list->text);
    }
    return GSO_OK;
}

gso_program gso_define_list_compile(gso_context *ctx, const gso_define_list *list,
                                    const gso_program_desc *desc)
{
    if (gso_define_list_check(ctx, list) != GSO_OK) {
        return (gso_program){0};
    }
    gso_program_desc specialised = *desc;
    specialised.defines = list->items;
    specialised.define_count = list->count;
    return gso_program_create(ctx, &specialised);
}
