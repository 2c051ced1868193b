#include "core/import/vocabulary/Terms.h"

namespace stepscope::vocabulary {

Terms mindSporeTerms()
{
    static constexpr Term kTerms[] = {
        {Operators, "GetNext", {.activity = HostActivity::DataLoading, .marker = Marker::Batch}},
        {Kernels, "GetNext", {.marker = Marker::Batch, .servesDataQueue = true}},
        {Kernels, "InitData|EndOfSequence", {.servesDataQueue = true}},
    };
    return kTerms;
}

} // namespace stepscope::vocabulary
