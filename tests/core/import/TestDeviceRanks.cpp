#include "core/export/ChromeExport.h"
#include "core/profile/DeviceRanks.h"
#include "core/summary/Summarize.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"
#include "tests/synthetic/Opened.h"

namespace stepscope::test {
namespace {

std::shared_ptr<Profile> onlyProfileAt(const std::filesystem::path& path)
{
    const std::vector<Run> runs = discoverRuns(path).value();
    if (runs.size() != 1)
        throw std::runtime_error("There are several runs.");
    return openProfile(runs.front(), {.useCache = false}, {});
}

/// `rank: task<operator ...;` for the device work of each rank, and then the codes of the diagnostics.
std::string workOfRanks(Profile& profile)
{
    std::string text;
    profile.ranks().forEach({}, [&](const RankPtr& rank) {
        text += fmt::format("{}:", rank->number);
        for (const Track& track : rank->tracks) {
            for (const Slice& slice : track.slices) {
                if (!isDeviceWork(rank->role(slice)))
                    continue;
                text += fmt::format(" {}", rank->name(slice));
                if (const SliceId origin = rank->hostOperatorOf(track.idOf(slice)); origin != SliceId::None)
                    text += fmt::format("<{}", rank->name(rank->slice(origin)));
            }
        }
        text += "; ";
    });
    return text + codesOf(profile.diagnostics());
}

std::string workAmong(const Files& files, const std::string& inside = {})
{
    const ScratchFolder folder;
    writeFiles(files, folder.path());
    return workOfRanks(*onlyProfileAt(folder.path() / inside));
}

/// The operator `opNAME` launches the kernel `NAME`.
void addLaunch(KinetoTrace& trace, const std::string& name, int host, int device, int link, double start,
               double duration = 10)
{
    const std::string args = fmt::format(R"("correlation": {})", link);
    trace.slice("cpu_op", "op" + name, host, host, start, 4, R"("External id": 1)")
        .slice("cuda_runtime", "cudaLaunchKernel", host, host, start + 1, 2, args)
        .raw(fmt::format(R"({{"ph":"s","cat":"ac2g","name":"ac2g","id":{},"pid":{},"tid":{},"ts":{}}})", link, host,
                         host, start + 1))
        .slice("kernel", name, device, 7, start + 20, duration, args)
        .raw(fmt::format(R"({{"ph":"f","bp":"e","cat":"ac2g","name":"ac2g","id":{},"pid":{},"tid":7,"ts":{}}})", link,
                         device, start + 20));
}

std::string withoutRank(const KinetoTrace& trace)
{
    std::string json = trace.json();
    return json.replace(json.find("distributedInfo"), 1, "_");
}

KinetoTrace twoGpus(int rank = 0)
{
    KinetoTrace trace(rank);
    trace.step(1, 0, 100);
    addLaunch(trace, "A", 100, 2, 1, 10);
    addLaunch(trace, "B", 100, 3, 2, 20, 50);
    return trace;
}

std::string workerTrace(int rank)
{
    return KinetoTrace(rank).kernel("k", 10, 5).json();
}

constexpr const char* kNsightKernelsTable = R"(CREATE TABLE StringIds(id, value);
INSERT INTO StringIds VALUES (1,'A'),(2,'B'),(3,'C');
CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL(start, "end", deviceId, streamId, globalPid, shortName);
INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES )";

} // namespace

class TestDeviceRanks : public QObject {
    Q_OBJECT

private slots:
    void devicesOfOneProcessAreRanksThatShareTheHost()
    {
        KinetoTrace trace = twoGpus();
        for (const int device : {2, 3}) {
            trace.raw(fmt::format(
                R"({{"ph":"i","name":"[memory]","pid":100,"tid":1,"ts":5,"args":{{"Addr":8,"Bytes":{0},"Device Type":1,"Device Id":{0}}}}})",
                device));
        }
        const ScratchFolder folder;
        const auto profile = onlyProfileAt(folder.write("t.json", withoutRank(trace)));
        COMPARE(workOfRanks(*profile), "0: A<opA; 1: B<opB; several-devices*1");
        const RankPtr second = profile->load(1, {}).value();
        COMPARE(second->steps.size(), 1);
        COMPARE(second->sliceCount(), 6);
        COMPARE(second->resources.allocations.size(), 1);
        COMPARE(second->resources.allocations[0].bytes, 3);
    }

    void exportsAndSummariesKeepTheRanks()
    {
        const ScratchFolder folder;
        const auto profile = onlyProfileAt(folder.write("t.json", withoutRank(twoGpus())));
        QVERIFY(exportChromeTrace(profile->ranks(), folder.path() / "out.json", {}, {}).has_value());
        COMPARE(workOfRanks(*onlyProfileAt(folder.path() / "out.json")), "0: A<opA; 1: B<opB; ");
        QVERIFY(summarize(profile->run(), profile->ranks(), folder.path() / "small", {}, {}).has_value());
        const std::string summarized = workOfRanks(*onlyProfileAt(folder.path() / "small"));
        VERIFY_HOLDS(summarized, "0: A");
        VERIFY_HOLDS(summarized, "; 1: B");
    }

    void aNamedRankIsItsBusiestDevice()
    {
        const Files files{{"t.json", twoGpus(5).json()}};
        COMPARE(workAmong(files), "5: B<opB; stray-device*1");
        const Opened profile(files);
        COMPARE(profile.rank->role(profile.rank->slice(sliceNamed(*profile.rank, "A"))), Role::Other);
        VERIFY_HOLDS(workAmong(exportOf(files)), "5: B<opB; ");
        const std::string unnamed = withoutRank(twoGpus());
        COMPARE(workAmong({{"rank0.json", unnamed}, {"rank1.json", unnamed}}),
                "0: B<opB; 1: B<opB; stray-device*1 stray-device*1");
    }

    void aDeviceWithOnlyCopiesIsNoRank()
    {
        KinetoTrace trace;
        trace.kernel("A", 10, 5).slice("gpu_memcpy", "Memcpy PtoP", 1, 7, 10, 50);
        COMPARE(workAmong({{"t.json", withoutRank(trace)}}), "0: A; stray-device*1");
    }

    void oneDeviceIsReadOnce()
    {
        const ScratchFolder folder;
        Run run = discoverRuns(folder.write("t.json", withoutRank(KinetoTrace().kernel("A", 1, 1)))).value().at(0);
        int imports = 0;
        run.ranks[0].import = [&imports, import = run.ranks[0].import](RankBuilder& builder, const Job& job) {
            ++imports;
            return import(builder, job);
        };
        COMPARE(workOfRanks(*openProfile(run, {.useCache = false, .memoryBudgetBytes = 1}, {})), "0: A; ");
        COMPARE(imports, 1);
    }

    void theCacheKeepsTheDevices()
    {
        const ScratchFolder folder;
        Run run = discoverRuns(folder.write("t.json", withoutRank(twoGpus()))).value().at(0);
        COMPARE(workOfRanks(*openProfile(run, {}, {})), "0: A<opA; 1: B<opB; several-devices*1");
        const auto refuse = [](auto&&...) -> Result<> { return failure({}, verbatim("It was read again.")); };
        run.ranks[0].import = refuse;
        run.ranks[0].importDevice = refuse;
        COMPARE(workOfRanks(*openProfile(run, {}, {})), "0: A<opA; 1: B<opB; several-devices*1");
    }

    void linksOfAMergedFileStayInTheirProcess_data()
    {
        QTest::addColumn<int>("secondDevice");
        QTest::addColumn<bool>("isInterleaved");
        QTest::newRow("one after the other") << 1 << false;
        QTest::newRow("interleaved") << 1 << true;
        QTest::newRow("one pid for both devices") << 0 << false;
    }

    void linksOfAMergedFileStayInTheirProcess()
    {
        QFETCH(int, secondDevice);
        QFETCH(bool, isInterleaved);
        KinetoTrace trace;
        addLaunch(trace, "A", 200, 0, 1, 10);
        if (!isInterleaved)
            addLaunch(trace, "B", 200, 0, 2, 50);
        addLaunch(trace, "C", 100, secondDevice, 1, 12);
        if (isInterleaved)
            addLaunch(trace, "B", 200, 0, 2, 50);
        addLaunch(trace, "D", 100, secondDevice, 2, 52);
        for (const std::string& json : {trace.json(), withoutRank(trace)})
            COMPARE(workAmong({{"t.json", json}}), "0: A<opA B<opB; 1: C<opC D<opD; several-devices*1");
        COMPARE(workAmong({{"a.json", trace.json()}, {"b.json", workerTrace(1)}}),
                "0: A<opA B<opB; 1: k; merged-ranks*1");
    }

    void aMergedFileMayNameItsRanks()
    {
        KinetoTrace trace;
        addLaunch(trace, "A", 100, 0, 1, 10);
        addLaunch(trace, "B", 200, 1, 1, 10);
        trace.raw(R"({"ph":"M","name":"process_name","pid":100,"args":{"name":"python, rank 6"}})")
            .raw(R"({"ph":"M","name":"process_name","pid":200,"args":{"name":"python, rank 4"}})");
        COMPARE(workAmong({{"t.json", trace.json()}}), "4: B<opB; 6: A<opA; several-devices*1");
    }

    void processesThatCannotBeToldApartAreReported()
    {
        KinetoTrace trace;
        for (const int link : {1, 2}) {
            addLaunch(trace, "A", 100, 0, link, link * 50);
            addLaunch(trace, "B", 200, 0, link, link * 50 + 10);
        }
        VERIFY_HOLDS(workAmong({{"t.json", trace.json()}}), "shared-device*1");
    }

    void nsightHasARankForEachDevice()
    {
        const auto workIn = [](const std::string& rows) {
            return workAmong({{"r.sqlite", databaseBytes(kNsightKernelsTable + rows)}});
        };
        COMPARE(workIn("(1,2,1,7,16777216,2),(1,2,0,7,16777216,1)"), "0: A; 1: B; several-devices*1");
        COMPARE(workIn("(1,2,1,7,16777216,2),(1,2,0,7,16777216,1),(1,2,2,7,33554432,3)"), "0: A; 1: B; 2: C; ");

        std::string rows = "(1,2,0,7,16777216,1),(1,2,0,7,33554432,3)";
        std::string second;
        for (int start = 0; start < 20; ++start) {
            rows += fmt::format(",({},{},1,7,33554432,2)", start, start + 1);
            second += " B";
        }
        COMPARE(workIn(rows), "0: A; 1:" + second + "; stray-device*1");
    }

    void ascendTextHasARankForEachDevice_data()
    {
        QTest::addColumn<bool>("numbersLabels");
        QTest::newRow("the device is in the labels") << true;
        QTest::newRow("the device is in the pid") << false;
    }

    void ascendTextHasARankForEachDevice()
    {
        QFETCH(bool, numbersLabels);
        const std::string table = "Device_id,Stream ID,Op Name,Task Type,Task Start Time(us),Task Duration(us)\n"
                                  "4,2,mm4,AI_CORE,1000,40\n5,2,mm5,AI_CORE,1000,50\n";
        std::vector<std::string> events;
        for (const int device : {4, 5}) {
            events.push_back(
                fmt::format(R"({{"ph":"M","name":"process_name","pid":{0},"args":{{"name":"Ascend Hardware"}}}},
{{"ph":"M","name":"process_labels","pid":{0},"args":{{"labels":"{1}"}}}},
{{"ph":"X","name":"mm{2}","pid":{0},"tid":2,"ts":1000,"dur":{2}0,"args":{{"Task Type":"AI_CORE"}}}})",
                            1024 + device, numbersLabels ? fmt::format("NPU {}", device) : "NPU", device));
        }
        const std::string timeline = fmt::format("[{}]", fmt::join(events, ","));
        Files files{{"op_summary_1.csv", table}, {"msprof_1.json", timeline}};
        for (const Files& form : {files, without(files, "msprof"), Files{{"alone.json", timeline}}})
            COMPARE(workAmong(form), "0: mm4; 1: mm5; several-devices*1");

        Files named = inFolder("mindstudio_profiler_output", files);
        named["device_4/info.json.4"] = R"({"rank_id": 12})";
        named["device_5/info.json.5"] = R"({"rank_id": 13})";
        COMPARE(workAmong(named), "12: mm4; 13: mm5; several-devices*1");
        files["profiler_info_7.json"] = "{}";
        COMPARE(workAmong(files), "7: mm5; stray-device*1");
    }

    void anAscendDatabaseHasARankForEachDevice()
    {
        const std::string tables = R"(CREATE TABLE STRING_IDS(id, value);
INSERT INTO STRING_IDS VALUES (1,'A'),(2,'B'),(3,'AI_CORE'),(4,'hcom_a'),(5,'hcom_b'),(6,'SDMA');
CREATE TABLE TASK(startNs, endNs, globalTaskId, taskType, streamId, deviceId, connectionId);
INSERT INTO TASK VALUES (10,20,1,3,2,0,1),(10,90,2,3,2,1,2),(91,92,3,6,3,0,3),(91,92,4,6,3,1,4);
CREATE TABLE COMPUTE_TASK_INFO(name, globalTaskId); INSERT INTO COMPUTE_TASK_INFO VALUES (1,1),(2,2);
CREATE TABLE COMMUNICATION_TASK_INFO(globalTaskId, taskType); INSERT INTO COMMUNICATION_TASK_INFO VALUES (3,6),(4,6);
CREATE TABLE COMMUNICATION_OP(opName, startNs, endNs, connectionId);
INSERT INTO COMMUNICATION_OP VALUES (4,90,99,3),(5,90,99,4);
CREATE TABLE RANK_DEVICE_MAP(rankId, deviceId); INSERT INTO RANK_DEVICE_MAP VALUES )";
        COMPARE(workAmong({{"msprof_1.db", databaseBytes(tables + "(-1,0),(-1,1)")}}),
                "0: A hcom_a; 1: B hcom_b; several-devices*1");
        COMPARE(workAmong({{"msprof_1.db", databaseBytes(tables + "(9,0),(8,1)")}}),
                "8: B hcom_b; 9: A hcom_a; several-devices*1");
    }

    void aTraceWithNoDeviceWorkBesideOthersIsNoRank()
    {
        const KinetoTrace frontEnd = KinetoTrace().op("serve", 1, 5);
        const Files workers{{"w_rank0.1700000100.json", workerTrace(0)}, {"w_rank1.1700000101.json", workerTrace(1)}};
        for (const Files& more : {Files{{"front.json", withoutRank(frontEnd)}},
                                  Files{{"w_rank0.1700000000.json.gz", gzipBytes(frontEnd.json())}},
                                  Files{{"front_end/trace.json", frontEnd.json()}}}) {
            Files files = workers;
            files.insert(more.begin(), more.end());
            COMPARE(workAmong(files), "0: k; 1: k; host-only-trace*1");
            COMPARE(workAmong(files, more.begin()->first), "0:; ");
        }
        Files besideAscend = inFolder("a_ascend_pt", ascendTextProfile(0));
        besideAscend["front.json"] = frontEnd.json();
        VERIFY_HOLDS(workAmong(besideAscend), "host-only-trace*1");
    }

    void otherTracesWithNoDeviceWorkStayRuns()
    {
        const std::string hostOnly = KinetoTrace().op("a", 1, 5).op("b", 7, 5).json();
        const auto runCount = [](const Files& files) {
            const ScratchFolder folder;
            writeFiles(files, folder.path());
            return discoverRuns(folder.path()).value().size();
        };
        COMPARE(runCount({{"a.json", hostOnly}, {"b.json", hostOnly}}), 2);
        COMPARE(runCount({{"cpu/t.json", hostOnly}, {"gpu/t.json", workerTrace(0)}}), 2);
        COMPARE(runCount({{"cut.json", hostOnly.substr(0, hostOnly.size() - 2)}, {"t.json", workerTrace(0)}}), 2);
    }
};

STEPSCOPE_TEST(TestDeviceRanks)

} // namespace stepscope::test

#include "TestDeviceRanks.moc"
