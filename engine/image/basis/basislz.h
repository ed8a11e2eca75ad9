/* BasisLZ, the entropy coding of ETC1S, from the appendices of the KTX 2.0 specification. */
#ifndef GESSO_IMAGE_BASIS_BASISLZ_H
#define GESSO_IMAGE_BASIS_BASISLZ_H

#include "image/basis/basis.h"
#include "image/basis/etc1s.h"

/* The memory for a file's codebooks, and what decoding allocates for itself. */
size_t gso_basislz_codebooks_size(const gso_ktx2_file *file);
size_t gso_basislz_working_size(void);

/* Puts the codebooks at the start of `basis->memory`, and fills the stored levels. */
gso_result gso_basislz_decode(const gso_ktx2_file *file, const gso_allocator *allocator,
                              gso_basis *basis, gso_error *error);

#endif
