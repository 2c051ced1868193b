#include "core/import/vocabulary/MemoryRemedies.h"

namespace stepscope::vocabulary {

Message fragmentationRemedy(std::string_view device, bool isExpandable)
{
    if (isExpandable) {
        return msg(
            "Expandable segments are already in use. Allocate long-lived tensors before the first step, and keep shapes the same from step to step.");
    }
    std::string_view variable = "PYTORCH_CUDA_ALLOC_CONF / PYTORCH_NPU_ALLOC_CONF";
    if (device.starts_with("GPU"))
        variable = "PYTORCH_CUDA_ALLOC_CONF";
    else if (device.starts_with("NPU"))
        variable = "PYTORCH_NPU_ALLOC_CONF";
    return msg("Let the allocator use expandable segments: set %1 to expandable_segments:True.", variable);
}

} // namespace stepscope::vocabulary
