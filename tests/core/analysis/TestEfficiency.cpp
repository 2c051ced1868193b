#include "core/analysis/efficiency/Efficiency.h"
#include "tests/support/ModelTrace.h"
#include "tests/support/RandomJob.h"
#include "tests/support/TestRegistry.h"
#include "tests/synthetic/Opened.h"

namespace stepscope::test {

class TestEfficiency : public QObject {
    Q_OBJECT

    static Efficiency of(const RankPtr& rank, const Hardware& hardware = {})
    {
        return efficiencyOf(RankSet({rank}), {}, hardware, {});
    }

    /// `FLOPs bytes type`, or why there is no model.
    static std::string costOf(const RankPtr& rank)
    {
        const CallKind kind = of(rank).rows.at(0).kind;
        if (!kind.cost)
            return kind.unmodelled == Unmodelled::NoShapes      ? "no shapes"
                   : kind.unmodelled == Unmodelled::UnfitShapes ? "unfit"
                                                                : "none";
        return fmt::format("{:.0f} {:.0f} {}", kind.cost->flops, kind.cost->bytes.value_or(-1), kind.type.name);
    }
    static std::string costOf(const ModelCall& call) { return costOf(ModelTrace().call(call).rank()); }
    static RankPtr onAscend(const std::vector<AscendKernel>& kernels)
    {
        return Opened({{"kernel_details.csv", kernelDetailsOf(kernels)}}).rank;
    }

    static Result<Hardware> hardwareOf(std::string_view text)
    {
        return Hardware::read(ScratchFolder().write("chips.csv", text));
    }

private slots:
    void matmuls()
    {
        // 2 × 8 × 32 × 16, and 2 bytes × (128 + 512 + 256).
        COMPARE(costOf({"aten::mm", "[[8, 16], [16, 32]]"}), "8192 1792 bf16");
        COMPARE(costOf({"aten::addmm", "[[32], [8, 16], [16, 32]]"}), "8448 1856 bf16");
        COMPARE(costOf({"aten::bmm", "[[3, 8, 16], [3, 16, 32]]"}), "24576 5376 bf16");
        COMPARE(costOf({"aten::_grouped_mm", "[[8, 16], [4, 16, 32]]"}), "8192 4864 bf16");
        COMPARE(costOf({"aten::_scaled_mm", "[[8, 16], [16, 32]]", {"c10::Float8_e4m3fn", "c10::Float8_e4m3fn"}}),
                "8192 1152 fp8");
    }

    void aKernelsNameTellsTf32()
    {
        ModelCall call{.name = "aten::mm",
                       .shapes = "[[8, 16], [16, 32]]",
                       .types = {"float", "float"},
                       .kernel = "ampere_sgemm_32x32"};
        COMPARE(costOf(call), "8192 3584 fp32");
        call.kernel = "sm90_xmma_gemm_f32f32_tf32f32_f32";
        COMPARE(costOf(call), "8192 3584 tf32");
    }

    void convolutions()
    {
        ModelCall call{"aten::convolution",
                       "[[2, 4, 9, 9], [6, 2, 3, 3], [], [], [], [], [], [], []]",
                       {"float", "float"},
                       {"", "", "", "[2, 2]", "[1, 1]", "[1]", "False", "[0, 0]", "2"}};
        // The result is 2 × 6 × 5 × 5, and each of it takes 2 × 3 × 3 weights.
        COMPARE(costOf(call), "10800 4224 fp32");
        call.shapes = "[[2, 6, 5, 5], [6, 2, 3, 3], [], [], [], [], [], [], []]";
        call.values[6] = "True";
        COMPARE(costOf(call), "10800 4224 fp32");
        call.values.clear();
        COMPARE(costOf(call), "unfit");
    }

    void aConvolutionsGradientCountsWhatItsMaskWants()
    {
        ModelCall call{"aten::convolution_backward",
                       "[[2, 6, 5, 5], [2, 4, 9, 9], [6, 2, 3, 3], [], [], [], [], [], [], [], []]",
                       {"float", "float", "float"},
                       {"", "", "", "", "", "", "", "False", "", "", "[True, True, False]"}};
        VERIFY_HOLDS(costOf(call), "21600 ");
        call.values[10] = "[False, True, True]";
        VERIFY_HOLDS(costOf(call), "10800 ");
    }

    void nestedOperatorsAreOneCall()
    {
        KinetoTrace trace;
        trace.op("aten::addmm", 0, 20, 1,
                 R"("Input Dims": [[32], [8, 16], [16, 32]], "Input type": ["float", "float", "float"])");
        trace.op("aten::copy_", 1, 5).launched("copy", 2, 30, 10).launched("gemm", 10, 35, 20, 8);
        const Efficiency efficiency = of(trace.rank());
        COMPARE(efficiency.rows.size(), 1);
        QVERIFY(efficiency.rows[0].kind.count == 1 && efficiency.rows[0].kind.totalNs == 25'000);
    }

    void attentions()
    {
        ModelCall call{"aten::_scaled_dot_product_flash_attention",
                       "[[2, 4, 16, 8], [2, 1, 32, 8], [2, 1, 32, 8], [], []]",
                       {},
                       {"", "", "", "0.", "False"}};
        // 2 × 2 × 4 × 16 × 32 × (8 + 8).
        COMPARE(costOf(call), "131072 6144 bf16");
        call.values[4] = "True";
        COMPARE(costOf(call), "65536 6144 bf16");
    }

    void passesOverMemory()
    {
        COMPARE(costOf({"aten::mul", "[[8, 16], [16]]"}), "128 544 bf16");
        COMPARE(costOf({"aten::mul", "[[8, 16], [8, 1]]", {"c10::BFloat16", "float"}}), "128 800 fp32");
        COMPARE(costOf({"aten::mul_", "[[8, 16], [8, 1]]", {"c10::BFloat16", "float"}}), "128 544 bf16");
        COMPARE(costOf({"aten::copy_", "[[8, 16], [8, 16]]", {"float", "c10::BFloat16"}}), "0 768 fp32");
        COMPARE(costOf({"aten::fill_", "[[8, 16], []]"}), "128 256 bf16");
        COMPARE(costOf({"aten::index_select", "[[1000, 16], [], [4]]", {"float", "Scalar", "long int"}, {"", "0", ""}}),
                "0 544 fp32");
    }

    void badShapesGiveNoModel()
    {
        COMPARE(costOf({"aten::mm", ""}), "no shapes");
        for (const char* shapes : {"[[8, 16], [17, 32]]", "[[8, 16]]", "[[8, -1], [-1, 32]]", "\"[[8, 16], [16, 3\"",
                                   R"([[8, "s0"], ["s0", 32]])", "[[9223372036854775807, 4], [4, 9223372036854775807]]",
                                   "[[900000, 900000], [900000, 900000]]"})
            COMPARE(costOf({"aten::mm", shapes, {"float", "float"}}), "unfit");
        COMPARE(codesOf(of(ModelTrace().call({"aten::mm"}).rank()).diagnostics), "no-shapes*1");
    }

    void ascendKernels()
    {
        COMPARE(costOf(onAscend({{"MatMulV2", "16,8;32,16", "DT_BF16;DT_BF16", "8,32"}})), "8192 1792 bf16");
        COMPARE(costOf(onAscend({{"MatMulV2", "4,2,16,16;3,4,16,16", "FLOAT16;FLOAT16", "3,2,16,16", 100,
                                  "FRACTAL_NZ;FRACTAL_NZ", "FRACTAL_NZ"}})),
                "196608 13312 fp16");
        VERIFY_HOLDS(costOf(onAscend({{"Conv2D", "2,1,9,9,16;9,1,16,16", "FLOAT16;FLOAT16", "2,1,7,7,16", 100,
                                       "NC1HWC0;FRACTAL_Z", "NC1HWC0"}})),
                     "451584 ");
        // 2 × 4 heads × 64 × 64 × (8 + 8), halved for the mask.
        VERIFY_HOLDS(costOf(onAscend({{"FlashAttentionScore", "64,1,32;64,1,16;64,1,16;128,128",
                                       "DT_BF16;DT_BF16;DT_BF16;BOOL", "1,4,64,8;64,1,32"}})),
                     "262144 ");
        COMPARE(costOf(onAscend({{"Slice", "64,64;2", "FLOAT;INT64", "8,8"}})), "0 512 fp32");
    }

    void anAscendChipIsKnownByItsKernels()
    {
        const AscendKernel matmul{"MatMulV2", "16,8;32,16", "DT_BF16;DT_BF16", "8,32"};
        const Peaks peaks = of(onAscend({matmul})).devices.at(0).limits.peaks;
        COMPARE(peaks.of(vocabulary::Precision::Fp16).value(), 20 * 1650e6 * 8192);
        COMPARE(peaks.bytesPerSecond, 1.6e12);
        const AscendKernel at700GigabytesASecond{"Cast", "350000000", "FLOAT", "350000000", 4000};
        COMPARE(of(onAscend({matmul, at700GigabytesASecond})).devices.at(0).limits.peaks.bytesPerSecond, 0.8e12);
    }

    void limitsAndTheShareOfThePeak()
    {
        const Efficiency efficiency = of(tinyModel().rank());
        const CallKind& matmul = efficiency.rows.at(0).kind;
        const double flops = 2.0 * 8192 * 8192 * 8192;
        QVERIFY(matmul.isComputeBound && !efficiency.rows.at(1).kind.isComputeBound);
        COMPARE(matmul.limitNs.value(), flops / 989e3);
        const StepEfficiency& step = efficiency.steps.at(0);
        COMPARE(step.flops.value(), 3 * flops);
        COMPARE(step.flopsPercent.value(), 100 * 3 * flops / 989e3 / static_cast<double>(step.window.durationNs()));
        COMPARE(step.waterfall.excessNs[indexOf(WorkClass::Matmul)], 3 * (2'000'000 - roundToInteger(flops / 989e3)));
        COMPARE(step.waterfall.unmodelledNs, 50'000);
        COMPARE(efficiency.modelledPercent().value(), 100.0 * 6250 / 6300);
    }

    void aRateAboveThePeakIsADoubt()
    {
        COMPARE(codesOf(of(tinyModel("gemm", 0.25).rank()).diagnostics), "above-peak*1");
    }

    void anUnknownDeviceGivesRatesAndNoLimits()
    {
        // A slice of an H100 has its name, but not its cores.
        for (const char* device : {R"("name": "Toaster")",
                                   R"("name": "NVIDIA H100 80GB HBM3 MIG 1g.10gb", "numSms": 16)", R"("name": "")"}) {
            const Efficiency efficiency = of(ModelTrace(device).call({"aten::mm", "[[8, 16], [16, 32]]"}).rank());
            COMPARE(efficiency.rows.at(0).flopsPerSecond().value(), 8192 / 100e-6);
            QVERIFY(!efficiency.rows[0].kind.limitNs && !efficiency.steps.at(0).flopsPercent);
            COMPARE(codesOf(efficiency.diagnostics), "unknown-device*1");
        }
    }

    void aNamelessDeviceIsKnownByItsCores()
    {
        const char* device =
            R"("name": "", "numSms": 304, "computeMajor": 9, "computeMinor": 4, "totalGlobalMem": 206141652992)";
        COMPARE(of(ModelTrace(device).call({"aten::mm"}).rank()).devices.at(0).limits.name, "MI300X");
    }

    void aHardwareFileOverridesWhatItGives()
    {
        for (const char* text :
             {"name,device,fp16\nother,*A100*,1\nmine,*H100*,500.5\n", "\xef\xbb\xbfName;BF16\r\nmine;500,5\r\n"}) {
            const Peaks peaks = of(tinyModel().rank(), hardwareOf(text).value()).devices.at(0).limits.peaks;
            COMPARE(peaks.of(vocabulary::Precision::Fp16).value(), 500.5e12);
            COMPARE(peaks.bytesPerSecond.value(), 3.35e12);
        }
    }

    void aWrongHardwareFileNamesItsLineAndField()
    {
        VERIFY_HOLDS(hardwareOf("name,fp16\na,1\nb,fast\n").error().text(),
                     "chips.csv: Line 3, field “fp16”: “fast” is no number");
        VERIFY_HOLDS(hardwareOf("name,memory_tb_s\na,3350\n").error().text(), "Line 2, field “memory_tb_s”");
        VERIFY_HOLDS(hardwareOf("name,fp61\na,1\n").error().text(), "field “fp61”: There is no such field");
        VERIFY_HOLDS(hardwareOf("name,fp16\n").error().text(), "no row");
    }

    void theWaterfallOfARandomJobHasNoNegativePartAndAddsUp()
    {
        for (unsigned seed = 1; seed <= 40; ++seed) {
            const Efficiency efficiency = of(randomJob(seed).rank());
            QVERIFY(!efficiency.steps.empty());
            for (const StepEfficiency& step : efficiency.steps) {
                TimeNs totalNs = 0;
                for (const WaterfallPart& part : partsOf(step.waterfall)) {
                    QVERIFY2(part.timeNs >= 0, part.key.c_str());
                    totalNs += part.timeNs;
                }
                COMPARE(totalNs, step.window.durationNs());
            }
        }
    }

    void overlappingKernelsCountOnce()
    {
        KinetoTrace trace;
        const char* shapes = R"("Input Dims": [[8, 16], [16, 32]], "Input type": ["float", "float"])";
        trace.op("aten::mm", 0, 5, 1, shapes)
            .launched("gemm", 1, 20, 100)
            .op("aten::mm", 10, 5, 1, shapes)
            .launched("gemm", 11, 70, 100, 8);
        const Waterfall fall =
            of(trace.rank(), hardwareOf("name,fp32,memory_tb_s\nany,1,1\n").value()).steps.at(0).waterfall;
        COMPARE(fall.limitNs + fall.excessNs[indexOf(WorkClass::Matmul)], 150'000);
        COMPARE(fall.unmodelledNs, 0);
    }
};
STEPSCOPE_TEST(TestEfficiency)

} // namespace stepscope::test

#include "TestEfficiency.moc"
