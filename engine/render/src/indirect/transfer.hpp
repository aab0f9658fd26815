#pragma once

#include "indirect/probe_cache.hpp"
#include "tracing/emitters.hpp"

namespace gnomon::detail {

enum class TransferKind { coarse, fine };

inline std::optional<LightTransfer>& transfer_of(LightProbe& probe, TransferKind kind) {
  return kind == TransferKind::fine ? probe.fine : probe.coarse;
}

/// How many rays one takes at most.
int rays_of(TransferKind kind);

struct TransferTask {
  const RayScene& scene;
  const Emitters& emitters;
  TransferKind kind;
  float detail;  ///< Below 1, the probes that rays meet are coarser.
};

/// Traces the probes' rays, and places the probes that those meet.
void trace_transfers(const TransferTask& task, ProbeCache& cache, std::span<const ProbeSlot> slots,
                     ParallelWork& work);

}  // namespace gnomon::detail
