#include "core/import/vocabulary/DataTypes.h"

#include "core/base/Text.h"
#include "core/import/vocabulary/Terms.h"

namespace stepscope::vocabulary {
namespace {

struct SpelledType {
    std::string_view spellings;
    DataType type;
};

/// In lower case, without spaces and prefixes.
constexpr SpelledType kSpelledTypes[] = {
    {"bfloat16|bf16", {"bf16", 2, Precision::Fp16}},
    {"float|float32|fp32", {"fp32", 4, Precision::Fp32}},
    {"half|float16|fp16", {"fp16", 2, Precision::Fp16}},
    {"tf32", {"tf32", 4, Precision::Tf32}},
    {"double|float64", {"fp64", 8, Precision::Fp64}},
    {"float8*|fp8*|hifloat8", {"fp8", 1, Precision::Fp8}},
    {"float4*_x2", {"fp4", 1, Precision::Fp4, 2}},
    {"signedchar|char|int8", {"int8", 1, Precision::Int8}},
    {"unsignedchar|byte|uint8", {"uint8", 1, Precision::Int8}},
    {"bool", {"bool", 1}},
    {"short|shortint|shortunsignedint|int16|uint16", {"int16", 2}},
    {"int|unsignedint|int32|uint32", {"int32", 4}},
    {"long|longint|longunsignedint|int64|uint64", {"int64", 8}},
    {"complex<float>|complex64", {"complex64", 8}},
};

/// Parts of kernels' names in lower case. A kernel that adds in FP32 has that in its name too, so FP32 comes last.
constexpr std::pair<std::string_view, std::string_view> kTypesInKernelNames[] = {
    {"*tf32*|*tensorop_s1688gemm*|*tensorop_s1688fprop*|*tensorop_s1688dgrad*|*tensorop_s1688wgrad*|cijk_*_s_mx_*|nvjet_sss*",
     "tf32"},
    {"*e4m3*|*e5m2*|*fp8*|cijk_*_f8*", "fp8"},
    {"*bf16*|*bfloat16*|nvjet_tst*|cijk_*_bbs_*", "bf16"},
    {"*f16*|*fp16*|*hgemm*|*h884*|*h1688*|*h16816*|nvjet_hsh*|cijk_*_hhs_*", "fp16"},
    {"*dgemm*", "double"},
    {"*sgemm*|*scudnn*|*f32f32_f32f32*|cijk_*_sb_*|cijk_*_s_b_*", "fp32"},
};

} // namespace

DataType dataTypeNamed(std::string_view spelling)
{
    std::string name = lowered(spelling);
    std::erase(name, ' ');
    for (const std::string_view prefix : {"c10::", "dt_", "number_type_", "knumbertype"}) {
        if (name.starts_with(prefix))
            name.erase(0, prefix.size());
    }
    const auto* row =
        std::ranges::find_if(kSpelledTypes, [&](const SpelledType& each) { return isOneOf(name, each.spellings); });
    return row == std::end(kSpelledTypes) ? DataType() : row->type;
}

DataType dataTypeOfKernel(std::string_view kernelName)
{
    const std::string name = lowered(kernelName);
    // Half precision on older chips has the instruction of TF32 in its name.
    if (isOneOf(name, "*s1688gemm_f16*|*s1688gemm_fp16*|*f16_s1688*"))
        return dataTypeNamed("fp16");
    for (const auto& [parts, type] : kTypesInKernelNames) {
        if (isOneOf(name, parts))
            return dataTypeNamed(type);
    }
    return {};
}

Storage storageNamed(std::string_view format)
{
    if (isOneOf(format, "*FRACTAL_NZ*"))
        return Storage::Blocked;
    if (isOneOf(format, "*NDC1HWC0*"))
        return Storage::VolumeBlocks;
    if (isOneOf(format, "*NC1HWC0*"))
        return Storage::ChannelBlocks;
    return isOneOf(format, "*NHWC|*NDHWC") ? Storage::ChannelsLast : Storage::Plain;
}

} // namespace stepscope::vocabulary
