/* For the few hot paths where the compiler's own choice is measurably worse. */
#ifndef GESSO_BASE_INLINING_H
#define GESSO_BASE_INLINING_H

#ifdef __GNUC__
#define GSO_IN_LINE inline __attribute__((always_inline))
#define GSO_OUT_OF_LINE __attribute__((noinline))
#else
#define GSO_IN_LINE inline
#define GSO_OUT_OF_LINE
#endif

#endif
