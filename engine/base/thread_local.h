/* For libraries whose allocation hooks take no user pointer. */
#ifndef GESSO_BASE_THREAD_LOCAL_H
#define GESSO_BASE_THREAD_LOCAL_H

#ifdef _MSC_VER
#define GSO_THREAD_LOCAL __declspec(thread)
#else
#define GSO_THREAD_LOCAL _Thread_local
#endif

#endif
