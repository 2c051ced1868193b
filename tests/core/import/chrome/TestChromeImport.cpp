#include "core/args/ArgsReader.h"
#include "core/model/Lanes.h"
#include "tests/support/ScratchFolder.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"
#include "tests/synthetic/Encoders.h"

#include <fmt/format.h>

namespace stepscope::test {

class TestChromeImport : public QObject {
    Q_OBJECT

private slots:
    void timesAreExact()
    {
        const RankPtr rank = importTrace(R"([{"ph":"X","name":"a","ts":1736408883704643.212,"dur":53.7410625},
            {"ph":"X","name":"b","ts":"1736408883704743.9995","dur":"1e-3"},
            {"dur":2.5E+1,"ts":1.736408883704843212e15,"name":"c","ph":"X"}])");
        COMPARE(lanesOf(*rank),
                "0:a[1736408883704643212,1736408883704696953) 0:b[1736408883704744000,1736408883704744001) "
                "0:c[1736408883704843212,1736408883704868212)");
        COMPARE(codesOf(rank->diagnostics), "");
    }

    void beginsAndEndsPairInTimeOrderAndMergeArguments()
    {
        const RankPtr rank = importTrace(R"([{"ph":"E","ts":9,"args":{"b":3,"c":"x"}},{"ph":"B","name":"inner","ts":2},
            {"ph":"E","ts":4},{"ph":"B","name":"outer","ts":1,"args":{"a":1,"b":2}},{"ph":"E","ts":10},
            {"ph":"B","name":"open","ts":11},{"ph":"X","name":"last","tid":2,"ts":12,"dur":3}])");
        COMPARE(lanesOf(*rank), "0:outer[1000,9000) 1:inner[2000,4000) 0:open[11000,15000) 0:last[12000,15000)");
        COMPARE(argumentsOf(*rank, "outer"), R"({"a":1,"b":3,"c":"x"})");
        COMPARE(codesOf(rank->diagnostics), "lone-begin*1 lone-end*1");
    }

    void asynchronousEventsPairByCategoryIdAndName()
    {
        const RankPtr rank = importTrace(R"([{"ph":"b","cat":"io","name":"read","id":"0x1","tid":1,"ts":1},
            {"ph":"b","cat":"io","name":"read","id2":{"local":"0x2"},"tid":1,"ts":2},{"ph":"n","cat":"io","name":"mark","id":1,"ts":9},
            {"ph":"e","cat":"io","name":"read","id":"0x1","tid":2,"ts":5},{"ph":"e","cat":"io","name":"read","id2":{ "local" : "0x2" },"ts":7}])");
        COMPARE(lanesOf(*rank), "0:read[1000,5000) 1:read[2000,7000) 0:mark[9000,9000)");
        COMPARE(rank->sliceCount(), 2);
        COMPARE(rank->instantCount(), 1);
    }

    void eachNumericArgumentOfACounterIsASeries()
    {
        const RankPtr rank = importTrace(R"([{"ph":"C","name":"hbm","ts":2,"args":{"read":1.5,"write":7,"unit":"MB"}},
            {"ph":"C","name":"hbm","ts":1,"args":{"read":-3}},{"ph":"O","name":"object","ts":1}])");
        COMPARE(contentsOf(*rank),
                "sample hbm (read) 1000 -3\nsample hbm (read) 2000 1.5\nsample hbm (write) 2000 7\n");
        COMPARE(codesOf(rank->diagnostics), "other-phase*1");
    }

    void flowsBindToTheEnclosingOrTheNextSlice()
    {
        const RankPtr rank =
            importTrace(R"([{"ph":"X","name":"a","tid":1,"ts":0,"dur":10},{"ph":"X","name":"b","tid":2,"ts":5,"dur":10},
            {"ph":"X","name":"c","tid":2,"ts":20,"dur":1},
            {"ph":"s","cat":"x","id":18446744073709551615,"tid":1,"ts":1},{"ph":"f","cat":"x","id":"18446744073709551615","tid":2,"ts":6,"bp":"e"},
            {"ph":"s","cat":"x","id":18446744073709551614,"tid":1,"ts":2},{"ph":"f","cat":"x","id":18446744073709551614,"tid":2,"ts":6},
            {"ph":"f","cat":"other","id":18446744073709551614,"tid":2,"ts":6}])");
        COMPARE(rank->recordedFlowCount, 2);
        COMPARE(rank->flowsInto(sliceNamed(*rank, "b"))[0].fromNs, 1000);
        COMPARE(rank->flowsInto(sliceNamed(*rank, "c"))[0].fromNs, 2000);
        COMPARE(rank->flowsOutOf(sliceNamed(*rank, "a")).size(), 2);
    }

    void metadataMayFollowItsEvents()
    {
        const RankPtr rank = importTrace(R"({"other":[{"ph":"X","name":"no event","ts":1,"dur":1}],"traceEvents":[
            {"ph":"X","name":"a","pid":"p","tid":2,"ts":0,"dur":1},{"ph":"X","name":"b","pid":"p","tid":1,"ts":0,"dur":1},
            {"ph":"M","name":"thread_name","pid":"p","tid":2,"args":{"name":"w\u00f6rker"}},
            {"ph":"M","name":"thread_sort_index","pid":"p","tid":2,"args":{"sort_index":-1}},
            {"ph":"M","name":"process_name","pid":"p","args":{"name":"trainer"}}],"baseTimeNanoseconds":1711964646000000000})");
        COMPARE(rank->tracks.size(), 2);
        COMPARE(rank->tracks[0].info.process + "/" + rank->tracks[0].info.name, "trainer/wörker");
        COMPARE(*rank->baseTimeNs, 1711964646000000000);
    }

    void kinetoKernelsBelongToTheStepThatLaunchedThem()
    {
        const RankPtr rank = KinetoTrace()
                                 .step(7, 0, 100)
                                 .step(8, 100, 100)
                                 .op("aten::mm", 80, 15)
                                 .launched("gemm", 90, 120, 10)
                                 .kernel("ncclDevKernel_AllReduce", 150, 5, 0, 9)
                                 .slice("gpu_user_annotation", "ProfilerStep#9", 0, 7, 120, 10)
                                 .rank();
        const SliceId gemm = sliceNamed(*rank, "gemm");
        COMPARE(rank->format, "kineto");
        COMPARE(rank->steps.size(), 2);
        COMPARE(rank->stepOf(rank->trackOf(gemm), rank->slice(gemm))->number, 7);
        COMPARE(rank->name(rank->slice(rank->hostOperatorOf(gemm))), "aten::mm");
        COMPARE(rank->slice(gemm).lane, 1);
        QVERIFY(rank->trackOf(gemm).info.side == Side::Device);
        QVERIFY(rank->role(rank->slice(sliceNamed(*rank, "ncclDevKernel_AllReduce"))) == Role::Collective);
    }

    void kinetoMemoryEventsGiveCurvesAndAllocations()
    {
        KinetoTrace trace;
        for (const auto& [time, address, bytes, total] :
             {std::array{1, 16, 100, 100}, {2, 32, 50, 150}, {3, 16, -100, 50}}) {
            trace.raw(fmt::format(
                R"({{"ph":"i","name":"[memory]","ts":{},"args":{{"Device Type":1,"Device Id":3,"Addr":{},"Bytes":{},"Total Allocated":{}}}}})",
                time, address, bytes, total));
        }
        const RankPtr rank = trace.rank();
        COMPARE(rank->resources.memory.at(0).device, "GPU:3");
        COMPARE(rank->counter(rank->resources.memory[0].counter).extremesOf(0, 3).maximum, 150);
        COMPARE(rank->resources.allocations[0].releasedNs, 3000);
        COMPARE(rank->resources.allocations[1].releasedNs, Allocation::kNever);
    }

    void ascendRolesFollowProcessesAndTaskTypes()
    {
        std::string text = "[";
        for (const auto& [pid, name] :
             {std::pair{1, "Ascend Hardware"}, {2, "HCCL"}, {3, "CANN"}, {4, "Overlap Analysis"}})
            text += fmt::format(R"({{"ph":"M","name":"process_name","pid":{},"args":{{"name":"{}"}}}},)", pid, name);
        const RankPtr rank = importTrace(
            text + R"j({"ph":"M","name":"thread_name","pid":2,"tid":0,"args":{"name":"Group 0 Communication"}},
            {"ph":"M","name":"thread_name","pid":2,"tid":1,"args":{"name":"Plane 0"}},
            {"ph":"M","name":"thread_name","pid":1,"tid":9,"args":{"name":"Step Trace(Model ID:1)"}},
            {"ph":"X","name":"Iteration 3","pid":1,"tid":9,"ts":"0","dur":100},{"ph":"X","name":"FP_BP Time 3","pid":1,"tid":9,"ts":"1","dur":60},
            {"ph":"X","name":"launch","pid":3,"ts":"1","dur":1,"args":{"connection_id":5}},
            {"ph":"X","name":"Default/net/MatMul-op1","pid":1,"tid":2,"ts":"10","dur":5,"args":{"Task Type":"AI_CORE","connection_id":5}},
            {"ph":"X","name":"copy","pid":1,"tid":2,"ts":"16","dur":1,"args":{"Task Type":"PCIE_DMA_SQE"}},
            {"ph":"X","name":"part","pid":1,"tid":4,"ts":"20","dur":2,"args":{"Task Type":"SDMA"}},
            {"ph":"X","name":"Memcpy","pid":2,"tid":1,"ts":"20","dur":2},{"ph":"X","name":"Computing","pid":4,"ts":"10","dur":5},
            {"ph":"X","name":"hcom_allReduce__586_0_1","pid":2,"tid":0,"ts":"20","dur":9,"args":{"count":8,"data_type":"FP16"}}])j");
        std::string roles;
        for (const char* name : {"launch", "Default/net/MatMul-op1", "copy", "part", "Memcpy", "Computing",
                                 "hcom_allReduce__586_0_1", "Iteration 3"})
            roles.append(roleKey(rank->role(rank->slice(sliceNamed(*rank, name))))).append(" ");
        COMPARE(roles, "runtime_call kernel copy sub_task sub_task summary collective summary ");
        const Slice& kernel = rank->slice(sliceNamed(*rank, "Default/net/MatMul-op1"));
        COMPARE(rank->text(rank->label(kernel).type), "MatMul");
        QVERIFY(kernel.launcher == sliceNamed(*rank, "launch"));
        COMPARE(rank->detail(rank->slice(sliceNamed(*rank, "hcom_allReduce__586_0_1"))).bytes, 16);
        COMPARE(*rank->stepNumbered(3)->forwardBackwardNs, 60'000);
        COMPARE(rank->derivedTrack(TrackKind::Scopes)->lanes.size(), 2);
    }

    void argumentsOfALargeGzipTraceAreFoundInAnyOrder()
    {
        std::string text = "[";
        constexpr int kCount = 40'000;
        for (int i = 0; i < kCount; ++i)
            text += fmt::format(R"({{"ph":"X","name":"a","ts":{0},"dur":1,"args":{{"i":{0},"pad":"{1:x>900}"}}}},)", i,
                                i * 7919);
        const RankPtr rank = importTrace(gzipBytes(text.substr(0, 1000)) + gzipBytes(text.substr(1000) + "{}]"));
        QVERIFY(!rank->args.sources[0].checkpoints.entries.empty());
        ArgsReader reader(*rank);
        for (const int i : {kCount - 1, 0, 25'000, 18'000, 39'000})
            COMPARE(reader.list(rank->tracks[0].slices[i].args).value().at(0).value, std::to_string(i));
    }

    void argumentsOfAChangedOrLostSourceAreNeverShown()
    {
        const ScratchFolder folder;
        const auto path = folder.write("a.json", R"([{"ph":"X","name":"a","ts":1,"dur":1,"args":{"k":1}}])");
        const RankPtr rank = importTraceFile(path).value();
        folder.write("a.json", R"([{"ph":"X","name":"b","ts":1,"dur":1,"args":{"k":22}}])");
        QVERIFY(argumentsOf(*rank, "a").starts_with("The file has changed"));
        std::filesystem::remove(path);
        QVERIFY(argumentsOf(*rank, "a").starts_with("The file has gone"));
    }

    void headersNameTheRankOrTheReason()
    {
        const ScratchFolder folder;
        const auto peek = [&](std::string_view text) {
            const auto header = peekChromeTrace(folder.write("a.json", text));
            return header ? fmt::format("{} {}", header->format, fmt::join(header->ranks, ","))
                          : header.error().cause.text();
        };
        COMPARE(peek(KinetoTrace(5).op("a", 0, 1).json()), "kineto 5");
        COMPARE(peek(gzipBytes(R"({"traceEvents":[{"ph":"X"}],"distributedInfo":{"rank":3}})")), "chrome 3");
        COMPARE(peek(""), "It is empty.");
        COMPARE(peek(" "), "It starts with nothing but white space.");
        COMPARE(peek("[1,2]"), "It is no Chrome trace: its array holds no events.");
        QVERIFY(peek(R"({"schema":"1.0","nodes":[]})").starts_with("It is a PyTorch execution trace"));
    }
};

STEPSCOPE_TEST(TestChromeImport)

} // namespace stepscope::test

#include "TestChromeImport.moc"
