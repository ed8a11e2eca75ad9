#ifndef GESSO_CORE_READBACK_H
#define GESSO_CORE_READBACK_H

#include "core/object.h"

extern const gso_core_type gso_readback_type;

/* The context's own readback, through which gso_buffer_read() goes. */
extern const gso_core_type gso_buffer_reader_type;

#endif
