#pragma once

/// Compiles a function's plain loops for AVX-512, for AVX2 and for any CPU, and picks at start-up.
/// What it calls must be inlined to gain from that.
#ifdef __x86_64__
#define SIXFOLD_VECTOR_CLONES [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define SIXFOLD_VECTOR_CLONES
#endif
