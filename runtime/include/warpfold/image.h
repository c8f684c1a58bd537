/* A compiled module as it lies in memory: what `warpfold compile --emit object`
 * defines, and what wf_module_load_image() takes. Programs only pass its
 * address around; the members are the contract between compiler and runtime.
 * Every struct here grows at its end only. */

#ifndef WARPFOLD_IMAGE_H
#define WARPFOLD_IMAGE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a kernel on the CPU device knows of its thread. Grids and blocks are
 * one-dimensional. A task is a block of one thread, and has no shared memory,
 * shuffle, barrier, fault or cluster. */
typedef struct wf_cpu_thread {
  int64_t thread_id;
  int64_t block_id;
  int64_t block_size;
  int64_t grid_size;
  void *shared_memory; /* the block's, aligned to 16 bytes */
  /* Meets the other 31 lanes of the warp and returns the `value` that
   * `source_lane` (0 to 31) brought. */
  uint32_t (*shuffle)(struct wf_cpu_thread *self, uint32_t value,
                      uint32_t source_lane);
  /* Meets the other threads of the block. */
  void (*barrier)(struct wf_cpu_thread *self);
  /* Fails the call, and does not return. Each "{}" of `message` stands for the
   * next of the two values. */
  void (*fault)(struct wf_cpu_thread *self, const char *message, int64_t first,
                int64_t second);
  /* Called in each trip of a loop that might not end. It does not return if the
   * call is interrupted. */
  void (*poll)(struct wf_cpu_thread *self);
  /* Meets all threads of the cluster and returns the `value` that those of its
   * block `source_block` brought. */
  uint32_t (*exchange)(struct wf_cpu_thread *self, uint32_t value,
                       uint32_t source_block);
} wf_cpu_thread;

typedef struct wf_cpu_kernel {
  const char *symbol;
  /* Runs one thread. `parameters` holds the launch's 8-byte slots. */
  void (*run)(const uint64_t *parameters, wf_cpu_thread *thread);
  /* The same for processors with wider vectors. Any two of the three may be
   * null. */
  void (*run_avx2)(const uint64_t *parameters, wf_cpu_thread *thread);
  void (*run_avx512)(const uint64_t *parameters, wf_cpu_thread *thread);
} wf_cpu_kernel;

typedef struct wf_image {
  size_t struct_size;
  /* One module text, plan included, for each architecture. */
  size_t ptx_count;
  const char *const *ptx;
  /* The plan for the CPU device, as JSON; null if there is no CPU code. */
  const char *cpu_plan;
  size_t cpu_kernel_count;
  const wf_cpu_kernel *cpu_kernels;
  /* The bytes from one of them to the next. 0 stands for the first size of the
   * struct, which ended with `run`. */
  size_t cpu_kernel_size;
  /* The size of the wf_cpu_thread that they expect, so that a runtime with a
   * shorter one refuses them. 0 stands for the first, which ended with `fault`.
   */
  size_t cpu_thread_size;
  /* 1 if their blocks are tasks, which run side by side on all cores. 0 if they
   * are a GPU's, and are emulated. */
  size_t cpu_has_tasks;
} wf_image;

#ifdef __cplusplus
}
#endif

#endif /* WARPFOLD_IMAGE_H */
