#include "fuzz.h"

#include <gesso/camera_list.h>

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gso_error error;
    gso_camera_list *list =
        gso_camera_list_parse(&(gso_camera_list_desc){.data = data, .size = size}, &error);
    for (int i = 0; list && i < list->count; i++) {
        require(isfinite(list->cameras[i].camera.eye.x));
    }
    gso_camera_list_free(list);
    return 0;
}
