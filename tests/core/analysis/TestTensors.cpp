#include "core/analysis/resources/Tensors.h"
#include "core/analysis/shared/OperatorLookup.h"
#include "tests/support/TestRegistry.h"
#include "tests/synthetic/Opened.h"

namespace stepscope::test {

class TestTensors : public QObject {
    Q_OBJECT

private slots:
    void indexIsInExecutionOrder()
    {
        const Opened dump(tensorDump());
        COMPARE(dump.problems(), "");
        const TensorIndex index = tensorIndex(RankSet({dump.rank}), {}, {}, {});
        std::string text;
        for (const TensorRow& row : index.rows) {
            const TensorStatistics& values = row.statistics;
            text += fmt::format("{} {} {} {} {} {} {} {} {}\n", row.iteration.value_or(-1), row.operatorName,
                                row.dataType, row.shape, values.minimum.value_or(99), values.mean.value_or(99),
                                *values.nanCount, *values.infCount, row.overflow);
        }
        COMPARE(text, "-1 data-1 float64 [1] 99 99 0 1 false\n"
                      "1 Default/net/fusion-op1 float16 [2] -2 -0.5 0 0 false\n"
                      "1 Default/net/MatMul-op2 float32 [2,2] -3 -1 1 1 false\n"
                      "1 Default/Exp-op7 float32 [2,3] 0.5 4 0 3 false\n"
                      "1 Default/block.0/Less-op5 bool [] 1 1 0 0 true\n");
        COMPARE(index.firstFault.value(), 2);
        COMPARE(tensorHistogram(index.rows[2], 4, {}).value().counts, std::vector{1.0, 0.0, 0.0, 1.0});
    }

    void overflowWithoutATensorStandsAlone()
    {
        const Opened dump(without(tensorDump(), "123.npy"));
        const TensorRow row = tensorIndex(RankSet({dump.rank}), {}, {}, {}).rows.back();
        COMPARE(tensorFault(row).text(), "The device reported an overflow in task 6.");
    }

    void dataIsReadOnlyWhenAskedFor()
    {
        Files files = tensorDump();
        for (auto& [name, bytes] : files)
            bytes = name.ends_with(".npy") ? "damaged" : bytes;
        const Opened dump(files);
        COMPARE(dump.problems(), "");
        const TensorIndex names = tensorIndex(RankSet({dump.rank}), {}, {.budgetBytes = 0}, {});
        COMPARE(fmt::format("{} {}", names.pending, names.diagnostics.size()), "4 0");
        const TensorIndex one = tensorIndex(RankSet({dump.rank}), {}, {.operatorName = "net/MatMul"}, {});
        COMPARE(one.rows.size(), 1);
        VERIFY_HOLDS(one.diagnostics.at(0).file, "MatMul-op2");
        QVERIFY(tensorIndex(RankSet({dump.rank}), {.steps = StepRange{2, 3}}, {}, {}).rows.empty());
    }

    void flattenedNamesFindTheirOperator()
    {
        const Opened profile(mindSporeAscendProfile());
        for (const char* name : {"Default_net_MatMul-op2", "Default/net/MatMul-op2", "MatMul-op2"})
            COMPARE(OperatorLookup(*profile.rank).firstCall(name).value().slice, profile.all("MatMul-op2").at(0));
        COMPARE(OperatorLookup(*profile.rank, profile.rank->steps.at(1).range).firstCall("fusion-op1").value().slice,
                profile.all("fusion-op1").at(1));
    }
};

STEPSCOPE_TEST(TestTensors)

} // namespace stepscope::test

#include "TestTensors.moc"
