#include "core/import/vocabulary/Engines.h"

#include "core/base/Text.h"
#include "core/import/vocabulary/Terms.h"
#include "core/io/Decimal.h"

namespace stepscope::vocabulary {
namespace {

std::optional<std::int64_t> numberAfter(std::string_view name, std::string_view prefix)
{
    const std::size_t start = name.find(prefix);
    if (start == std::string_view::npos)
        return {};
    name.remove_prefix(start + prefix.size());
    const auto number = parseInteger(name.substr(0, name.find_first_not_of("0123456789")));
    return number && isValidTime(*number) ? number : std::nullopt; // So that two can be added.
}

/// Of `context_2(6144)`, or in the detailed form `context_2(sq6144sk...)`.
Iteration vllmPhase(std::string_view name, std::string_view phase)
{
    const std::string_view rest = name.substr(name.find(phase));
    const std::string_view counts = rest.substr(0, rest.find(')'));
    return {.requests = numberAfter(counts, phase),
            .tokens = numberAfter(counts, contains(counts, "(sq") ? "(sq" : "(")};
}

StepKind kindOf(bool prefills, bool decodes)
{
    if (prefills)
        return decodes ? StepKind::Mixed : StepKind::Prefill;
    return decodes ? StepKind::Decode : StepKind::None;
}

std::optional<std::int64_t> sumOf(std::optional<std::int64_t> a, std::optional<std::int64_t> b)
{
    return a && b ? std::optional(*a + *b) : std::nullopt;
}

Iteration sglangIteration(std::string_view name)
{
    const bool isMixed = name.starts_with("step[MIXED");
    Iteration iteration{
        .kind = kindOf(isMixed || name.starts_with("step[EXTEND"), isMixed || name.starts_with("step[DECODE")),
        .requests = numberAfter(name, "bs="),
        .tokens = numberAfter(name, "toks=")};
    if (iteration.kind == StepKind::Decode && !iteration.tokens)
        iteration.tokens = iteration.requests;
    return iteration;
}

} // namespace

Terms engineTerms()
{
    static constexpr Term kTerms[] = {
        // vLLM, in its present and its earlier form, and SGLang.
        {Regions, "execute_*context_*_generation_*|execute_new_*_cached_*|step[* bs=*]", {.marker = Marker::Iteration}},
        {Regions, "nn.Module: Sampler_*|nn.Module: AscendSampler_*", {.marker = Marker::Sampler}},
        {Frames,
         "*vllm/v1/sample/sampler.py(*): forward|*sglang/srt/layers/sampler.py(*): forward",
         {.marker = Marker::Sampler}},
    };
    return kTerms;
}

Iteration iterationOf(std::string_view name)
{
    if (name.starts_with("step["))
        return sglangIteration(name);
    if (!contains(name, "context_") || !contains(name, "generation_")) {
        const auto added = numberAfter(name, "new_");
        const auto cached = numberAfter(name, "cached_");
        return {.kind = kindOf(added > 0, cached > 0), .requests = sumOf(added, cached)};
    }
    const Iteration prefill = vllmPhase(name, "context_");
    const Iteration decode = vllmPhase(name, "generation_");
    return {.kind = kindOf(prefill.requests > 0, decode.requests > 0),
            .requests = sumOf(prefill.requests, decode.requests),
            .tokens = sumOf(prefill.tokens, decode.tokens)};
}

} // namespace stepscope::vocabulary
